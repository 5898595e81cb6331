"""The answers to the exercises and the task of lesson 13. Reading on spoils them."""

from copy import deepcopy
from typing import Any

import numpy as np

from evalkit._internal.translation import tr
from evalkit.course.authoring.judging import require, several
from evalkit.course.authoring.kinds import Number, Part, Share, read_number
from evalkit.ranking import roc_auc
from evalkit.scores import Scores


def splits(answer: Any, groups: Any) -> None:
    require(
        not hasattr(answer, "split"),
        "That is a splitter. Call its split method, and make a list of the result.",
    )
    require(isinstance(answer, list | tuple), "Put the splits in a list, with list(...).")
    require(len(answer) >= 3, "Give at least three splits.")
    for train, test in answer:
        require(
            len(train) >= len(groups) / 2 and len(test),
            "Train on at least half of the rows, and test on the others.",
        )
        shared = set(groups.to_numpy()[train]) & set(groups.to_numpy()[test])
        require(
            not shared,
            tr("In one split, {count} customers are on both sides.", count=len(shared)),
        )
    require(len({tuple(test) for _, test in answer}) > 1, "All the splits are the same.")


def search(answer: Any, y: Any, groups: Any) -> None:
    require(hasattr(answer, "estimator"), "Give a search, such as GridSearchCV.")
    steps = getattr(getattr(answer, "best_estimator_", answer.estimator), "steps", [])
    require(
        sum(step not in (None, "passthrough") for _, step in steps) > 1,
        "The scaling must be inside the search. Give it a pipeline that starts with a scaler.",
    )
    require(hasattr(answer, "best_score_"), "Now fit the search.")
    scoring = answer.scoring if isinstance(answer.scoring, dict) else {}
    require(
        scoring.get(answer.refit, answer.scoring) not in (None, "accuracy"),
        'Without scoring="roc_auc", it compares accuracies.',
    )
    require(
        not isinstance(answer.cv, int | None),
        "A number as cv ignores the customers. Use a splitter that keeps groups together.",
    )
    require(
        hasattr(answer.cv, "split"),
        "A list of splits fits only the whole table, and part c has fewer rows. Give the "
        "search a splitter.",
    )
    for train, test in answer.cv.split(y, y, groups):
        require(
            not set(groups.to_numpy()[train]) & set(groups.to_numpy()[test]),
            "Its own folds must also keep each customer together.",
        )
    require(
        not np.allclose(getattr(answer.best_estimator_[0], "mean_", 1), 0),
        "You fitted it on `scaled`, which has seen every row. Use `features`.",
    )


def nested(
    answer: Any, splits: Any, search: Any, X: Any, y: Any, groups: Any = None
) -> str | None:
    """Older notebooks give no `groups`, and have data on which every search agrees."""
    require(hasattr(answer, "__len__"), "Give one AUC for each of your splits.")
    aucs = np.array(list(map(read_number, several(answer, len(splits)))))
    require(np.ptp(aucs) > 0, "They are all the same. Measure each split's test rows.")
    within = 0.0051 if np.allclose(aucs, aucs.round(2), rtol=0, atol=1e-12) else 0.00051
    X, y = np.asarray(X, float), np.asarray(y)

    def tested(model: Any, split: Any, **options: Any) -> float:
        train, test = split
        score = model.fit(X[train], y[train], **options).predict_proba(X[test])[:, 1]
        return roc_auc(Scores(y[test], score))

    models = [deepcopy(search.estimator).set_params(**p) for p in search.cv_results_["params"]]
    possible = np.array([[tested(model, split) for model in models] for split in splits])
    fits = np.abs(possible - aucs[:, None]) <= within  # a row for each split
    require(
        fits.any(axis=1).all(),
        "No setting gives these AUCs on the test rows. Fit again on the training rows of "
        "each split, and use the scores of its test rows: not predicted labels, accuracy or "
        "best_score_.",
    )
    if not fits.all(axis=0).any():
        return None
    if groups is not None:
        groups = np.asarray(groups)
        own = [tested(deepcopy(search), split, groups=groups[split[0]]) for split in splits]
        require(
            np.allclose(own, aucs, rtol=0, atol=within),
            "One setting gives all of these, but your search chooses differently in "
            "different splits. Fit the whole search again in each, and not only its best "
            "model.",
        )
    return (
        "These are AUCs of the test rows. One setting gives them all, so they cannot show "
        "whether the search was repeated."
    )


EXERCISES = {
    "13.1": Number(
        right=4 * 5 + 1,
        why=("GridSearchCV does exactly this, and its last fit is the model that you use."),
        mistakes=[
            (4 * 5, "Add the last fit, on all the data."),
            (4 + 1, "Each setting is trained once for each fold."),
            (4 * 5 + 4, "Only the best setting is trained on all the data."),
        ],
        hint="Each setting needs one model for each fold.",
    ),
    "13.2": Number(
        right=5 * (4 * 3 + 1),
        why="Nested cross-validation repeats the whole search, so it can be slow.",
        mistakes=[
            (5 * 4 * 3, "Each outer split also trains its best setting once."),
            (5 * 4 * 3 + 1, "The best setting is trained again in every outer split."),
            (4 * 3 + 1, "That is one search. How many searches are there?"),
        ],
        hint="Count the models of one search, as in the last exercise.",
    ),
    "13.3": Share(
        right=0.06 / (0.06 + 0.09),
        exact=True,
        why="It was 0.67 before. The model is the same, and its ROC curve is too.",
        mistakes=[
            (0.15 / (0.15 + 0.075), "That is the precision before the change."),
            (0.6 / 0.7, "That holds if half of the cases are positive."),
            (
                0.06 / (0.06 + 0.1),
                "FPR applies to the negatives only, not to everyone.",
            ),
        ],
        hint="Imagine 1,000 cases, and count the true and the false positives.",
    ),
    "13.4a": Part(
        judge=splits,
        why="Every test customer is now new to the model.",
        hints=[
            "The model will meet new customers, so no customer may be on both sides.",
            "Use GroupKFold, and pass groups=customer to its split method.",
            "list(GroupKFold(4).split(features, groups=customer))",
        ],
    ),
    "13.4b": Part(
        judge=search,
        why=(
            "Its preprocessing is inside, and its folds keep each customer together. "
            "Compare its best_params_ with the colleague's."
        ),
        hints=[
            "The search needs a pipeline with the scaler, and a splitter that keeps "
            "customers together.",
            'GridSearchCV(pipeline, values, cv=GroupKFold(3), scoring="roc_auc")',
            "Then call its fit with features, labels and groups=customer.",
        ],
    ),
    "13.4c": Part(
        judge=nested,
        why=(
            "These are AUCs of the test rows, with a setting that changes from split to "
            "split. Their mean is the result to report. The three faults were shared "
            "customers, scaling before the split, and reporting best_score_."
        ),
        hints=[
            "Loop over your splits. Select rows with features.iloc[train] and "
            "labels.iloc[train].",
            "Pass groups=customer.iloc[train] to fit. The score method of the search then "
            "gives the AUC.",
        ],
    ),
}
