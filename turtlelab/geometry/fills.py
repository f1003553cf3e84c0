"""Compare the filled areas of two drawings."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from math import hypot

from turtlelab.drawing.model import Fill, Point
from turtlelab.geometry.cover import Cover
from turtlelab.geometry.ink import Ink
from turtlelab.geometry.outlines import same_shapes
from turtlelab.geometry.regions import sides_of
from turtlelab.geometry.strokes import distance_to
from turtlelab.geometry.sweep import NOTHING, Trapezoid
from turtlelab.geometry.tiling import trapezoids
from turtlelab.geometry.twins import snapped


def fills_match(actual: Ink, expected: Ink) -> bool:
    return same_shapes(actual, expected) or not (
        any(lonely_fills(actual, expected)) or any(lonely_fills(expected, actual))
    )


def lonely_fills(ink: Ink, other: Ink) -> Iterator[tuple[int, Fill]]:
    """Yield each piece of area that has no partner in `other`, after its fill's number."""
    theirs = _by_shade(other)
    for shade, tiles in _by_shade(ink).items():
        partners = theirs.get(shade, [])
        cover = None
        for tile in _subtracted(ink, tiles, partners):
            cover = cover or Cover(
                chain.from_iterable(map(sides_of, partners)), ink.tolerance, ink.work
            )
            if not _is_covered(ink, tile, cover) and not ink.region.is_sliver(tile, ink.shade):
                shape = ink.region.shapes[tile.label]
                yield shape.number, Fill(tile.corners, ink.drawing.fills[shape.number].color)


def _by_shade(ink: Ink) -> dict[str, list[Trapezoid]]:
    shades: dict[str, list[Trapezoid]] = {}
    for tile in ink.region.inked:
        shades.setdefault(ink.shade(ink.region.shapes[tile.label].color or ""), []).append(tile)
    return shades


def _subtracted(ink: Ink, ours: list[Trapezoid], theirs: list[Trapezoid]) -> list[Trapezoid]:
    """Return what is left of our tiles outside theirs, leaving out those that have a twin."""
    our_keys, their_keys = _keys(ours, ink.slack), _keys(theirs, ink.slack)
    twins = set(our_keys).intersection(their_keys)
    ours = [tile for tile, key in zip(ours, our_keys, strict=True) if key not in twins]
    theirs = [tile for tile, key in zip(theirs, their_keys, strict=True) if key not in twins]
    if not ours or not theirs:
        return ours

    def label(number: int) -> int:
        return ours[number].label if number < len(ours) else NOTHING

    return trapezoids([tile.corners for tile in ours + theirs], ink.work, label)


def _keys(tiles: list[Trapezoid], near: float) -> list[bytes]:
    data = snapped([number for tile in tiles for number in tile[:6]], near).tobytes()
    return [data[start : start + 48] for start in range(0, len(data), 48)]


def _is_covered(ink: Ink, tile: Trapezoid, cover: Cover) -> bool:
    """Return whether all of `tile` is near some line of `cover`, halving it until that is clear."""
    tolerance = ink.tolerance
    waiting = [tile.corners]
    while waiting:
        a, b, c, d = corners = waiting.pop()
        nearby = cover.strokes_at(*_between(_between(a, b), _between(c, d)))
        if not nearby:
            return False
        ink.work.spend(40 + 20 * len(nearby))
        if any(all(distance_to(s, x, y) <= tolerance for x, y in corners) for s in nearby):
            continue
        wide = max(b[0] - a[0], c[0] - d[0])
        high = max(hypot(d[0] - a[0], d[1] - a[1]), hypot(c[0] - b[0], c[1] - b[1]))
        if max(wide, high) < tolerance / 64:
            continue
        if wide > high:
            below, above = _between(a, b), _between(d, c)
            waiting += [(a, below, above, d), (below, b, c, above)]
        else:
            left, right = _between(a, d), _between(b, c)
            waiting += [(a, b, right, left), (left, right, c, d)]
    return True


def _between(a: Point, b: Point) -> Point:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
