"""The assessment's report."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from ..erosion.factors import SI_UNITS
from ..erosion.ls_formulas import METHODS
from ..job import Job
from ..raster.band import FORMULA
from ..raster.crs import crs_name
from ..raster.ground import central_cell_size
from ..raster.layer import Layer
from ..report.figures import line_chart
from ..report.page import write_page
from ..report.palettes import get_class_steps, steps
from .findings import Findings
from .outputs import Outputs
from .study import LOOKUP, CoverSeries, Study

MOST_ZONES = 50


def write_report(
    job: Job, study: Study, series: CoverSeries, ls: Layer, outputs: Outputs, found: Findings, path: Path
) -> None:
    dates = study.dates
    whole = {date: rows[0] for date, rows in outputs.rows.items()}
    mapped = outputs.maps[LOOKUP]
    zones = sorted(
        range(1, len(outputs.rows[LOOKUP])), key=lambda at: -np.nan_to_num(outputs.rows[dates[-1]][at].total_loss)
    )
    pictures = {}
    for date in [LOOKUP, *dates]:
        job.check()
        pictures[date] = [output and output.thumbnail.image(output.layer.band) for output in outputs.maps[date]]
    latest_change = outputs.maps[dates[-1]].change
    write_page(
        job,
        path,
        "assessment.html",
        study=study,
        found=found,
        first=study.reference_date,
        ls_formulas=METHODS,
        series=series,
        dates=dates,
        whole=whole,
        rows=outputs.rows,
        zones=zones[:MOST_ZONES],
        zone_count=len(zones),
        chart=line_chart(
            dates,
            {"From the images": [whole[date].total_loss for date in dates]},
            "Soil loss (t/yr)",
            ("Land-cover map and table", whole[LOOKUP].total_loss),
            [whole[date].total_loss * found.margin(date) for date in dates],
        ),
        pictures=pictures,
        frame=mapped.c.thumbnail,
        legends=(steps(mapped.c.layer.band), steps(mapped.loss.layer.band)),
        change_legend=get_class_steps(latest_change.layer.band) if latest_change else [],
        formulas={
            "A": mapped.loss.layer.band.tags[FORMULA],
            "LS": ls.band.tags[FORMULA],
            "C": mapped.c.layer.band.tags[FORMULA],
        },
        units=SI_UNITS,
        origins={
            symbol: factor.band.tags.get(FORMULA) if isinstance(factor, Layer) else None
            for symbol, factor in (("R", study.r), ("K", study.k), ("P", study.p))
        },
        heights=study.site.heights.band.tags[FORMULA],
        crs=crs_name(study.grid.crs),
        cell=central_cell_size(study.grid),
    )
