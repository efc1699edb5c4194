"""Registers one image to another, to the nearest cell, by their edges, which stay put when the season changes."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..raster.focal import window_mean
from ..raster.grid import Window
from ..raster.layer import Layer

SEARCH_RADIUS = 32  # cells
TILE_SIZE, MAX_TILE_COUNT = 160, 16
HIGH_PASS_SIZE = 9  # cells; removing the local mean of edge strength leaves a sharp correlation peak
MIN_CONTRAST = 0.01  # of the edge strength, whose mean is about 1
# A regular grid of fields widens the spread, so a correlation above the upper bound is a match whatever its z.
MATCH_CORRELATION_RANGE = (0.03, 0.4)
ROUGHNESS_LAG = 8  # cells
MIN_CORRELATION_GAIN = 0.02  # a shift that gains less is chance
MATCH_MIN_Z = 6.0  # the peak over the spread of the correlations at all shifts; unrelated images reach about 4
MAD_TO_STD = 1.4826


class Registration(NamedTuple):
    """How well two images on the same grid match."""

    overlap_cell_count: int  # in the sampled tiles; all of the overlap where that is small
    shift: tuple[int, int]  # the rows and columns by which the image lies below and right of the reference
    unshifted_correlation: float  # of the edges
    peak_correlation: float
    is_match: bool  # the correlation has a significant peak; otherwise `shift` is (0, 0)
    roughness_ratio: float  # the image's fine texture over the reference's; cloud is smoother than ground


def register_image(job: Job, reference: Layer, image: Layer) -> Registration:
    """Cross-correlate the edges of `image` and `reference` in up to MAX_TILE_COUNT tiles where both have data."""
    radius = max(1, min(SEARCH_RADIUS, min(reference.grid.shape) // 3))
    halo = 1 + 2 * (HIGH_PASS_SIZE // 2)

    def count_overlap(tile: Window) -> int:
        return int((~np.isnan(reference.read(tile, [0]) + image.read(tile, [0]))).sum())

    all_tiles = reference.grid.window.blocks(TILE_SIZE)
    overlap_counts = np.array(list(job.map(count_overlap, all_tiles)))
    usable_indices = np.flatnonzero(overlap_counts >= max(1, overlap_counts.max() / 4))
    tile_indices = np.random.default_rng(0).permutation(usable_indices)[:MAX_TILE_COUNT]
    if not len(tile_indices):
        return Registration(0, (0, 0), 0, 0, False, 1)

    def correlate_tile(tile: Window) -> tuple[np.ndarray, np.ndarray]:
        fixed_cells, moving_cells = (
            np.where(np.isinf(cells), np.nan, cells)
            for cells in (reference.read(tile.grown(halo)), image.read(tile.grown(halo + radius)))
        )
        (fixed, fixed_valid), (moving, moving_valid) = _compute_edges(fixed_cells), _compute_edges(moving_cells)
        pairs = (fixed, moving), (fixed * fixed, moving_valid), (fixed_valid, moving * moving)
        differences = [_sum_differences(fixed_cells), _sum_differences(moving_cells[:, radius:-radius, radius:-radius])]
        return np.array([_cross_correlate(*pair) for pair in pairs]), np.array(differences)

    sums, differences = (
        np.sum(parts, axis=0) for parts in zip(*job.map(correlate_tile, [all_tiles[i] for i in tile_indices]))
    )
    correlations = sums[0] / np.sqrt(np.maximum(sums[1] * sums[2], 1e-6))
    peak, unshifted = float(correlations.max()), float(correlations[radius, radius])
    row, col = divmod(int(correlations.argmax()), correlations.shape[1])
    spread = MAD_TO_STD * np.median(np.abs(correlations - np.median(correlations)))
    is_match = bool(peak > np.clip(MATCH_MIN_Z * spread, *MATCH_CORRELATION_RANGE))
    reference_roughness, roughness = differences[:, 0] / np.maximum(differences[:, 1], 1e-12)
    return Registration(
        int(overlap_counts[tile_indices].sum()),
        (row - radius, col - radius) if is_match and peak > unshifted + MIN_CORRELATION_GAIN else (0, 0),
        unshifted,
        peak,
        is_match,
        float(roughness / max(reference_roughness, 1e-12)),
    )


def apply_pixel_shift(image: Layer, shift: tuple[int, int]) -> Layer:
    """Return `image` moved up and left by the rows and columns of `shift`."""
    if shift == (0, 0):
        return image
    return replace(image, source=lambda window, picks: image.read(window.shifted(*shift), picks), inputs=(image,))


def _compute_edges(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the high-pass edge strength of all bands, 0 where missing, and its valid mask as floats."""
    gradients = np.hypot(cells[:, 2:, 1:-1] - cells[:, :-2, 1:-1], cells[:, 1:-1, 2:] - cells[:, 1:-1, :-2])
    valid = ~np.isnan(gradients).any(axis=0)
    band_means = gradients[:, valid].sum(axis=1) / max(1, valid.sum())
    # The root keeps a few new, very bright edges from outweighing the many old ones.
    strength = np.sqrt((gradients / np.maximum(band_means, 1e-12)[:, None, None]).mean(axis=0))
    margin = HIGH_PASS_SIZE // 2
    edges = strength[margin:-margin, margin:-margin] - window_mean(strength, HIGH_PASS_SIZE)
    # Equal contrast everywhere keeps the rims of clouds from outweighing the ground between them.
    contrast = np.sqrt(window_mean(edges * edges, HIGH_PASS_SIZE)) + MIN_CONTRAST
    edges = edges[margin:-margin, margin:-margin] / contrast
    return np.nan_to_num(edges).astype(np.float64), (~np.isnan(edges)).astype(np.float64)


def _cross_correlate(fixed: np.ndarray, moving: np.ndarray) -> np.ndarray:
    """Return the sum of products at each offset of `fixed` inside the larger `moving`."""
    spectrum = np.fft.rfft2(moving) * np.fft.rfft2(fixed, moving.shape).conj()
    row_count, col_count = np.subtract(moving.shape, fixed.shape) + 1
    return np.fft.irfft2(spectrum, moving.shape)[:row_count, :col_count]


def _sum_differences(cells: np.ndarray) -> list[float]:
    """Return the summed roots of the differences between rows 1 and ROUGHNESS_LAG apart, squared per cell."""
    differences = np.abs([cells[:, 1 : 1 - ROUGHNESS_LAG], cells[:, ROUGHNESS_LAG:]] - cells[:, :-ROUGHNESS_LAG])
    valid_differences = differences[:, ~np.isnan(differences).any(axis=0)]
    return (np.sqrt(valid_differences).sum(axis=1) ** 2 / max(1, valid_differences.shape[1])).tolist()
