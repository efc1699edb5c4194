import numpy as np
import pytest
from osgeo import gdal

from support.files import NORTH, WEST, band_names, band_tags, raster, read
from support.running import refusal, run

# 5000 x 0.04 x 2 x 0.25 = 100 t/ha/yr
NUMBERS = {"R": 5000, "K": 0.04, "LS": 2, "C": 0.25}


def inputs(**changes):
    """Numbers for the factors that are not given, with LS as a raster of 6 x 6 cells."""
    given = {f"{symbol}_VALUE": value for symbol, value in NUMBERS.items() if symbol not in changes}
    if "LS" not in changes and "LS_VALUE" not in changes:
        given["LS"] = raster("uniform_ls.tif", np.full((6, 6), given.pop("LS_VALUE"), np.float32))
    return {**given, **changes}


def test_one_10_m_cell_at_100_tonnes_a_hectare_loses_1_tonne():
    results = run("usle", **inputs(LS=raster("ls.tif", [[2]])))
    assert (read(results["OUTPUT"]).item(), results["MEAN"], results["TOTAL"]) == pytest.approx((100, 100, 1))


def test_numbers_fill_the_grid_as_rasters_do():
    rasters = {
        symbol: raster(f"{symbol}.tif", np.full((6, 6), value)) for symbol, value in {**NUMBERS, "P": 0.5}.items()
    }
    for given in (inputs(P_VALUE=0.5), rasters):
        assert read(run("usle", **given)["OUTPUT"]) == pytest.approx(np.full((6, 6), 50))


def test_the_result_describes_itself_and_takes_the_date_of_c():
    c = raster("c.tif", np.full((2, 6, 6), [[[0.9]], [[0.25]]]), names=["confidence", "c"], tags={"DATE": "2004-08-30"})
    results = run("usle", **inputs(C=c))
    tags = band_tags(results["OUTPUT"])
    assert (band_names(results["OUTPUT"]), tags["unit"], tags["DATE"]) == (["soil_loss"], "t/ha/yr", "2004-08-30")
    assert "R x K x LS x C x P" in tags["FORMULA"]
    assert results["MEAN"] == pytest.approx(100)


@pytest.mark.parametrize(
    ("cell", "origin", "crs"),
    [(10 / 0.3048, (636_000, 849_000), "EPSG:2994"), (20, (0, 8_399_738), "EPSG:3857")],
    ids=["feet", "Web Mercator at 60 north"],
)
def test_the_same_ground_in_other_map_units_loses_the_same_tonnes(cell, origin, crs):
    ls = raster("ls.tif", np.full((10, 10), 2.0), cell, origin, crs)
    # The ellipsoid makes Web Mercator's cells 0.34 % larger there than the sphere does.
    assert run("usle", **inputs(LS=ls))["TOTAL"] == pytest.approx(100, rel=0.004)


def test_mean_in_degrees_is_weighted_by_area():
    ls = raster("ls.tif", np.repeat([[2.0], [0.0]], 300, axis=0), 0.1, (0, 60), "EPSG:4326")
    northern_share = 1 - np.sin(np.radians(30)) / np.sin(np.radians(60))
    assert run("usle", **inputs(LS=ls))["MEAN"] == pytest.approx(100 * northern_share, rel=0.005)


def test_us_customary_units():
    # 100 x 0.3 x 2 x 0.25 = 15 short tons an acre, each 0.90718474 t on 0.40468564 ha.
    for k in ({"K_VALUE": 0.3}, {"K": raster("k.tif", np.full((6, 6), 0.3))}):
        results = run("usle", **inputs(R_VALUE=100, R_UNITS="us", K_UNITS="us", **k))
        assert results["MEAN"] == pytest.approx(15 * 0.90718474 / 0.40468564, rel=2e-4)
        assert "unusual" not in results.log


def test_k_in_us_units_declared_as_si():
    for k in ({"K_VALUE": 0.3}, {"K": raster("k.tif", np.full((6, 6), 0.3))}):
        message = refusal("usle", **inputs(**k))
        assert all(words in message for words in ("0.3", "No soil is that erodible", "US customary", "K_UNITS"))


def test_r_in_si_declared_as_us():
    assert "set R_UNITS to 'si'" in refusal("usle", **inputs(R_VALUE=12_000, R_UNITS="us"))


def test_units_that_contradict_the_raster():
    k = raster("k.tif", np.full((6, 6), 0.04), unit="t ha h/(ha MJ mm)")
    assert "Set K_UNITS to 'si'" in refusal("usle", **inputs(K=k, K_UNITS="us"))


@pytest.mark.parametrize(
    ("given", "warning"),
    [
        ({"K_UNITS": "us"}, "low for K"),
        ({"K_VALUE": 0.12}, "high for K"),
        ({"R_VALUE": 60}, "low for R"),
        ({"R_UNITS": "us"}, "high for R"),
    ],
)
def test_possible_but_unlikely_units_are_pointed_out(given, warning):
    assert warning in run("usle", **inputs(**given)).log


@pytest.mark.parametrize(
    ("symbol", "value", "allowed"),
    [
        ("C", 5, "between 0 and 1."),
        ("C", -0.1, "between 0 and 1."),
        ("P", 1.2, "between 0 and 1."),
        ("R", -1, "between 0 and"),
        ("K", -0.02, "between 0 and"),
        ("LS", -3, "0 or more"),
    ],
)
def test_factor_out_of_range(symbol, value, allowed):
    cells = np.full((6, 6), NUMBERS.get(symbol, 1), np.float32)
    cells[4, 2] = value
    as_number = {f"{symbol}_VALUE": value, **({"C": raster("c.tif", [[0.1]])} if symbol == "LS" else {})}
    for given, name in (({symbol: raster("bad.tif", cells)}, f"{symbol} 'bad.tif'"), (as_number, f"{symbol}_VALUE")):
        message = refusal("usle", **inputs(**given))
        assert f"{name} has the value {value}," in message
        assert allowed in message


