"""Cut overlapping, self-crossing polygons into trapezoids that do not overlap."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import inf
from operator import sub
from typing import NamedTuple

from turtlelab.drawing.model import Point
from turtlelab.geometry.aspects import NOISE
from turtlelab.geometry.work import Work

# x and y of its nearer end, x per y, top, the polygon's number
_Edge = tuple[float, float, float, float, int]
_Stretch = tuple[_Edge, _Edge, int]  # Between two edges, with one polygon on top.
Polygons = dict[int, Sequence[Point]]  # By number, in the order of painting.
NOTHING = -1


class Trapezoid(NamedTuple):
    bottom: float
    top: float
    bottom_left: float
    bottom_right: float
    top_left: float
    top_right: float
    label: int

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        """Anticlockwise from the bottom left."""
        bottom, top, bottom_left, bottom_right, top_left, top_right, _ = self
        return (bottom_left, bottom), (bottom_right, bottom), (top_right, top), (top_left, top)


def sweep(
    polygons: Polygons, label: Callable[[int], int], work: Work, *, may_give_up: bool
) -> list[Trapezoid] | None:
    """Return the area in pieces, each with the `label` of the last polygon that holds it.

    With `may_give_up`, return None if the job is better done in halves.
    """
    starting, levels = _edges(polygons)
    corners = sum(map(len, polygons.values()))
    work.spend(10 * corners)
    uncrossed = _edges_met(starting, levels)
    if may_give_up and uncrossed > 16 * corners + 2_000:
        return None
    patience = 2 * uncrossed + 2_000 if may_give_up else inf
    found: list[Trapezoid] = []
    growing: dict[_Stretch, float] = {}
    for bottom, edges, widths in _bands(starting, levels, work):
        patience -= len(edges)
        if patience < 0:
            return None  # There are many crossings.
        previous = growing
        growing = {each: previous.pop(each, bottom) for each in _stretches(edges, widths)}
        for (left, right, topmost), start in previous.items():
            if (name := label(topmost)) != NOTHING:
                xs = [e[0] + (y - e[1]) * e[2] for y in (start, bottom) for e in (left, right)]
                found.append(Trapezoid(start, bottom, xs[0], xs[1], xs[2], xs[3], name))
        work.spend(20 * len(previous))
    return found


def _edges_met(starting: dict[float, list[_Edge]], levels: list[float]) -> int:
    """Return how many edges all the bands hold together, if none cross."""
    place = {level: number for number, level in enumerate(levels)}
    return sum(place[e[3]] - place[low] for low, edges in starting.items() for e in edges)


def _stretches(edges: list[_Edge], widths: list[float]) -> list[_Stretch]:
    stretches: list[_Stretch] = []
    inside: set[int] = set()
    current, opened = NOTHING, None
    for edge, width in zip(edges, widths, strict=False):
        if edge[4] in inside:
            inside.remove(edge[4])
        else:
            inside.add(edge[4])
        if width <= NOISE:
            continue
        name = max(inside) if inside else NOTHING
        if name != current:
            if opened and current != NOTHING:
                stretches.append((opened, edge, current))
            current, opened = name, edge
    return stretches


def _bands(
    starting: dict[float, list[_Edge]], levels: list[float], work: Work
) -> Iterator[tuple[float, list[_Edge], list[float]]]:
    """Yield, going up, each level band in which no edges cross.

    With the band's bottom come its edges from the left, and the width of the gap after each.
    """
    edges: list[_Edge] = []
    for floor, ceiling in pairwise(levels):
        edges = [edge for edge in edges if edge[3] > floor] + starting.get(floor, [])
        bottom, tops = floor, [ceiling]
        while tops:
            work.spend(10 * len(edges) + 40)
            middle = (bottom + tops[-1]) / 2
            edges.sort(key=lambda e: e[0] + (middle - e[1]) * e[2])  # noqa: B023
            below, above = _gaps(edges, bottom), _gaps(edges, tops[-1])
            if crossings := _crossings(below, above, bottom, tops[-1]):
                tops += crossings
                continue
            yield bottom, edges, [*map(max, below, above), inf]
            bottom = tops.pop()
    if levels:
        yield levels[-1], [], []


def _gaps(edges: list[_Edge], y: float) -> list[float]:
    xs = [x0 + (y - y0) * slope for x0, y0, slope, _, _ in edges]
    return list(map(sub, xs[1:], xs))


def _crossings(below: list[float], above: list[float], bottom: float, top: float) -> list[float]:
    """Return the heights, from the top down, at which neighbouring edges change places."""
    if not below or (min(below) >= -NOISE and min(above) >= -NOISE):
        return []
    heights = [
        bottom + (top - bottom) * (low / (low - high))
        for low, high in zip(below, above, strict=True)
        if (low < -NOISE or high < -NOISE) and low != high
    ]
    crossings = [top]
    for height in sorted(heights, reverse=True):
        if bottom + NOISE / 100 < height < crossings[-1] - NOISE / 100:
            crossings.append(height)
    return crossings[1:]


def _edges(polygons: Polygons) -> tuple[dict[float, list[_Edge]], list[float]]:
    """Return the edges by the height at which they start, and the heights of all corners."""
    levels: list[float] = []
    level_of = {}
    for y in sorted({y for points in polygons.values() for _, y in points}):
        if not levels or y - levels[-1] > NOISE:
            levels.append(y)
        level_of[y] = levels[-1]
    starting: dict[float, list[_Edge]] = {}
    for number, points in polygons.items():
        x0, y0 = points[-1][0], level_of[points[-1][1]]
        for x1, y in points:
            y1 = level_of[y]
            if y0 != y1:
                low, high = (y0, y1) if y0 < y1 else (y1, y0)
                x, y = (x0, y0) if abs(x0) + abs(y0) < abs(x1) + abs(y1) else (x1, y1)
                slope = max(-1e300, min((x1 - x0) / (y1 - y0), 1e300))
                starting.setdefault(low, []).append((x, y, slope, high, number))
            x0, y0 = x1, y1
    return starting, levels
