"""`.turtlelab/`, the one place in a student's folder where we write without being asked."""

from __future__ import annotations

import contextlib
import os

from turtlelab.drawing.files import write_whole


def own_path(folder: str, name: str) -> str:
    return os.path.join(folder, ".turtlelab", name)


def make_room(path: str) -> None:
    with contextlib.suppress(OSError):  # the write that follows reports it
        os.makedirs(os.path.dirname(path), exist_ok=True)


def write_own(path: str, text: str) -> None:
    make_room(path)
    write_whole(path, [text.encode()])
