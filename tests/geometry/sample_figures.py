"""Figures for the geometry tests, made without the recorder, and ways to draw them otherwise."""

import cmath
import math
from itertools import pairwise

from turtlelab.drawing.model import BLACK, Drawing, Fill, Layer, Segment


def path(*points, color=BLACK, width=1.0):
    return [Segment(start, end, color, width) for start, end in pairwise(points)]


def of_complex(points):
    return path(*((z.real, z.imag) for z in points))


def snowflake(length, level, sine=3**0.5 / 2):
    points = [0j, complex(length), complex(length / 2, -length * 3**0.5 / 2), 0j]
    bump = (0, 1 / 3, complex(0.5, sine / 3), 2 / 3)
    for _ in range(level):
        points = [a + (b - a) * part for a, b in pairwise(points) for part in bump] + [0j]
    return of_complex(points)


def branch(n, angle=90, start=0j):
    tip = start + cmath.rect(50, math.radians(angle))
    twigs = branch(n - 1, angle - 30, tip) + branch(n - 1, angle + 30, tip) if n else []
    return of_complex([start, tip]) + twigs


def corners(x, y, wide, high=None):
    high = wide if high is None else high
    return (x, y), (x + wide, y), (x + wide, y - high), (x, y - high)


def square(x, y, side, color=BLACK):
    return path(*corners(x, y, side), (x, y), color=color)


def block(x, y, wide, high=None, color=BLACK):
    return Fill(corners(x, y, wide, high), color)


def boxes(side, shrink, smallest, x=0, y=0):
    if side < smallest:
        return []
    gap = side - side * shrink
    places = [(x + dx, y - dy) for dx in (0, gap) for dy in (0, gap)]
    inner = [s for place in places for s in boxes(side * shrink, shrink, smallest, *place)]
    return square(x, y, side) + inner


def carpet(side, level, x=0, y=0, into_middle=False):
    if not level:
        return []
    third = side / 3
    cells = [(i, j) for i in range(3) for j in range(3) if into_middle or (i, j) != (1, 1)]
    return [block(x + third, y - third, third)] + [
        fill
        for i, j in cells
        for fill in carpet(third, level - 1, x + i * third, y - j * third, into_middle)
    ]


def circle(radius, chords, phase=0.0):
    return of_complex(cmath.rect(radius, phase + math.tau * k / chords) for k in range(chords + 1))


def sunburst(count, radius=200):
    tips = [cmath.rect(radius, math.pi * k / count) for k in range(count)]
    return [s for tip in tips for s in of_complex([-tip, tip])]


def outlined(fills):
    """Each fill and then its outline, as a turtle with its pen down leaves them."""
    return painted(*(item for f in fills for item in (f, *path(*f.points, f.points[0]))))


def painted(*items, **others):
    """Return a drawing of segments, fills, dots and texts, painted in the order given."""
    kinds = {"segments": [], "fills": [], "dots": [], "texts": []}
    order = []
    for item in items:
        kind = type(item).__name__.lower() + "s"
        order.append(Layer(kind, len(kinds[kind]), 1))
        kinds[kind].append(item)
    return Drawing.of(kinds.pop("segments"), order=order, **kinds, **others)


def part(segment, start, stop):
    (x0, y0), (x1, y1) = segment[:2]
    ends = [(x0 + (x1 - x0) * t, y0 + (y1 - y0) * t) for t in (start, stop)]
    return segment._replace(start=ends[0], end=ends[1])


def shuffled(segments, random):
    return random.sample(segments, len(segments))


def flipped(segments, random):
    return [part(s, 1, 0) if random.random() < 0.5 else s for s in segments]


def split(segments, random):
    cuts = ([0, *sorted(random.random() for _ in range(random.randrange(4))), 1] for _ in segments)
    return [part(s, *span) for s, at in zip(segments, cuts, strict=True) for span in pairwise(at)]


def retraced(segments, random):
    again = random.choices(segments, k=len(segments))
    return segments + [part(s, random.choice([0, random.random()]), random.random()) for s in again]


def redrawn(segments, random):
    for change in (retraced, split, flipped, shuffled):
        segments = change(segments, random)
    return segments


def jittered(segments, random, distance):
    def moved(point):
        step = cmath.rect(distance, random.uniform(0, math.tau))
        return point[0] + step.real, point[1] + step.imag

    return [s._replace(start=moved(s.start), end=moved(s.end)) for s in segments]


FIGURES = {
    "snowflake": snowflake(300, 2),
    "branch": branch(4),
    "boxes": boxes(400, 0.4, 60),
    "grid": boxes(400, 0.5, 100),
    "circle": circle(80, 36),
    "sunburst": sunburst(30),
}
