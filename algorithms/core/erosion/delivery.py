"""From soil loss to the sediment that settles on slopes, and that reaches streams and outlets."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..errors import UserError, listing
from ..job import Job
from ..raster.band import DATE, FORMULA, Band
from ..raster.engine import blockwise, cellwise, emptiness_error, read_all, scan, stack
from ..raster.features import Features
from ..raster.grid import Grid, Window
from ..raster.ground import SQUARE_METRES_PER_HECTARE, cell_size
from ..raster.layer import Layer, constant, from_array
from ..raster.overlay import area_mean
from ..raster.zones import WHOLE_AREA
from ..terrain.directions import step_length
from ..terrain.drainage import whole_grid
from ..terrain.paths import Paths, flow_paths, rimmed
from ..terrain.surface import gradient
from .catchment_coverage import compute_uncovered_fractions, find_truncated_catchments
from .connectivity import SLOPE_RANGE, connectivity, delivery_ratio, deposition
from .factors import Factor, on_grid
from .field_check import LEAST_DENSITY, MOST_DENSITY, PAPER_DENSITY
from .loss_input import check_loss_bands, check_loss_cells
from .outlets import Outlet, place_outlets, reaching, reaching_first
from .topography import DEFAULTS as LS_DEFAULTS

MOST_CELLS = 100_000_000
BYTES_PER_CELL = 250
LOSS_UNIT = "t/ha/yr"
NOTABLE_SHARE = 0.01
MAX_UNCOVERED_FRACTION = 0.05  # of a catchment, outside the extent of the loss raster


@dataclass(frozen=True)
class DeliverySettings:
    channel_area: float = LS_DEFAULTS.channel_area  # hectares
    routing: str = LS_DEFAULTS.routing
    sdr_max: float = 0.8
    ic0: float = 0.5
    ic_k: float = 2.0
    density: float = PAPER_DENSITY  # t/m3
    snap: float = 250.0  # metres
    assume_complete: bool = False  # skips the test for truncated catchments

    def __post_init__(self) -> None:
        for name, value in (("CHANNEL_AREA", self.channel_area), ("IC_K", self.ic_k)):
            if not value > 0:
                raise UserError(f"{name} is {value:g}. Give a number above 0.")
        if not LEAST_DENSITY <= self.density <= MOST_DENSITY:
            raise UserError(
                f"BULK_DENSITY is {self.density:g}, but must be between {LEAST_DENSITY} and {MOST_DENSITY} t/m3. "
                "Divide kg/m3 by 1000."
            )


class Yield(NamedTuple):
    """A row of the outlet table. The figures are None for an outlet that could not be placed or is incomplete."""

    outlet: str
    area_ha: float | None = None
    eroded_t_yr: float | None = None
    deposited_t_yr: float | None = None
    exported_t_yr: float | None = None
    exported_m3_yr: float | None = None
    delivery_ratio: float | None = None
    local_t_yr: float | None = None
    moved_m: float | None = None
    incomplete: int | None = None  # 1 where the catchment continues beyond the DEM or the loss raster


class Delivery(NamedTuple):
    maps: dict[str, Layer]  # by band name
    yields: list[Yield]  # the whole area, then each outlet
    positions: list[tuple[float, float] | None]  # of the yields, in the grid's CRS
    to_streams: float  # t/yr; the rest of the export leaves the map over land


def delivery(
    job: Job, heights: Layer, loss: Layer, c: Factor, settings: DeliverySettings, outlets: Features | None = None
) -> Delivery:
    """On the grid of the heights, which are in metres. Loss is in t/ha/yr."""
    with whole_grid(job, heights, "sediment delivery", MOST_CELLS, BYTES_PER_CELL):
        return _delivery(job, heights, loss.single("soil_loss"), c, settings, outlets)


def avoided_erosion(potential: Layer, loss: Layer, grid: Grid) -> Layer:
    check_loss_bands(potential.single("soil_loss"))
    layers = [area_mean(layer.single("soil_loss"), grid) for layer in (potential, loss)]
    band = Band("avoided_erosion", LOSS_UNIT, tags={FORMULA: "R x K x LS - soil loss"})
    return cellwise(np.subtract, stack(layers), [band])


def in_words(row: Yield) -> str:
    if row.incomplete:
        return f"{row.outlet}: incomplete, as its catchment continues beyond DEM or LOSS"
    if row.area_ha is None:
        return f"{row.outlet}: not placed"
    return (
        f"{row.outlet}: {row.eroded_t_yr:,.1f} t/yr eroded on {row.area_ha:,.1f} ha, {row.deposited_t_yr:,.1f} "
        f"deposited and {row.exported_t_yr:,.1f} exported ({row.exported_m3_yr:,.1f} m3/yr)"
    )


def _delivery(
    job: Job, heights: Layer, loss: Layer, c: Factor, settings: DeliverySettings, features: Features | None
) -> Delivery:
    reading, routing, connecting, settling, summing = job.split(2, 5, 4, 4, 3 if features else 0)
    grid = heights.grid
    stated = _stated_tonnes(job.quiet(), loss)
    c = on_grid("C", c, grid)
    cover = c if isinstance(c, Layer) else constant("C_VALUE", grid, Band("c"), c)
    inputs = stack([heights, _loss_on_grid(loss, grid), cover])
    elevations, rate, c_cells = read_all(reading, inputs)
    if np.isnan(elevations + rate + c_cells).all():
        raise emptiness_error(job, inputs)
    paths = flow_paths(routing, elevations, grid, settings.routing, settings.channel_area * SQUARE_METRES_PER_HECTARE)
    outlets = place_outlets(job.quiet(), features, paths, settings.snap) if features else []
    is_truncated = _check_catchments(job.quiet(), heights.label, paths, elevations, loss, outlets, settings)
    slope, step = (rimmed(band) for band in read_all(job.quiet(), _slope_and_step(heights, settings.routing)))
    rate, hectares = rimmed(rate, np.nan), paths.cell_area.astype(float) / SQUARE_METRES_PER_HECTARE
    water = _water(paths, outlets, rate, slope)
    ends = water | ~paths.ground

    index = connectivity(connecting, paths, rimmed(c_cells, np.nan), slope, step, ends)
    ratio = delivery_ratio(index, settings.sdr_max, settings.ic0, settings.ic_k)
    eroded = np.nan_to_num(rate) * hectares
    exported = eroded * ratio
    passes = [
        lambda: deposition(settling, paths, eroded - exported, ratio, ends),
        lambda: paths.gathered(job.quiet(), exported),
    ]
    deposited, load = job.quiet().map(lambda one_pass: one_pass(), passes)

    yields = [_yield(WHOLE_AREA, settings, hectares.sum(), eroded.sum(), deposited.sum(), exported.sum())]
    if outlets:
        rows = _outlet_yields(summing, paths, outlets, settings, hectares, eroded, exported, load)
        yields += [
            Yield(row.outlet, moved_m=row.moved_m, incomplete=1) if truncated else row
            for row, truncated in zip(rows, is_truncated)
        ]
    streams = np.flatnonzero(water)
    over_land = _over_land(job, paths, water, exported, load)
    to_streams = float(exported[streams].sum()) + paths.entering(streams, over_land, streams)
    _explain(job, loss.label, stated, eroded.sum(), exported.sum(), to_streams)

    def layer(name: str, unit: str, formula: str, values: np.ndarray, shown: np.ndarray) -> Layer:
        job.check()
        date = {DATE: loss.band.tags[DATE]} if DATE in loss.band.tags else {}
        cells = paths.inside(np.where(shown, values, np.nan).astype(np.float32))
        return from_array(loss.label, grid, [Band(name, unit, tags={FORMULA: formula, **date})], cells)

    sdr = f"SDR = {settings.sdr_max:g} / (1 + exp(({settings.ic0:g} - IC) / {settings.ic_k:g}))"
    deposited /= np.where(paths.ground, hectares, 1)
    load_shown = paths.channels if paths.channels.any() else paths.ground
    maps = [
        layer("sediment_export", LOSS_UNIT, f"soil loss x SDR; {sdr}", rate * ratio, paths.ground),
        layer("connectivity", "", "IC = log10(Dup / Ddn), as in InVEST SDR, with paths in metres", index, ~ends),
        layer("delivery_ratio", "", sdr, ratio, ~ends),
        layer("deposition", LOSS_UNIT, "soil loss x (1 - SDR), settled downhill as SDR rises", deposited, paths.ground),
        layer("sediment_load", "t/yr", "sediment export, summed downstream", load, load_shown),
    ]
    positions = [
        paths.centre(int(cells[paths.drained_area[cells].argmax()])) if len(cells) else None for _, cells, _ in outlets
    ]
    return Delivery({each.band.name: each for each in maps}, yields, [None, *positions], to_streams)


def _check_catchments(
    job: Job,
    label: str,
    paths: Paths,
    elevations: np.ndarray,
    loss: Layer,
    outlets: list[Outlet],
    settings: DeliverySettings,
) -> list[bool]:
    """Return whether the DEM or the extent of `loss` truncates each outlet's catchment, and warn if so."""
    if settings.assume_complete or not outlets:
        return [False] * len(outlets)
    is_cut_by_dem = find_truncated_catchments(job, paths, elevations, outlets)
    is_cut_by_loss = compute_uncovered_fractions(job, paths, loss.grid, outlets) > MAX_UNCOVERED_FRACTION
    for input_label, is_cut in ((label, is_cut_by_dem), (loss.label, is_cut_by_loss)):
        if names := [outlets[index].name for index in np.flatnonzero(is_cut)]:
            job.warn(
                f"{input_label} covers only part of the catchment of {listing(names)}. These outlets are marked "
                "incomplete and have no totals. Give a DEM and LOSS that reach the divide, with no NoData gap across "
                "a stream in the DEM, or set ASSUME_COMPLETE to count only the area that both cover."
            )
    return list(is_cut_by_dem | is_cut_by_loss)


