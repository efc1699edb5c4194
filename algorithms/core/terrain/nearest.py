"""The exact distance from every cell of a block to the nearest of many straight segments.

The block is split like a quadtree, and each tile hands its children only the segments that can still be the nearest
somewhere in it. Let b be the nearest segment to the tile's centre and s another, at distances d and with nearest
points p, and let h be the tile's half-sizes. The squared distance to s is convex, so it lies above its tangent plane,
and that to b is at most that to p_b. So s is nowhere nearer than b if

    d_s² - d_b² > 2 h·|p_s - p_b| + h·h

which leaves a few segments for most tiles, however far away they are.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..raster.grid import Window
from ..raster.space import Globe, Plane

LEAF = 4  # cells along the side of the smallest tile
MOST_PAIRS = 4096  # of tile and segment at once, so that the arrays stay in the processor's cache
# On a plane a cell costs far less than a split, and few long array operations let the threads work side by side.
PLANE_LEAF, PLANE_PAIRS = 8, 32768
REGION = 512  # cells along the side of the tiles whose segments are found beforehand


class Segments:
    def __init__(self, starts: np.ndarray, ends: np.ndarray) -> None:
        """Arrays of (axis, segment), in two or three dimensions. A segment may have no length."""
        self.starts, self.steps = np.ascontiguousarray(starts), np.ascontiguousarray(ends - starts)
        squares = _dot(self.steps, self.steps)
        self.inverse_squares = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)
        self.all = np.arange(len(squares))
        self.all_points = not squares.any()

    def offsets(self, points: np.ndarray, picks: np.ndarray) -> np.ndarray:
        """From each picked segment's nearest point to its points, which are (axis, point, pick) and are overwritten."""
        points -= self.starts.take(picks, axis=1)[:, None]
        if self.all_points:
            return points
        steps = self.steps.take(picks, axis=1)[:, None]
        along = _dot(points, steps)
        along *= self.inverse_squares[picks]
        points -= np.clip(along, 0, 1, out=along) * steps
        return points

    def squares(self, x: np.ndarray, y: np.ndarray, picks: np.ndarray) -> np.ndarray:
        """Squared distances on a plane as (row, column, *picks), given x for each column and y for each row."""
        x, y = (x - self.starts[0][picks])[None], (y - self.starts[1][picks])[:, None]
        if self.all_points:
            return x * x + y * y
        east, north = self.steps.take(picks, axis=1)
        length = np.hypot(east, north)
        east = np.divide(east, length, out=np.ones_like(length), where=length > 0)
        north = np.divide(north, length, out=np.zeros_like(length), where=length > 0)
        beyond = (x * east - length / 2) + y * north
        np.abs(beyond, out=beyond)
        beyond -= length / 2
        beyond.clip(0, np.inf, out=beyond)
        beyond *= beyond
        aside = x * north - y * east
        aside *= aside
        aside += beyond
        return aside


