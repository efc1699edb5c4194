"""Converts a scene in any unit to the logarithm of approximate surface reflectance."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..errors import listing
from ..imagery.spectral import OPTICAL, described_name
from ..job import Job
from ..raster.align import align
from ..raster.band import Band
from ..raster.engine import blockwise, scan
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.writer import stored

# The bands in use, each with the largest clear-sky path reflectance that dark-object subtraction may remove from it.
MAX_PATH_REFLECTANCE = {"blue": 0.08, "green": 0.05, "red": 0.035, "nir": 0.01, "swir1": 0.0, "swir2": 0.0}
VISIBLE_BANDS = ("blue", "green", "red")
# Added before taking logarithms, so that noise in dark cells does not dominate band ratios.
REFLECTANCE_FLOOR = 0.03
MAX_MEDIAN_REFLECTANCE = 1.5  # a scene with a higher median holds digital numbers or radiance
# Medians that set the common gain of a scene that is not in reflectance.
TYPICAL_NIR, TYPICAL_VISIBLE, TYPICAL_UNNAMED = 0.25, 0.06, 0.12
DARK_OBJECT_PERCENTILE = 0.1
MIN_BAND_COVERAGE = 0.9  # as a fraction of the valid cells of the fullest band
MAX_SAMPLE_CELLS = 250_000
MAX_UNNAMED_BANDS = 12


@dataclass(frozen=True)
class LogScene:
    """A scene on the detection grid, as ln(reflectance + REFLECTANCE_FLOOR)."""

    layer: Layer  # a cell is NaN in every band or in none
    is_reflectance: bool  # False where the gain is estimated, so that only relative values are meaningful
    brightness: float  # the upper quartile of the shortest band, as reflectance

    @property
    def has_band_names(self) -> bool:
        return "red" in self.layer.names


def convert_to_log_reflectance(job: Job, scene: Layer, grid: Grid) -> LogScene:
    """Select the usable bands of `scene`, resample them to `grid`, and subtract the dark object."""
    bands = align(_select_spectral_bands(scene).described(categorical=False), grid)
    finite = blockwise(lambda _, cells: np.where(np.isinf(cells), np.nan, cells), bands, bands.bands)
    resampled = stored(job, finite, allow_empty=True)
    sample = _sample_lattice(job.quiet(), resampled)

    valid_counts = (~np.isnan(sample)).sum(axis=1)
    is_kept = (valid_counts >= MIN_BAND_COVERAGE * valid_counts.max()) | np.isin(resampled.names, ("red", "nir"))
    if not is_kept.all():
        dropped_names = listing(np.array(resampled.names)[~is_kept])
        job.log(f"{scene.label}: {dropped_names} is left out, because it has NoData where the other bands have values.")
    resampled, sample = resampled.select(*np.flatnonzero(is_kept).tolist()), sample[is_kept]
    sample = sample[:, ~np.isnan(sample).any(axis=0)]
    offsets, gain, is_reflectance = _estimate_calibration(resampled.names, sample)
    brightness = float((np.quantile(sample[0], 0.75) - offsets[0]) * gain) if sample.size else 0.0

    def compute_logarithm(_: Window, cells: np.ndarray) -> np.ndarray:
        reflectance = np.maximum((cells - offsets[:, None, None]) * np.float32(gain), 0)
        logarithm = np.log(reflectance + np.float32(REFLECTANCE_FLOOR))
        logarithm[:, np.isnan(logarithm).any(axis=0)] = np.nan
        return logarithm

    return LogScene(
        replace(blockwise(compute_logarithm, resampled, resampled.bands), label=scene.label), is_reflectance, brightness
    )


def _select_spectral_bands(scene: Layer) -> Layer:
    """Return the bands of MAX_PATH_REFLECTANCE under those names, or numbered bands if their roles are unknown."""
    names = [described_name(name, None) for name in scene.names]
    if "nir" not in names:
        names = ["nir" if name == "nir_narrow" else name for name in names]
    indices = {name: names.index(name) for name in MAX_PATH_REFLECTANCE if name in names}
    if "red" not in indices or not indices.keys() & {"nir", "green", "blue"}:
        optical = [index for index, name in enumerate(names) if name is None or name in OPTICAL] or range(len(names))
        step = -(-len(optical) // MAX_UNNAMED_BANDS)
        indices = {f"band_{index + 1}": index for index in optical[::step]}
    return replace(scene.select(*indices.values()), bands=tuple(map(Band, indices)))


def _sample_lattice(job: Job, layer: Layer) -> np.ndarray:
    """Return the cells of a regular lattice, shape (n_bands, n_cells), in an order that depends on the block size."""
    step = int(np.ceil(np.sqrt(layer.grid.width * layer.grid.height / MAX_SAMPLE_CELLS)))

    def sample_block(window: Window, cells: np.ndarray) -> np.ndarray:
        return cells[:, -window.row % step :: step, -window.col % step :: step].reshape(len(cells), -1)

    return np.hstack(list(scan(job, layer, sample_block)))


def _estimate_calibration(names: list[str], sample: np.ndarray) -> tuple[np.ndarray, float, bool]:
    """Return each band's offset, the common gain, and whether `sample` already holds reflectance."""
    if not sample.size:
        return np.zeros(len(names), np.float32), 1.0, False
    dark_values, medians = np.percentile(sample, [DARK_OBJECT_PERCENTILE, 50], axis=1)
    if medians.max() < MAX_MEDIAN_REFLECTANCE:
        limits = [MAX_PATH_REFLECTANCE.get(name, 0.0) for name in names]
        return np.minimum(dark_values, limits).astype(np.float32), 1.0, True
    # Infrared bands have little path radiance, so they share the sensor's offset, which the darkest band shows.
    offsets = np.where(np.isin(names, VISIBLE_BANDS), dark_values, dark_values.min())
    signals = medians - offsets
    if "nir" in names:
        typical, signal = TYPICAL_NIR, signals[names.index("nir")]
    else:
        typical, signal = TYPICAL_VISIBLE if "red" in names else TYPICAL_UNNAMED, signals.mean()
    return offsets.astype(np.float32), float(typical / signal) if signal > 0 else 1.0, False
