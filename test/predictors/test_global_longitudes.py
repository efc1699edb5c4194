"""Rasters whose longitudes run from 0 to 360 degrees."""

import numpy as np
import pytest

from support.files import raster, read
from support.running import refusal, run


def write_global_raster(west):
    """One-degree cells that hold 3500 plus ten times the signed longitude of their centre."""
    longitudes = (west + 0.5 + np.arange(360) + 180) % 360 - 180
    return raster("global.tif", np.tile(3500 + 10 * longitudes, (180, 1)), 1, (west, 90), "EPSG:4326")


@pytest.mark.parametrize("source_west", [0, -0.5, -180])
@pytest.mark.parametrize("site_west", [-1, -60, 359, 20])
def test_predictor_is_interpolated_across_the_seam(source_west, site_west):
    grid = raster("grid.tif", np.ones((4, 8)), 0.25, (site_west, 45), "EPSG:4326")
    actual = read(run("stack", INPUT=[write_global_raster(source_west + 0.001)], REFERENCE=grid)["OUTPUT"])
    longitudes = (site_west + 0.25 * (np.arange(8) + 0.5) + 180) % 360 - 180
    np.testing.assert_allclose(actual, np.tile(3500 + 10 * longitudes, (4, 1)), atol=0.01)


@pytest.mark.parametrize(
    ("crs", "origin", "source_west"),
    [
        pytest.param("EPSG:32630", (726_000, 5_000_000), 0, id="across Greenwich"),
        pytest.param("EPSG:32630", (490_000, 5_000_000), 0, id="west of Greenwich"),
        pytest.param("EPSG:32660", (726_000, 5_000_000), -180, id="across the antimeridian"),
    ],
)
def test_global_r_covers_the_site(crs, origin, source_west):
    r = raster("r.tif", np.full((180, 360), 3500.0), 1, (source_west, 90), "EPSG:4326")
    ls = raster("ls.tif", np.ones((100, 100)), 200, origin, crs)
    loss = read(run("usle", R=r, K_VALUE=0.03, LS=ls, C_VALUE=0.1)["OUTPUT"])
    assert loss.sum() * 4 == pytest.approx(420_000, rel=1e-5)


@pytest.mark.parametrize("cell", [1, 0.5])
def test_factor_on_a_parallel_grid(cell):
    ls = raster("ls.tif", np.ones((2, 4)), cell, (-2 * cell, 45), "EPSG:4326")
    loss = read(run("usle", R=write_global_raster(0), K_VALUE=0.01, LS=ls, C_VALUE=1)["OUTPUT"])
    assert loss[0] == pytest.approx([34.85, 34.95, 35.05, 35.15] if cell == 1 else [34.95, 34.95, 35.05, 35.05])


def test_regional_raster_east_of_180():
    region = raster("region.tif", np.full((10, 10), 7.5), 1, (275, 40), "EPSG:4326")
    inside, outside = (
        raster(f"{zone}.tif", np.ones((4, 4)), origin=(500_000, 3_900_000), crs=f"EPSG:326{zone}") for zone in (17, 33)
    )
    assert (read(run("stack", INPUT=[region], REFERENCE=inside)["OUTPUT"]) == 7.5).all()
    assert "does not overlap" in refusal("stack", INPUT=[region], REFERENCE=outside)
