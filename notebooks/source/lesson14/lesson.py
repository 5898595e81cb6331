# %% [markdown]
"""
# [[title]]

<!-- slide: Two correct results about one risk score
COMPAS predicts whether a defendant will be charged with a new crime.

**Journalists at ProPublica:** of those not charged again, {{45%|ek.fpr(compas["Black"])}} of Black and {{23%|ek.fpr(compas["white"])}} of white defendants were rated as a higher risk.

**The makers of COMPAS:** of those rated as a higher risk, {{63%|ek.precision(compas["Black"])}} and {{59%|ek.precision(compas["white"])}} were charged again.
-->

In 2016, journalists at ProPublica studied COMPAS, a score that some US courts use to predict whether a defendant will be *charged*, which means formally accused, with a new crime. Among those who were *not* charged again, {{45%|ek.fpr(compas["Black"])}} of Black defendants had been rated as a higher risk, against {{23%|ek.fpr(compas["white"])}} of white defendants.

The company behind the score replied that a higher rating meant nearly the same in both groups: {{63%|ek.precision(compas["Black"])}} and {{59%|ek.precision(compas["white"])}} of those people were charged again. Both sides used the same data, and both calculations are correct. How can that be?

After this lesson you can: <!-- aims -->

- compute rates for each group of people, and an interval for the gap between two groups;
- say what the common criteria of fairness mean for the people concerned, and why they conflict;
- say what such an audit cannot show, and which choices are not statistical.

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
## A decision about people

<!-- slide: A decision about people
A model predicts who is *not employed*, from US Census records.

An agency offers help with finding work to everyone with a score of 0.3 or more. So here, being flagged is a **benefit**.

The data does not show who wants help, or whom it would help.
-->

We start with a gentler decision. An agency can offer some people help with finding work. It does not know who is employed, so a model predicts that from other records. The positive class is *not employed*, and to flag someone is to offer help.

A false negative is a person without work who gets no offer. A false positive is a working person who gets an offer that they may not need. So here, being flagged is a *benefit*.

The agency is invented, but the data is real: 20,000 people aged 25 to 64, from a US Census survey of Massachusetts in 2015. Remember its limits:

- "Not employed" includes people who study, care for others, are retired or cannot work. It does not show who *wants* help, or whom the help would benefit.
- The survey records sex as female or male only, and our copy has no column for race or ethnicity.
- We do not use the survey's weights, so our rates are not estimates for the population.
"""

# %%
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split

people = ek.datasets.employment()
people["positive"] = people["employed"] == "no"
X = pd.get_dummies(people.drop(columns=["employed", "positive"]), drop_first=True)
train, rest = train_test_split(people.index, test_size=0.6, random_state=0)


def predicted_from(columns):
    model = HistGradientBoostingClassifier(max_depth=3, early_stopping=False)
    model.fit(X.loc[train, columns], people.loc[train, "positive"])
    return model.predict_proba(X.loc[rest, columns])[:, 1]


audit = people.loc[rest].assign(score=predicted_from(X.columns))
valid, test = train_test_split(audit, test_size=0.5, random_state=0)
print(f"AUC {ek.roc_auc(ek.Scores(valid['positive'], valid['score'])):.2f}")

# %% [markdown]
"""
The model is gradient boosting, which adds up many small decision trees. A score of 0.3 or more gets an offer.

## Rates by group

<!-- slide: Compute every rate for every group
[[output]]

The **base rate** is the share of positives: here, of people without work.
-->

An audit starts with the confusion matrix of each group. A column such as sex or disability is called a **sensitive attribute**. The share of positives in a group is its **base rate**.
"""


# %%
def by_group(table, column, score="score"):
    return {
        name: ek.Scores(rows["positive"], rows[score]) for name, rows in table.groupby(column)
    }


def rates(counts):
    return {
        "base rate": ek.prevalence(counts),
        "share flagged": counts.flagged / counts.total,
        "TPR": ek.tpr(counts),
        "FPR": ek.fpr(counts),
        "precision": ek.precision(counts),
    }


sexes = by_group(valid, "sex")
women, men = sexes["female"].at(0.3), sexes["male"].at(0.3)
pd.DataFrame({"women": rates(women), "men": rates(men)}).round(2)

