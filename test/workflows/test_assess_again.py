"""`assess` into a folder that holds an earlier run: it must equal a fresh run, and redo only what changed."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from osgeo import gdal, ogr
from qgis.core import QgsProcessingException

from support import ROOT
from support.demo import assess_inputs
from support.running import Log, refusal, run

OUT, SITE = Path("out"), Path("site")
STAGES = OUT / ".stages"
DATES = ["2004-10-12", "2005-07-25", "2006-07-19"]
GROUND = {"LS"}
CORRECTIONS = {f"the correction of {date}" for date in DATES}
LATER = {f"C for {date}" for date in DATES[1:]}
ALL = GROUND | CORRECTIONS | LATER

KILLED_RUN = """
import os, signal, sys
from pathlib import Path
from support import application
from support.demo import assess_inputs
from support.running import Log, run

def kill_when_due(progress):
    if {due}:
        os.kill(os.getpid(), signal.SIGKILL)

application.start()
log = Log()
log.progressChanged.connect(kill_when_due)
run("assess", log, **assess_inputs("site"), TREES=10, OUTPUT_FOLDER=Path("out"))
"""


def parameters(**changes):
    return {**assess_inputs(SITE), "TREES": 10, "OUTPUT_FOLDER": OUT, **changes}


def reused(**changes):
    return set(re.findall(r"Reused from an earlier run: (.*)\.", run("assess", **parameters(**changes)).log))


def contents(folder):
    """The outputs' bytes, and the names of all else."""
    return {
        path.relative_to(folder): path.read_bytes() if path.parent == folder and path.is_file() else None
        for path in folder.rglob("*")
    }


def fresh(**changes):
    assert not reused(**changes, OUTPUT_FOLDER=Path("fresh"))
    return contents(Path("fresh"))


@pytest.fixture(scope="module")
def demo(tmp_path_factory, qgis_application):
    """Smaller than the shared one, for so many runs."""
    folder = tmp_path_factory.mktemp("small")
    run("demodata", SIZE=64, DATES=3, OUTPUT_FOLDER=folder)
    return folder


@pytest.fixture(scope="module")
def first_run(demo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    run("assess", **assess_inputs(demo), TREES=10, OUTPUT_FOLDER=folder)
    return folder


@pytest.fixture
def site(demo):
    shutil.copytree(demo, SITE)


@pytest.fixture
def earlier(site, first_run):
    """Inputs and results have both moved since."""
    shutil.copytree(first_run, OUT)


def edit_in_place(name, change):
    """Keeps the file's time, as a copy from a backup does."""
    path = SITE / name
    times = path.stat()
    dataset = gdal.Open(str(path), gdal.GA_Update)
    change(dataset)
    del dataset
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


def one_cell(dataset):
    band = dataset.GetRasterBand(1)
    band.WriteArray(band.ReadAsArray(40, 40, 1, 1) + 1, 40, 40)


def lower_sun(dataset):
    for owner in (dataset, *map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1))):
        owner.SetMetadataItem("SUN_ELEVATION", "35")


def drop_a_road():
    roads = ogr.Open(str(SITE / "roads.gpkg"), 1)
    roads.GetLayer(0).DeleteFeature(1)


def another_table():
    table = SITE / "c_table.csv"
    table.write_text(table.read_text().replace("0.01", "0.02"))


def scene(at):
    return assess_inputs(SITE)["SCENES"][at].name


@pytest.mark.parametrize(
    ("edit", "changes", "kept"),
    [
        (None, {"R": None, "R_VALUE": 5000, "LS_METHOD": "wischmeier_smith"}, ALL),
        (None, {"MAX_LENGTH": 50, "TREES": 11}, ALL - {"LS"}),
        (None, {"SEED": 7}, GROUND | CORRECTIONS),
        (another_table, {}, GROUND | CORRECTIONS),
        (drop_a_road, {}, ALL),
        (lambda: edit_in_place("dem.tif", one_cell), {}, set()),
        (lambda: edit_in_place(scene(2), one_cell), {}, {title for title in ALL if DATES[2] not in title}),
        (lambda: edit_in_place(scene(0), lower_sun), {}, GROUND | CORRECTIONS - {f"the correction of {DATES[0]}"}),
    ],
    ids=["r", "settings", "seed", "table", "road", "dem", "later scene", "sun"],
)
def test_a_change_redoes_what_it_affects_and_no_more(earlier, edit, changes, kept):
    if edit:
        edit()
    assert reused(**changes) == kept
    if kept >= GROUND | CORRECTIONS | {min(LATER)}:  # where least is redone, and most could be stale
        assert contents(OUT) == fresh(**changes)


def test_one_more_scene_by_the_papers_method(site):
    reused(METHOD="paper", SCENES=assess_inputs(SITE)["SCENES"][:2])
    each_date = {f"{stage} {date}" for stage in ("C for", "the correction of") for date in DATES[:2]}
    assert reused(METHOD="paper") == GROUND | each_date | {"the site's predictors", "the forest"}
    assert contents(OUT) == fresh(METHOD="paper")


def test_damaged_stages_are_computed_again(earlier, first_run):
    results = {path.parent: path.read_text() for path in STAGES.glob("*/result.json")}
    (ls_directory,) = (directory for directory, text in results.items() if "wischmeier_smith" in text)
    (c_directory,) = (directory for directory, text in results.items() if "change_type" in text and DATES[1] in text)
    min(ls_directory.glob("*.tif")).unlink()
    raster_path = min(c_directory.glob("*.tif"))
    raster_path.write_bytes(raster_path.read_bytes()[:-50] + b"?" * 50)
    assert reused() == ALL - {"LS", f"C for {DATES[1]}"}
    assert contents(OUT) == contents(first_run)


def test_a_cancelled_run_leaves_the_earlier_one_whole(earlier, first_run):
    log = Log()
    log.progressChanged.connect(lambda progress: progress > 90 and log.cancel())
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        run("assess", log, **parameters(SEED=7))
    assert contents(OUT) == contents(first_run)


def test_other_runs_into_the_folder_meanwhile(earlier):
    log, told = Log(), []

    def meanwhile(progress):
        if not told and list(OUT.glob(".soilloss-*")):
            told.append(refusal("assess", **parameters()))
            run("lsfactor", DEM=SITE / "dem.tif", OUTPUT=OUT / "ls.tif")

    log.progressChanged.connect(meanwhile)
    run("assess", log, **parameters())
    assert "Another assessment is writing" in told[0]
    assert (OUT / "ls.tif").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize(
    ("due", "kept"),
    [
        (
            f"'Updating C for {DATES[2]}' in log.text and list(Path('out').glob('.stages/*.draft'))",
            ALL - {f"C for {DATES[2]}"},
        ),
        ("list(Path('out').glob('.soilloss-*'))", ALL),
    ],
    ids=["in a stage", "writing the maps"],
)
def test_a_killed_run_resumes(site, first_run, monkeypatch, due, kept):
    scratch = Path("scratch").absolute()
    scratch.mkdir()
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "test"), *sys.path]), "TMPDIR": str(scratch)}
    killed = subprocess.run([sys.executable, "-c", KILLED_RUN.format(due=due)], env=environment, capture_output=True)
    assert killed.returncode == -signal.SIGKILL, killed.stderr
    assert list(scratch.glob("soilloss-*/files"))
    assert not (OUT / "summary.csv").exists()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    assert reused() == kept
    assert contents(OUT) == contents(first_run)
    assert not list(scratch.glob("soilloss-*/files"))
