"""Metadata of a file that an output may replace. A file that GDAL cannot open has none."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from osgeo import gdal

from ..errors import UserError
from .failures import gdal_failures


def read_band_tags(path: Path) -> dict[str, str]:
    """Return the metadata items of the first band of a GeoTIFF."""
    with suppress(UserError), gdal_failures(str(path)):
        dataset = gdal.OpenEx(str(path), gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR, ["GTiff"])
        return dict(dataset.GetRasterBand(1).GetMetadata())
    return {}


def read_layer_descriptions(path: Path) -> dict[str, str]:
    """Return the description of each vector layer, by layer name and in file order."""
    with suppress(UserError), gdal_failures(str(path)):
        dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR | gdal.OF_VERBOSE_ERROR)
        layers = map(dataset.GetLayer, range(dataset.GetLayerCount()))
        return {layer.GetName(): layer.GetMetadataItem("DESCRIPTION") or "" for layer in layers}
    return {}
