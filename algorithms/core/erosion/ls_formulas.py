"""The slope length (L) and steepness (S) factors. `rise` is the slope's tangent, and lengths are horizontal metres.

References: Wischmeier and Smith (1978), Agriculture Handbook 537; Moore and Burch (1986); McCool et al. (1987, 1989);
Desmet and Govers (1996); Nearing (1997).
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

# The unit plot, on which L and S are 1.
PLOT_LENGTH = 22.13
PLOT_SINE = 0.0896


def _sine(rise: np.ndarray) -> np.ndarray:
    return rise / np.sqrt(1 + rise * rise)


def _percent(rise: np.ndarray) -> np.ndarray:
    """Rounded, so that float noise cannot speckle an even slope that lies on a class limit."""
    return np.round(100 * rise, 2)


def mccool_steepness(rise: np.ndarray) -> np.ndarray:
    sine = _sine(rise)
    return np.where(_percent(rise) < 9, 10.8 * sine + 0.03, 16.8 * sine - 0.5)


def nearing_steepness(rise: np.ndarray) -> np.ndarray:
    return -1.5 + 17 / (1 + np.exp(2.3 - 6.1 * _sine(rise)))


def wischmeier_steepness(rise: np.ndarray) -> np.ndarray:
    sine = _sine(rise)
    return 65.41 * sine * sine + 4.56 * sine + 0.065


def mccool_exponent(rise: np.ndarray) -> np.ndarray:
    sine = _sine(rise)
    rill_to_interrill = (sine / PLOT_SINE) / (3 * sine**0.8 + 0.56)
    return rill_to_interrill / (1 + rill_to_interrill)


def wischmeier_exponent(rise: np.ndarray) -> np.ndarray:
    percent = _percent(rise)
    return np.select([percent < 1, percent <= 3, percent < 5], [0.2, 0.3, 0.4], 0.5).astype(rise.dtype)


def segment_length_factor(length: np.ndarray, segment: np.ndarray, m: np.ndarray) -> np.ndarray:
    """L of the lowest `segment` of a slope: (length^(m+1) - (length - segment)^(m+1)) / (segment 22.13^m).

    Rearranged so that no digits cancel on a long slope. With lengths as area over contour width, it is Desmet and
    Govers's equation.
    """
    part = np.minimum(segment / length, 1)
    with np.errstate(divide="ignore"):
        return (length / PLOT_LENGTH) ** m * -np.expm1((m + 1) * np.log1p(-part)) / part


def _desmet_govers(rise: np.ndarray, length: np.ndarray, segment: np.ndarray) -> np.ndarray:
    return segment_length_factor(length, segment, mccool_exponent(rise)) * mccool_steepness(rise)


def _nearing(rise: np.ndarray, length: np.ndarray, segment: np.ndarray) -> np.ndarray:
    return segment_length_factor(length, segment, mccool_exponent(rise)) * nearing_steepness(rise)


def _wischmeier_smith(rise: np.ndarray, length: np.ndarray, segment: np.ndarray) -> np.ndarray:
    return segment_length_factor(length, segment, wischmeier_exponent(rise)) * wischmeier_steepness(rise)


def _moore_burch(rise: np.ndarray, length: np.ndarray, segment: np.ndarray) -> np.ndarray:
    return (length / PLOT_LENGTH) ** 0.4 * (_sine(rise) / PLOT_SINE) ** 1.3


class Method(NamedTuple):
    title: str
    # From a cell's rise, the slope length at its lower edge, and the part of that length which lies in the cell.
    ls: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


METHODS = {
    "desmet_govers": Method("Desmet and Govers (1996) L, McCool (1987, 1989) S and m", _desmet_govers),
    "wischmeier_smith": Method("Wischmeier and Smith (1978) L, S and m", _wischmeier_smith),
    "moore_burch": Method("Moore and Burch (1986) LS", _moore_burch),
    "nearing": Method("Desmet and Govers (1996) L, McCool (1989) m, Nearing (1997) S", _nearing),
}
