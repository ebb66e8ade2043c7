"""Scoring candidates against opponents."""

from __future__ import annotations

import itertools
import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from _corelife import native
from corelife import _arguments as check
from corelife import _dask
from corelife._arguments import Settings
from corelife._batch import Batch, Progress
from corelife._results import Result, State, data_frame, from_json, opened, stored
from corelife._warrior import Warrior, entrants, one_warrior, opponents_in, settings_of, warriors_in

if TYPE_CHECKING:
    import pandas
    from distributed import Client


def _figures(records: NDArray[np.int64], together: int) -> NDArray[np.float64]:
    """Return the score and the ends of its interval, for each run of so many records."""
    return np.frombuffer(native.scores(records.tobytes(), together), np.float64).reshape(-1, 3)


class Scores(np.ndarray[tuple[int, int], np.dtype[np.float64]]):
    """A NumPy array, candidates × opponents, of points per 100 rounds: 300 is winning them all.

    The attributes below belong to the whole result. A slice of it, or arithmetic on it, is only numbers.
    """

    _details: dict[str, Any]

    @classmethod
    def _of(cls, details: dict[str, Any]) -> Scores:
        records = details["records"]
        scores = _figures(records, 1)[:, 0].copy().reshape(records.shape[:2]).view(cls)
        scores._details = details
        _dask.serialise_by_pickle(cls)
        return scores

    def _detail(self, name: str) -> Any:
        if "_details" not in vars(self):
            raise AttributeError("this array was made from the scores, and has only their numbers")
        return self._details[name]

    @property
    def candidates(self) -> list[str]:
        """The name of each row. Repeats are told apart as `Imp` and `Imp #2`."""
        return list(self._detail("candidates"))

    @property
    def opponents(self) -> list[str]:
        """The name of each column."""
        return list(self._detail("opponents"))

    @property
    def wins(self) -> NDArray[np.int64]:
        """The rounds that each candidate won against each opponent."""
        return np.array(self._detail("records")[..., 0])

    @property
    def ties(self) -> NDArray[np.int64]:
        """The rounds that it tied."""
        return np.array(self._detail("records")[..., 1])

    @property
    def losses(self) -> NDArray[np.int64]:
        """The rounds that it lost."""
        return np.array(self._detail("records")[..., 2])

    @property
    def intervals(self) -> NDArray[np.float64]:
        """Candidates × opponents × 2: where each score would settle after endless rounds, with 95% confidence."""
        records = self._detail("records")
        if "intervals" in self._details:
            return np.array(self._details["intervals"], np.float64).reshape(*records.shape[:2], 2)
        return _figures(records, 1)[:, 1:].reshape(*records.shape[:2], 2)

    @property
    def overall(self) -> NDArray[np.float64]:
        """Each candidate's score against all the opponents together."""
        return _figures(self._detail("records"), len(self.opponents))[:, 0]

    @property
    def overall_intervals(self) -> NDArray[np.float64]:
        """Candidates × 2: the 95% interval of each of those."""
        records = self._detail("records")
        if "overall_intervals" in self._details:
            return np.array(self._details["overall_intervals"], np.float64).reshape(-1, 2)
        # A pickle of release 0.2 has only records, from which an interval errs on the wide side.
        return _figures(records, len(self.opponents))[:, 1:]

    @property
    def seed(self) -> int:
        """The seed of each pair's first round."""
        return int(self._detail("seed"))

    @property
    def next_seed(self) -> int:
        """The first seed after those of its rounds. To confirm a result on other battles, give this one."""
        return (self.seed + self.rounds) & check.MOST_64

    @property
    def rounds(self) -> int:
        """The battles of each pair."""
        return int(self._detail("rounds"))

    @property
    def settings(self) -> Settings:
        """Every setting, as keywords for another call."""
        return cast(Settings, dict(self._detail("settings")))

    def to_pandas(self, *, long: bool = False) -> pandas.DataFrame:
        """Return the array with names on its rows and columns.

        With `long`, there is a row for each pair instead: `name`, `opponent`, `score`, `wins`, `ties`, `losses`, and
        the interval's `low` and `high`.
        """
        rows = self.candidates
        columns = self.opponents
        if not long:
            return data_frame(np.array(self), index=rows, columns=columns)
        names = {"name": [name for name in rows for _ in columns], "opponent": columns * len(rows)}
        figures = {"score": np.array(self), "wins": self.wins, "ties": self.ties, "losses": self.losses}
        figures["low"], figures["high"] = np.moveaxis(self.intervals, -1, 0)
        return data_frame(names | {name: values.ravel() for name, values in figures.items()})

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False, /) -> Any:
        return array[()] if array.ndim == 0 else array.view(np.ndarray)

    def __getitem__(self, key: Any) -> Any:
        return self.view(np.ndarray)[key]

    def __repr__(self) -> str:
        return np.array_repr(self) if "_details" in vars(self) else repr(self.view(np.ndarray))

    def __deepcopy__(self, _: object) -> Any:
        return self.__copy__()

    def __copy__(self) -> Any:
        copy = self.copy()
        vars(copy).update(vars(self))
        return copy

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        if "_details" not in vars(self):
            return self.view(np.ndarray).__reduce_ex__(protocol)
        # As lists, since NumPy's own pickles do not open in all its versions.
        details = self._details | {"records": self._details["records"].tolist()}
        return Scores, (self.shape,), stored(scores=self.tolist(), **details)

    def __setstate__(self, state: State) -> None:  # type: ignore[override]
        details = dict(opened(state))
        self[...] = np.reshape(details.pop("scores"), self.shape)
        self._details = details | {"records": np.array(details["records"], np.int64).reshape(*self.shape, 3)}
        _dask.serialise_by_pickle(Scores)


