"""A Dask cluster behind `Job.map`. Whatever it cannot do is left to this computer's threads, with a warning."""

from __future__ import annotations

import tempfile
import threading
import uuid
import warnings
import zipfile
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .dependencies import require_distributed
from .errors import Cancelled, UserError
from .notes import deliver
from .parcel import CORE, Order, Parcel, carry_out, sources, versions

if TYPE_CHECKING:
    from .job import Job

CONNECT_SECONDS, WATCH_SECONDS, CLOSE_SECONDS = 3, 2, 0.5
MOST_PARCEL_BYTES = 1_000_000_000
TASKS_PER_THREAD = 3
BYTES_PER_WAITING_RESULT = 50_000_000
WAY_OUT = "or clear the Dask scheduler setting (Options > Processing > Providers, or SOILLOSS_SCHEDULER)."


class Cluster:
    """One run's connection."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.tasks_done = 0
        self._client: Any = None
        self._closed = False
        self._warned: set[str] = set()

    def connect(self, job: Job) -> None:
        require_distributed()
        try:
            threads = job.wait_for(_in_background(self._connect))
        except Cancelled:
            raise
        except Exception as error:  # Dask has no one class for a bad address, a refusal and a wrong protocol
            raise UserError(
                f"The Dask scheduler at {self.address} cannot be used ({error}). "
                f"Start it, give its address as tcp://host:8786, {WAY_OUT}"
            ) from error
        if not threads:
            raise UserError(f"The Dask scheduler at {self.address} has no workers. Start some, {WAY_OUT}")
        job.log(f"Dask cluster: {len(threads)} worker(s) with {sum(threads.values())} thread(s).")

    def close(self) -> None:
        """The scheduler drops the tasks of a client that has left."""
        self._closed = True
        if self._client is not None:
            with suppress(Exception):  # a scheduler that has gone must not fail or hold up a finished run
                _in_background(self._client.close).result(CLOSE_SECONDS)

    def map(self, job: Job, work: Callable[[Any], Any], items: Sequence[Any]) -> Generator[Any, None, None]:
        """Results in order. They stop short where the cluster fails."""
        pending: deque[Any] = deque()
        try:
            parcel, places = job.wait_for(_in_background(lambda: self._send(Order(work, items))))
            ahead = max(2, min(TASKS_PER_THREAD * len(places), job.memory / BYTES_PER_WAITING_RESULT))
            for done in range(len(items)):
                while (index := done + len(pending)) < len(items) and len(pending) < ahead:
                    # Left to itself, Dask queues every task on the worker that holds the parcel.
                    place = {"workers": [places[index % len(places)]], "allow_other_workers": True}
                    pending.append(self._client.submit(carry_out, parcel, index, key=f"{parcel.key}-{index}", **place))
                reply = job.wait_for(_in_background(lambda: self._fetch(pending.popleft())))
                deliver(reply.letters)
                self.tasks_done += 1
                yield reply.result
        except Cancelled:
            raise
        except Exception as error:  # if the fault is in the input, the threads meet it too and report it
            reason = str(error.__cause__ if isinstance(error, TypeError) and error.__cause__ else error)[:300]
            if reason not in self._warned:
                self._warned.add(reason)
                job.warn(
                    f"The cluster could not finish a step ({reason or type(error).__name__}), so this computer does. "
                    "The result is the same. Workers need this computer's library versions, and its inputs and "
                    "temporary folder at the same paths; restart them and the scheduler after upgrading the toolbox."
                )
        finally:
            pending.clear()

    def _connect(self) -> dict[str, int]:
        from distributed import Client

        self._client = Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False, name="soilloss")
        if self._closed:
            self._client.close()
            return {}
        name = f"{CORE.partition('.')[0]}-{versions()['toolbox']}.zip"
        if not self._client.get_metadata([name], False):
            self._upload(name)
            self._client.set_metadata([name], True)
        return dict(self._client.nthreads())

    def _upload(self, name: str) -> None:
        """The core, without the QGIS side above it. The scheduler also hands it to workers that join later."""
        with tempfile.TemporaryDirectory() as folder:
            path, parents = Path(folder, name), CORE.split(".")
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for depth in range(1, len(parents)):
                    archive.writestr("/".join([*parents[:depth], "__init__.py"]), "")
                for member, code in sources().items():
                    archive.writestr(member, code)
            self._client.upload_file(str(path))

    def _send(self, order: Order) -> tuple[Any, list[str]]:
        """The parcel's future, and a worker's address for each thread."""
        from distributed.protocol import serialize_bytes

        threads = self._threads()
        packed = serialize_bytes(order, on_error="raise")
        if len(packed) > MOST_PARCEL_BYTES:
            raise RuntimeError(f"it holds over {MOST_PARCEL_BYTES / 1e9:g} GB in memory")
        # As a task, since Dask can make that again when a worker dies, which it cannot do for scattered data.
        warnings.filterwarnings("ignore", "Sending large graph")
        parcel = self._client.submit(Parcel, packed, versions(), key=f"soilloss-{uuid.uuid4().hex}")
        turns = range(max(threads.values()))
        return parcel, [worker for turn in turns for worker, count in threads.items() if turn < count]

    def _fetch(self, task: Any) -> Any:
        from distributed import TimeoutError as StillRunning
        from distributed import wait

        with self._client.as_current():
            while not task.done():
                try:
                    wait([task], WATCH_SECONDS)
                except StillRunning:
                    self._threads()
        return task.result()

    def _threads(self) -> dict[str, int]:
        if self._client.status != "running":
            raise ConnectionError("the scheduler has gone")
        if not (threads := self._client.nthreads()):
            raise ConnectionError("no worker is left")
        return dict(threads)


def _in_background(action: Callable[[], Any]) -> Future[Any]:
    """Dask's calls block, and a run must stay open to cancelling. A daemon thread never keeps QGIS from closing."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(action())
        except Exception as error:
            outcome.set_exception(error)
        except BaseException as error:  # asyncio's CancelledError, when the scheduler goes
            outcome.set_exception(ConnectionError(repr(error)))

    threading.Thread(target=run, name="soilloss-cluster", daemon=True).start()
    return outcome
