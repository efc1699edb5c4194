"""Generates the demo watershed in the given folder, assesses it, and prints the figures."""

import csv
import sys
from pathlib import Path

from support import application
from support.demo import assess_inputs
from support.running import run


def main(folder: Path) -> None:
    application.start()
    run("demodata", OUTPUT_FOLDER=folder / "inputs")
    results = run("assess", **assess_inputs(folder / "inputs"), OUTPUT_FOLDER=folder / "results")
    print(f"Synthetic watershed\n{'date':<12}{'mean C':>8}{'t/ha/yr':>10}{'t/yr':>12}")
    with Path(results["SUMMARY"]).open(encoding="utf-8") as file:
        for date, zone, _, c, rate, total, *_ in csv.reader(file):
            if zone == "all":
                print(f"{date:<12}{float(c):>8.4f}{float(rate):>10.1f}{float(total):>12,.0f}")
    print(f"Report: {results['REPORT']}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
