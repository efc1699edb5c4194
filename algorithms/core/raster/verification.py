"""Checks on closed GeoTIFFs. GDAL writes buffered data on closing, and its bindings discard errors raised there."""

from __future__ import annotations

import math
from itertools import product
from pathlib import Path

from osgeo import gdal

from ..errors import CHECK_DISK
from .failures import gdal_failures


def verify_geotiff(path: Path, label: str, has_crs: bool = True) -> None:
    """Raise UserError, naming `label`, unless `path` has its header and every tile in full."""
    with gdal_failures(f"{label} cannot be written", CHECK_DISK):
        dataset = gdal.OpenEx(str(path), gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR, ["GTiff"])
        try:
            if not _is_complete(dataset, path.stat().st_size) or (has_crs and not dataset.GetProjection()):
                raise RuntimeError("the file is truncated")
        finally:
            del dataset  # a traceback would keep the file open, and Windows could not delete it


def _is_complete(dataset: gdal.Dataset, file_size: int) -> bool:
    for band in map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1)):
        tile_width, tile_height = band.GetBlockSize()
        for column, row in product(
            range(math.ceil(band.XSize / tile_width)), range(math.ceil(band.YSize / tile_height))
        ):
            offset = int(band.GetMetadataItem(f"BLOCK_OFFSET_{column}_{row}", "TIFF") or 0)
            size = int(band.GetMetadataItem(f"BLOCK_SIZE_{column}_{row}", "TIFF") or 0)
            if not (offset and size and offset + size <= file_size):
                return False
    return True