def test_a_wrong_cell_is_not_hidden_by_averaging():
    cells = np.full((30, 30), 0.1)
    cells[7, 7] = 5
    assert "value 5" in refusal("usle", **inputs(C=raster("c.tif", cells, cell=2)))


def test_zero_is_a_value_and_rounding_is_forgiven():
    results = run("usle", **inputs(LS=raster("ls.tif", [[2, 2]]), C=raster("c.tif", [[0, 1.0000001]])))
    assert read(results["OUTPUT"]).tolist() == [[0, 400]]
    assert run("usle", **inputs(P_VALUE=0))["TOTAL"] == 0


def test_a_factor_given_twice_or_not_at_all():
    assert "both" in refusal("usle", **inputs(K=raster("k.tif", [[0.03]]), K_VALUE=0.04))
    assert "K is missing" in refusal("usle", **inputs(K_VALUE=None))
    assert "at least one as a raster" in refusal("usle", **inputs(LS_VALUE=2))


@pytest.mark.parametrize(("fill", "nodata"), [(0, 0), (255, 255), (np.nan, None), (-3.4e38, None), (-9999, None)])
def test_k_missing_on_one_row_blanks_only_that_row(fill, nodata):
    k = np.full((6, 6), 0.04, np.float32)
    k[3] = fill
    results = run("usle", **inputs(K=raster("k.tif", k, nodata=nodata)), MAX_MISSING_PERCENT=20)
    assert np.isnan(read(results["OUTPUT"])).sum(axis=1).tolist() == [0, 0, 0, 6, 0, 0]
    assert (results["MEAN"], results["TOTAL"]) == pytest.approx((100, 30))


def test_no_valid_cell_left_names_the_input():
    assert "K 'k.tif'" in refusal("usle", **inputs(K=raster("k.tif", np.full((3, 3), np.nan), cell=20)))
    ls, c = raster("ls.tif", [[2, np.nan]]), raster("c.tif", [[np.nan, 0.1]])
    assert "C 'c.tif' has no data in any cell that is valid in LS" in refusal("usle", **inputs(LS=ls, C=c))


def test_raster_elsewhere_or_without_crs():
    assert "'far.tif' does not overlap" in refusal("usle", **inputs(C=raster("far.tif", [[0.1]], origin=(WEST, 4e6))))
    assert "'lost.tif' has no CRS" in refusal("usle", **inputs(C=raster("lost.tif", [[0.1]], crs=None)))


def test_the_grid_is_that_of_ls_or_else_c_or_else_the_finest():
    cells = {"R": 30, "K": 5, "LS": 20, "C": 15}
    rasters = {s: raster(f"{s}.tif", np.full((60 // size,) * 2, float(NUMBERS[s])), size) for s, size in cells.items()}
    numbers = {}
    for symbol in ("LS", "C", "K"):
        assert gdal.Open(run("usle", **rasters, **numbers)["OUTPUT"]).GetGeoTransform()[1] == cells[symbol]
        numbers[f"{symbol}_VALUE"] = NUMBERS[symbol]
        del rasters[symbol]


@pytest.mark.parametrize("count", [2, 5, 7, 8, 13, 60, 171])
def test_c_on_another_grid_keeps_its_mean_and_its_range(count):
    c = np.random.default_rng(count).choice([0, 0.01, 1], (count, count), p=[0.3, 0.5, 0.2])
    results = run("usle", **inputs(C=raster("c.tif", c, cell=60 / count)))
    assert results["MEAN"] == pytest.approx(400 * c.mean(), rel=1e-5)
    assert 0 <= read(results["OUTPUT"]).min() <= read(results["OUTPUT"]).max() <= 400


def test_coarse_c_is_not_smeared_into_water():
    c = raster("c.tif", [[0, 1, np.nan]], cell=(25, 60), origin=(WEST - 2, NORTH))
    assert read(run("usle", **inputs(C=c))["OUTPUT"])[0] == pytest.approx([0, 0, 280, 400, 400, np.nan], nan_ok=True)


def test_c_in_another_crs_keeps_its_mean():
    stripes = np.tile([0, 0, 0, 1.0], (400, 100))
    c = raster("c.tif", stripes, 0.0001, (14.99, 45.16), "EPSG:4326")
    results = run("usle", **inputs(LS=raster("ls.tif", np.full((60, 60), 2.0), 30), C=c))
    assert results["MEAN"] == pytest.approx(100, rel=0.02)


def test_stored_result_of_rphosfate(data):
    folder = data / "hoal_rphosfate"
    dataset = gdal.Translate("ls.tif", str(folder / "Intermediate/LFa.tif"))
    dataset.GetRasterBand(1).WriteArray(read(folder / "Intermediate/LFa.tif") * read(folder / "Intermediate/SFa.tif"))
    del dataset
    # Its R of 100 and K of 0.4 are in N/h and t h/(ha N); 1 N/h is 10 MJ mm/(ha h).
    results = run("usle", R_VALUE=1000, K_VALUE=0.04, LS="ls.tif", C=folder / "Input/CFa.tif")
    tonnes = read(folder / "Result/ero.tif")
    assert read(results["OUTPUT"]) == pytest.approx(100 * tonnes, rel=1e-5, nan_ok=True)
    assert results["TOTAL"] == pytest.approx(np.nansum(tonnes), rel=1e-3)
