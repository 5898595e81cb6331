# %% [markdown]
"""
# [[title]]

<!-- slide: "Should we use this, and how?"
Someone hands you a file of predictions, and wants an answer on one page.

Ours will be to use a model that is {{less accurate than doing nothing|ek.accuracy(final) < 1 - ek.prevalence(final)}}.
-->

Someone hands you a file of predictions and asks: "Should we use this, and how?" They want an answer on one page, and they will act on it.

On our example, the answer will be to use a model that is {{less accurate than doing nothing|ek.accuracy(final) < 1 - ek.prevalence(final)}}. That answer is correct, and you will be able to say why.

After this lesson you can: <!-- aims -->

- take a file of predictions through baseline, metric, threshold and interval, in the right order;
- say how much a model improves on the best thing that you could do without it;
- write a one-page recommendation, and judge one written by someone else.

It takes about [[minutes]] minutes on the example. Then use a file of your own. [[needs]]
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
## Step 1: read the file

<!-- slide: Step 1: read the file
[[code]]

[[output]]

Each phone customer has the truth, and a score from each of two models. Neither was trained on these customers.
-->

You need a row for each case, a column with the truth, and a column of scores for each model. The models must not have been trained on these cases. No program can check that for you.

The example holds two models' scores for lesson 1's phone customers. To use your own CSV file or Excel workbook, put it beside this notebook, and write its name in quotes as `file`. The numbers in the text are for the example.
"""

# %%
file = ek.datasets.predictions_file()  # yours: file = "my_predictions.csv"

table = ek.read_table(file)
table.head(3)

# %% [markdown]
"""
`read_table` handles what spreadsheets do to a file, such as semicolons, decimal commas and a title above the header. If it cannot be sure, it stops and says what it needs.

Now you must say which column is which, because no program can know that. This table shows the choices. The truth has few different values, and scores usually have many.
"""

# %%
examples = {name: table[name].dropna().unique()[:3].tolist() for name in table}
pd.DataFrame(
    {"different values": table.nunique(), "missing": table.isna().sum(), "examples": examples}
)

# %% [markdown]
"""
Name the column of the truth, its positive class, and the columns of scores. **For your own file, change all three.**

If one of *these* columns has missing values, the cell stops. Find out why they are missing. If you then drop those rows, use `table = table.dropna(subset=[truth, *models])`, and say so in your recommendation. Without `subset`, you would also lose rows because of columns that you do not use.
"""

# %%
truth = "churn"
positive = "Yes"
models = ["logistic", "forest"]

for name in models:
    print(f"'{name}' is a model:", ek.Scores(table[truth], table[name], positive))

# %% [markdown]
"""
## Step 2: put the test set away

<!-- slide: Step 2: put the test set away
One half is for choosing the model and the threshold.

The other half measures them, once.

Split before you have seen any result.
-->

You have two choices to make: a model and a threshold. So split the data now, before you have seen any result. One half is for the choices, and the other half will measure them once.

A random split suits cases that are independent. If one person has several rows, keep them on one side. If the cases have dates, test on the later ones.
"""

# %%
from sklearn.model_selection import train_test_split

valid, test = train_test_split(table, test_size=0.5, stratify=table[truth], random_state=0)


def scores(rows, name):
    return ek.Scores(rows[truth], rows[name], positive)


print(f"validation {len(valid):,}, test {len(test):,}")

