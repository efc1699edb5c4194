from __future__ import annotations

from typing import Any

from .. import checks, factors
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.erosion.factors import SYMBOLS, working_grid
from ..core.erosion.usle import TABLE_HEADER, in_words, soil_loss, table_row
from ..core.raster.tally import Tally
from ..core.raster.writer import write
from ..core.tables.writing import write_csv
from ..translation import tr

MOST_LOGGED_ZONES = 30


class Usle(Algorithm):
    key = "usle"
    title = tr("Soil loss (USLE)")
    keywords = tr("rusle, erosion, tonnes, zones, zonal")
    manual = tr("""
        Multiplies the factors of the Universal Soil Loss Equation, A = R x K x LS x C x P (Wischmeier and Smith 1978),
        into sheet and rill erosion in t/ha/yr, with its mean and its tonnes a year for the whole area and by zone.

        Give each factor as a raster or as one number. R is in MJ mm/(ha h yr) and K in t ha h/(ha MJ mm); for US
        customary values, set their units to us. The result is always in metric tonnes and hectares.

        The result takes the grid of LS, or else of C, or else the finest one. Other rasters are averaged onto it by
        area. LS and C define the study area, and R and K must cover 95 % of it by default. P is 1 where it is NoData.
        Zones count the exact part of each cell that they cover.
    """)

    def declare(self) -> list[Any]:
        summary_tip = tr("Hectares, mean and total for the whole area (zone all) and for each zone.")
        return [
            *factors.declare(*SYMBOLS),
            *factors.declare_zones(),
            *p.advanced(factors.declare_max_missing(), factors.declare_default_practice()),
            p.raster_output("OUTPUT", tr("Soil loss"), tr("A GeoTIFF in t/ha/yr.")),
            p.csv_output("SUMMARY", tr("Table by zone"), summary_tip, optional=True, default=True),
            p.number_output("MEAN", tr("Mean soil loss (t/ha/yr)")),
            p.number_output("TOTAL", tr("Total soil loss (t/yr)")),
        ]

    def check(self, call: Call) -> None:
        checks.factors(call, *SYMBOLS)

    def execute(self, call: Call) -> None:
        grid = working_grid({symbol: factors.given(call, symbol) for symbol in SYMBOLS})
        loss = soil_loss(grid, *factors.read_usle_factors(call, grid))
        tally = Tally(grid, factors.read_zones(call, grid))
        sums = tally.add_up(write(call.job, loss, call.raster_output("OUTPUT"), tally.observe))
        call.figures(MEAN=sums[0].means[0], TOTAL=sums[0].totals[0])
        for row in sums[: 1 + MOST_LOGGED_ZONES]:
            call.job.log(in_words(row))
        if call.given("SUMMARY"):
            write_csv(call.job, call.file_output("SUMMARY"), TABLE_HEADER, map(table_row, sums))
        elif len(sums) > 1 + MOST_LOGGED_ZONES:
            call.job.warn(f"Set SUMMARY to a CSV file to get all {len(sums) - 1:,} zones.")
