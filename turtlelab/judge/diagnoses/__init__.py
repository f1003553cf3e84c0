"""Say what the mistake is."""

from __future__ import annotations

from turtlelab.course.calls import describe
from turtlelab.judge.bench import Bench
from turtlelab.judge.result import Diagnosis, Failure
from turtlelab.language import _
from turtlelab.run.data import LIMIT_KINDS, Call, Problem

_CODES = dict.fromkeys(LIMIT_KINDS, "over_limit") | {
    "syntax": "syntax_error",
    "unreadable": "syntax_error",
    "missing_function": "missing_function",
    "wrong_signature": "wrong_signature",
    "recursion": "endless_recursion",
}


def diagnose(bench: Bench, failures: list[Failure]) -> Diagnosis:
    """Explain the first of `failures`; the later ones help to choose between explanations."""
    case, actual, _expected, mismatch = failures[0]
    call = describe(case.call, bench.exercise.file_name)
    if mismatch.what == "not_started":
        return Diagnosis("not_started", _("{call} is not written yet.").format(call=call))
    if mismatch.what == "recursion":
        return Diagnosis("not_recursive", _("{call} is not recursive.").format(call=call))
    if actual.problem:
        return explain_problem(actual.problem, case.call, bench.exercise.file_name)
    return Diagnosis("different", _("{call} is not right yet.").format(call=call))


def explain_problem(problem: Problem, call: Call, program: str) -> Diagnosis:
    """Put a problem in plain words, with no further runs. `program` is the file's name."""
    reason = _("{call} stopped: {error}").format(
        call=describe(call, program), error=f"{problem.error or problem.kind} {problem.message}"
    )
    return Diagnosis(_CODES.get(problem.kind, "crash"), reason, place=problem.place)


def hidden_case_failed() -> Diagnosis:
    return Diagnosis(
        "hidden_case",
        _("All the checks that you can see pass, but a hidden one does not."),
        question=_("Does your code follow the rule for other values too, large and small?"),
    )
