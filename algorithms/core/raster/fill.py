"""Masks the fill values that a file does not declare: a constant margin, and sentinel codes among the data."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError
from .grid import Grid, Window
from .layer import Layer, extremes
from .margin import MarginKind, classify_margin

# Stored values. A margin of any other value, such as a lake, is data.
MARGIN_VALUES = (0, -1, -99, 127, -128, 255, 999, -999, 9999, 32767, -32767, 65535, 99999)
SENTINEL_VALUES = (-32767, -999, 9999, 32767, 65535, 99999)
TYPE_LIMITS = (-32767, 32767, 65535)
MIN_SIDE_CELLS = 8  # a smaller raster gives no evidence of a margin
SAMPLE_WINDOW_SIDE, SAMPLE_WINDOWS_PER_AXIS = 128, 4


class Encoding(NamedTuple):
    """How a file stores its values."""

    scalings: Sequence[tuple[float, float]]  # each band's scale and offset
    is_unsigned: bool
    declares_nodata: bool


def mask_undeclared_fill(layer: Layer, encoding: Encoding, log: Callable[[str], None] | None = None) -> Layer:
    """Detection runs at the first read, so a raster that only supplies its grid is never examined."""
    return replace(layer, source=_FillMask(layer, encoding, log))


def mask_dem_fill(layer: Layer, log: Callable[[str], None]) -> Layer:
    """Applies the margin rules for a continuous surface to a layer from `open_raster`. Others are unchanged."""
    if not isinstance(source := layer.source, _FillMask):
        return layer
    return replace(layer, source=_FillMask(source.layer, source.encoding, log, is_dem=True))


def keep_margin(layer: Layer) -> Layer:
    """For an input in which 0 and nodata mean the same, so that its margin cannot be ambiguous."""
    if not isinstance(source := layer.source, _FillMask):
        return layer
    return replace(layer, source=_FillMask(source.layer, source.encoding, source.log, may_refuse=False))


def select_sample_windows(grid: Grid) -> list[Window]:
    """Evenly spaced windows that do not depend on the block size. They cover all of a small grid."""

    def select_spans(size: int) -> list[tuple[int, int]]:
        if size <= SAMPLE_WINDOW_SIDE * SAMPLE_WINDOWS_PER_AXIS:
            return [(0, size)]
        centres = (np.arange(SAMPLE_WINDOWS_PER_AXIS) + 0.5) * size / SAMPLE_WINDOWS_PER_AXIS
        return [(int(centre) - SAMPLE_WINDOW_SIDE // 2, SAMPLE_WINDOW_SIDE) for centre in centres]

    rows, cols = select_spans(grid.height), select_spans(grid.width)
    return [Window(row, col, height, width) for row, height in rows for col, width in cols]


class _FillMask:
    def __init__(
        self,
        layer: Layer,
        encoding: Encoding,
        log: Callable[[str], None] | None,
        is_dem: bool = False,
        may_refuse: bool = True,
    ) -> None:
        self.layer, self.encoding, self.log, self.is_dem = layer, encoding, log, is_dem
        self.may_refuse = may_refuse and not encoding.declares_nodata
        self.lock = threading.Lock()
        self.is_margin_checked = encoding.declares_nodata and not is_dem
        self.margin_values: np.ndarray | None = None
        self.sentinel_results: dict[tuple[int, float], bool] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A cluster's worker receives the margin's values, and has no log."""
        self._get_margin_values()
        return {**vars(self), "lock": None, "log": None, "sentinel_results": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.Lock())

    def __call__(self, window: Window, band_indices: Sequence[int]) -> np.ndarray:
        margin_values = self._get_margin_values()
        cells = self.layer.source(window, band_indices)
        if margin_values is not None and (cells[0] == margin_values[band_indices[0]]).any():
            has_all_bands = list(band_indices) == list(range(len(margin_values)))
            all_bands = cells if has_all_bands else self.layer.read(window)
            np.copyto(cells, np.nan, where=(all_bands == margin_values[:, None, None]).all(axis=0))
        for band_index, values in zip(band_indices, cells):
            # A band that states its kind has a legend, or is our own output.
            if self.layer.bands[band_index].categorical is None:
                self._mask_sentinels(band_index, values)
        return cells

    def _get_margin_values(self) -> np.ndarray | None:
        with self.lock:
            if not self.is_margin_checked:
                self.margin_values = self._detect_margin()
                self.is_margin_checked = True
            return self.margin_values

    def _detect_margin(self) -> np.ndarray | None:
        """Each band's value in the margin. A raster with no candidate value in a corner costs four cell reads."""
        layer = self.layer
        if min(layer.grid.shape) < MIN_SIDE_CELLS:
            return None
        scales, offsets = np.transpose(self.encoding.scalings)
        candidates = {}
        for row in (0, layer.grid.height - 1):
            for col in (0, layer.grid.width - 1):
                corner = layer.read(Window(row, col, 1, 1))[:, 0, 0]
                for stored_value in MARGIN_VALUES:
                    if (corner == (stored_value * scales + offsets).astype(corner.dtype)).all():
                        candidates[stored_value] = corner
        for stored_value, corner in candidates.items():
            if stored_value in layer.band.legend:
                continue
            kind = classify_margin(layer, corner, self.is_dem, self.encoding.is_unsigned)
            if kind is MarginKind.FILL:
                self._log_fill(f"a margin of {stored_value}")
                return corner
            if kind is MarginKind.AMBIGUOUS and self.may_refuse:
                raise UserError(
                    f"{layer.label} has a margin of {stored_value} and declares no nodata value, so those cells may be "
                    f"fill from a clip or reprojection, or data. If they are fill, set the nodata value to "
                    f"{stored_value}. If they are data, set it to a value that does not occur. Use Layer Properties > "
                    "Transparency > Additional no data value, or gdal_edit -a_nodata."
                )
        return None

    def _mask_sentinels(self, band_index: int, values: np.ndarray) -> None:
        scale, offset = self.encoding.scalings[band_index]
        minimum, maximum = extremes(values)
        for stored_value in SENTINEL_VALUES:
            sentinel = values.dtype.type(stored_value * scale + offset)
            key = band_index, stored_value
            if not minimum <= sentinel <= maximum or self.sentinel_results.get(key) is False:
                continue
            if (matches := values == sentinel).any():
                with self.lock:
                    if key not in self.sentinel_results:
                        self.sentinel_results[key] = self._is_fill_sentinel(band_index, stored_value, sentinel)
                        if self.sentinel_results[key]:
                            self._log_fill(f"cells of {stored_value}")
                if self.sentinel_results[key]:
                    values[matches] = np.nan

    def _is_fill_sentinel(self, band_index: int, stored_value: float, sentinel: float) -> bool:
        """Whether the value is far outside the sampled data, or is a type limit and a spike in their histogram."""
        scale, offset = self.encoding.scalings[band_index]
        windows = select_sample_windows(self.layer.grid)
        sample = np.concatenate([self.layer.read(window, [band_index]).ravel() for window in windows])
        sentinel_count = np.count_nonzero(sample == sentinel)
        ratios = (sample[(sample != sentinel) & ~np.isnan(sample)] - offset) / (scale * stored_value)
        if stored_value in TYPE_LIMITS and sentinel_count > 10 * (np.count_nonzero(np.abs(ratios - 1) < 1e-3) + 1):
            return True
        if self.encoding.is_unsigned and not sentinel_count:  # a bright pixel of an image
            return False
        return bool(ratios.size and ratios.max() < 0.75)

    def _log_fill(self, description: str) -> None:
        if self.log:
            self.log(f"{self.layer.label} has {description}, an undeclared fill value that is read as nodata.")
