"""Finds the table in a file or sheet: its separator, its header below any title, and its rows."""

from __future__ import annotations

import csv
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from statistics import median_low
from typing import Any

from ..errors import UserError
from ..job import Job
from .cells import NO_NUMBER, NODATA, bare, folded, number, tidy
from .table import Table
from .writing import unguarded

Row = tuple[int, Sequence[Any]]  # its number as the user sees it, and its cells

SEPARATORS = "\t;|,"  # the comma last, as it also turns up in decimals and in prose
PLAIN_TEXT = (".txt", ".dat")  # may be parted by spaces
SAMPLE_ROWS = 100
UNIT = re.compile(r"|-|\(.*\)|\[.*\]|(mm|cm|in|inch|inches)(/\w+)?")
TOTAL = re.compile(r"((grand )?totals?|sum):?")
NOTE = re.compile(r"(sources?|notes?) ?:.*|\W+")
USUAL_HEADINGS = frozenset(
    ("class", "classcode", "classname", "code", "name", "value", "areaha", "hectares", "ha", "c")
)
CHUNK_ROWS = 100  # so few that Python's garbage collector, which would walk every column, is never started


def read_csv(job: Job, path: str | Path, label: str, encoding: str = "utf-8-sig") -> Table:
    # Undecodable bytes matter only in a column that is used, and `Table.texts` reports them there.
    try:
        file = Path(path).open(encoding=encoding, errors="replace", newline="")  # noqa: SIM115
    except LookupError:
        raise UserError(f"{label} has the unsupported encoding {encoding}. Save the table as 'CSV UTF-8'.") from None
    with file:
        start = list(islice(file, SAMPLE_ROWS))
        if any("\0" in line for line in start):
            raise UserError(f"{label} is not UTF-8 text. Save the table as 'CSV UTF-8' or as .xlsx.")
        if Path(path).suffix.lower() in PLAIN_TEXT and _is_spaced(start):
            lines = enumerate(chain(start, file), 1)
            table = from_sheet(job, label, ((row, line.split()) for row, line in lines if not _is_comment(line)))
            return replace(table, titles=[*filter(_is_comment, start), *table.titles])
        try:
            rows = csv.reader(chain(start, file), delimiter=_separator(start), skipinitialspace=True)
            return from_sheet(job, label, enumerate(rows, 1))
        except csv.Error as error:
            raise UserError(f"{label} cannot be read: {error}. Look for a quotation mark that is left open.") from error


def from_sheet(job: Job, label: str, rows: Iterable[Row]) -> Table:
    """For rows in which the header is yet to be found. Without one, the columns are field_1, field_2 and so on."""
    rows = iter(rows)
    start = list(islice((row for row in rows if any(map(tidy, row[1]))), SAMPLE_ROWS))
    if not start:
        raise _empty_error(label)
    first, headed = _find_start([[tidy(cell) for cell in cells] for _, cells in start])
    header = start[first][1] if headed else [""] * len(start[first][1])
    body = start[first + headed :]
    has_units = body and all(UNIT.fullmatch(tidy(cell)) for cell in body[0][1])
    units = [*map(tidy, body.pop(0)[1]), *[""] * len(header)] if has_units else []
    table = from_rows(job, label, header, chain(body, rows))
    titles = [" ".join(filter(None, map(tidy, cells))) for _, cells in start[:first]]
    return replace(table, units=units[: len(table.names)], titles=titles)


def from_rows(job: Job, label: str, header: Sequence[Any], rows: Iterable[Row], row_word: str = "row") -> Table:
    columns: list[list[Any]] = [[] for _ in header]
    row_numbers = array("q")
    rows = _fitted(label, rows, len(header))
    while chunk := list(islice(rows, CHUNK_ROWS)):
        job.check()
        numbers, cells = zip(*chunk)
        row_numbers.extend(numbers)
        for column, more in zip(columns, zip(*cells)):
            column.extend(more)
    while row_numbers and _is_footer([folded(column[-1]) for column in columns]):
        for cells_or_numbers in (*columns, row_numbers):
            cells_or_numbers.pop()
    if not row_numbers:
        raise _empty_error(label)
    names = [unguarded(tidy(name)) for name in header]
    # Spreadsheets save columns that were once formatted, however empty.
    while not names[-1] and not any(map(tidy, columns[-1])):
        del names[-1], columns[-1]
    names = [name or f"field_{position}" for position, name in enumerate(names, 1)]
    return Table(label, names, columns, row_numbers, row_word)


