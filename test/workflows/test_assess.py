import csv
import time
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal
from qgis.core import QgsProcessingException

from support import sites
from support.demo import assess_inputs
from support.files import raster, read
from support.pages import page_row, page_text
from support.running import Log, qgis_process, refusal, run

OUT = Path("out")
DATES = ["2004-10-12", "2005-07-25", "2006-07-19"]


def summary(folder=OUT):
    with (folder / "summary.csv").open(encoding="utf-8") as file:
        return {
            (row.pop("date"), row.pop("zone")): {k: float(v or "nan") for k, v in row.items()}
            for row in csv.DictReader(file)
        }


def assess(demo, **changes):
    return run("assess", **{**assess_inputs(demo), "TREES": 20, "OUTPUT_FOLDER": OUT, **changes})


def test_maps_summary_and_report_agree(demo):
    results = assess(demo)
    maps = {f"{kind}_{date}.tif" for kind in ("c", "soil_loss") for date in ["lookup", *DATES]}
    maps |= {f"change_{date}.tif" for date in DATES}
    assert {path.name for path in OUT.iterdir()} == {".stages", "report.html", "summary.csv", *maps}
    ls = read(run("lsfactor", DEM=demo / "dem.tif")["OUTPUT"])
    rows = summary()
    for date in ["lookup", *DATES]:
        cover, loss = read(OUT / f"c_{date}.tif"), read(OUT / f"soil_loss_{date}.tif")
        np.testing.assert_allclose(loss, read(demo / "r.tif") * read(demo / "k.tif") * ls * cover, rtol=1e-5)
        valid = ~np.isnan(loss)
        expected = [valid.sum() / 100, cover[valid].mean(), loss[valid].mean(), loss[valid].sum() / 100]
        assert list(rows[date, "all"]) == [
            "area_ha",
            "mean_c",
            "mean_loss_t_ha_yr",
            "total_loss_t_yr",
            "observed_percent",
        ]
        assert list(rows[date, "all"].values())[:4] == pytest.approx(expected, rel=1e-5)
        by_zone = [row["total_loss_t_yr"] for (day, zone), row in rows.items() if day == date and zone != "all"]
        assert (len(by_zone), sum(by_zone)) == (4, pytest.approx(expected[3], rel=1e-5))
    assert results["TOTAL"] == pytest.approx(expected[3], rel=1e-5)
    assert f"{expected[3]:,.0f}" in page_row(results["REPORT"], DATES[-1])
    assert str(demo) not in Path(results["REPORT"]).read_text(encoding="utf-8")


def test_the_papers_method_compares_dates_over_the_same_cells(demo):
    scenes = assess_inputs(demo)["SCENES"]
    cloudy = gdal.Translate("cloudy.tif", str(scenes[1]))
    cloudy.GetRasterBand(2).WriteArray(np.full((100, 200), np.nan))
    del cloudy
    assess(demo, SCENES=[scenes[0], "cloudy.tif"], METHOD="paper", CHANNEL_AREA=0)
    assert {row["area_ha"] for (_, zone), row in summary().items() if zone == "all"} == {200}
    assert summary()["lookup", "all"]["mean_c"] == pytest.approx(read(OUT / "c_lookup.tif")[100:].mean(), rel=1e-5)


def test_recommended_keeps_the_mapped_c_and_tracks_the_storm(demo):
    report = assess(demo, CHANNEL_AREA=0)["REPORT"]
    np.testing.assert_equal(read(OUT / f"c_{DATES[0]}.tif"), read(OUT / "c_lookup.tif"))
    found, true = (
        np.array([read(folder / f"c_{date}.tif").mean() for date in DATES]) for folder in (OUT, demo / "truth")
    )
    assert found[1:] - found[0] == pytest.approx(true[1:] - true[0], rel=0.2)
    assert page_row(report, DATES[1])[-1] == "exceeds its uncertainty"


def test_the_reports_class_shares_and_ls_formulas_are_those_of_the_single_steps(demo):
    report = assess(demo, METHOD="paper")["REPORT"]
    loss = np.nan_to_num(read(OUT / "soil_loss_lookup.tif"))
    assert page_row(report, "Orchard")[2] == f"{100 * loss[read(demo / 'landcover.tif') == 6].sum() / loss.sum():.1f} %"
    ls = run("lsfactor", DEM=demo / "dem.tif", METHOD="wischmeier_smith")["OUTPUT"]
    total = run("usle", R=demo / "r.tif", K=demo / "k.tif", LS=ls, C=OUT / "c_lookup.tif")["TOTAL"]
    assert f"{total:,.0f} {total / loss.sum() * 1e4 - 100:+.0f} %" in page_text(report)


