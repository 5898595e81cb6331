"""Write the student and solution notebooks from notebooks/source.

Stored outputs are kept while a lesson's code is unchanged. `--refresh` runs the lessons
and stores new ones. CI never does that, or nbval would compare a run with itself.
"""

import argparse
import os
from pathlib import Path

import lessons
import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def run(solution: NotebookNode, folder: Path) -> None:
    """Execute a solution, and keep only the outputs that mean something on a page."""
    NotebookClient(
        solution,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
    ).execute(env=os.environ | {"EVALKIT_STILLS": "1"})
    solution.metadata = lessons.METADATA
    for cell in code_cells(solution):
        for output in cell.outputs:
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)


def keep_outputs(solution: NotebookNode, path: Path) -> bool:
    """Copy the stored outputs, if they came from the same code."""
    if not path.exists():
        return False
    new, old = code_cells(solution), code_cells(nbformat.read(path, as_version=4))
    if [cell.source for cell in new] != [cell.source for cell in old]:
        return False
    for cell, stored in zip(new, old, strict=True):
        cell.outputs, cell.execution_count = stored.outputs, stored.execution_count
    return True


def write(notebook: NotebookNode, path: Path) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", nargs="*", help="such as 01 03; by default, all")
    parser.add_argument("--refresh", action="store_true", help="store new outputs")
    options = parser.parse_args()
    sources = {source.name[:2]: source for source in lessons.SOURCES}
    if unknown := set(options.numbers) - set(sources):
        parser.error(f"no lesson {min(unknown)}; choose from {' '.join(sources)}")
    for number in options.numbers or sources:
        source = sources[number]
        write(lessons.notebook(source, solved=False), lessons.student_path(source))
        solution = lessons.notebook(source, solved=True)
        path = lessons.solution_path(source)
        if options.refresh:
            run(solution, path.parent)
        elif not keep_outputs(solution, path):
            print(
                f"{source.stem}: code changed; its solution waits for --refresh "
                f"{number}"
            )
            continue
        write(solution, path)
        print(f"{source.stem}: built")


if __name__ == "__main__":
    main()