# %% [markdown]
"""
## Step 3: the metric and the baseline

<!-- slide: Step 3: the decision gives the metric
[[table]]

We know our prices: calling a leaver gains €80, and calling a stayer loses €20.
-->

The metric comes from the decision, not from the data. We must decide whom to phone with an offer. As in lesson 1, calling a leaver gains €80 and calling a stayer loses €20. **For your own file, put in your own prices.**

| If you know | Maximise | Lesson |
|:--|:--|:--|
| what each outcome is worth, even roughly | the payoff | 7 |
| a limit, such as "precision at least 0.9" | recall, with the limit as `where` | 3 |
| how many cases you can act on | the positives in the top of the list | 8 |

The steps below use a payoff. If you also have a limit, add it to `best_threshold` in step 4, as `where`. With a limit and no prices, maximise recall there, and leave `payoff` out of the report.

<!-- slide: The baseline depends on the metric
The **baseline** is the better of two rules that need no model.

[[output]]

Flagging everybody gains €{{10,400|payoff(scores(valid, models[0]).at(-np.inf))}}, with no model at all.
-->

The baseline is the better of two rules that need no model: flag nobody, or flag everybody.
"""

# %%
payoff = ek.Payoff(tp=80, fp=-20)

for rule, threshold in {"flag nobody": np.inf, "flag everybody": -np.inf}.items():
    counts = scores(valid, models[0]).at(threshold)  # at these thresholds, no score matters
    print(f"{rule:15} payoff {payoff(counts):7,.0f}   accuracy {ek.accuracy(counts):.2f}")

# %% [markdown]
"""
The two metrics disagree even about the baseline. By accuracy, it is to flag nobody. In money, it is to flag everybody, which gains €{{10,400|payoff(scores(valid, models[0]).at(-np.inf))}} with no model at all. A model is worth only what it adds to that.

<!-- slide: Your turn: a factory's baseline
[[exercise]]
-->

### Exercise 12.1 <!-- exercise -->

A factory makes 2,000 parts, of which 100 are faulty. A flagged part is inspected, which costs €3 and finds any fault. A faulty part that is not flagged costs €50. What is the payoff of the baseline? A cost is a negative payoff.
"""

# %%
baseline_payoff = max(-50 * 100, -3 * 2000)  # solution
check("12.1", baseline_payoff)

# %% [markdown]
"""
### The improvement over the baseline

<!-- slide: Six customers: a model is worth what it adds
[[output]]

Here a model gains €{{60|by_model.sum()}}, and calling everybody gains €{{80|by_everybody.sum()}}. Its **improvement** is {{−20|(by_model - by_everybody).sum()}}.
-->

A model's payoff minus the baseline's is its **improvement over the baseline**. Here are six customers, with the payoff of each under the model, and under calling everybody.
"""

# %%
left = np.array([True, True, False, False, False, False])
called = np.array([True, False, True, False, False, False])

by_everybody = np.where(left, 80, -20)
by_model = by_everybody * called
six = {"left": left, "called": called, "model": by_model, "everybody": by_everybody}
pd.DataFrame(six, index=list("ABCDEF")).assign(improvement=by_model - by_everybody)

# %% [markdown]
"""
Where both policies make the call, the model adds nothing. It saves €20 on each stayer whom it does not call, and loses €80 on the leaver whom it misses. So this model has a payoff of €{{60|by_model.sum()}}, and yet its improvement is {{−20|(by_model - by_everybody).sum()}}.

scikit-learn's matrix gives the same, if we lay the prices out as it does, negatives first.
"""

# %%
from sklearn.metrics import confusion_matrix

prices = np.array([[0, -20], [0, 80]])
change = confusion_matrix(left, called) - confusion_matrix(left, [True] * 6)
print(f"by hand {np.sum(by_model - by_everybody)}   scikit-learn {np.sum(change * prices)}")

# %% [markdown]
"""
### Exercise 12.2 <!-- exercise -->

Write the improvement over calling everybody as a function of the counts `c`, at €80 and €20. It is then a metric like any other, and `ek.bootstrap(improvement, counts)` would give it an interval.
"""


# %%
def improvement(c):
    return 20 * c.tn - 80 * c.fn  # solution


check("12.2", improvement)

# %% [markdown]
"""
## Step 4: choose, on the validation half

<!-- slide: Step 4: choose, on the validation half
Each model gets the threshold at which it pays most.

[[output]]

The {{logistic model|winner == "logistic"}} wins, at a threshold of {{0.15|threshold}}.
-->

Give each model its own best threshold, and keep the model that then pays most.
"""

