"""The land-cover map and the scene that goes with it, prepared once for comparison with any number of dates."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..job import Job
from ..raster.align import align
from ..raster.band import Band
from ..raster.engine import blockwise, stack
from ..raster.grid import Window
from ..raster.layer import Layer, constant
from ..raster.sampling import Pool, draw
from ..raster.writer import stored
from ..terrain.surface import terrain
from .classifier import CoverClassifier, train_classifier
from .cover_classes import CoverClasses
from .morphology import crop_halo
from .radiometry import LogScene, convert_to_log_reflectance
from .screening import CLOUD_MIN_WHITENING, SCREENING_HALO, CloudScreen, ScreeningBlock
from .signatures import SpectralChange

TERRAIN_ATTRIBUTES = ("slope", "northness", "eastness")
# The reference has no other date to be compared with, so cloud must stand out from the spread of a whole class.
CLOUD_MIN_DEVIATIONS, CLOUD_MIN_EXCESS, SHADOW_MIN_DEFICIT = 4, 2 * CLOUD_MIN_WHITENING, 0.5


@dataclass(frozen=True)
class Reference:
    """All layers are on the detection grid."""

    classes: CoverClasses
    class_map: Layer  # class indices, NaN where the map has no C
    scene: LogScene  # NaN under cloud and shadow
    terrain: Layer  # TERRAIN_ATTRIBUTES, 0 where there is no DEM
    classifier: CoverClassifier  # trained on `scene`
    seed: int


def prepare_reference(
    job: Job, classes: CoverClasses, class_map: Layer, scene: Layer, dem: Layer | None, seed: int
) -> Reference:
    """Screen `scene` for cloud and train its classifier, on the grid of `class_map`. `dem` is in metres."""
    converting, shaping, sampling, screening, training = job.split(2, 2, 1, 2, 2)
    grid = class_map.grid
    class_map = stored(job.quiet(), class_map)
    log_scene = convert_to_log_reflectance(converting, scene, grid)
    if dem is None:
        relief = stack([constant("flat terrain", grid, Band(name), 0) for name in TERRAIN_ATTRIBUTES])
    else:
        attributes = terrain(align(dem, grid), TERRAIN_ATTRIBUTES)
        relief = stored(shaping, blockwise(lambda _, cells: np.nan_to_num(cells), attributes, attributes.bands))
    pool = draw(sampling, class_map, log_scene.layer, seed, 0, 0)
    clear_scene = _mask_obscured(screening, classes, class_map, log_scene.layer, pool)
    classifier = train_classifier(training, len(classes), class_map, clear_scene, relief.select(0), seed)
    return Reference(classes, class_map, replace(log_scene, layer=clear_scene), relief, classifier, seed)


def _mask_obscured(job: Job, classes: CoverClasses, class_map: Layer, scene: Layer, pool: Pool) -> Layer:
    """Return `scene` with NaN where a cell is far whiter than its class, or in the shadow of such cells."""
    class_count, names = len(classes), scene.names
    is_buildable = np.append(classes.is_buildable, False)
    # The last row stands for cells without a class.
    medians = np.full((class_count + 1, len(names)), np.nan, np.float32)
    min_whitening = np.full(class_count + 1, np.inf, np.float32)
    for sample_index, class_index in enumerate(pool.codes.astype(int)):
        values = pool.cells.values[pool.cells.classes == sample_index]
        medians[class_index] = np.median(values, axis=0)
        lower, median = np.exp(np.percentile(values[:, 0], [16, 50]))  # of the shortest band
        min_whitening[class_index] = max(CLOUD_MIN_EXCESS, CLOUD_MIN_DEVIATIONS * (median - lower))

    def read_block(window: Window) -> ScreeningBlock:
        class_indices = np.nan_to_num(class_map.read(window)[0], nan=class_count).astype(np.intp)
        expected = {name: medians[:, index].take(class_indices) for index, name in enumerate(names)}
        change = SpectralChange(dict(zip(names, scene.read(window))), expected)
        is_masked = np.zeros(window.shape, bool)  # an unknown mask would turn every shaded slope into cloud shadow
        thresholds = min_whitening.take(class_indices), SHADOW_MIN_DEFICIT
        return ScreeningBlock(change, *thresholds, is_masked, is_buildable.take(class_indices))

    surveying, masking = job.split(1, 2)
    screen = CloudScreen(surveying, scene.grid, read_block)

    def mask_block(window: Window, _: np.ndarray) -> np.ndarray:
        padded = window.grown(SCREENING_HALO)
        block = read_block(padded)
        bands = np.array(list(block.change.observed.values()))
        return crop_halo(np.where(screen.find_obscured(padded, block), np.nan, bands), SCREENING_HALO)

    return replace(stored(masking, blockwise(mask_block, class_map, scene.bands)), label=scene.label)
