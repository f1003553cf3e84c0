"""One failing case, and the evidence about it that several diagnoses share."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from turtlelab.drawing.model import Drawing
from turtlelab.geometry import Difference, difference
from turtlelab.judge.bench import Bench
from turtlelab.judge.diagnoses.code import Code
from turtlelab.judge.diagnoses.strokes import Stroke, strokes_of
from turtlelab.judge.diagnoses.wording import call_text
from turtlelab.judge.result import Diagnosis, Failure
from turtlelab.run.data import Place, Trace

Subject = TypeVar("Subject")

# Past this many lines and fills, only the proofs that need no search are tried.
MOST_ITEMS = 5_000


def guarded(explain: Callable[[Subject], Diagnosis | None], subject: Subject) -> Diagnosis | None:
    """A fault in an explanation costs that explanation, never the verdict. Our tests see it."""
    try:
        return explain(subject)
    except Exception:
        if os.environ.get("TURTLELAB_STRICT"):
            raise
        return None


def size_of(drawing: Drawing) -> int:
    return len(drawing.segments) + len(drawing.fills) + len(drawing.dots) + len(drawing.texts)


class Scene:
    """The first of `failures`. Evidence is gathered when it is first asked for."""

    def __init__(self, bench: Bench, failures: list[Failure], code: Code) -> None:
        self.bench, self.code = bench, code
        self.failure = failures[0]
        self.case, self.actual, self.expected = self.failure[:3]
        # Hidden cases run in a process of their own, and must not shape what a student reads.
        self.failures = [each for each in failures if each.case.hidden == self.case.hidden]
        self.call = self.case.call
        self.text = call_text(self.call, code.file)
        self.shape = self.case.aspects._replace(color=False, width=False)
        self.is_large = (
            max(size_of(self.actual.drawing), size_of(self.expected.drawing)) > MOST_ITEMS
        )

    @cached_property
    def next(self) -> Scene | None:
        """The same function's next failure with a larger drawing, or else just its next."""
        later = [
            each
            for each in self.failures[1:]
            if each.case.call.function == self.call.function and each.mismatch.what == "ink"
        ]
        size = size_of(self.expected.drawing)
        later = [each for each in later if size_of(each.expected.drawing) > size] or later
        return Scene(self.bench, later, self.code) if later else None

    @cached_property
    def difference(self) -> Difference:
        """The comparison of shapes, whatever the pens."""
        known = self.failure.mismatch.difference
        if known is not None and self.shape == self.case.aspects:
            return known
        return self.compared(self.actual.drawing, self.expected.drawing)

    @cached_property
    def strokes(self) -> tuple[list[Stroke], list[Stroke]]:
        """The student's strokes and the goal's; none where they cannot be laid side by side."""
        if self.is_large or not (self.shape.position and self.shape.rotation and self.shape.size):
            return [], []
        return strokes_of(self.actual.drawing, self.shape), strokes_of(
            self.expected.drawing, self.shape
        )

    def compared(self, actual: Drawing, expected: Drawing) -> Difference:
        return difference(actual, expected, self.shape, origin=self.call.start[:2])

    def would_match(self, drawing: Drawing) -> bool:
        return self.compared(drawing, self.expected.drawing).matches

    @cached_property
    def trace(self) -> Trace | None:
        """The calls and lines of a second run, if that did the same as the first."""
        if self.is_large:
            return None
        again = self.bench.run(self.call._replace(watch="trace"))
        is_faithful = again.trace and again.trace.complete and again.drawing == self.actual.drawing
        return again.trace if is_faithful else None

    def place_of(self, call: int, line: int) -> Place | None:
        """Return a line of the traced call number `call`."""
        if self.trace is None or call < 0:
            return None
        traced = self.trace.calls[call]
        lines = self.trace.sources.get(traced.file, "").split("\n")
        text = lines[line - 1] if 0 < line <= len(lines) else ""
        return Place(traced.file, line, traced.function, text)
