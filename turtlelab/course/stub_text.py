"""A stub in the student's language. Only its docstrings and comments change."""

from __future__ import annotations

import re
import textwrap

from turtlelab.course.model import Exercise
from turtlelab.course.prose import Block, blocks
from turtlelab.course.remarks import Remark, read_stub
from turtlelab.language import _, current_language

WIDTH = 88
_CODE = re.compile("`[^`]+`")
_GLUE = "\0"  # stands for a space at which no line may end


def stub_messages(source: str) -> list[str]:
    """Return the paragraphs that `translated_stub` looks up."""
    found = (block for remark in read_stub(source).remarks for block in blocks(remark.lines))
    return [block.text for block in found if block.kind != "sketch" and block.text]


def translated_stub(exercise: Exercise) -> str:
    """Return the stub with each paragraph that has a translation replaced, and all else as it is.

    Sketches stay too: they hold calls, and the very words that a program must print.
    """
    if current_language() == "en":
        return exercise.stub
    lines = exercise.stub.split("\n")
    for remark in reversed(read_stub(exercise.stub).remarks):
        if (text := _translated(remark)) is not None:
            (first, left), (last, right) = remark.start, remark.end
            lines[first - 1 : last] = [lines[first - 1][:left] + text + lines[last - 1][right:]]
    return "\n".join(lines)


def _translated(remark: Remark) -> str | None:
    if not remark.is_comment:  # a longer text may need more lines
        prefix = remark.opening.rstrip("\"'")
        remark = remark._replace(opening=prefix + remark.opening[-1] * 3)
    lines = list(remark.lines)
    for block in reversed(blocks(remark.lines)):
        if block.kind != "sketch" and (text := _(block.text)) != block.text:
            lines[block.first : block.stop] = _wrapped(_quotable(text, remark), block, remark)
    if lines == list(remark.lines):
        return None
    rest = [remark.margin + line if line else remark.margin.rstrip() for line in lines[1:]]
    text = "\n".join([remark.opening + lines[0], *rest])
    return text if remark.is_comment else _closed(text, remark)


def _quotable(text: str, remark: Remark) -> str:
    """Return `text` such that it cannot end the docstring or comment that holds it."""
    text = re.sub(r"[ \t\r\n\f]+", " ", text).strip()
    if remark.is_comment:
        return text
    if remark.opening[0] not in "rR":
        text = text.replace("\\", "\\\\")
    quote = remark.opening[-1]
    return re.sub(f"{quote}{{3,}}", quote, text)


def _wrapped(text: str, block: Block, remark: Remark) -> list[str]:
    if not remark.is_alone:
        return [block.mark + text]
    quotes = " " * len(remark.opening) if block.first == 0 and not remark.is_comment else ""
    lines = textwrap.wrap(
        _CODE.sub(lambda code: code.group().replace(" ", _GLUE), text),
        max(WIDTH - len(remark.margin), WIDTH // 2),
        initial_indent=quotes + block.mark,
        subsequent_indent=" " * len(block.mark) if block.kind == "item" else "",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).removeprefix(quotes).replace(_GLUE, " ").split("\n")


def _closed(text: str, remark: Remark) -> str:
    quotes = remark.opening[-3:]
    if text.endswith("\n"):
        return text + remark.margin + quotes
    fits = "\n" not in text and remark.start[1] + len(text + quotes) <= WIDTH
    if fits and not text.endswith((quotes[0], "\\")):
        return text + quotes
    return f"{text}\n{remark.margin}{quotes}"
