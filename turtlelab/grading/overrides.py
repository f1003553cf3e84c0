"""overrides.csv: the scores that the instructor has set by hand."""

from __future__ import annotations

import contextlib
import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from turtlelab.errors import UnusableInput
from turtlelab.grading.students import Named, Override, find_student

FILE = "overrides.csv"
COLUMNS = ("id", "exercise", "score", "reason")
LARGEST = 5_000_000  # bytes
MOST_FAULTS = 10
_SAVE_AS = 'In Excel, choose Save As and the type "CSV UTF-8".'
_NUMBER = re.compile(r"\+?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?")


def read_overrides(
    folder: Path, people: Sequence[Named], maxima: Mapping[str, float]
) -> dict[str, tuple[Override, ...]]:
    """Return the overrides by student's id. `maxima` has all that can be overridden."""
    path = _find(folder)
    if path is None:
        return {}
    found: dict[str, dict[str, Override]] = {}
    faults = []
    for number, cells in _rows(path):
        try:
            override = _override(cells, maxima)
            own = found.setdefault(find_student(cells["id"], people).id, {})
            if own.setdefault(override.exercise, override) != override:
                raise UnusableInput("An earlier row sets the same score. Keep one of the two.")
        except UnusableInput as error:
            faults.append(f"{path}, row {number}: {error}")
            if len(faults) == MOST_FAULTS:
                break
    if faults:
        raise UnusableInput("\n".join([*faults, "Nothing was graded, and nothing has changed."]))
    return {
        student: tuple(own[name] for name in maxima if name in own)
        for student, own in found.items()
    }


def offer_blank_file(folder: Path) -> None:
    with contextlib.suppress(OSError, UnusableInput):
        if _find(folder) is None:
            with open(folder / FILE, "x", encoding="utf-8-sig") as file:
                file.write(",".join(COLUMNS) + "\n")


def _find(folder: Path) -> Path | None:
    """Overrides under a near name must not be passed over in silence."""
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    right = [path for path in paths if path.name.lower() == FILE]
    near = r"overrides?(\.csv)?(\.(csv|txt|xlsx?|ods|numbers))?"
    others = [p for p in paths if re.fullmatch(near, p.name.lower()) and p not in right[:1]]
    for other in others:
        if not right or other in right or other.stat().st_mtime > right[0].stat().st_mtime:
            raise UnusableInput(
                f"{other} would not be read: overrides go in one file, {FILE}. "
                f"Save it under that name, or move it elsewhere. {_SAVE_AS}"
            )
    return right[0] if right else None


def _rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    text = _text_of(path)
    if not text.strip(" \t\r\n,;"):
        return
    for separator in ",;\t":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        header: list[str] = []
        try:
            for number, row in enumerate(reader, 1):
                names = [cell.strip().casefold() for cell in row]
                if set(COLUMNS[:3]) <= set(names):
                    header = _checked_header(names, path)
                elif header and any(names):
                    yield number, _by_column(row, header, separator)
        except csv.Error as error:
            raise UnusableInput(f"{path}, line {reader.line_num}: {error}. {_SAVE_AS}") from None
        if header:
            return
    raise UnusableInput(f"{path} needs these headings in its first row: {', '.join(COLUMNS)}")


def _text_of(path: Path) -> str:
    if path.stat().st_size > LARGEST:
        raise UnusableInput(f"{path} is over 5 MB. Keep only the rows that set a score.")
    with contextlib.suppress(UnicodeDecodeError):
        if "\0" not in (text := path.read_text("utf-8-sig")):
            return text
    raise UnusableInput(f"{path} is not a CSV file in UTF-8. {_SAVE_AS}")


def _checked_header(names: list[str], path: Path) -> list[str]:
    for name in COLUMNS:
        if names.count(name) > 1:
            raise UnusableInput(f"{path} has two columns called {name}. Delete one of them.")
    return names[: max(at for at, name in enumerate(names) if name) + 1]


def _by_column(row: list[str], header: list[str], separator: str) -> dict[str, str]:
    """What stands past the last column is under "", or goes on a reason that was typed unquoted."""
    cells = dict.fromkeys(COLUMNS, "") | dict(zip(header, map(str.strip, row), strict=False))
    rest = [cell.strip() for cell in row[len(header) :] if cell.strip()]
    after_score = row[header.index("score") + 1 :][:1]
    is_split = separator == "," and cells["score"].isdigit() and "".join(after_score).isdigit()
    if is_split and (rest or header[header.index("score") + 1 :][:1] == ["reason"]):
        return cells | {"": after_score[0]}
    if header[-1] == "reason":
        return cells | {"": "", "reason": f"{separator} ".join([cells["reason"], *rest])}
    return cells | {"": "".join(rest)}


def _override(cells: dict[str, str], maxima: Mapping[str, float]) -> Override:
    if cells[""]:
        raise UnusableInput(
            f'"{cells[""][:50]}" is in no column. Where commas separate the cells, '
            "write a score with a point, as in 7.5."
        )
    wanted = cells["exercise"].casefold().removesuffix(".py")
    name = next((name for name in maxima if name.casefold() == wanted), None)
    if name is None:
        raise UnusableInput(
            f'The exercise is "{cells["exercise"][:50]}", but must be one of: {", ".join(maxima)}.'
        )
    score = float(cells["score"].replace(",", ".")) if _NUMBER.fullmatch(cells["score"]) else -1
    if not 0 <= score <= maxima[name]:
        raise UnusableInput(
            f'The score is "{cells["score"][:50]}", but must be from 0 to {maxima[name]:g}.'
        )
    if re.search(r'[,;\t]"?[^,;\t]+"?[,;\t][0-9]', cells["reason"].partition("\n")[2]):
        raise UnusableInput("The reason has swallowed later rows. Close its quotation mark.")
    return Override(name, round(score, 6), " ".join(cells["reason"].split()))
