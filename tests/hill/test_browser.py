"""The pages in Chromium, on a phone's screen and with scripts turned off."""

import contextlib
import shutil
import sqlite3
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import Hill
from playwright.sync_api import Browser, Page, expect, sync_playwright

QUICK = "--rounds 6 --ticks 400 --size 48 --seed 1"
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
AXE = Path(__file__).with_name("node_modules") / "axe-core/axe.min.js"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@pytest.fixture
def page(browser):
    context = browser.new_context(java_script_enabled=False, viewport={"width": 360, "height": 740})
    yield context.new_page()
    context.close()


def send(page: Page) -> None:
    page.get_by_role("button", name="Send the challenge").click()


def test_a_visitor_mends_a_mistake_enters_watches_uploads_and_retires(
    served: Callable[..., Hill], page: Page, tmp_path: Path
) -> None:
    hill = served(f"imp dwarf paper {QUICK}")
    page.goto(hill.url)
    page.get_by_role("link", name="Challenge this hill").click()
    source = "\n.name <b>Zoë</b>\nmvoe ^(0,0) ^(0,1) -> S ; </textarea>\n"
    page.locator("#source").fill(source)
    page.locator("#author").fill("Ann & Bo")
    send(page)
    expect(page.get_by_role("alert")).to_contain_text("Line 3, column 1")
    expect(page.locator("mark")).to_have_text("mvoe")
    expect(page.locator("#source")).to_have_value(source)

    page.locator("#source").fill(source.replace("mvoe", "move"))
    send(page)
    key = page.locator("pre#key").inner_text()
    page.get_by_role("link", name="Follow the challenge").click()
    expect(page.locator("#verdict")).to_contain_text("<b>Zoë</b> enters at rank")
    with page.expect_response("**/pictures/4/1/1") as picture:
        page.locator("td a[href*=pairs]").first.click()
    assert picture.value.body().startswith(b"\x89PNG")
    expect(page.locator(".command")).to_contain_text("corelife arena")

    (tmp_path / "second.cl").write_bytes("; café\r\njmp ^(0,0)\r\n".encode("utf-16"))
    page.context.clear_cookies()
    page.get_by_role("link", name="Challenge", exact=True).click()
    page.locator("#file").set_input_files(tmp_path / "second.cl")
    page.locator("#author").fill("Ann & Bo")
    send(page)
    expect(page.get_by_role("alert")).to_contain_text("needs its key")
    expect(page.locator("#source")).to_have_value("; café\njmp ^(0,0)\n")
    page.locator("#key").fill(key)
    send(page)
    page.get_by_role("link", name="The page of second").click()
    page.get_by_role("button", name="Retire it").click()
    expect(page.locator("main")).to_contain_text("Retired at age 0.")

    feed = ElementTree.fromstring(page.request.get(f"{hill.url}/feed.atom").body())
    titles = [title.text for title in feed.iterfind("{*}entry/{*}title")]
    assert titles[0] == "second is retired" and titles[2].startswith("<b>Zoë</b> enters")


def double_click(page: Page, name: str, hill: Hill) -> None:
    """Click twice while the hill is locked, so that the browser drops the first request's answer, as on a slow line."""
    button = page.get_by_role("button", name=name)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    requests = []
    page.on("request", lambda request: requests.append(request.method))
    with contextlib.closing(sqlite3.connect(hill.folder / "club.hill")) as database:
        database.execute("BEGIN IMMEDIATE")
        for clicks in (1, 2):
            page.mouse.click(box["x"] + 20, box["y"] + 10)
            while requests.count("POST") < clicks:
                page.wait_for_timeout(20)


