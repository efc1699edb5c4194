"""A total covers its study area, and uses the facts that its inputs state."""

import csv
import time
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from support.demo import assess_inputs
from support.files import raster, read
from support.pasting import demo_inputs
from support.running import refusal, run

SHAPE = (200, 200)  # of 100 m cells: 40,000 ha, which lose 420,000 t/yr with these factors and LS = 1
FACTORS = {"R_VALUE": 3500, "K_VALUE": 0.03, "C_VALUE": 0.1}


def write_factor(name, value, valid_row_count=SHAPE[0]):
    cells = np.full(SHAPE, np.nan, np.float32)
    cells[:valid_row_count] = value
    return raster(f"{name}.tif", cells, 100)


def build_inputs(**rasters):
    numbers = {name: value for name, value in FACTORS.items() if name.removesuffix("_VALUE") not in rasters}
    return {"LS": write_factor("ones", 1), **numbers, **rasters}


@pytest.mark.parametrize(("algorithm", "changes"), [("usle", {}), ("scenario", {"NEW_C_VALUE": 0.01})])
@pytest.mark.parametrize(("symbol", "value"), [("K", 0.03), ("R", 3500)])
def test_r_or_k_on_half_of_the_area_is_refused(algorithm, changes, symbol, value):
    message = refusal(algorithm, **build_inputs(**{symbol: write_factor("half", value, 100)}), **changes)
    assert "leave out 50.0 %" in message
    assert "MAX_MISSING_PERCENT" in message


def test_gaps_within_the_limit_are_left_out():
    assert run("usle", **build_inputs(K=write_factor("k", 0.03, 192)))["TOTAL"] == pytest.approx(0.96 * 420_000)
    inputs = build_inputs(K=write_factor("half", 0.03, 100))
    assert run("usle", **inputs, MAX_MISSING_PERCENT=50)["TOTAL"] == pytest.approx(210_000)


@pytest.mark.parametrize("other_c", [np.nan, 0], ids=["outside the watershed", "lake"])
def test_k_may_be_missing_where_no_soil_is_lost(other_c):
    c = np.full(SHAPE, other_c, np.float32)
    c[:100] = 0.1
    inputs = build_inputs(K=write_factor("k", 0.03, 100), C=raster("cover.tif", c, 100))
    assert run("usle", **inputs)["TOTAL"] == pytest.approx(210_000)


def test_p_is_1_where_no_practice_is_mapped():
    cropped = raster("cropped.tif", np.full((40, 400), 0.5, np.float32), 50)
    for practice in (write_factor("tenth", 0.5, 20), cropped):
        assert run("usle", **build_inputs(P=practice))["TOTAL"] == pytest.approx(399_000)


@pytest.mark.parametrize(("symbol", "band_name"), [("LS", "soil_loss"), ("P", "c"), ("LS", "c"), ("C", "ls")])
def test_a_band_that_names_another_quantity_is_refused(symbol, band_name):
    wrong = raster("wrong.tif", np.full(SHAPE, 0.5, np.float32), 100, names=[band_name])
    assert f"has the band '{band_name}', so it is not {symbol}" in refusal("usle", **build_inputs(**{symbol: wrong}))


def test_a_fill_row_matters_only_if_the_map_has_its_class():
    Path("c.csv").write_text("code,name,c\n1,Trees,0.002\n2,Fields,0.25\n0,Background,-999\n")
    result = run("lookup", INPUT=raster("map.tif", np.array([[1, 2]], np.uint8)), TABLE=Path("c.csv"))
    assert read(result["OUTPUT"])[0] == pytest.approx([0.002, 0.25])
    assert "has no C in row 4" in refusal(
        "lookup", INPUT=raster("zero.tif", np.array([[1, 0, 2]], np.uint8)), TABLE=Path("c.csv")
    )


