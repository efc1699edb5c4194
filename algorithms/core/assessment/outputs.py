"""Writes the maps of every date in one pass, and adds them up over the cells that all dates share."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..change_detection.cover_state import StateBand
from ..erosion.usle import soil_loss
from ..errors import listing
from ..job import Job
from ..raster.engine import emptiness_error, stack
from ..raster.grid import Window
from ..raster.layer import Layer
from ..raster.tally import Sums, Tally
from ..raster.writer import write_split
from ..report.figures import ClassThumbnail, Thumbnail
from ..tables.writing import seven_digits, write_csv
from .study import LOOKUP, CoverSeries, Study

SUMMARY_HEADER = ("date", "zone", "area_ha", "mean_c", "mean_loss_t_ha_yr", "total_loss_t_yr", "observed_percent")


class Row(NamedTuple):
    """Under `SUMMARY_HEADER`. The figures are NaN for a zone with no valid cell."""

    date: str
    zone: str
    hectares: float
    mean_c: float
    mean_loss: float
    total_loss: float
    observed_percent: float  # of `hectares`, that the date's own scene shows


class OutputMap(NamedTuple):
    layer: Layer
    path: Path
    thumbnail: Thumbnail


class DateMaps(NamedTuple):
    c: OutputMap
    loss: OutputMap
    change: OutputMap | None  # where the method detects change


@dataclass(frozen=True)
class Outputs:
    maps: dict[str, DateMaps]
    rows: dict[str, list[Row]]  # by date, the whole area first


def write_outputs(job: Job, study: Study, ls: Layer, lookup: Layer, series: CoverSeries, directory: Path) -> Outputs:
    """Write each date's maps and summary.csv to `directory`. `lookup` is the C of the land-cover map."""
    grid = study.grid

    def plan_maps(date: str, c: Layer) -> DateMaps:
        loss = soil_loss(grid, study.r_by_date.get(date, study.r), study.k, ls, c, study.p)
        change = series.states[date].select(StateBand.CHANGE_TYPE) if date in series.states else None
        return DateMaps(
            OutputMap(c, directory / f"c_{date}.tif", Thumbnail(grid)),
            OutputMap(loss, directory / f"soil_loss_{date}.tif", Thumbnail(grid)),
            OutputMap(change, directory / f"change_{date}.tif", ClassThumbnail(grid)) if change else None,
        )

    maps = {date: plan_maps(date, c) for date, c in {LOOKUP: lookup, **series.by_date}.items()}
    summed_maps = [output for date_maps in maps.values() for output in (date_maps.c, date_maps.loss)]
    all_maps = summed_maps + [date_maps.change for date_maps in maps.values() if date_maps.change]
    all_bands = stack([output.layer for output in all_maps])
    tally = Tally(grid, study.zones, same_cells=True)

    def observe(window: Window, cells: np.ndarray) -> tuple[Any, list[Any]]:
        is_observed = [~np.isnan(layer.read(window)) for layer in series.visibility.values()]
        sums = tally.observe(window, np.concatenate([cells[: len(summed_maps)], *is_observed]))
        return sums, [output.thumbnail.reduce(window, band) for output, band in zip(all_maps, cells)]

    blocks = write_split(job, all_bands, [(output.path, [index]) for index, output in enumerate(all_maps)], observe)
    for _, parts in blocks:
        for output, part in zip(all_maps, parts):
            output.thumbnail.add(*part)
    zone_sums = tally.add_up(block for block, _ in blocks)
    if not zone_sums[0].hectares[0]:
        raise emptiness_error(job, replace(all_bands, label="the set of dates"))

    def build_row(date_index: int, date: str, sums: Sums) -> Row:
        hectares = sums.hectares[0]
        if not hectares:
            return Row(date, sums.zone, hectares, *[np.nan] * 4)
        c_total, loss_total = sums.totals[2 * date_index : 2 * date_index + 2]
        observed_hectares = dict(zip(series.visibility, sums.totals[len(summed_maps) :])).get(date, hectares)
        means = c_total / hectares, loss_total / hectares
        return Row(date, sums.zone, hectares, *means, loss_total, 100 * observed_hectares / hectares)

    rows = {date: [build_row(index, date, sums) for sums in zone_sums] for index, date in enumerate(maps)}
    write_csv(job, directory / "summary.csv", SUMMARY_HEADER, map(_rounded, chain.from_iterable(rows.values())))
    paths = {output.path for output in all_maps}
    if others := sorted(path.name for path in directory.glob("soil_loss_*.tif") if path not in paths):
        job.warn(f"The folder also holds maps of an earlier run, which are kept as they were: {listing(others)}.")
    return Outputs(maps, rows)


def _rounded(row: Row) -> list[Any]:
    return [row.date, row.zone, *map(seven_digits, row[2:])]
