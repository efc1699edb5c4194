"""Soil loss by zone and date: area, mean, percentiles, tonnes, severity classes and rank."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import DATE, code_text
from ..raster.engine import emptiness_error, scan
from ..raster.grid import Window
from ..raster.ground import cell_size
from ..raster.layer import Layer
from ..raster.naming import file_stem
from ..raster.percentiles import Block, Percentiles
from ..raster.recent import remembered_if_small
from ..raster.stretches import Stretches
from ..raster.zones import Zones, with_whole_area
from ..tables.writing import rounded
from .loss_input import check_loss_bands, check_loss_cells

MOST_NUMBERS = 20  # breaks, or percentiles
MEAN, TOTAL = "mean_loss_t_ha_yr", "total_loss_t_yr"


Row = tuple[Any, ...]


class Figures(NamedTuple):
    columns: dict[str, type]
    rows: Sequence[Sequence[Any]]


@dataclass(frozen=True)
class Measures:
    breaks: Sequence[float]
    tolerable: float
    percentiles: Sequence[float]

    def __post_init__(self) -> None:
        for name, numbers in (("BREAKS", self.breaks), ("PERCENTILES", self.percentiles)):
            if len(numbers) > MOST_NUMBERS:
                raise UserError(f"{name} has {len(numbers)} numbers. Give at most {MOST_NUMBERS}.")
            if len(set(map(code_text, numbers))) < len(numbers):
                raise UserError(f"{name} is {listing(map(code_text, numbers))}. Give each number once.")
        if not self.breaks or self.breaks[0] < 0 or list(self.breaks) != sorted(self.breaks):
            raise UserError(
                f"BREAKS is '{listing(map(code_text, self.breaks))}'. Give rising losses from 0 up, such as 5; 10."
            )
        if wrong := [number for number in self.percentiles if not 0 <= number <= 100]:
            raise UserError(f"PERCENTILES has {wrong[0]:g}. Give numbers from 0 to 100, such as 50; 90.")

    @property
    def columns(self) -> dict[str, type]:
        ends = [_word(number) for number in self.breaks]
        classes = [
            f"ha_upto_{ends[0]}",
            *(f"ha_{a}_to_{b}" for a, b in itertools.pairwise(ends)),
            f"ha_over_{ends[-1]}",
        ]
        numbers = [
            *("area_ha", "missing_ha", MEAN, TOTAL),
            *(f"p{_word(number)}_t_ha_yr" for number in self.percentiles),
            *classes,
            *("above_tolerable_ha", "above_tolerable_pct", "excess_t_yr"),
        ]
        return {**dict.fromkeys(numbers, float), "rank": int, "rank_total": int}


def by_date(rasters: Sequence[Layer]) -> dict[str, Layer]:
    """Every band under its date, or else its file's name. In order of date where all have one."""
    found = []
    for raster in rasters:
        check_loss_bands(raster)
        for index, band in enumerate(raster.bands):
            name = file_stem(raster) or raster.label
            name += f" {band.name or index + 1}" if len(raster.bands) > 1 else ""
            found.append((band.tags.get(DATE, "")[:10], name, raster.select(index)))
    if all(date for date, _, _ in found):
        found.sort(key=lambda item: item[0])
    dates, result = [date for date, _, _ in found], {}
    for number, (date, name, layer) in enumerate(found, 1):
        title = date if date and dates.count(date) == 1 else f"{date} {name}".strip()
        result[f"{title} ({number})" if title in result else title] = layer
    return result


def summarise(job: Job, loss: Layer, zones: Zones | None, measures: Measures) -> dict[str, Row]:
    """A row under `measures.columns` for the whole area, and for each zone."""
    loss = remembered_if_small(loss)
    # The whole area is kept apart from the zones, so that neither's passes carry the other's cells.
    parts = with_whole_area(loss.grid, zones)
    names = [name for part in parts for name in part.names]
    orders = [Percentiles(len(part.names), [number / 100 for number in measures.percentiles]) for part in parts]
    breaks, tolerable = np.array(measures.breaks, np.float32), np.float32(measures.tolerable)

    def cells_of(window: Window) -> np.ndarray:
        return loss.read(window)[0].ravel().astype(np.float32, copy=False)

    def read(part: Zones, window: Window) -> tuple[Stretches, np.ndarray]:
        return part.hectares(window), cells_of(window)

    def measure(window: Window) -> list[tuple[Block, np.ndarray, np.ndarray]]:
        check_loss_cells(loss.label, cells := cells_of(window))
        found = []
        for part, order in zip(parts, orders):
            stretches = part.hectares(window)
            found.append((order.measure(window, stretches, cells), *_sums(stretches, cells, breaks, tolerable)))
        return found

    adding, *ordering = job.split(len(parts), *[2] * len(parts))
    tables = [np.zeros((5 + len(breaks), len(part.names))) for part in parts]
    for found in adding.map(measure, loss.grid.window.blocks(job.block_size)):
        for order, table, (block, present, sums) in zip(orders, tables, found):
            order.add(block)
            table[:, present] += sums
    area, (missing, total, above, excess, *by_class) = np.concatenate([o.weights for o in orders]), np.hstack(tables)
    if not area[0]:
        raise emptiness_error(job, loss)
    if missing[0] and _is_clipped(loss):
        missing[0] = _measure_enclosed_nodata(job.quiet(), loss)
    levels = np.vstack(
        [order.finish(stage, partial(read, part)) for stage, part, order in zip(ordering, parts, orders)]
    )
    known = np.where(area > 0, 1, np.nan)  # no valid cell is not the same as no loss
    figures = [total / (area * known), total, *levels.T, *by_class, above, 100 * above / (area * known), excess]
    columns = [rounded(area), rounded(missing), *(rounded(figure * known) for figure in figures)]
    return dict(zip(names, zip(*columns, ranks(columns[2]), ranks(columns[3]))))


