"""`updatecover`: C on the date of one other scene, with its summary figures."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..erosion.lookup import look_up
from ..erosion.lookup_table import LookupTable
from ..errors import UserError
from ..imagery.topographic import correct, is_corrected, lacks_sun
from ..job import Job
from ..raster.band import DATE
from ..raster.classes import categories
from ..raster.engine import scan, stack
from ..raster.features import Features
from ..raster.grid import Window
from ..raster.layer import Layer
from .cover_classes import CoverClasses, index_cover_classes, log_cover_kinds
from .cover_state import ChangeType, StateBand
from .dates import measure_interval
from .detector import detect_change
from .reference import prepare_reference

MIN_REPORTED_HIDDEN_FRACTION = 0.05


@dataclass(frozen=True)
class CoverUpdate:
    """The figures cover the cells that have a C, within the DEM if there is one.

    The transition arrays are by (mapped class, class now).
    """

    classes: CoverClasses
    mapped_c: Layer
    state: Layer  # the `StateBand` bands
    notes: list[str]
    transition_counts: np.ndarray  # cells; the last column is disturbed ground
    transition_c_sums: np.ndarray  # of the new C
    type_counts: np.ndarray  # cells by `ChangeType`
    uncertainty_sum: float

    @property
    def cell_count(self) -> int:
        return int(self.type_counts.sum())

    @property
    def mapped_mean_c(self) -> float:
        return float(self.transition_counts.sum(axis=1) @ self.classes.c / self.cell_count)

    @property
    def mean_c(self) -> float:
        return float(self.transition_c_sums.sum() / self.cell_count)

    @property
    def mean_uncertainty(self) -> float:
        return self.uncertainty_sum / self.cell_count

    @property
    def hidden_fraction(self) -> float:
        return float(self.type_counts[ChangeType.NOT_OBSERVED] / self.cell_count)

    @property
    def changed_fraction(self) -> float:
        return float(self.type_counts[ChangeType.DISTURBANCE : ChangeType.NOT_OBSERVED].sum() / self.cell_count)


def update_cover(
    job: Job,
    landcover: Layer | Features,
    table: LookupTable,
    scene: Layer,
    other_scene: Layer,
    dem: Layer | None,
    seed: int,
) -> CoverUpdate:
    """Carry the C of `landcover` from the date of `scene` to that of `other_scene`, on the grid of `scene`."""
    classing, correcting, correcting_other, preparing, detecting, summing = job.split(1, 1, 1, 5, 10, 1)
    class_map = categories(classing, landcover, scene.grid, "class")
    mapped_c = look_up(job.quiet(), class_map, table)
    classes, class_indices = index_cover_classes(job.quiet(), class_map, table)
    log_cover_kinds(job, classes)
    interval = measure_interval(*(layer.acquisition.get(DATE, "") for layer in (scene, other_scene)))
    reference = prepare_reference(
        preparing, classes, class_indices, _correct_shading(correcting, scene, dem), dem, seed
    )
    detection = detect_change(detecting, reference, _correct_shading(correcting_other, other_scene, dem), interval)
    transition_shape = (len(classes), len(classes) + 1)

    def sum_block(_: Window, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, float]:
        is_inside = ~np.isnan(cells[StateBand.C]) & ~np.isnan(cells[-1])
        *state, mapped = cells[: len(StateBand) + 1, is_inside].astype(np.float64)
        transitions = (mapped * transition_shape[1] + state[StateBand.CLASS]).astype(np.intp)
        counts, c_sums = (
            np.bincount(transitions, weights, np.prod(transition_shape)).reshape(transition_shape)
            for weights in (None, state[StateBand.C])
        )
        type_counts = np.bincount(state[StateBand.CHANGE_TYPE].astype(np.intp), minlength=len(ChangeType))
        return counts, c_sums, type_counts, state[StateBand.C_UNCERTAINTY].sum()

    block_sums = scan(summing, stack([detection.state, reference.class_map, *([dem] if dem else [])]), sum_block)
    counts, c_sums, type_counts, uncertainty = (np.sum(parts, axis=0) for parts in zip(*block_sums))
    if dem and not type_counts.any():
        raise UserError(f"{dem.label} has no value on the land-cover map. Check its extent and its NoData value.")
    notes = list(detection.notes)
    update = CoverUpdate(classes, mapped_c, detection.state, notes, counts, c_sums, type_counts, float(uncertainty))
    if update.hidden_fraction >= MIN_REPORTED_HIDDEN_FRACTION:
        notes.append(
            f"{100 * update.hidden_fraction:.1f} % of the map has cloud, shadow, snow or NoData in a scene, and keeps "
            "its mapped C."
        )
    for note in notes:
        job.warn(note)
    job.log(f"Mean C is {update.mapped_mean_c:.4f} as mapped, and {update.mean_c:.4f} in the other scene.")
    return update


def _correct_shading(job: Job, scene: Layer, dem: Layer | None) -> Layer:
    if dem is None or is_corrected(scene):
        return scene
    if note := lacks_sun(scene):
        job.warn(note)
        return scene
    return correct(job, scene, dem).layer
