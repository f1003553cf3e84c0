"""The lines that make an editor's Run button check a stub."""

from __future__ import annotations

import ast

from turtlelab.course.model import Exercise
from turtlelab.language import _

_WAITS = ("done", "mainloop", "exitonclick", "input")


def with_run_button(stub: str, exercise: Exercise) -> str:
    """Return `stub` with a Run button. One that has its own, or does not parse, is unchanged."""
    try:
        tree = ast.parse(stub)
    except (SyntaxError, ValueError):
        return stub
    if any(map(_is_check, ast.walk(tree))):
        return stub
    if exercise.demo.function and not _has_own_demo(tree, exercise):
        remark = _("Press Run to draw and check your work. You may change the numbers.")
        button = _button(remark, f"turtlelab.check(__file__, show={_quoted(str(exercise.demo))})")
        if exercise.demo.stdin or exercise.demo.files:  # `show` cannot supply them
            button = _button(_("Press Run to check your work."), "turtlelab.check(__file__)")
        return f"{stub.rstrip()}\n\n\n{button}"
    # What follows may draw for a long time, or wait for its window to be closed.
    remark = _("Press Run to check your work. Then your program runs as usual.")
    lines = stub.split("\n")
    at = _end_of_heading(tree, lines)
    head, rest = ("\n".join(part).strip("\n") for part in (lines[:at], lines[at:]))
    rest = "\n" * rest.startswith(("def ", "class ")) + rest
    parts = (head, _button(remark, "turtlelab.check(__file__)").rstrip(), rest)
    return "\n\n".join(filter(None, parts)) + "\n"


def is_run_button(node: ast.AST) -> bool:
    """Return whether a top-level statement does nothing but import turtlelab and check."""
    if isinstance(node, ast.If):
        return not node.orelse and all(map(is_run_button, node.body))
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names] == ["turtlelab"]
    return isinstance(node, ast.Expr) and _is_check(node.value)


def _is_check(node: ast.AST) -> bool:
    if not (isinstance(node, ast.Call) and _name_called(node) == "check" and node.args):
        return False
    return getattr(node.args[0], "id", "") == "__file__"


def _name_called(call: ast.Call) -> str:
    return getattr(call.func, "attr", "") or getattr(call.func, "id", "")


def _has_own_demo(tree: ast.Module, exercise: Exercise) -> bool:
    defined = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    telling = {*defined, *exercise.functions, *_WAITS}
    run = (node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef))
    calls = (node for statement in run for node in ast.walk(statement))
    return any(isinstance(node, ast.Call) and _name_called(node) in telling for node in calls)


def _end_of_heading(tree: ast.Module, lines: list[str]) -> int:
    """Return how many lines the opening comments, the docstring and the imports take."""
    end = 0
    for number, node in enumerate(tree.body):
        is_docstring = number == 0 and ast.get_docstring(tree) is not None
        if not (is_docstring or isinstance(node, ast.Import | ast.ImportFrom)):
            break
        end = node.end_lineno or end
    return end or next((at for at, line in enumerate(lines) if line[:1] != "#"), len(lines))


def _button(remark: str, call: str) -> str:
    return f'if __name__ == "__main__":\n    import turtlelab\n\n    # {remark}\n    {call}\n'


def _quoted(text: str) -> str:
    return repr(text) if '"' in text or "\\" in text else f'"{text}"'
