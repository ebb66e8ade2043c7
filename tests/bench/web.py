"""The page's download, its battles beside the command's, and its Score and Tune on two cores beside one.

It needs what `.ci/web` builds, a release build, Chromium and Linux. With the argument `cores` it prints only the last
table, which needs two idle cores.
"""

import functools
import gzip
import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from measure import CORELIFE, REPEATS, ROOT, agree, run, table, times
from playwright.sync_api import Page, sync_playwright

SITE = ROOT / "target/web"
MATCHES = [("dwarf imp", 4000), ("gardener glider", 400), ("paper swarm", 200), ("champion nomad", 200)]
# It is scored against the built-ins, and then tuned against them with the editor's shortest search.
DRAFT = "harrow"
CONNECT = """async () => {
  const { connect, loadProgram } = await import("./js/program.js");
  window.ask = await connect(await loadProgram(() => {}), {}, null);
}"""
FIGHT = """(json) => JSON.parse(ask("errand", { json })).Ok.outcomes.reduce((sum, one) => sum + one.instructions, 0)"""
# Unlike Playwright's own waits, this takes no time from the cores that are measured.
WAIT_FOR = """(pattern) => new Promise((resolve) => {
  const line = document.getElementById("result");
  const check = () => new RegExp(pattern).test(line.textContent) && resolve(line.textContent);
  new MutationObserver(check).observe(line, { childList: true, characterData: true, subtree: true });
  check();
})"""
TWO_FRAMES = "new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))"


class Files(SimpleHTTPRequestHandler):
    """A file server that prints nothing."""

    def log_message(self, *_: Any) -> None:
        """Print nothing."""


@contextmanager
def new_page() -> Iterator[Page]:
    """Give a page in a browser of its own, which has the cores that this process has."""
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield browser.new_page(service_workers="block", viewport={"width": 1024, "height": 680})


def load(page: Page, address: str) -> None:
    """Open the site, and wait until it has drawn."""
    page.goto(address)
    page.wait_for_selector("#cover", state="hidden")


def download(page: Page, site: str) -> list[object]:
    """Load the page, and return the row of what it fetched."""
    files: list[bytes] = []
    page.on("requestfinished", lambda request: files.append((SITE / request.url.split("/", 3)[3]).read_bytes()))
    load(page, f"{site}#editor")
    sizes = [sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)]
    return [len(files), *(f"{size / 1e6:.2f}" for size in sizes)]


def errand(link: str, rounds: int) -> str:
    """Return the message that has a worker fight these rounds."""
    return subprocess.check_output([ROOT / "target/debug/examples/errands", str(rounds)], input=link, text=True)


def battles(page: Page) -> Iterator[list[object]]:
    """Yield a row for each match, from the processor time of the command and of a thread that runs the errand."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds() -> float:
        return float(
            next(m["value"] for m in tools.send("Performance.getMetrics")["metrics"] if m["name"] == "ThreadTime")
        )

    page.evaluate(CONNECT)
    for warriors, rounds in MATCHES:
        message = errand(run([CORELIFE, "share", *warriors.split(), "--seed", 1]).output, rounds)
        native = []
        in_page = []
        for _ in range(REPEATS):
            done = run([CORELIFE, "battle", *warriors.split(), "--seed", 1, "--rounds", rounds, "--jobs", 1, "--json"])
            start = seconds()
            instructions = page.evaluate(FIGHT, message)
            native.append(done.cpu)
            in_page.append(seconds() - start)
            agree(warriors, instructions, sum(json.loads(line)["instructions"] for line in done.output.splitlines()))
        yield [warriors, rounds, f"{min(native):.2f}", f"{min(in_page):.2f}", times(min(native) / min(in_page))]


def tab_to(page: Page, control: str) -> None:
    """Press Tab until this control has the keyboard."""
    for _ in range(60):
        page.keyboard.press("Tab")
        page.evaluate(TWO_FRAMES)
        if (page.text_content("#screen") or "").startswith(control):
            return
    raise SystemExit(f"error: Tab never reaches {control}")


def score_and_tune(site: str, cores: int) -> tuple[list[float], list[str]]:
    """Return the seconds from the key to the score, to its causes and to the end of tuning, and what the page said."""
    source = run([CORELIFE, "warriors", DRAFT]).output
    with new_page() as page:
        load(page, run([CORELIFE, "share", "dwarf", "--seed", 1, "--tick", 1, "--site", site]).output.strip())
        agree("the page's cores", page.evaluate("navigator.hardwareConcurrency"), cores)
        for key in ["F2", "Control+u", "Control+a"]:
            page.keyboard.press(key)
        page.wait_for_selector("#keyboard[inputmode=text]", state="attached")
        page.keyboard.insert_text(source)
        page.wait_for_selector(f"#screen:has-text('Editing {DRAFT}')", state="attached")
        seconds = []
        start = time.perf_counter()
        page.keyboard.press("Control+Shift+Enter")
        for words in ["It scores|Cannot", "Losses|Cannot"]:
            score = page.evaluate(WAIT_FOR, words)
            seconds.append(time.perf_counter() - start)
        page.keyboard.press("F10")
        tab_to(page, "Tune")
        page.keyboard.press("Enter")
        tab_to(page, "Start")
        start = time.perf_counter()
        page.keyboard.press("Enter")
        tuned = page.evaluate(WAIT_FOR, "The score|Nothing|Cannot")
        seconds.append(time.perf_counter() - start)
    agree("failures", [words for words in (score, tuned) if "Cannot" in words], [])
    return seconds, [score, tuned]


def on_more_cores(site: str) -> Iterator[list[object]]:
    """Yield a row for each wait, with the whole browser held to one core and then to two."""
    allowed = os.sched_getaffinity(0)
    runs = []
    for cores in (1, 2):
        os.sched_setaffinity(0, sorted(allowed)[:cores])
        runs.append(score_and_tune(site, cores))
    os.sched_setaffinity(0, allowed)
    agree("the results", runs[0][1], runs[1][1])
    for name, one, two in zip(["Score", "Score and its causes", "Tune"], runs[0][0], runs[1][0], strict=True):
        yield [name, f"{one:.2f}", f"{two:.2f}", times(one / two)]


def main() -> None:
    """Print the tables."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=str(SITE))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/index.html"
        if sys.argv[1:] != ["cores"]:
            with new_page() as page:
                table("The page's download", ["files", "MB", "MB with gzip -6"], [download(page, site)])
                columns = ["warriors", "rounds", "command, s", "page, s", "page's speed"]
                table("Battles in the page", columns, battles(page))
        table("The page's workers", ["wait", "one core, s", "two cores, s", "gain"], on_more_cores(site))
        server.shutdown()


if __name__ == "__main__":
    main()
