"""What a run may replace, what it must keep, and the rollback when a file cannot be replaced."""

import csv
import errno
import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal, ogr
from qgis.core import (
    QgsProcessingContext,
    QgsProcessingOutputLayerDefinition,
    QgsProject,
    QgsRasterLayer,
    QgsVectorLayer,
)

from support import cases
from support.demo import assess_inputs
from support.files import NORTH, WEST, box, raster, read, vector
from support.running import refusal, run

RESULTS = Path("results")


@pytest.fixture(scope="module")
def assessed_site(tmp_path_factory, qgis_application):
    directory = tmp_path_factory.mktemp("assessed")
    run("demodata", SIZE=64, DATES=1, OUTPUT_FOLDER=directory / "site")
    run("assess", **assess_inputs(directory / "site"), OUTPUT_FOLDER=directory / RESULTS)
    return directory


@pytest.fixture
def assess_parameters(assessed_site):
    """For a rerun with another R, into a copy of the earlier results."""
    shutil.copytree(assessed_site / RESULTS, RESULTS)
    return {**assess_inputs(assessed_site / "site"), "R": None, "R_VALUE": 900, "OUTPUT_FOLDER": RESULTS}


def read_files(directory):
    return {path.name: path.read_bytes() for path in Path(directory).iterdir() if path.is_file()}


def read_layers(path):
    dataset = gdal.OpenEx(str(path), gdal.OF_VECTOR, open_options=["LIST_ALL_TABLES=YES"] * (path.suffix == ".sqlite"))
    layers = map(dataset.GetLayer, range(dataset.GetLayerCount()))
    return {layer.GetName(): [feature.items() for feature in layer] for layer in layers}


def create_zonal_inputs(loss=50):
    zones = vector(f"zones{loss}.gpkg", [box(0, 0, 10, 10), box(10, 0, 20, 10)], name=["=é<", "b"])
    return {"INPUT": [raster(f"loss{loss}.tif", [[1, loss]])], "ZONES": zones, "ZONE_FIELD": "name"}


def lock_file(monkeypatch, locked_path, methods=("rename", "replace")):
    """Make moves from or to `locked_path` fail, as on Windows while another program has it open."""
    for method in methods:

        def move(source, destination, original=getattr(os, method)):  # noqa: B008
            if locked_path.resolve() in (Path(source), Path(destination)):
                raise PermissionError(errno.EACCES, "Access is denied")
            original(source, destination)

        monkeypatch.setattr(os, method, move)


@pytest.mark.parametrize("methods", [("rename", "replace"), ("replace",)], ids=["on backup", "on publication"])
def test_locked_map_leaves_every_output_unchanged(assess_parameters, monkeypatch, methods):
    (RESULTS / "c_lookup.tif.ovr").write_bytes(b"overviews")
    expected = read_files(RESULTS)
    lock_file(monkeypatch, RESULTS / "soil_loss_lookup.tif", methods)
    message = refusal("assess", **assess_parameters)
    assert "soil_loss_lookup.tif cannot be replaced" in message
    assert "open in QGIS" in message
    assert read_files(RESULTS) == expected


def test_locked_file_rolls_back_a_database_update(monkeypatch):
    outputs = {"OUTPUT": Path("out.gpkg"), "SUMMARY": Path("summary.csv")}
    run("zonalsummary", **create_zonal_inputs(), **outputs)
    expected, inputs = read_layers(outputs["OUTPUT"]), create_zonal_inputs(7)
    lock_file(monkeypatch, outputs["SUMMARY"])
    assert "summary.csv cannot be replaced" in refusal("zonalsummary", **inputs, **outputs)
    assert read_layers(outputs["OUTPUT"]) == expected


