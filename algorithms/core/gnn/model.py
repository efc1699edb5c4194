"""Plots placed in the ordination's space, and what their neighbours say of an attribute."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..learning.predictors import for_training
from ..raster.features import Features
from ..raster.layer import Layer
from ..raster.points import are_points
from ..tables.cells import folded
from .ordination import Ordination, ordinate
from .plots import Attribute, Plots, classes_of
from .predictors import at_plots, named_after_files
from .search import Search

WEIGHTS = ("distance", "equal")
MOST_NEIGHBOURS = 50
MOST_COLUMNS = 300
CHUNK_ROWS = 4096


class Settings(NamedTuple):
    species: Sequence[str]
    attributes: Sequence[str]
    class_field: str
    categorical: Sequence[str]
    axes: int | None
    neighbours: int
    weights: str
    check_units: bool


class Columns(NamedTuple):
    """One for each quantity, and one of zeros and ones for each category."""

    bands: np.ndarray
    codes: np.ndarray  # NaN for a quantity

    def of(self, values: np.ndarray) -> np.ndarray:
        quantity = np.isnan(self.codes)
        if quantity.all():
            return values
        picked = values[:, self.bands]
        return np.where(quantity, picked, picked.astype(np.float32) == self.codes.astype(np.float32))


@dataclass(frozen=True)
class Model:
    settings: Settings
    predictors: Layer
    columns: Columns
    ordination: Ordination
    search: Search
    ids: Attribute
    classes: Attribute
    attributes: Sequence[Attribute]

    def nearest(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return self.search.nearest(self.ordination.scores(self.columns.of(values)), self.settings.neighbours)

    def impute(self, attribute: Attribute, plots: np.ndarray, distances: np.ndarray) -> np.ndarray:
        """The weighted mean or vote of the neighbours that have a value. The nearer plot wins a tied vote."""
        values = attribute.values[plots]
        if plots.shape[1] == 1:
            return values[:, 0]
        weights = ~np.isnan(values) / (1 + distances if self.settings.weights == "distance" else 1)
        if attribute.band.categorical:
            votes = [(weights * (values == candidate[:, None])).sum(axis=1) for candidate in values.T]
            return values[np.arange(len(values)), np.argmax(votes, axis=0)]
        total = weights.sum(axis=1)
        return np.nansum(values * weights, axis=1) / np.where(total > 0, total, np.nan)


def fit(job: Job, plots: Plots, places: Features | None, layers: Sequence[Layer], settings: Settings) -> Model:
    names = list(dict.fromkeys(settings.species))
    if len(names) < 2:
        raise UserError(f"RESPONSE_FIELDS has {len(names)} species, and an ordination needs at least two. Choose more.")
    coded = set(map(folded, settings.categorical))
    codes_in_bands = coded - set(map(folded, [*settings.attributes, settings.class_field]))
    layers = named_after_files(job, plots, layers, can_sample=places is not None and are_points(places))
    codes_in_bands |= coded & {folded(name) for layer in layers for name in layer.names}
    predictors = for_training(job, layers, sorted(codes_in_bands))
    plots = plots.drop_unmeasured(job, names)
    plots = plots.without(job, ~plots.abundances(names).any(axis=1), "without any of the species")
    values = at_plots(job, plots, places, predictors, settings.check_units)
    gaps = np.isnan(values)
    lacking = listing(name for name, gap in zip(predictors.names, gaps.any(axis=0)) if gap)
    plots, values = plots.without(job, gaps.any(axis=1), f"without a value of {lacking}"), values[~gaps.any(axis=1)]
    if settings.neighbours >= len(values):
        raise UserError(f"NEIGHBOURS is {settings.neighbours}, with {len(values)} usable plots. Give fewer than that.")
    species = plots.abundances(names)
    present = species.any(axis=0)
    if not present.all():
        job.log(f"At no plot, so not in the ordination: {listing(np.array(names)[~present])}.")
    columns = _columns(predictors, values)
    ordination = ordinate(species[:, present], columns.of(values), settings.axes)
    search = Search(ordination.scores(columns.of(values)))
    attributes = [plots.attribute(name, folded(name) in coded) for name in dict.fromkeys(settings.attributes or names)]
    classes = next((attribute for attribute in attributes if attribute.band.categorical), None)
    if settings.class_field:
        classes = plots.attribute(settings.class_field, as_classes=True)
    classes = classes or classes_of("dominant_species", [names[at] for at in species.argmax(axis=1)])
    model = Model(settings, predictors, columns, ordination, search, plots.identities(), classes, attributes)
    _remark(job, model, values)
    return model


def _columns(predictors: Layer, values: np.ndarray) -> Columns:
    codes = [np.unique(own) if band.categorical else [np.nan] for band, own in zip(predictors.bands, values.T)]
    if (count := sum(map(len, codes))) > MOST_COLUMNS:
        raise UserError(f"PREDICTORS have {count:,} bands and categories; the limit is {MOST_COLUMNS}. Use fewer.")
    return Columns(np.repeat(np.arange(len(codes)), list(map(len, codes))), np.concatenate(codes))


def _remark(job: Job, model: Model, values: np.ndarray) -> None:
    ordination, varies = model.ordination, np.ptp(values, axis=0) > 0
    if not varies.all():
        job.warn(f"The same at every plot, so without effect: {listing(np.array(model.predictors.names)[~varies])}.")
    if ordination.rank >= len(values) - 1:
        job.warn(f"{len(values)} plots are too few for these predictors, which would fit any species. Use fewer.")
    elif ordination.rank < varies.sum():
        job.log(f"{varies.sum() - ordination.rank} predictor(s) repeat a blend of the others, and add nothing.")
    if model.search.twins:
        job.warn(f"{model.search.twins:,} plot(s) have the same predictors as another. The lowest id comes first.")
    job.log(f"{len(values):,} plots on {ordination.projector.shape[1]} of {len(ordination.eigenvalues)} axes.")
