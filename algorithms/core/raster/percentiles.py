"""Exact weighted percentiles of many groups of cells, in bounded memory.

Small groups are sorted: in the first pass where they lie in one block, and otherwise a batch of neighbours at a time.
A large group's percentile is found a few bits at a time, since floats that are not negative have the same order as
their bits.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..job import Job
from .grid import Window
from .stretches import Stretches

LARGE_GROUP = 50_000  # cells
BATCH = 2_000_000  # cells sorted at once
MOST_BINS = 2**20
ROUNDING = 1e-9  # of a group's weight, so that the order of adding up cannot change a result
FEW = 10_000  # cells, which are sorted sooner than all bins are visited
HALF = 16  # bits
MAGNITUDE, INFINITY = 0x7FFFFFFF, 0x7F800000  # NaN's bits lie above infinity's

# A block's stretches, and its flat float32 cells: 0 or more, and NaN where they do not count.
Reader = Callable[[Window], tuple[Stretches, np.ndarray]]


class Block(NamedTuple):
    window: Window
    groups: np.ndarray  # with a valid cell in it
    counts: np.ndarray
    weights: np.ndarray
    levels: np.ndarray  # of the groups that are small here


class Percentiles:
    """Each block of a first pass goes through `measure`, on any thread, and then to `add`."""

    def __init__(self, groups: int, shares: Sequence[float] = ()) -> None:
        self.counts, self.weights = np.zeros(groups, np.int64), np.zeros(groups)
        self.blocks: list[tuple[Window, np.ndarray]] = []  # with the groups in each
        self.ask(shares)

    def ask(self, shares: Sequence[float]) -> None:
        """For shares that are known only after the first pass."""
        self.shares = shares
        self.levels = np.full((len(self.counts), len(shares)), np.nan, np.float32)

    def measure(self, window: Window, stretches: Stretches, cells: np.ndarray) -> Block:
        groups, stretches = stretches.renumbered()
        valid = stretches.add_up(~np.isnan(stretches.gather(cells)))
        counts, weights = np.bincount(stretches.group, valid, len(groups)), stretches.weighted(valid, len(groups))
        small = (counts > 0) & (counts <= LARGE_GROUP)
        levels = np.full((len(groups), len(self.shares)), np.nan, np.float32)
        if small.any() and len(self.shares):
            chosen = stretches.only(small.take(stretches.group)).renumbered()[1]
            levels[small] = _sorted(*_by_cell(chosen, cells), counts[small], weights[small], self.shares)
        return Block(window, *(part[counts > 0] for part in (groups, counts.astype(np.int64), weights, levels)))

    def add(self, block: Block) -> None:
        is_first = self.counts[block.groups] == 0
        self.levels[block.groups] = np.where(is_first[:, None], block.levels, np.nan)
        self.counts[block.groups] += block.counts
        self.weights[block.groups] += block.weights
        self.blocks.append((block.window, block.groups))

    def finish(self, job: Job, read: Reader) -> np.ndarray:
        """By group and share: the least value with that share of the weight at or below it. NaN for an empty group."""
        result, shares = self.levels, self.shares
        seen = np.concatenate([groups for _, groups in self.blocks])
        ordered = seen[np.sort(np.unique(seen, return_index=True)[1])]
        ordered = ordered[np.isnan(result[ordered]).any(axis=1)]
        is_large = self.counts[ordered] > LARGE_GROUP
        small, large = ordered[~is_large], ordered[is_large]
        batches = np.split(small, np.flatnonzero(np.diff(np.cumsum(self.counts[small]) // BATCH)) + 1)
        tasks = [groups for groups in (*batches, large) if len(groups)]
        for stage, groups in zip(job.split(*(self.counts[groups].sum() for groups in tasks)), tasks):
            chosen, windows = self._restricted(read, groups)
            if groups is large:
                result[groups] = _narrowed(stage, chosen, windows, self.weights[groups], shares)
            else:
                parts = (_by_cell(*part) for part in stage.map(chosen, windows))
                group, bits, weight = map(np.concatenate, zip(*parts))
                result[groups] = _sorted(group, bits, weight, self.counts[groups], self.weights[groups], shares)
        job.progress(1)
        return result

    def _restricted(self, read: Reader, groups: np.ndarray) -> tuple[Reader, list[Window]]:
        """A reader of these groups alone, renumbered; and their blocks."""
        places = np.full(len(self.counts), -1)
        places[groups] = np.arange(len(groups))

        def chosen(window: Window) -> tuple[Stretches, np.ndarray]:
            stretches, cells = read(window)
            place = places.take(stretches.group)
            return stretches._replace(group=place).only(place >= 0), cells

        return chosen, [window for window, present in self.blocks if (places[present] >= 0).any()]


def _bits(stretches: Stretches, cells: np.ndarray) -> np.ndarray:
    return stretches.gather(cells).view(np.int32) & MAGNITUDE


def _by_cell(stretches: Stretches, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Group, bits and weight of each valid cell."""
    bits = _bits(stretches, cells)
    group, weight = (np.repeat(part, stretches.size) for part in (stretches.group, stretches.weight))
    if bits.max(initial=0) <= INFINITY:
        return group, bits, weight
    valid = bits <= INFINITY
    return group[valid], bits[valid], weight[valid]


