"""What counts when an author has said nothing: whatever the solution takes the trouble to do."""

from __future__ import annotations

from collections.abc import Sequence

from turtlelab.course.model import Rules
from turtlelab.drawing.model import BLACK, WHITE, Dot, Drawing, Fill, PenRun, Text
from turtlelab.run.data import Call, Outcome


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
        color=any(map(_has_color, drawings)),
        width=any(pen.width != 1 for drawing in drawings for pen in drawing.pens),
        value=returns,
        arguments=changes,
        output=not (draws or returns or changes),
    )


def _has_color(drawing: Drawing) -> bool:
    items: tuple[PenRun | Fill | Dot | Text, ...]
    items = (*drawing.pens, *drawing.fills, *drawing.dots, *drawing.texts)
    return drawing.background != WHITE or any(item.color != BLACK for item in items)
