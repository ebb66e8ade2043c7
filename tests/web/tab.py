"""One tab with the page in it, and the command that it is compared with."""

import json
import os
import re
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import BrowserContext, expect

ROOT = Path(__file__).resolve().parents[2]
CORELIFE = os.environ.get("CORELIFE", str(ROOT / "target/debug/corelife"))
ERRANDS = ROOT / "target/debug/examples/errands"
SITE = ROOT / "target/web"
PATH = "/any/path/"
SHOTS = ROOT / "target/screenshots/web"

# How long to wait for anything, in milliseconds. Only a test that fails waits so long.
PATIENCE = int(os.environ.get("PATIENCE", 60_000))

expect.set_options(timeout=PATIENCE)


def corelife(*arguments: object, cwd: Path = ROOT) -> str:
    """Return what a command prints."""
    done = subprocess.run([CORELIFE, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def errands(links: list[str]) -> list[str]:
    """Return the message that has a worker fight each link's battle."""
    return subprocess.check_output([ERRANDS, "1"], input="\n".join(links), text=True, timeout=120).splitlines()


def verdict(*arguments: object, cwd: Path = ROOT) -> str:
    """Return the words in which `battle` says who won."""
    return corelife("battle", *arguments, cwd=cwd).split("\n\n")[0]


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        self.directory = str(SITE)
        return super().translate_path(path.removeprefix(PATH) if path.startswith(PATH) else "/outside")

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving() -> Iterator[str]:
    """Serve the site under a path, and give its address."""
    assert (SITE / "index.html").exists(), "build the site first, with `cargo site`"
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PATH}"
        finally:
            server.shutdown()


@contextmanager
def hill_serving(folder: Path, *flags: object) -> Iterator[str]:
    """Make a hill with these flags, have it serve the site, and give the page's address."""
    corelife("hill", "new", "club.hill", "--rounds", 1, *flags, cwd=folder)
    command = [CORELIFE, "hill", "serve", "club.hill", "--listen", "127.0.0.1:0", "--web", str(SITE)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stdout.readline() if server.stdout else "")
            assert address, "the hill gives no address"
            yield f"{address.group()}/arena/"
        finally:
            server.kill()


class Tab:
    """The window is a canvas, so it is driven by its keys and read through the text that it gives screen readers."""

    def __init__(self, context: BrowserContext, url: str) -> None:
        self.page = context.new_page()
        self.page.goto(url)
        self.wait_until_loaded()

    def wait_until_loaded(self) -> None:
        expect(self.page.locator("#cover")).to_be_hidden()

    def reload(self) -> None:
        self.page.reload()
        self.wait_until_loaded()

    def settle(self, frames: int = 4) -> None:
        """Let the window take in the last input."""
        self.page.evaluate("async (count) => { while (count--) await new Promise(requestAnimationFrame); }", frames)

    def rest(self) -> None:
        """Wait until the window asks for no more frames."""

        def is_still() -> bool:
            before = self.page.evaluate("calls")
            self.settle(2)
            return bool(self.page.evaluate("calls") == before)

        self.wait_until(is_still, "the window rests")

    def wait_until(self, is_done: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + PATIENCE / 1000
        while not is_done():
            assert time.monotonic() < deadline, f"it never came true that {what}"
            self.page.wait_for_timeout(20)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def says(self, element: str, pattern: str) -> str:
        """Wait until `#element` has text that matches, and return all of its text."""
        found = self.page.locator(f"#{element}")
        expect(found).to_have_text(re.compile(pattern))
        return found.text_content() or ""

    def show_source(self) -> None:
        """Go to the editor, which must be on its grid, and put the caret in the source."""
        self.press("F2")
        self.says("screen", "Editing")
        self.press("Control+u")
        self.click_source()

    def click_source(self) -> None:
        self.page.mouse.click(400, 400)
        expect(self.page.locator("#keyboard")).to_have_attribute("inputmode", "text")

    def replace_source(self, text: str) -> None:
        self.press("Control+a")
        self.page.keyboard.insert_text(text)
        self.settle()

    def source(self) -> str:
        """Return the source that has the caret, by way of the clipboard."""
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press("Control+a", "Control+c")
        return self.clipboard()

    def clipboard(self) -> str:
        def text() -> str:
            return str(self.page.evaluate("navigator.clipboard.readText()"))

        self.wait_until(text, "the clipboard has text")
        return text()

    def share(self) -> str:
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.press("Control+k")
        self.says("screen", "Copied a link")
        return self.clipboard()

    def stored(self, folder: str) -> dict[str, str]:
        """Return the files in a folder of the page's storage, by name."""
        prefix = f"corelife.1:/{folder}/"
        items = self.page.evaluate("({...localStorage})").items()
        return {key.removeprefix(prefix): text.encode("latin-1").decode() for key, text in items if prefix in key}

    def wait_until_stored(self, folder: str, *words: str) -> None:
        """Wait until each of these words is in some file of the folder."""

        def has_all() -> bool:
            return all(any(word in text for text in self.stored(folder).values()) for word in words)

        self.wait_until(has_all, f"{folder} has {words}")

    def drafts(self) -> list[str]:
        """Return the texts of the workspace's drafts and drawings, in order."""
        return sorted(json.loads(record)["text"] for record in self.stored("workspace/items").values())

    def activate(self, control: str) -> None:
        """Go to one of the window's controls by Tab, and press it."""
        for _ in range(60):
            self.page.keyboard.press("Tab")
            self.settle(2)
            if (self.page.locator("#screen").text_content() or "").startswith(control):
                return self.press("Enter")
        raise AssertionError(f"Tab never reaches {control}")

    def download(self, control: str) -> tuple[str, str]:
        """Press a control, and return the name and the text of the file that it gives."""
        with self.page.expect_download() as download:
            self.activate(control)
        return download.value.suggested_filename, download.value.path().read_text()

    def shoot(self, name: str) -> bytes:
        """Save a screenshot for people to look at."""
        self.settle()
        return self.page.screenshot(path=SHOTS / f"{name}.png")
