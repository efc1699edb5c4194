import json
import random
from collections import Counter

import numpy as np
import pytest
from osgeo import gdal

from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.raster import features
from soilloss.algorithms.core.raster.classes import class_areas, code_values
from soilloss.algorithms.core.raster.reader import open_raster
from support.files import NORTH, WEST, band_names, band_tags, box, raster, read, vector
from support.running import refusal, run


def strips(count):
    return [box(10 * index, 0, 10 * index + 10, 10) for index in range(count)]


def burnt(values, geometries=None, **parameters):
    polygons = vector("rock.gpkg", geometries or strips(len(values)), Rock=values)
    grid = raster("grid.tif", np.ones((1, len(values))))
    results = run("categories", INPUT=polygons, FIELD="Rock", REFERENCE=grid, **parameters)
    return np.nan_to_num(read(results["OUTPUT"])[0], nan=-1).tolist(), legend(results["OUTPUT"]), results


def legend(path):
    return json.loads(band_tags(path)["LEGEND"])


def test_text_labels_are_numbered_in_order_whatever_their_case_and_spaces():
    cells, names, results = burnt(["Shale", " shale ", "granite", "Shale", "頁岩"])
    assert cells == [2, 2, 1, 2, 3]
    assert names == {"1": "granite", "2": "Shale", "3": "頁岩"}
    assert band_names(results["OUTPUT"]) == ["rock"]


@pytest.mark.parametrize("values", [[7, 0, 311], [7.0, 0.0, 311.0], ["07", "0.0", " 311"]])
def test_numeric_codes_are_kept_also_as_text(values):
    cells, names, results = burnt(values, NAME="geology")
    assert (cells, list(names), band_names(results["OUTPUT"])) == ([7, 0, 311], ["0", "7", "311"], ["geology"])


def test_codes_too_long_for_float32_stay_apart():
    assert burnt([20_000_001, 20_000_002])[0] == [20_000_001, 20_000_002]


def test_null_values_and_geometries_are_skipped_and_counted():
    cells, names, results = burnt(["a", None, " ", "b"], [*strips(3), None])
    assert (cells, names) == ([1, -1, -1, -1], {"1": "a"})
    assert "1 feature(s) without a geometry" in results.log
    assert "2 feature(s) without a value" in results.log


def test_invalid_and_3d_polygons_are_used():
    x, y = WEST, NORTH
    bow_tie = f"POLYGON(({x} {y},{x + 20} {y - 10},{x + 20} {y},{x} {y - 10},{x} {y}))"
    raised = f"POLYGON Z(({x + 20} {y} 5,{x + 30} {y} 5,{x + 30} {y - 10} 9,{x + 20} {y - 10} 9,{x + 20} {y} 5))"
    assert burnt(["a", "b", "c"], [bow_tie, raised, None])[0] == [1, 1, 2]


def test_polygons_in_another_crs():
    gdal.VectorTranslate("degrees.gpkg", str(vector("utm.gpkg", strips(2), rock=["b", "a"])), dstSRS="EPSG:4326")
    output = run("categories", INPUT="degrees.gpkg", FIELD="rock", REFERENCE=raster("grid.tif", [[1, 1]]))["OUTPUT"]
    assert read(output).tolist() == [[2, 1]]


@pytest.mark.parametrize(
    ("geometry", "field", "cause"),
    [
        (box(900, 0, 990, 10), "rock", "covers no cell"),
        (box(0, 0, 10, 10), None, "Choose the field"),
        (box(0, 0, 10, 10), "stone", "no field 'stone'"),
        (f"POINT({WEST + 5} {NORTH - 5})", "rock", "polygons are expected"),
    ],
)
def test_unusable_polygons(geometry, field, cause):
    polygons = vector("rock.gpkg", [geometry], rock=["a"])
    message = refusal("categories", INPUT=polygons, FIELD=field, REFERENCE=raster("grid.tif", [[1, 1]]))
    assert "rock.gpkg" in message
    assert cause in message


