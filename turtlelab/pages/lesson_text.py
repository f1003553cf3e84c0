"""A stub's plain text as HTML: paragraphs, lists, sketches and `code`."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable
from itertools import groupby

from turtlelab.course.prose import Block
from turtlelab.pages.markup import Markup, join, tag


def prose(found: Iterable[Block]) -> Markup:
    parts: list[Markup] = []
    for kind, run in groupby(found, lambda block: block.kind):
        if kind == "item":
            items = list(run)
            first = items[0].mark.strip(".) ")
            lines = (tag("li", inline(item.text)) for item in items)
            parts.append(tag("ol", lines, start=first) if first.isdigit() else tag("ul", lines))
        elif kind == "sketch":
            parts += (tag("pre", textwrap.dedent(block.text)) for block in run)
        else:
            parts += (tag("p", block.mark, inline(block.text)) for block in run)
    return join(parts)


def inline(text: str) -> Markup:
    pieces = enumerate(re.split("`+([^`]+)`+", text))
    return join(tag("code", piece) if number % 2 else piece for number, piece in pieces)


def filled(sentence: str, **values: Markup) -> Markup:
    """Return `sentence` with markup in its `{placeholders}`."""
    pieces = enumerate(re.split(r"\{(\w+)\}", sentence))
    return join(values[piece] if number % 2 else piece for number, piece in pieces)