# %% [markdown]
r"""
### Is a gap more than chance?

<!-- slide: Give the gap its own interval
Do not ask whether the intervals of two groups overlap.

**Newcombe's interval** combines their two Wilson intervals. If they reach 0.03 and 0.04 towards each other, the gap could be smaller by:

[[formula]]
-->

Each rate is a share, so it has a Wilson interval. But two intervals can overlap although the gap is clear, as lesson 10 showed. So we need an interval for the *gap*: the first rate minus the second.

Suppose that the first rate could be 0.03 lower, and the second could be 0.04 higher. The groups hold different people, so both errors are rarely so large at once. Independent errors combine like the sides of a right triangle, and the gap could be smaller by:

$$\sqrt{0.03^2 + 0.04^2} = 0.05$$

The other end works in the same way. This is **Newcombe's interval**, and `np.hypot` computes the square root.
"""


# %%
def gap_between(first, second):
    """Newcombe's interval for first minus second, from their Wilson intervals."""
    gap = first.estimate - second.estimate
    down = np.hypot(first.estimate - first.low, second.high - second.estimate)
    up = np.hypot(first.high - first.estimate, second.estimate - second.low)
    return ek.Interval(gap, gap - down, gap + up)


gaps = {
    "TPR": gap_between(ek.wilson(women.tp, women.positives), ek.wilson(men.tp, men.positives)),
    "FPR": gap_between(ek.wilson(women.fp, women.negatives), ek.wilson(men.fp, men.negatives)),
}

# %% [markdown]
"""
<!-- slide: "Not significant" does not mean "fair"
[[figure]]

The gap in FPR is clear. The gap in TPR may be 0, but it may also be {{0.06|gaps["TPR"].high}}.
-->

A gap is more than chance if its interval leaves out 0.
"""

# %%
ax = ek.plot.intervals(gaps, measure="women's rate minus men's rate, with its 95% interval")
ax.axvline(0, color="grey", linestyle="--")
ax.set_ylabel("rate")
show("The interval for the gap in FPR lies far above 0. That for TPR is wider, and includes 0.")

# %% [markdown]
"""
The gap in FPR is {{clear|gaps["FPR"].low > 0}}: {{20%|ek.fpr(women)}} of working women get an offer, and {{10%|ek.fpr(men)}} of working men. The interval for TPR is wider, mainly because there are fewer positives, and it {{includes 0|gaps["TPR"].low < 0 < gaps["TPR"].high}}.

But **"not significant" does not mean "fair"**. The TPR of women could be {{0.04|-gaps["TPR"].low}} lower than that of men, or {{0.06|gaps["TPR"].high}} higher. With few enough people, even a large gap is not significant. So decide first how large a gap would matter, and then see whether the interval rules it out.

`ek.report` computes the rates of each group if you add `by=valid["sex"]`. So does `MetricFrame` in **Fairlearn**, a library that also has methods to reduce gaps.

## Five criteria

<!-- slide: Each criterion asks for one thing to be equal
| Criterion | What is equal between the groups |
|:--|:--|
| Demographic parity | the share flagged |
| Equal opportunity | TPR |
| Equalised odds | TPR and FPR |
| Predictive parity | precision |
| Calibration within groups | the meaning of a score |
-->

Each common criterion of fairness asks for one thing to be equal between the groups.

| Criterion | What is equal | What it means for a person here |
|:--|:--|:--|
| **Demographic parity** | the share flagged | The same share of each group gets an offer, even if one group has more people without work. |
| **Equal opportunity** | TPR | If I have no work, my chance of an offer does not depend on my group. |
| **Equalised odds** | TPR and FPR | With or without work, my chance of an offer does not depend on my group. |
| **Predictive parity** | precision | An offer is equally likely to reach someone without work in each group. |
| **Calibration within groups** | the meaning of a score | A score of 0.4 means a 40% chance of being without work, in each group. |

"Odds" here just means chances. Equal opportunity is about the people who should get the *good* outcome. Where being flagged is a harm, as in a court, the matching criterion is an equal FPR.

<!-- slide: The five criteria belong to three families
- **Independence:** the decision is unrelated to the group. *Demographic parity.*
- **Separation:** the same, within each true class. *Equalised odds, equal opportunity.*
- **Sufficiency:** for a given score or decision, the true class is unrelated to the group. *Calibration, predictive parity.*
-->

Textbooks sort the criteria into three families:

- **Independence:** the decision is unrelated to the group. This is demographic parity.
- **Separation:** among people of the same true class, the decision is unrelated to the group. This is equalised odds. Equal opportunity asks for it among the positives only.
- **Sufficiency:** among people with the same score or decision, the true class is unrelated to the group. Calibration within groups gives this for scores. Predictive parity asks for it among the flagged only.

<!-- slide: Calibrated does not mean equal error rates
[[figure]]

People with and without a disability both lie near the diagonal.

Yet their FPRs are {{94%|ek.fpr(disability["disability"].at(0.3))}} and {{12%|ek.fpr(disability["no disability"].at(0.3))}}.
-->

Calibration within groups is the only criterion that does not depend on the threshold. We check it as in lesson 9, for two groups whose base rates differ widely: {{71%|disability["disability"].truth.mean()}} of the people with a disability are not employed, and {{19%|disability["no disability"].truth.mean()}} of the others.
"""


