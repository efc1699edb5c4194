"""Python packages that QGIS may not ship, and how to get them."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from .errors import UserError
from .learning.sklearn_internals import is_compiled_tree_usable

MACOS_PYTHON = "In Terminal, run the python inside QGIS.app/Contents/MacOS (bin/python3 in older bundles) with:"


class Package(NamedTuple):
    name: str  # on PyPI
    module: str  # imported to verify the installation, including its compiled extensions
    conda_name: str
    debian_name: str
    osgeo4w_name: str


# By top-level module.
PACKAGES = {
    "osgeo": Package("GDAL's numpy bindings (gdal_array)", "osgeo.gdal_array", "gdal", "python3-gdal", "python3-gdal"),
    "scipy": Package("scipy", "scipy.special", "scipy", "python3-scipy", "python3-scipy"),
    "sklearn": Package("scikit-learn", "sklearn.tree", "scikit-learn", "python3-sklearn", "python3-scikit-learn"),
    "jinja2": Package("Jinja2", "jinja2", "jinja2", "python3-jinja2", "python3-jinja2"),
    "matplotlib": Package("matplotlib", "matplotlib", "matplotlib-base", "python3-matplotlib", "python3-matplotlib"),
}


def require_packages(keys: Iterable[str]) -> None:
    """Raise UserError with install advice if a package, given by its key in PACKAGES, fails to import."""
    for key in keys:
        try:
            importlib.import_module(PACKAGES[key].module)
        except Exception as error:  # a build that mismatches numpy raises ValueError and others
            raise UserError(_format_import_failure(key, error)) from error


def explain_import_error(error: ImportError) -> str:
    """Return install advice for `error`, or an empty string if its module is not in PACKAGES."""
    key = (error.name or "").partition(".")[0]
    return _format_import_failure(key, error) if key in PACKAGES else ""


def _format_import_failure(key: str, error: Exception) -> str:
    return (
        f"Soil Loss Toolbox needs {PACKAGES[key].name}, which failed to import ({type(error).__name__}: {error}). "
        f"{format_install_advice(key, sys.platform, _in_conda())} Then restart QGIS."
    )


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """Keep BLAS to one thread, since the work is on all cores already. threadpoolctl comes with scikit-learn."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield


def warn_if_traversal_is_slow(warn: Callable[[str], None]) -> None:
    """Call `warn` if forests cannot use the compiled traversal of the installed scikit-learn."""
    import sklearn

    if not is_compiled_tree_usable():
        warn(
            f"The compiled tree traversal of scikit-learn {sklearn.__version__} failed the toolbox's self-check, so "
            "random forests predict with numpy. The results are identical, but prediction is slower. "
            "Check for an update of the toolbox."
        )


def format_install_advice(key: str, platform: str, conda: bool) -> str:
    """Return the install step for PACKAGES[key], which never replaces the numpy that QGIS was built with."""
    import numpy

    package = PACKAGES[key]
    if conda:
        return f"In QGIS's conda environment, run: conda install -c conda-forge {package.conda_name}."
    if key == "osgeo":  # part of QGIS, and compiled against its numpy
        return (
            f"If pip installed numpy {numpy.__version__} over QGIS's own, uninstall it from "
            f"{Path(numpy.__file__).parents[1]}. Otherwise reinstall QGIS, or its package {package.debian_name}."
        )
    pip = f'-m pip install --user {package.name} "numpy=={numpy.__version__}"'
    if platform == "win32":
        return f"Select {package.osgeo4w_name} in OSGeo4W Setup, or run in the OSGeo4W Shell: python {pip}."
    if platform == "darwin":
        return f"{MACOS_PYTHON} {pip}."
    return f"Install your distribution's package; on Debian and Ubuntu: sudo apt install {package.debian_name}."


def require_laspy(compressed: bool = False) -> None:
    """Checks that LAS files can be read, and LAZ files if `compressed`."""
    advice = f"{laspy_advice(sys.platform, _in_conda())} Then restart QGIS."
    try:
        laspy = importlib.import_module("laspy")
        backends = laspy.LazBackend.detect_available()
    except Exception as error:  # laspy 1 has no backends
        raise UserError(
            f"This algorithm needs laspy 2, which failed to import ({type(error).__name__}: {error}). {advice}"
        ) from error
    if compressed and not backends:
        raise UserError(f"LAZ files need lazrs beside laspy. {advice}")


def laspy_advice(platform: str, conda: bool) -> str:
    """Without dependencies, since their only one is the numpy that QGIS was built with."""
    if conda:
        return "In QGIS's conda environment, run: conda install -c conda-forge laspy lazrs-python."
    pip = "-m pip install --user --no-deps laspy lazrs"
    if platform == "win32":
        return f"In the OSGeo4W Shell, run: python {pip}."
    if platform == "darwin":
        return f"{MACOS_PYTHON} {pip}."
    return f"In a terminal, run: python3 {pip} (Debian and Ubuntu also ask for --break-system-packages)."


def require_distributed() -> None:
    try:
        importlib.import_module("distributed")
    except Exception as error:  # as for scikit-learn
        raise UserError(
            f"A Dask scheduler is set, but the package distributed failed to import ({type(error).__name__}: {error}). "
            f"{distributed_advice(sys.platform, _in_conda())} Then restart QGIS. To work without a cluster, clear the "
            "setting (Options > Processing > Providers, or SOILLOSS_SCHEDULER)."
        ) from error


def distributed_advice(platform: str, conda: bool) -> str:
    if conda:
        return "In QGIS's conda environment, run: conda install -c conda-forge distributed."
    pip = "-m pip install --user distributed"
    if platform == "win32":
        return f"In the OSGeo4W Shell, run: python {pip}."
    if platform == "darwin":
        return f"{MACOS_PYTHON} {pip}."
    return "Install your distribution's package; on Debian and Ubuntu: sudo apt install python3-distributed."


def _in_conda() -> bool:
    return (Path(sys.prefix) / "conda-meta").is_dir()
