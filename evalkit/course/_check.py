"""Look up an exercise and say how an answer did."""

from typing import Any

from evalkit.course._answers import EXERCISES
from evalkit.course._kinds import Blank, Unreadable


def check(exercise: str, answer: Any = ...) -> None:
    """Say whether an answer is right and, if it is a usual mistake, which one.

    It prints and never raises, so a notebook always runs to its end.

    >>> check("0.1", ...)
    ○ Exercise 0.1: not attempted yet. Replace ... with your answer.
    """
    print(_verdict(str(exercise).strip(), answer))


def _verdict(name: str, answer: Any) -> str:
    if name not in EXERCISES:
        return f'? There is no exercise {name!r}. Write it as in check("1.2", answer).'
    exercise = EXERCISES[name]
    try:
        if answer is ...:
            raise Blank
        given = exercise.read(answer)
        if exercise.matches(given, exercise.right):
            return f"✓ Exercise {name}: right. {exercise.why}"
        found = (
            why for wrong, why in exercise.mistakes if exercise.matches(given, wrong)
        )
        return f"✗ Exercise {name}: not yet. {next(found, exercise.hint)}"
    except Blank as reason:
        advice = str(reason) or "Replace ... with your answer."
        return f"○ Exercise {name}: not attempted yet. {advice}"
    except Unreadable as reason:
        return f"✗ Exercise {name}: not yet. {reason}"
    except Exception as error:  # a student's code can raise anything
        problem = f"{type(error).__name__}: {error}\n  Hint: {exercise.hint}"
        return f"✗ Exercise {name}: not yet. Trying your answer raised {problem}"
