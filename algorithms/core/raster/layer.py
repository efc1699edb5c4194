"""A raster that is read or computed one window at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import UserError
from .band import ACQUISITION, Band
from .grid import Grid, Window

Source = Callable[[Window, Sequence[int]], np.ndarray]


@dataclass(frozen=True, eq=False)
class Layer:
    """Cells are floats with scale and offset applied, and NaN where missing.

    They are float32, or float64 from files that need it. Any thread may read, and owns the array it gets.
    """

    label: str  # how messages name the layer
    grid: Grid
    bands: tuple[Band, ...]
    source: Source  # the given bands for a window inside the grid
    inputs: tuple[Layer, ...] = ()  # on the same grid; traced to explain an empty result

    def read(self, window: Window, picks: Sequence[int] | None = None) -> np.ndarray:
        """An array of (band, row, column). The window may reach outside the grid."""
        picks = range(len(self.bands)) if picks is None else picks
        inside = window.within(self.grid.window)
        if inside == window:
            return self.source(window, picks)
        if inside is None:
            return np.full((len(picks), *window.shape), np.nan, np.float32)
        part = self.source(inside, picks)
        cells = np.full((len(picks), *window.shape), np.nan, part.dtype)
        cells[(slice(None), *inside.shifted(-window.row, -window.col).slices)] = part
        return cells

    @property
    def band(self) -> Band:
        return self.bands[0]

    @property
    def names(self) -> list[str]:
        return [band.name for band in self.bands]

    @property
    def acquisition(self) -> dict[str, str]:
        """The date and sun angles, to hand on to results."""
        return {key: band.tags[key] for band in reversed(self.bands) for key in ACQUISITION if key in band.tags}

    def select(self, *indexes: int) -> Layer:
        return replace(
            self,
            bands=tuple(self.bands[index] for index in indexes),
            source=lambda window, picks: self.source(window, [indexes[pick] for pick in picks]),
        )

    def single(self, *preferred: str) -> Layer:
        """The only band, or the one with a preferred name."""
        if len(self.bands) == 1:
            return self
        for index, name in enumerate(self.names):
            if name.casefold() in preferred:
                return self.select(index)
        raise UserError(f"{self.label} has {len(self.bands)} bands where one is expected. Give a single-band raster.")

    def described(self, **changes: Any) -> Layer:
        """The same cells, with these `Band` fields changed on every band."""
        return replace(self, bands=tuple(replace(band, **changes) for band in self.bands))


def extremes(cells: np.ndarray) -> tuple[float, float]:
    """The least and the greatest, or NaN if all are missing. Far quicker than comparing each cell with a bound."""
    if not np.isnan(least := cells.min()):
        return float(least), float(cells.max())
    with np.errstate(invalid="ignore"):
        cells = cells * 1  # fmin can stumble over a signalling NaN, and arithmetic makes it a quiet one
    return float(np.fmin.reduce(cells, axis=None)), float(np.fmax.reduce(cells, axis=None))


def constant(label: str, grid: Grid, band: Band, value: float) -> Layer:
    return Layer(label, grid, (band,), lambda window, picks: np.full((len(picks), *window.shape), value, np.float32))


def from_array(label: str, grid: Grid, bands: Sequence[Band], array: np.ndarray, nodata: float = np.nan) -> Layer:
    """A whole-grid array of (row, column) or (band, row, column)."""
    cells = array.reshape(len(bands), *grid.shape)

    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        values = np.array([cells[pick][window.slices] for pick in picks], np.result_type(cells.dtype, np.float32))
        if not np.isnan(nodata):
            np.copyto(values, np.nan, where=values == nodata)
        return values

    return Layer(label, grid, tuple(bands), source)
