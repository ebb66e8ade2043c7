"""What patterns leave once they have settled."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from corelife._results import Result, Row, Table


@dataclass(frozen=True)
class ObjectCount(Result):
    """How many there are of one object. `Pattern(apgcode)` opens it, and `name` is None unless it is well known."""

    apgcode: str
    name: str | None
    count: int


@dataclass(frozen=True)
class PatternCensus(Result):
    """What a pattern leaves. As a table it is its `objects`.

    Attributes:
        ending: `settled`, `growing`, `unsettled` or `too-large`.
        settled_at: The first generation from which every object runs as it would alone, or None.
        generation: That generation, or else the last that was run.
        population: The live cells then.
        objects: The commonest first.
    """

    ending: str
    settled_at: int | None
    generation: int
    population: int
    objects: Table[ObjectCount]

    def _rows(self) -> Iterator[Row]:
        return (each._row() for each in self.objects)


@dataclass(frozen=True)
class FoundObject(ObjectCount):
    """An object in a search, with the seed of the first soup that left one."""

    seed: int


@dataclass(frozen=True)
class Methuselah(Result):
    """A soup that took long to settle."""

    seed: int
    settled_at: int


@dataclass(frozen=True)
class Soups(Result):
    """How many soups ended in one way, and the seeds of the first ten."""

    count: int
    seeds: tuple[int, ...]


@dataclass(frozen=True)
class SoupSearch(Result):
    """What many soups left. As a table it is its `objects`.

    `Pattern.soup(search.soup, density=search.density, seed=SEED)`, with the same rule and size, makes one again.

    Attributes:
        soup: The width and height of each.
        objects: What those that settled left, the commonest first.
        longest_lived: The ten that took longest to settle.
        growing: Those that kept growing.
        unsettled: Those that neither settled nor kept growing.
    """

    soups: int
    seed: int
    soup: tuple[int, int]
    density: float
    objects: Table[FoundObject]
    longest_lived: Table[Methuselah]
    growing: Soups
    unsettled: Soups

    def _rows(self) -> Iterator[Row]:
        return (each._row() for each in self.objects)
