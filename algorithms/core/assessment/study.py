"""What an assessment starts from, and what a method of estimating C hands back."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..change_detection.dates import parse_midpoint
from ..erosion.factors import Factor
from ..erosion.lookup_table import LookupTable
from ..erosion.topography import LsSettings
from ..errors import UserError, listing
from ..imagery.acquisition import iso_date
from ..imagery.topographic import Fit
from ..job import Job
from ..learning.settings import Settings
from ..learning.site import Site
from ..learning.training import Training
from ..raster.band import DATE
from ..raster.features import Features
from ..raster.grid import Grid
from ..raster.layer import Layer
from ..raster.zones import Zones

LOOKUP, UNDATED = "lookup", "scene"


@dataclass(frozen=True)
class Study:
    grid: Grid
    site: Site
    landcover: Layer | Features
    table: LookupTable
    scenes: dict[str, Layer]  # by date, in the order given
    reference_date: str  # of the scene that goes with the land-cover map
    is_reference_date_given: bool  # False where it is merely the first scene's
    r: Factor  # the factors are in SI units, on the grid
    r_by_date: dict[str, Factor]  # in place of `r`, for some dates
    k: Factor
    p: Factor
    is_practice_given: bool  # otherwise the table's column of P applies, if it has one
    max_missing_percent: float
    zones: Zones | None
    learning: Settings
    ls: LsSettings
    inputs: Sequence[tuple[str, str]]  # for the report: each parameter's label and value

    @property
    def dates(self) -> list[str]:
        """In order of time, or as given where a scene has no date."""
        return list(self.scenes) if any(date.startswith(UNDATED) for date in self.scenes) else sorted(self.scenes)


@dataclass(frozen=True)
class CorrectionFits:
    formula: str
    fits: Mapping[str, Fit]  # by band name


@dataclass(frozen=True)
class CoverSeries:
    by_date: dict[str, Layer]
    description: str
    corrections: dict[str, CorrectionFits]
    notes: list[str]
    training: Training | None = None  # of the paper's one forest
    states: dict[str, Layer] = field(default_factory=dict)  # the `StateBand` bands by date, where change is detected
    visibility: dict[str, Layer] = field(default_factory=dict)  # by date, NaN where that scene does not show the cell


def by_date(job: Job, scenes: Sequence[Layer]) -> dict[str, Layer]:
    dated: dict[str, Layer] = {}
    for number, scene in enumerate(scenes, 1):
        date = scene.acquisition.get(DATE, "")[:10]
        if not re.fullmatch(r"\d{4}(-\d\d){0,2}", date):
            date = f"{UNDATED}{number}"
            job.warn(f"{scene.label} has no date, so its results are called {date}. Prepare scene can give it one.")
        if date in dated:
            raise UserError(f"{dated[date].label} and {scene.label} are both dated {date}. Mosaic them, or drop one.")
        dated[date] = scene
    return dated


def parse_landcover_date(text: str) -> str:
    """Return LANDCOVER_DATE as yyyy, yyyy-mm or yyyy-mm-dd."""
    if match := re.fullmatch(r"(\d{4})(?:[-/.](0?[1-9]|1[0-2]))?", text):
        return f"{match[1]}-{int(match[2]):02}" if match[2] else match[1]
    return iso_date(text, "LANDCOVER_DATE")


def choose_reference_date(job: Job, scenes: Mapping[str, Layer], landcover_date: str) -> str:
    """Return the key of the scene nearest to `landcover_date`, or of the first scene if that is empty."""
    if not landcover_date:
        return next(iter(scenes))
    days = {date: day for date in sorted(scenes) if (day := parse_midpoint(date))}
    map_day = parse_midpoint(landcover_date)
    if len(days) < len(scenes) or map_day is None:
        undated = listing(scene.label for date, scene in scenes.items() if date not in days)
        raise UserError(
            f"LANDCOVER_DATE is {landcover_date}, but {undated} has no date. Give it one with Prepare scene, or clear "
            "LANDCOVER_DATE and put the scene that goes with the map first."
        )
    date = min(days, key=lambda date: (not date.startswith(landcover_date), abs(days[date] - map_day)))
    job.log(f"The scene of {date} goes with the land-cover map of {landcover_date}.")
    return date
