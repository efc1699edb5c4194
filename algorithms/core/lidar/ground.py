"""The bare ground under a cloud, from its classes or from the filter."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import FORMULA, Band
from ..raster.grid import Grid, Window
from ..raster.ground import central_cell_size
from ..raster.layer import Layer
from ..raster.writer import stored
from .cloud import GROUND_CLASS, Cloud, Points
from .ground_classes import find_misclassified_tiles
from .ground_filter import WIDEST_OBJECT, find_ground
from .ground_gaps import without_gaps
from .ground_survey import Centroids, Extremes, Placed

WATER_CLASS, ROAD_CLASS = 9, 11
MIN_ROAD_POINT_FORMAT = 6  # class 11 is reserved in the formats of LAS 1.0 to 1.3, which LAS 1.4 also accepts
LEAST_GROUND = 0.002  # of a file's points; fewer are strays, not a classification
MAX_AREA = 2500  # km2
BLOCK = 768  # fixed, so that the result is the same on every machine
MOST_THREADS = 3  # each needs about 300 MB
FORMULAS = {
    "classes": "Points of classes 2, 9 and (from point format 6) 11, interpolated to cell centres",
    "filter": "Lowest points kept by an adaptive morphological filter, interpolated to cell centres",
}

Visit = Callable[[Points, Placed], None]


def ground_lattice(grid: Grid) -> Grid:
    """Cells of about a metre, which divide the grid's cells or join them."""
    cell = float(central_cell_size(grid).area) ** 0.5
    if cell > 0.75:
        return grid.subdivided(round(cell), round(cell))
    joined = round(1 / cell)
    west, dx, _, north, _, dy = grid.transform
    transform = (west, dx * joined, 0, north, 0, dy * joined)
    return Grid(grid.crs, transform, -(-grid.height // joined), -(-grid.width // joined))


def fine_ground(job: Job, cloud: Cloud, lattice: Grid, mode: str, visit: Visit | None = None) -> Layer:
    """The ground on its lattice. `visit` sees each chunk in the same pass."""
    cell = float(central_cell_size(lattice).area) ** 0.5
    if (area := lattice.height * lattice.width * cell**2 / 1e6) > MAX_AREA:
        raise UserError(
            f"{cloud.label} spans {area:,.0f} km², over the limit of {MAX_AREA:,} km². "
            "Run it in parts, or leave out tiles and stray points that lie far from the rest."
        )
    reading, choosing, filling = replace(job, block_size=BLOCK, threads=min(job.threads, MOST_THREADS)).split(6, 3, 1)
    lowest, classified, mode = _survey(reading, cloud, lattice, mode, visit)

    def ground_points(window: Window, picks: Any) -> np.ndarray:
        halo = round(1.25 * WIDEST_OBJECT / cell) if mode == "filter" else 0
        around = window.grown(halo).within(lattice.window) or window
        inner = window.shifted(-around.row, -around.col).slices
        points = lowest.read(around)
        seen = np.where(np.isnan(points.z), np.float32(np.nan), np.float32(1))
        if mode == "classes":
            points = classified.read(around)
        elif np.isfinite(seen[inner]).any():
            points = points.only(find_ground(job, points, cell))
        return np.array([part[inner] for part in (*points, seen)])[list(picks)]

    bands = tuple(Band(name) for name in ("z", "down", "across", "seen"))
    points = stored(choosing, Layer(cloud.label, lattice, bands, ground_points))
    band = Band("elevation", "m", tags={FORMULA: FORMULAS[mode]})
    return without_gaps(filling, points, cell).described(**vars(band))


def on_grid(ground: Layer, grid: Grid) -> Layer:
    """The ground at the centres of another grid with the same corner."""
    if grid == ground.grid:
        return ground

    def source(window: Window, _: Any) -> np.ndarray:
        step = max(int(BLOCK * ground.grid.transform[1] / grid.transform[1]), 1)
        cells = np.empty((1, *window.shape), np.float32)
        for part in window.blocks(step):
            heights = heights_at(ground, grid, part.rows[:, None] + 0.5, part.cols + 0.5)
            cells[0][part.shifted(-window.row, -window.col).slices] = heights
        return cells

    return Layer(ground.label, grid, ground.bands, source)


def heights_at(ground: Layer, grid: Grid, row: np.ndarray, col: np.ndarray) -> np.ndarray:
    """Bilinear, at positions counted in cells of `grid`. The slope carries on past the outermost centres."""
    scale = grid.transform[1] / ground.grid.transform[1]
    row, col = row * scale - 0.5, col * scale - 0.5
    height, width = ground.grid.shape
    top, left = row.astype(int).clip(0, max(height - 2, 0)), col.astype(int).clip(0, max(width - 2, 0))
    down, across = (row - top) * (height > 1), (col - left) * (width > 1)
    window = Window(
        int(top.min()), int(left.min()), int(np.ptp(top)) + 1 + (height > 1), int(np.ptp(left)) + 1 + (width > 1)
    )
    z, top, left = ground.read(window)[0], top - window.row, left - window.col
    upper, lower = (z[at, left] * (1 - across) + z[at, left + (width > 1)] * across for at in (top, top + (height > 1)))
    return np.asarray(upper * (1 - down) + lower * down, np.float32)


def _survey(job: Job, cloud: Cloud, lattice: Grid, mode: str, visit: Visit | None) -> tuple[Extremes, Centroids, str]:
    lowest, classified = Extremes(job), Centroids(job)
    found = dict.fromkeys((tile.path for tile in cloud.tiles), 0)
    usable = dict(found)
    for points in cloud.chunks(job):
        tile = points.tile
        placed = Placed(points, lattice)
        lowest.add(placed)
        if mode != "filter":
            classes = points.field("classification")
            bare = (classes == GROUND_CLASS) | (classes == WATER_CLASS)
            if tile.point_format >= MIN_ROAD_POINT_FORMAT:
                bare |= classes == ROAD_CLASS
            classified.add(placed, bare)
            # A tile may be all water, but water alone does not show that the land was classified.
            found[tile.path] += int(np.count_nonzero(bare if bare.mean() > 0.9 else classes == GROUND_CLASS))
            usable[tile.path] += len(points)
        if visit:
            visit(points, placed)
    lacking = [path.name for path, count in found.items() if count < LEAST_GROUND * usable[path]]
    if mode == "classes" and lacking:
        raise UserError(
            f"INPUT: {listing(lacking)} has no ground points (class 2), or under {LEAST_GROUND:.1%}. "
            "Set GROUND to auto or filter."
        )
    if mode == "filter":
        return lowest, classified, mode
    if lacking:
        job.log(f"Ground is filtered: {listing(lacking)} has no ground class.")
        return lowest, classified, "filter"
    if mode == "auto" and (names := find_misclassified_tiles(job, cloud, lattice, lowest, classified)):
        job.warn(
            f"Ground is filtered: {listing(names)} has many points far below its ground class. "
            "Set GROUND to classes if the classification is right."
        )
        return lowest, classified, "filter"
    job.log("Ground is from classes.")
    return lowest, classified, "classes"
