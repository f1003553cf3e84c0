"""No ink, too much, too little, or simply other ink."""

from __future__ import annotations

from cmath import phase, rect
from collections import Counter
from math import radians

from turtlelab.drawing.model import KINDS, Drawing
from turtlelab.geometry import has_ink
from turtlelab.judge.diagnoses.scene import MOST_ITEMS, Scene, size_of
from turtlelab.judge.diagnoses.strokes import line_lengths, same_spot, spot
from turtlelab.judge.diagnoses.wording import even_lines, item_text, side_by_side, traced_text
from turtlelab.judge.result import Diagnosis
from turtlelab.judge.untouched import untouched
from turtlelab.language import _
from turtlelab.run.data import Place, Trace

RUNAWAY = 20  # times as many lines as the goal has


def out_of_bounds(scene: Scene) -> Diagnosis | None:
    refused = scene.difference.refused
    if refused == "not_finite":
        reason = _("{call} sent the turtle further than any number can say.")
        question = _("Does a length grow where it should shrink?")
        return Diagnosis("different", reason.format(call=scene.text), (), question)
    if refused:
        reason = _("{call} drew so many tangled lines that they cannot be compared.")
        question = _("Does your code draw far more than the task asks for?")
        return Diagnosis("over_limit", reason.format(call=scene.text), (), question)
    return None


def far_too_much(scene: Scene) -> Diagnosis | None:
    """Finding every stray piece of a runaway drawing takes seconds, and teaches nothing."""
    drawn, needed = size_of(scene.actual.drawing), size_of(scene.expected.drawing)
    if drawn < max(2 * MOST_ITEMS, RUNAWAY * needed):
        return None
    reason = _("{call} drew a different figure, with far more lines than it needs.")
    return Diagnosis(
        "different" if needed else "stray_lines",
        reason.format(call=scene.text),
        side_by_side(str(needed), str(drawn)),
        _("Does a loop or a recursion go on for longer than it should?"),
    )


def nothing_drawn(scene: Scene) -> Diagnosis | None:
    drawing, goal = scene.actual.drawing, scene.expected.drawing
    reason = _("{call} drew nothing that can be seen.")
    if scene.shape.fills and not scene.shape.outlines and goal.fills and not drawing.fills:
        reason = _("{call} filled nothing.")
        question = _("Does begin_fill() come before each shape, and end_fill() after it?")
    elif has_ink(drawing, scene.shape):
        return None
    elif "#ffffff" in {run.color for run in drawing.pens} | {f.color for f in drawing.fills}:
        question = _("White does not show on white, and rubs out what is under it. Is that it?")
    elif drawing.fills:
        question = _("Does the turtle go all round the shape, between begin_fill() and end_fill()?")
    elif not drawing.coords and scene.trace and _moved(scene.trace):
        question = _("The turtle moved, but left no line. Was the pen up, or the drawing cleared?")
    elif scene.call.function:
        question = _("Does this call reach a line that moves the turtle, or does it stop before?")
    else:
        question = _("Does the program call the function that draws?")
    return Diagnosis("nothing_drawn", reason.format(call=scene.text), (), question)


def stray_lines(scene: Scene) -> Diagnosis | None:
    found = scene.difference
    if found.first_missing or not found.first_extra:
        return None
    kind, number = found.first_extra
    place, caller = line_that_drew(scene, kind, number)
    reason = _("{call} drew the whole figure, and something more.")
    if not has_ink(scene.expected.drawing, scene.shape):
        reason = _("{call} should draw nothing, but drew something.")
        question = _("Does your function test for the base case before it draws?")
    elif _opens_an_inner_call(scene, kind, number):
        question = _("Should that inner call be made at all, and with those arguments?")
    elif kind == "segments":
        question = _("Should the turtle make this move here? If so, should the pen be up?")
    elif place and "end_fill" in place.text:  # which only closes what other lines traced
        question, place = _("Where does the turtle go between begin_fill() and end_fill()?"), None
    else:
        question = _("Should this be drawn at all in this call?")
    details = (_extra_fact(found.extra_ink, kind), *caller)
    return Diagnosis("stray_lines", reason.format(call=scene.text), details, question, place)


def _opens_an_inner_call(scene: Scene, kind: str, number: int) -> bool:
    """Return whether an item is the first that a recursive call draws."""
    trace = scene.trace
    if trace is None or kind != "segments" or trace.made_by[kind][number] < 0:
        return False
    call = trace.calls[trace.steps[trace.made_by[kind][number]].call]
    is_first = number == 0 or trace.made_by[kind][number - 1] < call.first_step
    return (
        is_first
        and call.parent >= 0
        and trace.calls[call.parent].function == call.function
        and not _jumps(scene, trace, number)
    )


def _jumps(scene: Scene, trace: Trace, number: int) -> bool:
    line = scene.actual.drawing.segments[number]
    ahead = rect(1, radians(trace.steps[trace.made_by["segments"][number]].pose[2]))
    return abs(phase((spot(line.end) - spot(line.start)) / ahead)) > 1e-3


