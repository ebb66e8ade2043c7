"""That it behaves as a page should, on a desktop and on a phone."""

import gzip
import re

import pytest
from playwright.sync_api import expect
from tab import SITE, Tab, corelife, serving

PHONE = {"viewport": {"width": 390, "height": 720}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}
HIDE = """Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"));
window.requestAnimationFrame = () => 1;"""
CANVAS = "[canvas.width, canvas.height]"


def paused_battle(site):
    return corelife("share", "gardener", "glider", "fortress", "dwarf", "--seed", 7, "--tick", 500, "--site", site)


def wait_until_asleep(tab):
    """Wait for a whole second in which the program is not called."""

    def is_asleep():
        before = tab.page.evaluate("calls")
        tab.page.wait_for_timeout(1000)
        return tab.page.evaluate("calls") == before > 0

    tab.wait_until(is_asleep, "the page sleeps")


def test_the_download_is_under_2_mb():
    files = [SITE / "index.html", SITE / "page.css", SITE / "corelife.wasm", *(SITE / "js").iterdir()]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 2_000_000


def test_without_webgl_it_says_so(site, profile):
    page = profile().new_page()
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(site)
    expect(page.locator("#cover-text")).to_contain_text("WebGL")
    expect(page.locator("#progress")).to_be_hidden()


def test_a_bar_shows_while_it_loads(site, profile):
    page = profile().new_page()
    held = []
    page.route("**/corelife.wasm", lambda route: held.append(route))
    with page.expect_request("**/corelife.wasm"):
        page.goto(f"{site}#editor", wait_until="domcontentloaded")
    expect(page.locator("#progress")).to_be_visible()
    page.unroute_all()
    expect(page.locator("#cover")).to_be_hidden()
    assert page.evaluate("progress.value") == 1


def test_it_follows_the_size_sleeps_when_paused_and_outlives_its_graphics(site, profile):
    context = profile(device_scale_factor=2, viewport={"width": 700, "height": 500})
    tab = Tab(context, paused_battle(site))
    tab.says("result", "Paused at tick 500")
    assert tab.page.evaluate(CANVAS) == [1400, 2 * (500 - 39)]
    tab.page.set_viewport_size({"width": 900, "height": 600})
    tab.page.wait_for_function(f"{CANVAS}.join() === '1800,1122'")
    wait_until_asleep(tab)

    before = tab.shoot("hidpi")
    tab.page.evaluate("""new Promise((done) => {
      const card = canvas.getContext("webgl").getExtension("WEBGL_lose_context");
      canvas.addEventListener("webglcontextlost", () => setTimeout(() => card.restoreContext()));
      canvas.addEventListener("webglcontextrestored", done);
      card.loseContext();
    })""")
    assert tab.shoot("hidpi") == before


def test_long_work_leaves_it_answering_and_stops_when_it_is_hidden(site, profile, tmp_path):
    # This rule fills the plane with noise, so the jump has no end.
    (tmp_path / "noise.rle").write_text("x = 3, y = 3, rule = B2/S:T512,512\n2o$obo$o!")
    tab = Tab(profile(), corelife("share", "--pattern", tmp_path / "noise.rle", "--site", site))
    tab.press("j")
    tab.page.keyboard.insert_text("1000000000")
    tab.press("Enter")
    tab.says("screen", "at generation [1-9]")
    tab.press("F2")
    tab.says("screen", "Editing")
    tab.press("F3")
    tab.says("screen", "at generation [1-9]")
    tab.page.evaluate(HIDE)
    wait_until_asleep(tab)


def test_dead_keys_and_the_clipboard_reach_the_editor(site, profile):
    tab = Tab(profile(), f"{site}#editor")
    tab.show_source()
    tab.replace_source("jmp ")
    device = tab.page.context.new_cdp_session(tab.page)
    for dead, composed in [("^", "^"), ("^", "ê")]:
        device.send("Input.imeSetComposition", {"text": dead, "selectionStart": 1, "selectionEnd": 1})
        device.send("Input.insertText", {"text": composed})
        if composed == "^":
            tab.page.evaluate("navigator.clipboard.writeText('(0,0) ; cr')")
            tab.press("Control+v")
    tab.settle()
    device.send("Input.imeSetComposition", {"text": "^", "selectionStart": 1, "selectionEnd": 1})
    device.send("Input.insertText", {"text": "⁽"})
    tab.page.keyboard.insert_text("²")
    assert tab.source() == "jmp ^(0,0) ; crê^(²"


