"""Finished stages, kept in the output folder so that the next run redoes only those whose inputs changed."""

from __future__ import annotations

import contextlib
import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..job import Job
from ..locks import LOCK, Lock
from . import stage_files
from .fingerprints import Fingerprints
from .ownership import UNDATED_OUTPUTS, is_assessment_output

FOLDER = ".stages"
STAGE_NAME = re.compile(r"[0-9a-f]{32}(\.draft)?")


class Stages:
    """A run that succeeds drops the stages it did not use, and one that fails drops those it added."""

    def __init__(self, job: Job, output_folder: Path) -> None:
        self.fingerprints = Fingerprints(job)
        self._folder = output_folder / FOLDER
        self._used: set[Path] = set()
        self._added: set[Path] = set()
        job.files.restrict_overwrites(is_assessment_output, [output_folder / name for name in UNDATED_OUTPUTS])
        job.files.make_folder(output_folder)
        job.files.make_folder(self._folder)
        self._lock = Lock(self._folder)
        if self._lock.is_busy:
            raise UserError(f"Another assessment is writing to {output_folder}. Wait for it, or choose another folder.")
        job.files.at_end(self._finish)

    def result(self, job: Job, title: str, reads: Any, compute: Callable[[Job], Any]) -> Any:
        """What `compute` returns, from an earlier run if that had the same `reads`: all that the result depends on.

        It is read from its files in either case, so that a fresh run and a resumed one cannot differ. Scratch files
        made with the job that `compute` is given go when it is done.
        """
        key = self.fingerprints.key(title, reads)
        folder = self._folder / key
        self._used.add(folder)
        is_kept = stage_files.is_whole(job, folder, key)
        if is_kept:
            job.log(f"Reused from an earlier run: {title}.")
        else:
            if folder.exists():
                job.log(f"Damaged since an earlier run, and computed again: {title}.")
            self._compute(job, folder, compute)
        result, warnings = stage_files.load(folder, lambda part, name: self.fingerprints.know(part, key + name))
        for warning in warnings if is_kept else ():
            job.warn(warning)
        job.progress(1)
        return result

    def _compute(self, job: Job, folder: Path, compute: Callable[[Job], Any]) -> None:
        draft, warnings = folder.with_suffix(".draft"), []

        def warn(text: str) -> None:
            warnings.append(text)
            job.warn(text)

        for path in (folder, draft):
            self._added.add(path)
            shutil.rmtree(path, ignore_errors=True)
        with job.files.part() as files:
            computing, saving = replace(job, warn=warn, files=files).split(3, 1)
            stage_files.save(saving, (compute(computing), warnings), draft)
        stage_files.seal(job, draft, folder.name)
        draft.rename(folder)

    def _finish(self, succeeded: bool) -> None:
        try:
            stages = {path for path in self._folder.glob("*") if STAGE_NAME.fullmatch(path.name)}
            for path in stages - self._used if succeeded else self._added:
                shutil.rmtree(path, ignore_errors=True)
        finally:
            self._lock.release()
        with contextlib.suppress(OSError):
            (self._folder / LOCK).unlink()
