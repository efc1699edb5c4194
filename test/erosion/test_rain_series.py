"""Series types, plausibility checks and time-step correction of gauge series."""

import csv
import math
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

from support.running import refusal, run

STORM_START = datetime(2021, 6, 1, 14)
STORM_STEPS = [0] * 84 + [4] * 6 + [0] * 198  # two days of 10-minute steps, with 24 mm from 14:00 to 15:00
TIP_TIMES = [STORM_START + timedelta(seconds=30 * index + index * 7 % 23) for index in range(120)]


def compute_ei30(intensity, hours=1):
    """Return EI30 of steady rain, with the energy equation of Brown and Foster."""
    return 0.29 * (1 - 0.72 * math.exp(-0.05 * intensity)) * intensity * hours * intensity


STORM_EI30 = pytest.approx(compute_ei30(24), abs=1e-3)  # 130.8


def write_rows(rows, header="time,rain"):
    path = Path("gauge.csv")
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    return path


def write_steps(depths, step=10, start=datetime(2021, 6, 1), header="time,rain"):
    rows = [(start + timedelta(minutes=step * index), depth) for index, depth in enumerate(depths)]
    return write_rows(rows, header)


def list_storm_rows(months, depth=4, step=10, hours=1):
    """Return the wet rows of one storm in each month. Month 0 is January 2020."""
    starts = [datetime(2020 + month // 12, month % 12 + 1, 15, 14) for month in months]
    return [(start + timedelta(minutes=offset), depth) for start in starts for offset in range(0, 60 * hours, step)]


def read_first_row(path):
    return next(csv.DictReader(Path(path).read_text().splitlines()))


@pytest.mark.parametrize("step", [10, 60])
def test_daily_running_total_needs_series_type(step):
    totals = np.reshape(STORM_STEPS, (2, -1, step // 10)).sum(axis=2).cumsum(axis=1).ravel()
    table = write_steps(totals, step)
    assert "SERIES_TYPE" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, SERIES_TYPE="cumulative")["EI30"] == STORM_EI30


@pytest.mark.parametrize("reset_steps", [6, 144, 1008])
def test_running_totals_match_their_increments(reset_steps):
    generator = np.random.default_rng(0)
    depths = generator.exponential(1, 4032).round(1) * np.repeat(generator.random(168) < 0.15, 24)
    depths[:24] = 0
    expected = run("erosivity", INPUT=write_steps(depths))["EI30"]
    table = write_steps(depths.reshape(-1, reset_steps).cumsum(axis=1).ravel().round(1))
    assert "SERIES_TYPE" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, SERIES_TYPE="cumulative")["EI30"] == pytest.approx(expected)


def test_monotonic_total_starts_from_its_baseline():
    assert run("erosivity", INPUT=write_steps(500 + np.cumsum(STORM_STEPS)))["EI30"] == STORM_EI30


def test_increase_across_a_gap_is_not_one_step():
    table = write_steps([0, 0, "", "", 30, 30, 30])
    assert run("erosivity", INPUT=table, SERIES_TYPE="cumulative")["EI30"] == 0


@pytest.mark.parametrize("totals", [[20, 24, 23.9, 24], [20, 24, 0, 24]])
def test_jitter_and_dropouts_are_not_resets(totals):
    assert "not a reset" in refusal("erosivity", INPUT=write_steps(totals), SERIES_TYPE="cumulative")


def test_repeated_tips_need_series_type():
    table = write_rows((STORM_START + timedelta(minutes=index // 2), 0.2) for index in range(120))
    assert "SERIES_TYPE" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, SERIES_TYPE="tips")["EI30"] == STORM_EI30


def test_overlapping_exports_are_counted_once():
    table = write_steps(STORM_STEPS)
    table.write_text(table.read_text() + "\n" + table.read_text().partition("\n")[2])
    assert run("erosivity", INPUT=table)["EI30"] == STORM_EI30


@pytest.mark.parametrize("options", [{}, {"STEP": 10}])
def test_tip_log_is_summed_into_steps(options):
    assert run("erosivity", INPUT=write_rows((time, 0.2) for time in TIP_TIMES), **options)["EI30"] == STORM_EI30


def test_cumulative_tip_log():
    rows = [(count, f"{time:%m/%d/%y %I:%M:%S %p}", count / 5) for count, time in enumerate(TIP_TIMES, 1)]
    table = write_rows(rows, '"Plot Title: Field 1"\n"#","Date Time, GMT+00:00","Event, mm (LGR S/N: 1)"')
    table = table.rename("gauge.txt")  # QGIS 3.22 cannot open this title row in a .csv file
    assert run("erosivity", INPUT=table, STEP=10, DATE_ORDER="mdy")["EI30"] == STORM_EI30


def test_tip_counts_need_tip_depth():
    table = write_rows(((time, count) for count, time in enumerate(TIP_TIMES, 1)), "time,event")
    assert "TIP_DEPTH" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, TIP_DEPTH=0.2)["EI30"] == STORM_EI30


def test_coded_columns_need_rain_fields():
    table = write_steps([f"12,3,{depth}" for depth in STORM_STEPS], header="MESS_DATUM,STATIONS_ID,QN,RWS_10")
    assert "RAIN_FIELDS" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, RAIN_FIELDS=["RWS_10"])["EI30"] == STORM_EI30


@pytest.mark.parametrize("hours", [range(24), range(1, 25), range(0, 2400, 100)])
def test_date_and_hour_columns(hours):
    table = write_rows([("2021-06-01", hour, 24 * (hour == hours[14])) for hour in hours], "date,hour,rain")
    assert run("erosivity", INPUT=table)["EI30"] == STORM_EI30


def test_commented_header_is_named_as_the_cause():
    table = write_rows([(999, 20210601, hour, 240 * (hour == 15)) for hour in range(1, 25)], "# STN,YYYYMMDD,HH,RH")
    assert "remove the '#'" in refusal("erosivity", INPUT=table)


@pytest.mark.parametrize("absent_rows", ["auto", "dry"])
@pytest.mark.parametrize("marker_rows", [[], [("2020-10-01 00:00", 0), ("2021-09-30 23:50", 0)]])
def test_water_year(absent_rows, marker_rows):
    table = write_rows(list_storm_rows(range(9, 21)) + marker_rows)
    assert run("erosivity", INPUT=table, ABSENT_ROWS=absent_rows)["R"] == pytest.approx(12 * compute_ei30(24))


def test_wet_season_across_new_year_needs_year_start_month():
    options = {"INPUT": write_rows(list_storm_rows(range(10, 15))), "ABSENT_ROWS": "dry"}
    assert "YEAR_START_MONTH" in refusal("erosivity", **options)
    assert run("erosivity", **options, YEAR_START_MONTH=10)["R"] == pytest.approx(5 * compute_ei30(24))
    assert run("erosivity", **options, YEAR_START_MONTH=1)["R"] == pytest.approx(2.5 * compute_ei30(24))


def test_hourly_r_is_corrected_and_storms_are_not():
    table = write_rows(list_storm_rows(range(12), 24, 60))
    results = run("erosivity", INPUT=table, STEP=60, STORMS=Path("storms.csv"))
    assert results["R"] == pytest.approx(1.871 * 12 * compute_ei30(24))
    assert float(read_first_row("storms.csv")["ei30"]) == STORM_EI30
    assert "1.871" in read_first_row(results["OUTPUT"])["formula"]
    assert run("erosivity", INPUT=table, STEP=60, STEP_FACTOR=1)["R"] == pytest.approx(12 * compute_ei30(24))


def test_step_without_published_factor_needs_step_factor():
    table = write_rows(list_storm_rows(range(12), 8, 20))
    assert "STEP_FACTOR" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, STEP_FACTOR=1.2)["R"] == pytest.approx(1.2 * 12 * compute_ei30(24))


@pytest.mark.parametrize("codes", [[99.9], [99.9] * 3, [88.8], [999.9]])
def test_missing_value_code_needs_max_step_depth(codes):
    table = write_steps([*STORM_STEPS, *codes, 0])
    assert "MAX_STEP_DEPTH" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, MAX_STEP_DEPTH=80)["EI30"] == STORM_EI30


