"""The page of `turtlelab trace`. Its scripts fill in the tree, the drawing, stack and source."""

from __future__ import annotations

from turtlelab.course.calls import describe
from turtlelab.judge.result import Diagnosis
from turtlelab.language import _
from turtlelab.pages import parts
from turtlelab.pages.markup import Content, Markup, data_block, document, join, tag
from turtlelab.pages.trace_data import trace_data, uses_turtle
from turtlelab.run.data import Call, Outcome
from turtlelab.student.call_tree import CallTree
from turtlelab.student.pictures import picture_of

SCRIPTS = ("trace_model.js", "trace_drawing.js", "trace_tree.js", "trace_moment.js", "trace.js")


def trace_page(
    call: Call, program: str, outcome: Outcome, tree: CallTree | None, diagnosis: Diagnosis | None
) -> str:
    """With no `tree`, as after a syntax error, the page only says what went wrong."""
    title = describe(call, program)
    body = tag(
        "main",
        tag("h1", tag("code", title)),
        diagnosis and parts.diagnosis_note(diagnosis),
        _replay(tree, outcome) if tree else None,
        parts.output_block(outcome.output),
    )
    return document(title, body, styles=("parts.css", "trace.css"), script=SCRIPTS if tree else ())


def _replay(tree: CallTree, outcome: Outcome) -> Markup:
    drawing = _drawing(tree, outcome)
    calls = tag("div", tag("div"), id="tree", role="tree", tabindex=0, aria_label=_("Calls"))
    board = [
        drawing,
        _controls(len(tree.trace.steps)),
        _pane("calls", _("Calls"), calls),
        _pane("stack", _("Call stack"), tag("ol", id="stack")),
        _pane("code", tag("code", id="file"), tag("ol", id="source", class_="source", tabindex=0)),
    ]
    pointing = _("Point at a call to light up its lines, or at a line to find its call.")
    keys = _(
        "The left and right arrow keys replay the run. "
        "In the list of calls, up and down choose a call, and Enter folds it."
    )
    tips = keys if tree.drawing.is_empty else [pointing, " ", keys]
    return join(
        tag("p", tree.cut_note(), class_="note") if tree.cut_note() else None,
        tag("noscript", tag("p", _("Turn on JavaScript to see this page."), class_="note")),
        tag("p", id="recipe"),
        tag("div", board, class_="board" if drawing else "board no-drawing"),
        tag("p", tips, class_="muted tips screen-only"),
        data_block("trace-data", trace_data(tree)),
    )


def _drawing(tree: CallTree, outcome: Outcome) -> Markup | None:
    if uses_turtle(tree):
        canvas = tag("canvas", id="drawing", role="img", aria_label=_("Drawing"))
        return _pane("drawing", _("Drawing"), tag("div", canvas, class_="sheet"))
    if (grid := picture_of(outcome)).is_empty:
        return None
    label = _("The grid at the end")
    return _pane("drawing", label, tag("div", parts.picture(grid, label), class_="sheet"))


def _controls(steps: int) -> Markup:
    last = steps - 1
    buttons = [
        tag("button", _("Play"), id="play"),
        tag("button", "\u2190", id="back", aria_label=_("Previous step")),
        tag("button", "\u2192", id="next", aria_label=_("Next step")),
        tag("input", id="slider", type="range", min=0, max=last, value=last, aria_label=_("Step")),
        tag("span", id="count", class_="muted"),
    ]
    moment = [tag("strong", id="event", aria_live="polite"), " ", tag("span", id="turtle")]
    rows = tag("div", buttons, class_="buttons screen-only"), tag("p", moment, class_="moment")
    return tag("div", rows, class_="controls")


def _pane(name: str, heading: Content, content: Content) -> Markup:
    return tag("section", tag("h2", heading), content, class_=f"pane {name}-pane")
