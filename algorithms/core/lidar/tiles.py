"""LAS and LAZ files, and what their headers say."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import Cancelled, UserError, listing
from ..raster.crs import as_wkt, metres_per_height_unit
from ..raster.geokeys import DIRECTORY_TAG, DOUBLES_TAG, TEXT_TAG, crs_of_geokeys, horizontal_part

SUFFIXES = (".las", ".laz")
WKT_RECORD = 2112
VERTICAL_CRS_KEY, VERTICAL_UNIT_KEY, USER_DEFINED = 4096, 4099, 32767
METRES_PER_EPSG_UNIT = {9001: 1.0, 9002: 0.3048, 9003: 1200 / 3937}

Bounds = tuple[float, float, float, float]  # west, south, east, north


@dataclass(frozen=True)
class Tile:
    path: Path
    count: int
    bounds: Bounds
    step: float  # of stored coordinates
    crs: str  # horizontal; empty where the file states none
    height_unit: float | None  # in metres
    fields: frozenset[str]
    compressed: bool
    point_format: int

    @property
    def label(self) -> str:
        return f"INPUT '{self.path.name}'"


def find_files(paths: Sequence[Path]) -> list[Path]:
    """Each file once, in a fixed order. The dialog's Add Directory also lists sidecar files, which are left out."""
    if missing := [str(path) for path in paths if not path.exists()]:
        raise UserError(f"INPUT: {listing(missing)} does not exist. Check the path.")
    files = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    found = {file.resolve() for file in files if file.suffix.lower() in SUFFIXES and not file.name.startswith("._")}
    if not found:
        raise UserError(f"INPUT has no .las or .laz file: {listing(map(str, paths))}. Give the tiles or their folder.")
    return sorted(found)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (UserError, Cancelled, MemoryError, PermissionError):
        raise
    except Exception as error:  # laspy, lazrs and numpy each have their own
        raise damaged(path, str(error)) from error


def damaged(path: Path, detail: str) -> UserError:
    return UserError(
        f"INPUT '{path.name}' is truncated, damaged or not a LAS file ({detail}). Download or export it again."
    )


def read_header(path: Path) -> Tile:
    import laspy

    with reading(path), path.open("rb") as stream:
        header = laspy.LasHeader.read_from(stream)
        size = header.point_format.size
        needed = 0 if header.are_points_compressed else header.point_count * size
        needed = max(needed + header.offset_to_point_data, header.start_of_first_evlr if header.number_of_evlrs else 0)
        if path.stat().st_size < needed:
            raise damaged(path, f"it has {path.stat().st_size:,} bytes of the {needed:,} that its header promises")
        header.read_evlrs(stream)
        crs, height_unit = _stated_system(header)
    return Tile(
        path,
        int(header.point_count),
        (float(header.mins[0]), float(header.mins[1]), float(header.maxs[0]), float(header.maxs[1])),
        float(max(header.scales[:2])),
        crs and horizontal_part(crs),
        height_unit,
        frozenset(header.point_format.standard_dimension_names),
        bool(header.are_points_compressed),
        int(header.point_format.id),
    )


def _stated_system(header: Any) -> tuple[str, float | None]:
    """The CRS and the height unit. A record that cannot be read counts as absent, so that CRS can stand in."""
    records = {
        record.record_id: record
        for record in [*header.vlrs, *(header.evlrs or ())]
        if record.user_id == "LASF_Projection"
    }
    keys = tuple(
        (key.id, key.tiff_tag_location, key.count, key.value_offset)
        for key in getattr(records.get(DIRECTORY_TAG), "geo_keys", ())
        if key.id
    )
    crs = _readable(getattr(records.get(WKT_RECORD), "string", ""))
    if keys and not crs:
        doubles, text = (records[tag].record_data_bytes() if tag in records else b"" for tag in (DOUBLES_TAG, TEXT_TAG))
        crs = crs_of_geokeys(keys, bytes(doubles), bytes(text))
    values = {key[0]: key[3] for key in keys}
    unit = METRES_PER_EPSG_UNIT.get(values.get(VERTICAL_UNIT_KEY, 0))
    if not unit and 0 < values.get(VERTICAL_CRS_KEY, 0) < USER_DEFINED:
        # Any horizontal system will do to make a compound one.
        compound = _readable(f"EPSG:4326+{values[VERTICAL_CRS_KEY]}")
        unit = metres_per_height_unit(compound) if compound else None
    return crs, unit or (metres_per_height_unit(crs) if crs else None)


def _readable(definition: str) -> str:
    # GDAL would also follow a file name or an address.
    if not (definition.startswith("EPSG:") or definition.partition("[")[0].strip().replace("_", "").isalpha()):
        return ""
    try:
        return as_wkt(definition)
    except UserError:
        return ""
