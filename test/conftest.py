"""Loads the checkout as the plugin `soilloss`, in one headless QGIS for the whole run."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from support import application
from support.data import SOURCE, real_data

application.register_package()


@pytest.fixture(scope="session", autouse=True)
def qgis_application():
    """None where QGIS is not installed, which is enough for test/core."""
    return application.start() if find_spec("qgis") else None


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Tests name their files without a folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def data():
    if not SOURCE.is_dir():
        pytest.skip("SOILLOSS_DATA is not a folder")
    return real_data()


@pytest.fixture(scope="session")
def demo(tmp_path_factory, qgis_application):
    """A small demo watershed with three dates."""
    from support.running import run

    return Path(run("demodata", SIZE=200, DATES=3, OUTPUT_FOLDER=tmp_path_factory.mktemp("demo"))["OUTPUT_FOLDER"])
