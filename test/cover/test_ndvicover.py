import pytest

from support.files import raster, read
from support.running import refusal, run


@pytest.mark.parametrize(
    ("method", "expected"),
    [("van_der_knijff", [0.606531, 0.135335, 0.000335, 0, 1, 0]), ("durigon", [0.4, 0.25, 0.1, 0, 0.5, 0])],
)
def test_check_values_with_full_cover_bare_soil_and_water(method, expected):
    ndvi = raster("ndvi.tif", [[0.2, 0.5, 0.8, 1, 0, -0.3]])
    assert read(run("ndvicover", INPUT=ndvi, METHOD=method)["OUTPUT"])[0] == pytest.approx(expected, abs=1e-6)


def test_negative_ndvi_that_is_not_water_never_gives_more_than_1():
    assert read(run("ndvicover", INPUT=raster("ndvi.tif", [[-0.3]]), WATER_BELOW=-1)["OUTPUT"]) == 1


def test_a_scene_will_do():
    scene = raster("scene.tif", [[[0.1]], [[0.3]]], names=["red", "nir"], unit="reflectance")
    assert read(run("ndvicover", INPUT=scene)["OUTPUT"]) == pytest.approx(0.135335, abs=1e-6)


def test_scaled_ndvi_and_other_indices_are_refused():
    assert "between -1 and 1" in refusal("ndvicover", INPUT=raster("ndvi.tif", [[5000]]))
    assert "holds SAVI" in refusal("ndvicover", INPUT=raster("savi.tif", [[0.5]], names=["savi"]))


@pytest.mark.parametrize("name", ["nir", "Red", "c"])
def test_one_reflectance_band_or_a_factor_is_not_ndvi(name):
    assert "not NDVI" in refusal("ndvicover", INPUT=raster("band.tif", [[0.3]], names=[name]))


@pytest.mark.parametrize("unit", ["", "raw number", "radiance", "scaled number"])
def test_ndvi_that_is_not_from_reflectance_is_refused(unit):
    scene = raster("scene.tif", [[[30]], [[80]]], names=["red", "nir"], unit=unit)
    ndvi = run("indices", INPUT=scene, INDICES=["ndvi"])["OUTPUT"]
    assert read(ndvi) == pytest.approx(5 / 11)
    for image in (scene, ndvi):
        assert "SCALE and OFFSET" in refusal("ndvicover", INPUT=image)


def test_quality_band_in_the_input_masks_clouds():
    scene = raster("hls.tif", [[[0.1, 0.1]], [[0.3, 0.3]], [[64, 66]]], names=["Red", "NIR_Narrow", "Fmask"])
    cover = read(run("ndvicover", INPUT=scene)["OUTPUT"])[0]
    assert cover == pytest.approx([0.135335, float("nan")], abs=1e-6, nan_ok=True)
