"""The kinds of answer that an exercise can ask for, and how each is read."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from traitlets import Bunch, TraitError

from evalkit._internal import numbers
from evalkit._internal.translation import LANGUAGES, tr, using
from evalkit.counts import CELLS, Counts

CHINESE_KEYBOARD = str.maketrans("／。", "/.")


class Blank(Exception):
    """The answer still holds the `...` that it came with."""


class Unchecked(Warning):
    """A part of the answer that a judge cannot read. The reply ends with it."""


class Mistake(Exception):
    """The answer is wrong, and the message says how."""


@dataclass(frozen=True, kw_only=True)
class Part:
    """One part of a coding task, with `hints` that give more and more away.

    `judge` takes the answer and whatever else the lesson hands to `check`, such as the
    student's own model. It raises Mistake, so any approach that passes it is right.
    `why` must claim only what was checked. A judge that could check less than usual
    returns a reply of its own, or warns with Unchecked.
    """

    judge: Callable[..., str | None]
    why: str
    hints: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """The right answer and `why`, the usual mistakes with diagnoses, and a `hint`."""

    right: Any
    why: str
    mistakes: Sequence[tuple[Any, str]]
    hint: str

    @property
    def hints(self) -> Sequence[str]:
        return [self.hint]

    def judge(self, answer: Any) -> None:
        """Compare an answer with the right one, then with each usual mistake."""
        given = self.read(answer)
        if not self.matches(given, self.right):
            known = (why for wrong, why in self.mistakes if self.matches(given, wrong))
            raise Mistake(next(known, ""))

    def read(self, answer: Any) -> Any:
        """Bring any reasonable form of an answer into one form."""
        raise NotImplementedError

    def matches(self, given: Any, expected: Any) -> bool:
        """Compare an answer that has been read with a right or a mistaken one."""
        return bool(given == expected)


@dataclass(frozen=True, kw_only=True)
class Number(Exercise):
    """A number, right to `within`. An expected pair stands for all between them."""

    within: float = 1e-9

    def read(self, answer: Any) -> float:
        return read_number(answer)

    def matches(self, given: float, expected: Any) -> bool:
        return any(low <= given <= high for low, high in self.ranges(expected))

    def ranges(self, expected: Any) -> list[tuple[float, float]]:
        """The numbers that count as `expected`. The site's boxes use these too."""
        if isinstance(expected, tuple):
            return [expected]
        within = self.within * (1 + 1e-9)
        return [(expected - within, expected + within)]


@dataclass(frozen=True, kw_only=True)
class Share(Number):
    """A number from 0 to 1, right to two decimals, or the same as a percentage.

    It is `exact` if it has only two decimals, so that rounding explains no difference.
    """

    within: float = 0.005
    exact: bool = False

    def ranges(self, expected: Any) -> list[tuple[float, float]]:
        ((low, high),) = super().ranges(expected)
        if self.exact and expected == self.right:
            low, high = expected - 0.0002, expected + 0.0002
        if np.max(expected) > 1:
            return [(low, high)]
        # A number above 1 is a percentage.
        return [(low, min(high, 1)), (max(100 * low, 1 + 1e-12), 100 * high)]


@dataclass(frozen=True, kw_only=True)
class Shares(Share):
    """Several shares, in order. In an expected list, None stands for any value."""

    def read(self, answer: Any) -> Any:
        if not hasattr(answer, "__len__") or len(answer) != len(self.right):
            raise Mistake(
                tr("This exercise asks for {count} numbers.", count=len(self.right))
            )
        return [read_number(part) for part in answer]

    def matches(self, given: Any, expected: Any) -> bool:
        pairs = zip(given, expected, strict=True)
        return all(b is None or Share.matches(self, a, b) for a, b in pairs)


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """One of a few words: the right one, or one of the mistakes."""

    @property
    def options(self) -> list[str]:
        return sorted(map(str, [self.right, *(wrong for wrong, _ in self.mistakes)]))

    def read(self, answer: Any) -> str:
        return read_option(answer, self.options)


