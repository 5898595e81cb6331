"""Run each student's copy. The site's build then uses these runs."""

import pytest

from evalkit._internal.translation import using
from tools import checklist
from tools.checklist import runs
from tools.lessons import execution
from tools.lessons.manifest import LESSONS

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=str)


@each_lesson
def test_a_lesson_runs_its_prose_is_true_and_its_task_and_homework_are_fair(lesson):
    assert checklist.gaps(lesson, checklist.SLOW | checklist.WHEN_BUILT) == []


@each_lesson
def test_a_chinese_lesson_runs_with_nothing_answered(lesson):
    with using("zh"):
        assert list(runs.not_blank(lesson, *execution.run_student(lesson))) == []
