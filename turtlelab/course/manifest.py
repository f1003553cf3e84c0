"""Find a course and read its manifest, `exercises/course.toml`."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Collection
from typing import Any

from turtlelab.course.cases import read_cases
from turtlelab.course.lesson_keys import read_figures, read_questions
from turtlelab.course.model import Course, Deliverables, Exercise
from turtlelab.course.table import Table
from turtlelab.errors import UnusableInput
from turtlelab.run.data import Limits
from turtlelab.run.source import read_source

VERSION = 1
LEAST_MEGABYTES = 100
# A kit's manifest is JSON, because a bare Python 3.10 cannot read TOML.
MANIFEST_NAMES = ("course.toml", "course.json")
# Where students edit exercises/ itself, this file keeps the stubs as they were handed out.
STORED_STUBS = "stubs.json"


def built_in_folder() -> str:
    """Return the built-in course: inside the package when installed, beside it in a clone."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    installed = os.path.isdir(os.path.join(package, "exercises"))
    return package if installed else os.path.dirname(package)


def find_manifest(place: str) -> str | None:
    """Return the manifest of the course at `place`: its folder, exercises/, or the file itself."""
    if os.path.basename(place) in MANIFEST_NAMES and os.path.isfile(place):
        return place
    folders = (os.path.join(place, "exercises"), place)
    paths = (os.path.join(folder, name) for folder in folders for name in MANIFEST_NAMES)
    return next(filter(os.path.isfile, paths), None)


def load_course(place: str | None = None, *, needed: Collection[str] = ()) -> Course:
    """Return the course at `place`, or the built-in one.

    If all of `needed` are its exercises, the others are left unread, which a check feels.
    """
    place = built_in_folder() if place is None else place
    path = find_manifest(place)
    if path is None:
        raise UnusableInput(
            f"{place} is not a course: it has no exercises/course.toml. "
            "Check the folder's name, or make a course with: turtlelab course new DIR"
        )
    top = Table(read_manifest(path), path)
    if top.raw("version") != VERSION:
        top.refuse(
            "version",
            f"must be {VERSION}. Put `version = {VERSION}` on the first line; "
            "a course with a higher version needs a newer turtlelab.",
        )
    folder = os.path.dirname(os.path.dirname(os.path.abspath(path)))
    title = top.get("title", os.path.basename(folder))
    tables: dict[str, object] = top.get("exercise", {})
    showcase = top.get("showcase", next(iter(tables), ""))
    deliverables = _read_deliverables(top.child("deliverables", top.get("deliverables", {})))
    top.refuse_unknown_keys()
    if not tables:
        top.refuse("exercise", "is missing. Add a table such as [exercise.square].")
    if showcase not in tables:
        top.refuse("showcase", f"must be one of the exercises: {', '.join(tables)}.")
    if needed and tables.keys() >= set(needed):
        tables = {name: values for name, values in tables.items() if name in needed}
        showcase = next(iter(tables))
    stubs = _read_stubs(top, os.path.dirname(path), list(tables))
    exercises = {
        name: read_exercise(name, top.child(f"exercise.{name}", values), folder, stubs[name])
        for name, values in tables.items()
    }
    return Course(folder, title, exercises, exercises[showcase], deliverables)


def read_manifest(path: str) -> Any:
    """Return the plain data in a TOML or JSON file."""
    text = ""
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read()
        if path.endswith(".json"):
            return json.loads(text)
        if sys.version_info >= (3, 11):
            import tomllib
        else:
            import tomli as tomllib
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise UnusableInput(f"{path} is not saved as UTF-8. Save it again as UTF-8.") from None
    except OSError as error:
        raise UnusableInput(f"{path} cannot be read: {error}. Correct it and try again.") from None
    except ValueError as error:
        raise UnusableInput(f"{path} cannot be read: {error}. {_advice(error, text)}") from None


def _advice(error: ValueError, text: str) -> str:
    """Quote the line, since the parser names no key, and authors write Python by habit."""
    place = re.search(r"at line (\d+)", str(error))
    if not place:
        return "Correct it and try again."
    line = text.split("\n")[int(place[1]) - 1].strip()
    advice = "Correct this line, or the end of the one before it:"
    if re.search(r"=\s*(True|False)\b", line):
        advice = "Write true and false in lower case:"
    return f"{advice}\n    {line[:200]}"


def _read_deliverables(table: Table) -> Deliverables:
    points = Deliverables(*(table.number(name, 0.0, zero=True) for name in Deliverables._fields))
    table.refuse_unknown_keys()
    return points


def _read_uses(table: Table, graded: set[str]) -> tuple[tuple[str, str], ...]:
    uses = table.child("uses", table.get("uses", {}))
    for function in uses.values:
        if function not in graded:
            uses.refuse(function, "is a function that no visible case calls.")
    return tuple((function, helper) for function in uses.values for helper in uses.texts(function))


def _read_stubs(top: Table, folder: str, names: list[str]) -> dict[str, str]:
    stored = os.path.join(folder, STORED_STUBS)
    stubs: dict[str, str] = {}
    if os.path.isfile(stored):
        stubs = {name: "\n".join(lines) for name, lines in read_manifest(stored)["stubs"].items()}
    for name in names:
        if not name.replace("-", "_").isidentifier() or name in ("turtle", "turtlelab"):
            reason = "cannot be a Python file's name here. Choose one like snow_man."
            top.refuse(f"exercise.{name}", reason)
        if name not in stubs:
            try:
                stubs[name] = read_source(os.path.join(folder, f"{name}.py"))
            except (OSError, SyntaxError, ValueError) as error:
                top.refuse(f"exercise.{name}", f"needs a stub, exercises/{name}.py: {error}")
    return stubs


def read_exercise(name: str, table: Table, folder: str, stub: str) -> Exercise:
    cases = read_cases(table)
    visible = [case.call for case in cases if not case.hidden and not case.bonus]
    if not visible:
        table.refuse("cases", "needs a case that is neither hidden nor a bonus.")
    cap = table.number("not_recursive_cap", 0.5, zero=True)
    if cap > 1:
        table.refuse("not_recursive_cap", "is a share of the points, from 0 to 1.")
    usual = Limits()
    if table.number("memory_limit", usual.megabytes) < LEAST_MEGABYTES:
        table.refuse("memory_limit", f"must be {LEAST_MEGABYTES} or more: Python needs that much.")
    exercise = Exercise(
        name=name,
        cases=cases,
        demo=(table.calls("demo") or visible)[-1]._replace(stamps=True),
        solution=os.path.join(folder, "solutions", f"{name}.py"),
        stub=stub,
        hints=table.texts("hints"),
        limits=Limits(
            table.number("time_limit", usual.seconds),
            int(table.number("memory_limit", usual.megabytes)),
            int(table.number("segment_limit", usual.segments)),
            int(table.number("output_limit", usual.output)),
        ),
        not_recursive_cap=cap,
        figures=read_figures(table, cases),
        quiz=read_questions(table, cases),
        uses=_read_uses(table, {call.function for call in visible}),
    )
    table.refuse_unknown_keys()
    return exercise
