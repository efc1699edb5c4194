"""One grid laid over another, for values that hold over a whole cell: class-based factors and zone codes.

Interpolating them would smear forest into water and shift the mean. Here each target cell is cut into pieces that
lie in one source cell each: exactly where the grids are parallel, and by even subdivision where they are not.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .align import MOST_SOURCE_CELLS, SAME_POSITION, Placement, align
from .grid import Grid, Window
from .layer import Layer

PIECES_PER_SOURCE_CELL = 2  # along each axis, where the grids are not parallel


class Cuts(NamedTuple):
    """The pieces along one axis."""

    cell: np.ndarray  # the target row or column, ascending
    share: np.ndarray  # of that cell
    source: np.ndarray  # the row or column to read


class Pieces(NamedTuple):
    window: Window
    values: np.ndarray  # by piece down and piece across
    down: Cuts
    across: Cuts

    def pooled(self, values: np.ndarray) -> np.ndarray:
        """The area-weighted sum over each target cell."""
        for axis, cuts in enumerate((self.down, self.across)):
            firsts = np.flatnonzero(np.diff(cuts.cell, prepend=-1))
            values = np.add.reduceat(values * np.expand_dims(cuts.share, 1 - axis), firsts, axis)
        return values


def overlay(layer: Layer, grid: Grid) -> Callable[[Window], Iterator[Pieces]]:
    """Cuts a window of `grid` by the cells of a single-band layer, in parts that fit in memory."""
    placement = Placement.between(layer, grid)
    if placement.linear is None:
        down, across = (max(math.ceil(PIECES_PER_SOURCE_CELL * ratio - 0.01), 1) for ratio in placement.ratios)
        layer = align(_as_point_samples(layer), grid.subdivided(down, across))
        col0, row0, col_step, row_step = 0.0, 0.0, float(across), float(down)
    else:
        layer = placement.layer
        col0, row0, col_step, row_step = placement.linear
    side = max(int(math.sqrt(MOST_SOURCE_CELLS / ((abs(row_step) + 1) * (abs(col_step) + 1)))), 1)

    def pieces(window: Window) -> Iterator[Pieces]:
        for part in window.blocks(side):
            rows, cols = _cuts(part.rows, row0, row_step), _cuts(part.cols, col0, col_step)
            top, left = int(rows.source.min()), int(cols.source.min())
            cells = layer.read(Window(top, left, int(np.ptp(rows.source)) + 1, int(np.ptp(cols.source)) + 1))[0]
            yield Pieces(part, cells.take(rows.source - top, 0).take(cols.source - left, 1), rows, cols)

    return pieces


def area_mean(layer: Layer, grid: Grid) -> Layer:
    """A single-band layer on `grid`, as each cell's area-weighted mean. Missing where under half of it has data."""
    if layer.grid == grid or Placement.between(layer, grid).whole_cell_shift() is not None:
        return align(layer, grid)
    pieces = overlay(layer, grid)

    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        means = np.empty(window.shape, np.float32)
        for part in pieces(window):
            missing = np.isnan(part.values)
            if missing.any():
                known = part.pooled(~missing)
                mean = part.pooled(np.where(missing, 0, part.values)) / np.where(known > 0.5 - 1e-6, known, np.nan)
            else:
                mean = part.pooled(part.values)
            means[part.window.shifted(-window.row, -window.col).slices] = mean
        return np.array([means] * len(picks))

    return Layer(layer.label, grid, layer.described(categorical=False).bands, source)


def _as_point_samples(layer: Layer) -> Layer:
    """`align` takes the nearest cell for categories."""
    return layer.described(categorical=True)


def _cuts(cells: np.ndarray, origin: float, step: float) -> Cuts:
    """Target cell `n` starts at the source position `origin + n * step`."""
    borders = np.arange(cells[0], cells[-1] + 2)
    low, high = sorted(origin + borders[[0, -1]] * step)
    others = (np.arange(math.ceil(low), math.floor(high) + 1) - origin) / step
    apart = np.abs(others - np.rint(others)) * max(abs(step), 1) > SAME_POSITION
    breaks = np.union1d(borders, others[apart])
    middles = (breaks[:-1] + breaks[1:]) / 2
    return Cuts(middles.astype(np.intp), np.diff(breaks), np.floor(origin + middles * step).astype(np.intp))
