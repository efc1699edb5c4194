"""The parameters that say what a scenario changes, and where."""

from __future__ import annotations

from typing import Any

from . import factors
from . import parameters as p
from .call import Call
from .core.erosion.factors import Factor
from .core.erosion.scenario import Areas, areas
from .core.errors import UserError
from .core.raster.grid import Grid
from .translation import tr

CHANGEABLE = ("C", "P")
FIELDS = [f"NEW_{symbol}_FIELD" for symbol in CHANGEABLE]


def declare_treatment() -> list[Any]:
    areas_tip = tr("Without polygons, the change applies everywhere.")
    raster_tip = tr("From 0 to 1, on any grid. Where it is missing, nothing changes.")
    field_tip = tr("From 0 to 1 for each polygon. Where it is empty, the new raster or number applies, if any.")
    definitions = [p.features("AREAS", tr("Areas to change"), areas_tip, [p.POLYGONS], optional=True)]
    for s in CHANGEABLE:
        definitions += [
            p.raster(f"NEW_{s}", tr("New {}").format(s), raster_tip, optional=True),
            p.number(f"NEW_{s}_VALUE", tr("or one new value of {}").format(s), tr("From 0 to 1."), low=0, high=1),
            p.field(f"NEW_{s}_FIELD", tr("or a field with the new {}").format(s), field_tip, "AREAS"),
        ]
    return definitions


def check_treatment(call: Call) -> None:
    if not any(call.given(f"NEW_{symbol}{suffix}") for symbol in CHANGEABLE for suffix in ("", "_VALUE", "_FIELD")):
        raise UserError("The scenario changes nothing. Give NEW_C or NEW_P, as a raster, a number or a field of AREAS.")
    if (named := next(filter(call.given, FIELDS), "")) and not call.given("AREAS"):
        raise UserError(f"{named} is '{call.text(named)}', but AREAS is not set. Give the polygons.")


def read_treatment(call: Call, grid: Grid) -> tuple[list[Factor | None], Areas | None]:
    """The new C and P, and the polygons."""
    new = [
        factors.read(call, symbol, grid, factors.given(call, f"NEW_{symbol}"))
        if call.given(f"NEW_{symbol}") or call.given(f"NEW_{symbol}_VALUE")
        else None
        for symbol in CHANGEABLE
    ]
    if new[1] is None and call.given("DEFAULT_NEW_P") and not factors.is_practice_given(call):
        new[1] = factors.read(call, "P", grid, call.raster("DEFAULT_NEW_P"))
    if not call.given("AREAS"):
        return new, None
    c, practice = (call.features("AREAS", name) if call.given(name) else None for name in FIELDS)
    return new, areas(call.job.quiet(), c or practice or call.features("AREAS"), grid, c, practice)
