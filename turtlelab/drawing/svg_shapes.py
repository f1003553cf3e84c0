"""A drawing as SVG elements.

Numbers are whole multiples of a fine unit, and steps along a line are differences between them.
That is short to write, and rounding cannot add up along the line.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import chain
from operator import sub
from typing import NamedTuple

from turtlelab.drawing import lettering
from turtlelab.drawing.frame import Frame
from turtlelab.drawing.model import Dot, Drawing, Fill, Text
from turtlelab.drawing.walk import as_one_line, pen_spans

Attributes = dict[str, object]
# What the elements inherit from a group around them.
SHARED: Attributes = {
    "fill": "none",
    "fill-rule": "evenodd",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
}
TEXT_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
TEXT_STYLES = {
    "bold": ("font-weight", "bold"),
    "italic": ("font-style", "italic"),
    "underline": ("text-decoration", "underline"),
    "overstrike": ("text-decoration", "line-through"),
}


class Element(NamedTuple):
    tag: str
    attributes: Attributes
    text: str = ""


def elements(drawing: Drawing, frame: Frame, fineness: int) -> Iterator[Element]:
    """Yield the drawing's elements from the bottom up, in units of 1 / `fineness` pixel."""
    for layer in drawing.order:
        part = slice(layer.first, layer.first + layer.size)
        if layer.kind == "segments":
            for coords, color, width in pen_spans(drawing, layer):
                pen = {"stroke": color, "stroke-width": round(frame.line_width(width) * fineness)}
                yield Element("path", {"d": _path(coords, frame, fineness), **pen})
        elif layer.kind == "fills":
            yield from (_fill(fill, frame, fineness) for fill in drawing.fills[part] if fill.points)
        elif layer.kind == "dots":
            yield from (_dot(dot, frame, fineness) for dot in drawing.dots[part])
        else:
            for text in drawing.texts[part]:
                yield from _text(text, frame, fineness)


def _path(coords: array[float], frame: Frame, fineness: int) -> str:
    if corners := as_one_line(coords):
        return _one_line(*frame.grid(corners, fineness))
    steps = []
    x = y = None
    places = zip(*frame.grid(coords, fineness), strict=True)
    for (x0, y0), (x1, y1) in zip(places, places, strict=True):
        if x0 != x or y0 != y:
            steps.append(f"M{x0},{y0}l{x1 - x0},{y1 - y0}")
        elif x1 != x or y1 != y:
            steps.append(f" {x1 - x0},{y1 - y0}")
        x, y = x1, y1
    return "".join(steps)


def _one_line(xs: list[int], ys: list[int]) -> str:
    numbers = [xs[0], ys[0]] * len(xs)
    numbers[2::2], numbers[3::2] = map(sub, xs[1:], xs), map(sub, ys[1:], ys)
    template = "M%d,%dl%d,%d" + " %d,%d" * (len(xs) - 2)
    return (template % tuple(numbers)).replace(" 0,0", "")


def _fill(fill: Fill, frame: Frame, fineness: int) -> Element:
    ring = array("d", chain(*fill.points, fill.points[0]))
    return Element("path", {"d": _one_line(*frame.grid(ring, fineness)) + "z", "fill": fill.color})


def _dot(dot: Dot, frame: Frame, fineness: int) -> Element:
    place = (*frame.place(dot.center), frame.dot_radius(dot.diameter))
    x, y, radius = (round(number * fineness) for number in place)
    return Element("circle", {"cx": x, "cy": y, "r": radius, "fill": dot.color})


def _text(text: Text, frame: Frame, fineness: int) -> Iterator[Element]:
    x, y = frame.place(text.anchor)
    family = "".join(letter for letter in text.font[0] if letter.isalnum() or letter in " -")
    look: Attributes = {
        "fill": text.color,
        "font-family": f"'{family}',{lettering.generic_family(text)}",
        "font-size": round(lettering.font_pixels(text) * frame.mark_zoom, 2),
        "transform": f"scale({fineness})",  # Browsers cap a font's size, so text is in pixels.
        "xml:space": "preserve",
    }
    look.update(TEXT_STYLES[word] for word in text.font[2].split() if word in TEXT_STYLES)
    for line in lettering.lines(text):
        place = {
            "x": round(x + line.x * frame.mark_zoom, 2),
            "y": round(y - line.y * frame.mark_zoom, 2),
            "text-anchor": TEXT_ANCHORS[line.align],
        }
        yield Element("text", place | look, line.text)
