"""How long the language server takes to answer an edit, beside a whole run of `corelife asm` on the same file."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from typing import Any

from measure import CORELIFE, ROOT, agree, best, table, times

CHAMPION = ROOT / "warriors/champion.cl"
FILE = {"uri": CHAMPION.as_uri()}
EDITS = 500


def exchange(server: subprocess.Popen[bytes], message: dict[str, object]) -> tuple[float, Any]:
    """Send one message, and return the seconds until the whole answer has come, and the answer."""
    assert server.stdin
    assert server.stdout
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    start = time.perf_counter()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()
    length = int(server.stdout.readline().split(b":")[1])
    answer = server.stdout.read(len(b"\r\n") + length)
    return time.perf_counter() - start, json.loads(answer)


def answers(server: subprocess.Popen[bytes]) -> Iterator[tuple[str, list[float]]]:
    """Time each kind of message, with the cursor on a mnemonic in the champion's first box."""
    text = CHAMPION.read_text()
    line, column = next((n, row.index("move")) for n, row in enumerate(text.splitlines()) if row.startswith("| move"))
    start, end = ({"line": line, "character": column + offset} for offset in (0, len("move")))
    exchange(server, {"id": 0, "method": "initialize", "params": {"capabilities": {}}})
    exchange(server, {"method": "textDocument/didOpen", "params": {"textDocument": {**FILE, "text": text}}})

    edits: dict[str, list[float]] = {"mvoe": [], "move": []}
    for word in [*edits] * EDITS:
        params = {"textDocument": FILE, "contentChanges": [{"range": {"start": start, "end": end}, "text": word}]}
        seconds, answer = exchange(server, {"method": "textDocument/didChange", "params": params})
        agree("diagnostics", len(answer["params"]["diagnostics"]), int(word == "mvoe"))
        edits[word].append(seconds)
    yield "an edit that makes an error, to its diagnostics", edits["mvoe"]
    yield "an edit that mends it, to its diagnostics", edits["move"]

    for method in ("hover", "completion", "semanticTokens/full"):
        request = {"id": 1, "method": f"textDocument/{method}", "params": {"textDocument": FILE, "position": start}}
        runs = [exchange(server, request) for _ in range(EDITS)]
        agree(method, all(answer["result"] for _, answer in runs), True)
        yield f"`{method}`", [seconds for seconds, _ in runs]


def language_server() -> None:
    """Print the time to each answer."""
    (whole,) = best([CORELIFE, "asm", "--json", CHAMPION], repeats=50, by=lambda done: done.wall)
    with subprocess.Popen([CORELIFE, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        rows = [
            (
                name,
                f"{middle * 1000:.2f}",
                f"{statistics.quantiles(runs, n=20)[-1] * 1000:.2f}",
                times(middle / whole.wall),
            )
            for name, runs in answers(server)
            for middle in [statistics.median(runs)]
        ]
    table("Language server", ["on the champion", "median, ms", "95th percentile, ms", "median / `asm --json`"], rows)