# %%
def by_disability(score):
    groups = by_group(valid, "disability", score)
    return {"disability": groups["yes"], "no disability": groups["no"]}  # shown


disability = by_disability("score")
ek.plot.reliability(disability, bins=5, strategy="quantile")
show("People with a disability have much higher scores. Both groups lie near the diagonal.")

# %% [markdown]
"""
The model is roughly calibrated in both groups. Yet it makes an offer to {{94%|ek.fpr(disability["disability"].at(0.3))}} of the working people with a disability, which some would find insulting, and to {{12%|ek.fpr(disability["no disability"].at(0.3))}} of the other working people. So calibration does not give equal error rates.

### Exercise 14.1 <!-- exercise -->

| | TP | FN | FP | TN |
|:--|--:|--:|--:|--:|
| group A | 60 | 40 | 30 | 70 |
| group B | 30 | 20 | 15 | 135 |

Which criterion do these two groups meet? Answer `"demographic parity"`, `"equal opportunity"` or `"equalised odds"`.
"""

# %%
# TPR is 0.6 in both. FPR is 0.3 and 0.1, and the shares flagged are 0.45 and 0.225.  # working
criterion = "equal opportunity"  # solution
check("14.1", criterion)

# %% [markdown]
"""
## Does it help to drop the column?

<!-- slide: Without the columns for sex and disability, gaps remain
[[output]]

Other features, such as age, are related to disability. They are **proxies** for it.
-->

A common first idea is to hide the sensitive attributes from the model. We train it again without sex and disability.
"""

# %%
hidden = X.columns.drop(["sex_male", "disability_yes"])
audit["blind"] = predicted_from(hidden)
valid = audit.loc[valid.index]

models = {"all columns": "score", "two dropped": "blind"}
table = pd.DataFrame(
    {
        (model, name): rates(group.at(0.3)) | {"mean score": group.score.mean()}
        for model, score in models.items()
        for name, group in by_disability(score).items()
    }
)
table.round(2)

# %% [markdown]
"""
The gaps in the share flagged, TPR and FPR are smaller, but they remain, and the gap in precision {{grows|np.ptp(table.loc["precision", "two dropped"]) > np.ptp(table.loc["precision", "all columns"])}}. Other features, such as age and schooling, are related to disability, so the model still treats the groups differently. Such features are called **proxies**.

Something is also lost. Of the people with a disability, {{71%|table["two dropped", "disability"]["base rate"]}} are not employed, but their mean score is now only {{0.38|table["two dropped", "disability"]["mean score"]}}. The share of those without work who get an offer falls from {{99%|table["all columns", "disability"]["TPR"]}} to {{65%|table["two dropped", "disability"]["TPR"]}}.

<!-- slide: Dropping the columns opens a new gap, by sex
[[output]]

You need the column to find this out, even if the model may not use it.
-->

Now look at women and men, whose TPRs were nearly equal.
"""

# %%
by_sex = {}
for model, score in models.items():
    both = [by_group(valid, "sex", score)[name].at(0.3) for name in ("female", "male")]
    for_women, for_men = (ek.wilson(counts.tp, counts.positives) for counts in both)
    by_sex[model] = {
        "TPR, women": for_women.estimate,
        "TPR, men": for_men.estimate,
        "gap, with its 95% interval": f"{gap_between(for_women, for_men):.2f}",
    }
pd.DataFrame.from_dict(by_sex, orient="index").round(2)

