"""A shipped model with what QGIS's models lack: translation, tooltips, checks before the run, and one commit."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingException, QgsProcessingModelAlgorithm

from .base import Algorithm
from .core.errors import Cancelled, UserError
from .core.job import Job
from .destinations import Destination, parse_destination, validate_destination
from .layers import unopened_file
from .model_outputs import RedirectedOutputs
from .parameters import FIELD_OF, list_fields_in
from .translation import tr, translated


class ShippedModel(QgsProcessingModelAlgorithm):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self.fromFile(str(path))
        self.setHelpContent({key: translated(text) for key, text in self.helpContent().items()})
        for definition in self.parameterDefinitions():
            definition.setDescription(translated(definition.description()))
            definition.setHelp(self.helpContent().get(definition.name(), ""))
            if parent := definition.metadata().get(FIELD_OF):
                list_fields_in(definition, parent)

    def createInstance(self) -> ShippedModel:
        return ShippedModel(self.path)

    def displayName(self) -> str:
        return translated(self.name())

    def group(self) -> str:
        return translated(super().group())

    def checkParameterValues(self, parameters: dict[str, Any], context: Any) -> tuple[bool, str]:
        valid, message = super().checkParameterValues(parameters, context)
        if not valid:
            return False, unopened_file(self, parameters, context) or message
        for child in self.childAlgorithms().values():
            step = child.algorithm()
            if isinstance(step, Algorithm):
                values = {name: _value(sources, parameters) for name, sources in child.parameterSources().items()}
                if mistake := step.mistake(values, context):
                    return False, mistake
        return valid, message

    def processAlgorithm(self, parameters: dict[str, Any], context: Any, feedback: Any) -> dict[str, Any]:
        try:
            with Job(threads=1, cancelled=feedback.isCanceled) as job:
                outputs = RedirectedOutputs(self._read_destinations(parameters, context), parameters, context)
                results = super().processAlgorithm(outputs.values, context, feedback)
                job.check()
                outputs.stage_files(job.files)
        except Cancelled:
            raise QgsProcessingException(tr("Cancelled. Nothing was written.")) from None
        except (UserError, OSError) as error:
            raise QgsProcessingException(str(error)) from None
        outputs.restore_layers_to_load()
        return dict(outputs.restore_addresses(results))

    def _read_destinations(self, parameters: dict[str, Any], context: Any) -> dict[str, Destination]:
        """Return the file outputs by parameter name. A step knows only its own inputs, so they are validated here."""
        destinations = {}
        for definition in self.destinationParameterDefinitions():
            name = definition.name()
            text = self.parameterAsString(parameters, name, context) if parameters.get(name) else ""
            if destination := parse_destination(parameters.get(name), text, context, definition.defaultFileExtension()):
                validate_destination(destination, self, parameters, context)
                destinations[name] = destination
        return destinations


def _value(sources: list[Any], parameters: dict[str, Any]) -> Any:
    """An earlier step's name stands for its result, since a check asks only whether a layer is given."""
    values = [
        parameters.get(each.parameterName()) if each.parameterName() else each.outputChildId() or each.staticValue()
        for each in sources
    ]
    return values[0] if len(values) == 1 else values
