"""The stages that do not depend on the method."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..erosion.topography import DEFAULTS, ls_by_method
from ..job import Job
from ..learning.labels import Labels
from ..learning.predictors import for_training
from ..learning.training import Training, train
from ..learning.validation import Validation
from ..raster.align import align
from ..raster.layer import Layer
from .stages import Stages
from .study import Study


def ls_factors(job: Job, stages: Stages, study: Study) -> dict[str, Layer]:
    """By formula. Once they are in files, the whole-grid arrays of flow routing are freed."""
    heights = stages.fingerprints.on(study.site.heights, study.grid)
    reads = heights, replace(study.ls, method=DEFAULTS.method)  # every formula is kept, so the choice changes nothing
    return dict(stages.result(job, "LS", reads, lambda own: ls_by_method(own, heights, study.ls)))


def site_predictors(job: Job, stages: Stages, study: Study) -> Layer:
    site, grid = study.site, study.grid

    def as_read(source: Any) -> Any:
        return (source.bands, align(source.described(categorical=True), grid)) if isinstance(source, Layer) else source

    heights = stages.fingerprints.on(site.heights, grid)
    reads = replace(site, heights=heights, geology=as_read(site.geology), soil=as_read(site.soil))
    layer: Layer = stages.result(job, "the site's predictors", reads, lambda own: site.predictors(own, grid))
    return layer


def forest(
    job: Job, stages: Stages, study: Study, labels: Labels, reads: Any, predictors: Callable[[Job], list[Layer]]
) -> Training:
    """`reads` is what the predictors are made from."""

    def compute(own: Job) -> Training:
        training = train(own, labels, for_training(own, predictors(own)), study.learning)
        beside = training.random_split and _figures_only(training.random_split)
        return replace(training, validation=_figures_only(training.validation), random_split=beside)

    training: Training = stages.result(job, "the forest", (labels, reads, study.learning), compute)
    return training


def _figures_only(validation: Validation) -> Validation:
    none = np.arange(0)
    return replace(validation, cells=validation.cells[none], winners=validation.winners[none])