def test_failed_rollback_keeps_the_backup(monkeypatch):
    dem, output = raster("dem.tif", np.ones((3, 3), np.float32)), Path("out.tif")
    output.write_bytes(b"earlier")
    rename = os.rename

    def rename_only_to_backup(source, destination):
        if Path(destination) == output.resolve():
            raise PermissionError(errno.EACCES, "Access is denied")
        rename(source, destination)

    monkeypatch.setattr(os, "rename", rename_only_to_backup)
    lock_file(monkeypatch, output, ["replace"])
    with pytest.raises(Exception, match="rollback is incomplete"):
        run("stack", INPUT=[dem], OUTPUT=output)
    run("stack", INPUT=[dem])  # removes abandoned staging directories
    assert [path.read_bytes() for path in Path().glob(".soilloss-*/backup/*")] == [b"earlier"]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "sqlite", "gpkg"])
def test_new_layer_joins_the_existing_ones_and_can_be_rerun(suffix):
    path = Path(f"book.{suffix}").absolute()
    gdal.VectorTranslate(str(path), str(vector("plots.gpkg", [box(0, 0, 5, 5)], depth=[1.5])))
    expected_plots = read_layers(path)["plots"]
    for loss in (50, 7):
        outputs = {"OUTPUT": f"{path}|layername=New-Zones", "SUMMARY": path}
        results = run("zonalsummary", **create_zonal_inputs(loss), **outputs)
        layers = read_layers(path)
        assert layers["plots"] == expected_plots
        assert [(row["zone"], row["mean_loss_t_ha_yr"]) for row in layers["New-Zones"]] == [("=é<", 1), ("b", loss)]
        assert [QgsVectorLayer(results[name]).featureCount() for name in outputs] == [2, 3]


@pytest.mark.parametrize("suffix", ["xlsx", "ods", "sqlite"])
def test_two_outputs_share_a_new_file(suffix):
    path = Path(f"book.{suffix}").absolute()
    run("zonalsummary", **create_zonal_inputs(), OUTPUT=f"{path}|layername=a", SUMMARY=f"{path}|layername=b")
    assert [len(read_layers(path)[name]) for name in "ab"] == [2, 3]


def test_plain_sqlite_database_keeps_its_tables():
    path = Path("notes.sqlite").absolute()
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept');")
    run("zonalsummary", **create_zonal_inputs(), OUTPUT=f"{path}|layername=a", SUMMARY=f"{path}|layername=b")
    layers = read_layers(path)
    assert (layers["notes"], len(layers["a"]), len(layers["b"])) == ([{"text": "kept"}], 2, 3)


@pytest.mark.parametrize(
    ("suffix", "member", "value", "formula"),
    [
        ("xlsx", "xl/worksheets/sheet1.xml", b"<v>1.5</v>", b"<f>3/2</f><v>1.5</v>"),
        ("ods", "content.xml", b'office:value="1.5', b'table:formula="of:=3/2" office:value="1.5'),
    ],
)
def test_other_sheets_keep_their_formulas(suffix, member, value, formula):
    path = Path(f"book.{suffix}").absolute()
    gdal.VectorTranslate(f"plain.{suffix}", str(vector("plots.gpkg", [None], depth=[1.5])))
    with zipfile.ZipFile(f"plain.{suffix}") as source, zipfile.ZipFile(path, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(value, formula))
    run("zonalsummary", **create_zonal_inputs(), SUMMARY=f"{path}|layername=new")
    with zipfile.ZipFile(path) as archive:
        assert formula in archive.read(member)


def test_layer_is_not_written_over_a_gml_file_with_other_layers():
    inputs, path = create_zonal_inputs(), Path("out.gml").absolute()
    run("zonalsummary", **inputs, OUTPUT=f"{path}|layername=a")
    assert "would drop its other layers: a" in refusal("zonalsummary", **inputs, OUTPUT=f"{path}|layername=b")


