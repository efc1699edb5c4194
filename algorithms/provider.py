"""The toolbox: every wrapper in the group folders, and the shipped models."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from .base import Algorithm
from .core import RESOURCES
from .settings import remove_from_options, show_in_options
from .shipped_model import ShippedModel
from .translation import tr


class SoilLossProvider(QgsProcessingProvider):
    def __init__(self) -> None:
        super().__init__()
        self.models: list[Path] = []

    def id(self) -> str:
        return "soilloss"

    def name(self) -> str:
        return tr("Soil Loss Toolbox")

    def icon(self) -> Any:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        return str(RESOURCES / "icon.svg")

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        """Overrides the QGIS 3 method, which is not virtual in QGIS 4."""
        return [extension for _, extension in self.supportedOutputRasterLayerFormatAndExtensions()]

    def supportedOutputRasterLayerFormatAndExtensions(self) -> list[tuple[str, str]]:
        """Overrides the QGIS 4 method. Each pair is a GDAL driver name and an extension."""
        return [("GTiff", "tif"), ("GTiff", "tiff")]

    def load(self) -> bool:
        show_in_options(self)
        return bool(super().load())

    def unload(self) -> None:
        remove_from_options()

    def loadAlgorithms(self) -> None:
        for wrapper in _wrappers():
            self.addAlgorithm(wrapper())
        for path in self.models:
            self.addAlgorithm(ShippedModel(path))

    def load_models(self) -> None:
        """Call once the provider is registered: a model that cannot find its steps silently loses its outputs."""
        self.models = sorted((RESOURCES / "models").glob("*.model3"))
        self.refreshAlgorithms()


def _wrappers() -> Iterator[type[Algorithm]]:
    root = Path(__file__).parent
    for group in pkgutil.iter_modules([str(root)]):
        if group.ispkg and group.name != "core":
            for file in pkgutil.iter_modules([str(root / group.name)]):
                # QGIS tracks `__import__` but not importlib, and so reloads these modules after an upgrade.
                module = __import__(f"{__package__}.{group.name}.{file.name}", fromlist=["*"])
                yield from (
                    item
                    for item in vars(module).values()
                    if isinstance(item, type) and issubclass(item, Algorithm) and item.__module__ == module.__name__
                )