# %%
choices = pd.DataFrame(index=models, columns=["threshold", "payoff", "AUC"], dtype=float)
for name in models:
    candidate = scores(valid, name)
    best = ek.best_threshold(candidate, payoff)
    choices.loc[name] = best, payoff(candidate.at(best)), ek.roc_auc(candidate)

winner = choices["payoff"].idxmax()
threshold = choices.loc[winner, "threshold"]
choices.round(3)

# %% [markdown]
"""
The {{logistic model|winner == "logistic"}} wins, at a threshold of {{0.15|threshold}}. Its lead is small, and another split can favour the forest. That does no harm, because the test half will measure whichever model we choose.

Lesson 7's formula for calibrated probabilities gives 20 / (20 + 80) = 0.2. Does it matter that our threshold is different?

## Explore: how much does the threshold matter?

This is the chosen model on the validation half. If you changed the file, it is your own model.

<!-- slide: Predict: which threshold loses more?
The best threshold here is {{0.15|threshold}}. Lesson 7's formula gives 20 / (20 + 80) = 0.2.

- [ ] The formula's 0.2 loses more.
- [x] The usual 0.5 loses more.
- [ ] They lose about the same.

The formula's threshold loses {{3%|1 - payoff(scores(valid, winner).at(0.2)) / choices["payoff"].max()}} of the payoff, and the usual one loses {{33%|1 - payoff(scores(valid, winner).at(0.5)) / choices["payoff"].max()}}.
-->

**Predict first.** Which loses more of the best payoff: moving the threshold to the formula's 0.2, or leaving it at the usual 0.5? <!-- predict -->
"""

# %%
ek.explore.threshold(scores(valid, winner), payoff)

# %% [markdown]
"""
<details><summary>Which loses more?</summary>

On the example, 0.2 loses {{3%|1 - payoff(scores(valid, winner).at(0.2)) / choices["payoff"].max()}} of the payoff, and 0.5 loses {{33%|1 - payoff(scores(valid, winner).at(0.5)) / choices["payoff"].max()}}. The top of the curve is wide. The exact peak is partly chance, and it is enough to be near it.
</details>

### Things to try <!-- try -->

<details><summary>1. Find the baseline in the explorer.</summary>

It is at one end of the slider. On the example that is the far left, where everybody is flagged. The improvement is how far the curve rises above that end.
</details>

<details><summary>2. Suppose that the staff can phone only one customer in four. About where must the threshold be?</summary>

Raise it until TP and FP add up to a quarter of the cases. On the example that is near {{0.44|np.quantile(valid[winner], 0.75)}}. A limit like this belongs in the choice, as `where=lambda c: c.flagged <= c.total / 4`, before the test set is opened.
</details>
"""

# %% [markdown]
"""
> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## Step 5: test, once

<!-- slide: Step 5: test, once
[[code]]

The model gains €{{19,080|payoff(final)}}, and calling everybody gains €{{10,400|payoff(tested.at(-np.inf))}}.

The improvement is **€{{8,680|payoff(final) - payoff(tested.at(-np.inf))}}**, with a 95% interval from {{€7,100 to €10,000|"(95% interval 7,100 to 10,000)" in page.conclusion}}.
-->

The choices are made. `ek.report` measures them on the test half. It starts with its conclusion and any warnings. It calls the improvement "payoff above the baseline". The interval for that uses Jeffreys' method, which is like a bootstrap but also allows for mistakes that are too rare to have appeared in the test set.

The gains curve is explained in lesson 8, and the Brier score and calibration in lesson 9. You do not need them here.
"""

# %%
tested = scores(test, winner)
page = ek.report({winner: tested}, threshold=threshold, payoff=payoff)
page

