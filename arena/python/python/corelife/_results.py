"""What results have in common: pickles with a version, and pandas tables."""

from __future__ import annotations

import dataclasses
import importlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas

PICKLE_VERSION = 1

State = tuple[int, dict[str, Any]]
Row = dict[str, Any]


def stored(**fields: Any) -> State:
    return PICKLE_VERSION, fields


def opened(state: State) -> dict[str, Any]:
    if state[0] > PICKLE_VERSION:
        raise ValueError(f"this pickle was made by a newer CoreLife: it has version {state[0]} of the format")
    return state[1]


def data_frame(data: Any, **options: Any) -> pandas.DataFrame:
    try:
        module = importlib.import_module("pandas")
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError("tables need pandas: pip install pandas", name=error.name) from error
    frame: pandas.DataFrame = module.DataFrame(data, **options)
    return frame


@dataclasses.dataclass(frozen=True)
class Result:
    """Plain data, whose fields are named as in the command line's JSON."""

    def to_pandas(self) -> pandas.DataFrame:
        """Return it as a table."""
        return data_frame(list(self._rows()))

    def _rows(self) -> Iterator[Row]:
        yield self._row()

    def _row(self, *left_out: str) -> Row:
        row = {name: value for name, value in vars(self).items() if name not in left_out}
        if "interval" in row:
            row["low"], row["high"] = row.pop("interval")
        return row

    def __getstate__(self) -> State:
        return stored(**vars(self))

    def __setstate__(self, state: State) -> None:
        vars(self).update(opened(state))


AnyResult = TypeVar("AnyResult", bound=Result)


class Table(list[AnyResult]):
    """A list of results that turns into one pandas table."""

    def to_pandas(self) -> pandas.DataFrame:
        """Return the rows of all the results. An `interval` becomes the columns `low` and `high`."""
        return data_frame([row for result in self for row in result._rows()])


def from_json(kind: type[AnyResult], fields: dict[str, Any], **changed: Any) -> AnyResult:
    """Return the result that a JSON object describes. Its lists become tuples, and fields it lacks are passed over."""
    known = {field.name: fields.get(field.name) for field in dataclasses.fields(kind)}
    return kind(**{name: tuple(value) if isinstance(value, list) else value for name, value in known.items()} | changed)


def table(kind: type[AnyResult], objects: list[dict[str, Any]]) -> Table[AnyResult]:
    return Table(from_json(kind, fields) for fields in objects)
