"""What terrain models need to know of each cell, gathered in one pass over the points and kept on disk.

Everything is whole numbers, so the order of files and points cannot change a result.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator

import numpy as np

from ..job import Job
from ..raster.grid import Grid, Window
from .cloud import Points
from .ground_planes import Samples

PAGE = 256  # cells across one scratch file
STEPS = 256  # positions across a cell
MILLIMETRES = 1000
EMPTY = np.iinfo(np.int64).max
ROUNDING = 1e-3  # of a step, so that float noise cannot decide a tie


class Placed:
    """A chunk of points on a grid, in order of page."""

    def __init__(self, points: Points, grid: Grid) -> None:
        west, dx, _, north, _, dy = grid.transform
        down, across = (
            (cells * STEPS + ROUNDING).astype(np.int64).clip(0, length * STEPS - 1)
            for cells, length in (((points.y - north) / dy, grid.height), ((points.x - west) / dx, grid.width))
        )
        row, col, self.pages_across = down // STEPS, across // STEPS, grid.width // PAGE + 1
        pages = row // PAGE * self.pages_across + col // PAGE
        first = pages.min()
        # Small integers are sorted by radix.
        self.order = np.argsort((pages - first).astype(np.min_scalar_type(pages.max() - first)), kind="stable")
        self.page = pages[self.order]
        self.cell = ((row & PAGE - 1) * PAGE + (col & PAGE - 1))[self.order]
        self.down, self.across = (down & STEPS - 1)[self.order], (across & STEPS - 1)[self.order]
        self.z = np.floor(points.z * MILLIMETRES + 0.5 + ROUNDING).astype(np.int64)[self.order]

    def pages(self) -> Iterator[tuple[tuple[int, int], slice]]:
        ends = [0, *(np.flatnonzero(np.diff(self.page)) + 1), len(self.page)]
        for start, end in itertools.pairwise(ends):
            yield divmod(int(self.page[start]), self.pages_across), slice(start, end)


class _Pages:
    def __init__(self, job: Job, depth: int, blank: int) -> None:
        self.job, self.depth, self.blank = job, depth, blank
        self.folder = job.files.scratch("")
        self.folder.mkdir()

    def load(self, page: tuple[int, int]) -> np.ndarray:
        path = self.folder / f"{page[0]}_{page[1]}"
        if not path.exists():
            return np.full((self.depth, PAGE * PAGE), self.blank, np.int64)
        return np.fromfile(path, np.int64).reshape(self.depth, -1)

    def save(self, page: tuple[int, int], cells: np.ndarray) -> None:
        self.job.check()
        path = self.folder / f"{page[0]}_{page[1]}"
        with path.open("r+b" if path.exists() else "wb") as stream:  # truncating would force a write to the disk
            stream.write(cells.data)

    def read(self, window: Window) -> np.ndarray:
        cells = np.empty((self.depth, *window.shape), np.int64)
        for row in np.unique(window.rows // PAGE):
            for col in np.unique(window.cols // PAGE):
                if part := window.within(Window(row * PAGE, col * PAGE, PAGE, PAGE)):
                    page = self.load((row, col)).reshape(-1, PAGE, PAGE)
                    source, target = part.shifted(-row * PAGE, -col * PAGE), part.shifted(-window.row, -window.col)
                    cells[(slice(None), *target.slices)] = page[(slice(None), *source.slices)]
        return cells


class Extremes:
    """Each cell's lowest point, or its highest."""

    def __init__(self, job: Job, highest: bool = False) -> None:
        self._pages, self._sign = _Pages(job, 1, EMPTY), -1 if highest else 1

    def add(self, placed: Placed) -> None:
        keys = (self._sign * placed.z * STEPS + placed.down) * STEPS + placed.across
        for page, part in placed.pages():
            cells = self._pages.load(page)
            np.minimum.at(cells[0], placed.cell[part], keys[part])
            self._pages.save(page, cells)

    def read(self, window: Window) -> Samples:
        keys = self._pages.read(window)[0]
        z = np.where(keys == EMPTY, np.nan, self._sign * (keys // STEPS**2))
        return _samples(z, keys // STEPS % STEPS, keys % STEPS)


class Centroids:
    """The mean position of each cell's chosen points, which lies on the slope that they lie on."""

    def __init__(self, job: Job) -> None:
        self._pages = _Pages(job, 4, 0)

    def add(self, placed: Placed, chosen: np.ndarray) -> None:
        chosen = chosen[placed.order]
        for page, part in placed.pages():
            picks = np.flatnonzero(chosen[part]) + part.start
            if len(picks):
                sums, cell = self._pages.load(page), placed.cell[picks]
                for total, values in zip(sums, (1, placed.z[picks], placed.down[picks], placed.across[picks])):
                    np.add.at(total, cell, values)
                self._pages.save(page, sums)

    def read(self, window: Window) -> Samples:
        sums = self._pages.read(window)
        z, down, across = sums[1:] / np.maximum(sums[0], 1)
        return _samples(np.where(sums[0] > 0, z, np.nan), down, across)


def _samples(z: np.ndarray, down: np.ndarray, across: np.ndarray) -> Samples:
    parts = z / MILLIMETRES, (down + 0.5) / STEPS - 0.5, (across + 0.5) / STEPS - 0.5
    return Samples(*(part.astype(np.float32) for part in parts))
