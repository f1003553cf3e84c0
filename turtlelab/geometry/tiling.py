"""Keep sweeps small, by halving the plane where many edges lie side by side or cross."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from turtlelab.drawing.model import Point
from turtlelab.geometry.sweep import Polygons, Trapezoid, sweep
from turtlelab.geometry.work import Work

_Box = tuple[Point, Point]  # The least and the greatest x, then the same for y.
_DEEPEST = 16


def trapezoids(
    polygons: Sequence[Sequence[Point]], work: Work, label: Callable[[int], int] = int
) -> list[Trapezoid]:
    """Return the polygons' area, by the even-odd rule, in pieces that do not overlap.

    `label` is given the number of the last polygon that holds a piece, and may say `NOTHING`.
    """
    found: list[Trapezoid] = []
    waiting = [({n: points for n, points in enumerate(polygons) if len(points) > 2}, 0)]
    while waiting:
        part, depth = waiting.pop()
        tiles = sweep(part, label, work, may_give_up=depth < _DEEPEST)
        if tiles is None:
            work.spend(15 * sum(map(len, part.values())))
            waiting += [(half, depth + 1) for half in _halves(part)]
        else:
            found += tiles
    return found


def _halves(polygons: Polygons) -> list[Polygons]:
    xs = sorted(x for points in polygons.values() for x, _ in points)
    ys = sorted(y for points in polygons.values() for _, y in points)
    box = [(xs[0], xs[-1]), (ys[0], ys[-1])]
    # Strips make a sweep cheap, but only a box that is not too tall lies under one polygon.
    axis = 0 if 3 * (xs[-1] - xs[0]) > box[1][1] - box[1][0] else 1
    low, high = box[axis]
    cut = (low + high) / 2 if high - low < 1e6 else (xs, ys)[axis][len(xs) // 2]
    halves = []
    for side, box[axis] in ((-1, (low, cut)), (1, (cut, high))):
        half: Polygons = {}
        for number, points in polygons.items():
            clipped = _clipped(points, axis, cut, side)
            if _fills_box(clipped, (box[0], box[1])):
                half.clear()
            if len(clipped) > 2:
                half[number] = clipped
        halves.append(half)
    return halves


def _clipped(points: Sequence[Point], axis: int, cut: float, side: int) -> list[Point]:
    """Return the polygon's part on one `side` of a cut. The even-odd rule holds for it still."""
    kept = []
    before = points[-1]
    was_in = (before[axis] - cut) * side > 0
    for point in points:
        is_in = (point[axis] - cut) * side > 0
        if is_in != was_in:
            near, far = sorted((before, point), key=lambda end: abs(end[axis] - cut))
            share = (cut - near[axis]) / (far[axis] - near[axis])
            across = near[1 - axis] + (far[1 - axis] - near[1 - axis]) * share
            kept.append((across, cut) if axis else (cut, across))
        if is_in:
            kept.append(point)
        before, was_in = point, is_in
    return kept


def _fills_box(points: list[Point], box: _Box) -> bool:
    """Return whether a polygon runs only along the sides of `box`, and holds it."""
    xs, ys = box
    middle, crossed = (ys[0] + ys[1]) / 2, 0
    for (x0, y0), (x1, y1) in zip(points[-1:] + points[:-1], points, strict=True):
        if not ((x0 == x1 and x0 in xs) or (y0 == y1 and y0 in ys)):
            return False
        crossed += x0 == xs[0] and (y0 > middle) != (y1 > middle)
    return crossed % 2 == 1
