# %% [markdown]
"""
# [[title]]

<!-- slide: One model, two values of F1
One colleague reports **{{0.89|ek.average(ek.f1, each, "micro")}}**. Another reports **{{0.70|ek.average(ek.f1, each, "macro")}}**.

They used the same predictions, and neither made a mistake.
-->

A model sorts support tickets into three classes. One colleague reports an F1 of {{0.89|ek.average(ek.f1, each, "micro")}}, and another reports {{0.70|ek.average(ek.f1, each, "macro")}}. They used the same predictions, and neither made a mistake. Which do you believe?

After this lesson you can: <!-- aims -->

- compute the macro, weighted and micro averages, and choose between them;
- measure a model that gives each case several labels;
- find strong baselines when the output is a whole picture.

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
## Three ways to average

<!-- slide: 100 support tickets in three classes
[[output]]

A ticket is a request from a customer. Only a few are about safety.
-->

A ticket is a request from a customer. Here are the 100 tickets. Most are about billing or delivery. A few report a safety problem.
"""

# %%
classes = ["billing", "delivery", "safety"]
cells = np.array([[57, 3, 0], [3, 31, 0], [3, 2, 1]])

# Write the matrix out as one true and one predicted label for each ticket.
truth = np.repeat(np.repeat(classes, 3), cells.ravel())
predicted = np.repeat(np.tile(classes, 3), cells.ravel())

tickets = ek.Confusion(truth, predicted, labels=classes)
tickets

# %% [markdown]
"""
<!-- slide: Each class has its own F1
[[output]]

The model misses {{five of the six|(fn[2], size[2]) == (5, 6)}} safety tickets.
-->

As in lesson 5, each class against the rest has its own counts, and so its own F1.
"""

# %%
tp = cells.diagonal()
size = cells.sum(axis=1)
fn, fp = size - tp, cells.sum(axis=0) - tp
f1 = 2 * tp / (2 * tp + fn + fp)

pd.DataFrame({"size": size, "TP": tp, "FN": fn, "FP": fp, "F1": f1.round(2)}, index=classes)

# %% [markdown]
"""
<!-- slide: There are three ways to average
- **Macro:** every class counts the same.
- **Weighted:** each class counts by its size.
- **Micro:** add up the counts first.

[[output]]
-->

The model is good at two classes, and misses {{five of the six|(fn[2], size[2]) == (5, 6)}} safety tickets. There are three usual ways to reduce this table to one number.

- The **macro** average is the ordinary mean. Every *class* counts the same.
- The **weighted** average counts each class by its size.
- The **micro** average adds up the counts of all the classes first, and computes one F1 from the totals. Every *prediction* counts the same.
"""

# %%
print(f"macro     {f1.mean():.3f}")
print(f"weighted  {np.average(f1, weights=size):.3f}")
print(f"micro     {2 * tp.sum() / (2 * tp.sum() + fn.sum() + fp.sum()):.3f}")

# %%
from sklearn.metrics import f1_score

each = tickets.one_vs_rest()
for how in ("macro", "weighted", "micro"):
    theirs, ours = f1_score(truth, predicted, average=how), ek.average(ek.f1, each, how)
    print(f"{how:9} sklearn {theirs:.3f}   evalkit {ours:.3f}")

# %% [markdown]
"""
So one colleague used the macro average, and the other used the micro average. Only the macro average shows the failure on safety tickets.

<!-- slide: The weights decide how much safety counts
[[figure]]

Each dashed line is the mean height of the bars, over their whole width.
-->

The picture shows why. Each bar's height is the F1 of a class, and its width is the weight that the average gives to that class. The dashed line is the average.
"""

# %%
fig, panels = plt.subplots(1, 2, figsize=(9, 3.2))
weightings = {"macro": np.full(3, 1 / 3), "weighted": size / size.sum()}  # shown
for ax, (name, weights) in zip(panels, weightings.items(), strict=True):
    centres, mean = weights.cumsum() - weights / 2, np.sum(weights * f1)
    ax.bar(centres, f1, width=weights, color="0.6", edgecolor="white")
    ax.axhline(mean, color="#6644CC", linestyle="--")
    ax.set(title=f"{name}: {mean:.2f}", xlabel="class (width = weight)", ylabel="F1")
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=centres, xticklabels=classes)
show("The low bar of safety has a third of the width in macro, and very little in weighted.")

