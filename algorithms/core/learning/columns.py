"""Whether a table's column holds names or numbers, and which of its cells are gaps."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from ..tables.cells import folded, number
from ..tables.fill_codes import is_missing_value


def is_text(cells: Sequence[Any]) -> bool:
    """By most of its cells, so that a slip in a column of numbers is reported rather than made a category."""
    filled = [cell for cell in cells if not is_missing_value(cell)]
    return 2 * sum(number(cell) is None for cell in filled) > len(filled)


def without_gaps(texts: Sequence[str], classes: Collection[str]) -> list[str]:
    """Blanks the words and fill codes that stand for no value, except those that are `classes` here."""
    gaps = {text for text in set(texts) if is_missing_value(text) and folded(text) not in classes}
    return ["" if text in gaps else text for text in texts]
