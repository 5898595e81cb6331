"""Confusion matrices: rows are the truth, columns the prediction."""

from collections.abc import Iterable
from typing import Any
from unicodedata import east_asian_width

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from evalkit._formulas import divide
from evalkit._internal import colours, inputs
from evalkit._internal.formats import format_amount, format_number
from evalkit._internal.translation import tr, tr_later
from evalkit.counts import Counts
from evalkit.metrics import Payoff
from evalkit.multiclass import Confusion
from evalkit.plot._fonts import in_any_script
from evalkit.plot.axes import axes, literal, short, short_names

LAYOUT = [["tp", "fn"], ["fp", "tn"]]
CLASSES = (tr_later("positive"), tr_later("negative"))
MOST_NAMES = 40  # along one side; of more classes, only some are named
SUM_OVER = {"all": None, "truth": 1, "predicted": 0}


@in_any_script
def matrix(
    c: Counts,
    ax: Axes | None = None,
    *,
    names: tuple[str, str] = CLASSES,
    normalize: str | None = None,
    payoff: Payoff | None = None,
) -> Axes:
    """Draw two classes' matrix as counts, as shares, or as gains under a `payoff`.

    `normalize` divides by "all" cases, by each row ("truth") or by each column
    ("predicted"). `names` gives the positive class first.

    >>> ax = ek.plot.matrix(ek.Counts(tp=85, fp=9, fn=5, tn=1), normalize="all")
    >>> ax.texts[0].get_text().split()
    ['TP', '85.0%']
    """
    inputs.require(c, Counts, "c", "For more classes, use plot.confusion.")
    if np.ndim(c.tp):
        raise ValueError("`c` holds many matrices. Pick one, as in c[0] or s.at(0.5).")
    if payoff is not None and normalize is not None:
        raise ValueError("Pass `normalize` or `payoff`, not both.")
    labels = [*(map(tr, CLASSES) if names is CLASSES else names)]
    if len(labels) != 2:
        raise ValueError(f'`names` must be two names, as in ("ill", "well"): {names!r}')
    values = _normalized(np.array([[c.tp, c.fn], [c.fp, c.tn]]), normalize)
    ax = axes(ax, 4, 2.8)
    ax.imshow([[to_rgb(colours.FILL[cell]) for cell in row] for row in LAYOUT])
    for (row, column), value in np.ndenumerate(values):
        cell = LAYOUT[row][column]
        text = format_number(value, ".1%") if normalize else format_amount(value)
        if payoff is not None:
            each = getattr(payoff, cell)
            text += f" × {format_amount(each)}\n= {format_amount(value * each)}"
        label, ink = f"{cell.upper()}\n{text}", colours.TEXT_ON[cell]
        ax.text(column, row, label, color=ink, size=12, ha="center", va="center")
    name_classes(ax, labels)
    ax.set_aspect("auto")
    return ax


@in_any_script
def confusion(
    m: Confusion,
    ax: Axes | None = None,
    *,
    normalize: str | None = None,
    errors_only: bool = False,
) -> Axes:
    """Draw any number of classes as a heat map; `errors_only` blanks the diagonal.

    `normalize` works as in `matrix`, and shows percentages.

    >>> ek.plot.confusion(ek.Confusion([0, 1, 2], [0, 2, 2])).get_ylabel()
    'truth'
    """
    inputs.require(m, Confusion, "m", "For Counts, use plot.matrix.")
    values = _normalized(m.table.to_numpy(float), normalize)
    values = values * (100 if normalize else 1)
    hidden = np.eye(len(values), dtype=bool) & errors_only
    shades = np.where(hidden, 0, np.nan_to_num(values))
    side = np.clip(0.2 * len(values), 4.8, 8)
    names = 0.08 * max(0, max(len(short(name)) for name in m.table.index) - 6)
    ax = axes(ax, side + names + 0.4, side + names)
    ax.imshow(shades, cmap="Purples", vmin=0, vmax=shades.max() or 1)
    if len(values) <= (
        12 if normalize or shades.max() > 999 else 20
    ):  # beyond that the numbers would run into each other
        for (row, column), value in np.ndenumerate(values):
            if value != 0 and not hidden[row, column]:
                text = format_number(value, ".1f" if normalize else ".0f")
                ink = "white" if value > 0.6 * shades.max() else colours.INK
                ax.text(column, row, text, color=ink, size=9, ha="center", va="center")
    name_classes(ax, m.table.index)
    return ax


def _normalized(cells: inputs.Array, normalize: str | None) -> inputs.Array:
    inputs.one_of(normalize, (None, *SUM_OVER), "normalize")
    if normalize is None:
        return cells
    return divide(cells, cells.sum(axis=SUM_OVER[normalize], keepdims=True))


def name_classes(ax: Axes, names: Iterable[object]) -> None:
    labels = short_names(names)
    places = range(0, len(labels), -(-len(labels) // MOST_NAMES))
    texts = [literal(labels[place]) for place in places]
    look: dict[str, Any] = {"fontsize": 9} if len(places) > 15 else {}
    # Side by side, the names along the top have room for about 40 letters in all.
    wide = {"W": 2, "F": 2}
    longest = max(sum(wide.get(east_asian_width(c), 1) for c in t) for t in texts)
    turn = 90 if longest * len(places) > 40 else 0
    ax.set_xticks(places, texts, rotation=turn, **look)
    ax.set_yticks(places, texts, **look)
    ax.set(xlabel=tr("predicted"), ylabel=tr("truth"))
    ax.xaxis.set_label_position("top")
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
