"""Under any file-size limit, a run either writes the complete outputs or fails and leaves the earlier ones intact."""

import os
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException

from support import cases
from support.demo import assess_inputs
from support.files import box, raster, vector
from support.limits import disk_full_after, in_child
from support.running import Log, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_FSIZE")
VECTOR_SUFFIXES = ("csv", "gpkg", "sqlite", "xlsx", "ods", "shp", "geojson", "fgb", "gml")
STEP_COUNT = int(os.environ.get("SOILLOSS_SWEEP_STEPS", "2"))  # raise it for a dense sweep
DIRECTORY = Path("output")


def read_content(path):
    """Return what must be equal between two complete copies, which excludes timestamps."""
    if path.suffix in (".gpkg", ".sqlite"):
        with closing(sqlite3.connect(path)) as database:
            return [line for line in database.iterdump() if 'INTO "gpkg_contents"' not in line]
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return [archive.read(name) for name in archive.namelist()]
    if path.suffix == ".tif":
        info = gdal.Info(str(path), format="json")
        return info["coordinateSystem"], info["geoTransform"], str(info["bands"]), gdal.Open(str(path)).ReadRaster()
    return path.read_bytes()


def read_directory():
    paths = (path for path in DIRECTORY.rglob("*") if ".stages" not in path.parts)
    return {path: path.is_file() and read_content(path) for path in paths}


def sweep_limits(algorithm, earlier_parameters, parameters, shortfalls=(3000, 1)):
    """Rerun over an earlier result at each limit. Return the violations."""
    earlier_directory = Path("earlier")
    for directory in (DIRECTORY, earlier_directory):
        shutil.rmtree(directory, ignore_errors=True)
    run(algorithm, **earlier_parameters)
    earlier_content = read_directory()
    shutil.copytree(DIRECTORY, earlier_directory)
    run(algorithm, **parameters)
    expected_content = read_directory()
    assert expected_content != earlier_content
    size = max(path.stat().st_size for path in DIRECTORY.rglob("*") if path.is_file())
    limits = {size * step // STEP_COUNT for step in range(STEP_COUNT)} | {max(0, size - n) for n in shortfalls}
    violations = []
    for limit in sorted(limits):
        shutil.rmtree(DIRECTORY)
        shutil.copytree(earlier_directory, DIRECTORY)
        feedback = Log()
        try:
            with disk_full_after(limit):
                run(algorithm, feedback, **parameters)
        except QgsProcessingException as error:
            message = f"{error} {feedback.textLog()}"  # a model in QGIS 3.22 only logs the cause
            is_clear = "disk" in message and "Traceback" not in message and "damaged" not in message
            is_correct = is_clear and read_directory() == earlier_content
        else:
            message, is_correct = "success", read_directory() == expected_content
        if not is_correct:
            violations.append(f"{algorithm} {min(expected_content).name}, {limit} of {size} bytes: {message}")
    return violations


def sweep_file_outputs():
    noise = np.random.default_rng(0).random((2, 300, 300), np.float32)
    dems = [raster(f"dem{index}.tif", 100 + cells) for index, cells in enumerate(noise)]
    small = [raster(f"small{index}.tif", cells[:20, :20], names=["x"]) for index, cells in enumerate(noise)]
    classes = [raster(f"map{index}.tif", (cells[:20, :20] > 0.5).astype(np.uint8)) for index, cells in enumerate(noise)]
    zones = vector("zones.gpkg", [box(0, 10 * row, 200, 10 * row + 10) for row in range(20)])
    calls = [
        ("lsfactor", "OUTPUT", "ls.tif", [{"DEM": dem} for dem in dems]),
        ("stack", "OUTPUT", "small.tif", [{"INPUT": [path]} for path in small]),
        ("train", "MODEL", "m.slmodel", [{"PREDICTORS": small[:1], "LABELS": c, "LEARNER": "cart"} for c in classes]),
        ("accuracy", "REPORT", "report.html", [{"MAP": path, "REFERENCE": classes[0]} for path in classes]),
    ]
    for suffix in VECTOR_SUFFIXES:
        calls.append(("zonalsummary", "OUTPUT", f"t.{suffix}", [{"INPUT": [path], "ZONES": zones} for path in small]))
    violations = []
    for algorithm, parameter_name, file_name, inputs in calls:
        violations += sweep_limits(algorithm, *({**values, parameter_name: DIRECTORY / file_name} for values in inputs))
    return violations


def sweep_workflow_outputs():
    demo = {"SIZE": 64, "DATES": 1, "OUTPUT_FOLDER": DIRECTORY}
    violations = sweep_limits("demodata", {**demo, "SEED": 1}, {**demo, "SEED": 2}, [1])
    run("demodata", SIZE=64, DATES=1, OUTPUT_FOLDER=Path("site"))
    inputs = {**assess_inputs("site"), "OUTPUT_FOLDER": DIRECTORY}
    # The scratch rasters of one 256 x 256 tile are the largest files: 64 KiB for classes and 256 KiB for C.
    shortfalls = [1, *range(-270_000, 0, 180_000 // STEP_COUNT)]
    violations += sweep_limits("assess", inputs, {**inputs, "MAX_LENGTH": 50}, shortfalls)
    model = cases.algorithm("classic_rusle")
    inputs = {name: inputs[name] for name in ("DEM", "LANDCOVER", "TABLE", "R", "K", "ZONES")}
    inputs |= cases.outputs("classic_rusle", DIRECTORY)
    return violations + sweep_limits(model.id(), inputs, {**inputs, "R": None, "R_VALUE": 900}, [1, -70_000])


@pytest.mark.parametrize("sweep", [sweep_file_outputs, sweep_workflow_outputs])
def test_file_size_limit_never_yields_a_bad_output(sweep):
    violations = in_child(sweep)
    assert not violations, "\n".join(violations)
