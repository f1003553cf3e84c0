"""A student's folder: its settings, its course, and which file is which exercise."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from turtlelab.course.manifest import find_manifest, load_course, read_manifest
from turtlelab.course.model import Course, Exercise
from turtlelab.course.table import Table
from turtlelab.errors import UnusableInput, no_such_file
from turtlelab.language import LANGUAGES, _, system_language, use_language
from turtlelab.run.source import LARGEST_SOURCE

SETTINGS_FILE = "turtlelab.json"
SETTINGS_VERSION = 1


class Settings(NamedTuple):
    lang: str = ""
    course: str = ""  # relative to the folder; "" for the built-in course
    exercises: tuple[str, ...] = ()


class Task(NamedTuple):
    """A file to check as an exercise. The file may be missing."""

    path: str
    exercise: Exercise


class Workspace(NamedTuple):
    folder: str  # where the student's files are
    course: Course
    assigned: tuple[str, ...]  # the exercises that should be there, if we know

    def tasks(self, names: Sequence[str] = ()) -> list[Task]:
        """Return what `names` stand for: files, folders, exercises or functions; or else all."""
        if not names:
            return self._tasks_in(self.folder, self.assigned)
        return [task for name in names for task in self._tasks_for(name)]

    def path_of(self, exercise: Exercise, folder: str | None = None) -> str:
        """Return the exercise's file, in any letter case, or where it should be."""
        folder = self.folder if folder is None else folder
        if not os.path.isdir(folder or "."):
            raise UnusableInput(
                _("There is no folder {folder}. Check its name.").format(folder=folder)
            )
        names = sorted(os.listdir(folder or "."), key=lambda name: name != exercise.file_name)
        found = (name for name in names if name.lower() == exercise.file_name.lower())
        return os.path.join(folder, next(found, exercise.file_name))

    def _tasks_in(self, folder: str, assigned: Sequence[str]) -> list[Task]:
        tasks = [Task(self.path_of(each, folder), each) for each in self.course.exercises.values()]
        tasks = [t for t in tasks if t.exercise.name in assigned or os.path.isfile(t.path)]
        if not tasks:
            message = _(
                "There are no exercise files in {folder}. Go to the folder that has them, "
                "or make one with: turtlelab init lab"
            )
            raise UnusableInput(message.format(folder=os.path.abspath(folder)))
        return tasks

    def _tasks_for(self, name: str) -> list[Task]:
        if os.path.isfile(name):
            return [Task(name, exercise) for exercise in self._exercises_of(name)]
        if os.path.isdir(name) and name not in self.course.exercises:
            return self._tasks_in(_work_folder(name), ())
        is_path = os.path.basename(name) != name
        if is_path or (name.lower().endswith(".py") and not self._named(name)):
            raise no_such_file(name)
        exercises = self.course.exercises
        owners = [e for e in exercises.values() if name in e.functions and name not in exercises]
        exercise = owners[0] if owners else self.course.exercise(name)
        return [Task(self.path_of(exercise), exercise)]

    def _named(self, path: str) -> list[Exercise]:
        name = os.path.basename(path).lower()
        exercises = {each.file_name.lower(): each for each in self.course.exercises.values()}
        original = re.sub(r" ?\(\d+\)(?=\.py$)", "", name)  # a browser's second download
        return [exercises[original]] if original in exercises else []

    def _exercises_of(self, path: str) -> list[Exercise]:
        exercises = list(self.course.exercises.values())
        if found := self._named(path) or exercises_defined_in(path, exercises):
            return found
        if len(exercises) == 1:
            return exercises
        message = _(
            "{file} is not named after an exercise and has none of their functions. "
            "Give it one of these names: {names}."
        )
        names = ", ".join(exercise.file_name for exercise in exercises)
        raise UnusableInput(message.format(file=path, names=names))


def exercises_defined_in(path: str, exercises: Sequence[Exercise]) -> list[Exercise]:
    """Return the exercises whose functions the file defines, even if it has a syntax error."""
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        source = file.read(LARGEST_SOURCE)
    defined = functions_defined_in(source) - {"main"}
    return [exercise for exercise in exercises if defined.intersection(exercise.functions)]


def functions_defined_in(source: str) -> set[str]:
    return set(re.findall(r"^def\s+(\w+)", source, re.MULTILINE))


def open_workspace(
    folders: Sequence[str] = ("",),
    *,
    course: str | None = None,
    exercises: list[str] | None = None,
    lang: str | None = None,
    about: Sequence[str] = (),
) -> Workspace:
    """Open the first of `folders` that has settings or a course, and switch to its language.

    The current folder is "", so that paths are shown as the user would type them. `about` are the
    files or exercises that will be asked for, if they are known.
    """
    known = (folder for folder in folders if _is_set_up(folder))
    folder = next(known, folders[0])
    settings = read_settings(folder)
    use_language(lang or settings.lang or system_language())
    if course is None and settings.course:
        course = os.path.normpath(os.path.join(folder, settings.course))
    needed = [os.path.basename(name).removesuffix(".py") for name in about]
    if exercises or any(map(os.path.isdir, about)):
        needed = []
    loaded = load_course(course or _manifest_near(folder), needed=needed)
    assigned = tuple(loaded.only(exercises).exercises) if exercises else settings.exercises
    return Workspace(_work_folder(folders[0]), loaded.only(exercises), assigned)


def read_settings(folder: str) -> Settings:
    path = os.path.join(folder, SETTINGS_FILE)
    if not os.path.isfile(path):
        return Settings()
    table = Table(read_manifest(path), path)
    if table.raw("version") != SETTINGS_VERSION:
        table.refuse(
            "version", f"must be {SETTINGS_VERSION}; a higher one needs a newer turtlelab."
        )
    lang = table.get("lang", "").strip().lower()
    if lang and lang not in LANGUAGES:
        table.refuse("lang", f"must be one of {', '.join(LANGUAGES)}.")
    settings = Settings(lang, table.get("course", ""), table.texts("exercises"))
    table.refuse_unknown_keys()
    return settings


def _is_set_up(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, SETTINGS_FILE)) or bool(_manifest_near(folder))


def _manifest_near(folder: str) -> str | None:
    if os.path.basename(os.path.abspath(folder)) == "solutions":
        folder = os.path.join(folder, os.pardir)
    return find_manifest(folder)


def _work_folder(folder: str) -> str:
    """In a clone or a course, the files to check are in exercises/."""
    manifest = find_manifest(folder)
    return os.path.dirname(manifest) if manifest else folder
