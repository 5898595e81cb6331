# %% [markdown]
"""
# [[title]]

<!-- slide: What did the cross-validation measure?
A model recognises spoken vowels. On rows that were held out, it is **{{98%|np.mean(scores["shuffled"])}}** accurate.

With a new speaker, it is right **{{61%|np.mean(scores["by speaker"])}}** of the time.

No row was ever on both sides.
-->

A model recognises spoken vowels. In cross-validation it is {{98%|np.mean(scores["shuffled"])}} accurate, and the results of five different test sets agree to within about {{2|100 * np.ptp(scores["shuffled"])}} percentage points. No row was ever in both the training and the test data.

Then a new person speaks to it, and it is right {{61%|np.mean(scores["by speaker"])}} of the time. What did the cross-validation measure?

After this lesson you can: <!-- aims -->

- run cross-validation, with the preprocessing and the tuning inside it;
- choose a split that imitates real use, by group or by time;
- compare two methods on the same folds, and put an interval on grouped data.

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
## K-fold cross-validation by hand

<!-- slide: K-fold cross-validation: each fold is tested once
[[figure]]
-->

One validation set wastes data, and its result depends on which rows it happens to get. In **k-fold cross-validation**, you cut the rows into k parts, the **folds**. Each fold is tested once, on a model that was trained on all the other folds. One such pair of training rows and test rows is a **split**.
"""

# %%
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

ROLES = {"training": "#C8C8C8", "test": "#0067A5", "validation": "#117733", "not used": "white"}


def draw_splits(splits):
    """Each split has a number for each block of rows: its place in ROLES."""
    blocks = np.array(list(splits.values()))
    colours = ListedColormap(list(ROLES.values()))
    _, ax = plt.subplots(figsize=(7.5, 2.4))
    ax.pcolormesh(blocks, cmap=colours, vmin=0, vmax=3, edgecolor="white", linewidth=2)
    ax.set(xticks=[], xlabel="the rows of the table", ylim=(len(blocks), 0))
    ax.set_yticks(np.arange(len(blocks)) + 0.5, splits)
    key = [Patch(fc=fill, ec="grey", label=role) for role, fill in ROLES.items()]
    ax.legend(handles=key[: blocks.max() + 1], loc="upper left", bbox_to_anchor=(1, 1))


draw_splits({f"split {k + 1}": np.eye(5, dtype=int)[k] for k in range(5)})
show(
    "Five splits. In each, a different fifth of the rows is tested, and the rest is for training."
)

# %% [markdown]
"""
<!-- slide: Five splits give five accuracies
`X` has 990 recordings, and `y` their vowels. The model answers with the vowel of the nearest training row.

[[code]]

[[output]]
-->

Our data has 990 short recordings of 11 vowels. Ten features describe each recording. The model is the nearest neighbour: it answers with the vowel of the most similar training recording.
"""

# %%
from sklearn.neighbors import KNeighborsClassifier

vowels = ek.datasets.vowels()
X, y = vowels.filter(regex=r"^f\d").to_numpy(), vowels["vowel"].to_numpy()
nearest = KNeighborsClassifier(1)

rng = np.random.default_rng(0)
rows = rng.permutation(len(y))
for test in np.array_split(rows, 5):
    train = np.setdiff1d(rows, test)
    print(f"{nearest.fit(X[train], y[train]).score(X[test], y[test]):.3f}", end="  ")

# %% [markdown]
"""
scikit-learn's `cross_validate` runs this loop. `cv=` takes a **splitter**, which decides the folds, and `scoring=` takes one metric or several.
"""

# %%
from sklearn.model_selection import KFold, StratifiedKFold, cross_val_score, cross_validate

shuffled = KFold(5, shuffle=True, random_state=0)
metrics = {"accuracy": "accuracy", "kappa": ek.scorer(ek.kappa)}
results = cross_validate(nearest, X, y, cv=shuffled, scoring=metrics)
pd.DataFrame(results).filter(like="test_").round(3).T