@pytest.mark.parametrize("typed", ["2005 = 8000,5", "2005-07-25: 8000.5;", "4000, 8000.5, 4000", None])
def test_an_r_for_one_date(demo, typed):
    rasters = None if typed else [run("stack", INPUT=[demo / "r.tif"], OUTPUT=Path("r_2005.tif"))["OUTPUT"]]
    assess(demo, R=None, R_VALUE=4000, R_BY_DATE=typed, R_RASTERS=rasters, METHOD="paper")
    ls_k = read(run("lsfactor", DEM=demo / "dem.tif")["OUTPUT"]) * read(demo / "k.tif")
    for date, r in zip(DATES, (4000, 8000.5 if typed else read(demo / "r.tif"), 4000)):
        np.testing.assert_allclose(
            read(OUT / f"soil_loss_{date}.tif"), r * ls_k * read(OUT / f"c_{date}.tif"), rtol=1e-5
        )


def test_rainfall_and_texture_in_place_of_r_and_k(demo):
    def uniform(name, value):
        return raster(f"{name}.tif", np.full((2, 2), value, np.float32), 1000, (500_000, 2_700_000), "EPSG:32653")

    sources = {name: uniform(name, value) for name, value in (("SAND", 40), ("SILT", 40), ("CLAY", 20), ("CARBON", 2))}
    sources["RAINFALL"] = [uniform("rain", 2500)]
    report = assess(demo, R=None, K=None, METHOD="paper", **sources)["REPORT"]
    ls_c = read(run("lsfactor", DEM=demo / "dem.tif")["OUTPUT"]) * read(OUT / "c_lookup.tif")
    np.testing.assert_allclose(read(OUT / "soil_loss_lookup.tif"), 23196.55 * 0.032248 * ls_c, rtol=1e-4)
    assert "EPIC" in page_text(report)
    assert "Both R and the data" in refusal("assess", **assess_inputs(demo), **sources)


def test_k_missing_on_one_row_blanks_only_that_row(demo):
    erodibility = gdal.Translate("k.tif", str(demo / "k.tif"))
    erodibility.GetRasterBand(1).WriteArray(np.full((1, 200), np.nan), 0, 90)
    del erodibility
    assess(demo, OUTPUT_FOLDER=Path("whole"), METHOD="paper")
    assess(demo, K="k.tif", METHOD="paper")
    expected = read("whole/soil_loss_lookup.tif")
    expected[90] = np.nan
    np.testing.assert_equal(read(OUT / "soil_loss_lookup.tif"), expected)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"R_BY_DATE": "1999 = 5000"}, "an R for 1999"),
        ({"R_BY_DATE": "2005 = 5,000"}, "thousands"),
        ({"R_BY_DATE": "5000, 6000"}, "2 values for 3 scenes"),
        ({"K": None, "K_VALUE": 0.3}, "probably US customary"),
        ({"R": None}, "R is missing"),
        ({"TABLE": None}, "TABLE"),
    ],
)
def test_mistakes_leave_no_folder(demo, changes, cause):
    assert cause in refusal("assess", **{**assess_inputs(demo), **changes})


def test_gaps_are_told_and_a_partial_geology_map_is_none(demo):
    with_gap = gdal.Translate("k.tif", str(demo / "k.tif"), srcWin=[0, 0, 200, 150])
    del with_gap
    gdal.VectorTranslate("some.gpkg", str(demo / "geology.gpkg"), where="name < 'Formation D'").FlushCache()
    assert "MAX_MISSING_PERCENT" in refusal("assess", **{**assess_inputs(demo), "K": "k.tif"})
    report = assess(demo, K="k.tif", GEOLOGY="some.gpkg", METHOD="paper", CHANNEL_AREA=0, MAX_MISSING_PERCENT=30)[
        "REPORT"
    ]
    assert summary()["lookup", "all"]["area_ha"] == 300
    assert "leave out 25% of the mapped area, for gaps in K 'k.tif' (25%)" in page_text(report)


def test_the_latest_scene_is_the_last_one_where_a_date_is_missing(demo):
    first, later = assess_inputs(demo)["SCENES"][:2]
    bands = np.array([read(first, band) for band in (2, 3)], np.float32)
    undated = raster("plain.tif", bands, origin=(500_000, 2_700_000), crs="EPSG:32653", names=["red", "nir"])
    total = assess(demo, SCENES=[undated, later], METHOD="paper")["TOTAL"]
    assert total == pytest.approx(summary()[DATES[1], "all"]["total_loss_t_yr"])


def test_a_clouded_date_keeps_the_mapped_c(demo):
    scenes = assess_inputs(demo)["SCENES"]
    gdal.Translate("glimpse.tif", str(scenes[1]), srcWin=[0, 0, 12, 12]).FlushCache()
    report = assess(demo, SCENES=[scenes[0], "glimpse.tif"])["REPORT"]
    assert summary()[DATES[1], "all"] == {**summary()["lookup", "all"], "observed_percent": 0}
    assert "Only 144 cells" in page_text(report)


