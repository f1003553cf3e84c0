"""The zip from which Moodle hands each student a feedback file."""

from __future__ import annotations

import re
import shutil
import zipfile
from collections.abc import Iterable
from typing import IO

from turtlelab.gradebook.rows import Row


def write_feedback_zip(file: IO[bytes], pages: Iterable[tuple[Row, str]]) -> list[Row]:
    """Write each row's page, given by its path. Return the rows that Moodle has no number for."""
    left_out = []
    with zipfile.ZipFile(file, "w") as archive:
        for row, path in pages:
            if not row.has_number:
                left_out.append(row)
                continue
            entry = zipfile.ZipInfo(_entry_name(row))  # undated, so that a rerun makes the same zip
            entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o100644 << 16
            with open(path, "rb") as page, archive.open(entry, "w") as packed:
                shutil.copyfileobj(page, packed)
    return left_out


def _entry_name(row: Row) -> str:
    """Moodle splits the name at underscores, and skips one that starts with "." or "~"."""
    name = " ".join(re.findall(r"(?:[^\W_]|-)+", row.name))[:50].strip() or "Participant"
    return f"{name}_{row.id}_assignsubmission_file_feedback.html"
