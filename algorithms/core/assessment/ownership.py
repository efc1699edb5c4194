"""Recognizes the files of an earlier assessment by content, so a results directory needs no manifest."""

from __future__ import annotations

from pathlib import Path

from ..raster.inspection import read_band_tags
from ..raster.metadata import KIND, KINDS
from .outputs import SUMMARY_HEADER

UNDATED_OUTPUTS = ("summary.csv", "report.html", "c_lookup.tif", "soil_loss_lookup.tif")
SUMMARY_HEADER_0_2 = "date,zone,area_ha,mean_c,mean_loss_t_ha_yr,total_loss_t_yr"
REPORT_TITLE = "<title>Soil loss assessment</title>"
PREFIX_LENGTH = 1024


def is_assessment_output(path: Path) -> bool:
    if path.suffix == ".tif":
        return read_band_tags(path).get(KIND) in KINDS
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        prefix = file.read(PREFIX_LENGTH)
    if path.suffix == ".csv":
        return prefix.partition("\n")[0] in (",".join(SUMMARY_HEADER), SUMMARY_HEADER_0_2)
    return REPORT_TITLE in prefix
