"""Random-forest regression: the mean of trees whose splits reduce the squared error.

Reference: Breiman (2001), Random forests, Machine Learning 45.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..job import Job
from .forest import Tree
from .growing import Grown, clip_extreme_values, grow_each
from .settings import Settings

ROWS_TO_SPLIT = 6


def grow_regression(job: Job, values: np.ndarray, targets: np.ndarray, variables: int, settings: Settings) -> Grown:
    from sklearn.tree import DecisionTreeRegressor

    values = clip_extreme_values(values)
    # scikit-learn takes a tiny variance for none, and loses a small one beside a large mean.
    standard = (targets - targets.mean()) / (targets.std() or 1)

    def one_tree(number: int) -> tuple[Tree, np.ndarray]:
        generator = np.random.default_rng([settings.seed, 1, number])
        picks = generator.integers(len(targets), size=min(len(targets), settings.rows_per_tree))
        rows, draws = np.unique(picks, return_counts=True)
        fitted = DecisionTreeRegressor(
            max_features=variables, min_samples_split=ROWS_TO_SPLIT, random_state=generator.integers(2**31)
        ).fit(values[rows], standard[rows], sample_weight=draws.astype(float))
        # From the targets themselves: undoing the scaling would leave a C of 0 just below it.
        leaves, nodes = fitted.apply(values[rows]), fitted.tree_.node_count
        sums, counts = (np.bincount(leaves, part, nodes) for part in (draws * targets[rows], draws))
        means = (sums / np.maximum(counts, 1)).astype(np.float32)
        return Tree.from_nodes(fitted.tree_, means), fitted.feature_importances_

    return grow_each(job, one_tree, settings.trees)


def mean_of_trees(job: Job, trees: Sequence[Tree], values: np.ndarray) -> np.ndarray:
    values, total = np.ascontiguousarray(values, np.float32), np.zeros(len(values))
    for tree in trees:
        job.check()
        total += tree.labels[tree.leaves(values)]
    return total / len(trees)
