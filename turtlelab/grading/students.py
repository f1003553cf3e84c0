"""One student's marks, and how they add up to a grade."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from turtlelab.errors import UnusableInput

TOTAL = "total"  # in overrides.csv, in place of an exercise
PARTLY = "partly"


class Mark(NamedTuple):
    """What one exercise or deliverable earned, before any override."""

    name: str
    max_score: float
    status: str = "graded"  # or "missing" or "ungradable"; then there is no score
    score: float | None = None
    passed: bool = False
    message: str = ""  # for the student
    code: str = ""  # the diagnosis's; of a deliverable, PARTLY or nothing
    file: str = ""  # as it was sent
    line: str = ""  # the text of the line that the diagnosis points at
    picture: str = ""  # a file in the folder of drawings
    failure_picture: str = ""  # likewise, of the case that the diagnosis is about

    @property
    def finding(self) -> str:
        """Return a deliverable in a word or two, for the instructor."""
        if self.score is None:
            return ""
        if self.name.startswith("uses") or (self.passed and self.name.startswith("authors")):
            return self.message
        return "yes" if self.passed else self.code or "no"


class Override(NamedTuple):
    exercise: str  # or a deliverable, or TOTAL
    score: float
    reason: str


class Student(NamedTuple):
    name: str
    id: str
    is_group: bool = False
    late: bool = False
    exercises: tuple[Mark, ...] = ()
    deliverables: tuple[Mark, ...] = ()
    results: str = "[]"  # as JSON, which takes a tenth of the memory of its objects
    overrides: tuple[Override, ...] = ()
    is_carried_over: bool = False  # from an earlier run, being absent from this download

    @property
    def label(self) -> str:
        return self.name if self.name == self.id else f"{self.name} ({self.id})"

    @property
    def page(self) -> str:
        """Return a file name that is safe on every system, and that no other student has."""
        plain = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        is_number = re.fullmatch("[0-9]{1,20}", self.id)
        key = self.id if is_number else hashlib.sha256(ascii(self.id).encode()).hexdigest()[:8]
        return "-".join([*re.findall("[A-Za-z0-9]+", plain[:40]), key]) + ".html"

    @property
    def counted(self) -> list[Mark]:
        return [*self.exercises, *(mark for mark in self.deliverables if mark.max_score)]

    @property
    def max_score(self) -> float:
        return round(sum(mark.max_score for mark in self.counted), 6)

    @property
    def score(self) -> float | None:
        """Return the total, or None where only the instructor can settle it."""
        if override := self.override_of(TOTAL):
            return override.score
        if self.obstacles:
            return None
        return round(sum(self.score_of(mark) or 0.0 for mark in self.counted), 6)

    @property
    def obstacles(self) -> list[Mark]:
        """Return the marks that keep the total blank. A missing file beside others does not."""
        if self.override_of(TOTAL):
            return []
        if all(self.score_of(mark) is None for mark in self.exercises):
            return list(self.exercises)
        return [m for m in self.counted if m.status == "ungradable" and self.score_of(m) is None]

    @property
    def why_blank(self) -> str:
        """Name the deliverables, whose own messages do not say what is left to settle."""
        exercises = [mark for mark in self.obstacles if mark in self.exercises]
        sentences = [s for mark in exercises for s in re.split(r"(?<=\.) ", mark.message)]
        others = [mark for mark in self.obstacles if mark not in exercises]
        for mark in others:
            names = ", ".join(each.name for each in others if each.message == mark.message)
            sentences.append(f"{names}: {mark.message}")
        return " ".join(dict.fromkeys(sentences))

    @property
    def gaps(self) -> list[str]:
        """Return the exercises that count as nothing because their file is missing."""
        return [
            m.name for m in self.exercises if m.status == "missing" and self.score_of(m) is None
        ]

    @property
    def notes(self) -> list[str]:
        """Return what the instructor should know of this grade."""
        notes = [f"Left blank: {self.why_blank}"] if self.score is None else []
        if self.gaps and self.score is not None:
            notes.append(f"Missing: {', '.join(self.gaps)}.")
        for exercise, score, reason in self.overrides:
            notes.append(
                f"Override: {exercise} is {score:g}" + (f" ({reason})." if reason else ".")
            )
        notes += ["Late."] if self.late else []
        return notes + (["Kept from an earlier download."] if self.is_carried_over else [])

    def override_of(self, name: str) -> Override | None:
        return next((each for each in self.overrides if each.exercise == name), None)

    def score_of(self, mark: Mark) -> float | None:
        override = self.override_of(mark.name)
        return override.score if override else mark.score


class Named(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def id(self) -> str: ...


Person = TypeVar("Person", bound=Named)


def find_student(text: str, people: Sequence[Person]) -> Person:
    """Return whom `text` means: an id, also as Moodle or Excel writes it, or a whole name."""
    wanted = _folded(text)
    number = re.fullmatch(r"(?:participante?|teilnehmer/in)? ?0*([0-9]+)(?:[.,]00?)?", wanted)
    for matches in (
        lambda person: person.id == text,
        lambda person: _folded(person.id) == wanted,
        lambda person: number and person.id.lstrip("0") == number[1],
        lambda person: _folded(person.name) == wanted,
    ):
        if found := list(filter(matches, people)):
            if len(found) == 1:
                return found[0]
            raise UnusableInput(f'"{text}" could be any of {_listed(found)}. Give the id.')
    near = [person for person in people if wanted and wanted in _folded(person.name)]
    advice = f"Did you mean {_listed(near)}?" if near else "Use the id that grades.csv has."
    raise UnusableInput(f'No upload has the id or name "{text[:100]}". {advice}')


def _folded(text: str) -> str:
    # grades.csv puts an apostrophe before an id that Excel would otherwise change.
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removeprefix("'")


def _listed(people: Sequence[Named]) -> str:
    return ", ".join(f"{p.name} (id {p.id})" for p in people[:5]) + (", ..." if people[5:] else "")
