"""Whatever goes wrong, the error is clear and nothing is lost. test_file_size_limits.py fills the disk."""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException

from support.files import box, raster, vector
from support.limits import in_child, ordinary_user
from support.running import refusal, run

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits and users")
NOISE = np.random.default_rng(0).random((300, 300), np.float32)
EARLIER = b"an earlier result"
TABLES = ("csv", "gpkg", "xlsx", "ods", "shp", "geojson")
OUTPUTS = ("map.tif", "model.slmodel", "report.html", *(f"table.{end}" for end in TABLES))


def calls():
    """For each of OUTPUTS, an algorithm, the parameter that names it, and inputs."""
    noise, small = raster("noise.tif", NOISE), raster("small.tif", NOISE[:20, :20])
    classes = raster("classes.tif", (NOISE[:20, :20] > 0.5).astype(np.uint8))
    zones = vector("zones.gpkg", [box(0, 10 * n, 200, 10 * n + 10) for n in range(20)])
    return {
        "map.tif": ("stack", "OUTPUT", {"INPUT": [noise]}),
        "model.slmodel": ("train", "MODEL", {"PREDICTORS": [small], "LABELS": classes, "LEARNER": "cart"}),
        "report.html": ("accuracy", "REPORT", {"MAP": classes, "REFERENCE": classes}),
        **dict.fromkeys(OUTPUTS[3:], ("zonalsummary", "OUTPUT", {"INPUT": [small], "ZONES": zones})),
    }


def attempt(name, key, inputs, path):
    try:
        run(name, **inputs, **{key: path})
    except QgsProcessingException as error:
        return str(error)
    return "no error"


def write_to_a_read_only_folder():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path().chmod(0o777)
        Path("locked").mkdir(0o555)
        outcomes = []
        for file, call in calls().items():
            attempt(*call, Path(file))  # imports all that it needs, from folders that may be root's own
            with ordinary_user():
                outcomes.append(attempt(*call, Path("locked", file)))
        return outcomes


@on_linux
def test_a_read_only_folder():
    for message in in_child(write_to_a_read_only_folder):
        assert "locked: Permission denied. Choose another folder" in message


@pytest.mark.parametrize("depth", [0, 1, 2], ids=["itself", "behind a VRT", "behind a VRT of a VRT"])
def test_an_output_that_is_also_an_input(depth):
    given = source = raster("source.tif", NOISE)
    before = source.read_bytes()
    for level in range(depth):
        gdal.BuildVRT(f"{level}.vrt", [str(given)]).FlushCache()
        given = Path(f"{level}.vrt")
    assert "also an input" in refusal("stack", INPUT=[given], OUTPUT=source)
    assert source.read_bytes() == before


def test_a_table_saved_over_the_geopackage_layer_of_an_input_raster():
    gdal.Translate("loss.gpkg", str(raster("loss.tif", NOISE)))
    zones, package = vector("zones.gpkg", [box(0, 0, 50, 50)]), Path("loss.gpkg")
    assert "loss.gpkg" in refusal("zonalsummary", INPUT=[package], ZONES=zones, OUTPUT=package)
    assert gdal.Open("loss.gpkg").ReadAsArray() == pytest.approx(NOISE)


@pytest.mark.parametrize("name", ["cut.tif", "cut.asc", "cut.jp2", "cut.gpkg", "cut.img", "cut.bil"])
def test_a_truncated_raster(name):
    gdal.Translate(name, str(raster("whole.tif", (NOISE * 200).astype(np.uint8))))
    os.truncate(name, Path(name).stat().st_size * 2 // 3)
    Path("out.tif").write_bytes(EARLIER)
    message = refusal("stack", INPUT=[Path(name)], OUTPUT=Path("out.tif"))
    assert name in message
    assert "cut short" in message
    assert Path("out.tif").read_bytes() == EARLIER


def test_an_empty_table_is_called_empty():
    Path("c.csv").touch()
    assert "'c.csv' cannot be opened: it is empty" in refusal(
        "lookup", INPUT=raster("map.tif", [[1]]), TABLE=Path("c.csv")
    )


def test_a_vrt_whose_source_is_gone():
    gdal.BuildVRT("mosaic.vrt", [str(raster("tile.tif", NOISE))]).FlushCache()
    Path("tile.tif").unlink()
    assert "mosaic.vrt" in refusal("stack", INPUT=[Path("mosaic.vrt")])
