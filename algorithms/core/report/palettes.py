"""Colour-blind-safe colours for layers and reports alike, chosen by band name.

Ramps are ColorBrewer's (Cynthia Brewer) and viridis (van der Walt and Smith); class colours are Paul Tol's.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import NamedTuple

from ..raster.band import Band

YELLOW_TO_RED = ("#ffffcc", "#ffeda0", "#fed976", "#feb24c", "#fd8d3c", "#fc4e2a", "#e31a1c", "#bd0026", "#800026")
YELLOW_TO_BROWN = ("#ffffe5", "#fff7bc", "#fee391", "#fec44f", "#fe9929", "#ec7014", "#cc4c02", "#993404", "#662506")
BROWN_TO_GREEN = ("#8c510a", "#d8b365", "#f6e8c3", "#c7eae5", "#5ab4ac", "#01665e")
WHITE_TO_BLUE = ("#f7fbff", "#c6dbef", "#6baed6", "#2171b5", "#08306b")
WHITE_TO_PURPLE = ("#f7f7f7", "#bfd3e6", "#8c96c6", "#88419d", "#4d004b")
LOSS_TO_GAIN = ("#543005", "#8c510a", "#bf812d", "#dfc27d", "#f5f5f5", "#80cdc1", "#35978f", "#01665e", "#003c30")
VIRIDIS = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")
CLASSES = (
    *("#332288", "#88ccee", "#44aa99", "#117733", "#999933", "#ddcc77", "#cc6677", "#882255", "#aa4499"),
    *("#77aadd", "#ee8866", "#eedd88", "#ffaabb", "#99ddff", "#44bb99", "#bbcc33", "#aaaa00", "#dddddd"),
)

# Fixed breaks, so that maps of different dates can be compared by eye.
BREAKS = {
    "soil_loss": ((1, 3, 10, 30, 100, 300, 1000, 3000), YELLOW_TO_RED),
    "c": ((0.002, 0.006, 0.012, 0.025, 0.05, 0.1, 0.25, 0.5), YELLOW_TO_BROWN),
    "ls": ((0.5, 1, 2, 4, 8, 12, 20, 40), YELLOW_TO_BROWN),
    "sediment_export": ((0.1, 0.3, 1, 3, 10, 30, 100, 300), YELLOW_TO_RED),
    "deposition": ((1, 3, 10, 30, 100, 300, 1000, 3000), YELLOW_TO_BROWN),
    "avoided": ((-100, -10, -1, -0.01, 0.01, 1, 10, 100), LOSS_TO_GAIN),
}
RAMPS = {
    **dict.fromkeys(("ndvi", "savi", "evi", "msavi", "ndmi", "nbr"), BROWN_TO_GREEN),
    "change": WHITE_TO_PURPLE,
    "sediment_load": YELLOW_TO_RED[2:],
    "canopy_height": LOSS_TO_GAIN[4:],
    "r": WHITE_TO_BLUE,
    "k": YELLOW_TO_BROWN,
    "p": BROWN_TO_GREEN[::-1],
    "treatment": LOSS_TO_GAIN[4:],
}
SIGNED = ("total_avoided",)  # classed evenly about zero


class Step(NamedTuple):
    upper: float
    colour: str
    label: str


def steps(band: Band) -> list[Step]:
    """The band's fixed classes, or none where a continuous ramp suits it."""
    if band.name not in BREAKS:
        return []
    return _labelled(band, *BREAKS[band.name])


def steps_for(band: Band, values: Sequence[float]) -> list[Step]:
    """Classes for a column of a vector layer: the band's fixed ones, or else round numbers that suit the values."""
    if band.name == "severity":  # its legend holds the user's breaks
        return _spread(band, sorted(band.legend), YELLOW_TO_RED)
    if band.name in BREAKS or not values:
        return steps(band)
    if band.name in SIGNED:
        top = 10.0 ** math.floor(math.log10(max(map(abs, values)) or 1))
        gains = [top / 1000, top / 100, top / 10, top]
        return _labelled(band, [-gain for gain in reversed(gains)] + gains, LOSS_TO_GAIN)
    colours, ordered = ramp(band), sorted(values)
    breaks = sorted({float(f"{ordered[len(ordered) * n // len(colours)]:.3g}") for n in range(1, len(colours))})
    return _spread(band, breaks, colours)


def _spread(band: Band, breaks: Sequence[float], colours: Sequence[str]) -> list[Step]:
    return _labelled(band, breaks, [colours[n * (len(colours) - 1) // len(breaks)] for n in range(len(breaks) + 1)])


def _labelled(band: Band, breaks: Sequence[float], colours: Sequence[str]) -> list[Step]:
    texts = [f"{value:.10g}" for value in breaks]
    between = " to " if breaks[0] < 0 else " – "
    labels = [f"≤ {texts[0]}", *map(between.join, pairwise(texts)), f"> {texts[-1]}"]
    return [
        Step(upper, colour, f"{label} {band.unit}".rstrip())
        for upper, colour, label in zip((*breaks, math.inf), colours, labels)
    ]


def get_class_steps(band: Band) -> list[Step]:
    """Return one legend entry for each class of the categorical `band`, in order of code."""
    return [Step(code, colour, band.class_name(code)) for code, colour in class_colours(band).items()]


def ramp(band: Band) -> tuple[str, ...]:
    return RAMPS.get(band.name, VIRIDIS)


def class_colours(band: Band) -> dict[float, str]:
    return {code: band.colours.get(code, colour) for code, colour in zip(sorted(band.legend), cycle(CLASSES))}
