"""A drawing as JSON, and back."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from turtlelab.drawing.crop import finite
from turtlelab.drawing.model import KINDS, WHITE, Dot, Drawing, Fill, Layer, Point, Segment, Text
from turtlelab.errors import UnusableInput
from turtlelab.language import _

VERSION = 1
ROWS_PER_PIECE = 5000
ALIGNMENTS = ("left", "center", "right")

Item = TypeVar("Item")


def json_pieces(drawing: Drawing) -> Iterator[str]:
    """Yield the JSON text bit by bit, so that a large drawing is never in memory as text.

    Items at an infinite or undefined place are left out: JSON has no such numbers.
    """
    drawing = finite(drawing)
    head = {
        "version": VERSION,
        "background": drawing.background,
        "background_set": drawing.background_set,
        "scale": drawing.scale,
    }
    lists: dict[str, Iterator[object]] = {
        "segments": ((*start, *end, color, width) for start, end, color, width in drawing.segments),
        "fills": (fill._asdict() for fill in drawing.fills),
        "dots": (dot._asdict() for dot in drawing.dots),
        "texts": (text._asdict() for text in drawing.texts),
        "order": iter(drawing.order),
    }
    yield json.dumps(head).removesuffix("}")
    for key, rows in lists.items():
        yield f',\n"{key}": ['
        separator = ""
        while batch := list(islice(rows, ROWS_PER_PIECE)):
            yield separator + json.dumps(batch)[1:-1]
            separator = ",\n"
        yield "]"
    yield "}\n"


def load(path: str | os.PathLike[str]) -> Drawing:
    """Read a drawing that was saved as JSON."""
    name = os.fspath(path)
    try:
        with open(path, "rb") as file:
            return _drawing(json.load(file))
    except OSError as error:
        message = _("Cannot read {file}: {reason}. Check its name and folder.")
        raise UnusableInput(message.format(file=name, reason=error.strerror)) from None
    except _NewerVersion:
        message = _("{file} was saved by a newer turtlelab. Update turtlelab to read it.")
        raise UnusableInput(message.format(file=name)) from None
    except _BadPart as error:
        message = _('{file} is not a saved drawing: "{part}" is missing or wrong. Save it again.')
        raise UnusableInput(message.format(file=name, part=error.args[0])) from None
    except (ValueError, RecursionError):
        message = _("{file} is not valid JSON. Only a drawing saved as .json can be loaded.")
        raise UnusableInput(message.format(file=name)) from None


class _NewerVersion(Exception):
    pass


class _BadPart(Exception):
    """Its argument names the part, as in `segments[3]`."""


def _drawing(data: Any) -> Drawing:
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise _BadPart("version")
    if version > VERSION:
        raise _NewerVersion
    drawing = Drawing.of(
        _each("segments", data.get("segments"), _segment),
        fills=_each("fills", data.get("fills", []), _fill),
        dots=_each("dots", data.get("dots", []), _dot),
        texts=_each("texts", data.get("texts", []), _text),
        order=_each("order", data["order"], _layer) if "order" in data else None,
        background=_part("background", data.get("background", WHITE), _color),
        background_set=_part("background_set", data.get("background_set", False), _flag),
        scale=_part("scale", data.get("scale", (1, 1)), _scale),
    )
    if not all(_stacks_each_once(drawing, kind) for kind in KINDS):
        raise _BadPart("order")
    return drawing


def _stacks_each_once(drawing: Drawing, kind: str) -> bool:
    reached = 0
    for layer in sorted(layer for layer in drawing.order if layer.kind == kind):
        if layer.first != reached:
            return False
        reached += layer.size
    return reached == len(getattr(drawing, kind))


def _part(name: str, value: Any, read: Callable[[Any], Item]) -> Item:
    try:
        return read(value)
    except (ValueError, TypeError, KeyError, OverflowError):
        raise _BadPart(name) from None


def _each(name: str, values: Any, read: Callable[[Any], Item]) -> Iterator[Item]:
    if not isinstance(values, list):
        raise _BadPart(name)
    return (_part(f"{name}[{index}]", value, read) for index, value in enumerate(values))


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _number(value: Any) -> float:
    _require(type(value) in (int, float) and math.isfinite(value))
    return float(value)


def _point(value: Any) -> Point:
    x, y = value
    return _number(x), _number(y)


def _scale(value: Any) -> Point:
    scale = _point(value)
    _require(all(scale))
    return scale


def _flag(value: Any) -> bool:
    _require(isinstance(value, bool))
    return bool(value)


def _string(value: Any) -> str:
    _require(isinstance(value, str))
    return str(value)


@lru_cache(maxsize=256)
def _color(value: Any) -> str:
    _require(re.fullmatch("#[0-9a-fA-F]{6}", value))
    return str(value).lower()


def _segment(row: Any) -> Segment:
    x0, y0, x1, y1, color, width = row
    return Segment(_point((x0, y0)), _point((x1, y1)), _color(color), _number(width))


def _fill(item: Any) -> Fill:
    return Fill(tuple(map(_point, item["points"])), _color(item["color"]))


def _dot(item: Any) -> Dot:
    return Dot(_point(item["center"]), _number(item["diameter"]), _color(item["color"]))


def _text(item: Any) -> Text:
    family, size, style = item["font"]
    _require(item["align"] in ALIGNMENTS)
    font = _string(family), _number(size), _string(style)
    anchor, color = _point(item["anchor"]), _color(item["color"])
    return Text(anchor, _string(item["text"]), color, item["align"], font)


def _layer(row: Any) -> Layer:
    kind, first, size = row
    _require(kind in KINDS and type(first) is int and type(size) is int and size >= 0)
    return Layer(kind, first, size)
