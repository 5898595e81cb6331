"""Read a student's figure, whichever library call drew it."""

import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.container import BarContainer

from evalkit._internal.inputs import Array
from evalkit.course.authoring.judging import require
from evalkit.course.authoring.kinds import Mistake, Unchecked, read_number

Curve = tuple[Any, Any]  # its x and y
NEAR = 0.02  # as a share of each axis
UNITS = [(1, 1), (100, 100), (100, 1), (1, 100)]  # of x and y


def axes_of(answer: Any) -> Axes:
    """From Axes, a Figure, a scikit-learn Display, or the lines that `plot` returns."""
    found = getattr(answer, "ax_", answer)
    if isinstance(found, np.ndarray):  # the panels that plt.subplots returns
        found = list(found.flat[:1])
    if isinstance(found, list | tuple) and found:
        return axes_of(found[0])
    found = getattr(found, "axes", None)
    if isinstance(found, list) and found:
        found = found[0]
    if not isinstance(found, Axes):
        raise Mistake("Pass the plot: what the drawing call returns, or plt.gca().")
    return found


def written_numbers(answer: Any) -> list[float]:
    """The last number in each text inside the plot, or else the values of its image."""
    texts = (
        re.findall(r"\d[\d,]*\.?\d*[%％]?", t.get_text()) for t in axes_of(answer).texts
    )
    if written := [read_number(found[-1]) for found in texts if found]:
        return written
    images = axes_of(answer).images
    return np.ravel(np.asarray(images[0].get_array())).tolist() if images else []


def lines(answer: Any) -> list[Array]:
    """The points of each line, and of each set of dots."""
    return list(_lines(axes_of(answer)))


def heights(answer: Any) -> list[Array]:
    """Of each line and each set of bars, from left to right."""
    ax = axes_of(answer)
    bars = (
        np.array([(bar.get_x(), bar.get_height()) for bar in each])
        for each in ax.containers
        if isinstance(each, BarContainer)
    )
    return [points[np.argsort(points[:, 0]), 1] for points in [*_lines(ax), *bars]]


def shows(answer: Any, curve: Curve) -> set[int]:
    """The numbers of the lines that follow the curve. Either axis may be in percent."""
    true = np.column_stack(curve).astype(float)
    true = true[np.isfinite(true).all(axis=1)]
    span = np.maximum(np.ptp(true, axis=0), 0.2)
    return {
        number
        for number, line in enumerate(_lines(axes_of(answer)))
        if any(_close(line / unit / span, true / span) for unit in UNITS)
    }


def draws(answer: Any, curve: Curve, mistakes: Mapping[str, Curve]) -> None:
    """Require the curve, and a name on each axis."""
    if not shows(answer, curve):
        known = {"The two axes are swapped.": (curve[1], curve[0]), **mistakes}
        raise Mistake(next((why for why in known if shows(answer, known[why])), ""))
    named_axes(answer)


def named_axes(answer: Any) -> None:
    ax = axes_of(answer)
    require(
        ax.get_xlabel() and ax.get_ylabel(),
        "The curve is right. Now name both axes, with plt.xlabel and plt.ylabel.",
    )
    warnings.warn(
        Unchecked("The text of the axis labels and the legend was not checked."),
        stacklevel=1,
    )


def _lines(ax: Axes) -> Iterator[Array]:
    found = [line.get_xydata() for line in ax.lines]
    for points in map(np.asarray, [*found, *(c.get_offsets() for c in ax.collections)]):
        if len(points := points[np.isfinite(points).all(axis=1)]) > 2:
            yield points


def _close(a: Array, b: Array) -> bool:
    """Nearly all of each line is near the other. Libraries differ at the ends."""
    from scipy.spatial import KDTree  # slow to load, and only needed here

    a, b = _evenly(a), _evenly(b)
    gaps = KDTree(a).query(b)[0], KDTree(b).query(a)[0]
    return all(np.quantile(gap, 0.8) < NEAR for gap in gaps)


def _evenly(points: Array) -> Array:
    """Many points along a line, at equal steps in x."""
    points = points[np.lexsort((points[:, 1], points[:, 0]))]
    x = np.linspace(points[0, 0], points[-1, 0], 1000)
    return np.column_stack([x, np.interp(x, *points.T)])
