"""The generated notebooks match their sources, and have all their parts."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from nbclient import NotebookClient

import evalkit as ek
from evalkit._internal.checksums import is_untouched
from tools import checklist
from tools.checklist import claims
from tools.lessons import listings, notebooks
from tools.lessons.manifest import LESSONS, ROOT
from tools.lessons.notebooks import code_cells, exercises

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=str)


def read(path):
    notebook = nbformat.read(path, as_version=4)
    del notebook.metadata["evalkit_checksum"]
    return notebook


@each_lesson
def test_notebooks_match_their_source(lesson):
    assert is_untouched(lesson.student) and is_untouched(lesson.solution)
    assert read(lesson.student) == notebooks.notebook(lesson, solved=False)
    stored = read(lesson.solution)
    assert list(stored.metadata.pop("evalkit_results")) == sorted(exercises(lesson))
    for cell in code_cells(stored):
        cell.outputs, cell.execution_count = [], None
    assert stored == notebooks.notebook(lesson, solved=True)


@each_lesson
def test_a_solution_is_executed(lesson):
    # nbval compares nothing in a cell that has no execution count.
    counts = [cell.execution_count for cell in code_cells(read(lesson.solution))]
    assert counts == list(range(1, len(counts) + 1))


@each_lesson
def test_a_lesson_has_all_its_parts(lesson):
    assert checklist.gaps(lesson, checklist.QUICK) == []


@pytest.mark.parametrize("path", listings.pages(), ids=lambda path: path.name)
def test_a_table_of_lessons_matches_the_manifest(path):
    assert path.read_text(encoding="utf-8") == listings.pages()[path]


def test_a_false_claim_is_caught():
    assert claims.holds("0.86", 0.8649) and claims.holds("−1,200", -1200)
    assert claims.holds("9%", 0.0903) and claims.holds("beats", True)
    for text, value in [
        ("0.86", 0.866),
        ("9%", 9),
        ("beats", False),
        ("beats", 0.3),
        ("1", float("nan")),
    ]:
        assert not claims.holds(text, value)


def test_a_wrong_metric_makes_nbval_fail(tmp_path):
    for name in ("evalkit", "data", "notebooks/source"):
        shutil.copytree(ROOT / name, tmp_path / name)
    metrics = tmp_path / "evalkit" / "metrics.py"
    right, wrong = "divide(c.tn, c.negatives)", "divide(c.tn, c.tn + c.fn)"
    metrics.write_text(metrics.read_text("utf-8").replace(right, wrong), "utf-8")
    result = subprocess.run(
        [
            sys.executable,
            "-P",
            "-m",
            "pytest",
            "-x",
            "--noconftest",
            Path("notebooks/solutions/01_churn.ipynb"),
        ],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout
    assert "TNR 0.17" in result.stdout


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_capstone_takes_another_file(kind, tmp_path):
    masses = ek.datasets.mammography()
    if kind == "csv":  # other names, words as classes, European numbers, a saved index
        finding = masses["malignant"].map({1: "cancer", 0: "harmless"})
        table = pd.DataFrame({"risk": masses["age"] / 100, "finding": finding})
        table.to_csv(tmp_path / "mine.csv", sep=";", decimal=",")
    else:  # few cases, and ratings in place of probabilities
        masses[["malignant", "margin"]][:40].to_excel(tmp_path / "mine.xlsx")
    student = read(ROOT / "notebooks/12_your_model.ipynb")
    example = "ek.datasets.predictions_file()"
    mine = (
        ("finding", "'cancer'", "risk") if kind == "csv" else ("malignant", 1, "margin")
    )
    for cell in code_cells(student):
        cell.source = cell.source.replace(example, f'"mine.{kind}"')
        cell.source = re.sub(
            r'truth = "churn".*?\]',
            "truth, positive, models = '{}', {}, ['{}']".format(*mine),
            cell.source,
            flags=re.DOTALL,
        )
    NotebookClient(student, resources={"metadata": {"path": tmp_path}}).execute()
    said = nbformat.writes(student)
    assert f"'{mine[2]}' is a model" in said
    assert "scores inf" not in said
    assert ("Positive (cancer)" if kind == "csv" else "too few positives") in said


def test_the_right_option_is_given_away_by_neither_its_place_nor_its_length():
    assert list(checklist.source.right_options()) == []
