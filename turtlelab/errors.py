"""The errors that reach a user as a plain message, never as a traceback."""

from turtlelab.language import _


class UnusableInput(ValueError):
    """A wrong call or a file we cannot use. The message names the cause and the next step."""


def no_such_file(path: str) -> UnusableInput:
    message = _("There is no file {file}. Check its name and the folder that you are in.")
    return UnusableInput(message.format(file=path))


class CannotStart(RuntimeError):
    """Python did not start. That is no fault of the student's, so it must never become a grade."""

    def __str__(self) -> str:
        return _(
            "turtlelab could not start a second Python to run the code in. "
            "Close other programs and try again; if that fails, show this to your instructor."
        )


class LimitExceeded(BaseException):
    """A student's code passed a limit. Not an `Exception`, so that their `except` lets it by."""

    def __init__(self, limit: str, amount: float) -> None:
        super().__init__(limit, amount)
        self.limit = limit  # "time", "memory", "output" or "segments"
        self.amount = amount
