"""A DEM as heights in metres."""

from __future__ import annotations

import re

import numpy as np

from ..errors import UserError
from ..job import Job
from ..physical_limits import ELEVATION_M, MAX_MEDIAN_SLOPE_DEGREES
from ..raster.band import FORMULA, Band
from ..raster.crs import in_degrees, metres_per_height_unit, metres_per_unit
from ..raster.engine import blockwise
from ..raster.fill import mask_dem_fill, select_sample_windows
from ..raster.grid import Window
from ..raster.ground import cell_size
from ..raster.layer import Layer
from .surface import gradient

FOOT = 0.3048
METRES_PER_HEIGHT_UNIT = {"metres": 1.0, "feet": FOOT, "decimetres": 0.1, "centimetres": 0.01, "millimetres": 0.001}
HEIGHT_UNITS = ("auto", *METRES_PER_HEIGHT_UNIT)
UNIT_PATTERNS = {
    "metres": r"^m$|^met",
    "feet": r"ft|foot|feet",
    "decimetres": r"^dm$|^decimet",
    "centimetres": r"^cm$|^centimet",
    "millimetres": r"^millimet",  # a band in "mm" is more probably rainfall
}
MAX_FILL_VALUE_COUNT = 2  # more distinct values above the highest summit are heights in another unit
UNIT_ADVICE = f"Set the height unit, HEIGHT_UNIT, to one of: {', '.join(METRES_PER_HEIGHT_UNIT)}."


def elevation(job: Job, dem: Layer, unit: str = "auto") -> Layer:
    dem = mask_dem_fill(dem, job.log).single("elevation")
    metres = METRES_PER_HEIGHT_UNIT.get(unit) or _get_declared_unit(dem)
    minimum, maximum = ELEVATION_M.minimum / metres, ELEVATION_M.maximum / metres

    def convert_to_metres(_: Window, height: np.ndarray) -> np.ndarray:
        height[(height < minimum) | (height > maximum) | (height == -999)] = np.nan
        return height if metres == 1 else height * metres

    heights = blockwise(
        convert_to_metres, dem, [Band("elevation", "m", tags={FORMULA: f"The DEM's values x {metres:.6g}"})]
    )
    _validate_heights(job, dem, metres)
    if unit not in METRES_PER_HEIGHT_UNIT:  # a DEM of one rock face runs once its unit is given
        _validate_slopes(job, heights)
    return heights


def _get_declared_unit(dem: Layer) -> float:
    """Metres per unit, from the band or the CRS."""
    band_unit = dem.band.unit.strip().lower()
    for unit, pattern in UNIT_PATTERNS.items():
        if re.search(pattern, band_unit):
            return METRES_PER_HEIGHT_UNIT[unit]
    if band_unit not in ("", "unknown", "unspecified", "none"):
        raise UserError(f"{dem.label} gives its unit as '{dem.band.unit}'. Check that it is a DEM. {UNIT_ADVICE}")
    crs = dem.grid.crs
    if vertical := metres_per_height_unit(crs):
        return vertical
    if in_degrees(crs) or metres_per_unit(crs) == 1:
        return 1.0
    raise UserError(
        f"{dem.label} does not state its height unit, and its CRS has a unit of {metres_per_unit(crs):.4f} m, "
        f"so the heights may be in that unit or in metres. {UNIT_ADVICE}"
    )


def _validate_heights(job: Job, dem: Layer, metres: float) -> None:
    sample = np.concatenate(
        list(job.quiet().map(lambda window: dem.read(window).ravel() * metres, select_sample_windows(dem.grid)))
    )
    excessive = np.unique(sample[sample > ELEVATION_M.maximum])
    if len(excessive) > MAX_FILL_VALUE_COUNT:
        raise UserError(
            f"{dem.label} has heights of up to {excessive[-1]:,.0f} m, and no land is above {ELEVATION_M.maximum:,} m. "
            + UNIT_ADVICE
        )


def _validate_slopes(job: Job, heights: Layer) -> None:
    def read_slope_tangents(window: Window) -> np.ndarray:
        cells = heights.read(window.grown(1))[0]
        tangents = np.hypot(*gradient(cells, cell_size(heights.grid, window)))
        return tangents[~np.isnan(tangents) & (cells[1:-1, 1:-1] != 0)]  # sea would lower the median

    tangents = np.concatenate(list(job.quiet().map(read_slope_tangents, select_sample_windows(heights.grid))))
    if tangents.size and (median := np.degrees(np.arctan(np.median(tangents)))) > MAX_MEDIAN_SLOPE_DEGREES:
        raise UserError(
            f"{heights.label} has a median slope of {median:.0f} degrees, and no landscape exceeds "
            f"{MAX_MEDIAN_SLOPE_DEGREES}. Its height unit or its CRS is probably wrong. {UNIT_ADVICE}"
        )
