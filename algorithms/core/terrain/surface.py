"""Slope and aspect.

Reference: Horn (1981), Hill shading and the reflectance map, Proceedings of the IEEE 69.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from ..raster.band import FORMULA, Band
from ..raster.engine import blockwise
from ..raster.grid import Window
from ..raster.ground import CellSize, cell_size, grid_north
from ..raster.layer import Layer
from ..raster.recent import remembered_around

DEGREES = np.float32(180) / np.float32(np.pi)  # multiplying is several times quicker than np.degrees
HORN = {FORMULA: "Horn (1981), 3 x 3 cells, in ground metres"}
ATTRIBUTES = {
    "elevation": Band("elevation", "m"),
    "slope": Band("slope", "degrees", tags=HORN),
    "slope_percent": Band("slope_percent", "%", tags=HORN),
    "aspect": Band("aspect", "degrees clockwise from north", tags=HORN),
    "northness": Band("northness", tags={FORMULA: "sin(slope) cos(aspect)"}),
    "eastness": Band("eastness", tags={FORMULA: "sin(slope) sin(aspect)"}),
}
DEFAULT_ATTRIBUTES = ("elevation", "slope")


def terrain(heights: Layer, names: Sequence[str] = DEFAULT_ATTRIBUTES) -> Layer:
    """The named `ATTRIBUTES` of heights in metres."""
    turn = np.float32(np.radians(grid_north(heights.grid)))

    def attributes(window: Window, cells: np.ndarray) -> list[np.ndarray]:
        east, north = gradient(cells[0], cell_size(heights.grid, window))
        rise = np.sqrt(east * east + north * north)

        def facing() -> np.ndarray:
            return np.arctan2(-east, -north) + turn

        formulas: dict[str, Callable[[], np.ndarray]] = {
            "elevation": lambda: cells[0, 1:-1, 1:-1],
            "slope": lambda: np.arctan(rise) * DEGREES,
            "slope_percent": lambda: 100 * rise,
            "aspect": lambda: np.where(rise > 0, np.degrees(facing()) % 360, np.nan),
            "northness": lambda: np.sin(np.arctan(rise)) * np.cos(facing()),
            "eastness": lambda: np.sin(np.arctan(rise)) * np.sin(facing()),
        }
        return [formulas[name]() for name in names]

    return blockwise(attributes, remembered_around(heights), [ATTRIBUTES[name] for name in names], halo=1)


def gradient(heights: np.ndarray, cell: CellSize) -> tuple[np.ndarray, np.ndarray]:
    """Metres of rise per metre towards the grid's right and top, for heights with a halo of one cell."""
    dx, dy, skew = (np.asarray(part, np.float32) for part in cell)
    right, down = _rise_per_column(heights) / dx, _rise_per_column(heights.T).T / dy
    if skew.any():
        down = (down - right * skew) / np.sqrt(1 - skew * skew)
    return right, -down


def _rise_per_column(heights: np.ndarray) -> np.ndarray:
    """Horn's weights, with one-sided differences beside missing cells, so that a plane is exact up to its edge."""
    across = heights[:, 2:] - heights[:, :-2]
    rise = 2.0 * across[1:-1]
    rise += across[:-2]
    rise += across[2:]
    rise *= 1 / 8
    missing = np.isnan(heights[1:-1, 1:-1])
    beside_gap = np.isnan(rise) & ~missing
    if beside_gap.any():
        row, col = np.divmod(np.flatnonzero(beside_gap), rise.shape[1])
        left, middle, right = (heights[row + np.arange(3)[:, None], col + step] for step in range(3))
        by_row = (right - left) / 2
        by_row = np.where(np.isnan(by_row), np.fmax(right - middle, middle - left), by_row)
        weights = np.where(np.isnan(by_row), 0, [[1], [2], [1]])
        rise[row, col] = np.nansum(by_row * weights, axis=0) / np.maximum(weights.sum(axis=0), 1)
    rise[missing] = np.nan
    return rise
