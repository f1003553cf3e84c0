"""Put grades and comments into the instructor's own Moodle worksheet."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from turtlelab.gradebook.columns import grade_in, participant_in, plain, says_no
from turtlelab.gradebook.joining import has_same_name, join
from turtlelab.gradebook.rows import Row, csv_bytes, number_text
from turtlelab.gradebook.worksheet import Worksheet

# These let a regrade replace our comment and keep the instructor's. They are text, not tags,
# because a downloaded worksheet may have lost its HTML.
_OPENING, _CLOSING = "[turtlelab]", "[/turtlelab]"
_OURS = re.compile(f"{re.escape(_OPENING)}.*?{re.escape(_CLOSING)}", re.DOTALL)
_MOST_LISTED = 10  # of what needs no action; the other lists are nowhere else, so are whole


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
        lines = [
            *self.warnings,
            *_listed("Uploads with no row in the worksheet", [r.label for r in self.without_row]),
            *_listed("Rows with no upload, left as they were", self.without_upload, _MOST_LISTED),
            *_listed("Rows that are locked in Moodle, left as they were", self.locked),
        ]
        for who, old, new in self.changes:
            verb = "LOWERS" if new < old else "raises"
            lines.append(
                f"The worksheet {verb} {who} from {number_text(old)} to {number_text(new)}."
            )
        return lines


def fill_worksheet(worksheet: Worksheet, rows: Sequence[Row]) -> Filled:
    """Return the worksheet to upload, with commas whatever it had: Moodle expects those."""
    columns, uploads = worksheet.columns, join(worksheet, rows)
    lines = [list(line) for line in worksheet.lines]
    graded, absent, locked, kept, changes = 0, [], [], [], []
    for line, row in zip(lines, uploads, strict=True):
        who, old = _who(line, worksheet), grade_in(line[columns.grade])
        if row is None:
            absent.append(who)
        elif columns.changeable is not None and says_no(line[columns.changeable]):
            locked.append(who)
        elif row.score is None and old is not None:
            kept.append(who)
        elif (new := _enter(row, line, worksheet)) is not None:
            graded += 1
            changes += [Change(who, old, new)] if old is not None and abs(new - old) > 0.006 else []
    used = {row.id for row in uploads if row}
    return Filled(
        csv_bytes([worksheet.header, *(_for_moodle(line, worksheet) for line in lines)]),
        graded,
        without_row=tuple(row for row in rows if row.id not in used),
        without_upload=tuple(absent),
        locked=tuple(locked),
        changes=tuple(changes),
        warnings=(
            *_warnings(worksheet, rows, uploads),
            *_listed("Not graded now, so the earlier grade stays", kept),
        ),
    )


def _enter(row: Row, line: list[str], worksheet: Worksheet) -> float | None:
    """Write the comment and the grade into `line`, and return the grade."""
    columns = worksheet.columns
    if columns.comments is not None and row.comment.strip():
        line[columns.comments] = _with_comment(line[columns.comments], row.comment)
    if row.score is None or row.max_score <= 0:
        return None
    maximum = grade_in(line[columns.maximum]) or 0.0
    # Moodle skips a grade outside its range, and says nothing.
    grade = round(min(max(row.score / row.max_score, 0.0), 1.0) * maximum, 2)
    text = f"{grade:.2f}" if grade <= maximum else str(maximum)
    line[columns.grade] = text.replace(".", ",") if "," in line[columns.maximum] else text
    return grade


def _with_comment(old: str, comment: str) -> str:
    escaped = html.escape(comment.strip()).replace("\\", "&#92;")
    escaped = escaped.replace(_CLOSING, "&#91;/turtlelab]")
    lines = (re.sub(r"(?<!\S) ", "&nbsp;", line) for line in escaped.splitlines())
    new = " <br>".join([_OPENING, *lines, _CLOSING])
    if _OURS.search(old):
        return _OURS.sub(lambda _: new, old, count=1)
    return f"{old}<br>{new}" if old.strip() else new


def _for_moodle(line: list[str], worksheet: Worksheet) -> list[str]:
    columns = worksheet.columns
    if plain(worksheet.header[columns.id]) == "identifier":  # in English, Moodle reads 7,5 as 7
        line[columns.grade] = line[columns.grade].replace(",", ".")
    # Moodle's reader takes a backslash before a quotation mark for an escape.
    cells = [re.sub(r'\\(?="|\Z)', "&#92;", cell) for cell in line]
    # It ignores names and online text, which a spreadsheet on the way might run.
    read = (columns.id, columns.grade, columns.comments)
    return [
        f"'{cell}" if at not in read and re.match(r"\s*[=+@-]\s*\S", cell) else cell
        for at, cell in enumerate(cells)
    ]


def _warnings(worksheet: Worksheet, rows: Sequence[Row], uploads: list[Row | None]) -> list[str]:
    if rows and not any(uploads):
        return ["No upload matches a row of the worksheet. Are both from the same assignment?"]
    warnings = []
    if worksheet.columns.comments is None:
        warnings.append(
            'The worksheet has no column for comments. To get one, tick "Feedback comments" in '
            "the assignment's settings, and download it again."
        )
    if worksheet.columns.name is not None and worksheet.columns.group is None:
        strangers = [
            f"{row.name} as {_who(line, worksheet)}"
            for line, row in zip(worksheet.lines, uploads, strict=True)
            if row and not has_same_name(row, line, worksheet)
        ]
        warnings += _listed("Matched by number, though the names differ", strangers)
    return warnings


def _who(line: Sequence[str], worksheet: Worksheet) -> str:
    identifier, name = line[worksheet.columns.id].strip(), worksheet.columns.name
    return identifier if name is None else f"{line[name].strip()} ({participant_in(identifier)})"


def _listed(title: str, names: Sequence[str], most: int | None = None) -> list[str]:
    shown = names[:most]
    more = f", and {len(names) - len(shown)} more" if len(names) > len(shown) else ""
    return [f"{title}: {', '.join(shown)}{more}."] if names else []
