"""What the Python package costs, beside the command."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from timeit import timeit
from typing import Any

from league import LEAGUE
from measure import CORELIFE, ROOT, agree, run, table, times

REPEATS = 9
SHORT_BATTLES = 20_000
# What the command prints with --json, and what Python returns, each as numbers that must agree.
Work = tuple[list[Any], Callable[[str], object], Callable[[], object]]


def side_by_side(work: Work) -> tuple[float, float]:
    """Return the least CPU seconds of the command and of Python. They take turns."""
    arguments, read, call = work
    theirs = []
    ours = []
    for _ in range(REPEATS):
        done = run([CORELIFE, *arguments, "--seed", 1, "--json"])
        start = time.process_time()
        result = call()
        ours.append(time.process_time() - start)
        theirs.append(done.cpu)
        agree("Python's results", result, read(done.output))
    return min(theirs), min(ours)


def overhead() -> None:
    """Batches beside the command's, and single calls beside a batch."""
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", ROOT / "arena/python"], check=True)
    import corelife

    def load(name: str | Path) -> corelife.Warrior:
        return corelife.Warrior.from_file(name) if Path(name).is_file() else corelife.built_in(str(name))

    def points(output: str) -> list[int]:
        return [3 * row["wins"] + row["ties"] for row in json.loads(output)["standings"]]

    def lengths(output: str) -> list[int]:
        return [json.loads(line)["instructions"] for line in output.splitlines()]

    def league() -> list[int]:
        results = corelife.tournament(map(load, LEAGUE), rounds=60, seed=1)
        return [3 * row.wins + row.ties for row in results.standings]

    pair = [load("dwarf"), load("gardener")]
    batches: dict[str, Work] = {
        "`tournament`: the top league, 60 rounds": (["tournament", *LEAGUE, "-r", 60], points, league),
        "`battles`: dwarf and gardener, 8,000 rounds": (
            ["battle", "dwarf", "gardener", "-r", 8000],
            lengths,
            lambda: [outcome.instructions for outcome in corelife.battles(pair, rounds=8000, seed=1)],
        ),
        # The command's `score` also replays losses, so the peer is a tournament of the same battles.
        "`score`: dwarf and gardener, 8,000 rounds": (
            ["tournament", "dwarf", "gardener", "-r", 8000],
            lambda output: [row["wins"] for row in json.loads(output)["standings"] if row["name"] == "Dwarf"],
            lambda: corelife.score(pair[0], pair[1], rounds=8000, seed=1).wins[0].tolist(),
        ),
    }

    def rows() -> Iterator[list[str]]:
        for name, work in batches.items():
            theirs, ours = side_by_side(work)
            yield [name, f"{theirs:.2f}", f"{ours:.2f}", times(ours / theirs)]

    table("Batches from Python, in CPU seconds", ["batch", "command", "Python", "ratio"], rows())

    # The shortest battles there are, so that a call's own cost is not lost in their noise. The peer is a batch in the
    # same process, since such a battle is mostly allocation, whose cost differs from one process to another.
    def batch() -> None:
        corelife.score(pair[0], pair[1], rounds=SHORT_BATTLES, seed=0, ticks=1, jobs=1)

    def calls() -> None:
        for seed in range(SHORT_BATTLES):
            corelife.battle(pair, seed=seed, ticks=1)

    turns = [[timeit(work, timer=time.process_time, number=1) for work in (batch, calls)] for _ in range(REPEATS)]
    batched, called = (min(seconds) / SHORT_BATTLES * 1e6 for seconds in zip(*turns, strict=True))
    row = [f"{batched:.1f}", f"{called:.1f}", f"{called - batched:.1f}"]
    table("A battle of one tick, in µs", ["in a batch", "in a call of its own", "the call's cost"], [row])
