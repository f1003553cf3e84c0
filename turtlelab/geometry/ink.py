"""What can be seen of a drawing once all of it has been painted."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from turtlelab.drawing.model import Drawing, Segment
from turtlelab.geometry.aspects import (
    LOOSEST_DEFAULT,
    SHORTEST_INK,
    Aspects,
    is_finite,
    is_ink,
    lengths,
    tolerance_for,
)
from turtlelab.geometry.work import TooComplex, Work

if TYPE_CHECKING:
    from turtlelab.geometry.regions import Region
    from turtlelab.geometry.strokes import Line, Span, Stroke

Pen = tuple[str, float]  # Colour and width, each blank unless it counts.
_EVERYTHING = Aspects()


class Lines(NamedTuple):
    """Packed lines, and for each the number of the segment that it is a piece of."""

    coords: array[float]
    sources: Sequence[int]

    def line(self, number: int) -> Line:
        x0, y0, x1, y1 = self.coords[4 * number : 4 * number + 4]
        return x0, y0, x1, y1


NO_LINES = Lines(array("d"), ())


class Ink:
    """The visible part of a drawing, as far as it counts. Each kind is worked out on demand."""

    def __init__(self, drawing: Drawing, aspects: Aspects, tolerance: float, work: Work) -> None:
        self.drawing = drawing
        self.aspects = aspects
        self.tolerance = tolerance
        # Paint covers what is this near. A generous tolerance must not make it cover more.
        self.slack = min(tolerance, LOOSEST_DEFAULT)
        self.work = work

    def pen(self, color: str, width: float) -> Pen | None:
        """Return what counts of a pen, or None if it leaves no ink."""
        if not is_ink(color, self.drawing):
            return None
        return self.shade(color), width if self.aspects.width else 0.0

    def shade(self, color: str) -> str:
        return color if self.aspects.color else ""

    @cached_property
    def lines(self) -> dict[Pen, Lines]:
        drawing = self.drawing
        if not self.aspects.lines or not drawing.coords:
            return {}
        pens = {self.pen(run.color, run.width) for run in drawing.pens}
        if len(pens) > 1 or self.has_covers:
            from turtlelab.geometry.overpainting import visible_lines

            return visible_lines(self)
        pen, lines = pens.pop(), _long_enough(drawing.coords)
        return {pen: lines} if pen and lines.coords else {}

    @cached_property
    def has_covers(self) -> bool:
        """Whether a fill or a white dot may hide a line that would count."""
        drawing, aspects = self.drawing, self.aspects
        if aspects.dots and not all(is_ink(dot.color, drawing) for dot in drawing.dots):
            return True
        return aspects.fills and any(
            aspects.outlines or not is_ink(fill.color, drawing) for fill in drawing.fills
        )

    @cached_property
    def ranks(self) -> dict[str, array[int]]:
        """For each kind, every item's place in the order of painting."""
        ranks = {
            kind: array("q", bytes(8 * len(getattr(self.drawing, kind))))
            for kind in ("segments", "fills", "dots", "texts")
        }
        painted = 0
        for kind, first, size in self.drawing.order:
            ranks[kind][first : first + size] = array("q", range(painted, painted + size))
            painted += size
        return ranks

    @cached_property
    def region(self) -> Region:
        from turtlelab.geometry.regions import Region

        return Region(self)

    @cached_property
    def dots(self) -> list[int]:
        if not self.aspects.dots or not self.drawing.dots:
            return []
        from turtlelab.geometry.marks import visible_dots

        return visible_dots(self)

    @cached_property
    def texts(self) -> list[int]:
        if not self.aspects.texts or not self.drawing.texts:
            return []
        from turtlelab.geometry.marks import visible_texts

        return visible_texts(self)

    @property
    def has_fills(self) -> bool:
        return self.aspects.fills and bool(self.drawing.fills)

    @property
    def has_excuses(self) -> bool:
        """Whether some lines may need no partner because of the fills under them."""
        return bool(self.drawing.fills) and (self.aspects.fills or not self.aspects.outlines)

    def excused(self, stroke: Stroke, source: int) -> list[Span]:
        """Return the spans of a piece of segment number `source` that need no partner."""
        if not self.has_excuses:
            return []
        if not self.aspects.outlines:
            return self.region.touching(stroke)
        return self.region.blending(stroke, self.drawing.segments[source].color)

    def required_lines(self) -> Iterator[Line]:
        """Yield the pieces of line that need a partner."""
        from turtlelab.geometry.strokes import lines_in, piece_of, remainder, stroke_of

        for coords, sources in self.lines.values():
            if not self.has_excuses:
                yield from lines_in(coords)
                continue
            for stroke, source in zip(map(stroke_of, lines_in(coords)), sources, strict=True):
                for span in remainder(stroke[8], self.excused(stroke, source), SHORTEST_INK):
                    yield piece_of(stroke, span)


def _long_enough(coords: array[float]) -> Lines:
    if min(lengths(coords)) >= SHORTEST_INK:
        return Lines(coords, range(len(coords) // 4))
    sources = [number for number, size in enumerate(lengths(coords)) if size >= SHORTEST_INK]
    kept = array("d")
    for number in sources:
        kept += coords[4 * number : 4 * number + 4]
    return Lines(kept, sources)


def packed(lines: Iterable[Line]) -> array[float]:
    return array("d", list(chain.from_iterable(lines)))


def _ink_of(drawing: Drawing, aspects: Aspects) -> Ink:
    return Ink(drawing, aspects, tolerance_for(drawing, aspects), Work(drawing))


def has_ink(drawing: Drawing, aspects: Aspects = _EVERYTHING) -> bool:
    """Return whether anything that counts can be seen. What a guard refuses is not blank."""
    if not is_finite(drawing, aspects):
        return True
    ink = _ink_of(drawing, aspects._replace(color=False, width=False))
    try:
        return bool(
            (ink.has_fills and ink.region.has_area())
            or ink.dots
            or ink.texts
            or next(ink.required_lines(), None)
        )
    except TooComplex:
        return True


def visible_segments(drawing: Drawing) -> list[Segment]:
    """Return the lines that can be seen, with overlaps and straight runs of one pen merged.

    Fills and dots hide nothing here. Segments that are not finite are left out.
    """
    from turtlelab.geometry.merging import merged
    from turtlelab.geometry.strokes import lines_in

    aspects = Aspects(fills=False, dots=False, texts=False, color=True, width=True)
    if not is_finite(drawing, aspects):
        finite = (s for s in drawing.segments if is_finite(Drawing.of([s]), aspects))
        drawing = Drawing.of(finite, background_set=drawing.background_set)
    try:
        pens = _ink_of(drawing, aspects).lines
    except TooComplex:
        return [segment for segment in drawing.segments if is_ink(segment.color, drawing)]
    return [
        Segment((x0, y0), (x1, y1), *pen)
        for pen, lines in pens.items()
        for x0, y0, x1, y1 in merged(lines_in(lines.coords))
    ]
