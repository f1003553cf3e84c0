"""The right figure at the wrong level, and what the smaller cases prove."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from turtlelab.course.model import Case, Exercise
from turtlelab.judge.diagnoses.repairs import with_faulty_condition, with_faulty_count
from turtlelab.judge.diagnoses.scene import Scene, size_of
from turtlelab.judge.diagnoses.wording import call_text
from turtlelab.judge.recursion import depth_of
from turtlelab.judge.result import Diagnosis
from turtlelab.language import _
from turtlelab.run.data import Call, Outcome

Expected = Callable[[Call], Outcome | None]

HIGHEST_LEVEL = 30
PROBE_DEPTH = 3
LARGEST_DEEPENED = 400  # lines and fills; one level more can be many times as large


def level_off_throughout(scene: Scene) -> Diagnosis | None:
    """A level that is off in the next failing case too is the cause, not a coincidence."""
    found = _matching_neighbour(scene)
    if found is None and scene.actual.drawing.is_empty and scene.next:
        # There is no level below the lowest, but the next case can still show the slip.
        again = not scene.next.actual.drawing.is_empty and _matching_neighbour(scene.next)
        return _level_off(scene, *again) if again and again[0] < 0 else None
    if found is None or scene.next is None:
        return found and _level_off(scene, *found)
    again = _matching_neighbour(scene.next)
    return _level_off(scene, *found) if again and again[0] == found[0] else None


def level_off(scene: Scene) -> Diagnosis | None:
    found = _matching_neighbour(scene)
    return found and _level_off(scene, *found)


def condition_off_by_one(scene: Scene) -> Diagnosis | None:
    """A whole program has no neighbouring level to ask for, so try its conditions instead."""
    if scene.call.function:
        return None
    reason = _("{call} is off by one, either in this comparison or in a value that reaches it.")
    plain = Diagnosis("level_off", reason.format(call=scene.text))
    return with_faulty_condition(scene, plain)


def with_base_case(scene: Scene, found: Diagnosis) -> Diagnosis:
    """Say that the base case is right, if it is, and the mistake shows one level above it."""
    bench = scene.bench
    if found.code in ("level_off", "nothing_drawn") or depth_of(scene.case, bench.expected) != 2:
        return found
    # Where no case checks the turtle's end, a base case can pass and still be the one that strays.
    if found.code == "not_restored" and not scene.case.rules.end:
        return found
    earlier = bench.exercise.cases[: bench.exercise.cases.index(scene.case)]
    own = (c for c in earlier if c.call.function == scene.call.function)
    bases = [c for c in own if not (c.hidden or c.bonus) and depth_of(c, bench.expected) == 1]
    goal = bench.expected(bases[0].call) if bases else None
    # A base case that draws nothing is also passed by one that stops too soon.
    if goal is None or (goal.drawing.is_empty and found.code in ("missing_part", "different")):
        return found
    fact = _("Your base case is right: {call} passes.")
    fact = fact.format(call=call_text(bases[0].call, scene.code.file))
    return found._replace(details=(*found.details, fact))


def neighbours(exercise: Exercise, case: Case, expected: Expected) -> Iterator[tuple[int, Call]]:
    """Yield calls that may draw one level fewer (-1) or one more (1) than `case`."""
    call, goal = case.call, expected(case.call)
    counters, limits = _deciding_arguments(exercise, call.function, expected)
    ratios = [arg for arg in call.args if isinstance(arg, float) and 0 < arg < 1]
    for step in (-1, 1) if goal and size_of(goal.drawing) <= LARGEST_DEEPENED else (-1,):
        for at, value in enumerate(call.args):
            if at in counters and _is_count(value) and value + step >= 0:
                yield step, _changed(call, at, value + step)
            elif at in limits and type(value) in (int, float):
                for ratio in ratios[:2] or (1 / 2, 1 / 3):
                    yield step, _changed(call, at, float(f"{value * ratio**step:.6g}"))
        typed = call.stdin.strip()
        if typed.isdecimal() and len(typed) < 3 and int(typed) + step >= 0:
            yield step, call._replace(stdin=f"{int(typed) + step}\n")


def _matching_neighbour(scene: Scene) -> tuple[int, Call] | None:
    expected = scene.bench.expected
    for step, call in neighbours(scene.bench.exercise, scene.case, expected):
        other = expected(call)
        if other and scene.compared(scene.actual.drawing, other.drawing).matches:
            depths = [depth_of(scene.case._replace(call=c), expected) for c in (scene.call, call)]
            if depths[1] == depths[0] + step:
                return step, call
    return None


def _level_off(scene: Scene, step: int, other: Call) -> Diagnosis:
    if step < 0:
        reason = _("{call} stopped one level too early.")
        question = _("Does your base case stop a call that should still draw?")
    else:
        reason = _("{call} went one level too deep.")
        question = _("Does a call still draw when it should already have stopped?")
    fact = _("Your drawing is the right one for {call}.")
    fact = fact.format(call=call_text(other, scene.code.file))
    details = (_("It drew nothing."),) if scene.actual.drawing.is_empty else (fact,)
    plain = Diagnosis("level_off", reason.format(call=scene.text), details, question)
    found = with_faulty_condition(scene, plain)
    return found or (with_faulty_count(scene, plain) if step < 0 else None) or plain


def _deciding_arguments(
    exercise: Exercise, function: str, expected: Expected
) -> tuple[list[int], list[int]]:
    """Find which arguments count the levels or, if none does, which only say where to stop."""
    cases = [c for c in exercise.cases if c.call.function == function and not c.hidden]
    deep = (case for case in cases if depth_of(case, expected) >= PROBE_DEPTH)
    probe = next(deep, cases[-1] if cases else None)
    goal = probe and expected(probe.call)
    if probe is None or goal is None:
        return [], []
    call, depth = probe.call, depth_of(probe, expected)

    def counts(at: int, value: Any) -> bool:
        if not _is_count(value):
            return False
        step = -1 if value else 1
        other = probe._replace(call=_changed(call, at, value + step))
        return depth_of(other, expected) == depth + step

    def only_stops(at: int, value: Any) -> bool:
        if type(value) not in (int, float) or not value:
            return False
        nudged = (expected(_changed(call, at, value * factor)) for factor in (0.9999, 1.0001))
        return any(other and other.drawing == goal.drawing for other in nudged)

    counters = [at for at, value in enumerate(call.args) if counts(at, value)]
    return counters, [at for at, v in enumerate(call.args) if not counters and only_stops(at, v)]


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value <= HIGHEST_LEVEL


def _changed(call: Call, at: int, value: float) -> Call:
    tidy = int(value) if value == int(value) else value
    return call._replace(args=(*call.args[:at], tidy, *call.args[at + 1 :]))
