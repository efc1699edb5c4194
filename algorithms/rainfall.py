"""The parameters that turn rainfall into R."""

from __future__ import annotations

from typing import Any

from . import parameters as p
from .call import Call
from .core.erosion.factors import SI, UNIT_SYSTEMS
from .core.errors import UserError
from .core.rainfall.periods import AUTO, PERIODS
from .core.rainfall.relations import POWER, RELATIONS, Relation, judged, power_law, r_from_rainfall
from .core.raster.grid import Grid
from .core.raster.layer import Layer
from .translation import tr


def rainfall_parameters(method_name: str) -> list[Any]:
    """An optional RAINFALL, the choice of relation, and under Advanced the user's own power law."""
    rain_tip = tr("In mm: one annual raster, twelve monthly rasters, or one raster of twelve bands.")
    method_tip = tr(
        "renard_freimund and fournier (monthly rain) were fitted in the continental United States, lo in Hawaii, and "
        "taiwan_ in those regions. power is your own a x P^b. They differ up to threefold: prefer a local one."
    )
    own_tip = tr("For the relation power, R = a x P^b, with annual rainfall P in mm.")
    units_tip = tr("The units of the R that a x P^b gives. us is multiplied by 17.02.")
    period_tooltip = tr(
        "annual: each band or field is a year's total, and they are averaged. monthly: twelve totals. daily_mean: "
        "the mean per day of one year or twelve months, as in ERA5. auto uses their number and names."
    )
    return [
        p.rasters("RAINFALL", tr("Rainfall"), rain_tip, optional=True),
        p.choice(method_name, tr("Relation of R to rainfall"), method_tip, [*RELATIONS, POWER], "renard_freimund"),
        *p.advanced(
            p.choice("RAINFALL_PERIOD", tr("Period of the rainfall values"), period_tooltip, PERIODS),
            p.number("POWER_A", tr("Own relation: coefficient a"), own_tip, low=0),
            p.number("POWER_B", tr("Own relation: exponent b"), own_tip, low=0, high=5),
            p.choice("POWER_UNITS", tr("Own relation: units of R"), units_tip, UNIT_SYSTEMS, SI),
        ),
    ]


def read_relation(call: Call, method_name: str) -> Relation:
    method = call.text(method_name)
    typed = [name for name in ("POWER_A", "POWER_B") if call.given(name)]
    if method != POWER:
        if typed:
            raise UserError(f"{typed[0]} is given, but {method_name} is '{method}'. Choose '{POWER}', or clear it.")
        return RELATIONS[method]
    if len(typed) < 2 or call.number("POWER_A") == 0:
        raise UserError(f"{method_name} '{POWER}' is R = a x P^b. Give POWER_A, above 0, and POWER_B, under Advanced.")
    return power_law(call.number("POWER_A"), call.number("POWER_B"), call.text("POWER_UNITS"))


def read_rainfall_r(call: Call, method_name: str, grid: Grid | None) -> Layer:
    """R in SI units, computed on the rainfall's own grid and then averaged onto `grid`, as an R raster would be."""
    relation = read_relation(call, method_name)
    call.job.log(relation.formula)
    return r_from_rainfall(call.job.quiet(), call.rasters("RAINFALL"), relation, read_period(call), grid)


def read_period(call: Call) -> str:
    return call.text("RAINFALL_PERIOD") or AUTO


def read_judged_r(call: Call, method_name: str, grid: Grid) -> Layer:
    return judged(call.job.quiet(), read_rainfall_r(call, method_name, grid))
