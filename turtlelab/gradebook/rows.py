"""One upload's grade, as every gradebook file needs it."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Row(NamedTuple):
    name: str
    id: str
    is_group: bool = False
    score: float | None = None  # None leaves the grade blank
    max_score: float = 0.0
    exercises: tuple[tuple[str, float | str], ...] = ()  # a score, "missing" or "ungradable"
    comment: str = ""  # plain text, for the student
    notes: str = ""  # for the instructor: above all, why the grade is blank
    extra: tuple[tuple[str, float | str], ...] = ()  # more columns for grades.csv

    @property
    def label(self) -> str:
        return self.name if self.name == self.id else f"{self.name} ({self.id})"

    @property
    def has_number(self) -> bool:
        """Return whether the id is a number, as those of Moodle and Canvas are."""
        return self.id.isascii() and self.id.isdigit()


def number_text(number: float, places: int = 4) -> str:
    return f"{round(number, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")


def csv_bytes(lines: Iterable[Sequence[str]], separator: str = ",", *, bom: bool = True) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(lines)
    return text.getvalue().encode("utf-8-sig" if bom else "utf-8", "replace")
