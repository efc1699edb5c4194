import csv
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from support.files import band_names, band_tags, box, raster, read, vector
from support.running import refusal, run

SIZE = 100
ROWS, COLS = np.indices((SIZE, SIZE))


def inputs(earlier, later, drivers, target=2012):
    return {
        "EARLIER": raster("earlier.tif", earlier.astype(np.uint8), nodata=0),
        "LATER": raster("later.tif", later.astype(np.uint8), nodata=0),
        "DRIVERS": [raster(f"{name}.tif", cells.astype(np.float32)) for name, cells in drivers.items()],
        "EARLIER_YEAR": 2000,
        "LATER_YEAR": 2006,
        "TARGET_YEAR": target,
        "TREES": 12,
    }


@pytest.fixture
def clearing():
    """8,000 cells of forest (10) beside water (30). A tenth of the forest becomes fields (20), all near the road."""
    generator = np.random.default_rng(0)
    earlier = np.where(ROWS < 80, 10, 30)
    later = earlier.copy()
    later.ravel()[generator.choice(np.flatnonzero((earlier == 10) & (COLS < 30)), 800, replace=False)] = 20
    return inputs(earlier, later, {"noise": generator.random(earlier.shape), "road": COLS})


def table(text, name="table.csv"):
    Path(name).write_text(text)
    return Path(name)


def simulated(given, **more):
    return read(run("simulatechange", **{**given, **more})["OUTPUT"])


def counts(cells):
    return [int((cells == code).sum()) for code in (10, 20, 30)]


@pytest.mark.parametrize("method", ["recommended", "paper"])
def test_a_class_only_in_the_later_map_grows_by_its_rule(clearing, method):
    cells = simulated(clearing, METHOD=method, IMPORTANCE="importance.csv")
    assert counts(cells) == [6480, 1520, 2000]
    assert (cells[:, 30:] == 20).sum() <= 7
    assert next(csv.DictReader(Path("importance.csv").read_text().splitlines()))["predictor"] == "road"


@pytest.mark.parametrize("step", [None, 1, 8])
def test_six_years_of_change_are_scaled_to_eight(clearing, step):
    assert counts(simulated(clearing, TARGET_YEAR=2014, STEP_YEARS=step))[0] == round(7200 * 0.9 ** (8 / 6))


@pytest.mark.parametrize("seed", range(3))
def test_a_rule_of_edges_and_slope_is_recovered_among_decoys(seed):
    generator = np.random.default_rng(seed)
    fields = {name: ndimage.gaussian_filter(generator.normal(size=ROWS.shape), 2) for name in ("a", "slope", "b", "c")}
    cover = fields.pop("c") > 0.15

    def suitable(built):
        return ndimage.binary_dilation(built, np.ones((3, 3))) & ~built & (fields["slope"] < 0)

    later = cover | (suitable(cover) & (generator.random(ROWS.shape) < 0.5))
    cells = simulated(inputs(cover + 1, later + 1, fields), IMPORTANCE="importance.csv")
    assert suitable(later)[(cells == 2) & ~later].mean() > 0.9
    ranked = [row["predictor"] for row in csv.DictReader(Path("importance.csv").read_text().splitlines())]
    assert next(name for name in ranked if name in fields) == "slope"


def test_new_patches_keep_their_size():
    later = np.where((ROWS % 20 < 3) & (COLS % 20 < 3), 2, 1)
    cells = simulated(inputs(np.ones_like(later), later, {"flat": ROWS * 0}))
    patches = ndimage.label((cells == 2) & (later == 1), np.ones((3, 3)))[1]
    assert patches <= 25


@pytest.mark.parametrize("seed", range(3))
def test_any_table_is_met_to_the_cell_even_by_unseen_transitions(clearing, seed):
    wanted = np.random.default_rng(seed).multinomial(SIZE**2, [0.2, 0.3, 0.5] if seed else [0.9, 0.05, 0.05])
    rows = "".join(f"{code},{cells / 100}\n" for code, cells in zip((10, 20, 30), wanted))
    assert counts(simulated(clearing, DEMAND=table(f"Class,Area (ha)\n{rows}"), STEP_YEARS=2)) == wanted.tolist()


def test_demand_beyond_the_unprotected_land_reports_its_shortfall(clearing):
    reserve = vector("reserve.gpkg", [box(0, 0, 1000, 790)])
    left = int((read(clearing["LATER"])[79] == 10).sum())
    result = run("simulatechange", **clearing, PROTECTED=reserve)
    assert result["SHORTFALL_CELLS"] == 720 - left
    assert f"20 by {720 - left} cells" in result.log
    assert (read(result["OUTPUT"])[:79] == read(clearing["LATER"])[:79]).all()


