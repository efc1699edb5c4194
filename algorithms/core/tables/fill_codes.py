"""Numbers that mark a missing value in a table or an attribute."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .cells import NO_NUMBER, folded, number

FILL_CODES = frozenset((-999, -999.9, -999.99, -9999, -9999.9, -9999.99, -32767, -32768, -99999, -999999, -(2**31)))
MAX_MAGNITUDE = 1e30  # the extremes of Float32 and Float64, and netCDF's default fill, are larger
# These are also valid measurements, so they are fill codes only as outliers of their column.
OUTLIER_FILL_CODES = (-99, -99.9, 999, 999.9, 9999, 9999.9, 32767, 65535, 99999, 999999)
MIN_OUTLIER_RATIO = 10


def is_fill_code(cell: Any) -> bool:
    value = number(cell)
    # Rounding removes the error of a Float32 field.
    return value is not None and (round(value, 3) in FILL_CODES or abs(value) > MAX_MAGNITUDE)


def is_missing_value(cell: Any) -> bool:
    return folded(cell) in NO_NUMBER or is_fill_code(cell)


def mask_fill_codes(cells: Sequence[Any]) -> list[Any]:
    """Return `cells` with None in place of each fill code."""
    fill_cells = set(filter(is_fill_code, set(cells)))
    return [None if cell in fill_cells else cell for cell in cells]


def mask_outlier_fill_codes(values: np.ndarray) -> np.ndarray:
    """Return continuous `values` with NaN in place of each of `OUTLIER_FILL_CODES` that the other values rule out.

    A code is ruled out if it exceeds their magnitude by `MIN_OUTLIER_RATIO`, or is the only negative value.
    """
    is_candidate = np.isin(np.round(values, 3), OUTLIER_FILL_CODES)
    other_values = values[~is_candidate & ~np.isnan(values)]
    if not other_values.any():
        return values
    is_outlier = np.abs(values) > MIN_OUTLIER_RATIO * np.abs(other_values).max()
    return np.where(is_candidate & (is_outlier | ((values < 0) & (other_values.min() >= 0))), np.nan, values)
