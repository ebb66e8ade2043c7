"""From a first draft to a link, and links from anywhere into the page."""

import json
import re

from playwright.sync_api import expect
from tab import ROOT, SITE, Tab, corelife, hill_serving, verdict

# Its thread walks off the end of its code, so it loses whatever the seed.
DRAFT = ".name Zoë <b>\nnop -> E | nop -> E | dta"


def test_write_mend_fight_ask_why_reload_and_share(site, profile):
    tab = Tab(profile(), site)
    tab.says("result", "on area")
    tab.shoot("welcome")
    tab.show_source()
    tab.replace_source(DRAFT)
    tab.says("screen", "Line 2: error.*dta")
    tab.shoot("mistake")
    tab.press("Control+Enter")
    tab.says("screen", "cannot fight")

    tab.click_source()
    tab.press("Control+End", "Backspace", "Backspace")
    tab.page.keyboard.type("ata")
    tab.says("screen", "^(?!.*Line 2: error)")
    tab.press("Control+Enter")
    result = tab.says("result", "Dwarf wins at tick 3 .*Zoë <b> lost its last thread")
    assert tab.page.locator("#result b").count() == 0
    link = tab.share()
    tab.press("y")
    tab.says("screen", "Zoë <b>.*data")
    tab.shoot("why")

    tab.reload()
    tab.says("result", "Zoë <b>")
    tab.show_source()
    assert tab.source() == DRAFT.replace("dta", "data")
    tab.page.close()

    assert link.startswith(f"{site}#battle.1.") and len(link) < 2000
    assert Tab(profile(), link).says("result", "wins") == result == verdict(link)


def test_a_link_opens_at_its_tick_or_its_end_and_the_back_button_returns(site, profile):
    battle = ["gardener", "dwarf", "--seed", 7, "--ticks", 600]
    link = corelife("share", *battle, "--tick", 120, "--site", site)
    tab = Tab(profile(), link)
    paused = tab.says("result", r"^Paused at tick 120\. \w+ leads on area, with \d+ squares\.$")
    assert tab.share() == link
    tab.press("F3")
    expect(tab.page).to_have_url(f"{site}#laboratory")
    tab.press("F2")
    tab.says("screen", "Editing")
    tab.page.go_back()
    tab.says("screen", "population of 0")
    tab.page.go_back()
    assert tab.says("result", "Paused") == paused
    assert tab.page.url == link
    tab.page.goto(corelife("share", "imp", "paper", "--tick", 9, "--site", site))
    tab.says("result", "Paused at tick 9")
    tab.page.go_back()
    assert tab.says("result", "Paused at tick 120") == paused
    assert tab.page.url == tab.share() == link
    tab.page.goto(f"{link}&end")
    assert tab.says("result", "wins|tie") == verdict(*battle)
    tab.shoot("end")


def test_a_link_never_replaces_a_draft_and_a_cut_one_says_so(site, profile):
    tab = Tab(profile(), f"{site}#editor")
    tab.show_source()
    tab.replace_source("; mine\nnop")
    sample = "#" + (ROOT / "tests/formats/link-v1-battle.txt").read_text().strip().split("#")[1]
    tab.page.goto(site + sample)
    tab.says("result", "Paused at tick 120")
    tab.page.goto(site + sample[:200])
    tab.says("result", "cut short")
    tab.shoot("cut-link")
    tab.press("F2")
    tab.click_source()
    assert tab.source() == "; mine\nnop"


def test_a_pattern_goes_through_the_laboratory(site, profile):
    tab = Tab(profile(), corelife("share", "--pattern", "r-pentomino", "--site", site))
    tab.says("screen", "is running")
    tab.press("Space", "r")
    tab.says("screen", "population of 5 at generation 0")
    tab.press("g", "g")
    tab.says("screen", "population of 7 at generation 2")
    tab.says("result", "^R-pentomino, under the rule B3/S23")
    tab.press("Control+k")
    tab.shoot("laboratory")
    tab.activate("As it is now")
    tab.says("screen", "Copied a link")
    assert json.loads(corelife("life", tab.clipboard(), "--json"))["population"] == 7


def test_a_town_opens_from_its_link_and_the_footer_reports_it(site, profile):
    link = corelife("segregate", "--seed", 5, "--link", "--site", site)
    tab = Tab(profile(), link)
    tab.press("e")
    moves = json.loads(corelife("segregate", link, "--json"))["moves"]
    tab.says("result", f"at move {moves:,},")
    assert tab.share() == link


def test_one_file_replays_a_battle_from_disk(profile, tmp_path):
    battle = ["paper", "dwarf", "--seed", 3, "--ticks", 40]
    expected = verdict(*battle, "--html", tmp_path / "battle.html", "--web", SITE)
    tab = Tab(profile(offline=True), (tmp_path / "battle.html").as_uri())
    assert tab.says("result", "wins|tie") == expected


def test_a_hill_that_serves_the_page_is_challenged_from_the_editor(profile, tmp_path):
    with hill_serving(tmp_path, "--size", "64x24", "--ticks", 70) as site:
        tab = Tab(profile(), site)
        tab.says("result", "wins|tie")
        link = tab.share()
        assert verdict(link) == verdict(link, "--size", "64x24", "--ticks", 70)
        tab.press("F2")
        tab.show_source()
        tab.replace_source("; <i>mine</i>\njmp ^(0,0)")
        tab.shoot("hill")
        with tab.page.expect_popup() as opened:
            tab.press("F10")
            tab.activate("Challenge")
        expect(opened.value.locator("textarea")).to_have_value("; <i>mine</i>\njmp ^(0,0)")


def test_an_exported_battle_opens_from_disk_under_the_hills_names(profile, tmp_path):
    for ticks in (1, 2):
        (tmp_path / f"{ticks}.cl").write_text(f".name Mine\n{ticks} * nop -> E")
    corelife("hill", "new", "club.hill", "1.cl", "2.cl", "--rounds", 1, cwd=tmp_path)
    corelife("hill", "export", "club.hill", "site", "--web", SITE, cwd=tmp_path)
    link = re.search(r'href="\.\./(arena/[^"]+)"', (tmp_path / "site/pairs/2-1.html").read_text()).group(1)
    Tab(profile(), f"{(tmp_path / 'site').as_uri()}/{link}").says("result", "Mine #2 wins")
