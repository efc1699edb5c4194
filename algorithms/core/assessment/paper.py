"""The published method: one forest, trained on the map's date, votes on every date."""

from __future__ import annotations

from functools import partial

from ..imagery.indices import indices
from ..imagery.reflectance import is_reflectance
from ..job import Job
from ..learning.labels import labels_on
from ..learning.mapping import Prediction
from ..raster.band import FORMULA
from ..raster.layer import Layer
from ..raster.writer import stored
from .scenes import Scene, corrected
from .shared_stages import forest, site_predictors
from .stages import Stages
from .study import CoverSeries, Study


def cover_series(job: Job, stages: Stages, study: Study, classes: Layer, lookup: Layer) -> CoverSeries:
    siting, correcting, learning, *mapping = job.split(2, 1, 12, *[4] * len(study.scenes))
    site = site_predictors(siting, stages, study)
    scenes, corrections, notes = corrected(correcting, stages, study)
    names = ["ndvi", "savi"]
    if not all(map(is_reflectance, study.scenes.values())):
        names.remove("savi")
        notes.append("SAVI is left out: the scenes are not in reflectance, and it would only be 1.5 x NDVI.")
    first, labels = scenes[study.reference_date], labels_on(job.quiet(), lookup, study.grid)

    def predictors(own: Job, scene: Scene) -> list[Layer]:
        return [site, indices(own, scene.layer(own), names)]

    training = forest(learning, stages, study, labels, (site, first.reads, names), lambda own: predictors(own, first))

    def voted(date: str, own: Job) -> tuple[Layer, str, str]:
        own.log(f"Mapping C for {date}.")
        layers = predictors(own, scenes[date])
        prediction = Prediction(own, training.model, layers)
        cover = stored(own, prediction.layer)
        formulas = "; ".join(f"{band.name.upper()} = {band.tags[FORMULA]}" for band in layers[1].bands)
        return cover, prediction.finish(allow_drift=True), formulas

    covers = {}
    for part, (date, scene) in zip(mapping, scenes.items()):
        reads = training.model, site, scene.reads, names
        covers[date], drift, formulas = stages.result(part, f"C for {date}", reads, partial(voted, date))
        if drift:
            notes.append(f"{date}: {drift}")
    description = f"The majority vote of one random forest, trained on the scene of {study.reference_date}. {formulas}"
    return CoverSeries(covers, description, corrections, notes, training)
