"""Class maps from polygons or rasters, each with a legend of exactly the classes that it holds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..tables.cells import folded, number, tidy
from .align import align
from .band import Band, code_text, exact_code
from .engine import emptiness_error, scan
from .features import Features, burn, placed
from .grid import Grid, Window
from .ground import cell_size
from .layer import Layer

# Set on a band whose codes only number its text labels, and so mean nothing to a table or to another map.
NUMBERED_LABELS = "NUMBERED_LABELS"

# For rasters that do not say that they hold classes.
MOST_CLASSES = 1000
MOST_SCATTERED_CLASSES = 64

LONGEST_DIRECT_TABLE = 2**16


class Coded(NamedTuple):
    codes: list[float | None]  # one for each value; None where it is null or blank
    legend: dict[float, str]
    from_text: bool

    def band(self, name: str = "") -> Band:
        return Band(name, categorical=True, legend=self.legend, tags={NUMBERED_LABELS: "yes"} if self.from_text else {})


class ClassArea(NamedTuple):
    cells: int
    hectares: float  # on the ground


def code_values(values: Sequence[Any]) -> Coded:
    """Numbers are their own codes, also as text such as "07". Labels count from 1 in sorted order.

    Labels that differ only in case or spaces are one class, named by its commonest spelling.
    """
    counts = Counter(values)
    present = [value for value in counts if tidy(value) and value == value]
    numbers = {value: exact_code(found) for value in present if (found := number(value)) is not None}
    if len(numbers) == len(present):
        legend = {code: code_text(code) for code in sorted(numbers.values())}
        return Coded([numbers.get(value) for value in values], legend, False)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for value in present:
        spellings[folded(value)][tidy(value)] += counts[value]
    serial = {label: float(code) for code, label in enumerate(sorted(spellings), 1)}
    legend = {code: max(sorted(spellings[label]), key=spellings[label].__getitem__) for label, code in serial.items()}
    codes = {value: serial[folded(value)] for value in present}
    return Coded([codes.get(value) for value in values], legend, True)


def numbering(band: Band) -> dict[str, str]:
    """The one tag that a band with the same codes inherits."""
    return {key: value for key, value in band.tags.items() if key == NUMBERED_LABELS}


def categories(job: Job, source: Layer | Features, grid: Grid, name: str) -> Layer:
    """One categorical band on `grid`. A class without a name has its code as its name. Reads the source once."""
    if isinstance(source, Features):
        burning, job = job.split(2, 1)
        layer = _burnt(burning, source, grid)
        present = class_areas(job, layer)
        if not present:
            raise UserError(f"{source.label} covers no cell centre of the working area. Check its extent and its CRS.")
    else:
        source = source.single(name.casefold())
        layer = align(source.described(categorical=True), grid)
        present = _census(job, layer, may_be_continuous=not source.band.categorical)
        if not present:
            raise emptiness_error(job, layer)
    band = layer.band
    return layer.described(
        name=name,
        legend={code: band.class_name(code) for code in present},
        colours={code: band.colours[code] for code in present if code in band.colours},
    )


def by_code(values: Mapping[float, float]) -> Callable[[np.ndarray], np.ndarray]:
    """A function from cells that hold these codes, or NaN, to their values."""
    codes = sorted(values)
    return _indexed(np.array(codes, float), np.array([*(values[code] for code in codes), np.nan], np.float32))


def positions(codes: np.ndarray, cells: np.ndarray) -> np.ndarray:
    """Of each cell's code among the sorted `codes`."""
    return _indexed(codes, np.arange(len(codes) + 1).clip(0, len(codes) - 1))(cells)


def _indexed(codes: np.ndarray, results: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """There is a result for each code, and then one for NaN."""
    # Halfway between codes, so that Float32 rounding cannot matter. NaN sorts after infinity, onto the last result.
    borders = np.append((codes[:-1] + codes[1:]) / 2, np.inf)
    if not len(codes) or codes[0] < 0 or codes[-1] >= LONGEST_DIRECT_TABLE or (codes % 1).any():
        return lambda cells: results[np.searchsorted(borders, cells)]
    # Indexing is several times quicker than searching. fmin sends NaN to the end.
    table = results[np.searchsorted(borders, np.append(np.arange(codes[-1] + 1), np.nan))]
    return lambda cells: table.take(np.fmin(cells, len(table) - 1).astype(np.intp), mode="clip")


def default_name(source: Layer | Features) -> str:
    return source.field.lower() if isinstance(source, Features) else source.band.name


def class_areas(job: Job, classes: Layer) -> dict[float, ClassArea]:
    """By code, in rising order."""
    return _census(job, classes, may_be_continuous=False)


def _burnt(job: Job, features: Features, grid: Grid) -> Layer:
    label, field = features.label, features.field
    if not field:
        raise UserError(f"{label} is a vector layer. Choose the field that holds its classes.")
    coded = code_values(features.values)
    geometries = placed(job, features, grid.crs)
    if not any(geometry.GetDimension() == 2 for geometry in geometries.values()):
        raise UserError(f"{label} has points or lines where polygons are expected. Give a polygon layer.")
    shapes = [(geometry, code) for index, geometry in geometries.items() if (code := coded.codes[index]) is not None]
    if not shapes:
        raise UserError(f"{label} has no value in the field '{field}'. Choose the field that holds its classes.")
    if skipped := len(geometries) - len(shapes):
        job.warn(f"{label}: skipped {skipped:,} feature(s) without a value in '{field}'.")
    return burn(job, label, grid, coded.band(), shapes)


def _census(job: Job, layer: Layer, may_be_continuous: bool) -> dict[float, ClassArea]:
    def count(window: Window, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
        values = cells.ravel()
        # Classes lie in runs along a row, and sorting the runs is much quicker than sorting the cells.
        bits = values.view(f"u{values.itemsize}")  # by which NaN equals NaN
        starts = np.flatnonzero(np.concatenate([[True], bits[1:] != bits[:-1]]))
        valid = ~np.isnan(firsts := values[starts])
        codes, which = np.unique(firsts[valid], return_inverse=True)
        counts = np.bincount(which, np.diff(starts, append=len(values))[valid])
        hectares = cell_size(layer.grid, window).hectares
        if np.ndim(hectares):
            areas = np.bincount(which, np.add.reduceat(hectares.ravel(), starts, dtype=np.float64)[valid])
            return codes, counts, areas, len(which)
        return codes, counts, counts * hectares, len(which)

    totals: dict[float, ClassArea] = {}
    runs = 0
    for codes, counts, areas, block_runs in scan(job, layer, count):
        runs += block_runs
        if may_be_continuous and max(len(codes), len(totals)) > MOST_CLASSES:
            raise _continuous_error(layer, f"over {MOST_CLASSES:,}")
        for code, cells, hectares in zip(map(exact_code, codes), counts.tolist(), areas.tolist()):
            before = totals.get(code, ClassArea(0, 0.0))
            totals[code] = ClassArea(before.cells + int(cells), before.hectares + hectares)
    scattered = 2 * runs > sum(area.cells for area in totals.values())
    if may_be_continuous and len(totals) > (MOST_SCATTERED_CLASSES if scattered else MOST_CLASSES):
        raise _continuous_error(layer, f"{len(totals):,}")
    return dict(sorted(totals.items()))


def _continuous_error(layer: Layer, count: str) -> UserError:
    return UserError(
        f"{layer.label} has {count} different values, so it is a continuous raster and not a map of classes. "
        "Give a class map, or group the values first with Reclassify by table."
    )
