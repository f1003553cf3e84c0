"""All the ink of one drawing that has no partner in another."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from turtlelab.drawing.model import Dot, Drawing, Fill, Segment, Text
from turtlelab.geometry.ink import Ink
from turtlelab.geometry.lines import lonely_lines
from turtlelab.geometry.merging import merged
from turtlelab.geometry.strokes import Line
from turtlelab.geometry.work import TooComplex


class Surplus(NamedTuple):
    ink: Drawing
    first: tuple[str, int] | None


def surplus(ink: Ink, other: Ink) -> Surplus:
    """Return the ink without a partner: if the work limit is reached, what was found till then."""
    lines: list[tuple[int, Line]] = []
    fills: list[tuple[int, Fill]] = []
    dots: list[tuple[int, Dot]] = []
    texts: list[tuple[int, Text]] = []
    ink.work.renew()
    with suppress(TooComplex):
        lines.extend(lonely_lines(ink, other))
        if ink.dots or ink.texts:
            from turtlelab.geometry.marks import lonely_dots, lonely_texts

            dots.extend(lonely_dots(ink, other))
            texts.extend(lonely_texts(ink, other))
        if ink.has_fills:
            from turtlelab.geometry.fills import lonely_fills
            from turtlelab.geometry.outlines import same_shapes

            fills.extend(() if same_shapes(ink, other) else lonely_fills(ink, other))
    found = {"segments": lines, "fills": fills, "dots": dots, "texts": texts}
    items = [(kind, number) for kind, pieces in found.items() for number, _ in pieces]  # type: ignore[attr-defined]
    drawing = Drawing.of(
        _segments(ink.drawing, lines),
        fills=[fill for _, fill in fills],
        dots=[dot for _, dot in dots],
        texts=[text for _, text in texts],
        background=ink.drawing.background,
        background_set=ink.drawing.background_set,
        scale=ink.drawing.scale,
    )
    return Surplus(drawing, min(items, key=lambda it: ink.ranks[it[0]][it[1]], default=None))


def _segments(drawing: Drawing, lines: list[tuple[int, Line]]) -> list[Segment]:
    """Return the pieces with their pens, merged, and as far as possible as they were drawn."""
    pens: dict[tuple[str, float], list[Line]] = {}
    earliest: dict[tuple[float, ...], int] = {}
    segments = drawing.segments
    for place, (number, line) in enumerate(sorted(lines)):
        pens.setdefault(segments[number][2:], []).append(line)
        earliest.setdefault(line[:2], 2 * place)
        earliest.setdefault(line[2:], 2 * place + 1)
    placed = []
    for pen, pieces in pens.items():
        drawn = set(pieces)
        for line in merged(pieces):
            start, end = line[:2], line[2:]
            if line not in drawn and (end + start in drawn or earliest[end] < earliest[start]):
                start, end = end, start
            placed.append(((earliest[start], earliest[end]), Segment(start, end, *pen)))
    return [segment for _, segment in sorted(placed)]