def score(
    candidates: Iterable[Warrior] | Warrior,
    opponents: Iterable[Warrior] | Warrior | None = None,
    *,
    rounds: int = 100,
    melee: int = 2,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    client: Client | str | None = None,
    **settings: Unpack[Settings],
) -> Scores:
    """Fight each candidate against each opponent, as `corelife score` does.

    In duels, a pair's result depends only on its two programs, the settings and the seed. The GIL is released, and
    Ctrl-C raises KeyboardInterrupt within a moment.

    Args:
        candidates: The rows.
        opponents: The columns. By default, the built-ins of the preset.
        rounds: Battles for each pair.
        melee: Warriors in each battle, from 2 to 8. A battle counts as one result for each pair in it.
        seed: Round r, from 0, uses this plus r.
        jobs: The cores to use. By default, all. With a client, the cluster's threads decide.
        progress: Called on this thread with the battles done and their total, some twenty times a second and at the
            end. What it raises stops the battles, and comes out of this call.
        client: A Dask client or a scheduler's address. Its workers then fight the battles.
        **settings: See `Settings`. By default, those of the preset that the candidates name.
    """
    rows = warriors_in("candidates", candidates)
    batch = Batch(settings_of(rows, settings), rounds, seed, jobs, progress, melee)
    batch.settings.check(batch.melee)
    columns = opponents_in(opponents, batch.settings)
    names = [native.distinct_names(entrants(warriors, batch.settings)) for warriors in (rows, columns)]
    batch.expect(len(rows) * len(columns))
    if client is None:
        tally = _fight_block(columns, rows, slice(None), slice(0, batch.rounds), batch)
    else:
        with _dask.joined(client) as cluster:
            tally = _tally_from(cluster, rows, columns, batch)
    results = {"records": tally.records, "overall_intervals": _intervals(tally.points.sum(axis=1), len(columns), batch)}
    if batch.melee > 2:
        results["intervals"] = _intervals(tally.points, 1, batch)
    terms = {"seed": batch.seed, "rounds": batch.rounds, "settings": batch.settings.keywords()}
    return Scores._of({"candidates": names[0], "opponents": names[1], **results, **terms})


