"""Labelled rows from a table with a column for each predictor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import Band
from ..raster.classes import code_values
from ..tables.cells import bare
from ..tables.fill_codes import is_missing_value
from ..tables.table import Table
from .columns import is_text, without_gaps
from .predictors import MOST_PREDICTORS
from .rows import GROUP, ROW, Rows, as_rows, thinned
from .settings import Settings

GROUP_HEADINGS = ("polygon", "polygonid", "group")
# They are about the row rather than the ground, and no raster has a band for them.
BOOKKEEPING = {"", "id", "fid", "ogcfid", "objectid", "cat", "plotid", "pointid", "row", "col", "column", "wkt"}
BOOKKEEPING |= {"x", "y", "lon", "lat", "longitude", "latitude", "easting", "northing", *GROUP_HEADINGS}
BOOKKEEPING |= {"weight", "note", "notes", "remark", "remarks", "comment", "comments"}
IDENTIFIER_FROM_ROWS = 20


def table_rows(
    job: Job,
    table: Table,
    field: str,
    settings: Settings,
    bands: Sequence[Band] = (),
    categorical: Sequence[str] = (),
    group_field: str = "",
    continuous: bool = False,
) -> Rows:
    """`bands` names the predictor columns. Without any, they are all those that can be predictors."""
    if not field:
        raise UserError(f"Choose the FIELD of {table.label} to learn. Its columns are: {listing(table.names, 30)}.")
    at = table.column(field)
    group_at = table.column(group_field) if group_field else table.find(GROUP_HEADINGS)
    group_at = None if group_at == at else group_at
    target, known = (Band(), table.parse_measurements(at)) if continuous else _coded(table, at)
    bands = bands or [Band(table.names[column]) for column in _predictor_columns(job, table, at, group_at, known)]
    if not 0 < len(bands) <= MOST_PREDICTORS:
        raise UserError(f"{table.label} has {len(bands):,} predictor columns. Give from 1 to {MOST_PREDICTORS:,}.")
    if at in [table.column(band.name) for band in bands]:
        raise UserError(f"'{field}' is both the FIELD to learn and a predictor. Take it out of the predictors.")
    codes = {table.column(name) for name in categorical}
    bands, columns = zip(*(_predictor(job, table, band, table.column(band.name) in codes) for band in bands))
    values = np.column_stack(columns)
    used = (np.abs(values) <= np.finfo(np.float32).max).all(axis=1) & ~np.isnan(known)
    gaps = [name for name, cells in zip([field, *(b.name for b in bands)], [known, *columns]) if np.isnan(cells).any()]
    if not used.any():
        raise UserError(f"{table.label} has no complete row. Fill or leave out: {listing(gaps or table.names)}.")
    if not used.all():
        job.warn(f"{table.label}: skipped {np.sum(~used):,} row(s) with no value in {listing(gaps)}.")
    used[used], population = thinned(known[used], settings.for_samples(), continuous)
    groups, by = -1.0 - np.arange(len(table)), ROW
    if group_at is not None:
        job.log(f"Rows with the same '{table.names[group_at]}' stay in one fold.")
        named = _coded(table, group_at)[1]
        groups, by = np.where(np.isnan(named), groups, np.unique(named, return_inverse=True)[1]), GROUP
    target = replace(target, name=table.names[at].lower())
    rows = as_rows(table.label, values[used], known[used], groups[used], by, bands, target)
    return replace(rows, population=population)


def _coded(table: Table, column: int) -> tuple[Band, np.ndarray]:
    """Among names, "none" and the like are classes; among numbers they are gaps."""
    coded = code_values(without_gaps(table.texts(column), ("none", "-") if _is_text(table, column) else ()))
    return coded.band(), np.array(coded.codes, float)


def _is_text(table: Table, column: int) -> bool:
    return is_text(table.columns[column][:1000])


def _predictor(job: Job, table: Table, band: Band, holds_codes: bool) -> tuple[Band, np.ndarray]:
    job.check()
    column = table.column(band.name)
    if _is_text(table, column):
        coded, cells = _coded(table, column)
        return replace(band, categorical=True, legend=coded.legend), cells
    band = replace(band, categorical=holds_codes or band.categorical)
    return band, table.numbers(column) if band.categorical else table.parse_measurements(column)


def _predictor_columns(job: Job, table: Table, target: int, group: int | None, known: np.ndarray) -> list[int]:
    def is_predictor(column: int) -> bool:
        job.check()
        cells = table.columns[column]
        distinct = set(cells)
        if bare(table.names[column]) in BOOKKEEPING or all(map(is_missing_value, distinct)):
            return False
        return not (len(distinct) == len(cells) >= IDENTIFIER_FROM_ROWS and _is_text(table, column))

    def repeats_target(column: int) -> bool:
        cells = table.columns[column]
        return len(set(cells)) == len(set(codes)) == len(set(zip(cells, codes))) <= len(cells) / 2

    codes = np.nan_to_num(known, nan=np.inf).tolist()
    others = [column for column in range(len(table.names)) if column not in (target, group)]
    columns = list(filter(is_predictor, others))
    columns = [column for column in columns if not repeats_target(column)] or columns
    if left_out := [table.names[column] for column in others if column not in columns and table.names[column]]:
        job.warn(
            f"{table.label}: left out {listing(left_out, 30)}, as empty, bookkeeping or a copy of the "
            "classes. PREDICTOR_NAMES chooses the columns."
        )
    job.log(f"The predictors are: {listing([table.names[column] for column in columns], 100)}.")
    return columns
