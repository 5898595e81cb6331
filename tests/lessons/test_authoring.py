"""What a teacher may write in a new lesson, and what the build refuses."""

import pytest

from tools.lessons import code_tags

UNSOLVED = {
    "x = 6 * 7  # solution": "x = ...",
    'table["f1"] = f1(c)  # solution': 'table["f1"] = ...',
    "model.coef_[0], b = 1, 2  # solution": "model.coef_[0], b = ...",
    "total += 1  # solution": "total += ...",
    "x: float = 0.5  # solution": "x: float = ...",
    "plot(x, color='red')  # solution": "...",
    "def f():\n  a = 1  # working\n  return a  # solution": "def f():\n  return ...",
    "x = f(\n    1,\n    2,\n)  # solution\ny = 1": "x = ...\ny = 1",
    "x = f(  # solution\n    1\n)": "x = ...",
    "x = 1\ny = [\n    2\n]  # working": "x = 1",
    "# Solve for p.  # working\np = 1  # solution": "p = ...",
    "%time fit()\n!echo hello\nx = 1  # solution": "%time fit()\n!echo hello\nx = ...",
    "%%time\nx = 1  # solution": "%%time\nx = ...",
    "%%bash\nls -l | wc $HOME": "%%bash\nls -l | wc $HOME",
    "# Only a comment.": "# Only a comment.",
}


@pytest.mark.parametrize("code", UNSOLVED)
def test_what_the_student_gets(code):
    assert code_tags.unsolved(code) == UNSOLVED[code]
    assert "# solution" not in code_tags.solved(code)


@pytest.mark.parametrize(
    "code",
    [
        "if x > 1:  # solution\n    y = 1",
        "%time x = f()  # solution",
        "x = f()  # solution  #shown",
        "x = f()  # working, shown",
        "for x in y:\n    z = x  # working",
    ],
)
def test_a_tag_that_would_break_the_students_cell_is_refused(code):
    with pytest.raises(SyntaxError):
        code_tags.unsolved(code)
