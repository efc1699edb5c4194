"""Stations with a place, and their R."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.crs import as_wkt, transform
from ..tables.cells import bare, folded
from ..tables.dates import MONTHS
from ..tables.table import Table
from .periods import ANNUAL, get_total_scale, resolve_period
from .relations import TOTALS_ADVICE, Relation, check_rain
from .units import check_whole_numbers, column_unit

WGS84 = "EPSG:4326"
LONGITUDE, LATITUDE = ("longitude", "lon", "long", "lng"), ("latitude", "lat")
STATION_NAMES = ("station", "stationid", "stationname", "stationcode", "gauge", "gaugeid", "site", "siteid", "name")
AUTO, RAINFALL, READY = CONTENTS = ("auto", "rainfall", "r")
R_HEADING = re.compile(r"r|rfactor|.*erosivity.*|ei30.*|r(factor)?mj.*")
RAIN_HEADING = re.compile(r"(mean)?(annual)?(p|map|rain|rainfall|prcp|precip|precipitation|annual)(mm)?(yr|year)?")


class Stations(NamedTuple):
    table: Table
    crs: str
    x: np.ndarray  # NaN where a row has no place
    y: np.ndarray


def from_coordinates(table: Table) -> Stations:
    longitude, latitude = table.find(LONGITUDE), table.find(LATITUDE)
    if longitude is None or latitude is None:
        raise UserError(
            f"{table.label} has no points, and no columns called longitude and latitude. Give a point layer. "
            "For a table from Erosivity from rain gauges, run that again with its STATIONS."
        )
    x, y = table.numbers(longitude), table.numbers(latitude)
    for row in np.flatnonzero((np.abs(x) > 360) | (np.abs(y) > 90))[:1]:
        raise UserError(
            f"{table.label}, {table.row_name(row)}: longitude {x[row]:g}, latitude {y[row]:g} is not on Earth. "
            "Give WGS 84 degrees, and check that the columns are not swapped."
        )
    return Stations(table, as_wkt(WGS84), x, y)


def gauge_places(
    job: Job, table: Table, first_rows: Mapping[str, int], stations: Stations | None, name_field: str
) -> dict[str, tuple[float, float]]:
    """Longitude and latitude by gauge name, from `stations` or else the gauges' `table`; NaN where there are none."""
    found = {}
    if stations is not None:
        own, wanted = stations.table, set(map(folded, first_rows))
        columns = [own.column(name_field)] if name_field else range(len(own.names))
        matches = {column: len(wanted & set(map(folded, own.columns[column]))) for column in columns}
        best = max(matches, key=lambda column: (matches[column], column == own.find(STATION_NAMES)), default=None)
        if best is None or not matches[best]:
            raise UserError(f"{own.label} names none of the gauges: {listing(sorted(wanted))}. Check NAME_FIELD.")
        found = _places(stations, {name: row for row, name in enumerate(own.texts(best))})
        if lost := wanted - set(found):
            job.warn(f"{own.label} has no place for {listing(sorted(lost))}.")
    elif table.find(LONGITUDE) is not None and table.find(LATITUDE) is not None:
        found = _places(from_coordinates(table), first_rows)
    return {name: found.get(folded(name), (math.nan, math.nan)) for name in first_rows}


def _places(stations: Stations, rows: Mapping[str, int]) -> dict[str, tuple[float, float]]:
    """Longitude and latitude, by folded name."""
    picks = list(rows.values())
    x, y = transform(stations.crs, as_wkt(WGS84), stations.x[picks], stations.y[picks])
    return dict(zip(map(folded, rows), zip(np.round(x, 7), np.round(y, 7))))


def station_r(
    job: Job, table: Table, fields: Sequence[str], content: str, relation: Relation, period: str = AUTO
) -> tuple[np.ndarray, str]:
    """Each row's R, and how it was found."""
    columns = [table.column(name) for name in fields] or _value_columns(table, content)
    names = [table.names[column] for column in columns]
    values = np.array([table.numbers(column) for column in columns])
    if content == AUTO:
        content = _content(table, names)
    job.log(f"{table.label}: {listing(names)} read as {'R' if content == READY else 'rainfall'}.")
    period = resolve_period(period, names, "FIELDS", "column")
    if content == READY:
        if (values < 0).any():
            raise UserError(f"{table.label} has an R of {np.nanmin(values):g}. Leave a missing value empty.")
        return values.mean(axis=0) if period == ANNUAL else values.sum(axis=0), "R at stations"
    relation.validate_period(period, len(columns), "FIELDS")
    values = np.array([_convert_to_totals(job, table, columns, *pair, period) for pair in zip(columns, values)])
    check_rain(values, table.label)
    if period == ANNUAL:
        values = values.mean(axis=0, keepdims=True)
    check_rain(values.sum(axis=0), table.label)
    return relation(values), relation.formula


def _convert_to_totals(
    job: Job, table: Table, columns: list[int], column: int, values: np.ndarray, period: str
) -> np.ndarray:
    subject = f"{table.label}, column '{table.names[column]}'"
    unit = column_unit(table, columns, column, np.arange(len(table)), TOTALS_ADVICE)
    if (scale := get_total_scale(unit, period, len(columns))) is None:
        raise UserError(f"{subject} is a rate, or a total for another period. {TOTALS_ADVICE}")
    check_whole_numbers(unit, values, subject, TOTALS_ADVICE)
    if unit.millimetres != 1:
        job.log(f"{subject} is converted from {unit.length} to mm.")
    return values * scale


def _content(table: Table, names: list[str]) -> str:
    if all(R_HEADING.fullmatch(bare(name)) or re.match(r"r_", name.lower()) for name in names):
        return READY
    if len(names) == 12 or re.search(r"rain|prec|prcp|mm$", bare(names[0])) or RAIN_HEADING.fullmatch(bare(names[0])):
        return RAINFALL
    raise UserError(f"{table.label}: '{names[0]}' could hold rainfall or R. Set CONTENT to '{RAINFALL}' or '{READY}'.")


def _value_columns(table: Table, content: str) -> list[int]:
    headings = [bare(name) for name in table.names]
    ready = [index for index, heading in enumerate(headings) if R_HEADING.fullmatch(heading)]
    annual = [index for index, heading in enumerate(headings) if RAIN_HEADING.fullmatch(heading)]
    months = [index for index, heading in enumerate(headings) if heading[:3] in MONTHS]
    if len(ready) == 1 and content != RAINFALL:
        return ready
    if content != READY and (len(months) == 12 or len(annual) == 1):
        return months if len(months) == 12 else annual
    raise UserError(f"{table.label}: choose the rainfall or R as FIELDS. Its columns are: {listing(table.names, 30)}.")
