import re
import socket
import time
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from soilloss.algorithms.core.cluster import Cluster
from soilloss.algorithms.core.errors import Cancelled
from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.parcel import versions
from support.cluster import Loopback
from support.files import box, raster, read, vector
from support.running import Log, refusal, run

pytest.importorskip("distributed")

FELL_BACK = "could not finish"
RANDOM = np.random.default_rng(0)
WET, BARE = RANDOM.random((2, 12, 4000), np.float32)
COVER = (1 + (WET + RANDOM.normal(0, 0.05, WET.shape) > 0.5) * (1 + (BARE > 0.5))).astype(np.uint8)


@pytest.fixture(scope="module")
def processes(tmp_path_factory):
    started = Loopback(tmp_path_factory.mktemp("cluster"))
    yield started
    started.stop()


@pytest.fixture
def cluster(processes):
    processes.keep_workers(2)
    return processes


@pytest.fixture
def both_ways(cluster, monkeypatch):
    def here_and_there(name, feedback=None, **parameters):
        here = run(name, **parameters)
        with monkeypatch.context() as patch:
            patch.setenv("SOILLOSS_SCHEDULER", cluster.address)
            there = run(name, feedback, **parameters)
        assert FELL_BACK not in there.log and int(re.search(r"cluster did (\d+)", there.log)[1]) > 0
        assert figures(here) == figures(there)
        return here, there

    return here_and_there


def figures(results):
    return {name: value for name, value in results.items() if not isinstance(value, str)}


def predictors(shift=0):
    return [raster("wet.tif", WET + shift, names=["wet"]), raster("bare.tif", BARE, names=["bare"])]


def same_cells(here, there):
    np.testing.assert_array_equal(*(gdal.Open(results["OUTPUT"]).ReadAsArray() for results in (here, there)))


class Killing(Log):
    """Kills the processes once the run is part done."""

    def __init__(self, processes, percent):
        super().__init__()
        self.progressChanged.connect(lambda done: done > percent and [process.kill() for process in processes])


def test_a_worker_killed_midway_changes_neither_the_forest_nor_its_map(cluster, both_ways):
    layers, victim = predictors(), cluster.workers[0]
    models = both_ways("train", Killing([victim], 50), PREDICTORS=layers, LABELS=raster("cover.tif", COVER), TREES=60)
    assert victim.wait(5)
    maps = [
        run("predict", MODEL=model["MODEL"], PREDICTORS=layers, EXPECTED=Path(f"{n}.tif"))
        for n, model in enumerate(models)
    ]
    np.testing.assert_array_equal(read("0.tif"), read("1.tif"))
    cluster.keep_workers(2)
    victim = cluster.workers[0]
    _, there = both_ways("predict", Killing([victim], 20), MODEL=models[1]["MODEL"], PREDICTORS=layers)
    assert victim.wait(5)
    same_cells(maps[0], there)


def test_drift_is_found_on_the_cluster_too(both_ways):
    model = run("train", PREDICTORS=predictors(), LABELS=raster("cover.tif", COVER), TREES=10)["MODEL"]
    runs = both_ways("predict", MODEL=model, PREDICTORS=predictors(3), ALLOW_DRIFT=True)
    here, there = (re.search("The predictors have drifted.*", results.log)[0] for results in runs)
    assert here == there and "kappa goes" in here


def test_blocks_with_a_halo_are_identical(both_ways):
    same_cells(*both_ways("terrain", DEM=raster("dem.tif", 10 * WET)))


def test_sums_by_zone_are_identical(both_ways):
    zones = vector("zones.gpkg", [box(0, 0, 9005, 55), box(9005, 0, 30000, 95)])
    factors = {"R_VALUE": 1000, "K_VALUE": 0.03, "LS": raster("ls.tif", WET), "C": raster("c.tif", BARE)}
    same_cells(*both_ways("usle", **factors, ZONES=zones))


def test_workers_with_another_numpy_are_not_used(cluster, monkeypatch):
    monkeypatch.setenv("SOILLOSS_SCHEDULER", cluster.address)
    monkeypatch.setitem(versions(), "numpy", "1.0")
    log = run("terrain", DEM=raster("dem.tif", WET)).log
    assert "this computer has 1.0" in log and "cluster did 0" in log


def test_a_step_that_changes_shared_data_is_not_lost(cluster):
    seen, marks, warnings = {}, np.zeros(4), []

    def remember(item):
        seen[item] = item

    def mark(item):
        marks[item] = 1

    with Job(warn=warnings.append, cluster=Cluster(cluster.address)) as job:
        for work in (remember, mark):
            list(job.map(work, range(4), portable=True))
    assert len(seen) == marks.sum() == 4 and len(warnings) == 2


def test_a_file_that_workers_cannot_see_is_read_here(cluster, monkeypatch):
    monkeypatch.setenv("SOILLOSS_SCHEDULER", cluster.address)
    raster("dem.tif", 10 * WET)
    gdal.Translate("/vsimem/only_here.tif", "dem.tif")
    there = run("terrain", DEM="/vsimem/only_here.tif")
    gdal.Unlink("/vsimem/only_here.tif")
    assert FELL_BACK in there.log
    same_cells(run("terrain", DEM=Path("dem.tif")), there)


def test_cancelling_does_not_wait_for_the_workers(cluster):
    deadline = np.inf
    with (
        pytest.raises(Cancelled),
        Job(cancelled=lambda: time.monotonic() > deadline, cluster=Cluster(cluster.address)) as job,
    ):
        deadline = time.monotonic() + 0.3
        list(job.map(time.sleep, [3] * 50, portable=True))
    assert time.monotonic() < deadline + 2


@pytest.mark.parametrize("lost", ["workers", "scheduler"])
def test_losing_the_whole_cluster_still_finishes_the_run(cluster, lost):
    results, warnings = [], []
    with Job(warn=warnings.append, cluster=Cluster(cluster.address)) as job:
        for result in job.map(lambda item: item**2, range(30), portable=True):
            results.append(result)
            for process in cluster.workers if lost == "workers" else [cluster.scheduler]:
                process.kill()
                process.wait()
    assert results == [item**2 for item in range(30)] and FELL_BACK in warnings[0]


def test_a_scheduler_that_is_not_running_is_named(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("SOILLOSS_SCHEDULER", address)
        message = refusal("terrain", DEM=raster("dem.tif", WET))
    assert address in message and "clear the Dask scheduler setting" in message
