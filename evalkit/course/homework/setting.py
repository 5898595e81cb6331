"""Write the notebook that the class gets, and its worked copy."""

import re
import secrets
from collections.abc import Sequence
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from evalkit._internal.files import write
from evalkit._internal.translation import language, tr, tr_later, using
from evalkit._internal.warning import warn
from evalkit.course.homework import _prose
from evalkit.course.homework._loading import (
    course_questions,
    description,
    in_the_course,
    lesson_questions,
    load,
    tables,
    translated,
)
from evalkit.course.homework._question import (
    KERNEL,
    MakeTable,
    Question,
    precision_needed,
)
from evalkit.course.homework._trial import IMPORTS, source, try_out
from evalkit.course.homework._variants import VERSION

COMMENT = re.compile(r"(?<= # ).+")
GO_ON = {"tags": ["raises-exception"]}  # Run All goes on after an error in this cell
START = tr_later("""\
You need the package evalkit, as in the lessons.

1. Type your student id between the quotes in the first code cell, and run that cell. \
Your data is simulated from your id, so your answers differ from everyone else's.
2. For each question, replace `...` with your answer, and run the cell. You can add \
code and cells, and use any library. Do not round the steps of a calculation.
3. A line that starts with **Recorded** shows the answer that will be marked. It does \
not mean that the answer is right. To change an answer, run its cell again.\
""")
END = tr_later("""\
## Hand in

1. Choose *Kernel → Restart Kernel and Run All Cells*.
2. Read the receipt below. It must show your own id, and each answer as recorded. If \
there is no receipt, a cell has stopped with an error: correct or delete that cell, \
and go back to step 1.
3. Save the notebook, and hand in this `.ipynb` file. Any file name will do. In Colab, \
*Omit code cell output* must be switched off, under *Edit → Notebook settings*.\
""")
ENGLISH_VERSION = 2  # English needs nothing newer, so older releases can still run it


def set_homework(
    out: Path,
    chosen: Sequence[str],
    own_file: Path | None,
    solutions: bool,
    language: str,
) -> list[str]:
    """Do what `evalkit homework` does, and return what to tell the teacher."""
    if out.suffix != ".ipynb":
        raise ValueError(f"--out must end in .ipynb, unlike {out.name!r}.")
    files = {out: False} | (
        {out.with_suffix(".solutions.ipynb"): True} if solutions else {}
    )
    for path in filter(Path.exists, files):
        raise ValueError(
            f"{path} already exists, and you need it to grade that homework. "
            "Choose another name, or delete it if you have not handed it out."
        )
    code, own = secrets.token_hex(4), load(own_file) if own_file else []
    questions = [*dict.fromkeys(q for name in chosen for q in _named(name)), *own]
    tables(questions)
    for unfair in try_out(own, code):  # the build has tried the course's questions
        warn(unfair)
    if not questions:
        raise ValueError("Name at least one lesson, as in: evalkit homework 3 4.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with using(language):
        for path, solved in files.items():
            write(path, _notebook(out.stem, code, questions, solved))
    return [
        f"Hand out {out}, which has {len(questions)} questions.",
        "Keep a copy of it: grading needs that file.",
        *(f"The worked copy is {path}. Do not hand that out." for path in [*files][1:]),
    ]


def _named(name: str) -> list[Question]:
    """A lesson's questions, or the one question with this id."""
    known = lesson_questions()
    if name in course_questions():
        return [course_questions()[name]]
    if name.isdecimal() and int(name) in known:
        return known[int(name)]
    raise ValueError(
        f"There are questions for lessons 1 to {max(known)}, not {name}. A single "
        "question has an id such as 3a."
    )


def _notebook(
    title: str, code: str, questions: Sequence[Question], solved: bool
) -> str:
    heading = (
        tr("Homework: {title}, with solutions", title=title)
        if solved
        else tr("Homework: {title}", title=title)
    )
    cells = [
        new_markdown_cell(f"# {heading}\n\n{tr(START)}"),
        new_code_cell(_setting_up(code)),
    ]
    for make in dict.fromkeys(question.data for question in questions):
        cells.append(new_markdown_cell(f"## {_heading(make)}\n\n{description(make)}"))
        cells.append(new_code_cell(_loading(make)))
        for question in questions:
            if question.data is make:
                cells.append(new_markdown_cell(_asking(question)))
                cells.append(
                    new_code_cell(_answering(question, solved), metadata=GO_ON)
                )
    names = ", ".join(f'"{question.id}"' for question in questions)
    cells += [new_markdown_cell(tr(END)), new_code_cell(f"homework.receipt({names})")]
    made = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return f"{nbformat.writes(made)}\n"


def _setting_up(code: str) -> str:
    choice, version = f'ek.set_language("{language()}")\n', VERSION
    if language() == "en":
        choice, version = "", ENGLISH_VERSION
    return (
        f'student_id = "..."\n\n{IMPORTS}\n'
        f"from evalkit.course.homework import Homework\n\n{choice}"
        f'homework = Homework(student_id, code="{code}", version={version})'
    )


def _heading(make: MakeTable) -> str:
    if language() == "en":
        return make.__name__.replace("_", " ").capitalize()
    return tr("The table `{name}`", name=make.__name__)


def _loading(make: MakeTable) -> str:
    name = make.__name__
    if in_the_course(make):
        return f'{name} = homework.data("{name}")\n{name}.head()'
    return f"{source(make)}\n\n\n{name} = homework.data({name})\n{name}.head()"


def _asking(question: Question) -> str:
    heading = (
        tr("Question {name} ({count} marks)", name=question.id, count=question.marks)
        if question.marks > 1
        else tr("Question {name} (1 mark)", name=question.id)
    )
    text = _prose.markdown(translated(question.text, question))
    rule = precision_needed(question.decimals, question.share)
    rule = f"*{rule}*" if language() == "en" else rule  # Chinese has no italics
    return f"### {heading}\n\n{text}\n\n{rule}"


def _answering(question: Question, solved: bool) -> str:
    name, table = f"answer_{question.id}", question.data.__name__
    form = f', table="{table}", decimals={question.decimals}, share={question.share}'
    form = "" if question.id in course_questions() else form
    record = f'homework.record("{question.id}", {name}{form})'
    if not solved:
        return f"{name} = ...\n{record}"
    call = f"{name} = {question.answer.__name__}({table}.copy())"
    working = COMMENT.sub(lambda m: translated(m[0], question), source(question.answer))
    return f"{working}\n\n\n{call}\n{record}"
