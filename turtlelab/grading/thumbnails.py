"""Small pictures for the class page, named after their content so that equal ones share a file."""

from __future__ import annotations

import functools
import hashlib
from typing import NamedTuple

from turtlelab.drawing.model import Drawing
from turtlelab.pages.parts import picture

SIZE = 420  # pixels
# Beyond these, a PNG is smaller than an SVG and quicker to show.
MOST_SEGMENTS, MOST_MARKS = 8_000, 2_000
# What is painted of a runaway drawing. A fill or a letter costs far more than a line.
MOST_PAINTED = {"segments": 200_000, "fills": 10_000, "dots": 20_000, "texts": 500}
MOST_LAYERS = 10_000
LONGEST_TEXT = 300


class Thumbnail(NamedTuple):
    name: str
    data: bytes


def thumbnail(drawing: Drawing) -> Thumbnail | None:
    if drawing.is_empty:
        return None
    if drawing.texts:
        texts = (text._replace(text=text.text[:LONGEST_TEXT]) for text in drawing.texts)
        drawing = drawing.replace(texts=texts)
    points = len(drawing.segments) + sum(len(fill.points) for fill in drawing.fills)
    marks = len(drawing.pens) + len(drawing.fills) + len(drawing.dots) + len(drawing.texts)
    return _svg(drawing) if points <= MOST_SEGMENTS and marks <= MOST_MARKS else _png(drawing)


@functools.lru_cache(maxsize=32)  # most of a class draws the same
def _svg(drawing: Drawing) -> Thumbnail:
    inline = picture(drawing, "", SIZE)
    return _named(inline.replace(" ", ' xmlns="http://www.w3.org/2000/svg" ', 1).encode(), "svg")


def _png(drawing: Drawing) -> Thumbnail:
    from turtlelab.drawing.png import to_png

    layers = [
        layer._replace(size=min(layer.size, MOST_PAINTED[layer.kind] - layer.first))
        for layer in drawing.order[:MOST_LAYERS]
        if layer.first < MOST_PAINTED[layer.kind]
    ]
    return _named(to_png(drawing.replace(order=layers), SIZE), "png")


def _named(data: bytes, ending: str) -> Thumbnail:
    return Thumbnail(f"{hashlib.sha256(data).hexdigest()[:16]}.{ending}", data)
