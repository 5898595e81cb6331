# %% [markdown]
"""
# [[title]]

<!-- slide: An accurate model that loses money
A bank's model for loans is **{{74%|ek.accuracy(scores.at(0.5))}}** accurate, which beats the majority-class baseline.

Yet the bank would lose less by rejecting *every* applicant.
-->

A bank has a model that sorts good loan applicants from bad ones. It is {{74%|ek.accuracy(scores.at(0.5))}} accurate, which beats the majority-class baseline. Yet the bank would lose less by rejecting *every* applicant.

The problem is not the model but its threshold, which nobody chose on purpose. Changing the threshold {{nearly halves|0.5 < payoff(scores.at(best)) / payoff(scores.at(0.5)) < 0.56}} the cost of its mistakes.

After this lesson you can: <!-- aims -->

- compute the cost of every threshold, and of the two policies that need no model;
- work out the best threshold from the costs alone, and say when that works;
- choose a threshold under a constraint, and read a decision curve.

It takes about [[minutes]] minutes. [[needs]]
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import evalkit as ek
from evalkit.course import check, hint, progress, show

plt.style.use(ek.plot.STYLE)

# %% [markdown]
"""
## Two mistakes, two prices

<!-- slide: The two mistakes have different prices
A bad loan is positive. To flag an applicant is to reject them.

[[table]]
-->

The positive class is a *bad* loan, one that is not repaid as agreed. To flag an applicant is to reject them. Our data comes with published costs:

| | rejected | accepted |
|:--|:--|:--|
| **bad loan** | TP: costs 0 | FN: **costs 5** |
| **good loan** | FP: **costs 1** | TN: costs 0 |

Think of the unit as the profit on one good loan. If you reject a good applicant, you lose that profit. If you accept a bad one, you lose five times as much.

<!-- slide: The fewest mistakes is not the lowest cost
Eight applicants, each with a model's chance of being bad:

[[code]]

[[output]]
-->

Here are eight applicants, with a model's probability that each is bad. We try four thresholds, which lenders call *cut-offs*.
"""

# %%
chance = np.array([0.05, 0.10, 0.15, 0.20, 0.30, 0.40, 0.60, 0.80])
bad = np.array([False, False, False, True, False, False, True, True])

for threshold in (0, 0.2, 0.5, 1):
    rejected = chance >= threshold
    fp, fn = np.sum(rejected & ~bad), np.sum(~rejected & bad)
    print(f"at {threshold:.1f}:  FP {fp}  FN {fn}   mistakes {fp + fn}   cost {fp + 5 * fn}")

# %% [markdown]
"""
The usual threshold of one half makes the fewest mistakes. But its one mistake is the costly kind, and two cheap mistakes cost less.

In scikit-learn, you multiply the matrix by a table of prices in the same layout. In evalkit, a `Payoff` does it. A payoff counts gains, so that more is better and a cost has a minus sign.
"""

# %%
from sklearn.metrics import confusion_matrix

prices = np.array([[0, -1], [-5, 0]])  # scikit-learn's layout: TN FP, then FN TP
payoff = ek.Payoff(fp=-1, fn=-5)

print("scikit-learn:", np.sum(confusion_matrix(bad, chance >= 0.5) * prices))
print("evalkit:     ", payoff(ek.Scores(bad, chance).at(0.5)))

# %% [markdown]
"""
## Real loans

The data is {{1,000|len(loans)}} loans from a German bank in the 1970s. We put {{300|len(y_test)}} aside for the test. The rest are too few to split again, so we score them by cross-validation, as in lesson 3.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

loans = ek.datasets.credit()
X = pd.get_dummies(loans.drop(columns="credit_risk"), drop_first=True)
y = loans["credit_risk"] == "bad"
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=0
)

# A penalty keeps the weights small, which helps with many features and few rows.
# scikit-learn 1.10 sets its strength as alpha, and earlier versions as C = 1 / alpha.
penalty = {"alpha": 20} if hasattr(LogisticRegression(), "alpha") else {"C": 0.05}
model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky", **penalty))
probabilities = cross_val_predict(model, X_train, y_train, cv=5, method="predict_proba")
scores = ek.Scores(y_train, probabilities[:, 1])

# %% [markdown]
"""
<!-- slide: With costs, there are two baselines
[[figure]]

These are {{700|len(y_train)}} real loans. A model must beat the better baseline.
-->

Start with the baselines. With costs, there are two: accept everyone, and reject everyone. A model has to beat the better of them.
"""

