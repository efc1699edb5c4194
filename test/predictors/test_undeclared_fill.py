"""Fill values that a raster does not declare, and real data with the same values."""

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException
from scipy import ndimage

from support.files import NORTH, WEST, raster, read
from support.running import refusal, run

SHAPE = (48, 56)
ROWS, COLS = np.indices(SHAPE)
RADIUS = np.hypot(ROWS - 24, COLS - 28)


def generate_surface(rng, minimum, maximum, sigma=4):
    surface = ndimage.gaussian_filter(rng.normal(size=SHAPE), sigma)
    return (minimum + (maximum - minimum) * (surface - surface.min()) / np.ptp(surface)).astype(np.float32)


def generate_classes(rng, codes):
    surface = generate_surface(rng, 0, 1, sigma=2)
    return np.array(codes)[np.digitize(surface, np.quantile(surface, np.linspace(0, 1, len(codes) + 1)[1:-1]))]


GENERATORS = {
    "dem": lambda rng: generate_surface(rng, 300, 360),
    "integer dem": lambda rng: generate_surface(rng, 40, 60).astype(np.int16),
    "coastal dem": lambda rng: generate_surface(rng, -15, 40).clip(0),
    "classes": lambda rng: generate_classes(rng, [1, 2, 3, 5]).astype(np.uint8),
    "classes from 0": lambda rng: generate_classes(rng, [0, 1, 2, 3]).astype(np.uint8),
    "r": lambda rng: generate_surface(rng, 3000, 4000),
    "k": lambda rng: generate_classes(rng, [0.02, 0.03, 0.045]).astype(np.float32),
    "distance": lambda rng: 10 * ndimage.distance_transform_edt(rng.random(SHAPE) > 0.02).astype(np.float32),
    "image": lambda rng: np.array([generate_surface(rng, 200, 3000, sigma=1) for _ in range(4)], np.uint16),
}


def read_as_input(path, is_dem=False):
    """The first band as algorithms see it, or the slope of a DEM."""
    if is_dem:
        return read(run("terrain", DEM=path)["OUTPUT"], "slope")
    return read(run("stack", INPUT=[path])["OUTPUT"])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", GENERATORS)
def test_padded_raster_gives_the_unpadded_result_or_a_refusal(kind, seed):
    rng = np.random.default_rng([seed, len(kind)])
    cells, is_dem = GENERATORS[kind](rng), kind.endswith("dem")
    fill_value = [0, 255, 0, 255 if cells.dtype == np.uint8 else 9999][seed % 4]
    top, bottom, left, right = (int(width) for width in rng.integers(1, 20, 4))
    padded = np.pad(cells, [(0, 0)] * (cells.ndim - 2) + [(top, bottom), (left, right)], constant_values=fill_value)
    expected = read_as_input(raster("unpadded.tif", cells), is_dem)
    try:
        actual = read_as_input(raster("padded.tif", padded, origin=(WEST - 10 * left, NORTH + 10 * top)), is_dem)
    except QgsProcessingException as error:
        assert f"set the nodata value to {fill_value}" in str(error)
        assert kind not in ("dem", "integer dem", "r", "image")
    else:
        expected = np.pad(expected, [(top, bottom), (left, right)], constant_values=np.nan)
        np.testing.assert_allclose(actual, expected, rtol=1e-5)


@pytest.mark.parametrize("fill_value", [0, 255, 9999])
def test_reprojected_dem_gives_the_soil_loss_of_declared_nodata(data, fill_value):
    gdal.Translate("crop.tif", str(data / "nc_wake/dem_ned_30m.tif"), srcWin=[150, 150, 200, 200], noData="none")
    gdal.Warp("undeclared.tif", "crop.tif", dstSRS="EPSG:32617", warpOptions=[f"INIT_DEST={fill_value}"])
    gdal.Warp("declared.tif", "crop.tif", dstSRS="EPSG:32617", dstNodata=-9999)
    results = run("lsfactor", DEM="undeclared.tif")
    np.testing.assert_array_equal(read(results["OUTPUT"]), read(run("lsfactor", DEM="declared.tif")["OUTPUT"]))
    assert f"a margin of {fill_value}" in results.log


@pytest.mark.parametrize("nodata", [None, -9999])
def test_dem_clipped_by_a_polygon_with_a_hole(nodata):
    outside = (RADIUS > 22) | (RADIUS < 4)
    dem = raster("dem.tif", np.where(outside, 0, GENERATORS["dem"](np.random.default_rng(0))), nodata=nodata)
    assert (np.isnan(read_as_input(dem, is_dem=True)) == outside).all()


def test_dem_resampled_after_a_clip_is_refused():
    clipped = np.where(RADIUS > 20, 0, GENERATORS["dem"](np.random.default_rng(0)))
    blended = raster("dem.tif", ndimage.shift(clipped, (0.4, 0.5), order=1))
    assert "nodata" in refusal("lsfactor", DEM=blended)


