from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.imagery.clouds import apply_embedded_cloud_mask
from ..core.imagery.indices import DEFAULT_INDICES, INDICES, indices
from ..translation import tr

BANDS = ("red", "nir", "blue", "green", "swir1", "swir2")


class Indices(Algorithm):
    key = "indices"
    title = tr("Spectral indices")
    keywords = tr("ndvi, savi, evi, msavi, ndmi, ndwi, nbr, bare soil, vegetation")
    manual = tr("""
        Writes vegetation, moisture and soil indices of a scene as named bands, without units. Bands are found by name.

        NDVI = (nir - red) / (nir + red) (Rouse et al. 1974). SAVI = (1 + L) (nir - red) / (nir + red + L) (Huete
        1988). EVI = 2.5 (nir - red) / (nir + 6 red - 7.5 blue + 1). MSAVI = (2 nir + 1 - sqrt((2 nir + 1)² - 8 (nir -
        red))) / 2. NDMI, NDWI and NBR are like NDVI, of nir and swir1, green and nir, and nir and swir2. BSI, for bare
        soil, is that of swir1 + red and nir + blue.

        SAVI, EVI and MSAVI need reflectance, so raw numbers need a scale. Negative reflectance counts as 0.
    """)

    def declare(self) -> list[Any]:
        by_number = tr("Only where the scene's bands have no names.")
        return [
            p.raster("INPUT", tr("Scene"), tr("From Prepare scene or Topographic correction, or any multiband image.")),
            p.choice("INDICES", tr("Indices"), tr("One band for each."), list(INDICES), DEFAULT_INDICES, several=True),
            p.band("RED_BAND", tr("Red band"), by_number, "INPUT"),
            p.band("NIR_BAND", tr("Near-infrared band"), by_number, "INPUT"),
            p.text("SCALE", tr("Scale"), tr("Multiplies raw numbers. One number, or one for each band of the scene.")),
            p.text("OFFSET", tr("Offset"), tr("Added after scaling. One number, or one for each band of the scene.")),
            *p.advanced(
                p.number("SAVI_L", tr("SAVI's L"), tr("From 0 for dense cover to 1 for sparse."), 0.5, low=0, high=1),
                p.band("BLUE_BAND", tr("Blue band"), by_number, "INPUT"),
                p.band("GREEN_BAND", tr("Green band"), by_number, "INPUT"),
                p.band("SWIR1_BAND", tr("Shortwave-infrared band near 1.6 µm"), by_number, "INPUT"),
                p.band("SWIR2_BAND", tr("Shortwave-infrared band near 2.2 µm"), by_number, "INPUT"),
            ),
            p.raster_output("OUTPUT", tr("Indices"), tr("A GeoTIFF with a named band for each index.")),
        ]

    def execute(self, call: Call) -> None:
        typed = {band: call.optional(call.integer, f"{band.upper()}_BAND") for band in BANDS}
        numbers = {band: number for band, number in typed.items() if number != -1}  # the dialog's "Not set"
        scene, names, scaling = call.raster("INPUT"), call.texts("INDICES"), (call.texts("SCALE"), call.texts("OFFSET"))
        result = indices(call.job, scene, names, call.number("SAVI_L"), numbers, *scaling)
        call.write(apply_embedded_cloud_mask(call.job, result, scene))
