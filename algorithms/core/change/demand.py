"""How many cells go from each class to each other class in a step."""

from __future__ import annotations

import re

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import Band
from ..raster.classes import numbering
from ..raster.legends import class_places, key_of
from ..tables.cells import tidy
from ..tables.heading_units import (
    AREA_UNIT_PATTERNS,
    CELLS,
    FRACTION,
    HECTARES_PER_UNIT,
    PERCENT,
    find_declared_unit,
    tokenize_heading,
)
from ..tables.table import Table

CLASS_HEADINGS = ("class", "code", "name", "classcode", "classname", "landcover", "landuse", "value")
AREA_HEADINGS = ("areaha", "hectares", "ha", "demandha", "targetha", "area", "demand")
# A unit with these words only, so that `change (%)` is not read as an area.
AREA_HEADING_PATTERN = r"((area|target|demand|cover|total|map|of|in|\d+|{unit})( |$))+"
MAX_TOTAL_FRACTION = 1.03  # allows for rounded percentages
# Costs of a cell's change when a table is met: the trend's own changes come first, and unseen ones last.
IN_TREND, SEEN, UNSEEN = -1, 3, 8
# Costs of missing a class's area by a cell. The table's own figures outweigh those inferred for the other classes.
UNMET_LISTED, UNMET_OTHER = 100_000, 500


def whole_cells(amounts: np.ndarray, total: int) -> np.ndarray:
    """Whole numbers in proportion to the amounts that add up to `total`, by largest remainder."""
    exact = amounts * (total / (amounts.sum() or 1))
    cells = np.floor(exact).astype(np.int64)
    cells[np.argsort(cells - exact, kind="stable")[: total - cells.sum()]] += 1
    return cells


def within_room(flows: np.ndarray, room: np.ndarray) -> np.ndarray:
    """Each class's losses, cut in proportion where it has too few cells that may change."""
    return np.array([whole_cells(row, most) if row.sum() > most else row for row, most in zip(flows, room)])


def flows_for_gains(
    gains: np.ndarray, listed: np.ndarray, room: np.ndarray, trend: np.ndarray, seen: np.ndarray, allowed: np.ndarray
) -> np.ndarray:
    """The flows nearest to the trend that give each class its net gain, or as much of it as is possible.

    This is a flow through a network, so the simplex method's answer is in whole cells.
    """
    from scipy.optimize import linprog

    origins, targets = np.nonzero(allowed)
    identity = np.eye(len(gains))
    leaving, net = identity[:, origins], identity[:, targets] - identity[:, origins]
    beyond = np.where(seen[allowed], SEEN, UNSEEN)
    solution = linprog(
        np.concatenate(
            [np.full(len(origins), IN_TREND), beyond, np.tile(np.where(listed, UNMET_LISTED, UNMET_OTHER), 2)]
        ),
        np.hstack([leaving, leaving, 0 * identity, 0 * identity]),
        room,
        np.hstack([net, net, identity, -identity]),
        gains,
        [(0, most) for most in trend[allowed]] + [(0, None)] * (len(origins) + 2 * len(gains)),
        method="highs-ds",
    )
    flows = np.zeros_like(trend)
    flows[allowed] = np.rint(solution.x[: 2 * len(origins)].reshape(2, -1).sum(axis=0))
    return flows


def wanted_cells(
    job: Job, table: Table, band: Band, trend: np.ndarray, cell_hectares: float
) -> tuple[np.ndarray, np.ndarray]:
    """Cells by class, and which are listed. The others share the rest of the map as they do in `trend`."""
    legend, classes = band.legend, _classes(job, table, _class_column(table, band), band)
    hectares = _read_hectares(job, table, round(trend.sum()), cell_hectares)
    for row, (position, area) in enumerate(zip(classes, hectares)):
        if not 0 <= area < 1e11:
            raise UserError(f"{table.label}, {table.row_name(row)}: give the class's area as a number of 0 or more.")
        if position in classes[:row]:
            raise UserError(f"{table.label}, {table.row_name(row)}: the class is listed twice. Keep one row for it.")
    total, wanted = round(trend.sum()), np.zeros(len(legend), np.int64)
    wanted[classes] = np.rint(hectares / cell_hectares)
    others = np.setdiff1d(np.arange(len(legend)), classes)
    if len(others):
        wanted[others] = whole_cells(trend[others] + 1e-9, max(total - int(wanted.sum()), 0))
    elif wanted.sum() < 0.99 * total:
        raise UserError(
            f"{table.label} gives all classes {hectares.sum():,.1f} ha, but the map has {total * cell_hectares:,.1f} "
            "ha. Give hectares, or leave out a class to take up the rest."
        )
    return wanted, np.isin(np.arange(len(legend)), classes)


