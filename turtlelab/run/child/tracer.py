"""Follow a call line by line: the tree of calls, and which line drew what."""

from __future__ import annotations

import reprlib
import sys
from types import FrameType
from typing import Any

from turtlelab.run.child.files import SourceFiles
from turtlelab.run.child.nesting import COMPREHENSIONS
from turtlelab.run.data import Pose, Step, Trace, TracedCall
from turtlelab.run.values import encode
from turtlelab.turtles.canvas import Canvas

MOST_CALLS = 20_000
MOST_EVENTS = 500_000
_VARIABLE_ARGS, _VARIABLE_KEYWORDS, _GENERATOR = 0x04, 0x08, 0x20  # flags of a code object


class _ShortRepr(reprlib.Repr):
    def repr_float(self, value: float, level: int) -> str:
        return f"{value:.6g}"

    def repr_Vec2D(self, value: Any, level: int) -> str:
        return self.repr_tuple(value, level)

    def repr_instance(self, value: object, level: int) -> str:
        if type(value).__repr__ is object.__repr__ or callable(value):  # no addresses
            return f"<{getattr(value, '__name__', type(value).__name__)}>"
        return super().repr_instance(value, level)


class Tracer:
    """A trace function. Each event gets a number, which the canvas stamps on the ink it makes."""

    def __init__(self, files: SourceFiles, canvas: Canvas) -> None:
        self._files, self._canvas = files, canvas
        self._calls: list[TracedCall] = []
        self._turtles: list[Any] = []  # of each call: the one among its arguments, or its parent's
        self._events: list[Step] = []  # a line's pose is filled in when the line is over
        self._stack: list[tuple[int, FrameType]] = []
        self._generators: dict[FrameType, int] = {}
        self._unwinding = False
        self._complete = True
        self._short = _ShortRepr()
        self._short.maxlevel = 2
        canvas.tag = -1

    def __call__(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if code.co_filename not in self._files.by_path or code.co_name in COMPREHENSIONS:
            return None
        if len(self._calls) >= MOST_CALLS:
            return self._stop()
        call = self._generators.get(frame)
        if call is None:
            call = self._begin(frame)
            if code.co_flags & _GENERATOR:
                self._generators[frame] = call
        self._stack.append((call, frame))
        self._note("call", call, frame.f_lineno, self._pose(self._turtles[call]))
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if len(self._events) >= MOST_EVENTS:
            return self._stop()
        while self._stack[-1][1] is not frame:  # its return was lost at the recursion limit
            self._stack.pop()
        call = self._stack[-1][0]
        if event == "return":
            self._end(call, frame, arg)
        elif event == "line":
            self._unwinding = False
            self._note("line", call, frame.f_lineno, self._pose())
        elif not issubclass(arg[0], StopIteration):  # that one is how a loop ends
            self._unwinding = True
        return self._on_event

    def _begin(self, frame: FrameType) -> int:
        code, local = frame.f_code, frame.f_locals
        count = code.co_argcount + code.co_kwonlyargcount
        count += bool(code.co_flags & _VARIABLE_ARGS) + bool(code.co_flags & _VARIABLE_KEYWORDS)
        named = [(name, local.get(name)) for name in code.co_varnames[:count]]
        turtles = [at for at, (_, value) in enumerate(named) if self._canvas.is_turtle(value)]
        turtle_at = turtles[0] if turtles else None
        values = tuple(value for at, (_, value) in enumerate(named) if at != turtle_at)
        is_plain = count == code.co_argcount and all(map(_is_small, values))
        parent, parent_frame = self._stack[-1] if self._stack else (-1, None)
        turtle = self._turtles[parent] if self._stack else None
        self._turtles.append(turtle if turtle_at is None else named[turtle_at][1])
        pose = self._pose(self._turtles[-1])
        self._calls.append(
            TracedCall(
                parent=parent,
                function=code.co_name,
                file=self._files.by_path[code.co_filename].name,
                line=code.co_firstlineno,
                called_from=parent_frame.f_lineno if parent_frame else 0,
                arguments=tuple((name, self._show(value)) for name, value in named),
                values=encode(values) if is_plain else None,
                turtle_at=turtle_at,
                returned=None,
                first_step=len(self._events),
                last_step=-1,
                start=pose,
                end=pose,
            )
        )
        return len(self._calls) - 1

    def _end(self, call: int, frame: FrameType, value: object) -> None:
        self._stack.pop()
        if self._unwinding:
            return
        pose = self._pose(self._turtles[call])
        self._calls[call] = self._calls[call]._replace(
            returned=self._show(value), last_step=len(self._events), end=pose
        )
        self._note("return", call, frame.f_lineno, pose)
        if self._stack:  # the rest of the caller's line may draw: t.forward(size(n))
            caller, caller_frame = self._stack[-1]
            self._note("resume", caller, caller_frame.f_lineno, self._pose())

    def _note(self, kind: str, call: int, line: int | None, pose: Pose) -> None:
        events = self._events
        if events and events[-1].kind in ("line", "resume"):
            after = pose if kind == "line" else self._pose()
            moved = after != events[-1].pose
            events[-1] = Step("line" if moved else "still", *events[-1][1:3], after)
        self._canvas.tag = len(events)
        events.append(Step(kind, call, line or 0, pose))

    def _pose(self, turtle: Any = None) -> Pose:
        canvas = self._canvas
        if turtle is None:
            turtle = canvas.last_moved or canvas.default_turtle()
        return canvas.pose(turtle)

    def _show(self, value: object) -> str:
        if self._canvas.is_turtle(value):
            return "t"
        try:
            return self._short.repr(value)
        except ValueError:  # an integer too long to print
            return "..."

    def _stop(self) -> None:
        sys.settrace(None)
        self._complete = False
        self._canvas.tag = -1

    def trace(self, *, stamps: bool) -> Trace:
        """Return what was seen, without the lines that neither moved the turtle nor drew."""
        tags = self._canvas.tags(stamps=stamps)
        kept = {tag for each in tags.values() for tag in each}
        if self._events and self._events[-1].kind in ("line", "resume"):  # it never finished
            self._events[-1] = self._events[-1]._replace(pose=self._pose())
        steps: list[Step] = []
        step_of = {-1: -1}
        for number, event in enumerate(self._events):
            if event.kind in ("call", "line", "return") or number in kept:
                step_of[number] = len(steps)
                is_line = event.kind in ("still", "resume")
                steps.append(event._replace(kind="line") if is_line else event)
        step_of_end = step_of | {-1: len(steps) - 1}
        calls = tuple(
            call._replace(
                first_step=step_of.get(call.first_step, len(steps) - 1),
                last_step=step_of_end.get(call.last_step, len(steps) - 1),
            )
            for call in self._calls
        )
        made_by = {kind: tuple(step_of.get(tag, -1) for tag in tags[kind]) for kind in tags}
        sources = {file.name: file.source for file in self._files.by_path.values()}
        return Trace(calls, tuple(steps), made_by, sources, self._complete)


def _is_small(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) <= 4 and all(isinstance(each, int | float) for each in value)
    if isinstance(value, str):
        return len(value) <= 100
    return value is None or isinstance(value, int | float)
