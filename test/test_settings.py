import importlib.util
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsApplication

from soilloss.algorithms import settings
from soilloss.algorithms.core.errors import UserError
from soilloss.algorithms.core.job import Job
from support.files import raster
from support.running import qgis_process, refusal, run

NOISE = np.random.default_rng(0).random((2, 200, 200), np.float32)


def test_the_options_dialog_sets_threads_and_the_environment_wins(monkeypatch):
    from processing.core.ProcessingConfig import ProcessingConfig

    provider = QgsApplication.processingRegistry().providerById("soilloss")
    settings.show_in_options(provider)
    assert [setting.value for setting in ProcessingConfig.getSettings()[provider.name()]] == [0, 0, "", False]
    assert settings.resources()["cluster"] is None
    try:
        ProcessingConfig.setSettingValue(settings.MEMORY, 0.3)
        assert settings.resources() == {"threads": 1, "memory": 0.3e9, "cluster": None, "zstd": False}
        monkeypatch.setenv(settings.MEMORY, "1,5")
        monkeypatch.setenv(settings.THREADS, "1")
        assert settings.resources() == {"threads": 1, "memory": 1.5e9, "cluster": None, "zstd": False}
    finally:
        ProcessingConfig.setSettingValue(settings.MEMORY, 0)
        settings.remove_from_options()
    assert provider.name() not in ProcessingConfig.getSettings()


@pytest.mark.parametrize(("ticked", "compression"), [(False, "DEFLATE"), (True, "ZSTD")])
def test_compression_is_deflate_unless_zstd_is_set(ticked, compression):
    from processing.core.ProcessingConfig import ProcessingConfig

    settings.show_in_options(QgsApplication.processingRegistry().providerById("soilloss"))
    try:
        ProcessingConfig.setSettingValue(settings.ZSTD, ticked)
        result = run("terrain", DEM=raster("dem.tif", NOISE[0]))["OUTPUT"]
    finally:
        ProcessingConfig.setSettingValue(settings.ZSTD, False)
        settings.remove_from_options()
    assert gdal.Open(result).GetMetadata("IMAGE_STRUCTURE")["COMPRESSION"] == compression


def test_qgis_process_obeys_the_saved_settings():
    dem = raster("dem.tif", NOISE[0])
    qgis_process("lsfactor", DEM=dem, OUTPUT=Path("ls.tif"))
    (saved,) = Path("profile/profiles").rglob("QGIS3.ini")
    saved.write_text(saved.read_text() + f"\n[Processing]\nConfiguration\\{settings.MEMORY}=0.001\n")
    with pytest.raises(AssertionError, match=r"limit is 0\.001 GB"):
        qgis_process("lsfactor", DEM=dem, OUTPUT=Path("ls.tif"))


@pytest.mark.parametrize("value", ["8 GB", "-1", "nan"])
def test_a_setting_that_is_no_amount_is_named(monkeypatch, value):
    monkeypatch.setenv(settings.MEMORY, value)
    assert f"{settings.MEMORY} is '{value}'" in refusal("terrain", DEM=raster("dem.tif", NOISE[0]))


def test_too_little_memory_is_refused_with_the_amount_needed(monkeypatch):
    bands = [raster(f"{name}.tif", cells, names=[name]) for name, cells in zip("ab", NOISE)]
    labels = raster("labels.tif", np.random.default_rng(1).integers(1, 3, (200, 200), np.uint8))
    monkeypatch.setenv(settings.MEMORY, "0.0001")
    assert "flow routing needs about 0.00108 GB" in refusal("lsfactor", DEM=bands[0])  # 40,000 cells x 27 bytes
    assert "The sample so far needs" in refusal("train", PREDICTORS=bands, LABELS=labels)
    monkeypatch.setenv(settings.MEMORY, "0.01")
    assert "Train fewer trees" in refusal("train", PREDICTORS=bands, LABELS=labels, TREES=10_000)


def test_running_out_of_memory_gives_advice():
    with pytest.raises(UserError, match="ran out of memory"), Job():
        np.empty(2**60, np.uint8)


@pytest.mark.skipif(importlib.util.find_spec("distributed") is not None, reason="distributed is installed")
def test_a_scheduler_without_distributed_gives_install_advice(monkeypatch):
    monkeypatch.setenv(settings.SCHEDULER, "tcp://127.0.0.1:1")
    assert "install" in refusal("terrain", DEM=raster("dem.tif", NOISE[0]))
