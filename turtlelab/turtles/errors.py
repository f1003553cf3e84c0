"""The exceptions of the stdlib's turtle, which must exist where tkinter does not."""

import sys


class TurtleGraphicsError(Exception):
    """A bad colour, shape or mode."""


class Terminator(Exception):
    """The program went on drawing after `bye()`."""


class TclError(Exception):
    """Something that Tk itself would refuse."""


def tcl_error(message: str) -> Exception:
    """Return tkinter's own error if it is loaded, so that `except tkinter.TclError` works."""
    kind: type[Exception] = getattr(sys.modules.get("_tkinter"), "TclError", TclError)
    return kind(message)


def window_gone() -> Exception:
    return tcl_error('invalid command name ".!canvas"')
