"""What bands are called: the toolbox's names, their common spellings, and each sensor's band numbers."""

from __future__ import annotations

import re

# In order of wavelength, which is the order of a scene's bands.
OPTICAL = (
    *("coastal", "blue", "green", "red", "rededge1", "rededge2", "rededge3"),
    *("nir", "nir_narrow", "swir1", "swir2"),
)
CLOUD_BANDS = ("qa_pixel", "pixel_qa", "bqa", "scl", "fmask", "qa60", "opaque_cloud", "cirrus_cloud")
# The bands of Sentinel-2's MSK_CLASSI file. The last is snow.
CLASSI_BANDS = ("opaque_cloud", "cirrus_cloud", "auxiliary")
# These do not show the ground's reflectance in one colour.
OTHER = ("pan", "thermal", "cirrus", "vapour", "auxiliary", "skip", *CLOUD_BANDS)

TM = {"1": "blue", "2": "green", "3": "red", "4": "nir", "5": "swir1", "6": "thermal", "7": "swir2"}
SENSORS = {
    "Landsat 1-3 MSS": {"4": "green", "5": "red", "6": "rededge2", "7": "nir"},
    "Landsat 4-5 MSS": {"1": "green", "2": "red", "3": "rededge2", "4": "nir"},
    "Landsat TM": TM,
    "Landsat ETM+": {**TM, "61": "thermal", "62": "thermal", "8": "pan"},
    "Landsat OLI": {
        **{"1": "coastal", "2": "blue", "3": "green", "4": "red", "5": "nir", "6": "swir1", "7": "swir2"},
        **{"8": "pan", "9": "cirrus", "10": "thermal", "11": "thermal"},
    },
    "Sentinel-2": {
        **{"1": "coastal", "2": "blue", "3": "green", "4": "red", "5": "rededge1", "6": "rededge2", "7": "rededge3"},
        **{"8": "nir", "8a": "nir_narrow", "9": "vapour", "10": "cirrus", "11": "swir1", "12": "swir2"},
    },
    "SPOT 1-5": {"1": "green", "2": "red", "3": "nir", "4": "swir1"},
    "SPOT 6-7": {"0": "blue", "1": "green", "2": "red", "3": "nir"},
}

# Matched against lower-case letters and digits alone.
SPELLINGS = {
    "coastal": "coastalaerosol|aerosol|ultrablue",
    "blue": "b",
    "green": "g|xs1",
    "red": "r|xs2",
    "rededge1": "rededge|re1?",
    "rededge2": "re2",
    "rededge3": "re3",
    "nir": "n|nearinfrared|nearir|infrared|nir0?8|nir1|xs3|nirbroad|broadnir",
    "nir_narrow": "narrownir|rededge4",
    "swir1": "(swir|shortwaveinfrared|shortwaveir)(1|16)?|mir|xs4",
    "swir2": "(swir|shortwaveinfrared|shortwaveir)(2|22)",
    "pan": "panchromatic",
    "thermal": r"(thermal(infrared)?|tirs?|lwir|stb)\d*",
    "vapour": "watervapou?r|nir09",
    "opaque_cloud": "mskclassiopaque",
    "cirrus_cloud": "mskclassicirrus",
    "auxiliary": r"qa(radsat|aerosol|10|20)?|srqa\w+|srcloudqa|sratmosopacity|st(qa|[tud]rad|atran|emis|emsd|cdist)"
    r"|sraerosol|radsatqa|[sv][az]a|aot|wvp|tci[rgb]?|pvi|msk\w+",
    "skip": "none",
}


def standard_name(text: str) -> str | None:
    """The toolbox's name for a spelling such as "Near infrared", or None."""
    plain = re.sub(r"[\W_]+|band", "", text.casefold())
    exact = (name for name in (*OPTICAL, *OTHER) if name.replace("_", "") == plain)
    spelt = (name for name, pattern in SPELLINGS.items() if re.fullmatch(pattern, plain))
    return next(exact, None) or next(spelt, None)


def band_number(text: str) -> str | None:
    """The number in B4, SR_B04, "band 8A" or "B4, central wavelength 665 nm"."""
    found = re.findall(r"(?<![a-z0-9])b(?:and)?[ _]?0?(\d{1,2}a?)(?![a-z0-9])", text.casefold())
    return found[-1] if found else None


def described_name(text: str, sensor: str | None) -> str | None:
    """The name that a band's own description stands for, or None."""
    if not text or re.fullmatch(r"band_\d+", text):  # stacking gives unnamed bands these, by position
        return None
    return standard_name(text) or SENSORS.get(sensor or "", {}).get(band_number(text) or "")
