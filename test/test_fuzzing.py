"""Seeded damage to the files that we parse ourselves: each is used or refused by name, in little time and memory."""

import json
import random
import re
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from qgis.core import QgsProcessingException

from support import stored_models
from support.files import raster
from support.limits import in_child, memory_to_spare
from support.running import refusal, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")

ROUNDS = 25  # for each file
MOST_SECONDS, MOST_BYTES = 5, 2**30
ODD_VALUES = (None, True, -1, 0, 0.5, 255, 2**31, 1e29, 10**400, float("nan"), "", "森", [], {}, [[]], [0], {"a": 1})
ODD_TEXTS = ("", "0", "-1", "nan", "inf", "1e308", "1e-320", "9" * 400, "²", "森", "1 2 3", "2020-13-45")
DEEP = 5000


def tags(**items):
    return "".join(f"<{name}>{value}</{name}>" for name, value in items.items())


SUN = {"SUN_AZIMUTH": 140, "SUN_ELEVATION": 30}
LANDSAT = {
    "SPACECRAFT_ID": "LANDSAT_8",
    "SENSOR_ID": "OLI_TIRS",
    "DATE_ACQUIRED": "2020-06-01",
    **SUN,
    "REFLECTANCE_MULT_BAND_4": 2e-3,
    "REFLECTANCE_ADD_BAND_4": -0.1,
    "QUANTIZE_CAL_MAX_BAND_4": 65535,
    "CORNER_UL_LAT_PRODUCT": 45.15,
    "CORNER_UL_LON_PRODUCT": 15,
}
SPOT_BAND = tags(BAND_DESCRIPTION="XS2", PHYSICAL_GAIN=2, PHYSICAL_BIAS=0)
SENTINEL = tags(PRODUCT_START_TIME="2023-08-21T10:10:31Z", BOA_QUANTIFICATION_VALUE=1000, EXT_POS_LIST="45 15 46 16")
METADATA = {
    "a_MTL.txt": "\n".join(
        ["GROUP = L1_METADATA_FILE", *(f"{k} = {v}" for k, v in LANDSAT.items()), "END_GROUP = L1_METADATA_FILE\n"]
    ),
    "a_MTL.json": json.dumps({"LANDSAT_METADATA_FILE": {key: str(value) for key, value in LANDSAT.items()}}),
    "a_MTL.xml": '<?xml version="1.0" encoding="UTF-8"?>' + tags(LANDSAT_METADATA_FILE=tags(**LANDSAT)),
    "MTD_MSIL2A.xml": tags(**{"Level-2A_User_Product": SENTINEL + '<BOA_ADD_OFFSET band_id="3">-10</BOA_ADD_OFFSET>'}),
    "METADATA.DIM": tags(
        Dimap_Document=tags(IMAGING_DATE="2004-01-04", **SUN, Spectral_Band_Info=SPOT_BAND, SOLAR_IRRADIANCE_VALUE=1573)
    ),
}
VALUE = re.compile(r'(?<== ).+|(?<=: ")[^"]+|(?<=>)[^<]+')
MISSHAPEN = {
    "deep.txt": "GROUP = a\n" * DEEP + "END_GROUP = a\n" * DEEP,
    "deep.json": '{"a":' * DEEP + "1" + "}" * DEEP,
    "deep.xml": "<a>" * DEEP + "</a>" * DEEP,
    "encoding.xml": '<?xml version="1.0" encoding="ANSI"?><a/>',
}


def damaged_bytes(chance, content):
    at, length = chance.randrange(len(content)), chance.randint(1, 8)
    before, after = content[:at], content[at + length :]
    return chance.choice([before, before + after, *[before + chance.randbytes(length) + after] * 3])


def damage_json(chance, item):
    key = chance.choice(list(item) if isinstance(item, dict) else range(len(item)))
    if isinstance(item[key], (dict, list)) and item[key] and chance.random() < 0.85:
        damage_json(chance, item[key])
    elif chance.random() < 0.2:
        del item[key]
    else:
        item[key] = chance.choice(ODD_VALUES)


def damage_model(chance, source, target):
    if chance.random() < 0.15:
        target.write_bytes(damaged_bytes(chance, source.read_bytes()))
        return
    with zipfile.ZipFile(source) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    if chance.random() < 0.3:
        name = chance.choice(list(members))
        members[name] = damaged_bytes(chance, members[name])
    else:
        damage_json(chance, header := json.loads(members["header.json"]))
        members["header.json"] = json.dumps(header)
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def faults(case, name, **inputs):
    start = time.process_time()
    try:
        with memory_to_spare(MOST_BYTES):
            run(name, **inputs, OUTPUT=Path("out.tif"))
    except QgsProcessingException as error:
        if "Traceback" in str(error) or "out of memory" in str(error):
            yield f"{case}: {str(error)[-500:]}"
    if time.process_time() - start > MOST_SECONDS:
        yield f"{case}: too slow"


def fuzz_models():
    found, path, (predictors, _) = [], Path("damaged.slmodel"), stored_models.separable(seed=0)
    for learner in stored_models.LEARNERS:
        source = stored_models.FORMAT_1 / f"{learner}.slmodel"
        run("predict", MODEL=source, PREDICTORS=predictors)
        for seed in range(ROUNDS):
            damage_model(random.Random(f"{learner} {seed}"), source, path)
            found += faults(f"{learner} {seed}", "predict", MODEL=path, PREDICTORS=predictors)
    return found


def fuzz_metadata():
    found, inputs = [], {"BANDS": [raster("image.tif", np.array([[100, 120]], np.uint16))], "BAND_NAMES": "red"}
    for name, text in METADATA.items():
        Path(name).write_text(text)
        run("scene", METADATA=Path(name), **inputs)
        for seed in range(ROUNDS):
            chance = random.Random(f"{name} {seed}")
            start, end = chance.choice(list(VALUE.finditer(text))).span()
            odd = (text[:start] + chance.choice(ODD_TEXTS) + text[end:]).encode()
            Path(name).write_bytes(odd if seed % 4 else damaged_bytes(chance, text.encode()))
            found += faults(f"{name} {seed}", "scene", METADATA=Path(name), **inputs)
    for name, text in MISSHAPEN.items():
        Path(name).write_text(text)
        found += faults(name, "scene", METADATA=Path(name), **inputs)
    return found


def test_a_sun_angle_that_is_not_a_number_is_not_handed_on():
    Path("a.txt").write_text(METADATA["a_MTL.txt"].replace("140", "nan"))
    bands = [raster("B4.tif", np.array([[100, 120]], np.uint16))]
    assert "no valid SUN_AZIMUTH" in refusal("scene", BANDS=bands, METADATA=Path("a.txt"))


@pytest.mark.parametrize("fuzz", [fuzz_models, fuzz_metadata])
def test_a_damaged_file_is_used_or_refused(fuzz):
    found = in_child(fuzz)
    assert not found, "\n".join(found)
