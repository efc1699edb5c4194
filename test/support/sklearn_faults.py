"""Changes that a future release could make to scikit-learn's private tree API. Its estimators keep working."""

from contextlib import contextmanager

import numpy as np
import pytest
from sklearn.tree import _tree

from soilloss.algorithms.core.learning.sklearn_internals import is_compiled_tree_usable

OriginalTree = _tree.Tree


class ChangedConstructor:
    def __init__(self, *arguments):
        raise TypeError(f"__cinit__() takes exactly 5 positional arguments ({len(arguments)} given)")


class ChangedState(OriginalTree):
    def __setstate__(self, state):
        raise ValueError("node array from the pickle has an incompatible dtype")


class ShiftedNodeIndices(OriginalTree):
    def apply(self, values):
        return super().apply(values) - 1


class StrictComparison(OriginalTree):
    """Wrong only for a value that equals a threshold."""

    def apply(self, values):
        return super().apply(np.nextafter(values, np.float32(np.inf)))


class FloatNodeIndices(OriginalTree):
    def apply(self, values):
        return super().apply(values).astype(float)


class RejectsLargeTrees(OriginalTree):
    """Passes the self-check, whose tree is small."""

    def __setstate__(self, state):
        if state["node_count"] > 20:
            raise ValueError("max_depth does not match the nodes")
        super().__setstate__(state)


# None removes the class.
DETECTABLE_FAULTS = [None, ChangedConstructor, ChangedState, ShiftedNodeIndices, StrictComparison, FloatNodeIndices]


@contextmanager
def replace_private_tree(replacement):
    """Replace `sklearn.tree._tree.Tree`, and have the self-check run again on entry and on exit."""
    with pytest.MonkeyPatch.context() as patch:
        if replacement is None:
            patch.delattr(_tree, "Tree")
        else:
            patch.setattr(_tree, "Tree", replacement)
        is_compiled_tree_usable.cache_clear()
        try:
            yield
        finally:
            is_compiled_tree_usable.cache_clear()
