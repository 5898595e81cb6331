"""What only a run of the lesson can show."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from tools.lessons import execution, notebooks
from tools.lessons.manifest import ROOT, Lesson
from tools.site import decks

LARGEST = 600_000  # characters in a solved notebook
AUDIT = """
import sys; sys.path.append({root!r})
__import__("tools.checklist.audit").checklist.audit.save({name!r}, globals(), {file!r})
"""


def student(lesson: Lesson) -> Iterator[str]:
    """With nothing answered it must run cleanly. Then its prose and task are tried."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "gaps.json")
        code = AUDIT.format(root=str(ROOT), name=lesson.name, file=str(file))
        try:
            run, outcomes = execution.run_student(lesson, afterwards=code)
        except CellExecutionError as error:
            yield f"It stops with {error.ename}: {error.evalue}"
            return
        yield from json.loads(file.read_bytes())
    yield from not_blank(lesson, run, outcomes)


def not_blank(lesson: Lesson, run: NotebookNode, outcomes: dict) -> Iterator[str]:
    """A copy with no answers must get no verdict and no warning."""
    names = notebooks.exercises(lesson)
    if outcomes != dict.fromkeys(names, "BLANK") or _ticks(run) != [
        ("○", n) for n in names
    ]:
        yield "Each exercise must be checked once, in order, and be not attempted yet."
    yield from _warnings(run)


def solution(lesson: Lesson) -> Iterator[str]:
    text = lesson.solution.read_text(encoding="utf-8")
    stored = nbformat.reads(text, as_version=4)
    if _ticks(stored) != [("✓", name) for name in notebooks.exercises(lesson)]:
        yield "Each exercise must be checked once, in order, and be right."
    yield from _warnings(stored)
    for word in set(
        re.findall(r"site-packages|vnd\.jupyter\.widget|(?i:nbval[-_])", text)
    ):
        yield f"It holds {word!r}: a path, a live widget, or an exemption from nbval."
    if len(text) >= LARGEST:
        yield f"It has {len(text):,} characters, and the limit is {LARGEST:,}."
    for output in _outputs(stored):
        data = output.get("data", {})
        is_picture = "image/png" in data or data.get("text/plain", "").startswith(
            "Explorer"
        )
        if is_picture and not output.metadata.get("image/png", {}).get("alt"):
            yield 'A figure has no alt text. End its cell with `show("what it shows")`.'


def deck(lesson: Lesson) -> Iterator[str]:
    """Drawing stops, with the reason, at a slide whose tag has nothing to take."""
    with suppress(CellExecutionError):  # the student's run has said why
        list(decks.drawn(lesson))
    yield from ()


def _outputs(notebook: NotebookNode) -> list[NotebookNode]:
    return [out for cell in notebooks.code_cells(notebook) for out in cell.outputs]


def _ticks(notebook: NotebookNode) -> list[tuple[str, str]]:
    printed = "\n".join(output.get("text", "") for output in _outputs(notebook))
    return re.findall(r"^([✓✗○?]) \D*(\d+\.\d+[a-z]?)[:：]", printed, re.MULTILINE)


def _warnings(notebook: NotebookNode) -> Iterator[str]:
    for output in _outputs(notebook):
        if output.get("name") == "stderr":
            yield f"A cell prints a warning: {output.text.strip()}"
