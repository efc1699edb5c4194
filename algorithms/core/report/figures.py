"""Maps and charts as images that a page can embed. Every word in them is ours; users' text goes in the HTML."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np

from ..raster.band import Band
from ..raster.grid import Grid, Window
from ..raster.ground import central_cell_size
from .palettes import get_class_steps, steps

MAP_PIXELS = 600
LINE_COLOURS = ("#0077bb", "#ee7733", "#009988", "#cc3311", "#33bbee", "#ee3377")


class Thumbnail:
    """A band's mean over squares of cells, gathered while it is written. A mean keeps small scars visible."""

    def __init__(self, grid: Grid) -> None:
        self.step = -(-max(grid.shape) // MAP_PIXELS)
        self.sums, self.counts = np.zeros((2, -(-grid.height // self.step), -(-grid.width // self.step)))
        cell = central_cell_size(grid)
        self.aspect_ratio = grid.width * cell.dx / (grid.height * cell.dy)
        self.width_km = grid.width * cell.dx / 1000

    def reduce(self, window: Window, cells: np.ndarray) -> tuple[Window, np.ndarray, np.ndarray]:
        """A block's part, on any thread."""
        rows, cols = (np.flatnonzero(np.diff(part // self.step, prepend=-1)) for part in (window.rows, window.cols))
        valid = ~np.isnan(cells)
        sums, counts = (
            np.add.reduceat(np.add.reduceat(part, cols, axis=1, dtype=np.float32), rows, axis=0)
            for part in (np.where(valid, cells, 0), valid)
        )
        return Window(window.row // self.step, window.col // self.step, len(rows), len(cols)), sums, counts

    def add(self, window: Window, sums: np.ndarray, counts: np.ndarray) -> None:
        self.sums[window.slices] += sums
        self.counts[window.slices] += counts

    def image(self, band: Band) -> str:
        from matplotlib.colors import to_rgba_array
        from matplotlib.image import imsave

        classes = get_class_steps(band) if band.categorical else steps(band)
        means = self.sums / np.maximum(self.counts, 1)
        colours = to_rgba_array([*(step.colour for step in classes), "none"])
        index = np.searchsorted([step.upper * (1 + 1e-6) for step in classes], means)
        file = io.BytesIO()
        imsave(file, colours[np.where(self.counts > 0, index, -1)], format="png")
        return embedded(file, "png")


class ClassThumbnail(Thumbnail):
    """The class at the centre of each square of cells, since class codes cannot be averaged."""

    def reduce(self, window: Window, cells: np.ndarray) -> tuple[Window, np.ndarray, np.ndarray]:
        centre = (self.step - 1) // 2
        is_centre = (window.rows[:, None] % self.step == centre) & (window.cols % self.step == centre)
        return super().reduce(window, np.where(is_centre, cells, np.nan))


def line_chart(
    labels: Sequence[str],
    series: Mapping[str, Any],
    unit: str,
    level: tuple[str, float] | None = None,
    margins: Sequence[float] | None = None,
) -> str:
    """Series over evenly spaced labels, from zero, with an optional named level and error bars."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 3.2), tight_layout=True)
    axes = figure.subplots()
    for (name, values), colour in zip(series.items(), cycle(LINE_COLOURS)):
        axes.errorbar(range(len(labels)), values, margins, fmt="o-", capsize=4, color=colour, label=name)
    if level:
        axes.axhline(level[1], color="#555555", linestyle="--", label=level[0])
    axes.set_xticks(range(len(labels)))
    axes.set_xticklabels([label.replace("$", r"\$") for label in labels], rotation=60 if len(labels) > 7 else 0)
    axes.set_xlim(-0.5, len(labels) - 0.5)
    axes.set_ylim(0, axes.get_ylim()[1] * 1.1)
    axes.set_ylabel(unit)
    axes.yaxis.set_major_formatter("{x:,.10g}")
    return _finished(figure, axes)


def scatter_plot(x: np.ndarray, y: np.ndarray, x_name: str, y_name: str, unit: str, point: str = "Site") -> str:
    """Pairs on equal axes with the line of agreement. The axes are logarithmic where values span over 100-fold."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5, 5), tight_layout=True)
    axes = figure.subplots()
    low, high = min(x.min(), y.min()), max(x.max(), y.max())
    if low > 0 and high > 100 * low:
        limits = low / 1.5, high * 1.5
        axes.set(xscale="log", yscale="log")
    else:
        low, high = min(low, 0), max(high, 0)
        margin = 0.05 * (high - low) or 1
        limits = low - margin if low else 0, high + margin
    axes.plot(x, y, "o", color=LINE_COLOURS[0], alpha=0.7, clip_on=False, label=point)
    axes.plot(limits, limits, color="#555555", linestyle="--", label="1 : 1")
    unit = unit.replace("$", r"\$")  # a field's name may stand for the unit, and dollars would start a formula
    axes.set(xlim=limits, ylim=limits, xlabel=f"{x_name} ({unit})", ylabel=f"{y_name} ({unit})", aspect="equal")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.10g}")
    return _finished(figure, axes)


def _finished(figure: Any, axes: Any) -> str:
    axes.grid(axis="y", color="#e5e5e5")
    for side in ("top", "right"):
        axes.spines[side].set_visible(False)
    axes.legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 1), ncol=3)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=150)
    return embedded(file, "png")


def embedded(file: io.BytesIO, kind: str) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode('ascii')}"
