"""The bootstrap: an interval for any metric, from redrawing the test set."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from evalkit import _inputs
from evalkit.counts import CELLS, Counts
from evalkit.metrics import _each
from evalkit.scores import Scores
from evalkit.uncertainty import Interval, _level, _warn_no_width


def bootstrap(
    metric: Callable[[Any], float],
    s: Scores | Counts,
    draws: int = 2000,
    seed: int = 0,
    level: float = 0.95,
    stratify: bool = True,
) -> Interval:
    """A percentile interval for any metric that needs only the Scores or Counts given.

    Keeping the class sizes suits AUC, TPR and FPR. If the class sizes were down to
    chance and the metric depends on them, as accuracy, precision, F1 and a payoff do,
    pass `stratify=False`, or the interval can be far too narrow.

    >>> ek.bootstrap(ek.recall, ek.Counts(tp=80, fn=20, fp=10, tn=90))
    0.800 (0.720 to 0.880)
    """
    draws, tail = _inputs.whole(draws, "draws", 2), (1 - _level(level)) / 2
    if not callable(metric):
        raise TypeError(f"Pass a function, such as ek.roc_auc, not {metric!r}.")
    c = _whole_counts(s)
    estimate = float(metric(s))
    if np.isnan(estimate):
        return Interval(estimate, estimate, estimate)

    rng = np.random.default_rng(seed)
    positives = np.full(draws, c.positives)
    if not stratify and c.total:
        positives = rng.binomial(c.total, c.positives / c.total, draws)
    if isinstance(s, Counts):
        values = _each(metric, _redrawn_counts(c, positives, rng))
    else:
        values = np.fromiter(map(metric, _redrawn_scores(s, positives, rng)), float)

    if undefined := np.isnan(values).sum():
        message = f"The metric is undefined in {undefined:,} of {draws:,} draws."
        warnings.warn(f"{message} They are left out.", stacklevel=2)
    # Values that were drawn, not a blend of two, which would turn infinity into NaN.
    low, high = np.nanquantile(values, [tail, 1 - tail], method="nearest").tolist()
    if low == high:
        _warn_no_width()
    elif not low <= estimate <= high:
        message = (
            "The estimate lies outside its interval. Does the metric use anything but "
            "its argument? A draw holds other cases, in another order."
        )
        warnings.warn(message, stacklevel=2)
    return Interval(estimate, low, high)


def _whole_counts(s: Scores | Counts) -> Counts:
    if not isinstance(s, Counts):
        _inputs.require(s, Scores, "s", "Pass Scores, or Counts.")
        return s.at(np.inf)
    if np.ndim(s.tp):
        raise ValueError("`s` holds many matrices. Pass one, as in c['cat'].")
    if any(getattr(s, cell) % 1 for cell in CELLS):
        raise ValueError(
            "Only whole cases can be redrawn. For the top of a list, use "
            "bootstrap(lambda s: ek.lift(s.top(0.1)), scores)."
        )
    return Counts(tp=int(s.tp), fp=int(s.fp), fn=int(s.fn), tn=int(s.tn))


def _redrawn_counts(c: Counts, positives: _inputs.Array, rng: Generator) -> Counts:
    negatives = c.total - positives
    tp = rng.binomial(positives, c.tp / max(c.positives, 1))
    fp = rng.binomial(negatives, c.fp / max(c.negatives, 1))
    return Counts(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp)


def _redrawn_scores(
    s: Scores, positives: _inputs.Array, rng: Generator
) -> Iterator[Scores]:
    """Resample one set at a time, counting how often each distinct score comes up."""
    places = np.arange(len(s.thresholds))
    classes = [np.repeat(places[1:], np.diff(n)) for n in (s.counts.tp, s.counts.fp)]
    for size in positives:
        tallies = (
            np.bincount(cases[rng.integers(len(cases), size=n)], minlength=len(places))
            for cases, n in zip(classes, (size, len(s.score) - size), strict=True)
        )
        yield s._with_tallies(*tallies)
