# %% [markdown]
"""
# [[title]]

<!-- slide: Two months in the life of a model
It predicts late flights. An alarm rings when an input looks different from the training data.

| | Alarms | Precision |
|---|---|---|
| January to April | | {{0.41|precision_in(early)}} |
| August | {{two|(drift[8] > 0.25).sum() == 2}} | {{0.38|precision_in(month == 8)}} |
| November | {{none|(drift[11] > 0.25).sum() == 0}} | {{0.29|precision_in(month == 11)}} |

What do the alarms measure?
-->

A model that predicts late flights was trained on January to April, when its precision was {{0.41|precision_in(early)}}. Then it is **deployed**, which means put to real use. A monitor compares each month's inputs with the training data, and rings an alarm if they look different.

In August, {{two|(drift[8] > 0.25).sum() == 2}} alarms ring, one of them at {{30|drift[8].max() / 0.25}} times its limit. The precision is {{0.38|precision_in(month == 8)}}, almost as before. In November, {{no|(drift[11] > 0.25).sum() == 0}} alarm rings, and the precision falls to {{0.29|precision_in(month == 11)}}. What do the alarms measure?

After this lesson you can: <!-- aims -->

- measure drift in the inputs, and say what that can and cannot show;
- tell three kinds of shift apart, and say which estimate each one breaks;
- watch a model with a few labels a week, and check a conformal guarantee.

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
r"""
## Drift alarms

<!-- slide: The population stability index (PSI) compares two histograms
Cut the old values into ten bins with equal numbers of cases. Then compare each bin's old share with its new share.

[[formula]]

It is 0 if nothing changes. A common rule: above 0.1 is a warning, and above 0.25 is an alarm.
-->

A change in the data after deployment is called **drift**. True labels often arrive late or never, so most monitors watch what they have: the inputs and the scores.

A common measure is the **population stability index**, or PSI. Cut the old values into ten bins with equal numbers of cases. Then compare each bin's share of the old values with its share of the new ones:

$$\text{PSI} = \sum_{\text{bins}} (\text{new} - \text{old}) \, \ln \frac{\text{new}}{\text{old}}$$

It is 0 if the shares are the same, and grows as they move apart. A common rule takes a PSI above 0.1 as a warning, and above 0.25 as an alarm. Libraries such as Evidently and NannyML compute measures like this for every column.
"""


# %%
def psi(old, new):
    edges = np.unique(np.quantile(old, np.arange(1, 10) / 10))

    def shares(values):
        counts = np.bincount(np.searchsorted(edges, values), minlength=len(edges) + 1)
        counts = counts + 0.5  # so that an empty bin does not give infinity
        return counts / counts.sum()

    return np.sum((shares(new) - shares(old)) * np.log(shares(new) / shares(old)))


# %% [markdown]
"""
<!-- slide: Your turn: a PSI with two bins
[[exercise]]
-->

### Exercise 17.1 <!-- exercise -->

With two bins, the old shares are 0.5 and 0.5. The new shares are 0.8 and 0.2. What is the PSI? Use the natural logarithm, `np.log`.
"""

# %%
two_bins = (0.8 - 0.5) * np.log(0.8 / 0.5) + (0.2 - 0.5) * np.log(0.2 / 0.5)  # solution
check("17.1", two_bins)

# %% [markdown]
"""
<!-- slide: The PSI of each column, month by month
[[output]]

In August, the weather is new. In November, nothing is above 0.25.
-->

Here is the model of the opening: a logistic regression on 20,000 flights from New York in 2013. We compare each later month with January to April, for the numeric inputs and for the model's score. Nothing in this data was changed by us.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def logistic():
    return make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))


flights = ek.datasets.flights()
late, date = flights.pop("late") == "yes", pd.to_datetime(flights.pop("date"))
month, inputs = date.dt.month, pd.get_dummies(flights)
early = month <= 4
risk = logistic().fit(inputs[early], late[early]).predict_proba(inputs)[:, 1]

watched = flights.select_dtypes("number").assign(score=risk)
drift = pd.DataFrame(
    {
        number: {
            name: psi(column[early], column[month == number])
            for name, column in watched.items()
        }
        for number in range(5, 13)
    }
)
drift.rename_axis(columns="month").round(2)

