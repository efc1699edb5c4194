"""Links the detections of several dates, so that a cell's state persists while it is hidden."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..job import Job
from ..raster.band import Band
from ..raster.engine import blockwise, stack
from ..raster.grid import Window
from ..raster.layer import Layer
from ..raster.writer import stored
from .cover_state import StateBand, is_changed
from .dates import measure_interval

# A change that the next clear date contradicts was cloud or noise, if it cannot have been undone in between.
MIN_REGROWTH_DAYS = 100  # for a rise in C; a confirmed change also lasts this long
MIN_REVERSAL_DAYS = 3 * 365  # for building or afforestation
CONTRADICTION_MAX_PROBABILITY = 0.25
# A cell that is changed on two dates this close was so in between, when a green crop made it look unchanged.
MAX_GAP_DAYS = 400


def link_states(job: Job, states: Mapping[str, Layer], reference_date: str) -> dict[str, Layer]:
    """Return each date's state after linking. `states` is in order of time, and includes `reference_date`.

    States are carried away from the map's date: forwards to later dates, and backwards to earlier ones.
    """
    dates, layers = list(states), list(states.values())
    reference_index = dates.index(reference_date)
    branches = [list(range(reference_index + 1, len(dates))), list(range(reference_index - 1, -1, -1))]
    if max(map(len, branches)) < 2:
        return dict(states)
    days = np.array([[measure_interval(first, second).days for second in dates] for first in dates], float)

    def select_sources(window: Window, reference_c: np.ndarray) -> np.ndarray:
        sources = np.full((len(dates), *window.shape), reference_index, np.float32)
        for branch in filter(None, branches):
            bands = [StateBand.CHANGE_TYPE, StateBand.PROBABILITY, StateBand.C]
            change_types, probabilities, c = np.stack([layers[index].read(window, bands) for index in branch], axis=1)
            changed = is_changed(change_types)
            sources[branch] = np.reshape(branch, (-1, 1, 1))
            rows, cols = np.nonzero(changed.any(axis=0))
            positions = _link_branch(
                changed[:, rows, cols],
                probabilities[:, rows, cols],
                c[:, rows, cols] < reference_c[0, rows, cols],
                days[np.ix_(branch, branch)],
            )
            sources[np.reshape(branch, (-1, 1)), rows, cols] = np.take(branch, positions)
        return sources

    source_band = Band("source", categorical=True, legend=dict(enumerate(dates)))
    reference_c = layers[reference_index].select(StateBand.C)
    sources = stored(job, blockwise(select_sources, stack([reference_c]), [source_band] * len(dates)))
    return {date: _gather_state(layers, index, sources.select(index)) for index, date in enumerate(dates)}


def _link_branch(changed: np.ndarray, probabilities: np.ndarray, lowers_c: np.ndarray, days: np.ndarray) -> np.ndarray:
    """Return the date index whose state each date takes, shape (n_dates, n_cells) like the first three arguments.

    Dates run away from the map's date. `probabilities` is NaN where hidden, and `days` holds the interval between each
    pair of dates, NaN where unknown.
    """
    date_count, cell_count = changed.shape
    cell_indices = np.arange(cell_count)
    is_observed = ~np.isnan(probabilities)
    sources = np.repeat(np.arange(date_count)[:, None], cell_count, axis=1)

    is_confirmed, was_changed = changed.copy(), np.zeros(cell_count, bool)
    for index, following in enumerate(_find_next(is_observed)):
        max_days = np.where(lowers_c[index], MIN_REVERSAL_DAYS, MIN_REGROWTH_DAYS)
        is_contradicted = (
            changed[index]
            & ~was_changed
            & (following >= 0)
            & (days[index, following] <= max_days)
            & (probabilities[following, cell_indices] < CONTRADICTION_MAX_PROBABILITY)
        )
        is_confirmed[index] &= ~is_contradicted
        sources[index, is_contradicted] = following[is_contradicted]
        was_changed = np.where(is_observed[index], is_confirmed[index], was_changed)

    last_changed = np.full(cell_count, -1)
    for index, next_changed in enumerate(_find_next(is_confirmed)):
        is_gap = (next_changed >= 0) & (days[last_changed, next_changed] <= MAX_GAP_DAYS)
        is_gap |= days[last_changed, index] <= MIN_REGROWTH_DAYS
        is_carried = (last_changed >= 0) & ~is_confirmed[index] & (~is_observed[index] | is_gap)
        sources[index, is_carried] = last_changed[is_carried]
        last_changed = np.where(is_confirmed[index], index, np.where(is_carried, last_changed, -1))
    return sources


def _find_next(mask: np.ndarray) -> np.ndarray:
    """Return, for each element of `mask`, the next later row index at which its column is True, or -1."""
    next_indices = np.full(mask.shape, -1)
    for index in range(len(mask) - 2, -1, -1):
        next_indices[index] = np.where(mask[index + 1], index + 1, next_indices[index + 1])
    return next_indices


def _gather_state(layers: Sequence[Layer], date_index: int, sources: Layer) -> Layer:
    """Return the state of `layers[date_index]`, with each cell taken from the layer that `sources` names."""

    def read_block(window: Window, band_indices: Sequence[int]) -> np.ndarray:
        cells, source_indices = layers[date_index].read(window, band_indices), sources.read(window)[0]
        for source_index in np.unique(source_indices[source_indices != date_index]).astype(int):
            np.copyto(cells, layers[source_index].read(window, band_indices), where=source_indices == source_index)
        return cells

    return replace(layers[date_index], source=read_block)
