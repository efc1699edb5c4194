"""Observed change as a map and as tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..raster.band import FORMULA, Band
from ..raster.engine import cellwise
from ..raster.layer import Layer
from ..tables.writing import seven_digits
from .transitions import ClassMaps, Transitions, scaled

UNCHANGED_COLOUR = "#e8e8e8"
LARGEST_PAIRED_CODE = 999  # two of these still make a number that Float32 holds exactly
PAIR_COLUMNS = ("from", "to", "cells", "area_ha", "probability", "ha_per_year", "yearly_probability")
CLASS_COLUMNS = ("class", "earlier_ha", "later_ha", "loss_ha", "gain_ha", "net_ha", "net_ha_per_year", "yearly_rate")


@dataclass(frozen=True)
class Summary:
    names: Sequence[str]
    found: Transitions
    years: float  # NaN where unknown, which leaves the yearly figures undefined

    @property
    def changed_hectares(self) -> float:
        return float(self.found.hectares[~np.eye(len(self.names), dtype=bool)].sum())

    @property
    def changed_share(self) -> float:
        return self.changed_hectares / float(self.found.hectares.sum())

    @property
    def yearly_probabilities(self) -> np.ndarray:
        observed = self.found.probabilities
        return np.full_like(observed, np.nan) if np.isnan(self.years) else scaled(observed, 1 / self.years)

    def pair_rows(self) -> list[list[Any]]:
        cells, hectares = self.found.cells, self.found.hectares
        figures = np.stack([hectares, self.found.probabilities, hectares / self.years, self.yearly_probabilities], -1)
        return [
            [self.names[row], self.names[col], int(cells[row, col]), *map(seven_digits, figures[row, col])]
            for row, col in np.ndindex(cells.shape)
        ]

    def class_figures(self) -> np.ndarray:
        """A row for each class, with the numbers of `CLASS_COLUMNS`."""
        hectares = self.found.hectares
        earlier, later, kept = hectares.sum(axis=1), hectares.sum(axis=0), hectares.diagonal()
        growth = np.divide(later, earlier, out=np.full(len(kept), np.nan), where=earlier > 0)
        rate = np.where(np.isnan(self.years), np.nan, growth ** (1 / self.years) - 1)
        net = later - earlier
        return np.column_stack([earlier, later, earlier - kept, later - kept, net, net / self.years, rate])

    def class_rows(self) -> list[list[Any]]:
        return [[name, *map(seven_digits, row)] for name, row in zip(self.names, self.class_figures())]


def change_map(maps: ClassMaps, found: Transitions) -> Layer:
    """0 where nothing changed, and elsewhere the two codes side by side: 102 from class 1 to class 2."""
    codes, names = maps.codes, maps.names
    readable = (codes == np.rint(codes)).all() and codes[0] >= 0 and codes[-1] <= LARGEST_PAIRED_CODE
    numbers = codes if readable else np.arange(1.0, len(codes) + 1)
    factor = max(100, 10 ** len(str(int(numbers[-1]))))
    table = numbers[:, None] * factor + numbers
    np.fill_diagonal(table, 0)
    legend = {float(table[a, b]): f"{names[a]} to {names[b]}" for a, b in np.argwhere(found.cells) if a != b}
    term = "code" if readable else "rank of the code"
    band = Band(
        "transition",
        categorical=True,
        legend={0.0: "No change", **legend},
        colours={0.0: UNCHANGED_COLOUR},
        tags={FORMULA: f"{factor} x earlier {term} + later {term}; 0 where unchanged"},
    )
    return cellwise(lambda *dates: table[tuple(np.nan_to_num(dates).astype(np.intp))], maps.places, [band])
