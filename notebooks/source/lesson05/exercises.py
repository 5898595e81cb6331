"""The answers to the exercises and the task of lesson 5. Reading on spoils them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from evalkit import metrics
from evalkit._internal.translation import tr
from evalkit.counts import Counts
from evalkit.course.authoring import judging
from evalkit.course.authoring.judging import require
from evalkit.course.authoring.kinds import Choice, Matrix, Number, Part, read_number
from evalkit.multiclass import Confusion


def predictions(
    answer: Any, y: Any, linear: Any = (), model: Any = None, X: Any = None
) -> str | None:
    """Older notebooks give the lesson's `linear` predictions, and no model."""
    found = np.asarray(answer)
    require(
        found.shape == y.shape,
        tr("Give one digit for each of the {count:,} images.", count=len(y)),
    )
    require(
        not any(np.array_equal(found, each) for each in linear),
        "Those are the lesson's predictions. Fit a model of your own.",
    )
    accuracy = np.mean(found == y)
    require(accuracy < 0.98, "That is too good to be true. Train on X_train only.")
    require(
        accuracy > 0.5,
        tr(
            "Only {right:,} of the {count:,} are right. Keep the images in their "
            "order, and try a more flexible model.",
            right=np.sum(found == y),
            count=len(y),
        ),
    )
    if model is None:
        return "These predictions are plausible. They cannot show how the model was trained."
    require(
        np.array_equal(judging.predictions(model, X[:200]), found[:200]),
        "These are not the predictions of my_model for X_batch. If you transform the "
        "images first, do it in a pipeline.",
    )
    judging.not_trained_on_so_many(model, len(y), 5000, 3000 + len(y), 3000 + 5000)
    *steps, last = judging.parts_of(model)
    if type(last).__name__ == "OneVsOneClassifier":
        *more, last = judging.parts_of(last.estimators_[0])
        steps += more
    # A linear model stays linear after scaling or a projection.
    names = [type(step).__name__ for step in steps]
    require(
        not hasattr(last, "coef_")
        or not all("Scaler" in name or name in ("PCA", "TruncatedSVD") for name in names),
        "That model is linear, like the lesson's. Try nearest neighbours or a forest.",
    )
    return None


def errors(predicted: Any, y: Any) -> Any:
    return Confusion(y, predicted, labels=range(10)).table.to_numpy() * ~np.eye(10, dtype=bool)


def worst_cells(predicted: Any, y: Any) -> list[list[int]]:
    """All that look equal in a plot, which shows percentages with one decimal."""
    shares = 100 * errors(predicted, y) / np.bincount(y)[:, None]
    return np.argwhere(shares > shares.max() - 0.1).tolist()


def worst(answer: Any, predicted: Any, y: Any) -> str | None:
    pair = answer if isinstance(answer, Mapping | pd.Series) else np.ravel(answer)
    a, b = (round(read_number(digit)) for digit in judging.several(pair, 2))
    require({a, b} <= set(range(10)), "Give two digits: the true and the predicted one.")
    if [a, b] not in (right := worst_cells(predicted, y)):
        require(a != b, "That cell is on the diagonal, which holds the correct answers.")
        require([b, a] not in right, "Give the true digit first: it is the row.")
        counts = errors(predicted, y)
        require(
            counts[a, b] < counts.max(),
            "That is the largest count. Divide each row by its total.",
        )
        by_column = counts / np.bincount(np.asarray(predicted, int), minlength=10).clip(1)
        require(
            by_column[a, b] < by_column.max(),
            "That is the largest share of a column. Divide each row by its total.",
        )
        require(False)
    if (count := errors(predicted, y)[a, b]) < 10:
        return tr(
            "That cell holds only {count} of the images, so another "
            "batch could have another worst cell.",
            count=count,
        )
    return None


def images(answer: Any, predicted: Any, X: Any, y: Any) -> None:
    require(not hasattr(answer, "figure"), "Give the images, not the plot of them.")
    found = np.asarray(answer, float)
    require(found.ndim > 1, "Give the images themselves: select those rows of the images.")

    require(
        len(found) and found[0].size == X.shape[1],
        tr("Give one or more images, each with its {count} pixels.", count=X.shape[1]),
    )
    given = {image.astype(np.float32).tobytes() for image in found}

    def are(rows: Any) -> bool:
        """In any order. Twelve of them will do, since the task draws no more."""
        wanted = {image.astype(np.float32).tobytes() for image in X[rows]}
        return given <= wanted and len(given) >= min(len(wanted), 12)

    cells, predicted = worst_cells(predicted, y), np.asarray(predicted)
    if any(are((y == a) & (predicted == b)) for a, b in cells):
        return
    for a, b in cells:
        require(not are((y == b) & (predicted == a)), "Truth and prediction are swapped.")
        require(
            not are(y == a) and not are((y == a) & (predicted != a)),
            "Those come from several cells of the row. Select by the predicted digit too.",
        )
        require(
            not are((y == a) | (predicted == b)),
            "Those come from the row or the column. Both conditions must hold: use &.",
        )
    require(False, "Those are not the images of the worst cell. Compare them with part b.")