# %% [markdown]
"""
The improvement is €{{8,680|payoff(final) - payoff(tested.at(-np.inf))}}, and its whole interval is {{far above 0|"(95% interval 7,100 to 10,000)" in page.conclusion}}.

<!-- slide: Less accurate than doing nothing, and worth far more
[[figure]]

We make many cheap mistakes on purpose, to avoid the costly ones.
-->

Now we can explain the opening. The next cell puts the model beside the two rules that need no model.
"""

# %%
policies = {"flag nobody": np.inf, "flag everybody": -np.inf, "the model": threshold}
measures = {"accuracy": ek.accuracy, "payoff": payoff}

fig, panels = plt.subplots(1, 2, figsize=(8.5, 2.8), sharey=True)
for ax, (label, measure) in zip(panels, measures.items(), strict=True):
    values = [measure(tested.at(each)) for each in policies.values()]
    ax.barh(list(policies), values, color=["grey", "grey", "black"])
    ax.set(xlabel=f"{label} on the test half")
panels[0].set(ylabel="policy")
show("Bars for three policies. Flagging nobody is the most accurate, but the model pays most.")

# %% [markdown]
"""
The model's accuracy is {{0.66|ek.accuracy(final)}}, while flagging nobody would score {{0.73|1 - ek.prevalence(final)}}. We make many cheap mistakes on purpose, to avoid the costly ones.

Two more rows of the report need a comment. One says that the model beats the baseline while the share of positives is from {{10.7% to 53.5%|"10.7% to 53.5%" in page._repr_html_()}}. That assumes that its recall and specificity stay the same. The other shows the threshold that would have been best on these test cases. Do not change to it, because you would have no data left to measure it on.

To keep the report as a file that anyone can open, run `page.save("report.html")`. `page.conclusion` is its first paragraph, and `page.to_frame()` has its numbers. With no payoff, the report tells you for which costs the model would be useful. If your test set has another share of positives than real use, pass the real share as `prevalence`.

If you give `ek.report` several models, with a dict of their thresholds, it compares them in pairs. If your file has a column of groups, `by=test["region"]` adds results for each. With the test half saved as `test.csv`, a terminal can make the report too:

```
evalkit report test.csv --truth churn --positive Yes --score logistic --threshold 0.153 --payoff tp=80,fp=-20 --out report.html
```

### Exercise 12.3 <!-- exercise -->

Another report finds an improvement of €6,000 on 1,500 test customers, with an interval from €4,500 to €7,500. The company has 40,000 customers like them. Your manager wants a cautious estimate. What is the lower end of the interval for all of them?
"""

# %%
cautious = 4500 / 1500 * 40_000  # solution
check("12.3", cautious)

# %% [markdown]
"""
## Step 6: write the memo

<!-- slide: Step 6: count people, for a round number of cases
[[output]]
-->

A **memo** is a short written recommendation, for someone who will not read the report. It starts with what to do, and speaks of people and money. Totals depend on the size of the test set, so give them for a round number of cases.

This cell counts the cases for you. It rounds each number, so they may not add up exactly. Scale the report's improvement and its interval in the same way.
"""

# %%
final = tested.at(threshold)
outcomes = {"flagged": final.flagged, "caught": final.tp, "missed": final.fn}
outcomes["false alarms"] = final.fp

rule = f"Flag a case when '{winner}' scores {threshold} or more."
print(rule if np.isfinite(threshold) else "Flag no case: the model does not help.")
print("In 1,000 cases:")
for outcome, count in outcomes.items():
    print(f"  {outcome:13} {count / final.total * 1000:4.0f}")
print(f"Multiply the report's payoffs by {1000 / final.total:.3g}.")