def _stated_tonnes(job: Job, loss: Layer) -> float:
    """The total on the layer's own grid. Also checks that it is soil loss."""
    check_loss_bands(loss, ["sediment_export"])

    def total(window: Window, cells: np.ndarray) -> float:
        check_loss_cells(loss.label, cells)
        return float(np.nansum(cells[0] * cell_size(loss.grid, window).hectares, dtype=float))

    return sum(scan(job, loss, total))


def _loss_on_grid(loss: Layer, grid: Grid) -> Layer:
    """Gaps count as no loss while averaging, or each channel would gain the loss of its banks."""
    if loss.grid == grid:
        return loss

    def averaged(formula: Any) -> Layer:
        return area_mean(blockwise(lambda _, cells: formula(cells), loss, [loss.band]), grid)

    both = stack([averaged(np.nan_to_num), averaged(np.isfinite)])
    return replace(cellwise(lambda rate, known: np.where(known > 0, rate, np.nan), both, [loss.band]), inputs=())


def _slope_and_step(heights: Layer, routing: str) -> Layer:
    def measure(window: Window, cells: np.ndarray) -> list[np.ndarray]:
        cell = cell_size(heights.grid, window)
        east, north = gradient(cells[0], cell)
        return [np.hypot(east, north), step_length(east, north, cell, routing)]

    return blockwise(measure, heights, [Band("slope"), Band("step", "m")], halo=1)


