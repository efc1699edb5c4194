"""A `Band` in and out of a GDAL band."""

from __future__ import annotations

import json
from typing import Any

from osgeo import gdal

from .band import ACQUISITION, Band, code_text, exact_code

KIND, LEGEND, COLOURS = "KIND", "LEGEND", "COLOURS"
KINDS = {"categories": True, "quantity": False}
BOOKKEEPING_COLUMNS = ("oid", "oid_", "objectid", "fid", "rowid", "count", "histogram")  # of a raster attribute table
# Dataset items that tell whether Sentinel-2 numbers still carry their offset.
OFFSET_ITEMS = ("BOA_ADD_OFFSET", "RADIO_ADD_OFFSET", "PROCESSING_BASELINE", "BOA_OFFSET_APPLIED")


def store_band(target: Any, band: Band) -> None:
    """Everything goes inside the GeoTIFF, so that a copied file needs no sidecar."""
    target.SetDescription(band.name)
    target.SetUnitType(band.unit)
    items = dict(band.tags)
    if band.categorical is not None:
        items[KIND] = "categories" if band.categorical else "quantity"
    for key, by_code in ((LEGEND, band.legend), (COLOURS, band.colours)):
        if by_code:
            items[key] = json.dumps({code_text(code): text for code, text in by_code.items()})
    target.SetMetadata(items)


def load_band(source: Any, dataset_items: dict[str, str]) -> Band:
    items = {key: dataset_items[key] for key in ACQUISITION if key in dataset_items}
    items.update({key: value for key, value in dataset_items.items() if key.upper().rpartition(":")[2] in OFFSET_ITEMS})
    items.update({key: value for key, value in source.GetMetadata().items() if not key.startswith("STATISTICS_")})
    legend = _by_code(items.pop(LEGEND, "{}")) or _category_names(source) or _attribute_names(source)
    colours = _by_code(items.pop(COLOURS, "{}"))
    palette = source.GetColorTable()
    if palette is not None and not colours:
        known = (code for code in legend or range(min(palette.GetCount(), 256)) if 0 <= code < palette.GetCount())
        colours = {code: "#{:02x}{:02x}{:02x}".format(*palette.GetColorEntry(int(code))) for code in known}
    categorical = KINDS.get(items.pop(KIND, ""), True if legend else None)
    is_long = gdal.GetDataTypeName(source.DataType).endswith(("Int32", "Int64"))
    return Band(source.GetDescription().strip(), source.GetUnitType(), categorical, legend, colours, items, is_long)


def _by_code(text: str) -> dict[float, str]:
    try:
        return {exact_code(float(code)): str(value) for code, value in json.loads(text).items()}
    except (ValueError, AttributeError):  # another program's item of the same name
        return {}


def _category_names(source: Any) -> dict[float, str]:
    return {float(code): name for code, name in enumerate(source.GetCategoryNames() or []) if name}


def _attribute_names(source: Any) -> dict[float, str]:
    table = source.GetDefaultRAT()
    columns = range(table.GetColumnCount() if table is not None else 0)
    texts = [
        column
        for column in columns
        if table.GetTypeOfCol(column) == gdal.GFT_String
        and table.GetNameOfCol(column).strip().lower() not in ("value", *BOOKKEEPING_COLUMNS)
    ]
    if not texts:
        return {}
    name = next((column for column in texts if table.GetUsageOfCol(column) == gdal.GFU_Name), texts[0])
    codes = _read_attribute_codes(table)
    return {exact_code(code): text for row, code in enumerate(codes) if (text := table.GetValueAsString(row, name))}


def _read_attribute_codes(table: Any) -> list[float]:
    """The cell value of each row. Column names come first, since some writers give every column the usage MinMax."""
    names = [table.GetNameOfCol(column).strip().lower() for column in range(table.GetColumnCount())]
    value_columns = [column for column, name in enumerate(names) if name == "value"] or [
        column
        for usage in (gdal.GFU_MinMax, gdal.GFU_Min)
        for column, name in enumerate(names)
        if table.GetUsageOfCol(column) == usage
        and table.GetTypeOfCol(column) != gdal.GFT_String
        and name not in BOOKKEEPING_COLUMNS
    ]
    rows = range(table.GetRowCount())
    if value_columns:
        return [table.GetValueAsDouble(row, value_columns[0]) for row in rows]
    is_binned, first_value, bin_size = table.GetLinearBinning()
    return [first_value + row * bin_size if is_binned else row for row in rows]
