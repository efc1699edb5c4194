"""One-line parameter declarations. Each takes a name, a label and a tooltip."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from qgis.core import (
    Qgis,
    QgsProcessing,
    QgsProcessingOutputFile,
    QgsProcessingOutputHtml,
    QgsProcessingOutputNumber,
    QgsProcessingParameterBand,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterFolderDestination,
    QgsProcessingParameterMapLayer,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)

from .core.terrain.elevation import HEIGHT_UNITS
from .translation import tr

RASTER = QgsProcessing.SourceType.TypeRaster
POLYGONS = QgsProcessing.SourceType.TypeVectorPolygon
POINTS = QgsProcessing.SourceType.TypeVectorPoint
ANY_GEOMETRY = QgsProcessing.SourceType.TypeVectorAnyGeometry
TABLE = QgsProcessing.SourceType.TypeVector
ANY_LAYER = QgsProcessing.SourceType.TypeMapLayer
SELECTED_ONLY = "SELECTED_ONLY"
FIELD_OF = "field_of"
FIELD_WIDGET_TYPE = "soilloss_field"
# QGIS 4.4 ignores `class` in parameter metadata. Earlier releases invalidate a Python wrapper that is created from
# `widget_type` (qgis/QGIS#67401).
USES_WIDGET_FACTORY = Qgis.QGIS_VERSION_INT >= 40400


def with_tip(definition: Any, tip: str) -> Any:
    definition.setHelp(tip)
    return definition


def advanced(*definitions: Any) -> list[Any]:
    for definition in definitions:
        definition.setFlags(definition.flags() | QgsProcessingParameterDefinition.Flag.FlagAdvanced)
    return list(definitions)


def raster(name: str, label: str, tip: str, optional: bool = False) -> Any:
    return with_tip(QgsProcessingParameterRasterLayer(name, label, optional=optional), tip)


def rasters(name: str, label: str, tip: str, optional: bool = False) -> Any:
    return with_tip(QgsProcessingParameterMultipleLayers(name, label, RASTER, optional=optional), tip)


def layers(name: str, label: str, tip: str) -> Any:
    """Any number of raster and vector layers."""
    return with_tip(QgsProcessingParameterMultipleLayers(name, label, ANY_LAYER, optional=True), tip)


def band(name: str, label: str, tip: str, parent: str) -> Any:
    return with_tip(QgsProcessingParameterBand(name, label, None, parent, optional=True), tip)


def features(name: str, label: str, tip: str, types: Sequence[Any] = (ANY_GEOMETRY,), optional: bool = False) -> Any:
    return with_tip(QgsProcessingParameterFeatureSource(name, label, list(types), optional=optional), tip)


def table(name: str, label: str, tip: str, optional: bool = False) -> Any:
    return features(name, label, tip, [TABLE], optional)


def raster_or_polygons(name: str, label: str, tip: str, optional: bool = False) -> Any:
    return with_tip(QgsProcessingParameterMapLayer(name, label, None, optional, [RASTER, POLYGONS]), tip)


def field(name: str, label: str, tip: str, parent: str, optional: bool = True, several: bool = False) -> Any:
    definition = QgsProcessingParameterField(name, label, None, parent, allowMultiple=several, optional=optional)
    return with_tip(definition, tip)


def with_mixed_inputs(definitions: list[Any]) -> list[Any]:
    """Makes up for what QGIS offers only where an input cannot be a raster: a list of fields, and the selection."""
    mixed = {each.name() for each in definitions if _is_mixed(each)}

    def boxed(listed: Any) -> Any:
        box = text(listed.name(), listed.description(), listed.help())
        box.setFlags(listed.flags())
        list_fields_in(box, listed.parentLayerParameterName())
        return box

    tip = tr("Applies to each vector layer that has a selection, where a raster could be given in its place.")
    # Optional, or QGIS 3.22 calls a model invalid whose step does not set it.
    selected = QgsProcessingParameterBoolean(SELECTED_ONLY, tr("Selected features only"), False, optional=True)
    selection = advanced(with_tip(selected, tip)) if mixed else []
    return [
        boxed(each) if each.type() == "field" and each.parentLayerParameterName() in mixed else each
        for each in definitions
    ] + selection


def list_fields_in(box: Any, parent: str) -> None:
    wrapper = (
        {"widget_type": FIELD_WIDGET_TYPE} if USES_WIDGET_FACTORY else {"class": f"{__package__}.field_box.FieldBox"}
    )
    box.setMetadata({"widget_wrapper": wrapper, FIELD_OF: parent})


def _is_mixed(definition: Any) -> bool:
    kind = definition.type()
    return bool(kind == "layer" or (kind == "multilayer" and definition.layerType() == ANY_LAYER))


def number(
    name: str,
    label: str,
    tip: str,
    default: float | None = None,
    low: float | None = None,
    high: float | None = None,
    whole: bool = False,
    required: bool = False,
) -> Any:
    """Without a default it may be left unset, unless `required`."""
    kind = QgsProcessingParameterNumber.Type.Integer if whole else QgsProcessingParameterNumber.Type.Double
    definition = QgsProcessingParameterNumber(name, label, kind, default, optional=default is None and not required)
    if low is not None:
        definition.setMinimum(low)
    if high is not None:
        definition.setMaximum(high)
    return with_tip(definition, tip)


def choice(name: str, label: str, tip: str, options: Sequence[str], default: Any = None, several: bool = False) -> Any:
    """Without a default it may be left unset."""
    default = list(default) if several and default else default
    definition = QgsProcessingParameterEnum(name, label, list(options), several, default, default is None, True)
    return with_tip(definition, tip)


def flag(name: str, label: str, tip: str, default: bool = False) -> Any:
    return with_tip(QgsProcessingParameterBoolean(name, label, default), tip)


def make_optional(definition: Any) -> Any:
    """QGIS 3.22 rejects a saved model that omits a required parameter, even one with a default."""
    definition.setFlags(definition.flags() | definition.Flag.FlagOptional)
    return definition


def text(name: str, label: str, tip: str, default: str | None = None) -> Any:
    return with_tip(QgsProcessingParameterString(name, label, default, optional=True), tip)


def file(name: str, label: str, tip: str, file_filter: str, optional: bool = False) -> Any:
    return with_tip(QgsProcessingParameterFile(name, label, optional=optional, fileFilter=file_filter), tip)


def raster_output(name: str, label: str, tip: str, optional: bool = False, default: bool = False) -> Any:
    """`default` says whether the dialog makes an optional output."""
    return with_tip(QgsProcessingParameterRasterDestination(name, label, None, optional, default or not optional), tip)


def file_output(
    name: str, label: str, tip: str, file_filter: str, optional: bool = False, default: bool = False
) -> Any:
    made = default or not optional
    return with_tip(QgsProcessingParameterFileDestination(name, label, file_filter, None, optional, made), tip)


def csv_output(name: str, label: str, tip: str, optional: bool = False, default: bool = False) -> Any:
    return file_output(name, label, tip, tr("CSV files (*.csv)"), optional, default)


def report_output(tip: str, optional: bool = True, default: bool = True) -> Any:
    return file_output("REPORT", tr("Report"), tip, tr("HTML files (*.html)"), optional, default)


def folder_output(tip: str) -> Any:
    return with_tip(QgsProcessingParameterFolderDestination("OUTPUT_FOLDER", tr("Output folder")), tip)


def number_output(name: str, label: str) -> Any:
    return QgsProcessingOutputNumber(name, label)


def file_result(name: str, label: str, html: bool = False) -> Any:
    """A file inside an output folder, for a model to pass on."""
    return (QgsProcessingOutputHtml if html else QgsProcessingOutputFile)(name, label)


def dem() -> Any:
    return raster("DEM", tr("Elevation model"), tr("Ground heights, in any CRS and cell size."))


def height_unit() -> Any:
    tip = tr(
        "With auto, the unit that the DEM states, or else metres. Required if it states none and its CRS is in feet."
    )
    return choice("HEIGHT_UNIT", tr("Height unit of the DEM"), tip, HEIGHT_UNITS, "auto")


def seed() -> Any:
    tip = tr("The same seed gives the same result.")
    return number("SEED", tr("Random seed"), tip, 0, low=0, high=2**31 - 1, whole=True)
