"""The report of `updatecover`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..job import Job
from ..raster.band import DATE
from ..raster.engine import scan, stack
from ..raster.grid import Window
from ..raster.ground import central_cell_size
from ..report.figures import ClassThumbnail, Thumbnail
from ..report.page import write_page
from ..report.palettes import get_class_steps, steps
from .cover_state import DISTURBED_CLASS_NAME, METHOD, ChangeType, StateBand
from .update import CoverUpdate

MAX_LISTED_TRANSITIONS = 15


def write_report(job: Job, update: CoverUpdate, inputs: Sequence[tuple[str, str]], path: Path) -> None:
    """Write the maps and tables of `update`. `inputs` holds each parameter's label and value."""
    maps = stack([update.mapped_c, update.state.select(StateBand.C, StateBand.CHANGE_TYPE)])
    change_band = maps.bands[-1]
    thumbnails = [Thumbnail(maps.grid), Thumbnail(maps.grid), ClassThumbnail(maps.grid)]

    def reduce_block(window: Window, cells: np.ndarray) -> list[tuple[Window, np.ndarray, np.ndarray]]:
        return [thumbnail.reduce(window, band) for thumbnail, band in zip(thumbnails, cells)]

    for parts in scan(job, maps, reduce_block):
        for thumbnail, part in zip(thumbnails, parts):
            thumbnail.add(*part)

    classes, counts = update.classes, update.transition_counts
    names = [*classes.names, DISTURBED_CLASS_NAME]
    effects = (update.transition_c_sums - counts * classes.c[:, None]) / update.cell_count
    pairs = [(old, new) for old, new in np.argwhere(counts > 0).tolist() if old != new]
    pairs.sort(key=lambda pair: -abs(effects[pair]))
    hectares = float(central_cell_size(maps.grid).hectares)
    write_page(
        job,
        path,
        "cover_update.html",
        inputs=inputs,
        update=update,
        date=update.state.acquisition.get(DATE, "the other date"),
        method=METHOD,
        change_areas=[(change_band.class_name(code), update.type_counts[code] * hectares) for code in ChangeType],
        transitions=[
            (names[old], names[new], counts[old, new] * hectares, effects[old, new])
            for old, new in pairs[:MAX_LISTED_TRANSITIONS]
        ],
        areas=list(
            zip(names, [*classes.c, np.nan], [*counts.sum(axis=1) * hectares, 0], counts.sum(axis=0) * hectares)
        ),
        pictures=[thumbnail.image(band) for thumbnail, band in zip(thumbnails, maps.bands)],
        frame=thumbnails[0],
        c_legend=steps(maps.band),
        change_legend=get_class_steps(change_band),
    )
