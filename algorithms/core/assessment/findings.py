"""What the report says beyond the totals: how sure they are, and where they come from."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..change_detection.cover_state import ChangeType, StateBand
from ..erosion.usle import soil_loss
from ..job import Job
from ..learning.blocks import default_block_size
from ..raster.engine import stack
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.stretches import Stretches
from ..raster.tally import BlockSums, Sums, Tally
from ..raster.zones import Zones, zones
from .study import CoverSeries, Study

NORMAL_95 = 1.96


class Change(NamedTuple):
    """From the reference date, in t/yr, with the same R on both dates."""

    tonnes: float
    noise: float  # NaN where the method cannot tell

    @property
    def is_clear(self) -> bool:
        return abs(self.tonnes) > self.noise


class ClassShare(NamedTuple):
    """Fractions of the whole area's hectares and tonnes."""

    name: str
    area: float  # on the latest date
    mapped_loss: float
    latest_loss: float


class ChangeTotal(NamedTuple):
    hectares: float
    tonnes: float  # t/yr more than as mapped, with the same R


@dataclass(frozen=True)
class Findings:
    map_margin: float  # as a fraction of the total; 0 where the method has no model of the map's date
    changes: dict[str, Change]
    totals: dict[str, float]  # by date, with the same R
    classes: list[ClassShare]  # largest loss first
    modelled: list[float]  # t/yr from the paper's forest, for the whole area and each zone; empty for other methods
    by_formula: dict[str, float]  # t/yr of the land-cover map for each LS formula
    by_change_type: dict[str, dict[ChangeType, ChangeTotal]]  # by date; empty where the method detects no change

    def margin(self, date: str) -> float:
        """Half the interval, as a share of that date's total."""
        noise = self.changes[date].noise if date in self.changes else 0
        total = self.totals[date]
        return math.hypot(self.map_margin, noise / total if total and noise > 0 else 0)


def compute_findings(
    job: Job, study: Study, class_map: Layer, lookup: Layer, series: CoverSeries, ls: Mapping[str, Layer]
) -> Findings:
    """Sum soil loss by date, class, type of change and LS formula in one pass. `ls` holds a layer for each formula."""
    grid, reference_date, latest_date = study.grid, study.reference_date, study.dates[-1]
    states = {date: state for date, state in series.states.items() if date != reference_date}
    inputs = {
        "lookup": lookup,
        "RKP": soil_loss(grid, study.r, study.k, 1.0, 1.0, study.p),
        **series.by_date,
        **ls,
        **{f"R {date}": r for date, r in study.r_by_date.items() if isinstance(r, Layer)},
    }
    all_inputs = stack(list(inputs.values()))
    mapped_classes, latest_classes = (
        series.states[date].select(StateBand.CLASS) if series.states else class_map
        for date in (reference_date, latest_date)
    )
    tallies = {
        "zone": Tally(grid, study.zones, same_cells=True),
        "mapped class": Tally(grid, zones(job.quiet(), mapped_classes, grid), same_cells=True),
        "latest class": Tally(grid, zones(job.quiet(), latest_classes, grid), same_cells=True),
        "whole": Tally(grid, same_cells=True),
        **({"block": Tally(grid, _build_error_blocks(grid), same_cells=True)} if series.training else {}),
        **{date: Tally(grid, same_cells=True) for date in states},
    }
    reported_types = (ChangeType.DISTURBANCE, ChangeType.CONVERSION, ChangeType.REDEVELOPMENT)

    def sum_block(window: Window) -> dict[str, BlockSums]:
        cells = all_inputs.read(window)
        band = dict(zip(inputs, cells))
        # Dates are compared only over cells that are valid in every input.
        rkp = np.where(np.isnan(cells).any(axis=0), np.float32(np.nan), band["RKP"])
        potential_loss = rkp * band[study.ls.method]  # t/ha/yr at C = 1
        mapped_loss, reference_loss = potential_loss * band["lookup"], potential_loss * band[reference_date]
        terms = {
            "zone": [reference_loss],
            "mapped class": [mapped_loss],
            "latest class": [potential_loss * band[latest_date]],
            "whole": [
                *(potential_loss * band[date] for date in study.dates),
                *(rkp * band[name] * band["lookup"] for name in ls),
            ],
            "block": [reference_loss - mapped_loss],
        }
        sums = {name: tally.observe(window, np.array(terms[name])) for name, tally in tallies.items() if name in terms}
        for date, state in states.items():
            change_types, uncertainty = state.read(window, [StateBand.CHANGE_TYPE, StateBand.C_UNCERTAINTY])
            masks = [change_types == change_type for change_type in reported_types]
            added_loss = potential_loss * band[date] - mapped_loss
            date_terms = [potential_loss * uncertainty, *masks, *(added_loss * mask for mask in masks)]
            sums[date] = tallies[date].observe(window, np.array(date_terms, np.float32))
        return sums

    blocks = list(job.map(sum_block, grid.window.blocks(job.block_size)))
    sums = {name: tally.add_up(block[name] for block in blocks) for name, tally in tallies.items()}
    date_totals, formula_totals = np.split(sums["whole"][0].totals, [len(study.dates)])
    totals = dict(zip(study.dates, date_totals.tolist()))
    noise, by_change_type = {}, {}
    for date in states:
        noise[date], *type_totals = sums[date][0].totals
        hectares, tonnes = type_totals[: len(reported_types)], type_totals[len(reported_types) :]
        by_change_type[date] = dict(zip(reported_types, map(ChangeTotal, hectares, tonnes)))
    block_errors = [block.totals[0] for block in sums.get("block", [])[1:]]
    return Findings(
        map_margin=NORMAL_95 * math.hypot(*block_errors) / (sums["mapped class"][0].totals[0] or math.nan),
        changes={
            date: Change(total - totals[reference_date], noise.get(date, math.nan))
            for date, total in totals.items()
            if date != reference_date
        },
        totals=totals,
        classes=_compute_class_shares(sums["mapped class"], sums["latest class"]),
        modelled=[row.totals[0] for row in sums["zone"]] if series.training else [],
        by_formula=dict(zip(ls, formula_totals.tolist())),
        by_change_type=by_change_type,
    )


def _compute_class_shares(mapped: list[Sums], latest: list[Sums]) -> list[ClassShare]:
    """Join the sums by mapped class and by latest class. Each list starts with the whole area."""
    mapped_total, latest_total = (rows[0].totals[0] or math.nan for rows in (mapped, latest))
    mapped_losses = {row.zone: row.totals[0] / mapped_total for row in mapped[1:]}
    latest_rows = {
        row.zone: (row.hectares[0] / latest[0].hectares[0], row.totals[0] / latest_total) for row in latest[1:]
    }
    shares = []
    for name in {**mapped_losses, **latest_rows}:
        area, latest_loss = latest_rows.get(name, (0.0, 0.0))
        shares.append(ClassShare(name, area, mapped_losses.get(name, 0.0), latest_loss))
    return sorted(shares, key=lambda share: -share.latest_loss)


def _build_error_blocks(grid: Grid) -> Zones:
    """Squares whose errors are taken as independent."""
    size = default_block_size(grid.width * grid.height)
    across, down = (-(-cells // size) for cells in (grid.width, grid.height))

    def fractions(window: Window) -> Stretches:
        block = (window.rows[:, None] // size * across + window.cols // size).ravel()
        return Stretches.of_cells(block, np.arange(block.size), np.ones(block.size))

    return Zones(grid, tuple(map(str, range(across * down))), fractions)
