"""What several pages show: a diagnosis, source code, printed output and a drawing."""

from __future__ import annotations

import functools

from turtlelab.drawing.frame import framed
from turtlelab.drawing.model import Drawing
from turtlelab.drawing.panels import backdrop
from turtlelab.drawing.svg_shapes import SHARED, Attributes, elements
from turtlelab.judge.result import Diagnosis
from turtlelab.language import _, ngettext
from turtlelab.pages.markup import Content, Markup, join, tag

MOST_SOURCE_LINES = 400
MOST_OUTPUT_LINES = 60
LONGEST_LINE = 400
FINENESS = 10


def diagnosis_note(diagnosis: Diagnosis) -> Markup:
    place, where = diagnosis.place, None
    if place and place.line:
        look = _("Look at line {line} of {file}:").format(line=place.line, file=place.file)
        where = tag("p", look, " ", tag("code", _cut(place.text.strip())))
    return tag(
        "div",
        tag("p", tag("strong", diagnosis.reason)),
        tag("pre", "\n".join(diagnosis.details)) if diagnosis.details else None,
        where,
        tag("p", diagnosis.question) if diagnosis.question else None,
        class_="note bad diagnosis",
    )


def source_listing(source: str, marked: int = 0) -> Markup:
    """Return numbered lines. Of a very long file, only those around line `marked`."""
    lines = source_lines(source)
    first = max(0, min(marked - MOST_SOURCE_LINES // 2, len(lines) - MOST_SOURCE_LINES))
    shown = lines[first : first + MOST_SOURCE_LINES]
    listing = numbered(shown, first + 1, marked)
    if len(shown) == len(lines):
        return listing
    part = _("These are lines {first} to {last} of {count}.")
    note = part.format(first=first + 1, last=first + len(shown), count=len(lines))
    return join(listing, tag("p", note, class_="muted"))


def source_lines(source: str) -> list[str]:
    # Not `splitlines`, which also breaks at characters that Python's line numbers ignore.
    return [_cut(line) for line in source.removesuffix("\n").split("\n")]


def numbered(lines: list[str], first: int, marked: int) -> Markup:
    items = (
        tag("li", tag("mark", line), class_="marked") if number == marked else tag("li", line)
        for number, line in enumerate(lines, first)
    )
    return tag("ol", items, start=first, class_="source")


def output_block(output: str) -> Markup | None:
    lines = output.rstrip().splitlines()
    if not lines:
        return None
    shown = list(map(_cut, lines[:MOST_OUTPUT_LINES]))
    if left_out := len(lines) - len(shown):
        more = ngettext("... and {count} more line", "... and {count} more lines", left_out)
        shown.append(more.format(count=left_out))
    printed = tag("pre", tag("samp", "\n".join(shown)), class_="output")
    return join(tag("h3", _("Your code printed:")), printed)


@functools.lru_cache(maxsize=32)  # most of a class draws the same
def picture(drawing: Drawing, label: str, size: int = 420) -> Markup:
    """Return an inline SVG. Unlike `to_svg` it needs no svgwrite, which a kit lacks."""
    drawing, frame = framed(drawing, size)
    width, height = frame.width * FINENESS, frame.height * FINENESS
    return tag(
        "svg",
        tag("rect", width=width, height=height, fill=backdrop(drawing)),
        _shape("g", SHARED, [_shape(*each) for each in elements(drawing, frame, FINENESS)]),
        width=frame.width,
        height=frame.height,
        viewBox=f"0 0 {width} {height}",
        role="img",
        aria_label=label,
    )


def _shape(name: str, look: Attributes, content: Content) -> Markup:
    return tag(name, content, **{key: str(value) for key, value in look.items()})


def _cut(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "..."
