"""Labelled rows to learn from, out of a map, polygons or points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import Band
from ..raster.classes import code_values, default_name, positions
from ..raster.engine import cellwise, stack
from ..raster.features import Features, burn, placed
from ..raster.layer import Layer
from ..raster.points import are_points, located, values_at
from ..raster.sampling import Pool, Sample, cell_weights, draw
from ..tables.cells import number
from ..tables.fill_codes import is_missing_value, mask_fill_codes, mask_outlier_fill_codes
from .blocks import default_block_size
from .labels import labelled_points, labels_on, refuse_too_many_classes
from .predictors import Predictor, describe, encode
from .settings import DEFAULT_SAMPLE_CELLS, Settings

BLOCK, POLYGON, POINT, STRIP, ROW, GROUP = "block", "polygon", "point", "strip", "row", "group"


@dataclass(frozen=True)
class Rows:
    values: np.ndarray  # by (row, predictor), float32, with categories as `encode`'s numbers
    classes: np.ndarray  # positions in the target's legend, or floats for a regression
    groups: np.ndarray  # rows with the same number are never parted by a fold
    grouping: str  # what a group is
    predictors: tuple[Predictor, ...]
    bands: Sequence[Band]
    target: Band
    population: np.ndarray  # of each class in the source, of which the rows may be a sample
    layer: Layer | None = None  # the predictors, unless the source is a table
    cells: Sample | None = None  # where the rows lie, if the source is a map
    places: np.ndarray | None = None  # each row's cell number, row by row, if the source is polygons

    def __len__(self) -> int:
        return len(self.classes)

    @property
    def names(self) -> list[str]:
        return [predictor.name for predictor in self.predictors]

    @property
    def categorical(self) -> list[bool]:
        return [bool(predictor.categories) for predictor in self.predictors]

    @property
    def class_names(self) -> list[str]:
        return [name for _, name in sorted(self.target.legend.items())]

    @property
    def is_map(self) -> bool:
        return self.grouping == BLOCK

    @property
    def weights(self) -> np.ndarray:
        """How many cells of the source each row stands for."""
        return cell_weights(self.population, self.classes) if self.target.legend else np.ones(len(self))


def labelled_rows(
    job: Job,
    source: Layer | Features,
    predictors: Layer,
    settings: Settings,
    continuous: bool = False,
    groups: Sequence[Any] = (),
) -> Rows:
    """`continuous` takes the labels as a quantity, for a regression. `groups` has a value for each feature."""
    if isinstance(source, Layer):
        return _from_map(job, source, predictors, settings, continuous)
    if not source.field:
        raise UserError(f"{source.label} is a vector layer. Choose the FIELD that holds what is to be learnt.")
    read = _from_points if are_points(source) else _from_polygons
    rows, owners = read(job, source, predictors, settings.for_samples(), continuous)
    if groups:
        rows = _regrouped(rows, np.array(code_values(groups).codes, float)[owners])
    lost = [name for name in code_values(source.values).legend.values() if name not in rows.class_names]
    if lost and not continuous:
        job.warn(f"{source.label}: no cell with complete predictors has the class {listing(lost)}, so it is left out.")
    return replace(rows, layer=predictors)


def as_rows(
    label: str, values: np.ndarray, known: np.ndarray, groups: np.ndarray, by: str, bands: Sequence[Band], target: Band
) -> Rows:
    """From complete rows. `known` holds codes of the target's legend, or a quantity where it has none."""
    if target.legend:
        codes = np.array(sorted(target.legend))
        present, classes, population = np.unique(positions(codes, known), return_inverse=True, return_counts=True)
        target = replace(target, legend={code: target.legend[code] for code in codes[present].tolist()})
        refuse_too_many_classes(label, target)
    else:
        classes, population = known.astype(np.float64), np.array([len(known)])
    if classes.min() == classes.max():
        raise UserError(
            f"{label} has only the value {target.class_name(known[0])} where the predictors have data. "
            "A model needs at least two."
        )
    values = np.array(values, np.float32, order="C")
    described = describe(bands, values, classes)
    encode(described, bands, values)
    return Rows(values, classes, groups, by, described, bands, target, population)


def _from_map(job: Job, source: Layer, predictors: Layer, settings: Settings, continuous: bool) -> Rows:
    if continuous:
        source = source.single()
        if source.band.categorical:
            raise UserError(f"{source.label} holds classes, and a regression needs a quantity. Choose another LEARNER.")
        target = Band(source.band.name or "value", source.band.unit)
        pool, cells, known = _draw_values(job, source.described(categorical=False), predictors, settings)
    else:
        labels = labels_on(job.quiet(), source, predictors.grid)
        target, (pool, cells) = labels.target, _draw(job, labels.layer, predictors, settings)
        known = pool.codes[cells.classes]
    size = settings.block_size or default_block_size(int(pool.population.sum()))
    blocks = cells.rows // size * predictors.grid.width + cells.cols // size
    rows = as_rows(source.label, cells.values, known, blocks, BLOCK, predictors.bands, target)
    return replace(rows, population=pool.population, layer=predictors, cells=cells)


