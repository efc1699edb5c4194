"""Raster files as layers. Every way of marking a missing cell becomes NaN here."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from osgeo import gdal, gdal_array

from ..errors import UserError
from .align import align
from .failures import gdal_failures
from .fill import Encoding, mask_undeclared_fill
from .grid import Grid, Window
from .layer import Layer, extremes
from .metadata import load_band

# Fill values that files often carry without declaring them.
UNDECLARED_FILLS = (-9999, -32768, -99999)
LARGEST_VALUE = 1e30
TEXT_GRID_DRIVERS = ("AAIGrid", "GRASSASCIIGrid", "ISG")

# Set on a band that its file stored with a scale or an offset, which reading has applied.
SCALED = "SCALED"


@dataclass(frozen=True)
class Overrides:
    """What the user set in a layer's properties, which GDAL cannot see. Bands count from 1."""

    crs: str = ""
    nodata_ranges: Mapping[int, Sequence[tuple[float, float]]] = field(default_factory=dict)
    file_nodata_off: frozenset[int] = frozenset()


def open_raster(
    path: str | Path, label: str = "", overrides: Overrides | None = None, log: Callable[[str], None] | None = None
) -> Layer:
    """`log` is told of undeclared fill values, when they are first read."""
    label, overrides = label or Path(path).name, overrides or Overrides()
    with gdal_failures(f"{label} cannot be opened as a raster"):
        dataset = _open(path)
        crs, transform = overrides.crs or dataset.GetProjection(), dataset.GetGeoTransform(can_return_null=True)
        numbers = range(1, dataset.RasterCount + 1)
        alpha = next((number for number in numbers[1:] if _is_transparency(dataset.GetRasterBand(number))), None)
        data_bands = [number for number in numbers if number != alpha]
        bands = [load_band(dataset.GetRasterBand(number), dataset.GetMetadata()) for number in data_bands]
        storages = [_Storage.of(dataset.GetRasterBand(number), number, overrides) for number in data_bands]
        has_nodata = any(dataset.GetRasterBand(number).GetNoDataValue() is not None for number in data_bands)
    if not bands:
        raise UserError(f"{label} has no raster bands. If it is a container, add the subdataset you need as a layer.")
    if not crs:
        raise UserError(f"{label} has no CRS. Set it in the layer's properties, or with Assign projection.")
    if transform is None:
        raise UserError(f"{label} is not georeferenced. Georeference or orthorectify it first.")
    for index, storage in enumerate(storages):
        if storage.scaling != (1, 0):
            bands[index] = replace(bands[index], tags={**bands[index].tags, SCALED: "yes"})
    grid = Grid(crs, tuple(transform), dataset.RasterYSize, dataset.RasterXSize)
    layer = Layer(label, grid, tuple(bands), _Reader(str(path), label, storages, alpha))
    encoding = Encoding(
        [storage.scaling for storage in storages],
        is_unsigned=storages[0].dtype.kind == "u",
        declares_nodata=has_nodata or bool(alpha) or any(band.has_mask or band.nodata_ranges for band in storages),
    )
    layer = mask_undeclared_fill(layer, encoding, log)
    return layer if grid.is_north_up else align(layer, grid.upright())


def vrt_sources(path: Path) -> set[Path]:
    """The files behind a VRT, and behind the VRTs among them. Other files have none."""
    found: set[Path] = set()
    waiting = [path]
    while waiting:
        if (vrt := waiting.pop()).suffix.lower() == ".vrt" and vrt.is_file():
            with gdal_failures(f"{vrt.name} cannot be opened as a raster"):
                files = {Path(name).resolve() for name in _open(vrt).GetFileList() or ()} - found
            found |= files
            waiting += files
    return found


def _open(path: str | Path) -> Any:
    return gdal.OpenEx(str(path), gdal.OF_RASTER | gdal.OF_VERBOSE_ERROR)


def _is_transparency(band: Any) -> bool:
    """GeoTIFF calls the fourth of four byte bands alpha even when it is near infrared, so look at the values."""
    if band.GetColorInterpretation() != gdal.GCI_AlphaBand or band.GetDescription().lower() not in ("", "alpha"):
        return False
    sample = band.ReadAsArray(buf_xsize=min(band.XSize, 64), buf_ysize=min(band.YSize, 64))
    return bool(np.isin(sample, (0, 255, 65535)).mean() > 0.9)


def _stamp(path: str) -> tuple[int, int] | None:
    """None for an address that is not a plain file."""
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_size, int(status.st_mtime)


def _reader_on_worker(stamp: tuple[int, int] | None, path: str, label: str, *more: Any) -> _Reader:
    if _stamp(path) != stamp:
        raise FileNotFoundError(f"a worker has no {path}, or another file of that name")
    return _Reader(path, label, *more)


