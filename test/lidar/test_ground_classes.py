import numpy as np
import pytest

from support.clouds import las, lattice
from support.files import read
from support.lidar_ground import centres
from support.lidar_scenes import hills, scene
from support.running import refusal, run

laspy = pytest.importorskip("laspy")


@pytest.mark.parametrize(("version", "point_format"), [("1.2", 1), ("1.4", 1)])
def test_class_11_is_not_ground_in_legacy_point_formats(version, point_format):
    x, y = lattice(30, 30, 1)
    is_treetop = np.isin(np.arange(len(x)), [100, 400, 700])
    classes = np.where(is_treetop, 11, 2)
    cloud = las("a.las", x, y, 50 + 20 * is_treetop, version=version, point_format=point_format, classification=classes)
    assert read(run("lidarterrain", INPUT=[cloud])["OUTPUT"]) == pytest.approx(50, abs=0.001)


def test_class_11_is_road_surface_from_point_format_6():
    x, y = lattice(30, 30, 1)
    is_road = np.abs(x - 15) < 3
    cloud = las("a.las", x, y, 50 + 2 * is_road, classification=np.where(is_road, 11, 2))
    assert read(run("lidarterrain", INPUT=[cloud])["OUTPUT"])[15, 15] == pytest.approx(52, abs=0.001)


@pytest.mark.parametrize("is_swapped", [False, True])
def test_auto_filters_only_if_classes_1_and_2_are_swapped(is_swapped):
    x, y, z, is_ground, _ = scene(hills, trees=100, outliers=0.001, size=60)
    results = run("lidarterrain", INPUT=[las("a.las", x, y, z, classification=1 + (is_ground != is_swapped))])
    errors = read(results["OUTPUT"]) - hills(*centres(results["OUTPUT"]))
    assert np.sqrt(np.mean(errors**2)) < 0.15
    assert ("Ground is filtered" in results.log) == is_swapped


def test_swapped_classes_in_a_real_survey(data):
    path = data / "lidar" / "autzen" / "autzen_trim.laz"
    cloud = laspy.read(path)
    cloud.classification = 3 - np.asarray(cloud.classification)
    cloud.write("swapped.las")
    expected, actual = (run("lidarterrain", INPUT=[source]) for source in (path, "swapped.las"))
    assert "Ground is from classes" in expected.log
    assert np.sqrt(np.nanmean((read(actual["OUTPUT"]) - read(expected["OUTPUT"])) ** 2)) < 0.2


def test_classes_mode_refuses_a_tile_without_ground():
    x, y = lattice(10, 10)
    tiles = [las("a.las", x, y, 5, classification=2), las("b.las", x + 10, y, 5, classification=1)]
    assert "b.las has no ground points" in refusal("lidarterrain", INPUT=tiles, GROUND="classes")