def test_demand_that_needs_a_forbidden_transition_reports_its_shortfall(clearing):
    forbidden = table("from,to\n30,20\n30,10\n", "forbidden.csv")
    result = run("simulatechange", **clearing, DEMAND=table("class,area_ha\n20,90\n"), FORBIDDEN=forbidden)
    assert counts(read(result["OUTPUT"])) == [0, 8000, 2000]
    assert result["SHORTFALL_HA"] == pytest.approx(10)


def test_a_planned_road_draws_change_from_its_year(clearing):
    road = raster("planned.tif", (99 - COLS).astype(np.float32), names=["road"])
    steps = run("simulatechange", **clearing, FUTURE_DRIVERS=[road], FUTURE_YEAR=2009, STEPS="steps.tif")["STEPS"]
    assert band_names(steps) == ["2009", "2012"]
    assert (read(steps, 1)[:, 70:] == 20).sum() == 0
    assert (read(steps, 2)[:, 70:] == 20).sum() > 0.9 * (read(steps, 1) != read(steps, 2)).sum()


def test_potentials_and_probability_follow_the_rule(clearing):
    result = run("simulatechange", **clearing, POTENTIALS="potentials.tif", PROBABILITY="chance.tif", RUNS=4)
    potential, forest = read(result["POTENTIALS"], "to 20"), read(clearing["LATER"]) == 10
    assert potential[forest & (COLS < 30)].mean() == pytest.approx(1 / 3, abs=0.07)
    assert potential[forest & (COLS > 32)].mean() < 0.02
    assert read(result["PROBABILITY"]).sum() == 720
    assert len(np.unique(read(result["PROBABILITY"]))) > 2


def test_a_threshold_changes_every_cell_that_reaches_it(clearing):
    cells = simulated(clearing, METHOD="paper", THRESHOLD=0.25, POTENTIALS="potentials.tif")
    assert ((cells != read(clearing["LATER"])) == (read("potentials.tif", "to 20") >= 0.25)).all()


def test_gaps_in_a_driver_leave_no_holes_and_blank_cover_stays_blank(clearing):
    raster("noise.tif", np.where(ROWS < 5, np.nan, 1).astype(np.float32))
    raster("later.tif", np.where(ROWS == 99, 0, read(clearing["LATER"])).astype(np.uint8), nodata=0)
    result = run("simulatechange", **clearing)
    assert (np.isnan(read(result["OUTPUT"])) == (ROWS == 99)).all()
    assert "'noise' is missing in 500" in result.log


def test_the_same_map_twice_projects_no_change(clearing):
    result = run("simulatechange", **{**clearing, "EARLIER": clearing["LATER"]})
    assert result["CHANGED_CELLS"] == 0
    assert "no trend" in result.log


def test_lookup_accepts_the_projection(clearing):
    cover = run("simulatechange", **clearing)["OUTPUT"]
    factor = run("lookup", INPUT=cover, TABLE=table("code,c\n10,0\n20,1\n30,0\n"))["OUTPUT"]
    assert read(factor).sum() == 1520


def test_blocks_and_threads_do_not_change_the_result(clearing):
    from soilloss.algorithms.core.change.projection import Options, Projection, Years
    from soilloss.algorithms.core.job import Job
    from soilloss.algorithms.core.raster.reader import open_raster

    def end(seed, **settings):
        maps = [open_raster(clearing[name]) for name in ("EARLIER", "LATER")]
        drivers = [open_raster(path) for path in clearing["DRIVERS"]]
        with Job(**settings) as job:
            return Projection(job, maps, drivers, Years(2000, 2006, 2014), Options(seed, trees=12)).last(job)

    assert (end(1, threads=1) == end(1, threads=3, block_size=37)).all()
    assert (end(1) != end(2)).any()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ({"TARGET_YEAR": 2006}, "must come after"),
        ({"EARLIER_YEAR": 2010}, "must come after"),
        ({"TARGET_YEAR": 20120}, "limit of 100 steps"),
        ({"THRESHOLD": 0.5}, "Set METHOD to paper"),
        ({"FUTURE_YEAR": 2008}, "no FUTURE_DRIVERS"),
        ({"DEMAND": "class,area_ha\n40,1\n"}, "'40' is not a class"),
        ({"DEMAND": "class,area_ha\n10,1\n10,2\n"}, "listed twice"),
        ({"DEMAND": "class,area_ha\n10,0.5\n20,0.3\n30,0.2\n"}, "Give hectares"),
        ({"DEMAND": "class,size\n10,1\n"}, "area_ha"),
    ],
)
def test_mistakes_are_named(clearing, mistake, words):
    mistake = {key: table(value) if key == "DEMAND" else value for key, value in mistake.items()}
    assert words in refusal("simulatechange", **{**clearing, **mistake})


