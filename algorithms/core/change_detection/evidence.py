"""Turns the seasonal model's residuals into each cell's evidence of disturbance and of conversion."""

from __future__ import annotations

from enum import IntFlag

import numpy as np

from ..job import Job
from ..raster.band import Band
from ..raster.engine import blockwise
from ..raster.grid import Window
from ..raster.layer import Layer
from ..raster.writer import stored
from .dates import Interval
from .morphology import crop_halo, grow_mask, smooth_values
from .reference import Reference
from .screening import CLOUD_MIN_WHITENING, SCREENING_HALO, SHADOW_MIN_DARKENING, CloudScreen, ScreeningBlock
from .seasonal_model import CHAR_MIN_BARENESS, ResidualScales
from .signatures import FLOOD_MIN_NIR_DARKENING, SpectralChange, compare_common_bands, compute_bareness

# Loss is twice dNBR, so disturbances grow down to the dNBR of 0.1 at which the USGS starts its burn classes.
SEED_MIN_LOSS, GROWTH_MIN_LOSS, GROWTH_RADIUS = 0.4, 0.2, 5
SEED_MIN_Z, GROWTH_MIN_Z, DARK_MIN_Z = 3.0, 1.0, 3.0
# A cell that merely greened less than its class lost nothing, so loss is capped at its raw change plus this.
RAW_LOSS_TOLERANCE = 0.1
LOSS_PER_DARKENING = 0.85  # without SWIR2, char on dry vegetation shows only as darkening
CHAR_MIN_DARKENING = 0.15
DIMMING_MAX_SPREAD = 0.2  # between the residuals of SWIR and NIR; a new canopy darkens SWIR far more
HAZE_MIN_WHITENING = CLOUD_MIN_WHITENING / 2
# Anomaly is the residual's magnitude over that of the class's unchanged cells.
CANDIDATE_MIN_ANOMALY, CERTAIN_ANOMALY = 1.5, 5.0
CANDIDATE_MIN_MAGNITUDE = 0.15
# Within one crop cycle, rotation and irrigation explain any change of cropland. A canopy takes years to close.
PAVING_MIN_DAYS, AFFORESTATION_MIN_DAYS = 300, 5 * 365
EVIDENCE_HALO = SCREENING_HALO + 1 + GROWTH_RADIUS
EVIDENCE_BANDS = ("flags", "loss", "anomaly", "magnitude")


class Flag(IntFlag):
    """The bits of the `flags` band."""

    DISTURBED = 1  # lost vegetation
    CHARRED = 2  # disturbed, and darker
    ANOMALOUS = 4  # may have become another class
    PAVED_OR_FLOODED = 8  # anomalous cropland that rotation does not explain
    CERTAINLY_CHANGED = 16  # left out of the classifier's training cells


def has_flag(flags: np.ndarray, flag: Flag) -> np.ndarray:
    """Mark the cells of the `flags` band that have any bit of `flag`. NaN has none."""
    return (np.nan_to_num(flags).astype(np.uint8) & int(flag)) > 0


