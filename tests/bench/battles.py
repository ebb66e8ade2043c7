"""Battles: instructions beside exhaust-ma, on two cores, and as they grow."""

import json
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from measure import CORELIFE, ROOT, Command, Run, agree, best, peak_megabytes, run, table, times

WORKLOADS = Path(__file__).parent / "workloads"
LONG_AND_APART = ["--ticks", "80000", "--at", "0,0", "--at", "50,50"]
# Every round of the three Redcode workloads ties after 80,000 cycles of two warriors.
PEER_INSTRUCTIONS_PER_ROUND = 160_000
PEER_ROUNDS = 200
# Many short turns give each side a chance at a quiet moment on a shared machine.
TURNS = 15
LAST_RELEASE = "256244a"

Rows = Iterator[list[object]]


@dataclass
class Options:
    """What the command line chose."""

    baseline: Path | None = None


OPTIONS = Options()


def battle(*arguments: str | int | Path) -> Command:
    """Return the command for some rounds on one core."""
    return [CORELIFE, "battle", *arguments, "--seed", 1, "--jobs", 1, "--json"]


def total(done: Run, field: str) -> int:
    """Add up a field over the rounds."""
    return sum(json.loads(line)[field] for line in done.output.splitlines())


def instructions() -> None:
    """Instructions a second with no Life, beside exhaust-ma and the last release."""
    from exhaust_ma import Core, CoreSettings, Warrior

    settings = CoreSettings()
    core = Core(settings)
    baseline = last_release()

    def peer_speed(name: str) -> float:
        warriors = [Warrior.from_filename(settings, str(WORKLOADS / f"{name}.red")) for _ in range(2)]
        start = time.process_time()
        for _ in range(PEER_ROUNDS):
            core.load_warriors(warriors)
            core.run()
        return PEER_ROUNDS * PEER_INSTRUCTIONS_PER_ROUND / (time.process_time() - start)

    def rows() -> Rows:
        ratios = []
        for name, flags, rounds in [("imp", LONG_AND_APART, 400), ("dwarf", LONG_AND_APART, 400), ("paper", [], 30)]:
            fight = [WORKLOADS / f"{name}.cl"] * 2 + ["--no-life", *flags]
            command = battle(*fight, "--rounds", rounds)
            turns = [(run(command), run([baseline, *command[1:]]), peer_speed(name)) for _ in range(TURNS)]
            plain = run(battle(*fight, "--rounds", 3, "--plain")).output
            agree(f"{name} and the plain interpreter", turns[0][0].output[: len(plain)], plain)
            count = total(turns[0][0], "instructions")
            ours = max(count / now.cpu for now, _, _ in turns)
            released = max(count / before.cpu for _, before, _ in turns)
            theirs = max(speed for _, _, speed in turns)
            ratios.append(ours / theirs)
            yield [name, f"{ours / 1e6:.0f}", f"{theirs / 1e6:.0f}", times(ratios[-1]), times(ours / released)]
        yield ["geometric mean", "", "", times(geometric_mean(ratios)), ""]

    columns = ["workload", "CoreLife", "exhaust-ma", "ratio", "to the last release"]
    table("Millions of instructions a second", columns, rows())


def last_release() -> Path:
    """Return the last release's command, building it from this repository's history unless it was given."""
    if OPTIONS.baseline:
        return OPTIONS.baseline
    folder = ROOT / "target" / f"bench-{LAST_RELEASE}"
    if not (folder / "Cargo.toml").exists():
        archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=ROOT, stdout=subprocess.PIPE, check=True)
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    subprocess.run(["cargo", "build", "--release", "--locked", "--target-dir", "target"], cwd=folder, check=True)
    return folder / "target/release/corelife"


def tournament() -> None:
    """A tournament's wall time on one core and two, and its memory as its rounds grow."""
    command: Command = [CORELIFE, "tournament", ROOT / "warriors", "--rounds", 20, "--seed", 1, "--json", "--jobs"]
    # Two processes that share nothing show the most that this machine's two cores can give.
    twice: Command = ["sh", "-c", '"$@" & "$@"; wait', "sh", *command, 1]
    one, two, apart = best([*command, 1], [*command, 2], twice, repeats=7, by=lambda done: done.wall)
    agree("a tournament on two cores and on one", two.output, one.output)
    short: Command = [CORELIFE, "tournament", "imp", "dwarf", "gardener", "--ticks", 20, "--rounds"]
    memory = [f"{peak_megabytes([*short, rounds]):.1f} MB" for rounds in (100, 10_000)]
    row = [
        f"{one.wall:.2f} s",
        f"{two.wall:.2f} s",
        times(one.wall / two.wall),
        times(2 * one.wall / apart.wall),
        *memory,
    ]
    table(
        "Tournaments", ["one core", "two cores", "ratio", "two processes", "memory, 100 rounds", "10,000 rounds"], [row]
    )


def growth() -> None:
    """How cost grows with the field, the threads and the warriors."""

    def rows() -> Rows:
        gardens = ["gardener", "dwarf"]
        papers = ["paper", "paper", "--no-life", "--size", "316x316"]
        cases = [(f"gardener, dwarf on {side}²", [*gardens, "--size", f"{side}x{side}"]) for side in (100, 316, 1000)]
        cases += [(f"two papers on 316², {most} threads", [*papers, "--max-threads", f"{most}"]) for most in (64, 640)]
        cases += [(f"{count} papers on 316²", ["paper"] * (count - 2) + papers) for count in (4, 8)]
        for title, arguments in cases:
            (done,) = best(battle(*arguments, "--rounds", 4 if "paper" in arguments else 20), repeats=2)
            per_tick, per_instruction = (done.cpu * 1e9 / total(done, field) for field in ("ticks", "instructions"))
            each = f"{per_instruction:.0f}" if "--no-life" in arguments else ""
            yield [title, f"{per_tick / 1000:.2f}", each, f"{peak_megabytes(battle(*arguments)):.1f}"]

    table("Growth", ["battle", "µs a tick", "ns an instruction", "process MB"], rows())
