"""Storms summed by month and year into R, with the gaps accounted for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..tables.dates import MONTHS
from .series import Series
from .storms import Rules, Storms, erosive_storms
from .times import format_timestamp

SUMS = ("rain_mm", "storms", "ei30", "coverage_percent")
HEADERS = {
    "OUTPUT": (
        *("station", "longitude", "latitude", "r", "unit", "years", "coverage_percent", "step_minutes", "storms"),
        *(f"r_{month}" for month in MONTHS),
        "formula",
    ),
    "STORMS": ("station", "start", "end", "rain_mm", "energy_mj_ha", "i30_mm_h", "ei30", "near_gap"),
    "MONTHLY": ("station", "year", "month", *SUMS),
    "YEARLY": ("station", "year", *SUMS),
    "GAPS": ("station", "start", "end", "hours"),
}
MAX_UNCORRECTED_STEP = 900  # seconds
# R from 1-minute data over R from longer steps, by step in seconds: Yue et al. (2020), 62 stations in China.
PUBLISHED_STEP_FACTORS = {3600: 1.871}


class Method(NamedTuple):
    energy: str
    rules: Rules
    min_coverage: float  # per cent of a month
    factor: float | None = None  # the user's factor on EI30; None selects a published factor on R

    @property
    def formula(self) -> str:
        rules = self.rules
        burst = f" or {rules.burst_depth:g} mm in 15 min" if rules.burst_depth else ""
        return (
            f"EI30 x {self.factor or 1:g}; {self.energy} energy; storms parted by {rules.break_hours:g} h with "
            f"{f'under {rules.break_depth:g} mm' if rules.break_depth else 'no rain'}, "
            f"from {rules.min_depth:g} mm{burst}"
        )


class Gauge:
    """Its monthly arrays are by (year, month), over whole calendar years."""

    def __init__(self, job: Job, series: Series, method: Method) -> None:
        self.series, self.method = series, method
        self.storms: Storms = erosive_storms(series, method.energy, method.rules)
        self.storm_ei30 = self.storms.ei30 * (method.factor or 1)
        first, last = np.array([series.start, series.end - 1], "M8[s]").astype("M8[Y]")
        self.years = np.arange(first.astype(int), last.astype(int) + 1) + 1970
        edges = np.arange(12 * first.astype(int), 12 * last.astype(int) + 13).astype("M8[M]").astype("M8[s]")
        edges = edges.astype(np.int64)

        def by_month(times: np.ndarray, weights: np.ndarray | None = None) -> np.ndarray:
            months = np.searchsorted(edges[1:-1], times, "right")
            return np.bincount(months, weights, len(edges) - 1).reshape(-1, 12)

        self.rain, self.counts = by_month(series.times, series.depths), by_month(self.storms.start)
        self.ei30 = by_month(self.storms.start, self.storm_ei30)
        self.length = np.diff(edges).reshape(-1, 12)
        self.recorded = np.diff(np.clip(edges, series.start, series.end) - self._lost_by(edges)).reshape(-1, 12)
        coverage = self.recorded / self.length
        usable = 100 * coverage >= method.min_coverage
        self.usable_months = usable.any(axis=0)
        # Dividing by the time on record gives a gap its month's usual weather.
        with np.errstate(invalid="ignore", divide="ignore"):
            self.monthly_r = (self.ei30 * usable).sum(axis=0) / (coverage * usable).sum(axis=0)
        self.formula = method.formula
        if method.factor is None and series.step > MAX_UNCORRECTED_STEP:
            self._apply_published_factor(job)
        self.r = float(self.monthly_r.sum())
        self.coverage = 100 * self.recorded.sum() / (series.end - series.start)
        self._tell(job)

    def _apply_published_factor(self, job: Job) -> None:
        """Correct `monthly_r` for the peaks that long steps average out. Storms keep their measured EI30."""
        station, minutes = self.series.station, self.series.step / 60
        if factor := PUBLISHED_STEP_FACTORS.get(self.series.step):
            correction = f"R x {factor:g} for {minutes:g}-minute steps (Yue et al. 2020)"
            self.monthly_r *= factor
            self.formula += f"; {correction}"
            job.log(f"Station '{station}': {correction}. Storms and sums keep their measured EI30.")
        elif self.monthly_r.sum() > 0:
            raise UserError(
                f"Station '{station}' has {minutes:g}-minute steps, which underestimate R. Give a regional "
                "STEP_FACTOR, or 1 for no correction. Yue et al. (2020) found 1.051 at 5 minutes and 1.871 at 60."
            )
        elif np.isnan(self.monthly_r).any():
            self.monthly_r[self.monthly_r > 0] = np.nan  # uncorrected months are not reported as R

    def _lost_by(self, times: np.ndarray) -> np.ndarray:
        """Seconds of gap before each time."""
        gaps = self.series.gaps
        if not len(gaps):
            return np.zeros(len(times))
        lengths = gaps[:, 1] - gaps[:, 0]
        after = np.cumsum(lengths)
        return np.interp(times, gaps.ravel(), np.column_stack([after - lengths, after]).ravel())

    def _tell(self, job: Job) -> None:
        name, gaps = f"Station '{self.series.station}'", self.series.gaps
        r = "" if np.isnan(self.r) else f", R = {self.r:,.1f} MJ mm/(ha h yr)"
        job.log(
            f"{name}: {self.rain.sum():,.1f} mm, {self.counts.sum()} erosive storms, EI30 {self.ei30.sum():,.1f}{r}."
        )
        if len(gaps):
            start, end = gaps[np.argmax(gaps[:, 1] - gaps[:, 0])]
            job.warn(
                f"{name} has {len(gaps):,} gap(s), {100 - self.coverage:.3g} % of its record. The longest is from "
                f"{format_timestamp(start)} to {format_timestamp(end)}. Sums hold recorded rain only; "
                "R allows for the gaps."
            )
        if np.isnan(self.r):
            months = listing(month.title() for month, is_usable in zip(MONTHS, self.usable_months) if not is_usable)
            job.warn(
                f"{name} gets no annual R: no year has {self.method.min_coverage:g} % of {months} on record. "
                "If the table omits dry steps, set ABSENT_ROWS to 'dry'."
            )
        if self.series.step > MAX_UNCORRECTED_STEP and self.method.factor == 1:
            job.warn(f"{name}: STEP_FACTOR is 1, so R is not corrected for the peaks that long steps average out.")

    def rows(self, table: str, place: Sequence[float]) -> Iterator[Sequence[Any]]:
        """For one of HEADERS."""
        name = self.series.station
        if table == "OUTPUT":
            record = (
                (self.recorded / self.length.sum(axis=1, keepdims=True)).sum(),
                self.coverage,
                self.series.step / 60,
            )
            r, *months = _rounded(self.r, *self.monthly_r)
            yield (
                name,
                *place,
                r,
                "MJ mm/(ha h yr)",
                *_rounded(*record, self.counts.sum()),
                *months,
                self.formula,
            )
        elif table == "STORMS":
            reach = self.method.rules.break_hours * 3600
            near = self._lost_by(self.storms.end + reach) > self._lost_by(self.storms.start - reach)
            for start, end, *figures in zip(*self.storms, self.storm_ei30, near):
                yield name, format_timestamp(start), format_timestamp(end), *_rounded(*figures)
        elif table == "GAPS":
            for start, end in self.series.gaps:
                yield name, format_timestamp(start), format_timestamp(end), *_rounded((end - start) / 3600)
        elif table == "YEARLY":
            yield from ((name, year, *self._sums(index)) for index, year in enumerate(self.years))
        else:
            for index, month in np.ndindex(self.length.shape):
                yield name, self.years[index], month + 1, *self._sums((index, month))

    def _sums(self, period: Any) -> list[float]:
        recorded = self.recorded[period].sum()
        sums = (part[period].sum() if recorded else np.nan for part in (self.rain, self.counts, self.ei30))
        return _rounded(*sums, 100 * recorded / self.length[period].sum())


def _rounded(*values: Any) -> list[float]:
    return [round(float(value), 4) for value in values]
