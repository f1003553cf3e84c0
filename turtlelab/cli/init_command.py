"""Make a student's folder with the stubs. A file that is already there is never changed."""

from __future__ import annotations

import argparse
import os

from turtlelab.cli import PASSED
from turtlelab.course.manifest import load_course
from turtlelab.errors import UnusableInput
from turtlelab.language import _, current_language, ngettext, use_language
from turtlelab.student.console import say
from turtlelab.student.handing_out import folder_files
from turtlelab.student.kit import PACKAGE, in_kit
from turtlelab.student.workspace import read_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="the folder to make, or to complete")


def run(options: argparse.Namespace) -> int:
    folder = options.folder
    if os.path.isfile(folder) or not folder:
        message = _("{folder} cannot be a folder. Choose another name, such as lab.")
        raise UnusableInput(message.format(folder=repr(folder)))
    if in_kit() and os.path.realpath(folder) != os.path.realpath(os.path.dirname(PACKAGE)):
        message = _(
            "In a kit, the Run button works only in the kit's own folder. "
            "To get back a file that you deleted there, type: turtlelab init ."
        )
        raise UnusableInput(message)
    # A folder that is being completed keeps its language, course and exercises.
    settings = read_settings(folder)
    use_language(options.lang or settings.lang or current_language())
    known_course = os.path.join(folder, settings.course) if settings.course else None
    course = load_course(options.course or known_course)
    course = course.only(options.exercise or ([] if options.course else list(settings.exercises)))
    course_path = _path_from(folder, course.folder) if options.course else ""
    files = folder_files(course, course_path=course_path, lang=options.lang or "")
    os.makedirs(folder, exist_ok=True)
    present = {name.lower() for name in os.listdir(folder)}
    kept = [name for name in files if name.lower() in present]
    for name, text in files.items():
        if name not in kept:
            with open(os.path.join(folder, name), "x", encoding="utf-8") as file:
                file.write(text)
    _report(folder, [each.file_name for each in course.exercises.values()], kept)
    return PASSED


def _report(folder: str, stubs: list[str], kept: list[str]) -> None:
    ready = ngettext(
        "{folder} is ready, with {count} exercise.",
        "{folder} is ready, with {count} exercises.",
        len(stubs),
    )
    say(ready.format(folder=folder, count=len(stubs)))
    if kept:
        message = _("These files were already there, and are unchanged: {names}")
        say(message.format(names=", ".join(kept)))
    message = _("Open {file} in IDLE or Thonny, fill in its TODO, and press Run.")
    say(message.format(file=os.path.join(folder, stubs[0])))
    say(_("Or, in a terminal in that folder: turtlelab check"))


def _path_from(folder: str, target: str) -> str:
    try:
        return os.path.relpath(target, folder).replace(os.sep, "/")
    except ValueError:  # they are on different drives
        return target
