import csv

import numpy as np
import pytest
from pytest import approx

from support.files import band_names, band_tags, box, raster, read, vector
from support.running import refusal, run

LOAM = 0.032248  # EPIC in SI units for 40 % sand, 40 % silt, 20 % clay and 2 % carbon
SOILGRIDS = {"TEXTURE_UNITS": "g/kg", "CARBON_UNITS": "dg/kg"}


def soil(sand=40, silt=40, clay=20, carbon=2, **options):
    values = {"SAND": sand, "SILT": silt, "CLAY": clay, "CARBON": carbon}
    cells = np.broadcast_arrays(*(np.atleast_2d(value).astype(np.float32) for value in values.values()))
    return {name: raster(f"{name}.tif", part.copy(), **options) for name, part in zip(values, cells)}


def k(**parameters):
    return read(run("kfactor", **parameters)["OUTPUT"])


def test_epic_check_value_with_only_the_four_rasters():
    results = run("kfactor", **soil())
    assert results["MEAN"] == approx(LOAM, abs=1e-6)
    assert results["MEAN"] / 0.1317 == approx(0.244860, abs=1e-6)
    tags = band_tags(results["OUTPUT"])
    assert band_names(results["OUTPUT"]) == ["k"] and tags["unit"] == "t ha h/(ha MJ mm)" and "EPIC" in tags["FORMULA"]


@pytest.mark.parametrize(("carbon", "matter"), [(2.8, True), (2.8 / 1.72, False)])
def test_nomograph_check_value(carbon, matter):
    options = {"VERY_FINE_SAND_VALUE": 5, "PERMEABILITY_VALUE": 4, "ORGANIC_MATTER": matter}
    found = k(**soil(10, 60, 30, carbon), METHOD="nomograph", **options)
    assert found == approx(0.040939, abs=1e-6)
    assert found / 0.1317 == approx(0.310851, abs=1e-6)


def test_nomograph_without_measured_very_fine_sand():
    expected = 0.1317 * 2.1e-4 * ((40 + 19.68) * 80) ** 1.14 * (12 - 3.44) / 100
    assert k(**soil(), METHOD="nomograph") == approx(expected, rel=1e-5)


@pytest.mark.parametrize("method", ["epic", "nomograph"])
def test_k_is_continuous_across_the_caps(method):
    silt = np.linspace(40, 90, 2001)
    assert np.abs(np.diff(k(**soil(90 - silt, silt, 10, np.linspace(1, 4, 2001)), METHOD=method))).max() < 1e-4


@pytest.mark.parametrize("method", ["epic", "nomograph"])
def test_every_texture_gives_a_k_that_usle_accepts(method):
    generator = np.random.default_rng(0)
    parts = 100 * np.vstack([np.eye(3), generator.dirichlet([0.5] * 3, 997)]).T
    classes = {
        name: raster(f"{name}.tif", generator.integers(1, top + 1, (1, 1000)))
        for name, top in (("STRUCTURE", 4), ("PERMEABILITY", 6))
    }
    found = k(**soil(*parts, generator.uniform(0, 8, 1000)), METHOD=method, **classes)
    assert ((found >= 0) & (found < 0.14)).all()


def test_fractions():
    found = k(**soil(0.4, 0.4, 0.2, 0.02), TEXTURE_UNITS="fraction", CARBON_UNITS="fraction")
    assert found == approx(LOAM, abs=1e-6)


def test_soilgrids_zeros_over_water_are_missing_and_never_blended():
    land = np.array([[1, 0, 1]] * 3)
    layers = soil(400 * land, 400 * land, 200 * land, 200 * land, cell=250)
    found = k(**layers, **SOILGRIDS, REFERENCE=raster("dem.tif", np.zeros((25, 25)), cell=30))
    assert np.isnan(found[:, 8:17]).all()
    assert np.delete(found, range(8, 17), axis=1) == approx(LOAM, abs=1e-6)


