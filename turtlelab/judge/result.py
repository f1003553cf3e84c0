"""The verdict on one file, as every front end reads it."""

from __future__ import annotations

from typing import Any, NamedTuple

from turtlelab.course.model import Case
from turtlelab.geometry import Difference
from turtlelab.run.data import Outcome, Place, Problem

VERSION = 1


class Diagnosis(NamedTuple):
    """What happened, in the student's language. `code` is the same in every language."""

    code: str
    reason: str
    details: tuple[str, ...] = ()
    question: str = ""
    place: Place | None = None

    @property
    def message(self) -> str:
        return "\n".join(filter(None, (self.reason, *self.details, self.question)))


class Mismatch(NamedTuple):
    """The first thing in which an outcome falls short.

    `what` is problem, ink, background, end, value, arguments, output, file, says, never_says or
    memory; or, from the judge, not_started or recursion. `subject` is the file's name, or the text
    that must or must not be said.
    """

    what: str
    subject: str = ""
    difference: Difference | None = None


class Failure(NamedTuple):
    """A case that failed, with what the student and the solution did."""

    case: Case
    actual: Outcome
    expected: Outcome
    mismatch: Mismatch


class CaseResult(NamedTuple):
    case: Case
    passed: bool
    ran: bool = True

    @property
    def score(self) -> float:
        return self.case.points if self.passed else 0.0


class Result(NamedTuple):
    """`failure` is the case that `diagnosis` is about; it is None if that must stay hidden."""

    file: str
    exercise: str
    max_score: float
    status: str = "graded"  # or "missing" or "ungradable"
    passed: bool = False
    score: float | None = None
    diagnosis: Diagnosis | None = None
    cases: tuple[CaseResult, ...] = ()
    failure: Failure | None = None
    dropped: tuple[Problem, ...] = ()  # top-level statements that were left out

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "exercise": self.exercise,
            "status": self.status,
            "passed": self.passed,
            "score": self.score,
            "max_score": self.max_score,
            "diagnosis": self._diagnosis_json(),
            "cases": [
                {
                    "id": each.case.id,
                    "passed": each.passed,
                    "score": round(each.score, 6),
                    "max_score": round(each.case.points, 6),
                    "hidden": each.case.hidden,
                    "bonus": each.case.bonus,
                }
                for each in self.cases
            ],
        }

    def _diagnosis_json(self) -> dict[str, Any] | None:
        if self.diagnosis is None:
            return None
        place = self.diagnosis.place
        return {
            "code": self.diagnosis.code,
            "message": self.diagnosis.message,
            "file": self.path_of(place) if place else self.file,
            "line": place.line or None if place else None,
        }

    def path_of(self, place: Place) -> str:
        """Return the path of the file that holds `place`: the checked file, or a helper."""
        cut = max(self.file.rfind("/"), self.file.rfind("\\")) + 1
        return self.file[:cut] + place.file