# %% [markdown]
"""
<!-- slide: With one label for each case, micro-F1 is the accuracy
Every mistake is one class's FN and another class's FP.

So the totals of FN and FP are equal. Micro precision, recall and F1 are then all the same number.

Here, {{89|tp.sum()}} of the 100 tickets are right, and micro-F1 is {{0.89|ek.average(ek.f1, each, "micro")}}.
-->

Now count the diagonal: {{89|tp.sum()}} of the 100 tickets are right. Micro-F1 is just the accuracy, and that is no coincidence. When each case has one label, every mistake is one class's FN and another's FP. So the two totals are equal, and micro precision, recall and F1 all come out as the accuracy.

### Exercise 6.1 <!-- exercise -->

Use the table of counts. What is the macro average of *recall*?
"""

# %%
macro_recall = np.mean(tp / size)  # solution
check("6.1", macro_recall)

# %% [markdown]
"""
## Explore: the rare class

Now there are 1,000 tickets. The model confuses billing and delivery one time in ten, and never calls either "safety". You decide how many safety tickets it catches.

<!-- slide: Predict: which average moves most?
Of 1,000 tickets, 20 are about safety. Their recall goes from 0 to 1. Which average of F1 moves most?

- [x] Macro
- [ ] Weighted
- [ ] Micro

Safety is one class of three, but only 20 tickets of 1,000.
-->

**Predict first.** With 20 safety tickets, take their recall from 0 to 100%. By how much will each average of F1 move? <!-- predict -->
"""

# %%
ek.explore.averages()

# %% [markdown]
"""
<details><summary>How far does each one move?</summary>

The macro average moves by {{0.34|ek.average(ek.f1, ek.Counts(tp=[441, 441, 20], fn=[49, 49, 0], fp=[49, 49, 0], tn=[461, 461, 980]), "macro") - ek.average(ek.f1, ek.Counts(tp=[441, 441, 0], fn=[49, 49, 20], fp=[59, 59, 0], tn=[451, 451, 980]), "macro")}}, because safety is one class of three. The micro average moves by {{0.02|ek.average(ek.f1, ek.Counts(tp=[441, 441, 20], fn=[49, 49, 0], fp=[49, 49, 0], tn=[461, 461, 980]), "micro") - ek.average(ek.f1, ek.Counts(tp=[441, 441, 0], fn=[49, 49, 20], fp=[59, 59, 0], tn=[451, 451, 980]), "micro")}}, which is 20 tickets in 1,000, and the weighted average by {{0.03|ek.average(ek.f1, ek.Counts(tp=[441, 441, 20], fn=[49, 49, 0], fp=[49, 49, 0], tn=[461, 461, 980]), "weighted") - ek.average(ek.f1, ek.Counts(tp=[441, 441, 0], fn=[49, 49, 20], fp=[59, 59, 0], tn=[451, 451, 980]), "weighted")}}. A model could ignore safety completely, and those two would hardly show it.
</details>

### Things to try <!-- try -->

<details><summary>1. Keep the recall low and make safety larger. When do macro and weighted agree?</summary>

When the three classes are about the same size, with 340 safety tickets. The weights are then almost equal, so the two are almost the same sum.
</details>

<details><summary>2. Go back to 20 tickets, and move the recall by one step. That is two tickets. What does it tell you about macro?</summary>

Two tickets in 1,000 visibly move it. Giving a small class an equal weight makes the average sensitive to chance in that class. If a rare class matters, report its own results and its size beside any average.
</details>

## Several labels for one case

<!-- slide: Multilabel: several questions about one case
Is a digit **large** (7 or more)? Is it **odd**?

[[output]]

Is the 7 half right, or simply wrong?
-->

So far each case had exactly one class. But a photo can show a dog *and* a beach. In a **multilabel** task, each label is its own yes-or-no question, and the truth is a table with a column for each.

We ask two questions of a digit. Is it *large* (7 or more)? Is it *odd*? Here are five digits, and some invented predictions.
"""


