"""Tree traversal, and every dependency on private or undocumented parts of scikit-learn.

scikit-learn has no public way to build a tree from arrays, and its compiled traversal is about twice as fast as
numpy's. The private API is therefore used only after it passes a self-check, once per process. Otherwise
`traverse_with_numpy` gives the same results.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

NO_CHILD = -1  # scikit-learn's child index at a leaf
NUMERIC_FEATURE = -1  # scikit-learn's category count for a feature that is not categorical

# Maps float32 values of shape (n_rows, n_features) to the terminal node index of each row.
Traversal = Callable[[np.ndarray], np.ndarray]


class SplitTable(NamedTuple):
    """A binary tree with root 0. Each array has one element per split.

    Node indices from the number of splits up to `node_count` are terminal, and several splits may share one.
    A row goes to the left child where its value <= the threshold, so NaN goes to the right child.
    """

    left_children: np.ndarray
    right_children: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray
    node_count: int


def build_traversal(table: SplitTable) -> Traversal:
    """Return the fastest correct traversal. `table` must be valid, as compiled code does not check its indices."""
    if is_compiled_tree_usable():
        with suppress(Exception):  # a release may reject a tree for a reason that the self-check does not cover
            return _build_compiled_tree(table).apply
    return partial(traverse_with_numpy, table)


def traverse_with_numpy(table: SplitTable, values: np.ndarray) -> np.ndarray:
    """Return the terminal node index of each row of `values`, advancing all rows by one level per iteration."""
    split_count = len(table.features)
    terminal_nodes = np.zeros(len(values), np.intp)
    children = np.column_stack([table.right_children, table.left_children]).ravel()
    flat_values = values.ravel()
    row_indices = np.arange(len(values) if split_count else 0)
    nodes = np.zeros_like(row_indices)
    while len(row_indices):
        split_values = flat_values.take(row_indices * values.shape[1] + table.features.take(nodes))
        nodes = children.take(2 * nodes + (split_values <= table.thresholds.take(nodes)))
        terminal_nodes[row_indices] = nodes
        active_indices = np.flatnonzero(nodes < split_count)
        row_indices, nodes = row_indices.take(active_indices), nodes.take(active_indices)
    return terminal_nodes


@cache
def is_compiled_tree_usable() -> bool:
    """Return whether a compiled tree built through the private API traverses a known tree correctly."""
    # Terminal node 5 has two parents and terminal node 7 has none, as in trees whose leaves are merged by class.
    table = SplitTable(
        left_children=np.array([1, 5, 3, 6, 9]),
        right_children=np.array([2, 8, 5, 4, 10]),
        features=np.array([2, 0, 1, 0, 2], np.int16),
        thresholds=np.array([0.5, -1, 2, 0.25, 3], np.float32),
        node_count=11,
    )
    # Each threshold, its float32 neighbours and the non-finite values, in every combination over three features.
    limits = np.array([-np.inf, np.inf], np.float32)
    levels = np.concatenate([table.thresholds, *np.nextafter(table.thresholds, limits[:, None]), limits, [np.nan]])
    x, y, z = (axis.ravel() for axis in np.meshgrid(levels, levels, levels))
    expected = np.select([(z <= 0.5) & (x <= -1), z <= 0.5, ~(y <= 2), x <= 0.25, z <= 3], [5, 8, 5, 6, 9], 10)
    try:
        actual = _build_compiled_tree(table).apply(np.column_stack([x, y, z]).astype(np.float32))
        return actual.dtype == np.intp and np.array_equal(actual, expected)
    except Exception:  # a changed private API can raise any type
        return False


def get_compiled_node_size() -> int:
    """Return the bytes per node of a compiled tree, or 0 if traversal falls back to numpy."""
    return _fit_template().state["nodes"].itemsize if is_compiled_tree_usable() else 0


def compute_preorder(left_children: np.ndarray, right_children: np.ndarray) -> np.ndarray:
    """Return the node indices of a fitted tree in preorder.

    scikit-learn's depth-first builder numbers nodes in preorder but does not document it, so each tree is checked.
    """
    is_split = left_children != NO_CHILD
    split_indices = np.flatnonzero(is_split)
    # In preorder a left child follows its parent, and a right child has as many unvisited branches as its parent.
    steps = np.where(is_split, 1, -1)
    open_branches = np.cumsum(steps) - steps
    right_indices = right_children[split_indices]
    if (
        np.array_equal(left_children[split_indices], split_indices + 1)
        and (right_indices > split_indices).all()
        and np.array_equal(open_branches[right_indices], open_branches[split_indices])
    ):
        return np.arange(len(is_split))
    preorder, stack = [], [0]
    while stack:
        node = stack.pop()
        preorder.append(node)
        if is_split[node]:
            stack += [right_children[node], left_children[node]]
    return np.array(preorder, np.intp)


class _Template(NamedTuple):
    argument_count: int  # of the compiled tree's constructor
    state: dict[str, Any]  # its nodes are a numeric split and two leaves


@cache
def _fit_template() -> _Template:
    """Fit a one-split tree through the public API, to learn the private layout of the installed release."""
    from sklearn.tree import DecisionTreeRegressor

    fitted = DecisionTreeRegressor(random_state=0).fit([[0.0], [1.0]], [0.0, 1.0])
    _, arguments, state = fitted.tree_.__reduce__()
    # Compiled traversal stops only at this sentinel, so with any other layout even the self-check is unsafe.
    if state["nodes"]["left_child"].tolist() != [1, NO_CHILD, NO_CHILD]:
        raise ValueError(f"Unexpected left_child values in a one-split tree: {state['nodes']['left_child']}.")
    return _Template(len(arguments), state)


def _build_compiled_tree(table: SplitTable) -> Any:
    """Build a `sklearn.tree._tree.Tree` that supports only `apply`."""
    from sklearn.tree._tree import Tree

    template, split_count = _fit_template(), len(table.features)
    # Fields that are not set below keep the values that this release gives to a numeric split and to a leaf.
    nodes = np.repeat(template.state["nodes"][:2], [split_count, table.node_count - split_count])
    splits = nodes[:split_count]
    splits["left_child"], splits["right_child"] = table.left_children, table.right_children
    splits["feature"], splits["threshold"] = table.features, table.thresholds
    if "missing_go_to_left" in (nodes.dtype.names or ()):  # from scikit-learn 1.3
        splits["missing_go_to_left"] = 0
    feature_count = int(table.features.max(initial=0)) + 1
    # n_features, n_classes, n_outputs and, from scikit-learn 1.10, n_categories
    arguments = feature_count, np.ones(1, np.intp), 1, np.full(feature_count, NUMERIC_FEATURE, np.intp)
    tree = Tree(*arguments[: template.argument_count])
    state = {"max_depth": 0, "node_count": len(nodes), "nodes": nodes, "values": np.zeros((len(nodes), 1, 1))}
    tree.__setstate__(template.state | state)
    return tree
