"""Proof by experiment: run the student's file with one likely slip put right.

The edited text goes only to the student's own process, and is never saved or shown.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from turtlelab.course.model import Case
from turtlelab.judge.diagnoses.code import called_name, conditions
from turtlelab.judge.diagnoses.scene import Scene, size_of
from turtlelab.judge.matching import mismatch
from turtlelab.judge.result import Diagnosis
from turtlelab.language import _
from turtlelab.run.data import LIMIT_KINDS

MOST_TRIALS = 6
MOST_WITNESSES = 8
LARGEST_WITNESS = 100  # lines and fills
LONGEST_SOURCE = 30_000  # characters
_OFF_BY_ONE = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}


class Edit(NamedTuple):
    node: ast.expr | ast.stmt
    text: str
    subject: str = ""  # what a message calls the slip


def rounding(scene: Scene) -> Diagnosis | None:
    """The case passes without a `//`, `int()` or `round()`."""
    edits = list(_without_rounding(scene.code.reachable(scene.call.function)))
    if scene.failure.mismatch.what != "value":
        edits = [edit for edit in edits if not _is_too_fine_to_see(edit.node)]
    repair = _first_that_works(scene, [[edit] for edit in edits] + [edits] * (len(edits) > 1))
    if repair is None:
        return None
    reason = _("{call} is off because a number is rounded.").format(call=scene.text)
    fact = _("{rounding} drops the fraction, and without that this call comes out right.")
    if repair[0].subject in ("round()", "ceil()"):
        fact = _("{rounding} changes the number, and without that this call comes out right.")
    question = _("Can you keep the exact number?")
    if repair[0].subject == "//":
        question = _("Did you mean /, which keeps the fraction?")
    details = (fact.format(rounding=repair[0].subject),)
    if len(repair) > 1:
        details = (_("Numbers are rounded in several places. Without that, this call is right."),)
    return Diagnosis("rounding", reason, details, question, scene.code.place(repair[0].node.lineno))


def degrees_for_radians(scene: Scene) -> Diagnosis | None:
    """The case passes once the angles given to cos, sin and tan are converted."""
    edits = [
        Edit(node.args[0], f"({ast.unparse(node.args[0])}) * 0.017453292519943295", name)
        for node in scene.code.reachable(scene.call.function)
        if (name := called_name(node)) in ("cos", "sin", "tan")
        if isinstance(node, ast.Call) and node.args
        if not any(word in ast.unparse(node) for word in ("radians", "pi"))
    ]
    if not edits or _first_that_works(scene, [edits]) is None:
        return None
    return Diagnosis(
        "wrong_angle",
        _("{call} draws its lines in the wrong directions.").format(call=scene.text),
        (
            _("math.{function} is given degrees, but counts in radians.").format(
                function=edits[0].subject
            ),
        ),
        _("Can you convert each angle with math.radians() first?"),
        scene.code.place(edits[0].node.lineno),
    )


def with_forgotten_brackets(scene: Scene, found: Diagnosis) -> Diagnosis | None:
    """Name a command that is never called, such as `t.penup`, if calling it is the cure."""
    edits = [
        Edit(node, f"{ast.unparse(node)}()", ast.unparse(node))
        for node in scene.code.reachable(scene.call.function)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Attribute | ast.Name)
    ]
    if not edits or _first_that_works(scene, [edits]) is None:
        return None
    question = _("Without brackets, {command} does nothing. Did you mean {command}()?")
    return found._replace(
        question=question.format(command=edits[0].subject),
        place=scene.code.place(edits[0].node.lineno),
    )


def with_forgotten_argument(scene: Scene, found: Diagnosis) -> Diagnosis | None:
    """Name the call that leaves a parameter at its default, if passing it on is the cure."""
    repair = _first_that_works(scene, _passing_on(scene), thorough=True)
    if repair is None:
        return None
    fact = _("This call does not pass {name} on, so the inner call uses the default value.")
    return found._replace(
        details=(*found.details, fact.format(name=repair[0].subject)),
        question=_("Should it pass {name} too?").format(name=repair[0].subject),
        place=scene.code.place(repair[0].node.lineno),
    )


def with_faulty_condition(scene: Scene, found: Diagnosis) -> Diagnosis | None:
    """Name the comparison that is off by one, if there is one."""
    repair = _first_that_works(scene, ([edit] for edit in _nudged_conditions(scene)), thorough=True)
    if repair is None:
        return None
    question = _("For which values is {condition} true? Are those just the ones that you mean?")
    return found._replace(
        question=question.format(condition=repair[0].subject),
        place=scene.code.place(repair[0].node.lineno),
    )


def with_faulty_count(scene: Scene, found: Diagnosis) -> Diagnosis | None:
    """Name the call that takes one too many off the level, if there is one."""
    repair = _first_that_works(scene, _raised_counts(scene), thorough=True)
    if repair is None:
        return None
    return found._replace(
        question=_("Does this call pass the right {name}?").format(name=repair[0].subject),
        place=scene.code.place(repair[0].node.lineno),
    )


def _raised_counts(scene: Scene) -> Iterator[list[Edit]]:
    """Yield, for each function, the edits that add 1 to its arguments such as `level - 1`."""
    for caller in scene.code.reachable(scene.call.function):
        if not isinstance(caller, ast.FunctionDef):
            continue
        edits = [
            Edit(argument, f"{found[0]} + 1", found[1])
            for node in ast.walk(caller)
            if isinstance(node, ast.Call) and scene.code.function(called_name(node))
            for argument in node.args
            if (found := re.fullmatch(r"(\w+) - ([12])", ast.unparse(argument)))
            if found[2] != "1" or called_name(node) != caller.name  # recursion needs its step
        ]
        if edits:
            yield sorted(edits, key=lambda edit: edit.node.lineno)


def _without_rounding(nodes: Iterable[ast.AST]) -> Iterator[Edit]:
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv):
            yield Edit(node, f"({ast.unparse(ast.BinOp(node.left, ast.Div(), node.right))})", "//")
        elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.FloorDiv):
            yield Edit(node, f"{ast.unparse(node.target)} /= {ast.unparse(node.value)}", "//")
        elif isinstance(node, ast.Call) and node.args:
            name = called_name(node)
            if name in ("int", "round", "floor", "ceil", "trunc"):
                yield Edit(node, f"({ast.unparse(node.args[0])})", f"{name}()")


def _is_too_fine_to_see(node: ast.AST) -> bool:
    """`round(x, 6)` makes places comparable; taking it out could help only by luck."""
    digits = node.args[1:] if isinstance(node, ast.Call) else []
    return any(getattr(each, "value", 0) not in (0, 1, 2) for each in digits)


def _passing_on(scene: Scene) -> Iterator[list[Edit]]:
    """Yield, for each parameter with a default, the edits that pass it wherever it is left out."""
    by_name: dict[str, list[Edit]] = {}
    for caller in scene.code.reachable(scene.call.function):
        if not isinstance(caller, ast.FunctionDef):
            continue
        known = {parameter.arg for parameter in caller.args.args}
        for node in ast.walk(caller):
            if not (
                isinstance(node, ast.Call) and (callee := scene.code.function(called_name(node)))
            ):
                continue
            named = {word.arg for word in node.keywords}
            for name in (parameter.arg for parameter in callee.args.args[len(node.args) :]):
                if name in known - named:
                    keywords = [*node.keywords, ast.keyword(name, ast.Name(name))]
                    text = ast.unparse(ast.Call(node.func, node.args, keywords))
                    by_name.setdefault(name, []).append(Edit(node, text, name))
    for edits in by_name.values():
        yield sorted(edits, key=lambda edit: edit.node.lineno)


def _nudged_conditions(scene: Scene) -> Iterator[Edit]:
    nodes = scene.code.reachable(scene.call.function)
    tests = (test for f in nodes if isinstance(f, ast.FunctionDef) for test in conditions(f))
    for node in (node for test in tests for node in ast.walk(test)):
        if not isinstance(node, ast.Compare) or len(node.ops) > 1:
            continue
        written, right = ast.unparse(node), node.comparators[0]
        if other := _OFF_BY_ONE.get(type(node.ops[0])):
            yield Edit(node, ast.unparse(ast.Compare(node.left, [other()], [right])), written)
        if isinstance(right, ast.Constant) and isinstance(right.value, int):
            yield from (Edit(right, f"({right.value + step})", written) for step in (-1, 1))
        elif isinstance(right, ast.UnaryOp):
            yield Edit(right, "0", written)


def _first_that_works(
    scene: Scene, repairs: Iterable[list[Edit]], *, thorough: bool = False
) -> list[Edit] | None:
    """Return the first repair with which the case passes; if `thorough`, its small fellows too."""
    if scene.is_large or len(scene.code.source) > LONGEST_SOURCE:
        return None
    for _trial, repair in zip(range(MOST_TRIALS), repairs, strict=False):
        source = _edited(scene.code.lines, repair)
        for case in [scene.case, *(_witnesses(scene) if thorough else ())]:
            outcome = scene.bench.run(case.call._replace(source=source))
            if outcome.problem and outcome.problem.kind in LIMIT_KINDS:
                return None  # one slow experiment is enough
            expected = scene.bench.expected(case.call)
            if expected is None or mismatch(case, outcome, expected):
                break
        else:
            return repair
    return None


def _witnesses(scene: Scene) -> list[Case]:
    """Return other small cases, so that a repair cannot pass by luck, or break what is right."""
    used = {
        node.name
        for node in scene.code.reachable(scene.call.function)
        if isinstance(node, ast.FunctionDef)
    }
    right = used - {failure.case.call.function for failure in scene.failures}
    return [
        case for name in (*sorted(right), scene.call.function) for case in _small_cases(scene, name)
    ]


def _small_cases(scene: Scene, function: str) -> list[Case]:
    cases = [
        case
        for case in scene.bench.exercise.cases
        if case.call.function == function and case is not scene.case
        if case.hidden == scene.case.hidden and not case.bonus
        if (goal := scene.bench.expected(case.call)) and size_of(goal.drawing) <= LARGEST_WITNESS
    ]
    return cases[:MOST_WITNESSES]


def _edited(lines: Sequence[str], edits: Iterable[Edit]) -> str:
    """Apply the edits from the last to the first. Every line keeps its number."""
    encoded = [line.encode() for line in lines]  # columns count bytes
    limit = (len(lines) + 1, 0)
    for node, text, _subject in sorted(edits, key=lambda e: (-e.node.lineno, -e.node.col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        if (last, node.end_col_offset or 0) > limit:  # it holds an edit that is already made
            continue
        limit = (first, node.col_offset)
        if last > first:
            text = f"({text}" + "\n" * (last - first) + ")"
        line = (
            encoded[first][: node.col_offset] + text.encode() + encoded[last][node.end_col_offset :]
        )
        encoded[first : last + 1] = line.split(b"\n")
    return b"\n".join(encoded).decode()
