"""A factor's value for each class, from a user's table or a preset."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import UserError, listing
from ..raster.band import code_text
from ..raster.legends import Key, key_of
from ..tables.cells import NO_NUMBER, NODATA, bare, folded, number
from ..tables.headings import CODE_HEADINGS, NAME_HEADINGS
from ..tables.table import UNNAMED, Table

FACTORS = ("c", "p", "k")

LONG_NAMES = {"c": "cover(management)?", "p": "(support)?practice", "k": "(soil)?erodibility"}


class Entry(NamedTuple):
    row: int
    value: float | None  # None where it is not filled in, NaN for nodata


@dataclass(frozen=True)
class LookupTable:
    table: Table
    factor: str
    keys: int  # the column of codes, or else of names
    names: int | None  # a column of names beside the codes
    values: Sequence[float | None]
    source: str  # for the record, in the result's formula
    preset: str = ""

    @classmethod
    def from_table(cls, table: Table, factor: str = "c", key_field: str = "", value_field: str = "") -> LookupTable:
        others = list(range(len(table.names)))
        chosen = table.column(key_field) if key_field else None
        column = table.column(value_field) if value_field else _value_column(table, factor, chosen)
        if column == chosen:
            raise UserError(f"KEY_FIELD and VALUE_FIELD are both '{key_field}'. Choose two different columns.")
        others.remove(column)
        keys, names = _key_columns(table, others) if chosen is None else (chosen, None)
        source = f"{table.label}, column '{table.names[column]}'"
        lookup = cls(table, factor, keys, names, _values(table, factor, column, keys), source)
        lookup.entries(keys)
        return lookup

    def find_practice_table(self) -> LookupTable | None:
        """Return the same table's column of P, as in InVEST's usle_p, with 1 for an empty cell. None if it has none."""
        column = _by_heading(self.table, list(range(len(self.table.names))), [_get_heading_pattern("p")], "")
        if self.factor != "c" or column is None:
            return None
        values = [1.0 if value is None else value for value in _values(self.table, "p", column, self.keys)]
        source = f"{self.table.label}, column '{self.table.names[column]}'"
        return replace(self, factor="p", values=values, source=source)

    def key_list(self, column: int) -> list[Key]:
        """One for each row, and empty for a row without one."""
        return [key_of(text) for text in self.table.texts(column)]

    def entries(self, column: int) -> dict[Key, Entry]:
        entries: dict[Key, Entry] = {}
        for row, (key, value) in enumerate(zip(self.key_list(column), self.values)):
            first = entries.get(key)
            if key != "" and (first is None or first.value is None):
                entries[key] = Entry(row, value)
            elif first is not None and value is not None and str(first.value) != str(value):
                raise UserError(
                    f"{self.table.label} gives class '{self.table.texts(column)[row]}' two values: {first.value:g} in "
                    f"{self.table.row_name(first.row)} and {value:g} in {self.table.row_name(row)}. Keep one of them."
                )
        return entries


def _values(table: Table, factor: str, column: int, keys: int) -> list[float | None]:
    values: list[float | None] = []
    numbers = table.numbers(column, NO_NUMBER | {NODATA}).tolist()
    for row, (value, cell, key) in enumerate(zip(numbers, table.columns[column], table.columns[keys])):
        if math.isnan(value):
            values.append(math.nan if folded(cell) == NODATA else None)
        elif 0 <= value <= 1 or not folded(key):
            values.append(value)
        else:
            raise UserError(
                f"{table.label}, {table.row_name(row)}, column '{table.names[column]}': {factor.upper()} must be "
                f"between 0 and 1, not {code_text(value)}. Correct the value, or choose another column as VALUE_FIELD."
            )
    return values


def _get_heading_pattern(factor: str) -> str:
    return rf"(r?usle)?(fa[ck]tor|facteur)?({factor}|{LONG_NAMES[factor]}(?=fa))(fa[ck](tor)?)?{factor}?(r?usle|value)?"


def _value_column(table: Table, factor: str, keys: int | None) -> int:
    columns = [column for column in range(len(table.names)) if column != keys]
    found = _by_heading(table, columns, (_get_heading_pattern(factor), "factor|value"), "VALUE_FIELD")
    if found is None and len(table.names) == 2 and all(map(UNNAMED.fullmatch, table.names)):
        found = columns[-1]
    if found is None:
        raise UserError(
            f"{table.label} has no column that is plainly {factor.upper()}. Its columns are: "
            f"{listing(table.names, 30)}. Call one of them '{factor}', or choose it as VALUE_FIELD."
        )
    return found


def _key_columns(table: Table, columns: list[int]) -> tuple[int, int | None]:
    coded = [column for column in columns if _holds_codes(table, column)]
    worded = [column for column in columns if column not in coded and any(map(folded, table.columns[column]))]
    codes = _by_heading(table, coded, CODE_HEADINGS, "KEY_FIELD")
    if codes is None:
        codes = _by_heading(table, worded, CODE_HEADINGS[:2], "KEY_FIELD")
    names = _by_heading(table, worded, NAME_HEADINGS, "KEY_FIELD" if codes is None else "")
    if codes is not None:
        return codes, names
    if names is not None:
        return names, None
    if len(coded + worded) == 1:
        return (coded + worded)[0], None
    raise UserError(
        f"{table.label} has no column that plainly holds the classes. Its columns are: {listing(table.names, 30)}. "
        "Call one of them 'code' or 'name', or choose it as KEY_FIELD."
    )


def _holds_codes(table: Table, column: int) -> bool:
    cells = [cell for cell in table.columns[column] if folded(cell)]
    return bool(cells) and 2 * sum(number(cell) is not None for cell in cells) >= len(cells)


def _by_heading(table: Table, columns: list[int], patterns: Sequence[str], parameter: str) -> int | None:
    """Two equally likely columns are an error, where there is a parameter to settle it."""
    headings = {column: bare(table.names[column]) for column in columns}
    for pattern in patterns:
        found = [column for column, heading in headings.items() if re.fullmatch(pattern, heading)]
        if len(found) > 1 and parameter:
            rivals = listing(f"'{table.names[column]}'" for column in found)
            raise UserError(f"{table.label}: any of the columns {rivals} may be meant. Choose one as {parameter}.")
        if found:
            return found[0]
    return None
