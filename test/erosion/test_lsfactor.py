import math
import time

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException
from scipy import ndimage

from support.files import CRS, NORTH, WEST, band_names, band_tags, raster, read, reference
from support.running import Log, refusal, run

# McCool's S and m at 30 %, and the mean L of 100 m.
S, M, MEAN_L = 4.3274, 0.6581, 2.698099
both_routings = pytest.mark.parametrize("routing", ["multiple", "single"])


def ramp(rows=10, cols=7, rise_per_row=3.0):
    return np.repeat(100 + rise_per_row * np.arange(rows, 0, -1.0)[:, None], cols, axis=1)


def valley(rows=80, cols=41, cell=10, floor=0):
    """Sides of 30 %, and a floor of 2 `floor` + 1 cells that falls 5 % to the south."""
    sides = np.maximum(np.abs(np.arange(cols) - cols // 2) - floor, 0)
    return ramp(rows, cols, 0.05 * cell) + 0.3 * cell * sides


def ls(heights, cell=10, **parameters):
    return read(run("lsfactor", DEM=raster("dem.tif", heights, cell=cell), **parameters)["OUTPUT"])


def segment_ls(top, foot):
    """The textbook LS of the part of a 30 % slope between two distances from its crest."""
    return S * (foot ** (M + 1) - top ** (M + 1)) / ((foot - top) * 22.13**M)


def profile(rows=10, cols=7, step=10.0):
    top = step * np.arange(rows)[:, None] + np.zeros(cols)
    return pytest.approx(segment_ls(top, top + step), rel=2e-3)


@both_routings
@pytest.mark.parametrize("cols", [1, 2, 7])
@pytest.mark.parametrize("turns", range(4))
def test_flow_neither_leaks_nor_piles_up_at_the_edges_of_a_plane(turns, cols, routing):
    result = np.rot90(ls(np.rot90(ramp(cols=cols), turns), ROUTING=routing), -turns)
    assert result.mean(axis=0) == pytest.approx(MEAN_L * S, rel=1e-4)
    assert result == profile(cols=cols)


def test_100_metres_down_a_20_percent_slope():
    assert ls(ramp(rise_per_row=2))[-1] == pytest.approx(11.04, abs=0.005)


@pytest.mark.parametrize(
    ("method", "rows", "expected"),
    [
        ("wischmeier_smith", np.s_[:], (100 / 22.13) ** 0.5 * 6.7761),
        ("nearing", np.s_[:], MEAN_L * 4.7308),
        ("moore_burch", np.s_[-1], 8.316439),
    ],
)
def test_other_methods_on_the_plane(method, rows, expected):
    assert ls(ramp(), METHOD=method)[rows].mean() == pytest.approx(expected, rel=1e-4)


@both_routings
@pytest.mark.parametrize("cell", [(2, 2), (2, 3)])
@pytest.mark.parametrize("bearing", [20, 45, 120, 225, 300])
def test_plane_at_an_angle_to_the_grid(bearing, cell, routing):
    row, col = np.mgrid[-90:91, -90:91]
    along = cell[0] * col * math.sin(math.radians(bearing)) - cell[1] * row * math.cos(math.radians(bearing))
    from_crest = along + 100
    result = ls(np.where(from_crest > 0, 500 - 0.3 * from_crest, np.nan), cell, ROUTING=routing)
    middle = np.s_[87:94, 87:94]
    assert result[middle] == pytest.approx(segment_ls(from_crest[middle] - 1, from_crest[middle] + 1), rel=0.02)


def test_flow_does_not_turn_along_the_lower_edge():
    result = ls(ramp(10, 300) + 0.3 * np.arange(300), MAX_LENGTH=0, CHANNEL_AREA=1)
    assert result[-1, :250] == pytest.approx(segment_ls(90, 100), rel=0.03)


def test_a_ridge_sheds_equally_to_both_sides():
    result = ls(np.vstack([ramp()[:0:-1], ramp()]))
    assert result == pytest.approx(result[::-1])


@both_routings
def test_cells_that_are_not_square(routing):
    assert ls(ramp(), (25, 10), ROUTING=routing) == profile()
    assert np.transpose(ls(ramp().T, (10, 4), ROUTING=routing)) == profile()


@pytest.mark.parametrize(
    ("cell", "origin", "crs", "height_unit"),
    [
        pytest.param(10 / 0.3048, (636_000, 849_000), "EPSG:2994", 0.3048, id="feet"),
        pytest.param(20, (0, 8_399_738), "EPSG:3857", 1, id="web mercator at 60 north"),
        # A degree at 60 north is 55,800 m of longitude and 111,412 m of latitude.
        pytest.param((10 / 55_800, 10 / 111_412), (15, 60), "EPSG:4326", 1, id="degrees"),
    ],
)
@pytest.mark.parametrize("turns", [0, 1])
def test_map_units_are_not_taken_for_metres(cell, origin, crs, height_unit, turns):
    dem = raster("dem.tif", np.rot90(ramp(), turns) / height_unit, cell=cell, origin=origin, crs=crs)
    results = run("lsfactor", DEM=dem, HEIGHT_UNIT="auto" if height_unit == 1 else "feet")
    assert np.rot90(read(results["OUTPUT"]), -turns) == profile()


def test_cells_in_degrees_narrow_towards_the_pole():
    latitude = np.radians(61 - 0.002 * (np.arange(1000) + 0.5))[:, None]
    width = np.radians(0.0001) * 6378137 * np.cos(latitude) / np.sqrt(1 - 0.00669438 * np.sin(latitude) ** 2)
    dem = raster("dem.tif", 100 - 0.3 * width * np.arange(-2, 3), (0.0001, 0.002), (15, 61), "EPSG:4326")
    result = read(run("lsfactor", DEM=dem)["OUTPUT"])
    assert result == pytest.approx(segment_ls(width * np.arange(5), width * np.arange(1, 6)), rel=2e-3)


def test_slope_length_is_capped():
    assert ls(ramp(40))[12:] == pytest.approx(segment_ls(112, 122), rel=1e-3)
    assert ls(ramp(40), MAX_LENGTH=50)[4:] == pytest.approx(segment_ls(40, 50), rel=1e-3)
    assert ls(ramp(40), MAX_LENGTH=0) == profile(40)


@pytest.mark.parametrize("cell", [122, 250, 1000])
def test_a_cell_longer_than_the_cap_is_one_whole_slope(cell):
    assert ls(ramp(rise_per_row=0.3 * cell), cell) == pytest.approx(S * (122 / 22.13) ** M, rel=1e-3)


@both_routings
def test_a_stream_is_not_a_hillslope(routing):
    dem = raster("dem.tif", valley())
    results = run("lsfactor", DEM=dem, ROUTING=routing)
    rows, cols = np.nonzero(np.isnan(read(results["OUTPUT"])))
    # Each row adds 0.41 ha, so 10 ha is reached by the 25th, or a little later as flow slants down the sides.
    assert set(cols) == {20}
    assert 24 <= rows[0] <= 27
    assert rows.tolist() == list(range(rows[0], 80))
    assert f"{len(rows)} of 3,280 cells" in results.log
    assert not np.isnan(ls(valley(), ROUTING=routing, CHANNEL_AREA=0)).any()


@both_routings
@pytest.mark.parametrize("cell", [1, 30, 90])
def test_a_long_hillside_is_not_a_channel(cell, routing):
    hillside = ramp(300, 60, 0.2 * cell) + 0.07 * cell * np.arange(60)
    assert not np.isnan(ls(hillside, cell, ROUTING=routing)).any()


def test_a_river_does_not_blank_its_floodplain_or_fan():
    fan = valley(60, 81, 30).min() - 1.5 * np.hypot(*np.mgrid[1:41, -40:41])
    below_a_gorge = np.isnan(ls(np.vstack([valley(60, 81, 30), fan]), 30))
    assert below_a_gorge[60:].sum(axis=1).tolist() == [1] * 40
    assert np.isnan(ls(valley(100, 81, 30, floor=15), 30)).sum(axis=1).max() <= 2


@both_routings
@pytest.mark.parametrize("hollow", ["pit", "lake", "flat"])
def test_flow_crosses_hollows_in_a_whole_number_dem(hollow, routing):
    heights = ramp(20, 9).astype(np.int16)
    if hollow == "pit":
        heights[5, 4] -= 20
    elif hollow == "lake":
        heights[5:8, 2:7] = heights[12, 0]
    else:
        heights[5:9] = heights[8, 0]
    foot = ls(heights, ROUTING=routing, MAX_LENGTH=0, METHOD="moore_burch")[-1]
    lengths = 100 * (foot / 8.316439) ** 2.5
    assert lengths.mean() == pytest.approx(200, rel=1e-3)


@both_routings
def test_terraces_of_a_whole_number_dem_do_not_drain_sideways(routing):
    heights = np.vstack([np.repeat(ramp(4, 5, 1), 8, axis=0) + 30, ramp(10, 5)]).astype(np.int16)
    assert ls(heights, ROUTING=routing, MAX_LENGTH=0)[-1] == pytest.approx(segment_ls(410, 420), rel=1e-3)


def test_filling_does_not_flatten_the_walls_of_a_crater():
    bowl = 100 + 3 * np.hypot(*np.mgrid[-10:11, -10:11])
    assert ls(bowl)[10, 3:7].min() > 0.95 * segment_ls(0, 10)


def test_level_ground_has_the_least_ls():
    assert ls(np.zeros((30, 30), np.int16)) == pytest.approx(0.03)
    assert ls(np.zeros((1, 1))) == pytest.approx(0.03)


@pytest.mark.parametrize("fill", [-9999, -32768, -3.4e38, np.nan])
def test_undeclared_fill_is_neither_a_cliff_nor_a_drain(fill):
    heights = ramp().astype(np.float32)
    heights[4, 3] = fill
    result = ls(heights)
    assert np.argwhere(np.isnan(result)).tolist() == [[4, 3]]
    assert np.delete(result, 3, axis=1) == profile(cols=6)
    assert result[5:, 3:4] == profile(5, 1)


@both_routings
def test_a_ragged_outline_changes_nothing_inside(routing):
    heights = ramp(12, 15)
    outside = np.arange(12)[:, None] >= np.random.default_rng(0).integers(2, 13, 15)
    result = ls(np.where(outside, np.nan, heights), ROUTING=routing)
    assert (np.isnan(result) == outside).all()
    assert np.where(outside, ls(heights), result) == profile(12, 15)


def test_result_on_a_reference_grid_describes_itself():
    fine, grid = raster("fine.tif", ramp(20, 14, 1.5), cell=5), raster("grid.tif", np.zeros((10, 7)))
    output = run("lsfactor", DEM=fine, REFERENCE=grid)["OUTPUT"]
    assert read(output) == profile()
    assert band_names(output) == ["ls"]
    assert all(word in band_tags(output)["FORMULA"] for word in ("Desmet", "McCool", "multiple", "122 m", "10 ha"))


def test_dem_without_a_valid_cell():
    assert "void.tif" in refusal("lsfactor", DEM=raster("void.tif", np.full((4, 4), -9999.0)))


def test_too_many_cells_are_refused_at_once():
    huge = gdal.GetDriverByName("VRT").Create("huge.vrt", 20_000, 20_000, 1, gdal.GDT_Float32)
    huge.SetGeoTransform((WEST, 1, 0, NORTH, 0, -1))
    huge.SetSpatialRef(reference(CRS))
    del huge
    started = time.process_time()
    message = refusal("lsfactor", DEM="huge.vrt")
    assert all(part in message for part in ("huge.vrt", "20,000 x 20,000", "200,000,000", "Clip"))
    assert time.process_time() - started < 2


def test_cancelling_writes_nothing(tmp_path):
    log = Log()
    log.progressChanged.connect(lambda percent: log.cancel() if percent > 30 else None)
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        run("lsfactor", log, DEM=raster("dem.tif", valley()), OUTPUT=tmp_path / "ls.tif")
    assert not (tmp_path / "ls.tif").exists()


@pytest.mark.parametrize("dem", ["zion/dem_srtm_wgs84.tif", "nc_wake/dem_ned_30m.tif"])
def test_real_valleys_have_thin_channels_and_no_runaway_ls(data, dem):
    result = read(run("lsfactor", DEM=data / dem)["OUTPUT"])
    channels = np.isnan(result)
    assert 0.02 < channels.mean() < 0.1
    assert ndimage.binary_erosion(channels, np.ones((3, 3))).sum() < 0.01 * channels.sum()
    # The foot of a vertical slope of 122 m: S is 16.3 and m is 0.758.
    assert 0 < np.nanmin(result) < np.nanmax(result) < 16.3 * 1.758 * (122 / 22.13) ** 0.758


@pytest.mark.parametrize(("unit", "per_metre"), [("decimetres", 10), ("centimetres", 100)])
def test_real_dem_in_fractions_of_a_metre(data, unit, per_metre):
    heights = read(data / "nc_wake/dem_ned_30m.tif")[150:350, 150:350]
    assert np.nanmean(ls(heights * per_metre, 30, HEIGHT_UNIT=unit)) == pytest.approx(np.nanmean(ls(heights, 30)), 1e-3)
