from pathlib import Path

import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from soilloss.algorithms.core.change_detection.cover_state import ChangeType
from soilloss.algorithms.core.change_detection.update import update_cover
from soilloss.algorithms.core.erosion.presets import preset
from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.raster.engine import read_all
from soilloss.algorithms.core.raster.reader import open_raster
from support import change_sites
from support.files import band_tags, raster, read
from support.pages import page_row, page_text
from support.pasting import bands, cleared, demo_inputs, demo_scene, rewritten
from support.running import refusal, run

FOREST, GRASS, BARE, CROP, TOWN, CHAR, SOIL, CLOUD = range(1, 9)  # the last three are on no map
C = np.array([np.nan, 0.01, 0.05, 1, 0.25, 0])
TABLE = "code,name,c\n1,Forest,0.01\n2,Grass,0.05\n3,Bare,1\n4,Crops,0.25\n5,Urban,0\n"
BAND_NAMES = ["blue", "green", "red", "nir", "swir1", "swir2"]
SPECTRA = np.array(
    [
        [np.nan] * 6,
        [0.02, 0.05, 0.03, 0.32, 0.14, 0.06],
        [0.04, 0.09, 0.07, 0.40, 0.25, 0.13],
        [0.09, 0.14, 0.18, 0.24, 0.32, 0.27],
        [0.03, 0.08, 0.04, 0.50, 0.20, 0.09],
        [0.13, 0.15, 0.17, 0.20, 0.24, 0.23],
        [0.02, 0.025, 0.028, 0.06, 0.12, 0.14],
        [0.06, 0.11, 0.17, 0.25, 0.34, 0.28],
        [0.60, 0.60, 0.60, 0.62, 0.50, 0.35],
    ]
)
PATCH = np.s_[32:48, 32:48]
PATCH_INTERIOR = np.s_[34:46, 34:46]


def generate_fields(seed=0, codes=(FOREST, FOREST, FOREST, GRASS, BARE)):
    """Return an 80 x 80 map of fields of 8 x 8 cells, with forest in PATCH."""
    fields = np.kron(np.random.default_rng(seed).choice(codes, (10, 10)), np.ones((8, 8), np.int32))
    fields[PATCH] = FOREST
    return fields


def render_scene(codes, seed):
    """Return the bands of `codes`, with a texture that is the same on every date and noise that is not."""
    texture = 1 + 0.15 * gaussian_filter(np.random.default_rng(99).normal(size=codes.shape), 1)
    return np.moveaxis(SPECTRA[codes], -1, 0) * texture + np.random.default_rng(seed).normal(
        0, 0.002, (6, *codes.shape)
    )


def write_inputs(codes, other_cells, names=BAND_NAMES, date="2021-06-01", table=TABLE):
    """`other_cells` holds the bands of `names`. The map's scene is of 2019-06-01."""
    Path("c.csv").write_text(table)
    scene = render_scene(codes, 1).astype(np.float32)
    return {
        "LANDCOVER": raster("map.tif", codes, 30),
        "TABLE": Path("c.csv"),
        "SCENE": raster("scene.tif", scene, 30, names=BAND_NAMES, tags={"DATE": "2019-06-01"}),
        "OTHER_SCENE": raster("other.tif", other_cells.astype(np.float32), 30, names=names, tags={"DATE": date}),
        "CHANGE": Path("change.tif"),
        "CHANGE_TYPE": Path("type.tif"),
    }


def replace_patch(codes, code):
    changed = codes.copy()
    changed[PATCH] = code
    return changed