# %%
policies = {
    "accept all": scores.at(np.inf),
    "reject all": scores.at(0),
    "model at 0.5": scores.at(0.5),
}

fig, panels = plt.subplots(1, 3, figsize=(9.5, 2.9))
for ax, (name, counts) in zip(panels, policies.items(), strict=True):
    ek.plot.matrix(counts, ax, names=("bad", "good"), payoff=payoff)  # shown
    ax.set_title(f"{name}: costs {-payoff(counts):,.0f}")
show("Three matrices of costs. Rejecting everyone costs less than the model at one half.")

# %% [markdown]
"""
Look at the FN cell on the right. At one half, the model accepts {{121|scores.at(0.5).fn}} of the {{210|scores.at(0.5).positives}} bad loans, and they cause most of its cost.

### Exercise 7.1 <!-- exercise -->

Another lender has 400 good applicants and 100 bad ones. Rejecting a good one costs 2, and accepting a bad one costs 9. What does the cheaper of the two baselines cost?
"""

# %%
baseline_cost = min(400 * 2, 100 * 9)  # solution
check("7.1", baseline_cost)

# %% [markdown]
"""
## The best threshold, by search

<!-- slide: Search: try every threshold
[[figure]]

The **payoff** is minus the cost, so higher is better.

The cost falls from {{666|-payoff(scores.at(0.5))}} at one half to {{365|-payoff(scores.at(best))}} at {{0.19|best}}.
-->

A payoff is a metric like any other, so we can draw it against the threshold and take the peak.
"""

# %%
best = ek.best_threshold(scores, payoff)
print(f"best threshold {best:.2f}, cost {-payoff(scores.at(best)):.0f}")

ax = ek.plot.by_threshold(scores, {"payoff": payoff})
ax.axhline(payoff(scores.at(0)), color="grey", linewidth=1, linestyle="--", label="reject all")
ax.legend()
show("Payoff against threshold: a wide, uneven peak at a low threshold, then a long fall.")

# %% [markdown]
r"""
The model is useful only where the curve is above the dashed line, and one half is far outside that range. At the peak, the cost has fallen from {{666|-payoff(scores.at(0.5))}} to {{365|-payoff(scores.at(best))}}.

The top of the curve is wide and uneven. Each small jump is a single loan, so the exact position of the highest point is partly chance.

## The best threshold, by theory

<!-- slide: Theory: compare the expected costs
An applicant is bad with chance $p$.

Accepting costs $5 \times p$ on average. Rejecting costs $1 \times (1 - p)$.

[[output]]
-->

Take one applicant whose chance of being bad is $p$. If you accept, you lose 5 with chance $p$. If you reject, you lose 1 with chance $1 - p$. Multiply each loss by its chance to get the **expected cost** of each choice.
"""

# %%
p_bad = np.array([0.05, 0.10, 0.15, 0.20, 0.30, 0.50])
expected = pd.DataFrame({"accept": 5 * p_bad, "reject": 1 * (1 - p_bad)}, index=p_bad)
expected.rename_axis("p").map("{:.2f}".format).T

# %% [markdown]
"""
<!-- slide: Above 1/6, rejecting is cheaper
[[figure]]
-->

Accepting is cheaper at 0.15, and rejecting is cheaper at 0.20. Draw both costs as lines to see where the choice changes.
"""

# %%
plt.plot([0, 0.5], [0, 2.5], "-", color="grey", label="accept: 5 × p")
plt.plot([0, 0.5], [1, 0.5], "--", color="grey", label="reject: 1 × (1 − p)")
plt.plot([0, 1 / 6, 0.5], [0, 5 / 6, 0.5], linewidth=4, label="the cheaper choice")
plt.annotate(
    "p = 1/6", (1 / 6, 5 / 6), (1 / 6, 1.4), ha="center", arrowprops={"arrowstyle": "->"}
)
plt.gca().set(xlabel="p, the chance that the loan is bad", ylabel="expected cost")
plt.legend()
show(
    "The cost of accepting rises with p, and that of rejecting falls. They cross at one sixth."
)

