# %% [markdown]
"""
# [[title]]

<!-- slide: A model that looks useless can make a profit
A bank sells by phone. Calling everyone loses money.

Its model is {{less than one percentage point|0 < ek.accuracy(scores.at(0.5)) - (1 - y_train.mean()) < 0.01}} more accurate than "nobody will buy".

Do not ask it *who will buy*. Ask it *whom to call first*.
-->

A bank sells savings deposits by phone. About {{one customer in nine|round(1 / y.mean()) == 9}} says yes, and at the prices we will assume, calling everyone loses money.

Its model looks useless: it is {{less than one percentage point|0 < ek.accuracy(scores.at(0.5)) - (1 - y_train.mean()) < 0.01}} more accurate than the rule "nobody will buy". Yet that model turns the loss into a profit. Instead of asking it *who will buy*, you ask it *whom to call first*.

After this lesson you can: <!-- aims -->

- draw and read a gains curve, a lift chart and a decile table;
- compute the KS statistic, and say what it leaves out;
- decide how far down a list to go, with or without a budget.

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
## Work down the list

<!-- slide: Work down the list, and keep count
Ten customers, the highest score first. Four of them would buy.

[[output]]

After four calls, we have reached {{75%|reached[3]}} of the buyers.
-->

Here are ten customers, sorted by a model's score, the highest first. Four of them would buy. We call them in order, and keep count.
"""

# %%
buys = np.array([True, True, False, True, False, False, False, True, False, False])
score = np.array([0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.0])

called = np.arange(1, 11) / 10
reached = np.cumsum(buys) / buys.sum()

table = pd.DataFrame({"share called": called, "buyers reached": reached}).map("{:.0%}".format)
table.insert(0, "buys", np.where(buys, "yes", "no"))  # shown
table.set_axis(range(1, 11)).rename_axis("call").T

# %% [markdown]
r"""
<!-- slide: The gains curve rises with each buyer
[[figure]]
-->

After four calls, which is 40% of the list, we have reached {{75%|reached[3]}} of the buyers. That share is the **cumulative gain**. It is the same as recall. Plot it against the share of the list called, and you have the **gains curve**.
"""

# %%
plt.plot(np.append(0, called), np.append(0, reached), "o-", label="best scores first")
plt.plot([0, 1], [0, 1], "-", color="grey", linewidth=1, label="at random")
plt.vlines(0.4, 0.4, 0.75, color="black", linestyle=":", label="four calls: 75% against 40%")
plt.xlabel("share of the list called")
plt.ylabel("share of the buyers reached")
plt.legend(loc="lower right")
show("The gains curve of the ten customers rises at each buyer, and lies above the diagonal.")

# %% [markdown]
r"""
<!-- slide: Lift compares with calling at random
[[formula]]

Our four calls have a lift of 75% / 40% = {{1.9|reached[3] / called[3]}}.
-->

Calling 40% at random would reach 40% of the buyers, on average. We did {{1.9|reached[3] / called[3]}} times as well, and that factor is the **lift**. It also says how many times more common buyers are among our calls than in the whole list:

$$\text{lift} = \frac{\text{recall}}{\text{share flagged}} = \frac{\text{precision}}{\text{prevalence}}$$

scikit-learn has no lift, but it has the parts. In evalkit, `.top(0.4)` flags the best-scored 40%.
"""

# %%
from sklearn.metrics import precision_score

print(f"scikit-learn  {precision_score(buys, score >= 0.6) / buys.mean():.3f}")
print(f"evalkit       {ek.lift(ek.Scores(buys, score).top(0.4)):.3f}")

# %% [markdown]
"""
If the list ends among customers with the same score, `top` takes the same fraction of each of them, as a random choice would on average. So its counts can be fractions.

<!-- slide: Your turn: compute a lift
[[exercise]]
-->

### Exercise 8.1 <!-- exercise -->

A list has 5,000 customers, of whom 400 would buy. You call the 500 with the highest scores, and 120 of them buy. What is the lift?
"""

# %%
top_lift = (120 / 500) / (400 / 5000)  # solution
check("8.1", top_lift)

