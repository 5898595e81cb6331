"""The colours and number formats that the whole course shares."""

import math

# Blue is right and orange is wrong; dark is truly positive and light truly negative.
# Hue and lightness both differ, so the four stay apart under colour blindness.
FILL = {"tp": "#0067A5", "fn": "#A83C00", "fp": "#F5B942", "tn": "#A6D8F5"}
INK = "#1B1B1B"
TEXT_ON = {"tp": "#FFFFFF", "fn": "#FFFFFF", "fp": INK, "tn": INK}
GREY = "#6B6B6B"
FAINT = "#E4E4E4"

# Models and metrics are lines: other hues than the four cells, each with its own dash.
LINES = [INK, "#AA3377", "#117733", "#8A8A8A", "#6644CC"]
DASHES = [(1, 0), (5, 2), (1.5, 1.5), (6, 2, 1.5, 2), (9, 3)]


def shown(value: float, form: str = ".2f") -> str:
    """Format a number, with 0/0 as "undefined".

    >>> shown(2 / 3), shown(float("nan"))
    ('0.67', 'undefined')
    """
    return "undefined" if math.isnan(value) else format(value, "z" + form)


def amount(value: float) -> str:
    """Format a count, which is fractional when it is an expected value.

    >>> amount(1200), amount(2.25)
    ('1,200', '2.25')
    """
    return f"{value:z,.2f}".rstrip("0").rstrip(".")
