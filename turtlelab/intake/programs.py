"""The Python files of an upload, whatever they are called."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from turtlelab.course.model import Exercise
from turtlelab.intake.contents import Contents, SentFile, Unreadable
from turtlelab.intake.model import ONLINE_TEXT
from turtlelab.intake.names import earlier_names, is_python, suffix
from turtlelab.language import _
from turtlelab.run.source import LARGEST_SOURCE
from turtlelab.student.workspace import functions_defined_in

LARGEST_DATA = 200_000  # bytes

# Documents, pictures and notebooks that were only renamed to .py.
_DISGUISED = re.compile(
    rb"%PDF|PK\x03\x04|\{\\rtf|\x89PNG|\xff\xd8\xff|\xd0\xcf\x11\xe0|Rar!|L\0\0\0\x01\x14"
    rb'|\s*<(?i:!doctype|html)|\s*\{\s*"(?:cells|nbformat|metadata)"'
)
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([\w\s,]*|[^#;\n]*)", re.M
)


class Program(NamedTuple):
    name: str
    data: bytes
    text: str  # for looking at only: Python gets `data`
    functions: frozenset[str]

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.name)

    @property
    def essence(self) -> bytes:
        """Return what stays the same when a file is only saved again."""
        lines = self.data.removeprefix(b"\xef\xbb\xbf").rstrip().splitlines()
        return b"\n".join(line.rstrip() for line in lines)

    def imports(self) -> dict[str, set[str]]:
        """Return each top-level module that it imports, and the names that it takes from it."""
        found: dict[str, set[str]] = {}
        for module, names in _IMPORT.findall(self.text):
            if module.strip("."):
                taken = found.setdefault(module.strip(".").partition(".")[0], set())
                taken.update(re.findall(r"\w+|\*", names))
            else:
                for name in re.findall(r"(?:^|,)\s*(\w+)", names):
                    found.setdefault(name, set())
        return found


def read_programs(
    contents: Contents, exercises: Sequence[Exercise]
) -> tuple[list[Program], dict[str, str]]:
    """Return the programs, and the reason for each that cannot be read."""
    functions = {name for each in exercises for name in each.functions} - {"main"}
    whole_programs = {each.name.lower() for each in exercises if not each.functions}
    programs: list[Program] = []
    unreadable: dict[str, str] = {}
    for file in contents.files:
        is_certain = is_python(file.name)
        if file.name.startswith(ONLINE_TEXT) or not (is_certain or _may_be_saved_as_text(file)):
            continue
        try:
            program = read_program(contents, file)
        except Unreadable as error:
            unreadable |= {file.name: str(error)} if is_certain else {}
            continue
        is_named = whole_programs.intersection(earlier_names(file.name)) and program.imports()
        if is_certain or is_named or functions & program.functions:
            programs.append(program)
    return programs, unreadable


def read_program(contents: Contents, file: SentFile) -> Program:
    data = contents.read(file, LARGEST_SOURCE)
    if _DISGUISED.match(data):
        message = _(
            "{file} has the name of a Python file, but is another kind of file. "
            "Hand in the file that your Python editor saves."
        )
        raise Unreadable(message.format(file=file.name))
    if len(data) > LARGEST_SOURCE:
        message = _("{file} is too large for a program: it has more than {size} bytes.")
        raise Unreadable(message.format(file=file.name, size=LARGEST_SOURCE))
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
    return Program(file.name, data, text, frozenset(functions_defined_in(text)))


def _may_be_saved_as_text(file: SentFile) -> bool:
    is_read_me = posixpath.basename(file.name).lower().startswith("readme")
    return suffix(file.name) in ("", ".txt") and file.size <= LARGEST_DATA and not is_read_me
