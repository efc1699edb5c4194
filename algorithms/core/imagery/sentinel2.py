"""Sentinel-2's two metadata files: the product's has the scaling, and the tile's has the sun."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..errors import UserError
from .document import MissingItem, Node, read_document
from .filenames import Origin
from .product import Footprint, Product, Scaling
from .spectral import SENSORS

PRODUCT_ROOTS = ("Level-2A_User_Product", "Level-1C_User_Product")
TILE_ROOTS = ("Level-2A_Tile_ID", "Level-1C_Tile_ID")
SATURATED = 65535


def sentinel2_product(path: Path, document: Node) -> Product:
    """From either file. The other is looked for beside it, and where a SAFE folder keeps it."""
    folder = path.absolute().parent
    tile: Node | None = document
    if document.find(*TILE_ROOTS):
        products = _documents([*folder.glob("MTD_MSIL*.xml"), *folder.parent.parent.glob("MTD_MSIL*.xml")])
        product = next((each for each in products if _holds(each, document)), None)
        if product is None:
            raise UserError(
                f"METADATA '{path.name}' describes a tile, and lacks the scale and offset. Give the product's "
                "MTD_MSIL2A.xml or MTD_MSIL1C.xml."
            )
    else:
        product = document
        tiles = _documents([*folder.glob("GRANULE/*/MTD_TL.xml"), *folder.glob("MTD_TL.xml")])
        tile = next((each for each in tiles if _holds(product, each)), None)

    scale = 1 / product.number("BOA_QUANTIFICATION_VALUE", "L2A_BOA_QUANTIFICATION_VALUE", "QUANTIFICATION_VALUE")
    # Only processing baseline 04.00 and later has offsets, and old images have been reprocessed with it.
    offsets = {
        node.attributes.get("band_id"): float(node.text)
        for name in ("BOA_ADD_OFFSET", "RADIO_ADD_OFFSET")
        for node in product.all(name)
    }
    scalings = {
        name: Scaling(scale, offsets.get(str(band_id), 0) * scale, SATURATED)
        for band_id, name in enumerate(SENSORS["Sentinel-2"].values())
    }
    date = product.value("PRODUCT_START_TIME")[:10]
    uri = product.find("PRODUCT_URI", "PRODUCT_URI_2A")
    place = re.search(r"_T(\d\d[A-Z]{3})_", uri.text if uri else "")
    azimuth, zenith = (_read_sun_angle(tile, name) if tile else None for name in ("Azimuth", "Zenith"))
    return Product(
        Origin("Sentinel-2", "", place[1] if place else "", date.replace("-", "")),
        date,
        azimuth,
        None if zenith is None else 90 - zenith,
        scalings,
        footprint=_footprint(product),
    )


def _read_sun_angle(tile: Node, name: str) -> float | None:
    """Return the tile's mean angle in degrees. Where that is NaN, average its grid; None if that is all NaN too."""
    angles = np.array([float(tile.get("Mean_Sun_Angle").value(f"{name.upper()}_ANGLE"))])
    if np.isfinite(angles[0]):
        return float(angles[0])
    if grid := tile.find("Sun_Angles_Grid"):
        angles = np.array([float(text) for row in grid.get(name).all("VALUES") for text in row.text.split()])
    angles = angles[np.isfinite(angles)]
    # A circular mean, because azimuths may lie on both sides of north.
    return float(np.angle(np.exp(1j * np.radians(angles)).mean(), deg=True) % 360) if angles.size else None


def _documents(paths: Iterable[Path]) -> Iterable[Node]:
    return (read_document(path) for path in sorted(paths))


def _holds(product: Node, tile: Node) -> bool:
    """Every tile's file has the same name, so the one found may be another product's."""
    granules = {node.attributes.get("granuleIdentifier") for node in product.all("Granule")}
    return tile.value("TILE_ID_2A", "TILE_ID") in granules


def _footprint(product: Node) -> Footprint | None:
    outline = product.find("EXT_POS_LIST")
    if outline is None:
        return None
    numbers = [float(text) for text in outline.text.split()]
    if not numbers or len(numbers) % 2:
        raise MissingItem("EXT_POS_LIST")
    return Footprint(numbers[1::2], numbers[::2])
