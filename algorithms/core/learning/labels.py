"""Known classes, from a map, polygons or points."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.band import Band
from ..raster.classes import categories, code_values, default_name, numbering
from ..raster.features import Features
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.points import are_points, located
from ..tables.fill_codes import mask_fill_codes
from .model import MOST_CLASSES


class Labels(NamedTuple):
    layer: Layer  # categorical, with a complete legend
    target: Band  # what a prediction of them is: classes, or a quantity such as C that takes a few values


class LabelledPoints(NamedTuple):
    band: Band
    codes: np.ndarray
    rows: np.ndarray
    cols: np.ndarray
    feature: np.ndarray  # the position of the feature that each belongs to


def labels_on(job: Job, source: Layer | Features, grid: Grid, max_classes: int = MOST_CLASSES) -> Labels:
    """`max_classes` defaults to the limit of a model."""
    if isinstance(source, Features):
        source = replace(source, values=mask_fill_codes(source.values))
    if isinstance(source, Features) and are_points(source):
        layer = _as_layer(source.label, grid, labelled_points(job, source, grid))
    else:
        layer = categories(job, source, grid, default_name(source) or "class")
    band = layer.band
    refuse_too_many_classes(source.label, band, max_classes)
    is_quantity = isinstance(source, Layer) and source.band.categorical is False
    return Labels(layer, replace(band, categorical=not is_quantity, tags=numbering(band)))


def labelled_points(job: Job, features: Features, grid: Grid) -> LabelledPoints:
    """The points inside the grid that have a class."""
    if not features.field:
        raise UserError(f"{features.label} is a vector layer. Choose the field that holds its classes.")
    coded, points = code_values(mask_fill_codes(features.values)), located(job, features, grid)
    codes = np.array(coded.codes, float)[points.feature]
    inside = (points.rows >= 0) & (points.rows < grid.height) & (points.cols >= 0) & (points.cols < grid.width)
    used = inside & ~np.isnan(codes)
    reasons = f"{np.sum(~inside):,} outside the raster and {np.sum(inside & ~used):,} without a '{features.field}'"
    if not used.any():
        raise UserError(f"{features.label} has no point to use: {reasons}. Check its CRS and its field.")
    if not used.all():
        job.warn(f"{features.label}: skipped {np.sum(~used):,} point(s): {reasons}.")
    band = coded.band(default_name(features))
    return LabelledPoints(band, codes[used], points.rows[used], points.cols[used], points.feature[used])


def refuse_too_many_classes(label: str, band: Band, max_classes: int = MOST_CLASSES) -> None:
    if len(band.legend) > max_classes:
        raise UserError(
            f"{label} has {len(band.legend):,} different values, and the limit is {max_classes:,} classes. "
            "Give classes rather than an identifier, or merge some. To learn a quantity, use Train a model with "
            "random_forest_regression."
        )


def _as_layer(label: str, grid: Grid, points: LabelledPoints) -> Layer:
    def source(window: Window, _: object) -> np.ndarray:
        cells = np.full((1, *window.shape), np.nan)
        row, col = points.rows - window.row, points.cols - window.col
        here = (row >= 0) & (row < window.height) & (col >= 0) & (col < window.width)
        cells[0, row[here], col[here]] = points.codes[here]
        return cells

    return Layer(label, grid, (points.band,), source)