class _Candidates(NamedTuple):
    tiles: np.ndarray  # flat indexes within their level
    counts: np.ndarray  # of segments for each tile, at least one
    segments: np.ndarray  # tile by tile

    @classmethod
    def among(cls, picks: np.ndarray) -> _Candidates:
        return cls(np.array([0]), np.array([len(picks)]), picks)

    def batches(self, most_pairs: int) -> Iterator[_Candidates]:
        if not len(self.tiles):
            return
        ends = np.cumsum(self.counts)
        cuts = [0, *(np.flatnonzero(np.diff((ends - 1) // most_pairs)) + 1), len(ends)]
        for first, stop in itertools.pairwise(cuts):
            pairs = slice(ends[first] - self.counts[first], ends[stop - 1])
            yield _Candidates(self.tiles[first:stop], self.counts[first:stop], self.segments[pairs])

    def by_count(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Tiles with about equally many segments, and those as (segment, tile). The last is repeated to fill up."""
        firsts, powers = np.cumsum(self.counts) - self.counts, np.frexp(self.counts - 1)[1]
        for power in np.flatnonzero(np.bincount(powers)).tolist():
            alike, step = np.flatnonzero(powers == power), max(MOST_PAIRS >> power, 1)
            for start in range(0, len(alike), step):
                some = alike[start : start + step]
                counts = self.counts[some]
                places = np.minimum(np.arange(counts.max())[:, None], counts - 1)
                yield self.tiles[some], self.segments[firsts[some] + places]

    def per_pair(self, by_tile: np.ndarray) -> np.ndarray:
        return by_tile.take(np.repeat(self.tiles, self.counts), axis=-1)

    def reduced(self, operation: np.ufunc, by_pair: np.ndarray) -> np.ndarray:
        return operation.reduceat(by_pair, np.cumsum(self.counts) - self.counts, axis=-1)


class _Level(NamedTuple):
    """The four children of each tile, as (axis, child, tile)."""

    centres: np.ndarray
    half_sizes: np.ndarray
    children: np.ndarray  # (child, tile): indexes within the next level, or -1 beyond the block


class Nearest:
    """For any window of a grid, on any thread."""

    def __init__(self, job: Job, space: Plane | Globe, segments: Segments) -> None:
        self.job, self.space, self.segments = job, space, segments
        self.by_region: dict[int, np.ndarray] = {}
        if isinstance(space, Plane) and len(segments.all):
            # Otherwise every block would begin with every segment, and time would grow with the square of the area.
            x, y = _in_tiles(space, space.grid.window, REGION)
            self.regions_across = x.shape[1]
            for batch in _descend(job, _Candidates.among(segments.all), _levels(*_boxes(x, y)), segments, PLANE_PAIRS):
                self.by_region.update(zip(batch.tiles.tolist(), np.split(batch.segments, np.cumsum(batch.counts))))

    def __call__(self, window: Window, wanted: np.ndarray | None = None) -> np.ndarray:
        """Metres on the ground from the centres of the window's cells. Those that are not `wanted` may be NaN."""
        if isinstance(self.space, Plane):
            squares = self._on_plane(self.space, window, wanted)
        else:
            squares = _anywhere(self.job, self.space.cell_centres(window), self.segments)
        return self.space.along_ground(np.sqrt(squares[: window.height, : window.width]))

    def _on_plane(self, plane: Plane, window: Window, wanted: np.ndarray | None) -> np.ndarray:
        """Squared distances in whole leaves. A column shares its x and a row its y, which saves most arithmetic."""
        x, y = _in_tiles(plane, window, PLANE_LEAF)
        (low, high), rows, cols = _boxes(x, y), y.shape[1], x.shape[1]
        if wanted is not None:
            idle = ~_tiled(wanted[None], PLANE_LEAF)[0].any(axis=0)
            low[:, idle] = high[:, idle] = np.nan
        regions = np.unique(window.rows // REGION)[:, None] * self.regions_across + np.unique(window.cols // REGION)
        root = _Candidates.among(np.unique(np.concatenate([self.by_region[at] for at in regions.ravel().tolist()])))
        squares = np.full((rows * cols, PLANE_LEAF, PLANE_LEAF), np.nan, np.float32)
        for batch in _descend(self.job, root, _levels(low, high), self.segments, PLANE_PAIRS):
            for tiles, picks in batch.by_count():
                row, col = np.divmod(tiles, cols)
                each = self.segments.squares(x.take(col, axis=1)[:, None], y.take(row, axis=1)[:, None], picks)
                squares[tiles] = (each.min(axis=2) if len(picks) > 1 else each[:, :, 0]).transpose(2, 0, 1)
        return squares.reshape(rows, cols, PLANE_LEAF, -1).transpose(0, 2, 1, 3).reshape(rows * PLANE_LEAF, -1)


def _in_tiles(plane: Plane, window: Window, side: int) -> list[np.ndarray]:
    """The x of each column and the y of each row, as (place in the tile, tile). The last one fills up."""
    return [np.pad(axis, (0, -len(axis) % side), mode="edge").reshape(-1, side).T.copy() for axis in plane.axes(window)]


def _boxes(x: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    return [np.array(np.meshgrid(end(x, axis=0), end(y, axis=0))) for end in (np.min, np.max)]


def _anywhere(job: Job, cells: np.ndarray, segments: Segments) -> np.ndarray:
    """Squared distances in whole leaves, for positions given as (axis, row, column)."""
    leaves = _tiled(cells, LEAF)
    rows, cols = leaves.shape[-2:]
    levels = _levels(np.fmin.reduce(leaves, axis=1), np.fmax.reduce(leaves, axis=1))
    leaves = leaves.reshape(len(cells), LEAF * LEAF, -1)
    squares = np.full(leaves.shape[1:], np.nan)
    for batch in _descend(job, _Candidates.among(segments.all), levels, segments, MOST_PAIRS):
        offsets = segments.offsets(batch.per_pair(leaves), batch.segments)
        squares[:, batch.tiles] = batch.reduced(np.minimum, _dot(offsets, offsets))
    return squares.reshape(LEAF, LEAF, rows, cols).transpose(2, 0, 3, 1).reshape(rows * LEAF, cols * LEAF)


def _descend(
    job: Job, candidates: _Candidates, levels: list[_Level], segments: Segments, most_pairs: int
) -> Iterator[_Candidates]:
    """The leaves below these tiles, in batches."""
    for batch in candidates.batches(most_pairs):
        job.check()
        if levels:
            yield from _descend(job, _refined(batch, levels[0], segments), levels[1:], segments, most_pairs)
        else:
            yield batch


def _refined(parents: _Candidates, level: _Level, segments: Segments) -> _Candidates:
    offsets = segments.offsets(parents.per_pair(level.centres), parents.segments)
    squares = _dot(offsets, offsets)
    excess = squares - np.repeat(parents.reduced(np.minimum, squares), parents.counts, axis=1)
    best = parents.reduced(np.maximum, (excess == 0) * np.arange(excess.size).reshape(excess.shape))
    offsets -= np.repeat(offsets.reshape(len(offsets), -1).take(best, axis=1), parents.counts, axis=2)
    half_sizes = parents.per_pair(level.half_sizes)
    # A tile with no position at all compares as False, and so keeps nothing.
    kept = excess <= _dot(half_sizes, 2 * np.abs(offsets) + half_sizes)
    children = level.children[:, parents.tiles]
    kept &= np.repeat(children >= 0, parents.counts, axis=1)
    counts = parents.reduced(np.add, kept.astype(np.intp))
    return _Candidates(children[counts > 0], counts[counts > 0], np.broadcast_to(parents.segments, kept.shape)[kept])


def _levels(low: np.ndarray, high: np.ndarray) -> list[_Level]:
    """From the whole block down, given the corners of the box around each leaf."""
    levels: list[_Level] = []
    while low[0].size > 1 or not levels:
        rows, cols = low.shape[1:]
        indexes = np.pad(np.arange(rows * cols).reshape(rows, cols), ((0, rows % 2), (0, cols % 2)), constant_values=-1)
        low, high = _tiled(low, 2), _tiled(high, 2)
        centres, half_sizes = (part.reshape(len(low), 4, -1) / 2 for part in (high + low, high - low))
        levels.insert(0, _Level(centres, half_sizes, _tiled(indexes[None], 2).reshape(4, -1)))
        low, high = np.fmin.reduce(low, axis=1), np.fmax.reduce(high, axis=1)
    return levels


def _tiled(array: np.ndarray, side: int) -> np.ndarray:
    """(axis, row, column) as (axis, place in the tile, tile row, tile column). The last row and column fill up."""
    axes, rows, cols = array.shape
    if rows % side or cols % side:
        array = np.pad(array, ((0, 0), (0, -rows % side), (0, -cols % side)), mode="edge")
    rows, cols = array.shape[1] // side, array.shape[2] // side
    tiles = array.reshape(axes, rows, side, cols, side).transpose(0, 2, 4, 1, 3)
    return np.ascontiguousarray(tiles).reshape(axes, side * side, rows, cols)


def _dot(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    total = first[0] * second[0]
    for axis in range(1, len(first)):
        total += first[axis] * second[axis]
    return total
