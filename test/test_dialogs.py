"""What users meet before a run: the toolbox search, the checks behind the Run button, and the demo project."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from qgis.core import (
    QgsApplication,
    QgsProcessingContext,
    QgsProcessingModelAlgorithm,
    QgsProject,
)
from qgis.gui import QgsProcessingToolboxProxyModel

from soilloss.algorithms.demo_project import write_project
from support import ROOT, cases
from support.demo import assess_inputs
from support.running import run


def search(text):
    """Titles that QGIS's own toolbox filter leaves."""
    model = QgsProcessingToolboxProxyModel(None, QgsApplication.processingRegistry())
    model.setFilterString(text)

    def leaves(parent):
        rows = [model.index(row, 0, parent) for row in range(model.rowCount(parent))]
        return {title for row in rows for title in leaves(row)} if rows else {parent.data()}

    return leaves(model.index(-1, -1))


@pytest.mark.parametrize(
    ("text", "names", "model"),
    [
        ("erosion", "assess usle lsfactor delivery scenario demodata", "Classic RUSLE from a look-up table"),
        ("RUSLE", "assess usle rfactor kfactor lsfactor lookup ndvicover pfactor", "Sediment delivery from land cover"),
        ("NDVI", "assess indices ndvicover", "Paper method, step by step"),
        ("random forest", "assess train predict simulatechange", "Paper method, step by step"),
    ],
)
def test_searching_the_toolbox(text, names, model):
    registry, found = QgsApplication.processingRegistry(), search(text)
    assert {model, *(registry.algorithmById(f"soilloss:{name}").displayName() for name in names.split())} <= found
    assert "Stack rasters" not in found


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"TABLE": None}, "choose a PRESET"),
        ({"PRESET": "nlcd"}, "Both a TABLE and the PRESET"),
        ({"R": None}, "R is missing"),
        ({"K_VALUE": 0.03}, "K is given both"),
        ({"CELLS_PER_CLASS": 50, "MAJORITY_PERCENT": 2}, "Both CELLS_PER_CLASS"),
    ],
)
def test_neither_or_both_is_caught_before_running(demo, changes, words):
    inputs = assess_inputs(demo)
    values = {name: str(value) for name, value in inputs.items()}
    values.update(SCENES=list(map(str, inputs["SCENES"])), OUTPUT_FOLDER="TEMPORARY_OUTPUT")
    algorithm = QgsApplication.processingRegistry().createAlgorithmById("soilloss:assess")
    assert algorithm.checkParameterValues(values, QgsProcessingContext())[0]
    valid, message = algorithm.checkParameterValues({**values, **changes}, QgsProcessingContext())
    assert not valid
    assert words in message


@pytest.mark.parametrize("name", ["classic_rusle", "sediment_delivery"])
def test_a_shipped_model_catches_its_steps_mistakes_before_running(demo, name):
    model = cases.algorithm(name)
    values = {"DEM": str(demo / "dem.tif"), "LANDCOVER": str(demo / "landcover.tif"), "R_VALUE": 9000, "K_VALUE": 0.03}
    values.update({key: str(path) for key, path in cases.outputs(name, ".").items()}, PRESET="nlcd")
    assert model.checkParameterValues(values, QgsProcessingContext()) == (True, "")
    assert "R is missing" in model.checkParameterValues({**values, "R_VALUE": None}, QgsProcessingContext())[1]
    assert "PRESET" in model.checkParameterValues({**values, "PRESET": None}, QgsProcessingContext())[1]


def test_a_saved_model_whose_steps_do_not_mention_the_selection_is_valid():
    Path("mine.model3").write_text(
        (cases.MODELS / "classic_rusle.model3").read_text().replace("SELECTED_ONLY", "OTHER")
    )
    model = QgsProcessingModelAlgorithm()
    assert model.fromFile("mine.model3")
    assert model.validate() == (True, [])


@pytest.mark.parametrize("assessed", [True, False])
def test_the_demo_project_opens_styled_after_a_move(tmp_path, assessed):
    folder = tmp_path / "made"
    run("demodata", SIZE=64, DATES=2, OUTPUT_FOLDER=folder / "inputs")
    if assessed:
        run("assess", **assess_inputs(folder / "inputs"), OUTPUT_FOLDER=folder / "results")
    name = write_project(folder).name
    shutil.move(folder, tmp_path / "moved")
    project = QgsProject()
    assert project.read(str(tmp_path / "moved" / name))
    assert all(layer.isValid() for layer in project.mapLayers().values())
    shown = project.layerTreeRoot().checkedLayers()[-1]
    assert shown.name() == ("Soil loss 2005-07-25" if assessed else "Land-cover map")
    assert shown.renderer().type() == ("singlebandpseudocolor" if assessed else "paletted")


def test_no_field_list_hangs_on_a_layer_that_may_be_a_raster():
    """Choosing a raster there would crash QGIS."""
    for algorithm in QgsApplication.processingRegistry().providerById("soilloss").algorithms():
        for each in algorithm.parameterDefinitions():
            if each.type() == "field":
                parent = algorithm.parameterDefinition(each.parentLayerParameterName())
                assert parent.type() in ("source", "vector"), (algorithm.name(), each.name())


def test_the_field_list_follows_its_layer(demo):
    """In a subprocess, since this one's QgsApplication cannot create widgets."""
    command = [sys.executable, "-X", "faulthandler", "-m", "support.field_widget_check", str(demo)]
    process = subprocess.run(command, cwd=ROOT / "test", capture_output=True, text=True)
    assert "passed" in process.stdout, process.stderr


def test_raster_outputs_are_geotiff_in_the_qgis_3_and_qgis_4_api():
    provider = QgsApplication.processingRegistry().providerById("soilloss")
    assert provider.supportedOutputRasterLayerExtensions() == ["tif", "tiff"]
    assert provider.supportedOutputRasterLayerFormatAndExtensions() == [("GTiff", "tif"), ("GTiff", "tiff")]
