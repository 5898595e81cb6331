"""What the coding tasks share: judge an answer by its result, not by its method."""

import warnings
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from evalkit._internal.inputs import Array
from evalkit._internal.translation import tr
from evalkit.course.authoring.kinds import Blank, Mistake, Unchecked, read_number
from evalkit.ranking import roc_auc
from evalkit.scores import Scores

NO_SIGN_OF_TRAINING = (
    "The scores rank well enough, and show no sign of a model that trained on the "
    "same rows. Only your code can prove that."
)
SAW_VALIDATION_ROWS = (
    "This model was trained on validation rows. Use the training set alone."
)
READ_IN_ORDER = "Your values were read in their order, and their names were ignored."
CROSS_VALIDATION_HINTS = [
    "Use cross_val_predict, so that no case is scored by a model that trained on it.",
    'Pass method="predict_proba", and take the column of the positive class.',
    "cross_val_predict(make_pipeline(StandardScaler(), LogisticRegression()), "
    'features, labels, method="predict_proba")[:, 1]',
]


def require(condition: Any, otherwise: str = "") -> None:
    """With no message, the student is sent to the hints."""
    if not condition:
        raise Mistake(otherwise)


def several(answer: Any, count: int, names: Sequence[str] = ()) -> list[Any]:
    """A dict or a Series that has the `names` is read by them, in whichever order."""
    keys = list(answer.keys()) if isinstance(answer, Mapping | pd.Series) else []
    if keys and set(keys) == set(names):
        answer = [answer[name] for name in names]
    elif any(isinstance(key, str) for key in keys):
        warnings.warn(Unchecked(READ_IN_ORDER), stacklevel=1)
    parts = (
        list(answer.values() if isinstance(answer, Mapping) else answer)
        if hasattr(answer, "__len__")
        else []
    )
    if any(part is ... for part in parts):
        raise Blank
    require(len(parts) == count, tr("This part asks for {count} values.", count=count))
    return parts


def numbers(
    answer: Any,
    right: float | Sequence[float],
    mistakes: Mapping[str, Any],
    within: float = 0.0051,
) -> None:
    """Compare one number, or several in order. `mistakes` maps diagnoses to values."""
    parts = several(answer, len(right)) if isinstance(right, Sequence) else [answer]
    given = np.array([read_number(part) for part in parts])

    def matches(expected: Any) -> bool:
        return bool(np.all(np.abs(given - expected) <= within))

    if not matches(right):
        known = {**mistakes, "Give shares from 0 to 1.": 100 * np.array(right)}
        raise Mistake(next((why for why in known if matches(known[why])), ""))


def rounded_down(value: float) -> str:
    """A value that misses its target must not look equal to it."""
    return f"{np.floor(1000 * value) / 1000:.3f}"


def predictions(model: Any, X: Any) -> Array:
    """What a student's fitted model predicts."""
    require(not isinstance(model, type), "That is a class. Add brackets, and fit it.")
    require(
        hasattr(model, "predict"), "Pass the fitted model itself, not its predictions."
    )
    try:
        return np.asarray(model.predict(X))
    except ValueError as error:
        untrained = type(error).__name__ == "NotFittedError"
        require(not untrained, "The model has not been trained. Call its `fit` first.")
        raise


def not_trained_on(model: Any, *sets: tuple[Any, Any]) -> None:
    """A simple model hardly overfits, but training it again gives the same scores."""
    not_trained_on_so_many(model, *(len(y) for _, y in sets))
    if not (scoring := scoring_method(model)) or not hasattr(model, "fit"):
        return
    for X, y in sets:
        again = deepcopy(model).fit(X, y)
        before, after = (getattr(each, scoring)(X) for each in (model, again))
        require(not np.allclose(before, after, atol=1e-6), SAW_VALIDATION_ROWS)


def scoring_method(model: Any) -> str | None:
    """The name of the method that gives a model's scores, if it has one."""
    names = ("predict_proba", "decision_function")
    return next((name for name in names if hasattr(model, name)), None)


def not_trained_on_so_many(model: Any, *sizes: int) -> None:
    """Most of scikit-learn's models remember how many rows they were trained on."""
    for part in parts_of(model):
        seen = [
            getattr(part, name, None)
            for name in ("n_samples_seen_", "n_samples_fit_", "_n_samples")
        ]
        if hasattr(part, "tree_"):
            seen.append(part.tree_.n_node_samples[0])
        if hasattr(part, "class_count_"):
            seen.append(part.class_count_.sum())
        known = (n for n in seen if n is not None)
        require(not any(np.isin(n, sizes).all() for n in known), SAW_VALIDATION_ROWS)


