"""Does an outcome meet its case?"""

from __future__ import annotations

import math
from collections.abc import Iterator

from turtlelab.course.model import Case
from turtlelab.drawing.model import WHITE
from turtlelab.geometry import difference
from turtlelab.judge.result import Mismatch
from turtlelab.judge.text import file_lines, plain_lines, was_said
from turtlelab.judge.values import first_parting
from turtlelab.run.data import Call, Outcome, Pose

END_STEPS = 0.05
END_DEGREES = 0.01


def mismatch(case: Case, actual: Outcome, expected: Outcome) -> Mismatch | None:
    """Return the first way in which `actual` falls short of `expected`, or None if it passes."""
    return next(_mismatches(case, actual, expected), None)


def ended_well(call: Call, outcome: Outcome) -> bool:
    """A program may also end by exiting, or by waiting to keep its window open.

    A function that is given input or files, such as a `main()`, counts as a program.
    """
    is_program = bool(not call.function or call.files or call.stdin)
    problem = outcome.problem
    return problem is None or (is_program and problem.kind in ("exit", "input", "waiting"))


def same_place(actual: Pose, expected: Pose) -> bool:
    return math.dist(actual[:2], expected[:2]) <= END_STEPS


def same_heading(actual: Pose, expected: Pose) -> bool:
    return abs((actual[2] - expected[2] + 180) % 360 - 180) <= END_DEGREES


def _mismatches(case: Case, actual: Outcome, expected: Outcome) -> Iterator[Mismatch]:
    rules = case.rules
    if case.call.most_bytes and actual.peak_bytes > case.call.most_bytes:
        yield Mismatch("memory")
    if not ended_well(case.call, actual):
        yield Mismatch("problem")
    if actual.drawing is not expected.drawing:
        ink = difference(actual.drawing, expected.drawing, case.aspects, origin=case.call.start[:2])
        if not ink.matches:
            yield Mismatch("ink", difference=ink)
    if rules.color and expected.drawing.background not in (WHITE, actual.drawing.background):
        yield Mismatch("background")
    if rules.end and not all(same(actual.end, expected.end) for same in (same_place, same_heading)):
        yield Mismatch("end")
    if rules.value and first_parting(actual.value, expected.value):
        yield Mismatch("value")
    if rules.arguments and first_parting(actual.args, expected.args):
        yield Mismatch("arguments")
    yield from _text_mismatches(case, actual, expected)


def _text_mismatches(case: Case, actual: Outcome, expected: Outcome) -> Iterator[Mismatch]:
    for sentence in case.never_says:
        if was_said(sentence, actual, case):
            yield Mismatch("never_says", sentence)
    for sentence in case.says:
        if not was_said(sentence, actual, case):
            yield Mismatch("says", sentence)
    if case.rules.output:
        printed, wanted = (plain_lines(each.output, case.ignore) for each in (actual, expected))
        if printed != wanted:
            yield Mismatch("output")
    for name in case.writes:
        if file_lines(actual, name, case) != file_lines(expected, name, case):
            yield Mismatch("file", name)
