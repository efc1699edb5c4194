"""Decides each cell's type of change and its C from the evidence and the two dates' classifiers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..job import Job
from ..raster.engine import blockwise
from ..raster.grid import Window
from ..raster.layer import Layer
from .candidates import Candidates
from .classifier import CoverClassifier, assign_folds
from .conversion import NO_CLASS, CandidateCells, find_conversions, find_water_classes
from .cover_state import ChangeType, StateBand, build_mapped_cells, build_state_bands
from .evidence import GROWTH_MIN_LOSS, SEED_MIN_LOSS, Flag, has_flag
from .morphology import crop_halo
from .reference import Reference

# C runs from that of complete ground cover, exp(-0.04 x 100 %), to the middle of the published range for burnt land.
FULL_COVER_C, BARE_C = 0.018, 0.325
COMPLETE_LOSS = 1.0  # a dNBR of 0.5, which REFLECTANCE_FLOOR makes about 0.6: near the start of high burn severity
MIN_REFERENCE_PROBABILITY = 0.3  # below it the map is wrong about the cell, and its loss says nothing about C
REDEVELOPMENT_MIN_ANOMALY = 2.5
LOSS_PROBABILITY_SCALE = 0.05
DECISION_HALO = 5  # one cell each for votes, typicality, patch size, rims and the interior of patches


def compute_disturbed_c(mapped_c: np.ndarray, loss: np.ndarray) -> np.ndarray:
    """Interpolate C geometrically in the fraction of cover lost, as C is exponential in ground cover."""
    lost_fraction = np.clip(loss / COMPLETE_LOSS, 0, 1)
    return np.maximum(mapped_c, np.maximum(mapped_c, FULL_COVER_C) ** (1 - lost_fraction) * BARE_C**lost_fraction)


@dataclass(frozen=True)
class ChangeDecision:
    """The inputs of the decision for one date. `observed` and `expected` hold its log bands."""

    job: Job
    reference: Reference
    observed: Layer
    expected: Layer
    evidence: Layer
    classifier: CoverClassifier

    def build_state(self, date: str | None) -> Layer:
        """Return the `StateBand` bands of the date, computed as they are read."""
        bands = build_state_bands(self.reference.classes, date)
        return blockwise(self._decide_block, self.evidence, bands, DECISION_HALO)

    def _decide_block(self, window: Window, evidence: np.ndarray) -> np.ndarray:
        window = window.grown(DECISION_HALO)
        flags, loss, _, magnitude = evidence
        state = build_mapped_cells(
            self.reference.classes, self.reference.class_map.read(window)[0], ChangeType.UNCHANGED
        )
        state[StateBand.CHANGE_TYPE][np.isnan(flags) & ~np.isnan(state[StateBand.C])] = ChangeType.NOT_OBSERVED

        # A cell just below the seed threshold may be disturbed too. Rounding keeps the band compressible.
        probability = np.minimum(0.49, 1 / (1 + np.exp((SEED_MIN_LOSS - loss) / LOSS_PROBABILITY_SCALE))).round(2)
        state[StateBand.PROBABILITY] = probability
        is_doubtful = probability > 0
        mapped_c = state[StateBand.C][is_doubtful]
        missed_c = compute_disturbed_c(mapped_c, loss[is_doubtful]) - mapped_c
        state[StateBand.C_UNCERTAINTY][is_doubtful] = probability[is_doubtful] * missed_c

        is_candidate = has_flag(flags, Flag.DISTURBED | Flag.ANOMALOUS)
        if is_candidate.any():
            candidates = Candidates(is_candidate, magnitude)
            decided = self._decide_candidates(
                window, candidates, candidates.extract(evidence), candidates.extract(state)
            )
            state[:, candidates.rows, candidates.cols] = decided
        return crop_halo(state, DECISION_HALO)

    def _read_candidates(
        self, window: Window, candidates: Candidates, flags: np.ndarray, loss: np.ndarray
    ) -> CandidateCells:
        reference = self.reference
        observed, expected, reference_bands = (
            dict(zip(layer.names, candidates.extract(layer.read(window))))
            for layer in (self.observed, self.expected, reference.scene.layer)
        )
        mapped = candidates.extract(reference.class_map.read(window)[0]).astype(np.intp)
        folds = assign_folds(window.row + candidates.rows, window.col + candidates.cols)
        return CandidateCells(
            mapped=mapped,
            flags=flags,
            disturbed_c=compute_disturbed_c(reference.classes.c[mapped], loss),
            slope=candidates.extract(reference.terrain.read(window, [0])[0]),
            observed=observed,
            expected=expected,
            probabilities=candidates.average_patch(self.classifier.predict_proba(self.job, observed, folds)),
            reference_probabilities=candidates.average_patch(
                reference.classifier.predict_proba(self.job, reference_bands, folds)
            ),
        )

    def _decide_candidates(
        self, window: Window, candidates: Candidates, evidence: np.ndarray, state: np.ndarray
    ) -> np.ndarray:
        """Return the state bands of the candidates, shape (n_bands, n_candidates), given their unchanged `state`."""
        classes = self.reference.classes
        flags, loss, anomaly, _ = evidence
        cells = self._read_candidates(window, candidates, flags, loss)
        new_classes, fractions = find_conversions(classes, self.classifier, candidates, cells)
        is_map_right = cells.reference_mapped_probability > MIN_REFERENCE_PROBABILITY
        is_disturbed = has_flag(flags, Flag.CHARRED) | (has_flag(flags, Flag.DISTURBED) & is_map_right)
        is_built = classes.is_sealed & ~find_water_classes(classes, self.classifier)
        is_redeveloped = is_built[cells.mapped] & (anomaly > REDEVELOPMENT_MIN_ANOMALY)

        mapped_c, class_c = classes.c[cells.mapped], classes.c[new_classes]
        converted_c = mapped_c + fractions * (class_c - mapped_c)
        is_mixed_scar = is_disturbed & (class_c > mapped_c)
        converted_c = np.where(is_mixed_scar, np.clip(cells.disturbed_c, converted_c, class_c), converted_c)
        conversion_error = fractions * (cells.probabilities * np.abs(classes.c[:, None] - class_c)).sum(axis=0)
        disturbance_probability = np.maximum(0.51, 1 / (1 + np.exp((GROWTH_MIN_LOSS - loss) / LOSS_PROBABILITY_SCALE)))
        disturbance_error = (1 - disturbance_probability) * (cells.disturbed_c - mapped_c)

        outcomes = [new_classes != NO_CLASS, is_disturbed, is_redeveloped]
        values_by_band = {
            StateBand.C: [converted_c, cells.disturbed_c, mapped_c],
            StateBand.CHANGE_TYPE: [ChangeType.CONVERSION, ChangeType.DISTURBANCE, ChangeType.REDEVELOPMENT],
            StateBand.CLASS: [new_classes, len(classes), cells.mapped],
            StateBand.C_UNCERTAINTY: [conversion_error, disturbance_error, 0],
            StateBand.PROBABILITY: [
                np.maximum(0.51, 1 - cells.mapped_probability),
                disturbance_probability,
                np.maximum(0.51, 1 / (1 + np.exp(REDEVELOPMENT_MIN_ANOMALY - anomaly))),
            ],
        }
        return np.array([np.select(outcomes, values_by_band[band], state[band]) for band in StateBand], np.float32)
