"""The Chinese site. test_website.py checks its links, and test_slides.py its slides."""

import re
from html import unescape
from urllib.parse import urlencode

import nbformat
import pytest
from playwright.sync_api import expect

from evalkit._internal.translation import tr, using
from evalkit.course import _lessons
from evalkit.course._check import assess
from evalkit.course.authoring.kinds import Choice
from tools.lessons import notebooks
from tools.lessons.manifest import LESSONS
from tools.site import decks
from tools.site.formulas import formula

pytestmark = pytest.mark.xdist_group("site")  # to build it only once

CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.fixture(autouse=True)
def in_chinese():
    with using("zh"):
        yield


def fonts(page, selector):
    """The fonts that draw the Chinese in an element, as Chromium reports them."""
    page.wait_for_load_state()  # until then, the nodes' ids can change
    page.evaluate("document.fonts.ready")
    tools = page.context.new_cdp_session(page)
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    tools.send("CSS.enable")
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    used = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    return {font["postScriptName"] for font in used if font["isCustomFont"]}


def test_every_page_declares_its_language_and_links_to_its_twin(site):
    for path in site.rglob("*.html"):
        place = path.relative_to(site).as_posix()
        if "_static" in place:  # the theme leaves templates there
            continue
        text, is_chinese = path.read_text(encoding="utf-8"), place.startswith("zh/")
        assert f'<html lang="{"zh-Hans" if is_chinese else "en"}"' in text, place
        twin = place.removeprefix("zh/") if is_chinese else f"zh/{place}"
        twin = twin.replace("teachers/index", "docs/teaching")
        (link,) = re.findall(r'<a class="twin" href="([^"]+)"', text)
        assert (path.parent / link).resolve() == site / twin
        assert ("本页只有英文版" in text) == place.startswith("zh/docs/"), place


def test_a_teacher_gets_from_the_english_home_page_to_the_notes(visit, page):
    visit("index")
    assert fonts(page, ".twin") == {"EvalkitSansSC"}
    page.get_by_role("link", name="中文", exact=True).click()
    notice = page.locator("article blockquote")
    expect(notice).to_contain_text("由模型翻译，未经中文母语者校对")
    expect(notice.locator("a[href='docs/translation.html']")).to_be_visible()
    expect(page.locator(".ek-explorer")).to_contain_text(CHINESE, timeout=60_000)
    notice.get_by_role("link", name="幻灯片和教学说明").click()
    expect(page.get_by_role("link", name="打开幻灯片")).to_have_count(len(LESSONS))
    page.locator("article").get_by_role("link", name=LESSONS[3].heading).click()
    expect(page.locator("article h1")).to_contain_text("第 3 课教学说明")
    page.locator("article").get_by_role("link", name="幻灯片", exact=True).click()
    expect(page.locator("h1")).to_have_text(LESSONS[3].heading)
    assert fonts(page, "h1") == {"EvalkitSansSC"}


def test_the_speaker_window_is_in_chinese(site, chromium):
    # Not the usual page: while Playwright routes requests, the window loads no file.
    page = chromium.new_page(offline=True)
    page.goto((site / f"zh/slides/{LESSONS[1]}.html").as_uri())
    page.wait_for_function("Reveal.isReady()")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes")
    expect(notes).to_contain_text("演讲者备注")
    expect(notes).to_contain_text("开场")
    label = opened.value.locator(".speaker-layout-label")
    expect(label).to_have_text(tr("Default layout"))
    opened.value.locator(".speaker-layout-dropdown").select_option("wide")
    expect(label).to_have_text(CHINESE)
    expect(label).to_have_text(tr("Wide layout"))
    opened.value.wait_for_function("[...document.fonts][0]?.status == 'loaded'")
    assert fonts(opened.value, ".speaker-controls-notes li") == {"EvalkitSansSC"}
    page.close()


def test_a_lesson_is_in_chinese_and_fits_a_phone(visit, page):
    lesson = LESSONS[3]
    page.set_viewport_size({"width": 390, "height": 800})
    visit(f"zh/lessons/{lesson}")
    cards = page.locator(".ek-explorer")
    expect(cards).to_have_count(len(notebooks.explorers(lesson)), timeout=60_000)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for part in ("article h1", ".answer-box button", ".cell_input .c1"):
        assert fonts(page, part) == {"EvalkitSansSC"}, part
    for part in ("article h2", "article summary", ".caption-text", ".prev-next-info p"):
        assert all(map(CHINESE.search, page.locator(part).all_text_contents())), part
    expect(page.locator(".twin")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-mode=auto].dropdown-item").first).to_have_text(CHINESE)
    with page.expect_download() as download:
        page.get_by_role("link", name="下载笔记本").click()
    saved = nbformat.read(download.value.path(), as_version=4)
    assert saved.cells == notebooks.notebook(lesson, solved=False).cells


