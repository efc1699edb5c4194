"""Grows a random forest: Gini splits, bootstrap samples, pure leaves.

Most cells of a map lie deep inside one class and teach a tree nothing. A few rough trees find them, and each real
tree then draws only some of them, weighted to stand for the rest. Values are rounded to a few hundred levels, which
halves the time spent sorting them. Small samples get neither shortcut.

Reference: Breiman (2001), Random forests, Machine Learning 45.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from ..job import Job
from .forest import Tree, check_size

THIN_FROM_ROWS = 5000
SCOUT_TREES, SCOUT_LEAF_ROWS, SCOUT_SHARE = 16, 5, 0.3
# A row's chance of being drawn is this multiple of the scouts' doubt about its class, but at least the floor.
DOUBT_GAIN, KEEP_FLOOR = 4.0, 0.02
MOST_ROWS_PER_TREE = 250_000
TREES_TO_JUDGE_SIZE = 10
# Each class adds levels of its own, so that a rare one keeps its edges.
LEVELS, LEVELS_PER_CLASS = 200, 9
# scikit-learn rejects infinite values, and warns if the float32 sum of all values overflows.
MAX_MAGNITUDE = np.float32(1e29)


class Grown(NamedTuple):
    trees: list[Tree]
    importance: np.ndarray  # each predictor's share of the fall in Gini impurity


def grow(
    job: Job,
    values: np.ndarray,
    classes: np.ndarray,
    trees: int,
    split_variables: int,
    seed: int,
    usable: Sequence[np.ndarray] = (),
    rows_per_tree: int = MOST_ROWS_PER_TREE,
) -> Grown:
    """The trees take turns with the masks in `usable`, each of which marks the rows that a tree may see."""
    scouting, growing = job.split(SCOUT_TREES, trees)
    values = clip_extreme_values(values)
    keep = np.ones(len(classes))
    if len(classes) >= THIN_FROM_ROWS:
        keep = _chances(scouting, values, classes, split_variables, seed)
        typical = np.flatnonzero(np.random.default_rng([seed, 2]).random(len(keep)) < keep)
        values = _rounded(job.quiet(), values, [typical, *(classes == k for k in np.unique(classes))])
    cumulatives = [np.cumsum(keep * rows if rows.any() else keep) for rows in usable] or [np.cumsum(keep)]

    def one_tree(number: int) -> tuple[Tree, np.ndarray]:
        generator = np.random.default_rng([seed, 1, number])
        cumulative = cumulatives[number % len(cumulatives)]
        picks = np.sort(generator.uniform(0, cumulative[-1], min(math.ceil(cumulative[-1]), rows_per_tree)))
        rows, draws = np.unique(np.searchsorted(cumulative, picks), return_counts=True)
        fitted = _fit(generator, values[rows], classes[rows], draws / keep[rows], split_variables)
        return Tree.from_fitted(fitted), fitted.feature_importances_

    return grow_each(growing, one_tree, trees)


def grow_each(job: Job, one_tree: Callable[[int], tuple[Tree, np.ndarray]], trees: int) -> Grown:
    """Refuses a forest as soon as its first trees show that it will be too large."""
    grown, importances, nodes = [], [], 0
    for tree, gains in job.map(one_tree, range(trees), portable=True):
        grown.append(tree)
        importances.append(gains)
        nodes += len(tree.features)
        if len(grown) >= min(trees, TREES_TO_JUDGE_SIZE):
            check_size(job, nodes * trees / len(grown))
    importance = np.sum(importances, axis=0)
    return Grown(grown, importance / (importance.sum() or 1))


def clip_extreme_values(values: np.ndarray) -> np.ndarray:
    """Limit `values` to +/- MAX_MAGNITUDE. They are copied only if one is outside that range."""
    if max(-values.min(), values.max()) <= MAX_MAGNITUDE:
        return values
    return np.clip(values, -MAX_MAGNITUDE, MAX_MAGNITUDE)


def _rounded(job: Job, values: np.ndarray, groups: Sequence[np.ndarray]) -> np.ndarray:
    """Each value as the nearest level: quantiles of the first group of rows, and a few of each other group."""

    def column(index: int) -> np.ndarray:
        exact = np.ascontiguousarray(values[:, index])
        picked = []
        for rows, count in zip(groups, chain([LEVELS], repeat(LEVELS_PER_CLASS))):
            ordered = np.sort(exact[rows])
            distinct = np.unique(ordered)
            picked.append(
                distinct if len(distinct) <= count else ordered[np.linspace(0, len(ordered) - 1, count, dtype=int)]
            )
        levels = np.unique(np.concatenate(picked))
        return levels[np.searchsorted(levels[1:] / 2 + levels[:-1] / 2, exact)]

    return np.column_stack(list(job.map(column, range(values.shape[1]))))


def _fit(
    generator: np.random.Generator, values: np.ndarray, classes: np.ndarray, weights: Any, variables: int, leaf: int = 1
) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(max_features=variables, min_samples_leaf=leaf, random_state=generator.integers(2**31))
    return tree.fit(values, classes, sample_weight=weights)


def _chances(job: Job, values: np.ndarray, classes: np.ndarray, split_variables: int, seed: int) -> np.ndarray:
    def doubt(number: int) -> np.ndarray:
        generator = np.random.default_rng([seed, 0, number])
        rows = np.flatnonzero(generator.random(len(classes)) < min(SCOUT_SHARE, MOST_ROWS_PER_TREE / len(classes)))
        leaves = _fit(generator, values[rows], classes[rows], None, split_variables, SCOUT_LEAF_ROWS).apply(values)
        pairs = leaves * (classes.max() + 1) + classes
        return 1 - (np.bincount(pairs)[pairs] - 1) / np.maximum(np.bincount(leaves)[leaves] - 1, 1)

    return np.clip(
        DOUBT_GAIN * sum(job.map(doubt, range(SCOUT_TREES)), np.zeros(len(classes))) / SCOUT_TREES, KEEP_FLOOR, 1
    )
