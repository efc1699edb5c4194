"""What the detector knows about each class of the land-cover map: its C, and which changes are normal for it."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass

import numpy as np

from ..erosion.lookup import match_classes
from ..erosion.lookup_table import LookupTable
from ..errors import UserError, listing
from ..job import Job
from ..raster.band import Band, code_text
from ..raster.classes import by_code
from ..raster.engine import blockwise
from ..raster.layer import Layer
from ..tables.cells import folded

NATURAL, CROPLAND, BUILT, WATER = COVER_KINDS = ("natural", "cropland", "built", "water")
UNKNOWN = "unknown"
KIND_COLUMN = "cover_kind"
MAX_CLASS_COUNT = 100

# The first pattern found in a class name gives its kind.
KIND_PATTERNS = (
    (NATURAL, r"abandoned|grassland|wetland|marsh|swamp|bog|mangrove|flooded veg"),
    (
        CROPLAND,
        r"crop|arable|agri|agro|farm|cultivat|irrigated|rice|paddy|pasture|\bhay\b|meadow|orchard|vineyard|olive|fruit"
        r"|vegetable|maize|\bcorn\b|wheat|soy|cotton|sugar|\btea\b|coffee|banana|pineapple|betel|fallow",
    ),
    (NATURAL, r"forest|wood|\btrees?\b|shrub|scrub|grass|heath|moor|savann|herbac|vegetat|rangeland|moss|weeds|burn"),
    (NATURAL, r"\bbare|barren|beach|dune|sand|rock|stony|shoal|snow|glacier"),
    (WATER, r"water|\blakes?\b|river|reservoir|\bsea\b|ocean|lagoon|estuar|pond"),
    (BUILT, r"urban|built|building|develop|resident|industr|settlement|road|rail|\bports?\b|airport|concrete|asphalt"),
)
# A class of unknown kind with a C in this range is taken as cropland. Published values for crops lie within it.
CROPLAND_MIN_C, CROPLAND_MAX_C = 0.1, 0.5
WOODY_MAX_C = 0.04  # published values for grassland start here


@dataclass(frozen=True)
class CoverClasses:
    """The classes that have a C. Arrays have one element per class index."""

    names: tuple[str, ...]
    c: np.ndarray
    kinds: np.ndarray  # one of COVER_KINDS, or UNKNOWN

    def __len__(self) -> int:
        return len(self.names)

    @property
    def is_cropland(self) -> np.ndarray:
        """Marks the classes whose C is a mean over sowing, harvest and mowing."""
        return self.kinds == CROPLAND

    @property
    def is_sealed(self) -> np.ndarray:
        """Marks built-up land and water, where a loss of green exposes no soil."""
        return np.isin(self.kinds, (BUILT, WATER)) | ((self.c == 0) & (self.kinds == UNKNOWN))

    @property
    def is_buildable(self) -> np.ndarray:
        """Marks the classes on which new roofs and roads are expected."""
        return self.is_cropland | self.is_sealed

    @property
    def is_woody(self) -> np.ndarray:
        """Marks the classes whose low C depends on a canopy."""
        return (self.c < WOODY_MAX_C) & ~self.is_sealed & ~self.is_cropland


def index_cover_classes(job: Job, class_map: Layer, table: LookupTable) -> tuple[CoverClasses, Layer]:
    """Return the classes of `class_map` that have a C in `table`, and a layer of their indices.

    `class_map` comes from `categories`, and has passed `look_up` with this `table`.
    """
    _, entries = match_classes(job, class_map, table)
    c_by_code = {code: entry.value for code, entry in entries.items() if entry.value is not None}
    codes = sorted(code for code, c in c_by_code.items() if not math.isnan(c))
    if len(codes) > MAX_CLASS_COUNT:
        raise UserError(
            f"{class_map.label} has {len(codes):,} classes, and images cannot tell more than {MAX_CLASS_COUNT} apart. "
            "Group similar classes first."
        )
    table_names = table.table.texts(table.keys if table.names is None else table.names)
    declared_kinds = _read_declared_kinds(table)
    names, kinds = [], []
    for code in codes:
        row, map_name = entries[code].row, class_map.band.class_name(code)
        names.append(table_names[row] or map_name if map_name == code_text(code) else map_name)
        kinds.append(declared_kinds[row] or _infer_kind([table_names[row], map_name], c_by_code[code]))
    classes = CoverClasses(tuple(names), np.array([c_by_code[code] for code in codes]), np.array(kinds, str))

    to_index = by_code({code: codes.index(code) if code in codes else math.nan for code in entries})
    band = Band("class", categorical=True, legend=dict(enumerate(names)))
    return classes, blockwise(lambda _, cells: to_index(cells), class_map, [band])


def log_cover_kinds(job: Job, classes: CoverClasses) -> None:
    groups = {
        "Cropland, where bare and green fields are no change": classes.is_cropland,
        "Built-up land or water, where no soil is exposed": classes.is_sealed,
    }
    for description, is_member in groups.items():
        if is_member.any():
            names = listing(np.array(classes.names)[is_member], 30)
            job.log(f"{description}: {names}. The table column '{KIND_COLUMN}' overrides this.")


def _read_declared_kinds(table: LookupTable) -> list[str]:
    """Return the KIND_COLUMN value of each row of `table`, which is empty where none is given."""
    rows = table.table
    column = rows.find([KIND_COLUMN.replace("_", "")])
    if column is None:
        return [""] * len(rows)
    kinds = list(map(folded, rows.texts(column)))
    for row, kind in enumerate(kinds):
        if kind and kind not in COVER_KINDS:
            raise UserError(
                f"{rows.label}, {rows.row_name(row)}, column '{rows.names[column]}': '{kind}' is not one of "
                f"{listing(COVER_KINDS)}. Correct it, or leave it empty."
            )
    return kinds


def _infer_kind(names: list[str], c: float) -> str:
    for name in map(folded, names):
        for kind, pattern in KIND_PATTERNS:
            if re.search(pattern, name):
                return kind
    return CROPLAND if CROPLAND_MIN_C <= c <= CROPLAND_MAX_C else UNKNOWN
