"""One ordinary call of every algorithm and shipped model.

`CASES[name](site)` gives the inputs, for a `Site`. Models go by the name of their file. A case raises LookupError on
a site without a layer that it needs, which the demo watershed never is.
"""

from pathlib import Path

from qgis.core import QgsApplication, QgsProcessingModelAlgorithm

from . import ROOT

MODELS = ROOT / "resources" / "models"
THEMES = ("ROADS", "RIVERS", "GEOLOGY", "GEOLOGY_FIELD", "SOIL", "SOIL_FIELD")
QUICK_SETTINGS = {"TREES": 10, "REPEATS": 1}


def _labelled(site):
    return {"PREDICTORS": site.predictors, "LABELS": site.c}


def _sampled(site):
    return {"PREDICTORS": site.predictors, "SAMPLES": site.plots, "FIELD": "code"}


def _mapped(site):
    return {"DEM": site.dem, "LANDCOVER": site.landcover, **site.table}


def _factors(site):
    return {**site.r_and_k, "LS": site.ls, "C": site.c}


def _projected(site):
    years = {"EARLIER_YEAR": 2000, "LATER_YEAR": 2010, "TARGET_YEAR": 2020}
    return {"EARLIER": site.landcover, "LATER": site.later, "DRIVERS": [site.terrain], **years}


CASES = {
    "assess": lambda s: s.given,
    "demodata": lambda s: {"SIZE": s.side, "SEED": s.seed},
    "scene": lambda s: {"BANDS": [s.scenes[0]]},
    "topocorrect": lambda s: {"INPUT": s.scenes[0], "DEM": s.dem},
    "indices": lambda s: {"INPUT": s.scenes[0]},
    "normalise": lambda s: {"INPUT": s.scenes[1], "REFERENCE": s.scenes[0]},
    "terrain": lambda s: {"DEM": s.dem, "ATTRIBUTES": ["slope"]},
    "distance": lambda s: {"INPUT": s.given["ROADS"], "REFERENCE": s.dem},
    "classdistance": lambda s: {"INPUT": s.landcover, "CLASSES": "6"},
    "density": lambda s: {"INPUT": s.given["ROADS"], "REFERENCE": s.dem},
    "categories": lambda s: {"INPUT": s.given["GEOLOGY"], "FIELD": s.given["GEOLOGY_FIELD"], "REFERENCE": s.dem},
    "neighbourhood": lambda s: {"INPUT": s.ndvi},
    "sitepredictors": lambda s: {"DEM": s.dem, "SCENE": s.scenes[0], **s.pick(*THEMES)},
    "stack": lambda s: {"INPUT": s.predictors},
    "lookup": lambda s: {"INPUT": s.landcover, **s.table},
    "lookuptemplate": lambda s: {"INPUT": s.landcover},
    "ndvicover": lambda s: {"INPUT": s.ndvi},
    "samplingsweep": lambda s: {**_labelled(s), **s.r_and_k, "LS": s.ls},
    "updatecover": lambda s: {**_mapped(s), "SCENE": s.scenes[0], "OTHER_SCENE": s.scenes[1]},
    "train": _labelled,
    "predict": lambda s: {"MODEL": s.model, "PREDICTORS": s.predictors},
    "accuracy": lambda s: {"MAP": s.later, "REFERENCE": s.landcover},
    "gnn": lambda s: {
        "PLOTS": s.plots,
        "ID_FIELD": "plot",
        "RESPONSE_FIELDS": ["oak", "fir", "pine"],
        "PREDICTORS": s.predictors,
    },
    "sample": _labelled,
    "selectfeatures": _sampled,
    "compare": _sampled,
    "lsfactor": lambda s: {"DEM": s.dem},
    "usle": _factors,
    "rfactor": lambda s: {"RAINFALL": [s.rainfall]},
    "kfactor": lambda s: {"SAND": s.sand, "SILT": s.silt, "CLAY": s.clay, "CARBON": s.carbon},
    "erosivity": lambda s: {"INPUT": s.gauges},
    "pfactor": lambda s: {"DEM": s.dem, "INPUT": s.landcover, "CONTOURED": "6,7"},
    "zonalsummary": lambda s: {"INPUT": [s.loss], **s.zones},
    "delivery": lambda s: {"DEM": s.dem, "LOSS": s.loss, "C": s.c},
    "scenario": lambda s: {**_factors(s), "NEW_P_VALUE": 0.5, **s.zones},
    "fieldcheck": lambda s: {"INPUT": s.loss, "SAMPLES": s.plots, "FIELD": "depth"},
    "lidarfeatures": lambda s: {"INPUT": [s.cloud]},
    "lidarterrain": lambda s: {"INPUT": [s.cloud]},
    "simulatechange": _projected,
    "transitions": lambda s: {"EARLIER": s.landcover, "LATER": s.later},
    "validatechange": lambda s: {"START": s.landcover, "OBSERVED": s.latest, "SIMULATED": s.later},
    "classic_rusle": lambda s: {**_mapped(s), **s.r_and_k, **s.zones},
    "future_soil_loss": lambda s: {**_projected(s), "DEM": s.dem, **s.table, **s.r_and_k},
    "image_to_soil_loss": lambda s: {
        "IMAGE": [s.scenes[0]],
        "SAMPLES": s.plots,
        "FIELD": "code",
        "DEM": s.dem,
        **s.table,
        **s.r_and_k,
    },
    "lidar_land_cover": lambda s: {
        "INPUT": [s.cloud],
        "SAMPLES": s.cloud_samples,
        "TEST_SAMPLES": s.cloud_checks,
        **dict.fromkeys(("FIELD", "TEST_FIELD"), "cover"),
    },
    "paper_method": lambda s: {
        **_mapped(s),
        **dict.fromkeys(("SCENE", "TARGET_SCENE"), s.scenes[0]),
        **s.pick(*THEMES),
        **s.r_and_k,
    },
    "sediment_delivery": lambda s: {**_mapped(s), **s.r_and_k},
}


def algorithm(name):
    """The registry's algorithm for a case."""
    if (path := MODELS / f"{name}.model3").exists():
        model = QgsProcessingModelAlgorithm()
        model.fromFile(str(path))
        name = model.name()
    return QgsApplication.processingRegistry().createAlgorithmById(f"soilloss:{name}")


def get_quick_inputs(name, site):
    """Return the inputs of a case, with few trees and repeats."""
    owner = algorithm(name)
    settings = {key: value for key, value in QUICK_SETTINGS.items() if owner.parameterDefinition(key)}
    return {**CASES[name](site), **settings}


def get_optional_output_inputs(name, site):
    """Return the further inputs that the optional outputs of a case require."""
    return {"delivery": {"POTENTIAL": site.loss}, "scenario": {"HECTARES": 1}}.get(name, {})


def outputs(name, folder):
    """Paths in `folder` for the first output and any other that is required."""
    owner = algorithm(name)  # of the definitions, which die with it
    return {
        each.name(): Path(folder).absolute() / f"{name}_{index}.{each.defaultFileExtension()}".rstrip(".")
        for index, each in enumerate(owner.destinationParameterDefinitions())
        if index == 0 or not each.flags() & each.Flag.FlagOptional
    }
