"""Read a Python file as Python itself reads it: BOM, line endings and coding line."""

from __future__ import annotations

import os
import tokenize

LARGEST_SOURCE = 1_000_000  # bytes


class SourceTooLarge(ValueError):
    def __str__(self) -> str:
        return f"it is larger than {LARGEST_SOURCE:,} bytes"


def read_source(path: str) -> str:
    """Return the text of `path`. Raises OSError, SyntaxError or ValueError as Python would."""
    if os.path.getsize(path) > LARGEST_SOURCE:
        raise SourceTooLarge
    with tokenize.open(path) as file:
        return file.read()
