"""The ground and its cover, with the class shares of the Shihmen Reservoir watershed."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..job import Job
from ..raster.band import Band
from ..raster.engine import blockwise, read_all, stack
from ..raster.grid import Grid, Window
from ..raster.layer import Layer
from ..raster.writer import stored
from ..terrain.distance import distance
from ..terrain.surface import terrain
from .geography import Waterways
from .noise import Noise


class Site(NamedTuple):
    """What decides a cell's cover: degrees, and metres to the nearest of each."""

    slope: np.ndarray
    river: np.ndarray
    main_river: np.ndarray
    road: np.ndarray


class Cover(NamedTuple):
    name: str
    c: float
    cells: int  # in the paper's Table 5
    colour: str
    reflectance: tuple[float, float, float]  # green, red, near infrared
    patchiness: float  # how far its look strays towards forest or soil
    suits: Callable[[Site], np.ndarray]  # in units of the noise that is added to it


def _farmland(site: Site) -> np.ndarray:
    return -site.road / 220 - site.slope / 14


FOREST, GRASS, BARE = 1, 8, 12
# Codes count from 1, and classes claim their cells in this order; forest takes the rest.
COVERS = (
    Cover("Natural forest", 0.01, 7_021_560, "#117733", (0.050, 0.034, 0.32), 0.09, lambda s: s.slope),
    Cover("Road", 0.03, 37_714, "#555555", (0.120, 0.120, 0.20), 0.7, lambda s: -s.road / 1.5),
    Cover(
        "Waterbody",
        0,
        216_970,
        "#332288",
        (0.062, 0.046, 0.10),
        1.25,
        lambda s: -np.fmin(s.main_river / 42, s.river / 19 + 0.5),
    ),
    Cover("Shoal", 0.025, 47_629, "#88ccee", (0.130, 0.125, 0.17), 0.7, lambda s: -s.main_river / 40),
    Cover("Weir", 0.005, 1_110, "#aa4499", (0.140, 0.140, 0.20), 0.30, lambda s: -s.main_river / 40),
    Cover("Orchard", 0.16, 141_672, "#999933", (0.060, 0.047, 0.32), 0.12, _farmland),
    Cover("Dry-farming land", 0.208, 60_060, "#ddcc77", (0.075, 0.064, 0.30), 0.5, _farmland),
    Cover("Grassland", 0.05, 46_598, "#44aa99", (0.080, 0.058, 0.37), 0.12, lambda s: -s.slope / 30),
    Cover("Unused land", 0.035, 4_235, "#bbbbbb", (0.100, 0.095, 0.26), 0.30, _farmland),
    Cover("Abandoned farmland", 0.156, 342, "#ee8866", (0.070, 0.056, 0.32), 0.20, _farmland),
    Cover("Livestock house", 0.133, 73, "#882255", (0.130, 0.130, 0.22), 0.30, _farmland),
    Cover("Bare land", 1, 14_099, "#cc6677", (0.150, 0.170, 0.24), 0.15, lambda s: s.slope / 9),
)
LAND_COVER = Band(
    "landcover",
    categorical=True,
    legend={code: cover.name for code, cover in enumerate(COVERS, 1)},
    colours={code: cover.colour for code, cover in enumerate(COVERS, 1)},
)

STORM_SHARE = 0.008  # of the watershed, bared by the storm
STILL_BARE_EACH_YEAR = 0.55
REGROWTH_STEPS = 250


def ground(job: Job, grid: Grid, lines: Waterways, noise: Noise) -> tuple[Layer, Layer]:
    """The DEM, and the bands of `Site`."""
    measuring, raising, sloping = job.split(4, 1, 1)
    distances = stored(measuring, stack([distance(job, features, grid) for features in lines]))

    def height(window: Window, cells: np.ndarray) -> np.ndarray:
        row, col = window.rows[:, None], window.cols[None, :]
        valley_floor = 250 + 0.55 * (row + np.abs(col - grid.width / 2)) * min(1, 2755 / grid.width)
        flank = np.tanh((np.hypot(cells[0], 25) - 25) / 520)
        ridges = 330 + 45 * noise("ridges", window, 90, 160) + 11 * noise("spurs", window, 22)
        return (
            valley_floor
            + flank * ridges
            + np.sqrt(flank) * (5 * noise("gullies", window, 9) + noise("rough", window, 4))
        )

    dem = stored(raising, blockwise(height, distances, [Band("elevation", "m")]))
    return dem, stored(sloping, stack([terrain(dem, ["slope"]), distances]))


def land_cover(job: Job, sites: Layer, noise: Noise) -> np.ndarray:
    codes = np.full(sites.grid.shape, FOREST, np.uint8)
    total = sum(cover.cells for cover in COVERS)
    for code, (cover, stage) in enumerate(zip(COVERS[1:], job.split(*[1] * (len(COVERS) - 1))), 2):
        count = round(codes.size * cover.cells / total)
        codes.flat[_best_forest_cells(stage, sites, codes, noise, cover.name, cover.suits, count)] = code
    return codes


def storm_scars(job: Job, sites: Layer, codes: np.ndarray, noise: Noise) -> np.ndarray:
    """0 where the storm left the forest standing; otherwise a rank from 1, at the scars' cores, which regrow last."""
    count = round(codes.size * STORM_SHARE)
    scars = np.zeros_like(codes)
    cells = _best_forest_cells(job, sites, codes, noise, "storm", COVERS[BARE - 1].suits, count)
    scars.flat[cells] = 1 + np.arange(count) * REGROWTH_STEPS // max(count, 1)
    return scars


def cover_after(codes: np.ndarray, scars: np.ndarray, years: int) -> np.ndarray:
    """The storm strikes in year 1. A scar turns to grass, and two years later to forest."""
    if years == 0:
        return codes
    grassy, bare = (REGROWTH_STEPS * STILL_BARE_EACH_YEAR ** max(0, years - lag) for lag in (3, 1))
    return np.where((scars == 0) | (scars > grassy), codes, np.where(scars > bare, GRASS, BARE)).astype(np.uint8)


def _best_forest_cells(
    job: Job, sites: Layer, codes: np.ndarray, noise: Noise, name: str, suits: Callable[[Site], np.ndarray], count: int
) -> np.ndarray:
    """Flat indexes, best first."""

    def shortfall(window: Window, cells: np.ndarray) -> np.ndarray:
        score = suits(Site(*cells)) + noise(name, window, 5, 11, 30)
        return np.where(codes[window.slices] == FOREST, -score, np.inf)

    scores = read_all(job, blockwise(shortfall, sites, [Band()])).ravel()
    best = np.flatnonzero(scores <= np.partition(scores, count)[count])
    return best[np.argsort(scores[best], kind="stable")[:count]]
