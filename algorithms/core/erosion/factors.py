"""The five USLE factors: their units, their ranges, and their way onto the working grid."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..errors import UserError
from ..imagery.spectral import OPTICAL
from ..job import Job
from ..physical_limits import MAX_FACTOR_VALUES
from ..raster.band import FORMULA, Band
from ..raster.engine import blockwise, cellwise, surveyed
from ..raster.grid import Grid, Window
from ..raster.ground import central_cell_size
from ..raster.layer import Layer, extremes
from ..raster.overlay import area_mean

Factor = Layer | float

SYMBOLS = ("R", "K", "LS", "C", "P")
SI, US = UNIT_SYSTEMS = ("si", "us")
SYSTEM_NAMES = {SI: "SI", US: "US customary"}
SI_UNITS = {"R": "MJ mm/(ha h yr)", "K": "t ha h/(ha MJ mm)"}
US_TO_SI = {"R": 17.02, "K": 0.1317}  # Agriculture Handbook 703, appendix A, as given in the InVEST guide
UNIT_WORDS = {SI: ("mj",), US: ("acre", "tonf")}
WET_CLIMATE_ADVICE = (
    "If it comes from rainfall, check that this is in mm, and choose a relation fitted in a wet climate, such as lo."
)
ROUNDING = 1e-6  # another program's C of 1.0000001 is 1


# Names that our own results give their bands. A factor raster with another factor's name is in the wrong parameter.
KNOWN_BAND_NAMES = ("r", "k", "ls", "c", "p", "soil_loss", "avoided", "elevation", "slope", "change", *OPTICAL, "ndvi")
FRACTION_ADVICE = "Divide per cent by 100, and turn class codes into values with a look-up table."
# For a value above MAX_FACTOR_VALUES.
ADVICE = {
    ("R", SI): "No climate is that erosive. Check its units and its nodata value.",
    ("R", US): "No climate is that erosive, so it is probably SI: set R_UNITS to 'si'.",
    ("K", SI): "No soil is that erodible, so it is probably US customary: set K_UNITS to 'us'.",
    ("K", US): "No soil is that erodible. Check its units and its nodata value.",
}
# For the greatest value in the area.
USUAL_RANGES = {("R", SI): (100, 50_000), ("R", US): (0, 2_000), ("K", SI): (0, 0.099), ("K", US): (0.07, 0.76)}


class Limits(NamedTuple):
    highest: float
    usual: tuple[float, float]


LIMITS = {key: Limits(maximum, USUAL_RANGES.get(key, (0, maximum))) for key, maximum in MAX_FACTOR_VALUES.items()}


def working_grid(factors: Mapping[str, Factor]) -> Grid:
    """That of LS, which cannot be resampled without loss, or else of C, or else the finest."""
    grids = {symbol: factor.grid for symbol, factor in factors.items() if isinstance(factor, Layer)}
    if not grids:
        raise UserError("Every factor is a number, so there is no grid to map. Give at least one as a raster.")
    return grids.get("LS") or grids.get("C") or min(grids.values(), key=lambda grid: central_cell_size(grid).area)


def on_grid(symbol: str, factor: Factor, grid: Grid, units: str = SI, name: str = "") -> Factor:
    """A raster's cells are checked as they are read, before averaging can hide a wrong one. `name` is a number's."""
    if not isinstance(factor, Layer):
        return float(_checked(np.array([factor], float), name or f"{symbol}_VALUE", symbol, units)[0])
    layer = factor.single(symbol.lower())
    if (band_name := layer.band.name.casefold()) != symbol.lower() and band_name in KNOWN_BAND_NAMES:
        raise UserError(
            f"{layer.label} has the band '{layer.band.name}', so it is not {symbol}. Give a raster of {symbol}."
        )

    def source(window: Window, picks: Sequence[int]) -> np.ndarray:
        return _checked(layer.source(window, picks), layer.label, symbol, units)

    return area_mean(replace(layer, source=source), grid)


def fill_practice(factor: Factor, grid: Grid) -> Factor:
    """Return P checked and on `grid`, with 1 wherever `factor` maps no practice."""
    if not isinstance(factor, Layer):
        return on_grid("P", factor, grid)

    def fill_nodata(layer: Layer) -> Layer:
        return blockwise(lambda _, cells: np.where(np.isnan(cells), 1, cells), layer, layer.bands)

    # Before averaging for the cells on a practice's edge, and after it for those beyond the raster.
    averaged = on_grid("P", fill_nodata(factor.single("p")), grid)
    return fill_nodata(averaged) if isinstance(averaged, Layer) else averaged


def in_si(job: Job, symbol: str, factor: Factor, grid: Grid, units: str = SI, name: str = "") -> Factor:
    """A factor on the grid in SI units. The units of R and K are judged by their greatest value."""
    factor = on_grid(symbol, factor, grid, units, name)
    if symbol not in SI_UNITS:
        return factor
    scale = US_TO_SI[symbol] if units == US else 1.0
    if not isinstance(factor, Layer):
        _warn_if_unusual(job, f"{name or symbol + '_VALUE'} is", factor, symbol, units)
        return factor * scale
    _refuse_other_stated_units(factor, symbol, units)
    subject = f"The greatest value of {factor.label} is"
    factor = surveyed(
        job,
        factor,
        lambda _, cells: np.fmax.reduce(cells, axis=None),
        lambda greatest: _warn_if_unusual(job, subject, float(np.fmax.reduce(greatest)), symbol, units),
    )
    tags = {key: text for key, text in factor.band.tags.items() if key == FORMULA and scale == 1}
    band = Band(symbol.lower(), SI_UNITS[symbol], tags=tags)
    return replace(factor, bands=(band,)) if scale == 1 else cellwise(lambda cells: cells * scale, factor, [band])


def _checked(values: np.ndarray, label: str, symbol: str, units: str) -> np.ndarray:
    highest, advice = LIMITS[symbol, units].highest, ADVICE.get((symbol, units), FRACTION_ADVICE)
    least, greatest = extremes(values)
    if least < -ROUNDING or greatest > highest * (1 + ROUNDING):
        if least < -ROUNDING:
            value, advice = least, "Correct it, or declare it as nodata if it marks missing cells."
        else:
            value = greatest
        allowed = "0 or more" if math.isinf(highest) else f"between 0 and {highest:,}"
        system = f" in {SYSTEM_NAMES[units]} units" if symbol in SI_UNITS else ""
        raise UserError(f"{label} has the value {value:g}, but {symbol}{system} must be {allowed}. {advice}")
    return np.clip(values, 0, highest) if least < 0 or greatest > highest else values


def _refuse_other_stated_units(layer: Layer, symbol: str, units: str) -> None:
    other = US if units == SI else SI
    if any(word in layer.band.unit.lower() for word in UNIT_WORDS[other]):
        raise UserError(
            f"{layer.label} gives its unit as '{layer.band.unit}', which is {SYSTEM_NAMES[other]}. "
            f"Set {symbol}_UNITS to '{other}'."
        )


def _warn_if_unusual(job: Job, subject: str, value: float, symbol: str, units: str) -> None:
    low, high = LIMITS[symbol, units].usual
    if (symbol, units) == ("R", SI) and value > high:
        job.warn(f"{subject} {value:g}, unusually high for R. {WET_CLIMATE_ADVICE}")
    elif value < low or value > high:
        job.warn(
            f"{subject} {value:g}, unusually {'low' if value < low else 'high'} for {symbol} in {SYSTEM_NAMES[units]} "
            f"units. Check {symbol}_UNITS: 1 in US customary units is {US_TO_SI[symbol]} in SI."
        )
