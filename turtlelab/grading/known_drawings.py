"""A class draws the same few right drawings again and again, so each is compared only once."""

from __future__ import annotations

import hashlib
import pickle

from turtlelab.course.model import Case
from turtlelab.judge.matching import mismatch
from turtlelab.judge.result import Mismatch
from turtlelab.run.data import Outcome

MOST_REMEMBERED = 20_000


class KnownDrawings:
    """For one exercise. Only a drawing that is the same to the last bit is taken as known."""

    def __init__(self) -> None:
        self._right: set[tuple[str, bytes]] = set()

    def mismatch(self, case: Case, actual: Outcome, expected: Outcome) -> Mismatch | None:
        key = case.id, hashlib.sha256(pickle.dumps(actual.drawing)).digest()
        if key in self._right:
            return mismatch(case, actual._replace(drawing=expected.drawing), expected)
        found = mismatch(case, actual, expected)
        if found is None and len(self._right) < MOST_REMEMBERED:
            self._right.add(key)
        return found
