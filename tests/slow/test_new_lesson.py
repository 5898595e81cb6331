"""A teacher adds a lesson, and the build says what it lacks."""

import os
import shutil
import subprocess
import sys

import nbformat

from tools.lessons.manifest import LESSONS, ROOT

SOURCE = '''# %% [markdown]
"""
# [[title]]
"""

# %%
# !pip --version > pip.txt 2>&1

# %%
# Nothing but a comment.

# %%
from evalkit.course import check

table = {}
# %time total = sum(range(10))

# %%
table["share"] = SHARE  # solution
check("99.1", table["share"])
'''
ENTRY = """
[[lesson]]
name = "99_mine"
title = "My lesson"
part = "Mine"
minutes = 10
summary = "What mine teaches"
"""


def test_a_teacher_adds_a_lesson(tmp_path):
    for name in ("evalkit", "tools", "notebooks", "docs"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "README.md", tmp_path)
    notebooks = tmp_path / "notebooks"

    folder = notebooks / "source/lesson99"
    shutil.copytree(LESSONS[0].folder, folder)
    answers = folder / "exercises.py"
    answers.write_bytes(answers.read_bytes().replace(b'"0.1"', b'"99.1"'))

    def build(share):
        (folder / "lesson.py").write_text(SOURCE.replace("SHARE", share))
        command = [sys.executable, "-m", "tools.build", "--refresh", "99"]
        env = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8"
        )

    assert "lesson99 needs an entry" in build("0.84").stderr
    with (notebooks / "source/lessons.toml").open("a") as manifest:
        manifest.write(ENTRY)
    refused = build("0.16")
    assert (refused.returncode, [*notebooks.rglob("99_mine.ipynb")]) == (1, [])
    assert "exercise 99.1 is wrong" in refused.stdout

    answered = notebooks / f"{LESSONS[1]}.ipynb"
    answered.write_bytes(work := answered.read_bytes().replace(b"= ...", b"= 20"))
    built = build("0.84")
    assert (built.returncode, answered.read_bytes()) == (1, work)
    for gap in [
        "needs 4 exercises",
        "3 closing questions",
        "homework.py does not",
        "20 to 30 slides",
    ]:
        assert gap in built.stdout
    assert f"Kept {answered}" in built.stdout
    student = nbformat.read(notebooks / "99_mine.ipynb", as_version=4)
    assert student.cells[0].source == "# 99. My lesson"
    assert student.cells[1].source.startswith("!pip")
    assert student.cells[-1].source.startswith('table["share"] = ...\n')
    assert "Wall time" in (notebooks / "solutions/99_mine.ipynb").read_text("utf-8")
    before = [f"notebooks/{lesson}.ipynb" for lesson in (LESSONS[0], LESSONS[-1])]
    for page in ("README.md", "docs/teaching.md", *before):
        assert "[99. My lesson](" in (tmp_path / page).read_text("utf-8")
