"""The algorithms on a scikit-learn release whose private tree API has changed."""

import os
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest

from support import stored_models
from support.files import read
from support.running import qgis_process, run
from support.sklearn_faults import ChangedConstructor, ShiftedNodeIndices, replace_private_tree


@pytest.mark.parametrize("fault", [ChangedConstructor, ShiftedNodeIndices])
@pytest.mark.parametrize("learner", ["random_forest", "random_forest_regression"])
def test_format_1_forest_predicts_identically_with_one_warning(learner, fault):
    predictors, classes = stored_models.separable(seed=1)
    parameters = {"MODEL": stored_models.FORMAT_1 / f"{learner}.slmodel", "PREDICTORS": predictors}
    compiled = run("predict", **parameters)
    with replace_private_tree(fault):
        fallback = run("predict", **parameters)
    assert np.array_equal(read(fallback["OUTPUT"]), read(compiled["OUTPUT"]))
    assert (read(fallback["OUTPUT"]).round() == classes).all()
    assert (compiled.log.count("self-check"), fallback.log.count("self-check")) == (0, 1)


def test_qgis_process_imports_the_same_libraries_as_the_tests(monkeypatch):
    """Otherwise QGIS=latest would test conda-forge's versions wherever a test starts qgis_process."""
    # Python imports sitecustomize at start-up, including the interpreter that qgis_process embeds.
    report_path = Path("versions.txt").absolute()
    Path("hook").mkdir()
    Path("hook/sitecustomize.py").write_text(
        "import pathlib, sys\n"
        "def record_versions(event, arguments):\n"
        "    if event == 'open' and str(arguments[0]).endswith('.slmodel') and 'sklearn' in sys.modules:\n"
        "        versions = [sys.modules[name].__version__ for name in ('numpy', 'scipy', 'sklearn')]\n"
        f"        pathlib.Path({str(report_path)!r}).write_text(' '.join(versions))\n"
        "sys.addaudithook(record_versions)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(Path("hook").absolute()), prepend=os.pathsep)
    predictors, classes = stored_models.separable(seed=1)
    model_path = stored_models.FORMAT_1 / "random_forest.slmodel"
    results = qgis_process("predict", MODEL=model_path, PREDICTORS=predictors, OUTPUT=Path("classes.tif"))
    assert (read(results["OUTPUT"]) == classes).all()
    assert report_path.read_text().split() == [metadata.version(name) for name in ("numpy", "scipy", "scikit-learn")]
