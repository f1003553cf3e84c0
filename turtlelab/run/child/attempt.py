"""One call of the student's code, from a fresh namespace and canvas to its `Outcome`."""

from __future__ import annotations

import _tracemalloc
import gc
import os
import sys
from types import ModuleType
from typing import Any

from turtlelab.errors import LimitExceeded
from turtlelab.run.child import scratch
from turtlelab.run.child.console import Console
from turtlelab.run.child.context import Context
from turtlelab.run.child.nesting import NestingWatcher, cut_short
from turtlelab.run.child.problems import describe, nearest, wrong_signature
from turtlelab.run.data import Call, Outcome, Problem
from turtlelab.run.values import decode, encode
from turtlelab.turtles import standin
from turtlelab.turtles.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turtlelab.run.child.tracer import Tracer

OUTPUT_AFTER_A_PROBLEM = 100_000  # bytes


class Attempt:
    def __init__(self, context: Context, call: Call) -> None:
        self._context, self._call = context, call
        self._canvas = Canvas()
        self._nesting: NestingWatcher | None = None
        self._tracer: Tracer | None = None
        self._turtle: Any = None
        self._value: Any = None
        self._args: list[Any] = []

    def run(self) -> Outcome:
        context, call = self._context, self._call
        context.loader.runs_whole = not call.function
        try:
            try:
                problem = self._call_function() if call.function else self._run_program()
            finally:
                context.guard.arm(0)
                sys.settrace(None)
                context.loader.unhook()
        except BaseException as error:
            problem = self._explain(error)
        # A limit counts even if the student's own `except:` swallowed the interruption.
        if not problem and context.guard.tripped:
            problem = self._explain(context.guard.tripped)
        if not problem and context.guard.console.printed_bytes > context.limits.output:
            problem = self._explain(LimitExceeded("output", context.limits.output))
        return self.outcome(problem)

    def _start_afresh(self) -> None:
        context, call = self._context, self._call
        context.loader.release()
        if folder := context.scratch:
            scratch.prepare(folder, call.files)
            context.loader.inputs_are_intact = lambda: scratch.still_holds(folder, call.files)
            if not call.files:
                source = context.files.get(context.files.main_path).source
                scratch.copy_in(folder, scratch.neighbours_named_in(source, context.files.folder))
        self._canvas = Canvas(context.limits.segments, tracking=call.watch == "trace")
        standin.install(self._canvas)
        context.loader.canvas = self._canvas
        stdin = "" if call.function else call.stdin
        context.guard.console = Console(stdin, context.link if context.interactive else None)
        context.reset_interpreter(call)
        # Recursion counts in loading too: a table of results may be built there.
        if call.watch == "stack":
            self._nesting = NestingWatcher(context.files, call.enough_nesting)
        context.loader.watcher = self._nesting

    def _run_program(self) -> Problem | None:
        self._start_afresh()
        self._cut_short()
        self._context.files.get(self._context.files.main_path)
        self._watch()
        self._context.loader.load()
        _await_threads()
        return None

    def _call_function(self) -> Problem | None:
        context, call = self._context, self._call
        self._cut_short()
        module = self._load_cleanly()
        function = vars(module).get(call.function)
        if not callable(function):
            context.loader.unhook()
            near = nearest(call.function, (k for k, v in vars(module).items() if _is_own(v)))
            cause = context.loader.why_missing(call.function)
            return Problem("missing_function", name=call.function, near=near, cause=cause)
        for earlier in call.before:
            context.guard.arm(context.limits.seconds)
            self._invoke(vars(module).get(earlier.function, function), earlier)
        try:
            self._value = self._invoke(function, call)
        except TypeError as error:
            context.guard.arm(0)
            sys.settrace(None)
            context.loader.unhook()
            if problem := wrong_signature(function, error, context.files):
                return problem
            raise
        return None

    def _load_cleanly(self) -> ModuleType:
        """Load until nothing more is dropped, so that no half-run statement leaves a mark."""
        loader = self._context.loader
        while True:
            self._start_afresh()
            dropped = len(loader.dropped)
            module = loader.load()
            if len(loader.dropped) == dropped:
                return module

    def _cut_short(self) -> None:
        if self._call.target:
            only_nested = self._call.watch == "skip_nested"
            cut_short(self._context.files, self._call.target, only_nested=only_nested)

    def _invoke(self, function: Any, call: Call) -> Any:
        self._reset_turtles()
        self._context.guard.console.start_call(self._call.stdin)
        self._args = list(decode(encode(call.args)))  # a copy, since this call may be tried again
        args = list(self._args)
        if call.turtle_at is not None:
            args.insert(call.turtle_at, self._turtle)
        keywords = dict(decode(encode(call.keywords)))
        if call is self._call:
            self._watch()
        return function(*args, **keywords)

    def _reset_turtles(self) -> None:
        canvas = self._canvas
        lifted = [state for state in canvas.states if not state.down]
        self._turtle = canvas.start_afresh(*self._call.start)
        canvas.colormode = self._context.colormode or canvas.colormode
        if self._call.turtle_at is not None:
            # Beside `t`, a student's own turtle with its pen up is there to measure, not to draw.
            for state in lifted:
                state.down = state.owner is self._turtle

    def _watch(self) -> None:
        context, call = self._context, self._call
        if call.watch == "trace":
            from turtlelab.run.child.tracer import Tracer

            self._tracer = Tracer(context.files, self._canvas)
        elif call.watch == "memory":
            context.guard.most_allocated = call.most_bytes
            _tracemalloc.start()
        context.guard.arm(call.seconds(context.limits))
        sys.settrace(self._tracer or self._nesting)

    def _explain(self, error: BaseException) -> Problem:
        context = self._context
        if isinstance(error, MemoryError):
            context.spare_memory.clear()
        problem = describe(error, context.files, context.limits)
        if problem.error == "NameError":
            return problem._replace(cause=context.loader.why_missing(problem.name))
        return problem

    def outcome(self, problem: Problem | None) -> Outcome:
        context, call, canvas, tracer = self._context, self._call, self._canvas, self._tracer
        peak_bytes = _stop_measuring_memory() if call.watch == "memory" else 0
        value, args = decode(encode(self._value)), decode(encode(tuple(self._args)))
        output = context.guard.console.take_output(OUTPUT_AFTER_A_PROBLEM if problem else -1)
        context.loader.release()
        drawing = canvas.drawing(stamps=call.stamps)
        if any(file.sets_background for file in context.files.by_path.values()):
            drawing = drawing.replace(background_set=True)
        if call.turtle_at is None:
            self._turtle = _busiest_turtle(canvas)
        return Outcome(
            drawing=drawing,
            end=canvas.pose(self._turtle or canvas.default_turtle()),
            value=value,
            args=args,
            output=output,
            files=self._written_files(),
            problem=problem,
            dropped=tuple(context.loader.dropped.values()),
            forgot_update=canvas.forgot_update,
            peak_bytes=peak_bytes,
            nesting=self._nesting.nesting() if self._nesting else (),
            trace=tracer.trace(stamps=call.stamps, crashed=bool(problem)) if tracer else None,
        )

    def _written_files(self) -> tuple[tuple[str, str], ...]:
        context = self._context
        if not context.scratch or not os.listdir(context.scratch):
            return ()
        gc.collect()  # flushes files that the student never closed
        return scratch.written(context.scratch, self._call.files, context.limits.output)


def _is_own(value: object) -> bool:
    return callable(value) and not str(getattr(value, "__module__", "")).startswith("turtle")


def _await_threads() -> None:
    """Python waits for a program's threads before it ends, and they may still be drawing."""
    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            while thread.is_alive() and not (thread.daemon or thread is threading.current_thread()):
                thread.join(0.02)  # in steps, so that a limit can interrupt us


def _stop_measuring_memory() -> int:
    peak = _tracemalloc.get_traced_memory()[1]
    _tracemalloc.stop()
    return peak


def _busiest_turtle(canvas: Canvas) -> Any:
    """Return the turtle that drew most: the one whose end counts when a call has no `t`."""
    busiest = max(canvas.states, key=lambda state: len(state.ink), default=None)
    return busiest and busiest.owner
