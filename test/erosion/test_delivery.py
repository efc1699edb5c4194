import csv
from pathlib import Path

import numpy as np
import pytest
from osgeo import ogr
from qgis.core import QgsApplication, QgsProcessingContext

from soilloss.algorithms.core.erosion.connectivity import delivery_ratio
from support.files import NORTH, WEST, band_tags, box, raster, read, vector
from support.running import refusal, run

MAPS = {name: Path(f"{name.lower()}.tif") for name in ("OUTPUT", "CONNECTIVITY", "RATIO", "DEPOSITION", "LOAD")}
TABLE = Path("outlets.csv")


def rows():
    with TABLE.open(encoding="utf-8-sig") as file:
        return {row.pop("outlet"): {k: float(v) if v else None for k, v in row.items()} for row in csv.DictReader(file)}


def point(right, down):
    return f"POINT({WEST + right} {NORTH - down})"


def inputs(heights, loss=10.0, **more):
    loss = np.broadcast_to(loss, heights.shape).astype(np.float32)
    return {
        "DEM": raster("dem.tif", heights.astype(np.float32)),
        "LOSS": raster("loss.tif", loss),
        **({} if "C" in more else {"C_VALUE": 0.1}),
        **more,
    }


def plane(slope=0.2):
    return 100 - np.indices((10, 5))[0] * 10 * slope


def valley(loss=10.0, **more):
    """600 m long and 210 m wide, with its stream down the middle column."""
    row, col = np.indices((60, 21))
    defaults = {"CHANNEL_AREA": 0.5, "SUMMARY": TABLE, "ASSUME_COMPLETE": True}  # the valley has no head
    return inputs(100 - 0.1 * row + 3 * abs(col - 10), loss, **{**defaults, **more})


def test_published_delivery_ratios():
    assert delivery_ratio(np.array([-5, 0, 0.5]), 0.8, 0.5, 2) == pytest.approx([0.048069, 0.350259, 0.4], abs=1e-6)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("slope", "c", "product"), [(0.2, 0.1, 0.02), (2, 0, 0.001), (0.001, 1, 0.005)])
def test_a_plane_by_arithmetic_with_slope_and_c_clamped(turns, slope, c, product):
    run("delivery", **inputs(np.rot90(plane(slope) - 100, turns), C_VALUE=c), HEIGHT_UNIT="metres", **MAPS)
    cell = np.arange(1, 11)
    index = np.log10(product * np.sqrt(100 * cell) / ((11 - cell) * 10 / product))
    assert np.rot90(read("connectivity.tif"), -turns)[:, 2] == pytest.approx(index, abs=1e-4)
    assert np.rot90(read("output.tif"), -turns)[:, 2] == pytest.approx(8 / (1 + np.exp((0.5 - index) / 2)), rel=1e-4)
    assert band_tags("output.tif")["unit"] == "t/ha/yr"


def test_flow_crosses_a_row_without_loss_or_c():
    run("delivery", **inputs(plane()), OUTPUT=Path("whole.tif"))
    gap = np.where(np.indices((10, 5))[0] == 4, np.nan, 1).astype(np.float32)
    run("delivery", **inputs(plane(), 10 * gap, C=raster("c.tif", 0.1 * gap)), **MAPS)
    np.testing.assert_allclose(read("output.tif"), read("whole.tif") * gap, rtol=1e-5)


def test_nested_points_beside_the_stream_snap_to_it():
    outlets = vector("o.gpkg", [point(135, 295), point(105, 595), point(9000, 0)], name=["upper", "dam", "far"])
    results = run("delivery", **valley(OUTLETS=outlets, OUTLET_FIELD="name", BULK_DENSITY=1.25))
    whole, upper, dam, far = rows().values()
    assert (upper["moved_m"], far["exported_t_yr"]) == (30, None)
    assert "no figures for far" in results.log
    assert upper["area_ha"] == pytest.approx(6.3, rel=0.02)
    assert whole["eroded_t_yr"] == pytest.approx(126)
    assert dam["exported_t_yr"] == pytest.approx(results["TO_STREAMS"])
    assert dam["local_t_yr"] == pytest.approx(dam["exported_t_yr"] - upper["exported_t_yr"])
    assert dam["exported_m3_yr"] == pytest.approx(dam["exported_t_yr"] / 1.25)


def test_a_stream_that_leaves_a_reservoir_and_returns_counts_once():
    parts = ",".join(box(100, top, 110, top + 50).removeprefix("POLYGON") for top in (200, 400))
    run("delivery", **valley(OUTLETS=vector("o.gpkg", [f"MULTIPOLYGON({parts})", point(105, 445)])))
    _, reservoir, dam = rows().values()
    for column in ("area_ha", "eroded_t_yr", "exported_t_yr"):
        assert reservoir[column] == pytest.approx(dam[column])


def test_a_watershed_given_as_a_reservoir_is_not_taken_for_water():
    loss = np.where(np.arange(21) == 5, 0, 10)
    plain = run("delivery", **valley(loss))
    run("delivery", **valley(loss, OUTLETS=vector("o.gpkg", [box(0, 0, 210, 600)])))
    assert rows()["feature 1"]["exported_t_yr"] == pytest.approx(plain["EXPORTED"])


