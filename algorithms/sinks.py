"""Vector and table outputs: `declare` one, and `write` them all as the last step of a run."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from qgis.core import (
    QgsCoordinateReferenceSystem,
    QgsFeature,
    QgsField,
    QgsFields,
    QgsGeometry,
    QgsProcessing,
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingParameterFeatureSink,
    QgsProcessingUtils,
    QgsVectorFileWriter,
    QgsWkbTypes,
)
from qgis.PyQt.QtCore import QVariant

from . import parameters as p
from .call import Call
from .core.errors import UserError
from .core.raster.band import Band
from .core.raster.failures import gdal_failures
from .core.raster.geopackage import LAYER_OPTIONS, replace_layers
from .core.raster.vector_writer import buffer_in_memory
from .core.tables.workbook import has_workbook_signature, replace_sheets
from .core.tables.writing import write_csv
from .destinations import (
    WORKBOOK_SUFFIXES,
    group_by_file,
    is_existing_database,
    parse_destination,
    validate_destination,
)
from .styling import style_features, style_on_load

FIELD_TYPES = {str: QVariant.String, int: QVariant.LongLong, float: QVariant.Double}


@dataclass(frozen=True)
class Output:
    name: str  # of the parameter
    columns: Mapping[str, type]  # str, int or float
    rows: Sequence[Sequence[Any]]  # None and NaN are null
    geometries: Sequence[bytes | None] | None = None  # WKB for each row; a CSV file leaves it out
    crs: str = ""
    style: str = ""  # the column to colour by
    band: Band | None = None  # that column's palette and unit


def declare(name: str, label: str, tip: str, kind: Any = p.TABLE, optional: bool = False, default: bool = True) -> Any:
    """`kind` is `p.TABLE`, `p.POINTS` or the like. `default` says whether the dialog makes an optional output."""
    definition = QgsProcessingParameterFeatureSink(name, label, kind, None, optional, default)
    definition.setHelp(tip)
    return definition


def write(call: Call, *outputs: Output) -> None:
    """Add `outputs` to the run's commit, skipping optional ones that are unset. Call it once per run."""
    optional = QgsProcessingParameterFeatureSink.Flag.FlagOptional
    outputs_by_name, destinations = {output.name: output for output in outputs}, {}
    sink_writes = []
    for name, output in outputs_by_name.items():
        if destination := parse_destination(call.values.get(name), call.text(name), call.context):
            validate_destination(destination, call.algorithm, call.values, call.context)
            destinations[name] = destination
        elif call.given(name) or not call.algorithm.parameterDefinition(name).flags() & optional:
            sink_writes.append(_write_sink_on_commit(call, output, list(_features(call, output))))
    for path, layers in group_by_file(destinations).items():
        for name in layers.values():
            output = outputs_by_name[name]
            _set_result(call, output, _loaded(call, output, destinations[name].build_address(len(layers))))
        _stage_file(call, path, {layer_name: outputs_by_name[name] for layer_name, name in layers.items()})
    for sink_write in sink_writes:  # added last, so they run while the database transactions can still roll back
        call.job.files.add_transaction(sink_write)


def _set_result(call: Call, output: Output, result: str) -> None:
    call.results[output.name] = result
    if output.style:
        column = list(output.columns).index(output.style) - len(output.columns)  # a format may add an id first
        style_on_load(call.context, result, partial(style_features, column=column, band=output.band or Band()))


def _stage_file(call: Call, path: Path, layers: Mapping[str, Output]) -> None:
    files, suffix = call.job.files, path.suffix.lower()
    if suffix == ".csv":
        (output,) = layers.values()
        write_csv(call.job, path, list(output.columns), output.rows)
    elif is_existing_database(path):
        _write_layers(call, scratch_path := files.scratch(".gpkg"), layers)
        files.add_transaction(replace_layers(path, scratch_path, list(layers)))
    elif suffix in WORKBOOK_SUFFIXES and has_workbook_signature(path):
        sheets = {name: chain([list(output.columns)], _convert_rows(call, output)) for name, output in layers.items()}
        files.stage(path, is_update=True).write_bytes(replace_sheets(path, sheets))
    else:
        _write_layers(call, files.stage(path), layers)


