"""`turtlelab.check(__file__)`: all that a student needs who never opens a terminal."""

from __future__ import annotations

import os
import sys

from turtlelab.shadowing import put_own_folder_last


def check(file: str | os.PathLike[str], *, show: str | None = None) -> bool:
    """Print the verdict on `file`, and return whether it passed.

    With `show`, a call such as `"koch(t, 300, 3)"`, then draw that call in a turtle window, beside
    the goal and the difference if the file failed, and wait until the window is closed.
    """
    path = sys.path[:]
    put_own_folder_last()
    try:
        from turtlelab.student.running import run

        return run(os.fspath(file), show)
    finally:
        sys.path[:] = path
