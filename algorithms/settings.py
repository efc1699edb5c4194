"""The provider's settings, in Options > Processing > Providers. An environment variable of the same name wins."""

from __future__ import annotations

import math
import os
import sys
from typing import Any

from qgis.core import QgsApplication, QgsSettings

from .core.errors import UserError
from .core.job import default_threads
from .translation import tr

THREADS, MEMORY, SCHEDULER = "SOILLOSS_THREADS", "SOILLOSS_MEMORY_GB", "SOILLOSS_SCHEDULER"
ZSTD = "SOILLOSS_ZSTD"
BYTES_PER_THREAD = 250_000_000


def show_in_options(provider: Any) -> None:
    # Importing Processing takes longer than loading this plugin, and a script without it has no dialog to fill.
    if "processing" not in sys.modules and getattr(sys.modules.get("qgis.utils"), "iface", None) is None:
        return
    from processing.core.ProcessingConfig import ProcessingConfig, Setting

    ProcessingConfig.settingIcons[provider.name()] = provider.icon()
    for name, label, default, kind in (
        (THREADS, tr("Most threads (0 for all cores)"), 0, Setting.INT),
        (MEMORY, tr("Most memory for one run, in GB (0 for all)"), 0.0, Setting.FLOAT),
        (SCHEDULER, tr("Dask scheduler, as tcp://host:8786 (empty for this computer)"), "", Setting.STRING),
        (ZSTD, tr("Compress with ZSTD (faster, but some QGIS builds cannot read it)"), False, None),
    ):
        setting = Setting(provider.name(), name, label, default, valuetype=kind)
        ProcessingConfig.addSetting(setting)
        setting.read()


def remove_from_options() -> None:
    if module := sys.modules.get("processing.core.ProcessingConfig"):
        for name in (THREADS, MEMORY, SCHEDULER, ZSTD):
            module.ProcessingConfig.settings.pop(name, None)


def resources() -> dict[str, Any]:
    """The fields of a `Job`. They are read from the profile, where the dialog saves them and qgis_process sees them."""
    memory = _number(MEMORY, "Give gigabytes, or 0 for all memory.") * 1e9 or _installed_memory()
    cores = default_threads()
    threads = min(_number(THREADS, "Give a count, or 0 for all cores.") or cores, cores, memory / BYTES_PER_THREAD)
    cluster = None
    if address := _text(SCHEDULER):
        from .core.cluster import Cluster

        cluster = Cluster(address)
    zstd = _text(ZSTD).lower() not in ("", "0", "false", "no", "off")
    return {"threads": max(1, int(threads)), "memory": memory, "cluster": cluster, "zstd": zstd}


def _text(name: str) -> str:
    return os.environ.get(name, str(QgsSettings().value(f"Processing/Configuration/{name}") or "")).strip()


def _number(name: str, advice: str) -> float:
    text = _text(name)
    try:
        number = float(text.replace(",", ".") or 0)
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise UserError(
            f"The setting {name} is '{text}'. {advice} It is in Options > Processing > Providers, or the environment."
        )
    return number


def _installed_memory() -> float:
    if hasattr(os, "sysconf"):
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    megabytes = getattr(QgsApplication, "systemMemorySizeMb", lambda: 0)()  # not in QGIS 3.22
    return megabytes * 2**20 if megabytes > 0 else math.inf
