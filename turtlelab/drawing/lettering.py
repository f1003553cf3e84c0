"""Where the lines of a text go, as Tk places them. With no font at hand, widths are estimates."""

from __future__ import annotations

from typing import NamedTuple

from turtlelab.drawing.model import Bounds, Text

PIXELS_PER_POINT = 4 / 3
DEFAULT_SIZE = 12.0
# In units of the font's size.
LINE_HEIGHT = 1.17
DESCENT = 0.23
SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}
# How much of the estimated width ordinary words take.
LIKELY_SHARE = {"sans-serif": 0.78, "serif": 0.7, "monospace": 0.88}
# What XML forbids, and other control characters, show as the replacement character.
UNPRINTABLE = (*range(32), *range(127, 160), 0xFFFE, 0xFFFF)


class Line(NamedTuple):
    """Pixels to the right of and above the anchor, to a place on the line's baseline."""

    x: float
    y: float
    text: str
    align: str


def printable(text: str) -> str:
    if text.isprintable():
        return text
    text = text.encode("utf-8", "replace").decode()  # Half of a surrogate pair cannot be saved.
    return text.expandtabs().translate(dict.fromkeys(UNPRINTABLE, "\ufffd"))


def font_pixels(text: Text) -> float:
    size = text.font[1]
    return (size * PIXELS_PER_POINT if size > 0 else -size) or DEFAULT_SIZE


def generic_family(text: Text) -> str:
    """Return the kind of font to use where the named one is not installed."""
    family = text.font[0].lower()
    if any(word in family for word in ("courier", "mono", "consol", "menlo", "fixed")):
        return "monospace"
    if "sans" not in family and any(word in family for word in ("times", "serif", "georgia")):
        return "serif"
    return "sans-serif"


def lines(text: Text) -> list[Line]:
    size, rows = font_pixels(text), _rows(text)
    x, align = -1.0, text.align if text.align in SHARE_LEFT_OF_ANCHOR else "left"
    if len(rows) > 1:  # Tk aligns the block as a whole; inside it, lines start at the left.
        x, align = text_box(text).left, "left"
    top = (len(rows) - 1) * LINE_HEIGHT + DESCENT
    return [Line(x, size * (top - n * LINE_HEIGHT), row, align) for n, row in enumerate(rows)]


def text_box(text: Text) -> Bounds:
    """Return the pixels that the text covers around its anchor, erring on the wide side."""
    size, rows = font_pixels(text), _rows(text)
    narrowest = 0.62 if generic_family(text) == "monospace" else 0.0
    width = size * max(sum(max(_advance(letter), narrowest) for letter in row) for row in rows)
    width *= 1.12 if "bold" in text.font[2] else 1
    # Several lines are drawn from this left edge, so there a generous guess would shift them.
    likely = width * LIKELY_SHARE[generic_family(text)] if len(rows) > 1 else width
    left = -1 - likely * SHARE_LEFT_OF_ANCHOR.get(text.align, 0.0)
    return Bounds(left, 0.0, left + width, size * LINE_HEIGHT * len(rows))


def _rows(text: Text) -> list[str]:
    return [printable(row) for row in text.text.replace("\r\n", "\n").split("\n")]


def _advance(letter: str) -> float:
    if letter in " .,:;!'|fijlrtI()[]":
        return 0.4
    if letter >= "\u2000":
        return 1.25 if letter > "\uffff" else 1.0
    if letter in "mwMW@%жшщюфЖШЩЮ":
        return 1.0
    return 0.8 if letter.isupper() or letter in "#&+<=>^~" else 0.64
