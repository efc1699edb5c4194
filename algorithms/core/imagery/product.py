"""What a metadata file says about a satellite product."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .filenames import Origin
from .reflectance import REFLECTANCE


class Scaling(NamedTuple):
    """value = number x scale + offset"""

    scale: float = 1.0
    offset: float = 0.0
    saturated: float | None = None  # the stored number of a cell too bright to measure


class Footprint(NamedTuple):
    longitudes: Sequence[float]
    latitudes: Sequence[float]


@dataclass(frozen=True)
class Product:
    origin: Origin
    date: str
    sun_azimuth: float | None
    sun_elevation: float | None
    scalings: Mapping[str, Scaling]  # by band name
    unit: str = REFLECTANCE
    divide_by_sun: bool = False  # the scaled value still needs dividing by sin(sun elevation)
    footprint: Footprint | None = None
    band_order: Sequence[str] = ()  # of its multiband file
    label: str = "METADATA"
    missing_bands: Sequence[str] = ()  # not acquired: their coefficients are NULL
