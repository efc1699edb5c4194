"""Generated point clouds whose ground is known, in metres from a corner."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

STEEP = np.tan(np.radians(35))
NOISE = 0.03


class Scene(NamedTuple):
    x: np.ndarray
    y: np.ndarray
    z: np.ndarray
    is_ground: np.ndarray
    terrain: Callable


def slope(x, y):
    return 200 + STEEP * (0.8 * x + 0.6 * y)


def ridges(x, y):
    """Sharp crests and valleys, 45 m apart and askew to the grid."""
    return 200 + STEEP * np.abs((0.8 * x + 0.6 * y) % 90 - 45)


def hills(x, y):
    return 200 + 14 * np.sin(x / 20) * np.cos(y / 25)


def plain(x, y):
    return 200 + 0.02 * x + 0.01 * y


def cliff(x, y):
    return plain(x, y) + 20 * (x + 0.2 * y > 110)


def lake(x, y):
    """A level shore at 200 m, 40 m from the middle, below banks of 30 %."""
    return 200 + 0.3 * np.maximum(np.hypot(x - 90, y - 90) - 44, 0)


def scene(terrain, density=6, trees=0, gaps=0.25, shrubs=0, building=0, outliers=0, water=False, size=180, seed=0):
    """`trees` and `shrubs` are per hectare; `gaps` is the share of pulses that pass a crown; `building` is a width."""
    from scipy.spatial import cKDTree

    generator = np.random.default_rng(seed)
    x, y = generator.uniform(0, size, (2, int(density * size**2)))
    above = np.zeros(len(x))
    for count, radius, low, high, passing in ((shrubs, 1.2, 0.8, 2, 0.1), (trees, 4, 10, 25, gaps)):
        if count:
            stems = generator.uniform(0, size, (int(count * size**2 / 1e4), 2))
            distance, stem = cKDTree(stems).query(np.c_[x, y], distance_upper_bound=radius)
            hit = (distance < radius) & (generator.random(len(x)) > passing)
            top = generator.uniform(low, high, len(stems))[stem[hit]]
            above[hit] = top * (1 - 0.4 * (distance[hit] / radius) ** 2) * generator.uniform(0.7, 1, hit.sum())
    roof = np.maximum(np.abs(x - size / 2), np.abs(y - size / 2)) < building / 2
    if building:
        above[roof] = terrain(x[roof], y[roof]).max() + 5 - terrain(x[roof], y[roof])
    low_points = generator.random(len(x)) < outliers
    above[low_points] = -generator.uniform(2, 30, low_points.sum())
    z = terrain(x, y) + above + generator.normal(0, NOISE, len(x))
    seen = np.hypot(x - 90, y - 90) > 40 if water else np.ones(len(x), bool)
    return Scene(x[seen], y[seen], z[seen], above[seen] == 0, terrain)


def _with_clusters(clean):
    false = (np.abs(clean.x % 40 - 20) < 1) & (np.abs(clean.y % 40 - 20) < 1.4)
    z = np.where(false, clean.terrain(clean.x, clean.y) - 8, clean.z)
    return clean._replace(z=z, is_ground=clean.is_ground & ~false)


SCENES = {
    "bare 35-degree slope": lambda seed=0: scene(slope, seed=seed),
    "forested 35-degree slope": lambda seed=0: scene(slope, trees=400, shrubs=200, seed=seed),
    "dense forest, 5 % gaps": lambda seed=0: scene(slope, trees=800, gaps=0.05, seed=seed),
    "closed canopy, 2 points per m2": lambda seed=0: scene(hills, density=2, trees=1200, gaps=0.03, seed=seed),
    "forested ridges": lambda seed=0: scene(ridges, trees=400, shrubs=200, seed=seed),
    "forested hills": lambda seed=0: scene(hills, trees=400, shrubs=200, seed=seed),
    "building 100 m wide": lambda seed=0: scene(plain, building=100, trees=30, seed=seed),
    "building on a steep slope": lambda seed=0: scene(slope, building=25, seed=seed),
    "20 m cliff": lambda seed=0: scene(cliff, trees=100, seed=seed),
    "low outliers on a plain": lambda seed=0: scene(plain, trees=100, outliers=0.001, seed=seed),
    "low outliers on a slope": lambda seed=0: scene(slope, trees=400, outliers=0.001, seed=seed),
    "low outliers in dense forest": lambda seed=0: scene(plain, trees=800, gaps=0.1, outliers=0.0005, seed=seed),
    "clusters of low outliers": lambda seed=0: _with_clusters(scene(plain, trees=50, seed=seed)),
    "sparse, 0.5 points per m2": lambda seed=0: scene(hills, density=0.5, trees=200, seed=seed),
    "lake without returns": lambda seed=0: scene(lake, trees=200, water=True, seed=seed),
}
