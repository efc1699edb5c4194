"""CSV files that open safely in a spreadsheet."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import UserError
from ..job import Job

POWERS_OF_TEN = np.array([float(10**power) for power in range(23)])  # all that a float holds exactly

# Text that a spreadsheet would run as a formula. Apostrophes before it count too, so that guarding can be undone.
_FORMULA = re.compile(r"'*\s*[=+\-@]")


def write_csv(job: Job, path: str | Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Give numbers as numbers, already rounded. None and NaN become empty cells."""
    if Path(path).suffix.lower() != ".csv":
        raise UserError(f"The output {path} is a CSV table. End it in .csv.")
    job.files.stage(path).write_bytes(encode_csv(chain([header], rows), job.check))


def encode_csv(rows: Iterable[Sequence[Any]], raise_if_cancelled: Callable[[], None] = lambda: None) -> bytes:
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in rows:
        raise_if_cancelled()
        writer.writerow(map(_cell, row))
    text = buffer.getvalue()
    # Excel garbles names that are not ASCII without a byte-order mark, but scripts read it as part of the header.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def seven_digits(value: float | None) -> float | None:
    """As many as Float32 rasters hold. None for a missing figure."""
    return None if value is None or math.isnan(value) else float(f"{value:.7g}") + 0.0


def unguarded(text: str) -> str:
    """A cell's text as it was before `write_csv`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    if isinstance(value, (float, np.floating)):
        return "" if math.isnan(value) else np.format_float_positional(value, trim="-")
    return value


def rounded(values: Iterable[float]) -> list[float | None]:
    """To the seven digits that Float32 cells hold, with None for NaN."""
    exact = np.asarray(values, np.float64)
    with np.errstate(all="ignore"):
        places = np.where(exact == 0, 0, 6 - np.floor(np.log10(np.abs(exact))))
        usual = (places >= 0) & (places < len(POWERS_OF_TEN))
        scale = POWERS_OF_TEN[np.where(usual, places, 0).astype(np.intp)]
        digits = np.rint(exact * scale)
        # Arithmetic is many times quicker than text, and gives the same number unless it is close to a tie.
        usual &= np.abs(exact * scale - digits) < 0.499
    result: list[float | None] = (digits / scale + 0.0).tolist()
    for index in np.flatnonzero(~usual).tolist():
        result[index] = seven_digits(float(exact[index]))
    return result
