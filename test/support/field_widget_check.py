"""Checks the field list in a QGIS with widgets. The argument is the output directory of `demodata`."""

import gc
import os
import sys
from pathlib import Path

from qgis.core import (
    QgsApplication,
    QgsProcessingContext,
    QgsProcessingModelAlgorithm,
    QgsProcessingModelChildParameterSource,
)
from qgis.gui import QgsGui, QgsProcessingGui

from . import application, cases


def check_field_list(name, dialog_type, demo_directory, create_wrapper):
    algorithm, context, registry = cases.algorithm(name), QgsProcessingContext(), QgsGui.processingGuiRegistry()
    zones = registry.createParameterWidgetWrapper(algorithm.parameterDefinition("ZONES"), dialog_type)
    field = create_wrapper(algorithm.parameterDefinition("ZONE_FIELD"), dialog_type)
    gc.collect()
    widgets = [wrapper.createWrappedWidget(context) for wrapper in (zones, field)]
    field.postInitialize([zones, field])
    for file_name, expected in (("zones.gpkg", ["", "fid", "name"]), ("dem.tif", [""])):
        zones.setParameterValue(str(demo_directory / file_name), context)
        field_names = [widgets[1].itemText(index) for index in range(widgets[1].count())]
        assert field_names == expected, (name, file_name, field_names)
    field.setParameterValue("name", context)
    assert field.parameterValue() == "name"


def check_modeler_widget(widget_type):
    """In QGIS 3.44 and later, the modeler widget calls the factory from C++."""
    algorithm, model, context = cases.algorithm("zonalsummary"), QgsProcessingModelAlgorithm(), QgsProcessingContext()
    definition = algorithm.parameterDefinition("ZONE_FIELD")
    definition.setMetadata({**definition.metadata(), "widget_wrapper": {"widget_type": widget_type}})
    widget = QgsGui.processingGuiRegistry().createModelerParameterWidget(model, "", definition, context)
    gc.collect()
    widget.setWidgetValue(QgsProcessingModelChildParameterSource.fromStaticValue("name"))
    assert widget.value().staticValue() == "name"


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qgis_application = QgsApplication([], True, os.environ["QGIS_CUSTOM_CONFIG_PATH"])
    qgis_application.initQgis()
    plugin = application.register_package().classFactory(None)
    plugin.initProcessing()
    from soilloss.algorithms.field_box import FieldBox, FieldBoxFactory

    for dialog_mode in (QgsProcessingGui.WidgetType.Standard, QgsProcessingGui.WidgetType.Batch):
        factory = FieldBoxFactory()  # a new one each time, as after a plugin reload
        factory.register_factory()
        for algorithm_name in ("zonalsummary", "classic_rusle"):
            for create in (factory.createWidgetWrapper, FieldBox):
                check_field_list(algorithm_name, dialog_mode, Path(sys.argv[1]), create)
        check_modeler_widget(factory.parameterType())
        factory.unregister_factory()
    print("passed", flush=True)
    os._exit(0)  # QGIS may crash as the interpreter shuts down
