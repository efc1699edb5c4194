"""SPOT's DIMAP file: version 1 for SPOT 1 to 5, and version 2 for SPOT 6 and 7.

Radiance L = number / gain + bias, and reflectance = pi L d^2 / (irradiance x sin(sun elevation)), d in AU.
"""

from __future__ import annotations

from collections.abc import Mapping

from .document import MissingItem, Node
from .filenames import Origin
from .product import Footprint, Product, Scaling
from .reflectance import RADIANCE, RAW, REFLECTANCE
from .solar import convert_to_reflectance
from .spectral import described_name

# SPOT 1-5 GeoTIFFs are stored in this order, so that they display in false colour.
GEOTIFF_ORDER = ("nir", "red", "green", "swir1", "pan")
BY_FALLING_IRRADIANCE = ("green", "red", "nir", "swir1")


def spot_product(document: Node) -> Product:
    return _version1(document) if document.find("Spectral_Band_Info") else _version2(document)


def _version1(document: Node) -> Product:
    bands = {_name(node.value("BAND_DESCRIPTION"), "SPOT 1-5"): node for node in document.all("Spectral_Band_Info")}
    radiance = {
        name: Scaling(1 / node.number("PHYSICAL_GAIN"), node.number("PHYSICAL_BIAS"), _saturated(document))
        for name, node in bands.items()
    }
    # Products differ in whether BAND_INDEX counts in the file's order or the sensor's; the values leave no doubt.
    values = sorted((float(node.text) for node in document.all("SOLAR_IRRADIANCE_VALUE")), reverse=True)
    irradiance = dict(zip(BY_FALLING_IRRADIANCE if len(values) > 1 else bands, values))
    file_format = document.find("DATA_FILE_FORMAT")
    is_raw = file_format is not None and "TIFF" not in file_format.text.upper()
    order = list(bands) if is_raw else [name for name in GEOTIFF_ORDER if name in bands]
    return _product(document, "SPOT 1-5", document, order, *_reflectance(document, radiance, irradiance))


def _version2(document: Node) -> Product:
    def by_band(element: str) -> dict[str, Node]:
        return {_name(node.value("BAND_ID"), "SPOT 6-7"): node for node in document.all(element)}

    order = list(dict.fromkeys(_name(node.text, "SPOT 6-7") for node in document.get("Band_Display_Order").children))
    processing, saturated = document.value("RADIOMETRIC_PROCESSING"), _saturated(document)
    if processing in ("BASIC", "LINEAR_STRETCH"):
        radiance = {
            name: Scaling(1 / node.number("GAIN"), node.number("BIAS"), saturated)
            for name, node in by_band("Band_Radiance").items()
        }
        irradiance = {name: node.number("VALUE") for name, node in by_band("Band_Solar_Irradiance").items()}
        scalings, unit, divide = _reflectance(document, radiance, irradiance)
    else:  # DISPLAY and SEAMLESS are stretched for the eye, and cannot be calibrated
        scale, unit = (1e-4, REFLECTANCE) if processing == "REFLECTANCE" else (1, RAW)
        scalings, divide = dict.fromkeys(order, Scaling(scale, 0, saturated)), False
    places = list(document.all("Located_Geometric_Values"))
    centre = next((node for node in places if node.value("LOCATION_TYPE").lower() == "center"), document)
    return _product(document, "SPOT 6-7", centre, order, scalings, unit, divide)


def _reflectance(
    document: Node, radiance: dict[str, Scaling], irradiance: Mapping[str, float]
) -> tuple[dict[str, Scaling], str, bool]:
    if not set(radiance) <= set(irradiance):
        return radiance, RADIANCE, False
    return convert_to_reflectance(radiance, irradiance, document.value("IMAGING_DATE")), REFLECTANCE, True


def _product(
    document: Node, sensor: str, sun: Node, order: list[str], scalings: dict[str, Scaling], unit: str, divide: bool
) -> Product:
    vertices = [node for node in document.all("Vertex") if node.find("FRAME_LON", "LON")]
    x, y = ([node.number(f"FRAME_{axis}", axis) for node in vertices] for axis in ("LON", "LAT"))
    angles = sun.number("SUN_AZIMUTH"), sun.number("SUN_ELEVATION")
    footprint = Footprint(x, y) if vertices else None
    return Product(Origin(sensor), document.value("IMAGING_DATE"), *angles, scalings, unit, divide, footprint, order)


def _name(description: str, sensor: str) -> str:
    text = description.strip()
    name = "pan" if text.upper() in ("P", "M", "HMA", "HMB") else described_name(text, sensor)
    if name is None:
        raise MissingItem(f"band description ('{text}')")
    return name


def _saturated(document: Node) -> float | None:
    for node in document.all("Special_Value"):
        if node.value("SPECIAL_VALUE_TEXT") == "SATURATED":
            return node.number("SPECIAL_VALUE_INDEX", "SPECIAL_VALUE_COUNT")
    return None
