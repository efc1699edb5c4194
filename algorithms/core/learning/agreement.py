"""A class map against reference data."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.classes import MOST_CLASSES, class_areas, positions
from ..raster.engine import emptiness_error, scan, stack
from ..raster.features import Features
from ..raster.layer import Layer
from ..raster.legends import Key, class_places, match_by_name, shared_classes
from ..raster.points import are_points, values_at
from .area_estimates import AreaEstimate
from .labels import labelled_points, labels_on, refuse_too_many_classes
from .metrics import Confusion


@dataclass(frozen=True)
class Agreement:
    names: list[str]
    confusion: Confusion
    unit: str  # what the matrix counts
    matched_by: str
    places: dict[Key, int] = field(default_factory=dict)  # in `names`, of what a table may call a class
    estimate: AreaEstimate | None = None  # from points only


def agreement(job: Job, class_map: Layer, reference: Layer | Features) -> Agreement:
    """On the map's grid. Every point counts once, also where several share a cell."""
    reading, placing, counting, measuring = job.split(2, 2, 4, 1)
    mapped = labels_on(reading, class_map, class_map.grid, MOST_CLASSES).layer
    points = None
    if isinstance(reference, Features) and are_points(reference):
        points = labelled_points(placing, reference, mapped.grid)
        refuse_too_many_classes(reference.label, points.band, MOST_CLASSES)
        known = points.band
    else:
        both = stack([labels_on(placing, reference, mapped.grid, MOST_CLASSES).layer, mapped])
        known = both.band
    by_name = match_by_name((reference.label, known), (mapped.label, mapped.band))
    names, places = shared_classes([known, mapped.band], by_name)

    def count(actual: np.ndarray, predicted: np.ndarray) -> np.ndarray:
        valid = ~(np.isnan(actual) | np.isnan(predicted))
        row, col = (
            place[positions(np.array(sorted(band.legend)), codes[valid])]
            for place, band, codes in zip(places, (known, mapped.band), (actual, predicted))
        )
        return Confusion.count(row, col, len(names)).matrix

    estimate = None
    if points is None:
        matrix = sum(scan(counting, both, lambda _, cells: count(*cells)), np.zeros((len(names),) * 2, int))
        if not matrix.any():
            raise emptiness_error(job, both)
    else:
        matrix = count(points.codes, values_at(counting, mapped, points.rows, points.cols)[:, 0])
        if not matrix.any():
            raise UserError(f"No point of {reference.label} lies on a valid cell of {mapped.label}.")
        if missed := len(points.codes) - matrix.sum():
            job.warn(f"{reference.label}: skipped {missed:,} point(s) on cells that the map leaves blank.")
        hectares = [area.hectares for area in class_areas(measuring, mapped).values()]
        estimate = AreaEstimate(Confusion(matrix), np.bincount(places[1], hectares, len(names)))
    # Where the two sides use a code for different classes, it means the map's.
    keys = {
        key: int(own[at]) for band, own in zip((known, mapped.band), places) for key, at in class_places(band).items()
    }
    unit = "cells" if points is None else "points"
    return Agreement(names, Confusion(matrix), unit, "name" if by_name else "code", keys, estimate)
