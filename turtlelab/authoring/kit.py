"""`course kit`: a zip that a student unpacks and uses with nothing but Python.

The course's data go inside the kit's copy of turtlelab, as that copy's built-in course:

    README.txt, NAME.py, test_exercises.py, turtlelab.json, lessons/
    turtlelab/                 the package, without what only instructors use
    turtlelab/exercises/       course.json and the stubs as handed out
    turtlelab/expected/        NAME.bin, which judge/stored.py reads
    turtlelab/libraries/       svgwrite
"""

from __future__ import annotations

import functools
import io
import json
import sys
import zipfile
from collections.abc import Iterator

from turtlelab.authoring.bundling import package_files
from turtlelab.authoring.kit_manifest import kit_manifest, without_hidden
from turtlelab.authoring.secrecy import answer, is_secret, leaks, secret_answers
from turtlelab.authoring.verifying import faults
from turtlelab.course.manifest import STORED_STUBS
from turtlelab.course.model import Course, Exercise
from turtlelab.course.quiz import quiz_calls
from turtlelab.course.run_buttons import with_run_button
from turtlelab.drawing.files import write_whole
from turtlelab.errors import UnusableInput
from turtlelab.judge.checker import Checker
from turtlelab.judge.diagnoses import calls_worth_storing
from turtlelab.judge.recursion import DEEP_ENOUGH, watched
from turtlelab.judge.stored import STORED_FOLDER, stored_form
from turtlelab.language import _
from turtlelab.pages.lesson import lesson_pages
from turtlelab.run.data import HOME, Call, Outcome
from turtlelab.student.handing_out import folder_files

# Calls that only serve a diagnosis are left out beyond this, to keep the zip small enough to mail.
MOST_EXTRA_SEGMENTS = 20_000


def write_kit(course: Course, path: str, lang: str) -> list[str]:
    """Write the kit of `course`, and return warnings for its author."""
    public = without_hidden(course)
    texts = folder_files(public, course_path="turtlelab", lang=lang)
    stubs = {name: texts[each.file_name].split("\n") for name, each in public.exercises.items()}
    texts |= {
        "README.txt": _read_me(public),
        "turtlelab/exercises/course.json": json.dumps(kit_manifest(course), indent=1),
        f"turtlelab/exercises/{STORED_STUBS}": json.dumps({"version": 1, "stubs": stubs}),
    }
    files = dict(package_files())
    with Checker() as checker:
        for name, exercise in course.exercises.items():
            _require_sound(checker, exercise)
            runs = _runs(checker, exercise, public)
            files[f"turtlelab/{STORED_FOLDER}/{name}.bin"] = stored_form(runs)
        texts |= _lessons(checker, public)
    files |= {name: text.encode() for name, text in texts.items()}
    write_whole(path, [_zipped(files)])
    return [
        f"{name}: {leak}" for name, each in course.exercises.items() for leak in leaks(each, texts)
    ]


def _require_sound(checker: Checker, exercise: Exercise) -> None:
    """A stub that passes is a solution, and a kit must hold none."""
    for fault in faults(checker, exercise):
        raise UnusableInput(f"No kit was written. {exercise.name}: {fault}")
    if exercise.name in sys.stdlib_module_names or exercise.name == "test_exercises":
        raise UnusableInput(
            f"No kit was written. {exercise.file_name} would hide a module of the same name that "
            "the kit needs. Give the exercise another name."
        )


def _runs(checker: Checker, exercise: Exercise, public: Course) -> Iterator[tuple[Call, Outcome]]:
    """Yield the calls that a kit must be able to answer, and then those that it is glad to."""
    expected = functools.partial(checker.expected, exercise)
    visible = public.exercises[exercise.name]
    needed = [case.call for case in visible.cases] + [visible.demo]
    recursive = [case.call for case in visible.cases if case.rules.recursion]
    needed += [watched(call, enough) for call in recursive for enough in (0, DEEP_ENOUGH)]
    needed += [call for owner, call in quiz_calls(public) if owner is visible]
    yield from ((call, outcome) for call in needed if (outcome := expected(call)))
    goals = [case.call for case in visible.cases] + [c for f in visible.figures for c in f.calls]
    useful = [call._replace(start=HOME, stamps=True) for call in goals]  # for `show --goal`
    useful += calls_worth_storing(visible, expected)
    secrets = secret_answers(exercise, expected)
    for call in {call.key: call for call in useful}.values():
        outcome = None if is_secret(call, exercise) else expected(call)
        if outcome and _is_small(outcome) and answer(outcome) not in secrets:
            yield call, outcome


def _is_small(outcome: Outcome) -> bool:
    return len(outcome.drawing.segments) <= MOST_EXTRA_SEGMENTS


def _lessons(checker: Checker, course: Course) -> dict[str, str]:
    handed_out = {
        name: each._replace(stub=with_run_button(each.stub, each))
        for name, each in course.exercises.items()
    }
    return {
        f"lessons/{name}": page.replace("<code>turtlelab ", "<code>python -m turtlelab ")
        for name, page in lesson_pages(course._replace(exercises=handed_out), checker).items()
    }


def _read_me(course: Course) -> str:
    first = next(iter(course.exercises.values()))
    steps = [
        _(
            "Extract the zip file first. On Windows, right-click it and choose Extract All. "
            "A file that you open while it is still inside the zip cannot be checked."
        ),
        _("Open the folder lessons, and read the exercise's page."),
        _("Open {file} in IDLE or Thonny, fill in its TODO, and press Run.").format(
            file=first.file_name
        ),
        _("Read the verdict. If a check fails, it says why. Change your code and press Run again."),
    ]
    parts = [
        _(course.title),
        *(f"{number}. {step}" for number, step in enumerate(steps, 1)),
        _("The exercises, in order: {names}").format(
            names=", ".join(each.file_name for each in course.exercises.values())
        ),
        _(
            "You need Python 3.10 or later, and nothing else. Keep your files in this folder, "
            "beside the folder turtlelab, which does the checking."
        ),
        _("In a terminal in this folder, these work too. You may have to type py or python3."),
        "    python -m turtlelab check\n"
        f"    python -m turtlelab hint {first.name}\n"
        f"    python -m turtlelab show {first.name} --goal\n"
        "    python -m turtlelab --help",
    ]
    # With the mark, any Notepad reads the accents right.
    return "\ufeff" + "\n\n".join(parts).replace("\n", "\r\n") + "\r\n"


def _zipped(files: dict[str, bytes]) -> bytes:
    """Dates are fixed, so that the same course makes the same file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files, key=lambda name: ("/" in name, name)):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
