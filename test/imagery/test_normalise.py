import numpy as np
import pytest
from scipy.ndimage import gaussian_filter

from support.files import NORTH, WEST, band_names, band_tags, raster, read
from support.pasting import bands, cleared, demo_scene, rewritten
from support.running import refusal, run

NAMES = ["green", "red", "nir"]


def ground(seed=0):
    fields = gaussian_filter(np.random.default_rng(seed).normal(size=(3, 90, 90)), (0, 1.5, 1.5))
    return (np.array([0.08, 0.06, 0.3])[:, None, None] * (1 + fields)).astype(np.float32)


def normalised(image, reference, names=NAMES, **placement):
    source = raster("image.tif", image.astype(np.float32), names=names, tags={"DATE": "2020-05-01"}, **placement)
    return run("normalise", INPUT=source, REFERENCE=raster("reference.tif", reference, names=NAMES, unit="reflectance"))


@pytest.mark.parametrize("seed", range(4))
def test_any_gain_and_offset_is_undone_and_a_wide_loss_of_vegetation_is_kept(seed):
    generator, reference = np.random.default_rng(seed), ground(seed)
    bare = generator.random((90, 90)) < 0.4 if seed % 2 else np.mgrid[:90, :90][1] < 36
    truth = np.where(bare, ground(9) + np.array([0.07, 0.11, -0.08])[:, None, None], reference)
    gain, offset = generator.uniform(1, 900, (2, 3, 1, 1))
    result = normalised(gain * truth + offset / 100, reference)
    assert bands(result["OUTPUT"]) == pytest.approx(truth, abs=5e-4)
    assert result["UNCHANGED_PERCENT"] == pytest.approx(60, abs=3)


def test_bands_pair_by_name_and_keep_their_date_and_gaps():
    reference = ground()
    image = 2 * reference[[2, 0, 1]]
    image[:, :5] = np.nan
    result = normalised(image, reference, ["nir", "swir1", "red"])
    assert band_names(result["OUTPUT"]) == ["nir", "red"]
    assert "no band swir1" in result.log
    assert bands(result["OUTPUT"]) == pytest.approx(image[[0, 2]] / 2, abs=1e-5, nan_ok=True)
    assert band_tags(result["OUTPUT"]).items() >= {"DATE": "2020-05-01", "unit": "reflectance"}.items()


def test_an_image_that_lies_two_cells_off_gets_the_same_gain():
    result = normalised(3 * ground(), ground(), origin=(WEST + 23, NORTH - 8))
    assert bands(result["OUTPUT"]) == pytest.approx(ground(), abs=1e-4)


@pytest.mark.parametrize("code", [8, 12], ids=["grass", "bare"])
def test_clearing_much_of_the_demo_watershed_is_not_normalised_away(demo, code):
    codes = read(demo / "landcover.tif")
    now, first = cleared(codes, 1, code, 0.35), min(demo.glob("scene_*.tif"))
    # Year 5 has the sun, gain and haze of year 0.
    truth = bands(demo_scene(demo, 0, now, "later.tif", year=5))
    result = run("normalise", INPUT=rewritten("later.tif", "hazy.tif", 1.3 * truth + 0.02), REFERENCE=first)
    assert bands(result["OUTPUT"]).mean(axis=(1, 2)) == pytest.approx(truth.mean(axis=(1, 2)), rel=0.05)


@pytest.mark.parametrize(
    ("cells", "names", "words"),
    [
        (ground(), ["a", "b", "c"], "None match"),
        (np.ones((3, 90, 90), np.float32), NAMES, "no gain can be fitted"),
        (ground(1), NAMES, "no gain can be fitted"),
        (ground()[:, :5, :5], NAMES, "Only 25 cells"),
    ],
    ids=["other bands", "blank", "other place", "tiny overlap"],
)
def test_scenes_that_cannot_be_matched_are_refused(cells, names, words):
    image, reference = raster("image.tif", cells, names=names), raster("reference.tif", ground(), names=NAMES)
    assert words in refusal("normalise", INPUT=image, REFERENCE=reference)


def test_unnamed_bands_in_another_order_are_refused():
    shared, green_noise, red_noise = np.random.default_rng(0).uniform(0.02, 0.2, (3, 40, 40))
    bands = np.array([shared + 0.5 * green_noise, shared + 0.5 * red_noise], np.float32)
    reference = raster("reference.tif", bands, names=["green", "red"])
    assert "BAND_NAMES" in refusal("normalise", INPUT=raster("swapped.tif", 2 * bands[::-1]), REFERENCE=reference)
    output = run("normalise", INPUT=raster("ordered.tif", 2 * bands), REFERENCE=reference)["OUTPUT"]
    assert read(output, 2) == pytest.approx(bands[1], abs=1e-5)