# %% [markdown]
"""
## A real campaign

<!-- slide: A real campaign, with a weak model
A bank phoned {{4,521|len(bank)}} customers, and {{12%|y.mean()}} of them bought.

We keep 30% for the test, and score the rest by cross-validation.

[[output]]
-->

The data describes {{4,521|len(bank)}} customers whom a Portuguese bank phoned in a campaign, some of them {{several times|bank["campaign"].max() > 2}}. Each row is a customer. For simplicity, we count one call for each.

We must rank the customers *before* anyone phones them, so we drop the features that describe this campaign's own calls. Lesson 11 shows what happens if you forget.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

bank = ek.datasets.bank()
not_known_yet = ["duration", "campaign", "contact", "day", "month"]
X = pd.get_dummies(bank.drop(columns=["deposit", *not_known_yet]), drop_first=True)
y = bank["deposit"] == "yes"
X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=0.3, stratify=y, random_state=0
)

model = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
probabilities = cross_val_predict(model, X_train, y_train, cv=5, method="predict_proba")
scores = ek.Scores(y_train, probabilities[:, 1])

print(f"accuracy {ek.accuracy(scores.at(0.5)):.3f}   baseline {1 - y_train.mean():.3f}")
print(f"AUC {ek.roc_auc(scores):.2f}")

# %% [markdown]
"""
<!-- slide: The first tenth holds {{30%|ek.recall(scores.top(0.1))}} of the buyers
[[figure]]
-->

By these numbers, it is a weak model. Now plot it as a sales manager would.
"""

# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(8.5, 4))
ek.plot.gains(scores, left).set_title("gains curve")
ek.plot.lift(scores, right).set_title("lift chart")
show("The gains curve rises steeply at first. The lift starts high and falls towards 1.")

# %% [markdown]
"""
Look at the steep start of the gains curve: the first tenth of the list holds {{30%|ek.recall(scores.top(0.1))}} of the buyers. The **lift chart** is the same curve divided by the diagonal. It always ends at 1, because calling everyone is no better than calling everyone at random.

<!-- slide: Lift has an upper limit
At best, everyone whom we call buys, so the precision is 1.

The lift is then 1 / prevalence. Here that is 1 / {{0.115|y_train.mean()}} = {{8.7|1 / y_train.mean()}}.
-->

The gains curve resembles an ROC curve, but its horizontal axis counts *all* the flagged cases, not only the false alarms. So even a perfect model, the dotted line, needs {{12%|y_train.mean()}} of the list to reach every buyer. For the same reason, lift can never exceed 1 / prevalence, which is {{8.7|1 / y_train.mean()}} here.

## The decile table

<!-- slide: Cut the list into ten equal parts, the deciles
[[output]]
-->

In business, the same thing usually arrives as a table. Cut the sorted list into ten equal parts, the **deciles**, and count the buyers in each.
"""

# %%
tops = [scores.top(k / 10) for k in range(11)]
buyers = np.diff([top.tp for top in tops])

deciles = pd.DataFrame(index=pd.RangeIndex(1, 11, name="decile"))
deciles["buyers"] = buyers.round().astype(int)
deciles["lift in the decile"] = buyers / buyers.mean()
deciles["cumulative gain"] = [ek.recall(top) for top in tops[1:]]
deciles["cumulative lift"] = [ek.lift(top) for top in tops[1:]]
deciles.round(2)

# %% [markdown]
"""
<!-- slide: The cumulative lift can mislead
[[figure]]

The top half has a lift of **{{1.4|ek.lift(scores.top(0.5))}}**, but the fifth decile alone has **{{0.9|deciles["lift in the decile"][5]}}**.
-->

