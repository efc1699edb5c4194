"""Sums along flow paths, downhill or uphill, over a network that is ordered once.

Values are flat arrays over the grid and its rim, and must be finite everywhere.
"""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..job import Job
from ..raster.grid import Grid
from .accumulation import accumulate
from .directions import flow_network
from .drainage import cell_areas
from .filling import fill_depressions
from .network import NEIGHBOURS, WHOLE, Network

BATCH = 2**13  # cells handled at once, each with eight neighbours
DIRECTIONS = np.arange(len(NEIGHBOURS))

# The part of what is sent from one cell to another that arrives.
Passing = Callable[[np.ndarray, np.ndarray], np.ndarray]


def rimmed(cells: np.ndarray, rim: float = 0) -> np.ndarray:
    return np.pad(cells, 1, constant_values=rim).ravel()


@dataclass(frozen=True, eq=False)
class Paths:
    grid: Grid
    network: Network
    waves: list[np.ndarray]  # each cell comes after all that drain into it
    ground: np.ndarray  # whether a cell has a height
    channels: np.ndarray
    cell_area: np.ndarray  # m2; 0 without a height
    drained_area: np.ndarray  # m2, a cell's own included

    def inside(self, values: np.ndarray) -> np.ndarray:
        """A view of (row, column), without the rim."""
        return values.reshape(self.network.shape)[1:-1, 1:-1]

    def index(self, row: np.ndarray, col: np.ndarray) -> np.ndarray:
        return (row + 1) * self.network.shape[1] + col + 1

    def centre(self, cell: int) -> tuple[float, float]:
        row, col = divmod(cell, self.network.shape[1])
        return self.grid.to_map(col - 0.5, row - 0.5)

    def receivers(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By (cell, neighbour): the neighbour, and the fraction of the cell's flow that it gets."""
        return cells[:, None] + self._offsets, self.network.by_cell.take(cells, axis=0) / WHOLE

    def donors(self, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """By (cell, neighbour): the neighbour, and the fraction of its flow that the cell gets."""
        donors = cells[:, None] - self._offsets
        return donors, self.network.shares.take(donors * len(NEIGHBOURS) + DIRECTIONS) / WHOLE

    def batches(self, job: Job, uphill: bool = False) -> Iterator[np.ndarray]:
        done = 0
        for number, wave in enumerate(reversed(self.waves) if uphill else self.waves):
            for start in range(0, len(wave), BATCH):
                job.check()
                yield wave[start : start + BATCH].astype(np.intp)
            done += len(wave)
            if number % 16 == 0:
                job.progress(done / len(self.ground))

    def gathered(self, job: Job, amounts: np.ndarray, passing: Passing | None = None) -> np.ndarray:
        """Each cell's amount plus all that flows into it."""
        totals = amounts.astype(np.float64)
        for cells in self.batches(job):
            donors, fractions = self.donors(cells)
            if passing:
                fractions *= passing(donors, cells[:, None])
            totals[cells] += np.einsum("ij,ij->i", totals.take(donors), fractions)
        return totals

    def ahead(self, job: Job, costs: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The costs from each cell, its own included, to one of the `ends`: the mean over its paths, by flow."""
        totals = np.where(ends, 0, costs).astype(np.float64)
        for cells in self.batches(job, uphill=True):
            cells = cells[~ends[cells]]
            receivers, fractions = self.receivers(cells)
            totals[cells] += np.einsum("ij,ij->i", totals.take(receivers), fractions)
        return totals

    def entering(self, cells: np.ndarray, totals: np.ndarray, left_out: np.ndarray) -> float:
        """What flows into `cells` from all but the cells `left_out`, given the totals from `gathered`."""
        donors, fractions = self.donors(cells)
        flows = fractions > 0
        donors, fractions = donors[flows], fractions[flows]
        counted = ~np.isin(donors, left_out)
        return float(totals[donors[counted]] @ fractions[counted])

    def returning(self, job: Job, cells: np.ndarray, totals: np.ndarray) -> float:
        """What leaves a patch of cells and flows back into it, as a river does that winds along a shore."""
        receivers, fractions = self.receivers(cells)
        leaves = (fractions > 0) & ~np.isin(receivers, cells)
        if len(cells) == 1 or not leaves.any():
            return 0.0
        patch, wave_of, offsets = set(cells.tolist()), self._wave_numbers, self.network.offsets
        last = wave_of[cells].max()
        carried: dict[int, float] = {}
        queue: list[tuple[int, int]] = []

        def send(cell: int, amount: float) -> None:
            if cell not in carried and wave_of[cell] < last:
                heapq.heappush(queue, (int(wave_of[cell]), cell))
            carried[cell] = carried.get(cell, 0.0) + amount

        for cell, amount in zip(receivers[leaves].tolist(), (fractions * totals[cells, None])[leaves].tolist()):
            send(cell, amount)
        returned = 0.0
        while queue:
            job.check()
            _, cell = heapq.heappop(queue)
            amount = carried.pop(cell) / WHOLE
            for share, offset in zip(self.network.by_cell[cell].tolist(), offsets):
                if cell + offset in patch:
                    returned += amount * share
                elif share:
                    send(cell + offset, amount * share)
        return returned

    @cached_property
    def _offsets(self) -> np.ndarray:
        return np.array(self.network.offsets)

    @cached_property
    def _wave_numbers(self) -> np.ndarray:
        numbers = np.full(len(self.ground), len(self.waves), np.int32)
        for number, wave in enumerate(self.waves):
            numbers[wave] = number
        return numbers


def flow_paths(job: Job, heights: np.ndarray, grid: Grid, routing: str, channel_from: float) -> Paths:
    """The same flow and channels as `drainage`. `channel_from` is in m2."""
    filling, directing, accumulating = job.split(3, 2, 5)
    heights = np.pad(heights, 1, constant_values=np.nan)
    network = flow_network(directing, fill_depressions(filling, heights), grid, routing)
    ground = ~np.isnan(heights).ravel()
    area = cell_areas(job, grid)
    cell_area = np.where(ground, area.ravel(), 0).astype(np.float32)
    waves: list[np.ndarray] = []
    channels = accumulate(accumulating, network, area, channel_from, waves).ravel()
    # A channel follows its largest share alone.
    cells = np.flatnonzero(channels)
    main = network.by_cell[cells].argmax(axis=1)
    network.by_cell[cells] = 0
    network.by_cell[cells, main] = WHOLE
    return Paths(grid, network, waves, ground, channels, cell_area, area.ravel())
