"""Adds or replaces one sheet of an .xlsx or .ods workbook.

OGR's update mode rewrites every sheet as plain values. Editing the archive keeps formulas, formats and charts.
"""

from __future__ import annotations

import html
import io
import math
import posixpath
import re
import uuid
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import UserError

Rows = Iterable[Sequence[Any]]  # of str, int, float or None
Members = dict[str, bytes]

XLSX_WORKBOOK, XLSX_RELATIONSHIPS, XLSX_TYPES = "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "[Content_Types].xml"
RELATIONSHIP_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SHEET_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
SHEET_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"
XLSX_SHEET_NAME = re.compile(r"[^\[\]:*?/\\]{1,31}")
ODS_FROZEN_HEADER = (
    ("VerticalSplitMode", "short", 2),
    ("VerticalSplitPosition", "int", 1),
    ("ActiveSplitRange", "short", 2),
    ("PositionTop", "int", 0),
    ("PositionBottom", "int", 1),
)
ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*"""
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # not allowed in XML


def has_workbook_signature(path: Path) -> bool:
    """Whether `path` starts as a zip archive or an encrypted workbook does. Any other file has no sheets to keep."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def replace_sheets(path: Path, sheets: Mapping[str, Rows]) -> bytes:
    """Return the workbook at `path` with `sheets` added, or replacing those of the same name in any case."""
    replace_sheet = _replace_xlsx_sheet if path.suffix.lower() == ".xlsx" else _replace_ods_sheet
    try:
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        for name, rows in sheets.items():
            replace_sheet(members, name, rows)
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError) as error:
        raise UserError(
            f"No sheet can be added to {path}: it is damaged, encrypted or not a workbook. Choose another file."
        ) from error
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            # OpenDocument requires an uncompressed mimetype.
            archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _replace_xlsx_sheet(members: Members, name: str, rows: Rows) -> None:
    workbook, relationships, types = (members[key].decode() for key in (XLSX_WORKBOOK, XLSX_RELATIONSHIPS, XLSX_TYPES))
    sheets = _find_attributes(workbook, "sheet")
    if sheet := next((sheet for sheet in sheets if sheet["name"].casefold() == name.casefold()), None):
        targets = {item["Id"]: item["Target"] for item in _find_attributes(relationships, "Relationship")}
        member = posixpath.normpath(posixpath.join("/xl", targets[sheet["id"]])).lstrip("/")
        members.pop(f"{posixpath.dirname(member)}/_rels/{posixpath.basename(member)}.rels", None)
        # The calculation chain lists the formulas of the replaced sheet. Excel rebuilds a missing one.
        members.pop("xl/calcChain.xml", None)
        relationships, types = (re.sub(r"<[^<>]*calcChain\.xml[^<>]*/>", "", xml) for xml in (relationships, types))
        workbook = re.sub(r'\sfullCalcOnLoad="\w+"', "", workbook)
        workbook = re.sub(r"<(\w+:)?calcPr\b", r'\g<0> fullCalcOnLoad="1"', workbook)
    else:
        if not XLSX_SHEET_NAME.fullmatch(name):
            raise UserError(
                f"'{name}' is not a valid sheet name. End the output in |layername= and a name of at most 31 "
                "characters, without []:*?/\\."
            )
        key, sheet_id = f"sheet{uuid.uuid4().hex}", 1 + max(int(sheet["sheetId"]) for sheet in sheets)
        member = f"xl/worksheets/{key}.xml"
        attributes = f'xmlns:r="{RELATIONSHIP_NAMESPACE}" name="{_escape_xml(name)}" sheetId="{sheet_id}" r:id="{key}"'
        workbook = _append_child(workbook, "sheets", f"sheet {attributes}")
        attributes = f'Id="{key}" Type="{RELATIONSHIP_NAMESPACE}/worksheet" Target="worksheets/{key}.xml"'
        relationships = _append_child(relationships, "Relationships", f"Relationship {attributes}")
        types = _append_child(types, "Types", f'Override PartName="/{member}" ContentType="{SHEET_CONTENT_TYPE}"')
    body = "".join(
        f'<row r="{number}">{"".join(_format_xlsx_cell(number, *cell) for cell in enumerate(row))}</row>'
        for number, row in enumerate(rows, 1)
    )
    worksheet = f'<worksheet xmlns="{SHEET_NAMESPACE}"><sheetData>{body}</sheetData></worksheet>'
    updates = {XLSX_WORKBOOK: workbook, XLSX_RELATIONSHIPS: relationships, XLSX_TYPES: types, member: worksheet}
    members.update({key: xml.encode() for key, xml in updates.items()})


