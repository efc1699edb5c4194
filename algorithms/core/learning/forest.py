"""Decision trees as plain arrays, and their vote."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import UserError
from ..job import Job
from .sklearn_internals import SplitTable, Traversal, build_traversal, compute_preorder, get_compiled_node_size

LEAF = -1
MOST_NODES = 200_000_000
# For the arrays of a Tree and its traversal, with compiled nodes of up to BASE_COMPILED_NODE_SIZE bytes.
BYTES_PER_NODE, BASE_COMPILED_NODE_SIZE = 41, 64

# A cell stops once its leader is ahead by 3.5 standard deviations of the votes to come. That first happens
# when 12 trees agree.
FIRST_BATCH = CLEAR_LEAD_SQUARED = 12
BATCH_GROWTH = 1.25
VOTES_AT_ONCE = 1_000_000


def rounded_down(thresholds: np.ndarray) -> np.ndarray:
    """As float32. Rounding down keeps every float32 value on the side that it was on."""
    nearest = thresholds.astype(np.float32)
    return np.where(nearest > thresholds, np.nextafter(nearest, np.float32(-np.inf)), nearest)


class Tree:
    """Nodes in preorder. A cell goes to the left child, which is the next node, where its value <= the threshold."""

    def __init__(self, features: np.ndarray, thresholds: np.ndarray, labels: np.ndarray) -> None:
        self.features = features  # of every node, LEAF at leaves
        self.thresholds = thresholds  # of the splits
        self.labels = labels  # of the leaves

    def __reduce__(self) -> tuple[Any, ...]:
        """Serialize without the cached traversals, which are at least seven times the size."""
        return Tree, (self.features, self.thresholds, self.labels)

    @classmethod
    def from_fitted(cls, fitted: Any) -> Tree:
        """Convert a fitted DecisionTreeClassifier."""
        labels = fitted.classes_[fitted.tree_.value[:, 0].argmax(axis=1)]
        return cls.from_nodes(fitted.tree_, labels.astype(np.uint8))

    @classmethod
    def from_nodes(cls, nodes: Any, labels: np.ndarray) -> Tree:
        """`labels` has a class, or a regression's value, for every node."""
        preorder = compute_preorder(nodes.children_left, nodes.children_right)
        is_leaf = nodes.children_left[preorder] < 0
        features = np.where(is_leaf, LEAF, nodes.feature[preorder]).astype(np.int16)
        return cls(features, rounded_down(nodes.threshold[preorder[~is_leaf]]), labels[preorder[is_leaf]])

    def is_whole(self) -> bool:
        """True if the nodes form exactly one binary tree, which keeps every walk inside the arrays."""
        open_branches = self._open_branches()
        return len(open_branches) > 0 and open_branches[-1] == 0 and bool((open_branches[:-1] > 0).all())

    def predict(self, values: np.ndarray) -> np.ndarray:
        """Labels for contiguous float32 rows without NaN."""
        if len(self.labels) == 1:  # traversal would stop at node 0, which stands for label 0
            return np.full(len(values), self.labels[0], np.uint8)
        return (self._label_traversal(values) - len(self.thresholds)).astype(np.uint8)

    def leaves(self, values: np.ndarray) -> np.ndarray:
        """The position of each row's leaf among the leaves."""
        return self._leaf_traversal(values) - len(self.thresholds)

    @cached_property
    def _label_traversal(self) -> Traversal:
        return build_traversal(self._build_split_table(self.labels.astype(np.intp)))

    @cached_property
    def _leaf_traversal(self) -> Traversal:
        return build_traversal(self._build_split_table(np.arange(len(self.labels))))

    def _open_branches(self) -> np.ndarray:
        return 1 + np.cumsum(np.where(self.features == LEAF, -1, 1))

    def _build_split_table(self, leaf_outputs: np.ndarray) -> SplitTable:
        """Renumber the nodes: the splits first, then each leaf as the number of splits plus its `leaf_outputs` value.

        Leaves with equal outputs share one terminal node, which halves the memory.
        """
        is_leaf = self.features == LEAF
        split_indices = np.flatnonzero(~is_leaf)
        split_count = len(split_indices)
        new_indices = np.empty(len(self.features), np.intp)
        new_indices[split_indices], new_indices[is_leaf] = np.arange(split_count), split_count + leaf_outputs
        # A split's right child is the next node that is reached with as many branches open.
        open_before = np.concatenate([[1], self._open_branches()[:-1]])
        order = np.argsort(open_before.astype(np.min_scalar_type(open_before.max())), kind="stable")
        right_children = np.empty_like(new_indices)
        right_children[order] = np.roll(order, -1)
        return SplitTable(
            left_children=new_indices[split_indices + 1],
            right_children=new_indices[right_children[split_indices]],
            features=self.features[split_indices],
            thresholds=self.thresholds,
            node_count=split_count + int(leaf_outputs.max()) + 1,
        )


def check_size(job: Job, nodes: float) -> None:
    forest, advice = f"A forest of about {nodes:,.0f} nodes", "Train fewer trees, or on a smaller sample."
    if nodes > MOST_NODES:
        raise UserError(f"{forest} passes the limit of {MOST_NODES:,}. {advice}")
    # Only splits, which are half of the nodes, have a compiled node each.
    extra_bytes = max(get_compiled_node_size() - BASE_COMPILED_NODE_SIZE, 0) / 2 if nodes else 0
    job.require_memory(nodes * (BYTES_PER_NODE + extra_bytes), forest, advice)


def vote(job: Job, trees: Sequence[Tree], values: np.ndarray, classes: int, exact: bool = False) -> np.ndarray:
    """Votes by (class, row). Unless `exact`, a row gets no more votes once its winner is clear."""
    votes = np.zeros((classes, len(values)), np.int16)
    values = np.ascontiguousarray(values, np.float32)
    # Rows that share a leaf take similar paths in every tree, and the processor predicts those branches better.
    undecided = np.argsort(trees[0].leaves(values).astype(np.uint16), kind="stable")
    values, tally, done = values.take(undecided, axis=0), votes.copy(), 0
    while len(undecided):
        upto = len(trees) if exact else min(len(trees), max(FIRST_BATCH, int(done * BATCH_GROWTH)))
        tally += _count(job, trees[done:upto], values, classes)
        first, second = _top_two(tally)
        close = (first - second) ** 2 < CLEAR_LEAD_SQUARED * (first + second) * (1 - upto / len(trees))
        votes[:, undecided[~close]] = tally.compress(~close, axis=1)
        undecided, values, tally = undecided[close], values.compress(close, axis=0), tally.compress(close, axis=1)
        done = upto
    return votes


def _count(job: Job, trees: Sequence[Tree], values: np.ndarray, classes: int) -> np.ndarray:
    counts = np.zeros((classes, len(values)), np.int16)
    step = min(255, max(FIRST_BATCH, VOTES_AT_ONCE // len(values)))
    for start in range(0, len(trees), step):
        job.check()
        labels = np.array([tree.predict(values) for tree in trees[start : start + step]])
        for label in range(classes):
            counts[label] += (labels == label).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return counts


def _top_two(votes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first, second = np.zeros((2, votes.shape[1]), votes.dtype)
    for counts in votes:
        np.maximum(second, np.minimum(first, counts), out=second)
        np.maximum(first, counts, out=first)
    return first.astype(np.float32), second.astype(np.float32)
