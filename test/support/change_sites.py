"""The real sites with and without known change, and the figures by which the change detector is judged."""

import csv
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal

from . import sites
from .files import band_names, read
from .pasting import bands, paste, rewritten, warped
from .running import run

SPOT_BANDS = ("green", "red", "nir")
# The dates of the map and of the truth.
CHANGE_DATES = {
    "chrome2_fire": ("2018-04-01", "2018-07-01"),
    "andes_fire": ("2020-07-25", "2020-09-01"),
    "mato_grosso": ("2007-07-12", "2013-07-12"),
    "hokkaido_landslides": ("2018-04-01", "2018-11-01"),
    "taizhou": ("2000-03-17", "2003-02-06"),
}
STABLE_SITES = ("cerrado", "slovenia", "nc_wake", "pennsylvania", "mato_grosso")


class DetectionScore(NamedTuple):
    f1: float
    mean_c: float  # in the truly changed cells
    mapped_mean_c: float


def prepare_scene(data, site, date, names=None):
    """Return the image of `date` as a dated scene, with only the bands of `names` if given."""
    source = data / "change" / site / f"image_{date}.tif"
    source = select_bands(source, names) if names else source
    return run("scene", BANDS=[source], DATE=date, OUTPUT=Path(f"{site}_{date}_{len(names or ())}.tif"))["OUTPUT"]


def select_bands(source, names):
    """Return a copy of the raster `source` with only the bands of `names`."""
    numbers = [band_names(source).index(name) + 1 for name in names]
    path = Path(f"{Path(source).parent.name}_{Path(source).stem}_{len(names)}_bands.tif")
    gdal.Translate(str(path), str(source), bandList=numbers).FlushCache()
    return path


def get_site_inputs(data, site):
    directory = data / "change" / site
    return {"DEM": directory / "dem.tif", "LANDCOVER": directory / "landcover.tif", "PRESET": "corine"}


def read_truth(data, site):
    """Return 1 where the site changed, 0 where it did not, and NaN where that is unknown."""
    return read(max((data / "change" / site).glob("truth*.tif")))


def compute_f1(is_detected, truth):
    is_known, is_changed = ~np.isnan(truth), truth == 1
    return 2 * (is_detected & is_changed).sum() / ((is_detected & is_known).sum() + is_changed.sum())


def score_detection(data, site, names=None, **parameters):
    """Run `updatecover`, and score CHANGE > 0.5 over the cells that have truth, a mapped C and a later image."""
    scene, other_scene = (prepare_scene(data, site, date, names) for date in CHANGE_DATES[site])
    inputs = get_site_inputs(data, site)
    outputs = {"OUTPUT": Path(f"{site}_c.tif"), "CHANGE": Path(f"{site}_change.tif")}
    run("updatecover", **inputs, SCENE=scene, OTHER_SCENE=other_scene, **outputs, **parameters)
    mapped_c = read(run("lookup", INPUT=inputs["LANDCOVER"], PRESET="corine")["OUTPUT"])
    truth = np.where(np.isnan(mapped_c) | np.isnan(read(other_scene)), np.nan, read_truth(data, site))
    f1 = compute_f1(read(outputs["CHANGE"]) > 0.5, truth)
    return DetectionScore(f1, read(outputs["OUTPUT"])[truth == 1].mean(), mapped_c[truth == 1].mean())


def get_stable_inputs(data, site, date_step=1):
    """Return the parameters of `assess` for a series without change. No cloud is masked."""
    if site == "nc_wake":
        inputs = sites.nc_wake(data)
        return {name: inputs[name] for name in ("DEM", "LANDCOVER", "TABLE", "SCENES", *sites.FACTORS)}
    if site == "pennsylvania":
        directory = data / "pennsylvania_topo"
        scenes = [
            run(
                "scene",
                BANDS=[directory / f"landsat7_{date}.tif"],
                BAND_NAMES="blue,green,red,nir,swir1,swir2",
                SUN_AZIMUTH=azimuth,
                SUN_ELEVATION=elevation,
            )["OUTPUT"]
            for date, azimuth, elevation in (("2002-11-25", 159.5, 26.2), ("2002-07-20", 125.8, 61.4))
        ]
        return {**get_site_inputs(data, site), "DEM": directory / "dem.tif", "SCENES": scenes, **sites.FACTORS}
    dates = sorted(path.stem.removeprefix("image_") for path in (data / "change" / site).glob("image_*.tif"))
    dates = [date for date in dates if site != "mato_grosso" or date < "2008-07"][::date_step]
    return {
        **get_site_inputs(data, site),
        "SCENES": [prepare_scene(data, site, date) for date in dates],
        **sites.FACTORS,
    }


def read_summary(path, column="total_loss_t_yr"):
    """Return the whole area's `column` by date."""
    with Path(path).open(encoding="utf-8") as file:
        return {row["date"]: float(row[column]) for row in csv.DictReader(file) if row["zone"] == "all"}


def measure_false_change(inputs):
    """Return the furthest that any date's total loss lies from the map's, as a signed fraction."""
    totals = read_summary(run("assess", **inputs)["SUMMARY"])
    return max((total / totals["lookup"] - 1 for total in totals.values()), key=abs)


def measure_hidden_clearing(data):
    """Return the relative change of mato_grosso's total loss when a thick cloud covers its clearing."""
    dates = ("2007-07-12", "2013-07-12", "2013-08-13")
    *clear_scenes, last_scene = (prepare_scene(data, "mato_grosso", date) for date in dates)
    cells = bands(last_scene)
    cells[:, :, 22:] += 0.9 * (np.array([0.55, 0.55, 0.6, 0.35])[:, None, None] - cells[:, :, 22:])
    scenes = [*clear_scenes, rewritten(last_scene, "cloudy.tif", cells)]
    totals = read_summary(
        run("assess", **get_site_inputs(data, "mato_grosso"), SCENES=scenes, **sites.FACTORS)["SUMMARY"]
    )
    return totals[dates[2]] / totals[dates[1]] - 1, totals[dates[1]] / totals[dates[0]] - 1


def measure_pasted_recovery(data, old_class, new_class, patch_sizes):
    """Return the fraction of the change in C that is found, for patches pasted over 3 % of nc_wake in 2002."""
    site = sites.nc_wake(data)
    scene, other_scene = site["SCENES"][0], warped(site["SCENES"][1], site["SCENES"][0], "other.tif")
    inputs = {"LANDCOVER": site["LANDCOVER"], "TABLE": site["TABLE"], "SCENE": scene, "DEM": site["DEM"]}
    classes = np.where(np.isnan(read(scene)), np.nan, read(warped(site["LANDCOVER"], scene, "classes.tif")))
    c_by_code = np.array([0, *sites.NC_WAKE_C.values()])
    baseline = read(run("updatecover", **inputs, OTHER_SCENE=other_scene)["OUTPUT"])
    fractions = []
    for patch_size in patch_sizes:
        cells, new_classes = paste(bands(other_scene), classes, old_class, new_class, patch_size, 0.03)
        updated = read(run("updatecover", **inputs, OTHER_SCENE=rewritten(other_scene, "pasted.tif", cells))["OUTPUT"])
        old_c, new_c = (c_by_code[np.nan_to_num(codes).astype(int)].sum() for codes in (classes, new_classes))
        fractions.append(np.nansum(updated - baseline) / (new_c - old_c))
    return fractions
