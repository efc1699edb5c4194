"""QGIS layers as the core's rasters and features."""

from __future__ import annotations

import codecs
import math
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from qgis.core import (
    NULL,
    QgsCoordinateReferenceSystem,
    QgsFeatureRequest,
    QgsMapLayer,
    QgsProcessingFeatureSource,
    QgsProcessingFeatureSourceDefinition,
    QgsProcessingOutputLayerDefinition,
    QgsProperty,
    QgsProviderRegistry,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from .core.errors import UserError, listing
from .core.job import Job
from .core.raster.features import Features
from .core.raster.layer import Layer
from .core.raster.reader import Overrides, open_raster
from .core.redaction import Redactor, describe_source, is_remote_address, redact_credentials


def file_of(layer: Any) -> str:
    """The local file or directory behind a layer, or an empty string."""
    path = _decode_path(layer)
    return path if os.path.exists(path) else ""  # noqa: PTH110, as pathlib fails on a long URI


def _decode_path(layer: Any) -> str:
    return str(QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source()).get("path") or "")


def describe_layer(layer: Any) -> str:
    """Return the name that outputs and messages use for `layer`: its file name if it has one, without credentials."""
    address, name, path = layer.source(), layer.name(), _decode_path(layer)
    if layer.providerType() == "memory":
        return redact_credentials(name)
    if file_of(layer) or not is_remote_address(address):
        return describe_source(path) or redact_credentials(name)
    # The default layer name is an arbitrary substring of the address, such as the end of a token.
    if path or name in address or name in unquote(address):
        return describe_source(address)
    redactor = Redactor()
    redactor.add_address(address)
    return redactor.redact_text(name)


def unopened_file(algorithm: Any, values: dict[str, Any], context: Any) -> str:
    """Why an existing file or a remote address is no layer, or an empty string.

    QGIS's own message says only "not found", and quotes the address with its credentials.
    """
    for definition in algorithm.parameterDefinitions():
        if definition.type() in ("raster", "source", "vector", "layer", "multilayer"):
            for path in list_addresses(values.get(definition.name()), context):
                is_file = os.path.isfile(path)  # noqa: PTH113, as pathlib fails on a long URI
                if not (is_file or is_remote_address(path)) or definition.checkValueIsAcceptable(path, context):
                    continue
                failure = f"{definition.name()} '{describe_source(path)}' cannot be opened"
                if not is_file:
                    return f"{failure}. Check the address and its credentials, or add it to the project as a layer."
                is_empty = Path(path).stat().st_size <= len(codecs.BOM_UTF8)
                cause = "is empty" if is_empty else "may be damaged, cut short or of another kind"
                return f"{failure}: it {cause}. Check the file."
    return ""


def list_addresses(value: Any, context: Any) -> list[str]:
    """Return the strings in a parameter value, with layers and definitions replaced by their addresses."""
    if isinstance(value, (list, tuple)):
        return [address for item in value for address in list_addresses(item, context)]
    if isinstance(value, QgsProcessingFeatureSourceDefinition):
        return list_addresses(value.source, context)
    if isinstance(value, QgsProcessingOutputLayerDefinition):
        return list_addresses(value.sink, context)
    if isinstance(value, QgsProperty):
        return list_addresses(value.value(context.expressionContext())[0], context)
    if isinstance(value, QgsMapLayer):
        return [] if value.providerType() == "memory" else [value.source()]
    return [value] if isinstance(value, str) else []


def create_redactor(values: dict[str, Any], context: Any) -> Redactor:
    """Return a redactor for the addresses in the parameter `values`."""
    redactor = Redactor()
    for address in list_addresses(list(values.values()), context):
        redactor.add_address(address)
    return redactor


def as_raster(job: Job, layer: Any, label: str) -> Layer:
    if layer.providerType() != "gdal":
        raise UserError(f"{label} is a '{layer.providerType()}' layer with no file. Export it as a GeoTIFF first.")
    provider = layer.dataProvider()
    numbers = range(1, layer.bandCount() + 1)
    overrides = Overrides(
        crs=wkt(layer.crs()) if layer.crs() != provider.crs() else "",
        nodata_ranges={n: [(r.min(), r.max()) for r in provider.userNoDataValues(n)] for n in numbers},
        file_nodata_off=frozenset(n for n in numbers if not provider.useSourceNoDataValue(n)),
    )
    raster = open_raster(layer.source(), label, overrides, job.log)
    # Band tags are copied to outputs, and may record the address that the raster was made from.
    bands = (
        replace(band, tags={key: redact_credentials(value) for key, value in band.tags.items()})
        for band in raster.bands
    )
    return replace(raster, bands=tuple(bands))


def as_features(job: Job, source: Any, label: str, field: str = "") -> Features:
    features, columns = with_columns(job, source, label, [field] if field else [])
    return replace(features, values=columns[0], field=field) if field else features


def with_columns(job: Job, source: Any, label: str, fields: Sequence[str]) -> tuple[Features, list[list[Any]]]:
    """The geometries, and the values of each field."""
    indexes = [source.fields().lookupField(field) for field in fields]
    if -1 in indexes:
        offered = listing(source.fields().names(), 30)
        raise UserError(f"{label} has no field '{fields[indexes.index(-1)]}'. Its fields are: {offered}.")
    geometries = []
    columns: list[list[Any]] = [[] for _ in fields]
    for feature in each_feature(job, source, QgsFeatureRequest().setSubsetOfAttributes(indexes)):
        geometries.append(bytes(feature.geometry().asWkb()) if feature.hasGeometry() else None)
        for column, index in zip(columns, indexes):
            column.append(attribute(feature[index]))
    return Features(label, wkt(source.sourceCrs()), geometries), columns


def each_feature(job: Job, source: Any, request: Any) -> Any:
    """Invalid geometries included: rasterising and measuring cope with them."""
    for feature in source.getFeatures(request, QgsProcessingFeatureSource.Flag.FlagSkipGeometryValidityChecks):
        job.check()
        yield feature


def attribute(value: Any) -> Any:
    """As `plain`, with a list or a map as its text."""
    return str(value) if isinstance(value, (list, dict)) else plain(value)


def plain(value: Any) -> Any:
    """An attribute as a Python value, with None for null and ISO text for dates."""
    if isinstance(value, (QDate, QDateTime, QTime)):
        return value.toString(Qt.DateFormat.ISODate) or None
    return None if value is None or value == NULL or (isinstance(value, float) and math.isnan(value)) else value


def wkt(crs: Any) -> str:
    return str(crs.toWkt(QgsCoordinateReferenceSystem.WktVariant.WKT_PREFERRED)) if crs.isValid() else ""
