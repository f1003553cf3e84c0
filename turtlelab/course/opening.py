"""The opening lesson, `exercises/lessons/opening.toml`, and the program that draws its figures."""

from __future__ import annotations

import os
from typing import NamedTuple

from turtlelab.course.lesson_keys import read_figures
from turtlelab.course.manifest import built_in_folder, read_manifest
from turtlelab.course.model import Case, Course, Exercise, Figure
from turtlelab.course.table import Table
from turtlelab.run.data import Call
from turtlelab.run.source import read_source

VERSION = 1
PLACE = ("exercises", "lessons", "opening.toml")


class Section(NamedTuple):
    heading: str
    text: tuple[str, ...]
    figures: tuple[Figure, ...]
    shows_program: bool


class Opening(NamedTuple):
    title: str
    sections: tuple[Section, ...]
    example: Exercise  # a finished one: its stub is its solution


def find_opening(course: Course) -> str | None:
    """Return the course's own opening lesson, or else the built-in one. A kit has neither."""
    paths = (os.path.join(folder, *PLACE) for folder in (course.folder, built_in_folder()))
    return next(filter(os.path.isfile, paths), None)


def read_opening(path: str) -> Opening:
    top = Table(read_manifest(path), path)
    if top.raw("version") != VERSION:
        top.refuse("version", f"must be {VERSION}.")
    entries: list[object] = top.get("section", [])
    tables = (top.child(f"section[{number}]", each) for number, each in enumerate(entries, 1))
    title, sections = top.get("title", ""), tuple(map(_read_section, tables))
    top.refuse_unknown_keys()
    program, source = path.removesuffix(".toml") + ".py", ""
    calls = [call for each in sections for figure in each.figures for call in figure.calls]
    if calls or any(section.shows_program for section in sections):
        try:
            source = read_source(program)
        except (OSError, SyntaxError, ValueError) as error:
            top.refuse("section", f"needs its program, opening.py, beside this file: {error}")
    cases = tuple(Case(str(call), call) for call in calls)
    return Opening(title, sections, Exercise("opening", cases, Call(), program, source))


def _read_section(table: Table) -> Section:
    section = Section(
        table.get("heading", ""),
        table.texts("text"),
        read_figures(table),
        table.get("program", False),
    )
    table.refuse_unknown_keys()
    return section
