"""Each lesson in real JupyterLab: its explorers, and their saved pages."""

import secrets

import pytest
from driving import EXPLORERS, drive
from playwright.sync_api import expect

from tools import browser
from tools.lessons import notebooks
from tools.lessons.manifest import LESSONS

MAX_HEIGHT = 720 - 140  # a window's height, less JupyterLab's own bars


@pytest.fixture(scope="module")
def lab(chromium, address):
    """One page for all the lessons, since JupyterLab is slow to load."""
    with browser.watched_page(chromium) as (page, faults):
        page.goto(address.format(f"lab/workspaces/{secrets.token_hex(4)}"))
        page.locator(".jp-Launcher").wait_for(timeout=120_000)
        yield page, faults


@pytest.fixture
def page(lab):
    page, faults = lab
    yield page
    browser.close_notebook(page)
    page.evaluate(f"{browser.NOTEBOOK}.dispose()")
    found, faults[:] = list(faults), []
    assert found == []


@pytest.mark.parametrize("lesson", LESSONS, ids=str)
def test_a_lesson(lesson, page, chromium, tmp_path):
    # The solutions have the explorers of the students' copies, and more.
    browser.command(page, "docmanager:open", path=f"solutions/{lesson}.ipynb")
    browser.wait_for_kernel(page)
    browser.command(page, "notebook:run-all-cells")
    check_explorers(lesson, page, chromium, tmp_path)


def check_explorers(lesson, page, chromium, tmp_path):
    """Each shows what Python says, in the notebook and as a saved page."""
    cards = page.locator(".ek-explorer")
    expected = len(notebooks.explorers(lesson))
    expect(cards).to_have_count(expected, timeout=60_000)
    expect(
        page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    ).to_have_count(0)
    assert all(
        page.locator(".jp-OutputArea img").evaluate_all("all => all.map(i => i.alt)")
    )

    for number, card in enumerate(cards.all()):
        explorer, saved = f"{EXPLORERS}[{number}]", tmp_path / f"{number}.html"
        browser.evaluate(page, f"{explorer}.save({str(saved)!r})")
        assert card.bounding_box()["height"] <= MAX_HEIGHT
        assert card.locator("canvas").evaluate("c => c.clientWidth == c.width")
        assert len(card.get_by_role("img").first.get_attribute("aria-label")) > 60
        seen = drive(card, lambda _, e=explorer: browser.evaluate(page, f"repr({e})"))

        with browser.watched_page(chromium) as (offline, faults):
            offline.context.set_offline(True)
            offline.goto(saved.as_uri())
            drive(offline.locator(".ek-explorer"), seen.__getitem__)
        assert faults == []
