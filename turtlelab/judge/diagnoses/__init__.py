"""Say what the mistake is. See `docs/diagnoses.md`.

Most checks need few of the modules here, so each is imported only when its turn comes.
"""

from __future__ import annotations

from collections.abc import Callable

from turtlelab.course.model import Exercise
from turtlelab.judge.bench import Bench
from turtlelab.judge.diagnoses.code import Code
from turtlelab.judge.diagnoses.scene import Scene, guarded
from turtlelab.judge.diagnoses.wording import call_text
from turtlelab.judge.result import Diagnosis, Failure
from turtlelab.language import _
from turtlelab.run.data import Call, Outcome, Problem


def diagnose(bench: Bench, failures: list[Failure]) -> Diagnosis:
    """Explain the first of `failures`; the later ones help to choose between explanations."""
    scene = Scene(bench, failures, Code(bench.file, bench.source))
    return guarded(_explain, scene) or Diagnosis(
        "different", _("{call} is not right yet.").format(call=scene.text)
    )


def explain_problem(problem: Problem, call: Call, program: str) -> Diagnosis:
    """Put a problem in plain words, with no further runs. `program` is the file's name."""
    from turtlelab.judge.diagnoses.problems import explain

    return guarded(lambda code: explain(problem, call, program, code), Code(program, "")) or (
        Diagnosis(
            "crash",
            _("{call} stopped with an error.").format(call=call_text(call, program)),
            (f"{problem.error} {problem.message}",),
            place=problem.place,
        )
    )


def hidden_case_failed() -> Diagnosis:
    return Diagnosis(
        "hidden_case",
        _("All the checks that you can see pass, but a hidden one does not."),
        question=_("Does your code follow the rule for other values too, large and small?"),
    )


def calls_worth_storing(
    exercise: Exercise, expected: Callable[[Call], Outcome | None]
) -> list[Call]:
    """Return the solution's calls, beyond the visible cases, that diagnoses may ask for."""
    from turtlelab.judge.diagnoses.storing import extra_calls

    return extra_calls(exercise, expected)


def _explain(scene: Scene) -> Diagnosis | None:
    what = scene.failure.mismatch.what
    if what == "not_started":
        return _not_started(scene)
    if what == "recursion":
        return _not_recursive(scene)
    if what == "problem":
        return _problem(scene)
    if what in ("ink", "end", "background"):
        from turtlelab.judge.diagnoses.drawings import explain_drawing

        return explain_drawing(scene)
    if what in ("value", "arguments"):
        from turtlelab.judge.diagnoses.values import explain_value

        return explain_value(scene)
    from turtlelab.judge.diagnoses.texts import explain_text

    return explain_text(scene)


def _not_started(scene: Scene) -> Diagnosis:
    reason = _("{name} is still as it was handed out.")
    return Diagnosis(
        "not_started",
        reason.format(name=scene.call.function or scene.code.file),
        question=_("Start at the TODO. If you have written something, did you save the file?"),
    )


def _not_recursive(scene: Scene) -> Diagnosis:
    return Diagnosis(
        "not_recursive",
        _("{call} gives the right result, but not by recursion.").format(call=scene.text),
        (_("The task asks for a function that does its work by calling itself."),),
        _("Which parts of the result are smaller copies of the whole? Could a call make each?"),
    )


def _problem(scene: Scene) -> Diagnosis | None:
    from turtlelab.judge.diagnoses.problems import explain

    problem = scene.actual.problem
    assert problem
    plain = explain(problem, scene.call, scene.code.file, scene.code)
    if problem.kind != "recursion":
        return plain
    from turtlelab.judge.diagnoses.endless import with_first_calls

    return guarded(lambda same: with_first_calls(same, plain), scene) or plain