# %%
def labels_of(digits):
    return pd.DataFrame({"large": digits >= 7, "odd": digits % 2 == 1})


five_true = labels_of(np.array([9, 7, 8, 3, 2]))
five_predicted = labels_of(np.array([9, 1, 3, 3, 2]))
pd.concat({"truth": five_true, "predicted": five_predicted}, axis=1).set_axis([9, 7, 8, 3, 2])

# %% [markdown]
"""
<!-- slide: Count the wrong labels, or the perfect cases
**Hamming loss** is the share of wrong labels, or *cells*: {{3|wrong.sum()}} of {{10|wrong.size}}.

**Exact match** is the share of entirely right cases, or *rows*: {{3|np.sum(~wrong.any(axis=1))}} of {{5|len(wrong)}}.

On such data, scikit-learn's `accuracy_score` is exact match.
-->

The 7 has one label wrong, and the 8 has both wrong. Is the 7 half right, or simply wrong? There is a metric for each view.

**Hamming loss** is the share of the predicted labels that are wrong, so lower is better. Our table has ten of these *cells*. **Exact match** is the share of the *rows* that are entirely right.
"""

# %%
from sklearn.metrics import accuracy_score, hamming_loss

wrong = (five_true != five_predicted).to_numpy()
hamming, exact = wrong.mean(), np.mean(~wrong.any(axis=1))

print(f"Hamming loss  {hamming:.1f}   sklearn {hamming_loss(five_true, five_predicted):.1f}")
print(f"exact match   {exact:.1f}   sklearn {accuracy_score(five_true, five_predicted):.1f}")

# %% [markdown]
"""
Note the second call. On multilabel data, scikit-learn's `accuracy_score` is exact match, which is the stricter of the two.

### On real digits

A **k nearest neighbours** model finds the k training images most like a new one, and lets them vote. It can vote on any number of labels at once. We use five neighbours.
"""

# %%
from sklearn.neighbors import KNeighborsClassifier

pixels, digits = ek.datasets.mnist("train")
pixels = pixels[:7000].copy()  # so that the memory of the others is freed
X_train, X_valid = pixels[:5000].astype(np.float32), pixels[5000:].astype(np.float32)
Y_train, Y_valid = labels_of(digits[:5000]), labels_of(digits[5000:7000])

Y_predicted = KNeighborsClassifier(5).fit(X_train, Y_train).predict(X_valid)
per_label = ek.Counts.from_labels(Y_valid, Y_predicted)  # one entry for each column

for name in per_label.names:
    print(f"{name:6} F1 {ek.f1(per_label[name]):.3f}")
print(f"macro  F1 {ek.average(ek.f1, per_label, 'macro'):.3f}")

# %% [markdown]
"""
The averages work as before, now over labels instead of classes. One thing changes: a wrong label is no longer another label's mistake too, so micro-F1 is no longer an accuracy.

<!-- slide: On real digits, compare with "always no"
A **nearest neighbours** model finds the five most similar training images. They vote on "large" and on "odd".

[[output]]
-->

As always, we need a baseline. One that needs no model answers no to every question.
"""

# %%
always_no = np.zeros_like(Y_predicted)
for name, guess in {"neighbours": Y_predicted, "always no": always_no}.items():
    loss, match = hamming_loss(Y_valid, guess), accuracy_score(Y_valid, guess)
    print(f"{name:11} Hamming loss {loss:.2f}   exact match {match:.2f}")

# %% [markdown]
"""
The model is much better on both metrics. With many rare labels, the baseline is harder to beat, because nearly every cell is then a "no".

<!-- slide: Your turn: a model that never tags
[[exercise]]
-->

### Exercise 6.2 <!-- exercise -->

A photo site has 200 possible tags. Every photo truly has exactly 4 of them. What is the Hamming loss of a model that never gives any tag?
"""

