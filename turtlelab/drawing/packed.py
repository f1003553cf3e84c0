"""A drawing between processes and in kits: packed doubles, and a small header for the rest."""

from __future__ import annotations

import re
from array import array
from typing import Any

from turtlelab.drawing.model import KINDS, Dot, Drawing, Fill, Layer, PenRun, Point, Text

_is_color = re.compile("#[0-9a-f]{6}").fullmatch


def pack(drawing: Drawing) -> tuple[list[Any], bytes]:
    """Return a header for `json.dumps`, and the coordinates' bytes."""
    items = [list(drawing.pens), drawing.fills, drawing.dots, drawing.texts, drawing.order]
    header = [*items, drawing.background, drawing.background_set, drawing.scale]
    return header, drawing.coords.tobytes()


def unpack(header: Any, packed: bytes) -> Drawing:
    """Undo `pack`, trusting nothing: raises ValueError or TypeError for what it did not make."""
    pens, fills, dots, texts, order, background, background_set, scale = header
    drawing = Drawing(
        array("d", packed),
        [PenRun(int(first), _color(color), float(width)) for first, color, width in pens],
        [Fill(tuple(map(_point, points)), _color(color)) for points, color in fills],
        [Dot(_point(center), float(size), _color(color)) for center, size, color in dots],
        [_text(*text) for text in texts],
        [Layer(KINDS[KINDS.index(kind)], int(first), int(size)) for kind, first, size in order],
        _color(background),
        bool(background_set),
        _point(scale),
    )
    if len(drawing.coords) % 4 or not _pens_fit(drawing) or not _order_fits(drawing):
        raise ValueError("the parts of the drawing do not fit together")
    return drawing


def clean_text(text: object) -> str:
    """Return `text` without the lone surrogates that JSON lets by and no file can hold."""
    return str.encode(text, "utf-8", "replace").decode()  # type: ignore[arg-type]


def _color(color: str) -> str:
    if not _is_color(color):
        raise ValueError("not a colour")
    return color


def _point(point: Any) -> Point:
    x, y = point
    return float(x), float(y)


def _text(anchor: Any, text: str, color: str, align: str, font: Any) -> Text:
    family, size, style = font
    if align not in ("left", "center", "right"):
        raise ValueError("not an alignment")
    font = (clean_text(family), size if isinstance(size, int) else float(size), clean_text(style))
    return Text(_point(anchor), clean_text(text), _color(color), align, font)


def _pens_fit(drawing: Drawing) -> bool:
    starts_at_0 = not drawing.pens or drawing.pens[0].first == 0
    return starts_at_0 and all(span[0] <= span[1] for span in drawing.pen_spans())


def _order_fits(drawing: Drawing) -> bool:
    """Return whether the layers hold each item exactly once."""
    covered = dict.fromkeys(KINDS, 0)
    for kind, first, size in sorted(drawing.order):
        if first != covered[kind] or size < 0:
            return False
        covered[kind] += size
    return all(covered[kind] == len(getattr(drawing, kind)) for kind in KINDS)