def least_trusted(answer: Any, predicted: Any, y: Any) -> None:
    c, digit = (
        Confusion(y, predicted, labels=range(10)).one_vs_rest(),
        read_number(answer),
    )
    precision, recall = metrics.precision(c), metrics.recall(c)
    require(digit in range(10), "Give the digit itself, from 0 to 9.")
    shown = precision.round(2)  # as in classification_report
    if digit not in np.flatnonzero(shown == np.nanmin(shown)):
        require(
            digit != recall.argmin(),
            "That digit has the lowest recall. Precision divides by the column.",
        )
        require(
            c.fp[int(digit)] < c.fp.max(),
            "That digit has the most false positives. Divide by the total of its column.",
        )
        require(False)


EXERCISES = {
    "5.1": Number(
        right=26 * 25 / 2,
        why="The number of models grows with the square of the number of classes.",
        mistakes=[
            (26, "That is OvA: one model for each letter."),
            (
                26 * 25,
                "You counted A against B and B against A, which are the same pair.",
            ),
            (26 * 27 / 2, "That includes each letter against itself."),
            (
                26 * 26 / 2,
                "A letter does not meet itself. How many others does it meet?",
            ),
        ],
        hint="OvO trains one model for each pair of letters.",
    ),
    "5.2": Choice(
        right="dog",
        why="The votes tie, and the dog's margins add up highest: 1.0 - 0.2.",
        mistakes=[
            (
                "cat",
                "Each class has one vote, and being first in the list does not break the tie.",
            ),
            (
                "fox",
                "It has the clearest win, but its loss counts too. Add up both margins.",
            ),
        ],
        hint="Count the votes, then add up each class's margins, a loss as negative.",
    ),
    "5.3": Number(
        right=6 * 100 * (2 / 4) ** 2,
        why="OvA would take 400 seconds.",
        mistakes=[
            (4 * 100, "That is OvA: four fits on all the rows."),
            (
                6 * 100,
                "Each pairwise model sees only part of the rows, so it takes less "
                "than a full fit.",
            ),
            (
                6 * 100 * 2 / 4,
                "You let the time shrink with the rows. It shrinks with their square.",
            ),
            (
                6 * 100 * (1 / 4) ** 2,
                "Each pairwise model sees the rows of two classes, not one.",
            ),
            (100 * (2 / 4) ** 2, "That is one pairwise model. How many are there?"),
        ],
        hint="How many pairs are there, and what share of the rows does each one see?",
    ),
    "5.4": Matrix(
        right=Counts(tp=20, fp=6 + 9, fn=2 + 3, tn=30 + 4 + 1 + 25),
        why="A cat that is called a fox is still correctly called not a dog.",
        mistakes=[
            (
                Counts(tp=20, fp=5, fn=15, tn=60),
                "FP and FN are swapped. The missed dogs lie along the dog row.",
            ),
            (
                Counts(tp=20, fp=15, fn=5, tn=55),
                "TN is more than the diagonal. Is a cat that is called a fox a "
                "mistake about dogs?",
            ),
        ],
        hint="Mark the dog row and the dog column. The four counts add up to 100.",
    ),
    "5.5a": Part(
        judge=predictions,
        why="The model shows no sign of being linear, or of having seen these images.",
        hints=[
            "Fit a classifier on X_train and y_train, and call its predict on X_batch.",
            "my_model = KNeighborsClassifier(3).fit(X_train, y_train)",
        ],
    ),
    "5.5b": Part(
        judge=worst,
        why="Dividing by the row keeps a common digit from looking worse than it is.",
        hints=[
            "Make the confusion matrix, divide each row by its total, and ignore the diagonal.",
            'ek.plot.confusion can draw that, with normalize="truth" and errors_only=True.',
            "In NumPy, use np.fill_diagonal(shares, 0), and then "
            "np.argwhere(shares == shares.max()), which lists the row and the column.",
        ],
    ),
    "5.5c": Part(
        judge=images,
        why="What do these images have in common? That suggests what to try next.",
        hints=[
            "Keep the rows of X_batch that have this true digit and this predicted digit.",
            "Combine two conditions with &, each in brackets: X_batch[(y_batch == "
            "worst_pair[0]) & (my_predictions == worst_pair[1])].",
        ],
    ),
    "5.5d": Part(
        judge=least_trusted,
        why="Its column holds the largest share of other digits.",
        hints=[
            "Compute the precision of each digit against the rest, and find the lowest.",
            "Use ek.precision on ek.Confusion(y_batch, my_predictions).one_vs_rest(),"
            " or print a classification_report.",
        ],
    ),
}
