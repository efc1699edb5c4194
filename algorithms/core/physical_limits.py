"""The one table of what is physically possible. A value outside it is a fill value or a wrong unit, never data."""

from __future__ import annotations

import math
from typing import NamedTuple


class ValueRange(NamedTuple):
    minimum: float
    maximum: float


# Terrain
ELEVATION_M = ValueRange(-450, 8900)  # the shore of the Dead Sea, and Everest
MAX_MEDIAN_SLOPE_DEGREES = 50  # above that of any mountain range; single cliffs are steeper

# Rain
MAX_HOURLY_RAIN_MM = 450  # above the world record; shorter steps scale by the square root of time
MAX_ANNUAL_RAIN_MM = 27_000  # above the wettest year on record

# Imagery
REFLECTANCE_RANGE = ValueRange(-0.3, 1.7)  # surface reflectance products reach from -0.2 to 1.6

# The USLE factors, by symbol and unit system.
# The nomograph gives K of at most 1.055 US or 0.139 SI, for pure silt with the worst structure and permeability.
# R has room for Renard and Freimund's relation at 12,000 mm, the mean rainfall of the wettest places.
MAX_FACTOR_VALUES = {
    ("R", "si"): 600_000,
    ("R", "us"): 5_800,
    ("K", "si"): 0.14,
    ("K", "us"): 1.06,
    ("LS", "si"): math.inf,
    ("C", "si"): 1,
    ("P", "si"): 1,
}
