"""The evolver's styles and variation, for a search of your own."""

from typing import Unpack

from _corelife import native
from corelife import _arguments as check
from corelife._arguments import Settings
from corelife._warrior import Warrior, entrants, one_warrior


def style(warrior: Warrior, **settings: Unpack[Settings]) -> str:
    """Return what the warrior does in a short run alone, such as `swarm-bombs-shields`: its niche for MAP-Elites."""
    terms = native.Settings(settings)
    return one_warrior("warrior", warrior)._for(terms).style(terms)


def mutate(warrior: Warrior, *, seed: int | None = None, name: str = "mutant", **settings: Unpack[Settings]) -> Warrior:
    """Return a mutant: another program, which lives when it is alone, with its dead cells removed.

    Its source has a label on each cell that an operand names, and no constants. Within one release, a seed always
    gives the same one.

    Raises:
        ValueError: If none of a thousand mutants lives.
    """
    return _breed([one_warrior("warrior", warrior)], seed, name, settings)


def cross(
    warrior: Warrior, mate: Warrior, *, seed: int | None = None, name: str = "cross", **settings: Unpack[Settings]
) -> Warrior:
    """Return the warrior with a block, an instruction or all the code of its mate. Otherwise it is as `mutate`."""
    return _breed([one_warrior("warrior", warrior), one_warrior("mate", mate)], seed, name, settings)


def random_warrior(*, seed: int | None = None, name: str = "random", **settings: Unpack[Settings]) -> Warrior:
    """Return a random program that lives when it is alone, as the evolver's first generations have."""
    return _breed([], seed, name, settings)


def _breed(parents: list[Warrior], seed: int | None, name: str, settings: Settings) -> Warrior:
    terms = native.Settings(settings)
    source = native.breed(entrants(parents, terms), check.text("name", name), check.seed_or_new(seed), terms)
    return Warrior(source, name=name, **settings)
