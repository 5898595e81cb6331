"""Right and wrong answers to lesson 1, with which the tests try its checks."""

import ipywidgets as widgets
import numpy as np
from sklearn import metrics as sk

import evalkit as ek


def wired(text):
    slider, label = widgets.IntSlider(9, min=0, max=10), widgets.Label("Move it.")
    slider.observe(lambda change: setattr(label, "value", text(change.new)), "value")
    return slider, label


def priced(truth, predicted, prices):
    return np.sum(sk.confusion_matrix(truth, predicted) * prices)


# For each exercise: right answers, then each mistake under words of its diagnosis.
ANSWERS = {
    "1.1": (
        [
            ek.Counts(tp=20, fp=3, fn=7, tn=50),
            {"TP": 20, "FP": "3", "FN": 7.0, "TN": 50},
        ],
        {
            "course's layout": [[50, 3], [7, 20]],
            "errors are swapped": [[20, 3], [7, 50]],
            "TP and TN": [[50, 7], [3, 20]],
        },
    ),
    "1.2": (
        [ek.fpr, lambda c: round(1 - ek.tnr(c), 2)],
        {
            "flagged": lambda c: c.fp / (c.fp + c.tp),
            "leave out the 100": lambda c: 100 * c.fp / (c.fp + c.tn),
            "all the cases": lambda c: c.fp / c.total,
            "by the positives": lambda c: c.fp / (c.tp + c.fn),
            "brackets": lambda c: c.fp / c.fp + c.tn,
            "FNR": ek.fnr,
            "TNR": ek.tnr,
        },
    ),
    "1.3": (
        [0.1, "10%", 103 / 1035],
        {
            "how many": 103,
            "the calls": 0.35,
            "all customers": 0.073,
            "no call": 0.9,
            "missed": 0.48,
        },
    ),
    "1.4": (
        [380, "380", 380.0],
        {
            "true positives": 180,
            "false positives": 200,
            "not flagged": 780,
            "everyone": 430,
        },
    ),
    "1.5": (
        [
            wired(lambda fp: f"TNR: {1 - fp / 10:.0%}"),
            widgets.HBox(wired(lambda fp: str(1 - fp / 10))),
        ],
        {
            "FPR": wired(lambda fp: f"{fp / 10}"),
            "leavers": wired(lambda fp: f"x={1 - fp / 90:.2f}"),
        },
    ),
}

