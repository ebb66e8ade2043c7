"""What input costs: past each limit, and at ten times its usual size. Every run is held to 2 GB and 10 seconds."""

import gzip
import json
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from measure import CORELIFE, ROOT, cpu_of_children, table, times

MEMORY_CAP_KB = 2_000_000
SECONDS = 10
LONGEST_REFUSAL = 1000
MIB = 1 << 20


@dataclass
class Cost:
    """One capped run."""

    code: int
    seconds: float
    megabytes: float
    message: str


def capped(command: str, content: str | bytes = "") -> Cost:
    """Run a command in a new folder, where `content` is both `input` and `bred/state.json`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "input").write_bytes(content.encode() if isinstance(content, str) else content)
        (folder / "bred").mkdir()
        (folder / "bred/state.json").symlink_to("../input")
        line = f'ulimit -v {MEMORY_CAP_KB}; exec /usr/bin/time -o cost -f %M timeout {SECONDS} "$0" {command}'
        before = cpu_of_children()
        done = subprocess.run(
            ["sh", "-c", line, CORELIFE], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
        )
        seconds = cpu_of_children() - before
        kilobytes = int((folder / "cost").read_text().split()[-1])
    return Cost(done.returncode, seconds, kilobytes / 1024, done.stderr.decode())


def packed(piece: str, copies: int, header: str = "") -> bytes:
    """Return a small gzip file that unpacks to a header and many copies of a piece."""
    return gzip.compress(header.encode()) + gzip.compress(piece.encode()) * copies


def noise(side: int, dead: str, alive: str, row_end: str) -> str:
    """Return a square of random cells, as text."""
    dice = random.Random(1)
    letters = str.maketrans("01", dead + alive)
    return "".join(f"{dice.getrandbits(side):0{side}b}".translate(letters) + row_end for _ in range(side))


def distinct_nodes(count: int) -> str:
    """Return a macrocell file with this many nodes, no two alike."""
    leaves = "".join(f"{number:08b}$\n".translate(str.maketrans("01", ".*")) for number in range(1, 65))
    lines = (f"4 {n & 63} {n >> 6 & 63} {n >> 12 & 63} {n >> 18}\n" for n in range(1, count - 64))
    return f"[M2]\n{leaves}{''.join(lines)}5 65 66 67 68\n"


def shard(warriors: int) -> str:
    """Return the one shard of a tournament."""
    part = json.loads((ROOT / "tests/formats/shard-v1-1.json").read_text())
    part["terms"]["warriors"] = [{"name": f"w{n}", "fingerprint": f"{n}", "file": ""} for n in range(warriors)]
    pairs = ",".join(f"[{a},{b},1,2,3]" for b in range(warriors) for a in range(b))
    return json.dumps(part | {"shards": 1, "pairs": "PAIRS"}).replace('"PAIRS"', f"[{pairs}]")


def state(queens: str) -> str:
    """Return the sample of an evolver's state with other queens, given as JSON."""
    saved = json.loads((ROOT / "tests/formats/evolve-v1.json").read_text())
    return json.dumps(saved | {"queens": "QUEENS"}).replace('"QUEENS"', f"[{queens}]")


