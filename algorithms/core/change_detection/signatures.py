"""Spectral signatures of vegetation loss, char, cloud, paving and water, from whichever bands a sensor has.

All band values are ln(reflectance + REFLECTANCE_FLOOR), and all arrays of one `Bands` have the same shape.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from .radiometry import REFLECTANCE_FLOOR

Bands = Mapping[str, np.ndarray]

# Reflectance added in the shortest band per unit added in red. Soil is reddish, and adds about 0.3.
CLOUD_MIN_RATIO, HAZE_MIN_RATIO, PAVING_MIN_RATIO = 0.8, 0.7, 0.4
# In green, soil is closer to cloud than in blue, so NIR decides: these factors apply where it fell, and where it rose.
GREEN_RATIO_FACTORS = (1.1, 0.9)
CLOUD_MAX_NIR_DARKENING, CLOUD_MAX_NIR_RATIO = 0.15, 1.2
UNNAMED_CLOUD_MIN_BRIGHTENING = 0.25
# Without NIR, bare ground shows only as brighter red. This scales that to the range of the normalised differences.
RED_BRIGHTNESS_GAIN = 1.3
SHADE_MAX_SWIR_EXCESS = 0.15  # ln(SWIR), over what the dimming of NIR predicts
FLOOD_MIN_NIR_DARKENING = 0.5
WATER_MAX_SWIR, WATER_MAX_NIR = 0.03, 0.025  # reflectance


def has_swir(bands: Bands) -> bool:
    return "nir" in bands and ("swir1" in bands or "swir2" in bands)


def compute_bareness(bands: Bands) -> np.ndarray:
    """Return an index that rises as green vegetation is lost.

    It is -2 x NBR with SWIR2, -2 x NDMI with SWIR1, -2 x NDVI with red and NIR, and scaled ln(red) without NIR.
    It is 0 for bands without names.
    """
    if "red" not in bands:
        return np.zeros_like(next(iter(bands.values())))
    if "nir" not in bands:
        return RED_BRIGHTNESS_GAIN * bands["red"]
    absorbing_band = bands.get("swir2", bands.get("swir1", bands["red"]))
    return 2 * np.tanh((absorbing_band - bands["nir"]) / 2)


class SpectralChange:
    """The difference between the `observed` bands and those `expected` without change."""

    def __init__(self, observed: Bands, expected: Bands) -> None:
        self.observed, self.expected = observed, expected
        self._shortest_band = next((name for name in ("blue", "green") if name in observed), None)

    @cached_property
    def residuals(self) -> dict[str, np.ndarray]:
        return {name: values - self.expected[name] for name, values in self.observed.items()}

    @cached_property
    def magnitude(self) -> np.ndarray:
        """The root mean square of the residuals."""
        return np.sqrt(sum(values * values for values in self.residuals.values()) / len(self.residuals))

    @cached_property
    def loss(self) -> np.ndarray:
        """The rise in bareness, which is twice dNBR with SWIR2. Without band names, any change counts as loss."""
        if "red" not in self.observed:
            return self.magnitude
        return compute_bareness(self.observed) - compute_bareness(self.expected)

    @cached_property
    def is_like_shade(self) -> np.ndarray:
        """Marks where dimming all light explains the loss. With SWIR, char is never so; without it, always."""
        if not has_swir(self.observed):
            return np.ones(self.magnitude.shape, bool)
        observed_nir, expected_nir = (
            np.exp(bands["nir"]) - REFLECTANCE_FLOOR for bands in (self.observed, self.expected)
        )
        transmittance = np.minimum(1, observed_nir / np.maximum(expected_nir, 1e-3))
        swir = "swir2" if "swir2" in self.observed else "swir1"
        shaded_swir = REFLECTANCE_FLOOR + transmittance * (np.exp(self.expected[swir]) - REFLECTANCE_FLOOR)
        return np.exp(self.observed[swir]) < np.exp(SHADE_MAX_SWIR_EXCESS) * shaded_swir

    @cached_property
    def green_loss(self) -> np.ndarray:
        """`loss` by NDVI. It follows the clearing of green canopy better than SWIR does, but also haze and season."""
        if not has_swir(self.observed):
            return self.loss
        observed, expected = (
            {name: bands[name] for name in ("red", "nir")} for bands in (self.observed, self.expected)
        )
        return compute_bareness(observed) - compute_bareness(expected)

    @cached_property
    def nir_darkening(self) -> np.ndarray:
        """The fall in ln(NIR); without NIR, the smallest fall of any band."""
        if "nir" in self.observed:
            return -self.residuals["nir"]
        return -np.max(list(self.residuals.values()), axis=0)

    @cached_property
    def darkening(self) -> np.ndarray:
        """`nir_darkening` where red is darker too, as under char or shadow, and 0 elsewhere."""
        if "red" not in self.observed:
            return self.nir_darkening
        return np.where(self.residuals["red"] < 0, self.nir_darkening, 0)

    @cached_property
    def whitening(self) -> np.ndarray:
        """The reflectance added to the shortest band where the change has the colour of cloud or snow, else 0."""
        if self._shortest_band is None:
            # Soil and paving darken NIR or leave it unchanged, and only cloud brightens every band.
            added = np.min([self._get_added_reflectance(name) for name in self.observed], axis=0)
            return np.where(np.min(list(self.residuals.values()), axis=0) > UNNAMED_CLOUD_MIN_BRIGHTENING, added, 0)
        is_white = self.is_grey(CLOUD_MIN_RATIO)
        if "nir" in self.observed:
            is_white &= self.nir_darkening < CLOUD_MAX_NIR_DARKENING
            if self._shortest_band == "green":  # a lighter vegetation also gains more green than red, but most NIR
                is_white &= self._get_added_reflectance("nir") < CLOUD_MAX_NIR_RATIO * self.visible_brightening
        if "swir2" in self.observed:  # water and ice absorb in SWIR2, and roofs do not
            is_white &= self._get_added_reflectance("swir2") < self.visible_brightening
        return np.where(is_white, self.visible_brightening, 0)

    @cached_property
    def visible_brightening(self) -> np.ndarray:
        """The reflectance added to the shortest band."""
        return self._get_added_reflectance(self._shortest_band) if self._shortest_band else self.whitening

    def is_grey(self, min_ratio: float) -> np.ndarray:
        """Mark where the shortest band gained at least `min_ratio` times the reflectance that red gained."""
        if self._shortest_band is None:
            return self.whitening > 0
        factor = np.where(self.nir_darkening > 0, *GREEN_RATIO_FACTORS) if self._shortest_band == "green" else 1
        return self.visible_brightening > factor * min_ratio * np.maximum(self._red_brightening, 0)

    @cached_property
    def is_paved(self) -> np.ndarray:
        """Marks where the cell is brighter and greyer than bare soil would make it."""
        if self._shortest_band is None:
            return np.ones(self.magnitude.shape, bool)  # these bands cannot tell, so the classifier decides alone
        return self.is_grey(PAVING_MIN_RATIO) & (self._red_brightening > 0)

    @cached_property
    def is_flooded(self) -> np.ndarray:
        """Marks where the cell now absorbs infrared as only water and deep shadow do."""
        bands = self.observed
        if "nir" not in bands:
            return np.zeros(self.magnitude.shape, bool)
        if has_swir(bands):
            swir = bands["swir1"] if "swir1" in bands else bands["swir2"]
            is_water = swir < np.log(REFLECTANCE_FLOOR + WATER_MAX_SWIR)
        else:
            is_water = (bands["nir"] < bands["red"]) | (bands["nir"] < np.log(REFLECTANCE_FLOOR + WATER_MAX_NIR))
        return is_water & (self.nir_darkening > FLOOD_MIN_NIR_DARKENING)

    @cached_property
    def _red_brightening(self) -> np.ndarray:
        return self._get_added_reflectance("red")

    def _get_added_reflectance(self, name: str) -> np.ndarray:
        return np.exp(self.observed[name]) - np.exp(self.expected[name])


def compare_common_bands(observed: Bands, reference: Bands) -> SpectralChange | None:
    """Return the raw change from `reference` to `observed`, or None if they share too few named bands."""
    names = [name for name in observed if name in reference]
    if "red" not in names or len(names) < 2:
        return None
    return SpectralChange({name: observed[name] for name in names}, {name: reference[name] for name in names})
