"""Cutting a drawing down to what a picture can hold."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Sequence
from math import isfinite

from turtlelab.drawing.model import Bounds, Dot, Drawing, Fill, Layer, PenRun, Point, Text
from turtlelab.drawing.walk import pen_spans

LARGEST = sys.float_info.max
EVERYWHERE = Bounds(-LARGEST, -LARGEST, LARGEST, LARGEST)
# Segments are tested by the batch, since most batches lie wholly inside or wholly outside.
BATCH = 256


def finite(drawing: Drawing) -> Drawing:
    """Return `drawing` without the items whose place or size is infinite or not a number."""
    total = sum(drawing.coords) + sum(pen.width for pen in drawing.pens)
    total += sum(x + y for fill in drawing.fills for x, y in fill.points)
    total += sum(sum(dot.center) + dot.diameter for dot in drawing.dots)
    total += sum(sum(text.anchor) + text.font[1] for text in drawing.texts)
    return drawing if isfinite(total) else cropped(drawing, EVERYWHERE)


def cropped(drawing: Drawing, box: Bounds) -> Drawing:
    """Return the lines and fills cut off at `box`, and the dots and text that stand in it."""
    coords = array("d")
    pens: list[PenRun] = []
    fills: list[Fill] = []
    dots: list[Dot] = []
    texts: list[Text] = []

    def count(kind: str) -> int:
        others: dict[str, Sequence[object]] = {"fills": fills, "dots": dots, "texts": texts}
        return len(others[kind]) if kind in others else len(coords) // 4

    order = []
    for layer in drawing.order:
        before, part = count(layer.kind), slice(layer.first, layer.first + layer.size)
        if layer.kind == "segments":
            _add_segments(drawing, layer, box, coords, pens)
        elif layer.kind == "fills":
            fills += filter(None, (_cut_fill(fill, box) for fill in drawing.fills[part]))
        elif layer.kind == "dots":
            dots += (d for d in drawing.dots[part] if holds(box, d.center) and isfinite(d.diameter))
        else:
            texts += (
                t for t in drawing.texts[part] if holds(box, t.anchor) and isfinite(t.font[1])
            )
        if count(layer.kind) > before:
            order.append(Layer(layer.kind, before, count(layer.kind) - before))
    return drawing.replace(
        coords=coords, pens=pens, fills=fills, dots=dots, texts=texts, order=order
    )


def holds(box: Bounds, point: Point) -> bool:
    return box.left <= point[0] <= box.right and box.bottom <= point[1] <= box.top


def _add_segments(
    drawing: Drawing, layer: Layer, box: Bounds, coords: array[float], pens: list[PenRun]
) -> None:
    for numbers, color, width in pen_spans(drawing, layer, BATCH):
        kept = _cut_segments(numbers, box)
        if kept and isfinite(width):
            if not pens or pens[-1][1:] != (color, width):
                pens.append(PenRun(len(coords) // 4, color, width))
            coords.extend(kept)


def _cut_segments(numbers: array[float], box: Bounds) -> array[float]:
    kept = array("d")
    xs, ys = numbers[0::2].tolist(), numbers[1::2].tolist()
    if isfinite(sum(xs) + sum(ys)):
        left, bottom, right, top = min(xs), min(ys), max(xs), max(ys)
        if holds(box, (left, bottom)) and holds(box, (right, top)):
            return numbers
        if left > box.right or right < box.left or bottom > box.top or top < box.bottom:
            return kept
    points = zip(xs, ys, strict=True)
    for start, end in zip(points, points, strict=True):
        if holds(box, start) and holds(box, end):
            kept.extend(start + end)
        elif all(map(isfinite, start + end)):
            kept.extend(_cut_line(start, end, box))
    return kept


def _sides(box: Bounds) -> list[tuple[int, float, int]]:
    """Return each side's axis, its place on that axis, and the direction that leads out."""
    return [(0, box.left, -1), (1, box.bottom, -1), (0, box.right, 1), (1, box.top, 1)]


def _cut_line(start: Point, end: Point, box: Bounds) -> tuple[float, ...]:
    for axis, limit, outwards in _sides(box):
        start_out, end_out = (outwards * point[axis] > outwards * limit for point in (start, end))
        if start_out and end_out:
            return ()
        if start_out:
            start = _crossing(start, end, axis, limit)
        elif end_out:
            end = _crossing(start, end, axis, limit)
    return start + end


def _cut_fill(fill: Fill, box: Bounds) -> Fill | None:
    if all(holds(box, point) for point in fill.points):
        return fill
    points = [point for point in fill.points if holds(EVERYWHERE, point)]
    for axis, limit, outwards in _sides(box):
        kept = []
        for previous, point in zip(points[-1:] + points, points, strict=False):
            was_out, is_out = (outwards * p[axis] > outwards * limit for p in (previous, point))
            if was_out != is_out:
                kept.append(_crossing(previous, point, axis, limit))
            if not is_out:
                kept.append(point)
        points = kept
    return Fill(tuple(points), fill.color) if len(points) > 2 else None


def _crossing(near: Point, far: Point, axis: int, limit: float) -> Point:
    # Measure from the nearer end, whose digits still count, and halve against overflow.
    if abs(near[axis] - limit) > abs(far[axis] - limit):
        near, far = far, near
    share = (limit / 2 - near[axis] / 2) / (far[axis] / 2 - near[axis] / 2)
    other = near[1 - axis] + 2 * share * (far[1 - axis] / 2 - near[1 - axis] / 2)
    return (other, limit) if axis else (limit, other)
