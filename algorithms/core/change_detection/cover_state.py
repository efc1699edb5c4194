"""The bands that describe the cover on one date."""

from __future__ import annotations

from enum import IntEnum

import numpy as np

from ..raster.band import DATE, FORMULA, Band
from ..raster.engine import blockwise
from ..raster.grid import Window
from ..raster.layer import Layer
from .cover_classes import CoverClasses

METHOD = (
    "C of the map where a cell is unchanged; C of the class that the date's random forest names where it is "
    "converted; and C0^(1 - f) x 0.325^f where it is disturbed, with f the fraction of cover lost and C0 the mapped C "
    "or 0.018, whichever is higher"
)
DISTURBED_CLASS_NAME = "Disturbed ground"


class ChangeType(IntEnum):
    UNCHANGED = 0
    DISTURBANCE = 1
    CONVERSION = 2
    REDEVELOPMENT = 3
    NOT_OBSERVED = 4


class StateBand(IntEnum):
    """The band indices of a state layer. All are NaN where the map has no C."""

    C = 0
    CHANGE_TYPE = 1
    CLASS = 2  # a class index, or the number of classes for disturbed ground
    C_UNCERTAINTY = 3  # the expected absolute error of C, given the map and the table
    PROBABILITY = 4  # of any change; also NaN where the cell is not observed


CHANGE_TYPE_STYLES = {
    ChangeType.UNCHANGED: ("No change", "#f4f2ee"),
    ChangeType.DISTURBANCE: ("Disturbance (fire, scar or clearing)", "#cc3311"),
    ChangeType.CONVERSION: ("Conversion to another class", "#0077bb"),
    ChangeType.REDEVELOPMENT: ("Change within built-up land", "#aa4499"),
    ChangeType.NOT_OBSERVED: ("Not observed", "#999999"),
}


def build_state_bands(classes: CoverClasses, date: str | None) -> list[Band]:
    """Return the descriptions of the `StateBand` bands, tagged with `date` if there is one."""
    tags = {DATE: date} if date else {}
    return [
        Band("c", tags={**tags, FORMULA: METHOD}),
        Band(
            "change_type",
            categorical=True,
            legend={float(code): name for code, (name, _) in CHANGE_TYPE_STYLES.items()},
            colours={float(code): colour for code, (_, colour) in CHANGE_TYPE_STYLES.items()},
            tags=tags,
        ),
        Band("class", categorical=True, legend=dict(enumerate([*classes.names, DISTURBED_CLASS_NAME])), tags=tags),
        Band("c_uncertainty", tags=tags),
        Band("change", tags=tags),
    ]


def build_mapped_cells(classes: CoverClasses, class_indices: np.ndarray, change_type: ChangeType) -> np.ndarray:
    """Return the state bands of cells that keep their mapped class. `class_indices` is float, with NaN for no C."""
    probability = np.nan if change_type == ChangeType.NOT_OBSERVED else 0
    table = np.array([[c, change_type, index, 0, probability] for index, c in enumerate(classes.c)], np.float32)
    table = np.vstack([table, np.full(len(StateBand), np.nan, np.float32)])
    return table.T.take(np.nan_to_num(class_indices, nan=len(classes)).astype(np.intp), axis=1)


def build_mapped_state(classes: CoverClasses, class_map: Layer, change_type: ChangeType, date: str | None) -> Layer:
    """Return the state in which every cell of `class_map` keeps its class."""

    def compute_block(_: Window, cells: np.ndarray) -> np.ndarray:
        return build_mapped_cells(classes, cells[0], change_type)

    return blockwise(compute_block, class_map, build_state_bands(classes, date))


def is_changed(change_types: np.ndarray) -> np.ndarray:
    return (change_types > ChangeType.UNCHANGED) & (change_types < ChangeType.NOT_OBSERVED)
