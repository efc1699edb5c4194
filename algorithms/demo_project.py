"""The demo watershed and its assessment as a styled QGIS project."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from qgis.core import (
    Qgis,
    QgsApplication,
    QgsFillSymbol,
    QgsLineSymbol,
    QgsProcessingAlgRunnerTask,
    QgsProcessingContext,
    QgsProcessingFeedback,
    QgsProject,
    QgsRasterLayer,
    QgsReferencedRectangle,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import QTimer

from .core.demo.watershed import SYNTHETIC
from .factors import NAMES
from .styling import style
from .translation import tr

PROJECT = "demo.qgz"
SMALL = {"SIZE": 300, "DATES": 3}  # before the storm, after it, and regrowing


def write_project(folder: Path) -> Path:
    """From `demodata`'s files in the subfolder inputs, and those of `assess` in results where there are any."""
    project, inputs, results = QgsProject(), folder / "inputs", folder / "results"
    project.setTitle(SYNTHETIC)

    def add(layer: Any, visible: bool = False) -> Any:
        node = project.layerTreeRoot().addLayer(project.addMapLayer(layer, False))
        node.setItemVisibilityChecked(visible)
        node.setExpanded(visible)
        return layer

    def add_raster(path: Path, title: str, visible: bool = False) -> Any:
        layer = QgsRasterLayer(str(path), title)
        style(layer)
        return add(layer, visible)

    for name, title, symbol in (
        ("zones", tr("Zones"), QgsFillSymbol.createSimple({"style": "no", "outline_color": "#333333"})),
        ("roads", tr("Roads"), QgsLineSymbol.createSimple({"color": "#777777"})),
        ("rivers", tr("Rivers"), QgsLineSymbol.createSimple({"color": "#2171b5", "width": "0.4"})),
    ):
        add(QgsVectorLayer(str(inputs / f"{name}.gpkg"), title), True).renderer().setSymbol(symbol)
    losses = sorted(results.glob("soil_loss_[0-9]*.tif"))
    for path in losses:
        add_raster(path, tr("Soil loss"), visible=path in losses[1:2])
    for path in sorted(results.glob("c_[0-9]*.tif")):
        add_raster(path, NAMES["C"])
    add_raster(inputs / "landcover.tif", tr("Land-cover map"), visible=not losses)
    for path in sorted(inputs.glob("scene_*.tif")):
        add_raster(path, tr("Scene"))
    for symbol in "RK":
        add_raster(inputs / f"{symbol.lower()}.tif", NAMES[symbol])
    dem = add_raster(inputs / "dem.tif", tr("Elevation model"))
    add(QgsVectorLayer(str(inputs / "c_table.csv"), tr("Look-up table")))
    project.setCrs(dem.crs())
    project.viewSettings().setDefaultViewExtent(QgsReferencedRectangle(dem.extent(), dem.crs()))
    if not project.write(str(folder / PROJECT)):
        raise OSError(project.error())
    return folder / PROJECT


class _Errors(QgsProcessingFeedback):
    last = ""

    def reportError(self, error: str, fatalError: bool = False) -> None:
        self.last = error


class Demo:
    """Generates and assesses the watershed in the background, in the user's profile, and then opens it."""

    def __init__(self, iface: Any) -> None:
        self.iface, self.folder = iface, Path(QgsApplication.qgisSettingsDirPath()) / "soilloss-demo"
        self.report = self.folder / "results" / "report.html"
        self.task: Any = None

    def open(self) -> None:
        if (self.folder / PROJECT).exists() and self.report.exists():
            self._show(assessed=True, made=False)
        elif self.task is None:
            waiting = tr("Making the demo. It opens when the progress bar ends.")
            self.iface.messageBar().pushInfo(tr("Soil Loss Toolbox"), waiting)
            self._run("demodata", {**SMALL, "OUTPUT_FOLDER": str(self.folder / "inputs")}, self._assess)

    def cancel(self) -> None:
        if self.task is not None:
            self._kept[1].cancel()

    def _assess(self, generated: bool) -> None:
        if not generated:
            return
        inputs = self.folder / "inputs"
        values = {
            **{name: str(inputs / f"{name.lower()}.tif") for name in ("DEM", "LANDCOVER", "R", "K")},
            "ZONES": str(inputs / "zones.gpkg"),
            "TABLE": str(inputs / "c_table.csv"),
            "SCENES": sorted(map(str, inputs.glob("scene_*.tif"))),
            "ZONE_FIELD": "name",
            "OUTPUT_FOLDER": str(self.folder / "results"),
        }
        self._run("assess", values, self._show)

    def _show(self, assessed: bool, made: bool = True) -> None:
        """Without scikit-learn there are no results, but the inputs still open."""
        if made:
            write_project(self.folder)
        if not self.iface.newProject(True):
            return
        self.iface.addProject(str(self.folder / PROJECT))
        if assessed:
            link = f'<a href="{self.report.as_uri()}">{tr("Report")}</a>'
            self._tell(link, Qgis.MessageLevel.Success)

    def _run(self, name: str, values: dict[str, Any], then: Callable[[bool], None]) -> None:
        def finished(succeeded: bool) -> None:
            self.task = None
            if feedback.isCanceled():
                return
            then(succeeded)
            if not succeeded:
                self._tell(feedback.last, Qgis.MessageLevel.Warning)

        # The task owns neither, so they are kept here.
        self._kept = context, feedback = QgsProcessingContext(), _Errors()
        algorithm = QgsApplication.processingRegistry().algorithmById(f"soilloss:{name}")
        self.task = QgsProcessingAlgRunnerTask(algorithm, values, context, feedback)
        # Deferred, or QGIS's own 'Task complete' would cover the message.
        self.task.executed.connect(lambda succeeded, _: QTimer.singleShot(0, lambda: finished(succeeded)))
        QgsApplication.taskManager().addTask(self.task)

    def _tell(self, text: str, level: Any) -> None:
        self.iface.messageBar().pushMessage(tr("Soil Loss Toolbox"), text, level, 0)
