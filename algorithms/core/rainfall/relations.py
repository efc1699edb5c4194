"""R from annual or monthly rainfall, by regional regressions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..erosion.factors import LIMITS, SI, SI_UNITS, US, US_TO_SI, WET_CLIMATE_ADVICE
from ..errors import UserError
from ..job import Job
from ..physical_limits import MAX_ANNUAL_RAIN_MM, MAX_FACTOR_VALUES
from ..raster.band import FORMULA, Band
from ..raster.engine import blockwise, stack, surveyed
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.overlay import area_mean
from .periods import ANNUAL, AUTO, DAILY_MEAN, DAYS_PER_YEAR, MONTHLY, get_total_scale, resolve_period
from .units import YEAR, RainUnit, band_unit

TOTALS_ADVICE = (
    f"Give totals in mm a year or mm a month, or set RAINFALL_PERIOD to '{DAILY_MEAN}' for mean rates such as mm/day."
)
MAX_MEAN_ANNUAL_RAIN_MM = 12_000  # the wettest climates
MAX_ANNUAL_RAIN_METRES = 4  # an annual total below this, with no unit, is more probably in metres than in mm
POWER = "power"


class Relation(NamedTuple):
    formula: str
    function: Callable[[Any], Any]  # in SI units
    of_fournier: bool = False  # takes the modified Fournier index F, and not annual rain P

    def __call__(self, rain: np.ndarray) -> np.ndarray:
        """R from millimetres by (period, ...), with one period or twelve."""
        annual = rain[0] if len(rain) == 1 else rain.sum(axis=0, dtype=np.float64)
        if self.of_fournier:
            r = self.function(np.square(rain, dtype=np.float64).sum(axis=0) / np.where(annual > 0, annual, 1))
        else:
            r = self.function(annual)
        if (beyond := r > MAX_FACTOR_VALUES["R", SI]).any():
            raise UserError(
                f"{self.formula} gives {r[beyond][0]:,.0f} for {annual[beyond][0]:,.0f} mm, and no climate is that "
                f"erosive. {WET_CLIMATE_ADVICE}"
            )
        return r

    def validate_period(self, period: str, count: int, label: str) -> None:
        if self.of_fournier and (period == ANNUAL or count == 1):
            raise UserError(
                f"{label} holds annual rainfall, but the Fournier index needs twelve months. "
                "Give monthly rainfall, or choose an annual relation such as renard_freimund."
            )


def power_law(a: float, b: float, units: str, name: str = "User's relation") -> Relation:
    scale = US_TO_SI["R"] if units == US else 1
    # The last term keeps a missing cell missing where b is 0.
    return Relation(
        f"{name}: R = {f'{scale} x ' if units == US else ''}{a:g} P^{b:g}", lambda p: scale * a * p**b + 0 * p
    )


def _two_branches(x: Any, is_low: Any, power: tuple[float, float], quadratic: tuple[float, float, float]) -> Any:
    """The power is slow, so it is taken only where it applies."""
    r = quadratic[0] + x * (quadratic[1] + quadratic[2] * x)
    if is_low.any():
        r[is_low] = power[0] * x[is_low] ** power[1]
    return r


RELATIONS = {
    "renard_freimund": Relation(
        "Renard and Freimund (1994): R = 0.0483 P^1.61 to 850 mm, then 587.8 - 1.219 P + 0.004105 P^2",
        lambda p: _two_branches(p, p <= 850, (0.0483, 1.61), (587.8, -1.219, 0.004105)),
    ),
    # Some copies print 0.07397, with which the two branches do not meet.
    "fournier": Relation(
        "Renard and Freimund (1994): R = 0.7397 F^1.847 below 55 mm, then 95.77 - 6.081 F + 0.477 F^2",
        lambda f: _two_branches(f, f < 55, (0.7397, 1.847), (95.77, -6.081, 0.477)),
        of_fournier=True,
    ),
    "lo": Relation("Lo et al. (1985): R = 38.46 + 3.48 P", lambda p: 38.46 + 3.48 * p),
    "taiwan_north": power_law(0.000911, 1.71557, US, "Taiwan handbook, north"),
    "taiwan_central_mountains": power_law(0.020653, 1.35072, US, "Taiwan handbook, central mountains"),
}


def r_band(formula: str) -> Band:
    return Band("r", SI_UNITS["R"], tags={FORMULA: formula})


def r_from_rainfall(
    job: Job, rainfall: Sequence[Layer], relation: Relation, period: str = AUTO, grid: Grid | None = None
) -> Layer:
    """Return R from annual bands, which are averaged, or twelve monthly bands in any order.

    R is computed on the first layer's grid, and then averaged onto `grid`.
    """
    advice = f"{TOTALS_ADVICE} The raster calculator converts values, and writes no unit."
    units = [[band_unit(layer, band, advice) for band in layer.bands] for layer in rainfall]
    all_units = [unit for layer_units in units for unit in layer_units]
    count = len(all_units)
    if period == AUTO and count > 1 and all(unit.seconds == YEAR for unit in all_units):
        period = ANNUAL
    names = [f"{layer.label} {band.name}".strip() for layer in rainfall for band in layer.bands]
    resolved_period = resolve_period(period, names, "RAINFALL", "band")
    relation.validate_period(resolved_period, count, "RAINFALL")
    is_multi_year = resolved_period == ANNUAL and count > 1
    if is_multi_year:
        job.log(f"RAINFALL is read as {count} annual totals, and R is computed from their mean.")
    rain = stack([_convert_to_totals(*pair, resolved_period, count, advice) for pair in zip(rainfall, units)])

    def compute_r(_: Window, totals: np.ndarray) -> np.ndarray:
        if is_multi_year:
            return relation(totals.mean(axis=0, keepdims=True, dtype=np.float64))
        if len(totals) > 1:
            check_rain(totals.sum(axis=0), "The sum of RAINFALL")
        return relation(totals)

    r = blockwise(compute_r, rain, [r_band(relation.formula)])
    r = r if grid is None else area_mean(r, grid)
    if period != AUTO:
        return r
    return _add_unit_validation(job, r, relation, all_units, 1 if is_multi_year else count)


def _add_unit_validation(job: Job, r: Layer, relation: Relation, units: Sequence[RainUnit], period_count: int) -> Layer:
    """Return `r` with a deferred check that the rainfall is not so low that its unit is ambiguous."""
    if all(unit.length == "m" and not unit.seconds for unit in units):
        min_annual_mm = MAX_MEAN_ANNUAL_RAIN_MM * period_count / DAYS_PER_YEAR
        problem = f"is in 'm', which may mean metres a day, as in ERA5. If so, set RAINFALL_PERIOD to '{DAILY_MEAN}'"
    elif not any(unit.is_declared for unit in units):
        min_annual_mm = MAX_ANNUAL_RAIN_METRES
        problem = "states no unit, and may be in metres. If so, convert it to mm"
    else:
        return r
    # The relations increase with rainfall, so the check needs no second pass over the rainfall.
    zero_rain_r, min_r = relation(np.tile([0, min_annual_mm / period_count], (period_count, 1)))

    def validate_mean(mean: float) -> None:
        if zero_rain_r * (1 + 1e-6) < mean < min_r:
            raise UserError(
                f"RAINFALL gives under {min_annual_mm:,.0f} mm a year. It {problem}. If the totals are right, set "
                f"RAINFALL_PERIOD to '{ANNUAL if period_count == 1 else MONTHLY}'."
            )

    return _add_mean_validation(job, r, validate_mean)


def check_rain(values: np.ndarray, label: str) -> None:
    wrong = values[(values < 0) | (values > MAX_ANNUAL_RAIN_MM)]
    if wrong.size:
        raise UserError(
            f"{label} has the value {wrong[0]:g}, but rainfall must be between 0 and {MAX_ANNUAL_RAIN_MM:,} mm. "
            "Check its units, or declare the value as nodata if it marks missing data."
        )


def warn_if_unusual(job: Job, mean: float) -> None:
    low, high = LIMITS["R", SI].usual
    if not low <= mean <= high:
        job.warn(f"A mean R of {mean:,.1f} is unusual. Check that rainfall is in mm, and the relation local.")


def judged(job: Job, r: Layer) -> Layer:
    """The same R, with `warn_if_unusual` once it has been read."""
    return _add_mean_validation(job, r, lambda mean: warn_if_unusual(job, mean))


def _add_mean_validation(job: Job, r: Layer, validate_mean: Callable[[float], None]) -> Layer:
    def conclude(blocks: list[tuple[float, int]]) -> None:
        total, count = np.sum(blocks, axis=0)
        if count:
            validate_mean(total / count)

    return surveyed(job, r, lambda _, cells: (float(np.nansum(cells)), int(np.isfinite(cells).sum())), conclude)


def _convert_to_totals(layer: Layer, units: Sequence[RainUnit], period: str, count: int, advice: str) -> Layer:
    band_scales = [get_total_scale(unit, period, count) for unit in units]
    for band, scale in zip(layer.bands, band_scales):
        if scale is None:
            raise UserError(f"{layer.label} gives its unit as '{band.unit or band.name}'. {advice}")
    scales = np.array(band_scales, np.float32)

    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        cells = layer.source(window, picks)
        if (scales != 1).any():
            cells *= scales[list(picks), None, None]
        check_rain(cells, layer.label)
        return cells

    return replace(layer, source=source).described(categorical=False, legend={}, unit="mm")