def _targets(shares: Sequence[float]) -> np.ndarray:
    return np.maximum(np.array(shares, float) - ROUNDING, 0)


def _sorted(
    group: np.ndarray,
    bits: np.ndarray,
    weight: np.ndarray,
    counts: np.ndarray,
    weights: np.ndarray,
    shares: Sequence[float],
) -> np.ndarray:
    order = np.argsort(group.astype(np.int64, copy=False) << 32 | bits)
    reached = np.cumsum((weight / weights.take(group)).take(order))
    last = np.cumsum(counts.astype(np.intp))[:, None] - 1
    first = last + 1 - counts.astype(np.intp)[:, None]
    before = np.where(first > 0, reached[first - 1], 0)
    found = np.clip(np.searchsorted(reached, before + _targets(shares)), first, last)
    return np.asarray(bits[order[found]]).view(np.float32)


def _by_slot(slot: np.ndarray, weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each slot that occurs, and its weight."""
    if len(slot) < FEW:
        slots, which = np.unique(slot, return_inverse=True)
        return slots, np.bincount(which, weight)
    sums = np.bincount(slot, weight)
    return (slots := np.flatnonzero(sums > 0)), sums[slots]


def _narrowed(
    job: Job, read: Reader, windows: list[Window], weights: np.ndarray, shares: Sequence[float]
) -> np.ndarray:
    count, targets = len(weights), _targets(shares)
    step = int(np.clip(np.log2(MOST_BINS / (count * len(targets))), 4, 16))
    shifts = range(30 // step * step, -1, -step)
    known = np.zeros((len(targets), count), np.int32)  # the leading bits of each answer
    left = targets[:, None] * weights
    for stage, shift in zip(job.split(*[1] * len(shifts)), shifts):
        sieve = None  # flags the upper halves that an answer has, since most cells can be dropped by those
        if shift + step <= HALF:
            sieve = np.zeros(2**HALF, bool)
            sieve[known >> (HALF - shift - step)] = True

        def histogram(
            window: Window, shift: int = shift, known: np.ndarray = known, sieve: np.ndarray | None = sieve
        ) -> list[tuple[np.ndarray, np.ndarray]]:
            """For each target, slots and their weights."""
            stretches, cells = read(window)
            bits = _bits(stretches, cells)
            if sieve is None:
                group, weight = (np.repeat(part, stretches.size) for part in (stretches.group, stretches.weight))
            else:
                near = np.flatnonzero(sieve.take(bits >> HALF))
                which = np.searchsorted(np.cumsum(stretches.size), near, "right")
                group, bits, weight = stretches.group[which], bits[near], stretches.weight[which]
            bits >>= shift
            if shift == shifts[0]:  # nothing is known yet, so one count serves every target
                group <<= step
                group |= bits
                return [_by_slot(group, weight)] * len(known)
            slot, leading = group << step | bits & (2**step - 1), bits >> step
            matches = (np.flatnonzero(leading == prefix[group]) for prefix in known)
            return [_by_slot(slot[match], weight[match]) for match in matches]

        bins = np.zeros((len(targets), count << step))
        for parts in stage.map(histogram, windows):
            for row, (slots, sums) in zip(bins, parts):
                row[slots] += sums
        reached = np.cumsum(bins.reshape(len(targets), count, -1), axis=2)
        wanted = np.clip(left, np.finfo(float).tiny, reached[..., -1])
        digit = (reached < wanted[..., None]).sum(axis=2)
        left = left - np.where(digit > 0, np.take_along_axis(reached, digit[..., None] - 1, 2)[..., 0], 0)
        known = (known << step | digit).astype(np.int32)
    return np.ascontiguousarray(known.T).view(np.float32)
