"""Tells how much of the site the totals leave out, and which input is the cause."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..errors import listing
from ..job import Job
from ..raster.engine import scan, stack
from ..raster.grid import Window
from ..raster.layer import Layer
from .study import Study

MIN_REPORTED_FRACTION = 0.02


def gap_notes(job: Job, study: Study, lookup: Layer, covers: Mapping[str, Layer]) -> list[str]:
    """Describe the NoData inside the study area, which is where both the DEM and `lookup` have values."""
    factors = (study.r, *study.r_by_date.values(), study.k)
    inputs = {
        **{factor.label: factor for factor in factors if isinstance(factor, Layer)},
        **{f"the C of {date}": cover for date, cover in covers.items()},
    }

    def count_block(_: Window, cells: np.ndarray) -> list[int]:
        has_c, has_elevation, *is_valid = ~np.isnan(cells)
        is_inside = has_c & has_elevation
        is_missing = [is_inside & ~mask for mask in is_valid]
        return [int(np.count_nonzero(mask)) for mask in (has_elevation, is_inside, np.any(is_missing, 0), *is_missing)]

    layers = stack([lookup, study.site.heights, *inputs.values()])
    dem_count, cell_count, missing_count, *counts = np.sum(list(scan(job, layers, count_block)), axis=0)
    notes = []
    if dem_count - cell_count > MIN_REPORTED_FRACTION * dem_count:
        fraction = 1 - cell_count / dem_count
        notes.append(f"The totals leave out the {fraction:.0%} of the DEM that has no C from the land-cover map.")
    if missing_count > MIN_REPORTED_FRACTION * cell_count:
        causes = listing(
            f"{name} ({count / cell_count:.0%})" for name, count in zip(inputs, counts) if count > missing_count / 20
        )
        fraction = missing_count / cell_count
        notes.append(f"The totals of every date leave out {fraction:.0%} of the mapped area, for gaps in {causes}.")
    return notes
