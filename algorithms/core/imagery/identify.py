"""Which band is which, among the files of a scene."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import UserError, listing
from ..job import Job
from ..raster.ground import central_cell_size
from ..raster.layer import Layer
from .clouds import is_classi_mask
from .filenames import get_sensor, name_in_file
from .product import Product
from .spectral import CLASSI_BANDS, CLOUD_BANDS, OPTICAL, OTHER, SENSORS, band_number, described_name, standard_name


class Identified(NamedTuple):
    layer: Layer  # one band, under its name in the scene
    product_band: str  # its name in the metadata
    position: int  # among all the bands given

    @property
    def name(self) -> str:
        return self.layer.band.name

    @property
    def cell_area(self) -> float:
        return float(f"{central_cell_size(self.layer.grid).area:.3g}")


def identify(
    job: Job, layers: Sequence[Layer], typed: Sequence[str], product: Product | None
) -> tuple[list[Identified], list[Layer]]:
    """The scene's bands by wavelength, and the cloud bands found among the files."""
    total = sum(len(layer.bands) for layer in layers)
    if typed and len(typed) != total:
        raise UserError(
            f"BAND_NAMES has {len(typed)} names for {total} bands. Give one for each, and 'skip' to leave a band out."
        )
    sensors = [product.origin.sensor] if product else [get_sensor(layer) for layer in layers]
    sensor = next(filter(None, sensors), None)
    found: list[Identified] = []
    for layer in layers:
        for index, band in enumerate(layer.bands):
            where = f"{layer.label}, band {index + 1}" if len(layer.bands) > 1 else layer.label
            own = _own_name(layer, index, sensor, product)
            if typed:
                name = _typed_name(typed[len(found)], sensor)
                _check_agreement(where, name, layer, sensor)
            elif own is None and product:
                raise UserError(f"{where}: nothing says which band this is. Type BAND_NAMES, such as red,nir or B4,B5.")
            else:
                name = own or band.name.lower() or f"band_{len(found) + 1}"
            job.log(f"{where}: {name}.")
            in_product = "nir_narrow" if (own, name) == ("nir_narrow", "nir") else name
            found.append(Identified(layer.select(index).described(name=name), in_product, len(found)))

    if product and (missing := [band.name for band in found if band.product_band in product.missing_bands]):
        job.log(f"Left out, as {product.label} marks them as not acquired (NULL): {listing(missing)}.")
        if len(missing) == len(found):
            raise UserError(f"{product.label} has NULL coefficients for {listing(missing)}. Give other BANDS.")
        found = [band for band in found if band.name not in missing]
    kept = [each for each in found if each.name not in OTHER] or [each for each in found if each.name == "pan"]
    if not kept:
        raise UserError(f"BANDS has no spectral band, only {listing(each.name for each in found)}. Add red and nir.")
    if unused := [each.name for each in found if each not in kept and each.name not in CLOUD_BANDS]:
        job.log(f"Left out, as they are not the ground's reflectance in one colour: {listing(unused)}.")
    kept = _finest_of_each(job, kept)
    if "nir" not in (each.name for each in kept):
        kept = [_as_nir(each) if each.name == "nir_narrow" else each for each in kept]
    kept.sort(key=lambda each: OPTICAL.index(each.name) if each.name in OPTICAL else len(OPTICAL))
    return kept, [each.layer for each in _finest_of_each(job, [each for each in found if each.name in CLOUD_BANDS])]


def _own_name(layer: Layer, index: int, sensor: str | None, product: Product | None) -> str | None:
    if is_classi_mask(layer):
        return CLASSI_BANDS[index]
    described = described_name(layer.names[index], sensor)
    in_file = name_in_file(layer.label, sensor)
    if len(layer.bands) == 1:
        # Some programs describe a file's only band as "Band 1", whichever it is.
        numbered = standard_name(layer.names[0]) is None
        name = (in_file or described) if numbered else described
    else:
        name = described or (in_file if in_file == "auxiliary" else None)
    if name is None and product and len(product.band_order) == len(layer.bands):
        return product.band_order[index]
    return name


def _typed_name(text: str, sensor: str | None) -> str:
    if name := "skip" if text == "-" else standard_name(text):
        return name
    number = band_number(text) or band_number(f"b{text}")
    if number is None:
        return text.lower()
    if sensor is None:
        raise UserError(
            f"BAND_NAMES has '{text}', which is another colour on each sensor. Give the metadata file, or names such "
            "as red and nir."
        )
    if number not in SENSORS[sensor]:
        raise UserError(f"BAND_NAMES has '{text}', and {sensor} has only the bands {listing(SENSORS[sensor], 15)}.")
    return SENSORS[sensor][number]


def _check_agreement(where: str, typed: str, layer: Layer, sensor: str | None) -> None:
    """A file dialog may list files in another order than the user expects."""
    in_file = name_in_file(layer.label, sensor) if len(layer.bands) == 1 else None
    if in_file in OPTICAL and typed in OPTICAL and in_file != typed and (in_file, typed) != ("nir_narrow", "nir"):
        raise UserError(
            f"BAND_NAMES calls {where} '{typed}', but its file name says that it is {in_file}. Put the names in the "
            "order of the files, or leave BAND_NAMES empty."
        )


def _finest_of_each(job: Job, bands: Sequence[Identified]) -> list[Identified]:
    """Sentinel-2 delivers a band at up to three cell sizes."""
    best: dict[str, Identified] = {}
    for band in sorted(bands, key=lambda each: each.cell_area):
        first = best.setdefault(band.name, band)
        if first is band:
            continue
        if first.cell_area == band.cell_area:
            raise UserError(
                f"The band '{band.name}' comes twice, in {first.layer.label} and {band.layer.label}. Give the bands "
                "of one image, and mosaic tiles first."
            )
        job.log(f"{band.layer.label} is left out: {first.layer.label} has {band.name} in smaller cells.")
    return sorted(best.values(), key=lambda each: each.position)


def _as_nir(band: Identified) -> Identified:
    return band._replace(layer=band.layer.described(name="nir"))