# %% [markdown]
"""
<!-- slide: A memo starts with what to do
- **Recommendation:** phone those who score {{0.153|threshold}} or more.
- **Per 1,000:** about €{{5,800|round((payoff(final) - payoff(tested.at(0))) / 1.5, -2)}} more than phoning everybody (95% interval €{{4,700|round(7100 / 1.5, -2)}} to €{{6,700|round(10000 / 1.5, -2)}}).
- **What goes wrong:** we miss {{34|final.fn / 1.5}} leavers, and call {{305|final.fp / 1.5}} stayers.
- **What would change this:** both prices are our own guesses.
-->

Write yours before you open ours. Keep it to one page, with the report attached. If the improvement's interval includes 0, say so: "we cannot tell yet" is a proper finding.
"""

# %% [markdown]
"""
<details><summary>A memo for the example</summary>

**Recommendation.** Phone every customer to whom the logistic model gives {{0.153|threshold}} or more. That is {{541|final.flagged / 1.5}} in 1,000.

**What it is worth.** For each 1,000 customers, this gains about €{{5,800|round((payoff(final) - payoff(tested.at(0))) / 1.5, -2)}} more than phoning everybody, which is the best that we could do with no model. The 95% interval is about €{{4,700|round(7100 / 1.5, -2)}} to €{{6,700|round(10000 / 1.5, -2)}}. We assume that calling a leaver gains €80, and that calling a stayer loses €20.

**What goes wrong.** In 1,000 customers we reach {{235|final.tp / 1.5}} leavers and miss {{34|final.fn / 1.5}}. We also call {{305|final.fp / 1.5}} who would have stayed. That is deliberate, as a missed leaver costs as much as four wasted calls.

**Evidence.** We chose the model and the threshold on {{1,500|len(valid)}} customers, and measured them once on {{1,500|len(test)}} others. The model was trained on neither group.

**What would change this.** Both prices are our own guesses, and the data shows who leaves, not whom a call persuades. We have not checked each kind of contract. Leave a random tenth of the flagged customers uncalled, and compare after three months.
</details>
"""

# %% [markdown]
"""
### Marking guide

<!-- slide: Mark the reasoning, not the model
[[table]]
-->

To judge a memo, give each row 2 marks if it is all there, 1 if it is partly there, and 0 if it is missing or wrong. Mark the reasoning, not the model: a sound "do not use it" can get all 14.

| Part | For 2 marks |
|:--|:--|
| Recommendation | It comes first, names the action, and needs no jargon. |
| Metric | The positive class is named. The prices or limits are stated, with their source. |
| Baseline | The best rule with no model is measured in the same way. |
| Threshold | It is stated, and was chosen without the test set. |
| Uncertainty | The improvement has an interval, and the words claim no more than it allows. |
| Mistakes | Misses and false alarms are both given, as numbers of cases. |
| Limits | It names what was not checked, and what would change the advice. |
"""

# %% [markdown]
"""
## Check your understanding

### Question 1 <!-- question -->

On your own file, the report warns that AUC is 0.12. What do you do first?

<details><summary>A. Check which class the scores are for.</summary> <!-- right -->

Right. The usual cause is the other column of `predict_proba`, or the wrong `positive`. Find the cause, fix it, and start again.
</details>
<details><summary>B. Throw the model away, since it is far worse than guessing.</summary>

Not yet. Guessing gives about 0.5. Scores that are so consistently wrong must hold a lot of information.
</details>
<details><summary>C. Leave the scores as they are, and report 1 − 0.12 = 0.88.</summary>

No. That may prove to be the result, but a threshold on these scores would still flag the wrong cases.
</details>

### Question 2 <!-- question -->

On the test half, your threshold pays €19,000. The report says that another would have paid €19,600. Which goes in the memo?

<details><summary>A. The other threshold, and €19,600.</summary>

No. It is the best of many thresholds on these cases, so its payoff is likely to be too high.
</details>
<details><summary>B. Your threshold, and €19,600 as what it could reach.</summary>

No. That result belongs to another threshold, which was chosen after seeing the test labels.
</details>
<details><summary>C. Your threshold, and €19,000.</summary> <!-- right -->

Right. Afterwards, you can nearly always find a threshold that is a little better. Only the one that you fixed beforehand was really tested.
</details>

### Question 3 <!-- question -->

A model's payoff is €12,000, with an interval from €10,000 to €14,000. Is it worth using?

<details><summary>A. Yes: the whole interval is above 0.</summary>

Not yet. Flagging everybody may pay as much. On our example it gained €{{10,400|payoff(tested.at(-np.inf))}}.
</details>
<details><summary>B. Only if it is also more accurate than flagging nobody.</summary>

No. Ours was not. Accuracy prices both mistakes alike, and this decision does not.
</details>
<details><summary>C. You need the baseline to tell.</summary> <!-- right -->

Right. The interval of the improvement should be far enough above 0 to pay for running the model.
</details>
"""

