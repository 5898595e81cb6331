"""The images behind each cell of the ten-digit matrix."""

import numpy as np
from numpy.typing import ArrayLike

from evalkit import _inputs, style
from evalkit.explore import _parts as parts
from evalkit.explore._altair import alt
from evalkit.explore._controls import Control, Row, tabulate
from evalkit.explore._host import Explorer
from evalkit.explore._pictures import image, picture
from evalkit.multiclass import Confusion

DIGITS = list(range(10))
COLUMNS, LINES = 6, 5


def mistakes(pixels: ArrayLike, truth: ArrayLike, predicted: ArrayLike) -> Explorer:
    """Pick a cell of the matrix and see its images, starting at the commonest error.

    Controls: `truth`, `predicted`.

    >>> explorer = ek.explore.mistakes(np.zeros((3, 784)), [3, 3, 5], [3, 5, 5])
    >>> explorer.truth, explorer.predicted
    (3, 5)
    """
    table = Confusion(truth, predicted, labels=DIGITS).table.to_numpy()
    images, real, said = (
        _inputs.images(pixels),
        np.asarray(truth),
        np.asarray(predicted),
    )
    _inputs.same_cases(pixels=images, truth=real)
    errors = table * ~np.eye(10, dtype=bool)
    row, column = divmod(int(errors.argmax()), 10)
    controls = [
        Control("truth", "truth", DIGITS, row, buttons=True),
        Control("predicted", "predicted", DIGITS, column, buttons=True),
    ]

    def frame(a: int, b: int) -> Row:
        count, total = int(table[a, b]), int(table[a].sum())
        share = style.shown(count / total if total else np.nan, ".1%")
        rest = f" The first {COLUMNS * LINES} are shown." * (count > COLUMNS * LINES)
        return {
            "count": count,
            "shade": errors[a, b] / max(errors.max(), 1),
            "url": picture(images[(real == a) & (said == b)], COLUMNS, LINES),
            "readout": (
                f"Share of the true {a}s predicted as {b} = {count} / {total} = "
                f"{share}.{rest}"
            ),
        }

    now, every = parts.rows("frames", "truth", "predicted"), parts.rows("frames")
    axis = {"labelAngle": 0, "ticks": False, "domain": False, "labelPadding": 6}
    at = (
        alt.X("at_predicted:O", axis={"title": "predicted", "orient": "top", **axis}),
        alt.Y("at_truth:O", axis={"title": "truth", **axis}),
    )
    shade = {"expr": "datum.shade * 0.6"}
    grid = parts.panel(
        340,
        290,
        every.mark_rect(color=style.LINES[4], opacity=shade).encode(*at),
        every.mark_text(fontSize=13).encode(*at, text="count:Q"),
        now.mark_rect(filled=False, stroke=style.INK, strokeWidth=3).encode(*at),
    )
    sheet = parts.panel(
        348, 290, image("frames", "truth", "predicted", width=348, height=290, x=0)
    )
    return Explorer(
        "The digits behind each cell",
        "A ten-by-ten confusion matrix, darker where errors are many, with one cell "
        "outlined. Beside it are the images in that cell.",
        controls,
        parts.above(parts.beside(grid, sheet, gap=30), parts.readout(now, 1), gap=16),
        {"frames": tabulate(controls, frame)},
    )
