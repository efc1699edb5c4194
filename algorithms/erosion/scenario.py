from __future__ import annotations

from typing import Any

from .. import checks, factors, sinks
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.erosion.factors import SYMBOLS, working_grid
from ..core.erosion.scenario import Scenario
from ..core.raster.band import Band
from ..core.raster.outlines import as_wkb, footprint
from ..core.raster.writer import write, write_split
from ..translation import tr
from ..treatment import check_treatment, declare_treatment, read_treatment


class TreatmentScenario(Algorithm):
    key = "scenario"
    title = tr("Soil loss avoided by a scenario")
    keywords = tr("what if, treatment, conservation, reforestation, priority, tonnes avoided")
    manual = tr("""
        Changes cover or practice, inside polygons or everywhere, and gives the soil loss avoided as a map in t/ha/yr
        and in tonnes a year by zone: avoided = R x K x LS x (C x P - new C x new P), after Wischmeier and Smith (1978).
        It is negative where the change adds erosion.

        Give today's factors as for Soil loss (USLE). Give the new C, the new P or both, as a raster, a number or a
        field of the polygons. Where a new value is missing, today's stays. Polygons count the exact part of each cell
        that they cover; where they overlap, the later one applies.

        With a number of hectares, it also ranks the ground by the loss avoided per hectare, and maps the best. Where
        equally good cells exceed the hectares left, each gets the same share.
    """)

    def declare(self) -> list[Any]:
        hectares_tip = tr("Finds where this much of the treatment avoids the most.")
        best_tip = tr("The share of each cell to treat, and the loss that avoids. Needs the hectares to treat.")
        zones_tip = tr("Tonnes before, after and avoided, for the whole area (zone all) and each zone.")
        return [
            *factors.declare(*SYMBOLS),
            *declare_treatment(),
            p.number("HECTARES", tr("Hectares to treat"), hectares_tip, low=0),
            *factors.declare_zones(),
            *p.advanced(
                factors.declare_max_missing(), *map(factors.declare_default_practice, ("DEFAULT_P", "DEFAULT_NEW_P"))
            ),
            p.raster_output("OUTPUT", tr("Soil loss avoided"), tr("In t/ha/yr; negative where loss rises.")),
            p.raster_output("LOSS", tr("Soil loss in the scenario"), tr("In t/ha/yr."), optional=True),
            p.raster_output("PRIORITY", tr("Best ground to treat"), best_tip, optional=True, default=True),
            sinks.declare("SUMMARY", tr("Tonnes avoided by zone"), zones_tip, p.POLYGONS, optional=True),
            p.number_output("BEFORE", tr("Soil loss today (t/yr)")),
            p.number_output("AFTER", tr("Soil loss in the scenario (t/yr)")),
            p.number_output("AVOIDED", tr("Soil loss avoided (t/yr)")),
            p.number_output("BEST_AREA", tr("Area of the best ground (ha)")),
            p.number_output("BEST_AVOIDED", tr("Soil loss avoided on the best ground (t/yr)")),
        ]

    def check(self, call: Call) -> None:
        checks.factors(call, *SYMBOLS)
        check_treatment(call)

    def execute(self, call: Call) -> None:
        grid = working_grid({symbol: factors.given(call, symbol) for symbol in SYMBOLS})
        scenario = Scenario.of(grid, factors.read_usle_factors(call, grid), *read_treatment(call, grid))
        zones, ranked = factors.read_zones(call, grid), call.given("HECTARES")
        mapping, ranking, choosing, adding = call.job.split(2, 3 * ranked, ranked, 2)
        maps = [
            (call.raster_output(name), [band])
            for band, name in enumerate(("OUTPUT", "LOSS"))
            if not band or call.given(name)
        ]
        write_split(mapping, scenario.maps, maps)
        budget = scenario.budget(ranking, call.number("HECTARES")) if ranked else None
        if call.given("PRIORITY") and budget:
            write(choosing, scenario.priority(budget), call.raster_output("PRIORITY"))
        elif call.given("PRIORITY"):
            call.job.log("PRIORITY is not written, because HECTARES is not set.")
        table = scenario.by_zone(adding, zones, budget)
        whole = dict(zip(table.columns, table.rows[0]))
        call.figures(BEFORE=whole["before_t_yr"], AFTER=whole["after_t_yr"], AVOIDED=whole["avoided_t_yr"])
        call.job.log(f"Changing {whole['changed_ha']:,.2f} ha avoids {whole['avoided_t_yr']:,.1f} t/yr.")
        if budget:
            call.figures(BEST_AREA=whole["best_ha"], BEST_AVOIDED=whole["best_avoided_t_yr"])
            call.job.log(f"The best {whole['best_ha']:,.2f} ha avoid {whole['best_avoided_t_yr']:,.1f} t/yr.")
        if call.given("SUMMARY"):
            shapes = [None, *as_wkb(zones.shapes())] if zones else as_wkb([footprint(grid)])
            style = "avoided_t_yr", Band("total_avoided", "t/yr")
            sinks.write(call, sinks.Output("SUMMARY", *table, shapes, grid.crs, *style))
