"""EI30 from gauge series."""

import csv
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
from osgeo import gdal

from support.files import NORTH, WEST, vector
from support.running import refusal, run

STORM = 209.394  # 20 mm evenly in 30 minutes


def series(depths, step=10, spelling="%Y-%m-%d %H:%M", header="time,rain", start="2019-01-13", name="gauge.csv"):
    times = (datetime.fromisoformat(start) + timedelta(minutes=step * index) for index in range(len(depths)))
    lines = [f"{time.strftime(spelling)},{depth}" for time, depth in zip(times, depths) if depth is not None]
    Path(name).write_text("\n".join([header, *lines]))
    return Path(name)


def rows(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


@pytest.mark.parametrize("step", [5, 10, 15, 30])
@pytest.mark.parametrize(
    ("energy", "ei30"), [("wischmeier_smith", 207.088), ("brown_foster", STORM), ("rusle2", 225.715)]
)
def test_twenty_millimetres_in_half_an_hour(step, energy, ei30):
    table = series([0, *[20 * step / 30] * (30 // step), 0], step)
    assert run("erosivity", INPUT=table, ENERGY=energy)["EI30"] == pytest.approx(ei30, abs=1e-3)


def test_the_published_year_at_a_belgian_gauge(data):
    table = data / "rainfall" / "KMI_6414_2004_10min.txt"
    results = run("erosivity", INPUT=table, ENERGY="verstraeten", STORM_RULES="verstraeten", YEARLY=Path("y.csv"))
    assert (results["R"], results["STORM_COUNT"]) == (pytest.approx(1409.88, rel=0.01), 102)
    assert float(rows("y.csv")[0]["rain_mm"]) == pytest.approx(691.6)


def test_dashes_are_gaps_and_two_months_give_no_annual_r(data):
    results = run("erosivity", INPUT=data / "rainfall" / "VMM_P01_010_2019_5min.csv")
    assert (results["R"], results["COVERAGE"]) == (None, pytest.approx(100 * (1 - 460 / 16992)))


@pytest.mark.parametrize(
    ("spelling", "header"),
    [
        *((s, "time,rain") for s in ("%d.%m.%Y %H:%M", "%m/%d/%Y %I:%M:%S %p", "%Y%m%d%H%M", "%d %b %Y %H:%M")),
        ("%Y-%m-%dT%H:%M:%S+08:00", "time,rain"),
        ("%d/%m/%Y,%H:%M", "date,time,rain"),
        ("%Y,%m,%d,%H,%M", "year,month,day,hour,minute,rain"),
    ],
)
def test_spellings_of_time(spelling, header):
    run("erosivity", INPUT=series([0, 20, 0], 30, spelling, header), STORMS=Path("s.csv"))
    assert [(row["start"], float(row["i30_mm_h"])) for row in rows("s.csv")] == [("2019-01-13 00:30", 40)]


def test_day_and_month_are_never_guessed():
    table = series([0, 20, 0], 30, "%d/%m/%Y %H:%M", start="2019-02-01")
    assert "2019-02-01 or 2019-01-02" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, DATE_ORDER="dmy")["STORM_COUNT"] == 1


def test_drizzle_does_not_join_storms_and_a_storm_keeps_its_tail():
    run("erosivity", INPUT=series([15, 0.5, *[0] * 4, 0.1, *[0] * 3, 0.1, 0, 15, 0], 60), STORMS=Path("s.csv"))
    assert [float(row["rain_mm"]) for row in rows("s.csv")] == [15.5, 15.2]


def test_a_missing_summer_is_not_a_dry_one():
    depths = [0] * (730 * 48)
    depths[190 * 48] = 20
    depths[(365 + 181) * 48 : (365 + 212) * 48] = [None] * (31 * 48)
    results = run("erosivity", INPUT=series(depths, 30, start="2018-01-01"), STEP_FACTOR=1, GAPS=Path("g.csv"))
    assert results["R"] == pytest.approx(STORM, abs=1e-3)
    assert [(row["start"], row["hours"]) for row in rows("g.csv")] == [("2019-07-01 00:00", "744")]


def test_mistaken_series_are_refused():
    assert "9999 mm" in refusal("erosivity", INPUT=series([0, 9999], name="b.csv"))
    assert "1440 minutes" in refusal("erosivity", INPUT=series([0, 9, 0], 1440, name="c.csv"))


def test_wide_and_long_tables_agree_in_any_row_order_and_feed_rfactor():
    generator = np.random.default_rng(0)
    depths = generator.exponential(4, (500, 2)).round(1) * (generator.random((500, 2)) < 0.2)
    wide = series([f"{a},{b}" for a, b in depths], header="time,A,B")
    cells = [f"{name},{row['time']},{row[name]}" for row in rows(wide) for name in "AB"]
    Path("long.csv").write_text("\n".join(["station,time,rain", *generator.permutation(cells)]))
    stations = vector("s.gpkg", [f"POINT({WEST + x} {NORTH})" for x in (0, 5000)], code=["A", "B"])
    options = {"STATIONS": stations, "ABSENT_ROWS": "dry"}
    first, second = (run("erosivity", INPUT=table, **options)["OUTPUT"] for table in (wide, Path("long.csv")))
    assert rows(first) == sorted(rows(second), key=lambda row: row["station"])
    a, b = (float(row["r"]) for row in rows(first))
    assert run("rfactor", STATIONS=first, CELL_SIZE=200)["RMSE"] == pytest.approx(abs(a - b))


def test_a_station_in_other_letter_case_is_the_same_station():
    table = series(["Hill,0", "HILL,20", "hill,0"], 30, header="time,station,rain")
    assert [row["station"] for row in rows(run("erosivity", INPUT=table)["OUTPUT"])] == ["Hill"]


def test_a_spreadsheet_with_real_dates():
    source = series([0, 20, 0], 30, "%Y-%m-%d %H:%M:%S")
    typed = gdal.OpenEx(str(source), open_options=["AUTODETECT_TYPE=YES"])
    gdal.VectorTranslate("gauge.xlsx", typed, format="XLSX")
    assert run("erosivity", INPUT=Path("gauge.xlsx"))["EI30"] == pytest.approx(STORM, abs=1e-3)


@pytest.mark.parametrize(
    ("fields", "storms"), [(["Rain, mm"], 1), ("Rain, mm", 1), ("A;B", 2), ("A,B", 2), (["A,B"], 2)]
)
def test_lists_of_fields_from_the_dialog_a_model_and_the_command_line(fields, storms):
    table = series(["0,0,0", "20,20,20", "0,0,0"], 30, header='time,"Rain, mm",A,B')
    assert run("erosivity", INPUT=table, RAIN_FIELDS=fields)["STORM_COUNT"] == storms
