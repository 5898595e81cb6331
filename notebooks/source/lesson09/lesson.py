# %% [markdown]
"""
# [[title]]

<!-- slide: "At least 99% sure to leave"
A churn model says this of **{{568|very_sure.sum()}}** customers.

In fact, **{{280|np.sum(~bayes.truth[very_sure])}}** of them stay.

Yet it ranks well, with an AUC of {{0.81|ek.roc_auc(bayes)}}.
-->

A churn model marks {{568|very_sure.sum()}} customers as at least 99% sure to leave. You would expect at most five or six of them to stay. In fact {{280|np.sum(~bayes.truth[very_sure])}} stay.

The model ranks well, with an AUC of {{0.81|ek.roc_auc(bayes)}}: its discrimination is good. But lesson 7's formula treats a score as a probability, and so does anyone who reads "99%". How do you find out whether that is safe?

After this lesson you can: <!-- aims -->

- draw and read a reliability diagram;
- measure probabilities with the Brier score, log loss and the expected calibration error;
- recalibrate a model with two classes or with many, and say what that does to its decisions.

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
## Check the forecasts in groups

<!-- slide: Check forecasts in groups
A model is **calibrated** if about 80% of the cases that get 0.8 are positive, and likewise for every value.

[[code]]

[[output]]
-->

One forecast of 0.8 cannot be checked: the thing happens or it does not. Many can. A model is **calibrated** if, of the cases to which it gives 0.8, about 80% are positive, and likewise for every other value.

Here are ten forecasts. We group them by their value, and see what happened.
"""

# %%
forecast = np.array([0.2, 0.2, 0.2, 0.2, 0.2, 0.8, 0.8, 0.8, 0.8, 0.8])
happened = np.array([0, 0, 0, 0, 1, 1, 1, 1, 0, 0])

for value in (0.2, 0.8):
    print(f"forecast {value}: observed {happened[forecast == value].mean():.1f}")

# %% [markdown]
"""
The low forecasts were exactly right, and the high ones were too high, although five cases prove little. Real scores are nearly all different, so we group them into ranges called **bins**. Both libraries do that.
"""

# %%
from sklearn.calibration import calibration_curve

observed, predicted = calibration_curve(happened, forecast, n_bins=2, strategy="uniform")
print("scikit-learn: predicted", predicted, "observed", observed)

ek.reliability(ek.Scores(happened, forecast), bins=2)

# %% [markdown]
"""
## Three churn models

We return to lesson 1's phone company. This time we set aside one more part of the data, a **calibration set**, which we will use later to correct the probabilities.
"""

# %%
from sklearn.model_selection import train_test_split

customers = ek.datasets.churn()
X = pd.get_dummies(customers.drop(columns=["churn", "total_charges"]), drop_first=True)
y = customers["churn"] == "Yes"


def split(X, y, share):
    return train_test_split(X, y, test_size=share, stratify=y, random_state=0)


X_rest, X_test, y_rest, y_test = split(X, y, 1 / 5)
X_fit, X_valid, y_fit, y_valid = split(X_rest, y_rest, 1 / 4)
X_train, X_calib, y_train, y_calib = split(X_fit, y_fit, 1 / 3)

# %% [markdown]
"""
<!-- slide: Three models predict who leaves the phone company
- **Plain:** a logistic regression.
- **Weighted:** the same with *class weights*. In training, the few leavers count as much as the many stayers.
- **Naive Bayes:** it treats each feature as independent evidence. This is the model that was "99% sure".
-->

The first model is lesson 1's logistic regression. The second is the same with **class weights**, a popular setting for imbalanced data, which makes the few leavers count as much in training as the many stayers. The third is **naive Bayes**, which treats each feature as independent evidence, even when several say the same thing.
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def logistic_model(**options):
    return make_pipeline(
        StandardScaler(), LogisticRegression(solver="newton-cholesky", **options)
    )


def validated(model):
    return ek.Scores(y_valid, model.predict_proba(X_valid)[:, 1])


weighted_model = logistic_model(class_weight="balanced").fit(X_train, y_train)
weighted = validated(weighted_model)
plain_model = logistic_model().fit(X_train, y_train)
plain = validated(plain_model)
bayes_model = GaussianNB().fit(X_train, y_train)
bayes = validated(bayes_model)

very_sure = bayes.score >= 0.99
stayed = np.sum(very_sure & ~bayes.truth)
print(f"naive Bayes gives {very_sure.sum()} customers 0.99 or more, and {stayed} of them stay")

# %% [markdown]
"""
<!-- slide: A calibrated model follows the diagonal
[[figure]]

