"""The vector layers: a branching river network, roads along its valleys, and bands of rock, soil and zones."""

from __future__ import annotations

import itertools
import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..raster.features import Features
from ..raster.grid import Grid

VALLEY_SPACING = 110  # cells
MAIN_RIVER_SHARE = 0.25


class Waterways(NamedTuple):
    rivers: Features
    main_rivers: Features
    roads: Features


def waterways(grid: Grid, generator: np.random.Generator) -> Waterways:
    """Each node of a jittered lattice drains to a neighbour on its way to an outlet in the north."""
    count = max(3, round(grid.width / VALLEY_SPACING) + 1)
    spacing = grid.width / (count - 1)
    col, row = np.meshgrid(np.arange(count), np.arange(count))
    nodes = (np.stack([col, row], axis=-1) + generator.uniform(-0.3, 0.3, (count, count, 2))) * spacing
    middle, upstream, links = count // 2, np.ones((count, count)), []
    nodes[0, middle, 1] = -2
    for r, c in sorted(np.ndindex(count, count), key=lambda node: -node[0] - abs(node[1] - middle))[:-1]:
        northward = c == middle or (r > 0 and generator.random() < 0.6)
        below = (r - 1, c) if northward else (r, c + (1 if c < middle else -1))
        upstream[below] += upstream[r, c]
        links.append((upstream[r, c], _meander(nodes[r, c], nodes[below], generator)))
    lines = [line for _, line in sorted(links, key=lambda link: -link[0])]
    main = lines[: max(2, round(MAIN_RIVER_SHARE * len(lines)))]
    roads = [line + np.array([13, 13]) for line in lines[: 2 * len(main)]]
    return Waterways(_lines("river", grid, lines), _lines("river", grid, main), _lines("road", grid, roads))


def bands(names: Sequence[str], grid: Grid, generator: np.random.Generator, northward: bool) -> Features:
    """Polygons with wavy borders that fill the grid, side by side."""
    along, width = np.linspace(0, 1, 60), 1 / len(names)
    borders = [
        index * width
        + (0 < index < len(names)) * 0.35 * width * np.sin(along * generator.uniform(5, 12) + generator.uniform(0, 6))
        for index in range(len(names) + 1)
    ]
    polygons = []
    for first, second in itertools.pairwise(borders):
        ring = np.column_stack([[*first, *second[::-1], first[0]], [*along, *along[::-1], 0]]) * grid.width
        polygons.append(struct.pack("<BII", 1, 3, 1) + _points(grid, ring if northward else ring[:, ::-1]))
    return Features(names[0], grid.crs, polygons, names, "name")


def _meander(start: np.ndarray, end: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    along = np.linspace(0, 1, 25)[:, None]
    sideways = sum(generator.normal(0, 0.07 / bends) * np.sin(np.pi * bends * along) for bends in range(1, 6))
    return start + along * (end - start) + sideways * (end - start)[::-1] * [-1, 1]


def _lines(kind: str, grid: Grid, lines: Sequence[np.ndarray]) -> Features:
    names = [f"Synthetic {kind} {number + 1}" for number in range(len(lines))]
    return Features(kind, grid.crs, [struct.pack("<BI", 1, 2) + _points(grid, line) for line in lines], names, "name")


def _points(grid: Grid, cells: np.ndarray) -> bytes:
    """The end of a WKB line or ring."""
    return struct.pack("<I", len(cells)) + np.column_stack(grid.to_map(*cells.T)).astype("<f8").tobytes()
