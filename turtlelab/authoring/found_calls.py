"""Cases for a program's recursive functions, worked out from the calls that it makes itself."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from turtlelab.judge.recursion import DEEP_ENOUGH
from turtlelab.run.data import Call, Trace, TracedCall
from turtlelab.run.values import is_plain

FIRST_LEVELS = 4


def ladders(trace: Trace, file: str) -> Iterator[tuple[list[Call], Call]]:
    """Yield, for each recursive function, calls from its base case up, and the program's own."""
    for chain in _chains(trace.calls, file):
        calls = [call for call in map(_as_call, chain) if call]
        if len(calls) == len(chain):
            yield _by_level(calls) or _by_size(calls), _tidy(calls[0])


def _chains(calls: Sequence[TracedCall], file: str) -> Iterator[list[TracedCall]]:
    """Yield the deepest nest of calls of each function whose recursion is not part of another's."""
    deepest: dict[str, list[int]] = {}
    for index, call in enumerate(calls):
        nest = [at for at in _ancestry(calls, index) if calls[at].function == call.function]
        if call.file == file and len(nest) > len(deepest.get(call.function, [0])):
            deepest[call.function] = nest
    for nest in sorted(deepest.values()):
        callers = _ancestry(calls, nest[0])[:-1]
        if not any(calls[at].function in deepest for at in callers):
            yield [calls[at] for at in nest]


def _ancestry(calls: Sequence[TracedCall], index: int) -> list[int]:
    line = []
    while index >= 0:
        line.append(index)
        index = calls[index].parent
    return line[::-1]


def _as_call(traced: TracedCall) -> Call | None:
    """The trace keeps lists, such as a triangle's corners, only as short text."""
    values, turtle_at = traced.values, traced.turtle_at
    if values is None:
        shown = [text for name, text in traced.arguments]
        if turtle_at is None and "<module>" in shown:  # as in koch(turtle, 100, 3)
            turtle_at = shown.index("<module>")
        try:
            values = tuple(ast.literal_eval(s) for at, s in enumerate(shown) if at != turtle_at)
        except (ValueError, SyntaxError):
            return None
    return Call(traced.function, values, turtle_at) if is_plain(values) else None


def _by_level(calls: list[Call]) -> list[Call]:
    """Where an argument counts the levels, change only that; then try another size once."""
    top = _tidy(calls[0])
    for at in range(len(top.args)):
        levels = [call.args[at] for call in calls]
        if not all(type(level) is int for level in levels):
            continue
        if {a - b for a, b in zip(levels, levels[1:], strict=False)} == {1}:
            base = levels[-1]
            counts = sorted({*range(base, base + DEEP_ENOUGH), levels[0]})
            ladder = [_with(top, at, level) for level in counts]
            return [*ladder[:3], _resized(ladder[2]), *ladder[3:]]
    return []


def _by_size(calls: list[Call]) -> list[Call]:
    """Use the inner calls themselves, and make up larger ones if those do not go deep enough."""
    rising = [_tidy(call) for call in reversed(calls)]
    ladder = [*rising[:FIRST_LEVELS], *rising[FIRST_LEVELS:][-1:]]
    while len(ladder) < DEEP_ENOUGH:
        pairs = zip(ladder[-2].args, ladder[-1].args, strict=True)
        ladder.append(_tidy(ladder[-1]._replace(args=tuple(_onwards(*pair) for pair in pairs))))
    return ladder


def _onwards(smaller: Any, larger: Any) -> Any:
    if not (_is_number(smaller) and _is_number(larger)):
        return larger
    return larger * 2 if 0 <= smaller < larger else larger + (larger - smaller)


def _resized(call: Call) -> Call:
    """Change each size and angle, so that an answer with the program's numbers built in fails."""
    args = (int(v * 0.8) if _is_number(v) and abs(v) >= 10 else v for v in call.args)
    return call._replace(args=tuple(args))


def _with(call: Call, at: int, value: int) -> Call:
    return call._replace(args=(*call.args[:at], value, *call.args[at + 1 :]))


def _tidy(call: Call) -> Call:
    return call._replace(args=_rounded(call.args))


def _rounded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_rounded, value))
    return float(f"{value:.4g}") + 0.0 if isinstance(value, float) else value


def _is_number(value: object) -> bool:
    return type(value) in (int, float)
