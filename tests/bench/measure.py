"""Timing whole processes, and printing tables."""

import os
import resource
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORELIFE = os.environ.get("CORELIFE", str(ROOT / "target/release/corelife"))
REPEATS = 3

Command = Sequence[str | int | Path]


@dataclass
class Run:
    """One finished process."""

    cpu: float
    wall: float
    output: str


def cpu_of_children() -> float:
    """Return the seconds that finished child processes have used, user and system together."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cpu_of(process: subprocess.Popen[bytes]) -> float:
    """Return the seconds that a running process with one thread has used, as Linux counts them."""
    return int(Path(f"/proc/{process.pid}/schedstat").read_text().split()[0]) / 1e9


def run(command: Command, timeout: float | None = None) -> Run:
    """Run a command to its end."""
    before = cpu_of_children()
    start = time.perf_counter()
    output = subprocess.run(list(map(str, command)), capture_output=True, check=True, timeout=timeout).stdout
    return Run(cpu_of_children() - before, time.perf_counter() - start, output.decode())


def best(*commands: Command, repeats: int = REPEATS, by: Callable[[Run], float] = lambda done: done.cpu) -> list[Run]:
    """Return each command's quickest run. They take turns, so that a noisy minute falls on all alike."""
    rounds = [[run(command) for command in commands] for _ in range(repeats)]
    return [min(runs, key=by) for runs in zip(*rounds, strict=True)]


def peak_megabytes(command: Command) -> float:
    """Return the most memory that a command held. GNU time is small, so its own does not count as Python's would."""
    report = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, command)], capture_output=True, check=True).stderr
    return int(report.split()[-1]) / 1024


def agree(what: str, ours: object, theirs: object) -> None:
    """Stop at a wrong answer, since its speed means nothing."""
    if ours != theirs:
        raise SystemExit(f"error: {what}: {str(ours)[:200]} against {str(theirs)[:200]}")


def table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, a row at a time."""
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def times(ratio: float) -> str:
    """Format a ratio."""
    return f"{ratio:.{0 if ratio >= 20 else 1 if ratio >= 3 else 2}f}×"