# %%
no_tags_loss = 4 / 200  # solution
check("6.2", no_tags_loss)

# %% [markdown]
"""
### Exercise 6.3 <!-- exercise -->

Another model predicts 10 labels. It gets each one wrong 5% of the time, independently of the others. What exact match should you expect?
"""

# %%
expected_match = (1 - 0.05) ** 10  # solution
check("6.3", expected_match)

# %% [markdown]
"""
> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## A label for every pixel

<!-- slide: Multioutput: a label for every pixel
[[figure]]

We add noise of up to 100 grey levels. Five neighbours vote on each pixel's clean value, from 0 to 255.
-->

Take one more step: many labels, each with many possible values. That is a **multioutput** task. Our example is cleaning a noisy image. There are 784 labels, one for each pixel, and each is a value from 0 to 255.

We add random grey to every pixel, and train the same kind of model to predict the clean image from the noisy one.
"""

# %%
clean_train, clean = pixels[:3000], pixels[5000:5200].astype(int)


def add_noise_and_fit(level):
    rng = np.random.default_rng(0)
    # Pixels are 8-bit, but the noise is 64-bit, so a sum above 255 does not overflow.
    noisy_train = (clean_train + rng.integers(0, level + 1, clean_train.shape)).clip(0, 255)
    noisy = (clean + rng.integers(0, level + 1, clean.shape)).clip(0, 255)
    return noisy, KNeighborsClassifier(5).fit(noisy_train.astype(np.float32), clean_train)


def add_noise_and_clean(level):
    noisy, model = add_noise_and_fit(level)
    halves = np.split(noisy.astype(np.float32), 2)  # to save memory
    return noisy, np.concatenate([model.predict(half) for half in halves])


noisy, cleaned = add_noise_and_clean(100)

ax = ek.plot.digits(np.concatenate([noisy[:12], cleaned[:12], clean[:12]]))
ax.set_title("noisy (top), cleaned (middle) and true (bottom)")
show("Three rows of digits. The cleaned ones have lost the noise, and some of their strokes.")

# %% [markdown]
"""
<!-- slide: The vote loses the strokes, and the median keeps them
[[figure]]

A vote treats 250, 251 and 252 as unrelated classes. The median uses their order.
-->

The noise is gone, but so are many strokes: the cleaned images have only {{60%|cleaned.mean() / clean.mean()}} of the true amount of ink. The cause is the vote. A classifier treats 250, 251 and 252 as unrelated classes. So two blank neighbours beat three dark ones that all differ slightly. And if all five values differ, the tie goes to the lowest, so one blank neighbour is enough.

We can test this explanation. If we take the *median* of the same five neighbours instead of their vote, the strokes should come back.
"""

# %%
nearest = add_noise_and_fit(100)[1].kneighbors(noisy.astype(np.float32), return_distance=False)
median = np.median(clean_train[nearest], axis=1)

ax = ek.plot.digits(np.concatenate([cleaned[:12], median[:12]]))
ax.set_title("vote (top) and median (bottom) of the same neighbours")
show("Two rows of digits. Those made with the median have their strokes back.")

# %% [markdown]
"""
They do come back, with {{93%|median.mean() / clean.mean()}} of the ink. When a label has many values with an order, try treating the task as **regression**, which predicts a number instead of a class. But is our model, the vote, any good?

<!-- slide: Is our model, the vote, any good?
- **Change nothing:** return the noisy image.
- **All blank:** predict 0 for every pixel.
- **Remove faint pixels:** set those of 100 or less to 0.

The **mean absolute error** is the average distance between a predicted pixel and the true one.
-->

We need baselines. One is to *change nothing*, and return the noisy image. Another is the majority-class baseline, which always predicts {{the most common value|np.bincount(clean_train.ravel()).argmax() == 0}}, 0: *all blank*. A third uses what we know about the problem. The noise adds at most 100, so we can *remove faint pixels*, those of 100 or less.

<!-- slide: A one-line rule has the lowest error
[[output]]

Also try the best simple rule that an expert would use.
-->

We also need a metric. For accuracy, predicting 254 instead of 255 is as wrong as predicting 0. These values have an order, so we also take the **mean absolute error**: the average distance, in grey levels, between a predicted pixel and the true one.
"""

