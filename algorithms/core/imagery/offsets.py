"""Resolves the additive offset of digital numbers (DN), and checks it against the dark pixels.

A missing or doubled offset leaves values within the range of reflectance, yet changes NDVI by up to 0.4.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.engine import stack
from ..raster.grid import Window
from ..raster.layer import Layer
from .encoding import (
    DN_ENCODING,
    LANDSAT_LEVEL_2,
    SENTINEL_2_EARTH_SEARCH,
    SENTINEL_2_RECENT,
    SENTINEL_2_UNKNOWN,
    SENTINEL_2_WITH_OFFSET,
    SENTINEL_2_WITHOUT_OFFSET,
)
from .product import Product, Scaling
from .reflectance import FILLS, get_sample_windows

SENTINEL_2_SCALING = Scaling(1e-4, -0.1)
LANDSAT_LEVEL_1_SCALING = Scaling(2e-5, -0.1)
LANDSAT_LEVEL_2_SCALING = Scaling(2.75e-5, -0.2)

# Atmospheric correction leaves water and shadow slightly negative, but not this far.
MIN_DARK_REFLECTANCE = -0.05
# A pixel this bright in nir is land outside deep shadow, whose red reflectance is positive.
MIN_LAND_NIR, MIN_LAND_RED = 0.05, -0.002
MIN_MEDIAN_REFLECTANCE = -0.01
MAX_NEGATIVE_FRACTION = 0.02
# Vegetation and water are darker than this in red. A desert has no such pixel.
MAX_DARK_RED = 0.05


class DarkPixelSample(NamedTuple):
    """Values by band name, at the same pixels."""

    values: Mapping[str, np.ndarray]

    def apply_scaling(self, scalings: Mapping[str, Scaling]) -> DarkPixelSample:
        return DarkPixelSample(
            {name: values * scalings[name].scale + scalings[name].offset for name, values in self.values.items()}
        )

    def has_positive_median(self, scaling: Scaling) -> bool:
        """Whether the median of red, or of the first band without red, is not clearly negative under `scaling`."""
        values = next(iter(self.values.values()), None)
        return values is None or bool(np.median(values) * scaling.scale + scaling.offset > MIN_MEDIAN_REFLECTANCE)

    def describe_negative_reflectance(self) -> str:
        """Return the evidence that too much was subtracted, or an empty string."""
        is_negative = {name: values < MIN_DARK_REFLECTANCE for name, values in self.values.items()}
        if {"red", "nir"} <= self.values.keys():
            is_negative["red"] |= (self.values["red"] < MIN_LAND_RED) & (self.values["nir"] > MIN_LAND_NIR)
        for name, mask in is_negative.items():
            if mask.mean() > MAX_NEGATIVE_FRACTION:
                median = np.median(self.values[name][mask])
                return f"{name} reflectance is negative (median {median:.3g}) in {mask.mean():.0%} of sampled pixels"
        return ""


def sample_dark_bands(job: Job, bands: Mapping[str, Layer]) -> DarkPixelSample:
    """Sample those of green, red and nir that `bands` has, without fill. Blue is often negative in valid products."""
    names = [name for name in ("red", "nir", "green") if name in bands]
    if not names:
        return DarkPixelSample({})
    # Nearest-neighbour resampling does not blend fill into its neighbours.
    layer = stack([bands[name].described(categorical=True) for name in names])

    def read_valid_pixels(window: Window) -> np.ndarray:
        job.check()
        pixels = layer.read(window).reshape(len(names), -1)
        is_fill = np.isnan(pixels) | np.isin(pixels.astype(np.float32), FILLS)
        return pixels[:, ~is_fill.any(axis=0)].astype(np.float64)

    pixels = np.hstack([read_valid_pixels(window) for window in get_sample_windows(layer.grid)])
    if not pixels.size:
        blocks = map(read_valid_pixels, layer.grid.window.blocks(512))
        pixels = next((block for block in blocks if block.size), pixels)
    return DarkPixelSample(dict(zip(names, pixels)) if pixels.size else {})


def infer_offset(layer: Layer, scale: float, sample_pixels: Callable[[], DarkPixelSample]) -> float:
    """Return the offset for a SCALE given without OFFSET or metadata. Raise UserError where it is ambiguous."""
    encoding = layer.band.tags.get(DN_ENCODING)
    if encoding == LANDSAT_LEVEL_2:
        if math.isclose(scale, LANDSAT_LEVEL_2_SCALING.scale):
            return LANDSAT_LEVEL_2_SCALING.offset
        raise UserError(
            f"SCALE is {scale:g} with no OFFSET, but {layer.label} is {encoding}, whose SCALE is 2.75e-5 and OFFSET "
            "is -0.2. Give those or METADATA; if the file was rescaled, set OFFSET to 0."
        )
    for scaling in (LANDSAT_LEVEL_1_SCALING, LANDSAT_LEVEL_2_SCALING):
        if math.isclose(scale, scaling.scale):
            raise UserError(
                f"SCALE {scale:g} is Landsat's, which goes with an OFFSET of {scaling.offset:g}. Set OFFSET to that, "
                f"or to 0 if {layer.label} has no offset."
            )
    if encoding == SENTINEL_2_WITH_OFFSET:
        return -1000 * scale
    is_ambiguous = encoding in (SENTINEL_2_RECENT, SENTINEL_2_UNKNOWN, SENTINEL_2_EARTH_SEARCH)
    if is_ambiguous and _may_have_sentinel_2_offset(encoding, sample_pixels()):
        raise UserError(
            f"SCALE is given without OFFSET, and {layer.label} is {encoding}, whose numbers may have 1000 added. Set "
            "OFFSET to -0.1 for ESA's files of baseline 04.00 or later (since 2022, or reprocessed), or to 0 for older "
            "or harmonised ones. Or give METADATA to Prepare scene."
        )
    return 0.0


def _may_have_sentinel_2_offset(encoding: str | None, sample: DarkPixelSample) -> bool:
    reflectance = sample.apply_scaling(dict.fromkeys(sample.values, SENTINEL_2_SCALING))
    if reflectance.describe_negative_reflectance():
        return False
    if "red" not in reflectance.values:
        return encoding == SENTINEL_2_RECENT
    dark_red, bright_red = np.quantile(reflectance.values["red"], [MAX_NEGATIVE_FRACTION, 1 - MAX_NEGATIVE_FRACTION])
    # In a reprocessed image, the darkest red lies just above DN 1000.
    return bool(bright_red > 1e-6 and (encoding == SENTINEL_2_RECENT or dark_red < MAX_DARK_RED))


def resolve_metadata_offset(job: Job, layer: Layer, product: Product) -> float | None:
    """Return 0 where `layer` no longer carries the offset that Sentinel-2 metadata states, and None to apply it."""
    if product.origin.sensor != "Sentinel-2" or not any(scaling.offset for scaling in product.scalings.values()):
        return None
    if layer.band.tags.get(DN_ENCODING) == SENTINEL_2_EARTH_SEARCH:
        raise UserError(
            f"{product.label} states an offset, which Earth Search removed from most files named like {layer.label}. "
            "Set OFFSET to 0, or to -0.1 if this file still has it."
        )
    if not is_harmonised(layer):
        return None
    job.log(f"{layer.label}: {layer.band.name} is harmonised, so the offset in {product.label} is not applied.")
    return 0.0


def is_harmonised(layer: Layer) -> bool:
    return layer.band.tags.get(DN_ENCODING) == SENTINEL_2_WITHOUT_OFFSET


def is_landsat_scale(scale: float | None) -> bool:
    return scale in (LANDSAT_LEVEL_1_SCALING.scale, LANDSAT_LEVEL_2_SCALING.scale)
