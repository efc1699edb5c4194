"""Finds unmasked cloud, snow and cloud shadow."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..job import Job
from ..raster.focal import window_sum
from ..raster.grid import Grid, Window
from ..raster.ground import central_cell_size
from .morphology import crop_halo, dilate_mask, grow_mask, open_mask
from .signatures import HAZE_MIN_RATIO, SpectralChange

CLOUD_MIN_WHITENING = 0.025  # reflectance
SHADOW_MIN_DARKENING = 0.3  # ln(NIR)
CLOUD_MIN_RADIUS_METRES, MAX_OPENING_RADIUS = 65, 4  # white objects that are smaller are roofs and roads
FRINGE_RADIUS, BUFFER_RADIUS = 5, 2  # cells
SCREENING_HALO = 2 * MAX_OPENING_RADIUS + FRINGE_RADIUS + BUFFER_RADIUS
# A dark cell is shadow only if there is cloud to cast it: within 4 km, at least a tenth of the dark area.
TILE_METRES, MIN_TILE_CELLS, SHADOW_RADIUS_TILES, MAX_SHADOW_PER_CLOUD = 1000, 16, 4, 10
# Where white objects cover less than this fraction within the same 4 km, those on buildable land are roofs.
SPARSE_CLOUD_FRACTION = 0.01
MASK_MIN_RADIUS = 2  # cells; narrower NoData is the margin of a shifted scene and not a cloud mask


@dataclass(frozen=True)
class ScreeningBlock:
    """The inputs for one window, with its halo."""

    change: SpectralChange
    min_whitening: np.ndarray | float
    min_darkening: np.ndarray | float
    is_masked: np.ndarray  # NoData that may be a cloud mask
    may_be_built: np.ndarray

    @property
    def is_dark(self) -> np.ndarray:
        return (self.change.darkening > self.min_darkening) & self.may_be_shaded

    @property
    def may_be_shaded(self) -> np.ndarray:
        return self.change.is_like_shade | self.change.is_flooded


class CloudScreen:
    """Screens one scene. The constructor reads it once, to find the regions that have cloud."""

    def __init__(self, job: Job, grid: Grid, read_block: Callable[[Window], ScreeningBlock]) -> None:
        cell_metres = float(np.sqrt(central_cell_size(grid).area))
        self._opening_radius = min(MAX_OPENING_RADIUS, int(CLOUD_MIN_RADIUS_METRES / cell_metres))
        self._tile_size = max(MIN_TILE_CELLS, round(TILE_METRES / cell_metres))
        self._tile_shape = (-(-grid.height // self._tile_size), -(-grid.width // self._tile_size))
        halo = 2 * max(self._opening_radius, MASK_MIN_RADIUS)

        def count_block(window: Window) -> tuple[np.ndarray, np.ndarray]:
            block = read_block(window.grown(halo))
            cloud, is_missing = self._find_cloud(block), np.isnan(block.change.magnitude)
            # Only a part is seen of a cloud at the scene's edge, so its cells there count for more.
            casting_area = open_mask(block.is_masked, MASK_MIN_RADIUS) | cloud
            casting_area = casting_area + MAX_SHADOW_PER_CLOUD * (cloud & dilate_mask(is_missing, 1))
            tile_indices = self._get_tile_indices(window).ravel()
            offsets = tile_indices - tile_indices[0]
            weights = (crop_halo(area, halo).ravel() for area in (casting_area, block.is_dark, cloud, ~is_missing))
            return tile_indices[0], np.array([np.bincount(offsets, weight) for weight in weights])

        counts = np.zeros((4, np.prod(self._tile_shape)))
        for start, block_counts in job.map(count_block, grid.window.blocks(job.block_size)):
            counts[:, start : start + block_counts.shape[1]] += block_counts
        padded = np.pad(counts.reshape(-1, *self._tile_shape), [(0, 0), *[(SHADOW_RADIUS_TILES,) * 2] * 2])
        casting, dark, cloud, valid = window_sum(padded, 2 * SHADOW_RADIUS_TILES + 1).reshape(len(counts), -1)
        self._is_tile_cloudy = MAX_SHADOW_PER_CLOUD * casting > dark
        self._is_cloud_sparse = cloud < SPARSE_CLOUD_FRACTION * valid

    def is_near_cloud(self, window: Window) -> np.ndarray:
        """Mark the cells of `window` where darkening is explained by cloud shadow."""
        return self._is_tile_cloudy[self._get_tile_indices(window)]

    def find_obscured(self, window: Window, block: ScreeningBlock) -> np.ndarray:
        """Mark cloud, snow and shadow, with their fringes. The outer SCREENING_HALO cells of `window` are invalid."""
        change = block.change
        is_rgb = "red" in change.observed and "nir" not in change.observed  # where darkening is never a change
        shadow = block.is_dark & self.is_near_cloud(window) & (not is_rgb)
        is_roof = block.may_be_built & self._is_cloud_sparse[self._get_tile_indices(window)]
        cores = (self._find_cloud(block) & ~is_roof) | open_mask(shadow, min(1, self._opening_radius))
        if not cores.any():
            return shadow
        is_hazy = change.is_grey(HAZE_MIN_RATIO)
        is_dim = (change.darkening > SHADOW_MIN_DARKENING / 2) | (
            is_hazy & (change.nir_darkening > SHADOW_MIN_DARKENING / 2)
        )
        fringe = (is_hazy & (change.visible_brightening > block.min_whitening / 2)) | (is_dim & block.may_be_shaded)
        buffer_radius = min(BUFFER_RADIUS, 2 * self._opening_radius + 1)
        return dilate_mask(grow_mask(cores, fringe, FRINGE_RADIUS), buffer_radius) | shadow

    def _find_cloud(self, block: ScreeningBlock) -> np.ndarray:
        is_white = block.change.whitening > block.min_whitening
        # A cloud may continue beyond the scene's edge or under a mask.
        return open_mask(is_white | np.isnan(block.change.magnitude), self._opening_radius) & is_white

    def _get_tile_indices(self, window: Window) -> np.ndarray:
        tile_rows, tile_cols = (
            np.clip(indices // self._tile_size, 0, count - 1)
            for indices, count in zip((window.rows, window.cols), self._tile_shape)
        )
        return tile_rows[:, None] * self._tile_shape[1] + tile_cols
