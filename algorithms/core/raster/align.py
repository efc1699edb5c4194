"""Any layer on any grid, resampled as it is read.

Quantities are interpolated bilinearly, or averaged where the target's cells are much larger. Categories take the
nearest cell, which keeps every class's area on average; the mode would erase narrow classes such as roads and scars.

This is numpy rather than GDAL's warper because it works on computed layers too, sees missing cells as the rest of
the core does, and gives the same value whichever block a cell is read in.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import UserError
from .crs import transformation_error
from .grid import Grid, Window
from .lattice import at_cell_centres
from .layer import Layer
from .longitudes import extend_across_seam, get_column_period, locate_in_source

SAME_POSITION = 1e-3  # of a cell
AVERAGE_FROM = 1.5  # source cells per target cell
MOST_SOURCE_CELLS = 2_000_000  # read at once

Sampler = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def align(layer: Layer, grid: Grid) -> Layer:
    if layer.grid == grid:
        return layer
    placement = Placement.between(layer, grid)
    shift = placement.whole_cell_shift()
    if shift is not None:
        read = placement.layer.read
        return Layer(layer.label, grid, layer.bands, lambda window, picks: read(window.shifted(*shift), picks))

    down, across = (int(np.ceil(ratio - 0.01)) if ratio >= AVERAGE_FROM else 1 for ratio in placement.ratios)
    fine = Placement.between(layer, grid.subdivided(down, across)) if down * across > 1 else None
    is_codes = [
        _looks_like_codes(layer, index) if band.categorical is None else band.categorical
        for index, band in enumerate(layer.bands)
    ]

    def resample(window: Window, picks: Sequence[int], codes: bool) -> np.ndarray:
        if codes or fine is None:
            return placement.sample(window, picks, _nearest if codes else _bilinear)
        parts = Window(window.row * down, window.col * across, window.height * down, window.width * across)
        return _average(fine.sample(parts, picks, _nearest), down, across)

    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        if window.height * window.width * down * across > MOST_SOURCE_CELLS and max(window.shape) > 1:
            axis = int(window.width > window.height)
            return np.concatenate([source(half, picks) for half in _halves(window, axis)], axis=axis + 1)
        kinds = {is_codes[pick] for pick in picks}
        if len(kinds) == 1:
            return resample(window, picks, kinds.pop())
        return np.concatenate([resample(window, [pick], is_codes[pick]) for pick in picks])

    return Layer(layer.label, grid, layer.bands, source)


@dataclass(frozen=True)
class Placement:
    """Where the cells of `grid` fall among the cells of `layer`."""

    layer: Layer
    grid: Grid
    ratios: tuple[float, float]  # source cells per target cell, down and across
    linear: tuple[float, float, float, float] | None  # source column and row at the origin, and their steps

    @classmethod
    def between(cls, layer: Layer, grid: Grid) -> Placement:
        layer = extend_across_seam(layer, grid)
        col, row = grid.probes()
        source_col, source_row = locate_in_source(grid, layer.grid, col, row)
        if np.isnan(source_col).all():
            raise transformation_error(layer.label, layer.grid.crs, grid.crs)
        if not (_spans(source_col, layer.grid.width) and _spans(source_row, layer.grid.height)):
            raise UserError(f"{layer.label} does not overlap the working area. Check its extent and its CRS.")
        down, across = (
            float(np.nanmedian(np.hypot(np.diff(source_col, axis=axis), np.diff(source_row, axis=axis))))
            / (grid.shape[axis] / (len(col) - 1))
            for axis in (0, 1)
        )
        col0, row0 = source_col[0, 0], source_row[0, 0]
        col_step, row_step = (source_col[0, -1] - col0) / grid.width, (source_row[-1, 0] - row0) / grid.height
        misfit = np.hypot(col0 + col * col_step - source_col, row0 + row * row_step - source_row).max()
        return cls(layer, grid, (down, across), (col0, row0, col_step, row_step) if misfit < SAME_POSITION else None)

    def whole_cell_shift(self) -> tuple[int, int] | None:
        """Rows and columns, where the two grids have the same cells."""
        if self.linear is None:
            return None
        col0, row0, col_step, row_step = self.linear
        drift = (col_step - 1) * self.grid.width, (row_step - 1) * self.grid.height
        same = np.abs([col0 - round(col0), row0 - round(row0), *drift]).max() < SAME_POSITION
        return (round(row0), round(col0)) if same else None

    def sample(self, window: Window, picks: Sequence[int], sampler: Sampler) -> np.ndarray:
        if self.linear is None:
            col, row = at_cell_centres(lambda c, r: locate_in_source(self.grid, self.layer.grid, c, r), window)
        else:
            col0, row0, col_step, row_step = self.linear
            col, row = col0 + (window.cols[None] + 0.5) * col_step, row0 + (window.rows[:, None] + 0.5) * row_step
        col, row = _snapped(col, self.layer.grid.width), _snapped(row, self.layer.grid.height)
        top, left = int(np.floor(row.min())) - 1, int(np.floor(col.min())) - 1
        needed = Window(top, left, int(row.max()) + 2 - top, int(col.max()) + 2 - left)
        return sampler(self.layer.read(needed, picks), col - left, row - top)


def _spans(positions: np.ndarray, size: int) -> bool:
    return bool(np.nanmax(positions) > SAME_POSITION and np.nanmin(positions) < size - SAME_POSITION)


def _snapped(positions: np.ndarray, size: int) -> np.ndarray:
    """Rounded so that float noise cannot decide a tie, with positions off the source moved just outside it."""
    return np.rint(np.fmin(np.fmax(positions, -1), size + 1) * 2**20) / 2**20


def _halves(window: Window, axis: int) -> tuple[Window, Window]:
    row, col, height, width = window
    if axis:
        return Window(row, col, height, width // 2), Window(row, col + width // 2, height, width - width // 2)
    return Window(row, col, height // 2, width), Window(row + height // 2, col, height - height // 2, width)


def _gather(cells: np.ndarray, col: np.ndarray, row: np.ndarray) -> np.ndarray:
    if col.shape[0] == 1 and row.shape[1] == 1:
        return cells.take(row[:, 0], axis=1).take(col[0], axis=2)
    return cells.reshape(len(cells), -1).take(row * cells.shape[2] + col, axis=1)


def _nearest(cells: np.ndarray, col: np.ndarray, row: np.ndarray) -> np.ndarray:
    return _gather(cells, col.astype(np.intp), row.astype(np.intp))


def _bilinear(cells: np.ndarray, col: np.ndarray, row: np.ndarray) -> np.ndarray:
    """Missing where the nearest cell is; other missing neighbours carry no weight."""
    left, top = (col - 0.5).astype(np.intp), (row - 0.5).astype(np.intp)
    across, down = (col - 0.5 - left).astype(cells.dtype), (row - 0.5 - top).astype(cells.dtype)

    def blend(first: np.ndarray, second: np.ndarray, weight: np.ndarray) -> np.ndarray:
        mixed = first + (second - first) * weight
        np.copyto(mixed, np.fmax(first, second), where=np.isnan(mixed))
        return mixed

    upper, lower = (blend(_gather(cells, left, r), _gather(cells, left + 1, r), across) for r in (top, top + 1))
    values = blend(upper, lower, down)
    if np.isnan(cells).any():
        values[np.isnan(_nearest(cells, col, row))] = np.nan
    return values


def _average(parts: np.ndarray, down: int, across: int) -> np.ndarray:
    """Missing where less than half of a cell has data."""
    valid = ~np.isnan(parts)

    def pooled(values: np.ndarray) -> np.ndarray:
        rows = sum((values[:, step::down] for step in range(1, down)), values[:, ::down].astype(np.float64))
        return sum((rows[:, :, step::across] for step in range(1, across)), rows[:, :, ::across])

    count = pooled(valid)
    return (pooled(np.where(valid, parts, 0)) / np.where(2 * count >= down * across, count, np.nan)).astype(parts.dtype)


def _looks_like_codes(layer: Layer, index: int) -> bool:
    """Whole numbers in patches, or a few that jump about. Taking a quantity for codes costs only some smoothness."""
    grid = layer.grid
    cells = layer.read(Window(grid.height // 2, grid.width // 2, 0, 0).grown(128), [index])[0]
    values = cells[~np.isnan(cells)]
    if layer.bands[index].unit or (values != np.rint(values)).any():
        return False
    steps = [np.abs(step[~np.isnan(step)]) for step in (np.diff(cells, axis=0), np.diff(cells, axis=1))]
    if all(np.count_nonzero(step) <= step.size / 2 for step in steps):
        return True
    return len(np.unique(values)) <= 64 and max(step.mean() for step in steps if step.size) > values.std() / 4


def window_under(source: Grid, grid: Grid, margin: int) -> Window:
    """The cells of `source` under `grid`, not clipped to it. All of them, if part of `grid` has no place in its CRS."""
    cols, rows = locate_in_source(grid, source, *grid.probes(65))
    if not np.isfinite(cols + rows).all():
        return source.window.grown(margin)
    if get_column_period(source) and (cols.min() < 0 or cols.max() > source.width):  # across the seam
        cols = np.array([0, source.width])
    top, left = math.floor(rows.min()), math.floor(cols.min())
    return Window(top, left, math.ceil(rows.max()) - top, math.ceil(cols.max()) - left).grown(margin)
