"""Run a lesson, and keep the run of a student's copy so that the site can use it."""

import hashlib
import json
import os
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from evalkit._internal.files import write
from evalkit._internal.translation import language
from tools.lessons import notebooks
from tools.lessons.manifest import ROOT, Lesson

CACHE = ROOT / ".cache" / "lessons"
OUTCOMES = """
import json as _json
from evalkit.course._check import latest as _latest
print(_json.dumps({name: r.outcome.name for name, r in _latest.items()}))
"""


def run(
    notebook: NotebookNode, afterwards: str = "", **settings: str
) -> dict[str, str]:
    """Execute a notebook in place, and then some more code in the same kernel.

    Return the name of the last outcome of each exercise that it checked.
    """
    notebook.cells += map(nbformat.v4.new_code_cell, [afterwards, OUTCOMES])
    with TemporaryDirectory() as folder:  # for any file that the lesson writes
        NotebookClient(
            notebook,
            record_timing=False,
            coalesce_streams=True,
            resources={"metadata": {"path": folder}},
        ).execute(env=os.environ | settings)
    *notebook.cells, _, outcomes = notebook.cells
    return json.loads(outcomes["outputs"][0]["text"])


def run_student(lesson: Lesson, afterwards: str = "") -> tuple[NotebookNode, dict]:
    """Run the student's copy, and store it with the state of its widgets."""
    student, path = notebooks.notebook(lesson, solved=False), _cache_path(lesson)
    outcomes = run(student, afterwards)
    CACHE.mkdir(parents=True, exist_ok=True)
    for old in CACHE.glob(f"{lesson}.{language()}.*"):
        old.unlink(missing_ok=True)
    write(path, nbformat.writes(student))
    return student, outcomes


def executed_student(lesson: Lesson) -> NotebookNode:
    """The last run of the student's copy, unless anything has changed since."""
    if (path := _cache_path(lesson)).exists():
        return nbformat.read(path, as_version=4)
    print(f"{lesson}: running", flush=True)
    return run_student(lesson)[0]


def _cache_path(lesson: Lesson) -> Path:
    """Named after what a run depends on: the lesson, the package and its libraries."""
    digest = hashlib.sha256(nbformat.writes(notebooks.notebook(lesson, False)).encode())
    used = [*(ROOT / "evalkit").rglob("*"), *(ROOT / "data").iterdir()]
    for path in sorted([*used, lesson.folder / "exercises.py"]):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.read_bytes())
    digest.update(_libraries().encode())
    return CACHE / f"{lesson}.{language()}.{digest.hexdigest()[:16]}.ipynb"


@cache
def _libraries() -> str:
    return repr(sorted({(each.name, each.version) for each in distributions()}))
