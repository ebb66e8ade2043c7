"""The pages in Chromium, on a phone's screen and with scripts turned off."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

QUICK = "--rounds 6 --ticks 400 --size 48 --seed 1"
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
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


def send(page):
    page.get_by_role("button", name="Send the challenge").click()


def test_a_visitor_mends_a_mistake_enters_watches_uploads_and_retires(served, page, tmp_path):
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

    (tmp_path / "second.cl").write_bytes("; café\r\njmp ^(0,0)\r\n".encode("cp1252"))
    page.get_by_role("link", name="Challenge", exact=True).click()
    page.locator("#file").set_input_files(tmp_path / "second.cl")
    page.locator("#author").fill("Ann & Bo")
    send(page)
    expect(page.get_by_role("alert")).to_contain_text("needs its key")
    expect(page.locator("#source")).to_have_value("; café\njmp ^(0,0)\n")
    page.locator("#key").fill(key)
    send(page)
    page.get_by_role("link", name="The page of second").click()
    page.locator("#key").fill(key)
    page.get_by_role("button", name="Retire it").click()
    expect(page.locator("main")).to_contain_text("Retired at age 0.")

    feed = ElementTree.fromstring(page.request.get(f"{hill.url}/feed.atom").body())
    titles = [title.text for title in feed.iterfind("{*}entry/{*}title")]
    assert titles[0] == "second is retired" and titles[2].startswith("<b>Zoë</b> enters")


def test_every_page_fits_a_phone_and_keeps_to_its_own_policy(served, browser):
    hill = served(f"--built-ins {QUICK}")
    hill.verdict(hill.api("challenges", {"source": f".name {'W' * 40}\njmp ^(0,0)", "author": "M" * 40})[1]["id"])
    page = browser.new_page(viewport={"width": 360, "height": 740})
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    for path in ["", "pairs", "history", "warriors/17", "pairs/17/2/3", "challenge", "challenges/1"]:
        page.goto(f"{hill.url}/{path}")
        assert page.locator("html").evaluate("html => html.scrollWidth") <= 360, path
    assert complaints == []
    page.close()


def test_a_form_on_another_site_is_refused(served, page):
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
