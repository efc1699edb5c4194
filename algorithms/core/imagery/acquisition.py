"""A scene's date and sun position."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..errors import UserError
from ..raster.band import SUN_AZIMUTH, SUN_ELEVATION
from ..raster.layer import Layer
from ..tables.dates import readings


class Sun(NamedTuple):
    azimuth: float  # degrees clockwise from true north
    elevation: float  # degrees above the horizon

    @property
    def tags(self) -> dict[str, str]:
        return {SUN_AZIMUTH: str(self.azimuth), SUN_ELEVATION: str(self.elevation)}


def sun_of(scene: Layer, azimuth: float | None = None, elevation: float | None = None) -> Sun:
    """The typed angles, or else the scene's own."""
    angles = []
    for key, typed in ((SUN_AZIMUTH, azimuth), (SUN_ELEVATION, elevation)):
        try:
            angles.append(float(scene.acquisition[key]) if typed is None else typed)
        except (KeyError, ValueError):
            raise UserError(
                f"{scene.label} does not state its {key}. Type it, or make the scene with its metadata file."
            ) from None
    return Sun(angles[0] % 360, above_horizon(angles[1]))


def above_horizon(elevation: float) -> float:
    if not 0 < elevation <= 90:
        raise UserError(f"SUN_ELEVATION is {elevation:g}. It must be over 0 and at most 90: 90 minus the zenith angle.")
    return elevation


def iso_date(text: str, parameter: str = "DATE") -> str:
    """yyyy-mm-dd from any spelling that can mean only one day."""
    day_part = re.sub(r"[T ]\d\d:\d\d.*", "", text.strip())
    days = sorted({day.isoformat() for day in readings(day_part).values()})
    if len(days) > 1:
        raise UserError(
            f"{parameter} '{text}' is ambiguous: it could be {days[0]} or {days[1]}. Type it as yyyy-mm-dd."
        )
    if not days:
        raise UserError(f"{parameter} '{text}' is not a date with a four-digit year. Type it as yyyy-mm-dd.")
    return days[0]
