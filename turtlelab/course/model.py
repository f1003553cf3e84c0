"""A course as data. `docs/manifest.md` explains each field to authors."""

from __future__ import annotations

from typing import NamedTuple

from turtlelab.errors import UnusableInput
from turtlelab.geometry import Aspects
from turtlelab.language import _
from turtlelab.run.data import Call, Limits


class Rules(NamedTuple):
    """What counts in a case."""

    lines: bool = True
    fills: bool = False
    dots: bool = False
    text: bool = False
    stamps: bool = False
    outlines: bool = True
    color: bool = False
    width: bool = False
    position: bool = True
    rotation: bool = True
    size: bool = True
    end: bool = False
    recursion: bool = False
    value: bool = False
    arguments: bool = False
    output: bool = False


class Case(NamedTuple):
    id: str
    call: Call
    rules: Rules = Rules()
    points: float = 1.0
    hidden: bool = False
    bonus: bool = False
    tolerance: float | None = None
    writes: tuple[str, ...] = ()
    says: tuple[str, ...] = ()
    never_says: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    peak_megabytes: float | None = None

    @property
    def aspects(self) -> Aspects:
        rules = self.rules
        return Aspects(
            tolerance=self.tolerance,
            lines=rules.lines,
            fills=rules.fills,
            dots=rules.dots,
            texts=rules.text,
            color=rules.color,
            width=rules.width,
            outlines=rules.outlines,
            position=rules.position,
            rotation=rules.rotation,
            size=rules.size,
        )


class Figure(NamedTuple):
    """A row of pictures in a lesson, at one scale."""

    calls: tuple[Call, ...]
    caption: str = ""
    parts: bool = False


class Question(NamedTuple):
    call: Call
    ask: str = "segments"
    path: tuple[int, ...] = ()  # the manifest's `index`
    text: str = ""
    why: str = ""
    extra: bool = False


class Exercise(NamedTuple):
    name: str
    cases: tuple[Case, ...]
    demo: Call
    solution: str  # its path; a kit has stored results in its place
    stub: str = ""  # its source, as handed out
    hints: tuple[str, ...] = ()
    limits: Limits = Limits()
    not_recursive_cap: float = 0.5
    figures: tuple[Figure, ...] = ()
    quiz: tuple[Question, ...] = ()
    uses: tuple[tuple[str, str], ...] = ()  # a graded function, and one that it should call

    @property
    def file_name(self) -> str:
        return f"{self.name}.py"

    @property
    def functions(self) -> tuple[str, ...]:
        """Return the graded functions' names; a whole program has none."""
        return tuple(dict.fromkeys(c.call.function for c in self.cases if c.call.function))

    @property
    def max_score(self) -> float:
        return round(sum(case.points for case in self.cases if not case.bonus), 6)


class Deliverables(NamedTuple):
    """The points for what `grade` reports besides the exercises."""

    authors: float = 0.0
    documentation: float = 0.0
    uses: float = 0.0
    drawing: float = 0.0


class Course(NamedTuple):
    folder: str  # holds exercises/ and solutions/
    title: str
    exercises: dict[str, Exercise]
    showcase: Exercise  # what `turtlelab demo` draws
    deliverables: Deliverables = Deliverables()

    def exercise(self, name: str) -> Exercise:
        """Return the exercise called `name`, in any letter case and with or without `.py`."""
        wanted = name.lower().removesuffix(".py")
        for exercise in self.exercises.values():
            if exercise.name.lower() == wanted:
                return exercise
        import difflib

        for near in difflib.get_close_matches(wanted, self.exercises, n=1):
            message = _("There is no exercise called {name}. Did you mean {near}?")
            raise UnusableInput(message.format(name=name, near=near))
        message = _("There is no exercise called {name}. Choose one of these: {names}.")
        raise UnusableInput(message.format(name=name, names=", ".join(self.exercises)))

    def only(self, names: list[str] | None) -> Course:
        """Return the part of the course in `names`, in the course's order; all of it for None."""
        if not names:
            return self
        chosen = {self.exercise(name).name for name in names}
        return self._replace(exercises={k: v for k, v in self.exercises.items() if k in chosen})
