"""Homework in Chinese, from the handout to the feedback."""

import base64
import html
import io
import json
import re
import zipfile
from functools import cache
from pathlib import Path

import pytest
from classroom import CANVAS, RECALL, RIGHT, WRONG, done, evalkit, printed
from fontTools.ttLib import TTFont

import evalkit as ek
from evalkit._display import font
from evalkit._internal import translation
from evalkit._internal.translation import language, using
from evalkit.course.homework import Homework, _loading
from evalkit.course.homework._records import Record, records_in
from evalkit.course.homework._variants import fingerprint, variant
from tools.translation import strings

CHOICE = 'ek.set_language("zh")'
IN_ENGLISH = {CHOICE: 'ek.set_language("en")'}
# Three English words in a row. Menus keep their English names.
ENGLISH = re.compile(r"[A-Za-z]+ [a-z]+ [a-z]+")
MENUS = re.compile("Omit code cell output")
OWN = """
import pandas as pd
from evalkit.course.homework import Question

def throws(rng):
    "Your file is not this homework."
    return pd.DataFrame({"x": rng.rand(9)})

def mean(throws):
    return throws["x"].mean()

def slips(throws):
    return {"No answer was recorded.": 5}

QUESTIONS = [
    Question(id="q", text="A question has several answers.", data=throws, answer=mean,
             mistakes=slips, method="求 {x} 的平均值，不是鸭子。")
]
"""


def english_in(text):
    return ENGLISH.findall(MENUS.sub("", text))


def visible(page):
    body = page.read_text("utf-8").partition("<body>")[2]
    return html.unescape(re.sub(r"<.*?>", "", body))


def prose(path):
    cells = json.loads(path.read_bytes())["cells"]
    return "".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")


@pytest.fixture(autouse=True)
def _translated_lessons(monkeypatch):
    """A question may be ahead of its translation, so all that is listed gets one."""
    real = translation.catalog

    @cache
    def catalog(folder, code):
        if not (path := folder / "homework.py").exists():
            return real(folder, code)
        texts = [*strings.sentences(path), *strings.descriptions(path)]
        return dict.fromkeys([*texts, *strings.comments(path)], "译文。")

    monkeypatch.setattr(translation, "catalog", catalog)


@pytest.fixture
def chinese(teacher):
    for path in Path().glob("week2*"):
        path.unlink()
    evalkit("homework", 3, 4, "--out", "week2.ipynb", "--solutions", "--language", "zh")
    return teacher


def test_the_handout_is_chinese_and_the_command_is_not(tmp_path):
    out = tmp_path / "all.ipynb"
    lessons = _loading.lesson_questions()
    said = evalkit("homework", *lessons, "--out", out, "--language=zh")
    assert said.startswith("Hand out") and language() == "en"
    assert f"{CHOICE}\n" in json.loads(out.read_bytes())["cells"][1]["source"]
    assert english_in(re.sub(r"`.*?`|\$.*?\$", "", prose(out))) == []


def test_the_worked_copy_has_chinese_comments(chinese):
    comments = re.findall("  # (.)", Path("week2.solutions.ipynb").read_text("utf-8"))
    assert comments and not any(map(str.isascii, comments))


def test_english_homework_keeps_its_version_and_its_lines(teacher):
    handout = Path("week2.ipynb").read_text("utf-8")
    assert "version=2" in handout and "set_language" not in handout
    assert "[evalkit]" not in printed(teacher.work("007", {RIGHT: "answer_3a = 81.5"}))
    teacher.grade({"a.ipynb": teacher.work("007")})
    assert "font-face" not in Path("marks/feedback/007.html").read_text("utf-8")


def test_every_table_and_answer_is_the_same_in_both_languages():
    def drawn():
        tables = _loading.course_tables().values()
        made = (variant(make, "0123abcd", "007") for make in tables)
        return [(fingerprint(each.table), repr(each.keys)) for each in made]

    with using("zh"):
        in_chinese = drawn()
    assert in_chinese == drawn()


@pytest.mark.parametrize("student_id", ["007", "张三", 'a" | ["b"]', "x) (y"])
@pytest.mark.parametrize(("cell", "earlier"), [("", []), ("abc123", ["", "李四"])])
def test_a_record_reads_the_same_in_both_languages(student_id, cell, earlier):
    time = "2026-01-02 03:04:05.000006"
    record = Record("3a", -1e-7, "0123abcd", "abcdef", student_id, time, cell, earlier)
    with using("zh"):
        sentence, line = str(record).split("\n")
    assert sentence.startswith("已记录") and not list(records_in(sentence))
    assert list(records_in(f"{line}\r\n")) == list(records_in(str(record))) == [record]


