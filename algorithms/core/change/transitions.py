"""Class maps of several dates with one legend, what became what, and that trend over any interval."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..errors import UserError
from ..job import Job
from ..learning.labels import labels_on
from ..raster.band import Band
from ..raster.classes import MOST_CLASSES, by_code, numbering
from ..raster.engine import emptiness_error, scan, stack
from ..raster.grid import Grid, Window
from ..raster.ground import cell_size
from ..raster.layer import Layer
from ..raster.legends import match_by_name, shared_classes

# A matrix root with more negative probability than this in a row describes no real process.
MOST_NEGATIVE_SHARE = 0.02
SMALLEST_EIGENVALUE = 1e-6


@dataclass(frozen=True)
class ClassMaps:
    places: Layer  # a band for each map, of positions in `codes`, and NaN where that map is blank
    band: Band  # the shared legend and colours, for a map of `codes`
    matched_by: str  # "code" or "name"

    @property
    def grid(self) -> Grid:
        return self.places.grid

    @property
    def codes(self) -> np.ndarray:
        """In rising order."""
        return np.array(list(self.band.legend))

    @property
    def names(self) -> list[str]:
        return list(self.band.legend.values())


@dataclass(frozen=True)
class Transitions:
    """Rows are the earlier class and columns the later, over the cells that are valid in both maps."""

    cells: np.ndarray
    hectares: np.ndarray

    @property
    def probabilities(self) -> np.ndarray:
        """By area. A class that is absent at the earlier date persists, as nothing shows it leaving."""
        before = self.hectares.sum(axis=1, keepdims=True)
        return np.divide(self.hectares, before, out=np.eye(len(before)), where=before > 0)


def class_maps(job: Job, maps: Sequence[Layer], main: int = -1) -> ClassMaps:
    """On the grid of `maps[main]`, whose codes, names and colours prevail. Reads each map once."""
    grid = maps[main].grid
    stages = job.split(*[1] * len(maps))
    layers = [labels_on(stage, layer, grid, MOST_CLASSES).layer for stage, layer in zip(stages, maps)]
    matches = [match_by_name(*((side.label, side.band) for side in pair)) for pair in combinations(layers, 2)]
    by_name = any(matches)
    bands = [layers[main].band, *(layer.band for layer in layers)]
    names, places = shared_classes(bands, by_name)
    codes: dict[int, float] = {}
    colours: dict[float, str] = {}
    spare = max(code for band in bands for code in band.legend) // 1
    for band, own in zip(bands, places):
        for code, place in zip(sorted(band.legend), own.tolist()):
            if place not in codes:
                taken = code in codes.values()
                spare += taken
                codes[place] = spare if taken else code
            if code in band.colours:
                colours.setdefault(codes[place], band.colours[code])
    order = sorted(codes, key=codes.__getitem__)
    rank = np.argsort(order)
    legend = {codes[place]: names[place] for place in order}
    shared = Band(bands[0].name, categorical=True, legend=legend, colours=colours, tags=numbering(bands[0]))
    numbered = [_numbered(layer, rank[own]) for layer, own in zip(layers, places[1:])]
    return ClassMaps(stack(numbered), shared, "name" if by_name else "code")


def count_transitions(job: Job, maps: ClassMaps) -> Transitions:
    pair, size = maps.places.select(0, 1), len(maps.codes)
    found = add_up(scan(job, pair, lambda window, cells: cross_tabulate(maps.grid, window, cells[0], cells[1], size)))
    if not found.cells.any():
        raise emptiness_error(job, maps.places)
    return found


def cross_tabulate(grid: Grid, window: Window, rows: np.ndarray, cols: np.ndarray, size: int) -> Transitions:
    """One block's pairs of positions below `size`."""
    pairs = rows * size + cols
    valid = ~np.isnan(pairs)
    index = pairs[valid].astype(np.intp)
    cells, area = np.bincount(index, minlength=size * size), cell_size(grid, window).hectares
    hectares = np.bincount(index, area[valid], size * size) if np.ndim(area) else cells * area
    return Transitions(cells.reshape(size, size), hectares.reshape(size, size))


def add_up(blocks: Iterable[Transitions]) -> Transitions:
    remaining = iter(blocks)
    first = next(remaining)
    cells, hectares = first.cells, first.hectares
    for block in remaining:
        cells, hectares = cells + block.cells, hectares + block.hectares
    return Transitions(cells, hectares)


def interval(earlier_year: float, later_year: float) -> float:
    if later_year <= earlier_year:
        raise UserError(
            f"The later year, {later_year:g}, must come after the earlier year, {earlier_year:g}. "
            "Check the order of the maps and of their years."
        )
    return later_year - earlier_year


def scaled(probabilities: np.ndarray, intervals: float) -> np.ndarray:
    """The Markov matrix for `intervals` times the observed interval: 8 / 6 for eight years from six."""
    whole, part = divmod(intervals, 1)
    return np.linalg.matrix_power(probabilities, int(whole)) @ _part_interval(probabilities, part)


def _part_interval(probabilities: np.ndarray, part: float) -> np.ndarray:
    """The matrix power where that is a matrix of probabilities. Otherwise change is spread evenly over time."""
    from scipy.linalg import fractional_matrix_power

    eigenvalues = np.linalg.eigvals(probabilities)
    if part and ((eigenvalues.real > SMALLEST_EIGENVALUE) | (np.abs(eigenvalues.imag) > SMALLEST_EIGENVALUE)).all():
        root = np.real(fractional_matrix_power(probabilities, part))
        if np.isfinite(root).all() and np.minimum(root, 0).sum(axis=1).min() >= -MOST_NEGATIVE_SHARE:
            root = np.maximum(root, 0)
            return root / root.sum(axis=1, keepdims=True)
    return (1 - part) * np.eye(len(probabilities)) + part * probabilities


def _numbered(layer: Layer, places: np.ndarray) -> Layer:
    place_of = by_code(dict(zip(sorted(layer.band.legend), places.tolist())))

    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        return place_of(layer.read(window, picks))

    return Layer(layer.label, layer.grid, (Band(layer.band.name, categorical=True),), source, (layer,))
