"""Right and wrong answers to lesson 5, with which the tests try its checks."""

import numpy as np
from sklearn import metrics as sk


def ovo(t):
    from sklearn.utils.multiclass import _ovr_decision_function

    margins = -t[["cat_dog", "cat_fox", "dog_fox"]].to_numpy()
    best = _ovr_decision_function(margins > 0, margins, 3).argmax(axis=1)
    return sk.accuracy_score(t.truth, np.array(["cat", "dog", "fox"])[best])


def ova(t):
    return np.array(["cat", "dog", "fox"])[t.iloc[:, 1:4].to_numpy().argmax(axis=1)]


def predicted_by(model):
    return f"my_model = {model}\nmy_predictions = my_model.predict(X_batch)"


# For each exercise: right answers, then each mistake under words of its diagnosis.
ANSWERS = {
    "5.1": (
        [325, sum(range(26))],
        {"OvA": 26, "same pair": 650, "includes": 351, "not meet itself": 338},
    ),
    "5.2": (["dog", " Dog."], {"first": "cat", "clearest": "fox"}),
    "5.3": (
        [150],
        {
            "OvA": 400,
            "part of the rows": 600,
            "square": 300,
            "two classes": 37.5,
            "one pairwise": 25,
        },
    ),
    "5.4": (
        [[[20, 5], [15, 60]]],
        {"swapped": [[20, 15], [5, 60]], "diagonal": [[20, 5], [15, 55]]},
    ),
}

# For each part of the task: other right code, then wrong code under words of its reply.
ATTEMPTS = {
    "5.5a": (
        [
            predicted_by("a_forest().fit(X_train, y_train)"),
            predicted_by("a_tree(5).fit(X_train, y_train)"),
            """
my_model = KNeighborsClassifier(3, weights="distance").fit(X_train, y_train)
my_predictions = list(my_model.predict(X_batch))
""",
            """
from sklearn.tree import DecisionTreeClassifier
my_model = DecisionTreeClassifier(max_features="sqrt", random_state=0).fit(
    X_train, y_train
)
my_predictions = pd.Series(my_model.predict(X_batch))
""",
            """
from sklearn.ensemble import RandomForestClassifier
my_model = RandomForestClassifier(10, random_state=0).fit(X_train, y_train)
my_predictions = my_model.predict_proba(X_batch).argmax(axis=1)
""",
        ],
        {
            "is linear": predicted_by("library_ova"),
            "validation rows": predicted_by("a_forest(max_depth=5).fit(X_batch, y_batch)"),
            "model is linear": "from sklearn.decomposition import PCA\n"
            + predicted_by("make_pipeline(PCA(20), binary_model()).fit(X_train, y_train)"),
            "are right": "my_predictions = my_predictions[::-1]",
            "not the predictions": "my_predictions = ovo[kept]",
            "too good": "my_predictions = y_batch",
            "one digit for each": "my_predictions = y_train",
            "training set alone": """
my_model = KNeighborsClassifier().fit(X_batch, y_batch)
my_predictions = my_model.predict(X_batch)
""",
            "like the lesson's": """
my_model = library_ovo
my_predictions = my_model.predict(X_batch)
""",
            "in their order": """
my_model = KNeighborsClassifier().fit(X_train, y_train)
my_predictions = my_model.predict(X_valid[: len(X_batch)])
""",
        },
    ),
    "5.5b": (
        [
            "worst_pair = pd.DataFrame([worst_pair])",
            'worst_pair = dict(zip(["true", "predicted"], worst_pair))',
            "worst_pair = [str(digit) for digit in worst_pair]",
            """
shares = confusion_matrix(y_batch, my_predictions, normalize="true")
np.fill_diagonal(shares, 0)
worst_pair = list(divmod(shares.argmax(), 10))
""",
            """
shares = pd.crosstab(y_batch, my_predictions, normalize="index").stack()
worst_pair = shares[[true != read for true, read in shares.index]].idxmax()
""",
            """
shares = confusion_matrix(y_batch, my_predictions, normalize="true") * (
    1 - np.eye(10)
)
worst_pair = np.where(shares == shares.max())
""",
        ],
        {
            "true digit first": "worst_pair = worst_pair[::-1]",
            "largest count": """
counted = confusion_matrix(y_batch, my_predictions) * ~np.eye(10, dtype=bool)
worst_pair = divmod(counted.argmax(), 10)
""",
            "share of a column": """
shares = confusion_matrix(y_batch, my_predictions, normalize="pred")
worst_pair = divmod((shares * (1 - np.eye(10))).argmax(), 10)
""",
            "diagonal": "worst_pair = 1, 1",
            "Divide each row": """
cells = confusion_matrix(y_batch, my_predictions) * (1 - np.eye(10))
worst_pair = divmod(cells.argmax(), 10)
""",
            "it is the row": """
shares = confusion_matrix(y_batch, my_predictions, normalize="true") * (
    1 - np.eye(10)
)
worst_pair = divmod(shares.argmax(), 10)[::-1]
""",
            "correct answers": """
worst_pair = divmod(
    confusion_matrix(y_batch, my_predictions, normalize="true").argmax(), 10
)
""",
        },
    ),
    "5.5c": (
        [
            "confused_images = confused_images[:12]",
            "confused_images = list(confused_images.reshape(-1, 28, 28))",
            """
confused_images = [
    image
    for image, true, read in zip(X_batch, y_batch, my_predictions)
    if (true, read) == tuple(worst_pair)
]
""",
            """
confused_images = X_batch[
    (y_batch == worst_pair[0]) & (my_predictions == worst_pair[1])
].reshape(-1, 28, 28)
""",
            "confused_images = pd.DataFrame(confused_images[::-1])",
        ],
        {
            "themselves": "confused_images = np.flatnonzero(in_cell)",
            "several cells": "confused_images = X_batch[y_batch == worst_pair[0]]",
            "predicted digit too": """
confused_images = X_batch[(y_batch == worst_pair[0]) & (my_predictions != y_batch)]
""",
            "not the images": """
confused_images = X_valid[
    np.flatnonzero((y_batch == worst_pair[0]) & (my_predictions == worst_pair[1]))
]
""",
            "use &": """
confused_images = X_batch[
    (y_batch == worst_pair[0]) | (my_predictions == worst_pair[1])
]
""",
        },
    ),
    "5.5d": (
        [
            """
least_trusted = sk.precision_score(y_batch, my_predictions, average=None).argmin()
""",
            """
least_trusted = (
    pd.Series(y_batch == my_predictions).groupby(my_predictions).mean().idxmin()
)
""",
            """
from sklearn.metrics import classification_report
report = classification_report(y_batch, my_predictions, output_dict=True)
least_trusted = min("0123456789", key=lambda digit: report[digit]["precision"])
""",
        ],
        {
            "lowest recall": "least_trusted = ek.recall(per_digit).argmin()",
            "from 0 to 9": "least_trusted = ek.precision(per_digit).min()",
            "by the column": """
from sklearn.metrics import recall_score
least_trusted = recall_score(y_batch, my_predictions, average=None).argmin()
""",
            "digit itself": """
from sklearn.metrics import precision_score
least_trusted = precision_score(y_batch, my_predictions, average=None).min()
""",
            "most false positives": """
least_trusted = np.bincount(my_predictions[my_predictions != y_batch]).argmax()
""",
        },
    ),
}

# For each homework question: another way to compute its answer.
SECOND_METHODS = {
    "5a": lambda t: sk.accuracy_score(t.truth, ova(t)),
    "5b": ovo,
    "5c": lambda t: sk.precision_score(t.truth, ova(t), average=None)[2],
}