# %% [markdown]
r"""
<!-- slide: The best threshold follows from the costs
[[formula]]

For our costs, that is 1 / (1 + 5). One half assumes equal costs.

It needs **calibrated** scores: at 0.2, one loan in five is bad.
-->

Rejecting costs no more than accepting once $5p \ge 1 - p$, that is, from $p = 1/6$. If a false alarm costs $C_{FP}$ and a miss costs $C_{FN}$, the same step gives:

$$\text{threshold} = \frac{C_{FP}}{C_{FP} + C_{FN}}$$

It is 1/6 and not 1/5. Where both choices cost the same, there is one bad loan for every five good ones, which is one in six. The usual threshold of one half is the special case where both mistakes cost the same. So if you use it on true probabilities, you are *assuming* that they do.
"""

# %%
for name, threshold in {"search": best, "theory": 1 / 6}.items():
    counts = scores.at(threshold)
    print(
        f"{name} {threshold:.3f}: cost {-payoff(counts):.0f}, accuracy {ek.accuracy(counts):.2f}"
    )

# %% [markdown]
"""
Theory and search give similar thresholds. The search is a little cheaper on these loans, as it must be, since it was chosen on them. Notice the accuracy: both thresholds are *less* accurate than the majority-class baseline's {{0.70|1 - y_train.mean()}}.

The formula needs real probabilities, so that of the applicants scored 0.2, about one in five is bad. Such scores are called **calibrated**, and lesson 9 shows how to check. The search works for any score, but needs enough data.

The costs may differ from case to case. Suppose that one applicant offers a car as security, so that the bank would lose only 2 on a bad loan. For that applicant, the threshold is 1 / (1 + 2) = 1/3. The formula holds for each case, with that case's own costs. One threshold suits everyone only if the *ratio* of the two costs is the same for everyone.

### From gains to costs

<!-- slide: A gain that you miss is a cost
An insurer decides which claims to check.

[[table]]

The threshold is 300 / (300 + 700) = 0.3.
-->

Prices often arrive as gains and losses. An insurer gains €700 when it checks a false claim, and loses €300 when it checks an honest one. A claim that it does not check changes nothing. What does a miss cost?

| | checked | not checked | the mistake costs |
|:--|--:|--:|--:|
| **false claim** | +700 | 0 | **700** |
| **honest claim** | −300 | 0 | **300** |

A miss shows as 0 in the table. But the right decision would have gained €700, so the miss costs €700. In the same way, a false alarm costs €300. The threshold is 300 / (300 + 700) = 0.3.

So the **cost** of a mistake is what you lose compared with the right decision *for the same case*. To find it, take the difference within that row.

Our bank's costs are of this kind too. With no mistakes, it would earn 1 on each of its {{490|scores.at(0).fp}} good loans. Subtract the cost to get its real profit. That is 0 if it rejects everyone, {{−176|490 + payoff(scores.at(0.5))}} at one half, and {{125|490 + payoff(scores.at(best))}} at the best threshold.

## Explore: change the price

This explorer shows cost, so the best threshold is the *lowest* point of the curve. Click or drag in the chart to move the threshold.

<!-- slide: Predict: a bad loan costs 10 instead of 5
What happens to the best threshold, and to what the model saves over rejecting everyone?

- [ ] The threshold rises, and it saves more.
- [ ] The threshold falls, and it saves more.
- [x] The threshold falls, and it saves less.

It saves {{24|max(ek.Payoff(fp=-1, fn=-10)(scores.at(k / 100)) for k in range(101)) - payoff(scores.at(0))}} instead of {{125|payoff(scores.at(best)) - payoff(scores.at(0))}}. A policy that never makes the costly mistake is hard to beat.
-->

**Predict first.** If a bad loan cost 10 instead of 5, would the best threshold go up or down? Would the model save more or less, compared with rejecting everyone? <!-- predict -->
"""

# %%
ek.explore.costs(scores)

# %% [markdown]
"""
<details><summary>Up or down, more or less?</summary>

It goes down, to 1/11 in theory. The more a false negative costs, the lower the best threshold. The model also saves less. At the best position of the slider, it now costs {{24|max(ek.Payoff(fp=-1, fn=-10)(scores.at(k / 100)) for k in range(101)) - payoff(scores.at(0))}} less than "flag all", where it saved {{125|payoff(scores.at(best)) - payoff(scores.at(0))}} before. The curve is so flat there that one or two loans decide its lowest point. When one mistake is very costly, the policy that never makes it is hard to beat.
</details>

### Things to try <!-- try -->

<details><summary>1. Make the two mistakes cost the same. What does the curve measure now?</summary>

The number of mistakes, so its lowest point is the most accurate threshold. Accuracy is a payoff with equal prices.
</details>

<details><summary>2. Suppose that the true price is 5, but you guessed 4 and used a threshold of 0.20. How much does the wrong guess cost?</summary>

The cost is {{383|-payoff(scores.at(0.2))}}, against {{371|-payoff(scores.at(0.17))}} at 0.17. The default of one half costs {{666|-payoff(scores.at(0.5))}}. A rough price is far better than none.
</details>

<!-- slide: Your turn: when is a call worth making?
[[exercise]]
-->

### Exercise 7.2 <!-- exercise -->

Back to lesson 1's phone company. Calling a customer who would have left gains €80. Calling one who would have stayed loses €20. Not calling changes nothing. What is the lowest probability of leaving at which a call is worth making?
"""

