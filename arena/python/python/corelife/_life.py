"""Life on its own."""

from __future__ import annotations

import gzip
import numbers
import sys
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from _corelife import native
from corelife import _arguments as check
from corelife._arguments import FilePath, Pair, Window
from corelife._census import FoundObject, Methuselah, ObjectCount, PatternCensus, Soups, SoupSearch
from corelife._picture import CheckedLook, Look, Picture
from corelife._results import Result, State, Table, opened, stored

MOST_GENERATIONS = 2**128 - 1
LONGEST_SIDE = 2_000_000_000
PLANE_SOUP_SIDE = 64
# A pattern can have more cells than there are bytes in the world.
MOST_ARRAY_BYTES = 2**30


@dataclass(frozen=True)
class Analysis(Result):
    """What becomes of a pattern.

    Attributes:
        fate: `dies`, `still`, `oscillator`, `spaceship` or `unknown`. With `unknown`, the next three are None,
            and `Pattern.census` may say more.
        period: The fewest generations after which it comes back.
        displacement: How far east and south it moves in a period.
        from_generation: The first generation that comes back, or that is empty.
        within: The generations that were searched.
    """

    fate: str
    period: int | None
    displacement: Pair | None
    from_generation: int | None
    within: int


class Pattern:
    """Live cells, with their rule and their grid. It never changes: `advance` returns another.

    X grows east and Y grows south. A bounded grid is centred on (0, 0), as in Golly.

    Args:
        source: Whatever a pattern file may hold, such as RLE or an apgcode. As bytes it may be gzipped.
        rule: Such as `B36/S23`, `HighLife` or `B2-a/S12`, perhaps with a grid such as `:P80,48`. By default it is
            the source's, or Conway's.
        size: The width and height of a torus to run on. A side of 0 has no bound.
        index: Which pattern to read, from 0, of a source that has several.
    """

    def __init__(
        self, source: str | bytes, *, rule: str | None = None, size: Pair | None = None, index: int = 0
    ) -> None:
        self._pattern = _read(check.content("source", source), None, rule, size, index)

    @classmethod
    def _of(cls, inner: native.Pattern) -> Self:
        pattern = cls.__new__(cls)
        pattern._pattern = inner
        return pattern

    @classmethod
    def from_file(cls, path: FilePath, *, rule: str | None = None, size: Pair | None = None, index: int = 0) -> Self:
        """Read a pattern file of any format, gzipped or not."""
        return cls._of(_read(check.read(path, native.MAX_PATTERN_BYTES), path, rule, size, index))

    @classmethod
    def classic(cls, name: str, *, rule: str | None = None, size: Pair | None = None) -> Self:
        """Return a well-known pattern, such as `glider`, `acorn` or `gosper-gun`, or an object by its apgcode."""
        found = native.Pattern.classic(check.text("name", name))
        if found is None:
            check.refuse_name("classic pattern", name, native.classic_names())
        return cls._of(_placed(found, rule, size))

    @staticmethod
    def classic_names() -> list[str]:
        """Return the names that `classic` knows."""
        return native.classic_names()

    @classmethod
    def from_array(
        cls, array: ArrayLike, *, rule: str | None = None, size: Pair | None = None, at: Pair | None = None
    ) -> Self:
        """Return the pattern whose live cells are where an array, height × width, is not zero.

        `at` is X and Y of the array's top left. By default that is the grid's top left, or (0, 0) on the plane.
        """
        squares = np.asarray(array)
        blank = _placed(native.Pattern(), rule, size)
        if squares.dtype.kind not in "biuf":
            raise check.wrong_type("array", "an array of numbers or booleans", array)
        if squares.ndim != 2:
            raise ValueError(f"array must have two dimensions, not {squares.ndim}")
        corner = blank.top_left if at is None else check.pair("at", at, -native.MAX_COORDINATE, native.MAX_COORDINATE)
        return cls._of(blank.with_points((np.argwhere(squares)[:, ::-1].astype(np.int64) + corner).tobytes()))

    @classmethod
    def from_points(cls, points: ArrayLike, *, rule: str | None = None, size: Pair | None = None) -> Self:
        """Return the pattern with a live cell at each X and Y."""
        pairs = np.asarray(points)
        if pairs.shape not in [(0,), (0, 2)]:
            if pairs.dtype.kind not in "iu" or pairs.ndim != 2 or pairs.shape[1] != 2:
                raise check.wrong_type("points", "a list of pairs of whole numbers", points)
            for end in (pairs.min(), pairs.max()):
                check.whole("a coordinate", end, -native.MAX_COORDINATE, native.MAX_COORDINATE)
        return cls._of(_placed(native.Pattern(), rule, size).with_points(pairs.astype(np.int64).tobytes()))

    @classmethod
    def soup(
        cls,
        area: Pair | None = None,
        *,
        density: float = 0.5,
        seed: int | None = None,
        rule: str | None = None,
        size: Pair | None = None,
    ) -> Self:
        """Return random cells, as `corelife life --soup` does. Its `comments` have the seed.

        `area` is the soup's width and height. By default it fills the grid, or is 64 × 64 on the plane.
        """
        blank = _placed(native.Pattern(), rule, size)
        whole_grid = [side or PLANE_SOUP_SIDE for side in blank.size]
        width, height = check.pair("area", whole_grid if area is None else area, 1, native.MAX_SOUP_SIDE)
        return cls._of(blank.with_soup(width, height, _density(density), check.seed_or_new(seed)))

    @property
    def name(self) -> str | None:
        """What its file calls it."""
        return self._pattern.name

    @property
    def comments(self) -> list[str]:
        """Its file's lines of free text."""
        return self._pattern.comments

    @property
    def rule(self) -> str:
        """Its rule, with Golly's suffix for a bounded grid, as in `B3/S23:T80,48`."""
        return self._pattern.rule

    @property
    def size(self) -> Pair | None:
        """The width and height of its grid, or None on the plane."""
        return self._pattern.size if any(self._pattern.size) else None

    @property
    def generation(self) -> int:
        """The generation that it is at."""
        return self._pattern.generation

    @property
    def population(self) -> int:
        """The number of its live cells."""
        return self._pattern.population

    @property
    def bounds(self) -> Window | None:
        """The left, top, width and height of its live cells, or None if it has none."""
        edges = self._pattern.edges
        return edges and (edges[0], edges[1], edges[2] - edges[0] + 1, edges[3] - edges[1] + 1)

    def advance(
        self, generations: int = 1, *, engine: str | None = None, memory: int | None = None, jobs: int | None = None
    ) -> Self:
        """Return the pattern after some generations. The GIL is released, and Ctrl-C raises KeyboardInterrupt.

        Args:
            generations: Up to 2**128 - 1.
            engine: `dense`, `change-list` or `hashlife`. By default, the best for the job. All give the same result.
            memory: About the most bytes that the engine may take before it raises MemoryError. 1 GiB by default.
            jobs: The cores to use on a large torus. By default, all.
        """
        count = check.whole("generations", generations, 0, MOST_GENERATIONS)
        return self._of(self._pattern.advance(count, _run_options(engine, memory, jobs)))

    def analyse(
        self, within: int = 10_000, *, engine: str | None = None, memory: int | None = None, jobs: int | None = None
    ) -> Analysis:
        """Say whether it dies, settles, oscillates or moves within so many generations. See `advance` for the rest."""
        within = check.whole("within", within, 0, MOST_GENERATIONS)
        found = self._pattern.analyse(within, _run_options(engine, memory, jobs))
        return Analysis("unknown", None, None, None, within) if found is None else Analysis(*found, within)

    def census(
        self, within: int = 100_000, *, engine: str | None = None, memory: int | None = None, jobs: int | None = None
    ) -> PatternCensus:
        """Run it until it settles, for so many generations at most, and list its objects. `advance` has the rest."""
        within = check.whole("within", within, 0, MOST_GENERATIONS)
        ending, settled_at, generation, cells, objects = self._pattern.census(
            within, _run_options(engine, memory, jobs)
        )
        return PatternCensus(ending, settled_at, generation, cells, Table(ObjectCount(*each) for each in objects))

    def to_array(self, window: Window | None = None) -> NDArray[np.bool_]:
        """Return whether each cell is alive, as an array of height × width.

        `window` is the left, top, width and height to take. By default it is the whole of a bounded grid, and
        `bounds` on the plane.
        """
        inner = self._pattern
        if window is None:
            window = (*inner.top_left, *inner.size) if all(inner.size) else self.bounds or (0, 0, 0, 0)
        left, top, width, height = check.window("window", window, 0)
        if max(width, 1) * max(height, 1) > MOST_ARRAY_BYTES:
            raise ValueError(f"an array of {width} × {height} would pass the limit of 1 GiB; give a smaller window")
        squares = inner.grid((left, top, left + width - 1, top + height - 1)) if width and height else bytearray()
        return np.frombuffer(squares, np.bool_).reshape(height, width)

    def to_points(self) -> NDArray[np.int64]:
        """Return X and Y of each live cell, in reading order, as an array of population × 2."""
        if 16 * self.population > MOST_ARRAY_BYTES:
            raise ValueError(f"{self.population} points would pass the limit of 1 GiB; take a window with to_array")
        return np.frombuffer(self._pattern.points(), np.int64).reshape(-1, 2)

    def to_text(self, format: str = "rle") -> str:
        """Return it as `rle`, `cells`, `lif` or `mc`. There is a warning if that format leaves something out."""
        text, notes = self._pattern.write(check.text("format", format))
        _warn(notes, 3)
        return text

    def save(self, path: FilePath) -> None:
        """Write it in the format of the file's ending, which `.gz` may follow."""
        file = Path(path)
        is_gzipped = file.suffix.lower() == ".gz"
        text, notes = self._pattern.write(Path(file.stem if is_gzipped else file.name).suffix[1:])
        file.write_bytes(gzip.compress(text.encode()) if is_gzipped else text.encode())
        _warn(notes, 3)

    def png(self, **look: Unpack[Look]) -> Picture:
        """Draw it. See `Look` for the keywords."""
        return Picture(self._pattern.png(CheckedLook(look)))

    def gif(self, generations: int, **look: Unpack[Look]) -> Picture:
        """Draw its next generations as an animation. See `Look` for the keywords."""
        return Picture(
            self._pattern.gif(check.whole("generations", generations, 0, MOST_GENERATIONS), CheckedLook(look))
        )

    def link(self, site: str = native.DEFAULT_SITE) -> str:
        """Return a link that opens it in the browser arena at `site`, or with `open_link`."""
        return self._pattern.link(check.text("site", site))

    def __eq__(self, other: object) -> bool:
        """Patterns are equal if they have the same cells in the same places, and the same rule and grid."""
        if not isinstance(other, Pattern):
            return NotImplemented
        return self.rule == other.rule and self._pattern.has_same_cells(other._pattern)

    def __hash__(self) -> int:
        return hash(self._pattern.hash_of_cells())

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        return f"<Pattern{name}: {self.rule}, generation {self.generation}, population {self.population}>"

    def _repr_png_(self) -> bytes:
        return self._pattern.png(CheckedLook({}))

    def __getstate__(self) -> State:
        return stored(text=self._pattern.write("mc")[0])

    def __setstate__(self, state: State) -> None:
        self._pattern, _ = native.Pattern.read(opened(state)["text"].encode(), None, False, False, 0)


