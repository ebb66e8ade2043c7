"""All play all."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Unpack, cast

from _corelife import native
from corelife import _dask
from corelife._arguments import Settings
from corelife._batch import Batch, Progress
from corelife._results import Result, Row, Table, table
from corelife._warrior import Warrior, entrants, warriors_in

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class Standing(Result):
    """Where one warrior came. Equal scores share a rank, and `interval` is the score's, with 95% confidence."""

    rank: int
    name: str
    score: float
    wins: int
    ties: int
    losses: int
    interval: tuple[float, float]


@dataclass(frozen=True)
class Pairing(Result):
    """One pair's rounds, from the side of `name`."""

    name: str
    opponent: str
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class Player(Result):
    """A warrior as a tournament knows it: a name that no other has, its `Warrior.fingerprint`, and its origin."""

    name: str
    fingerprint: str
    file: str


@dataclass(frozen=True)
class Tournament(Result):
    """A finished tournament. As a table it is `standings`.

    Attributes:
        standings: Best first.
        pairs: Each pair once.
        warriors: By name. Repeats are told apart as `Imp` and `Imp #2`.
    """

    standings: Table[Standing]
    pairs: Table[Pairing] = field(repr=False)
    warriors: Table[Player] = field(repr=False)
    seed: int
    rounds: int
    settings: Settings

    def _rows(self) -> Iterator[Row]:
        return (standing._row() for standing in self.standings)


def tournament(
    warriors: Iterable[Warrior],
    *,
    rounds: int = 100,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    client: Client | str | None = None,
    **settings: Unpack[Settings],
) -> Tournament:
    """Fight each of 2 to 5,000 warriors against every other, as `corelife tournament` does. See `score`."""
    batch, players = Batch(native.Settings(settings), rounds, seed, jobs, progress), warriors_in("warriors", warriors)
    pairs = len(players) * (len(players) - 1) // 2
    loaded = entrants(players, batch.settings)
    if client is None:
        batch.expect(pairs)
        text = native.tournament(loaded, batch)
    else:
        # A shard past the last pair fights nothing, and refuses here what the workers would.
        native.shard(loaded, pairs + 1, pairs + 1, batch)
        batch.expect(pairs)
        with _dask.joined(client) as cluster:
            text = native.merge(_shards_from(cluster, players, pairs, batch))
    results = json.loads(text, object_hook=_as_pairing)
    return Tournament(
        table(Standing, results["standings"]),
        Table(results["pairs"]),
        table(Player, results["warriors"]),
        batch.seed,
        batch.rounds,
        cast(Settings, batch.settings.keywords()),
    )


def _as_pairing(fields: dict[str, Any]) -> object:
    """There can be millions of pairs, so each is made as it is read, and they share their names."""
    if "opponent" not in fields:
        return fields
    names = sys.intern(fields["name"]), sys.intern(fields["opponent"])
    return Pairing(*names, fields["wins"], fields["ties"], fields["losses"])


def _shards_from(client: Client, players: list[Warrior], pairs: int, batch: Batch) -> list[str]:
    count = min(pairs, _dask.task_count(client, pairs * batch.rounds))
    tasks = [
        _dask.Task((index + 1, count), batch.seed, batch.rounds, len(range(index, pairs, count)))
        for index in range(count)
    ]
    return _dask.run(client, _fight_shard, players, tasks, batch)


def _fight_shard(players: list[Warrior], index: int, count: int, batch: Batch) -> str:
    return native.shard(entrants(players, batch.settings), index, count, batch)