# %%
# A call breaks even when 80 * p equals 20 * (1 - p).  # working
call_from = 20 / (20 + 80)  # solution
check("7.2", call_from)

# %% [markdown]
"""
> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## With a constraint

<!-- slide: A constraint has a cost too
[[figure]]

The bank will reject at most 40% of the applicants.

That raises the cost from {{365|-payoff(scores.at(best))}} to {{452|-payoff(scores.at(limited))}}.
-->

The cheapest threshold rejects {{60%|scores.at(best).flagged / 700}} of the applicants. Suppose that the bank will not reject more than 40%. Such a limit is called a **constraint**. We pass it as `where`, as in lesson 3.
"""


# %%
def share_rejected(counts):
    return counts.flagged / counts.total


limited = ek.best_threshold(scores, payoff, where=lambda counts: share_rejected(counts) <= 0.4)
counts = scores.at(limited)
print(f"at {limited:.2f}: rejects {share_rejected(counts):.0%}, cost {-payoff(counts):.0f}")

plt.plot(share_rejected(scores.counts), -payoff(scores.counts), label="the model")
plt.axvspan(0.4, 1, color="0.9", label="not allowed")
for chosen in (scores.at(limited), scores.at(best)):
    point = share_rejected(chosen), -payoff(chosen)
    plt.plot(*point, "ko")
    plt.annotate(f"{point[1]:.0f}", point, (0, 12), textcoords="offset points")
plt.gca().set(xlabel="share of the applicants rejected", ylabel="cost", xlim=(0, 1))
plt.legend(facecolor="white", frameon=True)
show("Cost against the share rejected. The lowest point lies beyond the limit of 40%.")

# %% [markdown]
"""
The rule raises the cost from {{365|-payoff(scores.at(best))}} to {{452|-payoff(scores.at(limited))}}. That difference is worth reporting: it tells the bank what its rule costs.

### Exercise 7.3 <!-- exercise -->

A regulator demands instead that at most 25% of the *good* applicants are rejected. What is the lowest cost that the bank can reach on `scores`?
"""

# %%
fair = ek.best_threshold(scores, payoff, where=lambda counts: ek.fpr(counts) <= 0.25)  # working
regulated_cost = -payoff(scores.at(fair))  # solution
check("7.3", regulated_cost)

# %% [markdown]
r"""
## Net benefit and the decision curve

<!-- slide: Net benefit counts in true positives
At a threshold of 1/6, five false positives cancel one true positive.

[[table]]

Divide by the {{700|len(y_train)}} applicants to get the **net benefit**.
-->

Medical papers report the same idea in another unit. For our bank, rejecting a bad loan saves 5, and rejecting a good one loses 1. So five false positives cancel one true positive. Here is what remains, for the model and for rejecting everyone:

| | TP | FP | TP − FP / 5 | net benefit |
|:--|--:|--:|--:|--:|
| **model at 1/6** | {{187|scores.at(1 / 6).tp}} | {{258|scores.at(1 / 6).fp}} | {{135.4|700 * ek.net_benefit(scores.at(1 / 6), 1 / 6)}} | {{0.193|ek.net_benefit(scores.at(1 / 6), 1 / 6)}} |
| **reject all** | {{210|scores.at(0).tp}} | {{490|scores.at(0).fp}} | {{112.0|700 * ek.net_benefit(scores.at(0), 1 / 6)}} | {{0.160|ek.net_benefit(scores.at(0), 1 / 6)}} |

The last column divides by the {{700|len(y_train)}} applicants, and is called the **net benefit**. The model is worth as much as catching {{19|100 * ek.net_benefit(scores.at(1 / 6), 1 / 6)}} bad loans in every 100 applicants, with no false alarms.

<!-- slide: A threshold tells you the price of a false positive
A threshold of 1/6 means a price of 1/5. A threshold of 1/10 means 1/9.

[[formula]]

Here $t$ is the threshold, and $n$ is the number of cases.
-->

A patient cannot give you two prices, but can often give you a threshold. Suppose that she accepts surgery from a risk of 10%. Of ten patients at that risk, one needs the surgery and nine do not. So for her, nine false positives cancel one true positive, and each counts as 1/9. For a patient who accepts it only from 25%, each counts as 1/3.

In general, a threshold $t$ gives a false positive the weight $t / (1 - t)$, which is called the **odds**. With $n$ cases:

$$\text{net benefit} = \frac{TP}{n} - \frac{FP}{n} \times \frac{t}{1 - t}$$

<!-- slide: A decision curve shows the net benefit at every threshold
[[figure]]

Find your own threshold, and take the highest line there.

Each point uses other prices, so do not look for the peak.
-->

`ek.net_benefit` takes the counts and the threshold. Different people have different thresholds, so we also draw it for all of them.
"""