def test_a_site_with_one_c(demo):
    Path("flat.csv").write_text("code,c\n" + "".join(f"{code},0.02\n" for code in range(1, 13)))
    assess(demo, TABLE=Path("flat.csv"), SCENES=assess_inputs(demo)["SCENES"][:2])
    is_scar = read(demo / "truth" / f"c_{DATES[1]}.tif") != read(demo / "truth" / f"c_{DATES[0]}.tif")
    c = read(OUT / f"c_{DATES[1]}.tif")
    assert c[~is_scar].mean() == pytest.approx(0.02, rel=0.02)
    assert 0.08 < c[is_scar].mean() <= 0.325


def test_one_date_twice(demo):
    scene = assess_inputs(demo)["SCENES"][0]
    gdal.Translate("copy.tif", str(scene))
    assert "both dated 2004-10-12" in refusal("assess", **{**assess_inputs(demo), "SCENES": [scene, "copy.tif"]})


@pytest.mark.parametrize("percent", [5, 40, 80, 97])
def test_cancelling_is_quick_and_harms_no_earlier_result(demo, percent):
    OUT.mkdir()
    earlier = "date,zone,area_ha,mean_c,mean_loss_t_ha_yr,total_loss_t_yr"
    (OUT / "summary.csv").write_text(earlier)
    feedback, asked = Log(), []

    def cancel_when_due(progress):
        if progress >= percent and not asked:
            asked.append(time.monotonic())
            feedback.cancel()

    feedback.progressChanged.connect(cancel_when_due)
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        assess(demo, feedback=feedback)
    assert time.monotonic() - asked[0] < 2
    assert [(path.name, path.read_text()) for path in OUT.iterdir()] == [("summary.csv", earlier)]


def same_maps_from_the_model(inputs, date, **more):
    shared = {key: value for key, value in inputs.items() if key not in ("SCENES", "ZONES", "ZONE_FIELD")}
    outputs = {"predict_c:Cover factor": Path("c.tif"), "usle:Soil loss": Path("loss.tif")}
    scenes = {"SCENE": inputs["SCENES"][0], "TARGET_SCENE": inputs["SCENES"][-1]}
    run("Paper method, step by step", **shared, **scenes, **outputs, **more, TREES=20)
    np.testing.assert_equal(read("c.tif"), read(OUT / f"c_{date}.tif"))
    np.testing.assert_equal(read("loss.tif"), read(OUT / f"soil_loss_{date}.tif"))


def test_the_shipped_model_gives_the_same_maps(demo):
    assess(demo, METHOD="paper")
    same_maps_from_the_model(assess_inputs(demo), DATES[-1])


def test_nc_wake_through_qgis_process(data):
    inputs = sites.nc_wake(data, qgis_process)
    results = qgis_process("assess", **inputs, METHOD="paper", TREES=20, OUTPUT_FOLDER=OUT)
    assert len(summary()) == 3 * (1 + 15)
    assert "SAVI is left out" in page_text(results["REPORT"])
    same_maps_from_the_model(inputs, "2002-05-24", INDICES=["ndvi"])


def test_zion_through_qgis_process_works_on_the_scenes_grid(data):
    inputs = sites.zion(data, qgis_process)
    qgis_process("assess", **inputs, METHOD="paper", TREES=20, OUTPUT_FOLDER=OUT)
    assert read(OUT / "c_lookup.tif").shape == (1428, 1128)
    same_maps_from_the_model(inputs, "2015-08-18")


def test_mistakes_in_r_for_single_dates(demo):
    def refused(**changes):
        return refusal("assess", **{**assess_inputs(demo), "TREES": 20, "OUTPUT_FOLDER": OUT, **changes})

    rasters = [gdal.Translate(f"r_{name}.tif", str(demo / "r.tif")).GetDescription() for name in ("2006", "a", "b")]
    assert "in the place of the scene of 2004" in refused(R_RASTERS=rasters)
    assert "R_BY_DATE for 2005-07-25 has" in refused(R_BY_DATE="2005 = 900000")
    assert "thousands" in refused(R_BY_DATE="9,000; 7,500; 8,000")


def test_r_from_rainfall_is_judged(demo):
    rain = gdal.Translate("rain.tif", str(demo / "r.tif"), scaleParams=[[0, 1e9, 4000, 4001]])
    rain.GetRasterBand(1).SetUnitType("mm")
    del rain
    assert "is unusual. Check that rainfall" in assess(demo, R=None, RAINFALL=["rain.tif"], METHOD="paper").log
