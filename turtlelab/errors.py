"""The errors that reach a user as a plain message, never as a traceback."""


class UnusableInput(ValueError):
    """A wrong call or a file we cannot use. The message names the cause and the next step."""


class LimitExceeded(BaseException):
    """A student's code passed a limit. Not an `Exception`, so that their `except` lets it by."""

    def __init__(self, limit: str, amount: float) -> None:
        super().__init__(limit, amount)
        self.limit = limit  # "time", "memory", "output" or "segments"
        self.amount = amount