# %%
rivals = {
    "the model": cleaned,
    "median of the neighbours": median,
    "change nothing": noisy,
    "all blank": np.zeros_like(clean),
    "remove faint pixels": np.where(noisy > 100, noisy, 0),
}
accuracy = {name: np.mean(guess == clean) for name, guess in rivals.items()}
error = {name: np.abs(guess - clean).mean() for name, guess in rivals.items()}

pd.DataFrame({"pixel accuracy": accuracy, "mean absolute error": error}).round(2)

# %% [markdown]
"""
By accuracy, a blank page gets {{0.80|accuracy["all blank"]}}, about as much as the model. As in lesson 2, one class is much larger than the others: most pixels are blank. The mean absolute error does tell the two apart, with {{18|error["the model"]}} against {{35|error["all blank"]}}.

But the one-line rule has an error of only {{5.1|error["remove faint pixels"]}}. It beats the model, and it beats the median too. A model can beat the trivial baselines and still be a poor choice, so also try the best simple rule that an expert would use.

## Explore: when is cleaning worth it?

<!-- slide: Predict: when does the model beat "change nothing"?
We try noise from 0 to 250, and compare the mean absolute errors.

- [ ] At every level of noise
- [x] Only when there is enough noise
- [ ] Never

With no noise at all, its error is still {{18|np.abs(results[0][1] - clean).mean()}} grey levels.
-->

**Predict first.** Does the model beat "change nothing" at every level of noise? Decide before you look at the explorer. Its cell trains a model for each level, which takes a few seconds. <!-- predict -->
"""

# %%
results = {level: add_noise_and_clean(level) for level in (0, 25, 50, 100, 175, 250)}
ek.explore.denoise(clean, results)

# %% [markdown]
"""
<details><summary>Does it always win?</summary>

No. With no noise at all, its error is still {{18|np.abs(results[0][1] - clean).mean()}} grey levels. It can only build a digit from other images, and its vote still loses strokes. {{At 25 it loses, and at 50 it wins|[np.abs(results[k][1] - clean).mean() < np.abs(results[k][0] - clean).mean() for k in (25, 50)] == [False, True]}}. Removing the faint pixels is better than the model {{at every level|all(np.abs(n * (n > k) - clean).mean() < np.abs(c - clean).mean() for k, (n, c) in results.items())}}, although that rule has to be told the level.
</details>

### Things to try <!-- try -->

<details><summary>1. At a noise of 100, compare "change nothing" with "all blank". Which would you prefer to read?</summary>

The mean absolute error prefers the blank page, with {{35|error["all blank"]}} against {{45|error["change nothing"]}}, although you can easily read the noisy digits. If the aim is a readable image, this metric measures it only roughly. Look at the outputs as well as the number.
</details>

<details><summary>2. Why is the line for "all blank" horizontal?</summary>

It never looks at the input, so noise cannot hurt it. Its error is the mean amount of ink in the true images.
</details>
"""

