"""Vegetation, moisture and soil indices.

References: Rouse et al. (1974) NDVI; Huete (1988) SAVI; Huete et al. (2002) EVI; Qi et al. (1994) MSAVI; Wilson and
Sader (2002) NDMI; McFeeters (1996) NDWI; Key and Benson (2006) NBR; Rikimaru et al. (2002) bare soil.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import FORMULA, Band
from ..raster.engine import blockwise
from ..raster.grid import Window
from ..raster.layer import Layer
from .calibration import Channel, calibrate, per_band
from .encoding import tag_encoding
from .filenames import get_sensor
from .reflectance import REFLECTANCE, SOURCE_UNIT
from .spectral import described_name


class Index(NamedTuple):
    bands: tuple[str, ...]
    text: str
    formula: Callable[..., np.ndarray]
    needs_reflectance: bool = False  # it adds a constant, so the bands' scale matters


def normalised_difference(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (first - second) / (first + second)


def savi(nir: np.ndarray, red: np.ndarray, soil_factor: float) -> np.ndarray:
    return (1 + soil_factor) * (nir - red) / (nir + red + soil_factor)


def evi(nir: np.ndarray, red: np.ndarray, blue: np.ndarray) -> np.ndarray:
    # Snow and haze can bring the denominator to zero.
    denominator = nir + 6 * red - 7.5 * blue + 1
    return np.where(denominator > 0, np.clip(2.5 * (nir - red) / denominator, -1, 1), np.nan)


def msavi(nir: np.ndarray, red: np.ndarray) -> np.ndarray:
    # The root's argument is rearranged so that rounding cannot make it negative.
    return (2 * nir + 1 - np.sqrt((2 * nir - 1) ** 2 + 8 * red)) / 2


def bare_soil(swir1: np.ndarray, red: np.ndarray, nir: np.ndarray, blue: np.ndarray) -> np.ndarray:
    return normalised_difference(swir1 + red, nir + blue)


INDICES = {
    "ndvi": Index(("nir", "red"), "(nir - red) / (nir + red)", normalised_difference),
    "savi": Index(("nir", "red"), "(1 + L) (nir - red) / (nir + red + L), L = {L:g}", savi, True),
    "evi": Index(("nir", "red", "blue"), "2.5 (nir - red) / (nir + 6 red - 7.5 blue + 1)", evi, True),
    "msavi": Index(("nir", "red"), "(2 nir + 1 - sqrt((2 nir + 1)^2 - 8 (nir - red))) / 2", msavi, True),
    "ndmi": Index(("nir", "swir1"), "(nir - swir1) / (nir + swir1)", normalised_difference),
    "ndwi": Index(("green", "nir"), "(green - nir) / (green + nir)", normalised_difference),
    "nbr": Index(("nir", "swir2"), "(nir - swir2) / (nir + swir2)", normalised_difference),
    "bsi": Index(("swir1", "red", "nir", "blue"), "(swir1 + red - nir - blue) / (swir1 + red + nir + blue)", bare_soil),
}
DEFAULT_INDICES = ("ndvi", "savi")


def indices(
    job: Job,
    scene: Layer,
    names: Sequence[str] = DEFAULT_INDICES,
    soil_factor: float = 0.5,
    band_numbers: Mapping[str, int | None] | None = None,
    scale: Sequence[str] = (),
    offset: Sequence[str] = (),
) -> Layer:
    """One band for each index. `band_numbers` count from 1, and replace the scene's band names."""
    names = list(dict.fromkeys(names))
    if not names or not set(names) <= set(INDICES):
        raise UserError(f"INDICES is '{listing(names)}'. Choose from {listing(INDICES)}.")
    scene = tag_encoding(scene)
    places = _places(scene, names, band_numbers or {})
    scales, offsets = per_band("SCALE", scale, len(scene.bands)), per_band("OFFSET", offset, len(scene.bands))
    channels = [Channel(scene.select(at).described(name=name), scales[at], offsets[at]) for name, at in places.items()]
    bands = calibrate(job, channels, scene.grid)
    _check_unit(job, scene.label, bands.band.unit, names)

    def compute(window: Window, cells: np.ndarray) -> list[np.ndarray]:
        # Negative reflectance is noise in dark cells, and would send a ratio far outside -1 to 1.
        by_name = dict(zip(places, cells.clip(0, np.inf, out=cells)))
        return [
            INDICES[name].formula(*(by_name[band] for band in INDICES[name].bands), *[soil_factor] * (name == "savi"))
            for name in names
        ]

    formulas = {name: INDICES[name].text.format(L=soil_factor) for name in names}
    tags = scene.acquisition | ({} if bands.band.unit == REFLECTANCE else {SOURCE_UNIT: bands.band.unit})
    return blockwise(compute, bands, [Band(name, tags={**tags, FORMULA: formulas[name]}) for name in names])


def _places(scene: Layer, names: Sequence[str], numbers: Mapping[str, int | None]) -> dict[str, int]:
    """Where each band that the indices need is in the scene."""
    own = [described_name(name, get_sensor(scene)) for name in scene.names]
    if "nir" not in own:
        own = ["nir" if name == "nir_narrow" else name for name in own]
    places: dict[str, int] = {}
    for name in names:
        for band in INDICES[name].bands:
            parameter, number = f"{band.upper()}_BAND", numbers.get(band)
            if number is not None and not 1 <= number <= len(own):
                raise UserError(f"{parameter} is {number}, but {scene.label} has bands 1 to {len(own)}.")
            if number is None and own.count(band) != 1:
                raise UserError(
                    f"{name.upper()} needs one band named '{band}', and the bands of {scene.label} are: "
                    f"{listing(each or 'unnamed' for each in scene.names)}. Name them with Prepare "
                    f"scene, or set {parameter} of the indices."
                )
            places[band] = own.index(band) if number is None else number - 1
    for place in places.values():
        if len(sharing := [band for band in places if places[band] == place]) > 1:
            raise UserError(f"Band {place + 1} of {scene.label} is taken as {' and '.join(sharing)}. Choose one each.")
    return places


def _check_unit(job: Job, label: str, unit: str, names: Sequence[str]) -> None:
    refused = [name.upper() for name in names if INDICES[name].needs_reflectance]
    if refused and unit != REFLECTANCE:
        reason = " SAVI of such values would only be 1.5 x NDVI." if "SAVI" in refused else ""
        raise UserError(
            f"Reflectance is needed for {listing(refused)}, and the unit of {label} is '{unit}'.{reason} Give SCALE "
            "and OFFSET, make the scene with its metadata file, or ask for NDVI alone."
        )
    if unit != REFLECTANCE:
        job.warn(
            f"{label} holds {unit}s. Their indices rank cells within this image, but differ from those of "
            "reflectance, and widely so for products with an offset (Landsat level 2, Sentinel-2)."
        )
