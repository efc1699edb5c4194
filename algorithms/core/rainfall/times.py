"""The time of each row of a gauge table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError
from ..job import Job
from ..tables.cells import bare, number, tidy
from ..tables.dates import DAY, readings, seconds
from ..tables.table import Table

PARTS = (("year", "yyyy", "yr"), ("month", "mo", "mon"), ("day", "dd"), ("hour", "hh", "hr"), ("minute", "min", "mi"))
CLOCK = re.compile(r"\d\d?:\d\d(:[\d.]+)? ?([ap]m)?", re.IGNORECASE)
MINUTES_IN_LEAP_YEAR = 527_040
SPREADSHEET_1970 = 25_569


class Times(NamedTuple):
    seconds: np.ndarray
    columns: list[int]
    year: int | None = None  # where times are minutes of one year


def format_timestamp(time: int) -> str:
    return str(np.datetime64(int(time), "s"))[:16].replace("T", " ")


def read_times(job: Job, table: Table, field: str, order: str, year: int | None) -> Times:
    """From one column, a date and a time column, a column for each part, or minutes of the year."""
    parts = [column for names in PARTS if (column := table.find(names)) is not None]
    if not field and len(parts) >= 4 and all(number(table.columns[column][0]) is not None for column in parts):
        cells: Sequence[Any] = [
            f"{y}-{m}-{d} {h}:{''.join(rest):0>2}" for y, m, d, h, *rest in zip(*map(table.texts, parts))
        ]
        return Times(seconds(job, cells, lambda row: f"{table.label}, {table.row_name(row)}", "ymd"), parts)
    firsts = [tidy(cells[0]) for cells in table.columns]
    clock = next((index for index, text in enumerate(firsts) if CLOCK.fullmatch(text)), None)
    dated = [index for index, text in enumerate(firsts) if _is_date(text)]
    named = [index for index, name in enumerate(table.names) if re.match("time|date|minute", bare(name))]
    column = table.column(field) if field else (dated or named or [0])[0]
    if column == clock and dated:
        column = dated[0]
    if column not in dated and number(firsts[column]) is not None:
        return _from_numbers(job, table, column, year)
    cells, columns = table.columns[column], [column]
    clock_cells: Sequence[Any] = ()
    if clock is not None and clock != column:
        columns.append(clock)
        clock_cells = table.columns[clock]
    elif (hour_column := table.find((*PARTS[3], "hhmm", "time"))) not in (None, column) and _has_only_dates(cells):
        minute_column = table.find(PARTS[4])
        columns += [index for index in (hour_column, minute_column) if index is not None]
        clock_cells = _format_clock_times(table, *columns[1:])
    if clock_cells:
        days = {cell: re.sub(r"[T ]0?0:00.*", "", tidy(cell)) for cell in set(cells)}
        cells = [f"{days[day]} {time}" for day, time in zip(cells, clock_cells)]
    heading = table.names[column]
    found = seconds(job, cells, lambda row: f"{table.label}, {table.row_name(row)}, column '{heading}'", order)
    if not clock_cells and len(found) > 2 and not (found % DAY).any() and (np.diff(found) == 0).mean() > 0.5:
        raise UserError(
            f"{table.label}, column '{heading}' has dates without a time of day. Name the column of hours 'hour', or "
            "choose another TIME_FIELD. A header row that starts with '# ' is a comment: remove the '#'."
        )
    return Times(found, columns)


def _has_only_dates(cells: Sequence[Any]) -> bool:
    return not any(re.search(r"\d{10}|\d{8}T|:", re.sub(r"[T ]0?0:00.*", "", tidy(cell))) for cell in set(cells))


def _format_clock_times(table: Table, hour_column: int, minute_column: int | None = None) -> list[str]:
    """Return H:MM for each row, from hours and minutes, decimal hours or HHMM."""
    hours = table.numbers(hour_column, frozenset())
    if minute_column is not None:
        minutes = table.numbers(minute_column, frozenset())
    elif hours.max() > 24:
        hours, minutes = np.divmod(hours, 100)
    else:
        hours, minutes = np.divmod(np.rint(hours * 60), 60)
    return [f"{hour:g}:{minute:02g}" for hour, minute in zip(hours.tolist(), minutes.tolist())]


def _is_date(text: str) -> bool:
    if number(text) is not None:
        return bool(re.fullmatch(r"\d{8}(\d\d){0,3}", text) and readings(text[:8]))
    return bool(re.match(r"\d{8}T", text)) or any(
        readings(re.sub(r"[T ]\d\d?:\d\d.*", "", text), order) for order in ("dmy", "ymd")
    )


def _from_numbers(job: Job, table: Table, column: int, year: int | None) -> Times:
    values = table.numbers(column, frozenset())
    subject = f"{table.label}, column '{table.names[column]}'"
    if (values % 1).any() and 10_000 < values.min() <= values.max() < 80_000:
        job.log(f"{subject} is read as spreadsheet day numbers.")
        return Times(np.rint((values - SPREADSHEET_1970) * 1440).astype(np.int64) * 60, [column])
    if (values % 1).any() or values.min() < 0 or values.max() > MINUTES_IN_LEAP_YEAR:
        raise UserError(f"{subject} holds neither dates nor minutes of the year. Choose the times as TIME_FIELD.")
    in_name = set(re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", table.label))
    if year is None and len(in_name) != 1:
        raise UserError(f"{subject} holds numbers. If they are minutes of the year, give YEAR. If not, set TIME_FIELD.")
    year = year or int(in_name.pop())
    start, end = (np.datetime64(str(number), "s").astype(np.int64) for number in (year, year + 1))
    if values.max() * 60 > end - start:
        raise UserError(
            f"{subject} reaches minute {values.max():.0f}, but {year} has {(end - start) // DAY} days. Check YEAR."
        )
    job.log(f"{subject} is read as minutes of the year {year}.")
    return Times(start + values.astype(np.int64) * 60, [column], year)
