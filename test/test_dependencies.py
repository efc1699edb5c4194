"""A missing package gives install advice before any work, and stops only the algorithms that need it."""

import subprocess
import sys
from pathlib import Path

import pytest
from qgis.core import QgsProcessingContext

from soilloss.algorithms.call import Call
from soilloss.algorithms.core.dependencies import PACKAGES, distributed_advice, format_install_advice, laspy_advice
from soilloss.algorithms.requirements import list_required_packages
from support import ROOT, cases
from support.running import Log, refusal, run
from support.site_inputs import Site

WRAPPER_NAMES = [name for name in cases.CASES if not (cases.MODELS / f"{name}.model3").exists()]
OPTIONAL_PACKAGES = {"scipy", "sklearn", "jinja2", "matplotlib"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    run("demodata", SIZE=64, DATES=2, OUTPUT_FOLDER=directory / "demo")
    return Site.of_demo(directory / "demo", directory)


def block_imports(monkeypatch, *packages):
    for name in {*packages, *(name for name in sys.modules if name.partition(".")[0] in packages)}:
        monkeypatch.setitem(sys.modules, name, None)


@pytest.mark.parametrize("name", WRAPPER_NAMES)
def test_an_algorithm_needs_only_the_packages_that_it_declares(name, site, monkeypatch):
    if "lidar" in name:
        pytest.importorskip("laspy")
    algorithm = cases.algorithm(name)
    parameters = {**cases.get_quick_inputs(name, site), **cases.outputs(name, ".")}
    if algorithm.parameterDefinition("REPORT"):
        parameters["REPORT"] = Path("report.html")
    values = {key: str(value) for key, value in parameters.items()}
    undeclared = OPTIONAL_PACKAGES - set(list_required_packages(Call(algorithm, values, QgsProcessingContext(), Log())))
    if undeclared:
        block_imports(monkeypatch, *undeclared)
        run(name, **parameters)


@pytest.mark.parametrize(
    ("name", "package"),
    [
        ("assess", "jinja2"),
        ("assess", "matplotlib"),
        ("accuracy", "jinja2"),
        ("normalise", "scipy"),
        ("train", "sklearn"),
        ("paper_method", "sklearn"),
    ],
)
def test_install_advice_precedes_the_work(name, package, site, monkeypatch):
    parameters, feedback = {**cases.CASES[name](site), **cases.outputs(name, ".")}, Log()
    block_imports(monkeypatch, package)
    message = refusal(cases.algorithm(name).id(), feedback=feedback, **parameters)
    assert f"needs {PACKAGES[package].name}" in message and "install" in message
    assert (feedback.text, feedback.progress()) == ("", 0)


def test_an_undeclared_import_gives_install_advice(site, monkeypatch):
    monkeypatch.setattr(type(cases.algorithm("terrain")), "execute", lambda *_: __import__("jinja2"))
    block_imports(monkeypatch, "jinja2")
    assert "needs Jinja2" in refusal("terrain", DEM=site.dem)


def test_loading_without_gdal_array_gives_install_advice():
    code = """
import sys
sys.modules["osgeo.gdal_array"] = None
from support import application
application.start()[-1].unload()
print("loaded", flush=True)"""
    process = subprocess.run([sys.executable, "-c", code], cwd=ROOT / "test", capture_output=True, text=True)
    assert "loaded" in process.stdout and "Traceback" not in process.stderr
    assert "gdal_array" in process.stderr and "install" in process.stderr


def test_macos_advice_names_the_bundled_interpreter():
    advice = [format_install_advice("scipy", "darwin", False), laspy_advice("darwin", False)]
    for text in [*advice, distributed_advice("darwin", False)]:
        assert "the python inside QGIS.app/Contents/MacOS" in text
