"""Reads any supported metadata file, and checks that it belongs to the bands."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.crs import as_wkt, geographic_base, transform
from ..raster.layer import Layer
from .acquisition import iso_date
from .document import MissingItem, read_document
from .filenames import origin
from .landsat import landsat_product
from .product import Footprint, Product
from .sentinel2 import PRODUCT_ROOTS, TILE_ROOTS, sentinel2_product
from .spot import spot_product

EXPECTED = (
    "Give the original _MTL.txt, .json or .xml of Landsat, MTD_MSIL2A.xml or MTD_MSIL1C.xml of Sentinel-2, "
    "or METADATA.DIM or DIM_*.XML of SPOT."
)
MARGIN = 0.1  # degrees: corners alone do not bound a curved edge


def read_product(path: Path) -> Product:
    label = f"METADATA '{path.name}'"
    try:
        document = read_document(path)
        if document.find("LANDSAT_METADATA_FILE", "L1_METADATA_FILE"):
            product = landsat_product(document)
        elif document.find(*PRODUCT_ROOTS, *TILE_ROOTS):
            product = sentinel2_product(path, document)
        elif document.find("Dimap_Document"):
            product = spot_product(document)
        else:
            raise UserError(f"{label} is not a metadata file of Landsat, Sentinel-2 or SPOT. {EXPECTED}")
    except MissingItem as item:
        raise UserError(f"{label} has no valid {item}. {EXPECTED}") from None
    except RecursionError:
        raise UserError(f"{label} is nested too deeply to be a metadata file. {EXPECTED}") from None
    except (ValueError, ZeroDivisionError, OSError) as error:
        raise UserError(f"{label} cannot be read ({error}). {EXPECTED}") from None
    return replace(product, label=label, date=iso_date(product.date))


def check_same_product(layers: Sequence[Layer], product: Product | None) -> None:
    """By file names, where they are the provider's."""
    origins = {layer.label: origin(layer.label) for layer in layers}
    if product:
        origins[product.label] = product.origin
    for first, second in combinations(origins, 2):
        if conflict := origins[first].conflict(origins[second]):
            raise UserError(f"{first} and {second} do not belong together: {conflict}. Give the files of one product.")


def discard_foreign_acquisition(job: Job, layers: Sequence[Layer], product: Product) -> Product:
    """Return `product` without its date and sun angles if a layer lies outside its footprint."""
    for layer in layers:
        if product.footprint and not origin(layer.label).place and _is_outside(layer, product.footprint):
            if product.divide_by_sun:
                raise UserError(
                    f"{layer.label} lies outside the area of {product.label}, and level-1 calibration differs between "
                    "images. Give the image's own METADATA, or SCALE, OFFSET and SUN_ELEVATION in its place."
                )
            job.warn(
                f"{layer.label} lies outside the area of {product.label}, so only its scaling is used, not its date "
                "or sun angles. Check that this is the image's own metadata file."
            )
            return replace(product, date="", sun_azimuth=None, sun_elevation=None)
    return product


def _is_outside(layer: Layer, footprint: Footprint) -> bool:
    grid = layer.grid
    if geographic_base(grid.crs) is None:
        return False
    x, y = transform(grid.crs, as_wkt("EPSG:4326"), *grid.to_map(*grid.probes(3)))
    if np.isnan(x).any():
        return False
    # Longitudes count from a corner, since a footprint may cross the 180th meridian.
    x, corners_x = (
        (np.asarray(each) - footprint.longitudes[0] + 180) % 360 - 180 for each in (x, footprint.longitudes)
    )
    return any(
        np.min(cells) > np.max(corners) + MARGIN or np.max(cells) < np.min(corners) - MARGIN
        for cells, corners in ((x, corners_x), (y, np.asarray(footprint.latitudes)))
    )
