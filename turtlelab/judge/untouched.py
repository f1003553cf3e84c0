"""Which functions are still as the stub had them? Comments and docstrings do not count."""

from __future__ import annotations

import ast
import functools
import warnings

from turtlelab.course.model import Exercise
from turtlelab.course.run_buttons import is_run_button

WHOLE_FILE = ""


def parse(source: str) -> ast.Module | None:
    """Return the syntax tree, or None for source that Python would refuse."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def untouched(exercise: Exercise, source: str) -> set[str]:
    """Return the names of the unchanged functions, and `WHOLE_FILE` if nothing has changed."""
    stub = _stub_fingerprints(exercise.stub) if exercise.stub else {}
    return {name for name, mark in _fingerprints(source).items() if stub.get(name) == mark}


def _fingerprints(source: str) -> dict[str, str]:
    tree = parse(source)
    if tree is None:
        return {}
    marks, statements = {}, []
    try:
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                parts = (*node.decorator_list, node.args, *node.body)
                statements.append(" ".join(ast.dump(p) for p in parts if not _is_remark(p)))
                marks[node.name] = statements[-1]
            elif not (_is_remark(node) or is_run_button(node)):
                statements.append(ast.dump(node))
    except RecursionError:
        return {}
    return marks | {WHOLE_FILE: "\n".join(statements)}


_stub_fingerprints = functools.cache(_fingerprints)


def _is_remark(node: ast.AST) -> bool:
    is_bare_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_bare_constant or isinstance(node, ast.Pass)
