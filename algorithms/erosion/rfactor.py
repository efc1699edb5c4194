from __future__ import annotations

from typing import Any

from .. import checks
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.rainfall.interpolation import IDW, INTERPOLATIONS, grid_around, interpolate
from ..core.rainfall.relations import warn_if_unusual
from ..core.rainfall.stations import AUTO, CONTENTS, STATION_NAMES, station_r
from ..core.raster.grid import Grid
from ..core.raster.layer import Layer
from ..core.raster.tally import write_with_mean
from ..core.tables.writing import write_csv
from ..rainfall import rainfall_parameters, read_period, read_rainfall_r, read_relation
from ..stations import read_stations
from ..translation import tr


class RFactor(Algorithm):
    key = "rfactor"
    title = tr("Rainfall erosivity (R)")
    keywords = tr("rusle, precipitation, fournier, stations, interpolation, kriging")
    manual = tr("""
        Maps R in MJ mm/(ha h yr) from annual rainfall P or twelve monthly totals p, in mm. Give rasters, or stations
        with rainfall or ready R. R is interpolated between stations, and checked by leaving each one out in turn.

        The relations are regional: at 2,500 mm they give 8,700 to 23,200. They are a fallback for places without R
        from recording gauges.

        renard_freimund (Renard and Freimund 1994), for the continental United States: 0.0483 P^1.61 to 850 mm, then
        587.8 - 1.219 P + 0.004105 P^2. It climbs steeply in wet climates.

        fournier (the same source and region), for seasonal rain: with F = sum of p^2 / P, 0.7397 F^1.847 below 55,
        then 95.77 - 6.081 F + 0.477 F^2.

        lo (Lo et al. 1985), for Hawaii: 38.46 + 3.48 P.

        taiwan_north and taiwan_central_mountains (Taiwan's soil and water conservation handbook), for those regions:
        17.02 x 0.000911 P^1.71557 and 17.02 x 0.020653 P^1.35072.

        power: a x P^b with your own region's a and b, set under Advanced.
    """)

    def declare(self) -> list[Any]:
        stations_tip = tr("Points, or a table with longitude and latitude such as Erosivity from rain gauges writes.")
        fields_tip = tr("One annual field or twelve monthly ones. By default r, or jan to dec, or rainfall.")
        content_tip = tr("Rainfall in mm, or R in SI units. auto goes by the fields' names.")
        way_tip = tr("Inverse distance squared to the nearest 12, or ordinary kriging with a linear variogram.")
        grid_tip = tr("By default the rainfall's own grid, or the stations' extent with a margin.")
        cell_tip = tr("For stations without a grid to match. By default a 500th of their extent.")
        check_tip = tr("Each station's R, and what the other stations predict there.")
        return [
            *rainfall_parameters("METHOD"),
            p.table("STATIONS", tr("or stations"), stations_tip, optional=True),
            p.field("FIELDS", tr("Rainfall or R fields"), fields_tip, "STATIONS", several=True),
            p.choice("CONTENT", tr("The fields hold"), content_tip, CONTENTS, AUTO),
            p.choice("INTERPOLATION", tr("Interpolation"), way_tip, INTERPOLATIONS, IDW),
            p.raster("REFERENCE", tr("Grid to match"), grid_tip, optional=True),
            *p.advanced(p.number("CELL_SIZE", tr("Cell size (m)"), cell_tip, low=0)),
            p.raster_output("OUTPUT", tr("R factor"), tr("A GeoTIFF in MJ mm/(ha h yr).")),
            p.csv_output("VALIDATION", tr("Leave-one-out table"), check_tip, optional=True),
            p.number_output("MEAN", tr("Mean R")),
            p.number_output("RMSE", tr("Leave-one-out root mean square error")),
            p.number_output("MAE", tr("Leave-one-out mean absolute error")),
            p.number_output("BIAS", tr("Leave-one-out mean error")),
        ]

    def check(self, call: Call) -> None:
        checks.exactly_one(call, ("RAINFALL", "STATIONS"), "Give either RAINFALL rasters or STATIONS, but not both.")
        read_relation(call, "METHOD")

    def execute(self, call: Call) -> None:
        grid = call.raster("REFERENCE").grid if call.given("REFERENCE") else None
        r = read_rainfall_r(call, "METHOD", grid) if call.given("RAINFALL") else _from_stations(call, grid)
        mean = write_with_mean(call.job, r, call.raster_output("OUTPUT"))
        call.figures(MEAN=mean)
        call.job.log(f"Mean R: {mean:,.1f} {r.band.unit}.")
        warn_if_unusual(call.job, mean)
        if call.given("VALIDATION") and call.given("RAINFALL"):
            call.job.warn("VALIDATION is not written, because it needs STATIONS.")


def _from_stations(call: Call, grid: Grid | None) -> Layer:
    stations = read_stations(call)
    table = stations.table
    fields = call.fields("FIELDS", table.names)
    r, formula = station_r(
        call.job, table, fields, call.text("CONTENT"), read_relation(call, "METHOD"), read_period(call)
    )
    grid = grid or grid_around(stations, call.optional(call.number, "CELL_SIZE"))
    surface = interpolate(call.job, stations, r, grid, call.text("INTERPOLATION"), formula)
    call.figures(**surface.errors)
    call.job.log("Leave-one-out: " + ", ".join(f"{name} {value:,.1f}" for name, value in surface.errors.items()))
    if call.given("VALIDATION"):
        column = table.find(STATION_NAMES)
        names = [table.row_name(row) for row in range(len(table))] if column is None else table.texts(column)
        rows = zip((names[row] for row in surface.rows), surface.observed.round(2), surface.left_out.round(2))
        write_csv(call.job, call.file_output("VALIDATION"), ("station", "r", "predicted_r"), rows)
    return surface.layer
