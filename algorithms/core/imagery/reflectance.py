"""Whether bands hold reflectance."""

from __future__ import annotations

import numpy as np

from ..job import Job
from ..physical_limits import REFLECTANCE_RANGE
from ..raster.grid import Grid, Window
from ..raster.layer import Layer

REFLECTANCE, RADIANCE, RAW, RESCALED = "reflectance", "radiance", "raw number", "scaled number"
# A tag on an index band: the unit of the bands that it was computed from, where that is not reflectance.
SOURCE_UNIT = "SOURCE_UNIT"
# What a stored 0 becomes under the offsets of Landsat and Sentinel-2.
FILLS = np.array([0, -0.1, -0.2], np.float32)


def is_reflectance(layer: Layer) -> bool:
    """By each band's unit; or by its values, where another program made the file."""
    if any(band.unit in (RADIANCE, RAW, RESCALED) for band in layer.bands):
        return False
    unstated = [index for index, band in enumerate(layer.bands) if band.unit != REFLECTANCE]
    return all(looks_like_reflectance(typical_values(Job(), layer.select(index))) for index in unstated)


def get_sample_windows(grid: Grid) -> list[Window]:
    height, width = grid.shape
    return [Window(height * row // 6, width * col // 6, 0, 0).grown(32) for row in (1, 3, 5) for col in (1, 3, 5)]


def typical_values(job: Job, band: Layer) -> np.ndarray:
    """Some of a band's values, without fill. Empty only where it has none."""

    def values(window: Window) -> np.ndarray:
        job.check()
        cells = band.read(window).ravel()
        return cells[~np.isnan(cells) & ~np.isin(cells.astype(np.float32), FILLS)].astype(np.float64)

    found = np.concatenate([values(window) for window in get_sample_windows(band.grid)])
    if found.size:
        return found
    return next((found for block in band.grid.window.blocks(512) if (found := values(block)).size), found)


def in_range(values: np.ndarray) -> bool:
    minimum, maximum = REFLECTANCE_RANGE
    return not values.size or bool(np.mean((values >= minimum) & (values <= maximum)) >= 0.9)


def is_whole(values: np.ndarray) -> bool:
    return bool((values == np.rint(values)).all())


def looks_like_reflectance(values: np.ndarray) -> bool:
    return in_range(values) and not is_whole(values)
