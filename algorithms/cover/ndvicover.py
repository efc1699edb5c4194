from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.erosion.ndvi_cover import METHODS, ndvi_cover
from ..translation import tr


class NdviCover(Algorithm):
    key = "ndvicover"
    title = tr("Cover factor from NDVI")
    keywords = tr("c factor, vegetation, van der knijff, durigon, rusle")
    manual = tr("""
        Estimates C from NDVI alone, for comparison or where there is no land-cover map. Both formulas follow the
        season, and on forest they differ up to 300-fold.

        van_der_knijff (2000, for Europe): C = exp(-alpha NDVI / (beta - NDVI)), with alpha 2 and beta 1.

        durigon (2014, for the tropics): C = (1 - NDVI) / 2.

        C is kept between 0 and 1. Water would pass for bare soil, so cells with a negative NDVI get 0.

        The NDVI must be that of reflectance. Raw digital numbers and radiance are refused.
    """)

    def declare(self) -> list[Any]:
        water_tip = tr("These cells get C = 0. Use -1 to treat nothing as water.")
        return [
            p.raster("INPUT", tr("NDVI or scene"), tr("An NDVI raster, or a scene with red and nir bands.")),
            p.choice("METHOD", tr("Formula"), tr("The help gives both."), METHODS, METHODS[0]),
            *p.advanced(
                p.number("WATER_BELOW", tr("Water has NDVI below"), water_tip, 0, low=-1, high=1),
                p.number("ALPHA", tr("Alpha"), tr("For van_der_knijff."), 2, low=0.01),
                p.number("BETA", tr("Beta"), tr("For van_der_knijff."), 1, low=0.01),
            ),
            p.raster_output("OUTPUT", tr("Cover factor"), tr("A GeoTIFF with one band, c.")),
        ]

    def execute(self, call: Call) -> None:
        constants = map(call.number, ("ALPHA", "BETA", "WATER_BELOW"))
        call.write(ndvi_cover(call.job, call.raster("INPUT"), call.text("METHOD"), *constants))
