"""A second opinion on what a program does, which shares no code with turtlelab.

It moves with the stdlib's navigator, merges lines by exact bookkeeping, and paints fills with
Pillow. It knows only the commands that the solutions use, and needs Tk and Unix.
"""

from __future__ import annotations

import ast
import contextlib
import io
import math
import os
import signal
import tempfile
import turtle
from collections import defaultdict
from typing import Any

from PIL import Image, ImageDraw

SECONDS = 30
Point = tuple[float, float]


class PlainTurtle(turtle.TNavigator):
    def __init__(self) -> None:
        self.lines: list[tuple[Point, Point, str]] = []
        self.fills: list[list[Point]] = []
        self.path: list[Point] | None = None
        self.is_down, self.ink = True, "black"
        super().__init__()

    def _goto(self, end: turtle.Vec2D) -> None:
        if self.is_down:
            self.lines.append((self.pos(), end, self.ink))
        if self.path is not None:
            self.path.append(end)
        self._position = end

    def penup(self) -> None:
        self.is_down = False

    def pendown(self) -> None:
        self.is_down = True

    def pencolor(self, color: str) -> None:
        self.ink = color

    def begin_fill(self) -> None:
        self.path = [self.pos()]

    def end_fill(self) -> None:
        if self.path and len(self.path) > 2:
            self.fills.append(self.path)
        self.path = None


def behaviour(source: str, call: str, files: dict[str, str], *, away: bool) -> dict[str, Any]:
    """Return all that can be seen of one call. The turtle starts at home, or `away` from it."""
    t = PlainTurtle()
    if away:
        t.goto(-13.5, 21)
        t.setheading(131)
        t.lines.clear()
    node = ast.parse(call, mode="eval").body
    assert isinstance(node, ast.Call)
    arguments = [t if isinstance(a, ast.Name) else ast.literal_eval(a) for a in node.args]
    try:
        value, printed, written = _run(source, ast.unparse(node.func), arguments, files)
    except Exception as error:
        return {"error": type(error).__name__}
    return {
        "lines": _merged(t.lines),
        "fills": _painted(t.fills),
        "end": (*map(_snap, t.pos()), _snap((t.heading() + 0.5) % 360)),
        "value": tuple(map(_snap, value)) if isinstance(value, tuple) else value,
        "arguments": [each for each in arguments if each is not t],
        "printed": printed,
        "written": written,
    }


def _run(source: str, name: str, arguments: list[Any], files: dict[str, str]) -> tuple[Any, ...]:
    def too_late(*_signal: object) -> None:
        raise TimeoutError

    names: dict[str, Any] = {"__name__": "mutant"}
    home = os.getcwd()
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as out:
        os.chdir(folder)
        for file_name, text in files.items():
            with open(file_name, "w", encoding="utf-8") as file:
                file.write(text)
        signal.signal(signal.SIGVTALRM, too_late)
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            exec(source, names)
            value = names[name](*arguments)
            written = {each: _digits_of(each) for each in os.listdir() if each not in files}
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            os.chdir(home)
    return value, out.getvalue(), written


def _digits_of(path: str) -> list[str]:
    with open(path, encoding="utf-8") as file:
        return file.read().replace(" ", "").split()


def _snap(number: float) -> int:
    return math.floor(number * 1000 + 0.4137)


def _merged(lines: list[tuple[Point, Point, str]]) -> dict[object, list[list[int]]]:
    """Return, for each straight line and colour, the stretches of it that are inked."""
    stretches = defaultdict(list)
    for (x0, y0), (x1, y1), color in lines:
        if math.dist((x0, y0), (x1, y1)) > 1e-6:
            angle = (math.atan2(y1 - y0, x1 - x0) + 0.01234) % math.pi - 0.01234
            dx, dy = math.cos(angle), math.sin(angle)
            ends = sorted((_snap(x0 * dx + y0 * dy), _snap(x1 * dx + y1 * dy)))
            stretches[_snap(angle), _snap(y0 * dx - x0 * dy), color].append(ends)
    merged: dict[object, list[list[int]]] = {}
    for line, pieces in stretches.items():
        runs = merged[line] = []
        for start, end in sorted(pieces):
            if runs and start <= runs[-1][1] + 1:
                runs[-1][1] = max(runs[-1][1], end)
            else:
                runs.append([start, end])
    return merged


def _painted(fills: list[list[Point]]) -> bytes:
    image = Image.new("1", (3000, 3000) if fills else (1, 1))
    for points in fills:
        ImageDraw.Draw(image).polygon([(1500 + 3 * x, 1500 - 3 * y) for x, y in points], fill=1)
    return image.tobytes()
