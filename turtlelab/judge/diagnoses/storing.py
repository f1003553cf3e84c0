"""The solution's calls that diagnoses ask for, so that a kit can hold their outcomes."""

from __future__ import annotations

from turtlelab.course.model import Exercise
from turtlelab.judge.diagnoses.levels import Expected, neighbours
from turtlelab.judge.diagnoses.restoring import MOST_QUESTIONS, as_call
from turtlelab.judge.diagnoses.scene import MOST_ITEMS, size_of
from turtlelab.judge.recursion import depth_of
from turtlelab.run.data import Call, Outcome

LARGEST_TRACED = 300  # lines and fills; a mistake in where a call ends shows well before that


def extra_calls(exercise: Exercise, expected: Expected) -> list[Call]:
    """Ask what the diagnoses would ask, and note each call that has an answer."""
    cases = [case for case in exercise.cases if not case.hidden]
    goals = [(case, goal) for case in cases if (goal := expected(case.call))]
    if all(goal.drawing.is_empty for _case, goal in goals):
        return []
    asked: dict[str, Call] = {}

    def noting(call: Call) -> Outcome | None:
        outcome = expected(call)
        if outcome and size_of(outcome.drawing) <= MOST_ITEMS * 3:
            asked[call.key] = call
        return outcome

    for case, goal in goals:
        depth_of(case, noting)
        for _step, call in neighbours(exercise, case, noting):
            if noting(call):
                depth_of(case._replace(call=call), noting)
        if size_of(goal.drawing) <= LARGEST_TRACED:
            for call in _inner_calls(exercise, expected(case.call._replace(watch="trace"))):
                noting(call)
    stored_anyway = {case.call.key for case in exercise.cases}
    return [call for key, call in asked.items() if key not in stored_anyway]


def _inner_calls(exercise: Exercise, outcome: Outcome | None) -> list[Call]:
    traced = outcome.trace.calls[1:] if outcome and outcome.trace else ()
    calls = (as_call(call) for call in traced if call.function in exercise.functions)
    return list({call.key: call for call in calls if call}.values())[:MOST_QUESTIONS]
