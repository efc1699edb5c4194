"""A table in memory, whose messages name the row and the column."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import UserError, listing
from .cells import NO_NUMBER, bare, decimal_mark, folded, number, reads_either_way, tidy
from .fill_codes import is_fill_code, mask_outlier_fill_codes
from .writing import unguarded

UNREADABLE = "\ufffd"
ROWS_FOR_DECIMAL_MARK = 200

# What QGIS calls a column without a heading, and offers in its field lists.
UNNAMED = re.compile(r"field_?(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """Rows and columns count from 0, without the header and the empty rows. Cells are text, numbers or None."""

    label: str
    names: Sequence[str]
    columns: Sequence[Sequence[Any]]
    row_numbers: Sequence[int]  # as the user sees them
    row_word: str = "row"
    units: Sequence[str] = ()  # by column, where a row of them follows the header
    titles: Sequence[str] = ()  # the lines above the header

    def __len__(self) -> int:
        return len(self.row_numbers)

    def column(self, name: str) -> int:
        """By heading, whatever its case, spaces and punctuation."""
        found = [index for index, own in enumerate(self.names) if folded(own) == folded(name)]
        found = found or [index for index, own in enumerate(self.names) if bare(own) == bare(name) != ""]
        if len(found) > 1:
            raise UserError(f"{self.label} has {len(found)} columns called '{name}'. Rename all but one.")
        if found:
            return found[0]
        if (unnamed := UNNAMED.fullmatch(name)) and 0 < int(unnamed[1]) <= len(self.names):
            return int(unnamed[1]) - 1
        raise UserError(f"{self.label} has no column '{name}'. Its columns are: {listing(self.names, 30)}.")

    def find(self, headings: Sequence[str]) -> int | None:
        """The column with the earliest of these `bare` headings, if any."""
        own = [bare(name) for name in self.names]
        return next((own.index(heading) for heading in headings if heading in own), None)

    def row_name(self, row: int) -> str:
        return f"{self.row_word} {self.row_numbers[row]}"

    def texts(self, column: int) -> list[str]:
        """Without stray spaces; empty where null."""
        cells = self.columns[column]
        texts = {cell: unguarded(tidy(cell)) for cell in dict.fromkeys(cells)}
        for cell, text in texts.items():
            if UNREADABLE in text:
                raise self._error(column, cell, "is not UTF-8 text. Save the table as 'CSV UTF-8' or as .xlsx")
        return list(map(texts.__getitem__, cells))

    def numbers(self, column: int, missing: frozenset[str] = NO_NUMBER) -> np.ndarray:
        """NaN where a cell is one of the `missing` words or, unless there are none, a fill code such as -9999.

        Decimal commas and grouped thousands are understood.
        """
        cells = self.columns[column]
        values: dict[Any, float] = {}
        for cell in dict.fromkeys(cells):
            value = number(cell)
            if value is None and folded(cell) not in missing:
                raise self._error(column, cell, "is not a number. Write one such as 0.05, with no unit or remark")
            values[cell] = math.nan if value is None or (missing and is_fill_code(value)) else value
        self._refuse_unclear_marks(column, list(values))
        return np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))

    def parse_measurements(self, column: int) -> np.ndarray:
        """`numbers` for a continuous variable, in which an outlier such as 9999 is a fill code too."""
        return mask_outlier_fill_codes(self.numbers(column))

    def strip_percent_signs(self, column: int) -> Table:
        """Return the table with `12 %` as `12` in this column."""
        cells = [cell.strip().rstrip("%") if isinstance(cell, str) else cell for cell in self.columns[column]]
        return replace(self, columns=[*self.columns[:column], cells, *self.columns[column + 1 :]])

    def _refuse_unclear_marks(self, column: int, distinct: list[Any]) -> None:
        """1,234 is a decimal only beside other decimal commas, and 1.234 unless there are only such commas."""
        unclear = [cell for cell in distinct if reads_either_way(cell)]
        if not unclear:
            return
        marks = set(map(decimal_mark, distinct)) - {""}
        marks = marks or {decimal_mark(cell) for cells in self.columns for cell in cells[:ROWS_FOR_DECIMAL_MARK]} - {""}
        for cell in unclear:
            if ("," if "," in cell else ".") not in (marks or {"."}):
                whole, decimal = re.sub("[.,]", "", tidy(cell)), number(cell)
                problem = f"may mean {whole} or {decimal}. Save the table without thousands separators"
                raise self._error(column, cell, f"{problem} and with decimal points")

    def _error(self, column: int, cell: Any, problem: str) -> UserError:
        row = self.row_name(self.columns[column].index(cell))
        return UserError(f"{self.label}, {row}, column '{self.names[column]}': '{tidy(cell)}' {problem}.")
