"""Hints, one at a time. The folder remembers how many were given."""

from __future__ import annotations

import contextlib
import json
import textwrap
from typing import Any

from turtlelab.course.model import Exercise
from turtlelab.errors import UnusableInput
from turtlelab.judge.result import Result
from turtlelab.language import _
from turtlelab.student.own_files import own_path, write_own
from turtlelab.student.verdict import WIDTH

VERSION = 1


class HintBook:
    def __init__(self, folder: str, exercise: Exercise) -> None:
        self._path = own_path(folder, f"{exercise.name}-hints.json")
        self._hints = exercise.hints
        try:
            with open(self._path, encoding="utf-8") as file:
                state: dict[str, Any] = json.load(file)
            self.given = max(0, min(int(state["given"]), len(self._hints)))
            self._stuck_on = state["stuck_on"]
        except (OSError, ValueError, TypeError, KeyError):  # then the hints just start again
            self.given, self._stuck_on = 0, None

    @property
    def has_more(self) -> bool:
        return self.given < len(self._hints)

    def turn_page(self) -> None:
        self.given += self.has_more
        self._save()

    def follow(self, result: Result) -> None:
        """For the Run button: move on to the next hint when the same check fails again."""
        started = result.diagnosis and result.diagnosis.code != "not_started"
        case = result.failure.case.id if result.failure and started else None
        if not self.given or (case and case == self._stuck_on):
            self.given += self.has_more
        self._stuck_on = case
        self._save()

    def text(self, number: int) -> str:
        text = _("Hint {number} of {count}: {hint}").format(
            number=number, count=len(self._hints), hint=_(self._hints[number - 1])
        )
        return textwrap.fill(text, WIDTH, subsequent_indent="  ")

    def _save(self) -> None:
        state = {"version": VERSION, "given": self.given, "stuck_on": self._stuck_on}
        with contextlib.suppress(UnusableInput):
            write_own(self._path, json.dumps(state))