In a **reliability diagram**, each dot is a **bin**: a group of customers with similar forecasts.
-->

A **reliability diagram** plots each bin's observed share against its mean forecast. A calibrated model follows the diagonal. We use eight bins with equal numbers of customers (`"quantile"`). The thin bars show how far chance could move each point; lesson 10 explains them.
"""

# %%
models = {"plain": plain, "weighted": weighted, "naive Bayes": bayes}

fig, panels = plt.subplots(1, 3, figsize=(9.5, 3.5))
for ax, (name, scores) in zip(panels, models.items(), strict=True):
    ek.plot.reliability({name: scores}, ax, bins=8, strategy="quantile")
show("Three reliability diagrams: on the diagonal, below it, and far below it on the right.")

# %% [markdown]
"""
The plain model stays near the diagonal.

<!-- slide: Class weights make the forecasts too high
The model was trained as if leaving were as common as staying.

Its forecasts average **{{0.41|weighted.score.mean()}}**, but only **{{0.27|y_valid.mean()}}** of the customers leave.
-->

The weighted model lies *below* the diagonal: its forecasts are too high. With the weights, it was trained as if leaving were as common as staying. Its forecasts average {{0.41|weighted.score.mean()}}, but only {{0.27|y_valid.mean()}} of the customers leave. **Resampling** has a similar effect. That means changing the class mix of the training set, by repeating rare cases or by dropping common ones.

<!-- slide: Naive Bayes is overconfident
Most of its forecasts are near 0 or 1, and reality is far less extreme.

One cause: {{six|X.T.duplicated().sum() == 6}} features are copies of another, so it counts the same evidence again and again.
-->

Naive Bayes puts {{most|np.mean(abs(bayes.score - 0.5) > 0.45) > 0.5}} of its forecasts near 0 and 1, and reality is far less extreme, especially at the top. It is **overconfident**. One cause is that {{six|X.T.duplicated().sum() == 6}} of our features are exact copies of another (they all say "no internet service"), so the same evidence counts several times.

### Exercise 9.1 <!-- exercise -->

A model gives 0.9 to each of 200 customers, and 120 of them leave. How many *more* leavers did the model expect than there were?
"""

# %%
too_many = 0.9 * 200 - 120  # solution
check("9.1", too_many)

# %% [markdown]
"""
## One number for probabilities

<!-- slide: Two metrics score probabilities
[[code]]

These are the **Brier score** and **log loss**. For both, lower is better. Log loss punishes a confident mistake far more.
-->

Two metrics score each forecast against what happened, with no bins and no threshold. For both, lower is better.

The **Brier score** is the mean squared gap between the forecast and the outcome, 1 or 0. **Log loss** takes the probability p that the model gave to what really happened, computes −ln(p), and averages that over the cases.
"""

# %%
from sklearn.metrics import brier_score_loss, log_loss

brier = np.mean((forecast - happened) ** 2)
given_to_outcome = np.where(happened == 1, forecast, 1 - forecast)
loss = np.mean(-np.log(given_to_outcome))

print(f"Brier     by hand {brier:.3f}   sklearn {brier_score_loss(happened, forecast):.3f}")
print(f"log loss  by hand {loss:.3f}   sklearn {log_loss(happened, forecast):.3f}")

# %% [markdown]
"""
They differ in how they treat a confident mistake. If you give 0.01 to something that happens, that case adds {{0.98|0.99**2}} to the sum for the Brier score, and {{4.6|-np.log(0.01)}} to the sum for log loss. If you give it 0, it adds 1 and *infinity*.

<!-- slide: Class weights keep the AUC, but spoil the probabilities
[[output]]

The baseline gives everyone the prevalence. It is calibrated, but useless.
-->

