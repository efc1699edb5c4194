"""Vector files, built in memory and copied to disk by Python.

Several OGR drivers ignore a failed write, and leave a truncated file that still opens.
"""

from __future__ import annotations

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from osgeo import gdal, ogr

from ..job import Job
from .crs import spatial_reference
from .failures import gdal_failures
from .features import Features

CHUNK_BYTES = 2**22


@contextmanager
def buffer_in_memory(path: Path) -> Iterator[str]:
    """Yield a /vsimem path. The dataset there must be closed on exit, when it is copied to `path` with its sidecars."""
    directory = f"/vsimem/soilloss-{uuid.uuid4().hex}"
    gdal.Mkdir(directory, 0o700)
    try:
        yield f"{directory}/{path.name}"
        for name in gdal.ReadDirRecursive(directory) or ():
            if not name.endswith("/"):
                _copy_to_disk(f"{directory}/{name}", path.parent / name)
    finally:
        gdal.RmdirRecursive(directory)


def _copy_to_disk(memory_path: str, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    source = gdal.VSIFOpenL(memory_path, "rb")
    try:
        with path.open("wb") as file:
            while chunk := gdal.VSIFReadL(1, CHUNK_BYTES, source):
                file.write(chunk)
    finally:
        gdal.VSIFCloseL(source)


def write_features(job: Job, features: Features, path: Path, description: str) -> None:
    """Write named lines or polygons as a GeoPackage."""
    with buffer_in_memory(job.files.stage(path)) as memory_path, gdal_failures(f"{path} cannot be written"):
        dataset = gdal.GetDriverByName("GPKG").Create(memory_path, 0, 0, 0, gdal.GDT_Unknown)
        shapes = [ogr.CreateGeometryFromWkb(wkb) for wkb in features.geometries]
        options = [f"DESCRIPTION={description}"]
        layer = dataset.CreateLayer(path.stem, spatial_reference(features.crs), shapes[0].GetGeometryType(), options)
        layer.CreateField(ogr.FieldDefn(features.field, ogr.OFTString))
        layer.StartTransaction()
        for shape, value in zip(shapes, features.values):
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(shape)
            feature.SetField(0, value)
            layer.CreateFeature(feature)
        layer.CommitTransaction()
        del layer, dataset
