"""Guess how one drawing might lie on another, and improve a guess. Nothing here is a proof."""

from __future__ import annotations

from cmath import rect
from collections.abc import Iterator
from itertools import chain, pairwise
from math import degrees, dist
from typing import NamedTuple

from turtlelab.drawing.model import Drawing, Point
from turtlelab.geometry.aspects import NOISE
from turtlelab.geometry.hull import perimeter, phase, steiner_point
from turtlelab.geometry.landmarks import Landmarks
from turtlelab.geometry.similarity import Similarity

# A guess from the hulls is off by at most about this many tolerances, if the drawings do match.
GUESS_ERROR = 6


class Freedom(NamedTuple):
    shift: bool
    scale: bool
    rotate: bool
    mirror: bool
    origin: Point


class Fit(NamedTuple):
    """A similarity as the map z -> factor * z + offset, with z conjugated if `mirror`."""

    factor: complex
    offset: complex
    mirror: bool

    def forward(self, point: complex) -> complex:
        return self.factor * _flipped(point, self.mirror) + self.offset

    def backward(self, point: complex) -> complex:
        return _flipped((point - self.offset) / self.factor, self.mirror)

    def similarity(self, freedom: Freedom) -> Similarity:
        """Return the same change in a reader's terms, with float noise rounded away."""
        origin = complex(*freedom.origin)
        shift = self.forward(origin) - origin if freedom.shift else 0j
        angle = round(degrees(phase(self.factor)), 9) + 0.0
        return Similarity(
            (round(shift.real, 9) + 0.0, round(shift.imag, 9) + 0.0),
            float(f"{abs(self.factor):.12g}"),
            180.0 if angle == -180 else angle,
            self.mirror,
            freedom.origin,
        )


def _flipped(point: complex, mirror: bool) -> complex:
    return point.conjugate() if mirror else point


def pinned(factor: complex, mirror: bool, start: complex, end: complex) -> Fit:
    """Return the fit with this `factor` that takes `start` to `end`."""
    return Fit(factor, end - factor * _flipped(start, mirror), mirror)


def guesses(actual: Landmarks, expected: Landmarks, freedom: Freedom) -> Iterator[Fit]:
    """Yield the fits that lay one hull on the other: unmirrored first, by size of rotation."""
    ours = theirs = complex(*freedom.origin)
    if freedom.shift:
        ours, theirs = steiner_point(actual.hull), steiner_point(expected.hull)
    arms = [corner - ours for corner in actual.hull]
    longest = max((corner - theirs for corner in expected.hull), key=abs)
    scale = 1.0
    if freedom.scale:
        size, wanted = max(map(abs, arms)), abs(longest)
        if freedom.shift:
            size, wanted = perimeter(actual.hull), perimeter(expected.hull)
        scale = wanted / size if min(size, wanted) > NOISE else _dot_ratio(actual, expected)
    error = GUESS_ERROR * expected.ink.tolerance
    if not scale or abs(max(map(abs, arms)) * scale - abs(longest)) > error:
        return
    pairs = [(arm, longest) for arm in arms if abs(arm) * scale >= abs(longest) - error]
    if len(pairs) > 8 and (freedom.rotate or freedom.mirror):
        # A round hull says little about the rotation; what is drawn inside it may say more.
        shared = sorted(actual.centroids.keys() & expected.centroids.keys())
        inner = [(actual.centroids[s] - ours, expected.centroids[s] - theirs) for s in shared]
        pairs += [pair for pair in inner if abs(pair[1]) > NOISE]
    for mirror in (False, True) if freedom.mirror else (False,):
        angles = {0.0}
        if freedom.rotate or mirror:
            angles |= {round(phase(b / _flipped(a, mirror)), 12) for a, b in pairs if a}
        for angle in sorted(angles, key=lambda angle: (round(abs(angle), 4), -angle)):
            yield pinned(rect(scale, angle), mirror, ours, theirs)


def _dot_ratio(actual: Landmarks, expected: Landmarks) -> float:
    """Return the scale for a figure that is all in one place, which only its dots can tell."""
    size, wanted = (
        max((ink.drawing.dots[number].diameter for number in ink.dots), default=1.0)
        for ink in (actual.ink, expected.ink)
    )
    return wanted / size


def first_step_guesses(actual: Drawing, expected: Drawing, freedom: Freedom) -> Iterator[Fit]:
    """Yield the fits that join the drawings where they begin, as suits errors that build up."""
    ours, theirs = _first_step(actual), _first_step(expected)
    if not ours or not theirs:
        return
    start = end = complex(*freedom.origin)
    if freedom.shift:
        start, end = ours[0], theirs[0]
    ratio = (theirs[1] - theirs[0]) / (ours[1] - ours[0])
    angle = phase(ratio) if freedom.rotate else 0.0
    for scale in (1.0, abs(ratio)) if freedom.scale and abs(ratio) else (1.0,):
        yield pinned(rect(scale, angle), False, start, end)


def _first_step(drawing: Drawing) -> tuple[complex, complex] | None:
    fill_edges = (edge for fill in drawing.fills for edge in pairwise(fill.points))
    for start, end in chain((segment[:2] for segment in drawing.segments), fill_edges):
        if dist(start, end) > NOISE:
            return complex(*start), complex(*end)
    return None


def refitted(
    fit: Fit, pairs: list[tuple[complex, complex]], weights: list[float], freedom: Freedom
) -> Fit:
    """Return the weighted least-squares fit that takes each pair's first point to its second."""
    ours = theirs = complex(*freedom.origin)
    rows = [(a, b, weight) for (a, b), weight in zip(pairs, weights, strict=True)]
    if freedom.shift:
        ours = sum(a * weight for a, _, weight in rows) / sum(weights)
        theirs = sum(b * weight for _, b, weight in rows) / sum(weights)
    arms = [(_flipped(a - ours, fit.mirror), b - theirs, weight) for a, b, weight in rows]
    spread = sum((a.conjugate() * a).real * weight for a, _, weight in arms)
    factor = fit.factor
    if spread > NOISE * NOISE * sum(weights):
        best = sum(a.conjugate() * b * weight for a, b, weight in arms) / spread
        if not freedom.rotate and not fit.mirror:
            best = complex(best.real)
        if best and (freedom.rotate or fit.mirror or best.real > 0):
            factor = best if freedom.scale else best / abs(best)
    return pinned(factor, fit.mirror, ours, theirs)
