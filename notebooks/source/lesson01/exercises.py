"""The answers to the exercises and the task of lesson 1. Reading on spoils them."""

from typing import Any

import numpy as np

from evalkit import metrics
from evalkit._internal.translation import tr
from evalkit.counts import Counts
from evalkit.course.authoring import judging, plots
from evalkit.course.authoring.judging import require
from evalkit.course.authoring.kinds import Function, Matrix, Number, Part, Share, Wiring
from evalkit.datasets import mammography

# The lesson's validation matrix. A test holds the two together.
VALID = Counts(tp=193, fp=103, fn=181, tn=932)


def counts(model: Any, X: Any, y: Any) -> Counts:
    """A model may have learnt the classes as words, or with 1 or True for malignant."""
    predicted, positive = judging.predictions(model, X), ("malignant", tr("malignant"), 1)
    require(
        any(label in positive for label in getattr(model, "classes_", positive)),
        "This model has other names for the classes. Fit it on labels_train as it is.",
    )
    flagged = [label in positive for label in predicted]
    return Counts.from_labels([label in positive for label in y], flagged)


def training_counts(model: Any, X: Any) -> Counts:
    rows = mammography().drop(X.index)
    return counts(model, rows[X.columns], np.where(rows["malignant"], "malignant", "benign"))


def fitted(model: Any, X: Any, y: Any, all_rows: Any) -> None:
    require(
        getattr(model, "n_features_in_", 0) <= X.shape[1],
        "This model was fitted on other features. Fit one on features_train.",
    )
    accuracy = metrics.accuracy(counts(model, X, y))
    require(
        accuracy > 0.62,
        "On features_valid, this model is little better than guessing. "
        "If you scaled the features, put the scaler and the model in a pipeline. "
        "If not, try another model.",
    )
    require(
        accuracy < 0.87,
        "This model is too accurate to be true. Was it trained on the validation rows?",
    )
    judging.not_trained_on(model, (X, y), all_rows)


def rates(answer: Any, model: Any, X: Any, y: Any) -> None:
    c = counts(model, X, y)
    tpr, tnr, seen = metrics.tpr(c), metrics.tnr(c), training_counts(model, X)
    mistakes = {
        "The two are swapped. Which class is positive?": [tnr, tpr],
        "The second is FPR. Specificity is TNR.": [tpr, 1 - tnr],
        "You divided by the columns, or swapped the truth and the predictions.": [
            metrics.precision(c),
            metrics.npv(c),
        ],
        "Those are the rates on the training set. Use the validation set.": [
            metrics.tpr(seen),
            metrics.tnr(seen),
        ],
        "Those are the churn model's rates. Count your own model's predictions.": [
            metrics.tpr(VALID),
            metrics.tnr(VALID),
        ],
    }
    judging.numbers(answer, [tpr, tnr], mistakes)


def named_rows(answer: Any) -> dict[str, list[float]]:
    """The numbers in each row of a drawn matrix, under the name on the axis."""
    ax, written = plots.axes_of(answer), plots.written_numbers(answer)
    ticks = [(t.get_position()[1], t.get_text().lower()) for t in ax.get_yticklabels()]
    if len(ticks) != 2 or len(ax.texts) not in (0, 4):
        return {}
    heights = [text.get_position()[1] for text in ax.texts] or [0, 0, 1, 1]
    return {
        name: [n for n, at in zip(written, heights, strict=True) if abs(at - y) < 0.5]
        for y, name in ticks
    }


def matrix(answer: Any, model: Any, X: Any, y: Any) -> str | None:
    c, numbers = counts(model, X, y), plots.written_numbers(answer)
    cells = np.array([[c.tp, c.fn], [c.fp, c.tn]])

    def shows(values: Any, written: list[float] = numbers) -> bool:
        return len(written) == values.size and any(
            np.allclose(np.sort(written) / unit, np.sort(values, axis=None), atol=0.0051)
            for unit in (1, 100)
        )

    if not shows(cells / cells.sum(axis=1, keepdims=True)):
        require(not shows(cells), "Those are counts. Divide each row by its total.")
        require(not shows(cells / c.total), "Those are shares of all the cases.")
        require(
            not shows(cells / cells.sum(axis=0)),
            "You divided each column, or swapped the truth and the predictions.",
        )
        require(
            False,
            "The plot does not show the four rates of your model on the validation set.",
        )
    rows = named_rows(answer)
    require(
        not {"leaves", tr("leaves")} & set(rows),
        "The numbers are right, but the names are those of the churn classes.",
    )
    positive = ("malignant", tr("malignant"), "positive", tr("positive"))
    row = next((rows[name] for name in rows if name.startswith(positive)), [])
    require(
        shows(cells[0] / c.positives, row) or not shows(cells[1] / c.negatives, row),
        "The numbers are right, but the names of the classes are swapped. Malignant is "
        "positive. evalkit puts that class first, and scikit-learn sorts the labels.",
    )
    if row:
        return None
    return "It shows the four rates. Whether each row has the right name was not checked."


