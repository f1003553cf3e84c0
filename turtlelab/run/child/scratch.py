"""The folder that a case runs in, so that a student's own files are never written over."""

from __future__ import annotations

import os

from turtlelab.run.data import MOST_FILES


def prepare(folder: str, files: tuple[tuple[str, str], ...]) -> None:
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


def written(
    folder: str, given: tuple[tuple[str, str], ...], longest: int
) -> tuple[tuple[str, str], ...]:
    """Return the name and text of each file that is new or changed."""
    names = sorted(entry.name for entry in os.scandir(folder) if entry.is_file())
    found = []
    for name in names[:MOST_FILES]:
        with open(os.path.join(folder, name), encoding="utf-8-sig", errors="replace") as file:
            found.append((name, file.read(longest)))
        longest = max(longest - len(found[-1][1]), 1000)
    return tuple(file for file in found if file not in given)
