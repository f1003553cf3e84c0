"""A grid of whole numbers as a picture: a pattern of 0 and 1, or a board with -1 for a bomb."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import TypeGuard

from turtlelab.drawing.model import Dot, Drawing, Fill, Segment, Text

Grid = Sequence[Sequence[int]]
CELL = 30.0  # steps
PATTERN_SIDE = 486.0
LARGEST_BOARD = 60  # cells along a side
PATTERN_COLOR, LINE_COLOR, COVERED_COLOR, BOMB_COLOR = "#1f4e79", "#6b7280", "#b8bec7", "#1b1f24"
NUMBER_COLORS = ("#6b7280", "#0b57d0", "#146c2e", "#b3261e", "#4a148c", "#7a3e00")


def is_grid(value: object) -> TypeGuard[Grid]:
    if not (isinstance(value, list | tuple) and value):
        return False
    rows = all(isinstance(row, list | tuple) and row for row in value)
    return rows and all({int, bool}.issuperset(map(type, row)) for row in value)


def draw_grid(grid: Grid, opened: Collection[object] | None = None) -> Drawing:
    """Draw `grid` with its first row on top. With `opened`, all other cells are covered."""
    is_small = max(len(grid), *map(len, grid)) <= LARGEST_BOARD
    is_pattern = opened is None and all({0, 1}.issuperset(row) for row in grid)
    return _board(grid, opened) if is_small and not is_pattern else _pattern(grid)


def _pattern(grid: Grid) -> Drawing:
    """Colour the zeros, and leave the ones as holes."""
    rows, columns = len(grid), max(map(len, grid))
    cell = PATTERN_SIDE / max(rows, columns)
    # One sheet with holes on top has no seams between its rows.
    fills = [_rectangle(0, 0, rows, columns, cell, PATTERN_COLOR)]
    fills += (_rectangle(*hole, cell, "#ffffff") for hole in _holes(grid))
    return Drawing(fills=fills)


def _holes(grid: Grid) -> Iterator[tuple[int, int, int, int]]:
    """Yield top, left, bottom and right of rectangles that cover the cells that are not 0."""
    tops: dict[tuple[int, int], int] = {}
    for number, row in enumerate((*grid, ())):
        runs, left = [], 0
        for is_hole, cells in groupby(row, bool):
            right = left + len(list(cells))
            runs += [(left, right)] if is_hole else []
            left = right
        continued = {run: tops.pop(run, number) for run in runs}
        yield from ((top, left, number, right) for (left, right), top in tops.items())
        tops = continued


def _board(grid: Grid, opened: Collection[object] | None) -> Drawing:
    fills, dots, texts = [], [], []
    segments: list[Segment] = []
    for row, values in enumerate(grid):
        for column, value in enumerate(values):
            x, y = (column + 0.5) * CELL, -(row + 0.5) * CELL
            if opened is not None and (row, column) not in opened:
                fills.append(_rectangle(row, column, row + 1, column + 1, CELL, COVERED_COLOR))
            elif value == -1:
                dots.append(Dot((x, y), CELL * 0.5, BOMB_COLOR))
                spikes = ((10, 0), (0, 10), (7, 7), (7, -7))
                segments += (Segment((x - a, y - b), (x + a, y + b), BOMB_COLOR) for a, b in spikes)
            elif value:
                color = NUMBER_COLORS[min(max(value, 0), len(NUMBER_COLORS) - 1)]
                texts.append(Text((x, y - 10), str(value), color, "center", ("Arial", -18, "bold")))
    width, height = max(map(len, grid)) * CELL, len(grid) * CELL
    for step in range(len(grid) + 1):
        segments.append(Segment((0, -step * CELL), (width, -step * CELL), LINE_COLOR))
    for step in range(max(map(len, grid)) + 1):
        segments.append(Segment((step * CELL, 0), (step * CELL, -height), LINE_COLOR))
    return Drawing.of(segments, fills=fills, dots=dots, texts=texts)


def _rectangle(top: int, left: int, bottom: int, right: int, cell: float, color: str) -> Fill:
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return Fill(tuple((x * cell, -y * cell) for x, y in corners), color)
