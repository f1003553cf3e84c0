"""turtlelab as a plain folder: what students need of it, and the one library that it saves with."""

from __future__ import annotations

import re
from collections.abc import Iterator
from importlib import metadata, util
from pathlib import Path

from turtlelab.errors import UnusableInput
from turtlelab.student.kit import INSTRUCTORS_COMMANDS, PACKAGE

# What students use. Solutions, authoring and class grading live in the other folders.
FOLDERS = (
    "cli",
    "course",
    "drawing",
    "geometry",
    "judge",
    "locale",
    "pages",
    "run",
    "student",
    "turtles",
)
LEFT_OUT = {f"cli/{command}_command.py" for command in INSTRUCTORS_COMMANDS}
# Named one by one: an editor's backup or a stray note must not reach students.
ENDINGS = (".py", ".css", ".js", ".html", ".mo")
_FINDS_LIBRARIES = b"""
# In a kit, nothing is installed.
__import__("sys").path.append(__import__("os").path.join(__path__[0], "libraries"))
"""


def package_files() -> Iterator[tuple[str, bytes]]:
    """Yield the name in the kit and the content of each file."""
    for name, content in _files_in(Path(PACKAGE)):
        if _is_for_students(name, content):
            yield f"turtlelab/{name}", content + _FINDS_LIBRARIES * (name == "__init__.py")
    yield "turtlelab/LICENSE.txt", _licence("turtlelab", Path(PACKAGE).parent)
    spec = util.find_spec("svgwrite")
    if not (spec and spec.origin):
        raise UnusableInput("A kit includes svgwrite. Install it: python -m pip install svgwrite")
    library = Path(spec.origin).parent
    for name, content in _files_in(library):
        yield f"turtlelab/libraries/svgwrite/{name}", content
    yield "turtlelab/libraries/svgwrite/LICENSE.txt", _licence("svgwrite", library)


def _is_for_students(name: str, content: bytes) -> bool:
    """A front end that imports an instructors' folder, such as a class's page, goes with it."""
    used = re.findall(rb"^from turtlelab\.(\w+)\.", content, re.MULTILINE)
    folders = {*name.split("/")[:-1][:1], *map(bytes.decode, used)}
    return name not in LEFT_OUT and folders.issubset(FOLDERS)


def _files_in(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in ENDINGS and path.is_file():
            yield path.relative_to(folder).as_posix(), path.read_bytes()


def _licence(distribution: str, source_folder: Path) -> bytes:
    """Return the licence that was installed with a package or, in a clone, the one beside it."""
    installed = (
        file for each in metadata.distributions(name=distribution) for file in each.files or ()
    )
    paths = [
        Path(str(file.locate())) for file in installed if file.name.upper().startswith("LICENSE")
    ]
    for path in filter(Path.is_file, (*paths, source_folder / "LICENSE")):
        return path.read_bytes()
    raise UnusableInput(
        f"A kit includes {distribution} with its licence, which this installation lacks. "
        "Install turtlelab with pip in a virtual environment, and make the kit from there."
    )