# %% [markdown]
r"""
Dropping the columns has *opened* a gap. The model now reaches {{40%|by_sex["two dropped"]["TPR, women"]}} of the women without work, and {{59%|by_sex["two dropped"]["TPR, men"]}} of the men. Women are more often without work than men with the same records, and the model can no longer take that into account.

Whatever the model may use, you need the column to *audit* it.

> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## Why the criteria conflict

Take a group with base rate $p$. As shares of the group, the true positives are $p \times \text{TPR}$, and the false positives are $(1 - p) \times \text{FPR}$. So, as in lesson 2:

$$\text{precision} = \frac{p \times \text{TPR}}{p \times \text{TPR} + (1 - p) \times \text{FPR}}$$

<!-- slide: With different base rates, the criteria conflict
[[formula]]

With the same TPR and precision, but different base rates $p$, two FPRs *must* differ, unless FP or TP is 0.
-->

Solve this for FPR:

$$\text{FPR} = \frac{p}{1 - p} \times \frac{1 - \text{precision}}{\text{precision}} \times \text{TPR}$$

Now suppose that two groups have the same TPR and the same precision. If their base rates differ, the first factor differs, and so their FPRs *must* differ. **With different base rates, no classifier has both equalised odds and predictive parity.** The only exceptions are classifiers with no false positives, or with no true positives. More data and better algorithms cannot change this.

<!-- slide: Equalised odds also conflicts with demographic parity
[[formula]]

If two groups have the same TPR and the same FPR, the one with the higher base rate $p$ is flagged more often, as long as TPR is above FPR.
-->

Demographic parity conflicts with equalised odds too. Add up the true and the false positives:

$$\text{share flagged} = \text{FPR} + p \times (\text{TPR} - \text{FPR})$$

Under equalised odds, different base rates therefore give different shares. The only exception is TPR = FPR, which is no better than guessing.

<!-- slide: The same TPR and FPR, but different base rates
[[figure]]

An imagined classifier has a TPR of 0.7 and an FPR of 0.2 in both groups.
-->

Here are both conflicts, for an imagined classifier with a TPR of 0.7 and an FPR of 0.2 in every group.
"""


# %%
def with_equalised_odds(base_rate):
    flagged = 0.2 + base_rate * (0.7 - 0.2)
    return {"share flagged": flagged, "precision": 0.7 * base_rate / flagged}  # shown


base_rates = np.linspace(0, 1, 101)
fig, panels = plt.subplots(1, 2, figsize=(8, 3))
for ax, (rate, curve) in zip(panels, with_equalised_odds(base_rates).items(), strict=True):
    ax.plot(base_rates, curve, "-", color="grey")
    for (name, group), marker in zip(disability.items(), "os", strict=True):
        base_rate = group.truth.mean()
        ax.plot(base_rate, with_equalised_odds(base_rate)[rate], marker, ms=9, label=name)
    ax.set(xlabel="base rate", ylabel=rate, ylim=(0, 1.02))
panels[0].legend()
show(
    "The share flagged and precision both rise with the base rate, so the two groups differ in both."
)

# %% [markdown]
"""
<!-- slide: Your turn: the second group's FPR
[[exercise]]
-->

### Exercise 14.2 <!-- exercise -->

A classifier has a TPR of 0.6 and a precision of 0.75 in each of two groups. In the first group, the base rate is 0.5 and the FPR is 0.2. In the second group, the base rate is 0.2. What is the FPR there?
"""

# %%
second_fpr = 0.2 / 0.8 * 0.25 / 0.75 * 0.6  # solution
check("14.2", second_fpr)

# %% [markdown]
"""
### The COMPAS counts

<!-- slide: COMPAS: nearly equal precision, but unequal FPR
[[output]]

Its makers compared precision, and ProPublica FPR. Base rates explain the dispute, but a false positive here still *harms* a person.
-->

Here are ProPublica's counts, for defendants in Broward County, Florida. Flagged means a medium or high risk score. Positive means that the person was charged with a new crime within two years. Being flagged is now a *harm*: it can influence whether someone stays in jail before their trial.
"""

# %%
compas = {
    "Black": ek.Counts(tp=1369, fp=805, fn=532, tn=990),
    "white": ek.Counts(tp=505, fp=349, fn=461, tn=1139),
}
pd.DataFrame(
    {name: rates(counts) | {"accuracy": ek.accuracy(counts)} for name, counts in compas.items()}
).round(2)

