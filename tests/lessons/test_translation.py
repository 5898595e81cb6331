"""The Chinese edition follows the English, and cannot disagree with it."""

import re
import shutil
import subprocess
import sys
import warnings

import matplotlib.pyplot as plt
import nbformat
import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager
from sklearn.naive_bayes import GaussianNB

import evalkit as ek
from evalkit._display import font
from evalkit._internal import translation
from evalkit._internal.translation import using
from evalkit.course import check, hint, show
from tools.lessons import manifest, notebooks
from tools.lessons.manifest import LESSONS, ROOT
from tools.translation import catalogs, code, edition, faults, prose
from tools.translation.entries import Entry

each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=str)
CHINESE = re.compile("[一-鿿]")


@pytest.mark.parametrize("folder", catalogs.FOLDERS, ids=lambda folder: folder.name)
def test_no_translation_is_broken(folder):
    catalogs.read(folder)  # which refuses a line that is not well formed
    assert list(catalogs.broken(folder)) == []


@each_lesson
def test_chinese_notebooks_match_their_source_and_the_english_results(lesson):
    with using("zh"):
        for solved, path in enumerate([lesson.student, lesson.solution]):
            built = notebooks.notebook(lesson, bool(solved)).cells
            stored = nbformat.read(path, as_version=4).cells
            assert [cell.source for cell in stored] == [cell.source for cell in built]
    counts = [cell.execution_count for cell in stored if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))  # or nbval would compare nothing
    assert list(edition.disagreements(lesson)) == []


def test_one_text_has_one_translation_in_the_package():
    seen = {}
    for folder in translation._package():
        for english, chinese in translation.catalog(folder, "zh").items():
            assert seen.setdefault(english, chinese) == chinese, english


def test_the_fonts_have_every_character():
    files = [font.FILE, font_manager.findfont("DejaVu Sans")]
    known = {chr(c) for file in files for c in TTFont(file).getBestCmap()}
    assert catalogs.characters() - known - {"\n"} == set(), "run tools/make_font.py"
    assert font.FILE.stat().st_size < 1_100_000


def test_precision_and_accuracy_are_never_mixed_up():
    for folder in catalogs.FOLDERS:
        for english, chinese in translation.catalog(folder, "zh").items():
            terms = set(re.findall("accura|precision", english.lower()))
            assert terms != {"precision"} or "准确率" not in chinese, english
            assert terms != {"accura"} or "精确率" not in chinese, english


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """Lesson 0, in a folder in which it can be changed."""
    shutil.copytree(LESSONS[0].folder, tmp_path / "lesson00")
    monkeypatch.setattr(manifest, "MANIFEST", tmp_path / "lessons.toml")
    return LESSONS[0]


def test_a_changed_paragraph_is_shown_in_english_and_listed(copy):
    def paragraphs():
        with using("zh"):
            cells = notebooks.notebook(copy, solved=False).cells
        return "\n".join(cell.source for cell in cells).splitlines()

    old, new = "Someone tells you that their", "A friend tells you that their"
    before, waiting = paragraphs(), catalogs.untranslated(copy.folder)
    copy.source.write_text(copy.source.read_text("utf-8").replace(old, new), "utf-8")
    catalogs.update(copy.folder)
    (changed,) = set(paragraphs()) - set(before)
    assert changed.startswith(new) and list(catalogs.broken(copy.folder)) == []
    assert set(catalogs.untranslated(copy.folder)) - set(waiting) == {Entry(changed)}
    assert CHINESE.search(catalogs.read(copy.folder)[changed].string)  # for reuse


@pytest.mark.parametrize("slip", ['msgstr "甲', 'msgstr ""\n甲', 'msgstr "a "b" c"'])
def test_a_slip_in_a_po_file_is_named_and_loses_nothing(slip, copy):
    path = copy.folder / catalogs.FILE
    path.write_text(typed := f'{catalogs.HEADER}\nmsgid "a"\n{slip}\n', "utf-8")
    with pytest.raises(SystemExit, match=r"line \d needs a straight quote"):
        catalogs.update(copy.folder)
    assert path.read_text("utf-8") == typed


def test_structure_and_checked_numbers_are_not_the_translators():
    source = (
        "## A title <!-- task -->\n\n<!-- slide: Words\n- [x] From {{0.5|a|b}}\n-->\n"
        "\n| Name | 3 |\n\nOne {{half|True}} of\n*A title*, {{−2|c}}."
    )
    chinese = {"A title": "标题", "Words": "词", "From {{1}}": "从 {{1}} 起"}
    chinese |= {"Name": "名", "One half of *{{1}}*, {{2}}.": "{{2}}：*{{1}}*的一半。"}
    assert prose.translated(source, lambda e: chinese[e.english], ["A title"]) == (
        "## 标题 <!-- task -->\n\n<!-- slide: 词\n- [x] 从 0.5 起\n-->\n"
        "\n| 名 | 3 |\n\n−2：*标题*的一半。"
    )


def test_a_key_is_translated_everywhere_and_a_setting_nowhere():
    source = """t = {"mean": f(method="mean")}  # a note  # solution
print(f"mean {t['mean']:.2f} # of")"""
    chinese = {"mean": "均值", "a note": "注释", "mean {{1}} # of": "平均 {{1}}"}
    assert code.translated(source, lambda entry: chinese[entry.english]) == (
        """t = {"均值": f(method="mean")}  # 注释  # solution
print(f"平均 {t['均值']:.2f}")"""
    )


