from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.erosion.lookup import write_template
from ..lookups import class_map, class_map_parameters, factor_parameter
from ..translation import tr


class LookupTemplate(Algorithm):
    key = "lookuptemplate"
    title = tr("Look-up table template")
    keywords = tr("c factor, classes, legend, unique values, area, csv")
    manual = tr("""
        Lists the classes of a land-cover or soil map in a CSV table: code, name, number of cells, hectares on the
        ground, and an empty column for C, P or K.

        Fill in that column in any spreadsheet, save it as CSV, .xlsx or .ods, and give it to "Factor from a look-up
        table" as it is. Polygons with text labels are listed by name alone.
    """)

    def declare(self) -> list[Any]:
        return [
            *class_map_parameters(),
            factor_parameter(),
            p.csv_output(
                "OUTPUT", tr("Table to fill in"), tr("One row for each class. An existing table keeps its values.")
            ),
        ]

    def execute(self, call: Call) -> None:
        reading, counting = call.job.split(1, 1)
        write_template(counting, class_map(call, reading), call.file_output("OUTPUT"), call.text("FACTOR"))
