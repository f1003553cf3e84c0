"""Find the shift, scaling, rotation or reflection under which two drawings match."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from turtlelab.drawing.model import Drawing, Point
from turtlelab.geometry.aspects import NOISE, Aspects, is_finite, tolerance_for
from turtlelab.geometry.comparison import Difference
from turtlelab.geometry.fitting import (
    GUESS_ERROR,
    Fit,
    Freedom,
    first_step_guesses,
    guesses,
    refitted,
)
from turtlelab.geometry.ink import Ink
from turtlelab.geometry.landmarks import Landmarks, Probe
from turtlelab.geometry.similarity import Similarity
from turtlelab.geometry.work import TooComplex, Work

__all__ = ["Similarity", "find_similarity"]

_REFITS = 30
_PROOFS_PER_GUESS = 4
_Pairs = list[tuple[complex, complex]]


def find_similarity(
    actual: Drawing,
    expected: Drawing,
    aspects: Aspects,
    *,
    shift: bool = False,
    scale: bool = False,
    rotate: bool = False,
    mirror: bool = False,
    origin: Point = (0.0, 0.0),
) -> Similarity | None:
    """Return a change, of the kinds allowed, that is proved to make `actual` match `expected`.

    `mirror` allows a reflection in a line at any angle. No mirror is preferred, and then the
    smallest rotation. What `aspects` leaves free (position, size, rotation) is allowed too.
    """
    if not is_finite(actual, aspects) or not is_finite(expected, aspects):
        return None
    freedom = Freedom(
        shift or not aspects.position,
        scale or not aspects.size,
        rotate or not aspects.rotation,
        mirror,
        origin,
    )
    try:
        found = _Search(actual, expected, aspects, freedom).run()
    except (TooComplex, OverflowError):
        return None
    return found[0] if found else None


def aligned_difference(unaligned: Difference, aspects: Aspects, origin: Point) -> Difference:
    """Return the comparison under the alignment that matches or, failing that, a likely one."""
    freedom = Freedom(not aspects.position, not aspects.size, not aspects.rotation, False, origin)
    actual, expected = unaligned.actual, unaligned.expected
    try:
        search = _Search(actual, expected, aspects, freedom)
        if found := search.run():
            return found[1]
        likeliest = search.likeliest()
    except TooComplex:
        unaligned.refused = "too_complex"
        return unaligned
    except OverflowError:
        return unaligned  # Ink near the largest float fits nothing.
    if likeliest is None:
        return unaligned
    aligned = Difference(likeliest.apply(actual), expected, aspects)
    return unaligned if aligned.refused else aligned


class _Search:
    """Guesses are refuted by a few probe points; only one that survives is compared in full."""

    def __init__(
        self, actual: Drawing, expected: Drawing, aspects: Aspects, freedom: Freedom
    ) -> None:
        self._actual, self._expected = actual, expected
        self._aspects, self._freedom = aspects, freedom
        self._work = Work(actual, expected)
        self._tolerance = tolerance_for(expected, aspects)
        self._ours, self._theirs = (
            Landmarks(Ink(drawing, aspects, tolerance_for(drawing, aspects), self._work))
            for drawing in (actual, expected)
        )
        self._probes = [
            (side, probe)
            for side in (self._ours, self._theirs)
            for probe in side.probes
            if not side.may_lack_partner(probe)
        ]
        self._holes: list[tuple[Landmarks, Probe]] = []
        self._tried: set[Similarity] = set()
        self._last_miss: tuple[Fit, Difference] | None = None

    def run(self) -> tuple[Similarity, Difference] | None:
        if not self._ours.hull or not self._theirs.hull:
            return self._proof(Fit(1, 0, False))
        for guess in self._guesses():
            for _, fit in zip(range(_PROOFS_PER_GUESS), self._survivors(guess), strict=False):
                if found := self._proof(fit):
                    return found
        return None

    def likeliest(self) -> Similarity | None:
        """Return the guess that the most probes agree with, unless doing nothing is as good."""
        if not self._ours.hull or not self._theirs.hull:
            return None
        unchanged = Fit(1, 0, False)
        fits = [unchanged, *(fit for _, fit in zip(range(24), self._guesses(), strict=False))]
        best = max(fits, key=lambda fit: sum(bool(self._pair(fit, *p)) for p in self._probes))
        return None if best is unchanged else best.similarity(self._freedom)

    def _guesses(self) -> Iterator[Fit]:
        fits = chain(
            guesses(self._ours, self._theirs, self._freedom),
            first_step_guesses(self._actual, self._expected, self._freedom),
        )
        return (fit for fit in fits if 1e-100 < abs(fit.factor) < 1e100)

    def _survivors(self, fit: Fit) -> Iterator[Fit]:
        """Yield the guess and improvements of it, whenever all the probes are within tolerance."""
        weights: dict[tuple[Landmarks, Probe], float] = {}
        for _ in range(_REFITS):
            self._learn_from_last_miss()
            pairs = self._pairs(fit)
            if pairs is None:
                return
            errors = [abs(fit.forward(a) - b) for a, b in pairs]
            worst = max(errors, default=0.0)
            if worst <= self._tolerance and not self._exposes_hole(fit):
                yield fit
                if self._last_miss:
                    continue
            if worst <= NOISE:
                return
            # Weighting the worst pairs ever more leads to the fit with the least worst error.
            for probe, error in zip(self._probes, errors, strict=True):
                weights[probe] = weights.get(probe, 1.0) * (0.5 + error / worst) / 1.5
            fit = refitted(fit, pairs, [weights[probe] for probe in self._probes], self._freedom)

    def _pairs(self, fit: Fit) -> _Pairs | None:
        """Return each probe with its nearest point on the other side, or None if one is far off."""
        pairs = []
        for place, probe in enumerate(self._probes):
            pair = self._pair(fit, *probe)
            if pair is None:
                # What refuted this guess is the likeliest to refute the next.
                self._probes.insert(0, self._probes.pop(place))
                return None
            pairs.append(pair)
        return pairs

    def _pair(self, fit: Fit, side: Landmarks, probe: Probe) -> tuple[complex, complex] | None:
        sort, point = probe
        reach = GUESS_ERROR * self._tolerance
        if side is self._ours:
            partner = self._theirs.nearest(sort, fit.forward(point), reach)
            return None if partner is None else (point, partner)
        # One index serves all the fits of about the same scale.
        reach = float(f"{reach / abs(fit.factor):.1g}")
        partner = self._ours.nearest(sort, fit.backward(point), reach)
        return None if partner is None else (partner, point)

    def _proof(self, fit: Fit) -> tuple[Similarity, Difference] | None:
        plain = fit.similarity(self._freedom)
        if plain in self._tried:
            return None
        self._tried.add(plain)
        variants = [plain]
        if self._aspects.dots and self._actual.dots and plain.scale != 1:
            variants.append(plain._replace(scales_dots=True))
        for similarity in variants:
            self._work.spend_on(self._actual, self._expected)
            found = Difference(similarity.apply(self._actual), self._expected, self._aspects)
            if found.matches:
                return similarity, found
            if found.refused == "too_complex":
                raise TooComplex
            self._last_miss = fit, found
        return None

    def _learn_from_last_miss(self) -> None:
        """Probe where the last full comparison failed, so that symmetric guesses fail quickly."""
        if not self._last_miss:
            return
        (fit, found), self._last_miss = self._last_miss, None
        ours, theirs = self._ours, self._theirs
        extra, missing = ours.probes_of(found.extra_ink), theirs.probes_of(found.missing_ink)
        probes = [(ours, (sort, fit.backward(point))) for sort, point in extra]
        probes += [(theirs, probe) for probe in missing]
        self._probes[:0] = [(side, p) for side, p in probes if not side.may_lack_partner(p)]
        self._holes += [(theirs, probe) for probe in extra]
        self._holes += [(ours, (sort, fit.backward(point))) for sort, point in missing]

    def _exposes_hole(self, fit: Fit) -> bool:
        """Return whether a place where one side is known to lack ink has ink on the other."""
        for side, (sort, point) in self._holes:
            if not (pair := self._pair(fit, side, (sort, point))):
                continue
            other, ink = (self._theirs, pair[1]) if side is self._ours else (self._ours, pair[0])
            back = self._pair(fit, other, (sort, ink))
            lonely = not back or abs(fit.forward(back[0]) - back[1]) > self._tolerance
            if lonely and not other.may_lack_partner((sort, ink)):
                return True
        return False
