"""Detects files whose ground class lies above other returns, as when a provider swaps classes 1 and 2."""

from __future__ import annotations

import math

import numpy as np

from ..job import Job
from ..raster.grid import Grid, Window
from .cloud import Cloud
from .ground_survey import PAGE, Centroids, Extremes
from .tiles import Tile

RADIUS = 2  # lattice cells
MIN_DEPTH = 1.0  # m below all ground points within RADIUS
MIN_LOW_CELL_COUNT = 3  # within RADIUS; low noise is isolated
MAX_ELEVATED_FRACTION = 0.03  # of the cells with ground points


def find_misclassified_tiles(
    job: Job, cloud: Cloud, lattice: Grid, lowest: Extremes, classified: Centroids
) -> list[str]:
    """Return the names of the files in which over `MAX_ELEVATED_FRACTION` of the ground class is elevated."""

    def count_cells(window: Window) -> np.ndarray:
        return _count_elevated_cells(classified.read(window).z, lowest.read(window).z)

    names = []
    for tile in cloud.tiles:
        blocks = _get_tile_window(tile, lattice).blocks(2 * PAGE)
        elevated_count, ground_count = sum(job.quiet().map(count_cells, blocks), np.zeros(2))
        if elevated_count > MAX_ELEVATED_FRACTION * ground_count:
            names.append(tile.path.name)
    return names


def _count_elevated_cells(ground_z: np.ndarray, lowest_z: np.ndarray) -> np.ndarray:
    """Return the number of ground cells beside several returns below the ground class, and of all ground cells."""
    from scipy import ndimage

    size, has_ground = 2 * RADIUS + 1, ~np.isnan(ground_z)
    # The minimum over a neighbourhood keeps slopes and cliffs from counting as depth.
    min_ground_z = ndimage.minimum_filter(np.where(has_ground, ground_z, np.inf), size)
    is_low = np.isfinite(min_ground_z) & (lowest_z < min_ground_z - MIN_DEPTH)
    low_count = np.rint(ndimage.uniform_filter(is_low.astype(np.float32), size, mode="constant") * size**2)
    return np.array([np.count_nonzero(has_ground & (low_count >= MIN_LOW_CELL_COUNT)), np.count_nonzero(has_ground)])


def _get_tile_window(tile: Tile, lattice: Grid) -> Window:
    west, south, east, north = tile.bounds
    left, top = map(math.floor, lattice.to_cell(west, north))
    right, bottom = map(math.floor, lattice.to_cell(east, south))
    return Window(top, left, bottom - top + 1, right - left + 1).within(lattice.window) or lattice.window
