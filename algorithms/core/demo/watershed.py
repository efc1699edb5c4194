"""Writes every input of the assessment, and the true C of each date."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..job import Job
from ..raster.band import DATE, Band
from ..raster.crs import as_wkt
from ..raster.engine import blockwise
from ..raster.grid import Grid
from ..raster.inspection import read_band_tags, read_layer_descriptions
from ..raster.layer import Layer, from_array
from ..raster.vector_writer import write_features
from ..raster.writer import write
from ..tables.writing import encode_csv, write_csv
from .geography import bands, waterways
from .images import image, overpass
from .landscape import COVERS, LAND_COVER, cover_after, ground, land_cover, storm_scars
from .noise import Noise

SYNTHETIC = "Synthetic data from the Soil Loss Toolbox. It describes no real place."
README = f"""{SYNTHETIC}

Inputs of "Assess soil loss": dem.tif, landcover.tif, c_table.csv, scene_<date>.tif (the earliest goes with the
land-cover map), roads.gpkg, rivers.gpkg, geology.gpkg, soil.gpkg and zones.gpkg (field: name), r.tif and k.tif (SI).

A storm bares steep slopes before the second date, and they regrow. truth/c_<date>.tif is each date's true C.
"""
CELL = 10.0
C_TABLE: list[tuple[Any, ...]] = [
    ("code", "name", "c"),
    *((code, cover.name, cover.c) for code, cover in enumerate(COVERS, 1)),
]


def is_demo_output(path: Path) -> bool:
    """Whether `path` is marked as synthetic. The table has no mark, so it must have the demo's rows."""
    if path.suffix == ".tif":
        return read_band_tags(path).get("SOURCE") == SYNTHETIC
    if path.suffix == ".gpkg":
        return read_layer_descriptions(path) == {path.stem: SYNTHETIC}
    content = path.read_bytes()
    return content == encode_csv(C_TABLE) if path.suffix == ".csv" else content.startswith(SYNTHETIC.encode())


def write_watershed(job: Job, folder: Path, size: int, dates: int, seed: int) -> None:
    job.files.restrict_overwrites(is_demo_output, [folder / f"{name}.tif" for name in ("dem", "landcover", "r", "k")])
    # In the open Pacific, so that no base map suggests a real place.
    grid = Grid(as_wkt("EPSG:32653"), (500_000.0, CELL, 0.0, 2_700_000.0, 0.0, -CELL), size, size)
    generator, noise = np.random.default_rng(seed), Noise(seed)
    shaping, covering, storming, *writing = job.split(6, 5, 1, *[0.5] * 4, *[2, 0.3] * dates)

    def save(layer: Layer, name: str) -> None:
        marked = tuple(replace(band, tags={**band.tags, "SOURCE": SYNTHETIC}) for band in layer.bands)
        write(writing.pop(0), replace(layer, bands=marked), folder / name)

    lines = waterways(grid, generator)
    vectors = {
        "rivers": lines.rivers,
        "roads": lines.roads,
        "geology": bands([f"Formation {letter}" for letter in "ABCDEFGHIJKLM"], grid, generator, northward=False),
        "soil": bands(["Silt loam", "Loam", "Sandy loam", "Fine sand", "Clay", "Loamy sand"], grid, generator, True),
        "zones": bands(
            ["Lower valley", "Middle valley", "Upper valley", "Headwaters"], grid, generator, northward=False
        ),
    }
    for name, features in vectors.items():
        write_features(job, features, folder / f"{name}.gpkg", SYNTHETIC)
    write_csv(job, folder / "c_table.csv", C_TABLE[0], C_TABLE[1:])
    job.files.stage(folder / "README.txt").write_text(README, encoding="utf-8")

    dem, sites = ground(shaping, grid, lines, noise)
    codes = land_cover(covering, sites, noise)
    scars = storm_scars(storming, sites, codes, noise)
    save(dem, "dem.tif")
    save(from_array("land cover", grid, [LAND_COVER], codes), "landcover.tif")
    erosivity, erodibility = Band("r", "MJ mm/(ha h yr)"), Band("k", "t ha h/(ha MJ mm)")
    save(blockwise(lambda w, z: (11_000 + 1.5 * z + 600 * noise("r", w, 400)).round(), dem, [erosivity]), "r.tif")
    save(blockwise(lambda w, _: (0.025 * 1.15 ** noise("k", w, 120)).round(4), dem, [erodibility]), "k.tif")

    c_by_code = np.array([np.nan, *(cover.c for cover in COVERS)], np.float32)
    for year in range(dates):
        seen, now = overpass(year), cover_after(codes, scars, year)
        save(image(from_array("cover", grid, [LAND_COVER], now), dem, noise, seen), f"scene_{seen.date}.tif")
        save(from_array("C", grid, [Band("c", tags={DATE: seen.date})], c_by_code[now]), f"truth/c_{seen.date}.tif")
