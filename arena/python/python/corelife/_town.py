"""Schelling's model of segregation."""

from __future__ import annotations

import numbers
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _corelife import native
from corelife import _arguments as check
from corelife._arguments import Pair
from corelife._picture import CheckedLook, Look, Picture
from corelife._results import Result, Row, State, Table, opened, stored

Share = float | Fraction | str


@dataclass(frozen=True)
class Census(Result):
    """How a group stands: its agents, their mean likeness, and the fraction of them that is unhappy."""

    agents: int
    likeness: float
    unhappy: float


@dataclass(frozen=True)
class TownReport(Result):
    """How a town stands. As a table it is one row, without `groups`.

    Attributes:
        threshold: None if the groups differ in it.
        stopped: `settled`, `stuck` or `limit`, or None while agents can still move.
        likeness: The mean, over all agents, of the fraction of an agent's neighbours that are of its group.
        unhappy: The fraction of agents that is unhappy.
        examined: How many times an agent's likeness has been compared with the threshold.
        thresholds: Each group's. A table has it only if they differ.
        relocate: The rule that ran: `happy` or `random`.
    """

    threshold: float | None
    seed: int
    moves: int
    stopped: str | None
    likeness: float
    unhappy: float
    examined: int
    groups: Table[Census]
    thresholds: tuple[float, ...]
    relocate: str
    torus: bool

    def _rows(self) -> Iterator[Row]:
        yield self._row("groups") if self.threshold is None else self._row("groups", "thresholds")

    def __setstate__(self, state: State) -> None:
        fields = opened(state)
        # Release 0.2 stored none of these.
        implied = {"thresholds": (fields["threshold"],) * len(fields["groups"]), "relocate": "happy", "torus": False}
        vars(self).update(implied | fields)


