"""Detects outlets whose catchment continues beyond the DEM or another input.

Flow also runs inward from the edge of a DEM that is clipped along the divide, and a saddle in that divide resembles a
valley. So such a DEM needs stronger evidence of an inlet than one whose edge ignores the terrain.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..job import Job
from ..raster.align import align
from ..raster.band import Band
from ..raster.engine import read_all
from ..raster.grid import Grid
from ..raster.ground import central_cell_size
from ..raster.layer import constant
from ..terrain.paths import Paths, rimmed
from .outlets import NO_CELLS, Outlet, reaching

MIN_RADIUS_CELLS, MIN_RADIUS_M = 8, 100  # of the neighbourhood in which an edge cell's elevation is ranked
SAMPLES_PER_AXIS = 15
PROFILE_RADIUS = 3  # cells along the edge, within which an inlet is the lowest
# The highest elevation quantile of each landform in that neighbourhood. Ridges are near 1.
GORGE_QUANTILE, VALLEY_QUANTILE, SADDLE_QUANTILE = 0.1, 0.3, 0.6
# A DEM is clipped along divides if one stream drains this fraction of it, or this fraction of its edge drains inward.
MIN_CLIPPED_FRACTION = 0.8
# Edge length that truncates a catchment, over the square root of its area. A clipped DEM counts its extent only.
MIN_EDGE_RATIO, MIN_CLIPPED_EDGE_RATIO = 0.25, 0.65


def find_truncated_catchments(job: Job, paths: Paths, elevations: np.ndarray, outlets: Sequence[Outlet]) -> np.ndarray:
    """Return, for each outlet, whether a stream enters its catchment across the edge of `elevations`."""
    from scipy.ndimage import binary_erosion

    dx, dy, _ = central_cell_size(paths.grid)
    radius = max(MIN_RADIUS_CELLS, round(MIN_RADIUS_M / min(dx, dy)))
    is_valid = ~np.isnan(elevations)
    is_edge = is_valid & ~binary_erosion(is_valid)
    exit_distance = paths.inside(paths.ahead(job, paths.ground, ~paths.ground))  # cells
    is_inflowing_edge = is_edge & (exit_distance > 2)
    inward_fraction = np.mean(is_inflowing_edge[is_edge])
    main_stream_fraction = paths.drained_area.max() / paths.cell_area.sum(dtype=float)
    is_clipped = max(inward_fraction, main_stream_fraction) >= MIN_CLIPPED_FRACTION
    rows, cols = np.nonzero(is_inflowing_edge)
    quantiles, is_edge_minimum = _rank_elevations(job, elevations, is_edge, rows, cols, radius)
    # The edge beside an exit is low too, but lets no stream in.
    is_valley = is_edge_minimum & (exit_distance[rows, cols] > 2 * radius)
    del exit_distance

    def count_upstream(mask: np.ndarray) -> np.ndarray:
        return np.array(reaching(job, paths, outlets, mask, paths.gathered(job, mask)))

    def count_edge_cells(is_selected: np.ndarray) -> np.ndarray:
        mask = np.zeros(len(paths.ground), bool)
        mask[paths.index(rows[is_selected], cols[is_selected])] = True
        return count_upstream(mask) if is_selected.any() else np.zeros(len(outlets))

    def find_inlets(max_quantile: float, is_selected: np.ndarray | bool = True) -> np.ndarray:
        return count_edge_cells(is_valley & (quantiles <= max_quantile) & is_selected) >= 0.5

    # Where a polygon reaches the edge, the user has chosen that boundary, and only an inlet counts.
    polygon_cells = np.concatenate([NO_CELLS, *(outlet.cells for outlet in outlets if outlet.moved is None)])
    is_outside_polygons = ~np.isin(paths.index(rows, cols), polygon_cells)
    catchment_width = np.sqrt(np.maximum(count_upstream(paths.ground), 1))  # cells
    if is_clipped:
        is_on_extent = np.isin(rows, (0, paths.grid.height - 1)) | np.isin(cols, (0, paths.grid.width - 1))
        has_long_edge = count_edge_cells(is_on_extent & is_outside_polygons) >= MIN_CLIPPED_EDGE_RATIO * catchment_width
        return np.asarray(find_inlets(GORGE_QUANTILE) | (has_long_edge & find_inlets(SADDLE_QUANTILE, is_on_extent)))
    has_long_edge = count_edge_cells(is_outside_polygons) >= MIN_EDGE_RATIO * catchment_width
    return np.asarray(find_inlets(VALLEY_QUANTILE) | (has_long_edge & (count_upstream(paths.channels) > 0)))


def compute_uncovered_fractions(job: Job, paths: Paths, grid: Grid, outlets: Sequence[Outlet]) -> np.ndarray:
    """Return the fraction of each outlet's catchment that lies outside the extent of `grid`."""
    if grid == paths.grid:
        return np.zeros(len(outlets))
    extent = align(constant("extent", grid, Band(categorical=True), 1), paths.grid)
    uncovered_area = paths.cell_area * rimmed(np.isnan(read_all(job, extent)[0]))
    uncovered = reaching(job, paths, outlets, uncovered_area, paths.gathered(job, uncovered_area))
    return np.asarray(uncovered / np.maximum(reaching(job, paths, outlets, paths.cell_area, paths.drained_area), 1e-9))


def _rank_elevations(
    job: Job, elevations: np.ndarray, is_edge: np.ndarray, rows: np.ndarray, cols: np.ndarray, radius: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return each cell's elevation quantile within `radius`, and whether it is a minimum of the edge's profile."""
    height, width = elevations.shape
    centre = elevations[rows, cols]
    lower_count, valid_count = np.zeros((2, len(rows)))
    offsets = np.unique(np.rint(np.linspace(-radius, radius, SAMPLES_PER_AXIS)).astype(int))
    for row_offset in offsets:
        job.check()
        for col_offset in offsets[np.hypot(row_offset, offsets) <= radius]:
            row, col = rows + row_offset, cols + col_offset
            is_inside = (row >= 0) & (row < height) & (col >= 0) & (col < width)
            neighbour = np.where(is_inside, elevations[row % height, col % width], np.nan)
            lower_count += (neighbour < centre) + 0.5 * (neighbour == centre)
            valid_count += ~np.isnan(neighbour)
    has_lower, has_higher = np.zeros((2, len(rows)), bool)
    for row_offset, col_offset in np.ndindex(2 * PROFILE_RADIUS + 1, 2 * PROFILE_RADIUS + 1):
        row = (rows + row_offset - PROFILE_RADIUS).clip(0, height - 1)
        col = (cols + col_offset - PROFILE_RADIUS).clip(0, width - 1)
        has_lower |= is_edge[row, col] & (elevations[row, col] < centre)
        has_higher |= is_edge[row, col] & (elevations[row, col] > centre)
    return lower_count / valid_count, has_higher & ~has_lower
