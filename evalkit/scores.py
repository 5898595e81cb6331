"""A model's scores beside the truth, counted once at every threshold."""

import warnings
from collections.abc import Hashable

import numpy as np
from numpy.typing import ArrayLike

from evalkit import _inputs
from evalkit.counts import Counts


class Scores:
    """One score a case, higher meaning more positive. Flagged is score >= threshold.

    `thresholds` is infinity, then each distinct score downward, and `counts` has one
    entry for each. `truth` (True for a positive) and `score` keep the cases in order.

    >>> s = ek.Scores([1, 0, 1, 0], [0.8, 0.6, 0.5, 0.2])
    >>> s.thresholds
    array([inf, 0.8, 0.6, 0.5, 0.2])
    >>> ek.recall(s.counts)
    array([0. , 0.5, 0.5, 1. , 1. ])
    """

    def __init__(
        self, truth: ArrayLike, score: ArrayLike, positive: Hashable | None = None
    ) -> None:
        labels = _inputs.label_column(truth, "truth")
        self.score = _inputs.score_column(score, "score")
        _inputs.same_cases(truth=truth, score=score)
        self._single = np.asarray(score).dtype == np.float32
        self.positive = _inputs.positive_class(positive, truth=labels)
        self.truth: _inputs.Array = labels == self.positive
        self.thresholds, self.counts = _count(self.truth, self.score)
        for array in (self.truth, self.score, self.thresholds):
            array.flags.writeable = False
        if np.array_equal(self.thresholds[1:], [1, 0]):
            warnings.warn(
                "`score` holds only 0 and 1, like predicted labels. For a curve, pass "
                "scores from predict_proba or decision_function.",
                stacklevel=2,
            )

    def at(self, threshold: float) -> Counts:
        """The counts when every score >= `threshold` is flagged.

        >>> ek.Scores([1, 0, 1, 0], [0.8, 0.6, 0.5, 0.2]).at(0.5)
        Counts(tp=2, fp=1, fn=0, tn=1)
        """
        threshold = _inputs.number(threshold, "threshold")
        if self._single and abs(threshold) < 1e38:
            # As NumPy compares them, or a 32-bit 0.7 would fall short of 0.7.
            threshold = float(np.float32(threshold))
        below = np.searchsorted(self.thresholds[::-1], threshold)
        return self.counts[len(self.thresholds) - 1 - below]

    def __repr__(self) -> str:
        return (
            f"<Scores: {len(self.score):,} cases, {self.truth.sum():,} positive, "
            f"{len(self.thresholds) - 1:,} distinct scores>"
        )


def _count(truth: _inputs.Array, score: _inputs.Array) -> tuple[_inputs.Array, Counts]:
    """Count the cases at or above each distinct score, from the highest down."""
    # Sorting values is several times faster than sorting rows with argsort.
    everyone, positives = np.sort(score), np.sort(score[truth])
    starts = np.flatnonzero(np.r_[True, everyone[1:] != everyone[:-1]])
    distinct = everyone[starts]
    flagged = np.r_[0, len(everyone) - starts[::-1]]
    tp = np.r_[0, len(positives) - np.searchsorted(positives, distinct)[::-1]]
    fp = flagged - tp
    counts = Counts(tp=tp, fp=fp, fn=tp[-1] - tp, tn=fp[-1] - fp)
    return np.r_[np.inf, distinct[::-1]], counts


def _require_scores(s: object, name: str = "s") -> None:
    _inputs.require(s, Scores, name, "Make one with ek.Scores(truth, score).")
