"""Selection of the rain columns of a gauge table."""

from __future__ import annotations

import re

import numpy as np

from ..errors import UserError, listing
from ..tables.cells import NO_NUMBER, NODATA, bare, folded, number
from ..tables.table import Table

MISSING = NO_NUMBER | {NODATA, "--", "---", "----", "m", "missing", "?", "x"}
RAIN = re.compile(
    r"(?<![a-z])(rain(fall)?|prec(ip[a-z]*)?|prcp|depth|value)(mm)?(?![a-z])|^(p|pp|rr|mm)([ _(\[]+mm.?)?$"
)
NOT_RAIN = re.compile(r"flag|quality|^qc|status|cumul|accum|^(row|f|object)?id$|^index$|^record$|^$")
OTHER_WEATHER = re.compile(r"(?<![a-z])(temp(erature)?|humidity|wind(speed)?|pressure|battery)(?![a-z])")
MIN_CONSTANT_ROWS = 12


def find_rain_columns(table: Table, used_columns: list[int | None]) -> list[int]:
    """Return the columns that are named as rain, or else all numeric columns if they can all be gauges."""

    def is_numeric(column: int) -> bool:
        first_cell = next((cell for cell in table.columns[column] if folded(cell) not in MISSING), None)
        return number(first_cell) is not None

    candidates = [
        index for index, name in enumerate(table.names) if index not in used_columns and not NOT_RAIN.search(bare(name))
    ]
    named_columns = [column for column in candidates if RAIN.search(folded(table.names[column]))]
    columns = named_columns or list(filter(is_numeric, candidates))
    if (
        not columns
        or any(OTHER_WEATHER.search(folded(table.names[column])) for column in columns)
        or (not named_columns and len(columns) > 1 and _has_mixed_variables(table, columns))
    ):
        raise UserError(f"{table.label}: choose the rain as RAIN_FIELDS. Its columns are: {listing(table.names, 30)}.")
    return columns


def _has_mixed_variables(table: Table, columns: list[int]) -> bool:
    """Return whether some of `columns` behave like an identifier, a flag or a continuous variable, and others not."""
    arrays = [values[values >= 0] for values in (table.numbers(column, MISSING) for column in columns)]
    arrays = [values for values in arrays if len(values)]
    dry_fractions = [(values == 0).mean() for values in arrays]
    if min(dry_fractions, default=0) < 0.2 and max(dry_fractions, default=0) > 0.5:
        return True
    is_code = [
        values.max() > 0 and (np.isin(values, (0, 1)).all() or np.ptp(values) == 0)
        for values in arrays
        if len(values) >= MIN_CONSTANT_ROWS
    ]
    return any(is_code) and not all(is_code)
