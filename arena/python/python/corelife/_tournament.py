"""All play all."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from _corelife import native
from corelife import _arguments as check
from corelife import _dask
from corelife._arguments import Settings
from corelife._batch import Batch, Progress
from corelife._results import Result, Row, Table, table
from corelife._shards import ShardFolder
from corelife._warrior import Warrior, entrants, warriors_in

if TYPE_CHECKING:
    from distributed import Client

# So that a tournament which is stopped loses little.
FEWEST_KEPT_SHARDS = 64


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
        melee: The warriors in each battle.
    """

    standings: Table[Standing]
    pairs: Table[Pairing] = field(repr=False)
    warriors: Table[Player] = field(repr=False)
    seed: int
    rounds: int
    settings: Settings
    melee: int = 2

    def _rows(self) -> Iterator[Row]:
        return (standing._row() for standing in self.standings)


def tournament(
    warriors: Iterable[Warrior],
    *,
    rounds: int = 100,
    melee: int = 2,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    client: Client | str | None = None,
    out: str | os.PathLike[str] | None = None,
    **settings: Unpack[Settings],
) -> Tournament:
    """Fight each of 2 to 5,000 warriors against every other, as `corelife tournament` does.

    See `score` for the other arguments.

    Args:
        out: A folder in which to keep each finished shard. The same call then resumes, with the first one's seed.
    """
    if not isinstance(out, str | os.PathLike | None):
        raise check.wrong_type("out", "the path of a folder", out)
    folder = None if out is None else ShardFolder(Path(out))
    batch = Batch(
        native.Settings(settings), rounds, folder.seed if folder and seed is None else seed, jobs, progress, melee
    )
    players = warriors_in("warriors", warriors)
    if client is None and folder is None:
        loaded = entrants(players, batch.settings)
        batch.expect_battles(native.shard_battles(loaded, 1, batch)[0])
        text = native.tournament(loaded, batch)
    else:
        text = native.merge(_shards(players, batch, client, folder))
    results = json.loads(text, object_hook=_as_pairing)
    return Tournament(
        table(Standing, results["standings"]),
        Table(results["pairs"]),
        table(Player, results["warriors"]),
        batch.seed,
        batch.rounds,
        cast(Settings, batch.settings.keywords()),
        results["melee"],
    )


def _as_pairing(fields: dict[str, Any]) -> object:
    """There can be millions of pairs, so each is made as it is read, and they share their names."""
    if "opponent" not in fields:
        return fields
    names = sys.intern(fields["name"]), sys.intern(fields["opponent"])
    return Pairing(*names, fields["wins"], fields["ties"], fields["losses"])


def _shards(players: list[Warrior], batch: Batch, client: Client | str | None, folder: ShardFolder | None) -> list[str]:
    """Return every shard. Those that the folder lacks are fought, and kept there."""
    loaded = entrants(players, batch.settings)
    [battles] = native.shard_battles(loaded, 1, batch)
    tables = battles // batch.rounds
    # A shard past the last table fights nothing.
    shards = folder.finished(native.shard(loaded, tables + 1, tables + 1, batch)) if folder else {}
    with nullcontext() if client is None else _dask.joined(client) as cluster:
        count = _dask.task_count(cluster, battles)
        count = (folder.count or min(tables, max(count, FEWEST_KEPT_SHARDS))) if folder else min(tables, count)
        numbers = [number for number in range(1, count + 1) if number not in shards]
        sizes = native.shard_battles(loaded, count, batch)
        tasks = [_dask.Task((number, count), sizes[number - 1]) for number in numbers]

        def keep(place: int, text: str) -> None:
            shards[numbers[place]] = text
            if folder:
                folder.keep(numbers[place], text)

        total = sum(task.battles for task in tasks)
        batch.expect_battles(total)
        if cluster is not None:
            _dask.run(cluster, _fight_shard, players, tasks, batch, keep)
        else:
            done = 0
            for place, task in enumerate(tasks):
                batch.expect_battles(total, done)
                keep(place, _fight_shard(players, numbers[place], count, batch))
                done += task.battles
    return list(shards.values())


def _fight_shard(players: list[Warrior], index: int, count: int, batch: Batch) -> str:
    return native.shard(entrants(players, batch.settings), index, count, batch)
