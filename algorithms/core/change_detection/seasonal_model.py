"""Predicts each cell's bands on another date, had it not changed.

For each class, a robust ridge regression maps the reference bands, their 3 x 3 means and the terrain's aspect to the
other date's bands. It absorbs season, sun angle, haze, blur and sensor, so its residuals are the evidence of change.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..raster.band import Band
from ..raster.engine import blockwise, stack
from ..raster.focal import window_mean
from ..raster.grid import Window
from ..raster.layer import Layer
from ..raster.sampling import draw
from .cover_classes import CoverClasses
from .dates import Interval
from .morphology import crop_halo
from .radiometry import LogScene
from .reference import Reference
from .screening import CLOUD_MIN_WHITENING, SHADOW_MIN_DARKENING
from .signatures import SpectralChange, compare_common_bands, compute_bareness

MAX_CELLS_PER_CLASS = 3000
MIN_START_CELLS, MIN_CLASS_CELLS = 30, 5
ITERATION_COUNT = 6
POOLED_RIDGE, CLASS_RIDGE = 0.5, 0.05  # a class is fitted to the pooled model's residuals, and shrinks towards it
PRIOR_CELLS, PRIOR_LOSS_STD, MIN_BAND_STD = 20, 0.1, 0.01
OUTLIER_PROBABILITY = 0.001
# A woody class learns from no cell with more loss than this, or widespread clearing would pass for its season.
FIT_MAX_LOSS_DEVIATIONS, FIT_MAX_LOSS_RANGE = 2.5, (0.25, 0.4)
# The fit starts from the cells with least raw loss. In the same season a majority that lost green is not normal.
START_QUANTILE, SAME_SEASON_START_QUANTILE, START_TOLERANCE, START_FRACTION = 0.4, 0.2, 0.1, 0.75
SAME_SEASON_MAX_RAW_LOSS = 0.5
# Cells that are cloud or char however much of their class they cover.
CERTAIN_CLOUD_WHITENING, RELATIVE_CLOUD_WHITENING = 0.1, 0.06
CHAR_MIN_BARENESS, CHAR_MIN_RAW_LOSS = 0.2, 0.4


class LinearMap(NamedTuple):
    coefficients: np.ndarray  # shape (n_predictors, n_bands)
    intercept: np.ndarray

    def predict(self, predictors: np.ndarray) -> np.ndarray:
        return predictors @ self.coefficients + self.intercept


class ResidualScales(NamedTuple):
    """The typical residuals of unchanged cells, each a number or an array by class index."""

    loss: np.ndarray
    darkening: np.ndarray
    magnitude: np.ndarray


@dataclass(frozen=True)
class SeasonalModel:
    expected: Layer  # the other scene's log bands without change; NaN where the reference is missing
    scales: ResidualScales


class _Sample(NamedTuple):
    class_indices: np.ndarray
    predictors: np.ndarray  # shape (n_cells, n_predictors)
    targets: np.ndarray  # shape (n_cells, n_bands)
    band_names: list[str]

    def select_rows(self, rows: np.ndarray) -> _Sample:
        return _Sample(self.class_indices[rows], self.predictors[rows], self.targets[rows], self.band_names)

    def name_bands(self, values: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self.band_names, values.T))


def fit_seasonal_model(job: Job, reference: Reference, scene: LogScene, interval: Interval) -> SeasonalModel | None:
    """Fit the model of `scene`, which is on the reference's grid. Return None if too few of its cells are clear."""
    sampling, fitting = job.split(3, 1)
    predictors, band_names = _build_predictors(reference), scene.layer.names
    pool = draw(sampling, reference.class_map, stack([predictors, scene.layer]), reference.seed, 0, MAX_CELLS_PER_CLASS)
    cells = pool.take(np.full(len(pool.codes), MAX_CELLS_PER_CLASS))
    values = np.hsplit(cells.values.astype(np.float64), [len(predictors.bands)])
    sample = _Sample(pool.codes.astype(np.intp)[cells.classes], values[0], values[1], band_names)

    reference_bands = dict(zip(reference.scene.layer.names, sample.predictors.T))
    raw_change = compare_common_bands(sample.name_bands(sample.targets), reference_bands)
    is_reflectance = scene.is_reflectance and reference.scene.is_reflectance
    is_usable = ~_find_certain_outliers(raw_change, is_reflectance) if raw_change else np.ones(len(cells), bool)
    is_start = _select_start_cells(sample, raw_change, is_usable, reference.classes, interval)
    if is_start.sum() < MIN_START_CELLS:
        return None
    pooled = _fit_ridge(sample.predictors[is_start], sample.targets[is_start], POOLED_RIDGE)
    pooled_covariance = np.atleast_2d(np.cov((sample.targets - pooled.predict(sample.predictors))[is_start].T))

    def fit_class(class_index: int) -> tuple[LinearMap, list[float]]:
        rows = np.flatnonzero((sample.class_indices == class_index) & is_usable)
        class_sample = sample.select_rows(rows)
        return _fit_class(class_sample, is_start[rows], pooled, pooled_covariance, reference.classes, class_index)

    maps, scales = zip(*fitting.map(fit_class, range(len(reference.classes))))

    def predict_block(_: Window, block: np.ndarray) -> np.ndarray:
        flat = block.reshape(len(block), -1)
        class_indices = np.where(np.isnan(flat[1]), -1, np.nan_to_num(flat[0], nan=-1)).astype(np.int8)
        expected = np.full((len(band_names), flat.shape[1]), np.nan, np.float32)
        for class_index in np.flatnonzero(np.bincount(class_indices + 1)[1:]):
            indices = np.flatnonzero(class_indices == class_index)
            # In float64, so that the rounded result does not depend on the block size.
            expected[:, indices] = maps[class_index].predict(flat[1:].take(indices, axis=1).T.astype(np.float64)).T
        return expected

    expected = blockwise(predict_block, stack([reference.class_map, predictors]), scene.layer.bands)
    return SeasonalModel(expected, ResidualScales(*np.array(scales, np.float32).T))


