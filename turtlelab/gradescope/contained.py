"""A checker for Gradescope's container: code runs as another user, and against the clock."""

from __future__ import annotations

import math
import os
import tempfile
import time
from pathlib import Path

from turtlelab.course.model import Exercise
from turtlelab.judge.checker import Checker
from turtlelab.run.data import Confinement
from turtlelab.run.launch import Child, Launcher
from turtlelab.run.runner import Runner


class OutOfTime(BaseException):
    """Not an `Exception`, so that nothing on the way takes it for the student's mistake."""


class ContainedChecker(Checker):
    """Waiting for a child raises `OutOfTime` after `clock.deadline`, in `time.monotonic()`."""

    def __init__(self, confinement: Confinement) -> None:
        super().__init__(confinement)
        self.launcher = self.clock = _TimedLauncher(self.launcher)

    def runner(
        self, path: str, exercise: Exercise, *, roomy: bool = False, hidden: bool = False
    ) -> Runner:
        let_through_to(path)
        return super().runner(path, exercise, roomy=roomy, hidden=hidden)


def let_through_to(path: str) -> None:
    """A temporary folder is its maker's alone, but another user must read the file in it."""
    top = Path(tempfile.gettempdir())
    for folder in Path(path).parents:
        if top in folder.parents:
            os.chmod(folder, 0o755)


class _TimedLauncher:
    def __init__(self, launcher: Launcher) -> None:
        self.deadline = math.inf
        self._launcher = launcher

    def start(self) -> Child:
        return _TimedChild(self._launcher.start(), self)

    def close(self) -> None:
        self._launcher.close()


class _TimedChild:
    def __init__(self, child: Child, clock: _TimedLauncher) -> None:
        self.pid, self._child, self._clock = child.pid, child, clock

    def write(self, data: bytes) -> None:
        self._child.write(data)

    def read(self, seconds: float) -> bytes | None:
        if time.monotonic() > self._clock.deadline:
            raise OutOfTime
        return self._child.read(seconds)

    def end(self) -> None:
        self._child.end()