# %% [markdown]
"""
## Task: a campaign with a limit <!-- task -->

### Exercise 12.4 <!-- exercise -->

The bank of lesson 8 has two models for who buys a deposit. A sale gains €60, and any other call loses €10. The staff can call **at most 10%** of the customers. [[no slide: The next cell makes a table of predictions, and splits it into two halves.]]
"""

# %%
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_predict
from sklearn.naive_bayes import GaussianNB

bank = ek.datasets.bank()
features = pd.get_dummies(bank[["age", "job", "balance", "housing", "loan", "poutcome"]])
offers = pd.DataFrame({"buys": bank["deposit"] == "yes"})
trees = RandomForestClassifier(30, min_samples_leaf=10, random_state=0)
for name, model in {"bayes": GaussianNB(), "forest": trees}.items():
    both_classes = cross_val_predict(model, features, offers["buys"], method="predict_proba")
    offers[name] = both_classes[:, 1]
offers_valid, offers_test = train_test_split(offers, test_size=0.5, random_state=0)
offers_valid.head(3).round(3)

# %% [markdown]
"""
**Part a.** Choose the model and the threshold with the highest payoff within the limit. Give a pair such as `("bayes", 0.5)`, and do not round the threshold.
"""

# %%
sales, tried = ek.Payoff(tp=60, fp=-10), []  # working
for name in ("bayes", "forest"):  # working
    ranked = ek.Scores(offers_valid["buys"], offers_valid[name])  # working
    cut = ek.best_threshold(ranked, sales, where=lambda c: c.flagged <= c.total / 10)  # working
    tried.append((sales(ranked.at(cut)), name, cut))  # working
my_choice = max(tried)[1:]  # solution
check("12.4a", my_choice, valid=offers_valid, test=offers_test)

# %% [markdown]
"""
**Part b.** Make the report that measures your choice. Read its conclusion.
"""

# %%
chosen = ek.Scores(offers_test["buys"], offers_test[my_choice[0]])  # working
my_report = ek.report(chosen, threshold=my_choice[1], payoff=sales)  # solution
check("12.4b", my_report, choice=my_choice, valid=offers_valid, test=offers_test)

# %% [markdown]
"""
**Part c.** For the memo: what improvement over the baseline do you expect for each 1,000 customers? The nearest €10 is enough.
"""

# %%
per_thousand = sales(chosen.at(my_choice[1])) / len(offers_test) * 1000  # solution
check("12.4c", per_thousand, choice=my_choice, valid=offers_valid, test=offers_test)

# %% [markdown]
"""
[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- Work in order: check the file, split, settle the metric and the baseline, choose, and test once.
- A model is worth its improvement over the best rule that needs no model. Compute the interval for that.
- A memo starts with the action, counts people and money, and says what was not checked.

**Your turn:** put in your own file and prices, and run the lesson again. Before you hand in the memo, go through the checklist of [lesson 11](11_audit.ipynb).

## Further reading <!-- reading -->

- Margaret Mitchell and others, *Model cards for model reporting* (2019). It proposes a short document for every model, with its intended use and its results by group.
- Gary Collins and others, *TRIPOD+AI statement* (2024). It is the checklist for reporting prediction models in medicine.

[[next]]
"""