def _is_clipped(loss: Layer) -> bool:
    """Return whether at least three corners are NoData, as after clipping to a watershed or reprojecting."""
    corners = itertools.product((0, loss.grid.height - 1), (0, loss.grid.width - 1))
    return sum(bool(np.isnan(loss.read(Window(row, col, 1, 1))).all()) for row, col in corners) >= 3


def _measure_enclosed_nodata(job: Job, loss: Layer) -> float:
    """Return the hectares of NoData inside the study area, which leaves out the margin around a clipped raster."""
    from scipy.ndimage import label

    is_missing = np.ones((loss.grid.height + 2, loss.grid.width + 2), bool)
    for window, mask in scan(job, loss, lambda window, cells: (window, np.isnan(cells[0]))):
        is_missing[window.shifted(1, 1).slices] = mask
    is_enclosed = label(is_missing)[0][1:-1, 1:-1] > 1  # the first region is the one that surrounds the raster
    blocks = loss.grid.window.blocks(job.block_size)
    return sum(float(np.sum(is_enclosed[block.slices] * cell_size(loss.grid, block).hectares)) for block in blocks)


def _sums(
    stretches: Stretches, cells: np.ndarray, breaks: np.ndarray, tolerable: np.float32
) -> tuple[np.ndarray, np.ndarray]:
    """The zones that are present. For each: hectares missing, tonnes, hectares and tonnes too many, and the classes."""
    present, stretches = stretches.renumbered()
    values = stretches.gather(cells)
    missing = np.isnan(values)
    known = np.where(missing, np.float32(0), values) if missing.any() else values
    # Counted by stretch in whole numbers, so that an empty class is exactly 0.
    gaps = stretches.add_up(missing)
    over = [stretches.size - gaps, *(stretches.add_up(values > limit) for limit in breaks), 0]
    sums = [
        gaps,
        *map(stretches.add_up, (known, known > tolerable, (known - tolerable).clip(0, np.inf))),
        *(more - fewer for more, fewer in itertools.pairwise(over)),
    ]
    return present, np.array([stretches.weighted(row, len(present)) for row in sums])


def long_table(results: dict[str, dict[str, Row]], measures: Measures) -> Figures:
    rows = [(date, zone, *row) for date, result in results.items() for zone, row in result.items()]
    return Figures({"date": str, "zone": str, **measures.columns}, rows)


def wide_table(results: dict[str, dict[str, Row]], measures: Measures, names: Sequence[str]) -> Figures:
    """A row for each zone: all figures of the last date, then the mean and tonnes of each date if there are several."""
    columns = {"date": str, "zone": str, **measures.columns}
    last, blank = list(results)[-1], (None,) * len(measures.columns)
    rows = [(last, name, *results[last].get(name, blank)) for name in names]
    for number, (date, result) in enumerate(results.items() if len(results) > 1 else (), 1):
        word = re.sub(r"\W+", "_", date).strip("_").lower()
        word += f"_{number}" if f"mean_{word}" in columns or f"total_{word}" in columns else ""
        columns.update({f"mean_{word}": float, f"total_{word}": float})
        rows = [row + result.get(name, blank)[2:4] for name, row in zip(names, rows)]
    return Figures(columns, rows)


def ranks(values: Sequence[float | None]) -> list[int | None]:
    """1 for the greatest, and equal for equals. The first value is the whole area's, which has no rank."""
    falling = -np.array(values[1:], float)
    places = np.searchsorted(np.sort(falling), falling) + 1
    return [None, *(None if value is None else place for value, place in zip(values[1:], places.tolist()))]


def _word(number: float) -> str:
    return code_text(number).replace(".", "_")
