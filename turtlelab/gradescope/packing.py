"""`course gradescope`: the autograder's zip.

setup.sh, run_autograder   what Gradescope runs
autograder.json            the language, and the time that Gradescope allows
unfinished.json            the results that stand until there are real ones
course/                    the assigned exercises, with their solutions and hidden cases
turtlelab/                 the package, without its built-in course
"""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

from turtlelab.authoring.bundling import package_files
from turtlelab.authoring.verifying import faults
from turtlelab.course.manifest import STORED_STUBS, find_manifest, read_manifest
from turtlelab.course.model import Course
from turtlelab.drawing.files import write_whole
from turtlelab.errors import UnusableInput
from turtlelab.gradescope.layout import SETTINGS_FILE, Settings
from turtlelab.gradescope.results import unfinished
from turtlelab.grading.deliverables import maxima
from turtlelab.judge.checker import Checker
from turtlelab.language import current_language, use_language

SCRIPTS = ("setup.sh", "run_autograder")
_HERE = Path(__file__).parent
_UNIX = 3


def write_autograder(course: Course, path: str, lang: str) -> float:
    """Write the zip, and return the most points that a submission can earn."""
    with Checker() as checker:
        for name, exercise in course.exercises.items():
            for fault in faults(checker, exercise):
                raise UnusableInput(f"No autograder was written. {name}: {fault}")
    # Reading as text undoes the CRLF of a checkout on Windows, which bash cannot run.
    files = {name: (_HERE / name).read_text("utf-8").encode() for name in SCRIPTS}
    files[SETTINGS_FILE] = _as_json(Settings(lang=lang)._asdict())
    files["unfinished.json"] = _unfinished_in(lang)
    files |= dict(_course_files(course)) | dict(_modules()) | dict(package_files())
    write_whole(path, [_zipped(files)])
    return sum([*(each.max_score for each in course.exercises.values()), *maxima(course).values()])


def _unfinished_in(lang: str) -> bytes:
    own = current_language()
    use_language(lang)
    try:
        return _as_json(unfinished())
    finally:
        use_language(own)


def _course_files(course: Course) -> Iterator[tuple[str, bytes]]:
    """The manifest goes as JSON, because a bare Python 3.10 cannot read TOML."""
    manifest = read_manifest(find_manifest(course.folder) or "")
    tables = {name: manifest["exercise"][name] for name in course.exercises}
    manifest |= {"title": course.title, "showcase": next(iter(tables)), "exercise": tables}
    yield "course/exercises/course.json", _as_json(manifest)
    stubs = {name: each.stub.split("\n") for name, each in course.exercises.items()}
    yield f"course/exercises/{STORED_STUBS}", _as_json({"version": 1, "stubs": stubs})
    # All of the folder: a solution may import another, or read a file that lies beside it.
    folder = Path(course.folder, "solutions")
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        name = path.relative_to(folder)
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts):
            yield f"course/solutions/{name.as_posix()}", path.read_bytes()


def _modules() -> Iterator[tuple[str, bytes]]:
    """Yield also those that a kit leaves out. Submissions can read them, so no course is here."""
    for path in sorted(_HERE.parent.rglob("*.py")):
        name = path.relative_to(_HERE.parent)
        if name.parts[0] not in ("exercises", "solutions"):
            yield f"turtlelab/{name.as_posix()}", path.read_bytes()


def _as_json(data: object) -> bytes:
    return json.dumps(data, indent=1).encode()


def _zipped(files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX  # or unzip ignores the modes of a zip made on Windows
            entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
