"""Colours as turtle programs give them, as Tk reads them and as a Drawing stores them."""

from __future__ import annotations

from typing import Any

from turtlelab.turtles.errors import TurtleGraphicsError

# The commonest names, so that most runs never load the full table. "" paints nothing.
COMMON = {
    "": "",
    "black": "#000000",
    "blue": "#0000ff",
    "brown": "#a52a2a",
    "cyan": "#00ffff",
    "gold": "#ffd700",
    "gray": "#808080",
    "green": "#008000",
    "magenta": "#ff00ff",
    "orange": "#ffa500",
    "pink": "#ffc0cb",
    "purple": "#800080",
    "red": "#ff0000",
    "violet": "#ee82ee",
    "white": "#ffffff",
    "yellow": "#ffff00",
}
_HEX_DIGITS = "0123456789abcdef"
_MOST_REMEMBERED = 4096
known = dict(COMMON)  # Spellings already resolved.


def color_names() -> list[str]:
    """Return every colour name that Tk knows, in lower case."""
    from turtlelab.turtles.color_table import NAMED

    return sorted(NAMED)


def to_hex(color: str) -> str | None:
    """Return a Tk colour as `#rrggbb`, "" for the transparent "", or None if it is no colour."""
    found = known.get(color)
    if found is None:
        found = _look_up(color.lower())
        if found and len(known) < _MOST_REMEMBERED:
            known[color] = found
    return found


def _look_up(color: str) -> str | None:
    if not color.startswith("#"):
        from turtlelab.turtles.color_table import NAMED

        return NAMED.get(color)
    digits = color[1:]
    if len(digits) not in (3, 6, 9, 12) or digits.strip(_HEX_DIGITS):
        return None
    size = len(digits) // 3
    if size == 2:
        return color
    return "#" + "".join((digits[at : at + size] * 2)[:2] for at in (0, size, 2 * size))


def from_arguments(color: Any, colormode: float) -> str:
    """Return the Tk colour for a name, an (r, g, b) triple, or a 1-tuple holding either."""
    if len(color) == 1:
        color = color[0]
    if isinstance(color, str):
        if to_hex(color) is None:
            raise TurtleGraphicsError(f"bad color string: {color}")
        return color
    try:
        red, green, blue = color
    except (TypeError, ValueError):
        raise TurtleGraphicsError(f"bad color arguments: {color}") from None
    if colormode == 1:
        red, green, blue = round(255.0 * red), round(255.0 * green), round(255.0 * blue)
    if not (0 <= red <= 255 and 0 <= green <= 255 and 0 <= blue <= 255):
        raise TurtleGraphicsError(f"bad color sequence: {color}")
    # Unlike a format string, % refuses a float with the TypeError that the stdlib raises.
    return "#%02x%02x%02x" % (red, green, blue)  # noqa: UP031


def as_reported(color: str, colormode: float) -> str | tuple[float, ...]:
    """Return what `pencolor()` answers: a name as it was given, or else a triple."""
    if not color.startswith("#"):
        return color
    if len(color) not in (4, 7):
        raise TurtleGraphicsError(f"bad colorstring: {color}")
    digits = (to_hex(color) or "")[1:]
    return tuple(level * colormode / 255 for level in bytes.fromhex(digits))