# %%
threshold = 1 / 6
print(f"the model {ek.net_benefit(scores.at(threshold), threshold):.3f}")
print(f"flag all  {ek.net_benefit(scores.at(0), threshold):.3f}")

ek.plot.decision_curve({"the model": scores})
show(
    "Net benefit falls as the threshold rises. The model is above both baselines in the middle."
)

# %% [markdown]
"""
A **decision curve** shows the net benefit at every threshold, beside the two baselines. Flagging nobody always has a net benefit of 0. Each reader finds their own $t$ on the horizontal axis, and takes the policy with the highest line there.

Do not look for the peak of this curve. Each point uses other prices, so the points cannot be compared with each other. Our model is above both baselines {{from about 0.1 to 0.7|all(ek.net_benefit(scores.at(k), k) > max(0, ek.net_benefit(scores.at(0), k)) for k in np.arange(0.12, 0.7, 0.01))}}. At very low thresholds, it is no better than flagging everyone.

## Let scikit-learn do the search

`TunedThresholdClassifierCV` wraps a model. It cross-validates, tries many thresholds, and refits on all the training rows. Its `predict` then uses the tuned threshold, so that nobody uses one half by accident.

The argument `scoring=` tells scikit-learn's searches what to maximise. It takes a name such as `"f1"`, or a *scorer*. `ek.scorer` turns any metric of evalkit into a scorer, and scikit-learn's `make_scorer` does the same for a function of the true and predicted labels.
"""

# %%
from sklearn.model_selection import TunedThresholdClassifierCV

tuned = TunedThresholdClassifierCV(model, scoring=ek.scorer(payoff), cv=5)
print(f"tuned threshold {tuned.fit(X_train, y_train).best_threshold_:.2f}")

# %% [markdown]
"""
### The test, once

<!-- slide: On new applicants, search and theory both beat the baselines
[[output]]

The tuned model uses {{0.19|tuned.best_threshold_}}, from a search on the training loans.
-->

We choose the tuned model, and use the test set. The other rows of the table are only for comparison.
"""

# %%
decisions = {
    "accept all": np.full(len(y_test), False),
    "reject all": np.full(len(y_test), True),
    "model at 0.5": tuned.predict_proba(X_test)[:, 1] >= 0.5,
    "model at 1/6": tuned.predict_proba(X_test)[:, 1] >= 1 / 6,
    "tuned model": tuned.predict(X_test),
}
cost = {
    name: -payoff(ek.Counts.from_labels(y_test, flags)) / len(y_test)
    for name, flags in decisions.items()
}
pd.Series(cost, name="cost per applicant").round(2).to_frame()

