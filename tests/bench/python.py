"""What the Python package costs, beside the command."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from battles import LEAGUE
from measure import CORELIFE, agree, run, table, times

REPEATS = 5
SHORT_BATTLES = 20_000
# What the command prints with --json, and what Python returns, each as numbers that must agree.
Work = tuple[list[Any], Callable[[str], object], Callable[[], object]]


def side_by_side(work: Work) -> tuple[float, float]:
    """Return the least CPU seconds of the command and of Python. They take turns."""
    arguments, read, call = work
    theirs, ours = [], []
    for _ in range(REPEATS):
        done, start = run([CORELIFE, *arguments, "--seed", 1, "--json"]), time.process_time()
        result = call()
        ours.append(time.process_time() - start)
        theirs.append(done.cpu)
        agree("Python's results", result, read(done.output))
    return min(theirs), min(ours)


def overhead() -> None:
    """Batches, and single calls, beside the same battles from the command."""
    import corelife

    def load(name: str | Path) -> corelife.Warrior:
        return corelife.Warrior.from_file(name) if Path(name).is_file() else corelife.built_in(str(name))

    def points(output: str) -> list[int]:
        return [3 * row["wins"] + row["ties"] for row in json.loads(output)["standings"]]

    def lengths(output: str) -> list[int]:
        return [json.loads(line)["instructions"] for line in output.splitlines()]

    def league() -> list[int]:
        results = corelife.tournament(map(load, LEAGUE.values()), rounds=60, seed=1)
        return [3 * row.wins + row.ties for row in results.standings]

    pair = [load("dwarf"), load("gardener")]
    batches: dict[str, Work] = {
        "`tournament`: the strong league, 60 rounds": (["tournament", *LEAGUE.values(), "-r", 60], points, league),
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

    # The shortest battles there are, so that a call's own cost is not lost in their noise.
    def calls() -> int:
        seeds = range(1, SHORT_BATTLES + 1)
        return sum(corelife.battle(pair, seed=seed, ticks=1).winners == [0] for seed in seeds)

    first_wins = ["tournament", "dwarf", "gardener", "-r", SHORT_BATTLES, "--ticks", 1, "--jobs", 1]
    pair.sort(key=lambda warrior: warrior.fingerprint)

    def wins(output: str) -> int:
        return int(next(row["wins"] for row in json.loads(output)["standings"] if row["name"] == pair[0].name))

    theirs, ours = (seconds / SHORT_BATTLES * 1e6 for seconds in side_by_side((first_wins, wins, calls)))
    row = [f"{theirs:.1f}", f"{ours:.1f}", f"{ours - theirs:.1f}"]
    table("One call of `battle`, in µs", ["the battle, in the command's batch", "the call", "beyond"], [row])
