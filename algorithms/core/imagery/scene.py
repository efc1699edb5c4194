"""Band files to one self-describing scene."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import DATE, FORMULA, SUN_AZIMUTH, SUN_ELEVATION
from ..raster.features import Features
from ..raster.layer import Layer
from .acquisition import above_horizon, iso_date
from .calibration import Channel, calibrate, per_band
from .clouds import cloud_mask, without_clouds
from .encoding import tag_encoding
from .filenames import origin
from .identify import Identified, identify
from .metadata import check_same_product, discard_foreign_acquisition, read_product
from .product import Product
from .reflectance import REFLECTANCE

ISO_DAY = re.compile(r"(?<!\d)(?:19|20)\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])(?!\d)")


@dataclass(frozen=True)
class Typed:
    """What the user typed. It replaces what the metadata or the files say."""

    band_names: Sequence[str] = ()
    scale: Sequence[str] = ()
    offset: Sequence[str] = ()
    date: str = ""
    sun_azimuth: float | None = None
    sun_elevation: float | None = None
    divide_by_sun: bool = False
    cloud_type: str = "auto"
    cloud_values: Sequence[str] = ()


def prepare_scene(
    job: Job, layers: Sequence[Layer], metadata: Path | None, typed: Typed, clouds: Layer | Features | None
) -> Layer:
    """Named bands in order of wavelength, on the finest one's grid."""
    product = read_product(metadata) if metadata else None
    layers = [tag_encoding(layer) for layer in layers]
    check_same_product(layers, product)
    product = product and discard_foreign_acquisition(job, layers, product)
    if isinstance(clouds, Layer):
        check_same_product([*layers, clouds], None)
    bands, cloud_bands = identify(job, layers, typed.band_names, product)
    acquisition = _acquisition(layers, product, typed)
    total = sum(len(layer.bands) for layer in layers)
    scales, offsets = _for_each("SCALE", typed.scale, bands, total), _for_each("OFFSET", typed.offset, bands, total)
    channels = [
        Channel(band.layer, scale, offset, band.product_band) for band, scale, offset in zip(bands, scales, offsets)
    ]
    divisor = _elevation_to_divide_by(channels, product, typed.divide_by_sun, acquisition)
    if product and product.divide_by_sun and divisor is None:
        job.warn(
            f"{product.label} is of level 1, but a different SCALE is not divided by sin(sun elevation). "
            "Tick DIVIDE_BY_SUN, unless SCALE and OFFSET allow for the sun already."
        )
    grid = min(bands, key=lambda band: (band.cell_area, band.name != "red")).layer.grid

    scene = calibrate(job, channels, grid, product, divisor)
    if not (isinstance(clouds, Layer) or (cloud_bands and clouds is None)):
        _warn_of_cloud_options(job, typed, clouds)
    for cloud_band in cloud_bands:
        # CLOUD_TYPE and CLOUD_VALUES are about the user's mask where there is one.
        options = (typed.cloud_type, typed.cloud_values) if clouds is None else ("auto", ())
        scene = without_clouds(scene, cloud_mask(job, cloud_band, grid, *options))
    if clouds is not None:
        scene = without_clouds(scene, cloud_mask(job, clouds, grid, typed.cloud_type, typed.cloud_values))
    scene = replace(scene, bands=tuple(replace(band, tags={**band.tags, **acquisition}) for band in scene.bands))
    _report(job, scene)
    return scene


def _warn_of_cloud_options(job: Job, typed: Typed, polygons: Features | None) -> None:
    cause = (
        "CLOUD_MASK holds polygons."
        if polygons
        else "there is no mask raster, so no cloud is masked. Give one as CLOUD_MASK or among BANDS."
    )
    for name, given in (("CLOUD_TYPE", typed.cloud_type not in ("", "auto")), ("CLOUD_VALUES", typed.cloud_values)):
        if given:
            job.warn(f"{name} is not used, because {cause}")


def _for_each(parameter: str, texts: Sequence[str], bands: Sequence[Identified], total: int) -> list[float | None]:
    """Typed lists follow the bands as given, with or without those that are left out."""
    positions = sorted(band.position for band in bands) if len(texts) == len(bands) else list(range(total))
    by_position = dict(zip(positions, per_band(parameter, texts, len(positions))))
    return [by_position[band.position] for band in bands]


def _acquisition(layers: Sequence[Layer], product: Product | None, typed: Typed) -> dict[str, str]:
    tags = {key: value for layer in layers for key, value in layer.acquisition.items()}
    if day := next(filter(None, (origin(layer.label).day for layer in layers)), ""):
        tags[DATE] = day
    elif len(days := {day for layer in layers for day in ISO_DAY.findall(layer.label)}) == 1:
        tags.setdefault(DATE, days.pop())
    sources: list[Product | Typed] = [product, typed] if product else [typed]
    for source in sources:
        stated = {DATE: source.date or None, SUN_AZIMUTH: source.sun_azimuth, SUN_ELEVATION: source.sun_elevation}
        tags.update({key: str(value) for key, value in stated.items() if value is not None})
    if DATE in tags:
        tags[DATE] = iso_date(tags[DATE])
    try:
        if SUN_AZIMUTH in tags:
            tags[SUN_AZIMUTH] = str(float(tags[SUN_AZIMUTH]) % 360)
        if SUN_ELEVATION in tags:
            above_horizon(float(tags[SUN_ELEVATION]))
    except ValueError as error:
        raise UserError(f"BANDS state a sun angle that is not a number ({error}). Type both angles.") from None
    return tags


def _elevation_to_divide_by(
    channels: Sequence[Channel], product: Product | None, asked: bool, acquisition: dict[str, str]
) -> float | None:
    """Level-1 coefficients give the reflectance under an overhead sun."""
    if not (asked or (product and product.divide_by_sun and _uses_product_scale(channels[0], product))):
        return None
    if SUN_ELEVATION not in acquisition:
        raise UserError(
            "SUN_ELEVATION is missing, and level-1 values become reflectance only when divided by its sine. "
            "Type it, or give the metadata file."
        )
    return float(acquisition[SUN_ELEVATION])


def _uses_product_scale(channel: Channel, product: Product) -> bool:
    scaling = product.scalings.get(channel.product_band)
    return channel.scale is None or (scaling is not None and math.isclose(channel.scale, scaling.scale, rel_tol=1e-3))


def _report(job: Job, scene: Layer) -> None:
    for band in scene.bands:
        if FORMULA in band.tags:
            job.log(f"{band.name}: {band.unit} = {band.tags[FORMULA]}")
    if scene.band.unit != REFLECTANCE:
        job.warn(
            f"The scene's unit is '{scene.band.unit}', not reflectance. Change detection and topographic correction "
            "work on it; C from NDVI, SAVI, EVI and MSAVI need metadata, or SCALE and OFFSET, that give reflectance."
        )
    if not {"red", "nir"} <= set(scene.names):
        job.warn(f"The scene's bands are {listing(scene.names)}. NDVI needs red and nir: see BAND_NAMES.")
    if missing := [key for key in (DATE, SUN_AZIMUTH, SUN_ELEVATION) if key not in scene.acquisition]:
        job.warn(f"The scene has no {listing(missing)}. Dates label results; topographic correction needs the sun.")
