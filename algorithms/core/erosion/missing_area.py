"""The one rule for how much of the study area a total may leave out.

LS and C define the study area, so either may be clipped to a watershed. R and K must then cover it.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.engine import scan, stack, surveyed
from ..raster.grid import Window
from ..raster.layer import Layer
from .factors import Factor

DEFAULT_MAX_MISSING_PERCENT = 5


class StudyArea(NamedTuple):
    """The cells that are valid in both factors, which are on the working grid."""

    ls: Factor  # or any raster with the same valid cells, such as the DEM
    c: Factor


def validate_missing_area(job: Job, area: StudyArea, factors: Sequence[Factor], max_percent: float) -> None:
    """Raise UserError if the rasters among `factors` lack more than `max_percent` of the cells of `area`.

    A cell with C = 0 loses no soil whatever R and K are, so soil maps may leave out lakes and towns.
    """
    rasters = [factor for factor in factors if isinstance(factor, Layer)]
    boundaries = [factor for factor in area if isinstance(factor, Layer)]
    if not rasters:
        return

    def count_block(_: Window, cells: np.ndarray) -> list[int]:
        is_missing, boundary_cells = np.isnan(cells[: len(rasters)]), cells[len(rasters) :]
        is_inside = ~np.isnan(boundary_cells).any(axis=0) if boundaries else ~is_missing.all(axis=0)
        is_missing &= is_inside & (boundary_cells[-1] > 0 if isinstance(area.c, Layer) else True)
        return [int(np.count_nonzero(mask)) for mask in (is_inside, is_missing.any(axis=0), *is_missing)]

    cell_count, missing_count, *counts = np.sum(list(scan(job, stack([*rasters, *boundaries]), count_block)), axis=0)
    if 100 * missing_count > max_percent * cell_count:
        causes = listing(
            f"{raster.label} ({100 * count / cell_count:.1f} %)" for raster, count in zip(rasters, counts) if count
        )
        raise UserError(
            f"The total would leave out {100 * missing_count / cell_count:.1f} % of the study area, which has no value "
            f"in {causes}. Fill the gaps or clip the other inputs, or raise MAX_MISSING_PERCENT from {max_percent:g}."
        )


def defer_missing_area_validation(
    job: Job, area: StudyArea, factors: Sequence[Factor], max_percent: float
) -> list[Factor]:
    """Return `factors`, which run `validate_missing_area` when the job settles if they prove to have NoData."""

    def validate_if_incomplete(has_nodata: list[bool]) -> None:
        if any(has_nodata):
            validate_missing_area(job, area, factors, max_percent)

    return [
        surveyed(job, factor, lambda _, cells: bool(np.isnan(cells.min())), validate_if_incomplete)
        if isinstance(factor, Layer)
        else factor
        for factor in factors
    ]
