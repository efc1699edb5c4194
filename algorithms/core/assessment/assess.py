"""The order of work in an assessment."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ..erosion.factors import fill_practice
from ..erosion.lookup import look_up
from ..erosion.missing_area import StudyArea, validate_missing_area
from ..erosion.practice import look_up_practice
from ..job import Job
from ..raster.align import align
from ..raster.classes import categories
from ..raster.writer import stored
from . import paper, recommended
from .findings import compute_findings
from .gaps import gap_notes
from .outputs import Outputs, write_outputs
from .report import write_report
from .shared_stages import ls_factors
from .stages import Stages
from .study import Study

METHODS = {"recommended": recommended.cover_series, "paper": paper.cover_series}


def assess(job: Job, study: Study, method: str, folder: Path) -> Outputs:
    looking, routing, covering, writing, finding = job.split(1, 2, 20 + 4 * len(study.scenes), 3, 2)
    classes = stored(looking, categories(job.quiet(), study.landcover, study.grid, "class"))
    lookup = stored(job.quiet(), look_up(job.quiet(), classes, study.table))
    if not study.is_practice_given and (practice := look_up_practice(job.quiet(), classes, study.table)):
        study = replace(study, p=fill_practice(practice, study.grid))
    area = StudyArea(align(study.site.heights, study.grid), lookup)
    validate_missing_area(job.quiet(), area, [study.r, *study.r_by_date.values(), study.k], study.max_missing_percent)
    stages = Stages(job, folder)
    by_formula = ls_factors(routing, stages, study)
    ls = by_formula[study.ls.method]
    series = METHODS[method](covering, stages, study, classes, lookup)
    series.notes.extend(gap_notes(job.quiet(), study, lookup, series.by_date))
    for note in series.notes:
        job.warn(note)
    outputs = write_outputs(writing, study, ls, lookup, series, folder)
    found = compute_findings(finding, study, classes, lookup, series, by_formula)
    write_report(job, study, series, ls, outputs, found, folder / "report.html")
    for whole, *_ in outputs.rows.values():
        job.log(
            f"{whole.date}: mean C {whole.mean_c:.4f}, {whole.mean_loss:,.2f} t/ha/yr, {whole.total_loss:,.0f} t/yr"
        )
    return outputs
