import json
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsProcessingContext, QgsProcessingModelAlgorithm

from soilloss.algorithms.core.job import Job
from soilloss.algorithms.core.learning import area_matching
from soilloss.algorithms.core.learning.mapping import Prediction
from soilloss.algorithms.core.learning.model_file import load_model
from soilloss.algorithms.core.learning.reweighting import fit_offsets
from soilloss.algorithms.core.raster.engine import read_all
from soilloss.algorithms.core.raster.reader import open_raster
from soilloss.algorithms.core.raster.writer import stored
from support import ROOT
from support.files import band_tags, box, raster, read, vector
from support.pages import page_row
from support.running import Log, refusal, run

TRUTH = np.tile(np.repeat([1, 2, 3], [84, 30, 6]), (100, 1))


def image(noise):
    return raster("image.tif", TRUTH + np.random.default_rng(0).normal(0, noise, (2, *TRUTH.shape)))


def polygons():
    shapes = [box(0, 0, 800, 100), box(850, 0, 1100, 100), box(1140, 0, 1200, 100)]
    return {"SAMPLES": vector("known.gpkg", shapes, cover=["Forest", "Orchard", "Water"]), "FIELD": "cover"}


def trained(noise=0.8, trees=10, **labels):
    given = {"PREDICTORS": [image(noise)]}
    return {**given, "MODEL": run("train", **given, **labels, TREES=trees)["MODEL"]}


def shares(path):
    return np.bincount(read(path).astype(int).ravel(), minlength=4)[1:] / TRUTH.size


def areas(text):
    Path("areas.csv").write_text(text)
    return Path("areas.csv")


def test_the_training_maps_shares_are_matched_and_reported():
    given = trained(LABELS=raster("map.tif", TRUTH))
    plain = run("predict", **given, REPORT=Path("plain.html"))
    extras = {"CONFIDENCE": Path("c.tif"), "PROBABILITIES": Path("p.tif"), "REPORT": Path("areas.html")}
    results = run("predict", **given, MATCH_AREAS=True, **extras)
    assert shares(results["OUTPUT"]) == pytest.approx([0.7, 0.25, 0.05], rel=0.005)
    before = f"{shares(plain['OUTPUT'])[2] * 120:.1f}"
    assert page_row("areas.html", "3")[:3] == ["5.0 %", "6.0", before]
    assert page_row("plain.html", "3")[0] == before
    assert f"3: {before} ha before, 6.0 ha after" in results.log
    assert "samples' shares" not in results.log
    chosen = np.choose(read(results["OUTPUT"]).astype(int) - 1, [read("p.tif", band) for band in (1, 2, 3)])
    assert np.array_equal(read("c.tif"), chosen)


@pytest.mark.parametrize(
    "text",
    [
        "class,Area (ha)\nforest,500\nWATER,100\norchard,400\nTotal,1000\n",
        "code;name;percent\n3;Forest;50,0 %\n2;Orchard;40 %\n1;Water;10 %\n4;Snow;0\n",
        "type,plots\nForest,5\nOrchard,4\nWater,1\n",
        "class,area (%)\nForest,50\nOrchard,40\nWater,10\n",
        "class,Area (km²)\nForest,5\nOrchard,4\nWater,1\n",
    ],
)
def test_a_table_is_met_although_one_tree_ties_every_cell(text):
    results = run("predict", **trained(0.01, 1, **polygons()), AREAS=areas(text))
    assert shares(results["OUTPUT"]) == pytest.approx([0.5, 0.4, 0.1], rel=0.005)


def test_mistakes_in_the_targets():
    given = trained(**polygons())
    assert "give an AREAS table" in run("predict", **given, MATCH_AREAS=True).log
    for rows, words in {
        "Forest,1\nOrchard,1": "no row for these classes of the model: Water",
        "Forest,1\nOrchard,1\nWatr,1": "'Watr' is not a class",
        "Forest,1\nOrchard,-1\nWater,1": "the area -1",
        "Forest,1\nForest,1\nWater,1": "a second time",
        "Forest,0\nOrchard,0\nWater,0": "only zeros",
    }.items():
        assert words in refusal("predict", **given, AREAS=areas(f"class,area\n{rows}\n"))
    only = run("predict", **given, AREAS=areas("class,area\nForest,0\nOrchard,2\nWater,0\n"))
    assert shares(only["OUTPUT"]).tolist() == [0, 1, 0]


def test_blocks_and_threads_do_not_matter_and_a_sample_is_enough(monkeypatch):
    monkeypatch.setattr(area_matching, "SAMPLE_CELLS", 3000)
    given, maps = trained(**polygons()), []
    for size, threads in ((512, 1), (37, 3)):
        with Job(block_size=size, threads=threads) as job:
            model, layers = load_model(Path(given["MODEL"])), [open_raster(given["PREDICTORS"][0])]
            prediction = Prediction(job, model, layers, area_matching.NEEDED)
            matching = area_matching.AreaMatching(job, prediction, stored(job, prediction.layer))
            maps.append(read_all(job, matching.matched(job, np.array([0.3, 0.6, 0.1]))[0])[0])
    assert np.array_equal(*maps)
    assert np.bincount(maps[0].astype(int).ravel())[1:] == pytest.approx([3600, 7200, 1200], rel=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_any_shares_can_be_reached_from_coarse_votes(seed):
    generator = np.random.default_rng(seed)
    classes, rows = generator.integers(2, 13), 10_000
    votes = generator.multinomial(1 + seed, generator.dirichlet(np.full(classes, 0.5)), rows).T
    scores = np.log(votes + 1e-6) + 0.02 * generator.random(votes.shape)
    targets = 0.88 * generator.dirichlet(np.ones(classes)) + 0.12 / classes
    offsets = fit_offsets(Job(), scores, np.full(rows, 1 / rows), targets)
    assert np.bincount((scores + offsets[:, None]).argmax(axis=0)) / rows == pytest.approx(targets, rel=0.02)


def test_the_shipped_model_gives_a_named_coloured_map_its_c_and_soil_loss():
    model = QgsProcessingModelAlgorithm()
    assert model.fromFile(str(ROOT / "resources" / "models" / "image_to_soil_loss.model3"))
    assert "random_forest_regression" not in model.parameterDefinition("LEARNER").options()
    dem = raster("dem.tif", np.indices(TRUTH.shape)[0] * 2.0)
    files = {"IMAGE": [str(image(0.01))], "DEM": str(dem), **{key: str(value) for key, value in polygons().items()}}
    outputs = {
        each.name(): str(Path(f"{each.description()}.{each.defaultFileExtension()}").absolute())
        for each in model.destinationParameterDefinitions()
    }
    given = {**files, **outputs, "PRESET": "taiwan", "R_VALUE": 1000, "K_VALUE": 0.03}
    model.run(given, QgsProcessingContext(), Log(), {}, False)
    assert np.array_equal(read("Land cover.tif"), TRUTH)
    tags = band_tags("Land cover.tif")
    assert json.loads(tags["LEGEND"]) == {"1": "Forest", "2": "Orchard", "3": "Water"}
    forest, _, water = (bytes.fromhex(colour[1:]) for _, colour in sorted(json.loads(tags["COLOURS"]).items()))
    assert (np.argmax(list(forest)), np.argmax(list(water))) == (1, 2)
    cover = np.array([0.01, 0.2, 0])[TRUTH - 1]
    assert read("Cover factor.tif") == pytest.approx(cover)
    assert read("Soil loss.tif") == pytest.approx(30 * cover * read(run("lsfactor", DEM=dem)["OUTPUT"]), rel=1e-5)
