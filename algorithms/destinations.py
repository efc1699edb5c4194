"""The file and layer that an output parameter names, and whether writing there would destroy other data."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsDataSourceUri,
    QgsProcessing,
    QgsProcessingOutputLayerDefinition,
    QgsProviderRegistry,
    QgsVectorLayer,
)

from .core.errors import UserError, listing
from .core.raster.inspection import read_layer_descriptions
from .core.raster.reader import vrt_sources
from .core.workspace import validate_not_input
from .layers import file_of, plain

PROVIDER_PREFIXES = ("memory:", "postgres:", "postgis:", "mssql:", "oracle:", "hana:", "spatialite:")
DATABASE_SUFFIXES, WORKBOOK_SUFFIXES = (".gpkg", ".sqlite"), (".xlsx", ".ods")
UNAPPENDABLE_SUFFIXES = (".gml", ".kml")  # can hold several layers, but can only be rewritten whole
LAYER_GETTERS = {"source": "VectorLayer", "vector": "VectorLayer", "raster": "RasterLayer", "layer": "Layer"}


@dataclass(frozen=True)
class Destination:
    path: Path
    explicit_layer_name: str = ""

    @property
    def layer_name(self) -> str:
        return self.explicit_layer_name or self.path.stem

    @property
    def is_container(self) -> bool:
        """Whether one layer can be written while the file's other layers are kept."""
        return self.path.suffix.lower() in (*DATABASE_SUFFIXES, *WORKBOOK_SUFFIXES)

    def list_other_layers(self) -> list[str]:
        names = read_layer_descriptions(self.path) if self.path.is_file() else {}
        return [name for name in names if name.casefold() != self.layer_name.casefold()]

    def build_address(self, output_count: int) -> str:
        """Return the source that opens this layer, once `output_count` layers are written to the file."""
        if self.is_container and (self.explicit_layer_name or output_count > 1 or self.list_other_layers()):
            return f"{self.path}|layername={self.layer_name}"
        return str(self.path)


def parse_destination(value: Any, text: str, context: Any, default_extension: str = "gpkg") -> Destination | None:
    """Parse a parameter's `value`, whose string form is `text`. None if it is temporary or QGIS must write it."""
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        if value.useRemapping():
            return None
        text = value.sink.valueAsString(context.expressionContext())[0]
    if text in ("", QgsProcessing.TEMPORARY_OUTPUT) or text.startswith(PROVIDER_PREFIXES):
        return None
    if text.startswith("ogr:"):
        uri = QgsDataSourceUri(text[4:])
        file, layer_name = uri.database(), uri.table()
    else:
        file, _, layer_name = text.partition("|layername=")
    return Destination(Path(file if Path(file).suffix else f"{file}.{default_extension}"), layer_name)


def group_by_file(destinations: Mapping[str, Destination]) -> dict[Path, dict[str, str]]:
    """Return the parameter names, the keys of `destinations`, by file and layer name. Two that collide are refused."""
    layers_by_file: dict[Path, dict[str, str]] = {}
    for parameter_name, destination in destinations.items():
        layers = layers_by_file.setdefault(destination.path.resolve(), {})
        if layers and not destination.is_container:
            raise UserError(f"Two outputs are both set to {destination.path}. Give each its own file.")
        if destination.layer_name.casefold() in map(str.casefold, layers):
            raise UserError(
                f"Two outputs are both set to {destination.path}, layer '{destination.layer_name}'. "
                "Give each its own file or layer."
            )
        layers[destination.layer_name] = parameter_name
    return layers_by_file


def is_existing_database(path: Path) -> bool:
    """Such a file is updated in place: QGIS may have it open, and it may be too large to copy."""
    return path.suffix.lower() in DATABASE_SUFFIXES and path.is_file() and path.stat().st_size > 0


def validate_destination(destination: Destination, algorithm: Any, values: dict[str, Any], context: Any) -> None:
    """Raise UserError if writing `destination` would replace an input of `algorithm`, or drop other layers."""
    path = destination.path
    if not path.is_file():
        return
    for input_path, layer in _iterate_input_files(algorithm, values, context):
        if not destination.is_container:
            validate_not_input(path, [input_path, *vrt_sources(input_path)])
        elif (
            isinstance(layer, QgsVectorLayer)
            and path.samefile(input_path)
            and _get_layer_name(layer, path).casefold() == destination.layer_name.casefold()
        ):
            raise UserError(
                f"The output {path}, layer '{destination.layer_name}', is also an input. "
                "Choose another file or layer name, so the input is kept."
            )
    is_unappendable = destination.explicit_layer_name and path.suffix.lower() in UNAPPENDABLE_SUFFIXES
    if is_unappendable and (other_layers := destination.list_other_layers()):
        raise UserError(
            f"Writing layer '{destination.layer_name}' to {path} would drop its other layers: {listing(other_layers)}. "
            "Choose another file, or a .gpkg."
        )


def _iterate_input_files(algorithm: Any, values: dict[str, Any], context: Any) -> Iterator[tuple[Path, Any]]:
    """Yield each local input file with its layer, which is None for a file parameter."""
    for definition in algorithm.parameterDefinitions():
        name, parameter_type = definition.name(), definition.type()
        value = plain(values.get(name))
        if value is None or (isinstance(value, (str, list)) and not value):
            continue
        layers = []
        if parameter_type in LAYER_GETTERS:
            layers = [getattr(algorithm, f"parameterAs{LAYER_GETTERS[parameter_type]}")(values, name, context)]
        elif parameter_type == "multilayer" and definition.layerType() != QgsProcessing.SourceType.TypeFile:
            layers = algorithm.parameterAsLayerList(values, name, context)
        files = [(file_of(layer), layer) for layer in layers if layer is not None]
        if not files and parameter_type in ("file", "multilayer", "source"):
            files = [(file, None) for file in algorithm.parameterAsFileList(values, name, context)]
        # Not pathlib, which raises on a long URI.
        yield from ((Path(file), layer) for file, layer in files if os.path.isfile(file))  # noqa: PTH113


def _get_layer_name(layer: Any, path: Path) -> str:
    """A layer given without a name or an index is the first one in the file."""
    parts = QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source())
    return str(parts.get("layerName") or list(read_layer_descriptions(path))[plain(parts.get("layerId")) or 0])
