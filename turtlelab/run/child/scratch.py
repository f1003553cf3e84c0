"""The folder that a case runs in, so that a student's own files are never written over."""

from __future__ import annotations

import contextlib
import os
import re

from turtlelab.run.data import MOST_FILES

Files = tuple[tuple[str, str], ...]
MOST_NEIGHBOURS = 4
LARGEST_NEIGHBOUR = 1_000_000  # bytes
_QUOTED_FILE_NAME = re.compile(r"""["']([^"'/\\:\n]{1,80}\.(?!py\b)\w{1,8})["']""")


def prepare(folder: str, files: Files) -> None:
    """Leave exactly `files` in `folder`, and go there."""
    os.chdir(folder)
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            import shutil

            shutil.rmtree(entry.path, ignore_errors=True)
        else:
            try:
                os.remove(entry.path)
            except PermissionError:  # on Windows, a file that the student's code still holds open
                os.truncate(entry.path, 0)
    for name, text in files:
        with open(os.path.join(folder, name), "w", encoding="utf-8") as file:
            file.write(text)


def neighbours_named_in(source: str, home: str) -> list[str]:
    """Return the data files beside a program that it names, such as a list of colours."""
    paths = (os.path.join(home, name) for name in dict.fromkeys(_QUOTED_FILE_NAME.findall(source)))
    found = [p for p in paths if os.path.isfile(p) and os.path.getsize(p) <= LARGEST_NEIGHBOUR]
    return found[:MOST_NEIGHBOURS]


def copy_in(folder: str, paths: list[str]) -> None:
    for path in paths:
        copy = os.path.join(folder, os.path.basename(path))
        with contextlib.suppress(OSError), open(path, "rb") as old, open(copy, "wb") as new:
            new.write(old.read())


def still_holds(folder: str, files: Files) -> bool:
    try:
        return all(_read(folder, name, len(text) + 1, "utf-8") == text for name, text in files)
    except OSError:
        return False


def written(folder: str, given: Files, longest: int) -> Files:
    """Return the name and text of each file that is new or changed."""
    names = sorted(entry.name for entry in os.scandir(folder) if entry.is_file())
    found = []
    for name in names[:MOST_FILES]:
        found.append((name, _read(folder, name, longest, "utf-8-sig")))
        longest = max(longest - len(found[-1][1]), 1000)
    return tuple(file for file in found if file not in given)


def _read(folder: str, name: str, longest: int, encoding: str) -> str:
    with open(os.path.join(folder, name), encoding=encoding, errors="replace") as file:
        return file.read(longest)
