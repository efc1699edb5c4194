"""Checks of a gauge series against the depths and intensities that rain can have."""

from __future__ import annotations

import re

import numpy as np

from ..errors import UserError
from ..physical_limits import MAX_ANNUAL_RAIN_MM, MAX_HOURLY_RAIN_MM
from ..tables.table import Table
from .series_types import Readings
from .times import format_timestamp
from .units import DAY, HOUR, MONTH, YEAR

WINDOWS = {"an hour": HOUR, "a day": DAY, "30 days": MONTH, "a year": YEAR}
MISSING_CODE = re.compile(r"99+(\.9+)?|9\.99+")
MIN_MISSING_CODE_MM = 50
GAUGE_RESOLUTIONS_MM = (0.1, 0.25, 0.254)
# The upper bounds of ordinary rain in inches.
MAX_HOURLY_INCHES, MAX_ANNUAL_INCHES = 5, 200
MIN_HUMID_WET_DAYS = 50


def get_max_depth(seconds: float) -> float:
    """Return the depth in mm that no rain of this duration has reached."""
    return min(MAX_HOURLY_RAIN_MM * (seconds / HOUR) ** 0.5, MAX_ANNUAL_RAIN_MM)


def validate_depths(subject: str, table: Table, readings: Readings, step: int) -> None:
    """Raise UserError if a step, hour, day, month or year exceeds the world record."""
    rows, times, depths = readings.select(readings.depths > 0)
    for index in np.flatnonzero(depths > get_max_depth(step))[:1]:
        raise UserError(
            f"{subject}, {table.row_name(rows[index])}: {depths[index]:g} mm cannot fall in {step / 60:g} minutes. "
            "Check DEPTH_UNIT and SERIES_TYPE. If it is a missing-value code, set MAX_STEP_DEPTH below it."
        )
    for name, seconds in WINDOWS.items():
        totals = _sum_windows(times, depths, seconds)
        for index in np.flatnonzero(totals > get_max_depth(seconds))[:1]:
            raise UserError(
                f"{subject} has {totals[index]:,.0f} mm in {name} from {format_timestamp(times[index])}, which exceeds "
                "the world record. Check SERIES_TYPE, DEPTH_UNIT and RAIN_FIELDS, and set MAX_STEP_DEPTH below any "
                "missing-value code."
            )


def validate_peaks(subject: str, table: Table, readings: Readings, step: int, mm_per_value: float) -> None:
    """Raise UserError for an extreme step that no storm surrounds, or an outlier such as 99.9."""
    rows, times, depths = readings.select(readings.depths > 0)
    is_adjacent = np.diff(times) == step
    neighbour_depths = np.maximum(np.append(0, depths[:-1] * is_adjacent), np.append(depths[1:] * is_adjacent, 0))
    is_isolated = neighbour_depths[: len(depths)] < depths / 20
    is_suspect = is_isolated & (depths > get_max_depth(step) / 3)
    for depth in np.unique(depths[depths >= MIN_MISSING_CODE_MM]):
        if MISSING_CODE.fullmatch(f"{depth / mm_per_value:g}"):
            is_outlier = depth > 2 * depths[depths < depth].max(initial=0)
            is_suspect |= (depths == depth) & (is_isolated | is_outlier)
    for index in np.flatnonzero(is_suspect)[:1]:
        raise UserError(
            f"{subject}, {table.row_name(rows[index])}: {depths[index]:g} mm in {step / 60:g} minutes looks like a "
            "missing-value code or a logger fault. Set MAX_STEP_DEPTH below it to make such readings gaps, or above "
            "it if it is real rain."
        )


def validate_assumed_millimetres(subject: str, readings: Readings) -> None:
    """Raise UserError if a series without a declared unit is more plausible in inches, cm or m.

    A low total alone is no evidence: a desert has one too, but on few days and at a metric gauge's resolution.
    """
    _, times, depths = readings.select(readings.depths > 0)
    if not len(depths):
        return
    annual_depth = _sum_windows(times, depths, YEAR).max()
    if annual_depth > MAX_ANNUAL_INCHES or _sum_windows(times, depths, HOUR).max() > MAX_HOURLY_INCHES:
        return
    has_metric_resolution = any(
        np.allclose(depths, np.maximum(np.rint(depths / resolution), 1) * resolution, rtol=0, atol=1e-4)
        for resolution in GAUGE_RESOLUTIONS_MM
    )
    wet_days = np.unique(times // DAY) * DAY
    wet_day_count = _sum_windows(wet_days, np.ones(len(wet_days)), YEAR).max()
    if not has_metric_resolution or (wet_day_count >= MIN_HUMID_WET_DAYS and annual_depth < wet_day_count):
        raise UserError(
            f"{subject} states no unit, and its values, from {depths.min():g} to {depths.max():g} with at most "
            f"{annual_depth:.3g} in a year, are implausibly small for mm. Set DEPTH_UNIT to 'inches' or 'mm', or "
            "state the unit in the heading."
        )


def _sum_windows(times: np.ndarray, depths: np.ndarray, seconds: int) -> np.ndarray:
    """Return the sum of `depths` in the window of `seconds` that starts at each time."""
    totals = np.append(0, np.cumsum(depths))
    return totals[np.searchsorted(times, times + seconds)] - totals[:-1]
