"""A class map and a look-up table to a map of C, P or K; and the empty table for a map."""

from __future__ import annotations

import math
from collections.abc import Iterable
from pathlib import Path

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import FORMULA, Band, code_text
from ..raster.classes import NUMBERED_LABELS, by_code, class_areas
from ..raster.engine import blockwise
from ..raster.layer import Layer
from ..raster.legends import Key, key_of
from ..tables.cells import NODATA
from ..tables.writing import write_csv
from .lookup_table import Entry, LookupTable
from .presets import keyed_for, preset_path
from .template_merge import merge_template

Matches = dict[float, Entry]


def look_up(job: Job, classes: Layer, table: LookupTable) -> Layer:
    """`classes` comes from `categories`: its legend must list every class that it holds."""
    column, matches = match_classes(job, classes, table)
    factor, rows = table.factor.upper(), table.table
    values = {code: entry.value for code, entry in matches.items() if entry.value is not None}
    if unfilled := [code for code in matches if code not in values]:
        places = listing(f"{rows.row_name(matches[code].row)} ({_title(classes, code)})" for code in unfilled)
        raise UserError(
            f"{rows.label} has no {factor} in {places}. Fill it in, or write {NODATA} to leave a class out."
        )
    if blank := [code for code, value in values.items() if math.isnan(value)]:
        job.warn(f"{rows.label} leaves these classes blank: {_with_counts(job, classes, blank)}.")
    pairs = listing((f"{_title(classes, code)} = {value:g}" for code, value in values.items()), 50)
    job.log(f"{factor} from {table.source}, matched on '{rows.names[column]}': {pairs}.")

    value_of = by_code(values)
    tags = {**classes.acquisition, FORMULA: f"{factor} by class, from {table.source}"}
    return blockwise(lambda _, cells: value_of(cells), classes, [Band(table.factor, tags=tags)])


def write_template(job: Job, classes: Layer, path: str | Path, factor: str = "c") -> None:
    """Each class with its area, and an empty column for the factor. Values already in `path` are kept."""
    band = classes.band
    rows = [
        [code, _name(classes, code), area.cells, round(area.hectares, 4), None]
        for code, area in class_areas(job, classes).items()
    ]
    first = int(NUMBERED_LABELS in band.tags)
    header = ["code", "name", "cells", "area_ha", factor][first:]
    first_line, *other_lines = merge_template(Path(path), header, [row[first:] for row in rows])
    write_csv(job, path, first_line, other_lines)
    job.log(f"Fill in the column '{factor}' for the {len(rows):,} classes, then give the file as the look-up table.")


def match_classes(job: Job, classes: Layer, table: LookupTable) -> tuple[int, Matches]:
    """The column that every class is found in, and its rows. Codes come first, unless the names contradict them."""
    legend = classes.band.legend
    labels = {code: key_of(name) for code, name in legend.items()}
    named = all(_name(classes, code) for code in legend)
    if named and table.preset and table.names is not None:
        # A preset's codes may be another legend's, but its names mean the same everywhere.
        by_name = _found(labels, table.entries(table.names))
        if len(by_name) == len(legend):
            return table.names, by_name

    attempts = []
    if NUMBERED_LABELS not in classes.band.tags:
        table = keyed_for(table, classes)
        attempts.append((table.keys, _found({code: code for code in legend}, table.entries(table.keys))))
        if len(attempts[0][1]) == len(legend):
            _refuse_contradiction(classes, table, attempts[0][1])
            return attempts[0]
    if any(_name(classes, code) for code in legend):
        for column in (table.keys, table.names):
            if column is not None:
                attempts.append((column, _found(labels, table.entries(column))))
                if len(attempts[-1][1]) == len(legend):
                    return attempts[-1]
    raise _unmatched_error(job, classes, table, *max(attempts, key=lambda attempt: len(attempt[1])))


def _found(keys: dict[float, Key], entries: dict[Key, Entry]) -> Matches:
    return {code: entries[key] for code, key in keys.items() if key in entries}


def _refuse_contradiction(classes: Layer, table: LookupTable, matches: Matches) -> None:
    if table.names is None or not any(_name(classes, code) for code in matches):
        return
    names, rows = table.key_list(table.names), table.table
    for code, entry in matches.items():
        name = key_of(_name(classes, code))
        if name and name != names[entry.row] and name in names:
            fix = "Give a TABLE for this map" if table.preset else "Choose the column to go by as KEY_FIELD"
            raise UserError(
                f"{classes.label} and {rows.label} number their classes differently: {_title(classes, code)} is in "
                f"{rows.row_name(entry.row)} by its code, but in {rows.row_name(names.index(name))} by its name. {fix}."
            )


def _unmatched_error(job: Job, classes: Layer, table: LookupTable, column: int, found: Matches) -> UserError:
    rows, legend = table.table, classes.band.legend
    missing = _with_counts(job, classes, (code for code in legend if code not in found))
    offered = listing(filter(None, rows.texts(column)))
    message = f"{rows.label} has no row for these classes of {classes.label}: {missing}. "
    message += f"Its column '{rows.names[column]}' has: {offered}. "
    only_names = all(isinstance(key, str) for key in table.key_list(table.keys))
    if only_names and not any(_name(classes, code) for code in legend):
        message += "These are names, and the map has only codes. "
    if table.preset:
        return UserError(
            f"{message}Run 'Look-up table template' on the map, fill it in from {preset_path(table.preset)}, "
            "and give it as TABLE."
        )
    return UserError(f"{message}Add a row for each class; 'Look-up table template' lists them all.")


def _name(classes: Layer, code: float) -> str:
    """Empty for a class that has only a code."""
    name = classes.band.class_name(code)
    return "" if name == code_text(code) and NUMBERED_LABELS not in classes.band.tags else name


def _title(classes: Layer, code: float) -> str:
    name = _name(classes, code)
    if NUMBERED_LABELS in classes.band.tags:
        return f"'{name}'"
    return f"{code_text(code)} '{name}'" if name else code_text(code)


def _with_counts(job: Job, classes: Layer, codes: Iterable[float]) -> str:
    areas = class_areas(job, classes)
    return listing(
        f"{_title(classes, code)} ({areas[code].cells:,} cell{'s' * (areas[code].cells != 1)})" for code in codes
    )
