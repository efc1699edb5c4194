"""Decides whether a constant region at a raster's edge is undeclared fill, data, or ambiguous.

Clipping and reprojecting without a nodata value leave such a region. Sea, water with C = 0 and a class 0 have the same
value, so the evidence is the region's geometry and whether the data tend to that value at its boundary.

A cell's deviation is its absolute difference from the margin's value: 0 in the margin, and NaN where it is nodata.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from .grid import Window
from .layer import Layer

MAX_FULL_READ_CELLS = 4_000_000
SAMPLE_ROW_COUNT = 33  # of a larger raster
MAX_SAMPLE_VALUES = 100_000
PROFILE_LENGTH = 4  # data cells, counted from the boundary
MIN_PROFILE_COUNT = 4
MIN_SEGMENT_CELLS = 8
# Ratios of the difference across the boundary to the mean difference between adjacent data cells.
STEP_RATIO, STRAIGHT_STEP_RATIO = 10, 4
MIN_FILL_STEP_FRACTION, MIN_AMBIGUOUS_STEP_FRACTION = 0.9, 0.25  # of the boundary
TRUNCATION_RATIO = 0.6  # of the mean deviation at the boundary to that of all data
MAX_SHORE_HEIGHT = 5  # a beach or a sea wall, in the DEM's unit
MAX_INCIDENTAL_FRACTION = 0.01  # of interior cells with the margin's value
MIN_CUT_PATCH_COUNT = 5
MAX_CLASS_COUNT, MAX_SCATTERED_CLASS_COUNT = 64, 16


class MarginKind(Enum):
    DATA = auto()
    FILL = auto()
    AMBIGUOUS = auto()


class _Evidence(NamedTuple):
    fill_value: float
    deviation: np.ndarray  # the whole raster, or evenly spaced rows
    transects: list[np.ndarray]  # arrays whose rows are contiguous cells
    profiles: np.ndarray
    data_deviations: np.ndarray  # a sample
    interior: np.ndarray  # cells with the fill value that no straight run of it joins to an edge
    interior_fraction: float  # of the cells outside the margin
    extent_fraction: float  # of the raster, covered by the data's bounding box
    has_padded_side: bool
    is_framed: bool  # the margin surrounds the data, or pads two sides or more


def classify_margin(layer: Layer, fill_values: np.ndarray, is_dem: bool, is_unsigned: bool) -> MarginKind:
    """`fill_values` holds each band's value in the candidate margin. `is_unsigned` describes the file's data type."""
    evidence = _collect_evidence(layer, fill_values)
    if evidence is None:
        return MarginKind.DATA
    if is_dem:
        return _classify_dem(evidence)
    if len(layer.bands) == 1 and (layer.band.categorical or _is_discrete(evidence)):
        return _classify_discrete(evidence, bool(layer.band.legend))
    return _classify_continuous(evidence, len(layer.bands) > 1, is_unsigned)


def _classify_dem(evidence: _Evidence) -> MarginKind:
    profiles = evidence.profiles
    step_fraction = _compute_step_fraction(profiles)
    is_shore = evidence.fill_value == 0 and not evidence.is_framed and np.median(profiles[:, 0]) <= MAX_SHORE_HEIGHT
    if step_fraction >= MIN_FILL_STEP_FRACTION and not is_shore:
        has_only_holes = _compute_step_fraction(_extract_interior_profiles(evidence)) >= MIN_FILL_STEP_FRACTION
        return MarginKind.FILL if has_only_holes or not evidence.interior.any() else MarginKind.AMBIGUOUS
    # Resampling after a clip blends the fill into the first two cells, which masking would leave as a cliff.
    is_partly_cut = max(step_fraction, _compute_step_fraction(profiles[:, 2:]) / 2) > MIN_AMBIGUOUS_STEP_FRACTION
    if _has_straight_step(evidence) or (evidence.is_framed and (is_partly_cut or evidence.fill_value != 0)):
        return MarginKind.AMBIGUOUS
    return MarginKind.DATA


def _classify_continuous(evidence: _Evidence, is_multiband: bool, is_unsigned: bool) -> MarginKind:
    is_fraction = evidence.fill_value == 0 and evidence.data_deviations.max() <= 1 and not is_multiband
    if is_fraction and not evidence.is_framed:
        return MarginKind.DATA  # C or K of water
    step_fraction = _compute_step_fraction(evidence.profiles)
    is_cut = evidence.is_framed or any(True for _ in _iterate_straight_segments(evidence))
    if step_fraction < MIN_FILL_STEP_FRACTION and not (is_cut and _is_truncated(evidence, evidence.profiles)):
        is_partly_cut = evidence.is_framed and step_fraction > MIN_AMBIGUOUS_STEP_FRACTION
        return MarginKind.AMBIGUOUS if is_partly_cut or _has_straight_step(evidence) else MarginKind.DATA
    if not evidence.interior.any() or (is_multiband and is_cut):
        return MarginKind.FILL
    # The value also occurs among the data: in holes of the clip polygon, in scan gaps, or as a real value.
    interior_profiles = _extract_interior_profiles(evidence)
    if is_cut and _compute_step_fraction(interior_profiles) >= MIN_FILL_STEP_FRACTION:
        return MarginKind.FILL
    is_digital_number = is_unsigned and evidence.fill_value == 0
    is_incidental = evidence.interior_fraction < MAX_INCIDENTAL_FRACTION
    if is_digital_number and (is_incidental or _is_truncated(evidence, interior_profiles)):
        return MarginKind.FILL
    return MarginKind.AMBIGUOUS if is_cut else MarginKind.DATA


def _classify_discrete(evidence: _Evidence, has_legend: bool) -> MarginKind:
    """For class maps and factors derived from them, where every boundary is a step."""
    deviations, fill_value = evidence.data_deviations, evidence.fill_value
    is_binary_mask = deviations.min() == deviations.max() and deviations[0] in (1, 255) and fill_value in (0, 255)
    if is_binary_mask:
        is_padded = evidence.is_framed and evidence.extent_fraction > 0.5 and evidence.interior_fraction > 0
        return MarginKind.AMBIGUOUS if is_padded else MarginKind.DATA
    is_outlier = abs(fill_value) > 1 and deviations.min() > abs(fill_value) / 2
    # A straight edge through several patches is not a class boundary.
    cuts_patches = not evidence.interior.any() and any(
        np.count_nonzero(np.diff(segment[:, 0])) + 1 >= MIN_CUT_PATCH_COUNT
        for segment in _iterate_straight_segments(evidence, side_fraction=0.5)
    )
    if is_outlier or (has_legend and (evidence.is_framed or evidence.has_padded_side or cuts_patches)):
        return MarginKind.FILL
    is_fraction = deviations.max() <= 1
    return MarginKind.AMBIGUOUS if evidence.is_framed or (cuts_patches and not is_fraction) else MarginKind.DATA


def _collect_evidence(layer: Layer, fill_values: np.ndarray) -> _Evidence | None:
    """None where the margin has too short a boundary with data."""
    height, width = layer.grid.shape
    band_indices = sorted({0, len(layer.bands) // 2, len(layer.bands) - 1})

    def read_deviation(window: Window) -> np.ndarray:
        return np.fmax.reduce(np.abs(layer.read(window, band_indices) - fill_values[band_indices, None, None]))

    if height * width <= MAX_FULL_READ_CELLS:
        deviation = read_deviation(layer.grid.window)
        transects = [deviation, deviation.T]
    else:
        rows = np.unique(np.linspace(0, height - 1, SAMPLE_ROW_COUNT).astype(int)).tolist()
        deviation = np.vstack([read_deviation(Window(row, 0, 1, width)) for row in rows])
        transects = [deviation]
        if (deviation > 0).any() and len(_extract_profiles(transects)) < MIN_PROFILE_COUNT:
            transects.append(read_deviation(Window(0, width // 2, height, MIN_SEGMENT_CELLS)).T)
    is_fill, is_data = deviation == 0, deviation > 0
    profiles = _extract_profiles(transects)
    if len(profiles) < MIN_PROFILE_COUNT:
        return None

    interior = is_fill.copy()
    for axis in (0, 1):
        interior &= np.logical_or.accumulate(is_data, axis)
        interior &= np.flip(np.logical_or.accumulate(np.flip(is_data, axis), axis), axis)
    data_deviations = deviation[is_data]
    interior_fraction = np.count_nonzero(interior) / (len(data_deviations) + np.count_nonzero(interior))
    data_rows, data_cols = np.flatnonzero(is_data.any(axis=1)), np.flatnonzero(is_data.any(axis=0))
    extent = is_data[data_rows[0] : data_rows[-1] + 1, data_cols[0] : data_cols[-1] + 1]
    sides = (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1])
    padded_side_count = sum(bool(is_fill[side].all() and extent[side].mean() > 0.4) for side in sides)
    perimeter_fraction = np.mean([is_fill[side].mean() for side in sides])
    corner_count = int(np.count_nonzero(is_fill[[0, 0, -1, -1], [0, -1, 0, -1]]))
    # The least fill on the perimeter, by the number of corners, and the least data in their bounding box.
    if interior_fraction > MAX_INCIDENTAL_FRACTION:
        min_data_fraction = 0.2 if perimeter_fraction > 0.95 else 0.4
        surrounds_data = corner_count == 4 and perimeter_fraction > 0.8 and extent.mean() > min_data_fraction
    else:
        surrounds_data = perimeter_fraction > {4: 0.5, 3: 0.8, 2: 0.9}.get(corner_count, 1) and extent.mean() > 0.25
    return _Evidence(
        float(fill_values[0]),
        deviation,
        transects,
        profiles,
        data_deviations[:: len(data_deviations) // MAX_SAMPLE_VALUES + 1],
        interior,
        float(interior_fraction),
        extent.size / is_data.size,
        has_padded_side=padded_side_count > 0,
        is_framed=bool(surrounds_data or padded_side_count > 1),
    )


def _is_discrete(evidence: _Evidence) -> bool:
    """Whether the data have few distinct values, or lie in constant patches."""
    deviation, distinct_count = evidence.deviation, len(np.unique(evidence.data_deviations))
    if not MAX_SCATTERED_CLASS_COUNT < distinct_count <= MAX_CLASS_COUNT:
        return distinct_count <= MAX_SCATTERED_CLASS_COUNT
    is_constant = (deviation[:, 1:] == deviation[:, :-1])[deviation[:, 1:] > 0]
    return bool(2 * np.count_nonzero(is_constant) > is_constant.size)


def _is_truncated(evidence: _Evidence, profiles: np.ndarray) -> bool:
    """A coast or a density surface tends to the margin's value. Data that a clip has cut do not."""
    return bool(len(profiles) and profiles[:, 0].mean() > TRUNCATION_RATIO * evidence.data_deviations.mean())


