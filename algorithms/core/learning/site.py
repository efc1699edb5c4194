"""The paper's six predictors that do not change between dates."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..job import Job
from ..raster.align import align
from ..raster.classes import categories
from ..raster.engine import blockwise, stack
from ..raster.features import Features
from ..raster.grid import Grid
from ..raster.layer import Layer
from ..terrain.distance import distance
from ..terrain.surface import terrain


@dataclass(frozen=True)
class Site:
    heights: Layer
    roads: Features | None = None
    rivers: Features | None = None
    geology: Layer | Features | None = None
    soil: Layer | Features | None = None

    def predictors(self, job: Job, grid: Grid) -> Layer:
        lines = {"road_distance": self.roads, "river_distance": self.rivers}
        maps = {"geology": self.geology, "soil": self.soil}
        return stack(
            [
                terrain(align(self.heights, grid)),
                *(distance(job.quiet(), features, grid, name) for name, features in lines.items() if features),
                *(
                    _without_gaps(categories(job.quiet(), source, grid, name))
                    for name, source in maps.items()
                    if source
                ),
            ]
        )


def _without_gaps(classes: Layer) -> Layer:
    """Ground that a map leaves out is a category of its own, as in the paper, so that it still gets a C."""
    code = max(classes.band.legend) + 1
    band = replace(classes.band, legend={**classes.band.legend, code: "No data"})
    return blockwise(lambda _, cells: np.nan_to_num(cells, nan=code), classes, [band])
