"""Conversion of cumulative series and tipping-bucket event logs to depths per time step."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..errors import UserError
from .times import format_timestamp
from .units import DAY, HOUR

AUTO, INTERVAL, CUMULATIVE, TIPS = SERIES_TYPES = ("auto", "interval", "cumulative", "tips")
MAX_TIP_MM = 1.0
TOLERANCE_MM = 1e-6
MIN_SCHEDULED_RESETS = 3
MIN_PLATEAU_SECONDS = 3 * HOUR


class Readings(NamedTuple):
    """Parallel arrays, sorted by time."""

    rows: np.ndarray  # table row indices
    times: np.ndarray  # seconds
    depths: np.ndarray  # mm; NaN where missing

    def select(self, indices: np.ndarray) -> Readings:
        return Readings(*(array[indices] for array in self))


def detect_cumulative(subject: str, readings: Readings) -> bool:
    """Return True for a long monotonic series. Raise UserError for one that is probably cumulative."""
    _, times, depths = readings.select(np.isfinite(readings.depths))
    changes = np.diff(depths)
    is_wet_pair = (depths[:-1] > 0) & (depths[1:] > 0)
    rise_count, fall_count = int((is_wet_pair & (changes > 0)).sum()), int((is_wet_pair & (changes < 0)).sum())
    if len(changes) > 50 and rise_count > 5 and (changes >= 0).all():
        return True
    # Depths per step fall about as often as they rise. A total falls only when it is reset.
    if fall_count > 0.3 * rise_count:
        return False
    is_significant = rise_count - fall_count > 4 * (rise_count + fall_count) ** 0.5
    if is_significant or _ends_in_plateaus(times, depths, rise_count):
        raise UserError(
            f"{subject} looks like a running total: its values rise or stay level until they are reset. Set "
            f"SERIES_TYPE to '{CUMULATIVE}', or to '{INTERVAL}' if each value is the depth of one step."
        )
    return False


def _ends_in_plateaus(times: np.ndarray, depths: np.ndarray, rise_count: int) -> bool:
    """Return whether most wet periods end by repeating their last value, as a total does after the rain."""
    is_wet = depths > 0
    last_indices = np.flatnonzero(is_wet & ~np.append(is_wet[1:], False))
    if not len(last_indices):
        return False
    change_indices = np.flatnonzero(np.append(True, np.diff(depths) != 0))
    first_indices = change_indices[np.searchsorted(change_indices, last_indices, "right") - 1]
    if rise_count >= 3:
        return bool((last_indices > first_indices).mean() > 0.5)
    # Without rises, only a long plateau that lasts until midnight distinguishes a daily total from steady rain.
    durations = times[last_indices] - times[first_indices]
    ends_at_midnight = -times[last_indices] % DAY <= np.median(np.diff(times)) if len(times) > 1 else False
    starts_later = times[first_indices] % DAY > 0
    return not is_wet.all() and bool(
        ((durations >= MIN_PLATEAU_SECONDS) & ends_at_midnight & starts_later).mean() > 0.5
    )


def difference_totals(subject: str, readings: Readings) -> Readings:
    """Return the increase of a running total at each reading. After a reset, the new total is the increase."""
    valid_indices = np.flatnonzero(np.isfinite(readings.depths))
    _, times, totals = readings.select(valid_indices)
    increments = np.diff(totals, prepend=totals[:1]).round(6)
    is_scheduled = _find_scheduled_resets(times, totals, increments)
    reset_indices = np.flatnonzero(is_scheduled | (increments < 0))
    new_totals, previous_totals = totals[reset_indices], totals[reset_indices - 1]
    is_near_zero = new_totals <= np.minimum(previous_totals / 2, increments.max(initial=0))
    # A logger that writes 0 for a missing reading returns to its previous total.
    is_dropout = (previous_totals > MAX_TIP_MM) & (np.append(totals, 0)[reset_indices + 1] >= previous_totals)
    for index in reset_indices[~is_scheduled[reset_indices] & (is_dropout | ~is_near_zero)][:1]:
        raise UserError(
            f"{subject}: the running total falls from {totals[index - 1]:g} to {totals[index]:g} mm at "
            f"{format_timestamp(times[index])}, which is not a reset. Leave wrong values empty, or check SERIES_TYPE."
        )
    increments[reset_indices] = new_totals
    # The first total is the baseline, unless it is the first tip of an event log.
    if len(totals) > 1 and (increments[1:] > 0).all() and np.isclose(totals[0], increments[1:].min()):
        increments[0] = totals[0]
    depths = readings.depths.copy()
    depths[valid_indices] = increments
    return readings._replace(depths=depths)


def _find_scheduled_resets(times: np.ndarray, totals: np.ndarray, increments: np.ndarray) -> np.ndarray:
    """Return a mask of hourly or daily resets, including those that rain in the next step hides."""
    is_fall = increments < 0
    for period in (HOUR, DAY) if is_fall.sum() >= MIN_SCHEDULED_RESETS else ():
        phases = times % period
        is_due = (phases == np.bincount(phases[is_fall]).argmax()) & np.append(False, totals[:-1] > 0)
        if is_fall[is_due].mean() > 0.5 and (increments[is_due] == 0).mean() < 0.1:
            return is_due
    return np.zeros(len(times), bool)


def mask_increments_after_gaps(readings: Readings, step: int) -> Readings:
    """Mark as missing the increase of a regularly logged total across a gap, since its intensity is unknown."""
    _, times, depths = readings
    follows_gap = np.append(False, (np.diff(times) > step) | np.isnan(depths[:-1]))
    return readings._replace(depths=np.where(follows_gap & (depths > 0), np.nan, depths))


def find_tip_depth(depths: np.ndarray) -> float | None:
    """Return the bucket size in mm if nearly every wet reading is one tip, and otherwise None."""
    wet_depths = depths[depths > 0]
    if not len(wet_depths) or (tip_depth := float(np.median(wet_depths))) > MAX_TIP_MM + TOLERANCE_MM:
        return None
    # The tolerance allows for totals that were rounded, such as 0.254 mm tips written with two decimals.
    return tip_depth if np.isclose(wet_depths, tip_depth, rtol=0.05).mean() >= 0.9 else None


def sum_into_steps(readings: Readings, step: int) -> Readings:
    """Sum events into steps of `step` seconds. A step with a missing value is missing."""
    times, first_indices = np.unique(readings.times // step * step, return_index=True)
    return Readings(readings.rows[first_indices], times, np.add.reduceat(readings.depths, first_indices))