def test_raster_on_a_different_grid_keeps_its_legend_and_gains_no_codes():
    path = raster("soil.tif", np.array([[1, 3], [3, 9]], np.uint8), cell=25)
    dataset = gdal.Open(str(path), gdal.GA_Update)
    palette = gdal.ColorTable()
    palette.SetColorEntry(1, (255, 0, 0, 255))
    dataset.GetRasterBand(1).SetColorTable(palette)
    dataset.GetRasterBand(1).SetCategoryNames(["", "sand", "absent", "clay"])
    del dataset
    output = run("categories", INPUT=path, REFERENCE=raster("grid.tif", np.ones((5, 5))))["OUTPUT"]
    assert set(read(output).flat) == {1, 3, 9}
    assert legend(output) == {"1": "sand", "3": "clay", "9": "9"}
    assert json.loads(band_tags(output)["COLOURS"])["1"] == "#ff0000"


@pytest.mark.parametrize("dtype", [np.float32, np.uint8])
def test_continuous_raster_given_as_classes(dtype):
    path = raster("image.tif", np.random.default_rng(0).uniform(0, 200, (60, 60)).astype(dtype))
    assert "continuous" in refusal("categories", INPUT=path, REFERENCE=path)


def test_hundreds_of_soil_units_are_still_classes():
    path = raster("units.tif", np.arange(400).reshape(20, 20).repeat(4, axis=0).repeat(4, axis=1))
    assert len(legend(run("categories", INPUT=path, REFERENCE=path)["OUTPUT"])) == 400


def test_county_geology_agrees_with_gdal_rasterize(data):
    polygons, grid = data / "nc_wake/geology_county.gpkg", data / "nc_wake/landclass96.tif"
    output = run("categories", INPUT=polygons, FIELD="VALUE", REFERENCE=grid)["OUTPUT"]
    expected = gdal.Translate("gdal.tif", str(grid), outputType=gdal.GDT_Float32)
    gdal.Rasterize(expected, str(polygons), attribute="VALUE")
    assert np.array_equal(read(output), expected.ReadAsArray())


@pytest.mark.parametrize("seed", range(5))
def test_counts_do_not_depend_on_blocks(seed):
    random = np.random.default_rng(seed)
    cells = random.choice([0, 0.01, 7, -2, np.nan], (23, 31))
    cells[:9, :9] = np.nan
    areas = class_areas(Job(block_size=int(random.integers(3, 9))), open_raster(raster("a.tif", cells.tolist())))
    expected = Counter(cells[~np.isnan(cells)].tolist())
    assert {code: area.cells for code, area in areas.items()} == expected
    assert {code: area.hectares * 100 for code, area in areas.items()} == pytest.approx(dict(expected))


@pytest.mark.parametrize("seed", range(5))
def test_coding_does_not_depend_on_feature_order(seed):
    values = random.Random(seed).choices(["Oak", "oak ", "OAK", "Pine", "pine", "7", "", None], k=12)
    forward, backward = code_values(values), code_values(values[::-1])
    assert (forward.codes, forward.legend) == (backward.codes[::-1], backward.legend)


@pytest.mark.parametrize("most_bytes", [0, 100])
def test_polygons_are_rasterised_alike_in_a_file_and_in_memory(monkeypatch, most_bytes):
    monkeypatch.setattr(features, "MOST_BYTES_IN_MEMORY", most_bytes)
    given = {"INPUT": vector("soil.gpkg", [box(0, 0, 20, 10), box(0, 10, 20, 20)], code=[7, -9999]), "FIELD": "code"}
    found = read(run("categories", **given, REFERENCE=raster("grid.tif", np.ones((2, 3))))["OUTPUT"])
    np.testing.assert_array_equal(found, [[7, 7, np.nan], [np.nan] * 3])


@pytest.mark.parametrize("value_column", ["VALUE", "code"])
def test_attribute_table_is_keyed_on_the_cell_value(value_column):
    dataset = gdal.Open(str(raster("cover.tif", np.array([[1, 2]], np.uint8))), gdal.GA_Update)
    table = gdal.RasterAttributeTable()
    for name in ("OID", value_column, "COUNT"):
        table.CreateColumn(name, gdal.GFT_Integer, gdal.GFU_MinMax)
    table.CreateColumn("description", gdal.GFT_String, gdal.GFU_MinMax)
    for row, name in enumerate(["forest", "cropland"]):
        for column, value in enumerate([row, row + 1, 1, name]):
            table.SetValueAsString(row, column, str(value))
    dataset.GetRasterBand(1).SetDefaultRAT(table)
    del dataset
    output = run("categories", INPUT="cover.tif", REFERENCE="cover.tif")["OUTPUT"]
    assert json.loads(band_tags(output)["LEGEND"]) == {"1": "forest", "2": "cropland"}
