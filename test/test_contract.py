"""What every algorithm in the toolbox promises."""

import subprocess
import sys
from pathlib import Path

import pytest
from qgis.core import QgsApplication, QgsMapLayer

from support import ROOT, application, cases
from support.interfaces import in_batch, in_model, in_script
from support.running import run
from support.site_inputs import Site

application.start()
WRAPPERS = [
    algorithm
    for algorithm in QgsApplication.processingRegistry().providerById("soilloss").algorithms()
    if hasattr(algorithm, "declare")
]
MODELS = [path.stem for path in cases.MODELS.glob("*.model3")]
AWKWARD = "Forêt d'été 石門水庫"


@pytest.mark.parametrize("algorithm", WRAPPERS, ids=lambda algorithm: algorithm.name())
def test_help_keywords_and_tooltips(algorithm):
    assert len(algorithm.shortHelpString()) > 200
    assert len(algorithm.tags()) >= 3
    assert [parameter.name() for parameter in algorithm.parameterDefinitions() if not parameter.help()] == []


@pytest.mark.parametrize("name", MODELS)
def test_a_shipped_model_has_tooltips(name):
    model = cases.algorithm(name)
    assert [parameter.name() for parameter in model.parameterDefinitions() if not parameter.help()] == []


def test_every_wrapper_file_is_in_the_toolbox():
    files = {path.stem for path in (ROOT / "algorithms").glob("*/[a-z]*.py") if path.parent.name != "core"}
    assert files == {algorithm.name() for algorithm in WRAPPERS}


def test_every_algorithm_and_shipped_model_has_a_case():
    assert set(cases.CASES) == {each.name() for each in WRAPPERS} | set(MODELS)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / AWKWARD
    run("demodata", SIZE=64, DATES=2, OUTPUT_FOLDER=folder / "demo")
    return Site.of_demo(folder / "demo", folder)


def quick_inputs(name, site):
    if "lidar" in name:
        pytest.importorskip("laspy")
    return cases.get_quick_inputs(name, site)


def is_made(result):
    if isinstance(result, QgsMapLayer):
        return result.isValid()
    path = Path(result)
    return any(path.iterdir()) if path.is_dir() else path.stat().st_size > 0


@pytest.mark.parametrize("name", [each.name() for each in WRAPPERS])
def test_in_a_model_with_temporary_outputs(name, site):
    results = in_model(name, {**quick_inputs(name, site), **cases.get_optional_output_inputs(name, site)})
    needs_stations = ["VALIDATION"] if name == "rfactor" else []
    assert [key for key, result in results.items() if not (result and is_made(result))] == needs_stations


@pytest.mark.parametrize("name", [each.name() for each in WRAPPERS])
def test_in_a_batch_of_two_rows_with_spaces_accents_and_chinese_in_every_path(name, site):
    Path(AWKWARD).mkdir()
    in_batch(name, quick_inputs(name, site), AWKWARD)
    for row in "01":
        assert all(map(is_made, cases.outputs(name, Path(AWKWARD, row)).values()))


@pytest.mark.parametrize("name", MODELS)
def test_a_shipped_model_runs_on_the_demo(name, site):
    in_script(name, quick_inputs(name, site), AWKWARD)
    assert all(map(is_made, cases.outputs(name, AWKWARD).values()))


def test_a_shipped_model_runs_in_a_batch_and_as_a_step_of_another_model(site):
    assert is_made(next(iter(in_model("classic_rusle", quick_inputs("classic_rusle", site)).values())))
    in_batch("classic_rusle", quick_inputs("classic_rusle", site), ".")
    assert all(map(is_made, cases.outputs("classic_rusle", "1").values()))


def python(code):
    prelude = f"import sys; sys.path.insert(0, {str(ROOT / 'test')!r}); from support import application\n"
    done = subprocess.run([sys.executable, "-c", prelude + code], capture_output=True, text=True)
    assert "done" in done.stdout, done.stderr
    return done.stdout


def test_loading_the_plugin_imports_no_slow_or_optional_package():
    python("""
for name in ("scipy", "sklearn", "joblib", "matplotlib", "jinja2"):
    sys.modules[name] = None
application.start()
print("done", flush=True)""")


def test_the_core_imports_without_qgis():
    python("""
import importlib, pkgutil
sys.modules["qgis"] = None
application.register_package()
core = importlib.import_module("soilloss.algorithms.core")
for module in pkgutil.walk_packages(core.__path__, core.__name__ + "."):
    importlib.import_module(module.name)
print("done")""")
