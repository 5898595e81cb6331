"""Assess an answer to an exercise, and say how it did."""

import os
import re
import sys
import warnings
from collections import Counter
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any
from unittest.mock import patch

from IPython.core.getipython import get_ipython

from evalkit._internal.translation import tr, tr_later
from evalkit.course import _lessons
from evalkit.course.authoring.kinds import Blank, Mistake, Part, Unchecked


class Outcome(Enum):
    RIGHT = tr_later("✓ Exercise {name}: right. {feedback}")
    WRONG = tr_later("✗ Exercise {name}: not yet. {feedback}")
    BLANK = tr_later("○ Exercise {name}: not attempted yet. {feedback}")
    UNKNOWN = tr_later("? There is no exercise {name!r}. {feedback}")


@dataclass(frozen=True)
class Result:
    """How an answer did, and what to tell the student about it."""

    exercise: str
    outcome: Outcome
    feedback: str
    answer: Any = field(default=None, compare=False, repr=False)  # if it is right

    def __str__(self) -> str:
        return tr(self.outcome.value, name=self.exercise, feedback=self.feedback)


latest: dict[str, Result] = {}  # of each exercise that this kernel has checked
_hints_given = Counter[str]()
STATES: dict[Outcome | None, tuple[str, str]] = {
    Outcome.RIGHT: ("✓", tr_later("right")),
    Outcome.WRONG: ("✗", tr_later("not right yet")),
    Outcome.BLANK: ("○", tr_later("not attempted yet")),
    None: ("○", tr_later("not checked yet")),
}


def check(exercise: str, answer: Any = ..., **given: Any) -> None:
    """Say whether an answer is right and, if it is a usual mistake, which one.

    It prints and never raises, so a notebook always runs to its end. A part of a task
    is judged against what is `given`, such as your own model and the task's data.

    >>> check("0.1", ...)
    ○ Exercise 0.1: not attempted yet. Replace ... with your answer.
    """
    result = assess(str(exercise).strip(), answer, **given)
    latest.pop(result.exercise, None)  # so that the newest comes last
    latest[result.exercise] = result
    print(result)


def hint(exercise: str) -> None:
    """Give a hint. Each further call adds one that gives more away.

    >>> hint("0.1")
    Hint 1 of 1: Count the emails that it gets right, and divide by all the emails.
    """
    name = str(exercise).strip()
    if not (found := _lessons.exercise(name)):
        print(_unknown(name))
        return
    hints = found.hints
    _hints_given[name] += 1
    for number, text in enumerate(hints[: _hints_given[name]], start=1):
        place = {"number": number, "total": len(hints)}
        print(tr("Hint {number} of {total}: {text}", **place, text=tr(text)))
    if _hints_given[name] < len(hints):
        print(tr("Run this again for the next hint."))


def progress(lesson: int | None = None) -> None:
    """List a lesson's exercises, with the result of the last check of each.

    The lesson is the one that was checked last, unless you give its number.

    >>> check("0.1", ...)
    ○ Exercise 0.1: ...
    >>> progress()
    Lesson 0: 0 of 1 right.
    ○ 0.1    not attempted yet
    """
    checked = [name.partition(".")[0] for name in latest if _lessons.exercise(name)]
    notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).name  # set by Jupyter
    numbers = [*re.findall(r"^0?(\d+)_", notebook), *checked]
    number = lesson if lesson is not None else numbers[-1] if numbers else None
    if not (names := list(_lessons.exercises(str(number)))):
        print(
            tr("Give the number of a lesson, as in progress(3), or run a check first.")
        )
        return
    outcomes = {name: latest[name].outcome for name in names if name in latest}
    right = sum(outcome is Outcome.RIGHT for outcome in outcomes.values())
    counts = {"right": right, "total": len(names)}
    print(tr("Lesson {number}: {right} of {total} right.", number=number, **counts))
    for name in names:
        symbol, words = STATES[outcomes.get(name)]
        print(f"{symbol} {name:6} {tr(words)}")
    if len(outcomes) < len(names):
        print(tr("After a restart, run the cells again to bring back your results."))


def assess(name: str, answer: Any, **given: Any) -> Result:
    """The result of a check, as a value."""
    if not (exercise := _lessons.exercise(name)):
        return _unknown(name)

    def with_help(advice: str) -> str:
        return tr('{advice} For help, run hint("{name}").', advice=advice, name=name)

    def with_limits(reply: str) -> str:
        limits = (str(each.message) for each in caught if each.category is Unchecked)
        for limit in dict.fromkeys(limits):
            reply = tr("{reply} {limit}", reply=reply, limit=tr(limit))
        return reply

    try:
        if answer is ...:
            raise Blank
        if any(value is ... for value in given.values()):
            raise Blank(tr("This part needs your answer to an earlier one."))
        with _exit_raises(), warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", Unchecked)
            reply = exercise.judge(answer, **given)
        return Result(
            name, Outcome.RIGHT, with_limits(tr(reply or exercise.why)), answer
        )
    except Blank as reason:
        advice = tr("Replace ... with your answer.")
        advice = with_help(advice) if isinstance(exercise, Part) else advice
        return Result(name, Outcome.BLANK, tr(str(reason)) or advice)
    except Mistake as reason:
        unknown = with_help(tr("That is not one of the usual mistakes."))
        return Result(name, Outcome.WRONG, with_limits(tr(str(reason)) or unknown))
    except SystemExit:
        advice = tr("Your code calls exit(), which stops Python. Use `return` instead.")
        return Result(name, Outcome.WRONG, advice)
    except Exception as error:  # a student's code can raise anything
        problem = f"{type(error).__name__}: {error}\n "
        advice = tr("Trying your answer raised {problem}", problem=problem)
        return Result(name, Outcome.WRONG, with_help(advice))


def _unknown(name: str) -> Result:
    known = _lessons.exercises(name.partition(".")[0])
    parts = [each for each in known if each[:-1] == name and each[-1].isalpha()]
    advice = tr("Its parts are {parts}.", parts=", ".join(parts)) if parts else ""
    usage = tr('Write it as in check("1.2", answer).')
    return Result(name, Outcome.UNKNOWN, advice or usage)


def _exit_raises() -> AbstractContextManager[object]:
    """In a notebook, exit() would shut the kernel down, with all its variables."""
    shell = get_ipython()
    return patch.object(shell, "ask_exit", sys.exit) if shell else nullcontext()
