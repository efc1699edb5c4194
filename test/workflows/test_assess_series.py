"""`assess` with the recommended method: dates as a series, the map's date, and real series without change."""

from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from soilloss.algorithms.core.change_detection.cover_state import ChangeType
from support import change_sites, sites
from support.demo import assess_inputs
from support.files import read
from support.pages import page_row, page_text
from support.pasting import bands, rewritten
from support.running import qgis_process, refusal, run

OUTPUT_DIRECTORY = Path("out")
DATES = ["2004-10-12", "2005-07-25", "2006-07-19"]


def run_assessment(demo, **changes):
    return run("assess", **{**assess_inputs(demo), "OUTPUT_FOLDER": OUTPUT_DIRECTORY, **changes})


def read_map(name, date):
    return read(OUTPUT_DIRECTORY / f"{name}_{date}.tif")


def redate_scene(scene, date, cells=None):
    path = rewritten(scene, f"scene_{date}.tif", bands(scene) if cells is None else cells)
    dataset = gdal.Open(str(path), gdal.GA_Update)
    for owner in (dataset, *map(dataset.GetRasterBand, range(1, dataset.RasterCount + 1))):
        owner.SetMetadataItem("DATE", date)
    return path


@pytest.mark.parametrize("date", ["2004", "2004-10", "12 Oct 2004", "2003"])
def test_landcover_date_selects_the_reference_scene_in_any_order(demo, date):
    scenes = assess_inputs(demo)["SCENES"][:2]
    expected = Path(run_assessment(demo, SCENES=scenes)["SUMMARY"]).read_text()
    assert Path(run_assessment(demo, SCENES=scenes[::-1], LANDCOVER_DATE=date)["SUMMARY"]).read_text() == expected


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({}, "fits the map clearly better"),
        ({"LANDCOVER_DATE": "spring"}, "is not a date"),
        ({"LANDCOVER_DATE": "01/02/2004"}, "ambiguous"),
    ],
)
def test_reversed_scenes_need_a_valid_landcover_date(demo, changes, message):
    inputs = assess_inputs(demo)
    error = refusal("assess", **{**inputs, "SCENES": inputs["SCENES"][::-1], **changes})
    assert message in error
    assert "LANDCOVER_DATE" in error


def test_a_hidden_cell_keeps_its_last_state_and_is_not_counted_as_observed(demo):
    first, storm, last = assess_inputs(demo)["SCENES"]
    cells = bands(last)
    cells[:, :100] = np.nan
    result = run_assessment(demo, SCENES=[first, storm, rewritten(last, "masked.tif", cells)], CHANNEL_AREA=0)
    np.testing.assert_array_equal(read_map("c", DATES[2])[:100], read_map("c", DATES[1])[:100])
    storm_types = read_map("change", DATES[1])[:100]
    expected_types = np.where(storm_types == ChangeType.UNCHANGED, ChangeType.NOT_OBSERVED, storm_types)
    np.testing.assert_array_equal(read_map("change", DATES[2])[:100], expected_types)
    observed = change_sites.read_summary(result["SUMMARY"], "observed_percent")
    assert [observed[date] for date in DATES] == pytest.approx([100, 100, 50], abs=0.5)


@pytest.mark.parametrize(("later_date", "is_kept"), [("2005-08-20", False), ("2006-07-25", True)])
def test_a_change_is_dropped_if_it_vanishes_faster_than_vegetation_regrows(demo, later_date, is_kept):
    first, storm, _ = assess_inputs(demo)["SCENES"]
    totals = change_sites.read_summary(
        run_assessment(demo, SCENES=[first, storm, redate_scene(first, later_date)])["SUMMARY"]
    )
    assert (totals[DATES[1]] > 1.1 * totals["lookup"]) == is_kept
    assert totals[later_date] == pytest.approx(totals["lookup"])


def test_a_green_date_between_two_bare_ones_does_not_restore_the_forest(demo):
    first, storm, _ = assess_inputs(demo)["SCENES"]
    scenes = [first, storm, redate_scene(first, "2006-01-15"), redate_scene(storm, "2006-07-25")]
    totals = change_sites.read_summary(run_assessment(demo, SCENES=scenes)["SUMMARY"])
    assert totals["2006-01-15"] == pytest.approx(totals[DATES[1]], rel=0.02)


