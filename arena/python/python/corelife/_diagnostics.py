"""What the assembler has to say about a source."""

import json
from dataclasses import dataclass
from typing import Any, Literal

from corelife._results import Result, State, Table, from_json, opened, stored, table


@dataclass(frozen=True)
class Location(Result):
    """A place in a source. Lines and columns count characters from 1, and the end is the first one after it."""

    line: int
    column: int
    end_line: int
    end_column: int
    label: str


@dataclass(frozen=True)
class Diagnostic(Location):
    """An error or a warning, and its place.

    Attributes:
        code: A stable name for the kind of mistake, such as `unknown-mnemonic`.
        help: What to do about it, if there is advice.
        related: Other places that matter.
    """

    severity: Literal["error", "warning"]
    code: str
    message: str
    help: str | None
    related: Table[Location]


def diagnostics_in(text: str) -> Table[Diagnostic]:
    return Table(from_json(Diagnostic, one, related=table(Location, one["related"])) for one in json.loads(text))


class AssemblyError(ValueError):
    """Source does not assemble. `str(error)` is the command line's report, with the lines at fault and no colour.

    Attributes:
        diagnostics: The same errors and warnings as data, in the order of the source.
        source: The text that was refused.
    """

    def __init__(self, message: str, diagnostics: Table[Diagnostic] | None = None, source: str = "") -> None:
        super().__init__(message)
        self.diagnostics: Table[Diagnostic] = diagnostics or Table()
        self.source = source

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, stored(**vars(self))

    def __setstate__(self, state: State) -> None:  # type: ignore[override]
        vars(self).update(opened(state))