def missing_part(scene: Scene) -> Diagnosis | None:
    found = scene.difference
    if found.first_extra or not found.first_missing:
        return None
    reason = _("{call} drew only a part of the figure. What it drew is in the right place.")
    details = (_missing_fact(found.missing_ink, found.first_missing[0]),)
    plain = Diagnosis("missing_part", reason.format(call=scene.text), details)
    if found.first_missing[0] == "fills" and not scene.actual.drawing.fills:
        question = _("Does begin_fill() come before each shape, and end_fill() after it?")
        return plain._replace(question=question)
    question = _("Which call or move should draw what is missing? Is it ever reached?")
    return (
        _pen_was_up(scene, plain)
        or _same_call_twice(scene, plain)
        or plain._replace(question=question)
    )


def different(scene: Scene) -> Diagnosis:
    found, details = scene.difference, list(_line_counts(scene))
    if found.first_extra:
        details.append(_extra_fact(found.extra_ink, found.first_extra[0]))
        if place := line_that_drew(scene, *found.first_extra)[0]:
            # That line may be blameless: all it shows is where the drawings part.
            details.append(
                _("Line {line} of {file} drew it.").format(line=place.line, file=place.file)
            )
    if found.first_missing:
        details.append(_missing_fact(found.missing_ink, found.first_missing[0]))
    reason = _("{call} drew a different figure.").format(call=scene.text)
    question = _("Follow this call by hand. Where does the turtle first leave the figure?")
    return Diagnosis("different", reason, tuple(details), question)


def line_that_drew(scene: Scene, kind: str, number: int) -> tuple[Place | None, tuple[str, ...]]:
    """Return the student's own line behind an item, and a word on the call in which it ran."""
    trace = scene.trace
    if trace is None or trace.made_by[kind][number] < 0:
        return None, ()
    _kind, index, line, _pose = trace.steps[trace.made_by[kind][number]]
    call = trace.calls[index]
    if call.parent >= 0 and call.function not in scene.bench.exercise.functions:
        given = untouched(scene.bench.exercise, scene.code.source)
        while call.function in given and call.parent >= 0:
            index, line, call = call.parent, call.called_from, trace.calls[call.parent]
    fact = _("It was drawn in {call}, called from line {line}.")
    caller = (fact.format(call=traced_text(call), line=call.called_from),)
    return scene.place_of(index, line), caller if call.parent >= 0 else ()


def _line_counts(scene: Scene) -> tuple[str, ...]:
    """Count the lines, where all are of one length and so the counts can be compared."""
    if scene.is_large or scene.expected.drawing.fills:
        return ()
    goal, mine = (line_lengths(each.drawing) for each in (scene.expected, scene.actual))
    if not (goal and mine) or len({*goal, *mine}) != 1 or len(goal) == len(mine):
        return ()
    return side_by_side(even_lines(goal), even_lines(mine))


def _extra_fact(ink: Drawing, kind: str) -> str:
    return _("Should not be there: {item}.").format(item=_first_item(ink, kind))


def _missing_fact(ink: Drawing, kind: str) -> str:
    if sum(len(getattr(ink, each)) for each in KINDS) > 1:
        return _("Missing, among others: {item}.").format(item=_first_item(ink, kind))
    return _("Missing: {item}.").format(item=_first_item(ink, kind))


def _first_item(ink: Drawing, kind: str) -> str:
    return item_text(getattr(ink, kind)[0])


def _moved(trace: Trace) -> bool:
    return any(not same_spot(spot(step.pose), spot(trace.steps[0].pose)) for step in trace.steps)


def _pen_was_up(scene: Scene, plain: Diagnosis) -> Diagnosis | None:
    trace, missing = scene.trace, scene.difference.missing
    if trace is None or not missing:
        return None
    ends, drew = (spot(missing[0].start), spot(missing[0].end)), set(trace.made_by["segments"])
    for index, step in enumerate(trace.steps[1:], 1):
        move = spot(trace.steps[index - 1].pose), spot(step.pose)
        is_that_line = any(all(map(same_spot, move, way)) for way in (ends, ends[::-1]))
        if step.kind == "line" and index not in drew and is_that_line:
            question = _("Line {line} moves the turtle along it, and leaves no ink. Is the pen up?")
            return plain._replace(question=question.format(line=step.line))
    return None


def _same_call_twice(scene: Scene, plain: Diagnosis) -> Diagnosis | None:
    """Two calls in a row that are alike are a pasted line that was never edited."""
    calls = [call for call in scene.trace.calls if call.parent == 0] if scene.trace else []
    calls = [call for call in calls if call.function in scene.bench.exercise.functions]
    texts = Counter(traced_text(call) for call in calls)
    twins = [call for call in calls if texts[traced_text(call)] > 1]
    if len(twins) != 2 or len(calls) < 3 or twins[0].called_from == twins[1].called_from:
        return None
    question = _("Lines {first} and {second} both call {call}. Should one of them differ?")
    first, second = (call.called_from for call in twins)
    return plain._replace(
        question=question.format(first=first, second=second, call=traced_text(twins[0]))
    )
