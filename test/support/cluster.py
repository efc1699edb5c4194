"""A Dask scheduler and workers on loopback, in processes that know nothing of the plugin."""

import json
import os
import subprocess
import sys
import time


class Loopback:
    def __init__(self, folder):
        self.folder, self.workers = folder, []
        contact = folder / "scheduler.json"
        self.scheduler = self._start("dask_scheduler", "--port=0", f"--scheduler-file={contact}")
        deadline = time.monotonic() + 60
        while not (contact.exists() and contact.read_text().rstrip().endswith("}")):
            assert time.monotonic() < deadline and self.scheduler.poll() is None, "the scheduler did not start"
            time.sleep(0.05)
        self.address = json.loads(contact.read_text())["address"]

    def keep_workers(self, count):
        from distributed import Client

        self.workers = [worker for worker in self.workers if worker.poll() is None]
        options = self.address, "--no-nanny", "--nthreads=1", f"--local-directory={self.folder}"
        self.workers += [self._start("dask_worker", *options) for _ in range(count - len(self.workers))]
        with Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=60)

    def stop(self):
        for process in [*self.workers, self.scheduler]:
            process.kill()
            process.wait()

    def _start(self, program, *options):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *options]
        command += ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        # With QGIS=latest, workers need the client's library versions.
        environment = {**os.environ, "PYTHONPATH": os.environ.get("SOILLOSS_OVERLAY", ""), "TMPDIR": str(self.folder)}
        with (self.folder / f"{program}.log").open("a") as log:
            return subprocess.Popen(command, cwd=self.folder, env=environment, stdout=log, stderr=log)
