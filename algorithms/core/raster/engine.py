"""Builds layers from formulas, and visits layers block by block on all threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import groupby
from typing import Any, TypeVar

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..notes import Notes
from .align import align
from .band import Band
from .grid import Grid, Window
from .layer import Layer, extremes

Result = TypeVar("Result")


def stack(layers: Sequence[Layer], grid: Grid | None = None) -> Layer:
    """All bands of the layers, aligned to `grid` or else to the first layer's."""
    grid = grid or layers[0].grid
    members = tuple(align(layer, grid) for layer in layers)
    if len(members) == 1:
        return members[0]
    bands = tuple(band for member in members for band in member.bands)
    return Layer(listing(dict.fromkeys(member.label for member in members)), grid, bands, _Stacked(members), members)


class _Stacked:
    def __init__(self, members: Sequence[Layer]) -> None:
        self.members = members
        self.origins = [(member, index) for member in members for index in range(len(member.bands))]

    def __call__(self, window: Window, picks: Sequence[int]) -> np.ndarray:
        runs = groupby((self.origins[pick] for pick in picks), key=lambda origin: origin[0])
        parts = [member.read(window, [index for _, index in run]) for member, run in runs]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)


def blockwise(
    formula: Callable[[Window, np.ndarray], Any], layer: Layer, bands: Sequence[Band], halo: int = 0
) -> Layer:
    """A layer of `formula(window, cells)`.

    The cells reach `halo` beyond the window, and are NaN off the grid. The formula returns one array of the
    window's shape for each band, with NaN where missing.
    """

    return _computed(lambda window: formula(window, layer.read(window.grown(halo))), layer, bands)


def cellwise(formula: Callable[..., Any], layer: Layer, bands: Sequence[Band]) -> Layer:
    """A layer of `formula(*input bands)`, missing where any input is missing or the result is not finite."""
    # The formula takes bands one by one, so a stack's need not be copied into one array.
    members = layer.source.members if isinstance(layer.source, _Stacked) else [layer]

    def masked(window: Window) -> np.ndarray:
        cells = [band for member in members for band in member.read(window)]
        gaps = [np.isnan(band) for band in cells if np.isnan(band.min())]
        results = np.asarray(formula(*cells), np.float32).reshape(len(bands), *window.shape)
        if np.isinf(extremes(results)).any():
            gaps.append(np.isinf(results))
        return np.where(reduce(np.logical_or, gaps), np.float32(np.nan), results) if gaps else results

    return _computed(masked, layer, bands)


def _computed(compute: Callable[[Window], Any], layer: Layer, bands: Sequence[Band]) -> Layer:
    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        with np.errstate(all="ignore"):
            results = np.asarray(compute(window), np.float32).reshape(len(bands), *window.shape)
        return results if list(picks) == list(range(len(bands))) else results[list(picks)]

    return Layer(layer.label, layer.grid, tuple(bands), source, (layer,))


def scan(
    job: Job, layer: Layer, visit: Callable[[Window, np.ndarray], Result], portable: bool = False
) -> Iterator[Result]:
    """`visit(window, cells)` for each block, in order. `portable` is as in `Job.map`."""
    return job.map(lambda window: visit(window, layer.read(window)), layer.grid.window.blocks(job.block_size), portable)


def surveyed(
    job: Job, layer: Layer, count: Callable[[Window, np.ndarray], Result], conclude: Callable[[list[Result]], None]
) -> Layer:
    """The same cells, with a verdict on all of them that needs no pass of its own.

    Blocks are counted as they are read. When the job settles, it counts any that were not, and concludes.
    """
    blocks = layer.grid.window.blocks(job.block_size)
    counts: Notes[Window, Result] = Notes()
    whole_blocks, all_bands = frozenset(blocks), list(range(len(layer.bands)))

    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        cells = layer.source(window, picks)
        if window in whole_blocks and list(picks) == all_bands:
            counts[window] = count(window, cells)
        return cells

    def settle() -> None:
        unread = [block for block in blocks if block not in counts]
        counts.update(zip(unread, job.quiet().map(lambda block: count(block, layer.read(block)), unread)))
        conclude([counts[block] for block in blocks])

    job.unsettled.append(settle)
    return replace(layer, source=source)


def read_all(job: Job, layer: Layer) -> np.ndarray:
    """The whole layer as float32, for the few algorithms that cannot work in blocks."""
    whole = np.empty((len(layer.bands), *layer.grid.shape), np.float32)
    for window, cells in scan(job, layer, lambda window, cells: (window, cells)):
        whole[(slice(None), *window.slices)] = cells
    return whole


def emptiness_error(job: Job, layer: Layer) -> UserError:
    """Names the input that left a layer without one complete cell."""

    def has_cells(*layers: Layer) -> bool:
        return any(scan(job, stack(layers), lambda _, cells: not np.isnan(cells).any(axis=0).all()))

    for source in layer.inputs:
        if not has_cells(source):
            return emptiness_error(job, source)
    for count in range(2, len(layer.inputs) + 1):
        if not has_cells(*layer.inputs[:count]):
            *earlier, last = (source.label for source in layer.inputs[:count])
            return UserError(
                f"No valid cell is left: {last} has no data in any cell that is valid in {listing(earlier)}. "
                "Check their extents, masks and nodata values."
            )
    return UserError(
        f"No valid cell is left: {layer.label} gives no data in the working area. "
        "Check its extent, mask and nodata value."
    )