def test_no_markdown_shows(site):
    """Stars beside a Chinese character do not always make bold text."""
    for folder in ("lessons", "slides", "teachers"):
        for path in (site / "zh" / folder).glob("*.html"):
            text = path.read_text(encoding="utf-8")
            text = re.sub(r"<(script|pre|code|style)\b.*?</\1>", "", text, flags=re.S)
            text = unescape(re.sub(r"<[^>]*>", "", text))
            assert re.findall(r".{0,20}(?:\*\*|\[\[|\{\{).{0,20}", text) == [], path


def test_an_answer_box_reads_full_width_digits_and_replies_in_chinese(visit, page):
    visit("zh/lessons/03_precision_recall")
    box = page.get_by_role("form", name="练习 3.1")
    field, status = box.get_by_label("你的答案"), box.get_by_role("status")
    for typed in ["０．５５", "５５％", "４４／８０", "０．８８"]:
        field.fill(typed)
        field.press("Enter")
        expect(status).to_have_text(str(assess("3.1", typed)))
    for typed, said in {
        "0。55": "正确",
        "（５０－６）／８０": "正确",
        "五": "请输入",
    }.items():
        field.fill(typed)
        field.press("Enter")
        expect(status).to_contain_text(said)
    box.get_by_role("button", name="提示").click()
    expect(status).to_have_text(f"提示：{tr(_lessons.exercise('3.1').hint)}")


def test_a_choice_holds_in_both_languages(visit, page):
    lesson, name, exercise = next(
        (lesson, name, exercise)
        for lesson in LESSONS
        for name, exercise in _lessons.exercises(str(lesson.number)).items()
        if isinstance(exercise, Choice)
    )
    visit(f"zh/lessons/{lesson}")
    box = page.get_by_role("form", name=name)
    for option in exercise.options:
        box.get_by_label(tr(option), exact=True).check()
        box.get_by_role("button", name="检查").click()
        expect(box.get_by_role("status")).to_have_text(str(assess(name, tr(option))))
    page.locator(".twin").click()
    expect(box.get_by_label(option, exact=True)).to_be_checked()


@pytest.mark.parametrize(
    ("query", "place", "words"),
    [
        ("校准", "lessons/09_", "（calibrated）"),
        ("召回率", "lessons/03_", "（recall"),
        ("什么是召回率？", "lessons/03_", "（recall"),
        ("bootstrap", "lessons/10_", "自助法"),
        ("F1分数", "lessons/03_", "调和平均"),
        ("精确率召回率", "lessons/03_", "精确率"),
    ],
)
def test_search_gives_the_right_section_first(query, place, words, site, page):
    page.goto(f"{(site / 'zh/search.html').as_uri()}?{urlencode({'q': query})}")
    expect(page.locator(".search-summary")).to_contain_text("搜索完成，共")
    address = page.locator("#search-results li a").first.get_attribute("href")
    assert address.startswith(place)
    text = page.evaluate("a => sections.find(each => each.address == a).text", address)
    assert words in text


def test_a_search_with_no_result_says_so(site, page):
    page.goto(f"{(site / 'zh/search.html').as_uri()}?{urlencode({'q': '量子力学'})}")
    expect(page.locator(".search-summary")).to_contain_text("没有找到")


@pytest.mark.parametrize("lesson", LESSONS, ids=str)
def test_the_vote_and_the_advice_are_on_the_same_slides(lesson):
    """Both are placed by the headings that a run sheet quotes."""

    def outline():
        advice = tr("**{part}**: {of_50} of 50 minutes, or {of_90} of 90. {advice}")
        words = re.search(r"\{of_50\}(.*)\{of_90\}", advice)[1]
        return [(s.role, s.notes.count(words)) for s in decks.lecture(lesson)]

    with using("en"):
        english = outline()
    assert outline() == english


def test_a_formula_draws_each_chinese_character():
    shapes = [
        re.findall(' d="(.*?)"', formula(rf"x_\text{{{c}}}", True)) for c in "新旧"
    ]
    assert len(shapes[0]) == 2 and shapes[0][1] != shapes[1][1]  # boxes would be alike
    with pytest.raises(ValueError, match="cannot draw 龘"):
        formula(r"\text{龘}", True)
