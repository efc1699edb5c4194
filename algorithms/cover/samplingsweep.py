from __future__ import annotations

from typing import Any

from .. import checks, factors
from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.assessment.sweep import Trial, sweep, write_sweep_report
from ..core.erosion.usle import soil_loss
from ..core.learning.labels import labels_on
from ..core.learning.predictors import for_training
from ..core.raster.align import align
from ..core.tables.writing import write_csv
from ..forests import forest_parameters, forest_settings, method_parameter, predictors_parameter
from ..translation import tr

SYMBOLS = ("R", "K", "LS", "P")


class SamplingSweep(Algorithm):
    key = "samplingsweep"
    title = tr("Compare sampling rates")
    keywords = tr("class imbalance, majority, down-sampling, random forest, cover factor")
    learns = True
    manual = tr("""
        Trains one forest for each sampling rate of the majority class, with the other classes at 4 %, and maps C
        with it. This is Table 11 and Figure 7 of the Shihmen Reservoir study.

        The report sets each forest's accuracy, mean C and soil loss (t/ha/yr) beside the look-up map's and a
        measured rate, and names the best rate by each criterion. It also gives the calibrated expected C, which
        should hardly move with the rate. Soil loss needs R, K and LS.
    """)

    def declare(self) -> list[Any]:
        forest = [each for each in forest_parameters() if each.name() not in ("MAJORITY_PERCENT", "CELLS_PER_CLASS")]
        return [
            predictors_parameter(),
            p.raster("LABELS", tr("C from the look-up"), tr("The land-cover map's C.")),
            p.text("RATES", tr("Majority sampling rates (%)"), tr("Comma-separated."), "4, 2, 1, 0.5"),
            *factors.declare(*SYMBOLS),
            p.number("MEASURED", tr("Measured soil loss (t/ha/yr)"), tr("From erosion pins or plots."), low=0),
            *p.advanced(
                method_parameter(tr("How each forest is trained and tested."), "paper"),
                *forest,
                factors.declare_max_missing(),
            ),
            p.report_output(tr("The comparison and the best rates."), optional=False),
            p.csv_output("SUMMARY", tr("Table"), tr("One row for each rate."), optional=True),
        ]

    def check(self, call: Call) -> None:
        forest_settings(call)
        if _loss_wanted(call):
            checks.factors(call, *SYMBOLS)

    def execute(self, call: Call) -> None:
        job, predictors = call.job, for_training(call.job, call.rasters("PREDICTORS"))
        grid, bare_loss = predictors.grid, None
        labels, measured = labels_on(job.quiet(), call.raster("LABELS"), grid), call.optional(call.number, "MEASURED")
        if _loss_wanted(call):
            r, k, ls, _, practice = factors.read_usle_factors(
                call, grid, align(call.raster("LABELS").single("c"), grid)
            )
            bare_loss = soil_loss(grid, r, k, ls, 1.0, practice)
            job.settle()
        elif unused := list(filter(call.given, ("MEASURED", "P", "P_VALUE"))):
            job.warn(f"Not used, because soil loss needs R, K and LS: {', '.join(unused)}.")
        found = sweep(job, labels, predictors, forest_settings(call), call.numbers("RATES"), bare_loss, measured)
        write_sweep_report(job, found, call.file_output("REPORT"), call.inputs())
        if call.given("SUMMARY"):
            write_csv(job, call.file_output("SUMMARY"), Trial._fields, found.trials)


def _loss_wanted(call: Call) -> bool:
    return any(call.given(symbol + suffix) for symbol in ("R", "K", "LS") for suffix in ("", "_VALUE"))
