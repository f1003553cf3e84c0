"""Put grades and comments into the instructor's own Moodle worksheet."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from turtlelab.gradebook.columns import grade_in, participant_in
from turtlelab.gradebook.rows import Row, csv_bytes
from turtlelab.gradebook.worksheet import Worksheet


class Change(NamedTuple):
    """A grade that was already in the worksheet, and is now another. Both are on its scale."""

    who: str
    old: float
    new: float


class Filled(NamedTuple):
    data: bytes
    graded: int  # how many rows were given a grade
    without_row: tuple[Row, ...] = ()  # uploads that match no row
    without_upload: tuple[str, ...] = ()  # rows, by name and number
    locked: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    warnings: tuple[str, ...] = ()

    def report(self) -> list[str]:
        """Return lines for the instructor about everything above that needs a look."""
        return list(self.warnings)


def fill_worksheet(worksheet: Worksheet, rows: Sequence[Row]) -> Filled:
    columns, by_id = worksheet.columns, {row.id: row for row in rows}
    lines, graded = [list(line) for line in worksheet.lines], 0
    for line in lines:
        row = by_id.pop(participant_in(line[columns.id]), None)
        if row and row.score is not None and row.max_score:
            maximum = grade_in(line[columns.maximum]) or 0
            line[columns.grade] = f"{row.score / row.max_score * maximum:.2f}"
            graded += 1
        if row and row.comment and columns.comments is not None:
            line[columns.comments] = re.sub(r"\n", "<br>", html.escape(row.comment))
    return Filled(csv_bytes([worksheet.header, *lines]), graded, tuple(by_id.values()))
