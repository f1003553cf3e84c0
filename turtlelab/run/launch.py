"""Starting a child process: the one part of `run` that depends on the system."""

from __future__ import annotations

import os
import sys
from typing import Protocol

# What Python needs in order to start. The rest may hold secrets, which an upload could print.
_NEEDED = frozenset(
    {"PATH", "SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "HOME", "USERPROFILE"}
    | {"PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX"}
)
# Imported once, where each of a class's thousand children would otherwise do it.
_FOR_A_CLASS = (
    "import turtlelab.run.child.confine, turtlelab.run.child.tracer, turtlelab.turtles.color_table"
)


class Child(Protocol):
    pid: int

    def write(self, data: bytes) -> None:
        """Send `data`, without waiting long for a child that is stuck or gone."""

    def read(self, seconds: float) -> bytes | None:
        """Return what has come, b"" if the child is gone, or None after `seconds` of silence."""

    def end(self) -> None:
        """Kill the child and whatever it started, and wait for it."""


class Launcher(Protocol):
    def start(self) -> Child: ...

    def close(self) -> None: ...


_warmed_up: list[Launcher] = []


def warm_up() -> None:
    """Start the next launcher now, so that its Python starts while ours is still importing."""
    if not _warmed_up:
        _warmed_up.append(default_launcher())


def default_launcher(*, own_program: bool = False, confining: bool = False) -> Launcher:
    """Return this system's launcher. Only the user's `own_program` sees their environment."""
    if _warmed_up and not (own_program or confining):
        return _warmed_up.pop()
    environment = _environment(own_program)
    if sys.platform == "linux" and hasattr(os, "fork"):
        from turtlelab.run.fork_launcher import ForkLauncher

        return ForkLauncher(environment, _FOR_A_CLASS if confining else "")
    from turtlelab.run.spawn_launcher import SpawnLauncher

    return SpawnLauncher(environment)


def python_command(module: str, prelude: str = "") -> list[str]:
    """Return the command that runs `module.main()` from this very copy of turtlelab.

    It skips `site` for speed, and leaves the current folder off the path, where a student's
    `random.py` would stand in for the stdlib's. Installed libraries stay importable.
    """
    home = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
    program = (
        "import sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; import turtlelab; "
        f"sys.path[:] = sys.path[1:] + sys.argv[2:]\n{prelude}\n"
        f"from turtlelab.run.child.{module} import main; main()"
    )
    return [sys.executable, "-S", "-X", "utf8", "-c", program, home, *library_folders()]


def library_folders() -> list[str]:
    return [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]


def _environment(own_program: bool) -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in _NEEDED or (own_program and not name.startswith(("PYTHON", "DISPLAY")))
    }
    # Sets keep one order. NumPy reserves memory for each thread, past the limit on a large machine.
    return kept | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
