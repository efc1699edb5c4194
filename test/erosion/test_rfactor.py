"""R from rainfall rasters and from stations."""

import json
from pathlib import Path

import numpy as np
import pytest

from support.files import NORTH, WEST, band_names, band_tags, raster, read, vector
from support.running import refusal, run


def r_of(rain, **options):
    return read(run("rfactor", RAINFALL=[raster("rain.tif", rain)], **options)["OUTPUT"])[0]


def points(*places, **fields):
    return vector("stations.gpkg", [f"POINT({WEST + x} {NORTH - y})" for x, y in places], **fields)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, 23196.55),
        ({"METHOD": "lo"}, 8738.46),
        ({"METHOD": "taiwan_north"}, 10468),
        ({"METHOD": "taiwan_central_mountains"}, 13665),
        ({"METHOD": "power", "POWER_A": 0.5, "POWER_B": 1, "POWER_UNITS": "us"}, 21275),
    ],
)
def test_published_values_at_2500_mm(options, expected):
    assert r_of([[2500]], **options) == pytest.approx([expected], rel=5e-5)


def test_the_branches_meet():
    assert r_of([[850, 850.0001]]) == pytest.approx([2513.69, 2517.51], abs=0.01)
    assert r_of([[[54.99999, 55, 0]]] * 12, METHOD="fournier") == pytest.approx([1212.01, 1204.24, 0], abs=0.01)


def test_monthly_rasters_are_summed_and_a_missing_month_blanks_the_cell():
    months = [raster(f"{month}.tif", [[2500 / 12, np.nan if month == 3 else 9]]) for month in range(12)]
    output = run("rfactor", RAINFALL=months)["OUTPUT"]
    assert read(output)[0] == pytest.approx([23196.55, np.nan], nan_ok=True)
    assert (band_names(output), band_tags(output)["unit"]) == (["r"], "MJ mm/(ha h yr)")
    assert "11 bands" in refusal("rfactor", RAINFALL=months[1:])


def test_mistaken_rainfall_is_refused():
    assert "-99" in refusal("rfactor", RAINFALL=[raster("a.tif", [[900, -99]])])
    assert "mm/day" in refusal("rfactor", RAINFALL=[raster("b.tif", [[3]], unit="mm/day")])
    assert "twelve" in refusal("rfactor", RAINFALL=[raster("c.tif", [[900]])], METHOD="fournier")


@pytest.mark.parametrize(("method", "errors"), [("idw", [1200, 0, -1200]), ("kriging", [1000, 0, -1000])])
def test_stations_are_honoured_and_left_out_in_turn(method, errors):
    stations = points((5, 5), (25, 5), (45, 5), r=[1000.0, 2000.0, 3000.0])
    results = run("rfactor", STATIONS=stations, REFERENCE=raster("dem.tif", [[1] * 5]), INTERPOLATION=method)
    assert read(results["OUTPUT"])[0, ::2] == pytest.approx([1000, 2000, 3000])
    assert results["RMSE"] == pytest.approx(np.sqrt(np.mean(np.square(errors))))


def test_a_field_that_could_be_rain_or_r_is_not_guessed():
    stations = points((0, 0), (900, 900), value=[2500.0, 2500.0])
    assert "CONTENT" in refusal("rfactor", STATIONS=stations, FIELDS=["value"])
    results = run("rfactor", STATIONS=stations, FIELDS=["value"], CONTENT="rainfall", CELL_SIZE=100)
    assert results["MEAN"] == pytest.approx(23196.55)


def test_r_of_a_very_wet_place_goes_into_usle():
    r = run("rfactor", RAINFALL=[raster("rain.tif", [[2500, 6000]])])["OUTPUT"]
    results = run("usle", R=r, K_VALUE=0.01, LS_VALUE=1, C_VALUE=0.1)
    assert read(results["OUTPUT"])[0] == pytest.approx([23.19655, 141.0538])
    assert "wet climate" in results.log
    assert "20,000 mm" in refusal("rfactor", RAINFALL=[raster("tenths.tif", [[900, 20_000]])])


