"""Longitudes are periodic: a raster on 0 to 360 degrees and a site at -3 overlap."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .crs import in_degrees, transform
from .grid import Grid, Window
from .layer import Layer

FULL_CIRCLE = 360


def locate_in_source(grid: Grid, source: Grid, col: np.ndarray, row: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Positions on `grid` as columns and rows of `source`, continuous across the seam of its longitudes."""
    grid_x, grid_y = grid.to_map(col, row)
    x, y = transform(grid.crs, source.crs, grid_x, grid_y)
    if (centre := _find_central_longitude(grid, source)) is not None:
        expected = centre
        if _is_geographic(grid.crs):  # it may span the globe
            expected = centre + grid_x - grid.to_map(grid.width / 2, grid.height / 2)[0]
        x = x + FULL_CIRCLE * np.rint((expected - x) / FULL_CIRCLE)
    return source.to_cell(x, y)


def get_column_period(grid: Grid) -> int | None:
    """The number of columns in 360 degrees, for a grid that spans them."""
    if not (grid.is_north_up and _is_geographic(grid.crs)):
        return None
    period = FULL_CIRCLE / grid.transform[1]
    return round(period) if abs(period - round(period)) < 0.05 and 0 < round(period) <= grid.width else None


def extend_across_seam(layer: Layer, grid: Grid) -> Layer:
    """A global layer with its columns repeated as far as `grid` needs. Any other layer is unchanged."""
    period = get_column_period(layer.grid)
    if period is None:
        return layer
    cols = locate_in_source(grid, layer.grid, *grid.probes())[0]
    if np.isnan(cols).all() or (np.nanmin(cols) >= 1 and np.nanmax(cols) <= layer.grid.width - 1):
        return layer
    first_col = math.floor(np.nanmean(cols) - period / 2) - 2

    def read_periodic(window: Window, band_indices: Sequence[int]) -> np.ndarray:
        parts, col, stop = [], first_col + window.col, first_col + window.col + window.width
        while col < stop:
            width = min(stop - col, period - col % period)
            parts.append(layer.read(Window(window.row, col % period, window.height, width), band_indices))
            col += width
        return np.concatenate(parts, axis=2)

    extended_grid = layer.grid.cropped(Window(0, first_col, layer.grid.height, period + 5))
    return Layer(layer.label, extended_grid, layer.bands, read_periodic)


@lru_cache(maxsize=64)
def _is_geographic(crs: str) -> bool:
    return in_degrees(crs)


@lru_cache(maxsize=256)
def _find_central_longitude(grid: Grid, source: Grid) -> float | None:
    """That of `grid`, within 180 degrees of the centre of `source`. None unless `source` is geographic."""
    if not _is_geographic(source.crs):
        return None
    x, y = grid.to_map(np.array([grid.width / 2]), np.array([grid.height / 2]))
    longitude = float(transform(grid.crs, source.crs, x, y)[0][0])
    if math.isnan(longitude):
        return None
    source_longitude = source.to_map(source.width / 2, source.height / 2)[0]
    return longitude + FULL_CIRCLE * round((source_longitude - longitude) / FULL_CIRCLE)
