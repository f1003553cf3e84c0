"""The student's source files, each read once and cut into its top-level statements."""

from __future__ import annotations
import __future__

import ast
import functools
import os
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

from turtlelab.run.data import Place
from turtlelab.run.source import read_source


class Statement(NamedTuple):
    key: str  # the same in every process
    place: Place
    node: ast.stmt
    code: CodeType
    guarded: bool  # it stands under `if __name__ == "__main__":`


class UnreadableFile(Exception):
    def __init__(self, name: str, cause: Exception) -> None:
        super().__init__(str(cause))
        self.name, self.cause = name, cause


class SourceFile:
    def __init__(self, path: str, name: str, source: str = "") -> None:
        self.path, self.name = path, name
        try:
            self.source = source or read_source(path)
            if "\0" in self.source:  # each Python version words this in its own way
                raise UnicodeError("it contains null bytes")
        except (OSError, SyntaxError, ValueError, LookupError) as error:
            raise UnreadableFile(name, error) from None
        self.lines = self.source.split("\n")
        try:
            self._compile(ast.parse(self.source, path))
        except (RecursionError, MemoryError):
            raise SyntaxError("it is nested too deeply", (path, 1, 1, "")) from None

    def _compile(self, tree: ast.Module) -> None:
        """Compile `tree` whole, which finds every syntax error, and statement by statement."""
        self.tree = tree
        self._flags = self.code.co_flags & __future__.annotations.compiler_flag
        self._global_functions = set(_first_lines_of_functions(tree))
        self.statements = [self._statement(*each) for each in _top_level(tree.body)]

    def _statement(self, node: ast.stmt, guarded: bool) -> Statement:
        code = compile(ast.Module([node], []), self.path, "exec", self._flags, dont_inherit=True)
        key = f"{self.name}:{node.lineno}:{node.col_offset}"
        return Statement(key, self.place(node.lineno), node, code, guarded)

    @functools.cached_property
    def code(self) -> CodeType:
        return compile(self.tree, self.path, "exec", dont_inherit=True)

    def rewritten(self, tree: ast.Module, line: int) -> SourceFile:
        """Return a copy that runs `tree`, which differs from ours only in what holds `line`."""
        copy = object.__new__(SourceFile)
        vars(copy).update(vars(self), tree=tree)
        vars(copy).pop("code", None)
        copy.statements = [
            self._statement(node, guarded) if holds_line(node, line) else old
            for old, (node, guarded) in zip(self.statements, _top_level(tree.body), strict=True)
        ]
        return copy

    @property
    def global_turtles(self) -> list[Statement]:
        nodes = turtles_made_in_functions(self.tree) if "global" in self.source else ()
        codes = ((n, compile(ast.Module([n], []), self.path, "exec")) for n in nodes)
        return [Statement("", self.place(node.lineno), node, code, False) for node, code in codes]

    def place(self, line: int, function: str = "") -> Place:
        text = self.lines[line - 1] if 0 < line <= len(self.lines) else ""
        return Place(self.name, line, function, text)

    def defines(self, line: int) -> bool:
        """Return whether a function that starts on `line` is global: no method or closure."""
        return line in self._global_functions

    @property
    def sets_background(self) -> bool:
        """Return whether any line, run or not, chooses a background."""
        if "bg" not in self.source and "screensize" not in self.source:
            return False
        return any(map(_sets_background, ast.walk(self.tree)))

    def while_around(self, line: int) -> int | None:
        """Return the line of the innermost `while` that holds `line`."""
        loops = (node for node in ast.walk(self.tree) if isinstance(node, ast.While))
        holding = (loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0))
        return max(holding, default=None)


class SourceFiles:
    """The checked file and the helper modules that it has imported, by path."""

    def __init__(self, main_path: str) -> None:
        self.main_path = main_path
        self.main_source = ""  # stands in for the text of the checked file
        self.folder = os.path.dirname(main_path)
        self.by_path: dict[str, SourceFile] = {}
        self._as_saved: dict[str, SourceFile] = {}  # `by_path` is emptied after an experiment

    def get(self, path: str) -> SourceFile:
        if path not in self.by_path:
            source = self.main_source if path == self.main_path else ""
            known = None if source else self._as_saved.get(path)
            self.by_path[path] = known or SourceFile(path, self.name_of(path), source)
            if not source:
                self._as_saved[path] = self.by_path[path]
        return self.by_path[path]

    def name_of(self, path: str) -> str:
        return path.removeprefix(self.folder).lstrip(os.sep).replace(os.sep, "/")

    def path_of(self, name: str) -> str:
        return os.path.join(self.folder, *name.split("/"))


def holds_line(node: ast.stmt, line: int) -> bool:
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return first <= line <= (node.end_lineno or line)


def names_bound_by(node: ast.AST) -> Iterator[str]:
    """Yield the global names that a top-level statement sets."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    else:
        for child in ast.iter_child_nodes(node):
            yield from names_bound_by(child)


def turtles_made_in_functions(tree: ast.Module) -> Iterator[ast.stmt]:
    """Yield each `t = Turtle()` or `Screen()` that follows a `global t`, as in a `main()`."""
    for function in tree.body:
        body = function.body if isinstance(function, ast.FunctionDef) else []
        shared = {name for node in body if isinstance(node, ast.Global) for name in node.names}
        for node in body:
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
                maker = ast.unparse(node.value.func).rpartition(".")[2]
                if maker in ("Turtle", "Pen", "Screen") and shared & set(names_bound_by(node)):
                    yield node


def _top_level(body: list[ast.stmt], guarded: bool = False) -> Iterator[tuple[ast.stmt, bool]]:
    for node in body:
        if isinstance(node, ast.If) and _is_main_guard(node.test):
            yield from _top_level(node.body, guarded=True)
            yield from _top_level(node.orelse, guarded)
        elif isinstance(node, ast.Try) and any(type(n) is ast.FunctionDef for n in node.body):
            # A whole file in one `try` would lose its functions along with its demo.
            yield from _top_level(node.body, guarded)
        else:
            yield node, guarded


def _first_lines_of_functions(node: ast.AST) -> Iterator[int]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield min([child.lineno, *(decorator.lineno for decorator in child.decorator_list)])
        elif not isinstance(child, ast.ClassDef | ast.expr):
            yield from _first_lines_of_functions(child)


def _is_main_guard(test: ast.expr) -> bool:
    if not (isinstance(test, ast.Compare) and [type(op) for op in test.ops] == [ast.Eq]):
        return False
    sides = (test.left, *test.comparators)
    return {"__name__", "__main__"} == {
        side.value if isinstance(side, ast.Constant) else getattr(side, "id", "") for side in sides
    }


def _sets_background(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return False
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
    if name == "screensize":
        return len(node.args) > 2 or any(word.arg == "bg" for word in node.keywords)
    return name in ("bgcolor", "bgpic") and bool(node.args or node.keywords)