# %% [markdown]
"""
## Check your understanding

### Question 1 <!-- question -->

Each case has exactly one of five classes. A report gives the accuracy and the micro-F1 over all five. What does the micro-F1 add?

<details><summary>A. Nothing: the two numbers are equal.</summary> <!-- right -->

Right. Each mistake is one FP and one FN, so micro-F1 equals the accuracy.
</details>
<details><summary>B. It balances precision against recall.</summary>

No. Pooled over the classes, precision and recall are the same number.
</details>
<details><summary>C. It corrects for the sizes of the classes.</summary>

No. Large classes dominate it, just as they dominate accuracy. It is the macro average that gives each class the same weight.
</details>

### Question 2 <!-- question -->

A model has a weighted F1 of 0.92 and a macro F1 of 0.55. What do you conclude?

<details><summary>A. It does badly on the largest of the classes.</summary>

No. That would pull the weighted average down more than the macro one.
</details>
<details><summary>B. It does badly on some small classes.</summary> <!-- right -->

Right. The weighted average is mostly the large classes, so those must be fine. Ask for the table by class.
</details>
<details><summary>C. One of the two must be miscalculated.</summary>

No. They agree when the classes are equal in size, or equally well handled. Otherwise they can be far apart.
</details>

### Question 3 <!-- question -->

A model predicts 100 labels, with a Hamming loss of 0.01. What is its exact match?

<details><summary>A. It must be 0.99.</summary>

No. That is the share of right *cells*. One wrong cell spoils a whole row.
</details>
<details><summary>B. It must be 0, with one mistake in every row.</summary>

No. That is one mistake a row *on average*. They could all be in a few rows.
</details>
<details><summary>C. It can be anything from 0 to 0.99.</summary> <!-- right -->

Right. It is 0 if each row has one mistake, and 0.99 if one row in 100 has them all.
</details>
"""

# %% [markdown]
"""
## Task: describe a customer <!-- task -->

### Exercise 6.4 <!-- exercise -->

What does a customer's account tell us about them? Predict four yes-or-no labels at once. [[no slide: The next cell prepares the data.]]
"""

# %%
from sklearn.model_selection import train_test_split

customers = ek.datasets.churn()
features = pd.get_dummies(
    customers[["tenure", "monthly_charges", "contract", "payment_method"]]
)
labels = customers[["senior_citizen", "partner", "dependents", "paperless_billing"]]
features_train, features_valid, labels_train, labels_valid = train_test_split(
    features, labels, test_size=0.3, random_state=0
)
labels_train.head(3)

# %% [markdown]
"""
**Part a.** Fit a model, and predict all four labels for the validation customers. Nearest neighbours, trees and forests accept several labels at once. For any other model, `sklearn.multioutput` has `MultiOutputClassifier(model)`. If you scale the features, do it in a pipeline.
"""

# %%
my_model = KNeighborsClassifier(25).fit(features_train, labels_train)  # solution
my_predictions = my_model.predict(features_valid)  # solution
check("6.4a", my_predictions, y=labels_valid, model=my_model, X=features_valid)

# %% [markdown]
"""
**Part b.** Compute the macro F1 and the micro F1. Then look at the F1 of each label, to see why they differ.
"""

# %%
macro_f1 = f1_score(labels_valid, my_predictions, average="macro")  # solution
micro_f1 = f1_score(labels_valid, my_predictions, average="micro")  # solution
print(f1_score(labels_valid, my_predictions, average=None).round(2))  # working
check("6.4b", (macro_f1, micro_f1), predicted=my_predictions, y=labels_valid)

# %% [markdown]
"""
**Part c.** The majority-class baseline predicts, for each label, the value that is most common in the training set. Compute its Hamming loss on the validation set, and your model's.
"""

# %%
majority = labels_train.mean() > 0.5  # working
baseline_loss = (labels_valid != majority).to_numpy().mean()  # solution
my_loss = hamming_loss(labels_valid, my_predictions)  # solution
check("6.4c", (baseline_loss, my_loss), predicted=my_predictions, y=labels_valid)

# %% [markdown]
"""
[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- "The F1" of many classes is not one thing. Say which average, and show the classes that matter.
- The macro average gives each class the same weight. The weighted and micro averages follow the large classes.
- With several labels, Hamming loss counts the wrong cells and exact match counts the perfect rows.
- Every task has baselines: no tags, a blank page, the unchanged input, or a simple rule. Measure them first.

## Further reading <!-- reading -->

- Marina Sokolova and Guy Lapalme, *A systematic analysis of performance measures for classification tasks* (2009). It compares metrics for binary, multiclass and multilabel tasks, with micro and macro averages.
- Aurélien Géron, *Hands-On Machine Learning with Scikit-Learn, Keras, and TensorFlow*, chapter 3. Lessons 2 to 6 are based on the outline of that chapter, including the labels "large" and "odd" and the noisy digits.

[[next]]
"""