def test_missing_rain_has_no_r_even_for_a_constant_relation():
    rain = raster("rain.tif", np.array([[900, np.nan]], np.float32))
    found = read(run("rfactor", RAINFALL=[rain], METHOD="power", POWER_A=5, POWER_B=0)["OUTPUT"])
    np.testing.assert_array_equal(found, [[5, np.nan]])


def test_validation_without_stations_is_explained():
    assert "needs STATIONS" in run("rfactor", RAINFALL=[raster("rain.tif", [[900]])], VALIDATION="v.csv").log


def test_stations_named_by_a_list_field():
    features = [
        {"type": "Feature", "properties": {"name": [name], "r": r}, "geometry": {"type": "Point", "coordinates": at}}
        for name, r, at in (("a", 900, [15, 45]), ("b", 1000, [15.1, 45]), ("c", 1100, [15, 45.1]))
    ]
    Path("stations.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    run("rfactor", STATIONS=Path("stations.geojson"), CELL_SIZE=1000, VALIDATION=Path("left_out.csv"))
    assert [line.split(",")[0] for line in Path("left_out.csv").read_text().splitlines()[1:]] == [
        "['a']",
        "['b']",
        "['c']",
    ]


@pytest.mark.parametrize("year_count", [3, 12])
def test_rasters_named_for_years_are_averaged(year_count):
    depths = np.linspace(380, 460, year_count).tolist()
    years = [raster(f"rain_{2001 + index}.tif", [[depth]]) for index, depth in enumerate(depths)]
    assert run("rfactor", RAINFALL=years)["MEAN"] == pytest.approx(0.0483 * 420**1.61)
    assert "twelve" in refusal("rfactor", RAINFALL=years, METHOD="fournier")


def test_bands_and_fields_named_for_years_are_averaged():
    names = [f"rain_{year}" for year in range(2001, 2013)]
    expected = pytest.approx(0.0483 * 420**1.61)
    assert run("rfactor", RAINFALL=[raster("rain.tif", [[[420]]] * 12, names=names)])["MEAN"] == expected
    stations = points((0, 0), (900, 900), **{name: [420.0, 420.0] for name in names})
    assert run("rfactor", STATIONS=stations, FIELDS=names, CELL_SIZE=100)["MEAN"] == expected
    assert r_of([[[420]]] * 12, RAINFALL_PERIOD="annual")[0] == expected


def test_months_of_a_water_year_are_summed():
    names = np.arange("2019-10", "2020-10", dtype="M8[M]").astype(str)
    months = [raster(f"rain_{name}.tif", [[100]]) for name in names]
    assert run("rfactor", RAINFALL=months, METHOD="lo")["MEAN"] == pytest.approx(38.46 + 3.48 * 1200)


def test_one_month_of_several_years_needs_rainfall_period():
    januaries = [raster(f"rain_{year}_01.tif", [[100]]) for year in range(2001, 2013)]
    assert "RAINFALL_PERIOD" in refusal("rfactor", RAINFALL=januaries)


@pytest.mark.parametrize("band_count", [1, 12])
@pytest.mark.parametrize(("unit", "depth"), [("m", 1.2), ("mm/day", 1200)])
def test_daily_means_need_rainfall_period(band_count, unit, depth):
    options = {"RAINFALL": [raster("era5.tif", [[[depth / 365.25]]] * band_count, unit=unit)], "METHOD": "lo"}
    assert "RAINFALL_PERIOD" in refusal("rfactor", **options)
    assert run("rfactor", **options, RAINFALL_PERIOD="daily_mean")["MEAN"] == pytest.approx(4214.46)


def test_undeclared_metres_are_refused():
    assert "metres" in refusal("rfactor", RAINFALL=[raster("rain.tif", [[1.2]])])


@pytest.mark.parametrize(("depth", "unit"), [(0, ""), (15, ""), (1, "mm"), (11_000, "")])
def test_desert_and_monsoon_totals_run(depth, unit):
    rain = raster("rain.tif", [[depth]], unit=unit)
    assert run("rfactor", RAINFALL=[rain], METHOD="lo")["MEAN"] == pytest.approx(38.46 + 3.48 * depth)
