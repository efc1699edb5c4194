"""Landsat's MTL file."""

from __future__ import annotations

from .document import MissingItem, Node
from .filenames import Origin, landsat_sensor, origin
from .product import Footprint, Product, Scaling
from .reflectance import RADIANCE, REFLECTANCE
from .solar import convert_to_reflectance
from .spectral import SENSORS

# Solar exoatmospheric irradiance in W/m2/um, for pre-collection files, which have no reflectance coefficients.
# TM and ETM+, by mission: Chander, Markham and Helder (2009), Remote Sensing of Environment 113, 893-903.
TM_BANDS = ("blue", "green", "red", "nir", "swir1", "swir2")
TM_IRRADIANCE = {
    4: dict(zip(TM_BANDS, (1983, 1795, 1539, 1028, 219.8, 83.49))),
    5: dict(zip(TM_BANDS, (1983, 1796, 1536, 1031, 220.0, 83.44))),
    7: dict(zip(TM_BANDS, (1997, 1812, 1533, 1039, 230.8, 84.90)), pan=1368),  # pan: GRASS's i.landsat.toar
}
# For every mission, as in GRASS's i.landsat.toar.
MSS_IRRADIANCE = {"green": 1824, "red": 1570, "rededge2": 1249, "nir": 853.4}


def landsat_product(document: Node) -> Product:
    mission_text = document.value("SPACECRAFT_ID")[-1:]
    if not mission_text.isdigit():
        raise MissingItem("SPACECRAFT_ID")
    mission, is_mss = int(mission_text), document.value("SENSOR_ID") == "MSS"
    sensor, date = landsat_sensor(mission, is_mss), document.value("DATE_ACQUIRED", "ACQUISITION_DATE")
    # A level-2 file repeats its keys further down, with the values of the level-1 product that it was made from.
    level2 = document.find("LEVEL2_SURFACE_REFLECTANCE_PARAMETERS")
    rescaling = level2 or document
    has_reflectance = any(rescaling.find(f"REFLECTANCE_MULT_BAND_{number}") for number in SENSORS[sensor])
    quantity = "REFLECTANCE" if has_reflectance else "RADIANCE"
    scalings, missing_bands = {}, []
    for number, name in SENSORS[sensor].items():
        coefficient = rescaling.find(f"{quantity}_MULT_BAND_{number}", f"LMAX_BAND{number}")
        if coefficient and coefficient.text.strip().upper() == "NULL":
            missing_bands.append(name)
        elif coefficient:
            scalings[name] = _read_scaling(rescaling, quantity, number)
    irradiance = MSS_IRRADIANCE if is_mss else TM_IRRADIANCE.get(mission)
    if not has_reflectance and irradiance:
        scalings, has_reflectance = convert_to_reflectance(scalings, irradiance, date), True
    if not scalings:
        raise MissingItem("REFLECTANCE_MULT_BAND_n")
    named = origin(document.value("LANDSAT_PRODUCT_ID")) if document.find("LANDSAT_PRODUCT_ID") else Origin()
    return Product(
        Origin(sensor, "2" if level2 else "1", named.place, named.day),
        date,
        document.number("SUN_AZIMUTH"),
        document.number("SUN_ELEVATION"),
        scalings,
        REFLECTANCE if has_reflectance else RADIANCE,
        divide_by_sun=has_reflectance and not level2,
        footprint=_footprint(document),
        missing_bands=missing_bands,
    )


def _read_scaling(group: Node, quantity: str, number: str) -> Scaling:
    if group.find(scale_key := f"{quantity}_MULT_BAND_{number}"):
        max_dn = group.number(key) if group.find(key := f"QUANTIZE_CAL_MAX_BAND_{number}") else None
        return Scaling(group.number(scale_key), group.number(f"{quantity}_ADD_BAND_{number}"), max_dn)
    # Files made before 2012 state the ranges of radiance and DN.
    min_radiance, max_radiance, min_dn, max_dn = (
        group.number(f"{key}_BAND{number}") for key in ("LMIN", "LMAX", "QCALMIN", "QCALMAX")
    )
    scale = (max_radiance - min_radiance) / (max_dn - min_dn)
    return Scaling(scale, min_radiance - scale * min_dn, max_dn)


def _footprint(document: Node) -> Footprint | None:
    corners = [corner for corner in ("UL", "UR", "LL", "LR") if document.find(f"CORNER_{corner}_LAT_PRODUCT")]
    x, y = ([document.number(f"CORNER_{corner}_{axis}_PRODUCT") for corner in corners] for axis in ("LON", "LAT"))
    return Footprint(x, y) if corners else None
