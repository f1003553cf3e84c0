"""What is left of each line after later lines, fills and white dots have been painted."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from typing import Any

from turtlelab.geometry.aspects import NOISE, SHORTEST_INK
from turtlelab.geometry.index import ParallelIndex
from turtlelab.geometry.ink import Ink, Lines, Pen
from turtlelab.geometry.strokes import (
    TAG,
    Span,
    Stroke,
    lines_in,
    overlap,
    piece_of,
    remainder,
    stroke_of,
)


def visible_lines(ink: Ink) -> dict[Pen, Lines]:
    pens: list[Pen | None] = []
    for first, stop, color, width in ink.drawing.pen_spans():
        pens += [ink.pen(color, width)] * (stop - first)
    found: dict[Pen, tuple[array[float], list[int]]] = {}
    for stroke, hidden in _hidden_spans(ink, pens):
        pen = pens[stroke[TAG]]
        assert pen is not None
        for span in remainder(stroke[8], hidden, ink.slack):
            if pen not in found:
                found[pen] = array("d"), []
            found[pen][0].extend(piece_of(stroke, span))
            found[pen][1].append(stroke[TAG])
    return {pen: Lines(*lines) for pen, lines in found.items()}


def _hidden_spans(ink: Ink, pens: list[Pen | None]) -> Iterator[tuple[Stroke, list[Span]]]:
    """Yield each stroke of ink with the spans of it that later paint covers."""
    ranks = _prominence(ink, pens)
    strokes = _distinct_strokes(ink, ranks)
    used = {pens[stroke[TAG]] for stroke in strokes}
    # Where one pen alone leaves ink, only white lines can change anything.
    painters = strokes if len(used - {None}) > 1 else [s for s in strokes if not pens[s[TAG]]]
    index = ParallelIndex(painters, ink.slack, ink.work)
    for stroke in strokes:
        pen, rank = pens[stroke[TAG]], ranks[stroke[TAG]]
        if pen is None:
            continue
        hidden = [
            span
            for other in (index.along(stroke) if painters else ())
            if ranks[other[TAG]] > rank
            and pens[other[TAG]] != pen
            and (span := overlap(stroke, other, ink.slack))
        ]
        if ink.has_covers:
            hidden += ink.region.hiding(stroke, ink.ranks["segments"][stroke[TAG]])
        yield stroke, hidden


def _prominence(ink: Ink, pens: list[Pen | None]) -> Sequence[Any]:
    """Return what decides which of two lines shows: the later, but in one colour the wider."""
    order = ink.ranks["segments"]
    if len({pen and pen[0] for pen in set(pens)}) > 1 or not ink.aspects.width:
        return order
    return [(pen and pen[1], rank) for pen, rank in zip(pens, order, strict=True)]


def _distinct_strokes(ink: Ink, ranks: Sequence[Any]) -> list[Stroke]:
    """Return the strokes, keeping only the topmost of those drawn on the very same spot."""
    topmost: dict[frozenset[complex], Stroke] = {}
    big = NOISE * 2.0**52  # Adding it rounds the noise away.
    for number, line in enumerate(lines_in(ink.drawing.coords)):
        stroke = stroke_of(line, number)
        if stroke[8] >= SHORTEST_INK:
            x0, y0, x1, y1 = line
            spot = frozenset((complex(x0 + big, y0 + big), complex(x1 + big, y1 + big)))
            if ranks[topmost.setdefault(spot, stroke)[TAG]] < ranks[number]:
                topmost[spot] = stroke
    return list(topmost.values())
