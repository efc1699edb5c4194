"""Results load with a legend, drawn from what the raster says about itself."""

from __future__ import annotations

import sys
from collections.abc import Callable
from itertools import cycle
from typing import Any

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsContrastEnhancement,
    QgsGraduatedSymbolRenderer,
    QgsMultiBandColorRenderer,
    QgsPalettedRasterRenderer,
    QgsProcessingLayerPostProcessorInterface,
    QgsRasterMinMaxOrigin,
    QgsRasterShader,
    QgsRendererCategory,
    QgsRendererRange,
    QgsSingleBandPseudoColorRenderer,
    QgsSymbol,
)
from qgis.PyQt.QtGui import QColor

from .core.raster.band import DATE, Band
from .core.raster.reader import open_raster
from .core.report.palettes import CLASSES, class_colours, ramp, steps, steps_for
from .layers import plain

COMPOSITES = (("red", "green", "blue"), ("nir", "red", "green"))
STRETCH_SAMPLE = 250_000
MOST_OUTLINES = 500  # more would hide the colours
SHARES = ("confidence", "change", "p", "treatment")

# QGIS does not keep a post-processor's Python half alive.
_stylers: list[_Styler] = []


def style_on_load(context: Any, path: str, apply: Callable[[Any], None] | None = None) -> None:
    if context.willLoadLayerOnCompletion(path):
        _stylers[:] = [styler for styler in _stylers if not styler.used]
        _stylers.append(_Styler(apply or style))
        context.layerToLoadOnCompletionDetails(path).setPostProcessor(_stylers[-1])


class _Styler(QgsProcessingLayerPostProcessorInterface):
    def __init__(self, apply: Callable[[Any], None]) -> None:
        super().__init__()
        self.apply, self.used = apply, False

    def postProcessLayer(self, layer: Any, context: Any, feedback: Any) -> None:
        self.apply(layer)
        self.used = True


def style(layer: Any) -> None:
    raster = open_raster(layer.source())
    provider, band = layer.dataProvider(), raster.band
    composite = next((names for names in COMPOSITES if set(names) <= set(raster.names)), None)
    if composite:
        layer.setRenderer(QgsMultiBandColorRenderer(provider, *(raster.names.index(name) + 1 for name in composite)))
        layer.setContrastEnhancement(
            QgsContrastEnhancement.ContrastEnhancementAlgorithm.StretchToMinimumMaximum,
            QgsRasterMinMaxOrigin.Limits.CumulativeCut,
        )
    elif band.categorical and band.legend:
        classes = [
            QgsPalettedRasterRenderer.Class(code, QColor(colour), band.class_name(code))
            for code, colour in class_colours(band).items()
        ]
        layer.setRenderer(QgsPalettedRasterRenderer(provider, 1, classes))
    else:
        layer.setRenderer(_quantity_renderer(provider, band))
    date = band.tags.get(DATE)
    if date and date not in layer.name():
        layer.setName(f"{layer.name()} {date}")
    layer.triggerRepaint()


def style_features(layer: Any, column: int, band: Band) -> None:
    """`column` counts back from the end, since a format may shorten names and put an id first."""
    if not layer.isSpatial():
        return
    index = layer.fields().count() + column
    field = layer.fields().at(index)
    values = sorted(value for value in map(plain, layer.uniqueValues(index)) if value is not None)

    def symbol(colour: str) -> Any:
        result = QgsSymbol.defaultSymbol(layer.geometryType())
        result.setColor(QColor(colour))
        if layer.featureCount() > MOST_OUTLINES:
            result.symbolLayer(0).setStrokeColor(QColor(colour))
        return result

    if field.isNumeric():
        classes, limit = steps_for(band, values), sys.float_info.max
        lowers = [-limit, *(step.upper for step in classes)]
        ranges = [
            QgsRendererRange(low, min(s.upper, limit), symbol(s.colour), s.label) for low, s in zip(lowers, classes)
        ]
        layer.setRenderer(QgsGraduatedSymbolRenderer(field.name(), ranges))
    else:
        kinds = [
            QgsRendererCategory(value, symbol(colour), str(value)) for value, colour in zip(values, cycle(CLASSES))
        ]
        layer.setRenderer(QgsCategorizedSymbolRenderer(field.name(), kinds))
    layer.triggerRepaint()


def _stretch(provider: Any, band: Band) -> tuple[float, float]:
    if band.name in SHARES or band.name.startswith("p_"):
        return 0, 1
    low, high = provider.cumulativeCut(1, 0.02, 0.98, provider.extent(), STRETCH_SAMPLE)
    if not high - low > 0.01 * abs(low):
        statistics = provider.bandStatistics(1)
        low, high = statistics.minimumValue, statistics.maximumValue
    return (low, high) if high > low else (low, low + (abs(low) or 1))


def _quantity_renderer(provider: Any, band: Band) -> Any:
    item = QgsColorRampShader.ColorRampItem
    if fixed := steps(band):
        low, high, kind = 0.0, fixed[-2].upper, QgsColorRampShader.Type.Discrete
        items = [item(step.upper, QColor(step.colour), step.label) for step in fixed]
    else:
        low, high = _stretch(provider, band)
        kind, colours = QgsColorRampShader.Type.Interpolated, ramp(band)
        stops = [low + (high - low) * index / (len(colours) - 1) for index in range(len(colours))]
        items = [item(stop, QColor(colour), f"{stop:.4g} {band.unit}") for stop, colour in zip(stops, colours)]
    function = QgsColorRampShader(low, high, None, kind)
    function.setColorRampItemList(items)
    if not fixed:
        function.setSourceColorRamp(function.createColorRamp())
        function.legendSettings().setSuffix(f" {band.unit}".rstrip())
    shader = QgsRasterShader(low, high)
    shader.setRasterShaderFunction(function)
    renderer = QgsSingleBandPseudoColorRenderer(provider, 1, shader)
    renderer.setClassificationMin(low)
    renderer.setClassificationMax(high)
    return renderer