Both are **proper scoring rules**: on average, you get the best result by giving the true probability. Their baseline is to give everyone the prevalence of the training set.
"""

# %%
baseline = ek.Scores(y_valid, np.full(len(y_valid), y_train.mean()))


def compared(models):
    measures = {"AUC": ek.roc_auc, "Brier": ek.brier, "log loss": ek.log_loss}
    table = {name: list(map(measure, models.values())) for name, measure in measures.items()}
    return pd.DataFrame(table, index=list(models)).round(3)


compared({**models, "baseline": baseline})

# %% [markdown]
"""
The plain and the weighted model have almost the same AUC and clearly different Brier scores. Naive Bayes ranks far better than the baseline, yet its probabilities are {{worse|ek.brier(bayes) > ek.brier(baseline) and ek.log_loss(bayes) > ek.log_loss(baseline)}}.

Look at the baseline again. It is calibrated, but useless. Good probabilities need both calibration *and* discrimination, and these two metrics reward both. So a lower Brier score does not by itself prove better calibration. For that, look at the diagram.

<!-- slide: Your turn: the baseline's Brier score
[[exercise]]
-->

### Exercise 9.2 <!-- exercise -->

One case in five is positive. What is the Brier score of the baseline that gives every case 0.2?
"""

# %%
baseline_brier = 0.2 * (1 - 0.2) ** 2 + 0.8 * (0 - 0.2) ** 2  # solution
check("9.2", baseline_brier)

# %% [markdown]
"""
## Expected calibration error

<!-- slide: Expected calibration error: the mean gap from the diagonal
[[code]]

Our ten forecasts had gaps of 0 and 0.2, with five cases each. Their **ECE** is {{0.1|ece(ek.Scores(happened, forecast))}}.
-->

Can one number measure calibration alone? Our ten forecasts made two bins of five cases. The gap between forecast and outcome was 0 in one bin and 0.2 in the other, so the mean gap is {{0.1|ece(ek.Scores(happened, forecast))}}.

That is the **expected calibration error** (ECE): the mean size of the gap, where each bin counts in proportion to its cases. Many papers report it, usually with bins of equal width.
"""


# %%
def ece(scores, bins=10):
    table = ek.reliability(scores, bins)
    gaps = abs(table["observed"] - table["predicted"])
    return np.average(gaps, weights=table["count"])


# %% [markdown]
"""
<!-- slide: ECE depends on the bins, and favours the useless baseline
[[output]]

For "simulated", we drew each outcome with the forecast's probability. It is perfectly calibrated, yet its ECE is not 0.
-->

To judge the results, we need to know what a perfectly calibrated model would get. So we simulate one. We keep the plain model's forecasts, and draw a new outcome for each customer with exactly that probability.
"""

# %%
rng = np.random.default_rng(0)
simulated = ek.Scores(rng.random(len(plain.score)) < plain.score, plain.score)

errors = {
    name: {f"{bins} bins": ece(scores, bins) for bins in (10, 100)}
    for name, scores in {**models, "baseline": baseline, "simulated": simulated}.items()
}
pd.DataFrame(errors).T.round(3)

# %% [markdown]
"""
ECE puts our three models in the same order as the diagrams do. But the table also shows three faults.

- **It depends on the bins.** The plain model gets {{0.018|ece(plain)}} or {{0.069|ece(plain, 100)}} for the same forecasts. In a wide bin, errors in opposite directions cancel. In a narrow bin, there are few cases, and chance makes the gap larger.
- **Chance alone raises it above 0.** The simulated model is perfectly calibrated, and yet it gets {{0.028|ece(simulated)}}, which is more than the plain model. With only 100 customers and ten bins, it would get about {{0.08|np.mean([ece(ek.Scores(np.random.default_rng(seed).random(100) < plain.score[:100], plain.score[:100])) for seed in range(100)])}} on average.
- **It ignores discrimination.** The useless baseline has the {{best|all(errors["baseline"]["10 bins"] <= row["10 bins"] for row in errors.values())}} ECE of all. So do not choose a model by ECE alone.

Compare ECEs only with the same bins and the same number of cases. Report the Brier score or log loss beside them, and show the diagram.

## Explore: transform the scores

<!-- slide: Transform the forecasts with a line in log odds
A probability of 0.8 has **odds** of 0.8 / 0.2 = 4, and **log odds** of ln(4) = {{1.39|np.log(4)}}.

[[quote]]

A slope above 1 pushes the forecasts towards 0 and 1. The intercept moves them all up or all down.
-->

The **odds** of a probability p are p / (1 − p). A probability of 0.8 has odds of 4, and odds / (1 + odds) gives the probability back. The natural logarithm of the odds is the **log odds**, which is 0 for a probability of one half.

