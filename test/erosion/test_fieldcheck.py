from pathlib import Path

import pytest
from pytest import approx

from support.files import NORTH, WEST, box, raster, vector
from support.pages import page_row, page_text
from support.running import refusal, run


def pins(values, cells=(10, 20, 60, -1), **fields):
    points = [f"POINT({WEST + 5 + 10 * index} {NORTH - 5})" for index in range(len(values))]
    loss = raster("loss.tif", [cells], nodata=-1, unit="t/ha/yr")
    return {"INPUT": loss, "SAMPLES": vector("pins.gpkg", points, loss=values, **fields), "FIELD": "loss"}


def test_the_papers_mean_depth():
    # The paper prints 90.6 t/ha/yr for a depth that it rounds to 6.5 mm/yr.
    results = run("fieldcheck", **pins([6.5]))
    assert results["MEASURED"] == approx(91) and results["BIAS"] == approx(-81)
    assert results["R"] is None and results["NSE"] is None


def test_bias_and_errors():
    results = run("fieldcheck", **pins([10, 30, 20]), UNITS="t/ha/yr")
    expected = {"COUNT": 3, "BIAS": 10, "MAE": 50 / 3, "RMSE": (1700 / 3) ** 0.5, "NSE": -7.5, "R": 100 / 280_000**0.5}
    assert {name: results[name] for name in expected} == approx(expected)
    # Student's t is 4.3027 for two degrees of freedom, and the errors' variance is 700.
    assert "-55.7 to 75.7" in page_text(results["REPORT"])


def test_sites_without_a_reading_or_off_the_map_are_listed_and_not_zero():
    sites = pins(["1,5", "", "2", "2", "2"], name=["<b>", "b", "=1+1", "d", "e"], density=[1.0, 1.0, None, 1.0, 1.0])
    results = run("fieldcheck", **sites, NAME_FIELD="name", DENSITY_FIELD="density", SITES=Path("sites.csv"))
    assert results["COUNT"] == 2 and "left out 3" in results.log
    assert page_row(results["REPORT"], "<b>")[:3] == ["15.0", "10.0", "-5.00"]
    assert Path("sites.csv").read_text().splitlines()[2:5] == [
        "b,,20,,no measurement",
        "'=1+1,28,60,32,",
        "d,20,,,no value on the map",
    ]


def test_plots_that_overlap_or_are_smaller_than_a_cell():
    plots = vector("plots.gpkg", [box(1, 1, 2, 2), box(0, 0, 15, 10), box(90, 0, 99, 9)], loss=[1.0, 2.0, 3.0])
    results = run("fieldcheck", INPUT=raster("a.tif", [[10, 40]]), SAMPLES=plots, FIELD="loss", UNITS="kg/m2/yr")
    assert results["COUNT"] == 2 and results["RMSE"] == approx(0, abs=1e-4)


@pytest.mark.parametrize(
    ("values", "fields", "options", "words"),
    [
        (["5 mm"], {}, {}, "'5 mm' is not a number"),
        ([-9999], {}, {}, "has no measurement"),
        ([-5000], {}, {}, "-5000"),
        ([5], {"density": [1400]}, {"DENSITY_FIELD": "density"}, "kg/m3"),
        ([None, None, None, 5], {}, {}, "No measured site"),
    ],
)
def test_wrong_measurements(values, fields, options, words):
    assert words in refusal("fieldcheck", **pins(values, **fields), **options)


def test_a_map_of_something_else():
    assert "'m'" in refusal("fieldcheck", **{**pins([5]), "INPUT": raster("dem.tif", [[1]], unit="m")})


def write_named_field(name, values):
    return {**pins(values, **{name: values}), "FIELD": name}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("loss_t_ha_yr", 5),
        ("Loss (Mg ha⁻¹ yr⁻¹)", 5),
        ("loss_tha", 5),
        ("loss (kg/m²/yr)", 50),
        ("loss_kg_ha", 0.005),
        ("g_m2_yr", 0.05),
        ("t_km2_yr", 0.05),
        ("tons_per_acre", 5 * 0.90718474 / 0.40468564),
        ("depth_cm", 700),
        ("depth_mm_yr", 70),
        ("summary", 70),
    ],
)
def test_the_field_name_declares_the_unit(name, expected):
    assert run("fieldcheck", **write_named_field(name, [5]))["MEASURED"] == approx(expected, rel=1e-4)


def test_units_that_contradict_the_field_name_are_refused():
    assert "Clear UNITS" in refusal("fieldcheck", **write_named_field("loss_t_ha_yr", [5]), UNITS="mm/yr")


@pytest.mark.parametrize("code", [-9999, -999, 9999])
def test_a_fill_code_is_a_missing_measurement(code):
    results = run("fieldcheck", **pins([4, code, 6]), UNITS="t/ha/yr")
    assert (results["COUNT"], results["MEASURED"]) == (2, 5)
