"""Files in and out of the page, and what it keeps."""

import json

from playwright.sync_api import expect
from tab import ROOT, Tab, corelife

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


def downloaded(tab, button):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name=button).click()
    return download.value.suggested_filename, download.value.path().read_text()


def test_a_file_is_opened_saved_kept_and_downloaded(site, profile):
    tab = Tab(profile(), f"{site}#editor")
    tab.page.get_by_role("button", name="Files").click()
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Open from this device").click()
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
    tab.page.get_by_role("button", name="Files").click()
    tab.shoot("files")
    assert downloaded(tab, "Download <i>.cl")[1] == IMP + "; more\n"


def test_the_pattern_library_survives_a_reload(site, profile):
    tab = Tab(profile(), corelife("share", "--pattern", "acorn", "--site", site))
    tab.press("Control+s", "Control+a")
    tab.page.keyboard.insert_text("oak")
    tab.press("Enter")
    tab.says("screen", "Saved in your library")
    tab.page.goto(f"{site}#laboratory")
    tab.reload()
    tab.says("screen", "population of 0")
    tab.page.get_by_role("button", name="Files").click()
    tab.page.get_by_role("button", name="Open patterns/oak.rle").click()
    tab.says("screen", "oak has a population of 7")


def test_the_sample_of_version_1_opens(site, profile):
    context = profile()
    sample = json.loads((ROOT / "tests/formats/browser-storage-v1.json").read_text())
    for name, items in sample.items():
        context.add_init_script(f"if (location.host) Object.assign({name}, {json.dumps(items)})")
    tab = Tab(context, f"{site}#editor")
    tab.says("screen", "Editing läufer.cl")
    tab.show_source()
    assert tab.source() == "; Noch nicht gespeichert: ü\nmove ^(0,0) ^(1,0) -> E\n"


def test_full_storage_says_so_and_offers_the_download(site, profile):
    tab = Tab(profile(), f"{site}#editor")
    tab.page.evaluate(FILL)
    tab.show_source()
    tab.replace_source(IMP)
    tab.says("alert-text", "Your draft is not kept, because .* is full")
    tab.shoot("full")
    name, text = downloaded(tab, "Download it")
    assert name == "draft.cl" and text.endswith(IMP)


def test_refused_storage_says_so_and_files_still_open(site, profile):
    context = profile()
    context.add_init_script(REFUSE)
    tab = Tab(context, f"{site}#editor")
    tab.page.evaluate(DROP, ["imp.cl", IMP])
    tab.says("screen", "Editing imp.cl")
    tab.show_source()
    tab.replace_source("nop")
    tab.says("alert-text", "Your draft is not kept, because this browser refuses storage")
    tab.press("Control+s")
    tab.says("alert-text", "imp.cl is not kept")
    assert downloaded(tab, "Download it") == ("imp.cl", "nop")


def test_two_tabs_keep_both_their_drafts(site, profile):
    context = profile()
    first = Tab(context, f"{site}#editor")
    first.show_source()
    first.replace_source("nop ; first")
    first.wait_until_stored("recovery", "first")
    # A duplicated tab starts with the same draft, and so with the same recovery copy.
    [copy] = first.stored("recovery")
    context.add_init_script(f"if (location.host) sessionStorage['corelife.1:draft'] ??= '/recovery/{copy}'")
    second = Tab(context, f"{site}#editor")
    second.show_source()
    assert second.source() == "nop ; first"
    second.replace_source("nop ; second")
    second.wait_until_stored("recovery", "; first", "; second")
    first.page.bring_to_front()
    first.reload()
    first.show_source()
    assert first.source() == "nop ; first"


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