The explorer transforms the plain model's probabilities with a straight line in log odds:

> new log odds = intercept + slope × log odds

A *slope* above 1 pushes the forecasts towards 0 and 1, and a slope below 1 pulls them towards one half. The *intercept* moves them all up or all down.

<!-- slide: Predict: push every forecast towards 0 or 1
We raise the slope for the plain model. Which numbers change?

- [ ] AUC, the Brier score and log loss
- [x] The Brier score and log loss
- [ ] Only AUC

AUC stays at {{0.843|ek.roc_auc(plain)}}, because the order of the customers does not change.
-->

**Predict first.** Move the slope to its highest value. Which of the three numbers will change: AUC, the Brier score or log loss? <!-- predict -->
"""

# %%
ek.explore.bend(plain)

# %% [markdown]
"""
<details><summary>Which numbers change?</summary>

The Brier score rises, and log loss rises more. AUC stays at {{0.843|ek.roc_auc(plain)}}. The curve on the left always rises, so the order of the customers does not change, and AUC depends only on the order. The same is true of AP, and of every other measure of ranking.
</details>

### Things to try <!-- try -->

<details><summary>1. Put the slope back to 1. Which intercept gives a diagram like that of the weighted model?</summary>

About 1.1, which multiplies the odds by 3. There are {{2.8|(~y_train).sum() / y_train.sum()}} stayers for each leaver, and the weights multiply the odds by about that much. For this model, the weights have much the same effect as a lower threshold, but they also spoil the probabilities.
</details>

<details><summary>2. Put the intercept back to 0, and choose a slope below 1. What shape is the diagram?</summary>

It is steeper than the diagonal. The forecasts stay near one half, and the outcomes are more extreme than the forecasts. Such a model is underconfident. The diagram of an overconfident model is flatter than the diagonal.
</details>

> **A good place for a break.** [[notebook: When you come back, run the cells above again.]]

## Recalibration

<!-- slide: In log odds, the weighted model is about 1 too high
[[output]]

We learn a correction from the **calibration set**, which was kept out of training.
-->

A transformation can also correct probabilities. That is called **recalibration**, and we learn the transformation from the calibration set. The training set is unsafe for this. A flexible model is right more often there than on new cases, so the corrected forecasts would be overconfident.

Which transformation does the weighted model need? Put the calibration customers into five bins, and turn each bin's two numbers into log odds. SciPy's `logit` does that.
"""

# %%
from scipy.special import logit

on_calib = ek.Scores(y_calib, weighted_model.predict_proba(X_calib)[:, 1])
groups = ek.reliability(on_calib, bins=5, strategy="quantile")[["predicted", "observed"]]
groups.join(logit(groups).add_suffix(" log odds")).round(2)

# %% [markdown]
"""
<!-- slide: Sigmoid calibration, or Platt scaling, fits a line to correct it
[[figure]]

It is a logistic regression on one feature. Here the slope is {{0.91|slope}}, and the intercept is {{−1.05|intercept}}.
-->

In the last bin, the model says {{0.85|groups["predicted"].iloc[-1]}}, and {{0.70|groups["observed"].iloc[-1]}} of the customers leave. In log odds, those are {{1.75|logit(groups["predicted"].iloc[-1])}} and {{0.82|logit(groups["observed"].iloc[-1])}}. The forecast is too high by about 1, and the five gaps range from {{0.7|(logit(groups["predicted"]) - logit(groups["observed"])).min()}} to {{1.4|(logit(groups["predicted"]) - logit(groups["observed"])).max()}}. So a straight line in log odds, like the explorer's, can correct most of the error.

A logistic regression fits exactly such a line, and it needs no bins. Its one feature is the model's log odds, from `decision_function`.
"""

# %%
log_odds = weighted_model.decision_function(X_calib)
line = LogisticRegression(solver="newton-cholesky").fit(log_odds.reshape(-1, 1), y_calib)
slope, intercept = line.coef_.item(), line.intercept_.item()
print(f"slope {slope:.2f}   intercept {intercept:.2f}")

ends = np.array([-3.5, 2.5])
fig, ax = plt.subplots(figsize=(6, 3.5))
ax.plot(logit(groups["predicted"]), logit(groups["observed"]), "o", label="the five bins")
ax.plot(ends, intercept + slope * ends, label="the fitted line")
ax.plot(ends, ends, "-", color="grey", linewidth=0.8, label="perfect")
ax.set(xlabel="predicted log odds", ylabel="observed log odds")
ax.legend()
show("Five dots lie near a straight line, which runs about 1 below the diagonal.")

# %% [markdown]
"""
Now follow one forecast through the line.

