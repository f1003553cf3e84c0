"""What `getcanvas()` returns: enough of a Tk widget for a program to carry on."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from turtlelab.turtles.canvas import Canvas

MONITOR = (1920, 1080)


class ScrolledCanvas:
    """Knows its size and writes PostScript. Any other method or part does nothing."""

    def __init__(self, master: Any = None, *size: Any, **options: Any) -> None:
        self._canvas: Canvas = master

    def postscript(self, cnf: dict[str, Any] | None = None, **options: Any) -> str:
        from turtlelab.turtles.postscript import save, to_postscript

        path = ((cnf or {}) | options).get("file")
        if not path:
            return to_postscript(self._canvas.drawing())
        save(self._canvas.drawing(), path, overwrite=True, any_ending=True)
        return ""

    def winfo_width(self) -> int:
        return self._canvas.window[0]

    def winfo_height(self) -> int:
        return self._canvas.window[1]

    def winfo_screenwidth(self) -> int:
        return MONITOR[0]

    def winfo_screenheight(self) -> int:
        return MONITOR[1]

    def __getattr__(self, name: str) -> ScrolledCanvas:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **options: Any) -> ScrolledCanvas:
        return self