def refusals() -> Iterator[tuple[str, str, str | bytes]]:
    """Yield what is past a limit, the command, and its input."""
    yield "source, endless", "asm /dev/zero", ""
    yield "source, a line of 1 MiB", "asm input", "nop " + "?" * (MIB - 5)
    yield "source, 1 MiB of mistakes", "asm input", "\n" * 90_000 + f"{'z' * 90} (?\n" * 9000
    yield "cells", "asm input", "nop|" * 250_000
    yield "expression depth", "asm input", f"nop ({'(' * 500_000}1{')' * 500_000})"
    yield "expression length", "asm input", f"nop ({'1+' * 500_000}1)"
    yield "repeats", "asm input", ".repeat 999999999\n" * 32 + "999999999 * nop\n" + ".end\n" * 32
    yield "repeat depth", "asm input", ".repeat 2\n" * 90_000
    yield "pattern, endless", "life /dev/zero", ""
    yield "pattern, a line of 255 MiB", "life input", packed("z" * MIB, 255)
    yield "pattern, a remark of 255 MiB", "life input", packed("\xe9" * (MIB // 2), 255, "#C ") + packed("\n3q", 1)
    yield "pattern, 255 Mi empty lines", "life input", packed("\n" * MIB, 255, "x = 1, y = 1")
    yield "unpacked size, 100 GiB", "life input", packed("b" * 16 * MIB, 6400)
    yield "run length", "life input", "999999999999999999o!"
    yield "blocks, RLE", "life input", "16777216o8$" * 100_000
    yield "blocks, plaintext", "life input", packed("O......." * (MIB // 8), 255)
    yield "blocks, Life 1.06", "life input", "#Life 1.06\n" + "".join(f"{n * 8} 0\n" for n in range(5_000_000))
    yield "macrocell depth", "life input", "[M2]\n*$\n" + "".join(f"{n + 3} {n} 0 0 0\n" for n in range(1, 10**6))
    yield "macrocell nodes", "life input", distinct_nodes(2**24 + 1)
    yield "field", "battle imp --size 1025x1025", ""
    yield "torus", "life glider --size 2000000001", ""
    yield "torus, for the dense engine", "life glider --size 2000000000 --engine dense", ""
    yield "soup", "life --soup 8193", ""
    yield "segregation grid", "segregate --size 4097", ""
    yield "shard, endless", "merge /dev/zero", ""
    yield "shard, warriors", "merge input", shard(5001)
    yield "shard, pairs", "merge input", shard(2).replace("[[", "[" + "[0,0,0,0,0]," * 40_000_000 + "[")
    yield "shard, not UTF-8", "merge input", b"\x80" * 500 * MIB
    yield "shard, UTF-16", "merge input", b"\xff\xfe{\0" + b"\x80" * 500 * MIB
    yield "evolver state, size", "evolve imp --out bred", state('"nop",' * 90_000_000 + '"nop"')
    yield "evolver state, programs", "evolve imp --out bred", state('"nop",' * 5_000_000 + '"nop"')


def past_limits() -> None:
    """Each refusal must be an error of our own, and short."""

    def rows() -> Iterator[Sequence[object]]:
        failures = []
        for what, command, content in refusals():
            cost = capped(command, content)
            longest = max(map(len, cost.message.split("Error: ")))
            if cost.code not in (1, 2) or longest > LONGEST_REFUSAL:
                failures.append(f"{what} ends with code {cost.code}: {cost.message[:200]}")
            yield [what, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}", len(cost.message.encode())]
        if failures:
            raise SystemExit("error: " + "\nerror: ".join(failures))

    table("Past the limits", ["input", "seconds", "MB", "bytes of message"], rows())


def side(area: int) -> int:
    """Return the side of a square."""
    return round(float(area**0.5))


# What is counted, its usual amount, and the command and input for an amount.
SIZES: list[tuple[str, int, Callable[[int], tuple[str, str | bytes]]]] = [
    ("constants in a source", 4000, lambda n: ("asm input", "".join(f".const C{i} 1+{i}\n" for i in range(n)) + "nop")),
    ("cells in RLE", 10**7, lambda n: ("life input", noise(side(n), "b", "o", "$\n"))),
    ("cells in gzipped RLE", 10**7, lambda n: ("life input", gzip.compress(noise(side(n), "b", "o", "$").encode(), 1))),
    ("cells in plaintext", 10**7, lambda n: ("life input", noise(side(n), ".", "O", "\n"))),
    ("cells in Life 1.06", 400_000, lambda n: ("life input", "".join(f"{i % 999} {i // 333}\n" for i in range(n)))),
    ("nodes in macrocell", 200_000, lambda n: ("life input", distinct_nodes(n))),
    ("cells of a torus", 4 * 10**6, lambda n: (f"life --soup --seed 1 --size {side(n)} --generations 100", "")),
    ("squares of a town", 400_000, lambda n: (f"segregate --seed 1 --size {side(n)}", "")),
    ("pairs in a shard", 500_000, lambda n: ("merge input --json", shard(side(2 * n)))),
]


def tenfold() -> None:
    """Time and memory at a large size, and at ten times that."""

    def quickest(command: str, content: str | bytes) -> Cost:
        cost = min((capped(command, content) for _ in range(3)), key=lambda cost: cost.seconds)
        if cost.code != 0:
            raise SystemExit(f"error: `{command}` ends with code {cost.code}: {cost.message[:200]}")
        return cost

    def rows() -> Iterator[Sequence[object]]:
        for what, usual, make in SIZES:
            small = quickest(*make(usual))
            large = quickest(*make(10 * usual))
            seconds = f"{small.seconds:.2f} to {large.seconds:.2f}", times(large.seconds / small.seconds)
            memory = f"{small.megabytes:.0f} to {large.megabytes:.0f}", times(large.megabytes / small.megabytes)
            yield [f"{usual:,} {what}", *seconds, *memory]

    table("At ten times the size", ["input", "seconds", "ratio", "MB", "ratio"], rows())
