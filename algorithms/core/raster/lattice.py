"""Smooth functions of position, such as a reprojection, evaluated at a few nodes and interpolated to every cell."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from .grid import Window

# Nodes are fixed to the grid, not to the window, so a cell's value never depends on the block size.
SPACING = 16

Field = Callable[[np.ndarray, np.ndarray], Sequence[np.ndarray]]


def at_cell_centres(field: Field, window: Window) -> list[np.ndarray]:
    """Each array that `field(col, row)` returns, for all cells of the window."""
    row_nodes, row_index, row_weight = _nodes(window.rows)
    col_nodes, col_index, col_weight = _nodes(window.cols)
    results = []
    for nodes in field(*np.meshgrid(col_nodes + 0.5, row_nodes + 0.5)):
        across = nodes[:, col_index] + np.diff(nodes, axis=1)[:, col_index] * col_weight
        results.append(across[row_index] + np.diff(across, axis=0)[row_index] * row_weight[:, None])
    return results


def _nodes(cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    before, remainder = np.divmod(cells, SPACING)
    return np.arange(before[0], before[-1] + 2) * SPACING, before - before[0], remainder / SPACING