# %% [markdown]
"""
These five models are then thrown away. Cross-validation measures the *method*, and you train the final model on all the rows. Each of the five had only four fifths of the rows, so the result tends to be slightly low for that final model.

### Exercise 13.1 <!-- exercise -->

You compare 4 settings of a model by 5-fold cross-validation. Then you train the best setting once on all the data. How many models do you train in all?
"""

# %%
fits = 4 * 5 + 1  # solution
check("13.1", fits)

# %% [markdown]
"""
### Stratification

<!-- slide: Stratify when a class is rare
[[output]]

Of 100 cases, 5 are positive. A fold with no positives has no recall.
-->

With a rare class, a random fold may get no positives at all, and its recall is then undefined. A **stratified** splitter gives every fold the same class mix. Here are 100 cases, of which 5 are positive.
"""

# %%
rare = np.arange(100) < 5
for splitter in (shuffled, StratifiedKFold(5, shuffle=True, random_state=0)):
    positives = [int(rare[test].sum()) for _, test in splitter.split(rare, rare)]
    print(f"{type(splitter).__name__:16} positives in each fold: {positives}")

# %% [markdown]
"""
For a classifier, `cv=5` means stratified folds with no shuffling.

## Everything that learns goes inside

<!-- slide: Everything that learns goes inside a pipeline
[[code]]

Each split now learns its scaling from its own training rows.
-->

Scaling, filling in missing values and selecting features all learn from data. If you do them before you split, they learn from the test folds too. For scaling, the harm is usually small. For a step that sees the labels it can be huge: in lesson 11, selecting features before the split made pure noise look useful.

Cross-validation protects only the steps that are inside it. A `Pipeline` joins the steps into one model, so that each split repeats them on its own training rows.
"""

# %%
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
accuracies = cross_val_score(pipeline, X, y, cv=shuffled)
print(f"mean accuracy {accuracies.mean():.2f}")

# %% [markdown]
"""
### Tuning and nested cross-validation

<!-- slide: Nested: inner splits choose, outer splits measure
[[figure]]

This is repeated for each outer split.
-->

`GridSearchCV` **tunes** hyperparameters: it cross-validates each setting and keeps the best. Its `best_score_` is the highest of many noisy results, so it has the selection bias of lesson 11.

Tuning is one more step that learns. To measure it, cross-validate the whole search. That is **nested cross-validation**. The picture shows one of three outer splits. Its training rows are split again, and these inner splits choose a setting. That setting is trained on all the outer training rows, and only then meets the test rows.
"""

# %%
inner = {
    f"inner split {k + 1}": [*2 * np.eye(3, dtype=int)[k].repeat(2), 3, 3, 3] for k in range(3)
}
draw_splits({"outer split": [0] * 6 + [1] * 3} | inner)
show(
    "One outer split. Three inner splits divide its training rows, and never use its test rows."
)

# %% [markdown]
"""
<!-- slide: The best tuned score tends to be too high
We try 60 settings of a tree on 150 loans. `best_score_` is the winner's result in the inner splits. The other 850 loans are fresh.

[[output]]
-->

The bias is largest with few rows and many settings. So we take only 150 loans from the German credit data, and try 60 settings of a decision tree. The other 850 loans show how good the chosen tree really is. This takes a few seconds.
"""

# %%
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.tree import DecisionTreeClassifier

credit = ek.datasets.credit()
bad = (credit.pop("credit_risk") == "bad").to_numpy()
loans, fresh_loans, bad_loans, fresh_bad = train_test_split(
    pd.get_dummies(credit).to_numpy(float), bad, train_size=150, stratify=bad, random_state=3
)
settings = {
    "max_depth": [2, 3, 4, 6, 8],
    "min_samples_leaf": [1, 3, 5, 10],
    "max_features": [0.2, 0.5, 1.0],
}
search = GridSearchCV(DecisionTreeClassifier(random_state=0), settings, cv=3, scoring="roc_auc")
search.fit(loans, bad_loans)
nested = cross_val_score(search, loans, bad_loans, cv=3, scoring="roc_auc")

print(f"AUC from best_score_   {search.best_score_:.2f}")
print(f"AUC, nested            {nested.mean():.2f}")
print(f"AUC on the fresh loans {search.score(fresh_loans, fresh_bad):.2f}")

