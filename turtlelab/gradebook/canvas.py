"""The file that Canvas's gradebook imports."""

from __future__ import annotations

import re
from collections.abc import Sequence

from turtlelab.gradebook.rows import Row, csv_bytes, number_text
from turtlelab.gradebook.spreadsheet import as_text

# Canvas takes such a column for one of its own totals, and ignores it.
_TOTAL = re.compile(r"\b(Current|Final|Override) (?=Score|Points|Grade)")


def canvas_import(rows: Sequence[Row], assignment: str) -> bytes:
    """Return the grades under the heading `assignment`: its title, or "Title (id)".

    There is no Points Possible row, which would change the assignment, and no row without a
    grade, which would erase one.
    """
    lines = [["Student", "ID", "Section", as_text(_TOTAL.sub(r"\1-", assignment))]]
    for row in rows:
        if row.score is not None and row.has_number:
            lines.append([as_text(row.name), row.id, "", number_text(row.score, 2)])
    return csv_bytes(lines, bom=False)


def left_out_of_canvas(rows: Sequence[Row]) -> list[Row]:
    """Return the graded rows that Canvas could not match: anonymous ones have no user id."""
    return [row for row in rows if row.score is not None and not row.has_number]
