"""Layers as tiled, compressed GeoTIFFs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import CHECK_DISK, UserError
from ..job import Job
from .band import Band
from .engine import emptiness_error, scan
from .failures import gdal_failures
from .grid import Grid, Window
from .layer import Layer
from .metadata import store_band
from .reader import open_raster
from .verification import verify_geotiff

LAYOUT = ["TILED=YES", "INTERLEAVE=BAND", "BIGTIFF=IF_SAFER", "PHOTOMETRIC=MINISBLACK"]
DEFLATE, ZSTD = ["COMPRESS=DEFLATE", "ZLEVEL=1"], ["COMPRESS=ZSTD", "ZSTD_LEVEL=1"]
TILE = 256  # GDAL's default side

Observer = Callable[[Window, np.ndarray], Any]


def write(
    job: Job, layer: Layer, path: str | Path, observe: Observer | None = None, allow_empty: bool = False
) -> list[Any]:
    """Writes an output. `observe(window, cells)` sees each block in the same pass, and its results are returned.

    A layer without one valid cell is refused, unless `allow_empty`.
    """
    return write_split(job, layer, [(path, range(len(layer.bands)))], observe, allow_empty)


def write_split(
    job: Job,
    layer: Layer,
    outputs: Sequence[tuple[str | Path, Sequence[int]]],
    observe: Observer | None = None,
    allow_empty: bool = False,
) -> list[Any]:
    """Computes a layer once, and writes the given bands to each output path."""
    for path, _ in outputs:
        if Path(path).suffix.lower() not in (".tif", ".tiff"):
            raise UserError(f"The output {path} must be a GeoTIFF, which keeps band names and units. End it in .tif.")
    options = [*(ZSTD if job.zstd else DEFLATE), f"NUM_THREADS={job.threads}"]
    files = []
    for path, band_indices in outputs:
        staged_path = job.files.stage(path, partial(verify_geotiff, label=str(path), has_crs=bool(layer.grid.crs)))
        files.append(_File(staged_path, str(path), layer, band_indices, options))
    return _fill(job, layer, files, observe, allow_empty)


def stored(job: Job, layer: Layer, allow_empty: bool = False) -> Layer:
    """The same layer, computed once into a scratch file, for cells that are read many times."""
    path = job.files.scratch(".tif")
    label = f"The temporary file {path}"
    _fill(job, layer, [_File(path, label, layer, range(len(layer.bands)), [])], None, allow_empty)
    verify_geotiff(path, label, has_crs=False)
    return replace(open_raster(path, layer.label), grid=layer.grid, bands=layer.bands)


def create(path: Path, grid: Grid, count: int, dtype: Any, nodata: float, options: Sequence[str] = ()) -> Any:
    """An empty GeoTIFF. Call inside `gdal_failures`."""
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(np.dtype(dtype).type)
    dataset = gdal.GetDriverByName("GTiff").Create(str(path), grid.width, grid.height, count, kind, [*LAYOUT, *options])
    dataset.SetGeoTransform(grid.transform)
    dataset.SetProjection(grid.crs)
    for number in range(1, count + 1):
        dataset.GetRasterBand(number).SetNoDataValue(float(nodata))
    return dataset


def storage_type(bands: Sequence[Band]) -> tuple[Any, float]:
    """The data type and nodata value: small integers for classes whose codes are known."""
    codes = np.array([code for band in bands for code in band.legend])
    if all(band.categorical and band.legend for band in bands) and (codes == np.rint(codes)).all():
        for dtype in (np.uint8, np.uint16, np.uint32):
            if codes.min() >= 0 and codes.max() < np.iinfo(dtype).max:
                return dtype, np.iinfo(dtype).max
    return np.float64 if any(band.long_integers for band in bands) else np.float32, np.nan


def _fill(job: Job, layer: Layer, files: Sequence[_File], observe: Observer | None, allow_empty: bool) -> list[Any]:
    def prepare(window: Window, cells: np.ndarray) -> tuple[Window, list[np.ndarray], bool, Any]:
        observation = observe(window, cells) if observe else None
        blank = bool(np.isnan(cells.flat[0]) and np.isnan(cells).all())
        return window, [file.encode(cells) for file in files], blank, observation

    observations, empty = [], True
    with ExitStack() as open_files:
        for file in files:
            open_files.callback(file.close)
        for window, encoded, blank, observation in scan(job, layer, prepare, portable=True):
            for file, cells in zip(files, encoded):
                file.write(window, cells)
            observations.append(observation)
            empty &= blank
    job.settle()
    if empty and not allow_empty:
        raise emptiness_error(job, layer)
    return observations


class _File:
    def __init__(self, path: Path, name: str, layer: Layer, picks: Sequence[int], options: Sequence[str]) -> None:
        self.failure = f"{name} cannot be written"
        self.picks, self.width, self.height = list(picks), layer.grid.width, layer.grid.height
        layer = layer.select(*picks)
        self.dtype, self.nodata = storage_type(layer.bands)
        with gdal_failures(self.failure, CHECK_DISK):
            self.dataset = create(path, layer.grid, len(picks), self.dtype, self.nodata, options)
            self.dataset.SetMetadata(layer.acquisition)
            for number, band in enumerate(layer.bands, 1):
                store_band(self.dataset.GetRasterBand(number), band)

    def __getstate__(self) -> dict[str, Any]:
        """A cluster's worker only encodes."""
        return {**vars(self), "dataset": None}

    def encode(self, cells: np.ndarray) -> np.ndarray:
        if self.picks != list(range(len(cells))):
            cells = cells[self.picks]
        if not np.isnan(self.nodata):
            # Nodata is the greatest number of the type, and fmin puts it in place of NaN.
            codes, exact = np.empty(cells.shape, self.dtype), np.result_type(cells.dtype, self.dtype)
            return np.fmin(cells, self.nodata, out=codes, dtype=exact, casting="unsafe")
        return cells.astype(self.dtype, copy=False)

    def write(self, window: Window, cells: np.ndarray) -> None:
        right, bottom = window.col + window.width, window.row + window.height
        ends_tiles = right == self.width or (right % TILE == 0 and (bottom % TILE == 0 or bottom == self.height))
        with gdal_failures(self.failure, CHECK_DISK):
            for number, values in enumerate(cells, 1):
                band = self.dataset.GetRasterBand(number)
                band.WriteArray(values, window.col, window.row)
                if ends_tiles:
                    # Unlike the dataset's flush, this hands the tiles to the compressing threads without waiting.
                    band.FlushCache()

    def close(self) -> None:
        with gdal_failures(self.failure, CHECK_DISK):
            dataset, self.dataset = self.dataset, None
            dataset.FlushCache()
            del dataset