# %% [markdown]
"""
`best_score_` promises {{0.72|search.best_score_}}, and the fresh loans give {{0.66|search.score(fresh_loans, fresh_bad)}}. The nested result, {{0.67|nested.mean()}}, needed no fresh loans.

One sample of 150 is noisy, and this nested result is closer than most. As a mean over the seeds 0 to 19, `best_score_` was 0.69, the nested result 0.61 and the result on fresh loans 0.64. In 6 of those 20 samples, the fresh loans did better than `best_score_`. So nesting removes the optimism, but not the noise. It is even a little pessimistic, because its searches have only 100 of the 150 rows.

<!-- slide: Your turn: count the models
[[exercise]]
-->

### Exercise 13.2 <!-- exercise -->

A nested cross-validation has 5 outer splits. Inside each, a search tries 4 settings with 3 inner splits, and then trains the best setting once on that outer split's training rows. How many models are trained in all?
"""

# %%
nested_fits = 5 * (4 * 3 + 1)  # solution
check("13.2", nested_fits)

# %% [markdown]
"""
## Explore: what do the rows have in common?

Our vowel model had no preprocessing and no tuning, so the problem must be somewhere else. The 990 recordings come from only 15 speakers. Each speaker said each vowel once, and six recordings were cut from that one sound.

`GroupKFold` keeps all the rows of a **group** in the same fold. We try two kinds of group: the speaker, and the sound. In the explorer, each line is one speaker.

<!-- slide: Predict: how many test rows share a speaker?
There are 15 speakers. Each said each vowel once, and six recordings were cut from that one sound. With shuffled folds, how many test rows have their own speaker in training?

- [ ] About a fifth
- [ ] About four fifths
- [x] All of them

Worse, for {{97%|np.mean([np.mean(sound[train][KNeighborsClassifier(1).fit(X[train], y[train]).kneighbors(X[test])[1][:, 0]] == sound[test]) for train, test in splits["shuffled"]])}} the nearest neighbour was cut from the very same sound.
-->

**Predict first.** With shuffled folds, what share of the test rows have their own speaker in the training rows? <!-- predict -->
"""

# %%
from sklearn.model_selection import GroupKFold

speaker = vowels["speaker"]
sound = vowels.groupby(["speaker", "vowel"]).ngroup().to_numpy()
splits = {
    "shuffled": list(shuffled.split(X)),
    "by sound": list(GroupKFold(5, shuffle=True, random_state=0).split(X, groups=sound)),
    "by speaker": list(GroupKFold(5).split(X, groups=speaker)),
}
scores = {name: cross_val_score(nearest, X, y, cv=folds) for name, folds in splits.items()}
ek.explore.folds(speaker, splits, scores, group="speaker", measure="accuracy")  # shown