# %% [markdown]
"""
The base rates differ, and the precision is about equal, so the groups cannot have both the same TPR and the same FPR. ProPublica compared FPR, which belongs to separation, and the company compared precision, which belongs to sufficiency. The formula explains why they disagreed. It does not say that the result is acceptable: the extra false positives are real people.

Notice the accuracy, too. It is {{0.64|ek.accuracy(compas["Black"])}} and {{0.67|ek.accuracy(compas["white"])}}, which looks like equal treatment. But the mistakes about Black defendants are {{mostly|compas["Black"].fp > compas["Black"].fn}} false positives, which harm them. Those about white defendants are {{mostly|compas["white"].fn > compas["white"].fp}} false negatives, which favour them.

These counts have limits. A later study (Barenstein, 2019) found that the sample holds too many people who were charged again. So its base rates and precisions are too high, although the error rates are hardly affected. The data also cannot show what a person who was kept in jail would have done if released.

## Explore: a threshold for each group

Back to the agency, and to people with and without a disability. One way to close a gap is to give each group its own threshold. The explorer shows four gaps: in the share flagged, TPR, FPR and precision.

<!-- slide: Predict: can two thresholds close all four gaps?
The agency gives people with and without a disability their own thresholds. Their base rates are {{0.71|disability["disability"].truth.mean()}} and {{0.19|disability["no disability"].truth.mean()}}.

Can the share flagged, TPR, FPR and precision all be equal?

- [ ] Yes, with the right two thresholds
- [ ] Yes, but only with more data
- [x] No

If TPR and FPR match, the group with the higher base rate has the higher precision.
-->

**Predict first.** Can you find two thresholds that close all four gaps? <!-- predict -->
"""

# %%
ek.explore.fairness(disability)

# %% [markdown]
"""
<details><summary>Can you close all four gaps?</summary>

No. With 0.50 for people with a disability and 0.10 for the others, the gaps in TPR and FPR are {{about 0.01|all(abs(f(disability["disability"].at(0.5)) - f(disability["no disability"].at(0.1))) < 0.015 for f in (ek.tpr, ek.fpr))}}. But the precisions are then {{0.75|ek.precision(disability["disability"].at(0.5))}} and {{0.22|ek.precision(disability["no disability"].at(0.1))}}, as the formula demands. Matching both TPR and FPR is not always possible, either: it needs a point at which the two ROC curves meet.

The conflict is small when the base rates are close. For women and men, a threshold of 0.56 leaves all four gaps {{under 0.04|all(abs(rates(sexes["female"].at(0.56))[k] - rates(sexes["male"].at(0.56))[k]) < 0.04 for k in ("share flagged", "TPR", "FPR", "precision"))}}.
</details>

### Things to try <!-- try -->

<details><summary>1. Set the threshold for people with a disability to 0.70, and reach demographic parity. What happens to the other gaps?</summary>

The other threshold must be about {{0.14|np.quantile(disability["no disability"].score, 1 - np.mean(disability["disability"].score >= 0.7))}}. People without a disability then have the {{higher TPR and the higher FPR|all(f(disability["no disability"].at(0.14)) > f(disability["disability"].at(0.7)) + 0.1 for f in (ek.tpr, ek.fpr))}}. The gap in precision is still {{0.55|ek.precision(disability["disability"].at(0.7)) - ek.precision(disability["no disability"].at(0.14))}}.
</details>

<details><summary>2. Start again at 0.30. Make the gap in TPR small by raising the threshold for people with a disability. Who gains?</summary>

At 0.80, the TPR of people with a disability has fallen from {{0.99|ek.tpr(disability["disability"].at(0.3))}} to {{0.36|ek.tpr(disability["disability"].at(0.8))}}, and nobody else gets an extra offer. You can make a gap smaller just by treating one group worse. So look at the rates themselves, and not only at the gaps.
</details>

### What separate thresholds cost

<!-- slide: What does demographic parity cost?
A quarter of the people get an offer: overall, or within each group.

[[output]]

Two people with the same score can now get different decisions.
-->

Suppose that the agency can make offers to a quarter of the people, and wants demographic parity, either by sex or by disability. We choose the thresholds on the validation set, and measure the policies on the test set.
"""

# %%
policies = {"one threshold": valid["score"].quantile(0.75)}
for column in ("sex", "disability"):
    policies[f"by {column}"] = test[column].map(valid.groupby(column)["score"].quantile(0.75))

