"""Zones from polygons or from a raster of codes, as the hectares that each has in each cell."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, compress, count
from typing import Any

import numpy as np

from ..errors import UserError
from ..job import Job
from .coverage import coverage
from .features import Features, placed
from .grid import Grid, Window
from .ground import cell_size
from .layer import Layer
from .outlines import multipolygon, traced
from .overlay import overlay
from .shapes import are_valid_areas, dissolved, polygons
from .stretches import Stretches

WHOLE_AREA = "all"
NO_VALUE = "(no value)"
MOST_FRACTIONAL_CODES = 256

Fractions = Callable[[Window], Stretches]  # by zone, weighted by the fraction of each cell
Shapes = Callable[[], list[Any]]


@dataclass(frozen=True)
class Zones:
    grid: Grid
    names: tuple[str, ...]  # distinct, and `WHOLE_AREA` only for that
    fractions: Fractions
    shapes: Shapes = list  # a polygon or multipolygon for each zone, in the grid's CRS, made on request
    polygonal: bool = False  # made from those shapes, not from a raster

    def __getstate__(self) -> dict[str, Any]:
        """A cluster's worker needs only the fractions."""
        return {**vars(self), "shapes": None}

    def hectares(self, window: Window) -> Stretches:
        """By index into `names`. Any thread may ask."""
        return self.fractions(window).times(cell_size(self.grid, window).hectares)


def zones(job: Job, source: Layer | Features, grid: Grid) -> Zones:
    names, fractions, shapes = (
        _from_polygons(job, source, grid) if isinstance(source, Features) else _from_raster(job, source.single(), grid)
    )
    return Zones(grid, _distinct(job, source.label, names), fractions, cache(shapes), isinstance(source, Features))


def whole_area(grid: Grid) -> Zones:
    return Zones(grid, (WHOLE_AREA,), lambda window: Stretches.whole(window.height * window.width))


def with_whole_area(grid: Grid, parts: Zones | None) -> list[Zones]:
    return [whole_area(grid), parts] if parts else [whole_area(grid)]


def _from_polygons(job: Job, features: Features, grid: Grid) -> tuple[list[str], Fractions, Shapes]:
    members = _members(job, features, grid)
    names = sorted(members, key=_natural_order) if features.field else list(members)
    corners = *grid.to_map(0, 0), *grid.to_map(grid.width, grid.height)
    # Most parcels are one valid geometry, which needs no repair and no merging.
    lone = [name for name in names if len(members[name]) == 1 and _may_reach(members[name][0], *corners)]
    ready = set(compress(lone, are_valid_areas(job, [members[name][0] for name in lone])))

    def merged(name: str, near_only: bool) -> list[Any]:
        parts = [part for geometry in members[name] for part in polygons(geometry)]
        return dissolved(job, features.label, [part for part in parts if not near_only or _may_reach(part, *corners)])

    # In parts, since a layer that was dissolved by class has a few huge geometries.
    areas = [polygons(members[name][0]) if name in ready else merged(name, True) for name in names]
    owners = np.repeat(np.arange(len(areas)), list(map(len, areas)))
    runs = coverage(job, list(chain.from_iterable(areas)), grid, owners)
    if not len(runs.owner):
        raise UserError(f"{features.label} does not overlap the working area. Check its extent and its CRS.")

    def shape(name: str, near: list[Any]) -> Any:
        if name in ready:
            return members[name][0]
        job.check()
        whole = all(_may_reach(part, *corners) for each in members[name] for part in polygons(each))
        return multipolygon(near if whole else merged(name, False))

    return names, runs.stretches, lambda: list(map(shape, names, areas))


def _members(job: Job, features: Features, grid: Grid) -> dict[str, list[Any]]:
    """Each zone's geometries, by its name."""
    members: dict[str, list[Any]] = {}
    skipped = 0
    for index, geometry in placed(job, features, grid.crs).items():
        if geometry.GetDimension() == 2:
            name = _value_text(features.values[index]) if features.field else f"feature {index + 1}"
            members.setdefault(name, []).append(geometry)
        else:
            skipped += 1
    if not members:
        raise UserError(f"{features.label} has no polygons. Give polygons or a raster; buffer points and lines first.")
    if skipped:
        job.warn(f"{features.label}: skipped {skipped:,} feature(s) that are not polygons.")
    return members


def _may_reach(polygon: Any, left: float, top: float, right: float, bottom: float) -> bool:
    west, east, south, north = polygon.GetEnvelope()
    return bool(west < right and east > left and south < top and north > bottom)


def _from_raster(job: Job, layer: Layer, grid: Grid) -> tuple[list[str], Fractions, Shapes]:
    pieces = overlay(layer, grid)

    def codes_in(window: Window) -> np.ndarray:
        # Codes lie in patches, so dropping repeats along each row leaves little to sort.
        changes = [part.values[np.diff(part.values, prepend=np.inf) != 0] for part in pieces(window)]
        found = np.concatenate(changes)
        return np.unique(found[~np.isnan(found)])

    codes = np.empty(0)
    for found in job.map(codes_in, grid.window.blocks(job.block_size)):
        codes = np.union1d(codes, found)
        fractional = codes[codes != np.rint(codes)]
        if len(fractional) > MOST_FRACTIONAL_CODES:
            raise UserError(
                f"{layer.label} holds continuous values such as {fractional[0]:g}, not zone codes. "
                "Reclassify it, or give polygons."
            )
    if not len(codes):
        raise UserError(f"{layer.label} has no zone in the working area. Check its extent and its nodata value.")

    def fractions(window: Window) -> Stretches:
        found = []
        for part in pieces(window):
            cell = (part.down.cell[:, None] - window.row) * window.width + (part.across.cell - window.col)
            # Neighbours in a row with the same code and cell are merged, which keeps a fine raster's list short.
            firsts = np.flatnonzero((np.diff(cell, prepend=-1) != 0) | (np.diff(part.values, prepend=np.inf) != 0))
            fraction = np.add.reduceat(np.outer(part.down.share, part.across.share).ravel(), firsts)
            code = part.values.ravel()[firsts]
            known = ~np.isnan(code)
            found.append((np.searchsorted(codes, code[known]), cell.ravel()[firsts[known]], fraction[known]))
        return Stretches.of_cells(*map(np.concatenate, zip(*found)))

    return [layer.band.class_name(code) for code in codes], fractions, partial(traced, job, layer, codes, grid)


def _value_text(value: Any) -> str:
    if isinstance(value, float):
        return np.format_float_positional(value, trim="-")
    return NO_VALUE if value is None else str(value).strip() or NO_VALUE


def _natural_order(name: str) -> tuple[bool, list[Any]]:
    """Zone 2 before zone 10."""
    parts = re.split(r"([0-9]+(?:\.[0-9]+)?)", name.casefold())
    return name == NO_VALUE, [float(part) if index % 2 else part for index, part in enumerate(parts)]


def _distinct(job: Job, label: str, names: Sequence[str]) -> tuple[str, ...]:
    """Renames a zone called like the whole area, or like an earlier zone, as a legend may do."""
    taken, result = set(names), {}
    for name in names:
        if name.casefold() == WHOLE_AREA or name in result:
            options = (f"{name} (zone)" if number == 1 else f"{name} (zone {number})" for number in count(1))
            renamed = next(option for option in options if option not in taken)
            job.log(f"{label}: the name '{name}' is taken, so that zone is listed as '{renamed}'.")
            taken.add(name := renamed)
        result[name] = True
    return tuple(result)