# %% [markdown]
"""
<details><summary>How many test rows share a speaker?</summary>

{{All of them|all(set(speaker[test]) <= set(speaker[train]) for train, test in splits["shuffled"])}}. Worse, for {{97%|np.mean([np.mean(sound[train][KNeighborsClassifier(1).fit(X[train], y[train]).kneighbors(X[test])[1][:, 0]] == sound[test]) for train, test in splits["shuffled"]])}} of the test rows, the nearest neighbour was cut from the very same sound. So the shuffled folds measure how well the model recognises sounds that it has already heard.
</details>

<!-- slide: The high accuracy needed the shared sound
| Folds | Same sound in training | Same speaker in training | Accuracy |
|---|---|---|---|
| shuffled | yes | yes | {{0.98|np.mean(scores["shuffled"])}} |
| by sound | no | yes | {{0.50|np.mean(scores["by sound"])}} |
| by speaker | no | no | {{0.61|np.mean(scores["by speaker"])}} |

**Split as you will deploy.** For new speakers, split by speaker.
-->

### Things to try <!-- try -->

<details><summary>1. Choose "by sound". The speakers are still on both sides. Does that keep the accuracy high?</summary>

No, it falls to {{0.50|np.mean(scores["by sound"])}}. So the high result needed the shared sound. Each speaker said each vowel only once, so here their other recordings can only mislead the model. If they had repeated each vowel, a shared speaker could leak too.
</details>

<details><summary>2. Choose "by speaker", and step through the folds. Why do the results vary more than the shuffled ones?</summary>

Each fold now has only three speakers, and some people are harder to understand than others. The results run from {{0.54|min(scores["by speaker"])}} to {{0.69|max(scores["by speaker"])}}. With so few groups, you can also test one at a time: `LeaveOneGroupOut()` makes one fold for each group. `cross_val_score` and `cross_val_predict` take it as `cv=`, together with `groups=speaker`.
</details>

<details><summary>3. Is a split by speaker always the right one?</summary>

It is right if the model will meet new speakers. If it is trained for its owner, test it on *new recordings* by the same person, made on another day. To *deploy* a model is to put it to real use, and the rule is to **split as you will deploy**: the test rows must be new in the same way as the real cases will be.
</details>

That answers the opening question. The shuffled folds measured sounds that the model had already heard, and gave {{0.98|np.mean(scores["shuffled"])}}. The folds by speaker measure new people, and give {{0.61|np.mean(scores["by speaker"])}}.

## How sure is a cross-validated result?

<!-- slide: An interval from the folds is too narrow
We simulate 2,000 data sets, and make a "95% interval" from the five folds of each. How often does it hold the true accuracy?

[[output]]

The splits share their training rows, so they are not independent.
-->

People often report the mean of the folds, plus or minus their standard deviation. That is not a confidence interval. For five *independent* results, a 95% interval is the mean ± 2.78 standard errors. (With so few results, Student's t distribution gives 2.78 in place of 1.96.) But the splits share most of their training rows, so their results are not independent.

We can test how much that matters. The function below makes 2,000 data sets of 100 rows, and cross-validates a simple classifier on each: it predicts the class whose mean is nearer. `signal` is how far apart the classes are in each of five features. You do not need to follow its array code.
"""

# %%
classes = np.arange(100) % 2


def fold_accuracies(splitter, signal):
    """A row for each simulated data set, and a column for each split."""
    data = rng.normal(size=(2000, 100, 5)) + signal * classes[:, None]
    found = []
    for train, test in splitter.split(classes, classes):
        means = [
            data[:, train[classes[train] == k]].mean(axis=1, keepdims=True) for k in (0, 1)
        ]
        to_0, to_1 = (np.linalg.norm(data[:, test] - mean, axis=2) for mean in means)
        found.append(((to_1 < to_0) == classes[test]).mean(axis=1))
    return np.transpose(found)


coverage = {}
for name, signal in {"pure noise": 0, "real signal": 0.5}.items():
    found = fold_accuracies(StratifiedKFold(5), signal)
    truth = found.mean()  # of the method, over all the data sets
    margin = 2.78 * found.std(axis=1, ddof=1) / np.sqrt(5)
    coverage[name] = np.mean(abs(found.mean(axis=1) - truth) <= margin)
    print(f"{name:12} accuracy {truth:.2f}   coverage {coverage[name]:.0%}")

# %% [markdown]
r"""
On pure noise, the interval holds the truth in only {{87%|coverage["pure noise"]}} of the data sets. With real signal it does better, at {{93%|coverage["real signal"]}}. The shortfall depends on the model and the data, so use the spread of the folds as a rough guide. For an interval that you can report, measure one fixed model on a test set, as in lesson 10.

### Comparing two methods

<!-- slide: Repeating the splits adds no new data
Two methods are equally good. We compare them on the same 50 splits. How often does a test at 5% find a difference?

[[output]]

The corrected test allows for the overlap of the splits.
-->

To compare two methods, run both on the *same* splits, and take the difference in each. It is tempting to shuffle and repeat the five folds ten times, and to run a **t-test** on the 50 differences. That test finds a difference if their mean is more than about two standard errors from 0. But they all come from the same 100 rows. If those rows happen to suit one method, they do so in every repeat.

Nadeau and Bengio's **corrected t-test** allows for that. With $J$ differences of variance $s^2$, it makes the standard error larger:

$$\sqrt{\frac{s^2}{J}} \quad \text{becomes} \quad \sqrt{\frac{s^2}{J} + s^2 \, \frac{\text{test rows}}{\text{training rows}}}$$

We try both tests on two methods that are equally good: each has five features of its own, with the same signal.
"""

