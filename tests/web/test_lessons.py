"""Some lessons, played on a desktop and on a phone."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import BrowserContext, expect
from tab import ROOT, Tab, corelife

Profile = Callable[..., BrowserContext]

PHONE = {"viewport": {"width": 360, "height": 553}, "is_mobile": True, "has_touch": True}
# Places on that phone.
LEARN_TO_PLAY = (255, 85)
CODE = (77, 501)
SOURCE = (200, 350)
MAIN_BUTTON = (304, 501)


def write(tab: Tab, text: str) -> None:
    tab.press("Escape", "Enter")
    expect(tab.page.locator("#keyboard")).to_have_attribute("inputmode", "text")
    tab.replace_source(text)


def check(tab: Tab, pattern: str) -> str:
    tab.press("Control+Enter")
    return tab.says("result", pattern)


def test_a_newcomer_passes_the_first_lessons_by_keyboard_and_keeps_them(site: str, profile: Profile) -> None:
    context = profile()
    tab = Tab(context, site)
    tab.activate("Learn to play")
    tab.says("result", "^Follow the arrows. Get a thread")
    check(tab, r"Not yet. Your last thread ended in tick 4 on \(3,0\)")
    tab.press("Escape", "Enter", "End", "Backspace", "S")
    check(tab, "Passed: 4 cells, 4 ticks. That is par.")
    tab.shoot("lesson-passed")
    tab.press("Control+Shift+Enter")
    tab.says("result", "^Count from here")
    write(tab, "move ^(0,0) ^(0,1) -> S")
    tab.wait_until_stored("workspace/items", "^(0,1) -> S", '"best":{"cells":4')
    expect(tab.page).to_have_url(f"{site}#lessons/here")
    tab.reload()
    check(tab, "^Count from here. Passed")

    shared = Tab(profile(), tab.share())
    shared.says("result", "^Count from here. Passed")
    assert shared.drafts() == []


def test_the_first_lesson_is_passed_by_touch(site: str, profile: Profile) -> None:
    tab = Tab(profile(**PHONE), site)
    tab.settle()
    tab.shoot("lesson-phone-welcome")
    tab.page.touchscreen.tap(*LEARN_TO_PLAY)
    tab.says("result", "^Follow the arrows")
    tab.shoot("lesson-phone-task")
    for place in [CODE, SOURCE]:
        tab.page.touchscreen.tap(*place)
        tab.settle()
    expect(tab.page.locator("#keyboard")).to_have_attribute("inputmode", "text")
    tab.press("Control+Home", "End", "Backspace")
    tab.page.keyboard.insert_text("S")
    tab.shoot("lesson-phone-code")
    tab.page.touchscreen.tap(*MAIN_BUTTON)
    tab.says("result", "Passed")
    tab.shoot("lesson-phone-passed")


def test_a_score_is_checked_as_the_command_checks_it(site: str, profile: Profile, tmp_path: Path) -> None:
    tab = Tab(profile(), f"{site}#lessons/nano")
    check(tab, "Not yet. It scores .* is a typical loss. Seedling's last thread")
    tab.shoot("lesson-loss")
    solution = corelife("lesson", "nano", "--solution")
    (tmp_path / "mine.cl").write_text(solution)
    figures = corelife("lesson", "nano", "mine.cl", cwd=tmp_path).split(".")[0]
    write(tab, solution)
    check(tab, figures)


def test_a_teachers_link_opens_and_its_text_stays_text(site: str, profile: Profile) -> None:
    link = corelife("lesson", ROOT / "tests/formats/lesson-v1.lesson", "--link", "--site", site)
    tab = Tab(profile(), link)
    tab.says("result", "^Fence <b>the</b> yard")
    assert tab.page.locator("#result b").count() == 0
    check(tab, r"Nothing was written on \(13,0\)")
