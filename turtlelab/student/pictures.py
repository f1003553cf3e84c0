"""Pictures of outcomes and failures, and where a student's folder keeps them."""

from __future__ import annotations

import contextlib
import os

from turtlelab.course.calls import describe
from turtlelab.drawing.grids import draw_grid, is_grid
from turtlelab.drawing.model import Drawing
from turtlelab.errors import UnusableInput
from turtlelab.geometry import Aspects, difference
from turtlelab.judge.result import Failure, Result
from turtlelab.run.data import LIMIT_KINDS, Outcome
from turtlelab.student.own_files import own_path, write_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turtlelab.drawing.comparison import Comparison

# Shown of a call that was stopped. All 200,000 take many seconds to compare and to paint.
MOST_RUNAWAY_SEGMENTS = 10_000


def picture_of(outcome: Outcome, *, whole: bool = False) -> Drawing:
    """Return what a call drew or, if nothing, the grid that it returned, opened or changed.

    Of a call that was stopped at a limit, return only the beginning, unless it is wanted `whole`.
    """
    if outcome.problem and outcome.problem.kind in LIMIT_KINDS and outcome.drawing.coords:
        return outcome.drawing if whole else _beginning_of(outcome.drawing)
    if not outcome.drawing.is_empty:
        return outcome.drawing
    if is_grid(outcome.value) and not isinstance(outcome.value[0], tuple):
        return draw_grid(outcome.value)
    for argument in outcome.args:
        if is_grid(argument) and isinstance(argument[0], list):
            return draw_grid(argument, outcome.value if isinstance(outcome.value, set) else None)
    return outcome.drawing


def _beginning_of(drawing: Drawing) -> Drawing:
    most = MOST_RUNAWAY_SEGMENTS
    if len(drawing.segments) <= most:
        return drawing
    order = (
        layer._replace(size=min(layer.size, most - layer.first)) if is_lines else layer
        for layer in drawing.order
        if not (is_lines := layer.kind == "segments") or layer.first < most
    )
    pens = (pen for pen in drawing.pens if pen[0] < most)
    return drawing.replace(coords=drawing.coords[: 4 * most], pens=pens, order=order)


def comparison_of(failure: Failure, program: str) -> Comparison | None:
    """Return goal, yours and the difference, or None where pictures have nothing to show."""
    from turtlelab.drawing.comparison import Comparison

    case, actual, expected, mismatch = failure
    goal, yours = picture_of(expected), picture_of(actual)
    if mismatch.what in ("recursion", "end") or (goal.is_empty and yours.is_empty):
        return None
    aspects = case.aspects if goal is expected.drawing else Aspects()
    ink = mismatch.difference
    if ink is None:
        ink = difference(yours, goal, aspects, origin=case.call.start[:2])
    caption = describe(case.call, program)
    return Comparison(caption, goal, ink.actual, ink.missing_ink, ink.extra_ink)


def save_comparison(result: Result) -> str | None:
    """Save the picture of a failure beside the checked file, and return its path."""
    folder, program = os.path.split(result.file)
    name = os.path.splitext(program)[0]
    suffix = "" if name == result.exercise else f"-{result.exercise}"
    path = own_path(folder, f"{name}{suffix}.svg")
    comparison = result.failure and comparison_of(result.failure, program)
    if not comparison:
        with contextlib.suppress(OSError):
            os.remove(path)  # it would show a mistake that is gone
        return None
    from turtlelab.drawing.comparison import comparison_svg

    try:
        write_own(path, comparison_svg(comparison))
    except UnusableInput:  # a folder that cannot be written to still gets its verdict
        return None
    return path
