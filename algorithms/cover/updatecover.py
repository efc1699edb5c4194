from __future__ import annotations

from typing import Any

from .. import checks
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.change_detection.cover_state import StateBand
from ..core.change_detection.report import write_report
from ..core.change_detection.update import update_cover
from ..core.raster.writer import write
from ..lookups import lookup_parameters, lookup_table
from ..translation import tr


class UpdateCover(Algorithm):
    key = "updatecover"
    title = tr("Update C from another scene")
    keywords = tr("change detection, c factor, land cover, fire, landslide, clearing, regrowth, season")
    learns = True
    manual = tr("""
        Maps C at the date of an earlier or later scene, from a land-cover map and the scene that goes with it. A cell
        keeps the C of its class unless the scenes show that it changed. Season, crop rotation, haze, cloud, shadow
        and snow are not change.

        A cell that lost vegetation to fire, a landslide or clearing is disturbed: C = C0^(1 - f) x 0.325^f, where f
        is the fraction of cover lost, and C0 is the mapped C or 0.018, whichever is higher. A cell that now looks
        like another class of the map is converted, and gets the C of that class. A random forest, trained on the
        other scene's unchanged cells, names the class.

        The scenes may differ in sensor, bands and units, and need no normalising. Results have the grid of the map's
        scene. For more than two dates use Assess soil loss, which keeps a cell's state while cloud hides it.
    """)

    def declare(self) -> list[Any]:
        dem_tip = tr("Removes the shading of slopes. Give it in hilly country.")
        change_tip = tr("From 0 to 1, and above 0.5 where a cell changed in any way. NoData where it is not observed.")
        type_tip = tr("0 no change, 1 disturbance, 2 conversion, 3 change within built-up land, 4 not observed.")
        return [
            p.raster_or_polygons("LANDCOVER", tr("Land-cover map"), tr("A raster of class codes, or polygons.")),
            p.field("LANDCOVER_FIELD", tr("Land-cover class field"), tr("Needed for polygons."), "LANDCOVER"),
            *lookup_parameters(),
            p.raster("SCENE", tr("Scene of the map's date"), tr("As near to the map's date as you have.")),
            p.raster("OTHER_SCENE", tr("Scene of the other date"), tr("Earlier or later.")),
            p.raster("DEM", tr("Elevation model"), dem_tip, optional=True),
            *p.advanced(p.height_unit(), p.seed()),
            p.raster_output("OUTPUT", tr("Updated C"), tr("A GeoTIFF with one band, named c.")),
            p.raster_output("CHANGE", tr("Probability of change"), change_tip, optional=True),
            p.raster_output("CHANGE_TYPE", tr("Type of change"), type_tip, optional=True),
            p.report_output(tr("Maps, and the changes that move C most.")),
            p.number_output("MAPPED_MEAN_C", tr("Mean C as mapped")),
            p.number_output("MEAN_C", tr("Mean C on the other date")),
            p.number_output("DOUBT", tr("Uncertainty of mean C (expected absolute error)")),
            p.number_output("CHANGED_PERCENT", tr("Cells that changed (%)")),
            p.number_output("KEPT_PERCENT", tr("Cells kept as mapped, for cloud or missing data (%)")),
        ]

    def check(self, call: Call) -> None:
        checks.lookup(call)

    def execute(self, call: Call) -> None:
        updating, reporting, *writing = call.job.split(24, 1, 1, 1, 1)
        landcover, table = call.raster_or_polygons("LANDCOVER", "LANDCOVER_FIELD"), lookup_table(call)
        scene, other_scene = call.raster("SCENE"), call.raster("OTHER_SCENE")
        dem = call.heights() if call.given("DEM") else None
        update = update_cover(updating, landcover, table, scene, other_scene, dem, call.integer("SEED"))
        if call.given("REPORT"):
            write_report(reporting, update, call.inputs(), call.file_output("REPORT"))
        outputs = {"OUTPUT": StateBand.C, "CHANGE": StateBand.PROBABILITY, "CHANGE_TYPE": StateBand.CHANGE_TYPE}
        for job, (name, band_index) in zip(writing, outputs.items()):
            if name == "OUTPUT" or call.given(name):
                write(job, update.state.select(band_index), call.raster_output(name), allow_empty=True)
        call.figures(MAPPED_MEAN_C=update.mapped_mean_c, MEAN_C=update.mean_c, DOUBT=update.mean_uncertainty)
        call.figures(CHANGED_PERCENT=100 * update.changed_fraction, KEPT_PERCENT=100 * update.hidden_fraction)
