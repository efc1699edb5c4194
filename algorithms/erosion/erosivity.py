from __future__ import annotations

from typing import Any

from .. import parameters as p
from ..base import Algorithm
from ..call import Call
from ..core.errors import UserError
from ..core.rainfall.erosivity import HEADERS, Gauge, Method
from ..core.rainfall.series import ABSENT_ROWS, AUTO, DEPTH_UNITS, Layout, read_series
from ..core.rainfall.series_types import SERIES_TYPES
from ..core.rainfall.stations import gauge_places
from ..core.rainfall.storms import ENERGIES, RULES
from ..core.tables.dates import DATE_ORDERS
from ..core.tables.writing import write_csv
from ..stations import read_stations
from ..tables import read_table, table_or_text_parameter
from ..translation import tr


class Erosivity(Algorithm):
    key = "erosivity"
    title = tr("Erosivity from rain gauges (EI30)")
    keywords = tr("rusle, r factor, storms, rainfall, time series, kinetic energy")
    manual = tr("""
        Finds the storms in rain-gauge series with steps of up to 60 minutes, and sums their EI30 by month and year
        into R, in MJ mm/(ha h yr) (Wischmeier and Smith 1978). E is the sum of e x depth, and I30 is twice the
        greatest depth in 30 minutes. With the stations' places, the result goes straight into Rainfall erosivity (R).

        e in MJ/(ha mm), from intensity i in mm/h, is 0.29 (1 - 0.72 exp(-0.05 i)) for brown_foster, the same with
        0.082 for rusle2, 0.119 + 0.0873 log10 i up to 0.283 for wischmeier_smith, and 0.1112 i^0.31 for verstraeten.

        The rusle rules part storms where 6 hours bring under 1.27 mm, and keep those with 12.7 mm, or 6.35 mm in 15
        minutes. The verstraeten rules part them where wet readings are 6 hours apart, and keep those with 1.27 mm.

        Empty and negative values and absent rows are gaps. R is the sum of twelve monthly means, each taken over the
        time on record. A series without runs of zeros is read as a list of wet steps only.

        Running totals and tipping-bucket logs are converted to steps. R from 60-minute steps is multiplied by 1.871
        (Yue et al. 2020). Other steps over 15 minutes need a time-step factor.
    """)

    def declare(self) -> list[Any]:
        input_tip = tr("A CSV, spreadsheet, text file or layer, with a rain column for each gauge or a station column.")
        time_tip = tr("Dates with times, or minutes of the year. By default, the first column of dates.")
        station_tip = tr("For gauges listed one below another. By default, a column called station, gauge or the like.")
        order_tip = tr("Needed for two-digit years, and where no row tells day from month.")
        step_tip = tr("By default the commonest interval. Give it for a list of wet steps only.")
        places_tip = tr("Points, or a table with longitude and latitude, that name the gauges.")
        year_tip = tr("For times in minutes of the year. By default, the year in the file's name.")
        absent_tip = tr(
            "auto takes them as gaps, unless the series lists only wet steps. dry also assumes whole years."
        )
        rule_tip = tr("Replaces the value in the storm rules.")
        coverage_tip = tr("Months with less on record are left out of R.")
        factor_tip = tr(
            "Multiplies EI30, to allow for the peaks that long steps hide. If unset, R from 60-minute steps is "
            "multiplied by 1.871, and other steps over 15 minutes need a value."
        )
        series_type_tooltip = tr(
            "interval: the depth of each step. cumulative: a running total, which may be reset. tips: one row for "
            "each event, summed into steps of 10 minutes by default. auto refuses an ambiguous series."
        )
        tip_depth_tooltip = tr("For values that count tips. Replaces the unit of rain.")
        max_depth_tooltip = tr("Greater depths, such as the missing-value code 99.9, are gaps.")
        start_month_tooltip = tr("For a list of wet steps that covers whole years: 1 for January, 10 for October.")
        return [
            table_or_text_parameter("INPUT", tr("Rain-gauge series"), input_tip),
            p.field("TIME_FIELD", tr("Time column"), time_tip, "INPUT"),
            p.field("RAIN_FIELDS", tr("Rain columns"), tr("The depth in each step."), "INPUT", several=True),
            p.field("STATION_FIELD", tr("Station column"), station_tip, "INPUT"),
            p.choice("SERIES_TYPE", tr("Series type"), series_type_tooltip, SERIES_TYPES),
            p.choice("DATE_ORDER", tr("Order of day, month and year"), order_tip, DATE_ORDERS, AUTO),
            p.number("STEP", tr("Time step (minutes)"), step_tip, low=1, high=60),
            p.choice("ENERGY", tr("Energy equation"), tr("See the help for each."), list(ENERGIES), "brown_foster"),
            p.choice("STORM_RULES", tr("Storm rules"), tr("How storms are parted and kept."), list(RULES), "rusle"),
            p.table("STATIONS", tr("Places of the stations"), places_tip, optional=True),
            *p.advanced(
                p.field("NAME_FIELD", tr("Name field of the places"), tr("By default, the best match."), "STATIONS"),
                p.number("YEAR", tr("Year"), year_tip, low=1900, high=2200, whole=True),
                p.choice("DEPTH_UNIT", tr("Unit of rain"), tr("auto is the table's own, or mm."), DEPTH_UNITS, AUTO),
                p.number("TIP_DEPTH", tr("Depth of one tip (mm)"), tip_depth_tooltip, low=0.001, high=10),
                p.number("MAX_STEP_DEPTH", tr("Maximum valid depth in one step (mm)"), max_depth_tooltip, low=0.1),
                p.number("YEAR_START_MONTH", tr("First month of the year"), start_month_tooltip, None, 1, 12, True),
                p.choice("ABSENT_ROWS", tr("Absent rows are"), absent_tip, ABSENT_ROWS, AUTO),
                p.number("BREAK_HOURS", tr("Hours that part storms"), rule_tip, low=1, high=240),
                p.number("BREAK_DEPTH", tr("Rain allowed in those hours (mm)"), rule_tip, low=0),
                p.number("MIN_DEPTH", tr("Smallest erosive storm (mm)"), rule_tip, low=0),
                p.number("BURST_DEPTH", tr("or rain in 15 minutes (mm; 0 for no such rule)"), rule_tip, low=0),
                p.number("MIN_COVERAGE", tr("Least record of a month (%)"), coverage_tip, 80, low=1, high=100),
                p.number("STEP_FACTOR", tr("Time-step factor"), factor_tip, low=0.1, high=10),
            ),
            p.csv_output("OUTPUT", tr("R by station"), tr("Mean annual and monthly R, with coverage.")),
            p.csv_output("STORMS", tr("Storms"), tr("Depth, energy, I30 and EI30 of each."), optional=True),
            p.csv_output("MONTHLY", tr("Sums by month"), tr("Recorded rain and EI30."), optional=True),
            p.csv_output("YEARLY", tr("Sums by year"), tr("Recorded rain and EI30."), optional=True),
            p.csv_output("GAPS", tr("Gaps"), tr("Each period without a record."), optional=True),
            p.number_output("R", tr("R, as the mean of the stations")),
            p.number_output("EI30", tr("Sum of EI30 over all storms")),
            p.number_output("STORM_COUNT", tr("Erosive storms")),
            p.number_output("COVERAGE", tr("Time on record at the least complete station (%)")),
        ]

    def check(self, call: Call) -> None:
        if call.given("TIP_DEPTH") and call.text("DEPTH_UNIT") in ("inches", "mm_per_hour"):
            raise UserError("TIP_DEPTH is in mm and replaces DEPTH_UNIT. Clear one of them.")

    def execute(self, call: Call) -> None:
        names = ("BREAK_HOURS", "BREAK_DEPTH", "MIN_DEPTH", "BURST_DEPTH")
        typed: dict[str, Any] = {name.lower(): call.number(name) for name in names if call.given(name)}
        rules = RULES[call.text("STORM_RULES")]._replace(**typed)
        step_factor = call.optional(call.number, "STEP_FACTOR")
        method = Method(call.text("ENERGY"), rules, call.number("MIN_COVERAGE"), step_factor)
        table = read_table(call, "INPUT")
        layout = Layout(
            call.text("TIME_FIELD"),
            call.fields("RAIN_FIELDS", table.names),
            call.text("STATION_FIELD"),
            call.text("DATE_ORDER"),
            call.optional(call.integer, "YEAR"),
            call.optional(call.number, "STEP"),
            call.text("ABSENT_ROWS"),
            call.text("DEPTH_UNIT"),
            call.text("SERIES_TYPE") or AUTO,
            call.optional(call.number, "TIP_DEPTH"),
            call.optional(call.number, "MAX_STEP_DEPTH"),
            call.optional(call.integer, "YEAR_START_MONTH"),
        )
        call.job.log(method.formula)
        gauges = [Gauge(call.job, series, method) for series in read_series(call.job, table, layout)]
        first_rows = {gauge.series.station: gauge.series.first_row for gauge in gauges}
        stations = read_stations(call) if call.given("STATIONS") else None
        places = gauge_places(call.job, table, first_rows, stations, call.text("NAME_FIELD") if stations else "")
        for name in filter(call.given, HEADERS):
            rows = (row for gauge in gauges for row in gauge.rows(name, places[gauge.series.station]))
            write_csv(call.job, call.file_output(name), HEADERS[name], rows)
        known = [gauge.r for gauge in gauges if gauge.r >= 0]
        call.figures(
            R=sum(known) / len(known) if known else float("nan"),
            EI30=sum(gauge.ei30.sum() for gauge in gauges),
            STORM_COUNT=sum(gauge.counts.sum() for gauge in gauges),
            COVERAGE=min(gauge.coverage for gauge in gauges),
        )