outcomes = {}
for name, threshold in policies.items():
    offered = test[test["score"] >= threshold]
    outcomes[name] = {
        "offers to women": (offered["sex"] == "female").sum(),
        "to people with a disability": (offered["disability"] == "yes").sum(),
        "to people without work": offered["positive"].sum(),
    }
pd.DataFrame(outcomes)

# %% [markdown]
"""
With thresholds by sex, the number of people without work who are reached {{changes little|abs(outcomes["by sex"]["to people without work"] - outcomes["one threshold"]["to people without work"]) < 25}}. By disability, where the base rates differ widely, it falls by {{about a fifth|0.15 < 1 - outcomes["by disability"]["to people without work"] / outcomes["one threshold"]["to people without work"] < 0.25}}. In both cases, two people with the same score can get different decisions. Some see that as a correction and others as discrimination, and in some places and uses it is against the law.

## What the numbers cannot show

### Small groups

A model can look fair for each attribute alone, and still fail a combination, such as widowed women born abroad. But such groups are small.
"""

# %%
small = valid.query("sex == 'female' and born_abroad == 'yes' and marital_status == 'widowed'")
few = ek.Counts.from_labels(small["positive"], small["score"] >= 0.3)
print(f"{few.total} people, {few.negatives} of them in work")
print("FPR", ek.wilson(few.fp, few.negatives))

# %% [markdown]
"""
{{Three of the four|(few.fp, few.negatives) == (3, 4)}} working people in this group get an offer. That may be a problem, but four people cannot tell us whether the true rate is {{30%|ek.wilson(few.fp, few.negatives).low}} or {{95%|ek.wilson(few.fp, few.negatives).high}}. Report it anyway, and collect more data if the group matters.

### Biased labels

<!-- slide: An audit is only as good as its labels
The COMPAS label is a new *charge*, not a new crime.

Charges also depend on where the police look.

A model can be calibrated to the labels, and still be unfair to the people.
-->

Every rate in this lesson trusts the label. The COMPAS label is a new *charge*, not a new crime, and charges also depend on where the police look. If the same behaviour is recorded more often in one group, its base rate is higher in the data but not in reality. A model can then be perfectly calibrated to the labels, and still be unfair to the people.

### Exercise 14.3 <!-- exercise -->

In two groups, the same 30% of people do something. It is recorded for 80% of those people in group A, and for 40% in group B. Nobody else is recorded. A model is calibrated to the recorded labels in each group. What is its mean score in group A?
"""

# %%
mean_score = 0.3 * 0.8  # solution
check("14.3", mean_score)

# %% [markdown]
"""
### No metric makes the choice

<!-- slide: No metric makes the choice
Statistics can show which gaps exist, and what closing one would change.

It cannot say which gap matters.

Write down which criterion you chose, who chose it, and why.
-->

Statistics can show which gaps exist, how sure they are, and what closing one would change. It cannot say which gap matters. That depends on who is helped or harmed by each mistake, on the law, and on the views of the people affected. Sometimes the right decision is to use no model. Write down which criterion you chose, who chose it, and why.
"""

# %% [markdown]
"""
## Check your understanding

### Question 1 <!-- question -->

A model does not use sex as a feature. What follows about its error rates for women and men?

<details><summary>A. They are equal, since it cannot tell the groups apart.</summary>

No. Without that column, our model had a much lower TPR for women than for men.
</details>
<details><summary>B. Nothing: you have to measure them for each group.</summary> <!-- right -->

Right. Other features can act as proxies, and the groups can differ in other ways.
</details>
<details><summary>C. They are equal if the groups are the same size.</summary>

No. The size of a group changes the width of its intervals, not this.
</details>

### Question 2 <!-- question -->

A model is equally accurate in two groups. Are they treated equally?

<details><summary>A. Not necessarily: the kinds of mistake can differ between them.</summary> <!-- right -->

Right. In the COMPAS counts, one group has the higher FPR, and the other has the higher share of missed positives.
</details>
<details><summary>B. Yes, since both get the same share of mistakes.</summary>

No. Accuracy adds up two mistakes that can have opposite effects on a person.
</details>
<details><summary>C. Yes, if it is also calibrated in both.</summary>

No. Our model was roughly calibrated for people with and without a disability, and their FPRs were far apart.
</details>

### Question 3 <!-- question -->

Two groups have different base rates. A vendor promises equal TPR, FPR and precision in both. What do you conclude?

<details><summary>A. It is possible only in extreme cases, such as no false positives.</summary> <!-- right -->

Right. Otherwise, equal TPR and FPR give the group with the higher base rate a higher precision.
</details>
<details><summary>B. It is possible, if the model is trained on enough balanced data.</summary>

No. The conflict comes from the definitions, and not from the training.
</details>
<details><summary>C. It is possible with a threshold for each group.</summary>

No. The formula holds for every rule, including that one.
</details>
"""

