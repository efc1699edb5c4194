from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.assessment.working_grid import choose_working_grid
from ..site import read_site, site_parameters
from ..translation import tr


class SitePredictors(Algorithm):
    key = "sitepredictors"
    title = tr("Site predictors")
    keywords = tr("terrain, roads, rivers, geology, soil, stack")
    manual = tr("""
        Writes the predictors that do not change between dates as one raster, just as Assess soil loss makes them:
        elevation (m), slope (degrees), road_distance and river_distance (m), geology and soil. A layer that is not
        given is left out, so one model can serve sites with different data. Ground outside the geology or soil map
        is the category 'No data'.

        The result is on the DEM's grid, or on the scene's where the DEM is in degrees. Use it as the grid to match
        in later steps.
    """)

    def declare(self) -> list[Any]:
        return [
            p.dem(),
            p.raster("SCENE", tr("Scene"), tr("Gives the grid where the DEM is in degrees."), optional=True),
            *site_parameters(),
            *p.advanced(p.height_unit()),
            p.raster_output("OUTPUT", tr("Site predictors"), tr("A GeoTIFF with a named band for each predictor.")),
        ]

    def execute(self, call: Call) -> None:
        site = read_site(call)
        call.write(site.predictors(call.job, choose_working_grid(site.heights, call.optional(call.raster, "SCENE"))))
