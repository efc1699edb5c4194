"""Scenes made ready for a method."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..imagery.topographic import Correction, correct, is_corrected, lacks_sun
from ..job import Job
from ..raster.engine import scan
from ..raster.layer import Layer
from .stages import Stages
from .study import CorrectionFits, Study


class Scene:
    def __init__(self, raw: Layer) -> None:
        self.raw = raw
        self.reads: tuple[Layer, ...] = (raw,)

    def layer(self, job: Job) -> Layer:
        return self.raw


class ShadedScene(Scene):
    """Where its correction is kept from an earlier run, it is fitted again only if a stage asks for the cells."""

    def __init__(self, raw: Layer, heights: Layer) -> None:
        super().__init__(raw)
        self.reads, self._heights = (raw, heights), heights
        self._correction: Correction | None = None

    def fit(self, job: Job) -> CorrectionFits:
        correction = self._corrected(job)
        return CorrectionFits(correction.formula, correction.fits)

    def layer(self, job: Job) -> Layer:
        # The stage of the correction has said all there is to say.
        return self._corrected(replace(job.quiet(), log=lambda _: None, warn=lambda _: None)).layer

    def _corrected(self, job: Job) -> Correction:
        self._correction = self._correction or correct(job, self.raw, self._heights)
        return self._correction


class Corrected(NamedTuple):
    scenes: dict[str, Scene]
    corrections: dict[str, CorrectionFits]
    notes: list[str]


def corrected(job: Job, stages: Stages, study: Study) -> Corrected:
    """With the Minnaert correction, unless a scene has had a correction or has no sun angles."""
    result = Corrected({date: Scene(raw) for date, raw in study.scenes.items()}, {}, [])
    for part, (date, raw) in zip(job.split(*[1] * len(study.scenes)), study.scenes.items()):
        if is_corrected(raw):
            job.log(f"{raw.label} is already corrected for topography.")
        elif note := lacks_sun(raw):
            result.notes.append(note)
        elif any(scan(job.quiet(), raw, lambda _, cells: not np.isnan(cells).all())):  # or cloud masks all of it
            scene = result.scenes[date] = ShadedScene(raw, stages.fingerprints.on(study.site.heights, raw.grid))
            result.corrections[date] = stages.result(part, f"the correction of {date}", scene.reads, scene.fit)
    return result