def _build_predictors(reference: Reference) -> Layer:
    """Return the reference bands, their 3 x 3 means, northness and eastness."""
    band_count = len(reference.scene.layer.bands)

    def compute_block(_: Window, cells: np.ndarray) -> np.ndarray:
        bands, aspect = cells[:band_count], cells[band_count:]
        return np.concatenate([crop_halo(bands, 1), window_mean(bands, 3), crop_halo(aspect, 1)])

    inputs = stack([reference.scene.layer, reference.terrain.select(1, 2)])
    return blockwise(compute_block, inputs, [Band()] * (2 * band_count + 2), halo=1)


def _find_certain_outliers(raw_change: SpectralChange, is_reflectance: bool) -> np.ndarray:
    """Mark cloud and char by their raw change, so that neither is learnt where it covers most of a class."""
    clear_sky_brightening = max(0, np.quantile(raw_change.visible_brightening, 0.1))
    is_outlier = raw_change.whitening > clear_sky_brightening + RELATIVE_CLOUD_WHITENING
    if is_reflectance:
        is_outlier |= raw_change.whitening > CERTAIN_CLOUD_WHITENING
        if {"nir", "swir2"} <= raw_change.observed.keys():
            is_outlier |= (
                (compute_bareness(raw_change.observed) > CHAR_MIN_BARENESS)
                & (raw_change.loss > CHAR_MIN_RAW_LOSS)
                & (raw_change.nir_darkening > SHADOW_MIN_DARKENING)
            )
    return is_outlier


def _select_start_cells(
    sample: _Sample, raw_change: SpectralChange | None, is_usable: np.ndarray, classes: CoverClasses, interval: Interval
) -> np.ndarray:
    """Mark the cells of each class that are most likely unchanged. Clears `is_usable` where they certainly changed."""
    raw_loss = raw_change.loss if raw_change else np.zeros(len(is_usable))
    differences = np.column_stack(list(raw_change.residuals.values())) if raw_change else sample.targets
    quantile = SAME_SEASON_START_QUANTILE if interval.is_same_season else START_QUANTILE
    is_start = np.zeros(len(is_usable), bool)
    for class_index in range(len(classes)):
        rows = np.flatnonzero((sample.class_indices == class_index) & is_usable)
        if len(rows) < MIN_CLASS_CELLS:
            continue
        excess_loss = raw_loss[rows] - np.quantile(raw_loss[rows], quantile)
        if interval.is_same_season and classes.is_woody[class_index] and "nir" in sample.band_names:
            is_usable[rows[excess_loss > SAME_SEASON_MAX_RAW_LOSS]] = False
        rows = rows[excess_loss <= START_TOLERANCE]
        distances = np.abs(differences[rows] - np.median(differences[rows], axis=0)).sum(axis=1)
        is_start[rows[distances <= np.quantile(distances, START_FRACTION)]] = True
    return is_start


