"""Decides which candidate cells became another class of the map. Arrays have one element per candidate."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from .candidates import Candidates
from .classifier import CoverClassifier
from .cover_classes import NATURAL, UNKNOWN, WATER, CoverClasses
from .evidence import Flag, has_flag
from .signatures import Bands, has_swir

# A conversion needs the mapped class to be improbable now, and to have been clearly more probable on the map's date.
MAX_MAPPED_PROBABILITY, CROPLAND_MAX_MAPPED_PROBABILITY, MIN_PROBABILITY_SHIFT = 0.3, 0.5, 0.25
MIN_PATCH_CELLS = 3  # of a 3 x 3 window
PURE_FRACTION = 0.75  # an edge cell with this fraction of the new class counts as wholly converted
MIN_CONVERTED_FRACTION = 0.2
NO_CLASS = -1


class CandidateCells(NamedTuple):
    mapped: np.ndarray  # class indices
    flags: np.ndarray
    disturbed_c: np.ndarray  # the C that the cell would get as a disturbance
    slope: np.ndarray  # degrees
    observed: Bands
    expected: Bands
    probabilities: np.ndarray  # shape (n_classes, n_candidates), from the date's classifier
    reference_probabilities: np.ndarray  # likewise, on the map's date

    @property
    def mapped_probability(self) -> np.ndarray:
        return self.probabilities[self.mapped, np.arange(len(self.mapped))]

    @property
    def reference_mapped_probability(self) -> np.ndarray:
        return self.reference_probabilities[self.mapped, np.arange(len(self.mapped))]


class Conversions(NamedTuple):
    classes: np.ndarray  # the new class index, or NO_CLASS
    fractions: np.ndarray  # of the cell that it covers


def find_water_classes(classes: CoverClasses, classifier: CoverClassifier) -> np.ndarray:
    return (classes.kinds == WATER) | (classes.is_sealed & (classes.kinds == UNKNOWN) & classifier.absorbs_nir)


def find_conversions(
    classes: CoverClasses, classifier: CoverClassifier, candidates: Candidates, cells: CandidateCells
) -> Conversions:
    """`classifier` is that of the date of `cells.observed`."""
    new_classes = _accept_classes(classes, classifier, candidates, cells, _propose_classes(classes, classifier, cells))

    # The edge of a scar is a mixture, which the classifier takes for some third class.
    neighbour_classes = candidates.get_neighbourhood(new_classes, NO_CLASS)
    neighbour_c = np.append(classes.c, -1)[neighbour_classes]
    barest_classes = np.take_along_axis(neighbour_classes, neighbour_c.argmax(axis=0)[None], 0)[0]
    is_edge = has_flag(cells.flags, Flag.DISTURBED) & ~has_flag(cells.flags, Flag.CHARRED) & (new_classes == NO_CLASS)
    new_classes = np.where(is_edge & (neighbour_c.max(axis=0) > cells.disturbed_c), barest_classes, new_classes)

    observed, expected = (np.exp(list(bands.values())) for bands in (cells.observed, cells.expected))
    direction = classifier.mean_reflectance[new_classes].T - expected
    fractions = ((observed - expected) * direction).sum(axis=0) / (np.square(direction).sum(axis=0) + 1e-12)
    is_interior = (candidates.get_neighbourhood(new_classes, NO_CLASS) == new_classes).all(axis=0)
    fractions = np.where(is_interior, 1, np.clip(fractions / PURE_FRACTION, 0, 1))
    is_substantial = (fractions >= MIN_CONVERTED_FRACTION) | has_flag(cells.flags, Flag.PAVED_OR_FLOODED)
    return Conversions(np.where(is_substantial, new_classes, NO_CLASS), fractions)


def _propose_classes(classes: CoverClasses, classifier: CoverClassifier, cells: CandidateCells) -> np.ndarray:
    """Return the most probable class other than the mapped one, or NO_CLASS."""
    class_indices = np.arange(len(classes))[:, None]
    # A scar may look like a town or a lake, but lies on steeper ground than they do.
    is_too_steep = classes.is_sealed[:, None] & (cells.slope > classifier.max_slopes[:, None])
    is_possible = (
        np.isin(class_indices, list(classifier.distributions)) & (class_indices != cells.mapped) & ~is_too_steep
    )
    probabilities = cells.probabilities * is_possible
    return np.where(probabilities.any(axis=0), probabilities.argmax(axis=0), NO_CLASS)


def _accept_classes(
    classes: CoverClasses,
    classifier: CoverClassifier,
    candidates: Candidates,
    cells: CandidateCells,
    proposed: np.ndarray,
) -> np.ndarray:
    """Return `proposed` where the evidence supports it, and NO_CLASS elsewhere."""
    is_disturbed = has_flag(cells.flags, Flag.DISTURBED)
    gains = cells.probabilities - cells.reference_probabilities
    cell_indices = np.arange(len(proposed))
    is_accepted = (
        (cells.mapped_probability < MAX_MAPPED_PROBABILITY)
        & (-gains[cells.mapped, cell_indices] > MIN_PROBABILITY_SHIFT)
        & (gains[proposed, cell_indices] > MIN_PROBABILITY_SHIFT)
        & (candidates.average_patch(classifier.is_typical(cells.observed, proposed).astype(np.float32)) > 0.5)
        & (~classes.is_cropland[cells.mapped] | classes.is_woody[proposed])
    )
    # Isolated cells are mixed or misregistered edges.
    is_accepted &= is_disturbed | (candidates.get_neighbourhood(is_accepted, False).sum(axis=0) >= MIN_PATCH_CELLS)

    # New roads and roofs are brighter than old ones, so they need not be typical of the built-up class.
    is_sealed_over = classes.is_sealed[proposed] & (cells.mapped_probability < CROPLAND_MAX_MAPPED_PROBABILITY)
    is_accepted = np.where(has_flag(cells.flags, Flag.PAVED_OR_FLOODED), is_sealed_over, is_accepted)

    # Char resembles dark forest and asphalt. Without SWIR, so may water resemble char.
    may_be_water = find_water_classes(classes, classifier)[proposed] & (not has_swir(cells.observed))
    is_accepted &= ~has_flag(cells.flags, Flag.CHARRED) | may_be_water
    if "red" in cells.observed:  # a scar is barer than the vegetated class that it resembles
        is_accepted &= ~(
            is_disturbed & (classes.kinds[proposed] == NATURAL) & (cells.disturbed_c > classes.c[proposed])
        )
    return np.where(is_accepted, proposed, NO_CLASS)