@pytest.mark.parametrize("lake", ["level", "cut out of the DEM"])
def test_slopes_deliver_to_the_shore_of_a_reservoir(lake):
    alone = run("delivery", **inputs(plane()))
    heights = np.pad(plane(), ((0, 10), (0, 0)), constant_values=80 if lake == "level" else np.nan)
    loss = np.where(heights > 80, 10, 0)
    run("delivery", **inputs(heights, loss, OUTLETS=vector("o.gpkg", [box(0, 100, 50, 200)]), SUMMARY=TABLE))
    assert rows()["feature 1"]["exported_t_yr"] == pytest.approx(alone["EXPORTED"], rel=1e-4)


def test_loss_on_a_finer_grid_keeps_its_tonnes():
    fine = np.full((20, 10), 10, np.float32)
    fine[:, 4] = np.nan
    assert run("delivery", **{**inputs(plane()), "LOSS": raster("f.tif", fine, cell=5)})["ERODED"] == pytest.approx(4.5)


def test_avoided_erosion():
    run("delivery", **inputs(plane()), POTENTIAL=raster("bare.tif", np.full((10, 5), 100.0)), AVOIDED=Path("a.tif"))
    assert (read("a.tif") == 90).all()


@pytest.mark.parametrize("seed", range(6))
def test_mass_is_conserved_on_rough_ground_with_gaps(seed):
    generator = np.random.default_rng(seed)
    heights, loss, c = np.where(generator.random((3, 50, 60)) < 0.02, np.nan, generator.random((3, 50, 60)))
    given = inputs(np.rint(heights * 9), loss * 50, C=raster("c.tif", c), ROUTING=("multiple", "single")[seed % 2])
    results = run("delivery", **given, **MAPS, CHANNEL_AREA=0.2)
    deposited, exported = read("deposition.tif"), read("output.tif")
    assert np.nanmin(deposited) >= 0
    assert np.nansum(deposited) + np.nansum(exported) == pytest.approx(np.nansum(50 * loss + 0 * heights), rel=1e-5)
    assert results["TO_STREAMS"] <= results["EXPORTED"]


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"BULK_DENSITY": 1400}, "Divide kg/m3"),
        ({"CHANNEL_AREA": 0}, "CHANNEL_AREA is 0"),
        ({"C_VALUE": 20}, "between 0 and 1"),
        ({"loss": -5}, "the value -5"),
        ({"loss": np.nan}, "LOSS"),
        ({"AVOIDED": Path("a.tif")}, "needs POTENTIAL"),
    ],
)
def test_mistakes_are_named(mistake, words):
    assert words in refusal("delivery", **valley(**mistake))


def test_outlets_far_from_any_stream():
    assert "SNAP_DISTANCE" in refusal("delivery", **valley(OUTLETS=vector("o.gpkg", [point(5, 300)]), SNAP_DISTANCE=20))


def test_without_outlets_a_temporary_table_holds_the_whole_area():
    context = QgsProcessingContext()
    results = run("delivery", context=context, **valley(SUMMARY="TEMPORARY_OUTPUT"))
    (row,) = context.getMapLayer(results["SUMMARY"]).getFeatures()
    assert (row["outlet"], row["eroded_t_yr"]) == ("all", pytest.approx(126))


def test_zion_closes_its_mass_balance(data):
    dem = data / "zion" / "dem_srtm_wgs84.tif"
    c = run("lookup", INPUT=data / "zion" / "nlcd2011.tif", PRESET="nlcd", REFERENCE=dem)["OUTPUT"]
    loss = run("usle", R_VALUE=4000, K_VALUE=0.03, LS=run("lsfactor", DEM=dem)["OUTPUT"], C=c)
    results = run("delivery", DEM=dem, LOSS=loss["OUTPUT"], C=c)
    assert results["DEPOSITED"] + results["EXPORTED"] == pytest.approx(loss["TOTAL"], rel=1e-4)


@pytest.mark.parametrize("with_outlets", [False, True])
def test_the_shipped_model_equals_its_steps(demo, with_outlets):
    name = "Sediment delivery from land cover"
    model = QgsApplication.processingRegistry().algorithmById(f"soilloss:{name}")
    outputs = {
        each.name(): Path(f"m{n}.{'gpkg' if each.type() == 'sink' else 'tif'}")
        for n, each in enumerate(model.destinationParameterDefinitions())
    }
    dem, cover, table = demo / "dem.tif", demo / "landcover.tif", demo / "c_table.csv"
    factors = {"R": demo / "r.tif", "K": demo / "k.tif"}
    outlets = {"OUTLETS": demo / "zones.gpkg", "OUTLET_FIELD": "name"} if with_outlets else {}
    run(name, DEM=dem, LANDCOVER=cover, TABLE=table, **factors, **outlets, **outputs)
    c = run("lookup", INPUT=cover, TABLE=table, REFERENCE=dem)["OUTPUT"]
    loss = run("usle", **factors, LS=run("lsfactor", DEM=dem)["OUTPUT"], C=c)["OUTPUT"]
    run("delivery", DEM=dem, LOSS=loss, C=c, **outlets, SUMMARY=TABLE)
    assert not any(row["incomplete"] for row in rows().values())
    package = ogr.Open(str(next(Path().glob("m?.gpkg"))))
    found = {row["outlet"]: row["exported_t_yr"] for row in package.GetLayer()}
    assert found == pytest.approx({outlet: row["exported_t_yr"] for outlet, row in rows().items()})


def test_ls_given_as_potential_is_refused():
    ls = raster("ls.tif", np.full((10, 5), 100.0), names=["ls"])
    assert "not soil loss" in refusal("delivery", **inputs(plane()), POTENTIAL=ls, AVOIDED=Path("a.tif"))
