"""Checks on arguments, whose errors name the argument."""

import operator
import os
import reprlib
from collections.abc import Iterable
from typing import Any, NoReturn, TypedDict

import numpy as np

from _corelife import native

MOST_32 = 2**32 - 1
MOST_64 = 2**64 - 1
MOST_JOBS = 1024

Pair = tuple[int, int]
Window = tuple[int, int, int, int]
FilePath = str | os.PathLike[str]


class Settings(TypedDict, total=False):
    """The settings of a battle, which are keywords wherever warriors are assembled or fight.

    Attributes:
        size: The field's width and height, each from 16 to 1024. (100, 100) by default.
        ticks: The tick after which area decides. 4000 by default.
        max_threads: The most threads that a warrior may have. 64 by default.
        life: Whether Life runs on the field. It does by default.
        life_period: Ticks to a generation of Life. 8 by default.
        wild: Wild patterns at the start. 3 by default.
        max_cells: The most cells that a program may have. 144 by default.
        reach: How far from itself a thread can change the field. None, for no limit, by default.
        preset: A name for all of these, as `presets` lists them. The other keywords override it.
    """

    size: tuple[int, int]
    ticks: int
    max_threads: int
    life: bool
    life_period: int
    wild: int
    max_cells: int
    reach: int | None
    preset: str | None


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def whole(name: str, value: Any, low: int, high: int) -> int:
    """Return a whole number in this range. NumPy's are as good as Python's."""
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "a whole number", value) from None
    if isinstance(value, bool):
        raise wrong_type(name, "a whole number", value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {reprlib.repr(number)}")
    return number


def whole_or_none(name: str, value: object, low: int, high: int) -> int | None:
    return None if value is None else whole(name, value, low, high)


def pair(name: str, value: Any, low: int, high: int) -> Pair:
    try:
        first, second = value
    except (TypeError, ValueError):
        raise wrong_type(name, "a pair of whole numbers", value) from None
    return whole(f"{name}[0]", first, low, high), whole(f"{name}[1]", second, low, high)


def window(name: str, value: object, least_side: int) -> Window:
    """Return the left, top, width and height of a rectangle of squares."""
    if len(given := listed(name, value, "four whole numbers")) != 4:
        raise wrong_type(name, "the left, top, width and height", value)
    corner = pair(f"the {name}'s corner", given[:2], -native.MAX_COORDINATE, native.MAX_COORDINATE)
    return *corner, *pair(f"the {name}'s size", given[2:], least_side, 2 * native.MAX_COORDINATE + 1)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def listed(name: str, values: Any, of_what: str) -> list[Any]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise wrong_type(name, f"a list of {of_what}", values)
    return list(values)


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    return value


def content(name: str, value: object) -> bytes:
    """Return a file's content, given as text or as bytes."""
    if not isinstance(value, str | bytes):
        raise wrong_type(name, "a string or bytes (from_file opens a path)", value)
    return value.encode() if isinstance(value, str) else value


def read(path: FilePath, most_bytes: int) -> bytes:
    with open(os.fspath(path), "rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise ValueError(f"{os.fspath(path)} is larger than the limit of {most_bytes >> 20} MiB")
    return data


def seed_or_new(seed: object) -> int:
    # The system's randomness differs between forked processes, and leaves the caller's `random` alone.
    return int.from_bytes(os.urandom(4)) if seed is None else whole("seed", seed, 0, MOST_64)


def refuse_name(what: str, name: str, known: list[str]) -> NoReturn:
    likely = native.closest(name, known)
    advice = f"did you mean {likely!r}?" if likely else f"there are {', '.join(known) or 'none'}"
    raise ValueError(f"no {what} is called {reprlib.repr(name)}; {advice}")