CASES = {
    "right": ("007", {}, []),
    "wrong": ("007", WRONG, []),
    "usual mistake": ("007", RECALL, []),
    "blank": ("007", {RIGHT: "answer_3a = ..."}, []),
    "refused": ("007", {RIGHT: "answer_3a = 80 + 1.5"}, []),
    "no number": ("007", {RIGHT: "answer_3a = precision"}, []),
    "not finite": ("007", {RIGHT: "answer_3a = np.nan"}, []),
    "error": ("007", {RIGHT: "answer_3a = typo"}, []),
    "no id": ("...", {}, []),
    "id changed": ("007", {}, [('"007"', '"008"'), ("emails.head()", "")]),
    "old data": (
        "007",
        {'emails = homework.data("emails")': 'emails = mine = homework.data("emails")'},
        [
            ('"007"', '"008"'),
            ("emails = mine =", "emails ="),
            (RIGHT, "answer_3a = precision(mine)"),
            ("homework.receipt", "homework.receipt"),
        ],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_work_grades_alike_in_either_language(case, chinese):
    student_id, edits, again = CASES[case]
    works = [chinese.work(student_id, edits | e, again) for e in ({}, IN_ENGLISH)]
    assert english_in(printed(works[0])) == [] and english_in(printed(works[1]))
    results = []
    for out, work in zip(["a", "b"], works, strict=True):
        Path("in/work.ipynb").write_text(work, "utf-8")
        evalkit("grade", "week2.ipynb", "in", "--out", out)
        files = [*Path(out).glob("*.csv"), *Path(out).rglob("*.html")]
        texts = {path.name: path.read_text("utf-8") for path in files}
        results.append({k: re.sub(r"file-\w{8}", "", v) for k, v in texts.items()})
    assert results[0] == results[1]
    assert not any(english_in(visible(page)) for page in Path("a").glob("feedback/*"))


def test_the_receipt_follows_a_change_of_language(capsys):
    homework = Homework("007", code="0123abcd", version=3)
    homework.data("emails")
    homework.record("3a", 0.1234)
    homework.record("3b", 81.5)
    capsys.readouterr()
    ek.set_language("zh")
    homework.receipt("3a", "3b", "3c")
    said = capsys.readouterr().out
    assert "3a：已记录，0.1234" in said and "81.5" in said and english_in(said) == []


def test_feedback_is_chinese_and_the_teachers_sheets_are_english(chinese):
    files = {
        "unala_7001_1_week2.ipynb": chinese.work("007", RECALL),
        "bob_7002_2_week2.ipynb": chinese.work("008"),
    }
    roster = chinese.with_roster(CANVAS.replace("Bo, B", "王芳"), "SIS User ID")
    assert language() == "zh"  # as the students' code has left it
    totals = chinese.grade(files, *roster)
    assert (totals["Ünal, A"], totals["王芳"]) == ("6", "7")
    assert "The roster is export.csv" in chinese.said
    assert chinese.problems == [("no submission", "")]
    assert "学生名单是 export.csv" in chinese.page("summary")
    assert "No file counts for this student." in chinese.page("summary")
    summary = visible(Path("marks/summary.html"))
    assert english_in(summary.partition("下次课需要讲评的错误")[2]) == []
    with zipfile.ZipFile("marks/feedback.zip") as archive:
        (cell,) = json.loads(archive.read("unala_7001_1_week2.ipynb"))["cells"]
    assert "可能的出错原因" in cell["source"] and english_in(cell["source"]) == []


def test_pages_hold_their_characters_and_the_font_is_cut_once_for_a_class(chinese):
    edits = [{}, WRONG, RECALL, {RIGHT: "answer_3a = ..."}]
    font._subset.cache_clear()
    chinese.grade({f"{k}.ipynb": chinese.work(f"s{k}", e) for k, e in enumerate(edits)})
    assert font._subset.cache_info().misses == 2  # the other is for the teacher's page
    for page in Path("marks").rglob("*.html"):
        source = page.read_text("utf-8")
        data = base64.b64decode(re.search(r"base64,([^)]+)", source)[1])
        known = set(map(chr, TTFont(io.BytesIO(data)).getBestCmap()))
        assert set(re.findall("[\u3001-\uff5e]", visible(page))) <= known
        assert '<html lang="zh-Hans">' in source and len(source) < 200_000


def test_english_homework_that_is_run_in_chinese_gets_english_feedback(teacher):
    work = teacher.work("007", {"homework = H": f"{CHOICE}\nhomework = H"})
    assert "已记录" in printed(work)
    assert teacher.grade({"a.ipynb": work}) == {"007": "7"}
    assert "Your mark is 7 of 7." in teacher.page("feedback/007")


def test_a_teachers_own_questions_stay_as_written(tmp_path, monkeypatch):
    """Their texts are ones that the package's catalog has."""
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text(OWN, "utf-8")
    own, handout = ("--questions", "mine.py"), Path("own.ipynb")
    evalkit("homework", *own, "--out", handout, "--language", "zh")
    assert "Your file is not this homework." in prose(handout)
    assert "A question has several answers." in prose(handout)
    Path("in").mkdir()
    for name, answer in {"a": "5", "b": "100 * throws.x.mean()"}.items():
        work = done(handout, name, {"answer_q = ...": f"answer_q = {answer}"})
        Path(f"in/{name}.ipynb").write_text(work, "utf-8")
    evalkit("grade", handout, "in", "--out", "marks", *own)
    for name in ("feedback/a.html", "summary.html"):
        page = visible(Path("marks", name))
        assert "No answer was recorded." in page and "has several answers" in page
    page = visible(Path("marks/feedback/b.html"))
    assert "你给出的是百分数" in page and "求 {x} 的平均值，不是鸭子。" in page


def test_a_language_of_a_later_release_is_refused(chinese):
    handout = Path("week2.ipynb")
    handout.write_bytes(handout.read_bytes().replace(b'\\"zh\\"', b'\\"xx\\"'))
    with pytest.raises(SystemExit, match="needs a newer evalkit"):
        chinese.grade()
