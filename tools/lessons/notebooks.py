"""Turn a lesson's source into its student notebook and its solution notebook.

docs/contributing.md explains the tags that a source can hold.
"""

import hashlib
import re
from collections import Counter
from copy import deepcopy
from functools import cache

import jupytext
import nbformat
from nbformat import NotebookNode

from evalkit._internal.translation import language
from evalkit.course import _lessons
from tools.lessons import code_tags, listings, roles, slides
from tools.lessons.manifest import Lesson
from tools.translation import code as source_code
from tools.translation import prose as markdown
from tools.translation.entries import Lookup, lookup_in
from tools.translation.prose import CLAIM

CHECKS = ("exercises.py", "homework.py")
IMPORTS_END = re.compile(r"^from evalkit\.course import .*", re.MULTILINE)
ONLY_IN = re.compile(r"\[\[(notebook|site|no slide): (.*?)\]\]", re.DOTALL)
SHOWN_TO = {
    "notebook": ["notebook", "no slide"],
    "site": ["site", "no slide"],
    "slides": ["notebook"],
}
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def source_cells(lesson: Lesson) -> list[NotebookNode]:
    """The source's cells in the present language, with the manifest's words."""
    if language() == "en":
        cells = _as_written(lesson)
    else:
        cells = translated_cells(lesson, lookup_in(lesson.folder))
        first = next(cell for cell in cells if IMPORTS_END.search(cell.source))
        choice = rf'\g<0>\n\nek.set_language("{language()}")'
        first.source = IMPORTS_END.sub(choice, first.source)
    fields = {
        "[[title]]": lesson.heading,
        "[[minutes]]": str(lesson.minutes),
        "[[needs]]": listings.needs(lesson),
        "[[routes]]": listings.routes(),
        "[[map]]": listings.course_map(),
        "[[next]]": listings.next_link(lesson),
    }
    for cell in cells:
        if cell.cell_type == "markdown":
            for tag, words in fields.items():
                cell.source = cell.source.replace(tag, words).rstrip()
        else:
            cell.source = source_code.SHOWN_TAG.sub("", cell.source)
    return [cell for cell in cells if cell.source.strip()]


def translated_cells(lesson: Lesson, lookup: Lookup) -> list[NotebookNode]:
    cells = _as_written(lesson)
    for cell in cells:
        if cell.cell_type == "code":
            cell.source = source_code.translated(cell.source, lookup)
        else:
            cell.source = markdown.translated(cell.source, lookup)
    return cells


def _as_written(lesson: Lesson) -> list[NotebookNode]:
    return deepcopy(_parsed(lesson.source.read_text("utf-8")))


@cache
def _parsed(source: str) -> list[NotebookNode]:
    return jupytext.reads(source, "py:percent").cells


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def explorers(lesson: Lesson) -> list[str]:
    code = (cell.source for cell in source_cells(lesson) if cell.cell_type == "code")
    return re.findall(r"ek\.explore\.(\w+)", "\n".join(code))


def headings(lesson: Lesson) -> list[str]:
    prose = (c.source for c in notebook(lesson, False).cells if c.cell_type != "code")
    return re.findall(r"^#+ (.+)$", "\n".join(prose), re.MULTILINE)


def exercises(lesson: Lesson) -> list[str]:
    return list(_lessons.exercises(str(lesson.number)))


def notebook(lesson: Lesson, solved: bool, reader: str = "notebook") -> NotebookNode:
    """Build a notebook with no outputs. Both copies have the same ids and slides."""
    cells, seen = _cells(lesson, reader), Counter[str]()
    for cell in cells:
        # From the cell's own text, so that an edit elsewhere leaves the id alone.
        seen[cell.source] += 1
        key = f"{seen[cell.source]} {cell.source}".encode()
        cell.id = hashlib.sha256(key).hexdigest()[:8]
        if cell.cell_type == "code":
            cell.source = (code_tags.solved if solved else code_tags.unsolved)(
                cell.source
            )
        elif solved:
            cell.source = cell.source.replace("](solutions/", "](")
    return nbformat.v4.new_notebook(cells=cells, metadata=METADATA)


def prose(text: str, reader: str) -> str:
    """Prose as one reader gets it, but still with its roles and slide comments."""
    text = ONLY_IN.sub(lambda tag: tag[2] * (tag[1] in SHOWN_TO[reader]), text)
    return CLAIM.sub(r"\1", text)


def _cells(lesson: Lesson, reader: str) -> list[NotebookNode]:
    """The source's code as it is, and its prose as it reads, a section to a cell."""
    cells = []
    for cell in source_cells(lesson):
        if cell.cell_type == "code":
            cells.append(nbformat.v4.new_code_cell(cell.source))
            continue
        text = roles.without(slides.COMMENT.sub("", prose(cell.source, reader))).strip()
        for section in filter(None, slides.sections(text)):
            cells.append(nbformat.v4.new_markdown_cell(section))
            # The standard metadata, for a teacher who presents the notebook itself.
            kind = "slide" if section.startswith("#") else "subslide"
            cells[-1].metadata.slideshow = {"slide_type": kind}
    return cells