# For each part of the task: other right code, then wrong code under words of its reply.
ATTEMPTS = {
    "1.6a": (
        [
            "my_model = a_forest().fit(features_train, labels_train)",
            "my_model = GaussianNB().fit(features_train, labels_train)",
            """
from sklearn.ensemble import RandomForestClassifier
my_model = RandomForestClassifier(30, random_state=0).fit(
    features_train, labels_train
)
""",
            """
from sklearn.neighbors import KNeighborsClassifier
my_model = KNeighborsClassifier().fit(
    features_train.to_numpy(), labels_train.to_numpy()
)
""",
            """
my_model = DecisionTreeClassifier(random_state=1).fit(
    features_train, labels_train == "malignant"
)
""",
        ],
        {
            "other features": "my_model = logistic",
            "not been trained": "my_model = GaussianNB()",
            "other names": "my_model = GaussianNB().fit(features_train, labels_train.str[0])",
            "validation rows": "my_model = a_forest().fit(features_valid, labels_valid)",
            "guessing": "my_model = DummyClassifier().fit(features_train, labels_train)",
            "on validation rows": "my_model = a_logistic().fit(features, labels)",
            "set alone": "my_model = a_logistic().fit(features_valid, labels_valid)",
            "not its predictions": "my_model = my_model.predict(features_valid)",
            "Call its `fit`": "my_model = LogisticRegression()",
            "too accurate": """
my_model = DecisionTreeClassifier(random_state=0).fit(features, labels)
""",
            "Use the training set": """
my_model = LogisticRegression().fit(features_valid, labels_valid)
""",
        },
    ),
    "1.6b": (
        [
            """
specificity, sensitivity = sk.recall_score(
    labels_valid, my_predictions, average=None
).round(2)
""",
            """
guess = my_model.predict(features_valid)
sensitivity = recall_score(labels_valid, guess, pos_label="malignant")
specificity = recall_score(labels_valid, guess, pos_label="benign")
""",
            """
rates = pd.crosstab(
    labels_valid, my_model.predict(features_valid), normalize="index"
)
sensitivity, specificity = (
    round(rates.loc["malignant", "malignant"], 2),
    round(rates.loc["benign", "benign"], 2),
)
""",
            """
specificity, sensitivity = recall_score(
    labels_valid, my_model.predict(features_valid), average=None
)
""",
        ],
        {
            "swapped": "sensitivity, specificity = specificity, sensitivity",
            "churn model": "sensitivity, specificity = tpr(valid), tnr(valid)",
            "is FPR": "specificity = ek.fpr(counts)",
            "Which class": """
tp, fn, fp, tn = confusion_matrix(
    labels_valid, my_model.predict(features_valid)
).ravel()
sensitivity, specificity = tp / (tp + fn), tn / (tn + fp)
""",
            "on the training set": """
counts = ek.Counts.from_labels(
    labels_train, my_model.predict(features_train), positive="malignant"
)
sensitivity, specificity = ek.tpr(counts), ek.tnr(counts)
""",
            "by the columns": """
counts = ek.Counts.from_labels(
    my_model.predict(features_valid), labels_valid, positive="malignant"
)
sensitivity, specificity = ek.tpr(counts), ek.tnr(counts)
""",
        },
    ),
    "1.6c": (
        [
            """
my_plot = sk.ConfusionMatrixDisplay.from_estimator(
    my_model, features_valid, labels_valid, normalize="true"
)
""",
            """
my_plot = ConfusionMatrixDisplay.from_estimator(
    my_model,
    features_valid,
    labels_valid,
    normalize="true",
    values_format=".0%",
    cmap="Blues",
)
""",
            """
my_plot = plt.imshow(
    confusion_matrix(
        labels_valid, my_model.predict(features_valid), normalize="true"
    )
)
""",
            """
my_plot = ConfusionMatrixDisplay(
    100
    * confusion_matrix(
        labels_valid,
        my_model.predict(features_valid),
        labels=["malignant", "benign"],
        normalize="true",
    ),
    display_labels=["malignant", "benign"],
).plot()
""",
        ],
        {
            "are counts": "my_plot = ek.plot.matrix(counts)",
            "each column": 'my_plot = ek.plot.matrix(counts, normalize="predicted")',
            "churn classes": """
my_plot = ek.plot.matrix(counts, names=names, normalize="truth")
""",
            "classes are swapped": """
my_plot = ek.plot.matrix(counts, names=("benign", "malignant"), normalize="truth")
""",
            "sorts the labels": """
my_plot = ConfusionMatrixDisplay.from_predictions(
    labels_valid, my_predictions, normalize="true", display_labels=["malignant", "benign"]
)
""",
            "Pass the plot": "my_plot = counts",
            "divided each column": """
my_plot = ConfusionMatrixDisplay.from_estimator(
    my_model, features_valid, labels_valid, normalize="pred"
)
""",
            "does not show": """
my_plot = ConfusionMatrixDisplay.from_estimator(
    my_model, features_train, labels_train, normalize="true"
)
""",
            "swapped the truth": """
my_plot = ConfusionMatrixDisplay.from_predictions(
    my_model.predict(features_valid), labels_valid, normalize="true"
)
""",
        },
    ),
}

# For each homework question: another way to compute its answer.
SECOND_METHODS = {
    "1a": lambda t: sk.recall_score(t.outcome, t.predicted, pos_label="stayed"),
    "1b": lambda t: 1 - sk.recall_score(t.outcome, t.predicted, pos_label="left"),
    "1c": lambda t: priced(t.outcome, t.predicted, [[70, 0], [-15, 0]]),
}
