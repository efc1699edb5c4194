"""The support practice factor P: contouring by slope, and practices by class or polygon.

Reference: Taiwan's soil and water conservation handbook, page 153.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import FORMULA, Band, code_text
from ..raster.classes import NUMBERED_LABELS, categories
from ..raster.engine import blockwise, cellwise, stack
from ..raster.features import Features
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.legends import key_of
from ..terrain.surface import terrain
from .lookup import look_up
from .lookup_table import LookupTable

# The handbook lists whole per cents from 1 to 25, so its classes meet at the halves. Steeper land gets no credit.
SLOPE_BREAKS = (2.5, 5.5, 8.5, 12.5, 16.5, 20.5, 25.5)
CONTOURING = (0.6, 0.5, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
BY_SLOPE = "contouring by slope (Taiwan soil and water conservation handbook)"


def contouring(heights: Layer) -> Layer:
    values = np.array(CONTOURING, np.float32)
    band = Band("p", tags={FORMULA: f"P for {BY_SLOPE}"})
    return cellwise(lambda slope: values[np.digitize(slope, SLOPE_BREAKS)], terrain(heights, ["slope_percent"]), [band])


def look_up_practice(job: Job, classes: Layer, table: LookupTable) -> Layer | None:
    """Return P for `classes` from the P column of a `table` of C, or None if it has no such column."""
    practice_table = table.find_practice_table()
    return look_up(job, classes, practice_table) if practice_table else None


def practices(
    job: Job,
    source: Layer | Features,
    grid: Grid,
    table: LookupTable | None,
    contoured: Sequence[str],
    heights: Layer | None,
) -> Layer:
    """Each class's P, times that of contouring in the `contoured` classes. Land outside polygons has P = 1."""
    polygons = isinstance(source, Features)
    if isinstance(source, Features) and not source.field and table is None and not contoured:
        source, contoured = replace(source, values=[1] * len(source.geometries), field="contoured"), ["1"]
    if contoured and heights is None:
        raise UserError(f"Contouring in {source.label} goes by slope. Give the DEM, or a FIELD and TABLE of P.")
    classes = categories(job, source, grid, "class")
    if table is not None:
        by_class = look_up(job, classes, table)
    elif contoured:
        by_class = cellwise(np.ones_like, classes, [Band("p", tags={FORMULA: "P = 1"})])
    else:
        by_class = _as_values(classes, source)
    layers, formula = [classes, by_class], by_class.band.tags[FORMULA]
    codes: list[float] = []
    if contoured and heights is not None:
        codes = _codes(job, classes, contoured)
        layers.append(contouring(heights))
        formula += f", times {BY_SLOPE} where contoured"
    elif heights is not None:
        job.log("The DEM gives only the grid. To add contouring by slope, list its classes as CONTOURED.")

    def combined(window: Window, cells: np.ndarray) -> np.ndarray:
        code, p, *by_slope = cells
        if by_slope:
            p = np.where(np.isin(code, np.array(codes, code.dtype)), p * by_slope[0], p)
        return np.where(np.isnan(code), 1, p) if polygons else p

    formula += "; 1 outside the polygons" if polygons else ""
    return blockwise(combined, stack(layers), [Band("p", tags={**by_class.band.tags, FORMULA: formula})])


def _as_values(classes: Layer, source: Layer | Features) -> Layer:
    fix = "Give a TABLE with P for each class, or list the classes farmed along the contour as CONTOURED."
    if not isinstance(source, Features):
        raise UserError(f"{source.label} is a map of classes, and nothing says what their P is. {fix}")
    band = classes.band
    if wrong := [name for code, name in band.legend.items() if NUMBERED_LABELS in band.tags or not 0 <= code <= 1]:
        raise UserError(f"{source.label}, field '{source.field}' has {listing(wrong)}, not P from 0 to 1. {fix}")
    return classes.described(categorical=False, tags={FORMULA: f"P from {source.label}, field '{source.field}'"})


def _codes(job: Job, classes: Layer, wanted: Sequence[str]) -> list[float]:
    """Of the classes that are listed by code or by name."""
    band = classes.band
    keys = [(key_of(name), code) for code, name in band.legend.items()]
    if NUMBERED_LABELS not in band.tags:
        keys += [(key_of(code_text(code)), code) for code in band.legend]
    found = {text: [code for key, code in keys if key == key_of(text)] for text in wanted}
    if absent := [f"'{text}'" for text, codes in found.items() if not codes]:
        problem = f"CONTOURED has {listing(absent)}, but the classes of {classes.label} in the working area are: "
        problem += f"{listing(band.legend.values(), 30)}. Check the spelling, and part the classes with commas."
        names = [name.casefold() for name in band.legend.values()]
        is_misspelt = any(
            get_close_matches(text.casefold(), names, cutoff=0.8)
            for text, codes in found.items()
            if not codes and not text.isdigit()
        )
        if is_misspelt or not any(found.values()):
            raise UserError(problem)
        job.warn(problem)
    return [code for codes in found.values() for code in codes]
