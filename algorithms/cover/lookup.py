from __future__ import annotations

from typing import Any

from .. import checks
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.erosion.lookup import look_up
from ..core.erosion.practice import look_up_practice
from ..core.raster.band import FORMULA, Band
from ..core.raster.layer import constant
from ..core.raster.writer import write
from ..lookups import class_map, class_map_parameters, factor_parameter, lookup_parameters, lookup_table
from ..translation import tr


class Lookup(Algorithm):
    key = "lookup"
    title = tr("Factor from a look-up table")
    keywords = tr("c factor, p factor, k factor, land cover, reclassify, corine, nlcd, rusle")
    many_small_steps = True
    manual = tr("""
        Gives each class of a land-cover or soil map its C, P or K from a table. Classes are matched by code, or by
        name where the map has a legend or text labels. A class that the table lacks is an error, never a silent gap;
        write nodata as its value to leave it blank.

        C and P are ratios from 0 to 1. K stays in the table's units, SI or US customary.

        The presets hold C. paper: Table 4 of "Determining Cover Management Factor with Remote Sensing and Spatial
        Analysis for Improving Long-Term Soil Loss Estimation in Watersheds", by class name. taiwan: Taiwan's soil and
        water conservation handbook, by English class name. nlcd: NOAA's QNSPECT. corine: codes 111-523 or 1-44, with
        the midpoints of the ranges in SERTIT's RUSLE tool, 0.237 for arable land, 0 for built-over land, wetland and
        water, and no value for mines, dumps, building sites, parks and sports grounds.
    """)

    def declare(self) -> list[Any]:
        practice_tip = tr("The table's column p or usle_p, beside its C. It is 1 if there is no such column.")
        return [
            *class_map_parameters(),
            *lookup_parameters(),
            factor_parameter(),
            p.raster_output("OUTPUT", tr("Factor map"), tr("A GeoTIFF with one band, named c, p or k.")),
            p.raster_output("P_OUTPUT", tr("P from the look-up table"), practice_tip, optional=True),
        ]

    def check(self, call: Call) -> None:
        checks.lookup(call)

    def execute(self, call: Call) -> None:
        table = lookup_table(call, call.text("FACTOR"))
        reading, writing = call.job.split(1, 2)
        classes = class_map(call, reading)
        write(writing, look_up(call.job, classes, table), call.raster_output("OUTPUT"))
        if call.given("P_OUTPUT"):
            no_practice = constant("P", classes.grid, Band("p", tags={FORMULA: "P = 1"}), 1)
            practice = look_up_practice(call.job, classes, table) or no_practice
            write(call.job.quiet(), practice, call.raster_output("P_OUTPUT"))
