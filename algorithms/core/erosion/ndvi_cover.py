"""C straight from NDVI.

References: van der Knijff, Jones and Montanarella (2000), Soil erosion risk assessment in Europe, EUR 19044 EN;
Durigon et al. (2014), NDVI time series for monitoring RUSLE cover management factor in a tropical watershed,
International Journal of Remote Sensing 35.
"""

from __future__ import annotations

import numpy as np

from ..errors import UserError
from ..imagery.clouds import apply_embedded_cloud_mask
from ..imagery.indices import INDICES, indices
from ..imagery.reflectance import SOURCE_UNIT
from ..imagery.spectral import OPTICAL, described_name
from ..job import Job
from ..raster.band import FORMULA, Band
from ..raster.engine import cellwise
from ..raster.layer import Layer, extremes

VAN_DER_KNIJFF, DURIGON = METHODS = ("van_der_knijff", "durigon")
ROUNDING = 1e-4


def ndvi_cover(job: Job, image: Layer, method: str, alpha: float, beta: float, water_below: float) -> Layer:
    """From an NDVI band, or a scene with red and nir. Water, which the formulas take for bare soil, gets 0."""
    names = [name.casefold() for name in image.names]
    if (
        len(names) == 1
        and names[0] != "ndvi"
        and (names[0] in (*INDICES, "c", "p", "k") or described_name(names[0], None) in OPTICAL)
    ):
        raise UserError(f"{image.label} holds {names[0].upper()}, not NDVI. Give NDVI, or a scene with red and nir.")
    ndvi = image.single("ndvi") if "ndvi" in names or len(names) == 1 else indices(job, image, ["ndvi"])
    if unit := ndvi.band.tags.get(SOURCE_UNIT):
        raise UserError(
            f"The NDVI of {image.label} comes from bands whose unit is '{unit}', and the formulas for C need NDVI of "
            "reflectance. Run Prepare scene with METADATA, or with SCALE and OFFSET."
        )
    ndvi = apply_embedded_cloud_mask(job, ndvi, image)

    def cover(values: np.ndarray) -> np.ndarray:
        if (extreme := np.abs(extremes(values)).max()) > 1 + ROUNDING:
            raise UserError(f"{ndvi.label} reaches ±{extreme:g}, but NDVI lies between -1 and 1. Rescale it first.")
        c = (1 - values) / 2 if method == DURIGON else np.exp(-alpha * values / (beta - values).clip(0, np.inf))
        return c.clip(0, 1) * (values >= water_below)

    formula = "(1 - NDVI) / 2 (Durigon 2014)"
    if method == VAN_DER_KNIJFF:
        formula = f"exp(-{alpha:g} NDVI / ({beta:g} - NDVI)) (van der Knijff 2000)"
    tags = {**ndvi.acquisition, FORMULA: f"C = {formula}, at most 1; 0 where NDVI < {water_below:g}"}
    return cellwise(cover, ndvi, [Band("c", tags=tags)])