@pytest.mark.parametrize("side", [np.s_[:300], np.s_[:, :3]])
def test_margin_of_a_raster_too_large_to_read_whole(side):
    heights = np.add.outer(np.arange(2100) // 8, np.arange(2000) // 8).astype(np.int16) + 100
    heights[side] = 0
    grid = raster("grid.tif", np.ones((310, 10)))
    output = run("terrain", DEM=raster("dem.tif", heights), REFERENCE=grid)["OUTPUT"]
    assert (np.isnan(read(output)) == (heights[:310, :10] == 0)).all()


@pytest.mark.parametrize("dtype", [np.float32, np.int16])
@pytest.mark.parametrize(
    "heights",
    [
        pytest.param((2.0 * (COLS - 15)).clip(0), id="straight coast"),
        pytest.param((0.05 * (COLS - 15 + 4 * np.sin(ROWS / 4))).clip(0), id="coastal plain"),
        pytest.param((3 * (20 - RADIUS)).clip(0), id="island"),
        pytest.param(np.minimum(8 * (20 - RADIUS), 40).clip(0), id="island with a plateau"),
        pytest.param((255 + 2.0 * (COLS - 15)).clip(255), id="lake at 255 m"),
        pytest.param(np.where(COLS < 15, 212, 240 + COLS), id="lake below a cliff"),
        pytest.param(0.3 * (COLS - 15.0).clip(0) * np.cos(ROWS / 9), id="polder"),
    ],
)
def test_sea_and_lakes_are_data(heights, dtype):
    assert not np.isnan(read_as_input(raster("dem.tif", heights.astype(dtype)), is_dem=True)).any()


@pytest.mark.parametrize(
    "cells",
    [
        pytest.param(np.where(COLS < 15, 0, np.where(ROWS < 20, 0.2, 0.01)), id="C of water at an edge"),
        pytest.param(np.where(COLS < 15, 0, 0.2 + ROWS / 1000), id="modelled C beside water"),
        pytest.param(COLS // 20, id="class 0 in a stripe"),
        pytest.param(generate_classes(np.random.default_rng(1), [0, 0, 1, 2]), id="class 0 in patches"),
        pytest.param((RADIUS < 15).astype(np.uint8), id="binary mask"),
        pytest.param((40.0 * (COLS - 15)).clip(0), id="desert"),
        pytest.param((400 - RADIUS**2).clip(0) ** 2, id="density"),
        pytest.param(32767 + 25.0 * (COLS - 20) + ROWS, id="R that passes through 32767"),
        pytest.param(np.minimum(300.0 * COLS, 9999), id="distance capped at 9999"),
    ],
)
def test_real_values_at_an_edge_are_data(cells):
    np.testing.assert_allclose(read_as_input(raster("input.tif", cells)), cells, rtol=1e-6)


def test_ambiguous_class_margin_is_settled_by_nodata():
    classes = np.where(RADIUS > 22, 0, GENERATORS["classes"](np.random.default_rng(0))).astype(np.uint8)
    undeclared = raster("undeclared.tif", classes)
    assert "set the nodata value to 0" in refusal("transitions", EARLIER=undeclared, LATER=undeclared)
    assert (read_as_input(raster("sea.tif", classes, nodata=255)) == classes).all()
    assert (np.isnan(read_as_input(raster("clipped.tif", classes, nodata=0))) == (RADIUS > 22)).all()
    run("terrain", DEM=raster("dem.tif", 100.0 + COLS), REFERENCE=undeclared)


@pytest.mark.parametrize("first_name", ["sea", ""])
def test_legend_says_whether_0_is_a_class(first_name):
    classes = np.where(RADIUS > 22, 0, 1 + COLS // 30).astype(np.uint8)
    dataset = gdal.Open(str(raster("classes.tif", classes)), gdal.GA_Update)
    dataset.GetRasterBand(1).SetCategoryNames([first_name, "forest", "crops"])
    del dataset
    assert (np.isnan(read_as_input("classes.tif")) == ((RADIUS > 22) & (not first_name))).all()


@pytest.mark.parametrize(
    ("fill_value", "dtype"),
    [(32767, np.int16), (32767, np.float32), (32767, np.uint16), (65535, np.uint16), (65535, np.float32),
     (-32767, np.int16), (9999, np.float32), (-9999, np.float32), (2**31 - 1, np.int32)],
)  # fmt: skip
def test_sentinel_in_r_is_nodata(fill_value, dtype):
    is_fill = np.random.default_rng(0).random(SHAPE) < 0.03
    r = raster("r.tif", np.where(is_fill, fill_value, 3500).astype(dtype))
    loss = read(run("usle", R=r, K_VALUE=0.03, LS_VALUE=1, C_VALUE=0.1)["OUTPUT"])
    np.testing.assert_allclose(loss, np.where(is_fill, np.nan, 10.5), rtol=1e-5)