@pytest.mark.parametrize(
    ("values", "options", "words"),
    [
        ((400, 400, 200, 200), {}, "TEXTURE_UNITS"),
        ((0.4, 0.4, 0.2, 2), {}, "TEXTURE_UNITS"),
        ((40, 40, 40, 2), {}, "40 + 40 + 40 = 120"),
        ((400, 400, 200, 200), {"TEXTURE_UNITS": "g/kg"}, "CARBON_UNITS"),
        ((40, 40, 20, 200), {}, "CARBON_UNITS"),
        ((-5, 40, 20, 2), {}, "value -5"),
        ((0, 0, 0, 0), {}, "are 0"),
        ((40, 40, 20, 2), {"METHOD": "nomograph", "STRUCTURE_VALUE": 5}, "1 to 4"),
        ((40, 40, 20, 2), {"CARBON_VALUE": 2}, "Clear one"),
    ],
)
def test_wrong_units_and_values(values, options, words):
    assert words in refusal("kfactor", **soil(*values), **options)


def test_soil_outside_the_working_area_is_not_judged():
    assert k(**soil([40] * 3 + [90] * 9), REFERENCE=raster("dem.tif", [[0]])) == approx(LOAM, abs=1e-6)


def test_soil_that_misses_the_working_area():
    assert "SAND" in refusal("kfactor", **soil(), REFERENCE=raster("dem.tif", [[0]], origin=(600_000, 5_000_000)))


def test_polygons_with_decimal_commas_and_an_empty_row():
    fields = {"Sand": [40, None], "Silt": [40, None], "Clay": [20, None], "oc": ["2,0", ""]}
    options = {"SOIL_POLYGONS": vector("soil.gpkg", [box(0, 0, 10, 10), box(10, 0, 20, 10)], **fields)}
    assert "CARBON_FIELD" in refusal("kfactor", **options)
    assert "REFERENCE" in refusal("kfactor", **options, CARBON_FIELD="oc")
    found = k(**options, CARBON_FIELD="oc", REFERENCE=raster("dem.tif", [[0, 0, 0]]))
    assert found[0] == approx([LOAM, np.nan, np.nan], abs=1e-6, nan_ok=True)


def test_real_profiles_that_do_not_all_add_up(data):
    with (data / "ebergoetzen" / "soil_profiles.csv").open() as file:
        rows = [[row[f"{part}MHT_A"] for part in ("SND", "SLT", "CLY")] for row in csv.DictReader(file)]
    parts = np.array([row for row in rows if "NA" not in row], float).T
    misfit = np.abs(parts.sum(axis=0) - 100) > 10.0001
    results = run("kfactor", **soil(*parts))
    assert (np.isnan(read(results["OUTPUT"])[0]) == misfit).all()
    assert f"in {misfit.sum()} of" in results.log


def omit_silt(parameters):
    return {name: value for name, value in parameters.items() if name != "SILT"}


def test_silt_defaults_to_the_remainder():
    assert k(**omit_silt(soil())) == pytest.approx(LOAM, abs=1e-6)
    found = k(**omit_silt(soil([400, 0], 0, [200, 0], 200)), **SOILGRIDS)
    np.testing.assert_allclose(found, [[LOAM, np.nan]], atol=1e-6)


def test_polygons_need_no_silt_field():
    polygons = vector("soil.gpkg", [box(0, 0, 10, 10), box(10, 0, 20, 10)], sand=[40, -9999], clay=[20, 20])
    found = k(SOIL_POLYGONS=polygons, CARBON_VALUE=2, REFERENCE=raster("dem.tif", [[0, 0]]))
    np.testing.assert_allclose(found, [[LOAM, np.nan]], atol=1e-6)


@pytest.mark.parametrize(("sand", "clay"), [(0.4, 0.2), (80, 50)])
def test_derived_silt_does_not_hide_a_wrong_texture(sand, clay):
    assert "TEXTURE_UNITS" in refusal("kfactor", **omit_silt(soil(sand, 0, clay)))


def test_carbon_that_may_be_g_per_kg_needs_its_unit():
    assert "CARBON_UNITS" in refusal("kfactor", **soil(carbon=20))
    assert k(**soil(carbon=20), CARBON_UNITS="g/kg") == pytest.approx(LOAM, abs=1e-6)
    assert k(**soil(carbon=20), CARBON_UNITS="percent") > 0


def test_desert_soil_runs():
    assert k(**soil(92, 5, 3, 0.05)) > 0
