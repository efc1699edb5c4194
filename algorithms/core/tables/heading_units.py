"""Units that column headings declare, as in `area (km²)` or `loss_t_ha_yr`."""

from __future__ import annotations

import re
from collections.abc import Mapping

from .cells import folded
from .table import Table

PERCENT, FRACTION, CELLS = "%", "fraction", "cells"
HECTARES_PER_UNIT = {"ha": 1.0, "1000 ha": 1000.0, "km2": 100.0, "m2": 1e-4, "acres": 0.40468564, "mi2": 258.99881}
# Each pattern matches whole tokens of `tokenize_heading`. The first match applies.
AREA_UNIT_PATTERNS = {
    PERCENT: r"(area)?(%|per ?cent(age)?|pct|perc|pc)",
    FRACTION: r"(area)?(share|proportion|fraction)",
    "1000 ha": r"(1 ?000|000|thousands?( of)?|k) ?(ha|hectares?)",
    "km2": r"(area)?(km ?2|sq ?km|square kilomet(er|re)s?)",
    "m2": r"(area)?(m ?2|sq ?m|square met(er|re)s?)",
    "mi2": r"(area)?(mi ?2|sq ?mi|square miles?)",
    "acres": r"(area)?acres?|ac",
    "ha": r"(area|demand|target)?(ha|hectares?)|hm ?2",
    CELLS: r"cells|pixels|(cell|pixel) ?count",
}


def tokenize_heading(heading: str) -> str:
    """Return lower-case tokens separated by spaces: `lossT_ha⁻¹ (%)` gives `loss t ha 1 %`."""
    return " ".join(re.findall(r"%|[^\W_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))))


def find_declared_unit(table: Table, column: int, patterns: Mapping[str, str]) -> str | None:
    """Return the first key of `patterns` that the column's heading or its row of units declares."""
    tokens = tokenize_heading(f"{table.names[column]} {table.units[column] if table.units else ''}")
    return next((unit for unit, pattern in patterns.items() if re.search(rf"(?<!\S)({pattern})(?!\S)", tokens)), None)
