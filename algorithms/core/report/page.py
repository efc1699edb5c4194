"""Self-contained HTML pages from the templates in `resources/templates`."""

from __future__ import annotations

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .. import RESOURCES
from ..job import Job

UNDEFINED = "–"


def write_page(job: Job, path: Path, template: str, **facts: Any) -> None:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=number, fixed=fixed, percent=percent, rounded=rounded, ratio=ratio)
    environment.globals.update(zip=zip, floor=math.floor, ceil=math.ceil)
    job.files.stage(path).write_text(environment.get_template(template).render(facts), encoding="utf-8")


def fixed(value: float, decimals: int = 0, sign: str = "") -> str:
    return f"{value:{sign},.{decimals}f}" if math.isfinite(value) else UNDEFINED


def number(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, never in exponent form."""
    if value == 0 or not math.isfinite(value):
        return fixed(value)
    return fixed(value, min(8, max(0, digits - 1 - math.floor(math.log10(abs(value))))))


def rounded(value: float, like: float | None = None, direction: Callable[[float], int] = round) -> str:
    """To the third significant digit of `like`, or of itself, for figures that are not known better."""
    scale = abs(value if like is None else like)
    if not (scale and math.isfinite(value + scale)):
        return fixed(value)
    place = max(-6, math.floor(math.log10(scale)) - 2)
    return fixed(direction(value / 10**place) * 10**place, max(0, -place))


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def percent(share: float, decimals: int = 1, sign: str = "") -> str:
    return f"{fixed(100 * share, decimals, sign)}\u00a0%" if math.isfinite(share) else UNDEFINED
