"""A soil-loss map against erosion pins or plots."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.engine import scan
from ..raster.features import Features
from ..raster.layer import Layer
from ..raster.points import are_points, located, values_at
from ..raster.tally import Tally
from ..raster.zones import zones
from ..residuals import Errors
from ..tables.heading_units import find_declared_unit
from ..tables.table import Table
from .loss_input import check_loss_bands

UNIT = "t/ha/yr"
DEPTH = "mm/yr"
TO_TONNES_PER_HECTARE = {DEPTH: 10.0, UNIT: 1.0, "kg/m2/yr": 10.0}  # a depth is also multiplied by t/m3
# Units that a field name may declare, with their factors to t/ha/yr. The first matching pattern applies.
YEAR = r"(yr?|year|a)?"
UNIT_PATTERNS = {
    UNIT: rf"(t|tons?|tonnes?|mg) ?(per )?(ha|hectare|hm2){YEAR}1?",
    "kg/m2/yr": rf"kg ?(per )?m ?2{YEAR}",
    "kg/ha/yr": rf"kg ?(per )?ha{YEAR}1?",
    "g/m2/yr": rf"g ?(per )?m ?2{YEAR}",
    "t/km2/yr": rf"(t|tons?|tonnes?|mg) ?(per )?km ?2{YEAR}",
    "ton/acre/yr": rf"(t|tons?) ?(per )?ac(re)?{YEAR}1?",
    DEPTH: rf"mm{YEAR}",
    "cm/yr": rf"cm{YEAR}",
}
DEPTH_UNITS = (DEPTH, "cm/yr")
UNIT_FACTORS = {
    **TO_TONNES_PER_HECTARE,
    "kg/ha/yr": 0.001,
    "g/m2/yr": 0.01,
    "t/km2/yr": 0.01,
    "ton/acre/yr": 2.2417,
    "cm/yr": 100.0,
}
PAPER_DENSITY = 1.4
LEAST_DENSITY, MOST_DENSITY = 0.05, 2.65  # t/m3, from peat to solid quartz
MOST_DEPTH = 900  # mm/yr; beyond any pin, and below the usual codes for a missing reading
TABLE_HEADER = ("site", "measured_t_ha_yr", "mapped_t_ha_yr", "error_t_ha_yr", "note")


class Site(NamedTuple):
    name: str
    measured: float
    mapped: float

    @property
    def note(self) -> str:
        if math.isnan(self.measured):
            return "no measurement"
        return "no value on the map" if math.isnan(self.mapped) else ""

    @property
    def row(self) -> list[Any]:
        figures = self.measured, self.mapped, self.mapped - self.measured
        return [self.name, *(float(f"{figure:.6g}") for figure in figures), self.note]


@dataclass(frozen=True)
class Comparison:
    sites: list[Site]
    measured: np.ndarray  # of the sites that have both values
    mapped: np.ndarray

    @property
    def figures(self) -> dict[str, float]:
        """R and NSE are NaN where the values do not vary, and R also for two sites, which always lie on a line."""
        errors, count = Errors(self.measured, self.mapped), len(self.mapped)
        correlated = np.ptp(self.measured) > 0 and np.ptp(self.mapped) > 0 and count > 2
        return {
            "COUNT": count,
            "MEASURED": self.measured.mean(),
            "MAPPED": self.mapped.mean(),
            "BIAS": errors.bias,
            "MAE": errors.mae,
            "RMSE": errors.rmse,
            "R": np.corrcoef(self.measured, self.mapped)[0, 1] if correlated else math.nan,
            "NSE": errors.r2,
        }

    @property
    def bias_margin(self) -> float:
        """Half of Student's 95 % interval."""
        from scipy.special import stdtrit

        errors, count = self.mapped - self.measured, len(self.mapped)
        return float(stdtrit(count - 1, 0.975) * errors.std(ddof=1) / math.sqrt(count)) if count > 1 else math.nan


