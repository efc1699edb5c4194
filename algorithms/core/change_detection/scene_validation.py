"""Checks that a scene shows the reference's ground, and that the reference is the scene that goes with the map."""

from __future__ import annotations

import numpy as np

from ..errors import UserError
from ..imagery.registration import Registration
from ..job import Job
from ..raster.band import Band
from ..raster.engine import blockwise, stack
from ..raster.grid import Window
from ..raster.layer import Layer
from ..raster.sampling import draw
from .dates import Interval
from .morphology import crop_halo, smooth_values
from .radiometry import LogScene
from .reference import Reference
from .signatures import compare_common_bands, compute_bareness

MIN_OVERLAP_CELLS = 200
MAX_SHIFT = 4  # cells
# Under this many cells, a weak correlation does not prove that two scenes are unrelated.
CONCLUSIVE_MIN_CELLS = 4000
WEAK_MATCH_MIN_CORRELATION = 0.12
# Cloud is smoother, or brighter by this reflectance, than the ground in the other scene.
OVERCAST_MAX_ROUGHNESS, OVERCAST_MIN_BRIGHTENING = 0.8, 0.05

# A cell contradicts the map where it is this much barer than its class, and agrees with it below the second value.
CONTRADICTING_BARENESS, AGREEING_BARENESS, MIN_RAW_CHANGE = 0.45, 0.2, 0.4
CLASS_BARENESS_QUANTILE = 0.35
MAP_FIT_CELLS_PER_CLASS, MAP_FIT_MIN_CELLS, MAP_FIT_MIN_RATIO = 100_000, 30, 4
SEASONAL_MIN_SHIFT = 0.2  # of a class's bareness
# The fraction of the area that must contradict the map, by (the scene is later, the season differs). Some ground
# regrows after any map is made, and the deciduous and evergreen parts of one class differ between seasons.
MAP_FIT_MIN_FRACTIONS = {(False, False): 0.0005, (False, True): 0.02, (True, False): 0.02, (True, True): 0.1}


class InsufficientOverlapError(UserError):
    """The two scenes have too few cells in common to be compared."""


def validate_registration(registration: Registration, reference: LogScene, scene: LogScene, cell_ratio: float) -> bool:
    """Return whether `scene` shows the ground, and raise UserError if it shows other or displaced ground.

    `cell_ratio` is the scene's original cell size over the grid's.
    """
    reference_label, label = reference.layer.label, scene.layer.label
    if registration.overlap_cell_count < MIN_OVERLAP_CELLS:
        raise InsufficientOverlapError(
            f"Only {registration.overlap_cell_count:,} cells of the land-cover map have data in both {reference_label} "
            f"and {label}, and at least {MIN_OVERLAP_CELLS} are needed. Check their extents and cloud masks."
        )
    row_shift, col_shift = registration.shift
    max_shift = round(MAX_SHIFT * max(1, cell_ratio))
    if max(abs(row_shift), abs(col_shift)) <= max_shift:
        if registration.is_match or registration.unshifted_correlation >= WEAK_MATCH_MIN_CORRELATION:
            return True
    elif registration.peak_correlation >= WEAK_MATCH_MIN_CORRELATION:
        raise UserError(
            f"{label} is misregistered: it lies {row_shift} row(s) down and {col_shift} column(s) right of "
            f"{reference_label}, and at most {max_shift} are corrected. Check their CRS, or georeference it again."
        )
    brightening = scene.brightness - reference.brightness
    is_overcast = registration.roughness_ratio < OVERCAST_MAX_ROUGHNESS or brightening > OVERCAST_MIN_BRIGHTENING
    if is_overcast or registration.overlap_cell_count < CONCLUSIVE_MIN_CELLS:
        return False
    if registration.roughness_ratio > 1 / OVERCAST_MAX_ROUGHNESS or -brightening > OVERCAST_MIN_BRIGHTENING:
        raise UserError(
            f"{reference_label} goes with the land-cover map, but it shows none of the ground in {label}, and seems "
            "to be overcast. Give a clear scene for the map's date."
        )
    raise UserError(
        f"{label} does not show the same ground as {reference_label}: the correlation of their edges is "
        f"{registration.unshifted_correlation:.2f}. Check that both are of this area, and their CRS and georeferencing."
    )


def fits_map_better(job: Job, reference: Reference, scene: Layer, evidence: Layer, interval: Interval) -> bool:
    """Return whether mapped vegetation is bare only in the reference far more often than only in `scene`.

    `scene` holds log bands, and `evidence` comes from `compute_evidence`.
    """
    reference_scene, classes = reference.scene.layer, reference.classes

    def compute_block(_: Window, cells: np.ndarray) -> np.ndarray:
        reference_bands, bands = np.split(cells[1:], [len(reference_scene.bands)])
        change = compare_common_bands(dict(zip(scene.names, bands)), dict(zip(reference_scene.names, reference_bands)))
        pair = (change.expected, change.observed) if change else ({"": cells[0]},) * 2
        is_hidden = np.isnan(cells[0])
        return crop_halo(np.array([smooth_values(np.where(is_hidden, np.nan, compute_bareness(x))) for x in pair]), 1)

    bareness = blockwise(compute_block, stack([evidence.select(0), reference_scene, scene]), [Band()] * 2, halo=1)
    pool = draw(job, reference.class_map, bareness, reference.seed, 0, MAP_FIT_CELLS_PER_CLASS)
    sample = pool.take(np.full(len(pool.codes), MAP_FIT_CELLS_PER_CLASS))
    weights = pool.weights(sample) / pool.population.sum()
    only_reference, only_scene = np.zeros((2, len(sample)), bool)
    seasonal_shift = 0.0
    for sample_index, class_index in enumerate(pool.codes.astype(int)):
        if classes.is_cropland[class_index] or classes.is_sealed[class_index]:
            continue
        rows = np.flatnonzero(sample.classes == sample_index)
        values = sample.values[rows]
        levels = np.quantile(values, CLASS_BARENESS_QUANTILE, axis=0)
        contradicts, agrees = (values - levels > CONTRADICTING_BARENESS).T, (values - levels < AGREEING_BARENESS).T
        raw_change = values[:, 1] - values[:, 0]
        only_reference[rows] = contradicts[0] & agrees[1] & (raw_change < -MIN_RAW_CHANGE)
        only_scene[rows] = contradicts[1] & agrees[0] & (raw_change > MIN_RAW_CHANGE)
        seasonal_shift += abs(levels[1] - levels[0]) * weights[rows].sum()
    min_fraction = MAP_FIT_MIN_FRACTIONS[interval.is_forward, bool(seasonal_shift > SEASONAL_MIN_SHIFT)]
    required_fraction = max(min_fraction, MAP_FIT_MIN_RATIO * weights[only_scene].sum())
    return bool(only_reference.sum() >= MAP_FIT_MIN_CELLS and weights[only_reference].sum() > required_fraction)
