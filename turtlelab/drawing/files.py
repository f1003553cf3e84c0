"""Saving a drawing in the form that the file's name asks for."""

from __future__ import annotations

import errno
import os
from collections.abc import Callable, Iterable
from contextlib import suppress

from turtlelab.drawing.model import Drawing
from turtlelab.errors import UnusableInput
from turtlelab.language import _

LIBRARIES = {"PIL": "Pillow", "svgwrite": "svgwrite"}


def _svg(drawing: Drawing) -> Iterable[bytes]:
    from turtlelab.drawing.svg import svg_pieces

    return map(str.encode, svg_pieces(drawing))


def _png(drawing: Drawing) -> Iterable[bytes]:
    from turtlelab.drawing.png import to_png

    return [to_png(drawing)]


def _gif(drawing: Drawing) -> Iterable[bytes]:
    from turtlelab.drawing.gif import to_gif

    return [to_gif(drawing)]


def _json(drawing: Drawing) -> Iterable[bytes]:
    from turtlelab.drawing.json_form import json_pieces

    return map(str.encode, json_pieces(drawing))


Form = Callable[[Drawing], Iterable[bytes]]
FORMS: dict[str, Form] = {".svg": _svg, ".png": _png, ".gif": _gif, ".json": _json}


def form_for(path: str | os.PathLike[str]) -> Form:
    """Return the writer for the ending of `path`. Call it early, to refuse before a long run."""
    ending = os.path.splitext(path)[1].lower()
    if ending not in FORMS:
        message = _("Cannot save {file}. End its name with .svg, .png, .gif or .json.")
        raise UnusableInput(message.format(file=os.fspath(path)))
    return FORMS[ending]


def save(drawing: Drawing, path: str | os.PathLike[str]) -> None:
    """Write `drawing` as SVG, PNG, an animated GIF or JSON, by the ending of `path`."""
    form = form_for(path)
    try:
        write_whole(path, form(drawing))
    except ImportError as error:
        library = LIBRARIES.get((error.name or "").partition(".")[0])
        if library is None:
            raise
        message = _(
            "Cannot save {file} without the {library} library. "
            "Install it with: python -m pip install {library}"
        )
        raise UnusableInput(message.format(file=os.fspath(path), library=library)) from None


def write_whole(path: str | os.PathLike[str], pieces: Iterable[bytes]) -> None:
    """Write `pieces` to `path`, all or nothing: after a failure an old file is as it was."""
    try:
        _write_then_swap(os.path.realpath(path), pieces)
    except (FileNotFoundError, NotADirectoryError):
        message = _("Cannot save {file}, because its folder does not exist. Make the folder first.")
        raise UnusableInput(message.format(file=os.fspath(path))) from None
    except OSError as error:
        message = _("Cannot save {file}: {reason}. Choose another name or folder.")
        reason = error.strerror or error
        raise UnusableInput(message.format(file=os.fspath(path), reason=reason)) from None


def _write_then_swap(path: str, pieces: Iterable[bytes]) -> None:
    exists = os.path.exists(path)
    if exists and not os.access(path, os.W_OK):  # A swap would get round its being read-only.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = os.path.join(os.path.dirname(path), f".turtlelab-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.writelines(pieces)
        if exists:
            with suppress(OSError):  # Some file systems have no modes.
                os.chmod(draft, os.stat(path).st_mode & 0o777)
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)
