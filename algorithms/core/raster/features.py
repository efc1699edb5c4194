"""Vector features, and their way onto a grid."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array, ogr

from ..errors import CHECK_DISK, UserError
from ..job import Job
from ..tables.table import Table
from .band import Band
from .crs import in_degrees, metres_per_unit, same_crs, transformation, transformation_error
from .failures import gdal_failures
from .grid import Grid
from .layer import Layer, from_array
from .reader import UNDECLARED_FILLS, open_raster
from .verification import verify_geotiff
from .writer import create

# Edges this short stay straight, to a few centimetres, in any other CRS.
SHORT_EDGE_METRES, SHORT_EDGE_DEGREES = 1000, 0.01
FLAT_AND_STRAIGHT = tuple(bytes([1, kind, 0, 0, 0]) for kind in range(ogr.wkbPoint, ogr.wkbMultiPolygon + 1))  # WKB
MOST_BYTES_IN_MEMORY = 2**25  # of one rasterised layer; a larger one goes to a scratch file
MOST_CUTS = 4000  # across one feature, which bounds the memory that a wrong CRS can take


@dataclass(frozen=True)
class Features:
    label: str
    crs: str
    geometries: Sequence[bytes | None]  # WKB
    values: Sequence[Any] = ()  # one field's values, None where null
    field: str = ""

    def numbers(self) -> np.ndarray:
        """The field's values, read as a table's are; NaN where empty."""
        return Table(self.label, [self.field], [self.values], range(1, len(self.values) + 1), "feature").numbers(0)


def placed(job: Job, features: Features, crs: str) -> dict[int, Any]:
    """Flat, straight-edged OGR geometries in `crs`, by feature position. Those without one are counted in the log."""
    geometries = {}
    for index, wkb in enumerate(features.geometries):
        job.check()
        geometry = ogr.CreateGeometryFromWkb(wkb) if wkb else None
        if wkb and geometry is not None and not geometry.IsEmpty():
            if not wkb.startswith(FLAT_AND_STRAIGHT):
                geometry.FlattenTo2D()
                geometry = geometry.GetLinearGeometry() if geometry.HasCurveGeometry() else geometry
            geometries[index] = geometry
    if not geometries:
        raise UserError(f"{features.label} has no feature with a geometry. Check its filter and selection.")
    if not features.crs:
        raise UserError(f"{features.label} has no CRS. Set it in the layer's properties, or with Assign projection.")
    if not same_crs(features.crs, crs):
        convert = transformation(features.crs, crs)
        shorten_edges(job, geometries.values(), features.crs)
        try:
            with gdal_failures(features.label):
                for geometry in geometries.values():
                    job.check()
                    if geometry.Transform(convert):
                        raise RuntimeError
        except UserError as error:
            raise transformation_error(features.label, features.crs, crs) from error
    if skipped := len(features.geometries) - len(geometries):
        job.warn(f"{features.label}: skipped {skipped:,} feature(s) without a geometry.")
    return geometries


def shorten_edges(job: Job, geometries: Iterable[Any], crs: str) -> None:
    """Adds vertices in place, so that a long edge keeps its course when only its vertices are transformed."""
    longest = SHORT_EDGE_DEGREES if in_degrees(crs) else SHORT_EDGE_METRES / metres_per_unit(crs)
    for geometry in geometries:
        job.check()
        west, east, south, north = geometry.GetEnvelope()
        span = math.hypot(east - west, north - south)
        if span > longest:
            geometry.Segmentize(max(longest, span / MOST_CUTS))


def burn(
    job: Job, label: str, grid: Grid, band: Band, shapes: Sequence[tuple[Any, float]], all_touched: bool = False
) -> Layer:
    """Each placed geometry's number in the cells whose centre it covers, and missing elsewhere. The last one wins."""
    dtype, nodata = _smallest_type({number for _, number in shapes})
    in_memory = grid.width * grid.height * np.dtype(dtype).itemsize <= MOST_BYTES_IN_MEMORY
    with gdal_failures(f"{label} cannot be rasterised", *([] if in_memory else [CHECK_DISK])):
        if in_memory:
            dataset = gdal_array.OpenArray(cells := np.full(grid.shape, nodata, dtype))
            dataset.SetGeoTransform(grid.transform)
            dataset.SetProjection(grid.crs)
        else:
            dataset = create(path := job.files.scratch(".tif"), grid, 1, dtype, nodata)
        # "Memory" was renamed to "MEM" in GDAL 3.11.
        driver = gdal.GetDriverByName("MEM" if int(gdal.VersionInfo()) >= 3110000 else "Memory")
        vectors = driver.Create("", 0, 0, 0, gdal.GDT_Unknown)
        table = vectors.CreateLayer("shapes", dataset.GetSpatialRef())
        table.CreateField(ogr.FieldDefn("number", ogr.OFTReal))
        for geometry, number in shapes:
            feature = ogr.Feature(table.GetLayerDefn())
            feature.SetGeometry(geometry)
            feature.SetField(0, nodata if number in UNDECLARED_FILLS else float(number))
            table.CreateFeature(feature)
        options = ["ATTRIBUTE=number", f"ALL_TOUCHED={all_touched}", "CHUNKYSIZE=1024"]
        try:
            gdal.RasterizeLayer(dataset, [1], table, options=options, callback=lambda *_: not job.cancelled())
        finally:
            del dataset
            job.check()
    if in_memory:
        return from_array(label, grid, [band], cells, nodata)
    verify_geotiff(path, f"The temporary file {path}", has_crs=False)
    return Layer(label, grid, (band,), open_raster(path, label).source)


def _smallest_type(numbers: set[float]) -> tuple[str, float]:
    """A data type that holds the numbers, and its nodata value."""
    if numbers.issubset(range(255)):
        return "uint8", 255
    return "float32" if all(abs(number) < 2**24 for number in numbers) else "float64", math.nan
