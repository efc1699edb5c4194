import math

import numpy as np
import pytest
from osgeo import gdal, osr

from support.files import CRS, band_names, band_tags, raster, read, reference
from support.running import refusal, run

THIRTY_PERCENT = math.degrees(math.atan(0.3))


def ramp(rows=12, cols=12, rise_per_row=3.0):
    return np.repeat(100 + rise_per_row * np.arange(rows, 0, -1.0)[:, None], cols, axis=1)


@pytest.mark.parametrize(("turns", "aspect"), [(0, 180), (1, 90), (2, 0), (3, 270)])
def test_a_plane_is_exact_up_to_its_edges(turns, aspect):
    output = run("terrain", DEM=raster("dem.tif", np.rot90(ramp(), turns)), ATTRIBUTES=["slope", "aspect"])["OUTPUT"]
    assert read(output, "slope") == pytest.approx(THIRTY_PERCENT, abs=1e-4)
    assert np.cos(np.radians(read(output, "aspect") - aspect)) == pytest.approx(1)


def test_bands_have_names_and_units():
    output = run("terrain", DEM=raster("dem.tif", ramp()))["OUTPUT"]
    assert band_names(output) == ["elevation", "slope"]
    assert [band_tags(output, band)["unit"] for band in (1, 2)] == ["m", "degrees"]


def test_dem_in_feet_has_the_same_slope():
    dem = raster("dem.tif", ramp() / 0.3048, cell=10 / 0.3048, origin=(636_000, 849_000), crs="EPSG:2994")
    assert "HEIGHT_UNIT" in refusal("terrain", DEM=dem)
    results = run("terrain", DEM=dem, HEIGHT_UNIT="feet")
    assert read(results["OUTPUT"], "slope") == pytest.approx(THIRTY_PERCENT, abs=1e-3)
    assert read(results["OUTPUT"], "elevation") == pytest.approx(ramp(), abs=1e-3)


@pytest.mark.parametrize(("stated", "typed"), [("metre", "auto"), ("", "metres")])
def test_heights_in_metres_on_a_grid_in_feet(stated, typed):
    dem = raster("dem.tif", ramp(), cell=10 / 0.3048, origin=(636_000, 849_000), crs="EPSG:2994", unit=stated)
    assert read(run("terrain", DEM=dem, HEIGHT_UNIT=typed)["OUTPUT"], 2) == pytest.approx(THIRTY_PERCENT, abs=1e-3)


def test_dem_in_web_mercator_at_60_north_has_the_same_slope():
    dem = raster("dem.tif", ramp(), cell=20, origin=(0, 8_399_738), crs="EPSG:3857")
    assert read(run("terrain", DEM=dem)["OUTPUT"], "slope") == pytest.approx(THIRTY_PERCENT, abs=0.02)


def test_dem_on_a_sheared_grid_has_the_same_slope():
    origin, sinusoidal = (1_180_000, 5_000_000), "ESRI:54008"
    centres = [(origin[0] + 10 * col + 5, origin[1] - 10 * row - 5) for row in range(12) for col in range(12)]
    utm = np.array(osr.CoordinateTransformation(reference(sinusoidal), reference(CRS)).TransformPoints(centres))
    rising = 0.18 * (utm[:, 0] - utm[0, 0]) + 0.24 * (utm[:, 1] - utm[0, 1])
    dem = raster("dem.tif", 100 + rising.reshape(12, 12), origin=origin, crs=sinusoidal)
    assert read(run("terrain", DEM=dem)["OUTPUT"], "slope") == pytest.approx(THIRTY_PERCENT, abs=0.02)


def test_dem_in_degrees(data):
    slope = read(run("terrain", DEM=data / "zion/dem_srtm_wgs84.tif")["OUTPUT"], "slope")
    assert slope.mean() == pytest.approx(15, abs=1)


@pytest.mark.parametrize("fill", [-9999, -32768, -3.4e38, 65535])
def test_undeclared_fill_is_never_a_height(fill):
    heights = ramp().astype(np.float32)
    heights[5, 5] = fill
    slope = read(run("terrain", DEM=raster("dem.tif", heights))["OUTPUT"], "slope")
    assert np.argwhere(np.isnan(slope)).tolist() == [[5, 5]]
    assert slope[~np.isnan(slope)] == pytest.approx(THIRTY_PERCENT, abs=1e-4)


def test_slope_agrees_with_gdaldem():
    dem = raster("dem.tif", np.random.default_rng(1).uniform(100, 120, (40, 30)))
    gdal.DEMProcessing("gdal.tif", str(dem), "slope")
    slope = read(run("terrain", DEM=dem)["OUTPUT"], "slope")
    assert slope[1:-1, 1:-1] == pytest.approx(read("gdal.tif")[1:-1, 1:-1], abs=1e-3)


def test_image_given_as_dem():
    assert "3 bands" in refusal("terrain", DEM=raster("image.tif", np.ones((3, 4, 4))))


@pytest.mark.parametrize(("unit", "symbol", "per_metre"), [("decimetres", "dm", 10), ("centimetres", "cm", 100)])
def test_heights_in_fractions_of_a_metre(unit, symbol, per_metre):
    heights = (ramp() + 2000) * per_metre
    undeclared, declared = raster("undeclared.tif", heights), raster("declared.tif", heights, unit=symbol)
    assert "HEIGHT_UNIT" in refusal("terrain", DEM=undeclared)
    assert "no land is above" in refusal("terrain", DEM=undeclared, HEIGHT_UNIT="metres")
    for results in (run("terrain", DEM=undeclared, HEIGHT_UNIT=unit), run("terrain", DEM=declared)):
        assert read(results["OUTPUT"], "slope") == pytest.approx(THIRTY_PERCENT, abs=1e-2)


def test_impossible_median_slope_needs_an_explicit_unit():
    dem = raster("dem.tif", ramp(rise_per_row=30))
    assert "median slope of 72 degrees" in refusal("terrain", DEM=dem)
    assert read(run("terrain", DEM=dem, HEIGHT_UNIT="metres")["OUTPUT"], "slope") == pytest.approx(71.565, abs=1e-3)


def test_alpine_slopes_with_a_cliff_are_accepted():
    heights = 8000 + ramp(rise_per_row=10)
    heights[:3] += 300
    assert np.median(read(run("terrain", DEM=raster("dem.tif", heights))["OUTPUT"], "slope")) == pytest.approx(45)
