"""Interrupts the student's code when it passes a limit, so that we learn the line it was on."""

from __future__ import annotations

import _thread
import _tracemalloc
import signal
import time
from collections.abc import Callable
from types import FrameType

from turtlelab.errors import LimitExceeded
from turtlelab.run.child.console import Console
from turtlelab.run.child.system import MEGABYTE, memory_in_use
from turtlelab.run.data import Limits

TICK = 0.02  # seconds
# Code that swallows this many interruptions, with a bare `except:` in a loop, is given up on.
MOST_INTERRUPTIONS = 10
MOST_DRY_READS = 100

_real_sleep = time.sleep


class Guard:
    def __init__(self, limits: Limits, give_up: Callable[[BaseException, FrameType], None]) -> None:
        self.console = Console()
        self.tripped: BaseException | None = None
        self.most_allocated = 0  # bytes, while tracemalloc runs
        self._limits = limits
        self._give_up = give_up
        self._seconds = self._deadline = 0.0
        self._interruptions = 0
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, self._tick)
            signal.setitimer(signal.ITIMER_PROF, TICK, TICK)
        else:
            signal.signal(signal.SIGINT, self._tick)
            _thread.start_new_thread(self._keep_ticking, ())

    def arm(self, seconds: float) -> float:
        """Allow `seconds` of processor time from now, or for 0 stop watching.

        Returns the allowance that this replaces.
        """
        previous, self._seconds = self._seconds, 0.0
        if seconds:
            self.tripped, self._interruptions = None, 0
            self._deadline = time.process_time() + seconds
            self._seconds = seconds
        return previous

    def _keep_ticking(self) -> None:
        while True:
            _real_sleep(TICK)
            if self._seconds:
                _thread.interrupt_main()

    def _tick(self, signal_number: int, frame: FrameType | None) -> None:
        if not self._seconds or frame is None:
            return
        self.tripped = self.tripped or self._passed_limit()
        if self.tripped:
            self._interruptions += 1
            if self._interruptions > MOST_INTERRUPTIONS:
                self.arm(0)
                self._give_up(self.tripped, frame)
            raise self.tripped

    def _passed_limit(self) -> BaseException | None:
        if self.console.dry_reads > MOST_DRY_READS:
            return EOFError()
        if self.console.printed_bytes > self._limits.output:
            return LimitExceeded("output", self._limits.output)
        if memory_in_use() > self._limits.megabytes * MEGABYTE:
            return LimitExceeded("memory", self._limits.megabytes)
        if 0 < self.most_allocated < _tracemalloc.get_traced_memory()[1]:
            return LimitExceeded("memory", self.most_allocated / MEGABYTE)
        if time.process_time() > self._deadline:
            return LimitExceeded("time", self._seconds)
        return None
