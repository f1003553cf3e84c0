"""Show a drawing in a turtle window or, where there can be none, in a file."""

from __future__ import annotations

from turtlelab.drawing.comparison import Comparison
from turtlelab.drawing.model import Drawing
from turtlelab.language import _
from turtlelab.student.console import say
from turtlelab.student.own_files import make_room
from turtlelab.turtles.replay import Banner, show_drawing
from turtlelab.turtles.window import NoWindow


def display(
    drawing: Drawing,
    title: str,
    fallback: str,
    comparison: Comparison | None = None,
    banner: Banner | None = None,
) -> None:
    """Wait until the window is closed. `fallback` is the file to write when there is no window."""
    try:
        show_drawing(drawing, title, comparison, banner)
    except NoWindow as reason:
        make_room(fallback)
        drawing.save(fallback)
        say(_("The drawing is in {file}").format(file=fallback))
        say(str(reason))
