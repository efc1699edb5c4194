import csv
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from support.files import NORTH, WEST, raster, vector
from support.running import run

ROW, COL = np.indices((100, 41))
# A valley of 41 ha that drains south along column 20, below a ridge in row 0.
VALLEY = 100 - 0.1 * ROW + np.maximum(3 * abs(COL - 20), 80 - 8 * ROW)


def run_delivery(elevations, row, col, cell=10, **parameters):
    """Return the outlet's row and the log, for a uniform loss of 10 t/ha/yr."""
    point = f"POINT({WEST + (col + 0.5) * cell} {NORTH - (row + 0.5) * cell})"
    defaults = {
        "DEM": raster("dem.tif", elevations.astype(np.float32), cell),
        "LOSS": raster("loss.tif", np.full(elevations.shape, 10, np.float32), cell),
        "OUTLETS": vector(f"outlet_{len(list(Path().iterdir()))}.gpkg", [point]),
        "CHANNEL_AREA": 0.5 if cell == 10 else 10,
    }
    results = run("delivery", **{**defaults, **parameters}, C_VALUE=0.1, SUMMARY=Path("outlets.csv"))
    with Path("outlets.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))[1], results.log


def test_a_valley_with_its_head_is_complete():
    row, _ = run_delivery(VALLEY, 99, 20)
    assert row["incomplete"] == "0"
    assert float(row["eroded_t_yr"]) == pytest.approx(410, rel=0.03)


@pytest.mark.parametrize("padding", [0, 3])
def test_a_stream_that_enters_across_the_edge_leaves_no_total(padding):
    elevations = np.pad(VALLEY[40:], padding, constant_values=np.nan)
    row, log = run_delivery(elevations, 59 + padding, 20 + padding)
    assert row["incomplete"] == "1" and "ASSUME_COMPLETE" in log
    assert not any(row[name] for name in ("area_ha", "eroded_t_yr", "exported_t_yr", "exported_m3_yr", "local_t_yr"))


def test_assume_complete_counts_the_area_within_the_dem():
    row, _ = run_delivery(VALLEY[40:], 59, 20, ASSUME_COMPLETE=True)
    assert float(row["eroded_t_yr"]) == pytest.approx(246, rel=0.03)


@pytest.mark.parametrize(("row_count", "expected"), [(30, "1"), (50, "0")])
def test_loss_must_cover_the_catchment(row_count, expected):
    loss = raster("part.tif", np.full((row_count, 21), 10.0), 20, (WEST, NORTH - 1000 + 20 * row_count))
    assert run_delivery(VALLEY, 99, 20, LOSS=loss)[0]["incomplete"] == expected


def test_a_dem_clipped_to_a_real_watershed_is_complete(data):
    dataset = gdal.Open(str(data / "hoal_rphosfate" / "Input" / "dem.tif"))
    elevations = dataset.ReadAsArray()
    row, col = np.unravel_index(np.nanargmin(elevations), elevations.shape)
    assert run_delivery(elevations, row, col)[0]["incomplete"] == "0"
