"""The parameters that soil-loss algorithms share: USLE factors with their units, and zones."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import checks
from . import parameters as p
from .call import Call
from .core.assessment.r_by_date import r_by_date
from .core.erosion.factors import SI, SI_UNITS, UNIT_SYSTEMS, Factor, fill_practice, in_si
from .core.erosion.missing_area import DEFAULT_MAX_MISSING_PERCENT, StudyArea, defer_missing_area_validation
from .core.raster.grid import Grid
from .core.raster.layer import Layer
from .core.raster.writer import stored
from .core.raster.zones import Zones, zones
from .translation import tr

NAMES = {
    "R": tr("Rainfall erosivity R"),
    "K": tr("Soil erodibility K"),
    "LS": tr("Slope length and steepness LS"),
    "C": tr("Cover factor C"),
    "P": tr("Support practice factor P"),
}
TIPS = {
    "R": tr("In MJ mm/(ha h yr), unless its units are set to us."),
    "K": tr("In t ha h/(ha MJ mm), mostly 0.005 to 0.07, unless its units are set to us."),
    "LS": tr("0 or more, with no unit."),
    "C": tr("From 0 to 1."),
    "P": tr("From 0 to 1. It is 1, no practice, where it is NoData or left out."),
}
UNIT_TIPS = {
    "R": tr("si is MJ mm/(ha h yr). us is hundreds of ft tonf in/(acre h yr), and is multiplied by 17.02."),
    "K": tr("si is t ha h/(ha MJ mm). us is ton acre h/(hundreds of acre ft tonf in), and is multiplied by 0.1317."),
}


def declare(*symbols: str) -> list[Any]:
    """For each factor a raster such as K and a number such as K_VALUE, and for R and K their units."""
    definitions = []
    for symbol in symbols:
        name, tip = NAMES[symbol], TIPS[symbol]
        definitions += [
            p.raster(symbol, name, tr("A raster in any CRS and cell size.") + f" {tip}", optional=True),
            p.number(f"{symbol}_VALUE", tr("or one value of {}").format(symbol), tr("For the whole area.") + f" {tip}"),
        ]
        if symbol in SI_UNITS:
            label = tr("Units of {} (si is {})").format(symbol, SI_UNITS[symbol])
            definitions.append(p.choice(f"{symbol}_UNITS", label, UNIT_TIPS[symbol], UNIT_SYSTEMS, SI))
    return definitions


def given(call: Call, symbol: str) -> Factor:
    """The raster or the number, as the user gave it."""
    number = f"{symbol}_VALUE"
    checks.factors(call, symbol)
    if call.given(symbol):
        return call.raster(symbol)
    return call.number(number) if call.given(number) else 1.0


def read(call: Call, symbol: str, grid: Grid, factor: Factor | None = None, name: str = "") -> Factor:
    """Checked, in SI units and on the grid. `factor` is another value in the same units, which messages call `name`."""
    units = call.text(f"{symbol}_UNITS") if symbol in SI_UNITS else SI
    return in_si(call.job.quiet(), symbol, given(call, symbol) if factor is None else factor, grid, units, name)


def declare_max_missing() -> Any:
    tooltip = tr("The run is refused if R or K is NoData on more of the area that has LS and C.")
    label = tr("Maximum area without R or K (%)")
    definition = p.number("MAX_MISSING_PERCENT", label, tooltip, DEFAULT_MAX_MISSING_PERCENT, low=0, high=100)
    return p.make_optional(definition)


def declare_default_practice(name: str = "DEFAULT_P") -> Any:
    labels = {"DEFAULT_P": tr("P from the look-up table"), "DEFAULT_NEW_P": tr("New P from the look-up table")}
    return p.raster(name, labels[name], tr("For models. It applies only if P is not given."), optional=True)


def is_practice_given(call: Call) -> bool:
    return call.given("P") or call.given("P_VALUE")


def read_practice(call: Call, grid: Grid) -> Factor:
    """Return P on `grid`: from P or P_VALUE, or else from DEFAULT_P, and otherwise 1."""
    is_default = not is_practice_given(call) and call.given("DEFAULT_P")
    return fill_practice(call.raster("DEFAULT_P") if is_default else given(call, "P"), grid)


def read_usle_factors(call: Call, grid: Grid, c: Factor | None = None) -> list[Factor]:
    """Return R, K, LS, C and P on `grid`, with R and K required to cover the study area. `c` replaces the parameter."""
    r, k, ls = (read(call, symbol, grid) for symbol in ("R", "K", "LS"))
    area = StudyArea(ls, read(call, "C", grid) if c is None else c)
    covering = defer_missing_area_validation(call.job.quiet(), area, [r, k], call.number("MAX_MISSING_PERCENT"))
    return [*covering, *area, read_practice(call, grid)]


def read_or_derive(
    call: Call, symbol: str, grid: Grid, has_source: bool, derive: Callable[[Call, str, Grid], Layer]
) -> Factor:
    """The factor itself, or one worked out from its source data by the method in, say, K_METHOD."""
    if not has_source:
        return read(call, symbol, grid)
    return stored(call.job.quiet(), derive(call, f"{symbol}_METHOD", grid))


def declare_r_by_date() -> list[Any]:
    typed_tip = tr("Such as 2005 = 9000; 2006 = 7500, or one number for each scene. Other dates use R.")
    rasters_tip = tr("Matched to scenes by the year in their file names, or else one for each scene, in order.")
    return [
        p.text("R_BY_DATE", tr("R for single dates"), typed_tip),
        p.rasters("R_RASTERS", tr("R rasters for single dates"), rasters_tip, optional=True),
    ]


def read_r_by_date(call: Call, dates: list[str], grid: Grid) -> dict[str, Factor]:
    stated = r_by_date(dates, call.text("R_BY_DATE"), call.optional(call.rasters, "R_RASTERS") or [])
    return {date: read(call, "R", grid, r, f"R_BY_DATE for {date}") for date, r in stated.items()}


def declare_zones() -> list[Any]:
    zones_tip = tr("Sub-basins, parcels or classes, as polygons or a raster of codes. Polygons may overlap.")
    field_tip = tr("Polygons with the same value are one zone. Without a field, each feature is a zone.")
    return [
        p.raster_or_polygons("ZONES", tr("Zones"), zones_tip, optional=True),
        p.field("ZONE_FIELD", tr("Zone name field"), field_tip, "ZONES"),
    ]


def read_zones(call: Call, grid: Grid) -> Zones | None:
    source = call.optional(call.raster_or_polygons, "ZONES", "ZONE_FIELD")
    if call.given("ZONE_FIELD") and source is None:
        call.job.warn(f"ZONE_FIELD '{call.text('ZONE_FIELD')}' is not used, because there are no ZONES.")
    return None if source is None else zones(call.job.quiet(), source, grid)
