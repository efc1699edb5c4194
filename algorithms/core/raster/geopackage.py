"""Layers added to a GeoPackage or SQLite database that holds other tables, and may be open in QGIS."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from osgeo import gdal, ogr

from ..errors import UserError
from .failures import gdal_failures

DRIVERS = ["GPKG", "SQLite"]
# The SQLite driver would otherwise rename tables and columns, and hide tables without geometry.
LAYER_OPTIONS = {".sqlite": ["LAUNDER=NO"]}
OPEN_OPTIONS = {".sqlite": ["LIST_ALL_TABLES=YES"]}


@contextmanager
def replace_layers(target: Path, source: Path, layer_names: Sequence[str]) -> Iterator[None]:
    """Copy `layer_names` from the database `source` to `target` in one transaction.

    The transaction commits after the `with` body, and rolls back if that raises.
    """
    failure = f"{target} cannot be updated. Close it in other programs, free some disk space, or choose another file"
    suffix, flags = target.suffix.lower(), gdal.OF_VECTOR | gdal.OF_UPDATE | gdal.OF_VERBOSE_ERROR
    with gdal_failures(failure):
        database = gdal.OpenEx(str(target), flags, DRIVERS, OPEN_OPTIONS.get(suffix, []))
        database.StartTransaction()
    try:
        with gdal_failures(failure):
            dataset = gdal.OpenEx(str(source), gdal.OF_VECTOR, DRIVERS, OPEN_OPTIONS.get(source.suffix.lower(), []))
            for name in layer_names:
                _copy_layer(dataset.GetLayerByName(name), database, name, LAYER_OPTIONS.get(suffix, []))
        yield
        with gdal_failures(failure):
            database.CommitTransaction()
    except BaseException:
        # After an I/O error SQLite has already rolled back, and reports that no transaction is active.
        with suppress(UserError), gdal_failures(failure):
            database.RollbackTransaction()
        raise
    finally:
        del database


def _copy_layer(layer: Any, database: Any, name: str, options: list[str]) -> None:
    """GDAL's CopyLayer cannot run inside a transaction."""
    copy = database.CreateLayer(name, layer.GetSpatialRef(), layer.GetGeomType(), ["OVERWRITE=YES", *options])
    for field in layer.schema:
        copy.CreateField(field)
    for feature in layer:
        row = ogr.Feature(copy.GetLayerDefn())
        row.SetFrom(feature)
        copy.CreateFeature(row)
    copy.SyncToDisk()
