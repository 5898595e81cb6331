"""Run the lessons and the unit tests with other library versions than the locked ones.

    python3 tools/run.py python tools/try_versions.py colab
    python3 tools/run.py python tools/try_versions.py newest --python 3.15

"colab" first installs the versions in tools/colab.txt, and fails if installing the
course replaces one. A lesson fails if it raises or warns. It needs the network.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools import run

COLAB = Path(__file__).with_name("colab.txt")
TEST_TOOLS = ["hypothesis", "jupytext", "nbclient", "nbval", "polars", "pytest-xdist"]
TESTS = [
    "tests/unit",
    "tests/slow/test_student_copies.py::test_a_lesson_runs_its_prose_is_true_and_its_task_and_homework_are_fair",
]


def uv(*arguments: object) -> str:
    # With no config, or uv would apply this project's constraints.
    command = [os.environ.get("UV") or run.private_uv(), *arguments, "--no-config"]
    return subprocess.check_output(command, text=True)


def environment(
    kind: str, folder: Path, course: Path = run.ROOT, version: str | None = None
) -> Path:
    """Install the course into a new environment in `folder`, and return its Python."""
    uv("venv", "--quiet", "--python", version or sys.executable, folder / "env")
    python = folder / "env" / run.BIN / f"python{run.EXE}"
    if kind == "colab":
        uv("pip", "install", "--quiet", "--python", python, "--requirements", COLAB)
    before = set(uv("pip", "freeze", "--python", python).splitlines())
    uv("pip", "install", "--quiet", "--python", python, course)
    if replaced := before - set(uv("pip", "freeze", "--python", python).splitlines()):
        raise SystemExit(f"Installing the course replaced {', '.join(replaced)}.")
    return python


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("kind", choices=["colab", "newest"])
    parser.add_argument("--python", help="a version or a path; by default, this one")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        python = environment(options.kind, Path(folder), version=options.python)
        uv("pip", "install", "--quiet", "--python", python, *TEST_TOOLS)
        command = [python, "-m", "pytest", "--numprocesses=auto", *TESTS]
        # Colab's matplotlib calls names that pyparsing has deprecated.
        command += ["-W", "ignore::DeprecationWarning"]
        sys.exit(subprocess.call(command, cwd=run.ROOT))


if __name__ == "__main__":
    main()