# %%
from sklearn.model_selection import RepeatedStratifiedKFold

repeated = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0)
differences = fold_accuracies(repeated, 0.5) - fold_accuracies(repeated, 0.5)
variance = differences.var(axis=1, ddof=1)

false_findings = {}
for name, overlap in {"plain t-test": 0, "corrected t-test": 20 / 80}.items():
    standard_error = np.sqrt(variance / 50 + variance * overlap)
    # With 50 results, Student's t gives 2.01.
    false_findings[name] = np.mean(abs(differences.mean(axis=1)) > 2.01 * standard_error)
    print(f"{name:17} finds a difference in {false_findings[name]:.0%}")

# %% [markdown]
"""
A test at the 5% level should find a difference in about 5% of these data sets. The plain test finds one in {{57%|false_findings["plain t-test"]}}, and the corrected test in {{4%|false_findings["corrected t-test"]}}. The correction is an approximation, and it does not always come this close.

> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## Split by time

<!-- slide: To predict the future, split by time
The AUC of two models that predict whether a flight will be late:

[[output]]

With shuffled folds, boosting is {{clearly ahead|lead["shuffled"].min() > 0.04}}. If we train on earlier flights and test on later ones, its lead {{disappears|lead["by time"].mean() < 0.005}}.
-->

A model that predicts the future must be tested on later cases than it was trained on. Our second data set has 20,000 flights from New York in 2013, in date order. The positive class is an arrival that is at least 15 minutes late. We predict at the scheduled time of departure, so the weather at that hour is known, and we use it. The day of the year is a feature too.

`TimeSeriesSplit` always trains on earlier rows and tests on later ones. We compare a logistic regression with **gradient boosting**, a flexible model made of many small trees. This takes a few seconds.
"""

# %%
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import TimeSeriesSplit

flights = ek.datasets.flights()
date, late = pd.to_datetime(flights["date"]), flights["late"] == "yes"
without_day = pd.get_dummies(flights.drop(columns=["date", "late"]))
with_day = without_day.assign(day=date.dt.day_of_year)

logistic = make_pipeline(StandardScaler(), LogisticRegression(solver="newton-cholesky"))
boosting = HistGradientBoostingClassifier(max_iter=50, early_stopping=False)
in_time = {
    "shuffled": list(shuffled.split(date)),
    "by time": list(TimeSeriesSplit(5).split(date)),
}
aucs = {
    name: {
        how: cross_val_score(model, with_day, late, cv=cv, scoring="roc_auc")
        for how, cv in in_time.items()
    }
    for name, model in {"boosting": boosting, "logistic": logistic}.items()
}
lead = {how: aucs["boosting"][how] - aucs["logistic"][how] for how in in_time}
pd.DataFrame(aucs).map(np.mean).round(3)

# %% [markdown]
"""
With shuffled folds, boosting leads by {{0.05|lead["shuffled"].mean()}}, and wins {{all five|all(lead["shuffled"] > 0)}}. By time, its lead disappears: it wins {{two|sum(lead["by time"] > 0) == 2}} of the five. That is too close to say that either model is better.

Flights on the same day share storms and traffic problems. With shuffled folds and the day of the year, a flexible model can learn which days and weeks were bad. Without that one feature, its shuffled lead is only {{0.02|cross_val_score(boosting, without_day, late, cv=shuffled, scoring="roc_auc").mean() - cross_val_score(logistic, without_day, late, cv=shuffled, scoring="roc_auc").mean()}}. For later flights, knowing the bad days of the past is useless. The folds by time also train on fewer rows, and test on other seasons.

Here are the folds of the boosting model, with a line for each month.
"""

# %%
ek.explore.folds(
    date.dt.month, in_time, aucs["boosting"], in_time_order=True, group="month", measure="AUC"
)