def test_a_line_tagged_as_shown_is_translated_on_its_own():
    source = 'y = t["risk"] == "bad"\nplot(names=("bad", "good"))  # shown\nz = "good"'
    labels = {Entry("bad", "code"): "不良", Entry("good", "code"): "正常"}
    assert code.translated(source, lambda e: labels.get(e, e.english)) == (
        source.replace('("bad", "good")', '("不良", "正常")')
    )


def test_the_churn_names_that_a_check_looks_for_are_those_of_the_lesson():
    known = translation.catalog(LESSONS[1].folder, "zh")
    assert known.get("leaves") == known.get(translation.key("leaves", "name"))


def test_chinese_names_of_the_classes_are_judged_as_english_ones_are(capsys):
    ek.set_language("zh")
    masses = ek.datasets.mammography()
    X, is_malignant = masses[["age", "shape", "margin"]], masses["malignant"] == 1
    y = is_malignant.map({True: "malignant", False: "benign"})
    in_chinese = is_malignant.map({True: "恶性", False: "良性"})
    model = GaussianNB().fit(X[:500], in_chinese[:500])
    counts = ek.Counts.from_labels(in_chinese[500:], model.predict(X[500:]), "恶性")
    for names in [("恶性", "良性"), ("良性", "恶性"), ("良性肿块", "恶性肿块"), "否是"]:
        plot = ek.plot.matrix(counts, plt.subplots()[1], names=names, normalize="truth")
        check("1.6c", plot, model=model, X=X[500:], y=y[500:])
    said = capsys.readouterr().out.splitlines()
    assert said[0][0] == "✓" and all("写反了" in line for line in said[1:3])
    assert ["没有检查" in line for line in said] == [False, False, False, True]

    rates = ek.tpr(counts), ek.tnr(counts)
    for answer in (rates, dict(zip(["特异度", "灵敏度"], rates, strict=True))):
        check("1.6b", answer, model=model, X=X[500:], y=in_chinese[500:])
    said = capsys.readouterr().out.splitlines()
    assert [(line[0], "按先后顺序" in line) for line in said] == [
        ("✓", False),
        ("✓", True),
    ]


def test_a_choice_may_be_copied_with_its_english_name(capsys):
    ek.set_language("zh")
    for answer in ("狗（dog）", "dog (狗)", "“狗”", "ｄｏｇ", "狗（cat）"):
        check("5.2", answer)
    assert [line[0] for line in capsys.readouterr().out.splitlines()] == [*"✓✓✓✓✗"]


def test_a_po_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "zh.po").write_text('msgid "dog"\nmsgstr "狗"\n', "gbk")
    with pytest.raises(SystemExit, match="zh.po as UTF-8"):
        catalogs.read(tmp_path)


def test_a_number_is_read_as_a_chinese_keyboard_types_it(capsys):
    for answer in ("0。55", "４４／８０", "５５％", "0。88"):
        check("3.1", answer)
    assert [line[0] for line in capsys.readouterr().out.splitlines()] == [*"✓✓✓✗"]


@pytest.mark.parametrize(
    ("english", "right", "wrong", "fault"),
    [
        ("From {{1}} to {{2}}", "{{2}}，{{1}}", "{{1}}，{{1}}", "placeholders"),
        ("{n:,} cases", "{n:,} 个", "{m:,} 个", "placeholders"),
        (r"$\text{a} + 1$", r"$\text{甲} + 1$", r"$\text{甲} - 1$", "formulas"),
        ("[a](b.ipynb)", "[甲](b.ipynb)", "[甲]（b.ipynb）", "links"),
        ("Call `fit`", "调用 `fit`", "调用 `拟合`", "code spans"),
        ("[[site: Type]]", "[[site: 输入]]", "[[site：输入]]", "tags"),
        ("1,000 emails", "1000 封", "100 封", "number 1000"),
        ("**First.** Then", "**先**。再", "**先。**再", "stars"),
        ("One cell", "一格", "一|格", "'|'"),
    ],
)
def test_a_broken_translation_is_caught(english, right, wrong, fault):
    assert list(faults.of(Entry(english), right)) == []
    assert fault in " ".join(faults.of(Entry(english), wrong))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_choice_is_accepted_in_either_language(language, capsys):
    ek.set_language(language)
    for answer in ("dog", "狗", " 狗。", "猫", "猪"):
        check("5.2", answer)
    assert [line[0] for line in capsys.readouterr().out.splitlines()] == [*"✓✓✓✗✗"]


def test_replies_follow_the_language_there_and_back(capsys):
    for language in ("zh", "en", "zh"):
        ek.set_language(language)
        check("0.1", 0.16)
        hint("0.1")
        said = capsys.readouterr().out
        assert bool(re.search("[a-z]{3}", said)) == (language == "en")


def test_a_figure_needs_no_installed_chinese_font(caplog):
    ek.set_language("zh")
    assert plt.rcParams["font.family"][-1] == font.FAMILY
    with plt.style.context(ek.plot.STYLE), warnings.catch_warnings(action="error"):
        plt.title("精确率与召回率 −1")  # matplotlib warns of each missing character
        show("标题")
    ek.set_language("en")
    assert font.FAMILY not in plt.rcParams["font.family"] and caplog.text == ""


@pytest.mark.parametrize("language", ["zh-TW", "Chinese", None, ["zh"]])
def test_an_unknown_language_is_refused(language):
    with pytest.raises(ValueError, match='"en" .* or "zh"'):
        ek.set_language(language)


def test_english_loads_no_translation():
    program = (
        "import sys, evalkit as ek; from evalkit.course import check\n"
        "check('0.1', 0.16); print(ek.wilson(1, 2)); assert 'babel' not in sys.modules"
    )
    subprocess.run([sys.executable, "-X", "utf8", "-c", program], cwd=ROOT, check=True)