class Town:
    """Schelling's model, as `corelife segregate` runs it. A notebook shows it as it stands.

    A fraction may be a number, a `Fraction`, or text such as `30%` or `1/3`. Arrays are height × width, and are copies.

    Args:
        size: The width and height, each from 2 to 4096.
        empty: The part of the grid that is left empty.
        shares: Each group's part of the agents: 2 to 8 fractions that add up to 1.
        threshold: The least part of its neighbours that an agent wants to be like it, or one for each group.
        relocate: With `happy`, an unhappy agent moves only to a square where it would be happy. With `random` it moves
            to any empty square, as in Mesa and NetLogo.
        torus: Whether opposite edges are joined.
        max_moves: Where a run stops. By default, 100 for each square.
        seed: Decides every random draw.
    """

    def __init__(
        self,
        *,
        size: Pair = (40, 40),
        empty: Share = 0.1,
        shares: Iterable[Share] = (0.5, 0.5),
        threshold: Share | Iterable[Share] = 0.3,
        relocate: str = "happy",
        torus: bool = False,
        max_moves: int | None = None,
        seed: int | None = None,
    ) -> None:
        population = {
            "size": check.pair("size", size, 2, 4096),
            "empty": _fraction("empty", empty),
            "shares": [_fraction("a share", share) for share in check.listed("shares", shares, "fractions")],
            "layout": None,
        }
        self._town = native.Town(population | _rules(threshold, relocate, torus, max_moves, seed))

    @classmethod
    def _of(cls, inner: native.Town) -> Self:
        town = cls.__new__(cls)
        town._town = inner
        return town

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        *,
        threshold: Share | Iterable[Share] = 0.3,
        relocate: str = "happy",
        torus: bool = False,
        max_moves: int | None = None,
        seed: int | None = None,
    ) -> Self:
        """Return the town that starts as an array like `groups`: a group from 0 on each square, or -1 for nobody."""
        squares = np.asarray(array)
        if squares.dtype.kind not in "biuf":
            raise check.wrong_type("array", "an array of whole numbers", array)
        if squares.ndim != 2:
            raise ValueError(f"array must have two dimensions, not {squares.ndim}")
        rows = squares.astype(np.int8) if squares.dtype.kind == "b" else squares
        population = {"size": (0, 0), "empty": "0", "shares": [], "layout": str(rows.tolist())}
        town = cls._of(native.Town(population | _rules(threshold, relocate, torus, max_moves, seed)))
        if squares.min() >= 0:
            warnings.warn("nobody can move, since no square is empty: 0 is a group, and -1 is empty", stacklevel=2)
        return town

    def step(self, moves: int = 1) -> Self:
        """Make this many moves, or fewer if the run stops first, and return the town itself."""
        self._town.step(check.whole("moves", moves, 0, check.MOST_64))
        return self

    def run(self) -> TownReport:
        """Move agents until nobody is unhappy, nobody can move, or `max_moves` is reached."""
        return self.step(check.MOST_64).report

    @property
    def is_over(self) -> bool:
        """Whether no further move will be made."""
        return self._town.stopped is not None

    @property
    def report(self) -> TownReport:
        """The figures as they are now."""
        town = self._town
        everyone, *groups = (Census(*figures) for figures in town.censuses())
        return TownReport(
            threshold=town.thresholds[0] if len(set(town.thresholds)) == 1 else None,
            seed=town.seed,
            moves=town.moves,
            stopped=town.stopped,
            likeness=everyone.likeness,
            unhappy=everyone.unhappy,
            examined=town.examined,
            groups=Table(groups),
            thresholds=tuple(town.thresholds),
            relocate=town.relocate,
            torus=town.torus,
        )

    @property
    def groups(self) -> NDArray[np.int8]:
        """The group of the agent on each square, from 0, or -1 if it is empty."""
        return self._array(self._town.groups(), np.int8)

    @property
    def unhappy(self) -> NDArray[np.bool_]:
        """Whether each square has an unhappy agent."""
        return self._array(self._town.unhappy(), np.bool_)

    @property
    def likeness(self) -> NDArray[np.float64]:
        """The fraction of each agent's neighbours that are of its group, or NaN on an empty square."""
        return self._array(self._town.likeness(), np.float64)

    def png(self, **look: Unpack[Look]) -> Picture:
        """Draw it as it stands, with charts of the run so far. See `Look` for the keywords."""
        return Picture(self._town.png(CheckedLook(look)))

    def gif(self, **look: Unpack[Look]) -> Picture:
        """Draw the whole run as an animation. See `Look` for the keywords."""
        return Picture(self._town.gif(CheckedLook(look)))

    def link(self, site: str = native.DEFAULT_SITE) -> str:
        """Return a link that opens the run, from its start, in the browser arena at `site`, or with `open_link`."""
        return self._town.link(check.text("site", site))

    def _array(self, squares: bytearray, kind: type[Any]) -> NDArray[Any]:
        return np.frombuffer(squares, kind).reshape(self._town.size[::-1])

    def __repr__(self) -> str:
        town = self._town
        width, height = town.size
        return f"<Town of {width} × {height}: seed {town.seed}, {town.stopped or 'moving'} at move {town.moves}>"

    def _repr_png_(self) -> bytes:
        return self._town.png(CheckedLook({}))

    def __copy__(self) -> Self:
        copy = type(self).__new__(type(self))
        vars(copy).update(vars(self), _town=self._town.copy())
        return copy

    def __deepcopy__(self, _: object) -> Self:
        return self.__copy__()

    def __getstate__(self) -> State:
        return stored(arguments=self._town.arguments(), moves=self._town.moves)

    def __setstate__(self, state: State) -> None:
        fields = opened(state)
        arguments = fields["arguments"]
        if "thresholds" in arguments:
            self._town = native.Town(arguments)
        else:
            # Release 0.2 stored the keywords themselves.
            Town.__init__(self, **arguments)
        self.step(fields["moves"])


def _rules(threshold: object, relocate: str, torus: bool, max_moves: int | None, seed: int | None) -> dict[str, Any]:
    is_list = isinstance(threshold, Iterable) and not isinstance(threshold, str)
    thresholds = check.listed("threshold", threshold, "fractions") if is_list else [threshold]
    if not thresholds:
        raise ValueError("threshold is empty: give one for everybody, or one for each group")
    if not isinstance(torus, bool | np.bool_):
        raise check.wrong_type("torus", "True or False", torus)
    return {
        "thresholds": [_fraction("threshold", each) for each in thresholds],
        "relocate": check.text("relocate", relocate),
        "torus": bool(torus),
        "max_moves": check.whole_or_none("max_moves", max_moves, 0, check.MOST_64),
        "seed": check.seed_or_new(seed),
    }


def _fraction(name: str, value: object) -> str:
    """Return a fraction as text. A float becomes the simple fraction that it stands for, so 0.1 + 0.2 is 3/10."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise check.wrong_type(name, "a fraction, such as 0.3, '30%' or '1/3'", value)
    if not 0 <= float(value) <= 1:
        raise ValueError(f"{name} must be from 0 to 1, not {value}")
    return str(Fraction(str(value)).limit_denominator(10**9))
