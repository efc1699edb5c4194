"""The change detector behind `updatecover` and `assess`: compares one scene with the reference."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..imagery.registration import apply_pixel_shift, register_image
from ..job import Job
from ..raster.band import DATE
from ..raster.engine import blockwise, scan, stack
from ..raster.grid import Grid, Window
from ..raster.ground import central_cell_size
from ..raster.layer import Layer
from ..raster.writer import stored
from .classifier import train_classifier
from .cover_state import ChangeType, build_mapped_state
from .dates import Interval
from .decision import ChangeDecision
from .evidence import Flag, compute_evidence, has_flag
from .radiometry import convert_to_log_reflectance
from .reference import Reference
from .scene_validation import MIN_OVERLAP_CELLS, fits_map_better, validate_registration
from .seasonal_model import fit_seasonal_model


@dataclass(frozen=True)
class Detection:
    state: Layer  # the `StateBand` bands, on the reference's grid
    notes: tuple[str, ...] = ()  # for the log and the report
    fits_map_better: bool = False  # than the reference scene; only computed on request


def detect_change(
    job: Job, reference: Reference, scene: Layer, interval: Interval, compare_map_fit: bool = False
) -> Detection:
    """Compare `scene`, which may be earlier or later and have any grid, unit and bands, with `reference`.

    Raises InsufficientOverlapError if it covers too little of the map, and UserError if it shows other ground.
    """
    converting, fitting, predicting, examining, training, comparing, deciding = job.split(2, 2, 2, 4, 2, 1, 3)
    grid, date = reference.class_map.grid, scene.acquisition.get(DATE)
    overcast = Detection(
        build_mapped_state(reference.classes, reference.class_map, ChangeType.NOT_OBSERVED, date),
        (f"{scene.label} shows none of the ground of the map's scene, and is taken as overcast or snow-covered.",),
    )
    log_scene = convert_to_log_reflectance(converting, scene, grid)
    reference_on_map = blockwise(
        lambda _, cells: np.where(np.isnan(cells[0]), np.nan, cells[1:]),
        stack([reference.class_map, reference.scene.layer]),
        reference.scene.layer.bands,
    )
    registration = register_image(job.quiet(), reference_on_map, log_scene.layer)
    cell_ratio = compute_cell_ratio(scene.grid, grid)
    if not validate_registration(registration, reference.scene, log_scene, cell_ratio):
        return overcast
    if registration.shift != (0, 0):
        row_shift, col_shift = registration.shift
        job.log(f"{scene.label} is moved {-row_shift} row(s) down and {-col_shift} column(s) right to line up.")
        log_scene = replace(log_scene, layer=apply_pixel_shift(log_scene.layer, registration.shift))

    model = fit_seasonal_model(fitting, reference, log_scene, interval)
    if model is None:
        return overcast
    observed, expected = log_scene.layer, stored(predicting, model.expected)
    evidence = compute_evidence(examining, reference, observed, expected, model.scales, interval)

    def select_unchanged(_: Window, cells: np.ndarray) -> np.ndarray:
        class_indices, flags = cells
        return np.where(np.isnan(flags) | has_flag(flags, Flag.CERTAINLY_CHANGED), np.nan, class_indices)

    labels = blockwise(select_unchanged, stack([reference.class_map, evidence.select(0)]), reference.class_map.bands)
    if sum(scan(job.quiet(), labels, lambda _, cells: int((~np.isnan(cells)).sum()))) < MIN_OVERLAP_CELLS / 2:
        return overcast
    slope = reference.terrain.select(0)
    classifier = train_classifier(training, len(reference.classes), labels, observed, slope, reference.seed)
    is_better = compare_map_fit and fits_map_better(comparing, reference, observed, evidence, interval)
    state = ChangeDecision(job.quiet(), reference, observed, expected, evidence, classifier).build_state(date)
    notes = []
    if not log_scene.has_band_names:
        notes.append(
            f"{scene.label} has no bands named red and nir, so any strong change counts as a loss of vegetation. "
            "Name its bands with Prepare scene."
        )
    return Detection(stored(deciding, state), tuple(notes), is_better)


def compute_cell_ratio(source: Grid, target: Grid) -> float:
    """Return the side of a `source` cell over that of a `target` cell, on the ground."""
    return float(np.sqrt(central_cell_size(source).area / central_cell_size(target).area))
