"""What QGIS loads: the translator, the Processing provider and the demo's menu entry."""

from __future__ import annotations

import gc
import sys
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsApplication, QgsMessageLog
from qgis.PyQt.QtCore import QCoreApplication, QLocale, QTranslator


class SoilLossPlugin:
    def __init__(self, iface: Any) -> None:
        self.iface = iface
        self.provider: Any = None
        self.menu: Any = None
        self.widget_factory: Any = None
        self.translator = QTranslator()
        # locale() cuts the system's zh_TW to zh, and translation() is empty outside the desktop.
        locale = QLocale(QgsApplication.instance().translation() or QgsApplication.locale())
        if self.translator.load(locale, "soilloss", "_", str(Path(__file__).parent / "i18n")):
            QCoreApplication.installTranslator(self.translator)

    def initProcessing(self) -> None:
        if self.provider is not None:
            return
        # Importing makes many objects and no garbage, and collecting meanwhile would take a fifth of the time.
        collecting = gc.isenabled()
        gc.disable()
        try:
            if not self._verify_gdal_bindings():
                return
            # Imported here because titles are translated on import, after the translator is in place.
            from .algorithms.provider import SoilLossProvider

            self.provider = SoilLossProvider()
            QgsApplication.processingRegistry().addProvider(self.provider)
            self.provider.load_models()
        finally:
            if collecting:
                gc.enable()

    def _verify_gdal_bindings(self) -> bool:
        """Return whether `gdal_array` imports, and otherwise show install advice: no algorithm loads without it."""
        from .algorithms.core.dependencies import require_packages
        from .algorithms.core.errors import UserError

        try:
            require_packages(["osgeo"])
        except UserError as error:
            QgsMessageLog.logMessage(str(error), "Soil Loss Toolbox", Qgis.MessageLevel.Critical)
            if self.iface is not None:
                self.iface.messageBar().pushCritical("Soil Loss Toolbox", str(error))
            elif sys.stderr is not None:
                sys.stderr.write(f"{error}\n")
            return False
        return True

    def initGui(self) -> None:
        self.initProcessing()
        if self.iface is None or self.provider is None:
            return
        from .algorithms.demo_project import Demo
        from .algorithms.field_box import FieldBoxFactory
        from .algorithms.parameters import USES_WIDGET_FACTORY
        from .algorithms.translation import tr

        if USES_WIDGET_FACTORY:
            self.widget_factory = FieldBoxFactory()
            self.widget_factory.register_factory()
        self.demo = Demo(self.iface)
        self.menu = self.iface.pluginMenu().addMenu(self.provider.icon(), self.provider.name())
        self.menu.addAction(tr("Open the demo project")).triggered.connect(lambda: self.demo.open())

    def unload(self) -> None:
        if self.widget_factory is not None:
            self.widget_factory.unregister_factory()
            self.widget_factory = None
        if self.menu is not None:
            self.demo.cancel()
            self.iface.pluginMenu().removeAction(self.menu.menuAction())
            self.menu.deleteLater()
            self.menu = None
        if self.provider is not None:
            QgsApplication.processingRegistry().removeProvider(self.provider)
            self.provider = None
        QCoreApplication.removeTranslator(self.translator)
