"""What counts in a comparison, and how near is near enough."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from itertools import chain
from math import dist, hypot, inf
from operator import sub
from typing import NamedTuple

from turtlelab.drawing.model import WHITE, Drawing

NOISE = 1e-7  # Distances up to this are float error.
SHORTEST_INK = 1e-6
TIGHTEST_DEFAULT = 0.001
LOOSEST_DEFAULT = 0.05
_LARGEST = 1e307  # Beyond this, the distance between two points can overflow.


class Aspects(NamedTuple):
    """What counts. A kind of ink that does not count is ignored on both sides.

    Without `outlines`, lines on or inside the filled area do not count. Without `position`,
    `rotation` or `size`, the actual drawing may be shifted, turned or scaled to fit.
    """

    tolerance: float | None = None
    lines: bool = True
    fills: bool = True
    dots: bool = True
    texts: bool = True
    color: bool = False
    width: bool = False
    outlines: bool = True
    position: bool = True
    rotation: bool = True
    size: bool = True


def tolerance_for(expected: Drawing, aspects: Aspects) -> float:
    """Return the author's tolerance, or else a tenth of the shortest expected line or fill edge."""
    if aspects.tolerance is not None:
        return max(aspects.tolerance, SHORTEST_INK)
    sizes: list[Iterator[float]] = []
    if aspects.lines:
        sizes += [
            lengths(expected.coords[4 * first : 4 * stop]) for first, stop in _inked_spans(expected)
        ]
    if aspects.fills:
        fills = (fill.points for fill in expected.fills if is_ink(fill.color, expected))
        sizes += [map(dist, points, points[1:]) for points in fills]
    shortest = min(filter(SHORTEST_INK.__le__, chain.from_iterable(sizes)), default=inf)
    return min(max(shortest / 10, TIGHTEST_DEFAULT), LOOSEST_DEFAULT)


def _inked_spans(drawing: Drawing) -> list[list[int]]:
    spans: list[list[int]] = []
    for first, stop, color, _ in drawing.pen_spans():
        if not is_ink(color, drawing):
            continue
        if spans and spans[-1][1] == first:
            spans[-1][1] = stop
        else:
            spans.append([first, stop])
    return spans


def is_ink(color: str, drawing: Drawing) -> bool:
    return color != WHITE or drawing.background_set


def lengths(coords: array[float]) -> Iterator[float]:
    return map(hypot, map(sub, coords[2::4], coords[0::4]), map(sub, coords[3::4], coords[1::4]))


def is_finite(drawing: Drawing, aspects: Aspects) -> bool:
    """Return whether arithmetic is safe on every number of the kinds that count."""
    numbers: list[float] = []
    if aspects.lines:
        if not _all_finite(drawing.coords):
            return False
        numbers += [pen.width for pen in drawing.pens if aspects.width]
    if aspects.fills or not aspects.outlines:
        numbers += chain.from_iterable(chain.from_iterable(fill.points for fill in drawing.fills))
    if aspects.dots:
        numbers += chain.from_iterable((*dot.center, dot.diameter) for dot in drawing.dots)
    if aspects.texts:
        numbers += chain.from_iterable(text.anchor for text in drawing.texts)
    return _all_finite(numbers)


def _all_finite(numbers: array[float] | list[float]) -> bool:
    # The sum is the quick test; NaN fails every comparison.
    return sum(map(abs, numbers)) < _LARGEST or all(abs(number) < _LARGEST for number in numbers)
