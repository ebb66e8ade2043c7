"""Life beside bgolly, and segregation beside Mesa."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from measure import CORELIFE, Command, agree, best, peak_megabytes, run, table, times

GOLLY = Path("/usr/share/golly/Patterns")
# A classic's name or one of Golly's files, and a number of generations.
UNBOUNDED = [
    ("r-pentomino", 1103),
    ("acorn", 5206),
    ("rabbits", 17_331),
    ("lidka-predecessor.rle", 30_000),
    ("gosper-gun", 100_000),
    ("gosper-gun", 2**30),
    ("breeder.lif", 2**30),
    ("Turing-Machine-3-state.rle", 100_000),
    ("metapixel-galaxy.mc.gz", 100_000),
    ("hexadecimal.mc.gz", 10_000),
]
# Every pattern in this folder of Golly's is run for this many generations.
NON_TOTALISTIC = (GOLLY / "Non-Totalistic", 10_000)
# A rule with its grid, the side of a soup, and a number of generations.
SOUPS = [
    ("B3/S2-i34q", 512, 2000),
    ("B2/S34H", 512, 2000),
    ("B13/S012V", 128, 300),
    ("B013568/S01", 512, 2000),
    ("B3/S2-i34q:T512,512", 512, 500),
    ("B3/S23:P512,512", 512, 500),
    ("B3/S23:K512*,512", 512, 500),
]


def ours(pattern: Path, generations: int) -> Command:
    """Return our command, with no engine named."""
    return [CORELIFE, "life", pattern, "--generations", generations, "--json"]


def bgolly(engine: str, pattern: Path, generations: int) -> Command:
    """Return the peer's command, which prints nothing."""
    return ["bgolly", "-a", engine, "-q", "-q", "-m", generations, pattern]


def check_population(output: str, engine: str, pattern: Path, generations: int) -> None:
    """Compare our answer with bgolly's, from a run that is not timed."""
    last_line = run(["bgolly", "-a", engine, "-m", generations, "-i", generations, pattern]).output.splitlines()[-1]
    agree(
        f"the population of {pattern.name}",
        json.loads(output)["population"],
        int(last_line.split()[-1].replace(",", "")),
    )


def soup() -> None:
    """A 50% soup on a 1024² torus for 1,000 generations, and a larger one on every core."""
    with tempfile.TemporaryDirectory() as folder:
        pattern = Path(folder, "soup.rle")
        run([CORELIFE, "life", "--soup", "1024x1024", "--size", "1024x1024", "--seed", 1, "-o", pattern])
        own, peer = best(ours(pattern, 1000), bgolly("QuickLife", pattern, 1000), repeats=10)
        check_population(own.output, "QuickLife", pattern, 1000)
    row = [f"{own.cpu * 1000:.1f}", f"{peer.cpu * 1000:.0f}", times(peer.cpu / own.cpu)]
    table("A soup on a torus, CPU ms", ["CoreLife", "QuickLife", "ratio"], [row])

    large: Command = [CORELIFE, "life", "--soup", "--size", "4096x4096", "--seed", 1, "--generations", 10_000]
    one, every = best([*large, "--jobs", 1], large, by=lambda done: done.wall)
    agree("the large soup", every.output, one.output)
    row = [f"{one.wall:.2f}", f"{every.wall:.2f}", times(one.wall / every.wall)]
    table("A soup on a torus of 4096², wall seconds", ["one core", "every core", "ratio"], [row])


def ages() -> None:
    """A soup of 1000² for 100 generations, with and without --ages."""

    def rows() -> Iterator[list[object]]:
        for space, size in [("the plane", "0x0"), ("a torus", "1000x1000")]:
            command: Command = [CORELIFE, "life", "--soup", "1000x1000", "--size", size, "--seed", 1, "-g", 100]
            plain, aged = best(command, [*command, "--ages"], repeats=5)
            yield [space, f"{plain.cpu * 1000:.0f}", f"{aged.cpu * 1000:.0f}", times(aged.cpu / plain.cpu)]

    table("Ages, CPU ms", ["on", "plain", "with --ages", "ratio"], rows())


def better_engine(pattern: Path, generations: int) -> str:
    """Return bgolly's quicker engine. QuickLife, which may need years, is stopped once it has lost."""
    hashlife = run(bgolly("HashLife", pattern, generations))
    try:
        quicklife = run(bgolly("QuickLife", pattern, generations), timeout=2 * hashlife.wall + 0.05)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
        return "HashLife"
    # QuickLife cannot read a macrocell file, and says so at once.
    return "QuickLife" if quicklife.cpu < hashlife.cpu and ".mc" not in pattern.suffixes else "HashLife"


