"""The parameters that the LiDAR algorithms share."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from qgis.core import QgsMapLayer, QgsProcessing, QgsProcessingParameterCrs, QgsProcessingParameterMultipleLayers

from . import parameters as p
from .call import Call, to_local_path
from .core.lidar.cloud import Cloud, open_cloud
from .core.raster.grid import Grid
from .core.terrain.elevation import HEIGHT_UNITS
from .layers import file_of
from .translation import tr


def cloud_input() -> Any:
    # As files: QGIS would index every tile to accept it as a layer, and some builds cannot open LAS at all.
    definition = QgsProcessingParameterMultipleLayers(
        "INPUT", tr("Point cloud (LAS or LAZ files, or their folder)"), QgsProcessing.SourceType.TypeFile
    )
    return p.with_tip(definition, tr("All tiles become one seamless raster. Noise and withheld points are ignored."))


def cell_size() -> Any:
    tip = tr("In metres on the ground, whatever the unit of the CRS. A cell should hold several points.")
    return p.number("CELL_SIZE", tr("Cell size (m)"), tip, 1.0, low=0.01)


def ground_mode() -> Any:
    tip = tr(
        "classes takes the file's ground class, filter finds the ground itself, and auto takes classes if present."
    )
    return p.choice("GROUND", tr("Ground points"), tip, ("auto", "classes", "filter"), "auto")


def cloud_options() -> list[Any]:
    """CRS and HEIGHT_UNIT, under Advanced."""
    crs = QgsProcessingParameterCrs("CRS", tr("CRS of the point cloud"), optional=True)
    unit_tip = tr("With auto, the unit that the files state, or else that of their CRS.")
    return p.advanced(
        p.with_tip(crs, tr("For files that state no CRS, or a wrong one. Points are not reprojected.")),
        p.choice("HEIGHT_UNIT", tr("Height unit of the points"), unit_tip, HEIGHT_UNITS, "auto"),
    )


def read_cloud(call: Call) -> tuple[Cloud, Grid]:
    """INPUT with CRS and HEIGHT_UNIT, and its grid of CELL_SIZE."""
    value = call.raw("INPUT")
    paths = [path for item in (value if isinstance(value, list) else [value]) if item for path in _paths(call, item)]
    crs = call.crs("CRS")
    cloud = open_cloud(call.job, paths, crs, call.text("HEIGHT_UNIT"))
    return cloud, cloud.grid(call.number("CELL_SIZE"))


def _paths(call: Call, item: Any) -> list[Path]:
    """A path, paths joined by semicolons as in a batch row, or a point-cloud layer, its id or its name."""
    if isinstance(item, list):
        return [path for part in item for path in _paths(call, part)]
    if isinstance(item, QgsMapLayer):
        return [to_local_path("INPUT", file_of(item) or item.source())]
    text, project = str(item), call.context.project()
    if os.path.exists(text.partition(";")[0]):  # noqa: PTH110, as pathlib fails on a long URI
        return [to_local_path("INPUT", part) for part in text.split(";") if part]
    layers = [project.mapLayer(text), *project.mapLayersByName(text)] if project else []
    layer = next((layer for layer in layers if layer is not None), None)
    return [to_local_path("INPUT", text)] if layer is None else _paths(call, layer)
