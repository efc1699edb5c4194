"""Soil properties from rasters, polygon fields or numbers, as one checked layer in per cent."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.align import window_under
from ..raster.band import Band
from ..raster.engine import blockwise, cellwise, emptiness_error, stack, surveyed
from ..raster.features import Features, burn, placed
from ..raster.grid import Grid, Window
from ..raster.ground import central_cell_size
from ..raster.layer import Layer, constant, extremes
from ..raster.overlay import area_mean
from ..tables.table import Table
from .factors import Factor
from .k_formulas import MATTER_PER_CARBON

PARTS = ("sand", "silt", "clay")
PER_CENT = {"percent": 1.0, "fraction": 100.0, "g/kg": 0.1, "dg/kg": 0.01}
TEXTURE_UNITS, CARBON_UNITS = list(PER_CENT)[:3], list(PER_CENT)
CLASS_COUNTS = {"structure": 4, "permeability": 6}
MOST_CARBON = 65  # per cent; pure organic matter has about 58
USUAL_MEAN_CARBON = 0.1, 12
MAX_FRACTION_SUM = 10  # per cent; sand + clay stays below it when fractions are read as %, or % as g/kg
MOST_MISFITS = 0.05  # of the cells; more is a wrong layer or unit, and not a few slips in a survey


@dataclass(frozen=True)
class SoilUnits:
    texture: str = "percent"
    carbon: str = "percent"
    organic_matter: bool = False  # given in place of carbon
    tolerance: float = 10  # per cent by which sand + silt + clay may miss 100
    is_carbon_declared: bool = True  # False where `carbon` is the default unit


class Census(NamedTuple):
    cells: int  # that have every property
    zeros: int
    misfits: int
    carbon: float  # summed over the cells
    example: tuple[float, ...]  # column, row, sand, silt and clay of a misfit


def from_polygons(job: Job, features: Features, table: Table, grid: Grid) -> list[Layer]:
    """A layer for each column of the table, which has a row for each feature."""
    geometries = placed(job, features, grid.crs)
    shapes = [(geometry, row) for row, geometry in geometries.items() if geometry.GetDimension() == 2]
    if not shapes:
        raise UserError(f"{features.label} has no polygons. Interpolate point samples to rasters first.")
    rows = burn(job, features.label, grid, Band(), shapes)

    def field(column: int) -> Layer:
        values = np.append(table.numbers(column), np.nan)
        layer = cellwise(lambda row: values[np.nan_to_num(row, nan=-1).astype(np.intp)], rows, [Band()])
        return replace(layer, label=f"{table.label}, field '{table.names[column]}'")

    return [field(column) for column in range(len(table.names))]


def finest_grid(properties: Mapping[str, Factor]) -> Grid | None:
    grids = [value.grid for name in PARTS if isinstance(value := properties.get(name), Layer)]
    return min(grids, key=lambda grid: central_cell_size(grid).area, default=None)


def part_under(own: Grid, grid: Grid) -> Grid:
    """The cells of `own` around `grid`, so that a national soil map is read and judged only where it is used."""
    window = window_under(own, grid, 1).within(own.window)
    return own.cropped(window) if window else grid  # aligning to `grid` names the layer that does not overlap


def soil_layer(job: Job, properties: Mapping[str, Factor], grid: Grid, units: SoilUnits) -> Layer:
    """A band for each property, with `PARTS` and carbon first. The parts add up to 100 wherever they are present."""
    names = [*PARTS, "carbon", *(name for name in properties if name not in (*PARTS, "carbon"))]
    layers = {name: _property(name, value, grid, units) for name, value in properties.items()}
    if "silt" not in layers:
        layers["silt"] = _derive_silt(job, layers["sand"], layers["clay"], units)
    soil = stack([layers[name] for name in names])
    soil = surveyed(job, soil, partial(_census, units), partial(_check_sums, job, soil.select(0, 1, 2, 3), units))

    def balanced(window: Window, cells: np.ndarray) -> np.ndarray:
        total = cells[0] + cells[1] + cells[2]
        scale = 100 / total
        np.copyto(scale, np.nan, where=~_adds_up(total, units))
        for name, values in zip(names, cells):
            if name in (*PARTS, "very_fine_sand"):
                values *= scale
        return cells

    return blockwise(balanced, soil, [Band(name) for name in names])


def _derive_silt(job: Job, sand: Layer, clay: Layer, units: SoilUnits) -> Layer:
    """Return 100 - sand - clay in per cent. Where both are 0, as over water, silt is 0 too."""
    job.log("SILT is not given, so silt is 100 % less sand and clay.")
    total = cellwise(np.add, stack([sand, clay]), [Band("silt")])

    def validate_maximum(block_maxima: list[float]) -> None:
        # Derived silt always completes the sum, so the sum cannot reveal fractions that are read as per cent.
        if 0 < (maximum := max(block_maxima)) <= MAX_FRACTION_SUM:
            raise UserError(
                f"Sand + clay is at most {maximum:.3g} % with TEXTURE_UNITS '{units.texture}', which leaves pure "
                "silt. Correct TEXTURE_UNITS, or give SILT."
            )

    total = surveyed(job, total, lambda _, cells: float(np.nan_to_num(cells).max()), validate_maximum)
    return cellwise(lambda percent: np.where(percent == 0, 0, np.maximum(100 - percent, 0)), total, [Band("silt")])


def _property(name: str, value: Factor, grid: Grid, units: SoilUnits) -> Layer:
    layer = value.single(name) if isinstance(value, Layer) else constant(f"{name.upper()}_VALUE", grid, Band(), value)
    fix = "Correct it, or declare it as nodata if it marks missing cells."
    if name in CLASS_COUNTS:
        scale, low, high, rule = 1.0, 1, float(CLASS_COUNTS[name]), f"a class from 1 to {CLASS_COUNTS[name]}"
    else:
        unit, parameter = (units.carbon, "CARBON_UNITS") if name == "carbon" else (units.texture, "TEXTURE_UNITS")
        scale = PER_CENT[unit] / (MATTER_PER_CARBON if name == "carbon" and units.organic_matter else 1)
        low, high = 0, MOST_CARBON if name == "carbon" else 100 + units.tolerance
        rule = f"between 0 and {min(high, 100) / scale:,.4g} with {parameter} '{unit}'"
        fix = f"Check {parameter} and the nodata value. SoilGrids has texture in g/kg and carbon in dg/kg."

    def checked(_: Window, cells: np.ndarray) -> np.ndarray:
        scaled = cells if scale == 1 else cells * scale
        if name in CLASS_COUNTS:
            scaled[cells == 0] = np.nan  # as soil maps mark water and towns
        least, greatest = extremes(scaled)
        if least < low or greatest > high:
            wrong = cells[(scaled < low) | (scaled > high)][0]
            raise UserError(f"{layer.label} has the value {wrong:g}, but {name} must be {rule}. {fix}")
        return scaled

    return area_mean(blockwise(checked, layer, [Band(name)]), grid)


def _adds_up(total: np.ndarray, units: SoilUnits) -> np.ndarray:
    return (total > 0) & (np.abs(total - 100) <= units.tolerance + 1e-3)


def _census(units: SoilUnits, window: Window, cells: np.ndarray) -> Census:
    total = cells[0] + cells[1] + cells[2]
    carbon = float(cells[3].sum(dtype=np.float64))
    if not np.isnan(carbon) and _adds_up(np.array([total.min(), total.max()]), units).all():
        return Census(total.size, 0, 0, carbon, ())
    present = (total > 0) & ~np.isnan(cells[3])
    rows, cols = np.divmod(np.flatnonzero(present & ~_adds_up(total, units)), window.width)
    example = (window.col + cols[0], window.row + rows[0], *cells[:3, rows[0], cols[0]]) if len(rows) else ()
    carbon = float(cells[3][present].sum(dtype=np.float64))
    return Census(int(present.sum()), int((total == 0).sum()), len(rows), carbon, example)


def _check_sums(job: Job, soil: Layer, units: SoilUnits, blocks: list[Census]) -> None:
    cells, zeros, misfits, carbon = (sum(column) for column in list(zip(*blocks))[:4])
    if not cells:
        if zeros:
            raise UserError(f"{soil.label}: sand, silt and clay are 0 all over the working area. Check the layers.")
        raise emptiness_error(job, soil)
    if zeros:
        job.log(f"{zeros:,} cell(s) with no sand, silt or clay, such as water and towns, have no K.")
    if misfits:
        col, row, sand, silt, clay = next(block.example for block in blocks if block.example)
        x, y = soil.grid.to_map(col + 0.5, row + 0.5)
        problem = (
            f"{soil.label}: sand, silt and clay do not add up to 100 ± {units.tolerance:g} % in {misfits:,} of "
            f"{cells:,} cells. At {x:.8g}, {y:.8g}, with TEXTURE_UNITS '{units.texture}', they are {sand:.4g} + "
            f"{silt:.4g} + {clay:.4g} = {sand + silt + clay:.4g} %."
        )
        if misfits > MOST_MISFITS * cells:
            raise UserError(f"{problem} Check TEXTURE_UNITS and the three inputs, or raise SUM_TOLERANCE.")
        job.warn(f"{problem} These cells have no K. Correct them, or raise SUM_TOLERANCE.")
    if carbon / cells > USUAL_MEAN_CARBON[1] and not units.is_carbon_declared:
        raise UserError(
            f"Organic carbon averages {carbon / cells:.3g} if read in per cent, which only peat reaches. Set "
            "CARBON_UNITS: 'g/kg', 'dg/kg' for SoilGrids, or 'percent' for peat."
        )
    if not USUAL_MEAN_CARBON[0] <= carbon / cells <= USUAL_MEAN_CARBON[1]:
        job.warn(
            f"Organic carbon averages {carbon / cells:.3g} %, which is unusual for mineral soil. "
            f"Check that CARBON_UNITS is '{units.carbon}'. SoilGrids has dg/kg."
        )