def test_double_clicks_enter_once_show_the_key_and_retire_once(served: Callable[..., Hill], page: Page) -> None:
    hill = served(f"imp {QUICK}")
    page.goto(f"{hill.url}/challenge")
    page.locator("#source").fill(".name Mine\njmp ^(0,0)")
    page.locator("#author").fill("Ann")
    double_click(page, "Send the challenge", hill)
    key = page.locator("pre#key").inner_text()
    page.reload()
    expect(page.locator("pre#key")).to_have_text(key)
    assert hill.verdict(1)["name"] == "Mine"

    page.goto(f"{hill.url}/challenge")
    page.locator("#source").fill(".name Mine\nnop -> E | nop -> W")
    double_click(page, "Send the challenge", hill)
    expect(page.locator("#verdict")).to_contain_text("Mine #2 enters")
    assert hill.api("challenges/3")[0] == 404

    page.goto(f"{hill.url}/warriors/2")
    double_click(page, "Retire it", hill)
    expect(page.locator("main")).to_contain_text("Retired at age 1.")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_browser_remembers_its_author_and_a_downloaded_key_moves_them(
    served: Callable[..., Hill], page: Page, tmp_path: Path
) -> None:
    hill = served(f"imp {QUICK}")
    page.goto(f"{hill.url}/challenge")
    page.locator("#source").fill(".name Mine\njmp ^(0,0)")
    page.locator("#author").fill("Ann")
    send(page)
    key = page.locator("pre#key").inner_text()
    hill.verdict(1)
    hill.kill()
    hill.start()

    page.get_by_role("link", name="Challenge", exact=True).click()
    expect(page.locator("#author")).to_have_value("Ann")
    page.locator("#source").fill("nop -> E | nop -> W")
    page.locator("#author").fill("Anne")
    send(page)
    expect(page.get_by_role("alert")).to_contain_text("that is the key of Ann.")

    page.get_by_role("link", name="Yours").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the key").click()
    download.value.save_as(tmp_path / "key.txt")
    assert (tmp_path / "key.txt").read_text() == f"{key}\n"
    page.get_by_role("button", name="Forget me").click()
    expect(page.locator("main")).to_contain_text("remembers no author")
    assert page.context.cookies() == []

    page.locator("#file").set_input_files(tmp_path / "key.txt")
    page.get_by_role("button", name="Remember me").click()
    expect(page.locator("main")).to_contain_text("remembers you as Ann")
    expect(page.get_by_role("link", name="Mine").first).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_page_fits_a_phone_keeps_to_its_own_policy_and_passes_axe(
    served: Callable[..., Hill], browser: Browser, scheme: str
) -> None:
    hill = served(f"--built-ins {QUICK}")
    page = browser.new_page(viewport={"width": 360, "height": 740}, color_scheme=scheme)
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))

    def check() -> None:
        assert page.locator("html").evaluate("html => html.scrollWidth") <= 360, page.url
        cut = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText)"
        assert page.locator(".wide:not(:has(.matrix))").evaluate_all(cut) == [], page.url
        assert [complaint for complaint in complaints if "status of 422" not in complaint] == []
        page.evaluate(AXE.read_text())
        found = page.evaluate("axe.run({preload: false})")["violations"]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == [], page.url

    for path in ["me", "challenge"]:
        page.goto(f"{hill.url}/{path}")
        check()
    page.locator("#source").fill("mvoe")
    page.locator("#author").fill("M" * 40)
    send(page)
    expect(page.get_by_role("alert")).to_be_visible()
    check()
    page.locator("#source").fill(f".name {'W' * 40}\njmp ^(0,0) | nop -> E")
    send(page)
    expect(page.locator("pre#key")).to_be_visible()
    check()
    own = hill.verdict(1)["number"]
    for path in ["", "pairs", "history", "challenge", "challenges/1", "me", f"pairs/{own}/2/3", "warriors/16"]:
        page.goto(f"{hill.url}/{path}")
        check()
    for path in [f"warriors/{own}", f"warriors/{own}/author"]:
        page.goto(f"{hill.url}/{path}")
        check()
    hill.output("export", "club.hill", "site")
    page.goto((hill.folder / "site/index.html").as_uri())
    check()

    hill.kill()
    with contextlib.closing(sqlite3.connect(hill.folder / "club.hill")) as database, database:
        database.execute("UPDATE hill SET rounds = 1000000")
    hill.start("--jobs", "1")
    page.goto(f"{hill.url}/challenge")
    page.locator("#source").fill("nop -> E | nop -> W")
    send(page)
    page.get_by_role("link", name="Stop that").click()
    expect(page.get_by_role("link", name="Keep this page up to date")).to_be_visible()
    check()
    page.get_by_role("link", name="Your own page").click()
    expect(page.locator("#waiting")).to_contain_text("Unnamed is number 1 in the queue")
    check()
    page.close()


def test_a_form_on_another_site_is_refused(served: Callable[..., Hill], page: Page) -> None:
    hill = served(f"imp {QUICK}")

    class OtherSite(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(
                f'<form method=post enctype=multipart/form-data action="{hill.url}/challenge">'
                '<input name=source value="jmp ^(0,0)"><input name=author value=Ann><button>Go</button>'.encode()
            )

    with ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{other.server_port}")
        page.get_by_role("button").click()
        expect(page.locator("main")).to_contain_text("on another site cannot change this hill")
        page.close()
        other.shutdown()
    assert hill.api("challenges/1")[0] == 404
