"""Field boundaries, roads and ditches, as cuts in the links between cell centres.

Cutting links, rather than blocking cells, leaves no gap in a diagonal line, takes no ground from small fields, and
keeps the slope length beside a boundary that runs downhill.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.align import align, window_under
from ..raster.band import Band
from ..raster.crs import transform
from ..raster.engine import scan
from ..raster.features import Features, burn, placed
from ..raster.fill import keep_margin
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.shapes import edges, polygons
from .network import NEIGHBOURS, Network

# Lines move by this part of a cell, across and down, so that each cell centre lies on one side of them.
NUDGE = (1.37e-5, 0.59e-5)
CROSSINGS_AT_ONCE = 2**19


class Barrier(NamedTuple):
    source: Features | Layer
    solid: bool = False  # whether flow also stops inside its polygons or patches


def cut(job: Job, network: Network, grid: Grid, barriers: Sequence[Barrier]) -> None:
    """Removes, in place, every share of flow that would cross a barrier."""
    for part, (source, solid) in zip(job.split(*[1] * len(barriers)), barriers):
        outlining, filling = part.split(3, 1)
        if isinstance(source, Features):
            surface = _cut_features(outlining, network, grid, source, solid)
        else:
            surface = _cut_raster(outlining, network, grid, source, solid)
        if surface is not None:
            for window, covered in scan(filling, surface, lambda window, cells: (window, np.abs(cells[0]) > 0)):
                network.shares[window.shifted(1, 1).slices][covered] = 0


def _cut_features(job: Job, network: Network, grid: Grid, features: Features, solid: bool) -> Layer | None:
    """Cuts along lines and rings. Returns the surface on which flow stops too, if any."""
    geometries = list(placed(job, features, grid.crs).values())
    if not any(geometry.GetDimension() for geometry in geometries):
        raise UserError(f"{features.label} has only points, which cannot stop flow. Give lines, polygons or a raster.")
    outline = edges(job, geometries)
    col, row = grid.to_cell(outline.x, outline.y)
    if not (col.max() >= 0 and col.min() <= grid.width and row.max() >= 0 and row.min() <= grid.height):
        raise UserError(f"{features.label} does not overlap the working area. Check its extent and its CRS.")
    _cut_segments(job, network, np.array([col, col[outline.end]]), np.array([row, row[outline.end]]))
    areas = [(polygon, 1.0) for geometry in geometries for polygon in polygons(geometry)] if solid else []
    return burn(job, features.label, grid, Band("barrier"), areas) if areas else None


def _cut_raster(job: Job, network: Network, grid: Grid, layer: Layer, solid: bool) -> Layer | None:
    """Cuts between unlike cells of the raster's own grid, since resampling would break a narrow road."""
    layer = keep_margin(layer).single().described(categorical=True)
    aligned = align(layer, grid)

    def outline(window: Window) -> tuple[np.ndarray, np.ndarray, list[float]]:
        codes = np.nan_to_num(
            layer.read(Window(window.row - 1, window.col - 1, window.height + 1, window.width + 1))[0]
        )
        if len(broken := codes[codes != np.rint(codes)]):
            raise UserError(
                f"{layer.label} has the value {broken[0]:g}. Give whole numbers: 1 on barriers and 0 or nodata "
                "elsewhere, or a number for each field."
            )
        west_row, west_col = np.nonzero(codes[1:, 1:] != codes[1:, :-1])
        north_row, north_col = np.nonzero(codes[1:, 1:] != codes[:-1, 1:])
        col = np.hstack([[west_col, west_col], [north_col, north_col + 1]]) + float(window.col)
        row = np.hstack([[west_row, west_row + 1], [north_row, north_row]]) + float(window.row)
        if col.size:
            col, row = grid.to_cell(*transform(layer.grid.crs, grid.crs, *layer.grid.to_map(col, row)))
        return col, row, np.unique(codes[codes != 0])[:2].tolist()

    seen: set[float] = set()
    under = window_under(layer.grid, grid, 3).within(layer.grid.window.grown(1)) or layer.grid.window
    for col, row, codes in job.map(outline, under.blocks(job.block_size)):
        _cut_segments(job, network, col, row)
        seen.update(codes)
    if not seen:
        job.warn(f"{layer.label} is 0 or nodata all over the working area, so it stops no flow.")
    return aligned if solid or len(seen) == 1 else None


def _cut_segments(job: Job, network: Network, col: np.ndarray, row: np.ndarray) -> None:
    """`col` and `row` are positions on the grid, as (start or end, segment)."""
    height, width = network.shape
    finite = np.isfinite(col + row).all(axis=0)
    # With the network's rim, cell centres now lie at whole numbers.
    col, row = col[:, finite] + 0.5 + NUDGE[0], row[:, finite] + 0.5 + NUDGE[1]
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
        # Links in one direction join into tracks, on each of which `across` is one whole number.
        across, along = (col - right * row, row) if down else (row, col)
        for track, step in _crossings(job, across, along, height + width):
            rows, cols = (step, track + right * step) if down else (track, step)
            inside = (rows >= 0) & (rows + down < height) & (cols >= max(0, -right)) & (cols < width - max(0, right))
            rows, cols = rows[inside], cols[inside]
            network.shares[rows, cols, NEIGHBOURS.index((down, right))] = 0
            network.shares[rows + down, cols + right, NEIGHBOURS.index((-down, -right))] = 0


def _crossings(job: Job, across: np.ndarray, along: np.ndarray, limit: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each whole `across` within `limit` of 0 that a segment passes, and `along` there, rounded down."""
    first, stop = np.ceil(np.clip(np.sort(across, axis=0), -limit, limit)).astype(np.intp)
    ends = np.cumsum(stop - first)
    total = int(ends[-1]) if len(ends) else 0
    for start in range(0, total, CROSSINGS_AT_ONCE):
        job.check()
        crossing = np.arange(start, min(start + CROSSINGS_AT_ONCE, total))
        segment = np.searchsorted(ends, crossing, side="right")
        track = stop[segment] - (ends[segment] - crossing)
        (across_from, across_to), (along_from, along_to) = across[:, segment], along[:, segment]
        position = along_from + (track - across_from) / (across_to - across_from) * (along_to - along_from)
        yield track, np.floor(position).astype(np.intp)
