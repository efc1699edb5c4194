"""Users' tables about classes: acceptable confusions, and target areas."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

import numpy as np

from ..errors import UserError, listing
from ..raster.band import Band
from ..raster.legends import Key, class_places, key_of
from ..tables.cells import bare, number, tidy
from ..tables.headings import CODE_HEADINGS, NAME_HEADINGS
from ..tables.table import UNNAMED, Table

REFERENCE_HEADING = r"(reference|observed|actual|true|truth)(class|code|name)?"
MAP_HEADING = r"(map|mapped|predicted|prediction)(class|code|name|as)?"
REMARK_HEADING = r"fid|notes?|comments?|remarks?|reason"
AREA_HEADINGS = (
    r"target.*",
    r"(area)?(in)?(ha|hectares?|km2|sqkm|m2|acres?)|area",
    r"(area)?(percent(age)?|pct|share|proportion|fraction)(ofarea)?",
    r"(n|no|number)?(of)?(plots?|cells|pixels|points)(count)?|count|n",
)


def acceptable_confusions(table: Table, names: Sequence[str], places: dict[Key, int]) -> np.ndarray:
    """True by (reference, map). A row's first class and its others stand for each other, unless headings say which."""
    columns = [at for at, name in enumerate(table.names) if not re.fullmatch(REMARK_HEADING, bare(name))]
    known = [key_of(table.names[column]) in places for column in columns]
    if len(columns) < 2 or (all(known[1:]) and not known[0]):
        raise UserError(
            f"{table.label} is not a list of pairs. Its columns are: {listing(table.names)}. "
            "Give a row for each confusion, with a class in one column and the class that may stand for it in the next."
        )
    reference, mapped = _headed(table, columns, [REFERENCE_HEADING]), _headed(table, columns, [MAP_HEADING])
    one_way = reference is not None or mapped is not None
    first = next(column for column in columns if column != mapped) if reference is None else reference
    columns = [first, *(column for column in columns if column != first)]
    rows = [(table.row_name(row), cells) for row, cells in enumerate(zip(*map(table.texts, columns)))]
    if all(known):  # the table has no header
        rows.append(("first row", tuple(table.names[column] for column in columns)))

    def classes(where: str, cell: str) -> list[int]:
        parts = [cell] if key_of(cell) in places else [part for part in re.split(r"[;,|]", cell) if part.strip()]
        if unknown := [part.strip() for part in parts if key_of(part) not in places]:
            raise _unknown_error(table, where, unknown[0], "the map or the reference", names)
        return [places[key_of(part)] for part in parts]

    acceptable = np.eye(len(names), dtype=bool)
    for where, (own, *others) in rows:
        if not own:
            raise UserError(f"{table.label}, {where} has no class in '{table.names[first]}'. Fill it in.")
        for cell in others:
            acceptable[np.ix_(classes(where, own), classes(where, cell))] = True
    return acceptable if one_way else acceptable | acceptable.T


def target_shares(table: Table, classes: Band) -> np.ndarray:
    """By sorted code, and adding up to 1, from areas in any one unit."""
    places, names = class_places(classes), [name for _, name in sorted(classes.legend.items())]
    column = _area_column(table)
    keys = _class_column(table, column, places)
    amounts = table.strip_percent_signs(column).numbers(column).tolist()
    areas = np.full(len(names), np.nan)
    for row, (key, amount) in enumerate(zip(table.texts(keys), amounts)):
        where, place = table.row_name(row), places.get(key_of(key))
        if place is None:
            if amount == 0:
                continue
            raise _unknown_error(table, where, key, "the model", names)
        if not amount >= 0:
            found = "no area" if math.isnan(amount) else f"the area {amount:g}"
            raise UserError(f"{table.label}, {where} gives '{key}' {found}. Write a number of 0 or more.")
        if not np.isnan(areas[place]):
            raise UserError(f"{table.label}, {where} lists '{key}' a second time. Give each class one row.")
        areas[place] = amount
    if missing := [name for name, area in zip(names, areas) if np.isnan(area)]:
        raise UserError(
            f"{table.label} has no row for these classes of the model: {listing(missing)}. "
            "Add their areas, or 0 to keep a class off the map."
        )
    if not areas.any():
        raise UserError(f"{table.label} has only zeros in '{table.names[column]}'. Give the classes' areas.")
    return areas / areas.sum()


def _headed(table: Table, columns: Sequence[int], patterns: Sequence[str]) -> int | None:
    return next((at for pattern in patterns for at in columns if re.fullmatch(pattern, bare(table.names[at]))), None)


def _area_column(table: Table) -> int:
    columns = range(len(table.names))
    if len(columns) > 1 and (found := _headed(table, columns, AREA_HEADINGS)) is not None:
        return found
    if len(columns) == 2 and all(map(UNNAMED.fullmatch, table.names)):
        return 1
    numeric = [
        column
        for column in columns[1:]
        if _headed(table, [column], (*CODE_HEADINGS, *NAME_HEADINGS, REMARK_HEADING)) is None
        and any(number(tidy(cell).rstrip("%")) is not None for cell in table.columns[column])
    ]
    if len(numeric) != 1:
        raise UserError(
            f"{table.label} needs a column of classes and one that plainly holds their areas. Its columns are: "
            f"{listing(table.names, 30)}. Call them 'class' and 'area'."
        )
    return numeric[0]


def _class_column(table: Table, areas: int, places: dict[Key, int]) -> int:
    """The column that finds most classes. Names come before codes, which may be another legend's."""

    def merit(column: int) -> tuple[bool, bool, int]:
        found = {key_of(tidy(cell)) for cell in table.columns[column]} & places.keys()
        named = any(isinstance(key, str) for key in found)
        return named, _headed(table, [column], CODE_HEADINGS[:4]) is not None and bool(found), len(found)

    columns = [column for column in range(len(table.names)) if column != areas]
    best = max(columns, key=merit)
    coded = _headed(table, columns, CODE_HEADINGS[:4])
    if coded is not None and merit(coded)[2] > merit(best)[2]:
        # Names that are worded otherwise give way to the codes, if none contradicts them.
        pairs = zip(table.texts(best), table.texts(coded))
        if all(places.get(key_of(name)) in (None, places.get(key_of(code))) for name, code in pairs):
            return coded
    return best


def _unknown_error(table: Table, where: str, value: str, owner: str, names: Sequence[str]) -> UserError:
    return UserError(
        f"{table.label}, {where}: '{value}' is not a class of {owner}. The classes are: {listing(names, 30)}. "
        "Correct it, or remove the row."
    )
