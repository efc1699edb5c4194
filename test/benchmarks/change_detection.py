"""The change detector on real sites, with default settings, through the Processing registry, beside IR-MAD."""

import argparse
import contextlib
import tempfile
import time
from pathlib import Path

import numpy as np
from scipy.linalg import eigh
from scipy.stats import chi2

from support import application
from support import change_sites as sites
from support.data import real_data
from support.demo import assess_inputs
from support.files import read
from support.pasting import bands
from support.running import run

IR_MAD_ITERATIONS = 30


def detect_with_ir_mad(first, second):
    """Return the changed cells by IR-MAD (Nielsen 2007) and Otsu's threshold on the root of its chi-square."""
    is_valid = ~np.isnan([*first, *second]).any(axis=0)
    values, band_count = np.vstack([first[:, is_valid], second[:, is_valid]]).astype(float), len(first)
    weights = np.ones(values.shape[1])
    for _ in range(IR_MAD_ITERATIONS):
        centred = values - np.average(values, axis=1, weights=weights)[:, None]
        covariance = (centred * weights) @ centred.T / weights.sum()
        (xx, xy), (yx, yy) = (np.hsplit(half, 2) for half in np.vsplit(covariance, 2))
        correlations_sq, first_vectors = eigh(xy @ np.linalg.solve(yy, yx), xx)
        correlations = np.sqrt(correlations_sq)
        second_vectors = np.linalg.solve(yy, yx @ first_vectors) / correlations
        variates = first_vectors.T @ centred[:band_count] - second_vectors.T @ centred[band_count:]
        statistic = (variates**2 / (2 * (1 - correlations))[:, None]).sum(axis=0)
        weights = chi2.sf(statistic, band_count)
    counts, edges = np.histogram(np.sqrt(statistic), 256)
    lower_counts, lower_sums = np.cumsum(counts)[:-1], np.cumsum(counts * edges[1:])[:-1]
    separation = (lower_sums * counts.sum() - lower_counts * (counts @ edges[1:])) ** 2
    threshold = edges[1 + np.argmax(separation / (lower_counts * (counts.sum() - lower_counts)))]
    is_changed = np.zeros(is_valid.shape, bool)
    is_changed[is_valid] = np.sqrt(statistic) > threshold
    return is_changed


def print_detection(data, seed):
    print("site, bands: F1 (IR-MAD), mean C in the changed cells (as mapped)")
    cases = [(site, None) for site in sites.CHANGE_DATES] + [("chrome2_fire", (*sites.SPOT_BANDS, "swir1"))]
    for site, names in cases + [(site, sites.SPOT_BANDS) for site in ("chrome2_fire", "andes_fire", "taizhou")]:
        score = sites.score_detection(data, site, names, SEED=seed)
        images = [bands(sites.prepare_scene(data, site, date, names)) for date in sites.CHANGE_DATES[site]]
        peer_f1 = sites.compute_f1(detect_with_ir_mad(*images), sites.read_truth(data, site))
        label = f"{site}, {' '.join(names or ['all'])}"
        print(f"  {label}: {score.f1:.3f} ({peer_f1:.3f}), {score.mean_c:.3f} ({score.mapped_mean_c:.3f})", flush=True)


def print_false_change(data, seed):
    for site in sites.STABLE_SITES:
        false_change = sites.measure_false_change({**sites.get_stable_inputs(data, site), "SEED": seed})
        print(f"false change, {site}: {false_change:+.1%}", flush=True)
    for site in ("nc_wake", "pennsylvania"):
        inputs = sites.get_stable_inputs(data, site)
        scenes = [sites.select_bands(scene, sites.SPOT_BANDS) for scene in inputs["SCENES"]]
        false_change = sites.measure_false_change({**inputs, "SCENES": scenes, "SEED": seed})
        print(f"false change, {site}, green red nir: {false_change:+.1%}", flush=True)
    hidden, cleared = sites.measure_hidden_clearing(data)
    print(f"mato_grosso's total loss: {cleared:+.1%} by clearing, then {hidden:+.2%} when cloud hides the clearing")


def print_recovery(data, seed):
    for name, old_class, new_class in (("forest to grass", 5, 3), ("grass to forest", 3, 5)):
        fractions = sites.measure_pasted_recovery(data, old_class, new_class, (5, 9, 20))
        print(f"nc_wake, pasted {name}, patches of 5, 9 and 20 cells:", *(f"{value:.0%}" for value in fractions))
    for size, demo_seed in ((200, 0), (200, 3), (500, 6), (500, 7)):
        directory = Path(run("demodata", SIZE=size, SEED=demo_seed, DATES=5)["OUTPUT_FOLDER"])
        results = Path(run("assess", **assess_inputs(directory), SEED=seed)["OUTPUT_FOLDER"])
        detected, expected = (
            np.array([read(path).mean() for path in sorted(source.glob("c_2*.tif"))])
            for source in (results, directory / "truth")
        )
        fractions = (detected - expected[0])[1:] / (expected - expected[0])[1:]
        print(f"demo {size}, seed {demo_seed}, storm and later years:", *(f"{value:.0%}" for value in fractions))


def print_speed(data, seed):
    directory = Path(run("demodata", SIZE=2755, DATES=2)["OUTPUT_FOLDER"])
    inputs = assess_inputs(directory)
    scenes = dict(zip(("SCENE", "OTHER_SCENE"), inputs["SCENES"]))
    cpu_start, wall_start = time.process_time(), time.perf_counter()
    run("updatecover", **{name: inputs[name] for name in ("LANDCOVER", "TABLE", "DEM")}, **scenes, SEED=seed)
    print(
        f"7.6 million cells: {time.perf_counter() - wall_start:.1f} s, {time.process_time() - cpu_start:.1f} s of CPU"
    )


PARTS = {"detection": print_detection, "false": print_false_change, "recovery": print_recovery, "speed": print_speed}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["detection", "false", "recovery"])
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    application.start()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for part in arguments.parts:
            PARTS[part](real_data(), arguments.seed)
