"""Load a student's file for its definitions, leaving out its demo.

Top-level statements run one at a time. One that calls a graded function, asks for input, exits,
raises or passes the loading limit is dropped, and loading starts again without it.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import FrameType, ModuleType
from typing import Any

from turtlelab.run.child.files import SourceFiles, Statement, names_bound_by
from turtlelab.run.child.guard import Guard
from turtlelab.run.child.link import Link
from turtlelab.run.child.problems import DemoCall, describe
from turtlelab.run.data import IMPORT_SECONDS, LOADING_SECONDS, Limits, Problem

TraceFunction = Callable[[FrameType, str, Any], Any]


class Loader:
    """Also the import hook through which the student's helper modules get the same treatment."""

    def __init__(
        self, files: SourceFiles, graded: Sequence[str], limits: Limits, guard: Guard, link: Link
    ) -> None:
        self.dropped: dict[str, Problem] = {}
        self.runs_main_guard = False
        self.runs_whole = False
        self.watcher: TraceFunction | None = None
        self._files, self._limits, self._guard, self._link = files, limits, guard, link
        self._graded = frozenset(graded)
        self._modules: dict[str, ModuleType] = {}
        self._called_graded = False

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
        top = name.partition(".")[0]
        own = os.path.join(self._files.folder, top)
        if top == "turtlelab" or (path and not all(p.startswith(own) for p in path)):
            return None
        spec = PathFinder.find_spec(name, path or [self._files.folder])
        if spec is None or not (spec.origin or "").endswith(".py"):
            return None
        spec.loader = self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._modules[module.__name__] = module
        file = self._files.get(module.__file__ or "")
        if self.runs_whole:
            exec(file.code, vars(module))
            return
        for statement in file.statements:
            wanted = self.runs_main_guard or not statement.guarded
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
            self.dropped[statement.key] = problem._replace(place=place)
        if announced:
            self._link.send({"end": statement.key})

    def _try(self, statement: Statement, names: dict[str, Any], seconds: float) -> Problem | None:
        guard, console, outer_tracer = self._guard, self._guard.console, sys.gettrace()
        dry_reads, called_graded = console.dry_reads, self._called_graded
        self._called_graded = False
        error: BaseException | None = None
        outer_seconds = guard.arm(seconds)
        try:
            try:
                sys.settrace(self._demo_spotter(names))
                exec(statement.code, names)
            finally:
                guard.arm(0)
                sys.settrace(None)
        except BaseException as raised:
            error = raised
        # The student's own `except:` may have swallowed any of these.
        if self._called_graded:
            error = DemoCall()
        elif console.dry_reads > dry_reads:
            error = EOFError()
        error = error or guard.tripped
        problem = error and describe(error, self._files, self._limits)
        console.dry_reads, self._called_graded = dry_reads, called_graded
        if problem and problem.kind == "output":
            console.take_output(0)
        guard.arm(outer_seconds)
        sys.settrace(outer_tracer)
        return problem or None

    def _demo_spotter(self, namespace: dict[str, Any]) -> TraceFunction:
        aliases = (getattr(namespace.get(name), "__name__", name) for name in self._graded)
        names = (self._graded | set(aliases)) - {"<lambda>"}

        def on_call(frame: FrameType, event: str, arg: Any) -> Any:
            code = frame.f_code
            if code.co_name in names and code.co_filename in self._files.by_path:
                self._called_graded = True
                raise DemoCall
            return self.watcher and self.watcher(frame, event, arg)

        return on_call


def _is_harmless(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        defaults = (*node.args.defaults, *filter(None, node.args.kw_defaults))
        return not node.decorator_list and all(isinstance(d, ast.Constant) for d in defaults)
    return isinstance(node, ast.Expr | ast.Assign) and isinstance(node.value, ast.Constant)
