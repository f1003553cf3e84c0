"""The picture of a failure: the goal, the student's drawing and their difference, as SVG.

The markup is written here, because importing svgwrite would slow every failing check.
"""

from __future__ import annotations

from typing import NamedTuple

from turtlelab.drawing.highlight import DASH
from turtlelab.drawing.lettering import printable, text_box
from turtlelab.drawing.model import WHITE, Drawing, Text
from turtlelab.drawing.panels import Key, Panel, legend, panels
from turtlelab.drawing.svg_shapes import SHARED, Attributes, elements

FINENESS = 10
# In pixels.
PANEL_SIZE = 340
GAP = 16
ROW = 24
FONT_SIZE = 15
SWATCH = 36
TEXT_COLOR, BORDER_COLOR = "#1b1f24", "#8c939c"
DASHED: Attributes = {
    "stroke-dasharray": " ".join(str(length * FINENESS) for length in DASH),
    "stroke-linecap": "butt",
}
ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


class Comparison(NamedTuple):
    """`missing` is the ink of `goal` that `yours` lacks, and `extra` the reverse."""

    caption: str
    goal: Drawing
    yours: Drawing
    missing: Drawing
    extra: Drawing

    def panels(self, size: int) -> list[Panel]:
        return panels(self.goal, self.yours, self.missing, self.extra, size)


class PanelPicture(NamedTuple):
    """One panel alone. The page that holds it shows `label` and `note`, which are plain text."""

    label: str
    note: str
    svg: str


def comparison_svg(comparison: Comparison) -> str:
    """Return the caption, the labelled panels side by side, and the legend."""
    shown = comparison.panels(PANEL_SIZE)
    width = GAP + len(shown) * (PANEL_SIZE + GAP)
    caption = _wrapped(comparison.caption, width - 2 * GAP)
    parts = [_words(row, GAP, ROW * number) for number, row in enumerate(caption, 1)]
    top = ROW * (len(caption) + 1) + GAP
    for number, panel in enumerate(shown):
        left = GAP + number * (PANEL_SIZE + GAP)
        parts.append(_words(panel.label, left, top - 8, {"font-weight": "bold"}))
        parts.append(_panel(panel, {"x": left, "y": top}))
        parts.append(_words(panel.note, left, top + PANEL_SIZE + 20))
    below = top + PANEL_SIZE + 20 + (ROW if shown[2].note else 0)
    keys = legend()
    left = GAP + 2 * (PANEL_SIZE + GAP)
    parts += (_key(key, left, below + ROW * row) for row, key in enumerate(keys))
    title = _tag("title", {}, _escaped(comparison.caption))
    return _document(width, below + ROW * len(keys), title + "".join(parts))


def panel_pictures(comparison: Comparison, size: int = PANEL_SIZE) -> list[PanelPicture]:
    """Return the three or four panels singly, for a page that lays them out itself."""
    pictures = []
    for panel in comparison.panels(size):
        named: Attributes = {"role": "img", "aria-label": panel.label}
        svg = _document(size, size, _panel(panel, {}), named)
        pictures.append(PanelPicture(panel.label, panel.note, svg))
    return pictures


def legend_pictures() -> list[PanelPicture]:
    """Return a short sample line for each kind of ink in the difference, with its label."""
    hidden: Attributes = {"aria-hidden": "true"}
    return [
        PanelPicture(key.label, "", _document(SWATCH, 12, _swatch(key, 0, 6), hidden))
        for key in legend()
    ]


def _document(width: int, height: int, content: str, more: Attributes | None = None) -> str:
    size: Attributes = {"width": width, "height": height}
    root = {"xmlns": "http://www.w3.org/2000/svg", **size, "viewBox": f"0 0 {width} {height}"}
    return _tag("svg", root | (more or {}), _tag("rect", size | {"fill": WHITE}) + content)


def _panel(panel: Panel, place: Attributes) -> str:
    """Return an inner `svg` element, which clips its content without needing an id."""
    side = panel.frame.width * FINENESS
    area: Attributes = {"width": side, "height": side}
    parts = [_tag("rect", area | {"fill": panel.background})]
    for drawing, dashed in panel.sheets:
        if not drawing.is_empty:
            shapes = elements(drawing, panel.frame, FINENESS)
            markup = "".join(_tag(tag, look, _escaped(text)) for tag, look, text in shapes)
            parts.append(_tag("g", SHARED | DASHED if dashed else SHARED, markup))
    border = {"fill": "none", "stroke": BORDER_COLOR, "stroke-width": 2 * FINENESS}
    parts.append(_tag("rect", area | border))
    size = {"width": panel.frame.width, "height": panel.frame.height}
    return _tag("svg", {**place, **size, "viewBox": f"0 0 {side} {side}"}, "".join(parts))


def _key(key: Key, x: float, y: float) -> str:
    return _swatch(key, x, y - FONT_SIZE / 3) + _words(key.label, x + SWATCH + 8, y)


def _swatch(key: Key, x: float, y: float) -> str:
    look: Attributes = {"d": f"M{x},{y}h{SWATCH}", "stroke": key.color, "stroke-width": key.width}
    if key.dashed:
        look["stroke-dasharray"] = " ".join(map(str, DASH))
    return _tag("path", look)


def _words(text: str, x: float, y: float, more: Attributes | None = None) -> str:
    look = {"x": x, "y": y, "fill": TEXT_COLOR, "font-family": "sans-serif", "font-size": FONT_SIZE}
    return _tag("text", look | (more or {}), _escaped(text)) if text else ""


def _wrapped(caption: str, width: int) -> list[str]:
    rows: list[str] = []
    for word in caption.split():
        longer = Text((0, 0), " ".join([*rows[-1:], word]), font=("", -FONT_SIZE, ""))
        if rows and text_box(longer).right < width:
            rows[-1] = longer.text
        else:
            rows.append(word)
    return rows


def _tag(name: str, attributes: Attributes, content: str = "") -> str:
    written = "".join(
        f' {key}="{value if key == "d" else _escaped(str(value))}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _escaped(text: str) -> str:
    return printable(text.replace("\n", " ")).translate(ESCAPES)
