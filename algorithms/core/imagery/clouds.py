"""Cloud masks from a product's quality band, or from the user's raster or polygons."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.align import align
from ..raster.band import Band
from ..raster.engine import blockwise, stack
from ..raster.features import Features, burn, placed
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from .filenames import name_in_file
from .reflectance import typical_values
from .spectral import CLASSI_BANDS, CLOUD_BANDS, described_name

Rule = Callable[[np.ndarray], np.ndarray]


def _bits(codes: np.ndarray, mask: int) -> np.ndarray:
    return codes.astype(np.int32) & mask


def _bqa(codes: np.ndarray) -> np.ndarray:
    def confident(first_bit: int) -> np.ndarray:
        return _bits(codes, 3 << first_bit) == 3 << first_bit

    fill_or_cloud, shadow, cirrus = _bits(codes, 0b10001) > 0, confident(7), confident(11)
    # Before Collection 1, cloud was in bits 14-15, which have been unused since, and cirrus in 12-13.
    return np.where(codes >= 1 << 14, confident(14) | confident(12), fill_or_cloud | shadow | cirrus)


RULES: dict[str, Rule] = {
    "qa_pixel": lambda codes: _bits(codes, 0b11111) > 0,  # fill, dilated cloud, cirrus, cloud, shadow
    "bqa": _bqa,
    "pixel_qa": lambda codes: _bits(codes, 0b101001) > 0,  # fill, shadow, cloud
    "scl": lambda codes: np.isin(codes, (1, 3, 8, 9, 10)),  # defective, shadow, likely and sure cloud, cirrus
    "fmask": lambda codes: _bits(codes, 0b1110) > 0,  # HLS: cloud, adjacent to cloud or shadow, shadow
    "nonzero": lambda codes: codes != 0,
}
CLOUD_TYPES = ("auto", *RULES)


def cloud_mask(job: Job, source: Layer | Features, grid: Grid, kind: str = "auto", codes: Sequence[str] = ()) -> Layer:
    """Missing where the ground is hidden. Cells where the source has no data count as clear."""
    if isinstance(source, Features):
        shapes = [(geometry, 1.0) for geometry in placed(job, source, grid.crs).values()]
        layer, rule = burn(job, source.label, grid, Band(categorical=True), shapes), RULES["nonzero"]
    else:
        if is_classi_mask(source):
            source = blockwise(lambda _, cells: np.fmax(*cells), source.select(0, 1), [Band(CLASSI_BANDS[0])])
        elif len(indices := find_cloud_bands(source)) > 1 and kind == "auto" and not codes:
            masks = stack([cloud_mask(job, source.select(index), grid) for index in indices])
            return replace(blockwise(lambda _, cells: cells.sum(axis=0), masks, [Band("clear")]), inputs=())
        elif indices:
            source = source.select(indices[0])
        layer = source.single(*CLOUD_BANDS).described(categorical=True)
        if codes:
            listed = _numbers(codes)
            kind, rule = f"the values {listing(codes)}", lambda cells: np.isin(cells, listed)
        else:
            kind = _kind(job, layer) if kind == "auto" else kind
            rule = RULES[kind]
        job.log(f"{source.label} masks clouds, read as {kind}.")

    def clear_sky(window: Window, cells: np.ndarray) -> np.ndarray:
        hidden = rule(np.nan_to_num(cells[0])) & ~np.isnan(cells[0])
        return np.where(hidden, np.float32(np.nan), np.float32(0))

    # No inputs: the source's own gaps are clear sky, so they cannot explain an empty result.
    return replace(blockwise(clear_sky, align(layer, grid), [Band("clear")]), inputs=())


def find_cloud_bands(layer: Layer) -> list[int]:
    """Return the indices of the bands whose descriptions name a quality band."""
    return [index for index, name in enumerate(layer.names) if described_name(name, None) in CLOUD_BANDS]


def apply_embedded_cloud_mask(job: Job, result: Layer, image: Layer) -> Layer:
    """Mask `result` by the quality bands inside `image`, such as an Earth Engine export, if it has any."""
    return without_clouds(result, cloud_mask(job, image, result.grid)) if find_cloud_bands(image) else result


def is_classi_mask(layer: Layer) -> bool:
    return "MSK_CLASSI" in layer.label.upper() and len(layer.bands) == len(CLASSI_BANDS)


def without_clouds(scene: Layer, mask: Layer) -> Layer:
    return blockwise(lambda _, cells: cells[:-1] + cells[-1], stack([scene, mask]), scene.bands)


def _kind(job: Job, layer: Layer) -> str:
    for name in (described_name(layer.band.name, None), name_in_file(layer.label, None)):
        if name == "fmask":
            _validate_fmask_bits(job, layer)
        if name in CLOUD_BANDS:
            return name if name in RULES else "nonzero"
    values = np.unique(typical_values(job, layer))
    if len(values) > 1 or (values > 255).any():
        raise UserError(
            f"{layer.label} holds the values {listing(f'{value:g}' for value in values)}, and its name does not say "
            "which are cloud. Set CLOUD_TYPE, or list them in CLOUD_VALUES."
        )
    return "nonzero"


def _validate_fmask_bits(job: Job, layer: Layer) -> None:
    """The Fmask program writes class codes up to 5 under the same name. HLS never sets bit 0, except in fill."""
    codes = np.setdiff1d(typical_values(job, layer), [255])
    if "HLS" not in layer.label.upper() and (codes <= 5).all() and (codes % 2 == 1).any():
        raise UserError(
            f"{layer.label} holds the class codes {listing(f'{code:g}' for code in codes)}, not the bit flags of HLS's "
            "Fmask. List the codes of cloud and shadow in CLOUD_VALUES of Prepare scene."
        )


def _numbers(codes: Sequence[str]) -> list[int]:
    try:
        return [int(code) for code in codes]
    except ValueError:
        raise UserError(f"CLOUD_VALUES '{listing(codes)}' must be whole numbers, separated by commas.") from None
