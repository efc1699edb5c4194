"""Forests that learn, for the cells of each class, the chance of turning into each other class."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ..job import Job
from ..learning.forest import LEAF, Tree
from ..learning.growing import THIN_FROM_ROWS, grow
from ..learning.predictors import Predictor, describe, encode
from ..learning.regression import grow_regression, mean_of_trees
from ..learning.sample_sizes import allocated_sizes
from ..learning.settings import METHODS
from ..raster.band import Band
from ..raster.grid import Window
from ..raster.layer import Layer
from ..raster.sampling import draw, first_of_each

STAYING_CELLS, CHANGING_CELLS = 20_000, 5000  # sampled from each transition
# Change is mostly chance, so trees are kept small and each leaf's rates come from the whole sample.
ROWS_PER_TREE = 3000
SPLIT_SHARE = 0.25  # of the predictors
# Smaller branches would remember which cells stayed, and those are the very cells that are scored later.
ROWS_TO_SPLIT, PARENT_ROWS = 150, 30
# These trees see every cell. The rest see only the cells where these find change likelier than usual.
SCREENING_TREES = 6

Chances = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Potential:
    """Of one class."""

    targets: np.ndarray  # the classes that it was seen to turn into
    chances: Chances  # of (row, target) over the interval between the maps
    importance: np.ndarray
    predictors: tuple[Predictor, ...]
    typical: np.ndarray  # stands in for a missing predictor

    def at(self, bands: tuple[Band, ...], values: np.ndarray) -> np.ndarray:
        """Overwrites the rows of predictors."""
        np.copyto(values, self.typical, where=np.isnan(values))
        encode(self.predictors, bands, values)
        return self.chances(values)


def learn(
    job: Job, states: tuple[np.ndarray, np.ndarray], count: int, predictors: Layer, paper: bool, trees: int, seed: int
) -> dict[int, Potential]:
    """By class, for those that lost cells between the two states."""

    def pairs(window: Window, _: object) -> np.ndarray:
        before, after = (state[window.slices].astype(np.float32) for state in states)
        return np.where(np.maximum(before, after) < count, before * count + after, np.float32(np.nan))[None]

    band = Band(categorical=True, legend=dict.fromkeys(range(count**2), ""))
    sampling, *growing = job.split(count, *[1] * count)
    pool = draw(
        sampling, Layer("EARLIER and LATER", predictors.grid, (band,), pairs), predictors, seed, 0, STAYING_CELLS
    )
    origins, targets = np.divmod(pool.codes, count)
    sample = pool.take(np.where(origins == targets, STAYING_CELLS, CHANGING_CELLS))
    weights, potentials = pool.weights(sample), {}
    for origin in np.unique(origins[origins != targets]).tolist():
        own = origins[sample.classes] == origin
        values, fates = sample.values[own], targets[sample.classes[own]]
        typical = np.partition(values, len(values) // 2, axis=0)[len(values) // 2].copy()
        described = describe(predictors.bands, values, fates)
        encode(described, predictors.bands, values)
        seen = np.setdiff1d(fates, [origin])
        fit = _forest_per_transition if paper else _one_forest
        fitted = fit(growing[origin], values, fates, seen, weights[own], trees, seed)
        potentials[origin] = Potential(seen, *fitted, described, typical)
    return potentials


def _one_forest(
    job: Job, values: np.ndarray, fates: np.ndarray, seen: np.ndarray, weights: np.ndarray, trees: int, seed: int
) -> tuple[Chances, np.ndarray]:
    variables = math.ceil(values.shape[1] * SPLIT_SHARE)
    # Few enough rows that none is thinned out as easy, which would blur the edge of land that never changes.
    shaping = first_of_each(fates, allocated_sizes(np.bincount(fates), THIN_FROM_ROWS - 1))
    grown = grow(job, values[shaping], fates[shaping], trees, variables, seed, rows_per_tree=ROWS_PER_TREE)
    changed = weights[:, None] * (fates[:, None] == seen)
    usual = changed.sum(axis=0) / weights.sum()
    pruned, rates = zip(*job.quiet().map(lambda tree: _with_rates(tree, values, changed, weights), grown.trees))
    first = min(SCREENING_TREES, trees)

    def summed(rows: np.ndarray, numbers: range) -> np.ndarray:
        total = np.zeros((len(rows), len(seen)), np.float32)
        for number in numbers:
            job.check()
            total += rates[number].take(pruned[number].leaves(rows), axis=0)
        return total

    def chances(rows: np.ndarray) -> np.ndarray:
        result = summed(rows, range(first)) / first
        likely = np.flatnonzero((result > np.minimum(1.5 * usual, (1 + usual) / 2)).any(axis=1))
        result[likely] = (result[likely] * first + summed(rows[likely], range(first, trees))) / trees
        return result

    return chances, grown.importance


def _with_rates(tree: Tree, values: np.ndarray, changed: np.ndarray, weights: np.ndarray) -> tuple[Tree, np.ndarray]:
    """The tree cut back to well-filled branches, and each leaf's rates of change, drawn towards its parent's."""
    leaves, at_leaf = tree.leaves(values), tree.features == LEAF
    columns = [np.bincount(leaves, part, len(tree.labels)) for part in (None, weights, *changed.T)]
    # In preorder a branch is a run of nodes, so its sums are differences of running totals.
    sums = np.zeros((len(at_leaf) + 1, len(columns)))
    sums[1:][at_leaf] = np.column_stack(columns)
    sums, ends = sums.cumsum(axis=0), list(range(1, len(at_leaf) + 1))
    for node in np.flatnonzero(~at_leaf)[::-1].tolist():
        ends[node] = ends[ends[node + 1]]
    sums, thresholds = sums[ends] - sums[:-1], tree.thresholds
    split_number, prior = np.cumsum(~at_leaf) - 1, PARENT_ROWS * weights.mean()
    features, splits, rates, pending = [], [], [], [(0, sums[0, 2:] / sums[0, 1])]
    while pending:
        node, above = pending.pop()
        rate = (sums[node, 2:] + prior * above) / (sums[node, 1] + prior)
        if at_leaf[node] or sums[node, 0] < min(ROWS_TO_SPLIT, len(values) / 10):
            features.append(LEAF)
            rates.append(rate)
        else:
            features.append(tree.features[node])
            splits.append(split_number[node])
            pending += [(ends[node + 1], rate), (node + 1, rate)]
    return Tree(np.array(features, np.int16), thresholds[splits], np.zeros(len(rates))), np.array(rates, np.float32)


def _forest_per_transition(
    job: Job, values: np.ndarray, fates: np.ndarray, seen: np.ndarray, weights: np.ndarray, trees: int, seed: int
) -> tuple[Chances, np.ndarray]:
    """Regression on 1 for the transition and 0 for the rest, as in Legdou and others (2020)."""
    settings = replace(METHODS["recommended"], trees=trees, seed=seed)
    # Drawn in proportion to the map, so that a threshold is a probability.
    rows = np.random.default_rng(seed).choice(len(fates), len(fates), p=weights / weights.sum())
    rows = np.arange(len(fates)) if np.ptp(weights) == 0 else rows
    forests = [
        grow_regression(part, values[rows], (fates[rows] == target) * 1.0, math.ceil(values.shape[1] / 3), settings)
        for part, target in zip(job.split(*[1] * len(seen)), seen)
    ]

    def chances(cells: np.ndarray) -> np.ndarray:
        return np.column_stack([mean_of_trees(job, forest.trees, cells) for forest in forests]).astype(np.float32)

    return chances, np.mean([forest.importance for forest in forests], axis=0)
