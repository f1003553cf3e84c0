"""Compare the lines of two drawings, pen by pen, trying the cheap proofs first."""

from __future__ import annotations

from array import array
from collections.abc import Iterator

from turtlelab.geometry.cover import Cover
from turtlelab.geometry.ink import NO_LINES, Ink, Lines, Pen, packed
from turtlelab.geometry.merging import merged
from turtlelab.geometry.strokes import Line, lines_in, piece_of, stroke_of
from turtlelab.geometry.twins import boxes_differ, same_in_order, without_twins

_SAME_WIDTH = 1e-6


def lines_match(actual: Ink, expected: Ink) -> bool:
    tolerance = expected.tolerance
    for ours, theirs in _by_pen(actual, expected):
        if same_in_order(ours.coords, theirs.coords, tolerance):
            continue
        if actual.has_excuses or expected.has_excuses:
            extra, missing = without_twins(ours.coords, theirs.coords, tolerance)
            same = _all_held(actual, ours, extra, theirs) and _all_held(
                expected, theirs, missing, ours
            )
        else:
            same = _same_ink(expected, ours, theirs)
        if not same:
            return False
    return True


def lonely_lines(ink: Ink, other: Ink) -> Iterator[tuple[int, Line]]:
    """Yield each piece of line that has no partner in `other`, after its segment's number."""
    for ours, theirs in _by_pen(ink, other):
        numbers = without_twins(ours.coords, theirs.coords, ink.tolerance)[0]
        if not numbers:
            continue
        cover = Cover(merged(lines_in(theirs.coords)), ink.tolerance, ink.work)
        for number in numbers:
            stroke, source = stroke_of(ours.line(number)), ours.sources[number]
            for span in cover.gaps(stroke, ink.excused(stroke, source)):
                yield source, piece_of(stroke, span)


def _same_ink(ink: Ink, ours: Lines, theirs: Lines) -> bool:
    if boxes_differ(ours.coords, theirs.coords, ink.tolerance + 1e-9):
        return False
    extra, missing = without_twins(ours.coords, theirs.coords, ink.tolerance)
    if not extra and not missing:
        return True
    ours, theirs = _merged(ours), _merged(theirs)
    extra, missing = without_twins(ours.coords, theirs.coords, ink.tolerance)
    return _all_held(ink, ours, extra, theirs) and _all_held(ink, theirs, missing, ours)


def _merged(lines: Lines) -> Lines:
    """Return the same ink in fewer lines, which no longer belong to any one segment."""
    runs = merged(lines_in(lines.coords))
    return Lines(packed(runs), [-1] * len(runs))


def _all_held(ink: Ink, ours: Lines, numbers: list[int], theirs: Lines) -> bool:
    cover = None
    for number in numbers:
        stroke = stroke_of(ours.line(number))
        excused = ink.excused(stroke, ours.sources[number])
        if excused and excused[0][0] <= 0 and excused[0][1] >= stroke[8]:
            continue
        cover = cover or Cover(merged(lines_in(theirs.coords)), ink.tolerance, ink.work)
        if not cover.holds(stroke, excused):
            return False
    return True


def _by_pen(ink: Ink, other: Ink) -> Iterator[tuple[Lines, Lines]]:
    """Yield the lines of both sides for each pen. Widths that differ by float noise are one."""
    groups: list[list[Pen]] = []
    for pen in sorted(ink.lines.keys() | other.lines.keys()):
        if groups and pen[0] == groups[-1][-1][0] and pen[1] - groups[-1][-1][1] <= _SAME_WIDTH:
            groups[-1].append(pen)
        else:
            groups.append([pen])
    for pens in groups:
        yield _gathered(ink, pens), _gathered(other, pens)


def _gathered(ink: Ink, pens: list[Pen]) -> Lines:
    if len(pens) == 1:
        return ink.lines.get(pens[0], NO_LINES)
    coords = array("d")
    sources: list[int] = []
    for pen in pens:
        lines = ink.lines.get(pen, NO_LINES)
        coords += lines.coords
        sources += lines.sources
    return Lines(coords, sources)
