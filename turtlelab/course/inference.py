"""What counts when an author has said nothing: whatever the solution takes the trouble to do."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from turtlelab.course.model import Case, Rules
from turtlelab.drawing.model import BLACK, WHITE, Dot, Drawing, Fill, PenRun, Text
from turtlelab.geometry import difference
from turtlelab.run.data import Call, Outcome

CIRCLE_TOLERANCE = 1.0


def infer_rules(runs: Sequence[tuple[Call, Outcome]]) -> Rules:
    """Return rules for a solution that made these calls, which must include stamps."""
    drawings = [outcome.drawing for _, outcome in runs]
    draws = not all(drawing.is_empty for drawing in drawings)
    returns = any(outcome.value is not None for _, outcome in runs)
    changes = any(call.args != outcome.args for call, outcome in runs)
    return Rules(
        fills=any(drawing.fills for drawing in drawings),
        dots=any(drawing.dots for drawing in drawings),
        text=any(drawing.texts for drawing in drawings),
        stamps=True,
        color=any(_has_color(call, outcome.drawing) for call, outcome in runs),
        width=any(pen.width != 1 for drawing in drawings for pen in drawing.pens),
        value=returns,
        arguments=changes,
        output=not (draws or returns or changes),
    )


def _has_color(call: Call, drawing: Drawing) -> bool:
    """A function's background comes from the top of its file, whose pen colour is reset."""
    items: tuple[PenRun | Fill | Dot | Text, ...]
    items = (*drawing.pens, *drawing.fills, *drawing.dots, *drawing.texts)
    has_background = not call.function and drawing.background != WHITE
    return has_background or any(item.color != BLACK for item in items)


def steady_rules(rules: Rules, runs: Sequence[tuple[Outcome, Outcome]]) -> Rules | None:
    """Stop counting a colour or width that is left to chance. Return None if more than that is.

    `runs` are pairs of outcomes of one call, with different random numbers.
    """
    plain = {"color": False, "width": False}
    for relaxed in ({}, {"color": False}, {"width": False}, plain):
        case = Case("", Call(), rules._replace(**relaxed))
        if all(agree(case, first, second) for first, second in runs):
            return case.rules
    return None


def agree(case: Case, first: Outcome, second: Outcome) -> bool:
    """Return whether two runs of a solution agree on the ink, value and text that count."""
    if first == second:
        return True
    same_background = not case.rules.color or first.drawing.background == second.drawing.background
    same_output = not case.rules.output or first.output == second.output
    if not (same_background and same_output) or (case.rules.value and first.value != second.value):
        return False
    return difference(first.drawing, second.drawing, case.aspects).matches


def infer_tolerance(source: str) -> float | None:
    """A circle is a polygon, and one that starts elsewhere has its corners up to 0.7 steps off."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    names = {getattr(call.func, "attr", None) or getattr(call.func, "id", None) for call in calls}
    return CIRCLE_TOLERANCE if "circle" in names else None
