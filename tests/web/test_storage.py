"""Files in and out of the page, and what it keeps."""

import json

from playwright.sync_api import expect
from tab import ROOT, Tab

IMP = "; é\nmove ^(0,0) ^(1,0) -> E\n"
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
FILL = """() => {
  for (let size = 1 << 22, key = 0; size > 0; ) {
    try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
REFUSE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("refused", "SecurityError"); } });
}"""


def editing(context, site, text):
    tab = Tab(context, f"{site}#editor")
    tab.show_source()
    tab.replace_source(text)
    tab.wait_until_stored("workspace/items", json.dumps(text, ensure_ascii=False))
    return tab


def test_a_file_is_opened_saved_kept_and_downloaded(site, profile):
    tab = Tab(profile(), f"{site}#editor")
    tab.press("Control+o")
    with tab.page.expect_file_chooser() as chooser:
        tab.activate("From this device")
    chooser.value.set_files({"name": "<i>.cl", "mimeType": "text/plain", "buffer": IMP.encode()})
    tab.says("screen", "Editing <i>.cl")
    tab.show_source()
    tab.replace_source(IMP + "; more\n")
    tab.press("Control+s")
    tab.says("screen", "Saved")
    tab.reload()
    tab.says("screen", "Editing <i>.cl")

    tab.page.evaluate(DROP, ["<i>.cl", IMP])
    tab.says("screen", "Editing <i>-2.cl")
    assert tab.stored("files") == {"<i>.cl": IMP + "; more\n", "<i>-2.cl": IMP}
    tab.press("F9")
    tab.shoot("work")
    assert tab.download("Download <i>.cl")[1] == IMP + "; more\n"


def test_everything_is_downloaded_and_restored_in_another_browser(site, profile):
    context = profile()
    context.add_init_script("if (location.host) navigator.storage.persist = async () => (window.hasAskedToLast = true)")
    tab = editing(context, site, IMP)
    assert tab.page.evaluate("hasAskedToLast")
    tab.press("F3", "Enter", "Control+s")
    tab.page.keyboard.insert_text("dot")
    tab.press("Enter", "ArrowRight", "Enter", "F9")
    tab.says("screen", "^Your work: Untitled, first, dot.rle")
    backup = tab.download("Download everything")

    other = Tab(profile(), site)
    other.page.evaluate(DROP, backup)
    other.says("screen", "Restored 3 items")
    other.press("Escape")
    other.reload()
    other.says("screen", "population of 2 ")
    assert other.drafts() == tab.drafts() and other.stored("patterns") == tab.stored("patterns")


def test_what_the_second_release_stored_opens_whole(site, profile):
    context = profile()
    sample = json.loads((ROOT / "tests/formats/browser-storage-v1.json").read_text())
    for name, items in sample.items():
        context.add_init_script(f"if (location.host) Object.assign({name}, {json.dumps(items)})")
    tab = Tab(context, f"{site}#editor")
    tab.says("screen", "Editing läufer.cl")
    tab.show_source()
    assert tab.source() == "; Noch nicht gespeichert: ü\nmove ^(0,0) ^(1,0) -> E\n"
    tab.press("F9")
    tab.says("screen", "^Your work: läufer, läufer.cl, pair.rle")
    tab.activate("Open pair.rle")
    tab.says("screen", "pair has a population of 2")


def test_full_storage_says_so_and_offers_the_download(site, profile):
    tab = Tab(profile(), f"{site}#editor")
    tab.page.evaluate(FILL)
    tab.show_source()
    tab.replace_source(IMP)
    tab.says("screen", "Your draft is not kept: .* is full")
    tab.shoot("full")
    tab.press("F10")
    assert tab.download("Download it") == ("first.cl", IMP)


def test_refused_storage_says_so_and_files_still_open(site, profile):
    context = profile()
    context.add_init_script(REFUSE)
    tab = Tab(context, f"{site}#editor")
    tab.page.evaluate(DROP, ["imp.cl", IMP])
    tab.says("screen", "will be gone after a reload.*Editing imp.cl")
    tab.show_source()
    tab.replace_source("nop")
    tab.says("screen", "Your draft is not kept: this browser refuses storage")
    tab.press("F10")
    assert tab.download("Download it") == ("imp.cl", "nop")


def test_a_tab_that_was_opened_earlier_saves_the_newer_text(site, profile):
    context = profile()
    first = editing(context, site, "nop ; old")
    second = Tab(context, site)
    first.page.bring_to_front()
    first.replace_source("nop ; newer")
    first.page.close(run_before_unload=True)
    second.page.bring_to_front()
    second.says("screen", "Loaded the changes from another window")
    second.press("Control+s", "Enter")
    second.says("screen", "Saved")
    assert second.stored("files") == {"first.cl": "nop ; newer"}


def test_two_tabs_keep_both_their_drafts_and_undo_after_a_reload_blanks_neither(site, profile):
    context = profile()
    first = editing(context, site, "nop ; first")
    second = editing(context, site, "nop ; second")
    for tab, text in [(first, "nop ; first"), (second, "nop ; second")]:
        tab.page.bring_to_front()
        tab.wait_until_stored("workspace/items", "; first", "; second")
        tab.reload()
        tab.press("Control+z")
        tab.show_source()
        assert tab.source() == text
    assert first.drafts() == ["nop ; first", "nop ; second"]


def test_a_file_that_another_tab_saved_is_not_replaced_unasked(site, profile):
    context = profile()
    tabs = [Tab(context, f"{site}#editor") for _ in range(2)]
    for number, tab in enumerate(tabs):
        tab.page.bring_to_front()
        tab.page.evaluate(DROP, ["imp.cl", IMP])
        tab.says("screen", "Editing imp.cl")
        tab.show_source()
        tab.replace_source(f"nop ; {number}")
    tabs[1].press("Control+s")
    tabs[1].says("screen", "Saved")
    tabs[0].page.bring_to_front()
    tabs[0].says("screen", "the file changed")
    tabs[0].press("Control+s", "Enter")
    expect(tabs[0].page.locator("#screen")).not_to_contain_text("Saved")
    assert tabs[0].stored("files") == {"imp.cl": "nop ; 1"}