def search_soups(
    soups: int,
    *,
    seed: int | None = None,
    area: Pair = (16, 16),
    density: float = 0.5,
    rule: str | None = None,
    size: Pair | None = None,
    within: int = 100_000,
    jobs: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> SoupSearch:
    """Take the census of many random soups, as `corelife life --search` does. Ctrl-C raises KeyboardInterrupt.

    Args:
        soups: How many. `area`, `density`, `rule` and `size` are as for `Pattern.soup`.
        within: The most generations to run each for.
        jobs: The cores to use, which never change the result. By default, all.
        progress: Is given the soups that are done and their total, several times a second.
    """
    soups = check.whole("soups", soups, 1, 2**40)
    seed = check.seed_or_new(seed)
    area = check.pair("area", area, 1, native.MAX_SOUP_SIDE)
    density = _density(density)
    within = check.whole("within", within, 0, MOST_GENERATIONS)
    report = None if progress is None else lambda done: progress(done, soups)
    blank = _placed(native.Pattern(), rule, size)
    found, lives, others = blank.search(soups, seed, (*area, density), within, _run_options(None, None, jobs), report)
    growing, unsettled = (Soups(count, tuple(seeds)) for count, seeds in others)
    objects = Table(FoundObject(*each, first_seed) for each, first_seed in found)
    return SoupSearch(soups, seed, area, density, objects, Table(Methuselah(*it) for it in lives), growing, unsettled)


def _density(density: float) -> float:
    if not isinstance(density, numbers.Real):
        raise check.wrong_type("density", "a number", density)
    if not 0 <= density <= 1:
        raise ValueError(f"density must be from 0 to 1, not {density}")
    return float(density)


def _read(data: bytes, path: FilePath | None, rule: str | None, size: Pair | None, index: int) -> native.Pattern:
    has_grid = size is not None or (rule is not None and ":" in check.text("rule", rule))
    pattern, notes = native.Pattern.read(data, path, rule is not None, has_grid, check.whole("index", index, 0, 2**32))
    _warn(notes, 4)
    return _placed(pattern, rule, size)


def _placed(pattern: native.Pattern, rule: str | None, size: Pair | None) -> native.Pattern:
    sides = None if size is None else check.pair("size", size, 0, LONGEST_SIDE)
    return pattern.placed(None if rule is None else check.text("rule", rule), sides)


def _run_options(engine: Any, memory: int | None, jobs: int | None) -> native._RunOptions:
    return (
        None if engine is None else check.text("engine", engine),
        check.whole_or_none("memory", memory, 2**20, sys.maxsize),
        check.whole_or_none("jobs", jobs, 1, check.MOST_JOBS),
    )


def _warn(notes: list[str], stacklevel: int) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=stacklevel)
