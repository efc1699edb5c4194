"""The Python packages that a run needs, so that a missing one is reported before any work."""

from __future__ import annotations

from .call import Call

SCIPY_ALGORITHMS = frozenset(("fieldcheck", "lidarfeatures", "lidarterrain", "normalise", "zonalsummary"))
# Algorithms that need scipy only when this parameter is set.
SCIPY_PARAMETERS = {
    "delivery": "OUTLETS",
    "rfactor": "STATIONS",
    "sample": "GROUP_FIELD",
    "selectfeatures": "GROUP_FIELD",
    "transitions": "EARLIER_YEAR",
}
# Algorithms whose report has charts or maps.
MATPLOTLIB_ALGORITHMS = frozenset(("assess", "fieldcheck", "gnn", "samplingsweep", "train", "updatecover"))


def list_required_packages(call: Call) -> list[str]:
    """Return keys of `core.dependencies.PACKAGES`."""
    algorithm, name = call.algorithm, call.algorithm.name()
    if algorithm.parameterDefinition("REPORT") is None:
        writes_report = algorithm.outputDefinition("REPORT") is not None
    else:
        writes_report = call.given("REPORT")
    needs_scipy = name in SCIPY_ALGORITHMS or (name in SCIPY_PARAMETERS and call.given(SCIPY_PARAMETERS[name]))
    is_required = {
        "osgeo": True,
        "scipy": algorithm.learns or needs_scipy,
        "sklearn": algorithm.learns,
        "jinja2": writes_report,
        "matplotlib": writes_report and name in MATPLOTLIB_ALGORITHMS,
    }
    return [package for package, required in is_required.items() if required]