1. The model says 0.8, which has log odds of {{1.39|logit(0.8)}}.
2. The line gives {{−1.05|intercept}} + {{0.91|slope}} × {{1.39|logit(0.8)}}, which is about {{0.2|intercept + slope * logit(0.8)}}.
3. Those log odds are a probability of {{0.55|line.predict_proba([[logit(0.8)]])[0, 1]}}. That is the corrected forecast.

This method is called **sigmoid** calibration, or **Platt scaling**. The line's two numbers are the **calibration slope** and **intercept**, and a calibrated model has a slope of 1 and an intercept of 0. A slope well below 1 means that the model is overconfident. Ours is close to 1, so the intercept does most of the work. It divides the odds by nearly 3, which undoes the class weights. (Medical papers usually fit the intercept separately, with the slope fixed at 1.)

<!-- slide: Isotonic calibration fits a step function instead
[[figure]]

Both correct the weighted model. The steps need more data, and create ties.
-->

**Isotonic** calibration fits a step function instead, of any shape that never goes down. It can correct more kinds of error, but it needs more data. `CalibratedClassifierCV` offers both methods, and `FrozenEstimator` tells it not to train the model again.
"""

# %%
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator

calibrated = {
    method: CalibratedClassifierCV(FrozenEstimator(weighted_model), method=method)
    for method in ("sigmoid", "isotonic")
}
sigmoid, isotonic = (validated(model.fit(X_calib, y_calib)) for model in calibrated.values())
versions = {"weighted": weighted, "sigmoid": sigmoid, "isotonic": isotonic}  # shown

# %%
fig, (left, right) = plt.subplots(1, 2, figsize=(8.5, 4))
for name, scores in versions.items():
    left.plot(np.sort(weighted.score), np.sort(scores.score), label=name)
left.set(xlabel="the weighted model's probability", ylabel="new probability", box_aspect=1)
ek.plot.reliability(versions, right, bins=8, strategy="quantile")
show("The two methods, a curve and a step function. Both bring the model back to the diagonal.")

# %%
compared(versions)

# %% [markdown]
"""
The left panel shows what each method does to a score. On the right, the sigmoid method is back on the diagonal, with almost the plain model's Brier score. The isotonic one is less smooth.

The sigmoid keeps the order, so its AUC is unchanged. The step function gives whole groups of customers the same value: it has only {{40|len(isotonic.thresholds) - 1}} different scores left. Those ties change the AUC, here only in its fourth decimal, from {{0.8414|ek.roc_auc(weighted)}} to {{0.8410|ek.roc_auc(isotonic)}}.

The step function has also overfitted. Its first and last steps say {{exactly 0 and 1|isotonic.score.min() == 0 and isotonic.score.max() == 1}}, because the calibration customers there all did the same thing. One validation customer who does the opposite is enough to make the log loss {{infinite|np.isinf(ek.log_loss(isotonic))}}. (scikit-learn would move the 0 or 1 slightly and print a finite number.)

### Back to naive Bayes