def test_states_are_carried_backwards_before_the_date_of_the_map(demo):
    first, storm, _ = assess_inputs(demo)["SCENES"]
    masked = redate_scene(storm, "2001-07-25", np.full_like(bands(storm), np.nan))
    result = run_assessment(demo, SCENES=[masked, redate_scene(storm, "2002-07-25"), first], LANDCOVER_DATE="2004")
    totals = change_sites.read_summary(result["SUMMARY"])
    assert totals["2001-07-25"] == totals["2002-07-25"] > 1.1 * totals["lookup"]


def test_the_report_attributes_loss_to_the_change_and_the_cover_of_the_date(demo):
    result = run_assessment(demo, SCENES=assess_inputs(demo)["SCENES"][:2], CHANNEL_AREA=0)
    loss, change_types = read_map("soil_loss", DATES[1]), read_map("change", DATES[1])
    added_loss = (loss - read_map("soil_loss", "lookup")) / 100
    text = page_text(result["REPORT"]).split("What changed")[1]
    figures = [float(word.replace(",", "")) for word in text.split(DATES[1])[1].split()[:4]]
    masks = [change_types == code for code in (ChangeType.DISTURBANCE, ChangeType.CONVERSION)]
    assert figures == pytest.approx([x for mask in masks for x in (mask.sum() / 100, added_loss[mask].sum())], rel=0.01)
    is_forest = (read(demo / "landcover.tif") == 1) & (change_types % ChangeType.NOT_OBSERVED == 0)
    forest_percent = float(page_row(result["REPORT"], "Natural forest")[1].split()[0])
    assert forest_percent == pytest.approx(100 * loss[is_forest].sum() / loss.sum(), abs=0.3)
    assert "only METHOD=paper reads them: ROADS, RIVERS" in result.log


def test_scenes_coarser_than_the_dem_keep_the_detail_of_the_map(demo):
    inputs = assess_inputs(demo)
    fine_dem = gdal.Translate("dem.tif", str(inputs["DEM"]), xRes=10 / 3, yRes=10 / 3, resampleAlg="bilinear")
    fine_dem.FlushCache()
    run_assessment(demo, DEM="dem.tif", SCENES=inputs["SCENES"][:2])
    expected_rise = read(demo / "truth" / f"c_{DATES[1]}.tif").mean() - read_map("c", "lookup").mean()
    assert (read_map("c", DATES[1]) - read_map("c", "lookup")).mean() == pytest.approx(expected_rise, rel=0.2)


@pytest.mark.parametrize(
    ("site", "date_step", "limit"),
    [
        ("cerrado", 4, 0.05),
        ("slovenia", 1, 0.05),
        ("nc_wake", 1, 0.05),
        ("pennsylvania", 1, 0.05),
        ("mato_grosso", 3, 0.08),
    ],
)
def test_season_and_unmasked_cloud_are_not_change(data, site, date_step, limit):
    assert abs(change_sites.measure_false_change(change_sites.get_stable_inputs(data, site, date_step))) <= limit


def test_real_cloud_is_screened_with_green_red_and_nir_alone(data):
    inputs = change_sites.get_stable_inputs(data, "pennsylvania")
    scenes = [change_sites.select_bands(scene, change_sites.SPOT_BANDS) for scene in inputs["SCENES"]]
    assert abs(change_sites.measure_false_change({**inputs, "SCENES": scenes})) <= 0.05


def test_cleared_ground_stays_cleared_under_unmasked_cloud(data):
    change_under_cloud, change_by_clearing = change_sites.measure_hidden_clearing(data)
    assert abs(change_under_cloud) <= 0.02 < change_by_clearing


def test_a_real_fire_through_qgis_process(data):
    site = "chrome2_fire"
    dates = change_sites.CHANGE_DATES[site]
    scenes = [change_sites.prepare_scene(data, site, date) for date in dates]
    inputs = {**change_sites.get_site_inputs(data, site), **sites.FACTORS}
    qgis_process("assess", **inputs, SCENES=scenes, OUTPUT_FOLDER=OUTPUT_DIRECTORY)
    is_disturbed = read_map("change", dates[1]) == ChangeType.DISTURBANCE
    assert change_sites.compute_f1(is_disturbed, change_sites.read_truth(data, site)) >= 0.82
    assert "fits the map clearly better" in refusal("assess", **inputs, SCENES=scenes[::-1])