def _extract_profiles(transects: list[np.ndarray]) -> np.ndarray:
    """Shape (profile, PROFILE_LENGTH): the deviations of the data cells that follow a fill cell along a row."""
    profiles = []
    for lines in transects:
        for directed in (lines, lines[:, ::-1]):
            rows, cols = np.nonzero((directed[:, :-PROFILE_LENGTH] == 0) & (directed[:, 1 : 1 - PROFILE_LENGTH] > 0))
            candidates = directed[rows[:, None], cols[:, None] + np.arange(1, PROFILE_LENGTH + 1)]
            profiles.append(candidates[(candidates > 0).all(axis=1)])
    return np.concatenate(profiles)


def _extract_interior_profiles(evidence: _Evidence) -> np.ndarray:
    return _extract_profiles([np.where((evidence.deviation == 0) & ~evidence.interior, np.nan, evidence.deviation)])


def _iterate_straight_segments(evidence: _Evidence, side_fraction: float = 0.2) -> Iterator[np.ndarray]:
    """The profiles of each part of the margin's boundary that is straight for `side_fraction` of the raster's side."""
    for lines in evidence.transects:
        length = max(int(len(lines) * side_fraction), MIN_SEGMENT_CELLS)
        tolerance = 1 + lines.shape[1] / 2000  # cells; a long reprojected edge is slightly curved
        for directed in (lines, lines[:, ::-1]):
            first_cols = (directed != 0).argmax(axis=1)
            cols = np.minimum(first_cols[:, None] + np.arange(PROFILE_LENGTH), lines.shape[1] - 1)
            profiles = np.take_along_axis(directed, cols, axis=1)
            is_boundary = (first_cols > 0) & (profiles > 0).all(axis=1)
            for start in range(0, len(lines) - length + 1, length // 8):
                segment = slice(start, start + length)
                chord = np.linspace(first_cols[start], first_cols[start + length - 1], length)
                if is_boundary[segment].all() and np.abs(first_cols[segment] - chord).max() < tolerance:
                    yield profiles[segment]


def _has_straight_step(evidence: _Evidence) -> bool:
    """Whether a straight part of the boundary is a step of varying height, as where a clip cuts a coastal DEM."""
    for segment in _iterate_straight_segments(evidence):
        difference = _compute_mean_difference(segment)
        if segment[:, 0].mean() > STRAIGHT_STEP_RATIO * difference and np.ptp(segment[:, 0]) > 2 * difference:
            return True
    return False


def _compute_mean_difference(profiles: np.ndarray) -> float:
    """Between the first two cells. Integers have a minimum, or the 1 m shore of a plain would be a step."""
    is_integer = (profiles % 1 == 0).all()
    return max(float(np.abs(profiles[:, 1] - profiles[:, 0]).mean()), 0.5 if is_integer else 0)


def _compute_step_fraction(profiles: np.ndarray) -> float:
    if not len(profiles):
        return 0
    return float(np.mean(profiles[:, 0] > STEP_RATIO * _compute_mean_difference(profiles)))
