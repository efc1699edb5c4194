"""Brings an image to the brightness of another, by a gain and an offset fitted on the cells that did not change."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.align import AVERAGE_FROM, Placement, align
from ..raster.band import FORMULA, Band
from ..raster.engine import blockwise, stack
from ..raster.focal import window_mean
from ..raster.grid import Window
from ..raster.layer import Layer, constant
from ..raster.sampling import draw
from .encoding import DN_ENCODING
from .reflectance import SOURCE_UNIT
from .registration import apply_pixel_shift, register_image
from .spectral import described_name
from .unchanged import Scaling, main_group, unchanged

SAMPLE_CELLS, LEAST_CELLS = 50_000, 50
CORE_SHARE = 0.95  # a wider limit creeps outwards through partly cleared cells
CONE, CONE_STEPS = 0.3, 8
WEAK_CORRELATION = 0.5
MAX_SWAP_GAIN = 0.02  # in the sum of two bands' correlations
UNIT_TAGS = (DN_ENCODING, SOURCE_UNIT)  # these follow the unit, so they come from the reference


class Line(NamedTuple):
    gain: float
    offset: float
    correlation: float  # between the images, on unchanged cells


NO_LINE = Line(1, 0, 0)


@dataclass(frozen=True)
class Normalisation:
    layer: Layer
    lines: list[Line]  # for each of its bands
    unchanged_share: float


def normalise(job: Job, image: Layer, reference: Layer, seed: int = 0) -> Normalisation:
    """On the image's grid, in the reference's units."""
    image, reference = _paired(job, image, reference)
    x, y = _sample(job, image, reference, seed)
    if not (all(image.names) and all(reference.names)):
        _validate_band_order(image, reference, x, y)
    # Local means have less noise, and are the better witness unless the change is scattered cell by cell.
    fits = [_fit(job, *pair, seed) for pair in zip(np.hsplit(x, 2), np.hsplit(y, 2))]
    lines, kept = max(fits, key=lambda fit: sum(line.correlation for line in fit[0]))
    bands = []
    for index, (band, model, line) in enumerate(zip(image.bands, reference.bands, lines)):
        name = band.name or str(index + 1)
        finding = f"Band {name} of {image.label} has a correlation of {line.correlation:.2f} with {reference.label}"
        # Between seasons one band may agree poorly. Where all do, the images show different things.
        if line == NO_LINE or max(other.correlation for other in lines) < WEAK_CORRELATION:
            raise UserError(f"{finding}, so no gain can be fitted. Check that both show the same place and bands.")
        if line.correlation < WEAK_CORRELATION:
            job.warn(f"{finding}, so its gain is uncertain. Images of the same season agree better.")
        formula = f"{line.gain:.6g} x input {line.offset:+.6g}"
        job.log(f"Band {name}: {formula}, r = {line.correlation:.3f}.")
        tags = {key: value for key, value in band.tags.items() if key not in UNIT_TAGS}
        tags |= {key: value for key, value in model.tags.items() if key in UNIT_TAGS}
        bands.append(replace(band, unit=model.unit, tags={**tags, FORMULA: formula}))
    job.log(f"{100 * kept.mean():.1f} % of {len(kept):,} sampled cells are unchanged.")
    gains, offsets, _ = np.array(lines).T[:, :, None, None]
    return Normalisation(blockwise(lambda _, cells: gains * cells + offsets, image, bands), lines, float(kept.mean()))


def _validate_band_order(image: Layer, reference: Layer, x: np.ndarray, y: np.ndarray) -> None:
    """Raise UserError where two bands that are paired by position correlate better when swapped."""
    band_count = len(image.bands)
    with np.errstate(invalid="ignore", divide="ignore"):
        correlations = np.corrcoef(x[:, :band_count].T, y[:, :band_count].T)[:band_count, band_count:]
    diagonal = correlations.diagonal()
    swaps = np.argwhere(correlations + correlations.T - diagonal - diagonal[:, None] > MAX_SWAP_GAIN)
    if swaps.size:
        first, second = swaps[0] + 1
        raise UserError(
            f"Bands {first} and {second} of {image.label} match {reference.label} better when swapped, and unnamed "
            "bands are paired by position. Name the bands of both with BAND_NAMES of Prepare scene."
        )


def _fit(job: Job, x: np.ndarray, y: np.ndarray, seed: int) -> tuple[list[Line], np.ndarray]:
    """Each band's line, and which cells are unchanged."""
    scaled_x, scaled_y = Scaling.of(x)(x), Scaling.of(y)(y)
    # A loss of cover can be predictable one way, as when everything turns into one bare soil, but not both ways.
    core = unchanged(job, scaled_x, scaled_y, CORE_SHARE, seed) & unchanged(job, scaled_y, scaled_x, CORE_SHARE, seed)
    if core.sum() < LEAST_CELLS / 5:
        return [NO_LINE] * x.shape[1], core
    core[core] = main_group(job, scaled_x[core], scaled_y[core])
    x_offsets, y_offsets, kept = x - x[core].mean(axis=0), y - y[core].mean(axis=0), core
    # The core may be all forest. Water and bare ground pin the gain down, but stray more, so they join within a cone.
    for _ in range(CONE_STEPS):
        lines = [_line(*pair) for pair in zip(x[kept].T, y[kept].T)]
        expected = x_offsets * [line.gain for line in lines]
        spread = np.maximum((y_offsets - expected)[core].std(axis=0), 1e-6 * y.std(axis=0) + 1e-30)
        miss, *reaches = (np.linalg.norm(part / spread, axis=1) for part in (y_offsets - expected, y_offsets, expected))
        kept = core | (miss <= CONE * np.minimum(*reaches))
    return lines, kept


