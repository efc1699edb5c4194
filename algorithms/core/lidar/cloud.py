"""Many LAS or LAZ tiles as one cloud, read in chunks."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..dependencies import require_laspy
from ..errors import UserError, listing
from ..job import Job
from ..raster.crs import crs_name, in_degrees, metres_per_height_unit, metres_per_unit, same_crs
from ..raster.geokeys import horizontal_part
from ..raster.grid import Grid
from ..raster.ground import central_cell_size, nominal_cell_size
from ..terrain.elevation import METRES_PER_HEIGHT_UNIT
from .tiles import Bounds, Tile, damaged, find_files, read_header, reading

GROUND_CLASS, LOW_NOISE, HIGH_NOISE = 2, 7, 18
CHUNK_POINTS = 500_000
MAX_CELLS = 4_000_000_000
ON_EDGE = 1e-6  # of a cell: float noise must not decide the cell of a point that lies on a border


@dataclass(frozen=True)
class Points:
    """x and y are in the cloud's CRS, and z is in metres."""

    x: np.ndarray
    y: np.ndarray
    z: np.ndarray
    record: Any
    tile: Tile

    def __len__(self) -> int:
        return len(self.x)

    def has(self, name: str) -> bool:
        return name in self.record.point_format.standard_dimension_names

    def field(self, name: str) -> np.ndarray:
        """By laspy's name: classification, intensity, return_number, number_of_returns, red, green, blue or nir."""
        return np.asarray(self.record[name])

    def cells(self, grid: Grid, steps: int = 1) -> tuple[np.ndarray, np.ndarray]:
        """Rows and columns, with `steps` to a cell. Points on the grid's outer edge go to the cell inside."""
        west, dx, _, north, _, dy = grid.transform
        row = ((self.y - (north - dy * ON_EDGE)) * (steps / dy)).astype(np.int32)
        col = ((self.x - (west - dx * ON_EDGE)) * (steps / dx)).astype(np.int32)
        return row.clip(0, grid.height * steps - 1, out=row), col.clip(0, grid.width * steps - 1, out=col)


@dataclass(frozen=True)
class Cloud:
    label: str
    crs: str
    tiles: tuple[Tile, ...]  # each with its height unit

    @property
    def count(self) -> int:
        return sum(tile.count for tile in self.tiles)

    @property
    def bounds(self) -> Bounds:
        west, south, east, north = zip(*(tile.bounds for tile in self.tiles))
        return min(west), min(south), max(east), max(north)

    def grid(self, cell_metres: float) -> Grid:
        """Cells of this size on the ground, with edges at whole multiples of it."""
        if not cell_metres > 0:
            raise UserError(f"CELL_SIZE is {cell_metres:g}. Give a size in metres above zero.")
        west, south, east, north = self.bounds
        dx, dy = self._in_map_units(cell_metres)
        left, top = math.floor(west / dx + ON_EDGE), math.ceil(north / dy - ON_EDGE)
        width = max(math.ceil(east / dx - ON_EDGE) - left, 1)
        height = max(top - math.floor(south / dy + ON_EDGE), 1)
        if width * height > MAX_CELLS:
            raise UserError(
                f"{self.label} spans {width:,} x {height:,} cells of {cell_metres:g} m, over the limit of "
                f"{MAX_CELLS:,}. Raise CELL_SIZE, or leave out tiles and stray points that lie far from the rest."
            )
        return Grid(self.crs, (left * dx, dx, 0, top * dy, 0, -dy), height, width)

    def chunks(self, job: Job) -> Iterator[Points]:
        """All points but noise and withheld ones, with progress and cancelling. No chunk is empty."""
        done, total, found = 0, self.count, False
        for tile in self.tiles:
            for record in _records(tile):
                job.check()
                done += len(record)
                if points := _usable(tile, record):
                    found = True
                    yield points
                job.progress(done / total)
        if not found:
            raise UserError(f"{self.label} has only noise and withheld points. Check its classification.")

    def _in_map_units(self, metres: float) -> tuple[float, float]:
        west, south, east, north = self.bounds
        degrees = in_degrees(self.crs)
        step = 1e-5 if degrees else 1.0
        probe = Grid(self.crs, ((west + east) / 2, step, 0, (south + north) / 2, 0, -step), 1, 1)
        size = central_cell_size(probe)
        if not size.area > 0 or (degrees and max(-south, north) > 90):
            raise UserError(f"{self.label} has coordinates that lie outside {crs_name(self.crs)}. Set CRS.")
        dx, dy = metres * step / size.dx, metres * step / size.dy
        # Rounded where the scale varies, so that neighbouring runs share one lattice.
        return (dx, dy) if nominal_cell_size(probe) else (float(f"{dx:.3g}"), float(f"{dy:.3g}"))


