"""Publishes a shipped model's outputs together. Each step commits on its own, so the steps write temporary files."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingContext, QgsProcessingOutputLayerDefinition, QgsProcessingUtils

from .core.raster.geopackage import replace_layers
from .core.tables.workbook import has_workbook_signature
from .core.workspace import Workspace
from .destinations import WORKBOOK_SUFFIXES, Destination, group_by_file, is_existing_database
from .styling import style_on_load


class RedirectedOutputs:
    """`values` are the model's parameters, with each of `destinations` redirected to Processing's temporary directory.

    The temporary files are copied and not moved, because later steps keep them open.
    """

    def __init__(self, destinations: dict[str, Destination], values: dict[str, Any], context: Any) -> None:
        self.values, self._context = dict(values), context
        self._layers_by_file = group_by_file(destinations)
        self._temporary_paths: dict[Path, Path] = {}
        self._final_addresses: dict[str, str] = {}
        for path, layers in self._layers_by_file.items():
            temporary_path = Path(QgsProcessingUtils.generateTempFilename("output")).with_name(path.name)
            self._temporary_paths[path] = temporary_path
            if path.suffix.lower() in WORKBOOK_SUFFIXES and has_workbook_signature(path):
                shutil.copyfile(path, temporary_path)
            for layer_name, parameter_name in layers.items():
                destination = destinations[parameter_name]
                address = str(temporary_path)
                if destination.is_container:
                    address += f"|layername={layer_name}"
                self._final_addresses[address] = destination.build_address(len(layers))
                self.values[parameter_name] = _replace_address(values[parameter_name], address)

    def stage_files(self, files: Workspace) -> None:
        for path, temporary_path in self._temporary_paths.items():
            if is_existing_database(path):
                files.add_transaction(replace_layers(path, temporary_path, list(self._layers_by_file[path])))
            elif written_paths := list(temporary_path.parent.iterdir()):
                staged_path = files.stage(path)
                for written_path in written_paths:
                    if written_path.is_dir():
                        shutil.copytree(written_path, staged_path.with_name(written_path.name))
                    else:
                        shutil.copyfile(written_path, staged_path.with_name(written_path.name))

    def restore_addresses(self, value: Any) -> Any:
        """Return the model's results with the final addresses in place of the temporary ones."""
        if isinstance(value, dict):
            return {key: self.restore_addresses(item) for key, item in value.items()}
        return self._final_addresses.get(value, value) if isinstance(value, str) else value

    def restore_layers_to_load(self) -> None:
        layers, style_functions = {}, {}
        for address, details in self._context.layersToLoadOnCompletion().items():
            if final_address := self._final_addresses.get(address):
                # QGIS deletes the post-processor of an entry that is removed, so the new entry needs its own.
                style_functions[final_address] = getattr(details.postProcessor(), "apply", None)
                layers[final_address] = QgsProcessingContext.LayerDetails(
                    details.name, details.project, details.outputName, details.layerTypeHint
                )
            else:
                layers[address] = details
        self._context.setLayersToLoadOnCompletion(layers)
        for address, apply_style in style_functions.items():
            style_on_load(self._context, address, apply_style)


def _replace_address(value: Any, address: str) -> Any:
    if not isinstance(value, QgsProcessingOutputLayerDefinition):
        return address
    definition = QgsProcessingOutputLayerDefinition(address, value.destinationProject)
    definition.destinationName = value.destinationName
    return definition
