"""What the name of a band's file says. A layer's label holds that name."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..raster.layer import Layer
from .spectral import OPTICAL, OTHER, SENSORS, band_number, standard_name

LANDSAT_ID = re.compile(r"L([COTEM])0(\d)_L([12])[A-Z]{2}_(\d{6})_(\d{8})")
OLD_LANDSAT_ID = re.compile(r"L([COTEM])(\d)\d{13}[A-Z]{3}\d\d")
# Before 2012: L5, path and row, end row and date. Band 3 of such a product is _B30.
LEGACY_LANDSAT_ID = re.compile(r"(?<![A-Z0-9])L(M?)([1-7])\d{6,7}_\d{11}_B")
EARTH_ENGINE_SENTINEL_ID = re.compile(r"(\d{8})T\d{6}_\d{8}T\d{6}_T(\d\d[A-Z]{3})")
HLS_ID = re.compile(r"HLS[._]?([LS])30")
SENTINEL_ID = re.compile(r"T(\d\d[A-Z]{3})_(\d{8})T\d{6}")


class Origin(NamedTuple):
    """Empty where unknown."""

    sensor: str = ""
    level: str = ""
    place: str = ""  # path and row, or tile
    day: str = ""  # yyyymmdd

    def conflict(self, other: Origin) -> str | None:
        for what, mine, theirs in zip(("sensor", "level", "path and row, or tile", "date"), self, other):
            if mine and theirs and mine != theirs:
                return f"the {what} is {mine} in one and {theirs} in the other"
        return None


def landsat_sensor(mission: int, is_mss: bool) -> str:
    if mission <= 3:
        return "Landsat 1-3 MSS"
    if mission <= 5:
        return "Landsat 4-5 MSS" if is_mss else "Landsat TM"
    return "Landsat ETM+" if mission == 7 else "Landsat OLI"


def origin(label: str) -> Origin:
    name = label.upper()
    if found := LANDSAT_ID.search(name):
        return Origin(landsat_sensor(int(found[2]), found[1] == "M"), found[3], found[4], found[5])
    if found := OLD_LANDSAT_ID.search(name):
        return Origin(landsat_sensor(int(found[2]), found[1] == "M"))
    if match := LEGACY_LANDSAT_ID.search(name):
        return Origin(landsat_sensor(int(match[2]), match[1] == "M"))
    if match := HLS_ID.search(name):
        return Origin("Landsat OLI" if match[1] == "L" else "Sentinel-2")
    if match := EARTH_ENGINE_SENTINEL_ID.search(name):
        return Origin("Sentinel-2", "", match[2], match[1])
    if found := SENTINEL_ID.search(name):
        return Origin("Sentinel-2", "", found[1], found[2])
    if found := re.search(r"LANDSAT[ _-]?0?([1-9])(?!\d)", name):
        return Origin(landsat_sensor(int(found[1]), "MSS" in name))
    return Origin("Sentinel-2" if re.search(r"SENTINEL[ _-]?2(?!\d)|(?<![A-Z0-9])S2[A-D]_", name) else "")


def get_sensor(layer: Layer) -> str:
    """Return the sensor that the file name states, or that band names unique to Sentinel-2 imply; else ''."""
    has_sentinel_2_band = any(re.fullmatch(r"B8A|QA60|MSK_CLASSI_\w+", name.upper()) for name in layer.names)
    return origin(layer.label).sensor or ("Sentinel-2" if has_sentinel_2_band else "")


def name_in_file(label: str, sensor: str | None) -> str | None:
    """The band that a file name ends in, such as _SR_B4.TIF, _SCL_20m.jp2 or _nir.tif; or its band number anywhere."""
    stem = re.sub(r"(_\d0m)?(\.\w+)?$", "", label.rstrip("'").rpartition("'")[2], count=1)
    if LEGACY_LANDSAT_ID.search(stem.upper()):
        stem = re.sub(r"(?i)(_B[1-8])0$", r"\1", stem)
    words = re.split(r"[\W_]+", stem)
    for count in (3, 2, 1):
        ending = "".join(words[-count:])
        name = standard_name(ending) if len(ending) > 2 else None
        if name in (*OPTICAL, *OTHER):
            return name
    if numbered := SENSORS.get(sensor or "", {}).get(band_number(stem) or ""):
        return numbered
    return next(
        (name for name in ("qa_pixel", "pixel_qa", "bqa", "scl", "fmask") if f"_{name}_" in f"_{stem.lower()}_"), None
    )
