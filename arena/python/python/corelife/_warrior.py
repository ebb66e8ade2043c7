"""Warriors: from source, from files, and built in."""

from __future__ import annotations

import functools
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Self, Unpack, cast

from _corelife import native
from corelife import _arguments as check
from corelife._arguments import FilePath, Pair, Settings
from corelife._diagnostics import AssemblyError, Diagnostic, diagnostics_in
from corelife._drawing import svg
from corelife._results import State, Table, opened, stored

Constants = Mapping[str, int | Pair]
# `text` and the default name, `file` and its path, or `built-in` and its name.
Origin = tuple[str, str]


class Warrior:
    """An assembled warrior, with its source. It never changes, so it can be hashed, pickled and shared by threads.

    Source may use the settings, as in `WIDTH/2`, so a battle with other settings assembles it again for those.

    Args:
        source: CoreLife source, in rows or in boxes.
        name: What it is called, unless the source has a `.name`.
        constants: Values to use in place of those of its `.const` lines: numbers, or pairs of them.
        **settings: Those for which it is first assembled. By default, those of its `.preset`.

    Raises:
        AssemblyError: If the source has a mistake.
    """

    def __init__(
        self,
        source: str | bytes,
        *,
        name: str = "warrior",
        constants: Constants | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        text = native.decode(check.content("source", source))
        origin = ("text", check.text("name", name))
        self._load(text, origin, constants, _settings_of_source(text, settings))

    @classmethod
    def from_file(cls, path: FilePath, *, constants: Constants | None = None, **settings: Unpack[Settings]) -> Self:
        """Assemble a `.cl` file. With no `.name`, the warrior is called after the file."""
        text = native.decode(check.read(path, native.MAX_SOURCE_BYTES))
        return cls._of(text, ("file", os.fsdecode(path)), constants, _settings_of_source(text, settings))

    @classmethod
    def _of(cls, text: str, origin: Origin, constants: Constants | None, settings: native.Settings) -> Self:
        warrior = cls.__new__(cls)
        warrior._load(text, origin, constants, settings)
        return warrior

    def _load(self, text: str, origin: Origin, constants: Constants | None, settings: native.Settings) -> None:
        self._text = text
        self._origin = origin
        self._settings = settings
        self._overrides = {} if constants is None else _checked(constants)
        self._entrant = self._latest = self._assemble(settings)
        known = [name for name, _, _ in self._entrant.constants()] if self._overrides else []
        for name in self._overrides:
            if name.lower() not in map(str.lower, known):
                check.refuse_name(f"constant of {self.name}", name, known)

    def _assemble(self, settings: native.Settings) -> native.Entrant:
        defines = [f"{name}={value}" for name, value in self._overrides.items()]
        entrant, diagnostics, report = native.assemble(self._text, self._origin, defines, settings)
        if entrant is None:
            raise AssemblyError(report, diagnostics_in(diagnostics), self._text)
        return entrant

    def _for(self, settings: native.Settings) -> native.Entrant:
        """Return it assembled for these settings. The latest is kept, since a search uses the same ones throughout."""
        entrant = self._latest
        if not entrant.suits(settings):
            entrant = self._latest = self._entrant if self._entrant.suits(settings) else self._assemble(settings)
        return entrant

    @property
    def name(self) -> str:
        """Its `.name`, or else the name that it was given."""
        return self._entrant.name

    @property
    def author(self) -> str | None:
        """Its `.author`."""
        return self._entrant.author

    @property
    def strategy(self) -> str:
        """Its `.strategy` lines."""
        return self._entrant.strategy

    @property
    def preset(self) -> str | None:
        """Its `.preset`: the game that it is meant for."""
        return self._entrant.preset

    @property
    def source(self) -> str:
        """Its source, with any constants that were given written in."""
        return self._entrant.standalone_source() if self._overrides else self._text

    @property
    def load_form(self) -> str:
        """Source for the same program, with every name and expression worked out."""
        return self._entrant.load_form()

    @property
    def fingerprint(self) -> str:
        """What tells its program from others, whatever the source looks like."""
        return self._entrant.fingerprint()

    @property
    def warnings(self) -> Table[Diagnostic]:
        """What the assembler doubts in it."""
        return diagnostics_in(self._entrant.warnings(self._settings))

    @property
    def constants(self) -> dict[str, int | Pair | None]:
        """The value of each `.const`. One that depends on the cell that uses it has None."""
        return {name: value for name, value, _ in self._entrant.constants()}

    @property
    def ranges(self) -> dict[str, range]:
        """The values that each constant with a range may be tuned to."""
        return {name: range(ends[0], ends[1] + 1) for name, _, ends in self._entrant.constants() if ends}

    def with_constants(self, /, **constants: int | Pair) -> Self:
        """Return the same warrior with other values for some constants, which may lie outside their ranges."""
        replaced = {name.lower() for name in constants}
        kept = {name: value for name, value in self._overrides.items() if name.lower() not in replaced}
        return self._of(self._text, self._origin, kept | constants, self._settings)

    def _identity(self) -> tuple[str, str]:
        return self.name, self.source

    def __eq__(self, other: object) -> bool:
        """Warriors are equal if their names and sources are. To compare programs, use `fingerprint`."""
        return self._identity() == other._identity() if isinstance(other, Warrior) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"<Warrior {self._entrant.shown_name!r}>"

    def _repr_svg_(self) -> str:
        return svg(self._entrant)

    def __getstate__(self) -> State:
        settings = self._settings.keywords()
        return stored(source=self._text, origin=self._origin, constants=self._overrides, settings=settings)

    def __setstate__(self, state: State) -> None:
        fields = opened(state)
        self._load(fields["source"], fields["origin"], fields["constants"], native.Settings(fields["settings"]))


def _settings_of_source(text: str, keywords: Settings) -> native.Settings:
    return native.Settings({"preset": native.preset_of(text), **keywords})


def settings_of(warriors: list[Warrior], keywords: Settings) -> native.Settings:
    """Return the settings for scoring these warriors: with no `preset` given, those of the one that they all name."""
    presets = {warrior.preset for warrior in warriors}
    return native.Settings({"preset": presets.pop() if len(presets) == 1 else None, **keywords})


def presets() -> dict[str, Settings]:
    """Return the settings of each preset, by its name."""
    return {name: cast(Settings, native.Settings({"preset": name}).keywords()) for name in native.preset_names()}


def _checked(constants: Constants) -> dict[str, int | Pair]:
    def number_or_pair(name: str, value: object) -> int | Pair:
        convert = check.whole if isinstance(value, numbers.Number | str | None) else check.pair
        return convert(f"the constant {name}", value, -(2**63), 2**63 - 1)

    if not isinstance(constants, Mapping):
        raise check.wrong_type("constants", "a mapping from names to values", constants)
    return {check.text("a constant's name", name): number_or_pair(name, value) for name, value in constants.items()}


def built_in(name: str) -> Warrior:
    """Return the built-in warrior with this name, in any letter case."""
    return _built_in(check.text("name", name).lower())


@functools.cache
def _built_in(name: str) -> Warrior:
    source = native.built_in_source(name)
    if source is None:
        check.refuse_name("built-in", name, native.built_in_names())
    return Warrior._of(source, ("built-in", name), None, _settings_of_source(source, {}))


def built_ins(preset: str = "standard") -> list[Warrior]:
    """Return the built-in warriors of a preset, in alphabetical order. A later release may have more."""
    return opponents_in(None, native.Settings({"preset": preset}))


def one_warrior(name: str, value: object) -> Warrior:
    if not isinstance(value, Warrior):
        raise check.wrong_type(name, "a Warrior, as from Warrior(source) or built_in(name)", value)
    return value


def warriors_in(name: str, values: Iterable[Warrior] | Warrior) -> list[Warrior]:
    """Return a list of the warriors, of which there may be one alone."""
    if isinstance(values, Warrior):
        return [values]
    warriors = list(values) if type(values) is list else check.listed(name, values, "warriors")
    for place, warrior in enumerate(warriors):
        if not isinstance(warrior, Warrior):
            one_warrior(f"{name}[{place}]", warrior)
    return warriors


def opponents_in(values: Iterable[Warrior] | Warrior | None, settings: native.Settings) -> list[Warrior]:
    if values is None:
        return [_built_in(name) for name in native.opponent_names(settings)]
    opponents = warriors_in("opponents", values)
    if not opponents:
        raise ValueError("opponents is empty; leave it out to fight the built-ins")
    return opponents


def entrants(warriors: list[Warrior], settings: native.Settings) -> list[native.Entrant]:
    return [warrior._for(settings) for warrior in warriors]