def test_missing_value_codes_in_a_real_year(data):
    source = data / "rainfall" / "KMI_6414_2004_10min.txt"
    table = Path(source.name)
    table.write_text(source.read_text().rstrip() + "\n100 99.9\n200 99.9\n300 99.9\n")
    assert "MAX_STEP_DEPTH" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, MAX_STEP_DEPTH=90)["R"] == pytest.approx(697, abs=1)


def test_undeclared_inches_need_depth_unit():
    table = write_rows(list_storm_rows(range(12), 0.16))
    assert "DEPTH_UNIT" in refusal("erosivity", INPUT=table)
    assert run("erosivity", INPUT=table, DEPTH_UNIT="inches")["R"] == pytest.approx(12 * compute_ei30(0.96 * 25.4))
    assert run("erosivity", INPUT=table, DEPTH_UNIT="mm")["R"] == 0


def test_daily_depth_above_the_world_record_is_refused():
    assert "world record" in refusal("erosivity", INPUT=write_steps([20, 21] * 100))


@pytest.mark.parametrize(("depth", "expected_r"), [(0.2, 0), (0.254, 0), (4, 2 * compute_ei30(24))])
def test_desert_runs(depth, expected_r):
    assert run("erosivity", INPUT=write_rows(list_storm_rows([0, 11], depth)))["R"] == pytest.approx(expected_r)


def test_monsoon_runs():
    table = write_rows(list_storm_rows(range(12), 15, hours=10))  # 900 mm a storm, 10,800 mm a year
    assert run("erosivity", INPUT=table)["R"] == pytest.approx(12 * compute_ei30(90, 10))


def test_typhoon_hour_of_99_9_mm_is_rain():
    run("erosivity", INPUT=write_steps([0, 30, 70, 99.9, 120, 60, 10, 0], 60), STORMS=Path("storms.csv"))
    assert float(read_first_row("storms.csv")["rain_mm"]) == 389.9


def test_dry_series_runs():
    assert run("erosivity", INPUT=write_steps([0] * 5))["EI30"] == 0
