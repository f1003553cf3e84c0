"""Learn recursion by drawing. `docs/reference.md` lists the public names."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turtlelab.drawing.json_form import load
    from turtlelab.drawing.model import Drawing
    from turtlelab.geometry import compare
    from turtlelab.run_button import check
    from turtlelab.testing import assert_same_drawing
    from turtlelab.turtles.interface import Turtle
    from turtlelab.turtles.live import show
    from turtlelab.turtles.recording import record

__version__ = "1.0.0"
__all__ = ["Drawing", "Turtle", "assert_same_drawing", "check", "compare", "load", "record", "show"]

# Start-up is most of a check's time, so each name is imported on first use.
_HOMES = {
    "Drawing": "drawing.model",
    "Turtle": "turtles.interface",
    "assert_same_drawing": "testing",
    "check": "run_button",
    "compare": "geometry",
    "load": "drawing.json_form",
    "record": "turtles.recording",
    "show": "turtles.live",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'turtlelab' has no attribute {name!r}")
    return getattr(__import__(f"turtlelab.{_HOMES[name]}", fromlist=[name]), name)


def __dir__() -> list[str]:
    return __all__
