"""What a user reads when something fails that is neither their code nor their input."""

from __future__ import annotations

import os
import tempfile
import traceback

from turtlelab.language import _


def explain_trouble(error: Exception) -> str:
    """Return a plain message. The traceback of a fault of ours goes to a file, for a bug report."""
    if isinstance(error, OSError):
        message = _("{file} cannot be used: {reason}. Put that right and try again.")
        return message.format(file=error.filename or _("A file"), reason=error.strerror or error)
    handle, path = tempfile.mkstemp(prefix="turtlelab-fault-", suffix=".txt")
    with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
        traceback.print_exception(error, file=file)
    message = _(
        "turtlelab ran into a fault of its own. It is not your mistake, and your files are "
        "unchanged. Please pass on this file when you report it: {file}"
    )
    return message.format(file=path)