def _line(x: np.ndarray, y: np.ndarray) -> Line:
    """The reduced major axis. Least squares would take the noise in x for a lower gain."""
    if len(x) < 2 or not (np.ptp(x) and np.ptp(y)):
        return NO_LINE
    gain = y.std() / x.std()
    return Line(float(gain), float(y.mean() - gain * x.mean()), float(np.corrcoef(x, y)[0, 1]))


def _paired(job: Job, image: Layer, reference: Layer) -> tuple[Layer, Layer]:
    """The bands that both have, in the image's order."""
    ours, theirs = (
        [described_name(name, None) or name.casefold() for name in layer.names] for layer in (image, reference)
    )
    if ours == theirs:
        return image, reference
    if len(ours) == len(theirs) and not (any(ours) and any(theirs)):
        job.warn(f"Only one of {image.label} and {reference.label} names its bands, so they are paired by position.")
        return image, reference
    shared = [index for index, name in enumerate(ours) if name and name in theirs]
    if not shared:
        raise UserError(
            f"{image.label} has the bands {_named(image)}, and {reference.label} has {_named(reference)}. "
            "None match. Name them alike with Prepare scene."
        )
    if missing := [name or str(index + 1) for index, name in enumerate(image.names) if index not in shared]:
        job.warn(f"{reference.label} has no band {listing(missing)}, so the result leaves that out.")
    return image.select(*shared), reference.select(*(theirs.index(ours[index]) for index in shared))


def _named(layer: Layer) -> str:
    return listing(name or "(unnamed)" for name in layer.names)


def _sample(job: Job, image: Layer, reference: Layer, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The bands and then their 3 x 3 means, of both images at the same random cells, on the coarser grid."""
    ratio = max(Placement.between(reference, image.grid).ratios)
    grid = reference.grid if ratio <= 1 / AVERAGE_FROM else image.grid
    # Between like cells, take the nearest: interpolating would smooth one image, and so lower its contrast.
    nearest = 1 / AVERAGE_FROM < ratio < AVERAGE_FROM
    first, second = (align(layer.described(categorical=nearest), grid) for layer in (image, reference))
    both = stack([first, apply_pixel_shift(second, register_image(job.quiet(), first, second).shift)])

    def with_means(window: Window, cells: np.ndarray) -> np.ndarray:
        cells[:, ~np.isfinite(cells).all(axis=0)] = np.nan
        parts = zip(np.split(cells[:, 1:-1, 1:-1], 2), np.split(window_mean(cells, 3), 2))
        return np.concatenate([part for pair in parts for part in pair])

    both = blockwise(with_means, both, both.bands * 2, halo=1)
    everywhere = constant(image.label, grid, Band(categorical=True, legend={1.0: "all"}), 1)
    values = draw(job, everywhere, both, seed, 0, SAMPLE_CELLS).take(np.array([SAMPLE_CELLS])).values
    values = values.astype(np.float64)
    if len(values) < LEAST_CELLS:
        raise UserError(
            f"Only {len(values)} cells have data in both {image.label} and {reference.label}, and at least "
            f"{LEAST_CELLS} are needed. Check their extents and cloud masks."
        )
    return values[:, : 2 * len(image.bands)], values[:, 2 * len(image.bands) :]