# %% [markdown]
"""
### Intervals when rows come in groups

<!-- slide: When rows come in groups, draw whole groups
[[figure]]

Flights on one day are alike. If the bootstrap draws whole days, the interval is {{1.4|(by_day.high - by_day.low) / (by_flight.high - by_flight.low)}} times as wide.
-->

Lesson 10's intervals assume independent cases. Flights on the same day are not independent, so they carry less information than their number suggests. With `groups=`, the bootstrap draws whole days instead of single flights.

We train the logistic regression on January to April, without the day of the year, and test it on the rest of the year.
"""

# %%
early = date.dt.month <= 4
risk = logistic.fit(without_day[early], late[early]).predict_proba(without_day)[:, 1]
later = ek.Scores(late[~early], risk[~early])

by_flight = ek.bootstrap(ek.roc_auc, later, draws=500)
by_day = ek.bootstrap(ek.roc_auc, later, draws=500, groups=date[~early])
ek.plot.intervals({"drawing flights": by_flight, "drawing days": by_day}, measure="AUC")
show("Two intervals around the same AUC. The one from drawing days is wider.")

# %% [markdown]
"""
The interval from whole days is {{1.4|(by_day.high - by_day.low) / (by_flight.high - by_flight.low)}} times as wide. This factor grows with the size of the groups, and with how alike their rows are.

### Later rows can have another class mix

<!-- slide: Your turn: the class mix changes with time
[[exercise]]
-->

A test period has its own prevalence. In July, {{32%|late[date.dt.month == 7].mean()}} of the flights were late, and in September only {{14%|late[date.dt.month == 9].mean()}}. That alone changes the precision, so report the prevalence beside each period's result. Lesson 17 is about such changes after a model is deployed.

### Exercise 13.3 <!-- exercise -->

A detector has a TPR of 0.6 and an FPR of 0.1. The prevalence falls from 25% to 10%, and the scores within each class stay the same. What is its precision afterwards?
"""

# %%
new_precision = 0.6 * 0.1 / (0.6 * 0.1 + 0.1 * 0.9)  # solution
check("13.3", new_precision)

# %% [markdown]
"""
## Check your understanding

### Question 1 <!-- question -->

You have 5,000 X-rays from 400 patients. The model will be used on new patients. How do you split?

<details><summary>A. Shuffled and stratified, so that the classes are balanced.</summary>

No. Stratifying fixes the class mix, but the same patient is still on both sides.
</details>
<details><summary>B. By patient, so that no patient is on both sides.</summary> <!-- right -->

Right. Otherwise the model can recognise the patient instead of the disease.
</details>
<details><summary>C. Leave out one X-ray at a time.</summary>

No. That leaks the most, since all the other X-rays of that patient are always in the training rows.
</details>

### Question 2 <!-- question -->

A search over 200 settings has a `best_score_` of 0.91. What should you expect on new data?

<details><summary>A. Probably somewhat less than 0.91, since it is the best of many.</summary> <!-- right -->

Right. Use nested cross-validation, or a test set that the search never saw.
</details>
<details><summary>B. 0.91, since it was cross-validated.</summary>

No. Each of the 200 results is about right on average, but the highest of them tends to be too high.
</details>
<details><summary>C. More than 0.91, since the final model is trained on more rows.</summary>

More rows can help a little, but you cannot count on that to cancel the selection bias.
</details>

### Question 3 <!-- question -->

Five shuffled folds give 0.98, 0.98, 0.99, 0.98 and 0.99. What does their close agreement show?

<details><summary>A. That the true accuracy is between 0.98 and 0.99.</summary>

No. The range of the folds is not a confidence interval, and it cannot show a leak.
</details>
<details><summary>B. That there is no leak.</summary>

No. Our vowel model gave results like these.
</details>
<details><summary>C. That this way of splitting gives a stable result.</summary> <!-- right -->

Right, and nothing more. A leak that is in every fold gives a result that is both stable and wrong.
</details>
"""