def _fitted(label: str, rows: Iterable[Row], width: int) -> Iterator[Row]:
    """The rows that hold something, each as wide as the header."""
    for row in rows:
        row_number, cells = row
        if len(cells) == width and type(cells[0]) is str and cells[0][:1].isalnum():
            yield row
        elif any(map(tidy, cells[width:])):
            raise UserError(
                f"{label}, row {row_number} has {len(cells)} cells, but the header has {width}. A decimal comma or a "
                "comma in a name may have split a cell: put that cell in quotation marks, or save the table as .xlsx."
            )
        elif any(map(tidy, cells)) and not (_is_comment(tidy(cells[0])) and not any(map(tidy, cells[1:]))):
            yield row_number, [*cells[:width], *[None] * (width - len(cells))]


def _is_spaced(lines: list[str]) -> bool:
    """Whether most lines have spaces between their cells, and no separator other than a decimal comma."""

    def spaced(line: str) -> bool:
        cells = line.split()
        commas = all(re.fullmatch(r"-?\d+,\d+", cell) for cell in cells if "," in cell)
        return len(cells) > 1 and commas and not re.search(r"[\t;|]", line)

    lines = [line for line in lines if line.strip() and not _is_comment(line)]
    return 2 * sum(map(spaced, lines)) > len(lines)


def _separator(lines: list[str]) -> str:
    """The first that splits most lines into the same number of cells."""
    lines = [line for line in lines if line.strip() and not _is_comment(line)]

    def evenly_split(separator: str) -> int:
        widths = Counter(len(cells) for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True))
        return max((count for width, count in widths.items() if width > 1), default=0)

    scores = {separator: evenly_split(separator) for separator in SEPARATORS}
    return next(separator for separator, score in scores.items() if score >= 0.75 * max(scores.values()))


def _find_start(rows: list[list[str]]) -> tuple[int, bool]:
    """The table's first row, and whether that is a header: the fullest row above the first row of numbers."""
    filled = [[cell for cell in row if cell] for row in rows]
    usual = median_low(map(len, filled))
    least = min(2, max(map(len, filled)))
    candidates = [index for index, cells in enumerate(filled) if len(cells) >= least and not _is_preamble(cells)]
    candidates = candidates or list(range(len(rows)))
    with_numbers = (i for i in candidates if len(filled[i]) >= usual and any(number(c) is not None for c in filled[i]))
    data = next(with_numbers, None)
    if data is None:
        return max(candidates, key=lambda index: len(filled[index])), True
    above = [index for index in candidates if index < data and 2 * len(filled[index]) > usual]
    if above:
        return max(above, key=lambda index: (_likeness_to_header(filled[index]), index)), True
    # Headings may be years or class codes, as in "class, 1990, 2000".
    whole = all(value is None or value.is_integer() for value in map(number, filled[data]))
    return data, whole and not any(character.isdigit() for character in rows[data][0])


def _likeness_to_header(cells: list[str]) -> tuple[int, int]:
    """Words set a header apart from units and data, and usual headings from a row with text in place of its number."""
    return sum(map(_is_word, cells)), sum(bare(cell) in USUAL_HEADINGS for cell in cells)


def _is_footer(row: list[str]) -> bool:
    first, *rest = filter(None, row)
    return bool(TOTAL.fullmatch(first) or (NOTE.fullmatch(first) and not rest))


def _is_word(cell: str) -> bool:
    return cell[0].isalpha() and folded(cell) not in NO_NUMBER | {NODATA}


def _is_comment(text: str) -> bool:
    return text.startswith("# ")


def _is_preamble(cells: list[str]) -> bool:
    return _is_comment(cells[0]) or cells[0].endswith(":")


def _empty_error(label: str) -> UserError:
    return UserError(f"{label} has no rows of data. Check the file, and the layer's filter and selection.")
