"""The tree of calls as lines of plain ASCII art, folded to about a screenful."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from turtlelab.language import ngettext
from turtlelab.student.call_tree import CallTree
from turtlelab.student.verdict import WIDTH

MOST_ROWS = 64
DEEPEST = 14
# Of a long run of calls, side by side or one inside the other, only the ends are shown.
LONGEST_RUN, HEAD, TAIL = 12, 5, 3
WIDEST_LABELS = 64


class _Gap(NamedTuple):
    """Calls that are left out, and the call inside them with which the tree goes on."""

    size: int
    then: int | None = None


def tree_lines(tree: CallTree) -> list[str]:
    rows = _Folding(tree).rows()
    width = max((len(left) for left, _note in rows if len(left) <= WIDEST_LABELS), default=0)
    lines = [f"{left:<{width}}   {note}".rstrip() for left, note in rows]
    if len(tree.roots) == 1 and tree.children[0] and not (tree.drawing.is_empty or tree.crashed):
        return [*_as_sum(tree), "", *lines]
    return lines


def _as_sum(tree: CallTree) -> list[str]:
    """Spell out the first call as its own ink plus the calls that it makes."""
    first, *others = (p if isinstance(p, str) else tree.label(p) for p in tree.parts(0))
    lines = [f"{tree.label(0)} = {first}"]
    for part in others:
        if len(f"{lines[-1]} + {part}") > WIDTH:
            lines.append("   ")
        lines[-1] += f" + {part}"
    return lines


class _Folding:
    def __init__(self, tree: CallTree) -> None:
        self._tree = tree
        self._to_crash: set[int] = set()
        call = tree.trace.steps[-1].call if tree.crashed else -1
        while call >= 0:
            self._to_crash.add(call)
            call = tree.calls[call].parent

    def rows(self) -> list[tuple[str, str]]:
        """Open as many whole levels as fit, and the way to a crash."""
        fitting = self._rows(1)
        for levels in range(2, DEEPEST + 1):
            rows = self._rows(levels)
            if len(rows) > MOST_ROWS:
                break
            fitting = rows
        return fitting

    def _rows(self, levels: int) -> list[tuple[str, str]]:
        roots = self._shortened(self._tree.roots)
        return [row for root in roots for row in self._branch(root, "", "", levels, 0, 0)]

    def _branch(
        self, entry: int | _Gap, stem: str, margin: str, levels: int, depth: int, chained: int
    ) -> Iterator[tuple[str, str]]:
        """`chained` counts the calls just above that each made only one call."""
        inner = self._inner(entry, chained)
        leads_to_crash = (entry.then if isinstance(entry, _Gap) else entry) in self._to_crash
        is_open = depth < (DEEPEST if leads_to_crash else levels)
        yield self._row(entry, stem, is_open)
        chained = chained + 1 if len(inner) == 1 else 0
        for child in inner if is_open else ():
            fork, below = ("`-- ", "    ") if child is inner[-1] else ("|-- ", "|   ")
            yield from self._branch(
                child, margin + fork, margin + below, levels, depth + 1, chained
            )

    def _inner(self, entry: int | _Gap, chained: int) -> list[int | _Gap]:
        if isinstance(entry, _Gap):
            return [] if entry.then is None else [entry.then]
        children = self._tree.children
        if chained == HEAD - 1:
            chain = [entry]
            while len(children[chain[-1]]) == 1:
                chain += children[chain[-1]]
            if chained + len(chain) > LONGEST_RUN:
                return [_Gap(len(chain) - 1 - TAIL, chain[-TAIL])]
        return self._shortened(children[entry])

    def _shortened(self, calls: list[int]) -> list[int | _Gap]:
        if len(calls) <= LONGEST_RUN:
            return [*calls]
        left_out = sum(1 + self._tree.inside[call] for call in calls[HEAD:-TAIL])
        return [*calls[:HEAD], _Gap(left_out), *calls[-TAIL:]]

    def _row(self, entry: int | _Gap, stem: str, is_open: bool) -> tuple[str, str]:
        tree = self._tree
        if isinstance(entry, _Gap):
            count = entry.size + (
                0 if is_open or entry.then is None else 1 + tree.inside[entry.then]
            )
            more = ngettext("... {count} more call", "... {count} more calls", count)
            return stem + more.format(count=count), ""
        notes = [tree.note(entry)]
        if (count := tree.inside[entry]) and not is_open:
            folded = ngettext("[{count} call inside]", "[{count} calls inside]", count)
            notes.append(folded.format(count=count))
        value = f" -> {tree.value(entry)}" if tree.value(entry) else ""
        return stem + tree.label(entry) + value, " ".join(filter(None, notes))
