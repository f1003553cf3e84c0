"""What `getcanvas()` returns: enough of a Tk widget for a program to carry on."""

from __future__ import annotations

from typing import Any

from turtlelab.turtles.active import Active

MONITOR = (1920, 1080)


class ScrolledCanvas:
    """Knows its size and writes PostScript. Any other method or part does nothing."""

    def __init__(self, *args: Any, **options: Any) -> None: ...

    def postscript(self, cnf: dict[str, Any] | None = None, **options: Any) -> str:
        from turtlelab.turtles.postscript import save, to_postscript

        path = ((cnf or {}) | options).get("file")
        if not path:
            return to_postscript(Active.canvas.drawing())
        save(Active.canvas.drawing(), path, overwrite=True, any_ending=True)
        return ""

    def winfo_width(self) -> int:
        return Active.canvas.window[0]

    def winfo_height(self) -> int:
        return Active.canvas.window[1]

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