def _write_layers(call: Call, path: Path, layers: Mapping[str, Output]) -> None:
    options = QgsVectorFileWriter.SaveVectorOptions()
    options.driverName = QgsVectorFileWriter.driverForExtension(path.suffix)
    options.fileEncoding, options.layerOptions = "UTF-8", LAYER_OPTIONS.get(path.suffix.lower(), [])
    parameter_names = " and ".join(output.name for output in layers.values())
    format_error = UserError(
        f"{parameter_names} ends in {path.suffix}, which is no vector format. Use .gpkg, .csv or .xlsx."
    )
    if not options.driverName:
        raise format_error
    transform_context = call.context.transformContext()
    with buffer_in_memory(path) as memory_path:
        for layer_name, output in layers.items():
            options.layerName = layer_name
            failure = f"{output.name} cannot be written as {path.suffix}"
            with gdal_failures(failure):
                writer = QgsVectorFileWriter.create(memory_path, *_layout(output), transform_context, options)
                try:
                    features = _features(call, output)
                    if writer.hasError() or not all(map(writer.addFeature, features)) or not writer.flushBuffer():
                        raise UserError(f"{failure}: {writer.errorMessage()}. Choose another format, such as .gpkg.")
                finally:
                    del writer  # closes the file
            options.actionOnExistingFile = QgsVectorFileWriter.ActionOnExistingFile.CreateOrOverwriteLayer
    # QGIS appends the driver's own suffix to one such as .dbf. A shapefile without geometries has no .shp.
    if not path.exists() and path.suffix.lower() != ".shp":
        raise format_error


@contextmanager
def _write_sink_on_commit(call: Call, output: Output, features: list[Any]) -> Iterator[None]:
    """A QGIS sink has no rollback, so it is written only after the files are published."""
    yield
    values = call.values if call.given(output.name) else {**call.values, output.name: QgsProcessing.TEMPORARY_OUTPUT}
    sink, result = call.algorithm.parameterAsSink(values, output.name, call.context, *_layout(output))
    if sink is None or not all(map(sink.addFeature, features)):
        raise UserError(f"{output.name} cannot be written. Check the destination, or choose a file.")
    sink.flushBuffer()
    del sink
    _set_result(call, output, str(result))


def _loaded(call: Call, output: Output, result: str) -> str:
    definition = call.values.get(output.name)
    if isinstance(definition, QgsProcessingOutputLayerDefinition) and definition.destinationProject is not None:
        title = definition.destinationName or call.algorithm.parameterDefinition(output.name).description()
        hint = QgsProcessingUtils.LayerHint.Vector
        details = QgsProcessingContext.LayerDetails(title, definition.destinationProject, output.name, hint)
        call.context.addLayerToLoadOnCompletion(result, details)
    return result


def _layout(output: Output) -> tuple[Any, Any, Any]:
    """Fields, geometry type and CRS."""
    fields = QgsFields()
    for name, kind in output.columns.items():
        fields.append(QgsField(name, FIELD_TYPES[kind]))
    # The first five bytes of WKB give its type.
    kinds = [
        _geometry(wkb).wkbType() for wkb in {bytes(wkb[:5]): wkb for wkb in output.geometries or () if wkb}.values()
    ]
    shape = kinds[0] if kinds else QgsWkbTypes.Type.NoGeometry
    crs = QgsCoordinateReferenceSystem.fromWkt(output.crs) if output.crs else QgsCoordinateReferenceSystem()
    return fields, QgsWkbTypes.multiType(shape) if len(kinds) > 1 else shape, crs


def _features(call: Call, output: Output) -> Iterator[Any]:
    fields, shape, _ = _layout(output)
    multiple = QgsWkbTypes.isMultiType(shape)
    for row, wkb in zip(_convert_rows(call, output), output.geometries or repeat(None)):
        feature = QgsFeature(fields)
        feature.setAttributes(list(row))
        if wkb:
            geometry = _geometry(wkb)
            if multiple:
                geometry.convertToMultiType()
            feature.setGeometry(geometry)
        yield feature


def _convert_rows(call: Call, output: Output) -> Iterator[Sequence[Any]]:
    for row in zip(*map(_typed, output.columns.values(), zip(*output.rows))):
        call.job.check()
        yield row


def _typed(kind: type, values: Sequence[Any]) -> Sequence[Any]:
    """Qt takes only Python's own types. Most columns have them already, which is much quicker to see than to ensure."""
    if set(map(type, values)) == {kind} and not (kind is float and math.isnan(sum(values))):
        return values
    return [None if value is None or value != value else kind(value) for value in values]


def _geometry(wkb: bytes) -> Any:
    geometry = QgsGeometry()
    geometry.fromWkb(bytes(wkb))
    return geometry
