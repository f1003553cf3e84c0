"""A minesweeper click, as a flood fill."""


def reveal(grid, row, column):
    """Return the set of (row, column) cells that a click on this cell opens."""
    opened = set()
    open_cell(grid, row, column, opened)
    return opened


def open_cell(grid, row, column, opened):
    """Add this cell, and all that it opens, to the set `opened`."""
    on_grid = 0 <= row < len(grid) and 0 <= column < len(grid[row])
    if not on_grid or (row, column) in opened:
        return
    # Remember the cell first, so that its neighbours do not open it again.
    opened.add((row, column))
    if grid[row][column] == 0:
        for next_row in (row - 1, row, row + 1):
            for next_column in (column - 1, column, column + 1):
                open_cell(grid, next_row, next_column, opened)
