"""A list of fields for an input that may be a raster or polygons. QGIS's own field list crashes on a raster."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsProcessingContext, QgsProcessingParameters, QgsProject, QgsVectorLayer
from qgis.gui import (
    QgsAbstractProcessingParameterWidgetWrapper,
    QgsGui,
    QgsProcessingGui,
    QgsProcessingParameterWidgetFactoryInterface,
)
from qgis.PyQt.QtWidgets import QComboBox

from .parameters import FIELD_OF, FIELD_WIDGET_TYPE


class FieldComboBoxWrapper(QgsAbstractProcessingParameterWidgetWrapper):
    """An editable list of the fields of the layer parameter that the FIELD_OF metadata names."""

    def createWidget(self) -> Any:
        box = QComboBox()
        box.setEditable(True)  # a batch row or a saved run may name a field before it names the layer
        box.setToolTip(self.parameterDefinition().toolTip())
        box.currentTextChanged.connect(self._announce)
        return box

    @property
    def box(self) -> Any:
        """Asked for each time: the Python object that `createWidget` made dies when QGIS takes the widget."""
        return self.wrappedWidget()

    def setWidgetValue(self, value: Any, context: Any) -> None:
        self.box.setCurrentText(QgsProcessingParameters.parameterAsString(self.parameterDefinition(), value, context))

    def widgetValue(self) -> str | None:
        return self.box.currentText() or None

    def postInitialize(self, wrappers: list[Any]) -> None:
        super().postInitialize(wrappers)
        for wrapper in wrappers:
            if wrapper.parameterDefinition().name() == self.parameterDefinition().metadata()[FIELD_OF]:
                self._list_fields(wrapper)
                wrapper.widgetValueHasChanged.connect(self._list_fields)

    def _announce(self, _: str) -> None:
        self.widgetValueHasChanged.emit(self)

    def _list_fields(self, parent: Any) -> None:
        context = QgsProcessingContext()
        context.setProject(QgsProject.instance())
        layer = QgsProcessingParameters.parameterAsLayer(parent.parameterDefinition(), parent.parameterValue(), context)
        names = layer.fields().names() if isinstance(layer, QgsVectorLayer) else []
        typed = self.box.currentText()
        self.box.clear()
        self.box.addItems(["", *names])
        self.box.setCurrentText(typed if layer is None or typed.casefold() in map(str.casefold, names) else "")


class FieldBoxFactory(QgsProcessingParameterWidgetFactoryInterface):
    """Creates the wrapper for parameters whose `widget_type` metadata is FIELD_WIDGET_TYPE."""

    def register_factory(self) -> None:
        QgsGui.processingGuiRegistry().addParameterWidgetFactory(self)

    def unregister_factory(self) -> None:
        QgsGui.processingGuiRegistry().removeParameterWidgetFactory(self)

    def parameterType(self) -> str:
        return FIELD_WIDGET_TYPE

    def createWidgetWrapper(self, parameter: Any, dialog_type: Any) -> Any:
        return FieldComboBoxWrapper(parameter, dialog_type)

    def compatibleParameterTypes(self) -> list[str]:
        return ["string", "field"]

    def compatibleOutputTypes(self) -> list[str]:
        return ["outputString"]


class FieldBox(FieldComboBoxWrapper):
    """Before QGIS 4.4, Processing creates the wrapper from this class name in a parameter's metadata."""

    def __new__(cls, parameter: Any, dialog: Any, *_: int) -> Any:
        if type(dialog).__name__ == "ModelerParametersDialog":  # where no layer is known yet
            registry = QgsGui.processingGuiRegistry()
            widget = registry.createModelerParameterWidget(dialog.model, dialog.childId, parameter, dialog.context)
            widget.setDialog(dialog)
            return widget
        return super().__new__(cls)

    def __init__(self, parameter: Any, dialog: Any, *_: int) -> None:
        kinds = QgsProcessingGui.WidgetType
        super().__init__(parameter, kinds.Batch if "Batch" in type(dialog).__name__ else kinds.Standard)
