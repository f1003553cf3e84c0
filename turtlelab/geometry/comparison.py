"""The verdict on two drawings, with the details on demand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from turtlelab.drawing.model import Drawing, Point, Segment
from turtlelab.errors import UnusableInput
from turtlelab.geometry.aspects import NOISE, Aspects, is_finite, tolerance_for
from turtlelab.geometry.ink import Ink
from turtlelab.geometry.twins import same_in_order
from turtlelab.geometry.work import TooComplex, Work

if TYPE_CHECKING:
    from turtlelab.geometry.surplus import Surplus

_NO_DISTANCE = NOISE / 100


class Difference:
    """How `actual` differs from `expected`.

    `matches` is the verdict. `refused` is "not_finite" or "too_complex" if a guard stopped the
    comparison; then nothing matches, and nothing is listed as missing or extra.
    """

    def __init__(self, actual: Drawing, expected: Drawing, aspects: Aspects) -> None:
        self.actual = actual
        self.expected = expected
        self._aspects = aspects
        self.matches = False
        self.refused: str | None = None
        if not is_finite(actual, aspects) or not is_finite(expected, aspects):
            self.refused = "not_finite"
            return
        try:
            self.matches = _drawn_alike(actual, expected) or _same_ink(*self._inks)
        except TooComplex:
            self.refused = "too_complex"

    @cached_property
    def tolerance(self) -> float:
        """How far apart, in steps, two points may be and still count as one."""
        return tolerance_for(self.expected, self._aspects)

    @property
    def missing(self) -> Sequence[Segment]:
        """The pieces of expected line that were not drawn."""
        return self.missing_ink.segments

    @property
    def extra(self) -> Sequence[Segment]:
        """The pieces of drawn line that were not expected."""
        return self.extra_ink.segments

    @property
    def missing_ink(self) -> Drawing:
        """The missing lines, areas, dots and text."""
        return self._missing.ink

    @property
    def extra_ink(self) -> Drawing:
        """The extra lines, areas, dots and text."""
        return self._extra.ink

    @property
    def first_missing(self) -> tuple[str, int] | None:
        """The kind and number of the earliest item of `expected` with missing ink."""
        return self._missing.first

    @property
    def first_extra(self) -> tuple[str, int] | None:
        """The kind and number of the earliest item of `actual` with extra ink."""
        return self._extra.first

    @cached_property
    def _inks(self) -> tuple[Ink, Ink]:
        setting = self._aspects, self.tolerance, Work(self.actual, self.expected)
        return Ink(self.actual, *setting), Ink(self.expected, *setting)

    @cached_property
    def _missing(self) -> Surplus:
        return self._surplus(*reversed(self._inks))

    @cached_property
    def _extra(self) -> Surplus:
        return self._surplus(*self._inks)

    def _surplus(self, ink: Ink, other: Ink) -> Surplus:
        from turtlelab.geometry.surplus import Surplus, surplus

        return Surplus(Drawing(), None) if self.matches or self.refused else surplus(ink, other)

    def __bool__(self) -> bool:
        # Either reading of `assert compare(a, b)` would silently be wrong for somebody.
        raise TypeError("a comparison is neither true nor false: use its .matches")

    def __repr__(self) -> str:
        verdict = self.refused or ("matches" if self.matches else "does not match")
        return f"<Difference: {verdict}>"


def compare(
    actual: Drawing,
    expected: Drawing,
    *,
    tolerance: float | None = None,
    color: bool = False,
    width: bool = False,
) -> Difference:
    """Compare two drawings as pictures: order, direction, splitting and retracing do not matter.

    They match when all ink of each is within `tolerance` steps of the other's. By default that
    is a tenth of the shortest expected segment, kept between 0.001 and 0.05.

    >>> line = Drawing.of([Segment((0, 0), (30, 0))])
    >>> halves = Drawing.of([Segment((30, 0), (10, 0)), Segment((0, 0), (10, 0))])
    >>> compare(halves, line).matches
    True
    """
    for name, drawing in (("actual", actual), ("expected", expected)):
        if not isinstance(drawing, Drawing):
            raise UnusableInput(
                f"{name} must be a Drawing, not {type(drawing).__name__}. "
                "Make one with turtlelab.record(function, ...) or turtlelab.load(path)."
            )
    return difference(actual, expected, Aspects(tolerance, color=color, width=width))


def difference(
    actual: Drawing, expected: Drawing, aspects: Aspects, *, origin: Point = (0.0, 0.0)
) -> Difference:
    """Compare two drawings in the given `aspects`.

    Where position counts but rotation or size does not, `actual` turns and scales about `origin`.
    """
    tolerance = aspects.tolerance
    if tolerance is not None and not (
        isinstance(tolerance, int | float) and 0 <= tolerance < 1e100
    ):
        raise UnusableInput(
            f"The tolerance must be a number of steps, 0 or more, not {tolerance!r}."
        )
    found = Difference(actual, expected, aspects)
    if found.matches or found.refused or (aspects.position and aspects.rotation and aspects.size):
        return found
    from turtlelab.geometry.transforms import aligned_difference

    return aligned_difference(found, aspects, origin)


def _drawn_alike(actual: Drawing, expected: Drawing) -> bool:
    """Return whether both were drawn step for step the same, but for float noise."""
    names = "order", "pens", "background_set", "scale", "texts"
    return (
        all(getattr(actual, name) == getattr(expected, name) for name in names)
        and same_in_order(actual.coords, expected.coords, _NO_DISTANCE)
        and (
            (actual.fills, actual.dots) == (expected.fills, expected.dots)
            or (
                _paints(actual) == _paints(expected)
                and same_in_order(_numbers(actual), _numbers(expected), _NO_DISTANCE)
            )
        )
    )


def _paints(drawing: Drawing) -> list[tuple[str, int]]:
    fills = [(fill.color, len(fill.points)) for fill in drawing.fills]
    return fills + [(dot.color, -1) for dot in drawing.dots]


def _numbers(drawing: Drawing) -> list[float]:
    numbers = [number for fill in drawing.fills for point in fill.points for number in point]
    return numbers + [number for dot in drawing.dots for number in (*dot.center, dot.diameter)]


def _same_ink(actual: Ink, expected: Ink) -> bool:
    if actual.dots or expected.dots or actual.texts or expected.texts:
        from turtlelab.geometry.marks import lonely_dots, lonely_texts

        for ink, other in ((actual, expected), (expected, actual)):
            if any(lonely_dots(ink, other)) or any(lonely_texts(ink, other)):
                return False
    if actual.has_fills or expected.has_fills:
        from turtlelab.geometry.fills import fills_match

        if not fills_match(actual, expected):
            return False
    from turtlelab.geometry.lines import lines_match

    return lines_match(actual, expected)