def _format_xlsx_cell(row_number: int, column_index: int, value: Any) -> str:
    letters = ""
    while column_index >= 0:
        letters, column_index = chr(ord("A") + column_index % 26) + letters, column_index // 26 - 1
    if value is None:
        return ""
    if _is_finite_number(value):
        return f'<c r="{letters}{row_number}"><v>{value}</v></c>'
    return f'<c r="{letters}{row_number}" t="inlineStr"><is><t xml:space="preserve">{_escape_xml(value)}</t></is></c>'


def _replace_ods_sheet(members: Members, name: str, rows: Rows) -> None:
    content, rows = members["content.xml"].decode(), list(rows)
    tables = {
        attributes["name"].casefold(): match.span()
        for match in re.finditer(rf"<table:table({ATTRIBUTES})(?:/>|>.*?</table:table>)", content, re.DOTALL)
        if "name" in (attributes := _parse_attributes(match[1]))
    }
    last_end = max(end for _, end in tables.values())
    start, end = tables.get(name.casefold(), (last_end, last_end))
    columns = f'<table:table-column table:number-columns-repeated="{len(rows[0])}"/>'
    body = "".join(f"<table:table-row>{''.join(map(_format_ods_cell, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="{_escape_xml(name)}">{columns}{body}</table:table>'
    members["content.xml"] = (content[:start] + table + content[end:]).encode()
    if "settings.xml" in members and name.casefold() not in tables:
        members["settings.xml"] = _freeze_ods_header(members["settings.xml"].decode(), name).encode()


def _freeze_ods_header(settings: str, sheet_name: str) -> str:
    """OGR takes a frozen first row as the header. GDAL 3.6 otherwise misses it if the next row ends in empty cells."""
    items = "".join(
        f'<config:config-item config:name="{name}" config:type="{item_type}">{value}</config:config-item>'
        for name, item_type, value in ODS_FROZEN_HEADER
    )
    start_tag, tag = '<config:config-item-map-named config:name="Tables">', "config:config-item-map-entry"
    return settings.replace(start_tag, f'{start_tag}<{tag} config:name="{_escape_xml(sheet_name)}">{items}</{tag}>')


def _format_ods_cell(value: Any) -> str:
    if value is None:
        return "<table:table-cell/>"
    if _is_finite_number(value):
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
    return f'<table:table-cell office:value-type="string"><text:p>{_escape_xml(value)}</text:p></table:table-cell>'


def _is_finite_number(value: Any) -> bool:
    return not isinstance(value, str) and math.isfinite(value)


def _escape_xml(value: Any) -> str:
    return html.escape(CONTROL_CHARACTERS.sub("", str(value)))


def _find_attributes(xml: str, tag: str) -> list[dict[str, str]]:
    """Return the attributes of each `tag` element."""
    return list(map(_parse_attributes, re.findall(rf"<(?:\w+:)?{tag}({ATTRIBUTES})/?>", xml)))


def _parse_attributes(text: str) -> dict[str, str]:
    """Return values by attribute name, without namespace prefixes."""
    pairs = re.findall(r"""([\w.-]+)\s*=\s*("[^"]*"|'[^']*')""", text)
    return {name: html.unescape(value[1:-1]) for name, value in pairs}


def _append_child(xml: str, parent_tag: str, element: str) -> str:
    """Append the empty `element` to `parent_tag`, with the parent's namespace prefix."""
    (end_tag,) = re.finditer(rf"</(\w+:|){parent_tag}\s*>", xml)
    return f"{xml[: end_tag.start()]}<{end_tag[1]}{element}/>{xml[end_tag.start() :]}"