# %% [markdown]
"""
## Task: audit another attribute <!-- task -->

### Exercise 14.4 <!-- exercise -->

The agency asks how its model treats people who were born abroad. The column is `born_abroad`, with the values `"yes"` and `"no"`. Use the scores in the column `score`.
"""

# %% [markdown]
"""
**Part a.** On `valid`, at a threshold of 0.3, make a table with the rows `"yes"` and `"no"`, and the columns `"TPR"`, `"FPR"` and `"precision"`.
"""

# %%
origins = by_group(valid, "born_abroad")  # working
my_table = pd.DataFrame(
    {name: rates(group.at(0.3)) for name, group in origins.items()}
).T  # solution
check("14.4a", my_table, valid=valid)

# %% [markdown]
"""
**Part b.** Compute Wilson's interval for the FPR of each group: first those born abroad, and then the others. Then pass the two to `gap_between`. Is the gap more than chance?
"""

# %%
abroad, others = origins["yes"].at(0.3), origins["no"].at(0.3)  # working
fpr_abroad = ek.wilson(abroad.fp, abroad.negatives)  # solution
fpr_others = ek.wilson(others.fp, others.negatives)  # solution
print("gap", gap_between(fpr_abroad, fpr_others))  # working
check("14.4b", (fpr_abroad, fpr_others), valid=valid)

# %% [markdown]
"""
**Part c.** The agency chooses equal opportunity: it wants to reach at least 70% of the people without work in each group. On `valid`, find the highest threshold that does so for each group, in the same order. Do not round them.
"""

# %%
my_thresholds = [  # solution
    ek.best_threshold(origins[name], ek.tnr, where=lambda counts: ek.tpr(counts) >= 0.7)
    for name in ("yes", "no")
]
check("14.4c", my_thresholds, valid=valid)

# %% [markdown]
"""
**Part d.** Measure the TPR of each group on `test`, at your thresholds. Then write two sentences for the agency: what this policy means for the people in each group, and what this data cannot show.
"""

# %%
tested = by_group(test, "born_abroad")  # working
pairs = zip(("yes", "no"), my_thresholds, strict=True)  # working
test_tprs = [ek.tpr(tested[name].at(cut)) for name, cut in pairs]  # solution
check("14.4d", test_tprs, thresholds=my_thresholds, valid=valid, test=test)

# %% [markdown]
"""
<details><summary>Two sentences for the agency</summary>

With these thresholds, {{about seven in ten|all(0.64 < ek.tpr(by_group(test, "born_abroad")[k].at(ek.best_threshold(g, ek.tnr, where=lambda c: ek.tpr(c) >= 0.7))) < 0.76 for k, g in by_group(valid, "born_abroad").items())}} of the people without work get an offer, wherever they were born, although two people with the same score can get different decisions. The data cannot show who wants help, or whom the help would benefit.
</details>

[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- Say whether being flagged helps or harms. Give each gap an interval: "not significant" does not mean "fair".
- Dropping a sensitive attribute does not make a model fair, and equal accuracy is not equal treatment.
- When base rates differ, equalised odds conflicts with predictive parity and with demographic parity. Calibration does not give equal error rates.
- An audit is only as good as its labels. The choice of criterion is not a statistical one.

## Further reading <!-- reading -->

- Solon Barocas, Moritz Hardt and Arvind Narayanan, *Fairness and Machine Learning* (2023). It covers the criteria, their conflicts, and what they leave out.
- Alexandra Chouldechova, *Fair prediction with disparate impact* (2017). It derives the formula of this lesson, and applies it to COMPAS.
- Jeff Larson, Surya Mattu, Lauren Kirchner and Julia Angwin, *How we analyzed the COMPAS recidivism algorithm* (ProPublica, 2016). It is the source of the counts.

[[next]]
"""
