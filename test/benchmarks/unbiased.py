"""Expected C and its soil loss on blocks that training never saw, against the look-up map's.

30 % of the 64-cell blocks are cut out of the labels. The predictors are the site's, and the scene's with their windows.
"""

import argparse
import contextlib
import tempfile
from pathlib import Path

import numpy as np
from osgeo import gdal

from support import application, sites
from support.data import real_data
from support.demo import assess_inputs
from support.files import read
from support.pasting import bands
from support.running import run

SITES = {
    "nc_wake": lambda: sites.nc_wake(real_data()),
    "zion": lambda: sites.zion(real_data()),
    "demo": lambda: assess_inputs(run("demodata", SIZE=1500, DATES=1, SEED=7)["OUTPUT_FOLDER"]),
}


def write_predictors(site_path, scene_path):
    from soilloss.algorithms.core.imagery.indices import indices
    from soilloss.algorithms.core.job import Job
    from soilloss.algorithms.core.learning.neighbourhood import neighbourhood
    from soilloss.algorithms.core.raster.engine import stack
    from soilloss.algorithms.core.raster.reader import open_raster
    from soilloss.algorithms.core.raster.writer import stored, write
    from soilloss.algorithms.core.terrain.surface import terrain

    site, scene = open_raster(site_path), open_raster(scene_path)
    valid_counts = (~np.isnan(bands(scene_path))).sum(axis=(1, 2))
    scene = scene.select(*np.flatnonzero(valid_counts >= 0.95 * valid_counts.max()))
    dem = site.select(site.names.index("elevation"))
    with Job() as job:
        image = stored(job, stack([scene.described(categorical=False), indices(job, scene, ["ndvi"])], site.grid))
        position = neighbourhood(dem, (9, 25, 75), keep_bands=False)
        write(
            job,
            stack([site, terrain(dem, ["northness", "eastness"]), position, neighbourhood(image)]),
            "predictors.tif",
        )


def prepared(given):
    ground = {key: value for key, value in given.items() if key.startswith(("DEM", "ROADS", "RIVERS", "GEOL", "SOIL"))}
    site = run("sitepredictors", SCENE=given["SCENES"][0], **ground)["OUTPUT"]
    write_predictors(site, run("topocorrect", INPUT=given["SCENES"][0], DEM=given["DEM"])["OUTPUT"])
    table = {key: given[key] for key in ("TABLE", "PRESET") if key in given}
    lookup = run("lookup", INPUT=given["LANDCOVER"], REFERENCE=site, **table)["OUTPUT"]
    return lookup, np.nan_to_num(read(run("lsfactor", DEM=given["DEM"], REFERENCE=site)["OUTPUT"]))


def trial(lookup, ls, seed, rate):
    from sklearn.metrics import cohen_kappa_score

    truth = read(lookup)
    rows, cols = np.indices(truth.shape) // 64
    block = rows * (cols.max() + 1) + cols
    held = np.random.default_rng(seed).permutation(block.max() + 1)[block] < 0.3 * (block.max() + 1)
    labels = gdal.Translate("labels.tif", lookup)
    labels.GetRasterBand(1).WriteArray(np.where(held, np.nan, truth))
    del labels
    given = {"PREDICTORS": ["predictors.tif"]}
    model = run("train", **given, LABELS="labels.tif", MAJORITY_PERCENT=rate, SEED=seed, MODEL=Path("m.slmodel"))[
        "MODEL"
    ]
    run("predict", **given, MODEL=model, OUTPUT=Path("winner.tif"), EXPECTED=Path("early.tif"))
    early, winner = read("early.tif"), read("winner.tif")
    held &= ~np.isnan(early + truth)
    c, loss = (np.sum((weight * early)[held]) / np.sum((weight * truth)[held]) - 1 for weight in (1, ls))
    kappa = cohen_kappa_score(*((cells[held] * 1e4).round() for cells in (truth, winner)))
    stopping = np.nan
    if seed == 0:
        run("predict", **given, MODEL=model, EXACT=True, OUTPUT=Path("winner.tif"), EXPECTED=Path("exact.tif"))
        stopping = early[held].mean() / read("exact.tif")[held].mean() - 1
    return c, loss, kappa, stopping


def main(names, rates, seeds):
    application.start()
    print("site, majority rate, mean C, soil loss, kappa, early against exact (first seed)")
    for name in names:
        lookup, ls = prepared(SITES[name]())
        for rate in rates:
            c, loss, kappa, stopping = np.nanmean([trial(lookup, ls, seed, rate or None) for seed in range(seeds)], 0)
            print(f"{name}, {rate or 'default'}, {c:+.1%}, {loss:+.1%}, {kappa:.3f}, {stopping:+.2%}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", dest="names", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--rates", nargs="+", type=float, default=[0, 4, 2, 1, 0.5], help="0 is the default sample")
    parser.add_argument("--seeds", type=int, default=5)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        main(**vars(parser.parse_args()))