# %% [markdown]
"""
<!-- slide: In August, the temperature moves and the score does not
[[figure]]
-->

Here are two of August's numbers as pictures. The old values have about a tenth of their cases in each bin.
"""

# %%
_, panels = plt.subplots(1, 2, figsize=(9, 2.8), sharey=True)
for ax, name in zip(panels, ["temperature", "score"], strict=True):
    edges = np.quantile(watched[name][early], np.arange(1, 10) / 10)
    bins = np.searchsorted(edges, watched[name][month == 8])
    ax.bar(
        range(1, 11), np.bincount(bins, minlength=10) / len(bins), color="grey", label="August"
    )
    ax.axhline(0.1, color="black", label="January to April")
    ax.set(title=f"PSI {drift[8][name]:.2f}", xlabel=f"bin of the {name}", xticks=range(1, 11))
panels[0].set(ylabel="share of the flights")
ax.legend()
show(
    "In August, nearly all temperatures are in the warmest bin. The scores still fill all ten bins evenly."
)

# %% [markdown]
"""
<!-- slide: Precision follows the prevalence, and no alarm sees that
[[figure]]

TPR and FPR change much less. Fewer flights are late in autumn, so more of the flags are false.
-->

Summer is warmer than the training months, so the temperature's PSI is huge. (When bins are empty, its exact size depends on the 0.5 that we added.) But the score's PSI is {{never above 0.03|drift.loc["score"].max() < 0.03}}, because this model makes little use of the temperature.

Now let us use the labels, which the monitor does not have. The threshold is 0.3.
"""


# %%
def counts_in(rows):
    return ek.Scores(late[rows], risk[rows]).at(0.3)


def precision_in(rows):
    return ek.precision(counts_in(rows))