def _intervals(points: NDArray[np.int64], opponents: int, batch: Batch) -> Any:
    """Return the ends of an interval for each row of points, which are against so many opponents."""
    return np.frombuffer(native.intervals(points.tobytes(), batch.rounds, opponents * (batch.melee - 1))).tolist()


def _points_shape(candidates: int, opponents: int, batch: Batch) -> tuple[int, int, int]:
    return candidates, opponents if batch.melee > 2 else 1, min(batch.rounds, native.ROUNDS_KEPT)


class _Tally(NamedTuple):
    """Wins, ties and losses for each candidate and opponent, and each candidate's points in each round.

    In melees the points are against each opponent, and in duels against all together.
    """

    records: NDArray[np.int64]
    points: NDArray[np.int64]


def _fight_block(columns: list[Warrior], rows: list[Warrior], across: slice, rounds: slice, batch: Batch) -> _Tally:
    opponents = entrants(columns[across], batch.settings)
    records, points = native.records(entrants(rows, batch.settings), opponents, rounds.start, rounds.stop, batch)
    return _Tally(
        np.frombuffer(records, np.int64).reshape(len(rows), len(opponents), 3),
        np.frombuffer(points, np.int64).reshape(_points_shape(len(rows), len(opponents), batch)),
    )


def _fight_block_as_lists(*arguments: Any) -> list[Any]:
    """Return what needs no NumPy of our version to open."""
    return [array.tolist() for array in _fight_block(*arguments)]


def _tally_from(client: Client, rows: list[Warrior], columns: list[Warrior], batch: Batch) -> _Tally:
    """Cut the battles by candidates, and if those are too few, by opponents and then by rounds."""
    wanted = _dask.task_count(client, len(rows) * len(columns) * batch.rounds)
    cuts = []
    # The tables of a melee are drawn from all the opponents.
    for length, most in (
        (len(rows), len(rows)),
        (len(columns), len(columns) if batch.melee == 2 else 1),
        (batch.rounds, batch.rounds),
    ):
        count = max(1, min(most, wanted))
        cuts.append([slice(length * part // count, length * (part + 1) // count) for part in range(count)])
        wanted = -(-wanted // count)
    blocks = list(itertools.product(*cuts))
    tasks = [
        _dask.Task((rows[block[0]], *block[1:]), math.prod(it.stop - it.start for it in block)) for block in blocks
    ]
    records = np.zeros((len(rows), len(columns), 3), np.int64)
    points = np.zeros(_points_shape(len(rows), len(columns), batch), np.int64)

    def keep(place: int, part: list[Any]) -> None:
        down, across, _ = blocks[place]
        for whole, more in zip((records[down, across], points[down]), part, strict=True):
            whole += np.array(more, np.int64).reshape(whole.shape)

    _dask.run(client, _fight_block_as_lists, columns, tasks, batch, keep)
    return _Tally(records, points)


@dataclass(frozen=True)
class Gain(Result):
    """How much better one warrior scored than another, on the same seeds and in the same seats.

    Attributes:
        score: The difference, which is negative for a worse warrior.
        interval: Where it would settle after endless rounds, with 95% confidence.
        is_real: Whether that leaves out zero, so that the difference is more than luck.
        seed: That of the first round.
    """

    score: float
    interval: tuple[float, float]
    is_real: bool
    seed: int


def compare(
    old: Warrior,
    new: Warrior,
    opponents: Iterable[Warrior] | Warrior | None = None,
    *,
    rounds: int = 100,
    melee: int = 2,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Gain:
    """Score two warriors on the same seeds and in the same seats, and return the gain of `new`. See `score`."""
    versions = [one_warrior("old", old), one_warrior("new", new)]
    batch = Batch(settings_of(versions, settings), rounds, seed, jobs, progress, melee)
    field = opponents_in(opponents, batch.settings)
    pair = entrants(versions, batch.settings)
    loaded = entrants(field, batch.settings)
    batch.expect_battles(native.compared_battles(pair, loaded, batch))
    return from_json(Gain, json.loads(native.compare(pair, loaded, batch)), seed=batch.seed)
