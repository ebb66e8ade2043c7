"""Why a warrior loses."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Unpack

from _corelife import native
from corelife._arguments import Pair, Settings
from corelife._batch import Batch, Progress
from corelife._results import Result, Row, Table, from_json, table
from corelife._warrior import Warrior, entrants, one_warrior, opponents_in, settings_of


@dataclass(frozen=True)
class SourceCell(Result):
    """A cell of a warrior's source: its column and row in the program, its line, and its label if it has one."""

    at: Pair
    line: int
    label: str | None


@dataclass(frozen=True)
class Why(Result):
    """Why one warrior lost one battle.

    Attributes:
        cause: `area`, `bombed`, `birth`, `cut_flow`, `redirected`, `changed_value`, `blocked_write` or `own_doing`.
        tick: When it went out, or the tick limit.
        cell: The cell of its source, or copy of one, on which the thread that is to blame ended.
        explanation: All this in a few sentences.
    """

    cause: str
    tick: int
    cell: SourceCell | None
    explanation: str


def why_in(fields: dict[str, Any]) -> Why:
    return from_json(Why, fields, cell=fields["cell"] and from_json(SourceCell, fields["cell"]))


@dataclass(frozen=True)
class CauseCount(Result):
    """How many losses had one cause, as `Why` names it, and the earliest, median and latest of their ticks."""

    cause: str
    losses: int
    ticks: tuple[int, int, int]


@dataclass(frozen=True)
class CellCount(SourceCell):
    """A cell of source, and in how many losses the warrior's last thread ended on it."""

    losses: int


@dataclass(frozen=True)
class Losses(Result):
    """The causes of a warrior's losses. As a table it is `causes`.

    Attributes:
        causes: The commonest first.
        cells: The commonest first.
        unexamined: Losses that were not replayed, since replays stop after a few seconds' work.
        seed: That of the first round.
    """

    causes: Table[CauseCount]
    cells: Table[CellCount]
    unexamined: int
    seed: int

    def _rows(self) -> Iterator[Row]:
        return (cause._row() for cause in self.causes)


def why_it_loses(
    warrior: Warrior,
    opponents: Iterable[Warrior] | Warrior | None = None,
    *,
    rounds: int = 100,
    melee: int = 2,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    **settings: Unpack[Settings],
) -> Losses:
    """Fight the battles that `score` would, replay those that the warrior lost, and count their causes.

    For one battle, use `Battle.why`.
    """
    batch = Batch(settings_of([one_warrior("warrior", warrior)], settings), rounds, seed, jobs, progress, melee)
    field = opponents_in(opponents, batch.settings)
    batch.expect(len(field))
    entrant = warrior._for(batch.settings)
    found = json.loads(native.losses(entrant, entrants(field, batch.settings), batch))
    return Losses(table(CauseCount, found["causes"]), table(CellCount, found["cells"]), found["unexamined"], batch.seed)
