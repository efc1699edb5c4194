"""The grid of an assessment, and the part of each scene that it needs."""

from __future__ import annotations

from dataclasses import replace

from ..errors import UserError
from ..raster.align import align, window_under
from ..raster.crs import in_degrees
from ..raster.grid import Grid
from ..raster.layer import Layer
from ..terrain.drainage import MOST_CELLS, validate_cell_count

SCENE_MARGIN = 8  # cells, for resampling and registration


def choose_working_grid(dem: Layer, scene: Layer | None) -> Grid:
    """Return the grid of `dem`, or where that is in degrees, the part of the grid of `scene` that `dem` covers."""
    if scene is None or not in_degrees(dem.grid.crs):
        return dem.grid
    overlap = window_under(scene.grid, dem.grid, 0).within(scene.grid.window)
    if overlap is None:
        raise UserError(f"{scene.label} does not overlap {dem.label}. Check their extents and their CRS.")
    return scene.grid.cropped(overlap)


def validate_grid_size(dem: Layer, grid: Grid) -> None:
    """Refuse a working `grid` that is too large for flow routing, before any cell is read."""
    validate_cell_count(dem, grid, "flow routing", MOST_CELLS)


def crop_scene(scene: Layer, grid: Grid) -> Layer:
    """Return the part of `scene` around `grid`, or all of it if `grid` covers most of it or none."""
    overlap = window_under(scene.grid, grid, SCENE_MARGIN).within(scene.grid.window)
    if overlap is None or 2 * overlap.width * overlap.height > scene.grid.width * scene.grid.height:
        return scene
    return replace(align(scene, scene.grid.cropped(overlap)), label=scene.label)