def test_shapefile_index_is_removed_with_its_shapefile():
    far_zone = vector("far.gpkg", [box(900 + 10 * index, 0, 910 + 10 * index, 10) for index in range(20)])
    gdal.VectorTranslate("out.shp", str(far_zone), layerCreationOptions=["SPATIAL_INDEX=YES"])
    assert Path("out.qix").exists()
    Path("out.qml").write_text("<qgis/>")
    run("zonalsummary", **create_zonal_inputs(), OUTPUT=Path("out.shp"))
    dataset = ogr.Open("out.shp")
    dataset.GetLayer(0).SetSpatialFilterRect(WEST + 12, NORTH - 8, WEST + 18, NORTH - 2)
    assert [feature["zone"] for feature in dataset.GetLayer(0)] == ["b"]
    assert not Path("out.qix").exists()
    assert Path("out.qml").exists()


def test_suffix_that_qgis_would_extend_is_refused():
    assert "ends in .dbf" in refusal("zonalsummary", **create_zonal_inputs(), OUTPUT=Path("out.dbf"))


def test_attribute_table_of_an_input_shapefile_is_not_replaced():
    inputs = create_zonal_inputs()
    gdal.VectorTranslate("zones.shp", str(inputs["ZONES"]))
    assert "also an input" in refusal(
        "zonalsummary", **inputs | {"ZONES": Path("zones.shp")}, SUMMARY=Path("zones.dbf")
    )


@pytest.mark.parametrize("name", ["dem.tif", "roads.gpkg", "c_table.csv", "README.txt", "truth/c_2004-10-12.tif"])
def test_demodata_does_not_replace_a_users_file(name):
    path = Path("site", name)
    path.parent.mkdir(parents=True)
    create = {".tif": lambda: raster(path, [[1]]), ".gpkg": lambda: vector(path, [box(0, 0, 1, 1)])}
    create.get(path.suffix, lambda: path.write_text("code,name,c\n1,Forest,0.5\n"))()
    expected = path.read_bytes()
    message = refusal("demodata", SIZE=32, DATES=1, OUTPUT_FOLDER=Path("site"))
    assert path.name in message
    assert "OUTPUT_FOLDER" in message
    assert path.read_bytes() == expected


@pytest.mark.parametrize("name", ["summary.csv", "report.html", "c_2004-10-12.tif"])
def test_assess_does_not_replace_a_users_file(assess_parameters, name):
    if name.endswith(".tif"):
        raster(RESULTS / name, [[1]])
    else:
        (RESULTS / name).write_text("date,zone,visits\n2020,north,3\n")
    expected = read_files(RESULTS)
    assert f"{name} already exists" in refusal("assess", **assess_parameters)
    assert read_files(RESULTS) == expected


def test_assess_replaces_the_results_of_version_0_2(assess_parameters):
    summary = RESULTS / "summary.csv"
    summary.write_bytes(b"date,zone,area_ha,mean_c,mean_loss_t_ha_yr,total_loss_t_yr\r\nlookup,all,1,1,1,1\r\n")
    (RESULTS / "notes.txt").write_text("kept")
    shutil.rmtree(RESULTS / ".stages")
    run("assess", **assess_parameters)
    assert "observed_percent" in summary.read_text()
    assert (RESULTS / "notes.txt").read_text() == "kept"


@pytest.fixture
def model():
    return cases.algorithm("sediment_delivery")


def find_output(model, parameter_type):
    return next(item.name() for item in model.destinationParameterDefinitions() if item.type() == parameter_type)


def create_model_inputs(model):
    Path("c.csv").write_text("code,c\n1,0.1\n")
    return {
        "DEM": raster("dem.tif", 100 + np.arange(36, dtype=np.float32).reshape(6, 6) / 10),
        "LANDCOVER": raster("cover.tif", np.ones((6, 6), np.uint8)),
        "TABLE": Path("c.csv"),
        "R_VALUE": 3500,
        "K_VALUE": 0.03,
        **cases.outputs("sediment_delivery", RESULTS),
    }


@pytest.mark.parametrize(("input_name", "output_type"), [("DEM", "rasterDestination"), ("TABLE", "sink")])
def test_model_does_not_replace_its_input(model, input_name, output_type):
    inputs = create_model_inputs(model)
    expected = inputs[input_name].read_bytes()
    assert "also an input" in refusal(model.id(), **inputs | {find_output(model, output_type): inputs[input_name]})
    assert inputs[input_name].read_bytes() == expected