def test_with_no_clipboard_the_link_is_shown_to_be_copied(site, profile):
    context = profile()
    context.add_init_script("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    tab = Tab(context, link := paused_battle(site))
    tab.says("result", "Paused at tick 500")
    tab.page.mouse.click(980, 15)
    expect(tab.page.locator("#copy-text")).to_have_value(link)
    tab.page.get_by_role("button", name="Close").click()
    tab.settle()
    expect(tab.page.locator("#screen")).not_to_contain_text("Copied")
    tab.press("t")
    tab.says("result", "Paused at tick 501")


def test_shortcuts_work_on_russian_and_greek_layouts(site, profile):
    tab = Tab(profile(), f"{site}#editor")
    tab.show_source()
    device = tab.page.context.new_cdp_session(tab.page)

    def control(letter, place):
        key = {"key": letter, "code": f"Key{place}", "windowsVirtualKeyCode": ord(place), "modifiers": 2}
        for kind in ["rawKeyDown", "keyUp"]:
            device.send("Input.dispatchKeyEvent", {"type": kind, **key})
        tab.settle()

    for select_all, copy, paste, undo in ["фсмя", "αψωζ"]:
        tab.replace_source(f"nop ; {paste}\n")
        tab.page.evaluate("navigator.clipboard.writeText('')")
        control(select_all, "A")
        control(copy, "C")
        assert tab.clipboard() == f"nop ; {paste}\n"
        tab.press("Control+End", "Enter")
        control(paste, "V")
        assert tab.source() == f"nop ; {paste}\n\nnop ; {paste}\n"
        control(undo, "Z")
        tab.click_source()
        assert tab.source() == f"nop ; {paste}\n\n"
    control("ы", "S")
    tab.press("Enter")
    tab.says("screen", "Saved first.cl")


def test_it_can_be_installed_and_opens_with_no_network(profile):
    with serving() as site:
        tab = Tab(profile(), f"{site}#editor")
        tab.show_source()
        tab.replace_source("nop ; offline")
        tab.page.wait_for_function("navigator.serviceWorker.controller !== null")
        tools = tab.page.context.new_cdp_session(tab.page)
        faults = [error["errorId"] for error in tools.send("Page.getInstallabilityErrors")["installabilityErrors"]]
        assert set(faults) <= {"in-incognito"} and not tools.send("Page.getAppManifest")["errors"]
        tools.send("Network.clearBrowserCache")
    tab.reload()
    tab.show_source()
    assert tab.source() == "nop ; offline"
    assert Tab(tab.page.context, paused_battle(site)).says("result", "Paused at tick 500")


def touch(tab, *steps):
    """Put fingers down at the first places, move them through the others, and lift them."""
    device = tab.page.context.new_cdp_session(tab.page)
    for number, places in enumerate([*steps, []]):
        kind = "touchEnd" if not places else "touchMove" if number else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in places]})
        # The window spreads a turn of the wheel over a tenth of a second, and a finger's scroll or pinch is one.
        tab.rest()


@pytest.mark.parametrize(("width", "height", "more"), [(360, 553, (320, 500)), (553, 360, (515, 50))])
def test_a_phone_has_every_screen(site, profile, width, height, more):
    tab = Tab(profile(**{**PHONE, "viewport": {"width": width, "height": height}}), site)
    assert tab.page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]") == [width, height]
    tab.press("Space")
    tab.shoot(f"phone-{width}-welcome")
    for x, address in [(80, "#editor"), (125, "#laboratory"), (165, "#town")]:
        touch(tab, [(x, 18)])
        expect(tab.page).to_have_url(re.compile(address))
        tab.shoot(f"phone-{width}-{address[1:]}")
        touch(tab, [more])
        tab.shoot(f"phone-{width}-{address[1:]}-drawer")


def test_source_scrolls_by_touch_and_the_row_of_symbols_keeps_the_keyboard(site, profile):
    tab = Tab(profile(**{**PHONE, "device_scale_factor": 1}), f"{site}#editor")
    tab.press("Control+u")
    tab.replace_source("".join(f"; {line}\n" for line in range(200)))
    tab.press("Control+Home")
    touch(tab, *[[(200, y)] for y in range(500, 99, -50)])
    touch(tab, [(300, 110)])
    tab.page.evaluate("keyboard.addEventListener('blur', () => (window.hasDropped = true))")
    touch(tab, [(28, 580)])
    assert not tab.page.evaluate("window.hasDropped")
    [line] = [line for line in tab.source().splitlines() if line.endswith("^")]
    # The tap is on the third line in view, and the swipe of 400 points is 27 lines long.
    assert line == "; 29^"


def test_one_finger_draws_and_two_pan_and_pinch(site, profile, tmp_path):
    tab = Tab(profile(**{**PHONE, "device_scale_factor": 1}), f"{site}#laboratory")

    def stroke():
        """Return the left end and the length of a line of 160 points, in cells."""
        touch(tab, [(110, 300)], [(190, 300)], [(270, 300)])
        corelife("life", tab.share(), "--output", tmp_path / "line.lif")
        columns = [int(line.split()[0]) for line in (tmp_path / "line.lif").read_text().splitlines() if line[0] != "#"]
        tab.press("Control+z")
        tab.says("screen", "population of 0")
        return min(columns), len(columns)

    # The first link brings the strip that says so, which moves the stage.
    tab.share()
    left, length = stroke()
    touch(tab, [(100, 280), (100, 340)], [(150, 280), (150, 340)], [(260, 280), (260, 340)])
    tab.says("screen", "population of 0")
    panned, same_length = stroke()
    assert abs(left - length - panned) <= 2 and abs(same_length - length) <= 1
    touch(tab, [(160, 300), (220, 300)], [(150, 310), (240, 310)], [(140, 320), (260, 320)])
    assert abs(stroke()[1] - length / 2) <= 1.5