def unbounded() -> None:
    """Patterns on the plane, beside the better of bgolly's engines on each."""

    def rows(folder: str) -> Iterator[list[object]]:
        ratios = []
        for name, generations in UNBOUNDED:
            if "." in name:
                pattern = next(GOLLY.rglob(name))
            else:
                pattern = Path(folder, f"{name}.rle")
                run([CORELIFE, "life", name, "-o", pattern])
            engine = better_engine(pattern, generations)
            own, peer = best(ours(pattern, generations), bgolly(engine, pattern, generations))
            check_population(own.output, engine, pattern, generations)
            ratios.append(peer.cpu / own.cpu)
            own_hashlife = [*ours(pattern, generations), "--engine", "hashlife"]
            hashlives = [own_hashlife, bgolly("HashLife", pattern, generations)]
            memory = " / ".join(f"{peak_megabytes(command):.1f}" for command in hashlives)
            speeds = [f"{own.cpu * 1000:.1f}", f"{peer.cpu * 1000:.1f} {engine}", times(ratios[-1])]
            yield [name.partition(".")[0], f"{generations:,}", *speeds, memory]
        yield ["geometric mean", "", "", "", times(geometric_mean(ratios)), ""]

    with tempfile.TemporaryDirectory() as folder:
        columns = ["pattern", "generations", "CoreLife", "bgolly", "ratio", "HashLife MB, ours / bgolly's"]
        table("The unbounded plane, CPU ms", columns, rows(folder))


def rules() -> None:
    """Rules beyond B/S and grids beyond the torus, beside the better of bgolly's engines on each."""

    def row(name: str, pattern: Path, generations: int, engine: str) -> tuple[list[object], float]:
        own, peer = best(ours(pattern, generations), bgolly(engine, pattern, generations))
        check_population(own.output, engine, pattern, generations)
        speeds = [f"{own.cpu * 1000:.1f}", f"{peer.cpu * 1000:.1f} {engine}", times(peer.cpu / own.cpu)]
        return [name, f"{generations:,}", *speeds], peer.cpu / own.cpu

    def rows(folder: str) -> Iterator[list[object]]:
        collection, generations = NON_TOTALISTIC
        ratios = []
        for pattern in sorted(collection.rglob("*.rle")):
            cells, ratio = row(pattern.stem, pattern, generations, better_engine(pattern, generations))
            ratios.append(ratio)
            yield cells
        yield ["geometric mean", "", "", "", times(geometric_mean(ratios))]
        for rule, side, generations in SOUPS:
            pattern = Path(folder, "soup.rle")
            run([CORELIFE, "life", "--soup", f"{side}x{side}", "--seed", 1, "--rule", rule, "-o", pattern])
            # HashLife is the slower on chaos, and cannot run every rule with B0.
            yield row(f"a soup of {side}² in `{rule}`", pattern, generations, "QuickLife")[0]

    with tempfile.TemporaryDirectory() as folder:
        table("Other rules and grids, CPU ms", ["pattern", "generations", "CoreLife", "bgolly", "ratio"], rows(folder))


def soup_search() -> None:
    """Soups of 16 × 16 in a second, on one core."""
    soups = 100_000
    (done,) = best([CORELIFE, "life", "--search", soups, "--seed", 1, "--jobs", 1, "--json"], repeats=1)
    objects = sum(found["count"] for found in json.loads(done.output)["objects"])
    row = [f"{soups:,}", f"{soups / done.cpu:,.0f}", f"{objects / soups:.2f}"]
    table("A soup search", ["soups", "soups a second", "objects in each"], [row])


def segregation() -> None:
    """Agents examined a second, beside Mesa's Schelling model. Only Mesa's steps are timed, not its start-up."""
    from mesa.examples.basic.schelling.model import Schelling

    def rows() -> Iterator[list[object]]:
        for side, steps in [(100, 20), (1000, 1)]:
            model = Schelling(height=side, width=side, density=0.9, minority_pc=0.5, homophily=0.3, seed=1)
            start = time.process_time()
            for _ in range(steps):
                model.step()
            theirs = steps * len(model.agents) / (time.process_time() - start)
            (done,) = best([CORELIFE, "segregate", "--size", f"{side}x{side}", "--seed", 1, "--json"], repeats=5)
            own = json.loads(done.output)["examined"] / done.cpu
            yield [f"{side}²", f"{own / 1e6:.1f}", f"{theirs / 1e6:.3f}", times(own / theirs)]

    table("Segregation, millions of agents examined a second", ["grid", "CoreLife", "Mesa", "ratio"], rows())
