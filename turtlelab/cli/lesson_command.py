"""Make an exercise's handout or, with no NAME, the opening lesson: a page to read or print."""

from __future__ import annotations

import argparse
import os
import sys

from turtlelab.cli import PASSED
from turtlelab.cli.options import workspace_for
from turtlelab.course.model import Exercise
from turtlelab.course.opening import find_opening
from turtlelab.drawing.files import write_whole
from turtlelab.errors import UnusableInput
from turtlelab.judge.checker import Checker
from turtlelab.language import _
from turtlelab.pages.lesson import handout_page, opening_page, page_name
from turtlelab.student.console import say
from turtlelab.student.own_files import make_room, own_path
from turtlelab.student.workspace import Workspace


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="an exercise, function or file")
    parser.add_argument("-o", "--output", metavar="FILE.html", help="save the page here")


def run(options: argparse.Namespace) -> int:
    names = [options.name] if options.name else []
    workspace = workspace_for(options, names)
    path = options.output
    if path is not None and not path.lower().endswith((".html", ".htm")):
        message = _("Cannot save {file}. End its name with .html.")
        raise UnusableInput(message.format(file=path))
    exercise = workspace.tasks(names)[0].exercise if names else None
    if not names and len(options.exercise or ()) == 1:
        exercise = workspace.course.exercise(options.exercise[0])
    page = _page(workspace, exercise)
    if path is None:
        path = own_path(workspace.folder, page_name(exercise).replace(".html", "-lesson.html"))
        make_room(path)
    write_whole(path, [page])
    say(_("The lesson is in {file}").format(file=path))
    if options.output is None:
        _open_in_browser(path)
    return PASSED


def _page(workspace: Workspace, exercise: Exercise | None) -> bytes:
    course = workspace.course
    solutions = [each.solution for each in ([exercise] if exercise else course.exercises.values())]
    if not any(map(os.path.isfile, solutions)):  # a kit, whose pages were made with it
        places = (workspace.folder, course.folder, os.path.dirname(course.folder))
        paths = (os.path.join(place, "lessons", page_name(exercise)) for place in places)
        for path in filter(os.path.isfile, paths):
            with open(path, "rb") as file:
                return file.read()
        if exercise or not find_opening(course):
            message = _("{file} is missing. Unzip the exercises again, into a new folder.")
            raise UnusableInput(message.format(file=os.path.join("lessons", page_name(exercise))))
    with Checker() as checker:
        if exercise:
            return handout_page(course, exercise, checker).encode()
        return opening_page(course, checker).encode()


def _open_in_browser(path: str) -> None:
    is_watched = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    # With no desktop, webbrowser would start a text browser, which shows no figures.
    has_desktop = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if is_watched and has_desktop:
        import pathlib
        import webbrowser

        webbrowser.open(pathlib.Path(path).resolve().as_uri())
