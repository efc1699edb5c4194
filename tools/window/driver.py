"""Steps through a script inside QGIS's event loop, and times how long that loop stands still."""

import os
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from qgis.PyQt.QtCore import QTimer

Step = Iterator[Callable[[], object]]
TICK_MS = 20
LONGEST_WAIT = 300


def say(text: str) -> None:
    print(text, file=sys.__stdout__, flush=True)


def expect(condition: object, problem: object) -> None:
    if not condition:
        raise RuntimeError(problem)


def pause(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def click(button: Any) -> None:
    """From the event loop, so that a message box does not hold up the script."""
    QTimer.singleShot(0, button.click)


def picture(widget: Any, name: str) -> Step:
    widget.grab().save(f"{name}.png")


class Driver:
    """Each step is a generator that yields conditions to wait for."""

    def __init__(self, steps: Sequence[Callable[[], Step]], longest_freeze: float) -> None:
        self.script, self.allowed = self._all(steps), longest_freeze
        self.condition, self.freeze = pause(2), 0.0
        self.since = self.last = time.monotonic()
        sys.excepthook = self._fail
        QTimer.singleShot(TICK_MS, self._tick)

    def _all(self, steps: Sequence[Callable[[], Step]]) -> Step:
        worst = 0.0
        for step in steps:
            self.freeze, began = 0.0, time.monotonic()
            yield from step()
            say(f"{step.__name__:<24}{time.monotonic() - began:6.1f} s, longest freeze {self.freeze:.2f} s")
            worst = max(worst, self.freeze)
        expect(worst < self.allowed, f"The interface froze for {worst:.1f} s.")

    def _tick(self) -> None:
        now = time.monotonic()
        self.freeze, self.last = max(self.freeze, now - self.last), now
        try:
            if self.condition():
                self.condition, self.since = next(self.script), time.monotonic()
        except StopIteration:
            os._exit(0)
        expect(time.monotonic() - self.since < LONGEST_WAIT, "A step did not finish.")
        QTimer.singleShot(TICK_MS, self._tick)

    def _fail(self, *error: Any) -> None:
        say("".join(traceback.format_exception(*error)))
        os._exit(1)
