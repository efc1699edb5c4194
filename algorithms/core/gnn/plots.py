"""Field plots: their ids, species and attributes, from one table or two."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..learning.columns import is_text, without_gaps
from ..raster.band import Band
from ..raster.classes import MOST_CLASSES, NUMBERED_LABELS, code_values
from ..tables.cells import bare, folded, number
from ..tables.fill_codes import is_missing_value
from ..tables.table import Table

WHOLE = re.compile(r"([+-]?\d{1,30})(?:[.,]0{1,2})?")
LONGEST_EXACT = 2**53


class Attribute(NamedTuple):
    band: Band
    values: np.ndarray  # for each plot; NaN where missing


def id_key(value: Any) -> tuple[bool, Any]:
    """Ids compare and sort by this: 007 is 7, and text ignores case."""
    whole = WHOLE.fullmatch(folded(value))
    return (False, int(whole[1])) if whole else (True, folded(value))


@dataclass(frozen=True)
class Plots:
    """In order of id, so that the order of rows changes nothing."""

    ids: Sequence[str]
    tables: Sequence[Table]
    rows: np.ndarray  # by (table, plot)

    @property
    def label(self) -> str:
        return self.tables[0].label

    def has(self, name: str) -> bool:
        return any(bare(name) and table.find([bare(name)]) is not None for table in self.tables)

    def numbers(self, name: str) -> np.ndarray:
        table, rows = self._holder(name)
        return table.parse_measurements(table.column(name))[rows]

    def texts(self, name: str) -> list[str]:
        table, rows = self._holder(name)
        texts = table.texts(table.column(name))
        return [texts[row] for row in rows]

    def without(self, job: Job, unfit: np.ndarray, reason: str) -> Plots:
        names = listing(self.ids[at] for at in np.flatnonzero(unfit).tolist())
        if (~unfit).sum() < 3:
            cause = f" {unfit.sum():,} are {reason}: {names}." if unfit.any() else ""
            raise UserError(f"{self.label} has {(~unfit).sum()} usable plot(s).{cause} Give at least 3.")
        if unfit.any():
            job.warn(f"{self.label}: left out {unfit.sum():,} plot(s) {reason}: {names}.")
        return replace(self, ids=[self.ids[at] for at in np.flatnonzero(~unfit).tolist()], rows=self.rows[:, ~unfit])

    def drop_unmeasured(self, job: Job, names: Sequence[str]) -> Plots:
        """Drop the plots with a fill code for one of these species. Unlike a blank, it is not an absence."""
        has_fill_code = np.zeros(len(self.ids), bool)
        for name in names:
            table, rows = self._holder(name)
            cells = table.columns[table.column(name)]
            for index in np.flatnonzero(np.isnan(self.numbers(name))):
                has_fill_code[index] |= number(cells[rows[index]]) is not None
        return self.without(job, has_fill_code, "with a fill code in RESPONSE_FIELDS") if has_fill_code.any() else self

    def abundances(self, names: Sequence[str]) -> np.ndarray:
        """By (plot, species). A blank is an absence."""
        values = np.nan_to_num(np.column_stack([self.numbers(name) for name in names]))
        for plot, column in np.argwhere(values < 0)[:1]:
            raise UserError(
                f"Plot {self.ids[plot]} has {values[plot, column]:g} of '{names[column]}'. "
                "RESPONSE_FIELDS must be abundances of 0 or more, such as cover or basal area."
            )
        return values

    def attribute(self, name: str, as_classes: bool) -> Attribute:
        """A field that is mostly text holds classes."""
        texts = self.texts(name)
        filled = [text for text in texts if not is_missing_value(text)]
        if not filled:
            raise UserError(f"The field '{name}' is empty at every plot. Choose another.")
        if not (as_classes or is_text(filled)):
            return Attribute(Band(name), self.numbers(name))
        has_words = any(number(text) is None for text in filled)
        return classes_of(name, without_gaps(texts, ("none",) if has_words else ()))

    def identities(self) -> Attribute:
        """Whole numbers stand for themselves. Other ids are numbered, and named in the legend."""
        keys = list(map(id_key, self.ids))
        own = all(not worded and abs(key) <= LONGEST_EXACT for worded, key in keys)
        codes = np.array([key for _, key in keys] if own else range(1, len(keys) + 1), np.float64)
        legend, tags = dict(zip(codes.tolist(), self.ids)), {} if own else {NUMBERED_LABELS: "yes"}
        return Attribute(Band("plot", categorical=True, legend=legend, tags=tags, long_integers=True), codes)

    def _holder(self, name: str) -> tuple[Table, np.ndarray]:
        at = next((at for at, table in enumerate(self.tables) if table.find([bare(name)]) is not None), 0)
        return self.tables[at], self.rows[at]


def classes_of(name: str, labels: Sequence[str]) -> Attribute:
    coded = code_values(labels)
    if len(coded.legend) > MOST_CLASSES:
        raise UserError(f"'{name}' has {len(coded.legend):,} classes; the limit is {MOST_CLASSES:,}. Group them first.")
    band = replace(coded.band(name), long_integers=max(coded.legend) > 2**24)
    return Attribute(band, np.array(coded.codes, np.float64))


def joined(job: Job, table: Table, id_field: str, species: Table | None) -> Plots:
    own = _rows_by_id(table, id_field)
    keys, texts = sorted(own), table.texts(table.column(id_field))
    ids, rows = [texts[own[key]] for key in keys], [own[key] for key in keys]
    if species is None:
        return Plots(ids, [table], np.array([rows]))
    other = _rows_by_id(species, id_field)
    partners = np.array([other.get(key, -1) for key in keys])
    return Plots(ids, [table, species], np.array([rows, partners])).without(
        job, partners < 0, f"not in {species.label}"
    )


def species_names(table: Table, id_field: str, species: Table | None) -> list[str]:
    """Where none are chosen: the columns that only the species table has, without a GeoPackage's row number."""
    if species is None:
        raise UserError("Choose the RESPONSE_FIELDS that hold the species' abundances, or give a SPECIES table.")
    shared, key = {"fid", *map(bare, table.names)}, species.column(id_field)
    return [name for at, name in enumerate(species.names) if at != key and bare(name) not in shared]


def _rows_by_id(table: Table, id_field: str) -> dict[Any, int]:
    rows: dict[Any, int] = {}
    for row, text in enumerate(table.texts(table.column(id_field))):
        if not text:
            raise UserError(f"{table.label}, {table.row_name(row)} has no '{id_field}'. Give each plot an id.")
        if (first := rows.setdefault(id_key(text), row)) != row:
            raise UserError(
                f"{table.label} has the id '{text}' in both {table.row_name(first)} and {table.row_name(row)}. "
                "Give one row for each plot, with a column for each species."
            )
    return rows
