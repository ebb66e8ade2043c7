"""Searching for the best values of a warrior's constants."""

import json
import math
import numbers
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Unpack

from _corelife import native
from corelife import _arguments as check
from corelife._arguments import Settings
from corelife._batch import Batch, Progress
from corelife._results import Result, Row, from_json
from corelife._scores import Gain
from corelife._warrior import Warrior, entrants, one_warrior, opponents_in, settings_of

DEFAULT_SECONDS = 60
# For each of the two final scores.
DEFAULT_TEST_BATTLES = 2000


@dataclass(frozen=True)
class Tuned(Result):
    """The result of tuning. As a table it is one row, with a column for each constant.

    Attributes:
        warrior: The same source with the new values.
        constants: The value of each constant that was searched. They are its own if nothing scored more.
        before: The score with its own values, on seeds that the search never used.
        after: The score with these values, on the same seeds.
        gain: The difference in the same seats, and whether it is more than luck.
        seed: That of the search.
        fresh_seed: The first of the seeds of the two scores.
        battles: Those that the search fought.
        candidates: The sets of values that it tried.
        interrupted: Whether Ctrl-C ended the search early.
    """

    warrior: Warrior
    constants: dict[str, int]
    before: float
    after: float
    gain: Gain
    seed: int
    fresh_seed: int
    battles: int
    candidates: int
    interrupted: bool = False

    def _rows(self) -> Iterator[Row]:
        gain = {"gain": self.gain.score} | self.gain._row("score", "seed")
        yield (
            {"name": self.warrior.name}
            | self.constants
            | self._row("warrior", "constants", "gain", "interrupted")
            | gain
        )


def tune(
    warrior: Warrior,
    opponents: Iterable[Warrior] | Warrior | None = None,
    *,
    battles: int | None = None,
    seconds: float | None = None,
    rounds: int | None = None,
    melee: int = 2,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Tuned:
    """Search each constant that has a range, as in `.const STEP 7 in 1..99`, as `corelife tune` does.

    A constant that was given a value, as by `Warrior.with_constants`, keeps it. See `score` for the other arguments.

    Ctrl-C ends the search, and the best so far is tested and returned. A second one raises KeyboardInterrupt.

    Args:
        battles: Search with at most this many. With a seed, the result is then always the same.
        seconds: Search for at most this long. With neither limit, it is 60 seconds.
        rounds: Against each opponent, for the scores before and after. By default, enough for 2,000 battles each.
        progress: As for `score`, but the total is an estimate until the end.
    """
    chosen = settings_of([one_warrior("warrior", warrior)], settings)
    field = opponents_in(opponents, chosen)
    rounds = math.ceil(DEFAULT_TEST_BATTLES / len(field)) if rounds is None else rounds
    batch = Batch(chosen, rounds, seed, jobs, progress, melee)
    most = check.whole_or_none("battles", battles, 1, check.MOST_64) or check.MOST_64
    limit = _time_limit(seconds, DEFAULT_SECONDS if battles is None else math.inf)
    entrant = warrior._for(batch.settings)
    began = time.monotonic()
    fought = 0

    def report(done: int) -> None:
        nonlocal fought
        fought = done
        elapsed = max(time.monotonic() - began, 1e-9)
        searched = most if limit == math.inf else min(most, max(done, 1) * limit / elapsed)
        if progress is not None:
            progress(done, max(done + 1, int(searched) + 2 * len(field) * batch.rounds))

    batch.report = report
    text, source, interrupted = native.tune(entrant, entrants(field, batch.settings), most, limit, batch)
    if progress is not None:
        progress(fought, fought)
    found = json.loads(text) | {"interrupted": interrupted}
    origin = warrior._origin if warrior._origin[0] == "file" else ("text", warrior.name)
    tuned = Warrior._of(source, origin, None, batch.settings)
    return from_json(Tuned, found, warrior=tuned, gain=from_json(Gain, found["gain"], seed=found["fresh_seed"]))


def _time_limit(seconds: object, default: float) -> float:
    if seconds is None:
        return default
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real):
        raise check.wrong_type("seconds", "a number", seconds)
    if not 0 < float(seconds) <= check.MOST_32:
        raise ValueError(f"seconds must be above 0 and at most {check.MOST_32}, not {seconds}")
    return float(seconds)
