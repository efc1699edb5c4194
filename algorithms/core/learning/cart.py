"""CART: one tree of binary Gini splits, cut back by cost-complexity pruning.

The cost of a leaf is the highest whose held-out error is within one standard error of the least.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from ..job import Job
from .folds import fold_numbers
from .sklearn_internals import compute_preorder

MOST_LEAVES, MOST_DEPTH = 5000, 40
PRUNING_FOLDS, ONE_FOLD_FROM_ROWS = 5, 20_000
COSTS = 40


def fit_cart(job: Job, values: np.ndarray, classes: np.ndarray, seed: int) -> Any:
    """A fitted scikit-learn tree."""
    from sklearn.tree import DecisionTreeClassifier

    def fit(rows: Any, cost: float = 0) -> Any:
        leaf = -(-len(classes) // MOST_LEAVES)
        tree = DecisionTreeClassifier(min_samples_leaf=leaf, max_depth=MOST_DEPTH, ccp_alpha=cost, random_state=seed)
        return tree.fit(values[rows], classes[rows])

    def errors(held: np.ndarray) -> np.ndarray:
        return _errors_by_cost(fit(~held), values[held], classes[held], costs)

    costs = np.geomspace(0.1 / len(classes), 0.1, COSTS)
    folds = fold_numbers(classes, np.arange(len(classes)), PRUNING_FOLDS, seed)
    tests = [folds == fold for fold in range(1 if len(classes) >= ONE_FOLD_FROM_ROWS else folds.max() + 1)]
    cost = 0.0
    if len(classes) >= 2 * PRUNING_FOLDS:
        wrong = np.sum(list(job.map(errors, tests)), axis=0)
        margin = np.sqrt(wrong.min() * (1 - wrong.min() / np.sum(tests)))
        cost = costs[wrong <= wrong.min() + margin].max()
    (tree,) = job.quiet().map(lambda rows: fit(rows, cost), [slice(None)])  # on a thread, so that it can be cancelled
    return tree


def _errors_by_cost(fitted: Any, values: np.ndarray, classes: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """How many of the rows the tree gets wrong once it is pruned at each cost."""
    nodes = fitted.tree_
    labels = fitted.classes_[nodes.value[:, 0].argmax(axis=1)]
    rows, visited = fitted.decision_path(values).nonzero()
    wrong = np.bincount(visited, labels[visited] != classes[rows], nodes.node_count)[:, None] + 0 * costs
    risk = (nodes.impurity * nodes.n_node_samples / nodes.n_node_samples[0])[:, None] + costs
    lefts, rights = nodes.children_left, nodes.children_right
    preorder = compute_preorder(lefts, rights)
    for node in preorder[lefts[preorder] >= 0][::-1]:
        left, right = lefts[node], rights[node]
        split = risk[left] + risk[right] < risk[node]
        np.copyto(risk[node], risk[left] + risk[right], where=split)
        np.copyto(wrong[node], wrong[left] + wrong[right], where=split)
    return wrong[0]