@dataclass(frozen=True, kw_only=True)
class Matrix(Exercise):
    """Four counts: Counts, a dict, or a table laid out as in the course."""

    def read(self, answer: Any) -> Counts:
        if isinstance(answer, Counts):
            return answer
        if isinstance(answer, pd.Series):
            answer = answer.to_dict()
        if not isinstance(answer, Mapping) and np.shape(answer) == (2, 2):
            answer = dict(zip(["tp", "fn", "fp", "tn"], np.ravel(answer), strict=True))
        if isinstance(answer, Mapping):
            cells = {str(cell).lower(): count for cell, count in answer.items()}
            if set(cells) == set(CELLS):
                tp, fp, fn, tn = (round(read_number(cells[cell]), 6) for cell in CELLS)
                return Counts(tp=tp, fp=fp, fn=fn, tn=tn)
        raise Mistake("Name the four counts: dict(tp=1, fp=2, fn=3, tn=4).")


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """A function, judged by what it returns for each tuple of arguments in `trials`."""

    trials: Sequence[tuple[Any, ...]]

    def read(self, answer: Any) -> list[Any]:
        if not callable(answer):
            raise Mistake("Pass the function itself: its name, with no brackets.")
        results = self._results(answer)
        if not np.isfinite(np.concatenate(results, axis=None)).all():
            raise Mistake(
                "Your function gives NaN or infinity. Does it divide by zero?"
            )
        if len(results) > 1 and all(np.array_equal(r, results[0]) for r in results):
            raise Mistake(
                "Your function gives the same number whatever it is given. Use its "
                "arguments, not the lesson's variables."
            )
        return results

    def matches(self, given: list[Any], expected: Callable[..., Any]) -> bool:
        return all(
            a.shape == b.shape and np.allclose(a, b, rtol=0, atol=0.005, equal_nan=True)
            for a, b in zip(given, self._results(expected), strict=True)
        )

    def _results(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for arguments in self.trials:
            with warnings.catch_warnings(action="ignore"):
                result = function(*deepcopy(arguments))
            if result is ...:
                raise Blank
            if result is None:
                raise Mistake("Your function gives back nothing. It needs a `return`.")
            results.append(np.squeeze(np.asarray(result, dtype=float)))
        return results


@dataclass(frozen=True, kw_only=True)
class Wiring(Exercise):
    """A slider, and a label that must show `right(position)` as it moves."""

    def read(self, answer: Any) -> dict[int, str]:
        slider, label = getattr(answer, "children", answer)
        start, first_text = slider.value, label.value
        seen = {}
        try:
            for position in (slider.min, (slider.min + slider.max) // 3, slider.max):
                slider.value = position
                seen[position] = label.value
            _move_something_else(slider)
        except TraitError:
            raise Mistake(
                "A label holds text. Put your number in an f-string."
            ) from None
        finally:
            with suppress(TraitError):  # moving back runs the student's function too
                slider.value = start
            label.value = first_text
        if set(seen.values()) == {first_text}:
            raise Blank(
                "The label stays as it is when the slider moves. Fill in the "
                "function, and connect it to this slider."
            )
        return seen

    def matches(self, given: dict[int, str], expected: Callable[[int], float]) -> bool:
        def last_number(text: str) -> float:
            found = re.findall(r"\d*\.?\d+ ?[%％]?", text)
            if not found or "{" in text:
                raise Mistake(
                    tr(
                        'The label shows {text!r}. Use f"{{...}}" to fill in a number.',
                        text=text,
                    )
                )
            return read_number(found[-1])

        return all(
            abs(last_number(text) - expected(position)) <= 0.0051
            for position, text in given.items()
        )


def _move_something_else(slider: Any) -> None:
    """A browser changes more of a slider than its value, and the wiring must cope."""
    with suppress(TypeError):
        slider.notify_change(
            Bunch(name="_property_lock", old={}, new={}, owner=slider, type="change")
        )
        return
    raise Mistake(
        'Add names="value", so that your function hears only of the slider\'s value.'
    )


def read_option(answer: Any, options: Sequence[str]) -> str:
    """The option that an answer names, in either spelling and in any language."""

    def plain(text: str) -> str:
        text = unicodedata.normalize("NFKC", text).casefold().replace("ized", "ised")
        return re.sub(r"[\s()“”「」]", "", text).strip(".。")

    for code in LANGUAGES:
        with using(code):
            for option in options:
                name = tr(option)  # a lesson may add the English, in brackets
                if plain(str(answer)) in map(
                    plain, (name, name + option, option + name)
                ):
                    return option
    shown = ", ".join(repr(tr(option)) for option in options)
    raise Mistake(tr("Answer with one of {options}.", options=shown))


def read_number(answer: Any) -> float:
    """Read 0.25, "25%", "1/4", "1,000", or an array that holds one number."""
    if answer is ...:
        raise Blank
    try:
        if not isinstance(answer, str):
            return float(np.asarray(answer).item())
        text = re.sub(r"[\s€]", "", answer).translate(CHINESE_KEYBOARD)
        top, slash, bottom = text.partition("/")
        return numbers.parse(top) / (numbers.parse(bottom) if slash else 1)
    except (TypeError, ValueError, ZeroDivisionError):
        advice = "One number is needed here."
        if callable(answer):
            advice = "One number is needed here. That is a function: call it."
        elif parts := [name for name in ("p_value", "low") if hasattr(answer, name)]:
            advice = tr(
                "One number is needed here. Pick one part, such as .{part}.",
                part=parts[0],
            )
        raise Mistake(advice) from None
