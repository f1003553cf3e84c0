"""What lasts from one call to the next in a child process."""

from __future__ import annotations

import builtins
import os
import sys
import warnings
from _sitebuiltins import _Helper
from collections.abc import Callable
from types import FrameType
from typing import Any

import turtlelab
from turtlelab.run.child import system
from turtlelab.run.child.files import SourceFiles
from turtlelab.run.child.guard import Guard
from turtlelab.run.child.link import Link
from turtlelab.run.child.loader import Loader
from turtlelab.run.data import Call, Confinement, Limits

# Deep enough for a flood fill of 400 cells with helpers; too shallow to overflow the C stack.
DEEPEST_RECURSION = 2000
_USUAL_RECURSION = 1000
_set_recursion_limit = sys.setrecursionlimit


class Context:
    def __init__(
        self, link: Link, setup: dict[str, Any], give_up: Callable[[BaseException, FrameType], None]
    ) -> None:
        self.link = link
        self.limits = Limits(*setup["limits"])
        self.scratch: str | None = setup["scratch"]
        self.interactive = self.scratch is None
        self.files = SourceFiles(setup["path"])
        self.colormode: float | None = None  # set once a call needs the demo's own setting
        # Given back when memory runs out, so that there is room to report it.
        self.spare_memory = [bytes(16 * system.MEGABYTE)]
        if self.interactive:
            os.chdir(self.files.folder)
            system.set_hard_limits(self.limits._replace(output=1 << 30))
        else:
            system.set_hard_limits(self.limits)
            # Following links slows every import, and Landlock does it anyway.
            promised = Confinement(*setup["confinement"] or ()).protections
            system.forbid(setup["forbidden"], follow_links="landlock" not in promised)
        self.protections: list[str] = []
        if self.scratch and setup["confinement"] and sys.platform == "linux":
            from turtlelab.run.child.confine import confine

            confinement = Confinement(*setup["confinement"])
            self.protections = confine(confinement, self.files.folder, self.scratch)
        self.guard = Guard(self.limits, give_up)
        self.loader = Loader(self.files, setup["graded"], self.limits, self.guard, link)
        self.loader.seeming_folder = self.scratch or self.files.folder
        sys.dont_write_bytecode = True
        warnings.simplefilter("ignore")
        sys.unraisablehook = lambda unraisable: None
        vars(builtins).update(exit=sys.exit, quit=sys.exit, help=_Helper())  # `site` has not run
        vars(turtlelab).update(check=lambda *args, **options: None, show=self._show)

    def reset_interpreter(self, call: Call) -> None:
        sys.argv = [self.files.main_path]
        usual = DEEPEST_RECURSION if call.function else _USUAL_RECURSION
        _set_recursion_limit(call.deepest or usual)
        sys.setrecursionlimit = _ignore if call.function else _set_recursion_limit
        if call.seed is not None:
            import random

            random.seed(call.seed)

    def _show(self, function: Callable[..., object], *args: object, **keywords: object) -> None:
        function(self.loader.canvas.default_turtle(), *args, **keywords)


def _ignore(limit: int, /) -> None:
    """Stand in for `sys.setrecursionlimit`, with which endless recursion would crash Python."""
