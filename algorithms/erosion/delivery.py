from __future__ import annotations

from typing import Any

from qgis.core import QgsPoint

from .. import checks, factors, sinks
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.erosion.delivery import DeliverySettings, Yield, avoided_erosion, delivery, in_words
from ..core.errors import UserError
from ..core.raster.band import Band
from ..core.raster.writer import write
from ..core.terrain.directions import ROUTINGS
from ..translation import tr

DEFAULTS = DeliverySettings()
MOST_LOGGED_OUTLETS = 30
COLUMNS = {**dict.fromkeys(Yield._fields, float), "outlet": str, "incomplete": int}
MAPS = {
    "OUTPUT": ("sediment_export", tr("Sediment export"), tr("The t/ha/yr from each cell that reach a stream.")),
    "CONNECTIVITY": ("connectivity", tr("Connectivity index"), tr("IC, with no unit. Nodata in streams.")),
    "RATIO": ("delivery_ratio", tr("Delivery ratio"), tr("The part of each cell's loss that reaches a stream.")),
    "DEPOSITION": ("deposition", tr("Deposition"), tr("The t/ha/yr that settle in each cell.")),
    "LOAD": ("sediment_load", tr("Load in the streams"), tr("The t/yr that pass each stream cell.")),
    "AVOIDED": ("avoided_erosion", tr("Avoided erosion"), tr("R x K x LS less the loss, in t/ha/yr. Needs POTENTIAL.")),
}
NUMBERS = {
    "CHANNEL_AREA": (tr("Area that starts a stream (ha)"), tr("Use the same value as for LS.")),
    "BULK_DENSITY": (tr("Dry bulk density of sediment (t/m³)"), tr("Turns tonnes into cubic metres.")),
    "SNAP_DISTANCE": (tr("Furthest snap to a stream (m)"), tr("Each point moves to the nearest stream within this.")),
    "SDR_MAX": (tr("Highest delivery ratio"), tr("SDRmax: the part of the soil that is fine enough to travel.")),
    "IC0": (tr("Calibration: IC0"), tr("The index at which the ratio is half its highest. Lower exports more.")),
    "IC_K": (tr("Calibration: k"), tr("The larger it is, the less the ratio depends on the index.")),
}


