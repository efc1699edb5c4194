"""Neighbourhood operations that keep a block's shape. The result is invalid within the stated radius of its edge."""

from __future__ import annotations

import numpy as np

from ..raster.focal import window_mean

CENTRE_WEIGHT = np.float32(0.4)  # keeps one-cell roads and scars visible after smoothing


def dilate_mask(mask: np.ndarray, radius: int) -> np.ndarray:
    """Dilate the 2-D `mask` by a square of side 2 x `radius` + 1."""
    for _ in range(radius if mask.any() else 0):
        rows = mask.copy()
        rows[1:] |= mask[:-1]
        rows[:-1] |= mask[1:]
        mask = rows.copy()
        mask[:, 1:] |= rows[:, :-1]
        mask[:, :-1] |= rows[:, 1:]
    return mask


def open_mask(mask: np.ndarray, radius: int) -> np.ndarray:
    """Remove the parts of `mask` that are narrower than 2 x `radius` + 1 cells. Uses a halo of 2 x `radius`."""
    return dilate_mask(~dilate_mask(~mask, radius), radius)


def grow_mask(seeds: np.ndarray, allowed: np.ndarray, radius: int) -> np.ndarray:
    """Extend `seeds` by up to `radius` steps through the `allowed` cells."""
    for _ in range(radius if seeds.any() else 0):
        seeds = seeds | (dilate_mask(seeds, 1) & allowed)
    return seeds


def smooth_values(values: np.ndarray) -> np.ndarray:
    """Blend each cell with the mean of the valid cells in its 3 x 3 window. NaN stays NaN. Uses a halo of 1."""
    smoothed = values.copy()
    smoothed[1:-1, 1:-1] = CENTRE_WEIGHT * values[1:-1, 1:-1] + (1 - CENTRE_WEIGHT) * window_mean(values, 3)
    return smoothed


def crop_halo(cells: np.ndarray, halo: int) -> np.ndarray:
    """Remove `halo` cells from each side of the last two axes."""
    return cells[..., halo : cells.shape[-2] - halo, halo : cells.shape[-1] - halo]
