"""The child's main loop: make each call that the parent asks for, and send back the outcome."""

from __future__ import annotations

import os
import re
from types import FrameType
from typing import Any, NoReturn

from turtlelab.run.child.attempt import Attempt
from turtlelab.run.child.context import Context
from turtlelab.run.child.link import Link
from turtlelab.run.child.problems import describe
from turtlelab.run.data import Call, Outcome, Problem
from turtlelab.run.wire import call_from_data, outcome_to_data, problem_from_data

_SET_UP = re.compile(r"\b(import|def|Turtle|Pen|Screen)\b")
_COLORMODE = re.compile(r"^[^#\n]*\bcolormode\s*\(\s*255", re.MULTILINE)


def main() -> NoReturn:
    """Serve over the standard streams, which the student's code then can no longer reach."""
    link = Link(os.dup(0), os.dup(1))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    Server(link).serve()


class Server:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._context = Context(link, link.receive(), self._give_up)
        self._attempt = Attempt(self._context, Call())
        link.send({"ready": self._context.protections})

    def serve(self) -> NoReturn:
        while True:
            self._answer(self._link.receive())

    def _answer(self, request: dict[str, Any]) -> None:
        call, loader = call_from_data(request["call"]), self._context.loader
        loader.dropped = {key: problem_from_data(data) for key, data in request["dropped"].items()}
        if call.source:
            self._context.files.main_source = call.source
            self._context.files.by_path.clear()
        outcome = self._run(call)
        while call.function and outcome.problem and self._borrow_from_demo(call, outcome.problem):
            outcome = self._run(call)
        if call.target or call.source:
            self._context.files.main_source = ""
            self._context.files.by_path.clear()  # they were recompiled for this call alone
        self._send(outcome)

    def _borrow_from_demo(self, call: Call, problem: Problem) -> bool:
        """Take on the demo's set-up if that is what the call lacked, as it would on Run."""
        context, cause = self._context, problem.cause
        if cause and cause.kind == "guarded" and cause.place:
            # A plain variable there is more likely the demo's argument, used by mistake.
            is_set_up = problem.name.isupper() or _SET_UP.search(cause.place.text)
            context.loader.runs_main_guard = bool(is_set_up) or call.turtle_at is None
            return context.loader.runs_main_guard
        if problem.message.startswith("bad color sequence") and not context.colormode:
            sources = (file.source for file in context.files.by_path.values())
            context.colormode = 255 if any(map(_COLORMODE.search, sources)) else None
            return bool(context.colormode)
        return False

    def _run(self, call: Call) -> Outcome:
        self._attempt = Attempt(self._context, call)
        try:
            return self._attempt.run()
        except MemoryError:
            self._context.spare_memory.clear()
            return Outcome(problem=Problem("memory", amount=self._context.limits.megabytes))

    def _send(self, outcome: Outcome, *, last: bool = False) -> None:
        data, packed = outcome_to_data(outcome._replace(dropped=()))
        message = {"outcome": data, "dropped": self._context.loader.dropped, "last": last}
        self._link.send(message, packed)

    def _give_up(self, error: BaseException, frame: FrameType) -> NoReturn:
        """Report from inside code that will not let itself be interrupted, and end."""
        context = self._context
        try:
            problem = describe(error, context.files, context.limits, frame)
            self._send(self._attempt.outcome(problem), last=True)
        finally:
            os._exit(0)
