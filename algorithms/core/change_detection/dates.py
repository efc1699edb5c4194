"""Intervals between scene dates, which may be a year, a month or a day."""

from __future__ import annotations

import datetime
import re
from typing import NamedTuple

DAYS_PER_YEAR = 365.25
SAME_SEASON_MAX_DAYS = 45


class Interval(NamedTuple):
    days: float | None  # absolute; None where a scene has no date
    is_same_season: bool
    is_forward: bool  # the second date is known to be the later one


def parse_midpoint(date: str) -> datetime.date | None:
    """Return the middle day of the yyyy, yyyy-mm or yyyy-mm-dd at the start of `date`, or None if it has none."""
    match = re.match(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", date)
    if not match:
        return None
    year, month, day = match.groups()
    try:
        return datetime.date(int(year), int(month or 7), int(day or (15 if month else 1)))
    except ValueError:
        return None


def measure_interval(first_date: str, second_date: str) -> Interval:
    first_day, second_day = parse_midpoint(first_date), parse_midpoint(second_date)
    if first_day is None or second_day is None:
        return Interval(None, False, False)
    days = abs((second_day - first_day).days)
    days_from_anniversary = min(days % DAYS_PER_YEAR, -days % DAYS_PER_YEAR)
    have_months = "-" in first_date and "-" in second_date
    return Interval(days, have_months and days_from_anniversary < SAME_SEASON_MAX_DAYS, second_day > first_day)