EXERCISES = {
    "1.1": Matrix(
        right=Counts(tp=20, fp=3, fn=7, tn=50),
        why="scikit-learn sorts the labels, so the negatives come first.",
        mistakes=[
            (
                Counts(tp=50, fp=7, fn=3, tn=20),
                "That is this course's layout. Which label does scikit-learn put first?",
            ),
            (
                Counts(tp=20, fp=7, fn=3, tn=50),
                "The two errors are swapped. Rows are the truth, columns the prediction.",
            ),
            (
                Counts(tp=50, fp=3, fn=7, tn=20),
                "The errors are right, but TP and TN are swapped. Which row is the frauds?",
            ),
        ],
        hint="Write 0 and 1 beside the rows (truth) and over the columns (predicted).",
    ),
    "1.2": Function(
        trials=[
            (Counts(tp=85, fp=9, fn=5, tn=1),),
            (Counts(tp=7, fp=3, fn=11, tn=29),),
        ],
        right=metrics.fpr,
        why="False alarms, as a share of the cases that are truly negative.",
        mistakes=[
            (
                lambda c: c.fp / c.flagged,
                "You divided by the flagged cases, a column. A rate divides by its row.",
            ),
            (
                lambda c: 100 * metrics.fpr(c),
                "The formula is right, but leave out the 100. Rates run from 0 to 1.",
            ),
            (
                lambda c: c.fp / c.total,
                "You divided by all the cases. Which of them could be a false positive?",
            ),
            (
                lambda c: c.fp / c.positives,
                "You divided by the positives. What is a false positive's true class?",
            ),
            (
                lambda c: 1 + c.tn,
                "Check your brackets: division comes before addition.",
            ),
            (metrics.fnr, "That is FNR, the misses. FPR counts the false alarms."),
            (
                metrics.tnr,
                "That is TNR, the negatives left alone. FPR counts the others.",
            ),
        ],
        hint="Find the FP cell, and divide it by the total of its row.",
    ),
    "1.3": Share(
        right=metrics.fpr(VALID),
        why='"Of those who stayed" names the row, so this is the false positive rate.',
        mistakes=[
            (VALID.fp, "That is how many. What share of the stayers is it?"),
            (
                VALID.fp / VALID.flagged,
                "That is the share of the calls. The question starts from those who stayed.",
            ),
            (
                VALID.fp / VALID.total,
                "That is the share of all customers, leavers included.",
            ),
            (metrics.tnr(VALID), "That is the share of the stayers who get no call."),
            (metrics.fnr(VALID), "That is the share of the leavers who are missed."),
        ],
        hint=("Which cell holds the stayers who were flagged? Divide by all the stayers."),
    ),
    "1.4": Number(
        right=0.90 * 200 + 0.25 * 800,
        why="180 are ill and 200 are healthy: most of the flagged are false alarms.",
        mistakes=[
            (
                0.90 * 200,
                "Those are the true positives. Some healthy people are flagged too.",
            ),
            (0.25 * 800, "Those are the false positives. Ill people are flagged too."),
            (
                0.90 * 200 + 0.75 * 800,
                "Specificity is the share of the healthy who are not flagged.",
            ),
            (
                0.90 * 200 + 0.25 * 1000,
                "Specificity applies to the healthy people only, not to everyone.",
            ),
        ],
        hint=("Fill in the matrix row by row, the ill and then the healthy. Add TP and FP."),
    ),
    "1.6a": Part(
        judge=fitted,
        why="It beats guessing, and shows no sign of having seen the validation rows.",
        hints=[
            "Make a classifier, and call its fit method with the training features and labels.",
            'The section "A fitted model" makes a tree and a logistic regression.',
            "my_model = LogisticRegression().fit(features_train, labels_train)",
        ],
    ),
    "1.6b": Part(
        judge=rates,
        why="Together, they describe both classes. Neither does that alone.",
        hints=[
            "Predict the validation cases, count the four outcomes, and divide by each row.",
            "ek.Counts.from_labels takes the true labels, the predictions and "
            'positive="malignant".',
            "The rates are ek.tpr(counts) and ek.tnr(counts).",
        ],
    ),
    "1.6c": Part(
        judge=matrix,
        why="It shows the four rates, including your sensitivity and your specificity.",
        hints=[
            'The section "The same matrix in percentages" shows two ways.',
            'Use ek.plot.matrix(counts, normalize="truth"), or '
            'ConfusionMatrixDisplay.from_predictions with normalize="true".',
        ],
    ),
    "1.5": Wiring(
        right=lambda fp: (10 - fp) / 10,
        why="Each false positive takes a tenth off the specificity.",
        mistakes=[
            (
                lambda fp: fp / 10,
                "The slider is connected, but that is FPR. Specificity counts the others.",
            ),
            (
                lambda fp: (90 - fp) / 90,
                "The slider is connected, but 90 is the leavers. How many stayed?",
            ),
        ],
        hint=("The label moves, but to another number. How many stayers are not flagged?"),
    ),
}
