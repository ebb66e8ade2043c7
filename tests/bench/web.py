"""The page's download, and its battles beside the command's. It needs `cargo site`, a release build and Chromium."""

import functools
import gzip
import json
import os
import shutil
import threading
from collections.abc import Iterator
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from measure import CORELIFE, REPEATS, ROOT, agree, run, table, times
from playwright.sync_api import Page, sync_playwright

SITE = ROOT / "target/web"
MATCHES = [("dwarf imp", 4000), ("gardener glider", 400), ("paper swarm", 200), ("champion nomad", 200)]
CONNECT = """async () => {
  const { connect, loadProgram } = await import("./js/program.js");
  window.ask = await connect(await loadProgram(() => {}), {}, null);
}"""
FIGHT = "([link, rounds]) => ask('fight', { link, rounds }).reduce((sum, round) => sum + round.instructions, 0)"


class Files(SimpleHTTPRequestHandler):
    """A file server that prints nothing."""

    def log_message(self, *_: Any) -> None:
        """Print nothing."""


def battles(page: Page) -> Iterator[list[object]]:
    """Yield a row for each match, from the processor time of the command and of the page's thread."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds() -> float:
        return float(
            next(m["value"] for m in tools.send("Performance.getMetrics")["metrics"] if m["name"] == "ThreadTime")
        )

    page.evaluate(CONNECT)
    for warriors, rounds in MATCHES:
        link = run([CORELIFE, "share", *warriors.split(), "--seed", 1]).output.strip()
        native = []
        in_page = []
        for _ in range(REPEATS):
            done = run([CORELIFE, "battle", *warriors.split(), "--seed", 1, "--rounds", rounds, "--jobs", 1, "--json"])
            start = seconds()
            instructions = page.evaluate(FIGHT, [link, rounds])
            native.append(done.cpu)
            in_page.append(seconds() - start)
            agree(warriors, instructions, sum(json.loads(line)["instructions"] for line in done.output.splitlines()))
        yield [warriors, rounds, f"{min(native):.2f}", f"{min(in_page):.2f}", times(min(native) / min(in_page))]


def main() -> None:
    """Print the tables."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=str(SITE)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"]
        page = playwright.chromium.launch(executable_path=chromium, args=flags).new_page(service_workers="block")
        files: list[bytes] = []
        page.on("requestfinished", lambda request: files.append((SITE / request.url.split("/", 3)[3]).read_bytes()))
        page.goto(f"http://127.0.0.1:{server.server_port}/index.html#editor")
        page.wait_for_selector("#cover", state="hidden")
        sizes = [sum(map(len, files)), sum(len(gzip.compress(file, 6)) for file in files)]
        table(
            "The page's download",
            ["files", "MB", "MB with gzip -6"],
            [[len(files), *(f"{n / 1e6:.2f}" for n in sizes)]],
        )
        table("Battles in the page", ["warriors", "rounds", "command, s", "page, s", "page's speed"], battles(page))
        server.shutdown()


if __name__ == "__main__":
    main()
