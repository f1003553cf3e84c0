"""Exact geometry of one straight line against another.

These are the inner loops, so strokes are plain tuples. Nothing here squares a coordinate, which
keeps a stray line of 1e300 from overflowing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import hypot, inf, sqrt
from typing import Final

from turtlelab.geometry.aspects import NOISE

Line = tuple[float, float, float, float]  # x0, y0, x1, y1
Span = tuple[float, float]  # From and to, in steps along a stroke.
# left, right, bottom, top, start x, start y, direction x, direction y, length, the owner's tag
Stroke = tuple[float, float, float, float, float, float, float, float, float, int]
TAG: Final = 9
PARALLEL = 0.02  # Lines that meet at a wider angle, in radians, cross rather than overlap.


def lines_in(coords: Iterable[float]) -> Iterator[Line]:
    numbers = iter(coords)
    return zip(numbers, numbers, numbers, numbers, strict=True)


def stroke_of(line: Line, tag: int = 0) -> Stroke:
    x0, y0, x1, y1 = line
    length = hypot(x1 - x0, y1 - y0)
    if length > 1e6 and hypot(x0, y0) > hypot(x1, y1):
        # Measured from its far end, a huge line has no precision left near the figure.
        x0, y0, x1, y1 = x1, y1, x0, y0
    left, right = (x0, x1) if x0 < x1 else (x1, x0)
    bottom, top = (y0, y1) if y0 < y1 else (y1, y0)
    ux, uy = ((x1 - x0) / length, (y1 - y0) / length) if length else (1.0, 0.0)
    return left, right, bottom, top, x0, y0, ux, uy, length, tag


def box_of(left: float, right: float, bottom: float, top: float, tag: int) -> Stroke:
    """Return a stroke with no direction, which an index treats as its whole box."""
    return left, right, bottom, top, left, bottom, 0.0, 0.0, max(right - left, top - bottom), tag


def piece_of(stroke: Stroke, span: Span) -> Line:
    left, right, bottom, top, x, y, ux, uy, length, _ = stroke
    start, stop = span
    if stop >= length:
        return x + ux * start, y + uy * start, right if ux > 0 else left, top if uy > 0 else bottom
    return x + ux * start, y + uy * start, x + ux * stop, y + uy * stop


def distance_to(stroke: Stroke, x: float, y: float) -> float:
    _, _, _, _, x0, y0, ux, uy, length, _ = stroke
    x -= x0
    y -= y0
    ahead = x * ux + y * uy
    beyond = ahead if ahead < 0 else ahead - length if ahead > length else 0.0
    return hypot(beyond, y * ux - x * uy)


def span_near(stroke: Stroke, other: Stroke, reach: float) -> Span:
    """Return where the endless line of `stroke` is within `reach` of `other`, or (inf, -inf)."""
    _, _, _, _, x, y, ux, uy, _, _ = stroke
    _, _, _, _, ox, oy, vx, vy, length, _ = other
    ahead, aside = (ox - x) * ux + (oy - y) * uy, (oy - y) * ux - (ox - x) * uy
    cos, sin = vx * ux + vy * uy, vy * ux - vx * uy
    low, high = inf, -inf
    # The points in reach are two discs and the band between them.
    for centre, away in ((ahead, aside), (ahead + cos * length, aside + sin * length)):
        if -reach <= away <= reach:
            half = sqrt(reach - away) * sqrt(reach + away)
            low, high = min(low, centre - half), max(high, centre + half)
    start, stop = _solve(-aside * sin, cos, 0.0, length)
    enter, leave = _solve(aside * cos, sin, -reach, reach)
    start, stop = max(start, enter), min(stop, leave)
    if start <= stop:
        low, high = min(low, ahead + start), max(high, ahead + stop)
    return low, high


def _solve(value: float, slope: float, low: float, high: float) -> Span:
    """Return the t for which `low <= value + slope * t <= high`."""
    if slope > 0:
        return (low - value) / slope, (high - value) / slope
    if slope < 0:
        return (high - value) / slope, (low - value) / slope
    return (-inf, inf) if low <= value <= high else (inf, -inf)


def overlap(stroke: Stroke, other: Stroke, reach: float) -> Span | None:
    """Return the stretch that `other` runs along, in reach for as long as they are side by side."""
    _, _, _, _, x, y, ux, uy, length, _ = stroke
    _, _, _, _, ox, oy, vx, vy, other_length, _ = other
    cos, sin = vx * ux + vy * uy, vy * ux - vx * uy
    if abs(sin) > PARALLEL:
        return None
    ahead, aside = (ox - x) * ux + (oy - y) * uy, (oy - y) * ux - (ox - x) * uy
    end = ahead + cos * other_length
    start, stop = max(min(ahead, end), 0.0), min(max(ahead, end), length)
    slope = sin / cos
    apart = max(abs(aside + (start - ahead) * slope), abs(aside + (stop - ahead) * slope))
    return (start, stop) if stop - start > NOISE and apart <= reach else None


def joined(spans: Iterable[Span], gap: float = NOISE) -> list[Span]:
    """Return the union of `spans`, in order, closing gaps up to `gap`."""
    union: list[Span] = []
    for start, stop in sorted(spans):
        if union and start <= union[-1][1] + gap:
            union[-1] = union[-1][0], max(union[-1][1], stop)
        else:
            union.append((start, stop))
    return union


def remainder(length: float, spans: Iterable[Span], shortest: float) -> list[Span]:
    """Return what `spans` leave of a stroke, without crumbs up to `shortest`."""
    union = joined(spans)
    if not union:
        return [(0.0, length)]
    starts = [0.0] + [stop for _, stop in union]
    stops = [start for start, _ in union] + [length]
    return [span for span in zip(starts, stops, strict=True) if span[1] - span[0] > shortest]