# %% [markdown]
"""
## Task: repair a leaky evaluation <!-- task -->

### Exercise 13.4 <!-- exercise -->

A colleague wants to predict which *new* customers will leave. The table has four monthly records for each of 100 customers. (We made these records from lesson 1's data, by adding small changes.) The evaluation below has three faults. Find them, and build the right one.
"""

# %%
people = ek.datasets.churn().sample(100, random_state=0).reset_index(drop=True)
records = people.loc[people.index.repeat(4)].reset_index(names="customer")
records["tenure"] += records.index % 4
records["monthly_charges"] += np.random.default_rng(0).normal(0, 0.5, len(records))
features = pd.get_dummies(records[["tenure", "monthly_charges", "contract", "payment_method"]])
labels, customer = records["churn"] == "Yes", records["customer"]

scaled = StandardScaler().fit_transform(features)
choices = [3, 9, 15, 25, 41, 61, 91]
grid = {"n_neighbors": choices}
leaky = GridSearchCV(KNeighborsClassifier(), grid, cv=shuffled, scoring="roc_auc")
print(f"AUC {leaky.fit(scaled, labels).best_score_:.2f}, with {leaky.best_params_}")

# %% [markdown]
"""
**Part a.** Make a list of at least three splits that imitate real use. Each split is a pair of training rows and test rows, as a splitter's `split` method gives them.
"""

# %%
my_splits = list(GroupKFold(4).split(features, groups=customer))  # solution
check("13.4a", my_splits, groups=customer)

# %% [markdown]
"""
**Part b.** Build a search over the same `choices`, scored by AUC, with scaling and with no leak in its own folds, and fit it on all the rows. In a pipeline, the hyperparameter is called `"kneighborsclassifier__n_neighbors"`. Give the search a splitter, and not `my_splits`, because part c will fit it on fewer rows. A search passes `groups=` from its `fit` to its splitter.
"""

# %%
steps = make_pipeline(StandardScaler(), KNeighborsClassifier())  # working
values = {"kneighborsclassifier__n_neighbors": choices}  # working
my_search = GridSearchCV(steps, values, cv=GroupKFold(3), scoring="roc_auc")  # solution
my_search.fit(features, labels, groups=customer)  # working
check("13.4b", my_search, y=labels, groups=customer)

# %% [markdown]
"""
**Part c.** Measure the whole search by nested cross-validation. Write a loop over your splits. For each, fit the search on the training rows, with their `groups=`, and compute its AUC on the test rows. Collect the AUCs in a list.

A split holds row numbers, so `features.iloc[train]` selects its training rows, and `customer.iloc[train]` gives their groups.
"""

# %%
outer_aucs = []  # solution
for train, test in my_splits:  # working
    my_search.fit(
        features.iloc[train], labels.iloc[train], groups=customer.iloc[train]
    )  # working
    outer_aucs.append(my_search.score(features.iloc[test], labels.iloc[test]))  # working
given = {"splits": my_splits, "search": my_search, "X": features, "y": labels}
check("13.4c", outer_aucs, **given, groups=customer)

# %% [markdown]
"""
[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- Before you split, ask what the rows have in common: a person, a place or a day.
- Split as you will deploy. Use groups for new people, and time for the future.
- Put every step that learns into a `Pipeline`, and measure a search by nested cross-validation.
- Splits are not independent. To compare two methods on them, use the corrected t-test.
- For an interval on grouped test rows, draw whole groups.

## Further reading <!-- reading -->

- The scikit-learn User Guide, *Cross-validation: evaluating estimator performance*. It shows every splitter.
- Gavin Cawley and Nicola Talbot, *On over-fitting in model selection and subsequent selection bias in performance evaluation* (2010). It makes the case for nested cross-validation.
- Claude Nadeau and Yoshua Bengio, *Inference for the generalization error* (2003). It gives the corrected t-test. scikit-learn's example *Statistical comparison of models using grid search* has code for it.
- Stephen Bates, Trevor Hastie and Robert Tibshirani, *Cross-validation: what does it estimate and how well does it do it?* (2024). It shows that the usual intervals from cross-validation can be too narrow.

[[next]]
"""