def _from_polygons(
    job: Job, source: Features, predictors: Layer, settings: Settings, continuous: bool
) -> tuple[Rows, np.ndarray]:
    """Also gives the feature of each row, as does the next."""
    grid = predictors.grid
    if continuous:
        target, known, placing = Band(default_name(source)), _quantities(source), job
    else:
        labels = labels_on(job.quiet(), source, grid)
        target, known = labels.target, np.array(code_values(mask_fill_codes(source.values)).codes, float)
        placing = replace(job, warn=lambda _: None)  # the labels have said what is skipped
    shapes = [(shape, at) for at, shape in placed(placing, source, grid.crs).items() if not np.isnan(known[at])]
    polygons = burn(job.quiet(), source.label, grid, Band(categorical=True), shapes)
    if continuous:
        pool, cells, found = _draw_values(job, polygons, predictors, settings)
    else:
        pool, cells = _draw(job, labels.layer, predictors, settings)
        found = values_at(job.quiet(), polygons, cells.rows, cells.cols)[:, 0]
    owners = found.astype(np.intp)
    rows = as_rows(source.label, cells.values, known[owners], owners, POLYGON, predictors.bands, target)
    places = cells.rows.astype(np.int64) * grid.width + cells.cols
    return replace(rows, population=pool.population, places=places), owners


def _from_points(
    job: Job, source: Features, predictors: Layer, settings: Settings, continuous: bool
) -> tuple[Rows, np.ndarray]:
    if continuous:
        owners, rows, cols = located(job, source, predictors.grid)
        target, known = Band(default_name(source)), _quantities(source)[owners]
    else:
        target, known, rows, cols, owners = labelled_points(job, source, predictors.grid)
    values = values_at(job, predictors, rows, cols)
    used = np.isfinite(values).all(axis=1) & ~np.isnan(known)
    if not used.any():
        raise UserError(f"{source.label} has no point where every predictor has data. Check its CRS and their extents.")
    if not used.all():
        job.warn(f"{source.label}: skipped {np.sum(~used):,} point(s) that lack a value or a predictor.")
    used[used], population = thinned(known[used], settings, continuous)
    cells = rows * predictors.grid.width + cols  # points in one cell are copies, so they stay together
    found = as_rows(source.label, values[used], known[used], cells[used], POINT, predictors.bands, target)
    return replace(found, population=population), owners[used]


def _regrouped(rows: Rows, named: np.ndarray) -> Rows:
    """Joins the groups whose rows share a number in `named`, where NaN joins nothing."""
    from scipy.sparse import coo_matrix, csgraph

    own, linked = np.unique(rows.groups, return_inverse=True)[1], ~np.isnan(named)
    names = len(rows) + np.unique(named[linked], return_inverse=True)[1]
    links = coo_matrix((np.ones(len(names)), (own[linked], names)), shape=(2 * len(rows),) * 2)
    return replace(
        rows, groups=csgraph.connected_components(links, directed=False)[1][own], grouping=GROUP, places=None
    )


def thinned(known: np.ndarray, settings: Settings, continuous: bool) -> tuple[np.ndarray, np.ndarray]:
    """Marks as many random rows of each class as the settings ask for, and counts each class before that."""
    _, classes, counts = np.unique(
        np.zeros(len(known)) if continuous else known, return_inverse=True, return_counts=True
    )
    if not (settings.cells_per_class or settings.percentages):
        return np.ones(len(known), bool), counts
    order = np.lexsort((np.random.default_rng([settings.seed, 4]).random(len(known)), classes))
    return np.argsort(order) < (np.cumsum(counts) - counts + settings.sizes(counts))[classes], counts


def _quantities(source: Features) -> np.ndarray:
    if words := [value for value in source.values if number(value) is None and not is_missing_value(value)]:
        raise UserError(
            f"{source.label} has '{words[0]}' in the field '{source.field}', and a regression needs numbers. "
            "Choose another FIELD or another LEARNER."
        )
    return mask_outlier_fill_codes(np.array([number(value) for value in mask_fill_codes(source.values)], float))


def _draw(job: Job, labels: Layer, predictors: Layer, settings: Settings) -> tuple[Pool, Sample]:
    count = settings.cells_per_class or (0 if settings.percentages else DEFAULT_SAMPLE_CELLS)
    pool = draw(job, labels, predictors, settings.seed, max(settings.percentages or [0]), count)
    return pool, pool.take(settings.sizes(pool.population))


def _draw_values(job: Job, source: Layer, predictors: Layer, settings: Settings) -> tuple[Pool, Sample, np.ndarray]:
    """A simple random sample, and the source's value in each of its cells."""
    both = stack([predictors, source])
    anywhere = cellwise(np.zeros_like, stack([source], predictors.grid), [Band(legend={0: ""})])
    pool, cells = _draw(job, anywhere, both, settings)
    return pool, replace(cells, values=cells.values[:, :-1]), cells.values[:, -1]