def allowed_transitions(job: Job, forbidden: Table | None, band: Band) -> np.ndarray:
    allowed = ~np.eye(len(band.legend), dtype=bool)
    if forbidden is not None:
        ends = (_column(forbidden, (end, f"{end}class", f"{end}code")) for end in ("from", "to"))
        allowed[tuple(_classes(job, forbidden, column, band) for column in ends)] = False
    return allowed


def _read_hectares(job: Job, table: Table, cell_count: int, cell_hectares: float) -> np.ndarray:
    """Convert the area column from the unit that the table declares, which defaults to hectares."""
    units = [find_declared_unit(table, column, AREA_UNIT_PATTERNS) for column in range(len(table.names))]
    columns_with_unit = [
        column
        for column, (name, unit) in enumerate(zip(table.names, units))
        if unit and re.fullmatch(AREA_HEADING_PATTERN.format(unit=AREA_UNIT_PATTERNS[unit]), tokenize_heading(name))
    ]
    if table.find(AREA_HEADINGS) is None and len(columns_with_unit) == 1:
        column = columns_with_unit[0]
    else:
        column = _column(table, AREA_HEADINGS)
    values = table.strip_percent_signs(column).numbers(column)
    has_percent_sign = any(tidy(cell).endswith("%") for cell in table.columns[column])
    unit, map_hectares = PERCENT if has_percent_sign else units[column] or "ha", cell_count * cell_hectares
    scales = {**HECTARES_PER_UNIT, PERCENT: map_hectares / 100, FRACTION: map_hectares, CELLS: cell_hectares}
    hectares = values * scales[unit]
    if unit in (PERCENT, FRACTION) and np.nansum(hectares) > MAX_TOTAL_FRACTION * map_hectares:
        raise UserError(
            f"{table.label}: the column '{table.names[column]}' adds up to {np.nansum(hectares) / map_hectares:.0%} "
            "of the map. Correct the values, or state their unit in the heading, as in 'area_ha' or 'area (%)'."
        )
    job.log(f"{table.label}: the unit of '{table.names[column]}' is {unit}.")
    return hectares


def _column(table: Table, headings: tuple[str, ...]) -> int:
    column = table.find(headings)
    if column is None:
        name = "area_ha" if headings == AREA_HEADINGS else headings[0]
        raise UserError(f"{table.label} needs a column called '{name}'. Its columns are: {listing(table.names)}.")
    return column


def _class_column(table: Table, band: Band) -> int:
    """Where the maps' codes only number their labels, a table's codes may be its own, so names come first."""
    places = class_places(band)
    for heading in CLASS_HEADINGS if numbering(band) else ():
        column = table.find([heading])
        if column is not None and all(key_of(text) in places for text in table.texts(column)):
            return column
    return _column(table, CLASS_HEADINGS)


def _classes(job: Job, table: Table, column: int, band: Band) -> list[int]:
    """Positions among the sorted codes, by name or code."""
    codes, places = sorted(band.legend), class_places(band)
    found, by_serial = [], set()
    for row, text in enumerate(table.texts(column)):
        key = key_of(text)
        if key in places:
            found.append(places[key])
        elif isinstance(key, float) and key in codes:
            found.append(codes.index(key))
            by_serial.add(f"{text} as {band.legend[key]}")
        else:
            raise UserError(
                f"{table.label}, {table.row_name(row)}: '{text}' is not a class of the maps. "
                f"Give one of: {listing(band.legend.values(), 30)}."
            )
    if by_serial:
        job.warn(
            f"The maps' codes only number their names in alphabetical order, so {table.label} is read with "
            f"{listing(sorted(by_serial), 30)}. If those are codes of your own, give the classes' names."
        )
    return found