def compute_evidence(
    job: Job, reference: Reference, observed: Layer, expected: Layer, scales: ResidualScales, interval: Interval
) -> Layer:
    """Return EVIDENCE_BANDS, which are NaN where either date is missing or obscured, except that `magnitude` is 0.

    `observed` and `expected` hold the other date's log bands.
    """
    surveying, computing = job.split(1, 3)
    classes, names = reference.classes, observed.names
    is_cropland, is_sealed, is_buildable = classes.is_cropland, classes.is_sealed, classes.is_buildable
    min_darkening = np.maximum(SHADOW_MIN_DARKENING, DARK_MIN_Z * scales.darkening)
    may_be_paved = interval.days is None or interval.days > PAVING_MIN_DAYS
    may_be_afforested = interval.days is not None and interval.days > AFFORESTATION_MIN_DAYS

    def read_class_indices(window: Window) -> np.ndarray:
        return np.nan_to_num(reference.class_map.read(window)[0]).astype(np.intp)

    def read_block(window: Window) -> ScreeningBlock:
        observed_bands, expected_bands = observed.read(window), expected.read(window)
        change = SpectralChange(dict(zip(names, observed_bands)), dict(zip(names, expected_bands)))
        is_masked = np.isnan(observed_bands[0]) & ~np.isnan(expected_bands[0])
        class_indices = read_class_indices(window)
        thresholds = CLOUD_MIN_WHITENING, min_darkening.take(class_indices)
        return ScreeningBlock(change, *thresholds, is_masked, is_buildable.take(class_indices))

    screen = CloudScreen(surveying, observed.grid, read_block)

    def compute_block(window: Window, _: np.ndarray) -> np.ndarray:
        window = window.grown(EVIDENCE_HALO)
        block, class_indices = read_block(window), read_class_indices(window)
        change = block.change
        is_hidden = np.isnan(change.magnitude) | screen.find_obscured(window, block)

        def smooth_clear(values: np.ndarray) -> np.ndarray:
            return smooth_values(np.where(is_hidden, np.float32(np.nan), values))

        reference_bands = dict(zip(reference.scene.layer.names, reference.scene.layer.read(window)))
        raw_change = compare_common_bands(change.observed, reference_bands)
        is_dimmed = _is_dimmed(change)
        cell_loss = _limit_loss(change, raw_change, is_dimmed)
        cell_z = cell_loss / scales.loss.take(class_indices)
        if "nir" in names and "swir2" not in names:
            is_explained = screen.is_near_cloud(window)
            if raw_change:  # thin cloud in the reference also makes a clear date look darker
                is_explained |= SpectralChange(raw_change.expected, raw_change.observed).whitening > HAZE_MIN_WHITENING
            char = np.where(is_explained, -np.inf, change.darkening).astype(np.float32)
            cell_z = np.maximum(cell_z, char / scales.darkening.take(class_indices))
            cell_loss = np.maximum(cell_loss, LOSS_PER_DARKENING * char)
        loss, z, darkening = map(smooth_clear, (cell_loss, cell_z, change.darkening))

        # On cropland and pasture only fire is a disturbance, and only SWIR2 tells it from a wet, ploughed field.
        on_cropland = is_cropland.take(class_indices)
        is_burnt = (darkening > SHADOW_MIN_DARKENING) & (loss > SEED_MIN_LOSS)
        is_exposed = ~is_sealed.take(class_indices) & ~change.is_flooded & (~on_cropland | is_burnt)
        seeds = is_exposed & (loss > SEED_MIN_LOSS) & (z > SEED_MIN_Z)
        is_char = "swir2" in names and compute_bareness(change.observed) > CHAR_MIN_BARENESS
        allowed = is_exposed & (loss > GROWTH_MIN_LOSS) & (cell_loss > GROWTH_MIN_LOSS / 2) & (z > GROWTH_MIN_Z)
        is_disturbed = grow_mask(seeds & (~on_cropland | is_char), allowed, GROWTH_RADIUS)
        is_charred = is_disturbed & (darkening > CHAR_MIN_DARKENING)

        magnitude = smooth_clear(change.magnitude)
        anomaly = magnitude / scales.magnitude.take(class_indices)
        is_anomalous = (anomaly > CANDIDATE_MIN_ANOMALY) & (magnitude > CANDIDATE_MIN_MAGNITUDE)
        is_anomalous &= block.may_be_built | (change.whitening < HAZE_MIN_WHITENING)
        is_anomalous &= ~is_dimmed | change.is_flooded | block.may_be_built
        is_paved_or_flooded = is_anomalous & on_cropland & may_be_paved
        if is_paved_or_flooded.any():
            is_unlike_soil = change.is_paved | change.is_flooded | (change.darkening > FLOOD_MIN_NIR_DARKENING)
            is_paved_or_flooded &= smooth_clear(is_unlike_soil.astype(np.float32)) > 0.4
        is_anomalous &= ~on_cropland | is_paved_or_flooded | (may_be_afforested & (change.loss < GROWTH_MIN_LOSS))
        is_certain = (is_disturbed & (loss > SEED_MIN_LOSS)) | (is_anomalous & (anomaly > CERTAIN_ANOMALY))

        flags = np.zeros(is_hidden.shape, np.uint8)
        for flag, mask in (
            (Flag.DISTURBED, is_disturbed),
            (Flag.CHARRED, is_charred),
            (Flag.ANOMALOUS, is_anomalous),
            (Flag.PAVED_OR_FLOODED, is_paved_or_flooded),
            (Flag.CERTAINLY_CHANGED, (is_certain & ~on_cropland) | is_charred | is_paved_or_flooded),
        ):
            flags |= mask.view(np.uint8) * np.uint8(flag)
        # Loss that is normal for the class, or that cannot expose soil, is no evidence of disturbance.
        loss = np.where(is_disturbed, loss, np.minimum(loss, z * (SEED_MIN_LOSS / SEED_MIN_Z)) * is_exposed)
        bands = np.where(is_hidden, np.float32(np.nan), flags), loss, anomaly, np.where(is_hidden, 0, change.magnitude)
        return crop_halo(np.array(bands, np.float32), EVIDENCE_HALO)

    return stored(computing, blockwise(compute_block, reference.class_map, [Band(name) for name in EVIDENCE_BANDS]))


def _is_dimmed(change: SpectralChange) -> np.ndarray:
    """Mark where SWIR2 shows that all bands fell in proportion, as in shade or on the darker tile of a mosaic."""
    if not {"nir", "swir2"} <= change.observed.keys():
        return np.zeros(change.magnitude.shape, bool)
    is_proportional = np.abs(change.residuals["swir2"] - change.residuals["nir"]) < DIMMING_MAX_SPREAD
    return change.is_like_shade & (change.darkening > CHAR_MIN_DARKENING) & (is_proportional | (change.loss > 0))


def _limit_loss(change: SpectralChange, raw_change: SpectralChange | None, is_dimmed: np.ndarray) -> np.ndarray:
    """Return the loss that neither haze, shade nor the greening of the rest of the class explains."""
    if "nir" not in change.observed:
        return change.loss
    loss = change.loss
    if raw_change is not None and "nir" in raw_change.observed:
        loss = np.minimum(loss, np.maximum(raw_change.loss + RAW_LOSS_TOLERANCE, 0))
    is_explained = (change.whitening > HAZE_MIN_WHITENING) | is_dimmed
    return np.where(is_explained, np.minimum(loss, 0), loss)
