"""Going through a drawing in the order of painting, a bounded piece at a time."""

from __future__ import annotations

from array import array
from bisect import bisect_right
from collections.abc import Iterator

from turtlelab.drawing.model import Drawing, Layer


def pen_spans(
    drawing: Drawing, layer: Layer, longest: int = 10_000
) -> Iterator[tuple[array[float], str, float]]:
    """Yield `(coords, color, width)` for runs of at most `longest` segments that share a pen."""
    pens, firsts = drawing.pens, drawing.pens.firsts
    first, stop = layer.first, layer.first + layer.size
    following = bisect_right(firsts, first)
    while first < stop:
        while following < len(firsts) and firsts[following] <= first:
            following += 1
        last = min(stop, first + longest, firsts[following] if following < len(firsts) else stop)
        color, width = pens.colors[following - 1], pens.widths[following - 1]
        yield drawing.coords[4 * first : 4 * last], color, width
        first = last


def as_one_line(coords: array[float]) -> array[float] | None:
    """Return the corners, if there are many segments and each starts where the last one ends."""
    if len(coords) < 32:
        return None
    corners = coords[: len(coords) // 2 + 2]  # The first start, and room for the ends.
    for axis in (0, 1):
        ends = corners[2 + axis :: 2] = coords[2 + axis :: 4]
        if coords[4 + axis :: 4].tobytes() != ends[:-1].tobytes():  # Bytes compare far faster.
            return None
    return corners


def item_count(drawing: Drawing) -> int:
    return sum(layer.size for layer in drawing.order)


def stages(drawing: Drawing, most: int) -> Iterator[list[Layer]]:
    """Split the painting into at most `most` stages of equally many items, for an animation."""
    room = per_stage = -(-item_count(drawing) // most)
    stage: list[Layer] = []
    for kind, first, size in drawing.order:
        while size:
            taken = min(size, room)
            stage.append(Layer(kind, first, taken))
            first, size, room = first + taken, size - taken, room - taken
            if not room:
                yield stage
                stage, room = [], per_stage
    if stage:
        yield stage
