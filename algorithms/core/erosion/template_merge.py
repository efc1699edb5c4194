"""Merges a new look-up template into the table that the user has already filled in."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..raster.band import code_text
from ..raster.legends import Key, key_of
from ..tables.cells import bare, number
from ..tables.writing import unguarded

AREA_COLUMNS = ("cells", "area_ha")
ADVICE = "Choose another file as OUTPUT, so its values are kept."


def merge_template(path: Path, header: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[Sequence[Any]]:
    """Return the lines to write to `path`: the template's, or the existing file's with the template merged in.

    Rows match on the template's first column. Only `AREA_COLUMNS` are overwritten; missing rows and columns are added.
    """
    lines, header_index = _read_table(path, header[0])
    if not lines:
        return [header, *rows]
    width = max(map(len, lines[header_index:]))
    merged_header = lines[header_index] = _pad_row(lines[header_index], width)
    merged_header += [name for name in header if bare(name) not in map(bare, merged_header)]
    column_indices = {name: list(map(bare, merged_header)).index(bare(name)) for name in header}
    lines_by_key: dict[Key, list[list[Any]]] = {}
    for index in range(header_index + 1, len(lines)):
        line = lines[index] = _pad_row(lines[index], len(merged_header))
        if (key := key_of(str(line[column_indices[header[0]]]))) != "":
            lines_by_key.setdefault(key, []).append(line)
            for name in AREA_COLUMNS:
                line[column_indices[name]] = 0  # unless the map has this class
    for row in rows:
        key = key_of(row[0] if isinstance(row[0], str) else code_text(row[0]))
        if key not in lines_by_key:
            lines.append(_pad_row([], len(merged_header)))
        for line in lines_by_key.get(key, lines[-1:]):
            for name, value in zip(header, row):
                existing_value = line[column_indices[name]]
                if name in AREA_COLUMNS or existing_value == "":
                    line[column_indices[name]] = value
                elif name == "name" != header[0] and value and key_of(value) != key_of(str(existing_value)):
                    raise UserError(
                        f"{path} calls class {code_text(row[0])} '{existing_value}', "
                        f"and INPUT calls it '{value}'. {ADVICE}"
                    )
    return list(lines)


def _read_table(path: Path, key_column: str) -> tuple[list[list[Any]], int]:
    """Return all lines, including titles and comments, and the header's index. No lines if there are no data rows."""
    try:
        text = path.read_text("utf-8-sig") if path.is_file() else ""
        if len(text.strip().splitlines()) <= 1:
            return [], 0
        for delimiter in ",;\t":
            lines = [list(map(_parse_cell, line)) for line in csv.reader(io.StringIO(text), delimiter=delimiter)]
            for index, line in enumerate(lines):
                if key_column in map(bare, line):
                    return lines, index
    except (UnicodeDecodeError, csv.Error) as error:
        raise UserError(f"{path} exists and is not a UTF-8 CSV table. {ADVICE}") from error
    raise UserError(f"{path} exists and has no column '{key_column}' to match its rows on. {ADVICE}")


def _parse_cell(text: str) -> Any:
    """Signed numbers become floats, since `write_csv` would escape their text as a formula."""
    value = number(text) if text.lstrip().startswith(("-", "+")) else None
    return unguarded(text) if value is None else value


def _pad_row(row: list[Any], width: int) -> list[Any]:
    return row + [""] * (width - len(row))
