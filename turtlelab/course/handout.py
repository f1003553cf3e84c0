"""What an exercise's handout says, which is what its stub says, and which calls it shows."""

from __future__ import annotations

from typing import NamedTuple

from turtlelab.course.model import Exercise
from turtlelab.course.prose import Block, blocks
from turtlelab.course.remarks import Header, Remark, Stub, read_stub
from turtlelab.course.stub_text import translated_stub
from turtlelab.run.data import HOME, Call

LONGEST_TITLE = 110
SHORT_LINE = 50  # too short to have been wrapped


class Function(NamedTuple):
    header: str
    description: list[Block]
    is_graded: bool


class Handout(NamedTuple):
    title: str
    subtitle: str
    rule: list[Block]
    functions: list[Function]


def handout_of(exercise: Exercise) -> Handout:
    """Read the stub, in the current language. Comments stand in for docstrings that it lacks."""
    stub = read_stub(translated_stub(exercise))
    about = {header: _remarks_about(header, stub) for header in stub.headers}
    taken = {remark for remarks in about.values() for remark in remarks}
    outer = [each for each in stub.remarks if each.start[1] == 0 and each not in taken]
    end = min((header.first_line for header in stub.headers), default=None)
    outer = [each for each in outer if end is None or each.start[0] < end]
    # Comments among the code say such things as "your code here".
    code = min(stub.code_lines, default=0)
    heading = [each for each in outer if each.start[0] < code or not each.is_comment]
    rule = _prose([_with_title_apart(each) for each in heading or outer])
    title, subtitle = exercise.name.replace("_", " ").capitalize(), ""
    if rule and rule[0].kind == "paragraph" and not rule[0].mark:
        name, colon, rest = rule[0].text.partition(": ")
        if len(rule[0].text) <= LONGEST_TITLE or (colon and len(name.split()) <= 3):
            title, subtitle, rule = name.strip().rstrip("."), rest[:1].upper() + rest[1:], rule[1:]
    functions = [
        Function(header.text, _prose(remarks), header.name in exercise.functions)
        for header, remarks in about.items()
    ]
    return Handout(title, subtitle, rule, functions)


def example_calls(exercise: Exercise) -> list[list[Call]]:
    """Return each function's visible calls from the smallest up, those with no setting first."""
    calls = [case.call for case in exercise.cases if not (case.hidden or case.bonus)]
    calls = [call._replace(stamps=True, watch="") for call in calls]
    groups: dict[str, list[Call]] = {}
    for call in calls:
        groups.setdefault(call.function, []).append(call)
    return [
        [call for call in group if call.start == HOME and not call.before] or group
        for group in groups.values()
    ]


def _remarks_about(header: Header, stub: Stub) -> list[Remark]:
    """Return the remarks between the header and its first statement, or else just above it."""
    body = min((line for line in stub.code_lines if line > header.last_line), default=None)
    inside = [
        remark
        for remark in stub.remarks
        if remark.start[1] and header.last_line < remark.start[0] < (body or remark.end[0] + 1)
    ]
    above = [
        remark
        for remark in stub.remarks
        if remark.is_comment and remark.start[1] == 0 and remark.end[0] == header.first_line - 1
    ]
    return inside if any(not remark.is_comment for remark in inside) else above + inside


def _with_title_apart(remark: Remark) -> Remark:
    """A short first line is a title even with no blank line after it, if a sentence follows."""
    first = next(iter(blocks(remark.lines)), None)
    if not first or first.kind != "paragraph" or first.mark or first.stop - first.first < 2:
        return remark
    at = first.first + 1
    if len(remark.lines[at - 1]) > SHORT_LINE or not remark.lines[at].lstrip()[0].isupper():
        return remark
    return remark._replace(lines=(*remark.lines[:at], "", *remark.lines[at:]))


def _prose(remarks: list[Remark]) -> list[Block]:
    chosen = [remark for remark in remarks if not remark.is_comment] or remarks
    found = (block for remark in chosen for block in blocks(_as_read(remark)))
    return [block for block in found if block.text.strip("#=-*~ ")]  # not a ruled line


def _as_read(remark: Remark) -> list[str]:
    if remark.is_comment or remark.opening[0] in "rR":
        return list(remark.lines)
    return [line.replace("\\\\", "\\").replace('\\"', '"') for line in remark.lines]