rates = {
    "precision": ek.precision,  # shown
    "prevalence": ek.prevalence,  # shown
    "TPR": ek.tpr,
    "FPR": ek.fpr,
}
monthly = pd.DataFrame(
    {
        name: {k: rate(counts_in(month == k)) for k in range(5, 13)}
        for name, rate in rates.items()
    }
)
_, panels = plt.subplots(1, 2, figsize=(9, 3))
for number, name in enumerate(rates):
    panels[number // 2].plot(monthly[name], color=f"C{number}", label=name)
for ax in panels:
    ax.set(xlabel="month", ylabel="share", ylim=(0, 0.7), xticks=monthly.index)
    ax.legend(ncols=2, loc="upper left")
show("By month, precision rises and falls with the prevalence. TPR and FPR change much less.")

# %% [markdown]
"""
From August to November, TPR and FPR {{hardly change|(monthly.loc[8] - monthly.loc[11])[["TPR", "FPR"]].abs().max() < 0.03}}. But the share of late flights falls from {{25%|monthly["prevalence"][8]}} to {{18%|monthly["prevalence"][11]}}, and the precision falls with it. This model's inputs say little about why, so they do not show the change.

That answers the opening question. **A drift alarm says that the inputs have changed. It does not say whether the model has become worse.** It is still useful: it can find a broken sensor, or a change from miles to kilometres, on the first day.

### Small batches ring by chance

<!-- slide: In small batches, PSI warns by chance
We draw batches from the old scores themselves, so nothing has changed.

[[output]]
-->

The limits of 0.1 and 0.25 ignore the size of the batch. We draw batches from the old scores themselves, so every warning is false.
"""

# %%
rng = np.random.default_rng(0)
old_scores, false_warnings = risk[early], {}
for size in (50, 100, 200, 1000):
    values = [psi(old_scores, rng.choice(old_scores, size)) for _ in range(300)]
    false_warnings[size] = np.mean(np.array(values) > 0.1)
    print(f"batches of {size:4}: PSI above 0.1 in {false_warnings[size]:.0%}")

# %% [markdown]
"""
With 50 cases, {{80%|false_warnings[50]}} of the batches get a warning. So set your limit from batches of your own size, in a period when all was well.

## Three kinds of shift

<!-- slide: Three kinds of shift
| Kind | What changes | What stays the same |
|---|---|---|
| **Covariate shift** | which inputs arrive | the risk for given inputs |
| **Label shift** | the prevalence | the inputs within each class |
| **Concept drift** | the risk for given inputs | perhaps all the inputs |
-->

To say more without labels, we must assume what *kind* of change has happened.

| Kind | What changes | What stays the same | Example |
|---|---|---|---|
| **Covariate shift** | which inputs arrive | the risk for given inputs | The patients are older. |
| **Label shift** | the prevalence | the inputs within each class | More people have flu, and its symptoms are the same. |
| **Concept drift** | the risk for given inputs | perhaps all the inputs | A new drug makes the same symptoms less dangerous. |

### Two estimates that need no labels

<!-- slide: Estimate the accuracy from the probabilities
A calibrated model says 0.9, and predicts "positive". It is right 90% of the time.

It says 0.2, and predicts "negative". It is right 80% of the time.

The mean of these numbers estimates the accuracy, with no label. It assumes that the model is **still calibrated**.
-->

**The accuracy, from the probabilities.** If a calibrated model says 0.9, its prediction is right 90% of the time. If it says 0.2, it predicts "negative", and is right 80% of the time. The mean of these numbers estimates the accuracy. This assumes that the model is still calibrated on the new cases. Covariate shift keeps it so, if the model has learnt the risk well for the inputs that now arrive. NannyML's confidence-based performance estimation works in this way.

<!-- slide: Estimate the prevalence by EM
Guess the new prevalence. Adjust each probability to that guess. Their mean is the next guess.

[[code]]

It assumes **label shift**.
-->

**The prevalence, by EM.** The mean probability is a poor estimate after label shift, because each probability has the old prevalence built in. If we knew the new prevalence, we could adjust them. For example, if positives become twice as common and negatives half as common, all the odds are multiplied by 4.

The **EM algorithm** (expectation-maximisation) repeats two steps: adjust the probabilities to the present guess, and take their mean as the next guess. This assumes label shift, and a model that was calibrated before it. The library QuaPy has this method and others.
"""


# %%
def em_prevalence(probability, old_prevalence):
    guess = old_prevalence
    for _ in range(200):
        positive = probability * guess / old_prevalence
        negative = (1 - probability) * (1 - guess) / (1 - old_prevalence)
        guess = np.mean(positive / (positive + negative))
    return guess


# %% [markdown]
"""
## Explore: which estimate survives which shift?

<!-- slide: We inject each shift into a survey
A model predicts who has no job, from age, schooling and four other answers.

- **Covariate shift:** we remove people under 55.
- **Label shift:** we remove people who have a job.
- **Concept drift:** some graduates lose their job, and their answers stay the same.
-->

To test the two estimates, we need to know which shift has happened. So we **inject** the shifts ourselves: they are not in the real data. A model predicts who has no job, from six answers in a US survey. We train it on 10,000 people, and change the other 10,000:

- For covariate shift, we remove a share of the people under 55.
- For label shift, we remove a share of the people who have a job.
- For concept drift, a share of the graduates lose their job, and their six answers stay the same.
"""

# %%
from itertools import product

people = ek.datasets.employment()
no_job = (people.pop("employed") == "no").to_numpy()
answers = pd.get_dummies(people, drop_first=True)
job_model = logistic().fit(answers[:10_000], no_job[:10_000])
probability = job_model.predict_proba(answers[10_000:])[:, 1]

is_young = people["age"].to_numpy()[10_000:] < 55
is_graduate = people["schooling"].to_numpy()[10_000:] >= 21
draws = rng.random((3, 10_000))


def after_shift(covariate=0.0, label=0.0, concept=0.0):
    truth = no_job[10_000:] | (is_graduate & (draws[0] < concept))
    removed = (is_young & (draws[1] < covariate)) | (~truth & (draws[2] < label))
    truth, seen = truth[~removed], probability[~removed]
    return {
        "accuracy": np.mean((seen >= 0.5) == truth),
        "estimated accuracy": np.maximum(seen, 1 - seen).mean(),
        "prevalence": truth.mean(),
        "estimated prevalence": em_prevalence(seen, no_job[:10_000].mean()),
    }


# %% [markdown]
"""
<!-- slide: Predict: what do the estimates say after concept drift?
30% of the graduates lose their job. No input changes. What happens to the two estimates?

- [ ] Both follow the truth
- [ ] Only the estimated prevalence changes
- [x] Neither changes at all

Both use only the scores, and the same inputs give the same scores.
-->

**Predict first.** 30% of the graduates lose their job. What will the two estimates do? <!-- predict -->

The explorer shows the error of each estimate, so 0 is perfect. Click or drag in a panel to change that shift.
"""

# %%
strengths = {
    "covariate": [0, 0.25, 0.5, 0.75, 1],
    "label": [0, 0.25, 0.5, 0.75],
    "concept": [0, 0.1, 0.2, 0.3],
}
mixes = [dict(zip(strengths, mix, strict=True)) for mix in product(*strengths.values())]
ek.explore.shift(pd.DataFrame([mix | after_shift(**mix) for mix in mixes]))

# %% [markdown]
"""
<details><summary>What do the estimates do after concept drift?</summary>

{{Neither changes at all|all(after_shift()[k] == after_shift(concept=0.3)[k] for k in ("estimated accuracy", "estimated prevalence"))}}, while the truth moves away from them. The inputs are the same, so the scores are too. No method that uses only the inputs and the scores can see this change.
</details>

### Things to try <!-- try -->

<details><summary>1. Raise only the covariate shift. Which estimate fails, and why?</summary>

The prevalence. EM sees higher scores, and its only explanation is that there are more positives of the old kind. But older people have higher scores in *both* classes. Under this shift, the plain mean of the probabilities does well: it is {{0.31|probability[~is_young].mean()}}, for a true {{0.33|shifts["prevalence"]["covariate shift"]}}.
</details>

<details><summary>2. Raise only the label shift. Why does the estimated accuracy now fail?</summary>

The model is no longer calibrated. Among the people with a score of 0.2, far more than 20% now have no job.
</details>

<!-- slide: Each estimate works for one kind of shift
[[output]]

Without labels, you cannot be sure which kind you have.
-->

Here are the ends of the three sliders, one at a time.
"""

# %%
shifts = pd.DataFrame(
    {
        "no shift": after_shift(),
        "covariate shift": after_shift(covariate=1),
        "label shift": after_shift(label=0.75),
        "concept drift": after_shift(concept=0.3),
    }
).T
shifts.round(2)

# %% [markdown]
"""
Each estimate is good under the shift that it assumes, and badly wrong under the other two. Neither gives a sign when it is wrong. Real changes are often a mixture, so the only general check is to get some new labels.

> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## Monitoring with a few labels

<!-- slide: One week's labels say little
The accuracy falls from 0.80 to 0.75. Each week, we label random cases, and test at the 5% level whether there are more errors than before.

[[output]]
-->

Suppose that the accuracy was 0.80, and falls to 0.75. Each week, we label some cases that are chosen at random. We ring an alarm if there are more errors than an accuracy of 0.80 would give in 95% of weeks. The binomial distribution tells us how well that works.
"""

# %%
from scipy.stats import binom

weekly = {}
for labels in (100, 500):
    most = binom.ppf(0.95, labels, 0.20)  # the most errors that ring no alarm
    weekly[f"{labels} labels a week"] = {
        "finds the fall in one week": binom.sf(most, labels, 0.25),
        "false alarm in one week": binom.sf(most, labels, 0.20),
        "false alarm within a year": 1 - binom.cdf(most, labels, 0.20) ** 52,
    }
weekly = pd.DataFrame(weekly)
weekly.round(2)

# %% [markdown]
"""
With 100 labels, one week finds the fall only {{28%|weekly.iloc[0, 0]}} of the time. With 500 it is {{84%|weekly.iloc[0, 1]}}. There is a second problem: a year has 52 tests, so {{over 80%|weekly.iloc[2].min() > 0.8}} of the years in which nothing changes have a false alarm.

### Adding up the evidence: CUSUM

<!-- slide: CUSUM adds up the evidence of several weeks
We expect 20 errors in 100 labels, or 25 after the fall. Halfway is 22.5, the **reference value**. Each week adds its errors minus 22.5 to a total, which never goes below 0.

[[code]]

The alarm rings when the total passes a limit.
-->

A **CUSUM** (cumulative sum) chart remembers earlier weeks. With 100 labels, we expect 20 errors if all is well, and 25 after the fall. We take 22.5, which is halfway, as the **reference value**. Each week adds its errors minus 22.5 to a total. While all is well, the total tends to fall, and after the change it tends to rise. It never goes below 0, so that a long good period cannot hide a new fault. The alarm rings when the total passes a limit. R's package qcc draws such charts.
"""


# %%
def cusum(errors, reference):
    totals = [0]
    for count in errors:
        totals.append(max(0, totals[-1] + count - reference))
    return np.array(totals[1:])


# %% [markdown]
"""
<!-- slide: Choose the limit by simulation
[[figure]]

With this limit, {{5%|false_years}} of good years have a false alarm. The median wait for a true one is {{7|np.median(waits)}} weeks.
-->

We choose the limit by simulation, so that about 5% of the years with no change have a false alarm. Then we simulate the fall, and count the weeks until the alarm. The picture shows one more simulated year, in which the accuracy falls after week 30.
"""

# %%
good_years = rng.binomial(100, 0.20, (2000, 52)).tolist()
highest = np.array([cusum(year, 22.5).max() for year in good_years])
limit = np.quantile(highest, 0.95)
false_years = np.mean(highest > limit)

bad_years = rng.binomial(100, 0.25, (2000, 52)).tolist()
waits = [np.argmax(cusum(year, 22.5) > limit) + 1 for year in bad_years]

weeks = np.arange(1, 53)
errors = rng.binomial(100, np.where(weeks <= 30, 0.20, 0.25))
_, (left, right) = plt.subplots(1, 2, figsize=(9, 2.9))
left.plot(weeks, errors, "o", markersize=4)
right.plot(weeks, cusum(errors, 22.5))
for ax, name, line in [(left, "errors in 100 labels", 27.5), (right, "CUSUM total", limit)]:
    ax.axhline(line, color="C4", linestyle="--", label="alarm above this")
    ax.axvspan(30.5, 53, color="#E4E4E4", zorder=0, label="accuracy 0.75")
    ax.set(xlabel="week", ylabel=name, xlim=(0, 53))
right.legend(loc="upper left")
show(
    "Weekly errors are noisy before and after the fall. Their CUSUM stays low, and then climbs past its limit."
)
print(
    f"limit {limit:.1f}   false alarm within a year {false_years:.0%}   median wait {np.median(waits):.0f} weeks"
)

# %% [markdown]
"""
With the same 100 labels a week, only {{5%|false_years}} of the good years have a false alarm. The price is time: the median wait for a true alarm is {{7|np.median(waits)}} weeks.

<!-- slide: Your turn: a CUSUM by hand
[[exercise]]
-->

### Exercise 17.2 <!-- exercise -->

A CUSUM starts at 0, and its reference value is 10. Four weeks have 12, 5, 14 and 13 errors. What is the total after the fourth week?
"""

# %%
total = cusum([12, 5, 14, 13], 10)[-1]  # solution
check("17.2", total)

# %% [markdown]
"""
### Real weeks vary more

<!-- slide: Real weeks vary more than simulated ones
The standard deviation of the flight model's weekly accuracy:

[[output]]

One storm delays many flights. Set your limit from real weeks.
-->

Our simulation assumed independent cases, with the same accuracy in every good week. Compare that with the flight model's real weeks, from May on.
"""

# %%
is_right = ((risk >= 0.5) == late)[~early]
by_week = is_right.groupby(date.dt.day_of_year // 7).agg(["mean", "size"]).query("size > 300")
independent = np.sqrt(is_right.var() / by_week["size"].mean())
print(f"if flights were independent {independent:.3f}")
print(f"in the real weeks           {by_week['mean'].std():.3f}")

# %% [markdown]
"""
The real standard deviation is about {{4|by_week["mean"].std() / independent}} times as large. One storm delays many flights, and the seasons differ. A limit from the binomial distribution would ring far too often, so set yours from real weeks in which all was well.

## Conformal prediction sets

<!-- slide: A conformal set holds the true class 95% of the time
The model answers with a set of digits, such as {4, 9}. It includes each digit whose probability reaches a threshold.

1. On n held-out images, note the probability of the true digit.
2. Sort them from high to low. The threshold is the one in place 0.95 × (n + 1), rounded up.

The share of sets that hold the true digit is the **coverage**.
-->

You may meet a method that seems to need no monitoring, because it comes with a guarantee. In **conformal prediction**, the model answers with a *set* of classes, such as {4, 9}. The set holds the true class at least 95% of the time, however poor the model is. That share is its **coverage**.

The set has every class whose probability reaches a threshold. To choose the threshold, take n labelled cases that the model was not trained on, the **calibration set**. Note the probability that it gives to the *true* class of each, and sort these from high to low. Count down the list to place 0.95 × (n + 1), rounded up. The probability there is the threshold. With 2,000 cases, that is place 1,901. A new case is equally likely to take any of the n + 1 places in the list, so it reaches the threshold with a probability of at least 0.95.

We try it on handwritten digits, seen as 7 × 7 blocks. The library MAPIE does this for any scikit-learn model.
"""

# %%
pixels, digits = ek.datasets.mnist("test")
images = pixels.reshape(-1, 28, 28)
train, calibration, test = np.split(rng.permutation(10_000), [3000, 5000])


def blocks(images):
    return images.reshape(-1, 7, 4, 7, 4).mean(axis=(2, 4)).reshape(-1, 49) / 255


reader = LogisticRegression(solver="newton-cg", tol=1e-8).fit(
    blocks(images[train]), digits[train]
)
held_out = reader.predict_proba(blocks(images[calibration]))
of_true_digit = held_out[np.arange(2000), digits[calibration]]
threshold = np.sort(of_true_digit)[::-1][int(np.ceil(0.95 * 2001)) - 1]


def covered(images):
    """For each test image, whether its set holds the true digit."""
    sets = reader.predict_proba(blocks(images)) >= threshold
    return pd.Series(sets[np.arange(len(test)), digits[test]])


as_before = covered(images[test])
moved = covered(np.roll(images[test], 2, axis=2))  # an injected shift: two pixels to the right

sets = reader.predict_proba(blocks(images[test])) >= threshold
print(f"threshold {threshold:.2f}   mean size of a set {sets.sum(axis=1).mean():.1f}")
print(
    "some sets with several digits:",
    *(set(np.flatnonzero(row).tolist()) for row in sets[sets.sum(axis=1) > 1][:4]),
)

# %% [markdown]
"""
<!-- slide: The guarantee is an average, for data like the old data
[[figure]]

Overall, the coverage is {{0.95|as_before.mean()}}. If we move the images by two pixels, it is {{0.78|moved.mean()}}.
-->

A poor model keeps the promise too, but with larger sets, so always report their size. Now we measure the coverage for each digit. Then we inject a shift, as a new scanner might: every image moves two pixels to the right.
"""

# %%
coverage = pd.DataFrame({"as before": as_before, "moved two pixels": moved})
by_digit = coverage.groupby(digits[test]).mean()
by_digit.loc["all"] = coverage.mean()
_, ax = plt.subplots(figsize=(8.5, 3))
ax.plot(
    by_digit.index.astype(str),
    by_digit["as before"],
    "ko",
    fillstyle="none",
    markersize=10,
    label="as before",
)
ax.plot(
    by_digit.index.astype(str), by_digit["moved two pixels"], "kx", label="moved two pixels"
)
ax.axhline(0.95, color="grey", linewidth=1, label="the promised 0.95")
ax.set(xlabel="true digit", ylabel="coverage")
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
show(
    "Coverage is near 0.95 overall, and lower for some digits. For moved images it is far lower."
)

# %% [markdown]
"""
Overall, the coverage is {{0.95|as_before.mean()}}, as promised. But the promise has two limits.

First, it is an *average*, over all cases and over calibration sets. For fives, the coverage is only {{0.92|by_digit["as before"][5]}}. If each class matters, choose a threshold for each class.

Second, it assumes that new cases come from the same source as the calibration set. For the moved images, the coverage is {{0.78|moved.mean()}}, and for ones it is only {{0.26|by_digit["moved two pixels"][1]}}. So conformal sets need fresh labels too.

### Exercise 17.3 <!-- exercise -->

You have 50 calibration cases, and want a coverage of at least 90%. You sort the probabilities of their true classes from high to low. Which one is the threshold? Count from 1.
"""

# %%
place = np.ceil(0.9 * (50 + 1))  # solution
check("17.3", place)

# %% [markdown]
"""
## Check your understanding

### Question 1 <!-- question -->

One input of a model has a PSI of 3 this month, in a batch of 10,000 cases. What do you know?

<details><summary>A. That the model has become worse, and needs training again.</summary>

No. In August, the temperature's PSI was far higher, and the precision hardly changed.
</details>
<details><summary>B. That this input has changed, but not whether that matters.</summary> <!-- right -->

Right. Check for a fault in the data, look at the scores, and label some cases.
</details>
<details><summary>C. Nothing, since that can be chance.</summary>

No. Chance matters in small batches, but it cannot give a PSI of 3 with 10,000 cases.
</details>

### Question 2 <!-- question -->

The inputs and the scores of a fraud model look exactly as they did last year. Can its recall have fallen?

<details><summary>A. No, because the same scores give the same recall.</summary>

The same scores give the same flags. Recall also depends on which cases are fraud.
</details>
<details><summary>B. Only if the estimated accuracy has fallen too.</summary>

No. That estimate comes from the scores, so it has not changed.
</details>
<details><summary>C. Yes, and only new labels can show it.</summary> <!-- right -->

Right. Fraud may now look like normal payments, which is concept drift.
</details>

### Question 3 <!-- question -->

A model for skin photos gives conformal sets at 95%, calibrated in one hospital. What does that promise?

<details><summary>A. Coverage of at least 95% on average, for photos like those of that hospital.</summary> <!-- right -->

Right. A rare disease, or a hospital with another camera, can have much less.
</details>
<details><summary>B. Coverage of at least 95% for each disease.</summary>

No. That needs a threshold for each disease. With one threshold, our fives had less.
</details>
<details><summary>C. Coverage of at least 95% in any hospital.</summary>

No. The guarantee needs new cases from the same source as the calibration set.
</details>
"""

# %% [markdown]
"""
## Task: monitor a churn model <!-- task -->

### Exercise 17.4 <!-- exercise -->

A churn model has been deployed. `before` has its probabilities for customers from the time of training, when the share of leavers was `old_share`. `after` has those for a new batch, with no labels. We injected a label shift into that batch, and simulated 26 weeks of labels.
"""

# %%
customers = ek.datasets.churn().sample(frac=1, random_state=0)
leaves = (customers["churn"] == "Yes").to_numpy()
facts = pd.get_dummies(customers[["tenure", "monthly_charges", "contract", "internet_service"]])
churn_risk = logistic().fit(facts[:2500], leaves[:2500]).predict_proba(facts)[:, 1]
before, old_share = churn_risk[2500:4000], leaves[:2500].mean()

task_rng = np.random.default_rng(4)
after = churn_risk[4000:][leaves[4000:] | (task_rng.random(len(leaves) - 4000) < 0.3)]
weekly_errors = task_rng.binomial(200, np.where(np.arange(26) < 14, 0.20, 0.25))
print(f"{len(before):,} customers before, and {len(after):,} after; old share {old_share:.2f}")
print("errors in 200 labels:", *weekly_errors)

# %% [markdown]
"""
**Part a.** Compute the PSI of the new probabilities against the old ones, with ten bins.
"""

# %%
my_psi = psi(before, after)  # solution
check("17.4a", my_psi, before=before, after=after)

# %% [markdown]
"""
**Part b.** Estimate the share of leavers in the new batch, without its labels.
"""

# %%
my_share = em_prevalence(after, old_share)  # solution
check("17.4b", my_share, after=after, old_share=old_share)

# %% [markdown]
"""
**Part c.** Each week has 200 labels. The error rate should be 0.20, and you want to detect a rise to 0.25. Run a CUSUM on `weekly_errors`, with the reference value halfway between the two expected counts. In which week does the total first go above 18? The first week is week 1.
"""

# %%
my_week = np.argmax(cusum(weekly_errors, 45) > 18) + 1  # solution
check("17.4c", my_week, errors=weekly_errors)

# %% [markdown]
"""
[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- A drift alarm shows that the inputs changed, and not that the model got worse.
- An estimate without labels assumes one kind of shift, and can fail with no sign.
- Label a random sample regularly. Add up the weeks with a CUSUM.
- Set each limit from real batches of your own size.
- A conformal guarantee is an average, and holds for data like the calibration set.

## Further reading <!-- reading -->

- Stephan Rabanser, Stephan Günnemann and Zachary Lipton, *Failing loudly: an empirical study of methods for detecting dataset shift* (2019). It compares ways to detect drift.
- Marco Saerens, Patrice Latinne and Christine Decaestecker, *Adjusting the outputs of a classifier to new a priori probabilities: a simple procedure* (2002). It gives the EM method.
- Anastasios Angelopoulos and Stephen Bates, *A gentle introduction to conformal prediction and distribution-free uncertainty quantification* (2021). A tutorial, with code.

[[next]]
"""
