from pathlib import Path

import numpy as np
import pytest

from support.files import NORTH, WEST, box, raster, read, vector
from support.running import refusal, run

REGRESSION = {"LEARNER": "random_forest_regression", "TREES": 10}
RED = np.linspace(0, 1, 40)
HEIGHT = 10 + 12 * RED


def write_table(**columns):
    rows = [",".join(map(str, row)) for row in zip(*columns.values())]
    Path("table.csv").write_text("\n".join([",".join(columns), *rows]))
    return Path("table.csv")


def insert_fill_code(values, code):
    return [code if index % 10 == 5 else value for index, value in enumerate(np.asarray(values).tolist())]


def train_and_predict(**parameters):
    predictors = [raster("red.tif", RED[None], names=["red"])]
    sources = {} if "TABLE" in parameters else {"PREDICTORS": predictors}
    model = run("train", **parameters, **sources)["MODEL"]
    return read(run("predict", MODEL=model, PREDICTORS=predictors)["OUTPUT"])[0]


def write_samples(kind, values):
    points = [f"POINT({WEST + 5 + 10 * index} {NORTH - 5})" for index in range(40)]
    polygons = [box(10 * index, 0, 10 * index + 10, 10) for index in range(40)]
    return vector("samples.gpkg", points if kind == "points" else polygons, target=values)


@pytest.mark.parametrize("code", [-9999, "-9999.0", -999, -32768, -3.4028235e38, -99, 9999])
def test_a_fill_code_in_the_target_column_is_missing(code):
    table = write_table(red=RED, height=insert_fill_code(HEIGHT, code))
    assert train_and_predict(TABLE=table, FIELD="height", **REGRESSION) == pytest.approx(HEIGHT, abs=1.5)


def test_rows_with_a_fill_code_in_a_predictor_are_skipped():
    table = write_table(red=insert_fill_code(RED, -9999), height=HEIGHT)
    assert "skipped 4 row(s)" in run("train", TABLE=table, FIELD="height", **REGRESSION).log


@pytest.mark.parametrize("values", [[*range(960, 1000)], [*range(-99, -59)]])
def test_a_code_within_the_range_of_its_column_is_data(values):
    assert "skipped" not in run("train", TABLE=write_table(red=RED, height=values), FIELD="height", **REGRESSION).log


@pytest.mark.parametrize("kind", ["points", "polygons"])
def test_a_fill_code_in_an_attribute_is_missing(kind):
    samples = write_samples(kind, insert_fill_code(HEIGHT, -9999.0))
    assert train_and_predict(SAMPLES=samples, FIELD="target", **REGRESSION) == pytest.approx(HEIGHT, abs=1.5)


@pytest.mark.parametrize("kind", ["points", "polygons", "table"])
def test_a_fill_code_is_not_a_class_but_zero_is(kind):
    classes = insert_fill_code((RED > 0.5).astype(int), -999)
    source = {"TABLE": write_table(red=RED, target=classes)} if kind == "table" else {}
    source = source or {"SAMPLES": write_samples(kind, classes)}
    assert set(train_and_predict(**source, FIELD="target", TREES=10)) == {0, 1}


@pytest.mark.parametrize("column", ["red", "oak", "height"])
def test_a_fill_code_in_a_plot_table_is_missing(column):
    columns = {"id": range(40), "red": RED, "oak": 1 + 9 * RED, "fir": 10 - 9 * RED, "height": HEIGHT}
    plots = write_table(**{**columns, column: insert_fill_code(columns[column], -9999)})
    results = run(
        "gnn",
        PLOTS=plots,
        ID_FIELD="id",
        RESPONSE_FIELDS=["oak", "fir"],
        ATTRIBUTE_FIELDS=["height"],
        PREDICTORS=[raster("red.tif", RED[None], names=["red"])],
        ATTRIBUTES=Path("attributes.tif"),
    )
    assert np.nanmean(read(results["ATTRIBUTES"], "height")) == pytest.approx(16, abs=0.2)
    assert ("left out 4 plot(s)" in results.log) == (column != "height")


def test_a_column_of_fill_codes_only_is_refused():
    table = write_table(red=RED, height=[-9999] * 40)
    assert "no complete row" in refusal("train", TABLE=table, FIELD="height", **REGRESSION)
