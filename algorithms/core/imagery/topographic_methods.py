"""The topographic corrections, and how each one's constant is fitted.

References: Riaño et al. (2003) Minnaert with slope; Teillet et al. (1982) C;
Soenen et al. (2005) SCS+C.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

# A slope with less than this share of flat ground's direct light is lit mostly by the sky, which no method models.
# It is corrected as if it had this share, so no value grows more than fivefold.
SHADOW_BELOW = 0.2
# Land cover that happens to follow gentle relief gives correlations of up to about 0.13, and any k at all.
LEAST_EXPLAINED = 0.02  # of the variance
LEAST_T_STATISTIC = 4
LEAST_CELLS = 10
LEAST_SPREAD = 1e-3  # of ln cos i: a plane has only rounding noise
# The share of variance that the best split in two explains is 0.64 for a normal spread and 0.75 for an even one.
DISTINCT_COVERS = 0.8
LEAST_CONTRAST = 0.2  # in ln r; less is a misfit of the curve, not another cover
SPLIT_ROUNDS = 3


class Light(NamedTuple):
    cos_i: np.ndarray
    cos_slope: np.ndarray
    cos_zenith: float

    @property
    def shadowed(self) -> np.ndarray:
        return self.cos_i < SHADOW_BELOW * self.cos_zenith

    def bounded(self) -> Light:
        return self._replace(cos_i=np.maximum(self.cos_i, SHADOW_BELOW * self.cos_zenith))

    def at(self, cells: np.ndarray) -> Light:
        return Light(self.cos_i[cells], self.cos_slope[cells], self.cos_zenith)


class Method(NamedTuple):
    symbol: str
    highest: float  # of the constant; the lowest is 0
    text: str
    factor: Callable[[Light, float], np.ndarray]
    fit: Callable[[Light, np.ndarray], float]


def _fit_minnaert(light: Light, values: np.ndarray) -> float:
    return _line(np.log(light.cos_i), np.log(values))[0]


def _fit_minnaert_slope(light: Light, values: np.ndarray) -> float:
    return _line(np.log(light.cos_i * light.cos_slope), np.log(values * light.cos_slope))[0]


def _fit_c(light: Light, values: np.ndarray) -> float:
    slope, intercept = _line(light.cos_i, values)
    return intercept / slope if slope > 0 else math.inf


METHODS = {
    "minnaert": Method(
        "k", 1, "r (cos z / cos i)^k", lambda light, k: (light.cos_zenith / light.cos_i) ** k, _fit_minnaert
    ),
    "minnaert_slope": Method(
        "k",
        1,
        "r cos s (cos z / (cos i cos s))^k",
        lambda light, k: light.cos_slope * (light.cos_zenith / (light.cos_i * light.cos_slope)) ** k,
        _fit_minnaert_slope,
    ),
    "c": Method(
        "c",
        math.inf,
        "r (cos z + c) / (cos i + c)",
        lambda light, c: (light.cos_zenith + c) / (light.cos_i + c),
        _fit_c,
    ),
    "scs_c": Method(
        "c",
        math.inf,
        "r (cos s cos z + c) / (cos i + c)",
        lambda light, c: (light.cos_slope * light.cos_zenith + c) / (light.cos_i + c),
        _fit_c,
    ),
}


def fitted_constant(method: Method, light: Light, values: np.ndarray) -> float | None:
    """From positive values; None where illumination explains next to nothing of them."""
    lit = ~light.shadowed
    light, values = light.at(lit), values[lit]
    log_light = np.log(light.cos_i)
    if len(values) < LEAST_CELLS or log_light.std() < LEAST_SPREAD:
        return None
    values = _as_one_cover(log_light, values)
    r = correlation(log_light, np.log(values))
    if not (r > 0 and r * r >= LEAST_EXPLAINED and r * r * (len(values) - 2) >= LEAST_T_STATISTIC**2 * (1 - r * r)):
        return None
    constant = min(max(method.fit(light, values), 0.0), method.highest)
    return float(constant) if math.isfinite(constant) else None


def _as_one_cover(log_light: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Where values fall into a dark and a bright cover, dims the bright one to match.

    Otherwise clearings that lie more on the sunny side than the shaded one would be fitted as shading.
    """
    logs = np.log(values)
    slope = _line(log_light, logs)[0]
    for _ in range(SPLIT_ROUNDS):
        bright, explained = _split(logs - slope * log_light)
        if min(bright.sum(), (~bright).sum()) < LEAST_CELLS:
            return values
        within = log_light - np.where(bright, log_light[bright].mean(), log_light[~bright].mean())
        if within.std() < LEAST_SPREAD:
            return values
        slope = _line(within, logs)[0]
    unshaded = logs - slope * log_light
    contrast = unshaded[bright].mean() - unshaded[~bright].mean()
    if explained < DISTINCT_COVERS or contrast < LEAST_CONTRAST:
        return values
    return np.where(bright, values * math.exp(-contrast), values)


def _split(values: np.ndarray) -> tuple[np.ndarray, float]:
    """The upper group of the split in two that explains most variance, and the share that it explains."""
    deviations = values - values.mean()
    ordered, below = np.sort(deviations), np.arange(1.0, len(values))
    between = np.cumsum(ordered)[:-1] ** 2 / (below * (len(values) - below))
    best = between.argmax()
    return deviations > ordered[best], float(between[best] / (values.var() or 1))


def correlation(x: np.ndarray, y: np.ndarray) -> float:
    """Pearson's r; 0 where either does not vary beyond rounding."""
    if len(x) < 2 or x.std() < 1e-5 or y.std() <= 1e-5 * abs(y.mean()):
        return 0.0
    return float(_line(x, y)[0] * x.std() / y.std())


def _line(x: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Least-squares slope and intercept. Plain sums, since the result of a BLAS call depends on its threads."""
    deviation = x - x.mean()
    slope = float((deviation * (y - y.mean())).sum() / (deviation * deviation).sum())
    return slope, float(y.mean() - slope * x.mean())
