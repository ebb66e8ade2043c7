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
    """A 50% soup on a 1024² torus for 1,000 generations."""
    with tempfile.TemporaryDirectory() as folder:
        pattern = Path(folder, "soup.rle")
        run([CORELIFE, "life", "--soup", "1024x1024", "--size", "1024x1024", "--seed", 1, "-o", pattern])
        own, peer = best(ours(pattern, 1000), bgolly("QuickLife", pattern, 1000), repeats=10)
        check_population(own.output, "QuickLife", pattern, 1000)
    row = [f"{own.cpu * 1000:.1f}", f"{peer.cpu * 1000:.0f}", times(peer.cpu / own.cpu)]
    table("A soup on a torus, CPU ms", ["CoreLife", "QuickLife", "ratio"], [row])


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
            hashlives = [*ours(pattern, generations), "--engine", "hashlife"], bgolly("HashLife", pattern, generations)
            memory = " / ".join(f"{peak_megabytes(command):.1f}" for command in hashlives)
            speeds = [f"{own.cpu * 1000:.1f}", f"{peer.cpu * 1000:.1f} {engine}", times(ratios[-1])]
            yield [name.partition(".")[0], f"{generations:,}", *speeds, memory]
        yield ["geometric mean", "", "", "", times(geometric_mean(ratios)), ""]

    with tempfile.TemporaryDirectory() as folder:
        columns = ["pattern", "generations", "CoreLife", "bgolly", "ratio", "HashLife MB, ours / bgolly's"]
        table("The unbounded plane, CPU ms", columns, rows(folder))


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
