"""Whose is this file or folder, going by the name that Moodle or Canvas gave it?"""

from __future__ import annotations

import re
from typing import NamedTuple

from turtlelab.intake.listing import Item, joined
from turtlelab.intake.model import ONLINE_TEXT

_MOODLE = re.compile(
    r"(?P<prefix>[^/]*?)_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<rest>.*))?", re.DOTALL
)
_CANVAS_FILE = r"(?:[0-9]+_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_CANVAS_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<id>anon_[A-Za-z0-9]+)_{_CANVAS_FILE}")
# In team_1_1234_98765_koch.py, the 1 ends a group's name: it is too short to be the user id.
_CANVAS_NAME = r"[^/ ]*?(?:_[0-9]{1,2}(?=_[0-9]{3,}_(?:[0-9]{3,}_|(?:text|link)\.html)))?"
_CANVAS = re.compile(
    rf"(?P<name>{_CANVAS_NAME})_(?P<late>LATE_|late_)?(?P<id>[0-9]+)_{_CANVAS_FILE}"
)


class Claim(NamedTuple):
    name: str
    id: str
    sent_as: str  # what the student called the item; "" if it is their whole folder
    late: bool = False
    is_group: bool = False


def moodle_claim(item: Item) -> Claim | None:
    match = _MOODLE.fullmatch(item.name)
    if not match:
        return None
    sent_as = joined("" if match["plugin"] == "file" else ONLINE_TEXT, match["rest"] or "")
    # Sites add user names and student numbers to the prefix. Moodle's own number comes last.
    parts = match["prefix"].split("_")
    numbers = [at for at, part in enumerate(parts) if at and part.isascii() and part.isdigit()]
    if not numbers:
        return Claim(" ".join(parts), " ".join(parts), sent_as, is_group=True)
    number = parts.pop(numbers[-1])
    return Claim(" ".join(parts).strip(), number, sent_as)


def canvas_claim(item: Item) -> Claim | None:
    match = _CANVAS_ANONYMOUS.fullmatch(item.name) or _CANVAS.fullmatch(item.name)
    if not match:
        return None
    # An anonymous id keeps its "anon_", so that one made of digits is never taken for a user's.
    name = match.groupdict().get("name") or match["id"]
    sent_as = match["file"] or joined(ONLINE_TEXT, match["typed"])
    return Claim(name, match["id"], sent_as, late=bool(match["late"]))
