"""The period that each rainfall band or station column covers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..errors import UserError, listing
from ..tables.dates import MONTHS
from .units import DAY, MONTH, YEAR, RainUnit

AUTO, ANNUAL, MONTHLY, DAILY_MEAN = PERIODS = ("auto", "annual", "monthly", "daily_mean")
DAYS_PER_YEAR = 365.25
YEAR_PATTERN = re.compile(r"(?<!\d)(?:19|20)\d\d(?=(?:[01]\d){0,1}(?:[0-3]\d)?(?!\d))")
MONTH_PATTERN = re.compile(rf"(?:19|20)\d\d[-_. ]?(?:0[1-9]|1[0-2])(?:[0-3]\d)?(?!\d)|(?<![a-z])(?:{'|'.join(MONTHS)})")


def resolve_period(period: str, names: Sequence[str], subject: str, noun: str) -> str:
    """Return `period`, or for AUTO the period that the count and `names` of the bands or columns imply."""
    if period == AUTO and len(names) > 1 and _has_distinct_years(names):
        if all(MONTH_PATTERN.search(name.lower()) for name in names):
            raise UserError(
                f"{subject} has one {noun} for each year, but their names also hold a month: {listing(names, 3)}. "
                f"Set RAINFALL_PERIOD to '{ANNUAL}' if each is a whole year's total."
            )
        return ANNUAL
    if period != ANNUAL and len(names) not in ((12,) if period == MONTHLY else (1, 12)):
        raise UserError(
            f"{subject} has {len(names)} {noun}s. Give one of annual rainfall, or twelve of monthly rainfall. "
            f"For several years, set RAINFALL_PERIOD to '{ANNUAL}'."
        )
    if period == AUTO:
        return ANNUAL if len(names) == 1 else MONTHLY
    return period


def _has_distinct_years(names: Sequence[str]) -> bool:
    """Return whether each name has one year of its own, apart from years that all names share."""
    year_sets = [set(YEAR_PATTERN.findall(name)) for name in names]
    shared_years = set.intersection(*year_sets)
    year_sets = [years - shared_years or years for years in year_sets]
    return all(len(years) == 1 for years in year_sets) and len(set.union(*year_sets)) == len(names)


def get_total_scale(unit: RainUnit, period: str, count: int) -> float | None:
    """Return the factor from a value to its period's total in mm, or None if `unit` contradicts `period`."""
    if period == DAILY_MEAN:
        is_short_rate = unit.seconds <= DAY
        return unit.millimetres * DAY / (unit.seconds or DAY) * DAYS_PER_YEAR / count if is_short_rate else None
    return unit.millimetres if unit.seconds in (0, YEAR if period == ANNUAL else MONTH) else None
