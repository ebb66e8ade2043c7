"""What `tune` and `evolve` gain, in points of score on seeds that neither used."""

import json
import random
import re
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from battles import WORKLOADS
from league import LEAGUE
from measure import CORELIFE, ROOT, run, table

FRESH_SEED = 9_000_000_000

TUNED = ["harrow", "ember", "bastion"]
TUNED_AGAINST: list[str | Path] = [WORKLOADS / "blitz.cl", WORKLOADS / "tent.cl", "champion"]
BATTLES = 6000
SEEDS = [1, 2]
# Random search must choose between many candidates and good estimates. This many rounds each give it 100 candidates.
ROUNDS_OF_A_CANDIDATE = 20
RANGED = re.compile(r"^(\.const (\w+)) \S+( in (-?\d+)\.\.(-?\d+))", re.MULTILINE)


def scores(warriors: list[Path], opponents: list[str | Path], rounds: int, seed: int) -> list[float]:
    """Return each warrior's mean score. `battle` is used since, unlike `score`, it replays no losses."""

    def score(warrior: Path, opponent: str | Path) -> float:
        lines = run([CORELIFE, "battle", warrior, opponent, "--rounds", rounds, "--seed", seed, "--json"]).output
        winners = [json.loads(line)["winners"] for line in lines.splitlines()]
        return 100 * statistics.mean(3 if won == [0] else int(0 in won) for won in winners)

    return [statistics.mean(score(warrior, opponent) for opponent in opponents) for warrior in warriors]


def with_random_values(source: str, chance: random.Random, path: Path) -> Path:
    """Write a warrior with each ranged constant anywhere in its range."""
    path.write_text(RANGED.sub(lambda it: f"{it[1]} {chance.randint(int(it[4]), int(it[5]))}{it[3]}", source))
    return path


def one_tuning(name: str, seed: int, folder: Path) -> list[float]:
    """Return the scores of a warrior with random values, of the best of random search, and of `tune` from the first."""
    source = run([CORELIFE, "warriors", name]).output
    chance = random.Random(seed)
    count = BATTLES // (ROUNDS_OF_A_CANDIDATE * len(TUNED_AGAINST))
    candidates = [with_random_values(source, chance, folder / f"{number}.cl") for number in range(count)]
    estimates = scores(candidates, TUNED_AGAINST, ROUNDS_OF_A_CANDIDATE, seed)
    start = candidates[0]
    found = candidates[estimates.index(max(estimates))]
    tuned = folder / "tuned.cl"
    search = ["--battles", BATTLES, "--seed", seed, "--rounds", 50, "-o", tuned]
    run([CORELIFE, "tune", start, *map(str, search), "--against", *TUNED_AGAINST])
    return scores([start, found, tuned], TUNED_AGAINST, 200, FRESH_SEED)


def tune() -> None:
    """`tune` beside random search with as many battles."""

    def rows() -> Iterator[list[str]]:
        for name in TUNED:
            with tempfile.TemporaryDirectory() as folder:
                runs = [one_tuning(name, seed, Path(folder)) for seed in SEEDS]
            start, found, tuned = (statistics.mean(column) for column in zip(*runs, strict=True))
            yield [name, f"{start:.0f}", f"{found - start:+.0f}", f"{tuned - start:+.0f}"]

    table(f"Tuning with {BATTLES:,} battles", ["warrior", "score at the start", "random search", "`tune`"], rows())


def evolve() -> None:
    """Ten minutes of `evolve` on two cores, from the champion, against the top league."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--from", "champion", "--out", folder, "--seconds", "600", "--jobs", "2", "--seed", "1", "--json"]
        done = run([CORELIFE, "evolve", *LEAGUE, *flags])
        report = json.loads(done.output)
        pair = [ROOT / "warriors/champion.cl", Path(folder, "champion.cl")]
        before, after = scores(pair, LEAGUE, 400, FRESH_SEED)
    row = [report["generations"], f"{report['battles']:,}", f"{done.cpu:.0f}", f"{before:.0f}", f"{after:.0f}"]
    table("Breeding from the champion", ["generations", "battles", "CPU seconds", "champion", "result"], [row])
