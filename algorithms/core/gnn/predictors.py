"""The predictors' values at the plots: from fields of the same name, or else from the rasters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import UserError
from ..job import Job
from ..raster.band import Band
from ..raster.features import Features
from ..raster.grid import Window
from ..raster.layer import Layer
from ..raster.naming import file_stem
from ..raster.points import are_points, located, values_at
from ..tables.cells import folded, number
from ..tables.fill_codes import mask_fill_codes
from .plots import Plots, id_key

PATCHES_ACROSS, PATCH_SIDE = 8, 16
LEAST_PAIRS = 8


def named_after_files(job: Job, plots: Plots, layers: Sequence[Layer], can_sample: bool) -> list[Layer]:
    """A single band takes its file's name, where a field has it, if its own name is missing or leads nowhere."""
    named = list(layers)
    for at, layer in enumerate(layers):
        stem = file_stem(layer)
        by_own_name = layer.band.name and (can_sample or plots.has(layer.band.name))
        if len(layer.bands) == 1 and not by_own_name and plots.has(stem):
            job.log(f"{layer.label} is matched to the field '{stem}' by its file name.")
            named[at] = replace(layer, bands=(replace(layer.band, name=stem),))
    return named


def at_plots(job: Job, plots: Plots, places: Features | None, predictors: Layer, check_units: bool) -> np.ndarray:
    """By (plot, band), with NaN where missing. The values of `places` are plot ids."""
    fielded = [plots.has(name) for name in predictors.names]
    values = np.full((len(plots.ids), len(fielded)), np.nan)
    if places is not None and are_points(places) and (not all(fielded) or (places.crs and any(places.geometries))):
        points = located(job, places, predictors.grid)
        found = values_at(job, predictors, points.rows, points.cols)
        first = {id_key(places.values[feature]): at for at, feature in reversed(list(enumerate(points.feature)))}
        for plot, key in enumerate(map(id_key, plots.ids)):
            values[plot] = found[first[key]] if key in first else np.nan
    elif not all(fielded):
        raise UserError(
            f"{plots.label} has no field for the predictor '{predictors.names[fielded.index(False)]}', and no points "
            "to sample it at. Name the band or its file after a field, or give the plots as points."
        )
    cells = _patches(job.quiet(), predictors) if check_units and any(fielded) else None
    for at, band in enumerate(predictors.bands):
        job.log(f"Predictor '{band.name}': {'from the field of that name' if fielded[at] else 'sampled at the plots'}.")
        own = values[:, at]
        if fielded[at]:
            own = _codes(band, plots.texts(band.name)) if band.categorical else plots.numbers(band.name)
        if np.isnan(own).all():
            fix = "Check the field's values" if fielded[at] else "Check its extent and the plots' CRS"
            raise UserError(f"The predictor '{band.name}' has no value at any plot of {plots.label}. {fix}.")
        if cells is not None and fielded[at] and not band.categorical:
            _check_units(job, band.name, own, values[:, at], cells[at])
        values[:, at] = own
    return values


def _codes(band: Band, texts: Sequence[str]) -> np.ndarray:
    by_name = {folded(name): code for code, name in band.legend.items()}
    return np.array([by_name.get(folded(text), number(text)) for text in mask_fill_codes(texts)], np.float64)


def _patches(job: Job, layer: Layer) -> np.ndarray:
    """Cells from all over the layer, by (band, cell)."""
    tops, lefts = (
        np.unique(np.linspace(0, max(0, size - PATCH_SIDE), PATCHES_ACROSS).astype(int)).tolist()
        for size in layer.grid.shape
    )
    windows = [Window(top, left, PATCH_SIDE, PATCH_SIDE) for top in tops for left in lefts]
    return np.concatenate([cells.reshape(len(cells), -1) for cells in job.map(layer.read, windows)], axis=1)


def _check_units(job: Job, name: str, field: np.ndarray, sampled: np.ndarray, cells: np.ndarray) -> None:
    paired = ~np.isnan(field + sampled)
    ours, theirs = field[paired], sampled[paired]
    field, cells = field[~np.isnan(field)], cells[~np.isnan(cells)]
    low, high = field.min(), field.max()
    if low == high or not len(cells):
        return
    outside = np.maximum(low - cells, cells - high)
    size = np.median(np.abs(cells)) / (np.median(np.abs(field)) or np.inf)
    differ = np.median(outside) > 2 * (high - low) or ((outside > 0).mean() > 0.95 and not 1 / 4 < size < 4)
    if len(ours) >= LEAST_PAIRS and ours.std() and theirs.std() and np.corrcoef(ours, theirs)[0, 1] > 0.9:
        differ = not 2 / 3 < theirs.std() / ours.std() < 1.5 or abs(theirs.mean() - ours.mean()) > 3 * ours.std()
    ranges = f"'{name}' is {low:g} to {high:g} in the plots' field, but about {cells.min():g} to {cells.max():g} in"
    if differ:
        raise UserError(
            f"{ranges} PREDICTORS, so they seem to be in different units. Convert one of them, or turn off "
            "CHECK_UNITS if both are right."
        )
    if (outside > 0).mean() > 0.5 or np.abs(cells).max() < np.median(np.abs(field)) / 20:
        job.warn(f"{ranges} PREDICTORS. Check that the units agree, and that the plots represent this area.")
