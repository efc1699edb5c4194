"""Radiance to top-of-atmosphere reflectance: pi L d^2 / (irradiance x sin(sun elevation)), with d in AU."""

from __future__ import annotations

import datetime
import math
from collections.abc import Mapping

from .product import Scaling


def compute_earth_sun_distance(date: str) -> float:
    """In astronomical units, to about 0.0003."""
    day = datetime.date.fromisoformat(date).timetuple().tm_yday
    return 1 - 0.01672 * math.cos(math.radians(0.9856 * (day - 4)))


def convert_to_reflectance(
    radiance: Mapping[str, Scaling], irradiance: Mapping[str, float], date: str
) -> dict[str, Scaling]:
    """Return scalings to the reflectance under an overhead sun, for the bands that have an irradiance (W/m2/um)."""
    factor = math.pi * compute_earth_sun_distance(date) ** 2
    return {
        name: Scaling(scale * factor / irradiance[name], offset * factor / irradiance[name], saturated)
        for name, (scale, offset, saturated) in radiance.items()
        if name in irradiance
    }
