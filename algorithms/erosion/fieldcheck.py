from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.erosion import field_check as check
from ..core.report.figures import scatter_plot
from ..core.report.page import write_page
from ..core.tables.writing import write_csv
from ..tables import features_and_table
from ..translation import tr


class FieldCheck(Algorithm):
    key = "fieldcheck"
    title = tr("Check against field measurements")
    keywords = tr("erosion pins, plots, validation, bias, rmse, bulk density")
    manual = tr("""
        Compares a soil-loss map with erosion pins or plots, in a report with bias, error and a scatter plot. A point
        takes the value of its cell, and a polygon the mean over its area.

        Depths are converted by bulk density: t/ha/yr = 10 x mm/yr x t/m3. The default of 1.4 t/m3 is that of
        "Determining Cover Management Factor with Remote Sensing and Spatial Analysis for Improving Long-Term Soil Loss
        Estimation in Watersheds". Loss is positive and deposition negative.

        Error is map minus measurement, in t/ha/yr, and bias is its mean. The Nash-Sutcliffe efficiency is 1 - mean
        squared error / variance of the measurements: 1 is perfect, and 0 is no better than their mean.
    """)

    def declare(self) -> list[Any]:
        units_tip = tr("By default, the unit in the field's name, as in loss_t_ha_yr, or else mm/yr.")
        density_tip = tr("Converts mm/yr. The same number as in g/cm3.")
        densities = check.PAPER_DENSITY, check.LEAST_DENSITY, check.MOST_DENSITY
        table_tip = tr("Measured and mapped loss at each site.")
        return [
            p.raster("INPUT", tr("Soil loss"), tr("A map in t/ha/yr.")),
            p.features("SAMPLES", tr("Pins or plots"), tr("Points or polygons, in any CRS."), [p.POINTS, p.POLYGONS]),
            p.field("FIELD", tr("Measured loss"), tr("Per year, with loss positive."), "SAMPLES", optional=False),
            p.choice("UNITS", tr("Units of the measurements"), units_tip, list(check.TO_TONNES_PER_HECTARE)),
            p.number("BULK_DENSITY", tr("Bulk density (t/m3)"), density_tip, *densities),
            p.field("DENSITY_FIELD", tr("Bulk density field"), tr("In t/m3, for sites with their own."), "SAMPLES"),
            p.field("NAME_FIELD", tr("Site name field"), tr("By default, sites are numbered."), "SAMPLES"),
            p.report_output(tr("Bias, error, a scatter plot and each site's values."), optional=False),
            p.csv_output("SITES", tr("Table by site"), table_tip, optional=True),
            p.number_output("COUNT", tr("Sites compared")),
            p.number_output("MEASURED", tr("Mean measured loss (t/ha/yr)")),
            p.number_output("MAPPED", tr("Mean mapped loss at the sites (t/ha/yr)")),
            p.number_output("BIAS", tr("Bias (t/ha/yr)")),
            p.number_output("MAE", tr("Mean absolute error (t/ha/yr)")),
            p.number_output("RMSE", tr("Root mean square error (t/ha/yr)")),
            p.number_output("R", tr("Correlation")),
            p.number_output("NSE", tr("Nash-Sutcliffe efficiency")),
        ]

    def execute(self, call: Call) -> None:
        loss = call.raster("INPUT")
        given = [name for name in ("FIELD", "DENSITY_FIELD", "NAME_FIELD") if call.given(name)]
        places, table = features_and_table(call, "SAMPLES", [call.text(name) for name in given])
        density_column = 1 if "DENSITY_FIELD" in given else None
        unit = check.resolve_unit(call.job, table, call.text("UNITS"))
        measured = check.measured_loss(table, unit, call.number("BULK_DENSITY"), density_column)
        names = table.texts(-1) if "NAME_FIELD" in given else [""] * len(table)
        names = [name or table.row_name(row) for row, name in enumerate(names)]
        found = check.compare(call.job, loss, places, names, measured)
        chart = scatter_plot(found.measured, found.mapped, "Measured", "Mapped", check.UNIT)
        facts = {"found": found, "chart": chart, "depths": unit in check.DEPTH_UNITS, "inputs": call.inputs()}
        write_page(call.job, call.file_output("REPORT"), "field_check.html", **facts)
        if call.given("SITES"):
            write_csv(call.job, call.file_output("SITES"), check.TABLE_HEADER, (site.row for site in found.sites))
        call.figures(**found.figures)
