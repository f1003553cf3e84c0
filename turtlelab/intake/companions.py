"""The helper modules and data that a program needs beside it, under the names that it uses."""

from __future__ import annotations

import contextlib
import posixpath
import re
import sys
from collections.abc import Mapping, Sequence

from turtlelab.intake.contents import Contents, Unreadable
from turtlelab.intake.listing import joined
from turtlelab.intake.names import earlier_names, is_python, suffix
from turtlelab.intake.programs import LARGEST_DATA, Program

MOST_DATA_FILES = 40
_DATA = (".txt", ".csv", ".tsv", ".json", ".toml", ".ini", ".dat", ".in", ".gif")
_QUOTED_MODULE = re.compile(r"""["'](\w+)(?:\.py)?["']""")


class Rivals(Exception):
    """Different files could each be the one that is meant."""

    def __init__(self, programs: Sequence[Program]) -> None:
        self.names = [program.name for program in programs]


def helpers_of(
    program: Program, programs: Sequence[Program], chosen: Mapping[str, Program] | None = None
) -> dict[str, Program]:
    """Return what `program` imports, directly or not, by the path that the import looks for.

    `chosen` has the files that stand for exercises, whatever their names. Raises Rivals.
    """
    start = joined(program.folder, "x")[:-1]
    near = {p.name.removeprefix(start): p for p in programs if p.name.startswith(start)}
    found: dict[str, Program] = {}
    seen = {"turtlelab"}
    waiting = [program]
    while waiting:
        current = waiting.pop()
        loaded = {name for name in _QUOTED_MODULE.findall(current.text) if f"{name}.py" in near}
        for module in sorted({*current.imports(), *loaded} - seen):
            seen.add(module)
            files = _as_sent(module, near) or _renamed(module, program, programs, chosen or {})
            waiting += [helper for path, helper in files.items() if path not in found]
            found |= files
    return found


def _as_sent(module: str, near: Mapping[str, Program]) -> dict[str, Program]:
    if f"{module}.py" in near:
        return {f"{module}.py": near[f"{module}.py"]}
    return {path: each for path, each in near.items() if path.startswith(f"{module}/")}


def _renamed(
    module: str, importer: Program, programs: Sequence[Program], chosen: Mapping[str, Program]
) -> dict[str, Program]:
    """Find helper-1.py for `import helper`, or a helper.py that was sent in another place."""
    if module in sys.stdlib_module_names:
        return {}
    if module in chosen:
        return {f"{module}.py": chosen[module]}
    ranked = [
        ((each.folder != importer.folder, not _is_only_marked(each, module)), each)
        for each in programs
        if module.lower() in earlier_names(each.name)
    ]
    best = [each for rank, each in ranked if rank == min(rank for rank, _ in ranked)]
    if len({each.essence for each in best}) > 1:
        raise Rivals(best)
    return {f"{module}.py": best[0]} if best else {}


def _is_only_marked(program: Program, module: str) -> bool:
    """helper-1.py cannot be imported as it is, whereas helper2.py may be a module of its own."""
    name = earlier_names(program.name)[0]
    return name == module.lower() or not name.isidentifier()


def data_beside(program: Program, contents: Contents) -> dict[str, bytes]:
    """Return the small data files in the program's folder, and in subfolders that it names."""
    start = joined(program.folder, "x")[:-1]
    found: dict[str, bytes] = {}
    for file in contents.files:
        path = file.name.removeprefix(start)
        is_data = suffix(path) in _DATA and not is_python(path) and file.size <= LARGEST_DATA
        if not (is_data and file.name.startswith(start)) or path == "turtlelab.json":
            continue
        subfolder = posixpath.dirname(path).partition("/")[0]
        if len(found) < MOST_DATA_FILES and subfolder in program.text and file.name != program.name:
            with contextlib.suppress(Unreadable):
                found[path] = contents.read(file, LARGEST_DATA)
    return found
