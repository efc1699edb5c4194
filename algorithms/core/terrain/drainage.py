"""From heights to the area that drains through each cell, and the channels."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.band import Band
from ..raster.engine import emptiness_error, scan
from ..raster.grid import Grid
from ..raster.ground import SQUARE_METRES_PER_HECTARE, cell_size
from ..raster.layer import Layer, from_array
from .accumulation import accumulate
from .barriers import Barrier, cut
from .directions import flow_network
from .filling import fill_depressions

MOST_CELLS = 200_000_000
BYTES_PER_CELL = 27
SMALLER = "Clip it to the watershed, or give a grid with larger cells."


class Drainage(NamedTuple):
    """Layers held in memory, on the grid of the heights."""

    heights: Layer  # as given, not filled
    area: Layer  # square metres that reach each cell past no barrier, its own included; missing in channels
    cells: int
    channel_cells: int


def drainage(
    job: Job, heights: Layer, routing: str, channel_hectares: float, barriers: Sequence[Barrier] = ()
) -> Drainage:
    """With `channel_hectares` 0 there are no channels. They are found from the full area, whatever the barriers."""
    with whole_grid(job, heights, "flow routing", MOST_CELLS, BYTES_PER_CELL):
        return _drainage(job, heights, routing, channel_hectares * SQUARE_METRES_PER_HECTARE or math.inf, barriers)


def _describe_size(heights: Layer, grid: Grid, operation: str) -> str:
    return f"{heights.label} has {grid.width:,} x {grid.height:,} cells on the working grid, and {operation}"


def validate_cell_count(heights: Layer, grid: Grid, operation: str, max_cell_count: int) -> None:
    """Refuse a working `grid` of more than `max_cell_count` cells, without reading `heights`."""
    if grid.height * grid.width > max_cell_count:
        raise UserError(f"{_describe_size(heights, grid, operation)} takes at most {max_cell_count:,}. {SMALLER}")


@contextmanager
def whole_grid(job: Job, heights: Layer, what: str, most_cells: int, bytes_per_cell: int) -> Iterator[None]:
    """Around work that holds every cell in memory: refuses a grid that is too large for it."""
    grid = heights.grid
    validate_cell_count(heights, grid, what, most_cells)
    subject = _describe_size(heights, grid, what)
    needed = grid.height * grid.width * bytes_per_cell
    job.require_memory(needed, subject, SMALLER)
    try:
        yield
    except MemoryError:
        raise UserError(f"{subject} needs about {needed / 1e9:.1f} GB of free memory. {SMALLER}") from None


def _drainage(job: Job, heights: Layer, routing: str, channel_from: float, barriers: Sequence[Barrier]) -> Drainage:
    reading, filling, directing, accumulating, cutting, restarting = job.split(
        1, 3, 2, 5, *((1, 3) if barriers else (0, 0))
    )
    grid, inside = heights.grid, np.s_[1:-1, 1:-1]
    ground = np.full((grid.height + 2, grid.width + 2), np.nan, np.float32)
    for window, cells in scan(reading, heights, lambda window, cells: (window, cells[0])):
        ground[inside][window.slices] = cells
    missing = np.isnan(ground)
    if missing.all():
        raise emptiness_error(job, heights)
    network = flow_network(directing, fill_depressions(filling, ground), grid, routing)
    area = cell_areas(job, grid)
    channels = accumulate(accumulating, network, area, channel_from)
    if barriers:
        del area
        cut(cutting, network, grid, barriers)
        network.shares[channels] = 0  # or their flow would now spread over the banks
        area = cell_areas(job, grid)
        accumulate(restarting, network, area)
    del network
    job.check()
    area = area.astype(np.float32)
    area[channels | missing] = np.nan
    return Drainage(
        from_array(heights.label, grid, heights.bands, ground[inside]),
        from_array(heights.label, grid, [Band("drainage_area", "m2")], area[inside]),
        int(ground.size - np.count_nonzero(missing)),
        int(np.count_nonzero(channels)),
    )


def cell_areas(job: Job, grid: Grid) -> np.ndarray:
    """In m2, with a rim of zeros."""
    areas = np.zeros((grid.height + 2, grid.width + 2))
    for block in grid.window.blocks(job.block_size):
        job.check()
        areas[block.shifted(1, 1).slices] = cell_size(grid, block).area
    return areas
