"""Classes by the codes and names that people type, and the classes of two maps side by side."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from ..errors import UserError, listing
from ..tables.cells import folded, number
from .band import Band, code_text, exact_code
from .classes import NUMBERED_LABELS

Key = float | str


def key_of(text: str) -> Key:
    """A code as a number, whether it is written 7, 07 or 7.0; a name in the form in which names are compared."""
    code = number(text)
    return " ".join(re.sub("[-_/,]", " ", folded(text)).split()) if code is None else exact_code(code)


def class_places(band: Band) -> dict[Key, int]:
    """Where each name and code falls among the sorted codes. Codes that only number text labels mean nothing."""
    codes = sorted(band.legend)
    places: dict[Key, int] = {key_of(band.legend[code]): place for place, code in enumerate(codes)}
    return places if NUMBERED_LABELS in band.tags else {**places, **{code: at for at, code in enumerate(codes)}}


def match_by_name(*sides: tuple[str, Band]) -> bool:
    """By code, unless the codes only number text labels or a name has different codes on the two sides."""
    first, second = (band for _, band in sides)
    codes = [{folded(name): code for code, name in band.legend.items()} for band in (first, second)]
    shared_names = codes[0].keys() & codes[1].keys()
    numbered = NUMBERED_LABELS in first.tags or NUMBERED_LABELS in second.tags
    by_name = numbered or any(codes[0][name] != codes[1][name] for name in shared_names)
    if not (shared_names if by_name else first.legend.keys() & second.legend.keys()):
        both = " and ".join(f"{label} has {listing(band.legend.values())}" for label, band in sides)
        raise UserError(f"The two layers share no class: {both}. Give both the same codes or names.")
    return by_name


def shared_classes(bands: Sequence[Band], by_name: bool) -> tuple[list[str], list[np.ndarray]]:
    """Every class of either side, and where each side's sorted codes fall in that list."""
    keys = [[folded(name) if by_name else code for code, name in sorted(band.legend.items())] for band in bands]
    names: dict[object, str] = {}
    for band, own in zip(bands, keys):
        for key, (code, name) in zip(own, sorted(band.legend.items())):
            if names.get(key, code_text(code)) == code_text(code):
                names[key] = name
    order: list[object] = list(names) if by_name else [*sorted({code for band in bands for code in band.legend})]
    return [names[key] for key in order], [np.array([order.index(key) for key in own]) for own in keys]
