import re
from contextlib import nullcontext

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from soilloss.algorithms.core.errors import UserError
from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.learning import sklearn_internals
from soilloss.algorithms.core.learning.forest import LEAF, Tree, check_size, vote
from soilloss.algorithms.core.learning.growing import grow
from soilloss.algorithms.core.learning.regression import grow_regression, mean_of_trees
from soilloss.algorithms.core.learning.settings import Settings
from soilloss.algorithms.core.learning.sklearn_internals import compute_preorder, is_compiled_tree_usable
from support import ROOT
from support.sklearn_faults import DETECTABLE_FAULTS, ChangedConstructor, RejectsLargeTrees, replace_private_tree


@pytest.fixture(params=["compiled", "numpy"])
def traversal_backend(request):
    with replace_private_tree(ChangedConstructor) if request.param == "numpy" else nullcontext():
        yield


def generate_samples(seed, row_count):
    """Return float32 integer features, so that a multiple of 0.5 can equal a threshold, and three noisy classes."""
    generator = np.random.default_rng(seed)
    values = generator.integers(0, 30, (row_count, 4)).astype(np.float32)
    return values, np.digitize(values[:, 0] + values[:, 3] + generator.normal(0, 5, row_count), [20, 35])


def test_installed_release_uses_the_compiled_traversal(monkeypatch):
    """A failure means that sklearn_internals.py needs updating: results are still correct, but slower."""
    monkeypatch.delattr(sklearn_internals, "traverse_with_numpy")
    values, classes = generate_samples(0, 500)
    fitted = DecisionTreeClassifier(random_state=0).fit(values, classes)
    assert Tree.from_fitted(fitted).predict(values).tolist() == fitted.predict(values).tolist()


@pytest.mark.parametrize("fault", [*DETECTABLE_FAULTS, RejectsLargeTrees])
def test_tree_matches_the_public_estimator_when_the_private_api_changes(fault):
    fitted = DecisionTreeClassifier(random_state=0).fit(*generate_samples(0, 500))
    test_values = generate_samples(1, 2000)[0] + np.float32([0.5, 0, 0.5, 0])
    leaf_nodes = np.flatnonzero(fitted.tree_.children_left < 0)
    with replace_private_tree(fault):
        tree = Tree.from_fitted(fitted)
        assert is_compiled_tree_usable() == (fault is RejectsLargeTrees)
        assert tree.predict(test_values).tolist() == fitted.predict(test_values).tolist()
        assert leaf_nodes[tree.leaves(test_values)].tolist() == fitted.apply(test_values).tolist()


@pytest.mark.parametrize("fault", DETECTABLE_FAULTS)
def test_forests_are_identical_when_the_private_api_changes(fault):
    # 6,000 rows are enough for subsampling by pilot trees.
    (values, classes), test_values = generate_samples(0, 6000), generate_samples(1, 1000)[0]

    def fit_and_predict():
        classifier = grow(Job(), values, classes, 15, 2, seed=0)
        regressor = grow_regression(Job(), values, classes * 0.1, 2, Settings(trees=3, in_blocks=False))
        votes = vote(Job(), classifier.trees, test_values, 3)
        return votes.tolist(), mean_of_trees(Job(), regressor.trees, test_values).tolist()

    expected = fit_and_predict()
    with replace_private_tree(fault):
        assert fit_and_predict() == expected


def test_unknown_leaf_sentinel_never_reaches_compiled_code(monkeypatch):
    monkeypatch.setattr(sklearn_internals, "NO_CHILD", -2)
    sklearn_internals._fit_template.cache_clear()
    constructor_calls = []
    with replace_private_tree(lambda *arguments: constructor_calls.append(arguments)):
        assert not is_compiled_tree_usable()
    assert not constructor_calls


@pytest.mark.usefixtures("traversal_backend")
def test_ties_go_left_and_nan_goes_right():
    # x1 <= 2: label 7. Otherwise x0 <= -1: label 3, else label 7.
    tree = Tree(np.int16([1, LEAF, 0, LEAF, LEAF]), np.float32([2, -1]), np.uint8([7, 3, 7]))
    values = np.float32([[0, 2], [-1, 2.5], [0, 2.5], [-np.inf, np.inf], [np.nan, np.nan]])
    assert tree.leaves(values).tolist() == [0, 1, 2, 1, 2]
    assert tree.predict(values).tolist() == [7, 3, 7, 3, 7]
    assert tree.predict(values[:0]).tolist() == []


@pytest.mark.usefixtures("traversal_backend")
def test_tree_without_splits_predicts_its_label():
    tree = Tree(np.int16([LEAF]), np.float32([]), np.uint8([4]))
    assert tree.predict(np.zeros((3, 2), np.float32)).tolist() == [4, 4, 4]


@pytest.mark.parametrize(
    ("left_children", "right_children", "expected"),
    [
        ([-1], [-1], [0]),
        ([1, 2, -1, -1, -1], [4, 3, -1, -1, -1], [0, 1, 2, 3, 4]),
        ([1, 3, -1, -1, -1], [2, 4, -1, -1, -1], [0, 1, 3, 4, 2]),
        ([1, 2, -1, -1, -1], [3, 4, -1, -1, -1], [0, 1, 2, 4, 3]),  # only the right children are out of order
    ],
)
def test_compute_preorder(left_children, right_children, expected):
    assert compute_preorder(np.array(left_children), np.array(right_children)).tolist() == expected


def test_tree_is_converted_from_any_node_order():
    values, classes = generate_samples(0, 500)
    # max_leaf_nodes selects the best-first builder, which does not number nodes in preorder.
    fitted = DecisionTreeClassifier(max_leaf_nodes=40, random_state=0).fit(values, classes)
    assert Tree.from_fitted(fitted).predict(values).tolist() == fitted.predict(values).tolist()


@pytest.mark.parametrize("row_count", [300, 6000])
def test_forests_accept_infinite_values(row_count):
    values = np.tile(np.float32([[-np.inf], [0], [np.inf]]), (row_count // 3, 1))
    classes = np.tile([0, 1, 2], row_count // 3)
    classifier = grow(Job(), values, classes, 3, 1, seed=0)
    regressor = grow_regression(Job(), values, classes * 1.0, 1, Settings(trees=3, in_blocks=False))
    assert vote(Job(), classifier.trees, values[:3], 3).argmax(axis=0).tolist() == [0, 1, 2]
    assert mean_of_trees(Job(), regressor.trees, values[:3]).tolist() == [0, 1, 2]


def test_memory_estimate_includes_the_node_size_of_the_installed_release():
    node_size = DecisionTreeRegressor().fit([[0]], [0]).tree_.__getstate__()["nodes"].itemsize
    required_bytes = 1000 * (9 + max(node_size, 64) / 2)  # 41 per node at 64 bytes, 57 at 96
    check_size(Job(memory=required_bytes + 1), 1000)
    with pytest.raises(UserError, match="Train fewer trees"):
        check_size(Job(memory=required_bytes - 1), 1000)


def test_no_other_module_uses_the_private_api():
    private_use = re.compile(r"sklearn[\w.]*(\.| import )_[a-z]|NODE_DTYPE|check_input|\btree_\.(apply|predict|__)")
    sources = (ROOT / "algorithms").rglob("*.py")
    assert [path.name for path in sources if private_use.search(path.read_text("utf-8"))] == ["sklearn_internals.py"]