def parts_of(model: Any) -> list[Any]:
    """The steps of a pipeline, the winner of a search, or the model for each label."""
    if hasattr(model, "best_estimator_"):
        return parts_of(model.best_estimator_)
    if hasattr(model, "steps"):
        return [part for _, step in model.steps for part in parts_of(step)]
    if type(model).__name__ in ("MultiOutputClassifier", "OneVsRestClassifier"):
        return parts_of(model.estimators_[0])
    return [model]


def scores(answer: Any, y: Any, least: float = 0, most: float = 1) -> Scores:
    """One score for each case, whose AUC an honest model could have."""
    require(not isinstance(answer, Scores), "Give the array of scores: its `.score`.")
    score = np.asarray(answer)
    require(
        score.ndim != 2 or score.shape[1] != 2,
        "That has a column for each class. Take the positive one, with [:, 1].",
    )
    require(
        score.shape in [(len(y),), (len(y), 1)],
        tr("Give one score for each of the {count:,} cases.", count=len(y)),
    )
    require(not pd.isna(score).any(), "Some of these scores are missing (NaN).")
    require(
        score.dtype.kind == "f" and len(np.unique(score)) > 2,
        "Those are predicted labels, or scores with only two values. Use "
        "predict_proba. A single tree also needs a limit, such as max_depth=4.",
    )
    s = Scores(np.asarray(y), score)
    auc = roc_auc(s)
    require(
        auc > 1 - least or auc >= least,
        "The ranking is backwards. Take the positive class's column.",
    )
    require(
        auc >= least,
        tr(
            "These scores rank poorly, with an AUC of {auc}. Try a logistic "
            "regression on scaled features, and keep the rows in their order.",
            auc=rounded_down(auc),
        ),
    )
    require(
        auc <= most,
        "These scores are too good to be true: the model seems to have been trained "
        "on the cases that it scores. Use cross_val_predict.",
    )
    return s


def out_of_fold(answer: Any, X: Any, y: Any, least: float, most: float) -> Scores:
    """Scores from cross-validation. A simple model's AUC gives no sign of a leak."""
    s, features = scores(answer, y, least, most), np.asarray(X, float)
    require(
        not any(sign(s, features) for sign in (_are_linear, _are_leaves, _repeat)),
        "These look like one model's scores for its training rows. Use "
        "cross_val_predict, and do not round the scores.",
    )
    return s


def _are_linear(s: Scores, features: Array) -> bool:
    """The scores of one linear model are an exact function of the features."""
    design = np.c_[features, np.ones(len(features))]
    for values in (s.score, np.log(s.score / (1 - s.score))):
        if np.isfinite(values).all():
            fitted = design @ np.linalg.lstsq(design, values)[0]
            if np.std(values - fitted) < 1e-5 * np.std(values):
                return True
    return False


def _are_leaves(s: Scores, _: Array) -> bool:
    """A tree's score is exactly the share of positives among its own training rows."""
    shares = pd.Series(s.truth).groupby(s.score).mean()
    mixed = shares[(shares > 0) & (shares < 1)]
    # Class weights multiply all the odds by one number.
    odds = mixed / (1 - mixed) * (1 - mixed.index) / mixed.index
    return len(odds) > 1 and bool(np.allclose(odds, odds.iloc[0], rtol=1e-6))


def _repeat(s: Scores, features: Array) -> bool:
    """One model gives equal rows equal scores, but the models of two folds do not."""
    kind = np.unique(features, axis=0, return_inverse=True)[1].ravel()
    spread = pd.Series(s.score).groupby(kind).agg(["min", "max", "size"])
    twins = spread[spread["size"] > 1]
    return len(twins) >= 20 and bool(
        np.allclose(twins["min"], twins["max"], rtol=0, atol=1e-9)
    )


def table(answer: Any, rows: Sequence[Any], columns: Sequence[str]) -> pd.DataFrame:
    """A table with these rows and columns, whichever way round it is."""
    require(isinstance(answer, pd.DataFrame | Mapping), "Give a DataFrame.")
    found = pd.DataFrame(answer)
    for each in (found, found.T):
        if set(rows) <= set(each.index) and set(columns) <= set(each.columns):
            return each.loc[list(rows), list(columns)]
    raise Mistake(
        tr(
            "Name the rows {rows}, and the columns {columns}.",
            rows=list(rows),
            columns=list(columns),
        )
    )
