"""Spell out a metric's arithmetic. The result always comes from the metric itself."""

from evalkit import metrics, style
from evalkit.counts import CELLS, Counts

FORMULAS: dict[str, tuple[metrics.Metric, str]] = {
    "accuracy": (metrics.accuracy, "({tp} + {tn}) / {total}"),
    "TPR": (metrics.tpr, "{tp} / ({tp} + {fn})"),
    "FNR": (metrics.fnr, "{fn} / ({tp} + {fn})"),
    "TNR": (metrics.tnr, "{tn} / ({fp} + {tn})"),
    "FPR": (metrics.fpr, "{fp} / ({fp} + {tn})"),
    "recall": (metrics.recall, "{tp} / ({tp} + {fn})"),
    "precision": (metrics.precision, "{tp} / ({tp} + {fp})"),
    "lift": (metrics.lift, "({tp} / {yes}) / ({p} / {total})"),
    "balanced accuracy": (metrics.balanced_accuracy, "({tp} / {p} + {tn} / {n}) / 2"),
    "MCC": (metrics.mcc, "({tp} × {tn} − {fp} × {fn}) / √({p} × {n} × {yes} × {no})"),
    "kappa": (
        metrics.kappa,
        "2 × ({tp} × {tn} − {fp} × {fn}) / ({yes} × {n} + {p} × {no})",
    ),
}


def working(name: str, c: Counts, form: str = ".2f") -> str:
    """Write one line of arithmetic.

    >>> working("precision", ek.Counts(tp=85, fp=9, fn=5, tn=1))
    'precision = 85 / (85 + 9) = 0.90'
    """
    metric, formula = FORMULAS[name]
    sums = {"p": c.positives, "n": c.negatives, "yes": c.flagged, "no": c.fn + c.tn}
    amounts = {key: _count(n) for key, n in (sums | {"total": c.total}).items()}
    sum_ = formula.format(**cells(c), **amounts)
    if name == "MCC" and 0 in sums.values():
        return "MCC = 0 by convention, as one class is never predicted or never occurs"
    return f"{name} = {sum_} = {style.shown(metric(c), form)}"


def cells(c: Counts) -> dict[str, str]:
    """The four counts as text, for a drawn matrix."""
    return {cell: _count(getattr(c, cell)) for cell in CELLS}


def _count(count: float) -> str:
    """An expected count needs its fraction only while it is small."""
    return style.amount(round(count, 0 if count >= 100 else 1 if count >= 10 else 2))


def rates(c: Counts) -> dict[str, float]:
    """Where these counts lie on the ROC and precision-recall curves."""
    return {"tpr": metrics.tpr(c), "fpr": metrics.fpr(c), "ppv": metrics.precision(c)}


def gain(payoff: metrics.Payoff, c: Counts, name: str = "gain") -> str:
    """Write out a total gain, without the cells that are worth nothing."""
    terms = [
        f"{style.amount(getattr(c, cell))} × {getattr(payoff, cell):,g}"
        for cell in CELLS
        if getattr(payoff, cell)
    ]
    return f"{name} = {' + '.join(terms) or 0} = {style.amount(payoff(c))}"