# %% [markdown]
"""
On new applicants, the tuned model costs {{0.49|cost["tuned model"]}} each, against {{0.70|cost["reject all"]}} for the better baseline and {{0.97|cost["model at 0.5"]}} for the same model at its default. The formula's threshold costs {{0.48|cost["model at 1/6"]}}. So the small lead that the search had on the training loans is gone.

There is one important limit. Bad loans were deliberately over-represented in this data, at {{30%|y.mean()}}. A real bank sees far fewer, so these probabilities would be too high for its applicants, and rejecting everyone would make no sense. Choose your threshold on data with the prevalence that you will really meet.

## Check your understanding

### Question 1 <!-- question -->

A miss costs 9 and a false alarm costs 1. The scores are calibrated. Where is the best threshold?

<details><summary>A. At 1/10, one cost over the sum of both.</summary> <!-- right -->

Right: 1 / (1 + 9). There, both choices have an expected cost of 0.9.
</details>
<details><summary>B. At 1/2, where the positive class becomes the more likely one.</summary>

No. That minimises the number of mistakes, not their cost.
</details>
<details><summary>C. At 1/9, the ratio of the two costs.</summary>

Close, but that compares positives with negatives, not with all the cases. One positive to nine negatives is a probability of one in ten.
</details>

### Question 2 <!-- question -->

After you tune the threshold for cost, the model's accuracy falls. What should you do?

<details><summary>A. Go back: the model has got worse.</summary>

No. The model and its ranking are the same. You have swapped a few costly mistakes for many cheap ones.
</details>
<details><summary>B. Keep it, if the prices are right.</summary> <!-- right -->

Right. Accuracy is what you would maximise if the prices were equal, and they are not.
</details>
<details><summary>C. Take the threshold halfway between the two.</summary>

No. If you doubt the prices, try other reasonable prices. Accuracy is just the special case of equal ones.
</details>

### Question 3 <!-- question -->

Your model's scores run from −8 to 5, like those of lesson 3's detector. The costs are 1 and 5. How do you set the threshold?

<details><summary>A. Search on the validation scores.</summary> <!-- right -->

Right. The search needs only the ranking.
</details>
<details><summary>B. At 1/6, as the formula says.</summary>

No. The formula is for probabilities, and these scores are not.
</details>
<details><summary>C. Search for the cheapest threshold on the test set.</summary>

No. The search would make the cost there look too low, and you would have no data left to check it on.
</details>
"""

# %% [markdown]
"""
## Task: who needs a biopsy? <!-- task -->

### Exercise 7.4 <!-- exercise -->

A biopsy is a small operation that shows whether a mass in the breast is cancer. Every patient in this data had one. Could a model avoid some of them? For this exercise, suppose that missing a cancer is 9 times as bad as an unnecessary biopsy.
"""

# %%
masses = ek.datasets.mammography()
features = masses[["age", "shape", "margin", "density"]]
labels = masses["malignant"] == 1

# %% [markdown]
"""
**Part a.** Get a cross-validated *probability* of cancer for every patient.
"""

# %%
steps = make_pipeline(StandardScaler(), LogisticRegression())  # working
risks = cross_val_predict(steps, features, labels, method="predict_proba")[:, 1]  # solution
check("7.4a", risks, X=features, y=labels)

# %% [markdown]
"""
**Part b.** Draw the decision curve, with its baselines. Store the plot.
"""

# %%
cancer = ek.Scores(labels, risks)  # working
my_plot = ek.plot.decision_curve(cancer)  # solution
show("The model's net benefit is close to that of flagging all at low thresholds.")  # working
check("7.4b", my_plot, scores=risks, y=labels)

# %% [markdown]
"""
**Part c.** Find the threshold from the costs. At that threshold, compute the net benefit of your model, and that of a biopsy for everyone. Give three decimals. Is the difference large enough to change what doctors do?
"""

# %%
my_threshold = 1 / (1 + 9)  # solution
model_benefit = ek.net_benefit(cancer.at(my_threshold), my_threshold)  # solution
everyone_benefit = ek.net_benefit(cancer.at(0), my_threshold)  # solution
check("7.4c", (my_threshold, model_benefit, everyone_benefit), scores=risks, y=labels)

# %% [markdown]
"""
[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- Give each mistake a cost, and compute the cost of "flag all" and "flag none". A model must beat both.
- For true probabilities, a threshold of one half assumes equal costs.
- For calibrated scores, flag from C<sub>FP</sub> / (C<sub>FP</sub> + C<sub>FN</sub>). For any scores, search on validation data.
- A constraint has a cost too. Compute it and report it.
- A decision curve shows, for every ratio of costs, whether the model beats both baselines.

## Further reading <!-- reading -->

- Charles Elkan, *The foundations of cost-sensitive learning* (2001). It derives the best threshold from a cost matrix.
- Andrew Vickers and Elena Elkin, *Decision curve analysis: a novel method for evaluating prediction models* (2006). It introduces the decision curve.
- The scikit-learn User Guide, *Tuning the decision threshold for class prediction*.

[[next]]
"""