def test_a_loss_that_protection_prevents_is_reported(clearing):
    reserve = vector("reserve.gpkg", [box(500, 0, 1000, 800)])  # 40 ha of forest
    result = run("simulatechange", **clearing, DEMAND=table("class,area_ha\n10,10\n"), PROTECTED=reserve)
    assert counts(read(result["OUTPUT"]))[0] == 4000
    assert result["SHORTFALL_CELLS"] == 3000
    assert "10 by 3,000 cells (30.00 ha)" in result.log


def test_a_table_of_rounded_areas_has_no_shortfall(clearing):
    result = run("simulatechange", **clearing, DEMAND=table("class,area_ha\n10,60\n20,19.5\n30,20\n"))
    assert result["SHORTFALL_CELLS"] == 0


def test_future_drivers_in_another_order_with_one_renamed(clearing):
    future = [raster("new.tif", COLS, names=["road"]), raster("noise_2040.tif", ROWS)]
    assert "named after the driver 'road'" in refusal("simulatechange", **clearing, FUTURE_DRIVERS=future)


@pytest.fixture
def named(clearing):
    """Maps made from text, in which Bare land is 1 and Forest 2. Bare land grows from 20 to 30 ha."""
    for name, edge in (("EARLIER", 200), ("LATER", 300)):
        shapes = [box(0, 0, edge, 1000), box(edge, 0, 1000, 1000)]
        drawn = vector(f"{name}.gpkg", shapes, cover=["Bare land", "Forest"])
        clearing[name] = run("categories", INPUT=drawn, FIELD="cover", REFERENCE=clearing["DRIVERS"][0])["OUTPUT"]
    return clearing


@pytest.mark.parametrize("demand", ["class,area_ha\nbare_land,45\n", "code,name,area_ha\n2,Bare land,45\n"])
def test_classes_made_from_text_go_by_name_rather_than_by_the_users_codes(named, demand):
    assert (simulated(named, DEMAND=table(demand)) == 1).sum() == 4500


def test_a_code_alone_for_a_class_made_from_text_is_spelt_out(named):
    result = run("simulatechange", **named, DEMAND=table("class,area_ha\n1,45\n"))
    assert (read(result["OUTPUT"]) == 1).sum() == 4500
    assert "1 as Bare land" in result.log


def test_a_threshold_has_no_randomness_and_says_so(clearing):
    result = run("simulatechange", **clearing, METHOD="paper", THRESHOLD=0.25, RANDOMNESS=1, PROBABILITY="chance.tif")
    assert "RANDOMNESS is not used" in result.log
    assert "PROBABILITY is only 0 or 1" in result.log
    assert "runs" not in band_tags(result["PROBABILITY"])["FORMULA"]
    assert read(result["PROBABILITY"]).sum() == result["CHANGED_CELLS"]


@pytest.mark.parametrize(
    ("heading", "value"),
    [
        ("area (%)", "12"),
        ("area", "12 %"),
        ("area_pct", "12"),
        ("share", "0.12"),
        ("Area (km²)", "0.12"),
        ("area_m2", "120000"),
        ("area (acres)", "29.653"),
        ("cells", "1200"),
    ],
)
def test_demand_is_read_in_its_declared_unit(clearing, heading, value):
    # 12 ha, 12 % of the map and 1,200 cells are the same area.
    assert (simulated(clearing, DEMAND=table(f"class,{heading}\n20,{value}\n")) == 20).sum() == 1200


def test_demand_percentages_are_of_the_mapped_area(clearing):
    later = read(clearing["LATER"]).astype(np.uint8)
    later[90:] = 0
    clearing["LATER"] = raster("clipped.tif", later, nodata=0)
    assert (simulated(clearing, DEMAND=table("class,area (%)\n20,20\n")) == 20).sum() == 1800


def test_demand_above_100_percent_is_refused(clearing):
    assert "130%" in refusal("simulatechange", **clearing, DEMAND=table("class,area (%)\n10,80\n20,50\n"))


def test_a_percentage_change_is_not_read_as_an_area(clearing):
    assert "area_ha" in refusal("simulatechange", **clearing, DEMAND=table("class,change (%)\n20,12\n"))
