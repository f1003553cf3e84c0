"""The student's source, read for the places that a diagnosis points at."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from functools import cached_property

from turtlelab.judge.untouched import parse
from turtlelab.run.data import Place


class Code:
    """The checked file. Its helper modules are not read."""

    def __init__(self, path: str, source: str) -> None:
        self.file = os.path.basename(path)
        self.source = source
        self.lines = source.split("\n")
        self._reachable: dict[str, list[ast.AST]] = {}

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.source) or ast.Module([], [])

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        return [node for node in ast.walk(self.tree) if isinstance(node, ast.FunctionDef)]

    def function(self, name: str) -> ast.FunctionDef | None:
        """Return the definition that counts: the last at the top level, else an inner one."""
        named = [node for node in self.functions if node.name == name]
        return max(named, key=lambda node: (-node.col_offset, node.lineno), default=None)

    def place(self, line: int) -> Place:
        return Place(self.file, line, text=self.lines[line - 1])

    def owner(self, inner: ast.FunctionDef) -> ast.FunctionDef | None:
        """Return the function inside which `inner` is defined."""
        others = (node for node in self.functions if node is not inner)
        return next((node for node in others if inner in ast.walk(node)), None)

    def reachable(self, name: str) -> list[ast.AST]:
        """Return the nodes of a function and of those that it uses; with no name, all nodes."""
        if name not in self._reachable:
            self._reachable[name] = self._reach(name)
        return self._reachable[name]

    def _reach(self, name: str) -> list[ast.AST]:
        if not name or not self.function(name):
            return list(ast.walk(self.tree))
        nodes: dict[ast.AST, None] = {}
        waiting, seen = [name], {name}
        while waiting:
            if function := self.function(waiting.pop()):
                nodes |= dict.fromkeys(ast.walk(function))
                waiting += (used := names_in(function) - seen)
                seen |= used
        placed = (node for node in nodes if isinstance(node, ast.expr | ast.stmt))
        return [*sorted(placed, key=lambda node: node.lineno)]

    def sources_of(self, names: set[str], function: str) -> set[str]:
        """Return the names from which a function works out any of `names`."""
        nodes = ast.walk(self.function(function) or self.tree)
        assignments = (node for node in nodes if isinstance(node, ast.Assign))
        setting = (node for node in assignments if names_in(node.targets[0]) & names)
        return {name for node in setting for name in names_in(node.value)}

    def assigned_in(self, function: str) -> set[str]:
        nodes = ast.walk(self.function(function) or self.tree)
        return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def called_name(node: ast.AST) -> str:
    """Return `f` for the calls `f()` and `x.f()`, and "" for anything else."""
    if not isinstance(node, ast.Call):
        return ""
    return getattr(node.func, "id", "") or getattr(node.func, "attr", "")


def own_calls(function: ast.FunctionDef) -> Iterator[ast.Call]:
    """Yield the places where a function calls itself."""
    for node in ast.walk(function):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == function.name:
            yield node


def conditions(function: ast.AST) -> list[ast.expr]:
    kinds = (ast.If, ast.IfExp, ast.While)
    return [node.test for node in ast.walk(function) if isinstance(node, kinds)]