def resolve_unit(job: Job, table: Table, user_unit: str) -> str:
    """Return the unit of the first column: `user_unit`, or else the one that its name declares, or else mm/yr."""
    declared_unit = find_declared_unit(table, 0, UNIT_PATTERNS)
    if user_unit and declared_unit and user_unit != declared_unit:
        raise UserError(
            f"UNITS is '{user_unit}', but the name of FIELD '{table.names[0]}' declares {declared_unit}. "
            "Clear UNITS, or rename the field."
        )
    unit = user_unit or declared_unit or DEPTH
    job.log(f"FIELD '{table.names[0]}' is read in {unit}.")
    return unit


def measured_loss(table: Table, unit: str, density: float, density_column: int | None) -> np.ndarray:
    """The first column in t/ha/yr. `density` stands in where a site has none of its own."""
    values = table.parse_measurements(0)
    if unit in DEPTH_UNITS:
        is_implausible = np.abs(values) * UNIT_FACTORS[unit] > MOST_DEPTH * UNIT_FACTORS[DEPTH]
        _refuse(table, 0, values, is_implausible, f"{unit}. Check UNITS, and leave missing readings empty")
        if density_column is None:
            values = values * density
        else:
            own = table.numbers(density_column)
            wrong = (own < LEAST_DENSITY) | (own > MOST_DENSITY)
            _refuse(table, density_column, own, wrong, "t/m3. Divide kg/m3 by 1000, and leave unknown values empty")
            values = values * np.where(np.isnan(own), density, own)
    else:
        _refuse(table, 0, values, values * UNIT_FACTORS[unit] < -MOST_DEPTH, f"{unit}. Leave missing readings empty")
    return values * UNIT_FACTORS[unit]


def compare(job: Job, loss: Layer, places: Features, names: list[str], measured: np.ndarray) -> Comparison:
    loss = loss.single("soil_loss")
    check_loss_bands(loss)
    if np.isnan(measured).all():
        raise UserError(f"{places.label} has no measurement. Check FIELD, and the layer's filter and selection.")
    mapped = (_at_points if are_points(places) else _in_polygons)(job, loss, places)
    used = ~np.isnan(measured + mapped)
    if not used.any():
        raise UserError(f"No measured site of {places.label} has a value in {loss.label}. Check their extents and CRS.")
    sites = [Site(*site) for site in zip(names, measured.tolist(), mapped.tolist())]
    if left_out := [f"{site.name} ({site.note})" for site in sites if site.note]:
        job.warn(f"{places.label}: left out {len(left_out):,} site(s): {listing(left_out)}.")
    if gains := int((measured[used] < 0).sum()):
        job.warn(f"{gains:,} site(s) are negative and count as deposition. Loss must be positive in FIELD.")
    return Comparison(sites, measured[used], mapped[used])


def _at_points(job: Job, loss: Layer, places: Features) -> np.ndarray:
    """A multipoint takes the mean of its points."""
    points, count = located(job, places, loss.grid), len(places.geometries)
    values = values_at(job, loss, points.rows, points.cols)[:, 0]
    valid = ~np.isnan(values)
    sums, counts = (np.bincount(points.feature[valid], weights, count) for weights in (values[valid], None))
    return sums / np.where(counts > 0, counts, np.nan)


def _in_polygons(job: Job, loss: Layer, places: Features) -> np.ndarray:
    count = len(places.geometries)
    tally = Tally(loss.grid, zones(job.quiet(), replace(places, values=range(count), field="site"), loss.grid))
    means = np.full(count, np.nan)
    for sums in tally.add_up(scan(job, loss, tally.observe))[1:]:
        means[int(sums.zone)] = sums.means[0]
    return means


def _refuse(table: Table, column: int, values: np.ndarray, wrong: np.ndarray, advice: str) -> None:
    if wrong.any():
        row = int(wrong.argmax())
        place = f"{table.label}, {table.row_name(row)}, field '{table.names[column]}'"
        raise UserError(f"{place}: {values[row]:g} is not plausible in {advice}.")