@pytest.mark.parametrize(
    ("seed", "band_indices", "is_named"),
    [(0, [0, 1, 2, 3, 4, 5], True), (1, [1, 2, 3], True), (2, [3, 2, 5], True), (3, [3, 2, 1], False)],
)
def test_converted_fields_get_their_new_c_in_any_unit_bands_and_shift(seed, band_indices, is_named):
    generator, codes = np.random.default_rng(seed), generate_fields(seed)
    is_replaced = np.kron(generator.random((10, 10)) < 0.15, np.ones((8, 8)))
    new_codes = np.where(is_replaced, generate_fields(seed + 10), codes)
    cells = render_scene(new_codes, 2)[band_indices] * generator.uniform(200, 9000) + 7
    cells = np.roll(cells, (seed // 2, -(seed // 2)), (1, 2))
    names = [BAND_NAMES[index] if is_named else "" for index in band_indices]
    result = run("updatecover", **write_inputs(codes, cells, names))
    inner = np.s_[1:-1, 1:-1]
    assert np.abs(read(result["OUTPUT"]) - C[new_codes])[inner].mean() < 0.002
    assert ((read("change.tif") > 0.5) == (new_codes != codes))[inner].mean() > 0.995
    assert band_tags(result["OUTPUT"])["DATE"] == "2021-06-01"
    assert ("has no bands named" in result.log) != is_named


@pytest.mark.parametrize("burnt_fraction", [0.6, 1])
def test_c_of_a_burn_follows_the_cover_lost_without_such_a_class(burnt_fraction):
    codes = generate_fields()
    cells = render_scene(codes, 2)
    cells += burnt_fraction * (render_scene(replace_patch(codes, CHAR), 2) - cells)
    result = run("updatecover", **write_inputs(codes, cells), REPORT=Path("report.html"))

    def compute_nbr(spectrum):
        return (spectrum[3] - 0.01 - spectrum[5]) / (spectrum[3] - 0.01 + spectrum[5] + 0.06)

    burnt_spectrum = SPECTRA[FOREST] + burnt_fraction * (SPECTRA[CHAR] - SPECTRA[FOREST])
    lost_fraction = min(1, 2 * (compute_nbr(SPECTRA[FOREST]) - compute_nbr(burnt_spectrum)))
    expected_c = 0.018 ** (1 - lost_fraction) * 0.325**lost_fraction
    assert read(result["OUTPUT"])[PATCH_INTERIOR].mean() == pytest.approx(expected_c, rel=0.05)
    assert (read("type.tif") == ChangeType.DISTURBANCE).sum() == (read("type.tif")[PATCH] == 1).sum() == 16 * 16
    assert float(page_row("report.html", "Disturbance (fire, scar or clearing)")[0]) == pytest.approx(23.0, abs=0.05)


def test_a_class_that_burns_completely_is_not_learnt_as_season():
    codes = generate_fields()
    result = run("updatecover", **write_inputs(codes, render_scene(np.where(codes == FOREST, CHAR, codes), 2)))
    assert np.median(read(result["OUTPUT"])[codes == FOREST]) == pytest.approx(0.325)


@pytest.mark.parametrize(
    ("new_code", "date", "expected_c"),
    [
        (SOIL, "2021-06-01", 0.25),
        (TOWN, "2021-06-01", 0),
        (TOWN, "2019-08-01", 0.25),
        (FOREST, "2021-06-01", 0.25),
        (FOREST, "2029-06-01", 0.01),
    ],
    ids=["ploughed", "built over", "too soon to build", "too soon for trees", "afforested"],
)
def test_cropland_changes_only_by_building_or_afforestation(new_code, date, expected_c):
    codes = replace_patch(generate_fields(codes=(CROP, CROP, CROP, FOREST, TOWN)), CROP)
    result = run("updatecover", **write_inputs(codes, render_scene(replace_patch(codes, new_code), 2), date=date))
    assert read(result["OUTPUT"])[PATCH_INTERIOR] == pytest.approx(expected_c)


def test_the_table_can_declare_a_class_as_cropland():
    codes = generate_fields()
    cells = render_scene(replace_patch(codes, SOIL), 2)
    table = "code,c,Cover kind\n1,0.01,{}\n2,0.05,\n3,1,\n"
    assert run("updatecover", **write_inputs(codes, cells, table=table.format("")))["CHANGED_PERCENT"] == 4
    assert run("updatecover", **write_inputs(codes, cells, table=table.format("Cropland")))["CHANGED_PERCENT"] == 0
    assert "'crops' is not one of" in refusal("updatecover", **write_inputs(codes, cells, table=table.format("crops")))


def test_masked_cloud_keeps_the_mapped_c_and_the_report_gives_its_area():
    codes = generate_fields()
    new_codes = codes.copy()
    new_codes[:8], new_codes[40:48] = BARE, BARE
    cells = render_scene(new_codes, 2)
    cells[:, :20] = np.nan
    result = run("updatecover", **write_inputs(codes, cells), REPORT=Path("report.html"))
    assert read(result["OUTPUT"])[:20] == pytest.approx(C[codes][:20])
    assert np.isnan(read("change.tif")[:20]).all()
    assert (read("type.tif")[:20] == ChangeType.NOT_OBSERVED).all()
    assert result["KEPT_PERCENT"] == pytest.approx(25)
    assert "25.0 % of the map has cloud" in page_text("report.html")
    new_class, hectares, _ = page_row("report.html", "Forest")
    assert (new_class, float(hectares)) == ("Bare", pytest.approx((codes[40:48] == FOREST).sum() * 0.09, rel=0.02))


@pytest.mark.parametrize("band_indices", [[0, 1, 2, 3, 4, 5], [1, 2, 3]], ids=["landsat", "spot"])
def test_unmasked_cloud_and_its_shadow_are_not_observed(band_indices):
    codes = generate_fields()
    cells = render_scene(replace_patch(codes, CLOUD), 2)
    cells[:, 52:68, 50:66] *= 0.35
    result = run("updatecover", **write_inputs(codes, cells[band_indices], [BAND_NAMES[i] for i in band_indices]))
    assert result["MEAN_C"] == pytest.approx(C[codes].mean())
    assert np.isnan(read("change.tif")[PATCH]).all()
    assert np.isnan(read("change.tif")[52:68, 50:66]).all()


def test_cloud_in_the_scene_of_the_map_is_not_observed():
    codes = generate_fields()
    inputs = write_inputs(codes, render_scene(codes, 2))
    inputs["SCENE"] = rewritten(inputs["SCENE"], "cloudy.tif", render_scene(replace_patch(codes, CLOUD), 1))
    assert run("updatecover", **inputs)["CHANGED_PERCENT"] == 0
    assert (read("type.tif")[PATCH] == ChangeType.NOT_OBSERVED).all()


def test_an_overcast_scene_changes_nothing():
    codes = generate_fields()
    cloud = 0.5 + gaussian_filter(np.random.default_rng(0).normal(size=codes.shape), 6)
    result = run("updatecover", **write_inputs(codes, np.array([cloud] * 6)))
    assert (result["KEPT_PERCENT"], result["MEAN_C"]) == (100, pytest.approx(C[codes].mean()))
    assert "overcast" in result.log


def test_a_scene_that_is_almost_all_masked_is_refused():
    cells = render_scene(generate_fields(), 2)
    cells[:, 1:] = np.nan
    assert "Only 80 cells" in refusal("updatecover", **write_inputs(generate_fields(), cells))


@pytest.mark.parametrize(
    ("transform", "message"),
    [
        (lambda cells: cells[:, ::-1, ::-1], "does not show the same ground"),
        (lambda cells: np.roll(cells, 9, 1), "lies 9 row(s) down"),
    ],
    ids=["other ground", "misregistered"],
)
def test_a_scene_that_does_not_match_is_refused(demo, transform, message):
    scene = max(demo.glob("scene_*.tif"))
    other_scene = rewritten(scene, "other.tif", transform(bands(scene)))
    assert message in refusal("updatecover", **demo_inputs(demo), OTHER_SCENE=other_scene)


def test_the_same_scene_or_another_sun_leaves_c_as_mapped(demo):
    inputs, mapped_c = demo_inputs(demo), read(min(demo.glob("truth/c_*.tif")))
    assert (read(run("updatecover", **inputs, OTHER_SCENE=inputs["SCENE"])["OUTPUT"]) == mapped_c).all()
    other_scene = demo_scene(demo, 0, read(demo / "landcover.tif"), "unchanged.tif")
    assert run("updatecover", **inputs, OTHER_SCENE=other_scene)["MEAN_C"] == pytest.approx(mapped_c.mean(), rel=0.02)


def test_the_storm_and_the_recovery_are_tracked(demo):
    expected = [read(path).mean() for path in sorted(demo.glob("truth/c_*.tif"))]
    scenes = sorted(demo.glob("scene_*.tif"))[1:]
    detected = [run("updatecover", **demo_inputs(demo), OTHER_SCENE=scene)["MEAN_C"] for scene in scenes]
    assert np.diff([expected[0], *detected]) == pytest.approx(np.diff(expected), rel=0.2)


def test_clearing_a_third_of_the_watershed_is_not_learnt_as_season(demo):
    other_scene = demo_scene(demo, 0, cleared(read(demo / "landcover.tif"), 1, 12, 0.35), "cleared.tif")
    result = run("updatecover", **demo_inputs(demo), OTHER_SCENE=other_scene)
    assert result["MEAN_C"] - result["MAPPED_MEAN_C"] == pytest.approx(0.35 * (1 - 0.01), rel=0.2)


def test_block_size_and_thread_count_do_not_change_the_result(data):
    inputs = change_sites.get_stable_inputs(data, "pennsylvania")

    def compute_state(**settings):
        with Job(**settings) as job:
            landcover, *scenes = map(open_raster, [inputs["LANDCOVER"], *inputs["SCENES"]])
            return read_all(job, update_cover(job, landcover, preset(job, "corine"), *scenes, None, 0).state)

    np.testing.assert_array_equal(compute_state(block_size=512, threads=1), compute_state(block_size=67, threads=3))


@pytest.mark.parametrize(
    ("site", "band_names", "min_f1", "c_range"),
    [
        ("chrome2_fire", None, 0.82, (0.08, 0.45)),
        ("chrome2_fire", (*change_sites.SPOT_BANDS, "swir1"), 0.75, (0.08, 0.45)),
        ("andes_fire", None, 0.92, (0.08, 0.45)),
        ("andes_fire", change_sites.SPOT_BANDS, 0.80, (0.08, 0.45)),
        ("mato_grosso", None, 0.85, (0.08, 0.45)),
        ("hokkaido_landslides", None, 0.55, (0.04, 0.45)),
        ("taizhou", None, 0.92, (0, 0.093)),  # half of the mapped C
    ],
)
def test_real_change_is_detected(data, site, band_names, min_f1, c_range):
    score = change_sites.score_detection(data, site, band_names)
    assert score.f1 >= min_f1
    assert c_range[0] <= score.mean_c <= c_range[1]


def test_a_seam_between_tiles_is_not_change(data):
    scene, other_scene = (change_sites.prepare_scene(data, "slovenia", date) for date in ("2015-07-11", "2015-08-30"))
    cells = bands(other_scene)
    cells[:, :, 50:] = 0.8 * cells[:, :, 50:] + 0.01
    inputs = {**change_sites.get_site_inputs(data, "slovenia"), "SCENE": scene}
    result = run("updatecover", **inputs, OTHER_SCENE=rewritten(other_scene, "mosaic.tif", cells))
    assert result["MEAN_C"] == pytest.approx(result["MAPPED_MEAN_C"], rel=0.02)


def test_forest_pasted_over_with_grass_is_recovered(data):
    assert 0.6 < change_sites.measure_pasted_recovery(data, 5, 3, [9])[0] < 1.2
