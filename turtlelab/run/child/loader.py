"""Load a student's file for its definitions, leaving out its demo.

Top-level statements run one at a time. One that is a demo, needs input, exits, raises or passes the
loading limit is dropped, and loading starts again without it.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from turtlelab.run.child.demos import DemoSpotter, TraceFunction, is_afterthought
from turtlelab.run.child.files import SourceFiles, Statement, names_bound_by
from turtlelab.run.child.guard import Guard
from turtlelab.run.child.link import Link
from turtlelab.run.child.problems import DemoCall, describe
from turtlelab.run.data import IMPORT_SECONDS, LOADING_SECONDS, Limits, Problem
from turtlelab.turtles.canvas import Canvas


class Loader:
    """Also the import hook through which the student's helper modules get the same treatment."""

    def __init__(
        self, files: SourceFiles, graded: Sequence[str], limits: Limits, guard: Guard, link: Link
    ) -> None:
        self.dropped: dict[str, Problem] = {}
        self.runs_main_guard = False
        self.runs_whole = False
        self.watcher: TraceFunction | None = None
        self.canvas = Canvas()
        self.inputs_are_intact: Callable[[], bool] = lambda: True
        # Where the student's files seem to be, so that a path made from `__file__` stays there.
        self.seeming_folder = files.folder
        # The student's folder comes last, for folders of helpers that have no __init__.py.
        self._usual_path = [*sys.path, files.folder]
        self._files, self._limits, self._guard, self._link = files, limits, guard, link
        self._graded = frozenset(graded)
        self._modules: dict[str, ModuleType] = {}

    def load(self) -> ModuleType:
        """Run the checked file in a new namespace: whole, or only its kept statements."""
        path = self._files.main_path
        name = os.path.splitext(os.path.basename(path))[0]
        if self.runs_whole:
            name = "__main__"
        elif name in sys.stdlib_module_names or name in sys.modules:
            name = f"your_{name}"
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = path
        sys.path[:] = self._usual_path
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        self.exec_module(module)
        return module

    def unhook(self) -> None:
        """Stop finding the student's modules, so that none stands in for one that we need."""
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        for name in self._modules:
            sys.modules.pop(name, None)

    def release(self) -> None:
        """Drop the student's globals, which closes any file that they left open."""
        self.unhook()
        for module in self._modules.values():
            vars(module).clear()
        self._modules.clear()

    def why_missing(self, name: str) -> Problem | None:
        """Return what became of the statement that would have set `name`."""
        statements = [s for file in self._files.by_path.values() for s in file.statements]
        for statement in statements:
            bound = set(names_bound_by(statement.node))
            if statement.key in self.dropped and (name in bound or "*" in bound):
                return self.dropped[statement.key]
            if statement.guarded and name in bound and not self.runs_main_guard:
                return Problem("guarded", statement.place)
        return None

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top, folders = name.partition(".")[0], self._own_folders()
        packages = tuple(os.path.join(folder, top) for folder in folders)
        if top == "turtlelab" or (path and not all(p.startswith(packages) for p in path)):
            return None
        spec = PathFinder.find_spec(name, path or folders)
        if spec is None or not (spec.origin or "").endswith(".py"):
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def _own_folders(self) -> list[str]:
        """Return the student's folder, and those in it that they have added to `sys.path`."""
        home, seeming = self._files.folder, self.seeming_folder
        added = (os.path.abspath(path) for path in sys.path if path not in self._usual_path)
        real = (home + p.removeprefix(seeming) if p.startswith(seeming) else p for p in added)
        return [home, *(path for path in real if path.startswith(home + os.sep))]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._modules[module.__name__] = module
        file = self._files.get(module.__file__ or "")
        module.__file__ = os.path.join(self.seeming_folder, os.path.normpath(file.name))
        if self.runs_whole:
            exec(file.code, vars(module))
            return
        for statement in file.statements:
            wanted = self.runs_main_guard or not statement.guarded
            wanted = wanted and not is_afterthought(statement.node, file.tree)
            if wanted and statement.key not in self.dropped:
                self._run(statement, vars(module))
        # The demo that would have made these is left out, but the functions still draw with them.
        for statement in file.global_turtles:
            if all(vars(module).get(name) is None for name in names_bound_by(statement.node)):
                self._try(statement, vars(module), LOADING_SECONDS)

    def _run(self, statement: Statement, namespace: dict[str, Any]) -> None:
        seconds = LOADING_SECONDS
        if isinstance(statement.node, ast.Import | ast.ImportFrom):
            seconds = IMPORT_SECONDS
        # Should the statement hang or kill this process, the parent restarts us without it.
        announced = not _is_harmless(statement.node)
        if announced:
            self._link.send({"begin": [statement.key, statement.place, seconds]})
        problem = self._try(statement, namespace, seconds)
        if problem:
            place = statement.place if problem.kind == "demo" else problem.place or statement.place
            cause = self.why_missing(problem.name) if problem.error == "NameError" else None
            self.dropped[statement.key] = problem._replace(place=place, cause=cause)
        if announced:
            self._link.send({"end": statement.key})

    def _try(self, statement: Statement, names: dict[str, Any], seconds: float) -> Problem | None:
        guard, console, outer_tracer = self._guard, self._guard.console, sys.gettrace()
        spotter = DemoSpotter(self._files, self._graded, names, self.watcher)
        dry_reads, printed, room = console.dry_reads, console.printed_bytes, self.canvas.room
        inputs_were_intact = self.inputs_are_intact()
        error: BaseException | None = None
        outer_seconds = guard.arm(seconds)
        try:
            try:
                sys.settrace(spotter)
                exec(statement.code, names)
            finally:
                guard.arm(0)
                sys.settrace(None)
        except BaseException as raised:
            error = raised
        # The student's own `except:` may have swallowed an interruption.
        error = error or guard.tripped
        was_a_show = spotter.was_a_show(
            statement.node, drew=room - self.canvas.room, printed=console.printed_bytes > printed
        )
        spoilt_inputs = inputs_were_intact and not self.inputs_are_intact()
        if spotter.called_graded or spoilt_inputs or (was_a_show and not error):
            error = DemoCall()
        elif error and console.dry_reads > dry_reads:
            error = EOFError()
        problem = describe(error, self._files, self._limits) if error else None
        console.dry_reads = dry_reads
        if problem and problem.kind == "output":
            console.take_output(0)
        guard.arm(outer_seconds)
        sys.settrace(outer_tracer)
        return problem


def _is_harmless(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        defaults = (*node.args.defaults, *filter(None, node.args.kw_defaults))
        return not node.decorator_list and all(isinstance(d, ast.Constant) for d in defaults)
    return isinstance(node, ast.Expr | ast.Assign) and isinstance(node.value, ast.Constant)