def open_cloud(job: Job, paths: Sequence[Path], crs: str = "", height_unit: str = "auto") -> Cloud:
    """Files and folders. `crs` is for files that state none, or all the same wrong one."""
    require_laspy()
    distinct: dict[tuple[str, int], Tile] = {}
    for path in find_files(paths):
        job.check()
        job.files.protect(path)
        tile = read_header(path)
        # QGIS leaves an indexed copy, name.copc.laz, beside each tile that it shows.
        name = str(path.with_suffix("")).removesuffix(".copc")
        if not tile.count:
            job.warn(f"{tile.label} has no points.")
        elif (first := distinct.setdefault((name, tile.count), tile)) is not tile:
            job.log(f"{tile.label} is left out as a copy of {first.path.name}.")
    tiles = list(distinct.values())
    if not tiles:
        raise UserError("INPUT has no points. Give LAS or LAZ files that have some.")
    require_laspy(compressed=any(tile.compressed for tile in tiles))
    common = _common_crs(job, tiles, crs and horizontal_part(crs))
    chosen = METRES_PER_HEIGHT_UNIT.get(height_unit) or (metres_per_height_unit(crs) if crs else None)
    assumed = chosen or _assumed_height_unit(job, tiles, common)
    cloud = Cloud(
        tiles[0].label if len(tiles) == 1 else f"INPUT ({len(tiles)} tiles)",
        common,
        tuple(replace(tile, height_unit=chosen or tile.height_unit or assumed) for tile in tiles),
    )
    job.log(f"{cloud.label}: {cloud.count:,} points in {crs_name(common)}.")
    return cloud


def _common_crs(job: Job, tiles: Sequence[Tile], given: str) -> str:
    unstated = [tile.path.name for tile in tiles if not tile.crs]
    if unstated and not given:
        raise UserError(f"INPUT: {listing(unstated)} states no readable CRS. Set CRS to the survey's system.")
    systems = [(tile.path.name, tile.crs or given) for tile in tiles]
    first_name, first = systems[0]
    for name, crs in systems:
        if not same_crs(first, crs):
            raise UserError(
                f"INPUT mixes CRSs: {first_name} is in {crs_name(first)} and {name} in {crs_name(crs)}. "
                "Reproject the tiles to one CRS, or run each group on its own."
            )
    if given and not same_crs(first, given):
        job.warn(f"INPUT states {crs_name(first)}, but its coordinates are read as {crs_name(given)}, as CRS says.")
    return given or first


def _assumed_height_unit(job: Job, tiles: Sequence[Tile], crs: str) -> float:
    """For tiles that state none: that of the others, or else that of the CRS."""
    stated = {tile.height_unit for tile in tiles if tile.height_unit}
    if len(stated) == 1:
        return stated.pop()
    unit = 1.0 if in_degrees(crs) else metres_per_unit(crs)
    if unit != 1 and not all(tile.height_unit for tile in tiles):
        job.warn(
            f"INPUT does not state its height unit, so heights are read in the unit of its CRS ({unit:.4f} m). "
            "If they are metres, set the height unit."
        )
    return unit


def _records(tile: Tile) -> Iterator[Any]:
    import laspy

    count = 0
    with reading(tile.path), laspy.open(tile.path, read_evlrs=False) as reader:
        for record in reader.chunk_iterator(CHUNK_POINTS):
            count += len(record)
            yield record
    if count < tile.count:
        raise damaged(tile.path, f"it has {count:,} of its {tile.count:,} points")


def _usable(tile: Tile, record: Any) -> Points | None:
    classes = np.asarray(record.classification)
    dropped = (classes == LOW_NOISE) | (classes == HIGH_NOISE) | np.asarray(record.withheld).astype(bool)
    if dropped.all():
        return None
    if dropped.any():
        record.array = record.array.take(np.flatnonzero(~dropped))
    x, y = np.asarray(record.x), np.asarray(record.y)
    west, south, east, north = tile.bounds
    if max(west - x.min(), x.max() - east, south - y.min(), y.max() - north) > 2 * tile.step:
        raise UserError(
            f"{tile.label} has points outside the extent in its header. Repair the header, for example by "
            "exporting the file again or with: pdal translate old.laz new.laz"
        )
    return Points(x, y, np.asarray(record.z) * (tile.height_unit or 1.0), record, tile)
