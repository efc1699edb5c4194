"""Neighbourhood operations on the few cells of a block that may have changed."""

from __future__ import annotations

import numpy as np

NEIGHBOUR_WEIGHTS = {
    (row_offset, col_offset): np.float32(0.6 ** (row_offset**2 + col_offset**2))
    for row_offset in (-1, 0, 1)
    for col_offset in (-1, 0, 1)
}


class Candidates:
    """The cells of a block that may have changed, as 1-D arrays, with their 3 x 3 neighbours among themselves."""

    def __init__(self, mask: np.ndarray, magnitude: np.ndarray) -> None:
        self.rows, self.cols = np.nonzero(mask)
        lookup = np.full((mask.shape[0] + 2, mask.shape[1] + 2), len(self.rows))
        lookup[self.rows + 1, self.cols + 1] = np.arange(len(self.rows))
        self._neighbours = [lookup[self.rows + 1 + row, self.cols + 1 + col] for row, col in NEIGHBOUR_WEIGHTS]
        self.magnitude = self.extract(magnitude) + np.float32(1e-6)
        self._total_weight = self._sum_neighbours(self.magnitude)

    def extract(self, cells: np.ndarray) -> np.ndarray:
        return cells[..., self.rows, self.cols]

    def average_patch(self, values: np.ndarray) -> np.ndarray:
        """Average the last axis over neighbours, weighted by their change, so that pure cells outvote mixed ones."""
        return self._sum_neighbours(values * self.magnitude) / self._total_weight

    def get_neighbourhood(self, values: np.ndarray, fill: float) -> np.ndarray:
        """Return `values` in each 3 x 3 window, shape (9, n_candidates), with `fill` for other cells."""
        return np.append(values, fill)[np.array(self._neighbours)]

    def _sum_neighbours(self, values: np.ndarray) -> np.ndarray:
        padded = np.concatenate([values, np.zeros_like(values[..., :1])], axis=-1)
        pairs = zip(NEIGHBOUR_WEIGHTS.values(), self._neighbours)
        return sum((weight * padded.take(indices, axis=-1) for weight, indices in pairs), np.zeros_like(values))