class Delivery(Algorithm):
    key = "delivery"
    title = tr("Sediment delivery")
    keywords = tr("sdr, sediment yield, export, connectivity, deposition, reservoir, outlet, invest")
    manual = tr("""
        Splits soil loss into what settles on the slopes and what reaches the streams, and gives the tonnes and cubic
        metres a year at each outlet or reservoir. Eroded = deposited + exported. Without outlets, the figures are for
        the whole area. The maps take the grid of the DEM, which should reach the ridges.

        The method is that of InVEST SDR. The connectivity index is IC = log10(Dup / Ddn). Dup is mean C x mean slope x
        the square root of the area (m²) upslope, and Ddn is the sum of d / (C x slope) over the metres d to the stream.
        Slope is held to 0.005-1 m/m and C to 0.001 or more. Export is loss x SDR, where SDR = SDRmax / (1 + exp((IC0 -
        IC) / k)). Calibrate IC0 and k against a measured yield where you can.

        Flow crosses cells without loss or C. Where it leaves the DEM before meeting a stream, the edge stands in for
        the stream. Streams neither erode nor trap, so an outlet's figures include those of outlets above it; the
        column local_t_yr leaves them out.
    """)

    def declare(self) -> list[Any]:
        def number(name: str, default: float, low: float | None = 0, high: float | None = None) -> Any:
            return p.number(name, *NUMBERS[name], default, low, high)

        outlets_tip = tr("Points, which snap to the nearest stream, or reservoir polygons. They may be nested.")
        potential_tip = tr("R x K x LS in t/ha/yr: soil loss with C and P set to 1. Only for avoided erosion.")
        complete_tip = tr("Otherwise an outlet has no totals if its catchment continues beyond DEM or LOSS.")
        table_tip = tr("Hectares, tonnes and cubic metres for the whole area (outlet all) and for each outlet.")
        return [
            p.dem(),
            p.raster("LOSS", tr("Soil loss"), tr("In t/ha/yr, as from Soil loss (USLE). It may have gaps.")),
            *factors.declare("C"),
            p.features("OUTLETS", tr("Outlets or reservoirs"), outlets_tip, [p.POINTS, p.POLYGONS], optional=True),
            p.field("OUTLET_FIELD", tr("Outlet name field"), tr("Without it, outlets are numbered."), "OUTLETS"),
            number("CHANNEL_AREA", DEFAULTS.channel_area),
            number("BULK_DENSITY", DEFAULTS.density),
            *p.advanced(
                number("SNAP_DISTANCE", DEFAULTS.snap),
                number("SDR_MAX", DEFAULTS.sdr_max, high=1),
                number("IC0", DEFAULTS.ic0, low=None),
                number("IC_K", DEFAULTS.ic_k),
                p.choice("ROUTING", tr("Flow directions"), tr("Use the same as for LS."), ROUTINGS, DEFAULTS.routing),
                p.raster("POTENTIAL", tr("Soil loss of bare ground"), potential_tip, optional=True),
                p.height_unit(),
                p.make_optional(
                    p.flag("ASSUME_COMPLETE", tr("Assume that the inputs cover every catchment"), complete_tip)
                ),
            ),
            *(p.raster_output(name, label, tip, name != "OUTPUT") for name, (_, label, tip) in MAPS.items()),
            sinks.declare("SUMMARY", tr("Sediment at the outlets"), table_tip, p.ANY_GEOMETRY, optional=True),
            p.number_output("ERODED", tr("Eroded (t/yr)")),
            p.number_output("DEPOSITED", tr("Deposited (t/yr)")),
            p.number_output("EXPORTED", tr("Exported (t/yr)")),
            p.number_output("TO_STREAMS", tr("Export that reaches a stream within the DEM (t/yr)")),
            p.number_output("VOLUME", tr("Exported (m³/yr)")),
        ]

    def check(self, call: Call) -> None:
        checks.factors(call, "C")
        _settings(call)
        if call.given("AVOIDED") and not call.given("POTENTIAL"):
            raise UserError("AVOIDED needs POTENTIAL. Give the soil loss with C and P set to 1, or skip AVOIDED.")

    def execute(self, call: Call) -> None:
        heights, loss, maps = call.heights(), call.raster("LOSS"), {}
        if call.given("AVOIDED"):
            maps["avoided_erosion"] = avoided_erosion(call.raster("POTENTIAL"), loss, heights.grid)
        wanted = [name for name in MAPS if name == "OUTPUT" or call.given(name)]
        routing, *writing = call.job.split(12, *[1] * len(wanted))
        outlets = call.optional(call.features, "OUTLETS", "OUTLET_FIELD")
        result = delivery(routing, heights, loss, factors.given(call, "C"), _settings(call), outlets)
        maps.update(result.maps)
        for name, job in zip(wanted, writing):
            write(job, maps[MAPS[name][0]], call.raster_output(name))
        whole = result.yields[0]
        call.figures(ERODED=whole.eroded_t_yr, DEPOSITED=whole.deposited_t_yr, EXPORTED=whole.exported_t_yr)
        call.figures(TO_STREAMS=result.to_streams, VOLUME=whole.exported_m3_yr)
        for row in result.yields[: 1 + MOST_LOGGED_OUTLETS]:
            call.job.log(in_words(row))
        points = [xy and bytes(QgsPoint(*xy).asWkb()) for xy in result.positions]
        style = ("exported_t_yr", Band("sediment_load", "t/yr")) if outlets else ()
        sinks.write(call, sinks.Output("SUMMARY", COLUMNS, result.yields, points, heights.grid.crs, *style))


def _settings(call: Call) -> DeliverySettings:
    return DeliverySettings(
        channel_area=call.number("CHANNEL_AREA"),
        routing=call.text("ROUTING"),
        sdr_max=call.number("SDR_MAX"),
        ic0=call.number("IC0"),
        ic_k=call.number("IC_K"),
        density=call.number("BULK_DENSITY"),
        snap=call.number("SNAP_DISTANCE"),
        assume_complete=call.flag("ASSUME_COMPLETE"),
    )
