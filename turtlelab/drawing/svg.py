"""A drawing as an SVG document. No other module knows svgwrite."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any

from turtlelab.drawing.frame import framed
from turtlelab.drawing.model import Drawing
from turtlelab.drawing.svg_shapes import SHARED, Element, elements

FINENESS = 100
SMALL_PICTURE_FINENESS = 10
# svgwrite holds a kilobyte for each element, so a large drawing is written a group at a time.
ELEMENTS_PER_GROUP = 1000


def to_svg(drawing: Drawing, size: int | None = None) -> str:
    """Return an SVG fitted to the figure, with no ids or styles, so that a page can inline it.

    `size` is its longer side in pixels. By default an ordinary figure is as large as in Tk.
    """
    return "".join(svg_pieces(drawing, size))


def svg_pieces(drawing: Drawing, size: int | None = None) -> Iterator[str]:
    import svgwrite

    drawing, frame = framed(drawing, size)
    fineness = FINENESS if size is None else SMALL_PICTURE_FINENESS
    area = frame.width * fineness, frame.height * fineness
    # Validation costs 30 times the writing.
    document = svgwrite.Drawing(size=(frame.width, frame.height), debug=False)
    document.viewbox(0, 0, *area)
    document.add(document.rect(size=area, fill=drawing.background))
    yield document.tostring().removesuffix("</svg>")
    shapes = elements(drawing, frame, fineness)
    while batch := list(islice(shapes, ELEMENTS_PER_GROUP)):
        group = document.g(**SHARED)
        for element in batch:
            group.add(_built(document, element))
        yield group.tostring()
    yield "</svg>\n"


def _built(document: Any, element: Element) -> Any:
    if element.tag == "path":
        return document.path(**element.attributes)
    built = document.text(element.text) if element.tag == "text" else document.circle()
    built.attribs.update(element.attributes)
    return built
