"""One run of a wrapper: its parameter values as core objects, and its results.

QGIS checks little and reads unset values as 0, so wrappers take every value from here.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from qgis.core import (
    QgsProcessingContext,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingUtils,
    QgsProperty,
    QgsRasterLayer,
    QgsVectorLayer,
)

from .core.errors import UserError
from .core.job import BLOCK, LARGE_BLOCK, Job
from .core.raster.features import Features
from .core.raster.layer import Layer
from .core.raster.reader import vrt_sources
from .core.raster.writer import write
from .core.redaction import describe_source, is_remote_address
from .core.tables.cells import folded, number_list
from .core.terrain.elevation import elevation
from .layers import as_features, as_raster, create_redactor, describe_layer, file_of, list_addresses, plain, wkt
from .parameters import SELECTED_ONLY
from .settings import resources
from .styling import style_on_load

Value = TypeVar("Value")


def to_local_path(name: str, address: str) -> Path:
    """Return `address` as a path. Raises UserError if it is remote, since parameter `name` is not read by GDAL."""
    if is_remote_address(address) and not os.path.exists(address):  # noqa: PTH110, as pathlib fails on a long URI
        raise UserError(f"{name} '{describe_source(address)}' is not a local file. Download it, and give its path.")
    return Path(address)


class Call:
    def __init__(self, algorithm: Any, values: dict[str, Any], context: Any, feedback: Any) -> None:
        self.algorithm, self.values, self.context = algorithm, values, context
        self.results: dict[str, Any] = {}
        self._rasters: list[str] = []
        self._used: set[str] = set()
        self._layer_names: dict[str, dict[str, None]] = {}
        self.redactor = redactor = create_redactor(values, context)
        self.job = Job(
            **resources(),
            log=lambda text: feedback.pushInfo(redactor.redact_text(text)),
            warn=lambda text: feedback.pushWarning(redactor.redact_text(text)),
            progress=lambda done: feedback.setProgress(100 * done),
            cancelled=feedback.isCanceled,
            block_size=LARGE_BLOCK if algorithm.many_small_steps else BLOCK,
        )

    def given(self, name: str) -> bool:
        value = self.raw(name)
        return not (value is None or (isinstance(value, (str, list)) and not value))

    def optional(self, read: Callable[..., Value], name: str, *more: str) -> Value | None:
        """`read(name, *more)`, or None where the parameter is unset."""
        return read(name, *more) if self.given(name) else None

    def number(self, name: str) -> float:
        return float(self._as("Double", name))

    def integer(self, name: str) -> int:
        return int(self._as("Int", name))

    def flag(self, name: str) -> bool:
        return bool(self._as("Boolean", name))

    def text(self, name: str) -> str:
        """A string, a field name or a choice; empty where unset."""
        return str(self._as("String", name)).strip() if self.given(name) else ""

    def texts(self, name: str) -> list[str]:
        """Several choices, or the parts of a comma-separated string."""
        self._used.add(name)
        value = self.raw(name) if self.given(name) else []
        parts = (
            part.strip() for item in (value if isinstance(value, list) else [value]) for part in str(item).split(",")
        )
        return [part for part in parts if part]

    def fields(self, name: str, offered: Sequence[str]) -> list[str]:
        """Models part fields with semicolons, and people with commas, but an `offered` name stays whole."""
        self._used.add(name)
        value, known = self.raw(name) if self.given(name) else [], set(map(folded, offered))
        names = list(map(str, value if isinstance(value, list) else [value]))
        for separator in ";,":
            names = [part for each in names for part in ([each] if folded(each) in known else each.split(separator))]
        return [each.strip() for each in names if each.strip()]

    def numbers(self, name: str) -> list[float]:
        """A typed list. Where semicolons or spaces part the numbers, a comma is a decimal mark."""
        self._used.add(name)
        value = self.raw(name) if self.given(name) else []
        return number_list(name, ";".join(map(str, value)) + ";" if isinstance(value, list) else str(value))

    def integers(self, name: str) -> list[int]:
        numbers = self.numbers(name)
        if broken := [number for number in numbers if not number.is_integer()]:
            raise UserError(f"{name} has {broken[0]:g}. Give whole numbers.")
        return [int(number) for number in numbers]

    def file(self, name: str) -> Path:
        path = to_local_path(name, self._as("File", name))
        if not path.exists():
            raise UserError(f"{name}: the file {path} does not exist.")
        self.job.files.protect(path)
        return path

    def raster(self, name: str) -> Layer:
        layer = self._as("RasterLayer", name)
        return as_raster(self.job, layer, self._label(name, layer))

    def rasters(self, name: str) -> list[Layer]:
        return [as_raster(self.job, layer, self._label(name, layer)) for layer in self._layer_list(name)]

    def layers(self, name: str) -> list[Layer | Features]:
        """Rasters and vector layers; none where unset."""
        return [
            as_features(self.job, self._chosen_features(layer), self._label(name, layer))
            if isinstance(layer, QgsVectorLayer)
            else as_raster(self.job, layer, self._label(name, layer))
            for layer in (self._layer_list(name) if self.given(name) else ())
        ]

    def crs(self, name: str) -> str:
        """WKT; empty where unset."""
        return wkt(self._as("Crs", name)) if self.given(name) else ""

    def heights(self) -> Layer:
        """DEM with HEIGHT_UNIT, in metres."""
        return elevation(self.job, self.raster("DEM"), self.text("HEIGHT_UNIT"))

    def source(self, name: str) -> tuple[Any, str]:
        """A vector or table parameter's feature source, and its label for messages."""
        source = self._as("Source", name)
        if source is None:
            raise UserError(f"{name}: {self.raw(name)} cannot be opened as a vector layer or table.")
        layer = self.get_vector_layer(name)
        if layer is None:
            return source, self._named(name, self.redactor.redact_text(source.sourceName()))
        return source, self._label(name, layer)

    def get_vector_layer(self, name: str) -> Any:
        """Return the layer behind a feature source parameter, or None."""
        value = self.raw(name)
        if isinstance(value, QgsProcessingFeatureSourceDefinition):  # which QGIS 3.22 does not resolve
            value = value.source
        return self.algorithm.parameterAsVectorLayer({**self.values, name: value}, name, self.context)

    def features(self, name: str, field_parameter: str = "") -> Features:
        return as_features(self.job, *self.source(name), self.text(field_parameter) if field_parameter else "")

    def raster_or_polygons(self, name: str, field_parameter: str) -> Layer | Features:
        layer = self._as("Layer", name)
        if isinstance(layer, QgsRasterLayer):
            if self.given(field_parameter):
                self.job.warn(f"{field_parameter} '{self.text(field_parameter)}' is not used, as {name} is a raster.")
            return as_raster(self.job, layer, self._label(name, layer))
        if isinstance(layer, QgsVectorLayer) and self.flag(SELECTED_ONLY):
            field = self.text(field_parameter)
            return as_features(self.job, self._chosen_features(layer), self._label(name, layer), field)
        return self.features(name, field_parameter)

    def raster_output(self, name: str) -> str:
        """The path for the core to write, which loads styled."""
        path = self.results[name] = str(self._as("OutputLayer", name))
        self._rasters.append(path)
        return path

    def file_output(self, name: str) -> Path:
        """A file or folder path for the core to write."""
        self.results[name] = str(self._as("FileOutput", name))
        return Path(self.results[name])

    def write(self, layer: Layer, name: str = "OUTPUT") -> None:
        write(self.job, layer, self.raster_output(name))

    def figures(self, **numbers: float | None) -> None:
        """Number outputs. One that is undefined is null, since JSON and expressions have no NaN."""
        self.results.update(
            {name: None if number is None else plain(float(number)) for name, number in numbers.items()}
        )

    def load(self, path: Path, title: str) -> None:
        """Adds a raster from an output folder to the project, where there is one."""
        if self.context.project() is not None:
            details = QgsProcessingContext.LayerDetails(
                title, self.context.project(), title, QgsProcessingUtils.LayerHint.Raster
            )
            details.forceName = True
            self.context.addLayerToLoadOnCompletion(str(path), details)
            self._rasters.append(str(path))

    def inputs(self) -> list[tuple[str, str]]:
        """Labels and values read so far. Layers go by name, since a path or a database address may be private."""
        plain_types = ("number", "enum", "string", "field", "boolean")
        rows = []
        for definition in self.algorithm.parameterDefinitions():
            name = definition.name()
            if name in self._layer_names:
                rows.append((definition.description(), ", ".join(self._layer_names[name])))
            elif definition.type() in plain_types and name in self._used and self.given(name):
                rows.append((definition.description(), self.redactor.redact_text(", ".join(self.texts(name)))))
        return rows

    def style_outputs(self) -> None:
        for path in self._rasters:
            style_on_load(self.context, path)

    def _as(self, kind: str, name: str) -> Any:
        self._used.add(name)
        return getattr(self.algorithm, f"parameterAs{kind}")(self.values, name, self.context)

    def _chosen_features(self, layer: Any) -> Any:
        if not (self.flag(SELECTED_ONLY) and layer.selectedFeatureCount()):
            return QgsProcessingFeatureSource(layer, self.context)
        self.job.log(
            f"{describe_layer(layer)}: only the {layer.selectedFeatureCount():,} selected feature(s) are used."
        )
        return QgsProcessingUtils.variantToSource(QgsProcessingFeatureSourceDefinition(layer.id(), True), self.context)

    def _layer_list(self, name: str) -> list[Any]:
        """QGIS drops the layers that it cannot open."""
        value, layers = self.raw(name), self._as("LayerList", name)
        if len(layers) < max(1, sum(map(bool, value)) if isinstance(value, list) else 1):
            addresses = ", ".join(list_addresses(value, self.context))
            raise UserError(f"{name}: not all of [{addresses}] can be opened. Check the paths.")
        return list(layers)

    def raw(self, name: str) -> Any:
        value = self.values.get(name)
        if isinstance(value, QgsProperty):
            value = value.value(self.context.expressionContext())[0]
        value = plain(value)
        definition = self.algorithm.parameterDefinition(name)
        return plain(definition.defaultValue()) if value is None and definition else value

    def _label(self, name: str, layer: Any) -> str:
        """Also marks the layer's files as inputs."""
        if layer is None or not layer.isValid():
            number = f" One number goes in {name}_VALUE." if self.algorithm.parameterDefinition(f"{name}_VALUE") else ""
            raise UserError(f"{name}: {self.raw(name)} cannot be opened. Check the path and the file.{number}")
        if layer.providerType() != "memory":
            self.redactor.add_address(layer.source())
        if path := file_of(layer):
            for file in (path, *(vrt_sources(Path(path)) if isinstance(layer, QgsRasterLayer) else ())):
                if os.path.exists(file):  # noqa: PTH110, as pathlib fails on a long URI
                    self.job.files.protect(file)
                else:  # a remote source of a VRT
                    self.redactor.add_address(str(file))
        return self._named(name, describe_layer(layer))

    def _named(self, name: str, title: str) -> str:
        self._layer_names.setdefault(name, {})[title] = None
        return f"{name} '{title}'"
