"""A stage's result as a folder of GeoTIFFs, model files and JSON, with their checksums. It holds no code."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..imagery.topographic import Fit
from ..job import Job
from ..learning.metrics import Confusion
from ..learning.model import Model
from ..learning.model_file import load_model, save_model
from ..learning.settings import Settings
from ..learning.training import Training
from ..learning.validation import Validation
from ..raster.band import Band
from ..raster.grid import Grid
from ..raster.layer import Layer
from ..raster.reader import open_raster
from ..raster.sampling import Sample
from ..raster.writer import write
from .study import CorrectionFits

RESULT, CHECKSUMS = "result.json", "checksums.json"
RECORDS = {
    kind.__name__: kind for kind in (Band, Confusion, CorrectionFits, Fit, Grid, Sample, Settings, Training, Validation)
}
CHUNK_BYTES = 2**22


def save(job: Job, result: Any, folder: Path) -> None:
    """Stages the files of any nesting of layers, models, `RECORDS`, arrays and plain values."""
    parts: dict[str, Layer | Model] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Layer):
            name = f"{len(parts)}.tif"
            parts[name] = value
            return {"layer": [name, *map(plain, (value.label, value.grid, value.bands))]}
        if isinstance(value, Model):
            name = f"{len(parts)}.model"
            parts[name] = value
            return {"model": name}
        if type(value) in RECORDS.values():
            return {type(value).__name__: [plain(getattr(value, field.name)) for field in fields(value)]}
        if isinstance(value, np.ndarray):
            return {"array": [value.tolist(), value.dtype.name]}
        if isinstance(value, Mapping):
            return {"pairs": [plain(pair) for pair in value.items()]}
        if isinstance(value, (list, tuple)):
            return [plain(item) for item in value]
        return value.item() if isinstance(value, np.generic) else value

    job.files.stage(folder / RESULT).write_text(json.dumps(plain(result)), encoding="utf-8")
    for writing, (name, part) in zip(job.split(*[1] * len(parts)), parts.items()):
        if isinstance(part, Layer):
            write(writing, part, folder / name)
        else:
            save_model(writing, part, folder / name)


def load(folder: Path, found: Callable[[Any, str], None]) -> Any:
    """Lists come back as tuples. `found` is told of each layer and model, with the name of its file."""

    def restored(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(map(restored, value))
        if not isinstance(value, dict):
            return value
        ((kind, content),) = value.items()
        if kind == "layer":
            name, label, grid, bands = restored(content)
            found(layer := replace(open_raster(folder / name, label), grid=grid, bands=bands), name)
            return layer
        if kind == "model":
            found(model := load_model(folder / content), content)
            return model
        if kind == "array":
            return np.array(*content)
        return dict(restored(content)) if kind == "pairs" else RECORDS[kind](*restored(content))

    return restored(json.loads((folder / RESULT).read_bytes()))


def seal(job: Job, folder: Path, key: str) -> None:
    (folder / CHECKSUMS).write_bytes(_checksums(job, folder, key))


def is_whole(job: Job, folder: Path, key: str) -> bool:
    try:
        return (folder / CHECKSUMS).read_bytes() == _checksums(job, folder, key)
    except OSError:
        return False


def _checksums(job: Job, folder: Path, key: str) -> bytes:
    sums = {"key": key}
    # File managers leave hidden files of their own.
    for path in sorted(set(folder.glob("[!.]*")) - {folder / CHECKSUMS}):
        digest = hashlib.sha256()
        with path.open("rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                job.check()
                digest.update(chunk)
        sums[path.name] = digest.hexdigest()
    return json.dumps(sums).encode()
