"""What `grade` prints when it is done."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from turtlelab.grading import exports
from turtlelab.grading.class_run import Graded
from turtlelab.grading.overrides import FILE
from turtlelab.grading.students import Student
from turtlelab.student.verdict import points

MOST_LISTED = 20  # of what needs no action, and is also on the class page


def summary_lines(graded: Graded, unclaimed: Sequence[str], folder: Path) -> Iterator[str]:
    students = graded.students
    scores = [score for student in students if (score := student.score) is not None]
    mean = f", with a mean of {points(sum(scores) / len(scores))}" if scores else ""
    yield f"Graded {len(scores)} of {len(students)}, out of {points(students[0].max_score)}{mean}."
    yield from _section(
        f"Left blank; settle these in {folder / FILE}",
        [f"{each.label}: {each.why_blank}" for each in students if each.score is None],
    )
    yield from _section(
        "Missing a file, which earns nothing",
        [f"{s.label}: {', '.join(s.gaps)}" for s in students if s.gaps and s.score is not None],
        MOST_LISTED,
    )
    yield from _section("Graded from a file with another name", _renamed(students), MOST_LISTED)
    yield from _section("Part of nobody's upload, so not graded", unclaimed)
    kept = [student.label for student in students if student.is_carried_over]
    yield from _section("Not in this download, so kept from the last run", kept, MOST_LISTED)
    if graded.before:
        changes = [line for each in students for line in _change(graded.before.get(each.id), each)]
        yield from _section("Changed since the last run", changes) or ["", "No score has changed."]
    yield from ["", *graded.notes] if graded.notes else []
    yield from ("", f"Look at {folder / exports.CLASS_PAGE} and {folder / exports.GRADES}. Then:")
    yield from exports.upload_steps(folder, graded.platform)


def _section(heading: str, items: Sequence[str], most: int | None = None) -> list[str]:
    if not items:
        return []
    shown = [f"  {' '.join(item.split())}" for item in items[:most]]
    if len(shown) < len(items):
        shown.append(f"  ... and {len(items) - len(shown)} more; see the class page")
    return ["", f"{heading} ({len(items)}):", *shown]


def _renamed(students: Sequence[Student]) -> list[str]:
    return [
        f"{student.label}: {mark.file} for {mark.name}"
        for student in students
        for mark in student.exercises
        if mark.file.rpartition("/")[2] != f"{mark.name}.py" and not student.is_carried_over
    ]


def _change(old: Student | None, new: Student) -> list[str]:
    """A fall in one exercise is flagged even where a rise in another hides it in the total."""
    if old is None:
        return [f"{new.label}: new, {_text(new.score)}"]
    before = {mark.name: old.score_of(mark) for mark in old.counted}
    after = {mark.name: new.score_of(mark) for mark in new.counted}
    parts = [(name, before.get(name), after.get(name)) for name in before | after]
    moved = [f"{name} {_move(was, now)}" for name, was, now in parts if was != now]
    if old.score == new.score and not moved:
        return []
    return [f"{new.label}: {_move(old.score, new.score)}" + f" ({'; '.join(moved)})" * bool(moved)]


def _move(was: float | None, now: float | None) -> str:
    has_fallen = was is not None and (now is None or now < was)
    return f"{_text(was)} -> {_text(now)}" + " DECREASE" * has_fallen


def _text(score: float | None) -> str:
    return "blank" if score is None else points(score)