Now we can correct the model from the opening. `CalibratedClassifierCV` takes its scores from `decision_function` if the model has one. `GaussianNB` has none, so the sigmoid is fitted to its probabilities, not to their log odds.
"""

# %%
naive = FrozenEstimator(bayes_model)
corrected = {
    method: validated(CalibratedClassifierCV(naive, method=method).fit(X_calib, y_calib))
    for method in ("sigmoid", "isotonic")
}
for name, scores in corrected.items():
    now = scores.score[very_sure].mean()
    print(f"{name}: the customers who had 0.99 or more now get {now:.2f} on average")
compared({"naive Bayes": bayes, **corrected, "baseline": baseline})

# %% [markdown]
"""
Of those customers, {{51%|bayes.truth[very_sure].mean()}} left, so both methods are now much nearer to the truth, and both {{beat the baseline's Brier score|all(ek.brier(s) < ek.brier(baseline) for s in corrected.values())}}. This time the isotonic method has the {{better Brier score|ek.brier(corrected["isotonic"]) < ek.brier(corrected["sigmoid"])}}. To this sigmoid, 0.99 and 0.9999 are almost the same number, but a step function can separate them. (The sigmoid rounds the very smallest probabilities to one value, which is why its AUC changes here.)

## What it is worth

<!-- slide: Wrong probabilities spoil the plan
A call gains €80 on a leaver and loses €20 on a stayer, so we call from a probability of 0.2.

[[output]]

A model *expects* the gain that its probabilities predict.
-->

A call gains €80 on a leaver and loses €20 on a stayer, so lesson 7's formula says to call from a probability of 20 / (20 + 80). Apply it to the weighted model, before and after sigmoid calibration, and to the plain model.
"""

# %%
payoff = ek.Payoff(tp=80, fp=-20)

for name, scores in {"weighted": weighted, "sigmoid": sigmoid, "plain": plain}.items():
    counts = scores.at(0.2)
    expected = np.sum(100 * scores.score[scores.score >= 0.2] - 20)  # 80 p - 20 (1 - p)
    gain = payoff(counts)
    print(f"{name:9} calls {counts.flagged}   expects {expected:,.0f}   gains {gain:,.0f}")

# %% [markdown]
"""
With scores that are too high, we call too many customers, and lose some of the gain. The harm to planning is greater: the weighted model expects €{{35,000|np.round(np.sum(100 * weighted.score[weighted.score >= 0.2] - 20), -3)}}, about twice what it really gains. After recalibration, the expected gain is much nearer to the real one.

A search for the best threshold would also have corrected the decisions, since the ranking was good. You need calibration when the *number* itself is used: in a forecast, in a formula, or by a person who reads it.

<!-- slide: Leave out the weights, and move the threshold
The plain model needs no repair. Its Brier score is {{0.137|ek.brier(plain)}}, and the recalibrated model's is {{0.138|ek.brier(sigmoid)}}.

Do you want to flag more leavers? The plain model at a threshold of {{0.27|y_train.mean()}} and the weighted model at 0.5 agree on {{99%|np.mean((plain.score >= y_train.mean()) == (weighted.score >= 0.5))}} of the customers.
-->

Now look at the last row. The plain model does as well as the recalibrated one, with no repair. (The small difference between them changes sign on other splits.) The weights gave us nothing that a threshold cannot give: the weighted model at 0.5 and the plain model at the prevalence, {{0.27|y_train.mean()}}, make the same decision for {{99%|np.mean((plain.score >= y_train.mean()) == (weighted.score >= 0.5))}} of the customers.

So **leave out the weights, and move the threshold**. Recalibration is for a model that you cannot train again, or one that is badly calibrated even without weights, such as naive Bayes. Lesson 16 returns to class weights and resampling.

### The test, once

We keep the plain model.
"""

# %%
test = ek.Scores(y_test, plain_model.predict_proba(X_test)[:, 1])
print(f"Brier {ek.brier(test):.3f}")
print(f"leavers expected {test.score.sum():.0f}, observed {test.truth.sum()}")

# %% [markdown]
"""
On new customers, the Brier score is about the same, and the expected total is close to the real one. (To check each bin, draw the diagram again.) A model can lose its calibration when the prevalence changes, so check again whenever the population changes.

### Exercise 9.3 <!-- exercise -->

To train faster, someone kept all the positives and only one negative in ten. This resampling multiplies the model's odds by 10. The model gives a case 0.8. What probability should you report for the real population?
"""

# %%
odds = 0.8 / (1 - 0.8) / 10  # working
real_probability = odds / (1 + odds)  # solution
check("9.3", real_probability)

# %% [markdown]
"""
## Many classes

<!-- slide: With many classes, check the top probability
A model reads handwritten digits. Its **confidence** is the probability of the digit that it predicts.

[[output]]

**Top-label calibration:** of the predictions with confidence 0.8, about 80% should be right.
-->

A model that reads handwritten digits gives ten probabilities for each image. It predicts the digit with the highest one, and that probability is its **confidence**. Of the predictions with a confidence of 0.8, about 80% should be right. This is **top-label calibration**, also called confidence calibration.

That is a question with two classes again: the score is the confidence, and "positive" means that the prediction was right. So all our tools work. We try them on a logistic regression with little regularisation (a large `C`), which gets {{all|reader.score(pixels[:1000], digits[:1000]) == 1}} of its 1,000 training images right.
"""

# %%
pixels, digits = ek.datasets.mnist("train")
pixels, digits = pixels[:5000] / 255, digits[:5000]
pixels_calib, digits_calib = pixels[1000:3000], digits[1000:3000]
pixels_valid, digits_valid = pixels[3000:], digits[3000:]

reader = LogisticRegression(C=100, solver="newton-cg", tol=1e-8)
reader.fit(pixels[:1000], digits[:1000])


def top_label(probabilities):
    return ek.Scores(probabilities.argmax(axis=1) == digits_valid, probabilities.max(axis=1))


original = top_label(reader.predict_proba(pixels_valid))
print(f"mean confidence {original.score.mean():.2f}   accuracy {original.truth.mean():.2f}")

# %% [markdown]
"""
<!-- slide: A higher temperature lowers the confidence
The model's raw scores are **logits**. **Softmax** turns them into probabilities. First we divide them by a **temperature**.

[[code]]

[[output]]
-->

The model is overconfident, as large neural networks often are. To correct it, we need to know where its probabilities come from. It computes a raw score for each class, called a **logit**. The **softmax** function takes `exp` of each logit, and divides the results by their sum, so that they add up to 1.

Here are the logits of three classes. See what happens if we first divide them all by one number, the **temperature**.
"""

# %%
from scipy.special import softmax

logits = np.array([4, 2, 0])
for temperature in (1, 2, 4):
    print(f"temperature {temperature}:", softmax(logits / temperature).round(2))

# %% [markdown]
"""
<!-- slide: Temperature scaling corrects the confidence
[[figure]]

A temperature of {{2.4|temperature}} has the lowest log loss on a calibration set. The digits stay the same.
-->

A temperature above 1 lowers the confidence, but the first class stays on top. **Temperature scaling** chooses the temperature with the lowest log loss on the calibration set. With two classes, it is Platt scaling with a slope of 1 / temperature and no intercept.
"""

# %%
logits_calib = reader.decision_function(pixels_calib)


def loss_at(temperature):
    return log_loss(digits_calib, softmax(logits_calib / temperature, axis=1))


temperature = min(np.arange(5, 51) / 10, key=loss_at)  # tries 0.5, 0.6, ... 5.0
scaled = top_label(softmax(reader.decision_function(pixels_valid) / temperature, axis=1))

fig, panels = plt.subplots(1, 2, figsize=(8, 3.8))
for ax, scores, used in zip(panels, (original, scaled), (1, temperature), strict=True):
    ek.plot.reliability({f"temperature {used}": scores}, ax, bins=8, strategy="quantile")
    ax.set(xlabel="confidence", ylabel="share of right predictions")
    print(f"temperature {used:.1f}: accuracy {scores.truth.mean():.3f}   ECE {ece(scores):.2f}")
show("Two reliability diagrams of the confidence: below the diagonal, and then close to it.")

# %% [markdown]
"""
One number has removed most of the error. The accuracy is {{exactly the same|(original.truth == scaled.truth).all()}}, because the order of each image's logits cannot change. From version 1.8, scikit-learn offers this as `method="temperature"` in `CalibratedClassifierCV`.

Top-label calibration says nothing about the other nine probabilities, and it mixes all the digits together. If one class matters most, also draw the diagram for that class against the rest.

## Check your understanding

### Question 1 <!-- question -->

A model with an AUC of 0.95 gives a customer 0.87. How likely is the customer to leave?

<details><summary>A. 87%, because the number came from predict_proba.</summary>

No. The method's name promises nothing. Naive Bayes said 0.99 or more about customers of whom {{51%|bayes.truth[very_sure].mean()}} left.
</details>
<details><summary>B. About 87%, because the AUC is so high.</summary>

No. You can transform the scores in many ways and keep the AUC.
</details>
<details><summary>C. You must check the calibration first.</summary> <!-- right -->

Right. Find validation cases with scores near 0.87, and count.
</details>

### Question 2 <!-- question -->

Can calibrating a fixed model's scores change its AUC?

<details><summary>A. Yes, a little, if it creates ties.</summary> <!-- right -->

Right. A transformation that always rises keeps the AUC exactly. A step function does not.
</details>
<details><summary>B. Never, because it only gives the scores new values.</summary>

Not quite. Isotonic calibration gives different scores the same value, and a tied pair counts as half.
</details>
<details><summary>C. Yes, a lot: that is its purpose.</summary>

No. Calibration corrects what the scores mean. It cannot help the model to tell more cases apart.
</details>

### Question 3 <!-- question -->

Of all customers, 27% leave. A model gives every customer 0.27. Which is true?

<details><summary>A. It is calibrated, and no help in choosing whom to call.</summary> <!-- right -->

Right. Of those given 0.27, just that share leave. Its AUC is one half.
</details>
<details><summary>B. It is badly calibrated, since each customer either leaves or stays.</summary>

No. Calibration is about groups of forecasts, and this group's is right.
</details>
<details><summary>C. It has the best possible Brier score.</summary>

No. It is the baseline. A calibrated model that tells customers apart scores better.
</details>
"""

# %% [markdown]
"""
## Task: correct a colleague's probabilities <!-- task -->

### Exercise 9.4 <!-- exercise -->

A colleague has trained a forest with class weights to predict who buys a savings deposit. The sales team reads its scores as probabilities. [[no slide: The next cell builds it, and keeps a calibration set and a validation set for you.]]
"""

# %%
from sklearn.calibration import CalibrationDisplay
from sklearn.ensemble import RandomForestClassifier

bank = ek.datasets.bank()
features = pd.get_dummies(bank[["age", "job", "balance", "housing", "loan", "poutcome"]])
labels = bank["deposit"] == "yes"
features_train, rest, labels_train, labels_rest = split(features, labels, 1 / 2)
features_calib, features_valid, labels_calib, labels_valid = split(rest, labels_rest, 1 / 2)

forest = RandomForestClassifier(
    50, min_samples_leaf=20, class_weight="balanced", random_state=0
)
before = forest.fit(features_train, labels_train).predict_proba(features_valid)[:, 1]
training_scores = ek.Scores(labels_train, forest.predict_proba(features_train)[:, 1])

# %% [markdown]
"""
**Part a.** Draw a reliability diagram of the validation scores, `before`, with both axes named. scikit-learn's call is `CalibrationDisplay.from_predictions`. Are the forecasts too high or too low?
"""

# %%
draw = CalibrationDisplay.from_predictions  # working
my_plot = draw(labels_valid, before, n_bins=5, strategy="quantile")  # solution
show("A reliability diagram that lies far below the diagonal.")  # working
check("9.4a", my_plot, scores=before, y=labels_valid)

# %% [markdown]
"""
**Part b.** Recalibrate the forest without training it again, and compute the new probabilities of the validation customers.
"""

# %%
fixed = CalibratedClassifierCV(FrozenEstimator(forest))  # working
fixed.fit(features_calib, labels_calib)  # working
after = fixed.predict_proba(features_valid)[:, 1]  # solution
check("9.4b", after, before=before, y=labels_valid, train=training_scores)

# %% [markdown]
"""
**Part c.** Compute the Brier score before and after, and that of the baseline. Give three decimals. Which of your two versions beats the baseline?
"""

# %%
brier_before = brier_score_loss(labels_valid, before)  # solution
brier_after = brier_score_loss(labels_valid, after)  # solution
brier_baseline = np.mean((labels_train.mean() - labels_valid) ** 2)  # solution
briers = brier_before, brier_after, brier_baseline
check("9.4c", briers, before=before, after=after, y=labels_valid)

# %% [markdown]
"""
[[notebook: ## Your progress]]
"""

# %%
progress()

# %% [markdown]
"""
## What to remember <!-- summary -->

- Trust a score as a probability only after checking its reliability diagram. AUC cannot tell you.
- The Brier score and log loss reward both calibration and discrimination. ECE measures only calibration, and depends on the bins.
- Class weights distort probabilities. Leave them out, and move the threshold.
- Recalibrate on data that the model did not train on, and check on yet other data. With many classes, try temperature scaling.

## Further reading <!-- reading -->

- Alexandru Niculescu-Mizil and Rich Caruana, *Predicting good probabilities with supervised learning* (2005). It shows the typical errors of many kinds of model, and compares Platt scaling with isotonic calibration.
- Ben Van Calster and others, *Calibration: the Achilles heel of predictive analytics* (2019). It explains the calibration slope and intercept for medical readers.
- Chuan Guo and others, *On calibration of modern neural networks* (2017). It measures neural networks with ECE, and finds that temperature scaling corrects them on most of its data sets.

[[next]]
"""
