"""grades.csv, for people to open in a spreadsheet."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from turtlelab.gradebook.rows import Row, csv_bytes, number_text

_LONGEST_CELL = 32_000  # Excel spills anything past 32,767 characters into the next row
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_MONTH += r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")  # longer ones are shown as 1.23E+11
_CONVERTED = re.compile(
    rf"true|false|#.*[!?a]|(?=.*\d)(?:[\d\s.,:/%$€£()e+-]|[ap]m|{_MONTH})+", re.IGNORECASE
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
# Where the list separator is a semicolon or a tab, Excel starts a new cell after each one.
_INNER_FORMULA = re.compile(r"([;\t\n][ \"]*)(?=[=+@-])")


def grades_csv(rows: Sequence[Row]) -> bytes:
    exercises = list(dict.fromkeys(name for row in rows for name, _ in row.exercises))
    extras = list(dict.fromkeys(name for row in rows for name, _ in row.extra))
    # "ID" at the very start would make Excel take the file for another format.
    header = ["name", "id", "score", "max_score", *exercises, *extras, "notes", "comment"]
    lines = [[as_text(name) for name in header]]
    for row in rows:
        scores, extra = dict(row.exercises), dict(row.extra)
        cells = [row.name, row.id, "" if row.score is None else row.score, row.max_score]
        cells += [scores.get(name, "") for name in exercises]
        cells += [extra.get(name, "") for name in extras]
        lines.append([_cell(each) for each in (*cells, row.notes, row.comment)])
    return csv_bytes(lines)


def _cell(value: object) -> str:
    return number_text(value) if isinstance(value, int | float) else as_text(str(value))


def as_text(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run, or turn into a number or a date."""
    text = _INNER_FORMULA.sub(r"\1'", _CONTROL.sub("", text).strip())[:_LONGEST_CELL]
    bare = unicodedata.normalize("NFKC", text).strip()
    is_converted = len(bare) < 60 and _CONVERTED.fullmatch(bare)
    is_formula = bare.lstrip('"').startswith(("=", "+", "-", "@"))
    return (
        f"'{text}" if is_formula or (is_converted and not _PLAIN_NUMBER.fullmatch(bare)) else text
    )