The table has two kinds of lift. One is for a single decile. The other is for that decile and all those above it.
"""

# %%
plt.bar(deciles.index, deciles["lift in the decile"], color="C1", label="this decile alone")
plt.plot(deciles["cumulative lift"], "o-", label="cumulative: the list so far")
plt.axhline(1, color="grey", linewidth=1, label="at random")
plt.gca().set(xlabel="decile", ylabel="lift", xticks=deciles.index)
plt.legend()
show("The bars of the deciles fall below 1 from the third. The cumulative line stays above 1.")

# %% [markdown]
"""
The *cumulative* lift of the top half is {{1.4|ek.lift(scores.top(0.5))}}, which suggests that the whole top half is worth calling. But the lift *within* the fifth decile is {{0.9|deciles["lift in the decile"][5]}}, so these customers buy less often than the average. The cumulative lift is high mainly because of the first decile.

The lower deciles do not fall in perfect order. With only a few dozen buyers in each, that much is chance.

> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## KS: the widest gap

As you go down the list, you reach a share of the buyers, TPR, and a share of the others, FPR. The widest gap between the two is the **Kolmogorov-Smirnov statistic**, or **KS**. It is popular in credit scoring. (The gap at any one threshold, TPR − FPR, is Youden's J, or `ek.youden`.)
"""

# %%
from sklearn.metrics import roc_curve

gaps = np.cumsum(buys) / 4 - np.cumsum(~buys) / 6
fprs, tprs, _ = roc_curve(buys, score)
print(f"the ten customers: by hand {gaps.max():.2f}, from roc_curve {max(tprs - fprs):.2f}")

# %% [markdown]
"""
<!-- slide: KS is the widest gap between TPR and FPR
[[figure]]

The Kolmogorov-Smirnov statistic, KS, is {{0.27|ek.ks(scores)}} here.

It ignores what a call costs, so it does not say where to stop.
-->

That was the ten customers. Here is the bank's list.
"""

# %%
widest = scores.at(ek.best_threshold(scores, ek.youden))
depth = widest.flagged / widest.total

shares = scores.counts.flagged / scores.counts.total
plt.plot(shares, ek.tpr(scores.counts), "-", color="#0067A5", label="buyers (TPR)")
plt.plot(shares, ek.fpr(scores.counts), "--", color="#F5B942", label="the others (FPR)")
plt.vlines(
    depth, ek.fpr(widest), ek.tpr(widest), color="black", label=f"KS {ek.ks(scores):.2f}"
)
plt.xlabel("share of the list called")
plt.ylabel("share of the class called")
plt.legend()
show("Two rising curves, for buyers and for the others, with a bar at their widest gap.")

# %% [markdown]
"""
The bar marks the widest gap, {{0.27|ek.ks(scores)}}, at {{33%|depth}} of the list. KS is 0 for a constant score and 1 for a perfect ranking. Because it is a maximum, even random scores get more than 0, especially with few positives.

The gap grows as long as the next customers buy more often than the average. Whether they are worth a call depends on the prices, which KS does not use. So it does not tell you where to stop.

## Explore: where to stop

Suppose that a call costs €10 and a deposit earns €70. A sale then makes €60, and any other call loses €10. We call the total the *profit*, to keep it apart from the gains curve.

<!-- slide: Predict: where is the profit highest?
A sale makes €60, and any other call loses €10. On the whole list, {{12%|y_train.mean()}} buy. How much of it should we call?

- [ ] Only the very top, where the lift is highest
- [x] One or two deciles
- [ ] About half of it
- [ ] All of it

About {{15%|best_share}}. Keep calling while more than 1 in 7 of the *next* customers buy.
-->

**Predict first.** Each further call can only find more buyers. So does the profit keep rising? Where do you expect its peak? <!-- predict -->
"""

# %%
payoff = ek.Payoff(tp=60, fp=-10)
ek.explore.budget(scores, payoff)

# %% [markdown]
"""
<details><summary>Where is the peak?</summary>

At about {{15%|best_share}} of the list, but the top of the curve is wide. More calls are worth making while more than 1 in 7 of the *next* customers buy. That is lesson 7's formula, 10 / (10 + 60). This rate is {{1.24|1 / 7 / y_train.mean()}} times the prevalence, so a lift just above 1 is not enough. Further down the list, you still find buyers, but too few to pay for all the calls.

Do not trust the exact peak. It is at 15% because the first half of the second decile has {{30|scores.top(0.15).tp - scores.top(0.1).tp}} buyers, and the second half has only {{13|scores.top(0.2).tp - scores.top(0.15).tp}}. Much of that difference is chance. When we shuffle the folds and score the customers again, 20 times, the gap is {{less than half as large|np.mean([(lambda r: 2 * r.top(0.15).tp - r.top(0.1).tp - r.top(0.2).tp)(ek.Scores(y_train, cross_val_predict(model, X_train, y_train, cv=__import__("sklearn").model_selection.StratifiedKFold(5, shuffle=True, random_state=k), method="predict_proba")[:, 1])) for k in range(20)]) < 17 / 2}}, on average.
</details>

### Things to try <!-- try -->

<details><summary>1. Where is the lift highest? Would you stop there?</summary>

At the very top of the list. But the top 1% earns only about €{{1,300|round(payoff(scores.top(0.01)), -2)}}, against about €{{5,000|round(payoff(scores.top(best_share)), -2)}} at the peak, because it holds so few people. Lift is a ratio, but profit is a total.
</details>

<details><summary>2. What does the model add when the budget is 100%?</summary>

Nothing. The two lines meet, at a loss of €{{6,090|-payoff(scores.top(1))}}. A ranking is only worth something when you act on part of the list.
</details>

### Exercise 8.2 <!-- exercise -->

The bank has staff for only 5% of the list. On `scores`, how much more profit does it make by calling the best-scored 5% than it would, on average, by calling 5% at random? You can round to the nearest €10.
"""

# %%
extra_profit = payoff(scores.top(0.05)) - 0.05 * payoff(scores.top(1))  # solution
check("8.2", extra_profit)

# %% [markdown]
"""
### The test, once

<!-- slide: On new customers, the short list makes money
We chose {{15%|best_share}} before we looked at the {{1,357|len(y_test)}} test customers.

[[output]]
-->

A budget is an upper limit, not a target. Stop at the peak or when the money runs out, whichever comes first. We choose the share to call on the cross-validated scores, and try it on the test customers.
"""

# %%
best_share = max(np.arange(101) / 100, key=lambda share: payoff(scores.top(share)))
test = ek.Scores(y_test, model.fit(X_train, y_train).predict_proba(X_test)[:, 1])

for share in (best_share, 1):
    counts = test.top(share)
    print(f"call {share:4.0%}: lift {ek.lift(counts):.1f}, profit {payoff(counts):,.0f} euros")

# %% [markdown]
"""
On these {{1,357|len(y_test)}} new customers, the short list makes money and the whole list loses it.

<!-- slide: Lift does not show whom you can persuade
Some of the best-scored customers might have bought without a call.

To learn what the call adds, leave a random group of them uncalled, and compare.
-->

All of this assumes that people buy *because* we call. With lesson 1's churn offers, that is doubtful: the customers who are most likely to leave may be those whom no offer can keep. A lift chart shows who is positive, not whose behaviour you can change. To learn that, pick some customers on the list at random, and leave them uncalled. Then compare them with those whom you called.

### Exercise 8.3 <!-- exercise -->

In another campaign, 5% of all the customers would buy. The cumulative lift is 4 for the top 10% of the list, and 2.8 for the top 20%. What share of the customers in the *second* decile would buy?
"""

# %%
# The lift within the second decile is 2 * 2.8 - 4.  # working
second_decile = (2 * 2.8 - 4) * 0.05  # solution
check("8.3", second_decile)

# %% [markdown]
"""
## Check your understanding

### Question 1 <!-- question -->

A model has a lift of 3 in the top tenth of the list. What does that mean?

<details><summary>A. Of the top tenth, 30% are positive.</summary>

Only if the prevalence happens to be 10%. Precision is lift times prevalence.
</details>
<details><summary>B. The top tenth holds 30% of the positives.</summary> <!-- right -->

Right. A random tenth would hold 10%, and this one holds three times as many.
</details>
<details><summary>C. A call makes a customer three times as likely to buy.</summary>

No. Lift compares one group of customers with another. It says nothing about what the call itself does.
</details>

### Question 2 <!-- question -->

Team A's lift in the top tenth is 2, on a list where half are positive. Team B's is 5, on a list where 1 in 100 is. Whose ranking is better?

<details><summary>A. Team B's, since 5 is more than 2.</summary>

You cannot say that. With half of the list positive, 2 is the highest lift possible. Team B could have reached 10.
</details>
<details><summary>B. Neither is good, since both lifts are small.</summary>

No. The top tenth of team A's list is entirely positive.
</details>
<details><summary>C. The lifts alone cannot tell you.</summary> <!-- right -->

Right. Lift depends on the prevalence and on the share flagged. Compare lifts on the same list, at the same share.
</details>

### Question 3 <!-- question -->

You have the budget to call half of the list. The profit curve peaks at a fifth. How many do you call?

<details><summary>A. Half, because the cumulative lift is still above 1 there.</summary>

No. It is above 1 thanks to the first customers. The later calls lose money.
</details>
<details><summary>B. A fifth, and leave the rest of the budget unspent.</summary> <!-- right -->

Right. Beyond the peak, the further calls cost more than they earn.
</details>
<details><summary>C. As many as it takes to reach the KS point.</summary>

No. KS takes no account of what a call costs or what a sale earns.
</details>
"""

# %% [markdown]
"""
## Task: plan a retention campaign <!-- task -->

### Exercise 8.4 <!-- exercise -->

The phone company of lesson 1 plans a more expensive offer. Sending it to a leaver gains €40, and sending it to a stayer loses €70.
"""

# %%
customers = ek.datasets.churn()
features = pd.get_dummies(customers.drop(columns=["churn", "total_charges"]), drop_first=True)
labels = customers["churn"] == "Yes"
offer = ek.Payoff(tp=40, fp=-70)

# %% [markdown]
"""
**Part a.** Get a cross-validated score for every customer.
"""

# %%
my_scores = cross_val_predict(model, features, labels, method="predict_proba")[:, 1]  # solution
check("8.4a", my_scores, X=features, y=labels)

# %% [markdown]
"""
**Part b.** Draw the gains curve with NumPy and matplotlib, as we did for the ten customers. Sort the labels by score first: `np.argsort(-my_scores)` gives the row numbers, from the highest score to the lowest. Name both axes, and store what `plt.plot` returns.
"""

# %%
ranked = labels.to_numpy()[np.argsort(-my_scores)]  # working
share_sent = np.arange(1, len(ranked) + 1) / len(ranked)  # working
share_reached = np.cumsum(ranked) / ranked.sum()  # working
my_plot = plt.plot(share_sent, share_reached)  # solution
plt.gca().set(xlabel="share of the list", ylabel="share of the leavers reached")  # working
show("The gains curve of the churn model.")  # working
check("8.4b", my_plot, scores=my_scores, y=labels)

# %% [markdown]
"""
**Part c.** What share of the list must get the offer, to reach 80% of the leavers? And what share gives the highest profit? Give at least two decimals.
"""

# %%
share_for_80 = share_sent[np.argmax(share_reached >= 0.8)]  # solution
profit = np.cumsum(np.where(ranked, 40, -70))  # working
most_profitable = share_sent[profit.argmax()]  # solution
check("8.4c", (share_for_80, most_profitable), scores=my_scores, y=labels, payoff=offer)

# %% [markdown]
"""
[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- When you can act on only some cases, judge the top of the ranking. Accuracy says almost nothing about it.
- The gains curve is recall against the share flagged. Lift is precision divided by prevalence.
- The cumulative lift makes the later deciles look better than they are. Look at the lift within each decile.
- KS is the widest gap between TPR and FPR. Where to stop depends on the prices.

## Further reading <!-- reading -->

- Foster Provost and Tom Fawcett, *Data Science for Business*, chapter 8. It covers profit curves, gains curves and lift charts.
- Eva Ascarza, *Retention futility: targeting high-risk customers might be ineffective* (2018). Its two field experiments show that the customers most likely to leave are not always the best ones to contact.

[[next]]
"""
