"""The top league: its tournament beside the last release, its melees, `score`, and the cost of totals and series."""

import json
import subprocess
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from battles import WORKLOADS, Rows, battle, last_release, total
from measure import CORELIFE, ROOT, Command, agree, best, cpu_of, cpu_of_children, table, times

Warrior = str | Path
# The last release has no Lamprey among its built-ins.
LEAGUE: list[Warrior] = [
    WORKLOADS / "blitz.cl",
    ROOT / "warriors/lamprey.cl",
    *("ember", "champion", "harrow", "settler", "bastion"),
]
# Other styles, to show whether a gain is general.
OTHERS: list[Warrior] = [WORKLOADS / "tent.cl", ROOT / "warriors/cuckoo.cl", "swarm", "paper", "nomad", "bramble"]
DUELS = list(combinations(LEAGUE, 2))
# Each pair meets in two of these tables.
MELEES = [[LEAGUE[(first + gap) % len(LEAGUE)] for gap in (0, 1, 2, 4)] for first in range(len(LEAGUE))]
ROUNDS = 60


def league() -> None:
    """Battles a second in one tournament on one core, under the standard rules."""
    baseline = last_release()

    def row(title: str, warriors: list[Warrior]) -> list[object]:
        whole: Command = ["tournament", *warriors, "--rounds", ROUNDS, "--seed", 1, "--jobs", 1, "--json"]
        runs = best([CORELIFE, *whole], [baseline, *whole], repeats=5)
        records = [[(row["wins"], row["ties"]) for row in json.loads(done.output)["standings"]] for done in runs]
        agree(f"{title} and the last release", *records)
        now, before = runs
        battles = ROUNDS * len(list(combinations(warriors, 2)))
        return [title, f"{battles / now.cpu:.0f}", f"{battles / before.cpu:.0f}", times(before.cpu / now.cpu)]

    rows = [row("the top league", LEAGUE), row("other styles", OTHERS)]
    table("Battles a second", ["warriors", "now", "last release", "ratio"], rows)


def nanoseconds(tables: Sequence[Sequence[Warrior]], *variants: Command) -> list[float]:
    """Return the time of an instruction at these tables, with each list of flags. They take turns."""
    runs = [best(*(battle(*warriors, "--rounds", ROUNDS, *flags) for flags in variants)) for warriors in tables]
    instructions = sum(total(each[0], "instructions") for each in runs)
    return [sum(done.cpu for done in column) * 1e9 / instructions for column in zip(*runs, strict=True)]


def melees() -> None:
    """An instruction in a melee of four, beside one in a duel."""
    (duel,) = nanoseconds(DUELS, [])
    (melee,) = nanoseconds(MELEES, [])
    row = [f"{duel:.1f}", f"{melee:.1f}", times(duel / melee)]
    table("Nanoseconds an instruction in the top league", ["duel", "melee of four", "the melee's speed"], [row])


def records() -> None:
    """What totals and a series add to a battle's time, their JSON included."""

    def rows() -> Rows:
        cases: dict[str, Sequence[Sequence[Warrior]]] = {"the top league": DUELS[::3], "paper": [["paper", "paper"]]}
        for title, tables in cases.items():
            plain, *recorded = nanoseconds(tables, [], ["--totals"], ["--record-every", 20, "--no-totals"])
            yield [title, *(times(each / plain) for each in recorded)]

    table("Time with records, beside none", ["warriors", "totals", "a series, every 20 ticks"], rows())


def score_seconds(warrior: Warrior) -> tuple[float, float]:
    """Return the CPU time of `score` until it prints the score, and until it ends."""
    before = cpu_of_children()
    command = [CORELIFE, "score", str(warrior), "--seed", "1", "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        process.stdout.readline()
        battles = cpu_of(process)
        process.stdout.read()
    agree("the exit code of `score`", process.returncode, 0)
    return battles, cpu_of_children() - before


def score() -> None:
    """`score` against the built-ins with its causes, beside its battles alone."""

    def rows() -> Rows:
        for warrior in [*LEAGUE, "dwarf"]:
            battles, whole = min((score_seconds(warrior) for _ in range(2)), key=lambda seconds: seconds[1])
            yield [Path(warrior).stem, f"{battles:.2f}", f"{whole:.2f}", times(whole / battles)]

    table("`score`, in CPU seconds", ["warrior", "battles", "with causes", "ratio"], rows())
