"""All that the judge is given: an exercise, a student's source, and two ways to make a call."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from turtlelab.course.model import Case, Exercise
from turtlelab.judge.matching import mismatch
from turtlelab.judge.result import Mismatch
from turtlelab.run.data import Call, Outcome


class Bench(NamedTuple):
    """`expected` returns None where the solution fails the call, or a kit did not store it."""

    exercise: Exercise
    file: str  # as the user named it
    source: str  # "" if it cannot be read
    run: Callable[[Call], Outcome]
    run_hidden: Callable[[Call], Outcome]  # in a process of its own
    expected: Callable[[Call], Outcome | None]
    compare: Callable[[Case, Outcome, Outcome], Mismatch | None] = mismatch
    begin: Callable[[Call], None] = lambda call: None  # gives the next `run` a head start
