"""Battles of one to eight warriors: fought at once, or stepped and looked at."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from _corelife import native
from corelife import _arguments as check
from corelife._arguments import Pair, Settings
from corelife._losses import Why, why_in
from corelife._picture import CheckedLook, Look, Picture
from corelife._results import Result, Row, State, Table, opened, stored
from corelife._warrior import Warrior, entrants, warriors_in


@dataclass(frozen=True)
class Status(Result):
    """How one warrior stands in a battle.

    Attributes:
        origin: X and Y of the top left of its plot.
        area: The squares that it owns.
        out_at: The tick at which it went out, if it has.
        place: From 1, once the battle is over. Equals share a place.
    """

    name: str
    origin: Pair
    area: int
    threads: int
    out_at: int | None
    place: int | None = None


@dataclass(frozen=True)
class Outcome(Result):
    """How a battle ended. As a table it has a row for each warrior.

    Attributes:
        ticks: How long it lasted.
        instructions: Every thread step, a fatal `data` too.
        population: The live squares at the end.
        winners: The winner's index, from 0, or those of a tie. It is empty if a warrior alone went out.
        points: For each warrior, 3 for a win, 1 for a tie and 0 for a loss.
        warriors: Each warrior at the end.
    """

    seed: int
    ticks: int
    instructions: int
    population: int
    winners: list[int]
    points: list[int]
    warriors: Table[Status]

    def _rows(self) -> Iterator[Row]:
        shared = self._row("winners", "points", "warriors")
        for index, status in enumerate(self.warriors):
            yield shared | {"warrior": index} | status._row() | {"points": self.points[index]}


def _statuses(objects: list[dict[str, Any]]) -> Table[Status]:
    for fields in objects:
        fields["origin"] = tuple(fields["origin"])
    return Table([Status(**fields) for fields in objects])


def outcome_in(text: str) -> Outcome:
    fields = json.loads(text)
    return Outcome(**fields | {"warriors": _statuses(fields["warriors"])})


def settings_with_origins(keywords: Settings, origins: Iterable[Pair] | None) -> native.Settings:
    if origins is None:
        return native.Settings(keywords)
    given = enumerate(check.listed("origins", origins, "pairs"))
    return native.Settings(keywords, [check.pair(f"origins[{place}]", at, 0, 2**16 - 1) for place, at in given])


def battle(
    warriors: Iterable[Warrior] | Warrior,
    *,
    seed: int | None = None,
    origins: Iterable[Pair] | None = None,
    **settings: Unpack[Settings],
) -> Outcome:
    """Fight one battle to its end, as `corelife battle` does.

    Args:
        warriors: From one to eight, in the order in which they are loaded.
        seed: Decides every random draw.
        origins: X and Y of each warrior's top left. By default they are drawn at random.
        **settings: See `Settings`.
    """
    terms = settings_with_origins(settings, origins)
    loaded = entrants(warriors_in("warriors", warriors), terms)
    return outcome_in(native.fight(loaded, terms, check.seed_or_new(seed)))


class Battle:
    """A battle in progress. It takes the arguments of `battle`, and a notebook shows it as it stands.

    Its arrays are height × width, so they are indexed `[y, x]`. Each is a copy, made when it is asked for.
    `copy.copy` gives a battle that goes on from the same moment by itself.
    """

    def __init__(
        self,
        warriors: Iterable[Warrior] | Warrior,
        *,
        seed: int | None = None,
        origins: Iterable[Pair] | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        self._warriors = warriors_in("warriors", warriors)
        self._settings = settings_with_origins(settings, origins)
        self._seed = check.seed_or_new(seed)
        self._battle = native.Battle(entrants(self._warriors, self._settings), self._settings, self._seed)

    def step(self, ticks: int = 1) -> Self:
        """Run this many ticks, or fewer if the battle ends first, and return the battle itself."""
        self._battle.step(min(check.whole("ticks", ticks, 0, check.MOST_64), check.MOST_32))
        return self

    def run(self) -> Outcome:
        """Run to the end. After Ctrl-C the battle stands at the end of some tick, and can go on."""
        return cast(Outcome, self.step(check.MOST_32).outcome)

    @property
    def warriors(self) -> list[Warrior]:
        """The warriors, in the order of their numbers."""
        return list(self._warriors)

    @property
    def seed(self) -> int:
        """The seed that was given or chosen."""
        return self._seed

    @property
    def settings(self) -> Settings:
        """Every setting, as keywords for another call."""
        return cast(Settings, self._settings.keywords())

    @property
    def ticks(self) -> int:
        """How many ticks have run."""
        return self._battle.ticks

    @property
    def instructions(self) -> int:
        """How many instructions have run."""
        return self._battle.instructions

    @property
    def population(self) -> int:
        """How many squares are alive."""
        return self._battle.population

    @property
    def is_over(self) -> bool:
        """Whether it has ended."""
        return self._battle.is_over

    @property
    def statuses(self) -> Table[Status]:
        """How each warrior stands now."""
        return _statuses(json.loads(self._battle.warriors()))

    @property
    def outcome(self) -> Outcome | None:
        """The result, once it is over."""
        text = self._battle.outcome()
        return None if text is None else outcome_in(text)

    @property
    def owners(self) -> NDArray[np.int8]:
        """The number of the warrior that owns each square, or -1."""
        return self._array(self._battle.owners(), np.int8)

    @property
    def life(self) -> NDArray[np.bool_]:
        """Whether each square is alive."""
        return self._array(self._battle.life(), np.bool_)

    @property
    def life_owners(self) -> NDArray[np.int8]:
        """The number of the warrior whose colour each live square has, or -1 if it is wild or dead."""
        return self._array(self._battle.life_owners(), np.int8)

    @property
    def shields(self) -> NDArray[np.bool_]:
        """Whether each square's shield is on."""
        return self._array(self._battle.shields(), np.bool_)

    @property
    def code(self) -> NDArray[np.bool_]:
        """Whether each square holds anything but `data`."""
        return self._array(self._battle.code(), np.bool_)

    @property
    def threads(self) -> NDArray[np.int8]:
        """The number of the warrior with a thread on each square, or -1. Where several have one, the lowest."""
        threads = np.full(self.settings["size"][::-1], -1, np.int8)
        for warrior, squares in reversed(list(enumerate(self.thread_squares))):
            threads[[y for _, y in squares], [x for x, _ in squares]] = warrior
        return threads

    @property
    def thread_squares(self) -> list[list[Pair]]:
        """For each warrior, X and Y of its threads in the order in which they will run."""
        return self._battle.thread_squares()

    @property
    def cells(self) -> dict[Pair, str]:
        """The source of each cell that is not blank, by its X and Y."""
        return dict(self._battle.cells())

    def why(self) -> list[Why | None]:
        """Replay the whole battle, and say for each warrior why it loses, or None if it does not."""
        return [fields and why_in(fields) for fields in json.loads(self._battle.why())]

    def png(self, **look: Unpack[Look]) -> Picture:
        """Draw the field as it stands, beside a scoreboard. See `Look` for the keywords."""
        return Picture(self._battle.png(CheckedLook(look)))

    def gif(self, **look: Unpack[Look]) -> Picture:
        """Draw the whole battle as an animation. See `Look` for the keywords."""
        return Picture(self._battle.gif(CheckedLook(look)))

    def link(self, site: str = native.DEFAULT_SITE) -> str:
        """Return a link that opens it at this tick in the browser arena at `site`, or with `open_link`."""
        return self._battle.link(check.text("site", site))

    def _names(self) -> list[str]:
        return [warrior.name for warrior in self._warriors]

    def _array(self, squares: bytearray, kind: type[Any]) -> NDArray[Any]:
        return np.frombuffer(squares, kind).reshape(self.settings["size"][::-1])

    def __repr__(self) -> str:
        state = "over at" if self.is_over else "at"
        return f"<Battle of {', '.join(self._names())}: seed {self._seed}, {state} tick {self.ticks}>"

    def _repr_png_(self) -> bytes:
        return self._battle.png(CheckedLook({}))

    def __copy__(self) -> Self:
        copy = type(self).__new__(type(self))
        vars(copy).update(vars(self), _battle=self._battle.copy())
        return copy

    def __deepcopy__(self, _: object) -> Self:
        return self.__copy__()

    def __getstate__(self) -> State:
        arguments = {"seed": self._seed, "origins": self._settings.origins(), **self.settings}
        return stored(warriors=self._warriors, arguments=arguments, ticks=self.ticks)

    def __setstate__(self, state: State) -> None:
        fields = opened(state)
        Battle.__init__(self, fields["warriors"], **fields["arguments"])
        self.step(fields["ticks"])
