"""Lays out a Processing model from a few lines of Python. Inputs copy the definitions of the steps that use them."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsApplication,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildAlgorithm,
    QgsProcessingModelChildParameterSource,
    QgsProcessingModelOutput,
    QgsProcessingModelParameter,
    QgsProcessingParameters,
)
from qgis.PyQt.QtCore import QPointF

Source = QgsProcessingModelChildParameterSource
COLUMN_WIDTH, ROW_HEIGHT = 250, 75
FACTORS = ("R", "R_VALUE", "R_UNITS", "K", "K_VALUE", "K_UNITS", "P", "P_VALUE", "MAX_MISSING_PERCENT")
FIELD_OF = "field_of"
PARENT_KEYS = ("parent_layer", "parent")


@dataclass(frozen=True)
class Input:
    """A model input, defined like the parameter that it first feeds."""

    name: str
    at: tuple[float, float] | None = None  # column and row, needed on first use
    label: str = ""
    required: bool = False
    parent: str = ""  # the input whose fields it lists, where that has another name than in the step


@dataclass(frozen=True)
class Step:
    key: str

    def __getitem__(self, output: str) -> Any:
        return Source.fromChildOutput(self.key, output)


class Model:
    def __init__(self, name: str, title: str, description: str, summary: str) -> None:
        self.name = name
        self.model = QgsProcessingModelAlgorithm(title, "Models", "models")
        # A model has no tags, so the toolbox search goes by its summary.
        self.model.setHelpContent({"ALG_DESC": " ".join(description.split()), "SHORT_DESCRIPTION": summary})
        self.order: list[str] = []

    def step(self, algorithm: str, title: str, at: tuple[float, float], **parameters: Any) -> Step:
        algorithm = algorithm if ":" in algorithm else f"soilloss:{algorithm}"
        definitions = QgsApplication.processingRegistry().algorithmById(algorithm)
        child = QgsProcessingModelChildAlgorithm(algorithm)
        child.setChildId(title.lower().replace(" ", "_"))
        child.setDescription(title)
        child.setPosition(_position(at))
        defaults = {
            each.name(): each.defaultValue()
            for each in definitions.parameterDefinitions()
            if each.defaultValue() is not None and not each.isDestination()
        }
        for name, value in defaults.items():
            child.addParameterSources(name, [Source.fromStaticValue(value)])
        for name, value in parameters.items():
            items = value if isinstance(value, list) else [value]
            definition = definitions.parameterDefinition(name)
            layer = parameters.get(definition.metadata().get(FIELD_OF))
            child.addParameterSources(name, [self._source(item, definition, layer) for item in items])
        return Step(self.model.addChildAlgorithm(child))

    def output(self, step: Step, output: str, title: str, at: tuple[float, float]) -> None:
        child = self.model.childAlgorithm(step.key)
        result = QgsProcessingModelOutput(title, title)
        result.setChildId(step.key)
        result.setChildOutputName(output)
        result.setPosition(_position(at))
        child.setModelOutputs({**child.modelOutputs(), title: result})
        self._explain(f"{step.key}:{title}", child.algorithm().parameterDefinition(output))

    def save(self, folder: Path) -> None:
        self.model.setParameterOrder(self.order)
        self.model.updateDestinationParameters()
        valid, problems = self.model.validate()
        if not (valid and self.model.toFile(str(folder / f"{self.name}.model3"))):
            raise RuntimeError(f"{self.name}: {problems}")

    def _source(self, value: Any, definition: Any, layer: Any) -> Any:
        if isinstance(value, Source):
            return value
        if isinstance(value, Step):
            return value["OUTPUT"]
        if not isinstance(value, Input):
            return Source.fromStaticValue(list(value) if isinstance(value, tuple) else value)
        if value.name not in self.order:
            self._add_input(value, definition, layer)
        return Source.fromModelParameter(value.name)

    def _add_input(self, value: Input, definition: Any, layer: Any) -> None:
        """`layer` feeds the raster-or-polygons input of which this is the field, if it is one."""
        fields = {
            **definition.toVariantMap(),
            "name": value.name,
            "description": value.label or definition.description(),
            # Without the widget's class, whose path depends on the plugin's folder.
            "metadata": {FIELD_OF: layer.name} if isinstance(layer, Input) else {},
        }
        fields.update({key: value.parent for key in PARENT_KEYS if value.parent and key in fields})
        if value.required:
            fields["flags"] &= ~int(definition.FlagOptional)
        component = QgsProcessingModelParameter(value.name)
        component.setPosition(_position(value.at))
        self.model.addModelParameter(QgsProcessingParameters.parameterFromVariantMap(fields), component)
        self.order.append(value.name)
        self._explain(value.name, definition)

    def _explain(self, name: str, definition: Any) -> None:
        """QGIS does not read a parameter's own help back from a model file."""
        self.model.setHelpContent({**self.model.helpContent(), name: definition.help()})


def _position(at: Any) -> QPointF:
    return QPointF(130 + at[0] * COLUMN_WIDTH, 50 + at[1] * ROW_HEIGHT)
