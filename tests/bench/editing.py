"""How long the language server takes to answer an edit, beside a whole run of `corelife asm` on the same file."""

import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from measure import CORELIFE, ROOT, agree, best, cpu_of, table, times

CHAMPION = ROOT / "warriors/champion.cl"
FILE = {"uri": CHAMPION.as_uri()}
EDITS = 200


class Cost(NamedTuple):
    """The seconds that one answer took."""

    wall: float
    cpu: float


def exchange(server: subprocess.Popen[bytes], message: dict[str, object]) -> tuple[Cost, Any]:
    """Send one message, and return what its answer cost, and the answer."""
    assert server.stdin
    assert server.stdout
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    before = cpu_of(server)
    start = time.perf_counter()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()
    length = int(server.stdout.readline().split(b":")[1])
    answer = server.stdout.read(len(b"\r\n") + length)
    wall = time.perf_counter() - start
    time.sleep(0.001)  # The count is brought up to date once the server waits again.
    return Cost(wall, cpu_of(server) - before), json.loads(answer)


def answers(server: subprocess.Popen[bytes]) -> Iterator[tuple[str, list[Cost]]]:
    """Time each kind of message, with the cursor on a mnemonic in the champion's first box."""
    text = CHAMPION.read_text()
    line, column = next((n, row.index("move")) for n, row in enumerate(text.splitlines()) if row.startswith("| move"))
    start, end = ({"line": line, "character": column + offset} for offset in (0, len("move")))
    exchange(server, {"id": 0, "method": "initialize", "params": {"capabilities": {}}})
    exchange(server, {"method": "textDocument/didOpen", "params": {"textDocument": {**FILE, "text": text}}})

    edits: dict[str, list[Cost]] = {"mvoe": [], "move": []}
    for word in [*edits] * EDITS:
        params = {"textDocument": FILE, "contentChanges": [{"range": {"start": start, "end": end}, "text": word}]}
        cost, answer = exchange(server, {"method": "textDocument/didChange", "params": params})
        agree("diagnostics", len(answer["params"]["diagnostics"]), int(word == "mvoe"))
        edits[word].append(cost)
    yield "an edit that makes an error, to its diagnostics", edits["mvoe"]
    yield "an edit that mends it, to its diagnostics", edits["move"]

    for method in ("hover", "completion", "semanticTokens/full"):
        request = {"id": 1, "method": f"textDocument/{method}", "params": {"textDocument": FILE, "position": start}}
        runs = [exchange(server, request) for _ in range(EDITS)]
        agree(method, all(answer["result"] for _, answer in runs), True)
        yield f"`{method}`", [cost for cost, _ in runs]


def row(name: str, costs: list[Cost], peer_cpu: float) -> list[str]:
    """Sum up the answers of one kind."""
    walls = [cost.wall for cost in costs]
    cpu = statistics.mean(cost.cpu for cost in costs)
    seconds = [statistics.median(walls), statistics.quantiles(walls, n=20)[-1], cpu]
    return [name, *(f"{each * 1000:.1f}" for each in seconds), times(cpu / peer_cpu)]


def language_server() -> None:
    """Print the time to each answer."""
    (whole,) = best([CORELIFE, "asm", "--json", CHAMPION], repeats=20)
    with subprocess.Popen([CORELIFE, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        rows = [row(name, costs, whole.cpu) for name, costs in answers(server)]
    columns = ["on the champion", "median wait, ms", "95th percentile", "mean CPU, ms", "CPU / `asm --json`"]
    table("Language server", columns, rows)
    long_line()


def long_line() -> None:
    """Print the time to list the labels of one long line, which must grow only in proportion."""

    def milliseconds(labels: int) -> str:
        text = " | ".join(f"label{number}: nop" for number in range(labels))
        with subprocess.Popen([CORELIFE, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            exchange(server, {"id": 0, "method": "initialize", "params": {"capabilities": {}}})
            opening, _ = exchange(
                server, {"method": "textDocument/didOpen", "params": {"textDocument": {**FILE, "text": text}}}
            )
            request = {"id": 1, "method": "textDocument/documentSymbol", "params": {"textDocument": FILE}}
            cost, answer = exchange(server, request)
        agree("symbols", len(answer["result"]), labels)
        return f"{opening.cpu * 1000:.1f} and {cost.cpu * 1000:.1f}"

    rows = [[labels, milliseconds(labels)] for labels in (280, 2800)]
    table("One long line", ["labels", "CPU ms to open it, and for `documentSymbol`"], rows)
