"""Table parameters as the core's tables."""

from __future__ import annotations

import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from qgis.core import QgsFeatureRequest, QgsProcessingParameterFeatureSource

from . import parameters as p
from .call import Call
from .core.raster.features import Features
from .core.tables.reading import PLAIN_TEXT, from_rows, from_sheet, read_csv
from .core.tables.table import UNNAMED, Table
from .layers import attribute, each_feature, file_of, with_columns

TEXT_FILES = (".csv", ".tsv")
SHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
# Qt's codec names that mean something else, or nothing, to Python.
PYTHON_ENCODINGS = {"": "utf-8-sig", "UTF-8": "utf-8-sig", "System": "locale", "Big5": "cp950", "windows-874": "cp874"}


class _TableOrText(QgsProcessingParameterFeatureSource):
    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        return _is_plain_text(value) or bool(super().checkValueIsAcceptable(value, context))


def table_or_text_parameter(name: str, label: str, tip: str) -> Any:
    """A table parameter that also takes a .txt or .dat file, which QGIS cannot open as a layer."""
    definition = _TableOrText(name, label, [p.TABLE])
    definition.setHelp(tip)
    return definition


def _is_plain_text(value: Any) -> bool:
    return isinstance(value, str) and Path(value).suffix.lower() in PLAIN_TEXT and os.path.isfile(value)  # noqa: PTH113


def read_table(call: Call, name: str) -> Table:
    if _is_plain_text(call.values.get(name)):
        path = Path(call.values[name])
        call.job.files.protect(path)
        return read_csv(call.job, path, f"{name} '{path.name}'")
    source, label = call.source(name)
    layer = call.get_vector_layer(name)
    path = Path(file_of(layer) if layer is not None else "")
    # GDAL takes a CSV's separator and width from its first line, which may be a title, and drops surplus cells.
    if path.suffix.lower() in TEXT_FILES and path.is_file() and _is_whole_file(call.values.get(name), layer, source):
        encoding = layer.dataProvider().encoding()
        return read_csv(call.job, path, label, PYTHON_ENCODINGS.get(encoding, encoding))
    request = QgsFeatureRequest().setFlags(QgsFeatureRequest.Flag.NoGeometry)
    rows = ((row.id(), list(map(attribute, row.attributes()))) for row in each_feature(call.job, source, request))
    names = source.fields().names()
    header = ["" if UNNAMED.fullmatch(name) else name for name in names]
    if not all(header):
        return from_sheet(call.job, label, chain([(1, header)], rows))
    return from_rows(call.job, label, header, rows, "row" if path.suffix.lower() in SHEETS else "feature")


def _is_whole_file(value: Any, layer: Any, source: Any) -> bool:
    return bool(
        layer.providerType() == "ogr"
        and not (layer.subsetString() or layer.isModified())
        and layer.fields().names() == layer.dataProvider().fields().names()
        # Counting reads the whole file, and only a definition can ask for a selection or a limit.
        and (isinstance(value, str) or source.featureCount() == layer.featureCount())
    )


def features_and_table(call: Call, name: str, fields: Sequence[str]) -> tuple[Features, Table]:
    """The table has a row for each feature, and a column for each field in the order given."""
    source, label = call.source(name)
    features, columns = with_columns(call.job, source, label, fields)
    return features, Table(label, fields, columns, range(1, len(features.geometries) + 1), "feature")
