"""One run's progress, cancelling, log, threads, memory and files."""

from __future__ import annotations

import math
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from .errors import NO_SPACE_ERRNOS, Cancelled, UserError
from .workspace import Workspace

if TYPE_CHECKING:
    from .cluster import Cluster

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK, LARGE_BLOCK = 512, 768  # cells along a side, in whole tiles of a GeoTIFF
CANCEL_POLL_SECONDS = 0.2


def default_threads() -> int:
    try:
        from joblib import cpu_count
    except ImportError:  # joblib comes with scikit-learn, and most algorithms need neither
        return os.cpu_count() or 1
    return int(cpu_count())


def _keep_freed_memory() -> None:
    """Saves page faults on Linux, where each block's arrays would otherwise be paged in afresh.

    glibc returns freed memory to the system until it has seen a larger piece freed (mallopt(3), M_MMAP_THRESHOLD).
    """
    np.empty(30 * 2**20, np.uint8)


def _ignore(_: Any) -> None:
    pass


def _out_of_reach(_: Any) -> None:
    raise RuntimeError("the step writes to the log")


def _on_worker(block_size: int, memory: float) -> Job:
    no_files: Any = None
    return Job(_out_of_reach, _out_of_reach, threads=1, block_size=block_size, files=no_files, memory=memory)


def _raise_if_out_of_resources(error: BaseException | None) -> None:
    if isinstance(error, MemoryError):
        raise UserError(
            "The computer ran out of memory. Close other programs, use fewer threads (Options > Processing > "
            "Providers), or give a smaller area or larger cells."
        )
    if isinstance(error, OSError) and error.errno in NO_SPACE_ERRNOS:
        raise UserError(
            f"A file cannot be written: {error.strerror}. The disk of the outputs or of the temporary directory is "
            "full. Free some space, or choose another disk."
        )


@dataclass(frozen=True)
class Job:
    """Used as a context manager, which publishes the outputs on success and discards them otherwise."""

    log: Callable[[str], None] = _ignore
    warn: Callable[[str], None] = _ignore
    progress: Callable[[float], None] = _ignore
    cancelled: Callable[[], bool] = lambda: False
    threads: int = field(default_factory=default_threads)
    block_size: int = BLOCK
    files: Workspace = field(default_factory=Workspace)
    memory: float = math.inf  # bytes
    cluster: Cluster | None = None
    zstd: bool = False  # compresses GeoTIFFs with ZSTD instead of DEFLATE
    unsettled: list[Callable[[], None]] = field(default_factory=list)  # verdicts on inputs, still to be given

    def __enter__(self) -> Job:
        _keep_freed_memory()
        if self.cluster:
            try:
                self.cluster.connect(self)
            except BaseException:
                self.cluster.close()
                raise
        return self

    def __exit__(self, _error_type: type | None, error: BaseException | None, *_: object) -> None:
        try:
            if error is None:
                self._commit_outputs()
        except (MemoryError, OSError) as commit_error:
            _raise_if_out_of_resources(commit_error)
            raise
        finally:
            if self.cluster:
                self.log(f"The cluster did {self.cluster.tasks_done:,} task(s).")
                self.cluster.close()
            self.files.clean_up()
        _raise_if_out_of_resources(error)

    def _commit_outputs(self) -> None:
        self.settle()
        self.check()
        self.files.commit()
        if self.cancelled():
            raise UserError("The run was cancelled too late to stop it. All outputs were written.")

    def __reduce__(self) -> tuple[Any, ...]:
        """What a formula that holds this job gets on a cluster's worker."""
        return _on_worker, (self.block_size, self.memory)

    def require_memory(self, size: float, what: str, advice: str) -> None:
        """Refuses, where doing less would make the result depend on the computer."""
        if size > self.memory:
            raise UserError(
                f"{what} needs about {size / 1e9:.3g} GB of memory, and the limit is {self.memory / 1e9:.3g} GB. "
                f"{advice} The limit is the memory setting in Options > Processing > Providers, or else all there is."
            )

    def settle(self) -> None:
        """Happens after each raster is written. Call it before long work that a wrong input would waste."""
        while self.unsettled:
            self.unsettled.pop(0)()

    def wait_for(self, future: Future[Result]) -> Result:
        while not wait([future], CANCEL_POLL_SECONDS).done:
            self.check()
        return future.result()

    def check(self) -> None:
        """Call at least once a second in long loops, from any thread."""
        if self.cancelled():
            raise Cancelled

    def split(self, *weights: float) -> list[Job]:
        """Consecutive stages, each with its share of this job's progress bar."""
        total = sum(weights)

        def stage(start: float, weight: float) -> Job:
            return replace(self, progress=lambda done: self.progress((start + done * weight) / total))

        return [stage(sum(weights[:index]), weight) for index, weight in enumerate(weights)]

    def quiet(self) -> Job:
        """For brief work that should not move the progress bar."""
        return replace(self, progress=_ignore)

    def map(self, work: Callable[[Item], Result], items: Sequence[Item], portable: bool = False) -> Iterator[Result]:
        """Results in order, computed on all threads with only a few waiting in memory.

        Work is `portable` if it changes nothing but `Notes` and returns plain values. That goes to the cluster, if any.
        """
        done = 0
        if portable and self.cluster and len(items) > 1:
            for done, result in enumerate(self.cluster.map(self, work, items), 1):
                self.check()
                yield result
                self.progress(done / len(items))
        yield from self._on_threads(work, items, done)

    def _on_threads(self, work: Callable[[Item], Result], items: Sequence[Item], start: int) -> Iterator[Result]:
        pending: deque[Future[Result]] = deque()
        submitted = start
        pool = ThreadPoolExecutor(self.threads, thread_name_prefix="soilloss")

        def unless_cancelled(item: Item) -> Result:
            self.check()
            return work(item)

        try:
            for done in range(start, len(items)):
                while submitted < len(items) and len(pending) < 2 * self.threads:
                    pending.append(pool.submit(unless_cancelled, items[submitted]))
                    submitted += 1
                yield self.wait_for(pending.popleft())
                self.progress((done + 1) / len(items))
        finally:
            # Workers write no output, so a cancelled run need not wait for a long step such as fitting a tree.
            pool.shutdown(wait=not self.cancelled(), cancel_futures=True)