class _Storage(NamedTuple):
    """How one band of the file holds its values, and marks the missing ones."""

    number: int
    dtype: np.dtype[Any]
    nodata: float | None
    nodata_ranges: Sequence[tuple[float, float]]
    has_mask: bool
    scaling: tuple[float, float]

    @classmethod
    def of(cls, band: Any, number: int, overrides: Overrides) -> _Storage:
        nodata = None if number in overrides.file_nodata_off else band.GetNoDataValue()
        return cls(
            number,
            np.dtype(gdal_array.GDALTypeCodeToNumericTypeCode(band.DataType)),
            nodata if nodata is not None and abs(nodata) < LARGEST_VALUE else None,
            overrides.nodata_ranges.get(number, ()),
            not band.GetMaskFlags() & (gdal.GMF_ALL_VALID | gdal.GMF_NODATA | gdal.GMF_ALPHA),
            (band.GetScale() or 1, band.GetOffset() or 0),
        )

    def read(self, dataset: Any, area: tuple[int, ...], values: np.ndarray) -> None:
        band = dataset.GetRasterBand(self.number)
        if self.dtype == values.dtype:
            stored = band.ReadAsArray(*area, buf_obj=values)
        else:
            values[:] = stored = band.ReadAsArray(*area)
        least, greatest = extremes(stored)
        if (
            self.nodata is not None
            and least <= (nodata := np.result_type(self.dtype, "f4").type(self.nodata)) <= greatest
        ):
            np.copyto(values, np.nan, where=values == nodata)
            least, greatest = extremes(values)
        if least <= max(UNDECLARED_FILLS) or greatest > LARGEST_VALUE:
            suspect = np.abs(values) >= -max(UNDECLARED_FILLS)
            odd = values[suspect]
            values[suspect] = np.where((np.abs(odd) > LARGEST_VALUE) | np.isin(odd, UNDECLARED_FILLS), np.nan, odd)
        if self.dtype.kind in "iu" and self.dtype.itemsize > 1:
            limits = np.iinfo(self.dtype)
            if greatest >= limits.max:
                values[stored == limits.max] = np.nan
            if least <= limits.min < 0:
                values[stored == limits.min] = np.nan
        for low, high in self.nodata_ranges:
            values[(values >= low) & (values <= high)] = np.nan
        if self.has_mask:
            values[band.GetMaskBand().ReadAsArray(*area) == 0] = np.nan
        if self.scaling != (1, 0):
            values[:] = values.astype(np.float64) * self.scaling[0] + self.scaling[1]


class _Reader:
    def __init__(self, path: str, label: str, storages: Sequence[_Storage], alpha: int | None) -> None:
        self.path, self.label, self.storages, self.alpha = path, label, storages, alpha
        self.per_thread = threading.local()
        self.scanned_row_count = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """A cluster's worker opens the file for itself."""
        stamp = _stamp(self.path)
        path = str(Path(self.path).absolute()) if stamp else self.path
        return _reader_on_worker, (stamp, path, self.label, self.storages, self.alpha)

    def __call__(self, window: Window, picks: Sequence[int]) -> np.ndarray:
        area = window.col, window.row, window.width, window.height
        storages = [self.storages[pick] for pick in picks]
        cells = np.empty((len(picks), *window.shape), np.result_type("f4", *{each.dtype for each in storages}))
        failure = f"{self.label} cannot be read, and may be damaged or cut short"
        with gdal_failures(failure):
            dataset = self._dataset(window)
            if window.row > self.scanned_row_count and dataset.GetDriver().ShortName in TEXT_GRID_DRIVERS:
                # Seeking past the end of a truncated text grid takes GDAL exponential time. A scan fails at once.
                dataset.GetRasterBand(1).ReadAsArray(0, 0, 1, window.row)
        self.scanned_row_count = max(self.scanned_row_count, window.row)
        with gdal_failures(failure):
            for storage, values in zip(storages, cells):
                storage.read(dataset, area, values)
            if self.alpha:
                cells[:, dataset.GetRasterBand(self.alpha).ReadAsArray(*area) == 0] = np.nan
        return cells

    def _dataset(self, window: Window) -> Any:
        """One per thread. GDAL's cache keeps the block's tiles, or the row's strips, for as long as they can serve."""
        state = self.per_thread
        if not hasattr(state, "dataset") or abs(window.row - state.last.row) > window.height / 2:
            state.dataset, state.last = _open(self.path), window
            state.tile_width = state.dataset.GetRasterBand(1).GetBlockSize()[0]
        elif state.tile_width <= window.width < 2 * abs(window.col - state.last.col):
            state.dataset.FlushCache()
            state.last = window
        return state.dataset
