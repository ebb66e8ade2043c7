"""A hill's bookkeeping as it grows, and its server under load on loopback."""

import json
import re
import socket
import sqlite3
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from measure import CORELIFE, Run, agree, run, table, times

TRIVIAL = ["--rounds", "1", "--ticks", "20", "--size", "32", "--no-life", "--seed", "1", "--jobs", "1"]
SECONDS = 5
NGINX = """daemon off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; root .; }}
}}
"""


def new_hill(folder: Path, warriors: int, places: int) -> tuple[Path, Run]:
    """Make a hill of different warriors whose battles take almost no time."""
    sources, hill = folder / f"{warriors}-{places}", folder / f"{warriors}-{places}.hill"
    sources.mkdir()
    for number in range(warriors):
        lasts = number * 7 % 11 + 1
        (sources / f"{number:05}.cl").write_text(f"{lasts} * nop ({number % 32},{number // 32}) -> E | jmp ^(0,14)\n")
    return hill, run([CORELIFE, "hill", "new", hill, sources, "--places", places, *TRIVIAL])


def bookkeeping() -> None:
    """Compare the growth of `hill new`'s time with that of its battles."""

    def battles(warriors: int, places: int) -> int:
        return sum(min(taken, places) for taken in range(warriors))

    def rows(folder: Path) -> Iterator[list[object]]:
        for sizes in [((100, 1000), (300, 1000)), ((1000, 20), (10_000, 20))]:
            small, large = (new_hill(folder, *size)[1].cpu for size in sizes)
            growth = battles(*sizes[1]) / battles(*sizes[0])
            label = f"{sizes[0][0]:,} and {sizes[1][0]:,} warriors, {sizes[0][1]:,} places"
            yield [label, f"{small:.2f} and {large:.2f}", times(large / small), times(growth)]

    with tempfile.TemporaryDirectory() as folder:
        table("A hill's bookkeeping", ["hill new", "CPU seconds", "time", "battles"], rows(Path(folder)))


@contextmanager
def running(*command: str | Path) -> Iterator[subprocess.Popen[str]]:
    """Run a server for the length of a block."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


def fetch(url: str, body: object = None) -> bytes:
    """Return the answer to a GET, or to a POST of JSON."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url, None if body is None else json.dumps(body).encode()) as answer:
        return bytes(answer.read())


def load(url: str) -> tuple[float, float]:
    """Return the requests a second, and the milliseconds that the slowest 1% take, over 16 connections."""
    report = run(["wrk", "--threads", 1, "--connections", 16, "--duration", SECONDS, "--latency", url]).output
    agree("wrk's errors", re.findall(r"Non-2xx.*|Socket errors.*", report), [])
    slowest, unit = re.findall(r"99%\s+([\d.]+)(\w+)", report)[0]
    return float(re.findall(r"Requests/sec:\s+([\d.]+)", report)[0]), float(slowest) * {"us": 1e-3, "ms": 1, "s": 1e3}[
        unit
    ]


def serving() -> None:
    """Load the standings while challenges are fought and saved, beside nginx with the same bytes in a file."""
    with tempfile.TemporaryDirectory() as name, socket.socket() as spare:
        folder = Path(name)
        folder.chmod(0o755)
        hill, _ = new_hill(folder, 10_000, 20)
        # The history was made with trivial battles. From here on they are long enough to keep every core busy.
        with closing(sqlite3.connect(hill)) as database, database:
            database.execute("UPDATE hill SET rounds = 20000")
        spare.bind(("127.0.0.1", 0))
        port = spare.getsockname()[1]
        spare.close()
        (folder / "nginx.conf").write_text(NGINX.format(port=port))
        with (
            running(CORELIFE, "hill", "serve", hill, "--listen", "127.0.0.1:0", "--rate", "1000") as server,
            running("nginx", "-p", folder, "-c", "nginx.conf"),
        ):
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            rows = list(compare(url, f"http://127.0.0.1:{port}/", folder))
            peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())[0]
    table("A served hill", ["standings", "size", "a second", "slowest 1%", "nginx", "ratio"], rows)
    print(f"\nThe server's peak memory was {int(peak) / 1024:.0f} MB.")


def compare(url: str, peer: str, folder: Path) -> Iterator[list[object]]:
    """Give a row for each form of the standings. The hill fights throughout, also while the peer is measured."""
    sent = 0

    def state(challenge: int) -> Any:
        return json.loads(fetch(f"{url}api/v1/challenges/{challenge}"))["state"]

    def busy_load(address: str) -> tuple[float, float]:
        nonlocal sent
        while sum(state(challenge) != "done" for challenge in range(1, sent + 1)) < 24:
            sent += 1
            source = f"jmp ^(0,0) | data ({sent % 32},{sent // 32})"
            fetch(f"{url}api/v1/challenges", {"source": source, "author": f"Author {sent}"})
        result = load(address)
        agree("the queue having lasted", state(sent) != "done", True)
        return result

    for label, path in [("as a page", ""), ("as JSON", "api/v1/hill")]:
        (folder / "copy").write_bytes(body := fetch(url + path))
        time.sleep(0.2)
        (rate, slowest), (theirs, _) = busy_load(url + path), busy_load(f"{peer}copy")
        yield [
            label,
            f"{len(body) / 1000:.0f} kB",
            f"{rate:,.0f}",
            f"{slowest:.0f} ms",
            f"{theirs:,.0f}",
            times(rate / theirs),
        ]
