"""The recommended method: keep the mapped C, and change it only where the scenes show that the cover changed."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ..change_detection.cover_classes import CoverClasses, index_cover_classes, log_cover_kinds
from ..change_detection.cover_state import (
    METHOD,
    ChangeType,
    StateBand,
    build_mapped_cells,
    build_mapped_state,
    build_state_bands,
)
from ..change_detection.dates import measure_interval
from ..change_detection.detector import compute_cell_ratio, detect_change
from ..change_detection.reference import Reference, prepare_reference
from ..change_detection.scene_validation import InsufficientOverlapError
from ..change_detection.series import link_states
from ..errors import UserError
from ..job import Job
from ..raster.align import align
from ..raster.engine import blockwise, stack
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from .scenes import corrected
from .stages import Stages
from .study import CoverSeries, Study

MIN_DETECTION_CELLS = 2500


def cover_series(job: Job, stages: Stages, study: Study, class_map: Layer, lookup: Layer) -> CoverSeries:
    """Detect each date's change from the reference scene, as one stage per date, and link the dates."""
    reference_date = study.reference_date
    other_dates = [date for date in study.dates if date != reference_date]
    correcting, preparing, *detecting, linking = job.split(1, 4, *[4] * len(other_dates), 1)
    scenes, corrections, notes = corrected(correcting, stages, study)
    classes, class_indices = index_cover_classes(job.quiet(), class_map, study.table)
    log_cover_kinds(job, classes)
    dem, seed = stages.fingerprints.on(study.site.heights, study.grid), study.learning.seed
    grid = _choose_detection_grid(study.grid, study.scenes[reference_date].grid)
    detection_classes = align(class_indices, grid)

    @cache
    def get_reference() -> Reference:
        return prepare_reference(preparing, classes, detection_classes, scenes[reference_date].layer(job), dem, seed)

    def detect_date(date: str, subtask: Job) -> tuple[Layer, Sequence[str], bool]:
        subtask.log(f"Updating C for {date}.")
        interval = measure_interval(reference_date, date)
        try:
            detection = detect_change(subtask, get_reference(), scenes[date].layer(subtask), interval, True)
        except InsufficientOverlapError as error:
            return build_mapped_state(classes, detection_classes, ChangeType.NOT_OBSERVED, date), [str(error)], False
        return detection.state, detection.notes, detection.fits_map_better

    states = {reference_date: build_mapped_state(classes, detection_classes, ChangeType.UNCHANGED, reference_date)}
    shared_inputs = class_map, classes, scenes[reference_date].reads, dem, seed
    for subtask, date in zip(detecting, other_dates):
        inputs = shared_inputs, scenes[date].reads
        states[date], date_notes, fits_better = stages.result(
            subtask, f"C for {date}", inputs, partial(detect_date, date)
        )
        if fits_better and not study.is_reference_date_given:
            raise UserError(
                f"The first scene, {study.scenes[reference_date].label}, is taken to go with the land-cover map, but "
                f"the scene of {date} fits the map clearly better: vegetation of the map is missing in the first and "
                "present in the other. Give the map's date as LANDCOVER_DATE."
            )
        notes += [f"{date}: {note}" for note in date_notes]

    states = {date: states[date] for date in study.dates}
    linked = {
        date: _transfer_state(state, detection_classes, class_indices, classes, date)
        for date, state in link_states(linking, states, reference_date).items()
    }
    covers = {date: state.select(StateBand.C) for date, state in linked.items()}
    covers[reference_date] = lookup.described(tags={**lookup.band.tags, **covers[reference_date].acquisition})
    description = f"For {reference_date}, that of the land-cover map." + f" For other dates, {METHOD}." * bool(
        other_dates
    )
    visibility = {
        date: align(states[date].select(StateBand.PROBABILITY).described(categorical=True), study.grid)
        for date in other_dates
    }
    return CoverSeries(covers, description, corrections, notes, states=linked, visibility=visibility)


def _choose_detection_grid(grid: Grid, scene_grid: Grid) -> Grid:
    """Return `grid`, coarsened by an integer factor to about the scene's cell size where that is larger."""
    max_factor = math.isqrt(grid.width * grid.height // MIN_DETECTION_CELLS)
    factor = max(1, min(round(compute_cell_ratio(scene_grid, grid)), max_factor))
    transform = tuple(value * (1 if index % 3 == 0 else factor) for index, value in enumerate(grid.transform))
    return replace(grid, transform=transform, height=-(-grid.height // factor), width=-(-grid.width // factor))


def _transfer_state(
    state: Layer, state_classes: Layer, class_indices: Layer, classes: CoverClasses, date: str
) -> Layer:
    """Return `state` on the finer grid of `class_indices`. A change applies only to the class it was detected in."""
    if state.grid == class_indices.grid:
        return state

    def transfer_block(_: Window, cells: np.ndarray) -> np.ndarray:
        fine_classes, coarse_classes, coarse_state = cells[0], cells[1], cells[2:]
        mapped = build_mapped_cells(classes, fine_classes, ChangeType.UNCHANGED)
        is_hidden = (coarse_state[StateBand.CHANGE_TYPE] == ChangeType.NOT_OBSERVED) & ~np.isnan(fine_classes)
        mapped[StateBand.CHANGE_TYPE][is_hidden] = ChangeType.NOT_OBSERVED
        return np.where(fine_classes == coarse_classes, coarse_state, mapped)

    inputs = stack([class_indices, state_classes, state.described(categorical=True)])
    return blockwise(transfer_block, inputs, build_state_bands(classes, date))
