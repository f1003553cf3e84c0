"""Tell a student's demo from their set-up, by what a top-level statement does."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection
from types import FrameType, FunctionType
from typing import Any

from turtlelab.run.child.files import SourceFiles
from turtlelab.run.child.problems import DemoCall

TraceFunction = Callable[[FrameType, str, Any], Any]
# More ink than a title or a frame has. Kept, it would be drawn again for every case.
MOST_SET_UP_ITEMS = 1000
_DEFINING = (ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


class DemoSpotter:
    """The trace function of one statement. It stops a call of a graded function at its door."""

    def __init__(
        self,
        files: SourceFiles,
        graded: Collection[str],
        namespace: dict[str, Any],
        watcher: TraceFunction | None,
    ) -> None:
        self.called_graded = self._called_own = self._recursed = False
        self._files, self._graded, self._watcher = files, graded, watcher
        # After `koch = curve`, a call of `curve` is graded too. A closure's code may be shared.
        functions = (namespace.get(name) for name in graded)
        self._aliases = [
            f.__code__ for f in functions if type(f) is FunctionType and not f.__closure__
        ]

    def __call__(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        if file := self._files.by_path.get(code.co_filename):
            is_graded = code.co_name in self._graded and file.defines(code.co_firstlineno)
            if is_graded or any(code is alias for alias in self._aliases):
                self.called_graded = True
                raise DemoCall
            self._called_own = self._called_own or code.co_name != "<module>"
            self._recursed = self._recursed or is_nested(frame)
        return self._watcher and self._watcher(frame, event, arg)

    def was_a_show(self, node: ast.stmt, *, drew: int, printed: bool) -> bool:
        """Return whether the statement showed off a helper, or drew a picture of its own."""
        if self._called_own and _only_prints(node):
            return True
        shows_recursion = self._recursed and bool(drew or printed)
        return not isinstance(node, _DEFINING) and (shows_recursion or drew > MOST_SET_UP_ITEMS)


def is_nested(frame: FrameType) -> bool:
    """Return whether the function of `frame` is also running further up the stack."""
    code, outer = frame.f_code, frame.f_back
    while outer and outer.f_code is not code:
        outer = outer.f_back
    return outer is not None


def is_afterthought(node: ast.stmt, tree: ast.Module) -> bool:
    """Return whether `node` is meant to come after the demo, and so must not come before a case."""
    name = _called_name(node)
    if name in ("degrees", "radians"):  # above the functions, it is set-up that they rely on
        return all(n.lineno < node.lineno for n in tree.body if isinstance(n, ast.FunctionDef))
    return name == "close"


def _only_prints(node: ast.stmt) -> bool:
    if isinstance(node, ast.For):
        return all(map(_only_prints, node.body))
    return _called_name(node) == "print"


def _called_name(node: ast.stmt) -> str:
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return ""
    return getattr(node.value.func, "attr", "") or getattr(node.value.func, "id", "")
