"""Which additive offset a file's digital numbers (DN) carry, according to its name, band names and tags."""

from __future__ import annotations

import re
from dataclasses import replace

from ..raster.band import DATE
from ..raster.layer import Layer
from .filenames import EARTH_ENGINE_SENTINEL_ID, get_sensor, origin

# A band tag. A scene of raw DN keeps it, because the scene's file name no longer identifies the product.
DN_ENCODING = "DN_ENCODING"
LANDSAT_LEVEL_2 = "Landsat Collection 2 level 2"
SENTINEL_2_WITH_OFFSET = "Sentinel-2 with offset"
SENTINEL_2_WITHOUT_OFFSET = "Sentinel-2 without offset"
# These carry the offset unless a distributor removed it, which the file name does not record.
SENTINEL_2_RECENT = "Sentinel-2 baseline 04.00 or later"
# Older images carry the offset only if they were reprocessed.
SENTINEL_2_UNKNOWN = "Sentinel-2 of unknown baseline"
# Earth Search's first collection removed the offset from most images, but not all.
SENTINEL_2_EARTH_SEARCH = "Sentinel-2 from Earth Search"

EARTH_SEARCH_ID = re.compile(r"S2[A-D]_\d{1,2}[A-Z]{3}_\d{8}_\d+_L2A")
BASELINE_4_START_DATE = "20220125"
OFFSET_TAGS = ("BOA_ADD_OFFSET", "RADIO_ADD_OFFSET")
HARMONISED_NAME = re.compile(r"(?<!UN)(?<!NON[_-])(?<!NOT[_-])(?<!NON)HARMONI[SZ]ED|(?<![A-Z])HLS")


def tag_encoding(layer: Layer) -> Layer:
    """Return `layer` with a DN_ENCODING tag on each band whose encoding can be identified."""
    bands = []
    for index, band in enumerate(layer.bands):
        encoding = band.tags.get(DN_ENCODING) or _identify_encoding(layer, index)
        bands.append(replace(band, tags={**band.tags, DN_ENCODING: encoding}) if encoding else band)
    return replace(layer, bands=tuple(bands))


def _identify_encoding(layer: Layer, band_index: int) -> str | None:
    file_name, file_origin = layer.label.upper(), origin(layer.label)
    tags = {
        key.upper().rpartition(":")[2]: value.strip().lower() for key, value in layer.bands[band_index].tags.items()
    }
    if file_origin.sensor.startswith("Landsat"):
        return LANDSAT_LEVEL_2 if file_origin.level == "2" else None
    # These band and file names exist only in Earth Engine, whose current collections are harmonised.
    has_classi_band = any(name.upper().startswith("MSK_CLASSI_") for name in layer.names)
    is_earth_engine_export = has_classi_band or EARTH_ENGINE_SENTINEL_ID.search(file_name)
    if HARMONISED_NAME.search(file_name) or is_earth_engine_export or tags.get("BOA_OFFSET_APPLIED") == "true":
        return SENTINEL_2_WITHOUT_OFFSET
    for key in OFFSET_TAGS:
        if key in tags:
            return SENTINEL_2_WITH_OFFSET if tags[key].startswith("-1000") else SENTINEL_2_WITHOUT_OFFSET
    if get_sensor(layer) != "Sentinel-2":
        return None
    if EARTH_SEARCH_ID.search(file_name):
        return SENTINEL_2_EARTH_SEARCH
    if baseline := re.search(r"_N(\d\d)\d\d_", file_name) or re.match(r"(\d+)\.", tags.get("PROCESSING_BASELINE", "")):
        return SENTINEL_2_RECENT if int(baseline[1]) >= 4 else SENTINEL_2_WITHOUT_OFFSET
    date_in_name = re.search(r"(?<!\d)20[1-9]\d[01]\d[0-3]\d(?!\d)", file_name.replace("-", ""))
    date = date_in_name[0] if date_in_name else layer.acquisition.get(DATE, "").replace("-", "")
    return SENTINEL_2_RECENT if date >= BASELINE_4_START_DATE else SENTINEL_2_UNKNOWN
