"""The definitions of "same picture", as slow code that is plainly right."""

import math


def distance(point, segment):
    p, a, b = complex(*point), complex(*segment.start), complex(*segment.end)
    along = ((p - a) / (b - a)).real if a != b else 0
    return abs(p - (a + (b - a) * min(max(along, 0), 1)))


def samples(segment, step):
    (x0, y0), (x1, y1) = segment[:2]
    count = math.ceil(math.dist(*segment[:2]) / step) or 1
    return [(x0 + (x1 - x0) * k / count, y0 + (y1 - y0) * k / count) for k in range(count + 1)]


def gap(point, segments):
    return min((distance(point, segment) for segment in segments), default=math.inf)


def furthest(ours, theirs, step):
    """How far our ink strays from theirs; too low by at most half a `step`."""
    return max((gap(point, theirs) for s in ours for point in samples(s, step)), default=0)


def color_at(fills, x, y):
    for points, color in reversed(fills):
        edges = zip(points, points[1:] + points[:1], strict=True)
        crossed = sum(
            (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in edges
        )
        if crossed % 2:
            return color
    return "#ffffff"
