"""`course new`: the files of a new course. Nothing that is already there is changed."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit

from turtlelab.authoring import example
from turtlelab.authoring.importing import Imported, helpers_of, import_programs
from turtlelab.course.manifest import VERSION, find_manifest, load_course
from turtlelab.course.model import Course
from turtlelab.errors import UnusableInput

_HEAD = """\
# Each [exercise.NAME] has a stub, exercises/NAME.py, and a solution, solutions/NAME.py.
# turtlelab's docs/manifest.md explains the keys. After a change, run: turtlelab course verify
version = {version}
title = {title}
"""


def make_course(
    folder: str,
    *,
    copied: list[str],
    source: str | None,
    imported: str | None,
    tell: Callable[[str], None],
) -> list[str]:
    """Write the course, and return its exercises' names. `copied` are those of course `source`."""
    if not folder or os.path.isfile(folder) or find_manifest(folder):
        raise UnusableInput(
            f"{folder!r} is already a course or a file, and was left as it is. Choose a new folder."
        )
    tables: dict[str, str] = {}
    files: dict[str, bytes] = {}
    if copied:
        _copy(load_course(source).only(copied), tables, files)
    if imported is not None:
        for each in import_programs(imported, list(tables), tell):
            _add_imported(each, tables, files)
        if not tables:
            raise UnusableInput(
                f"No program in {imported} makes an exercise, so nothing was written."
            )
    if not tables:
        tables[example.NAME] = example.TABLE
        files[f"exercises/{example.NAME}.py"] = example.STUB.encode()
        files[f"solutions/{example.NAME}.py"] = example.SOLUTION.encode()
    title = tomlkit.string(os.path.basename(os.path.abspath(folder))).as_string()
    parts = [_HEAD.format(version=VERSION, title=title), *tables.values()]
    files["exercises/course.toml"] = ("\n\n".join(map(str.strip, parts)) + "\n").encode()
    _write_new(Path(folder), files)
    return list(tables)


def _copy(course: Course, tables: dict[str, str], files: dict[str, bytes]) -> None:
    manifest = Path(find_manifest(course.folder) or "")
    for name, exercise in course.exercises.items():
        solution = Path(exercise.solution)
        if not solution.is_file():
            raise UnusableInput(f"{name} cannot be copied, because {solution} is missing.")
        document: Any = tomlkit.parse(manifest.read_text("utf-8-sig"))
        tables[name] = tomlkit.dumps({"exercise": {name: document["exercise"][name]}})
        files[f"exercises/{name}.py"] = exercise.stub.encode()
        for path in (solution, *helpers_of(solution)):
            files[f"solutions/{path.name}"] = path.read_bytes()


def _add_imported(imported: Imported, tables: dict[str, str], files: dict[str, bytes]) -> None:
    name, origin, draft, solutions = imported
    lines = [f"[exercise.{name}]", f"# Imported from {json.dumps(origin, ensure_ascii=False)}."]
    lines += [f"{key} = {_toml(value)}" for key, value in draft.table.items() if key != "cases"]
    lines += ["hints = []", "cases = [", *(f"    {_toml(c)}," for c in draft.table["cases"]), "]"]
    tables[name] = "\n".join(lines)
    files[f"exercises/{name}.py"] = draft.stub.encode()
    files.update({f"solutions/{file}": content for file, content in solutions.items()})


def _toml(value: Any) -> str:
    """Write tables inline, and a call with text in it without backslashes."""
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_toml(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, str) and '"' in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return str(tomlkit.item(value).as_string())


def _write_new(folder: Path, files: dict[str, bytes]) -> None:
    # The programs to import may lie in solutions/ already.
    present = {name for name in files if (folder / name).exists()}
    if clashes := sorted(name for name in present if (folder / name).read_bytes() != files[name]):
        raise UnusableInput(
            f"{folder} already has {', '.join(clashes)}, so nothing was written. "
            "Choose a new folder."
        )
    for name in files.keys() - present:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with open(folder / name, "xb") as file:
            file.write(files[name])
