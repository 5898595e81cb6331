"""nbval does not compare pictures, so figures are tested on what they plot."""

from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from published import FAWCETT, HANLEY

import evalkit as ek
from evalkit._internal import colours
from evalkit.course import show
from evalkit.plot import _fonts

CHURN = ek.Counts(tp=85, fp=9, fn=5, tn=1)


def texts(ax):
    return {text.get_position(): " ".join(text.get_text().split()) for text in ax.texts}


def test_the_roc_curve_encloses_the_auc():
    x, y = ek.plot.roc(HANLEY).lines[0].get_data()
    assert np.trapezoid(y, x) == pytest.approx(0.893171, abs=1e-6)


def test_the_drawn_staircase_encloses_average_precision():
    x, y = ek.plot.precision_recall(FAWCETT).lines[0].get_path().vertices.T
    assert np.trapezoid(y, x) == pytest.approx(0.735748, abs=1e-6)


def test_steps_between_scores_show_what_a_threshold_there_gives():
    line = ek.plot.by_threshold(HANLEY, {"recall": ek.recall}).lines[0]
    corners = line.get_path().vertices
    for (x0, y0), (x1, y1) in zip(corners, corners[1:], strict=False):
        if x0 != x1:
            assert y0 == y1 == ek.recall(HANLEY.at((x0 + x1) / 2))


@pytest.mark.parametrize(
    ("options", "top_right"),
    [
        ({}, "FN 5"),
        ({"normalize": "all"}, "FN 5.0%"),
        ({"normalize": "truth"}, "FN 5.6%"),
        ({"normalize": "predicted"}, "FN 83.3%"),
        ({"payoff": ek.Payoff(fn=-4)}, "FN 5 × -4 = -20"),
    ],
)
def test_the_forms_of_the_matrix(options, top_right):
    ax = ek.plot.matrix(CHURN, **options)
    assert texts(ax)[1, 0] == top_right
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("predicted", "truth")
    assert (
        plt.matplotlib.colors.to_hex(ax.images[0].get_array()[0, 1]).upper()
        == colours.FILL["fn"]
    )


def test_an_empty_column_is_undefined():
    ax = ek.plot.matrix(ek.Counts(tp=0, fp=0, fn=1, tn=9), normalize="predicted")
    assert texts(ax)[0, 0] == "TP undefined"


def test_errors_as_shares_of_their_row():
    m = ek.Confusion(list("aaaab"), list("aaabb"))
    assert texts(ek.plot.confusion(m, normalize="truth", errors_only=True)) == {
        (1, 0): "25.0"
    }


def test_digits_keep_their_captions():
    pixels, digits = ek.datasets.mnist("test")
    ax = ek.plot.digits(pixels[:14], digits[:14])
    assert list(texts(ax).values()) == [str(digit) for digit in digits[:14]]
    np.testing.assert_allclose(ax.images[13].get_array().ravel(), pixels[13] / 255)


def test_gains_and_lift_at_the_top_quarter():
    x, y = ek.plot.gains(FAWCETT).lines[0].get_data()
    assert np.interp(0.25, x, y) == pytest.approx(0.4)  # four of the first five
    x, y = ek.plot.lift(FAWCETT).lines[0].get_data()
    assert np.interp(0.25, x, y) == pytest.approx(1.6)


def test_a_reliability_point_and_its_bar():
    ax = ek.plot.reliability(ek.Scores([1] + [0] * 9, [0.3] * 10))
    np.testing.assert_allclose(ax.lines[0].get_xydata(), [[0.3, 0.1]])
    bar = ax.collections[0].get_segments()[0]
    np.testing.assert_allclose(bar, [[0.3, 0.0179], [0.3, 0.4042]], atol=1e-4)


def test_an_interval_is_a_bar_and_a_dot():
    bar, dot = ek.plot.intervals({"a": ek.Interval(0.3, 0.1, 0.9)}).lines
    assert (list(bar.get_xdata()), list(dot.get_xdata())) == ([0.1, 0.9], [0.3])


def test_a_callers_axes_and_names_are_kept():
    _, mine = plt.subplots()
    assert ek.plot.roc({"_first": FAWCETT, "$5 or $6": HANLEY}, mine) is mine
    first, second, _ = (text.get_text() for text in mine.get_legend().get_texts())
    assert (first, second) == ("_first, AUC 0.680", r"\$5 or \$6, AUC 0.893")
    assert mine.get_ylabel() == "true positive rate (positive: 1)"


def test_a_shown_figure_carries_its_alt_text(monkeypatch):
    shown = []
    monkeypatch.setattr(
        "evalkit.course._figures.display", lambda data, **_: shown.append(data)
    )
    ek.plot.matrix(CHURN)
    show('A "matrix"')
    assert shown[0]["text/html"].startswith('<img alt="A &quot;matrix&quot;"')
    assert plt.get_fignums() == []


@pytest.mark.parametrize(
    "names",
    [
        [f"a rather long name of a class, number {k}" for k in range(6)],
        [f"class {k}" for k in range(40)],
        list(range(2000)),
    ],
    ids=["long", "many", "most"],
)
def test_the_names_of_classes_never_overlap(names):
    ax = ek.plot.confusion(ek.Confusion(names, names))
    ax.figure.draw_without_rendering()
    for labels in (ax.get_xticklabels(), ax.get_yticklabels()):
        boxes = [label.get_window_extent() for label in labels]
        assert len({label.get_text() for label in labels}) == min(len(names), 40)
        assert not any(a.overlaps(b) for a, b in pairwise(boxes))


def test_a_character_gets_a_font_that_has_it_or_a_warning(monkeypatch):
    # Of the fonts that come with matplotlib, only STIX has the first of these.
    ek.plot.roc({"\u2a00\u23b0": HANLEY}).figure.draw_without_rendering()
    monkeypatch.setattr(_fonts, "_installed", list)
    with pytest.warns(UserWarning, match="No installed font"):
        ek.plot.confusion(ek.Confusion(["\U00012000", "a"], ["\U00012000", "a"]))


def test_a_decision_curve_shows_the_model_and_both_baselines():
    model, everyone, nobody = ek.plot.decision_curve(FAWCETT).lines
    # From 0.5, Fawcett's cases give 6 true and 4 false positives among 20.
    assert dict(model.get_xydata())[0.5] == pytest.approx((6 - 4) / 20)
    assert dict(everyone.get_xydata())[0.2] == pytest.approx((10 - 10 / 4) / 20)
    assert set(nobody.get_ydata()) == {0}
    with pytest.raises(ValueError, match="outside 0 to 1"):
        ek.plot.decision_curve(HANLEY)


@pytest.mark.parametrize("names", ["ill, well", ["ill"], ("a", "b", "c")])
def test_a_matrix_needs_two_names(names):
    with pytest.raises(ValueError, match="must be two names"):
        ek.plot.matrix(ek.Counts(tp=1, fp=2, fn=3, tn=4), names=names)
