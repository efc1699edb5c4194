"""Points sorted into squares of cells in scratch files, so that any square is read whole, whatever the tiling."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from ..job import Job
from ..raster.band import Band
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from .cloud import Cloud, Points

LARGEST_SIDE = 256  # so that a cell's number within its square has 16 bits, which numpy sorts in linear time
POINTS_PER_SQUARE = 1_000_000
STEPS = 256  # positions within a cell, across and down
LEVELS = 65536
COLOURS = ("red", "green", "blue", "nir")
TYPES = {"z": "f4", "cell": "u2", "intensity": "u2", "across": "u1", "down": "u1", "nth": "u1", "of": "u1"}
PATCH_METRES, REACH_PATCHES = 25, 4

Fields = dict[str, np.ndarray]  # the points of a square
Formula = Callable[[Window, Fields], Sequence[np.ndarray]]


class Buckets:
    """Reads the cloud once. Colours are kept if `coloured`, at 16 bits."""

    def __init__(self, job: Job, cloud: Cloud, grid: Grid, cell_metres: float, coloured: bool) -> None:
        self.grid, self.label, self.side = grid, cloud.label, _side(cloud, grid)
        present = [name for name in COLOURS if coloured and any(name in tile.fields for tile in cloud.tiles)]
        self._types = {**TYPES, **dict.fromkeys(present, "u2")}
        self._paths = {name: job.files.scratch(f".{name}") for name in self._types}
        self._runs: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._across = -(-grid.width // self.side)
        self._patch = max(round(PATCH_METRES / cell_metres), 1)
        self._seen = np.zeros((-(-grid.height // self._patch), -(-grid.width // self._patch)), bool)
        self.histograms = {name: np.zeros(LEVELS, np.int64) for name in ("intensity", *present)}
        self.count = 0
        for points in cloud.chunks(job):
            self._add(points)
        self._surveyed = _near_or_enclosed(self._seen)

    def has(self, name: str) -> bool:
        """False also for a field that is all zero."""
        return name in self.histograms and bool(self.histograms[name][1:].any())

    def surveyed(self, window: Window) -> np.ndarray:
        """Tells water from the land that was never flown."""
        return self._surveyed[np.ix_(window.rows // self._patch, window.cols // self._patch)]

    def layer(self, bands: Sequence[Band], formula: Formula, fields: Sequence[str] = ()) -> Layer:
        """`formula(square, points)` gets points in order of cell, and returns an array of the square for each band."""

        def source(window: Window, picks: Sequence[int]) -> np.ndarray:
            cells, side = np.empty((len(picks), *window.shape), np.float32), self.side
            for row in range(window.row // side * side, window.row + window.height, side):
                for col in range(window.col // side * side, window.col + window.width, side):
                    square = Window(row, col, min(side, self.grid.height - row), min(side, self.grid.width - col))
                    results = formula(square, self._read(square, fields or list(self._types)))
                    part = square.within(window) or square
                    to, of = part.shifted(-window.row, -window.col).slices, part.shifted(-row, -col).slices
                    for band, pick in zip(cells, picks):
                        band[to] = results[pick].reshape(square.shape)[of]
            return cells

        return Layer(self.label, self.grid, tuple(bands), source)

    def _add(self, points: Points) -> None:
        """Appends the points in order of square, and notes where each square's run lies."""
        down, across = points.cells(self.grid, STEPS)
        row, col = down // STEPS, across // STEPS
        self._seen[row // self._patch, col // self._patch] = True
        square_row, square_col, last = row // self.side, col // self.side, self.side - 1
        width = np.minimum(self.grid.width - square_col * self.side, self.side)
        records: Fields = {name: np.zeros(len(points), np.uint16) for name in self.histograms}
        records["cell"] = (row & last) * width + (col & last)
        records["z"], records["across"], records["down"] = points.z, across & (STEPS - 1), down & (STEPS - 1)
        # Files without return numbers hold zeros.
        records["nth"] = np.maximum(points.field("return_number"), 1)
        records["of"] = points.field("number_of_returns")
        fields = {name: points.field(name).copy() for name in self.histograms if points.has(name)}
        eight_bit = all(values.max() < 256 for name, values in fields.items() if name in COLOURS[:3])
        for name, values in fields.items():
            if name in COLOURS and eight_bit and values.max() < 256:
                values <<= 8
            records[name] = values
            self.histograms[name] += np.bincount(values, minlength=LEVELS)
        squares = square_row * self._across + square_col
        first = int(squares.min())
        squares -= first
        order = np.argsort(squares.astype(np.min_scalar_type(squares.max())), kind="stable")
        sizes = np.bincount(squares)
        for square in np.flatnonzero(sizes).tolist():
            self._runs[first + square].append((self.count, int(sizes[square])))
            self.count += int(sizes[square])
        for name, values in records.items():
            with self._paths[name].open("ab") as file:
                file.write(values.astype(self._types[name], copy=False).take(order).data)

    def _read(self, square: Window, names: Sequence[str]) -> Fields:
        runs = self._runs.get(square.row // self.side * self._across + square.col // self.side, [])

        def column(name: str) -> np.ndarray:
            values, done = np.empty(sum(count for _, count in runs), self._types[name]), 0
            with self._paths[name].open("rb") as file:
                for start, count in runs:
                    file.seek(start * values.itemsize)
                    file.readinto(values[done : done + count].data)
                    done += count
            return values

        order = np.argsort(column("cell"), kind="stable")
        return {name: column(name).take(order) for name in names}


def _side(cloud: Cloud, grid: Grid) -> int:
    """A power of two, smaller where cells hold many points."""
    dx, dy = grid.transform[1], -grid.transform[5]
    cells = sum(((t.bounds[2] - t.bounds[0]) / dx + 1) * ((t.bounds[3] - t.bounds[1]) / dy + 1) for t in cloud.tiles)
    side = LARGEST_SIDE
    while side > 1 and side * side * cloud.count / min(cells, grid.width * grid.height) > POINTS_PER_SQUARE:
        side //= 2
    return side


def _near_or_enclosed(seen: np.ndarray) -> np.ndarray:
    from scipy import ndimage

    return np.asarray(ndimage.binary_fill_holes(ndimage.maximum_filter(seen, 2 * REACH_PATCHES + 1)))
