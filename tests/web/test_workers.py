"""Score and Tune, on web workers: that they give the command's results wherever the page is, and that they stop."""

import json
import re

import pytest
from playwright.sync_api import expect
from tab import ROOT, SITE, Tab, corelife, errands, hill_serving, serving

# With a STEP of 0 it bombs its own code.
DRAFT = """.name Strider
.preset nano
.const STEP 0 in 0..31
add (1,STEP) ^(p) -> E | move (0,0) @(^p) -> W | p: data
"""
# A seed that a script's numbers cannot hold.
SEED = 2**63 + 1
FIGHT = """async (errands) => {
  const { loadProgram } = await import("./js/program.js");
  const { Workers } = await import("./js/workers.js");
  const workers = new Workers(await loadProgram(() => {}));
  const answers = [];
  for (const errand of errands) {
    answers.push(await new Promise((resolve) => {
      workers.onAnswer = (_, answer) => resolve(answer);
      workers.send(0, errand);
    }));
  }
  return answers;
}"""
CORES = 'Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 })'


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "strider.cl"
    path.write_text(DRAFT)
    return path


def editing(context, link):
    """Return a tab whose editor has the warrior of a link."""
    context.add_init_script(CORES)
    tab = Tab(context, link)
    tab.says("result", "Paused")
    tab.press("F2")
    tab.says("screen", "Editing")
    return tab


def link_to(draft, site, *flags):
    return corelife("share", draft, "--seed", SEED, "--tick", 1, "--site", site, *flags)


def scores_as_the_command_does(tab, draft):
    [card] = json.loads(corelife("score", draft, "--seed", SEED, "--json"))["warriors"]
    words = tab.says("result", "Losses: |Cannot")
    assert f"It scores {card['score']:.1f}. " in words
    counts = re.findall(r"\d+", words.split("Losses: ")[1])
    assert counts and counts == [str(cause["losses"]) for cause in card["why"]["causes"]]


def test_all_200_recorded_battles_give_the_same_results_in_a_worker(site, profile):
    folder = ROOT / "tests/battles"
    records = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    assert len(records) == 200
    links = [corelife("share", *record["args"], cwd=folder) for record in records]
    answers = Tab(profile(), f"{site}#editor").page.evaluate(FIGHT, errands(links))
    for answer, record in zip(answers, records, strict=True):
        [outcome] = json.loads(answer["Ok"])["Ok"]["outcomes"]
        for warrior in outcome["warriors"]:
            warrior["out_at"] = (warrior.pop("exit") or [None])[0]
        assert outcome == record["result"]


def test_a_score_uses_every_core_and_goes_on_in_a_hidden_page(site, profile, draft):
    tab = editing(profile(), link_to(draft, site))
    tab.page.evaluate("""() => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.includes?.("Examine")) window.hasAskedWhy = true;
        Object.defineProperty(document, "hidden", { value: true });
        post.call(this, message);
      };
    }""")
    tab.press("Control+Shift+Enter")
    scores_as_the_command_does(tab, draft)
    assert len(tab.page.workers) == 3 and tab.page.evaluate("document.hidden && hasAskedWhy")
    tab.shoot("score")


def test_tune_finds_the_commands_values_and_undo_takes_them_back(site, profile, draft, tmp_path):
    tuned = json.loads(corelife("tune", draft, "--battles", 5000, "--seed", SEED, "--json", "-o", tmp_path / "new.cl"))
    tab = editing(profile(), link_to(draft, site))
    tab.press("F10")
    tab.activate("Tune")
    tab.activate("Start")
    words = tab.says("result", "The score|Nothing|Cannot")
    assert f"from {tuned['before']:.1f} to {tuned['after']:.1f}" in words
    assert f"STEP={tuned['constants']['STEP']}." in words
    tab.activate("Apply")
    tab.shoot("tune")
    tab.press("Control+u")
    tab.click_source()
    assert tab.source() == (tmp_path / "new.cl").read_text() != DRAFT
    tab.press("Control+z")
    tab.click_source()
    assert tab.source() == DRAFT


def test_endless_battles_leave_the_page_answering_and_stop_ends_their_workers(site, profile, tmp_path):
    # Against Imp, which keeps to its own row, each battle runs for minutes.
    (tmp_path / "sitter.cl").write_text(".const A 1 in 1..99\nnop (A) -> E | nop -> W")
    flags = ["--ticks", 4_000_000_000, "--no-life", "--size", "1024x1024"]
    tab = editing(profile(), link_to(tmp_path / "sitter.cl", site, *flags))
    tab.press("F10")
    tab.activate("Tune")
    tab.activate("Start")
    tab.says("result", "Tuning")
    tab.says("screen", "^Stop")
    tab.press("Enter")
    tab.says("result", "Testing the best values")
    tab.says("screen", "^Cancel")
    tab.wait_until(lambda: tab.page.workers, "a worker is running")
    tab.press("Enter")
    expect(tab.page.locator("#result")).not_to_contain_text("Testing")
    tab.wait_until(lambda: not tab.page.workers, "every worker has ended")


def test_a_worker_that_cannot_load_is_told_of_and_the_next_score_works(site, profile, draft):
    context = profile(service_workers="block")
    context.route(
        "**/worker.js", lambda route: route.fulfill(content_type="text/javascript", body="import './dom.js'; }")
    )
    tab = editing(context, link_to(draft, site))
    tab.press("Control+Shift+Enter")
    tab.says("result", "Cannot score: a web worker has failed")
    context.unroute_all()
    tab.wait_until(lambda: not tab.page.workers, "every worker has ended")
    tab.press("Control+Shift+Enter")
    tab.says("result", "Losses: ")


def test_a_score_needs_no_network(profile, draft):
    with serving() as site:
        tab = editing(profile(), link_to(draft, site))
        tab.page.wait_for_function("navigator.serviceWorker.controller !== null")
        tab.page.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.press("Control+Shift+Enter")
    scores_as_the_command_does(tab, draft)


def test_a_score_works_under_a_hills_policy(profile, draft, tmp_path):
    with hill_serving(tmp_path) as site:
        tab = editing(profile(), link_to(draft, site))
        tab.press("Control+Shift+Enter")
        scores_as_the_command_does(tab, draft)


def test_a_score_works_in_the_single_file(profile, draft):
    tab = editing(
        profile(offline=True),
        link_to(draft, "http://localhost/").replace("http://localhost/", (SITE / "standalone.html").as_uri()),
    )
    tab.press("Control+Shift+Enter")
    scores_as_the_command_does(tab, draft)
