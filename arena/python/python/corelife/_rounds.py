"""Many rounds of one battle, with totals and series as arrays."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from _corelife import native
from corelife import _arguments as check
from corelife import _dask
from corelife._arguments import Pair, Settings
from corelife._batch import Batch, Progress
from corelife._battle import Outcome, outcome_in, settings_with_origins
from corelife._results import Result, Row, State, Table, data_frame, opened, stored
from corelife._warrior import Warrior, entrants, warriors_in

if TYPE_CHECKING:
    import pandas
    from distributed import Client


@dataclass(frozen=True, eq=False)
class _Arrays(Result):
    """A result whose fields are all arrays."""

    def to_pandas(self) -> pandas.DataFrame:
        """Return it as a table."""
        return data_frame(self._columns())

    def _columns(self) -> dict[str, NDArray[Any]]:
        raise NotImplementedError

    def _rows(self) -> Iterator[Row]:
        columns = self._columns()
        return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(map(np.array_equal, vars(self).values(), vars(other).values()))

    def __getstate__(self) -> State:
        # As lists, since NumPy's own pickles do not open in all its versions.
        return stored(**{name: (array.tolist(), array.dtype.name) for name, array in vars(self).items()})

    def __setstate__(self, state: State) -> None:
        vars(self).update({name: np.array(*array) for name, array in opened(state).items()})


@dataclass(frozen=True, eq=False)
class Totals(_Arrays):
    """What each warrior did, as arrays of rounds × warriors. As a table it has a row for each round and warrior.

    Attributes:
        seed: That of each round.
        instructions: Every thread step, a fatal `data` too.
        threads_started: Its first thread, and each that a fork or a `split` added.
        peak_threads: The most threads that it had.
        squares_run: The different squares that its threads ran on.
        squares_written: The different squares that it wrote to with success.
        writes_won: Write attempts that succeeded, with or without dice.
        writes_lost: Write attempts that lost the dice, or were out of reach.
        writes_shielded: Write attempts that a shield stopped.
        seeds: The `sow`s that took.
        births: Life cells born in its colour.
    """

    seed: NDArray[np.uint64]
    instructions: NDArray[np.int64]
    threads_started: NDArray[np.int64]
    peak_threads: NDArray[np.int64]
    squares_run: NDArray[np.int64]
    squares_written: NDArray[np.int64]
    writes_won: NDArray[np.int64]
    writes_lost: NDArray[np.int64]
    writes_shielded: NDArray[np.int64]
    seeds: NDArray[np.int64]
    births: NDArray[np.int64]

    def _columns(self) -> dict[str, NDArray[Any]]:
        rounds, warriors = np.indices(self.instructions.shape).reshape(2, -1)
        figures = {field.name: getattr(self, field.name).ravel() for field in dataclasses.fields(self)[1:]}
        return {"seed": self.seed[rounds], "warrior": warriors} | figures


@dataclass(frozen=True, eq=False)
class Series(_Arrays):
    """Area and threads through each round. As a table it has a row for each round, tick that it reached, and warrior.

    Attributes:
        seed: That of each round.
        tick: The ticks that were recorded: 0, N, 2N and so on, as far as the longest round went.
        reached: Rounds × ticks: whether the round lasted so long. Where it did not, the figures are those of its end.
        area: Rounds × ticks × warriors.
        threads: Rounds × ticks × warriors.
    """

    seed: NDArray[np.uint64]
    tick: NDArray[np.int64]
    reached: NDArray[np.bool_]
    area: NDArray[np.int32]
    threads: NDArray[np.int32]

    def _columns(self) -> dict[str, NDArray[Any]]:
        places = np.nonzero(np.broadcast_to(self.reached[..., None], self.area.shape))
        rounds, rows, warriors = places
        labels = {"seed": self.seed[rounds], "tick": self.tick[rows], "warrior": warriors}
        return labels | {"area": self.area[places], "threads": self.threads[places]}


class Rounds(Table[Outcome]):
    """The `Outcome` of each round, as a list. Its `totals` and `series` belong to the whole, and not to a slice."""

    _totals: Totals | None = None
    _series: Series | None = None

    @property
    def totals(self) -> Totals:
        """What each warrior did, if `battles` was given `totals=True`."""
        if self._totals is None:
            raise AttributeError("these rounds have no totals; give battles totals=True")
        return self._totals

    @property
    def series(self) -> Series:
        """Area and threads over time, if `battles` was given `record_every`."""
        if self._series is None:
            raise AttributeError("these rounds have no series; give battles record_every=N")
        return self._series

    def __getstate__(self) -> State:
        return stored(**vars(self))

    def __setstate__(self, state: State) -> None:
        vars(self).update(opened(state))


class _Request(NamedTuple):
    """What is fought and recorded in each round."""

    warriors: list[Warrior]
    origins: list[Pair]
    totals: bool
    every: int | None


# The result of each of some rounds as JSON, and the bytes of their totals and of their series.
_Part = tuple[list[str], bytes, bytes]


def battles(
    warriors: Iterable[Warrior] | Warrior,
    *,
    rounds: int = 100,
    seed: int | None = None,
    origins: Iterable[Pair] | None = None,
    totals: bool = False,
    record_every: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    client: Client | str | None = None,
    **settings: Unpack[Settings],
) -> Rounds:
    """Fight `battle` many times, on every core. Round r, from 0, uses `seed + r`. See `score` for the other arguments.

    Args:
        totals: Whether to count what each warrior does, as the result's `totals`.
        record_every: Record area and threads at every so many ticks, as the result's `series`.
    """
    batch = Batch(settings_with_origins(settings, origins), rounds, seed, jobs, progress)
    batch.expect(1)
    every = check.whole_or_none("record_every", record_every, 1, check.MOST_32)
    request = _Request(warriors_in("warriors", warriors), batch.settings.origins(), check.flag("totals", totals), every)
    batch.settings.check(len(request.warriors))
    if client is None:
        parts = [_fight_part(request, 0, batch.rounds, batch)]
    else:
        with _dask.joined(client) as cluster:
            parts = _parts_from(cluster, request, batch)
    results = Rounds(outcome_in(text) for part in parts for text in part[0])
    if request.totals:
        results._totals = _totals_of(results, b"".join(part[1] for part in parts))
    if every is not None:
        results._series = _series_of(results, every, b"".join(part[2] for part in parts))
    return results


def _fight_part(request: _Request, first: int, end: int, batch: Batch) -> _Part:
    # A task on a cluster is sent only the keywords.
    batch.settings = native.Settings(batch.settings.keywords(), request.origins)
    return native.battles(entrants(request.warriors, batch.settings), first, end, request.totals, request.every, batch)


def _parts_from(client: Client, request: _Request, batch: Batch) -> list[_Part]:
    count = _dask.task_count(client, batch.rounds)
    cuts = [batch.rounds * part // count for part in range(count + 1)]
    tasks = [_dask.Task((first, end), end - first) for first, end in itertools.pairwise(cuts)]
    parts: dict[int, _Part] = {}
    _dask.run(client, _fight_part, request, tasks, batch, parts.__setitem__)
    return [parts[place] for place in range(count)]


def _seeds(results: Rounds) -> NDArray[np.uint64]:
    return np.array([outcome.seed for outcome in results], np.uint64)


def _totals_of(results: Rounds, data: bytes) -> Totals:
    names = native.total_names()
    figures = np.frombuffer(data, np.int64).reshape(len(results), -1, len(names))
    return Totals(_seeds(results), **{name: figures[..., place].copy() for place, name in enumerate(names)})


def _series_of(results: Rounds, every: int, data: bytes) -> Series:
    lengths = [outcome.ticks // every + 1 for outcome in results]
    warriors = len(results[0].warriors)
    recorded = np.frombuffer(data, np.int32).reshape(-1, warriors)
    longest = max(lengths)
    area = np.empty((len(results), longest, warriors), np.int32)
    threads = np.empty_like(area)
    first = 0
    for place, length in enumerate(lengths):
        # The data has each round's rows of area, and then its rows of threads.
        area[place, :length] = recorded[first : first + length]
        threads[place, :length] = recorded[first + length : first + 2 * length]
        first += 2 * length
        if length < longest:
            area[place, length:] = [status.area for status in results[place].warriors]
            threads[place, length:] = [status.threads for status in results[place].warriors]
    reached = np.arange(longest) < np.array(lengths)[:, None]
    return Series(_seeds(results), np.arange(longest, dtype=np.int64) * every, reached, area, threads)
