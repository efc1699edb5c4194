import numpy as np
import pytest
from osgeo import gdal

from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.raster.align import align
from soilloss.algorithms.core.raster.engine import read_all, surveyed
from soilloss.algorithms.core.raster.grid import Window
from soilloss.algorithms.core.raster.reader import open_raster
from soilloss.algorithms.core.raster.writer import write
from soilloss.algorithms.core.terrain.surface import terrain
from support.files import NORTH, WEST, raster


@pytest.mark.parametrize("seed", range(8))
def test_block_size_and_threads_never_change_a_result(seed):
    random = np.random.default_rng(seed)
    heights = np.where(random.random((70, 90)) < 0.05, np.nan, random.uniform(0, 50, (70, 90))).astype(np.float32)
    placed = {"cell": 0.0002, "origin": (14.999, 45.154), "crs": "EPSG:4326"} if seed % 2 else {}
    grid = raster("grid.tif", np.ones((45, 50)), random.uniform(4, 45), (WEST + random.uniform(-50, 50), NORTH))
    layer = terrain(align(open_raster(raster("dem.tif", heights, **placed)), open_raster(grid).grid))
    whole = read_all(Job(threads=1), layer)
    assert not np.isnan(whole).all()
    np.testing.assert_array_equal(read_all(Job(block_size=int(random.integers(5, 30)), threads=3), layer), whole)


def test_an_output_is_tiled_and_compressed_and_appears_only_when_complete(tmp_path):
    with Job() as job:
        write(job, open_raster(raster("in.tif", np.ones((300, 300)))), tmp_path / "out.tif")
        assert not (tmp_path / "out.tif").exists()
    dataset = gdal.Open("out.tif")
    assert dataset.GetMetadata("IMAGE_STRUCTURE")["COMPRESSION"] == "DEFLATE"
    assert dataset.GetRasterBand(1).GetBlockSize() == [256, 256]


@pytest.mark.parametrize("block_size", [100, 256, 384, 512])
def test_blocks_that_cut_through_tiles_are_written_whole(tmp_path, block_size):
    values = np.random.default_rng(block_size).random((2, 800, 900), np.float32)
    with Job(block_size=block_size, threads=2) as job:
        write(job, open_raster(raster("in.tif", values)), tmp_path / "out.tif")
    np.testing.assert_array_equal(gdal.Open("out.tif").ReadAsArray(), values)


@pytest.mark.parametrize("window", [Window(0, 0, 16, 16), Window(3, 3, 16, 16), Window(0, 0, 40, 40)])
def test_a_survey_counts_each_cell_once_whatever_was_read(window):
    values, totals = np.arange(1600, dtype=np.float32).reshape(40, 40), []
    with Job(block_size=16) as job:
        layer = surveyed(job, open_raster(raster("in.tif", values)), lambda _, cells: cells.sum(), totals.extend)
        layer.read(window), layer.read(window)
    assert sum(totals) == 1599 * 1600 / 2


@pytest.mark.parametrize("code", [254, 65_534, 70_000, 2**24])
def test_class_codes_and_gaps_survive_the_smallest_type(code):
    codes = np.array([[0, code, np.nan]], np.float32)
    layer = open_raster(raster("in.tif", codes)).described(categorical=True, legend={0: "none", code: "last"})
    with Job() as job:
        write(job, layer, "out.tif")
    np.testing.assert_array_equal(read_all(Job(), open_raster("out.tif"))[0], codes)


def test_nodata_is_found_beside_a_signalling_nan():
    cells = np.ones((512, 512), np.float32)
    cells[0, 0] = -1
    cells.view(np.uint32)[-1, -1] = 0x7FA00000
    assert np.isnan(read_all(Job(), open_raster(raster("in.tif", cells, nodata=-1)))).sum() == 2