def test_model_does_not_replace_the_layer_of_an_earlier_step(model):
    inputs = create_model_inputs(model)
    cover = vector("cover.gpkg", [box(0, 0, 60, 60)], code=[1])
    inputs |= {"LANDCOVER": cover, "LANDCOVER_FIELD": "code", find_output(model, "sink"): cover}
    assert "layer 'cover', is also an input" in refusal(model.id(), **inputs)


def test_model_publishes_nothing_if_a_later_step_fails(model):
    inputs = create_model_inputs(model)
    run(model.id(), **inputs)
    expected = read_files(RESULTS)
    refusal(model.id(), **inputs | {"R_VALUE": 900, find_output(model, "sink"): Path("table.unknown")})
    assert read_files(RESULTS) == expected


@pytest.mark.parametrize("table_name", ["zones.gpkg", "new.gpkg", "book.xlsx"])
def test_model_outputs_load_styled_from_their_destinations(model, table_name):
    context, project, inputs = QgsProcessingContext(), QgsProject(), create_model_inputs(model)
    context.setProject(project)
    gdal.VectorTranslate("book.xlsx", str(vector("plots.gpkg", [None], depth=[1.5])))
    vector("zones.gpkg", [box(0, 0, 60, 60)])
    raster_path, table_path = Path("loss.tif").absolute(), Path(table_name).absolute()
    other_layers = set(read_layers(table_path)) if table_path.exists() else set()
    addresses = {
        find_output(model, "rasterDestination"): str(raster_path),
        find_output(model, "sink"): f"{table_path}|layername=totals",
    }
    outputs = {name: QgsProcessingOutputLayerDefinition(address, project) for name, address in addresses.items()}
    results = run(model.id(), context=context, **inputs | outputs)
    assert {name: results[name] for name in addresses} == addresses
    assert set(context.layersToLoadOnCompletion()) == set(addresses.values())
    assert set(read_layers(table_path)) == {*other_layers, "totals"}
    layer = QgsRasterLayer(str(raster_path))
    context.layerToLoadOnCompletionDetails(str(raster_path)).postProcessor().postProcessLayer(layer, context, None)
    assert layer.renderer().type() == "singlebandpseudocolor"


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_template_keeps_the_values_of_a_filled_table(delimiter):
    table, cover = Path("c.csv"), raster("cover.tif", [[1, 1, 3]])
    lines = ["# Survey", "code,name,cells,area_ha,c,note", "1,Forêt,9,0.09,0.002,-5", "2,Crops,1,0.01,0.25,", ""]
    table.write_text("\n".join(lines).replace(",", delimiter), encoding="utf-8")
    run("lookuptemplate", INPUT=cover, FACTOR="p", OUTPUT=table)
    assert read_rows(table) == [
        ["# Survey"],
        ["code", "name", "cells", "area_ha", "c", "note", "p"],
        ["1", "Forêt", "2", "0.02", "0.002", "-5", ""],
        ["2", "Crops", "0", "0", "0.25", "", ""],
        ["3", "", "1", "0.01", "", "", ""],
    ]
    c_factor = read(run("lookup", INPUT=raster("old.tif", [[1, 2]]), TABLE=table)["OUTPUT"])
    assert c_factor[0] == pytest.approx([0.002, 0.25])


def test_template_refuses_a_table_that_it_cannot_match(assessed_site):
    table, cover = Path("c.csv"), assessed_site / "site" / "landcover.tif"
    for text, cause in (("plot,depth\n1,5\n", "no column 'code'"), ("code,name,c\n1,Glacier,0\n", "'Glacier'")):
        table.write_text(text)
        assert cause in refusal("lookuptemplate", INPUT=cover, OUTPUT=table)
        assert table.read_text() == text
