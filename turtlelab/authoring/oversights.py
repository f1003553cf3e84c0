"""Things that are allowed in an exercise, but that its author probably did not mean."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

from turtlelab.authoring.reading import imported_names
from turtlelab.authoring.secrecy import leaks
from turtlelab.course.inference import agree
from turtlelab.course.manifest import find_manifest, read_manifest
from turtlelab.course.model import Case, Course, Exercise
from turtlelab.drawing.model import Drawing
from turtlelab.geometry import has_ink
from turtlelab.judge.checker import Checker
from turtlelab.run.data import Outcome
from turtlelab.run.source import read_source

Runs = list[tuple[Case, Outcome]]
_INK = {"fills": "fills", "dots": "dots", "text": "texts"}  # a rule, and its field of a drawing


def oversights(checker: Checker, course: Course, exercise: Exercise) -> Iterator[str]:
    runs = [
        (case, run) for case in exercise.cases if (run := checker.expected(exercise, case.call))
    ]
    table = read_manifest(find_manifest(course.folder) or "")["exercise"][exercise.name]
    yield from _chance(checker, exercise, runs)
    yield from _idle_cases(runs)
    yield from _unseen_goal(runs)
    yield from _uncounted_ink(checker, exercise, runs, table)
    yield from leaks(exercise, {"The stub": exercise.stub, "A hint": "\n".join(exercise.hints)})
    if exercise.name in sys.stdlib_module_names:
        yield (
            f"{exercise.file_name} would hide Python's own {exercise.name} module in a student's "
            "folder. Give the exercise another name."
        )


def uses_random(source: str) -> bool:
    return any({"random", "secrets"} & set(name.split(".")) for name in imported_names(source))


def _chance(checker: Checker, exercise: Exercise, runs: Runs) -> Iterator[str]:
    """Other seeds show whether chance matters, and find it in a helper module too."""
    if not all(_is_steady(checker, exercise, case, run) for case, run in runs):
        yield (
            "The solution uses random. Each call starts from the same seed, so a right answer "
            "that asks for its random numbers in another order fails. Take random out, or let "
            "it change only what does not count, such as colours."
        )
    elif uses_random(read_source(exercise.solution)):
        yield (
            "The solution uses random. Other seeds changed nothing that counts in these cases, "
            "so this is harmless if it only picks such things as colours."
        )


def _is_steady(checker: Checker, exercise: Exercise, case: Case, run: Outcome) -> bool:
    others = (checker.expected(exercise, case.call._replace(seed=seed)) for seed in (1, 2))
    return all(other is not None and agree(case, run, other) for other in others)


def _unseen_goal(runs: Runs) -> Iterator[str]:
    drawings = [run.drawing for case, run in runs if not run.drawing.is_empty]
    if drawings and not any(map(_shows, drawings)):
        yield (
            "The solution draws only in its background's colour, so the goal cannot be seen. "
            "The pen is reset to black before a call: choose its colour inside the function."
        )


def _shows(drawing: Drawing) -> bool:
    kinds = (drawing.pens, drawing.fills, drawing.dots, drawing.texts)
    return any(ink.color != drawing.background for kind in kinds for ink in kind)


def _idle_cases(runs: Runs) -> Iterator[str]:
    """A base case that draws nothing is a fair case, provided that its function ever draws."""
    drawn = {case.call.function for case, run in runs if has_ink(run.drawing, case.aspects)}
    idle: dict[str, list[str]] = {}
    for case, run in runs:
        rules = case.rules
        counts_ink = rules.lines or rules.fills or rules.dots or rules.text
        others = (rules.end, rules.value, rules.arguments, rules.output, case.writes, case.says)
        if not (any(others) or case.never_says or (counts_ink and case.call.function in drawn)):
            idle.setdefault(_advice(case, run), []).append(case.id)
    for advice, names in idle.items():
        verb = "checks" if len(names) == 1 else "check"
        yield f"{', '.join(names)} {verb} nothing: any code that runs will pass. {advice}"


def _advice(case: Case, run: Outcome) -> str:
    done = {
        "The solution returns a value; set value = true.": run.value is not None,
        "The solution changes an argument; set arguments = true.": run.args != case.call.args,
        "The solution writes a file; name it in `writes`.": run.files,
        "The solution prints; set output = true.": run.output.strip(),
        "None of the solution's ink counts.": not run.drawing.is_empty,
    }
    return next(filter(done.get, done), "The solution draws, returns and prints nothing.")


def _uncounted_ink(
    checker: Checker, exercise: Exercise, runs: Runs, table: dict[str, Any]
) -> Iterator[str]:
    for rule in (*_INK, "stamps"):
        if rule in table:  # the author has decided
            continue
        for case, run in runs:
            if not getattr(case.rules, rule) and _draws(rule, checker, exercise, case, run):
                yield (
                    f"The solution draws {rule} in {case.id}, but a drawing without any would "
                    f"pass. Set {rule} = true, or {rule} = false if that is what you want."
                )
                break


def _draws(rule: str, checker: Checker, exercise: Exercise, case: Case, run: Outcome) -> bool:
    if rule in _INK:
        return bool(getattr(run.drawing, _INK[rule]))
    stamped = checker.expected(exercise, case.call._replace(stamps=True))
    return stamped is not None and stamped.drawing != run.drawing
