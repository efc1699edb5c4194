from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.change.plan import Years
from ..core.change.projection import METHODS, TREES, Options, Projection
from ..core.errors import UserError
from ..core.raster.writer import write
from ..core.tables.writing import write_csv
from ..tables import read_table
from ..translation import tr


class SimulateChange(Algorithm):
    key = "simulatechange"
    title = tr("Project land cover")
    keywords = tr("land use change, future, cellular automata, Markov, random forest, simulation, scenario")
    learns = True
    manual = tr("""
        Carries land cover from two dated maps to a future year, on the grid and with the legend of the later map.

        A random forest learns the potential of each transition from the drivers, each class's share of windows of
        3 to 39 cells, and the distance to each class. Shares and distances are recomputed at every step. Potential is
        raised where a class gained more than the forest explains, and lowered where it gained less.

        Demand is the Markov trend, cells x P^(step / interval), or a table of hectares. It is met to the cell, or the
        shortfall is reported. Cells are ranked by ln(potential) + randomness x Gumbel noise. New patches get the share
        of each class's gain and the mean size that they had between the maps, and the rest grows from existing edges.

        The paper's method grows a regression forest for each transition, and changes the cells above a threshold:
        Legdou, Chafik, Amine, Lahssini and Berrada (2020), doi:10.1007/978-3-030-51935-3_10.

        Most simulated change lands in the wrong cell, in any such model. Test it on a third map first.
    """)

    def declare(self) -> list[Any]:
        drivers_tip = tr("Rasters that explain change, such as slope or distance to roads, as at the earlier date.")
        demand_tip = tr("Columns class and area_ha or area (%), for the target year. Other classes follow the trend.")
        protected_tip = tr("No cell changes inside these polygons, or where this raster has a value other than 0.")
        forbidden_tip = tr("Columns from and to, of class codes or names.")
        future_tip = tr("Each replaces the driver with the same band or file name. Or list them all, in order.")
        step_tip = tr("By default, the interval between the maps.")
        method_tip = tr("paper has a regression forest for each transition, and thresholds in place of patches.")
        threshold_tip = tr("For the paper's method: the potential from which a cell changes. Unset, demand fixes it.")
        random_tip = tr("0 takes the likeliest cells; 1 draws by potential. Unset: 0.02, and 1 for the probability.")
        codes_tip = tr("Drivers that hold codes and do not say so, by band or file name, parted by commas.")
        importance_tip = tr("How much each predictor explains the losses of each class.")
        return [
            p.raster("EARLIER", tr("Earlier land cover"), tr("A raster of classes.")),
            p.raster("LATER", tr("Later land cover"), tr("A raster of the same classes. The projection starts here.")),
            p.rasters("DRIVERS", tr("Drivers"), drivers_tip),
            p.number("EARLIER_YEAR", tr("Earlier year"), tr("Of the earlier map."), required=True),
            p.number("LATER_YEAR", tr("Later year"), tr("Of the later map."), required=True),
            p.number("TARGET_YEAR", tr("Target year"), tr("The year to project to."), required=True),
            p.table("DEMAND", tr("Demand"), demand_tip, optional=True),
            p.raster_or_polygons("PROTECTED", tr("Protected areas"), protected_tip, optional=True),
            p.table("FORBIDDEN", tr("Forbidden transitions"), forbidden_tip, optional=True),
            p.rasters("FUTURE_DRIVERS", tr("Future drivers"), future_tip, optional=True),
            *p.advanced(
                p.number("FUTURE_YEAR", tr("Future drivers hold from"), tr("By default, from the later year.")),
                p.number("STEP_YEARS", tr("Years in a step"), step_tip, low=0.01),
                p.choice("METHOD", tr("Method"), method_tip, METHODS, "recommended"),
                p.number("THRESHOLD", tr("Threshold"), threshold_tip, low=0.001, high=1),
                p.number("RANDOMNESS", tr("Randomness"), random_tip, low=0, high=10),
                p.number("RUNS", tr("Runs"), tr("For the probability of change only."), 10, 2, 1000, whole=True),
                p.number("TREES", tr("Trees"), tr("In each forest."), TREES, 1, 1000, whole=True),
                p.text("CATEGORICAL", tr("Categorical drivers"), codes_tip),
                p.seed(),
            ),
            p.raster_output("OUTPUT", tr("Projected land cover"), tr("In the target year.")),
            p.raster_output("STEPS", tr("Land cover at each step"), tr("A band for each step."), optional=True),
            p.raster_output("POTENTIALS", tr("Potentials"), tr("Of turning into each class, at first."), optional=True),
            p.raster_output("PROBABILITY", tr("Probability of change"), tr("Over several runs."), optional=True),
            p.file_output("IMPORTANCE", tr("Importance"), importance_tip, tr("CSV files (*.csv)"), optional=True),
            p.number_output("CHANGED_CELLS", tr("Cells that change")),
            p.number_output("SHORTFALL_CELLS", tr("Unmet demand (cells)")),
            p.number_output("SHORTFALL_HA", tr("Unmet demand (ha)")),
        ]

    def check(self, call: Call) -> None:
        years = _years(call)
        years.ends()
        if call.given("THRESHOLD") and (call.given("DEMAND") or call.text("METHOD") != "paper"):
            raise UserError("THRESHOLD takes the place of demand. Set METHOD to paper and clear DEMAND, or clear it.")
        if years.future is not None and not call.given("FUTURE_DRIVERS"):
            raise UserError(
                f"FUTURE_YEAR is {years.future:g}, but there are no FUTURE_DRIVERS. Give them, or clear it."
            )

    def execute(self, call: Call) -> None:
        years = _years(call)
        options = Options(
            seed=call.integer("SEED"),
            paper=call.text("METHOD") == "paper",
            trees=call.integer("TREES"),
            randomness=call.optional(call.number, "RANDOMNESS"),
            threshold=call.optional(call.number, "THRESHOLD"),
            categorical=call.texts("CATEGORICAL"),
            demand=read_table(call, "DEMAND") if call.given("DEMAND") else None,
            forbidden=read_table(call, "FORBIDDEN") if call.given("FORBIDDEN") else None,
            protected=call.optional(call.raster_or_polygons, "PROTECTED", ""),
            future=call.optional(call.rasters, "FUTURE_DRIVERS") or (),
        )
        steps, runs = len(years.ends()), call.integer("RUNS") if call.given("PROBABILITY") else 0
        learning, running, repeating, writing = call.job.split(4, steps, steps * runs, 0.2)
        maps = [call.raster("EARLIER"), call.raster("LATER")]
        projection = Projection(learning, maps, call.rasters("DRIVERS"), years, options)
        states = list(projection.run(running)) if call.given("STEPS") else [projection.last(running)]
        layers = {"OUTPUT": projection.cover(states[-1:]), "STEPS": projection.cover(states)}
        layers["POTENTIALS"] = projection.potential()
        if call.given("PROBABILITY"):
            layers["PROBABILITY"] = projection.probability(repeating, runs)
        asked = [name for name in layers if call.given(name)]
        for stage, name in zip(writing.split(*[1] * len(asked)), asked):
            write(stage, layers[name], call.raster_output(name))
        if call.given("IMPORTANCE"):
            header = ("from_class", "predictor", "importance")
            write_csv(call.job, call.file_output("IMPORTANCE"), header, projection.importance())
        call.figures(**projection.figures(states[-1]))


def _years(call: Call) -> Years:
    return Years(
        earlier=call.number("EARLIER_YEAR"),
        later=call.number("LATER_YEAR"),
        target=call.number("TARGET_YEAR"),
        step=call.optional(call.number, "STEP_YEARS"),
        future=call.optional(call.number, "FUTURE_YEAR"),
    )