def _fit_class(
    sample: _Sample,
    is_inlier: np.ndarray,
    pooled: LinearMap,
    pooled_covariance: np.ndarray,
    classes: CoverClasses,
    class_index: int,
) -> tuple[LinearMap, list[float]]:
    """Refit one class's `sample` on its inliers repeatedly. Return its map, and its values of `ResidualScales`."""
    from scipy.special import chdtri

    predictor_count, band_count = pooled.coefficients.shape
    darkening_index = sample.band_names.index("nir") if "nir" in sample.band_names else band_count - 1
    pooled_residuals = sample.targets - pooled.predict(sample.predictors)
    linear_map, covariance = pooled, pooled_covariance + MIN_BAND_STD**2 * np.eye(band_count)
    loss_std, magnitude = PRIOR_LOSS_STD, np.sqrt(covariance.trace() / band_count)
    for _ in range(ITERATION_COUNT):
        if (inlier_count := is_inlier.sum()) < MIN_CLASS_CELLS:
            break
        correction = _fit_ridge(sample.predictors[is_inlier], pooled_residuals[is_inlier], CLASS_RIDGE)
        linear_map = LinearMap(*map(np.add, pooled, correction))
        expected = linear_map.predict(sample.predictors)
        residuals = sample.targets - expected
        change = SpectralChange(sample.name_bands(sample.targets), sample.name_bands(expected))

        scatter = residuals[is_inlier].T @ residuals[is_inlier] + PRIOR_CELLS * pooled_covariance
        degrees_of_freedom = max(inlier_count - predictor_count, 0) + PRIOR_CELLS
        covariance = scatter / degrees_of_freedom + MIN_BAND_STD**2 * np.eye(band_count)
        inlier_loss = change.loss[is_inlier]
        loss_std = np.sqrt((inlier_loss @ inlier_loss + PRIOR_CELLS * PRIOR_LOSS_STD**2) / (inlier_count + PRIOR_CELLS))
        magnitude = np.hypot(np.median(change.magnitude[is_inlier]), MIN_BAND_STD / 2)

        mahalanobis_sq = np.einsum("ij,ij->i", residuals @ np.linalg.inv(covariance), residuals)
        was_inlier = is_inlier
        is_inlier = (mahalanobis_sq < chdtri(band_count, OUTLIER_PROBABILITY)) & (
            change.whitening < CLOUD_MIN_WHITENING
        )
        if not classes.is_cropland[class_index]:
            is_inlier &= change.darkening < SHADOW_MIN_DARKENING
        for loss in (change.loss, change.green_loss) if classes.is_woody[class_index] else ():
            # The spread on the green side is free of disturbed cells.
            lower, median = np.quantile(loss[was_inlier], [0.16, 0.5])
            is_inlier &= loss < np.clip(FIT_MAX_LOSS_DEVIATIONS * (median - lower), *FIT_MAX_LOSS_RANGE)
    return linear_map, [loss_std, np.sqrt(covariance[darkening_index, darkening_index]), magnitude]


def _fit_ridge(predictors: np.ndarray, targets: np.ndarray, penalty: float) -> LinearMap:
    predictor_means, target_means = predictors.mean(axis=0), targets.mean(axis=0)
    centred = predictors - predictor_means
    normal_matrix = centred.T @ centred + penalty * np.eye(predictors.shape[1])
    coefficients = np.linalg.solve(normal_matrix, centred.T @ (targets - target_means))
    return LinearMap(coefficients, target_means - predictor_means @ coefficients)