def _water(paths: Paths, outlets: list[Outlet], rate: np.ndarray, slope: np.ndarray) -> np.ndarray:
    """Channels and reservoirs. A polygon that is mostly sloping, eroding ground is a sub-basin, and stays land."""
    water = paths.channels.copy()
    for _, cells, _ in outlets:
        still = ~(rate[cells] > 0) | ~(slope[cells] >= SLOPE_RANGE[0])
        if 2 * np.count_nonzero(still) > len(cells):
            water[cells] |= paths.ground[cells] & still
    return water


def _over_land(job: Job, paths: Paths, water: np.ndarray, exported: np.ndarray, load: np.ndarray) -> np.ndarray:
    """The load that has met no water yet. Channels never run back onto land, but a reservoir may spill there."""
    if np.array_equal(water, paths.channels):
        return load
    return paths.gathered(job.quiet(), exported, lambda source, _: ~water.take(source))


def _yield(name: str, settings: DeliverySettings, *figures: float) -> Yield:
    hectares, eroded, deposited, exported = map(float, figures)
    ratio = exported / eroded if eroded else None
    return Yield(name, hectares, eroded, deposited, exported, exported / settings.density, ratio)


def _outlet_yields(
    job: Job,
    paths: Paths,
    outlets: list[Outlet],
    settings: DeliverySettings,
    hectares: np.ndarray,
    eroded: np.ndarray,
    exported: np.ndarray,
    load: np.ndarray,
) -> list[Yield]:
    eroding, separating = job.split(1, 1)
    columns = zip(
        outlets,
        reaching(job, paths, outlets, hectares, paths.drained_area / SQUARE_METRES_PER_HECTARE),
        reaching(job, paths, outlets, eroded, paths.gathered(eroding, eroded)),
        reaching(job, paths, outlets, exported, load),
        reaching_first(separating, paths, outlets, exported),
    )
    return [
        _yield(name, settings, area, lost, lost - out, out)._replace(
            local_t_yr=float(local), moved_m=moved, incomplete=0
        )
        if len(cells)
        else Yield(name)
        for (name, cells, moved), area, lost, out, local in columns
    ]


def _explain(job: Job, label: str, stated: float, eroded: float, exported: float, to_streams: float) -> None:
    if stated - eroded > NOTABLE_SHARE * stated:
        job.warn(
            f"{1 - eroded / stated:.0%} of the tonnes in {label} lie where the DEM has no height, and are left out."
        )
    if exported - to_streams > NOTABLE_SHARE * exported:
        job.log(
            f"{1 - to_streams / exported:.0%} of the export leaves the DEM before it meets a stream. "
            "For that part, the DEM's edge stands in for the stream."
        )