@pytest.mark.parametrize("heading", ["usle_p", "P"])
def test_the_p_column_of_the_table_applies_unless_p_is_given(demo, heading):
    rows = "".join(f"{code},0.1,{0.5 if code == 1 else ''}\n" for code in range(1, 13))
    Path("invest.csv").write_text(f"lucode,usle_c,{heading}\n{rows}")
    inputs = {"DEM": demo / "dem.tif", "LANDCOVER": demo / "landcover.tif", "TABLE": Path("invest.csv")}
    inputs.update(R_VALUE=3500, K_VALUE=0.03)
    unprotected_loss = 10.5 * read(run("lsfactor", DEM=demo / "dem.tif")["OUTPUT"])
    outputs = {
        "usle:Soil loss": Path("model.tif"),
        "ls_factor:LS factor": Path("ls.tif"),
        "look_up_c:Cover factor": Path("c.tif"),
    }
    for changes, practice in (({}, np.where(read(demo / "landcover.tif") == 1, 0.5, 1)), ({"P_VALUE": 0.8}, 0.8)):
        run("assess", **inputs, **changes, SCENES=assess_inputs(demo)["SCENES"][:1], OUTPUT_FOLDER=Path("out"))
        run("Classic RUSLE from a look-up table", **inputs, **changes, **outputs)
        for path in ("out/soil_loss_lookup.tif", "model.tif"):
            np.testing.assert_allclose(read(path), unprotected_loss * practice, rtol=1e-5)


def test_a_clipped_dem_is_the_study_area(demo):
    dem = gdal.Translate("clipped.tif", str(demo / "dem.tif"))
    dem.GetRasterBand(1).WriteArray(np.full((200, 74), np.nan))
    del dem
    inputs = {**assess_inputs(demo), "DEM": "clipped.tif"}
    assert "leave out" not in run("assess", **inputs).log
    update = run("updatecover", **{**demo_inputs(demo), "DEM": "clipped.tif"}, OTHER_SCENE=inputs["SCENES"][1])
    assert update["KEPT_PERCENT"] < 1


def test_missing_hectares_of_the_whole_area_leave_out_its_margin():
    loss = np.full((10, 10), np.nan, np.float32)
    loss[2:8, 3:9] = 1
    loss[4, 4:6] = np.nan
    run("zonalsummary", INPUT=[raster("loss.tif", loss, 100)], SUMMARY=Path("summary.csv"))
    with Path("summary.csv").open(encoding="utf-8-sig") as file:
        row = next(csv.DictReader(file))
    assert (float(row["area_ha"]), float(row["missing_ha"])) == (34, 2)


def test_a_dem_in_degrees_limits_the_work_to_its_overlap_with_the_scene(demo):
    inputs = assess_inputs(demo)
    gdal.Warp("degrees.tif", str(inputs["DEM"]), dstSRS="EPSG:4326", dstNodata=np.nan).FlushCache()
    whole_scene = gdal.Translate("tile.vrt", str(inputs["SCENES"][0]), srcWin=[-5000, -5000, 10_980, 10_980])
    whole_scene.FlushCache()
    run("assess", **{**inputs, "DEM": "degrees.tif", "SCENES": ["tile.vrt"]}, OUTPUT_FOLDER=Path("out"))
    assert read("out/c_lookup.tif").shape == pytest.approx((200, 200), abs=4)


def test_900_million_cells_are_refused_before_any_is_read(demo):
    gdal.Translate("huge.vrt", str(demo / "dem.tif"), width=30_000, height=30_000).FlushCache()
    start = time.process_time()
    assert "at most 200,000,000" in refusal("assess", **{**assess_inputs(demo), "DEM": "huge.vrt"})
    assert time.process_time() - start < 5


def test_a_misspelt_contoured_class_is_refused(demo):
    inputs = {"DEM": demo / "dem.tif", "INPUT": demo / "landcover.tif"}
    assert "'Orchad'" in refusal("pfactor", **inputs, CONTOURED="Grassland, Orchad")
