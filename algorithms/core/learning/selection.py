"""Which predictors to keep: correlation-based feature selection (CFS), and a filter on Pearson's r.

References: Hall (1999), Correlation-based feature selection for machine learning, PhD thesis, University of Waikato;
Fayyad and Irani (1993), IJCAI 13.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ..job import Job
from .c45_splits import information

METHODS = ("cfs", "pearson")
DEFAULT_MOST_CORRELATION = 0.9
STALE_EXPANSIONS, LEAST_IMPROVEMENT = 5, 1e-5
ROUNDING = 1e-9


class Twin(NamedTuple):
    """The kept predictor that is most like a dropped one."""

    column: int
    likeness: float  # symmetrical uncertainty, or Pearson's r


@dataclass(frozen=True)
class Selection:
    kept: tuple[int, ...]  # columns, in rising order
    ranked: list[int]  # all columns, the most relevant first
    relevance: np.ndarray  # each column's symmetrical uncertainty with the class
    twins: dict[int, Twin]
    merit: float  # of the kept columns


def select(
    job: Job,
    method: str,
    values: np.ndarray,
    classes: np.ndarray,
    categorical: Sequence[bool],
    most_correlation: float = DEFAULT_MOST_CORRELATION,
) -> Selection:
    """From values by (row, predictor). It keeps nothing if no predictor varies, or for CFS, tells of the class."""
    binning, choosing = job.split(3, 1)
    classes = _numbered(classes)
    bins = list(
        binning.map(
            lambda at: _numbered(values[:, at]) if categorical[at] else discretise(job, values[:, at], classes),
            range(values.shape[1]),
        )
    )
    relevance = np.array([symmetrical_uncertainty(column, classes) for column in bins])

    @cache
    def of_pair(first: int, second: int) -> float:
        job.check()
        return symmetrical_uncertainty(bins[first], bins[second])

    def redundancy(first: int, second: int) -> float:
        return of_pair(min(first, second), max(first, second))

    ranked = np.argsort(-relevance.round(12), kind="stable").tolist()
    if method == "cfs":
        useful = [column for column in ranked if relevance[column] > ROUNDING]
        kept = list(_best_first(job, sorted(useful), relevance, redundancy))
        twins = {}
        # Hall's last step: merit overlooks a predictor that settles only a small part of the rows.
        for column in (column for column in useful if column not in kept):
            twin = max((Twin(other, redundancy(column, other)) for other in kept), key=lambda each: each.likeness)
            if twin.likeness > relevance[column] - ROUNDING:
                twins[column] = twin
            else:
                kept.append(column)
    else:
        kept, twins = _uncorrelated(job, values, categorical, ranked, most_correlation)
    overlap = sum(redundancy(first, second) for at, first in enumerate(kept) for second in kept[:at])
    choosing.progress(1)
    return Selection(tuple(sorted(kept)), ranked, relevance, twins, _merit(relevance[kept].sum(), overlap, len(kept)))


def discretise(job: Job, column: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Each row's interval. Splits at the least class entropy for as long as that shortens the description length."""
    levels = _numbered(column)
    width = classes.max() + 1
    counts = np.bincount(levels * width + classes, minlength=(levels.max() + 1) * width).reshape(-1, width)
    cuts, waiting = [], [(0, len(counts))]
    while waiting:
        job.check()
        start, stop = waiting.pop()
        if below := _accepted_cut(counts[start:stop]):
            cuts.append(start + below)
            waiting += [(start, start + below), (start + below, stop)]
    return np.searchsorted(sorted(cuts), levels, side="right")


def symmetrical_uncertainty(first: np.ndarray, second: np.ndarray) -> float:
    """2 (H(X) + H(Y) - H(X, Y)) / (H(X) + H(Y)), of whole numbers from 0: 0 if independent, 1 if equivalent."""
    apart = float(information(np.bincount(first)) + information(np.bincount(second)))
    pairs = first * (second.max() + 1) + second
    # Two columns of many categories have far more possible pairs than rows.
    together = information(np.bincount(pairs if pairs.max() < 4 * len(pairs) else _numbered(pairs)))
    return max(0.0, float(2 * (apart - together) / apart)) if apart > ROUNDING else 0.0


def _accepted_cut(counts: np.ndarray) -> int:
    """How many of the levels, given by (level, class), lie below the best cut; 0 if that is not worth making."""
    total = counts.sum(axis=0)
    if len(counts) < 2 or np.count_nonzero(total) < 2:
        return 0
    below = counts[:-1].cumsum(axis=0)
    remaining = information(below) + information(total - below)
    best = int(remaining.round(7).argmin())
    whole, left, right = (
        np.count_nonzero(part) * information(part) / part.sum() for part in (total, below[best], total - below[best])
    )
    cost = math.log2(len(below)) + math.log2(3 ** int(np.count_nonzero(total)) - 2) - (whole - left - right)
    return best + 1 if information(total) - remaining[best] > max(cost, ROUNDING) else 0


def _best_first(
    job: Job, columns: list[int], relevance: np.ndarray, redundancy: Callable[[int, int], float]
) -> tuple[int, ...]:
    """Grows the most promising subset by one column in every way, until several in a row bring nothing better."""
    best: tuple[int, ...] = ()
    best_merit, stale = -1.0, 0
    queue, seen = [(0.0, best, 0.0, 0.0)], {best}
    while queue and stale < STALE_EXPANSIONS:
        job.check()
        _, subset, summed, overlap = heapq.heappop(queue)
        stale += 1
        for column in columns:
            larger = tuple(sorted({*subset, column}))
            if larger not in seen:
                seen.add(larger)
                sums = summed + relevance[column], overlap + sum(redundancy(column, other) for other in subset)
                merit = _merit(*sums, len(larger))
                heapq.heappush(queue, (-merit, larger, *sums))
                if merit > best_merit + LEAST_IMPROVEMENT:
                    best, best_merit, stale = larger, merit, 0
    return best


def _uncorrelated(
    job: Job, values: np.ndarray, categorical: Sequence[bool], ranked: list[int], limit: float
) -> tuple[list[int], dict[int, Twin]]:
    """Of two that correlate, the more relevant stays. Category codes have no r, so they all stay."""
    kept: list[int] = []
    twins = {}
    scaled: dict[int, np.ndarray] = {}
    for column in ranked:
        job.check()
        if values[:, column].min() == values[:, column].max():
            continue
        if not categorical[column]:
            own = values[:, column] - values[:, column].mean(dtype=np.float64, keepdims=True)
            own /= np.linalg.norm(own)
            others = (Twin(other, float(own @ theirs)) for other, theirs in scaled.items())
            twin = max(others, key=lambda each: abs(each.likeness), default=None)
            if twin and abs(twin.likeness) > limit + ROUNDING:
                twins[column] = twin
                continue
            scaled[column] = own
        kept.append(column)
    return kept, twins


def _merit(relevance: float, overlap: float, count: int) -> float:
    """From the sums over the columns and over their pairs."""
    return float(relevance / math.sqrt(count + 2 * overlap)) if count else 0.0


def _numbered(column: np.ndarray) -> np.ndarray:
    return np.unique(column, return_inverse=True)[1]
