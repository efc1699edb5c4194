"""A random forest that names land cover on one date, trained on that date's cells with the map's labels."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..job import Job
from ..learning.forest import Tree, vote
from ..learning.growing import grow
from ..raster.engine import stack
from ..raster.layer import Layer
from ..raster.sampling import draw
from .signatures import Bands, compute_bareness

TREE_COUNT, FOLD_COUNT = 48, 2
MAX_CELLS_PER_CLASS, MAX_TRAINING_CELLS = 3000, 15_000
# The prior is a class's area to this power. At 0 rare classes claim their look-alikes; at 1 they are never named.
PRIOR_EXPONENT = 0.5
TYPICAL_QUANTILE, MIN_TYPICAL_CELLS = 0.98, 10
SLOPE_TOLERANCE = 3.0  # degrees
MIN_BAND_STD = 0.03  # ln(reflectance)
WATER_MIN_NIR_DEFICIT = 0.5  # ln(NIR), below the upper quartile of all classes


@dataclass(frozen=True)
class ClassDistribution:
    """The ellipsoid that holds TYPICAL_QUANTILE of one class's training cells."""

    mean: np.ndarray
    whitening_matrix: np.ndarray
    max_mahalanobis_sq: float

    def compute_mahalanobis_sq(self, values: np.ndarray) -> np.ndarray:
        return np.square((values - self.mean) @ self.whitening_matrix).sum(axis=1)


@dataclass(frozen=True)
class CoverClassifier:
    """Arrays have one row per class index."""

    trees: list[Tree]
    vote_weights: np.ndarray  # convert the sample's class proportions to the prior
    distributions: dict[int, ClassDistribution]  # of the classes with enough training cells
    mean_reflectance: np.ndarray  # shape (n_classes, n_bands)
    absorbs_nir: np.ndarray
    max_slopes: np.ndarray  # degrees

    def predict_proba(self, job: Job, bands: Bands, folds: np.ndarray) -> np.ndarray:
        """Return class probabilities, shape (n_classes, n_cells), for 1-D `bands` and `folds` from `assign_folds`."""
        features, votes = _build_features(bands), np.zeros((len(self.vote_weights), len(folds)), np.int16)
        for fold in np.unique(folds):
            indices = np.flatnonzero(folds == fold)
            votes[:, indices] = vote(job, self.trees[fold::FOLD_COUNT], features[indices], len(votes), exact=True)
        weighted = votes * self.vote_weights[:, None].astype(np.float32)
        return weighted / weighted.sum(axis=0)

    def is_typical(self, bands: Bands, class_indices: np.ndarray) -> np.ndarray:
        """Mark the cells of 1-D `bands` that lie among the training cells of their `class_indices`."""
        values = np.column_stack(list(bands.values()))
        is_inside = np.zeros(len(values), bool)
        for class_index, distribution in self.distributions.items():
            rows = np.flatnonzero(class_indices == class_index)
            is_inside[rows] = distribution.compute_mahalanobis_sq(values[rows]) < distribution.max_mahalanobis_sq
        return is_inside


def assign_folds(rows: np.ndarray, cols: np.ndarray) -> np.ndarray:
    """Return a chequerboard of folds. A tree votes only on the fold it never saw, or it would repeat the map."""
    return (rows + cols) % FOLD_COUNT


def train_classifier(
    job: Job, class_count: int, labels: Layer, scene: Layer, slope: Layer, seed: int
) -> CoverClassifier:
    """Train on a stratified sample of the cells that have class indices in `labels` and log bands in `scene`."""
    sampling, growing = job.split(1, 2)
    pool = draw(sampling, labels, stack([scene, slope]), seed, 0, MAX_CELLS_PER_CLASS)
    sample = pool.take(np.full(len(pool.codes), min(MAX_CELLS_PER_CLASS, MAX_TRAINING_CELLS // len(pool.codes))))
    present = pool.codes.astype(np.intp)
    class_indices, values = present[sample.classes], sample.values[:, :-1].astype(np.float64)
    features = _build_features(dict(zip(scene.names, sample.values.T)))
    folds = assign_folds(sample.rows, sample.cols)
    training_masks = [folds != fold for fold in range(FOLD_COUNT)]
    trees = grow(
        growing, features, class_indices, TREE_COUNT, round(features.shape[1] ** 0.5), seed, training_masks
    ).trees

    vote_weights = np.zeros(class_count)
    vote_weights[present] = pool.population**PRIOR_EXPONENT / np.bincount(sample.classes)
    mean_reflectance = np.zeros((class_count, len(scene.bands)))
    absorbs_nir = np.zeros(class_count, bool)
    max_slopes = np.zeros(class_count)
    distributions = {}
    for class_index in present.tolist():
        class_values = values[class_indices == class_index]
        mean_reflectance[class_index] = np.exp(class_values).mean(axis=0)
        slopes = sample.values[class_indices == class_index, -1]
        max_slopes[class_index] = np.quantile(slopes, TYPICAL_QUANTILE) + SLOPE_TOLERANCE
        if len(class_values) >= MIN_TYPICAL_CELLS:
            distributions[class_index] = _fit_distribution(class_values)
        if "nir" in scene.names:
            nir_index = scene.names.index("nir")
            deficit = np.quantile(values[:, nir_index], 0.75) - np.median(class_values[:, nir_index])
            absorbs_nir[class_index] = deficit > WATER_MIN_NIR_DEFICIT
    return CoverClassifier(trees, vote_weights, distributions, mean_reflectance, absorbs_nir, max_slopes)


def _build_features(bands: Bands) -> np.ndarray:
    """Return the bands and their ratios, shape (n_cells, n_features).

    Site predictors are left out: they do not change, so they vote for the mapped class whatever the scene shows.
    """
    columns = list(bands.values())
    if "red" in bands:
        ratios = [compute_bareness(bands), bands["red"] - bands.get("nir", 0), columns[0] - bands["red"]]
    else:
        ratios = list(np.diff(columns, axis=0))
    return np.column_stack([*columns, *ratios]).astype(np.float32)


def _fit_distribution(values: np.ndarray) -> ClassDistribution:
    from scipy.special import chdtri

    band_count = values.shape[1]
    covariance = np.atleast_2d(np.cov(values.T)) + MIN_BAND_STD**2 * np.eye(band_count)
    mean, whitening_matrix = values.mean(axis=0), np.linalg.cholesky(np.linalg.inv(covariance))
    distances = ClassDistribution(mean, whitening_matrix, 0).compute_mahalanobis_sq(values)
    limit = max(np.quantile(distances, TYPICAL_QUANTILE), chdtri(band_count, 1 - TYPICAL_QUANTILE))
    return ClassDistribution(mean, whitening_matrix, float(limit))
