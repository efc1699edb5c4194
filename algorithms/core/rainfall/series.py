"""Gauge tables, wide or long, as one regular series for each station."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..tables.cells import folded
from ..tables.table import UNNAMED, Table
from .columns import MISSING, find_rain_columns
from .plausibility import validate_assumed_millimetres, validate_depths, validate_peaks
from .series_types import (
    CUMULATIVE,
    INTERVAL,
    MAX_TIP_MM,
    TIPS,
    Readings,
    detect_cumulative,
    difference_totals,
    find_tip_depth,
    mask_increments_after_gaps,
    sum_into_steps,
)
from .stations import LATITUDE, LONGITUDE, STATION_NAMES
from .times import Times, format_timestamp, read_times
from .units import DAY, HOUR, RainUnit, check_whole_numbers, column_unit

AUTO, GAPS, DRY = ABSENT_ROWS = ("auto", "gaps", "dry")
CHOSEN_UNITS = {"mm": RainUnit(), "inches": RainUnit("inches", 25.4), "mm_per_hour": RainUnit(seconds=HOUR)}
DEPTH_UNITS = (AUTO, *CHOSEN_UNITS)
UNIT_ADVICE = "Set DEPTH_UNIT, or convert the rain to mm and say so in its heading."
MAX_STEP_SECONDS = 3600
DEFAULT_TIP_STEP_MINUTES = 10


class Layout(NamedTuple):
    time_field: str = ""
    rain_fields: Sequence[str] = ()
    station_field: str = ""
    date_order: str = AUTO
    year: int | None = None
    step_minutes: float | None = None
    absent_rows: str = AUTO
    unit: str = AUTO
    series_type: str = AUTO
    tip_depth: float | None = None  # mm for each unit of the values
    max_step_depth: float | None = None  # mm; greater depths are gaps
    year_start_month: int | None = None


class Series(NamedTuple):
    station: str
    step: int  # seconds, as are all times
    times: np.ndarray  # of the wet steps
    depths: np.ndarray  # mm
    start: int
    end: int
    gaps: np.ndarray  # by (gap, start or end)
    first_row: int


def read_series(job: Job, table: Table, layout: Layout) -> Iterator[Series]:
    times = read_times(job, table, layout.time_field, layout.date_order, layout.year)
    station = table.column(layout.station_field) if layout.station_field else table.find((*STATION_NAMES, "id"))
    groups = {"": np.arange(len(table))} if station is None else _rows_by_name(table, station)
    if not layout.station_field and len(groups) == len(table) > 1:  # a row counter
        groups = {"": np.arange(len(table))}
    used = [*times.columns, station, table.find(LONGITUDE), table.find(LATITUDE)]
    columns = [table.column(name) for name in layout.rain_fields] or find_rain_columns(table, used)
    if len(columns) > 1 and len(groups) > 1:
        names = listing(table.names[column] for column in columns)
        raise UserError(f"{table.label} has a station column and several others: {names}. Choose one as RAIN_FIELDS.")
    job.log(f"{table.label}: rain is read from {listing(table.names[column] for column in columns)}.")
    for done, column in enumerate(columns):
        depths, heading = table.numbers(column, MISSING), table.names[column]
        for index, (name, rows) in enumerate(groups.items()):
            job.check()
            own = (
                name
                if name and len(columns) == 1
                else "gauge"
                if UNNAMED.fullmatch(heading) and len(columns) == 1
                else heading
            )
            tip_unit = RainUnit(f"tips of {layout.tip_depth:g} mm", layout.tip_depth) if layout.tip_depth else None
            unit = tip_unit or CHOSEN_UNITS.get(layout.unit) or _stated_unit(table, columns, column, rows, depths)
            job.log(f"Station '{own}' is read in {unit.name}.")
            yield _build_series(job, table, own, unit, rows, times, depths, layout)
            job.progress((done + (index + 1) / len(groups)) / len(columns))


def _rows_by_name(table: Table, column: int) -> dict[str, np.ndarray]:
    names: dict[str, int] = {}
    texts = table.texts(column)
    first_spelling: dict[str, str] = {}
    code_of = {
        text: names.setdefault(first_spelling.setdefault(folded(text), text), len(names))
        for text in dict.fromkeys(texts)
    }
    codes = np.array([code_of[text] for text in texts])
    if "" in names and len(names) > 1:
        row = table.row_name(int(np.argmax(codes == names[""])))
        raise UserError(f"{table.label}, {row} has no station in column '{table.names[column]}'. Fill it in.")
    return dict(zip(names, np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])))


def _build_series(
    job: Job,
    table: Table,
    name: str,
    unit: RainUnit,
    rows: np.ndarray,
    clock: Times,
    values: np.ndarray,
    layout: Layout,
) -> Series:
    subject = f"{table.label}, station '{name}'"
    rows = rows[np.argsort(clock.seconds[rows], kind="stable")]
    readings = Readings(rows, clock.seconds[rows], np.where(values[rows] < 0, np.nan, values[rows]) * unit.millimetres)
    readings, step = _convert_to_steps(job, subject, table, readings, unit, layout)
    rate_scale = step / unit.seconds if unit.seconds else 1
    depths = readings.depths * rate_scale
    if layout.max_step_depth:
        depths[depths > layout.max_step_depth] = np.nan
    readings = readings._replace(depths=depths)
    validate_depths(subject, table, readings, step)
    if not layout.max_step_depth:
        validate_peaks(subject, table, readings, step, unit.millimetres * rate_scale)
    if not unit.is_declared:
        validate_assumed_millimetres(subject, readings)
    times, is_wet, is_missing = readings.times, depths > 0, np.isnan(depths)
    if layout.absent_rows == DRY or (
        layout.absent_rows == AUTO and (layout.series_type == TIPS or _omits_dry_steps(readings, step))
    ):
        start, end = _get_record_bounds(subject, times, layout, is_calendar_year=bool(clock.year))
        missing_times = times[is_missing]
        gaps = np.vstack([np.column_stack([missing_times, missing_times + step]), _years_without_rows(times)])
        job.warn(
            f"{subject} is read as wet {step / 60:g}-minute steps only, from {format_timestamp(start)} to "
            f"{format_timestamp(end)}. Absent rows count as dry, for up to {np.diff(times).max(initial=0) / DAY:.1f} "
            "days on end. If the gauge was out of order, add those rows with an empty value."
        )
    else:
        start, end, valid_times = times[0], times[-1] + step, times[~is_missing]
        gaps = np.column_stack([np.append(start, valid_times + step), np.append(valid_times, end)])
    return Series(name, step, times[is_wet], depths[is_wet], int(start), int(end), _joined(gaps), int(rows[0]))


def _convert_to_steps(
    job: Job, subject: str, table: Table, readings: Readings, unit: RainUnit, layout: Layout
) -> tuple[Readings, int]:
    """Return one reading for each listed time step, and the step in seconds, for any SERIES_TYPE."""
    series_type = layout.series_type
    if series_type == AUTO and detect_cumulative(subject, readings):
        series_type = CUMULATIVE
    if unit.seconds and series_type in (CUMULATIVE, TIPS):
        raise UserError(f"{subject} is in {unit.name}, but a '{series_type}' series holds depths. Set DEPTH_UNIT.")
    if series_type == CUMULATIVE:
        job.log(f"{subject} is read as a running total.")
        readings = difference_totals(subject, readings)
    tip_depth = None if unit.seconds or series_type == INTERVAL else find_tip_depth(readings.depths)
    if series_type == TIPS or (tip_depth and _is_event_log(readings.times, layout.step_minutes)):
        if tip_depth == 1 and not unit.is_declared:
            raise UserError(f"{subject} counts tips. Give the depth of one tip as TIP_DEPTH, in mm.")
        step = round(60 * (layout.step_minutes or DEFAULT_TIP_STEP_MINUTES))
        job.log(f"{subject} is read as a log of tips, summed into {step / 60:g}-minute steps.")
        return sum_into_steps(readings, step), step
    if series_type == CUMULATIVE:
        readings = sum_into_steps(readings, 1)  # a repeated timestamp adds only its own increase
    else:
        readings = _drop_repeated_rows(job, subject, table, readings, may_be_tips=series_type == AUTO)
    step = _step(subject, readings.times, layout.step_minutes)
    if series_type == CUMULATIVE and not _omits_dry_steps(readings, step):
        readings = mask_increments_after_gaps(readings, step)
    return readings, step


def _is_event_log(times: np.ndarray, step_minutes: float | None) -> bool:
    """Return whether the times are off the grid of STEP, or without STEP off any grid of whole minutes."""
    intervals = np.diff(np.unique(times))
    if step_minutes or not len(intervals):
        return bool((intervals % round(60 * (step_minutes or 1))).any())
    lengths, counts = np.unique(intervals, return_counts=True)
    return bool((intervals % 60).any() and (intervals % lengths[counts.argmax()]).any())


def _drop_repeated_rows(job: Job, subject: str, table: Table, readings: Readings, may_be_tips: bool) -> Readings:
    rows, times, depths = readings
    repeats = np.flatnonzero(np.diff(times) == 0)
    if not len(repeats):
        return readings
    for index in repeats[~np.isclose(depths[repeats], depths[repeats + 1], equal_nan=True)][:1]:
        raise UserError(
            f"{subject}: {table.row_name(rows[index])} and {table.row_name(rows[index + 1])} give different rain for "
            f"{format_timestamp(times[index])}. Choose a STATION_FIELD if they are different gauges, or set "
            f"SERIES_TYPE to '{TIPS}' if they add up. Times must not use daylight saving."
        )
    wet_repeats = repeats[depths[repeats] > 0]
    tip_depths = depths[wet_repeats]
    # An overlap of two exports repeats dry rows and large depths too.
    is_tip_sized = len(wet_repeats) > len(repeats) / 2 and tip_depths.max() <= MAX_TIP_MM
    if may_be_tips and is_tip_sized and tip_depths.sum() > np.nansum(depths) / 100:
        raise UserError(
            f"{subject} repeats {len(wet_repeats):,} wet row(s), first at {format_timestamp(times[wet_repeats[0]])}. "
            f"Set SERIES_TYPE to '{TIPS}' if each row is a tip, or to '{INTERVAL}' to count repeated rows once."
        )
    job.warn(f"{subject}: {len(repeats):,} repeated row(s) are counted once.")
    return readings.select(np.append(True, np.diff(times) > 0))


def _omits_dry_steps(readings: Readings, step: int) -> bool:
    """Return whether zeros are absent, or only mark the ends of the record or of its storms."""
    _, times, depths = readings
    dry_times, wet_count = times[depths == 0], int((depths > 0).sum())
    if not wet_count or not len(dry_times):
        return wet_count > 0
    is_sparse = 2 * len(times) * step < times[-1] - times[0]
    has_dry_run = (dry_times[2:] - dry_times[:-2] == 2 * step).any()
    return bool(is_sparse and len(dry_times) <= wet_count and not has_dry_run)


def _get_record_bounds(subject: str, times: np.ndarray, layout: Layout, is_calendar_year: bool) -> np.ndarray:
    """Return the start and end, in seconds, of a record that lists only wet steps: whole months or whole years."""
    first, last = np.array([times[0], max(times[0], times[-1] - 1)], "M8[s]").astype("M8[M]").astype(np.int64)
    month_count = last - first + 1
    start_month = 1 if is_calendar_year else layout.year_start_month
    if not start_month and layout.absent_rows == DRY and month_count % 12:
        if last // 12 - first // 12 > month_count // 12:
            raise UserError(
                f"{subject} runs from {format_timestamp(times[0])} to {format_timestamp(times[-1])}, so its number of "
                "years depends on when they start. Set YEAR_START_MONTH: 1 for calendar years, 10 for October."
            )
        start_month = 1
    if start_month:
        first, last = first - (first - start_month + 1) % 12, last + (start_month - 2 - last) % 12
    return np.array([first, last + 1]).astype("M8[M]").astype("M8[s]").astype(np.int64)


def _years_without_rows(times: np.ndarray) -> np.ndarray:
    years = np.unique(times.astype("M8[s]").astype("M8[Y]"))
    return np.column_stack([years[:-1] + 1, years[1:]]).astype("M8[s]").astype(np.int64)


def _joined(gaps: np.ndarray) -> np.ndarray:
    gaps = np.sort(gaps[gaps[:, 1] > gaps[:, 0]], axis=0)
    apart = gaps[1:, 0] > gaps[:-1, 1]
    return np.column_stack([gaps[np.append(True, apart), 0], gaps[np.append(apart, True), 1]]) if len(gaps) else gaps


def _step(subject: str, times: np.ndarray, minutes: float | None) -> int:
    intervals = np.diff(times)
    if not minutes and not len(intervals):
        raise UserError(f"{subject} has one row, so no time step. Check its name, or give STEP in minutes.")
    lengths, counts = np.unique(intervals, return_counts=True)
    step = round(minutes * 60) if minutes else int(lengths[counts.argmax()])
    if step > MAX_STEP_SECONDS:
        raise UserError(
            f"{subject} has a step of {step / 60:g} minutes, and EI30 needs 60 or less. If only wet steps are listed, "
            "give STEP. For daily or monthly totals, use Rainfall erosivity (R)."
        )
    for at in np.flatnonzero(intervals % step)[:1]:
        raise UserError(
            f"{subject}: {format_timestamp(times[at + 1])} is {intervals[at] / 60:g} minutes after the row before, "
            f"which is not a whole number of {step / 60:g}-minute steps. Give the right STEP, or set SERIES_TYPE to "
            f"'{TIPS}' to sum the rows into regular steps."
        )
    return step


def _stated_unit(table: Table, columns: list[int], column: int, rows: np.ndarray, values: np.ndarray) -> RainUnit:
    unit, subject = (
        column_unit(table, columns, column, rows, UNIT_ADVICE),
        f"{table.label}, column '{table.names[column]}'",
    )
    if unit.seconds > DAY:
        raise UserError(f"{subject} gives rain by the month or year, not for each step. {UNIT_ADVICE}")
    check_whole_numbers(unit, values[rows], subject, UNIT_ADVICE)
    return unit
