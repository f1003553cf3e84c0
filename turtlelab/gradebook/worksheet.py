"""Read the grading worksheet that the instructor downloaded from Moodle."""

from __future__ import annotations

import csv
import io
import itertools
import os
import re
from typing import NamedTuple

from turtlelab.errors import UnusableInput
from turtlelab.gradebook.columns import Columns, find_columns, grade_in, participant_in

LARGEST_WORKSHEET = 50_000_000  # bytes
_SEPARATORS = ",;\t"
_MOST_TITLE_LINES = 10
_DOWNLOAD = 'In the assignment\'s submissions, choose "Download grading worksheet".'


class Worksheet(NamedTuple):
    header: tuple[str, ...]
    lines: tuple[tuple[str, ...], ...]  # one for each participant, as wide as the header
    columns: Columns


def read_worksheet(path: str) -> Worksheet:
    """Raises UnusableInput for anything that would keep it from being filled in."""
    text = _text_of(path)
    try:
        header, numbered = _table(text)
        lines = tuple(_fitted(line, header, number) for number, line in numbered)
        columns = find_columns(header, lines)
        _check_lines([number for number, _ in numbered], lines, columns)
    except UnusableInput as error:
        raise UnusableInput(f"{path}: {error}") from None
    return Worksheet(header, lines, columns)


def _text_of(path: str) -> str:
    try:
        if os.path.getsize(path) > LARGEST_WORKSHEET:
            raise UnusableInput(f"{path} is over 50 MB, so it is no worksheet. {_DOWNLOAD}")
        with open(path, encoding="utf-8-sig", newline="") as file:
            text = file.read()
    except OSError as error:
        raise UnusableInput(f"{path} cannot be read: {error.strerror}. Check its name.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise UnusableInput(
            f"{path} is not a CSV file in UTF-8. Use the file as Moodle gave it, or in Excel "
            'choose Save As and the type "CSV UTF-8".'
        )
    return text


def _table(text: str) -> tuple[tuple[str, ...], list[tuple[int, list[str]]]]:
    """Return the header and the numbered rows, under whichever separator gives participants."""
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_WORKSHEET))  # online text is long
    fault = f"this is not a Moodle grading worksheet, or it has no participants. {_DOWNLOAD}"
    # PHP's CSV writer does not double a quotation mark that follows a backslash.
    for spelling, separator in itertools.product((text, text.replace('\\"', '\\""')), _SEPARATORS):
        reader = csv.reader(
            io.StringIO(spelling, newline=""),
            delimiter=separator,
            strict=True,
            skipinitialspace=True,
        )
        try:
            rows = [(at, row) for at, row in enumerate(reader, 1) if "".join(row).strip()]
        except csv.Error:
            if re.search(rf'(?m)^"?[^\d,;\t\n]{{1,40}}\d+"?{separator}', text):
                fault = f"a quotation mark is out of place by line {reader.line_num}. {_DOWNLOAD}"
            continue
        for at, (_, header) in enumerate(rows[: min(_MOST_TITLE_LINES, len(rows) - 1)]):
            if _is_header(header) and any(map(participant_in, rows[at + 1][1])):
                return _without_padding(header), rows[at + 1 :]
    raise UnusableInput(fault)


def _is_header(row: list[str]) -> bool:
    headings = [cell for cell in row if cell.strip()]
    return len(headings) > 2 and not participant_in(headings[0])


def _without_padding(header: list[str]) -> tuple[str, ...]:
    while not header[-1].strip():
        header.pop()
    return tuple(cell.strip() for cell in header)


def _fitted(line: list[str], header: tuple[str, ...], number: int) -> tuple[str, ...]:
    if "".join(line[len(header) :]).strip():
        raise UnusableInput(f"row {number} has more cells than the header. {_DOWNLOAD}")
    return (*line[: len(header)], *[""] * (len(header) - len(line)))


def _check_lines(numbers: list[int], lines: tuple[tuple[str, ...], ...], columns: Columns) -> None:
    seen: dict[str, int] = {}
    for number, line in zip(numbers, lines, strict=True):
        participant = participant_in(line[columns.id])
        if not participant:
            raise UnusableInput(
                f'row {number} has "{line[columns.id][:50]}" where Moodle writes an identifier '
                'such as "Participant 123". Delete the row, or download the worksheet again.'
            )
        if seen.setdefault(participant, number) != number:
            raise UnusableInput(
                f"rows {seen[participant]} and {number} are both participant {participant}. "
                "Delete one of them."
            )
        if not (grade_in(line[columns.maximum]) or 0) > 0:
            raise UnusableInput(
                f'row {number} has "{line[columns.maximum][:50]}" as its maximum grade, which '
                "is not a number above 0. Download the worksheet again, with the assignment's "
                "grade type set to Point."
            )
        if line[columns.grade].strip() not in ("", "-") and grade_in(line[columns.grade]) is None:
            raise UnusableInput(
                f'row {number} has "{line[columns.grade][:50]}" as its grade, which is not a '
                "number. Correct it, or download the worksheet again."
            )
