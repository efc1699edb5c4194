"""Stored numbers to reflectance: by typed values, by metadata, or not at all, and never twice."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import FORMULA, Band
from ..raster.engine import blockwise, stack
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.reader import SCALED
from .encoding import DN_ENCODING
from .filenames import origin
from .offsets import (
    DarkPixelSample,
    infer_offset,
    is_harmonised,
    is_landsat_scale,
    resolve_metadata_offset,
    sample_dark_bands,
)
from .product import Product, Scaling
from .reflectance import (
    FILLS,
    RADIANCE,
    RAW,
    REFLECTANCE,
    RESCALED,
    in_range,
    is_whole,
    looks_like_reflectance,
    typical_values,
)

TOPOGRAPHIC_CORRECTION = "TOPOGRAPHIC_CORRECTION"
FLAGS = (0, 65535)  # fill and saturation
# Atmospheric correction leaves water a little below zero, but not most of a green, red or infrared band this far.
LOWEST_MEDIAN = -0.03


class Channel(NamedTuple):
    """One band, with the scale and offset typed for it."""

    layer: Layer
    scale: float | None = None
    offset: float | None = None
    product_band: str = ""  # its name in the metadata


@dataclass(frozen=True)
class _Conversion:
    unit: str
    scale: float = 1.0
    offset: float = 0.0
    invalid: tuple[float, ...] = ()  # fill and saturation, as read
    formula: str = ""


def per_band(parameter: str, texts: Sequence[str], count: int) -> list[float | None]:
    """Typed numbers, one for all bands or one for each, as one for each."""
    if not texts:
        return [None] * count
    typed = ",".join(texts)
    try:
        numbers = [float(text) for text in texts]
    except ValueError:
        numbers = [math.nan]
    if "-0" in texts or not all(map(math.isfinite, numbers)):
        raise UserError(f"{parameter} '{typed}' must be numbers with a decimal point, separated by commas.")
    if len(numbers) not in (1, count):
        raise UserError(f"{parameter} '{typed}' has {len(numbers)} numbers for {count} bands. Give one, or one each.")
    if parameter == "SCALE" and not all(0 < number < 100 for number in numbers):
        raise UserError(f"SCALE '{typed}' must be a small multiplier with a decimal point: 0.0001 divides by 10,000.")
    return list(numbers) if len(numbers) == count else [numbers[0]] * count


def calibrate(
    job: Job,
    channels: Sequence[Channel],
    grid: Grid,
    product: Product | None = None,
    sun_elevation: float | None = None,
) -> Layer:
    """The channels on `grid`, in one unit. With `sun_elevation`, scaled numbers are divided by its sine."""
    samples = [typical_values(job, channel.layer) for channel in channels]
    sine = 1.0 if sun_elevation is None else math.sin(math.radians(sun_elevation))
    # A dark band of radiance can pass for reflectance; the other bands give it away.
    radiance = any(not in_range(values) and not is_whole(values) for values in samples)
    sample_pixels = cache(
        lambda: sample_dark_bands(job, {channel.layer.band.name: channel.layer for channel in channels})
    )
    conversions = []
    for channel, values in zip(channels, samples):
        unit = channel.layer.band.unit
        unstated = unit not in (RAW, RADIANCE, RESCALED) and not radiance
        if unit == REFLECTANCE or (unstated and looks_like_reflectance(values)):
            conversions.append(_from_reflectance(job, channel, values, product, sine))
        else:
            conversions.append(
                _from_numbers(_resolve_offset(job, channel, product, sample_pixels), values, product, sine)
            )
        if sine != 1 and unit != REFLECTANCE and not conversions[-1].formula:
            job.warn(
                f"{channel.layer.label}: {channel.layer.band.name} is not divided by sin(sun elevation), which is done "
                "only to numbers that are scaled here, by SCALE or the metadata."
            )
    conversions = _in_one_unit(job, channels, samples, conversions)
    _validate_offset(channels, conversions, product, sample_pixels)

    # Fill goes before resampling, which would blend it into its neighbours.
    by_grid: dict[Grid, list[int]] = {}
    for index, channel in enumerate(channels):
        by_grid.setdefault(channel.layer.grid, []).append(index)
    groups = [_converted([channels[i].layer for i in ids], [conversions[i] for i in ids]) for ids in by_grid.values()]
    order = [index for ids in by_grid.values() for index in ids]
    return stack(groups, grid).select(*(order.index(index) for index in range(len(channels))))


def _resolve_offset(
    job: Job, channel: Channel, product: Product | None, sample_pixels: Callable[[], DarkPixelSample]
) -> Channel:
    """Return `channel` with the offset that its encoding implies, where OFFSET is not given."""
    layer = channel.layer
    if channel.offset is not None:
        return channel
    if product:
        return channel._replace(offset=resolve_metadata_offset(job, layer, product))
    if channel.scale is not None:
        return channel._replace(offset=infer_offset(layer, channel.scale, sample_pixels))
    return channel


def _validate_offset(
    channels: Sequence[Channel],
    conversions: Sequence[_Conversion],
    product: Product | None,
    sample_pixels: Callable[[], DarkPixelSample],
) -> None:
    """Raise UserError where an offset makes dark pixels negative, because the numbers no longer carry it."""
    channel = next((channel for channel in channels if channel.layer.band.name == "red"), channels[0])
    layer, conversion = channel.layer, conversions[channels.index(channel)]
    scaling = Scaling(conversion.scale, conversion.offset)
    has_own_offset = SCALED in layer.band.tags and layer.band.tags.get(DN_ENCODING, "").startswith("Sentinel-2")
    if conversion.unit != REFLECTANCE or not (scaling.offset < 0 or has_own_offset):
        return
    if product:
        # Only Sentinel-2 is distributed with its offset removed. An OFFSET that repeats the metadata confirms it.
        product_offset = product.scalings.get(channel.product_band, Scaling()).offset
        if channel.offset is None and product.origin.sensor != "Sentinel-2":
            return
        if channel.offset is not None and math.isclose(channel.offset, product_offset):
            return
    elif is_landsat_scale(channel.scale) and sample_pixels().has_positive_median(scaling):
        return  # valid Landsat products are negative in deep shadow and beside clouds
    scalings = {
        channel.layer.band.name: Scaling(conversion.scale, conversion.offset)
        for channel, conversion in zip(channels, conversions)
    }
    evidence = sample_pixels().apply_scaling(scalings).describe_negative_reflectance()
    if not evidence and is_harmonised(layer) and channel.offset and math.isclose(scaling.offset, -0.1):
        evidence = "1000 is subtracted although the name or tags say that it is not in the numbers"
    if not evidence:
        return
    if scaling.offset == 0:
        raise UserError(
            f"With the scale and offset stored in {layer.label}, {evidence}. Its numbers are probably harmonised. "
            "Copy it with Translate and the options -a_scale 1 -a_offset 0, then set SCALE to 0.0001 and OFFSET to 0."
        )
    if product and channel.offset is None:
        raise UserError(
            f"{product.label} does not fit {layer.label}: with its offset, {evidence}. Set OFFSET to 0 if the numbers "
            f"are harmonised (Earth Engine, Earth Search), or to {scaling.offset:g} to confirm the offset."
        )
    raise UserError(
        f"With an OFFSET of {channel.offset or scaling.offset:g}, {evidence} of {layer.label}. Set OFFSET to 0 if the "
        "numbers are harmonised (Earth Engine, Earth Search); if they are the provider's own, give METADATA too."
    )


def _from_reflectance(
    job: Job, channel: Channel, values: np.ndarray, product: Product | None, sine: float
) -> _Conversion:
    layer, band = channel.layer, channel.layer.band
    stated = band.unit == REFLECTANCE or SCALED in band.tags
    if (channel.scale, channel.offset) != (None, None):
        if not stated and (channel.scale or 1) >= 0.1:
            return _scaled(channel, REFLECTANCE, channel.scale or 1, channel.offset or 0, sine, ())
        job.warn(f"{layer.label}: {band.name} is reflectance already, so SCALE and OFFSET are not applied again.")
    elif band.unit != REFLECTANCE:
        job.log(f"{layer.label}: {band.name} holds reflectance already, and is not scaled again.")
    known = product.scalings.get(channel.product_band) if product else None
    scale = channel.scale or (known.scale if known else None)
    offset = known.offset if known and channel.offset is None else channel.offset or 0
    if band.unit != REFLECTANCE and scale:
        # Whole numbers under the same scaling show that it is all that has been applied.
        numbers = (values - offset) / scale
        if np.abs(numbers - np.rint(numbers)).max() < 0.05:
            invalid = tuple(number * scale + offset for number in FLAGS)
            return _Conversion(REFLECTANCE, 1 / sine, 0, invalid, f"value / {sine:.6g}" if sine != 1 else "")
    return _Conversion(REFLECTANCE)


def _from_numbers(channel: Channel, values: np.ndarray, product: Product | None, sine: float) -> _Conversion:
    layer, band = channel.layer, channel.layer.band
    untouched = TOPOGRAPHIC_CORRECTION not in band.tags
    if product is None:
        sensor = origin(layer.label).sensor
        invalid = FLAGS if untouched and (sensor or channel.offset) else (65535,)
        if (channel.scale, channel.offset) == (None, None):
            unit = band.unit if band.unit in (RADIANCE, RESCALED) else RESCALED if SCALED in band.tags else RAW
            return _Conversion(unit, invalid=invalid)
        return _scaled(channel, REFLECTANCE, channel.scale or 1, channel.offset or 0, sine, invalid)

    known = product.scalings.get(channel.product_band)
    if known is None and channel.scale is None:
        raise UserError(
            f"{product.label} has no calibration for the band '{band.name}' of {layer.label}, only for "
            f"{listing(product.scalings)}. Check that they belong together, or leave the band out."
        )
    if channel.scale is None and (SCALED in band.tags or band.unit in (RADIANCE, RESCALED)):
        raise UserError(
            f"{layer.label} has been scaled, but not to reflectance, so {product.label} does not apply to it. "
            "Use the original file, or type SCALE and OFFSET."
        )
    known = known or Scaling()
    scale, offset = channel.scale or known.scale, known.offset if channel.offset is None else channel.offset
    unit = product.unit if channel.scale is None else REFLECTANCE
    conversion = _scaled(channel, unit, scale, offset, sine, FLAGS)
    measured = values[values != known.saturated]
    if (channel.scale, channel.offset) == (None, None) and measured.size:
        median = float(np.median(measured)) * conversion.scale + conversion.offset
        too_dark = unit == REFLECTANCE and band.name in ("green", "red", "nir") and median < LOWEST_MEDIAN
        if too_dark or np.median(measured) > (known.saturated or math.inf):
            raise UserError(
                f"{product.label} does not fit {layer.label}: its typical number {np.median(measured):g} would be a "
                f"{unit} of {median:.3g}. Use this product's own files; if they were rescaled, type SCALE and OFFSET."
            )
    return conversion


def _scaled(
    channel: Channel, unit: str, scale: float, offset: float, sine: float, invalid: tuple[float, ...]
) -> _Conversion:
    if offset and TOPOGRAPHIC_CORRECTION in channel.layer.band.tags:
        raise UserError(
            f"{channel.layer.label} is topographically corrected, so an OFFSET of {offset:g} no longer applies to it. "
            "Make the scene with SCALE and OFFSET first, and correct that."
        )
    formula = f"number x {scale:.6g} {'-' if offset < 0 else '+'} {abs(offset):.6g}"
    formula = formula if sine == 1 else f"({formula}) / sin(sun elevation)"
    return _Conversion(unit, scale / sine, offset / sine, invalid, "" if unit == RAW else formula)


def _in_one_unit(
    job: Job, channels: Sequence[Channel], samples: Sequence[np.ndarray], conversions: list[_Conversion]
) -> list[_Conversion]:
    for channel, values, conversion in zip(channels, samples, conversions):
        results = values[~np.isin(values, conversion.invalid)] * conversion.scale + conversion.offset
        if (channel.scale, channel.offset) == (None, None) or conversion.unit != REFLECTANCE or in_range(results):
            continue
        found = f"SCALE and OFFSET give {channel.layer.band.name} of {channel.layer.label} values near"
        if np.median(results) < 0:
            raise UserError(
                f"{found} {np.median(results):.4g}. OFFSET is added after scaling: Sentinel-2's -1000 is -0.1."
            )
        job.warn(f"{found} {np.median(results):.4g}, which is not reflectance. The unit is '{RESCALED}'.")
        return [replace(conversion, unit=RESCALED) for conversion in conversions]
    units = {each.unit: channel.layer for each, channel, values in zip(conversions, channels, samples) if values.size}
    if len(units) > 1:
        found = listing(f"{layer.band.name} of {layer.label} is a {unit}" for unit, layer in units.items())
        raise UserError(f"The bands are in different units: {found}. Give the metadata file, or SCALE and OFFSET.")
    return [replace(conversion, unit=next(iter(units), RAW)) for conversion in conversions]


def _converted(layers: Sequence[Layer], conversions: Sequence[_Conversion]) -> Layer:
    """Bands that share a grid."""
    foreign = any(layer.band.unit not in (REFLECTANCE, RADIANCE, RAW, RESCALED) for layer in layers)

    def convert(window: Window, cells: np.ndarray) -> np.ndarray:
        if foreign:
            # Zero is a value in one band, but fill where all have it.
            first = cells[0].astype(np.float32)
            suspect = (first == FILLS[0]) | (first == FILLS[1]) | (first == FILLS[2])
            if suspect.any():
                np.copyto(cells, np.nan, where=suspect & (cells == cells[0]).all(axis=0))
        for values, conversion in zip(cells, conversions):
            for invalid in conversion.invalid:
                np.copyto(values, np.nan, where=np.abs(values - invalid) < 1e-6)
            if (conversion.scale, conversion.offset) != (1, 0):
                values[:] = values.astype(np.float64) * conversion.scale + conversion.offset
        return cells

    def described(band: Band, conversion: _Conversion) -> Band:
        tags = {key: value for key, value in band.tags.items() if key in (FORMULA, TOPOGRAPHIC_CORRECTION)}
        if conversion.unit in (RAW, RESCALED) and not conversion.formula and DN_ENCODING in band.tags:
            tags[DN_ENCODING] = band.tags[DN_ENCODING]
        if conversion.formula:
            tags[FORMULA] = conversion.formula
        return Band(band.name, conversion.unit, tags=tags)

    return blockwise(convert, stack(layers), [described(a.band, b) for a, b in zip(layers, conversions)])
