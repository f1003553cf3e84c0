"""The solutions that return grids and sets, against known values and direct definitions."""

import copy
import os
import random
import subprocess
import sys
import tracemalloc
from itertools import product

import pytest

from solutions import sierpinski as sierpinski_program
from solutions.minesweeper import genere_grille, incremente_voisins, voisinage
from solutions.reveal import reveal
from solutions.sierpinski import sierpinski

GOOD = "Datele de intrare corespund restricțiilor"
BAD = "Datele de intrare nu corespund cerinței"
LEVEL_TWO = """\
0 0 0 0 0 0 0 0 0
0 1 0 0 1 0 0 1 0
0 0 0 0 0 0 0 0 0
0 0 0 1 1 1 0 0 0
0 1 0 1 1 1 0 1 0
0 0 0 1 1 1 0 0 0
0 0 0 0 0 0 0 0 0
0 1 0 0 1 0 0 1 0
0 0 0 0 0 0 0 0 0
"""


def touch(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1


def board(rows, columns, bombs):
    return [
        [-1 if (r, c) in bombs else sum(touch((r, c), b) for b in bombs) for c in range(columns)]
        for r in range(rows)
    ]


def run_program(folder, content, console="utf-8"):
    """Return what `python solutions/sierpinski.py` prints, and what it writes or None."""
    if content is not None:
        (folder / "sierpinski.in").write_bytes(content)
    done = subprocess.run(
        [sys.executable, sierpinski_program.__file__],
        cwd=folder,
        env=os.environ | {"PYTHONIOENCODING": console},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    written = folder / "sierpinski.out"
    return done.stdout.strip(), written.read_text() if written.exists() else None


@pytest.mark.parametrize("n", range(5))
def test_a_cell_is_a_hole_when_its_row_and_column_share_a_one_in_base_three(n):
    grid = sierpinski(n)
    assert grid == [
        [int(any(r // 3**k % 3 == c // 3**k % 3 == 1 for k in range(n))) for c in range(3**n)]
        for r in range(3**n)
    ]
    assert sum(map(sum, grid)) == 9**n - 8**n
    assert len(set(map(id, grid))) == 3**n  # so that changing one row changes no other


@pytest.mark.parametrize("n", range(1, 7))
def test_main_writes_the_grid_in_under_a_megabyte(n, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sierpinski.in").write_text(f"{n}\n")
    tracemalloc.start()
    try:
        sierpinski_program.main()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    rows = (tmp_path / "sierpinski.out").read_text().splitlines()
    assert [list(map(int, row.split(" "))) for row in rows] == sierpinski(n)
    assert peak < 1_000_000


@pytest.mark.parametrize("content", [b"2", b" \t2 \r\n", b"\xef\xbb\xbf2\r\n", b"2\n5\n"])
def test_the_program_reads_the_first_line_however_it_was_saved(content, tmp_path):
    assert run_program(tmp_path, content) == (GOOD, LEVEL_TWO)


@pytest.mark.parametrize(
    "content", [b"0", b"7", b"-1", b"abc", b"2.5", b"2 3", b"\xff", b"", b"\xef\xbb\xbf", None]
)
def test_the_program_refuses_bad_empty_or_missing_input(content, tmp_path):
    assert run_program(tmp_path, content) == (BAD, None)


@pytest.mark.parametrize("console", ["cp1252", "cp437"])
@pytest.mark.parametrize(("content", "message"), [(b"1", GOOD), (b"7", BAD)])
def test_the_program_prints_on_a_windows_console(console, content, message, tmp_path):
    assert run_program(tmp_path, content, console)[0] == message


def test_the_exams_example_gives_the_exams_grid():
    assert genere_grille([(1, 1), (2, 4), (3, 1), (3, 3), (4, 4)]) == [
        [1, 1, 1, 0, 0],
        [1, -1, 1, 1, 1],
        [2, 2, 3, 2, -1],
        [1, -1, 2, -1, 3],
        [1, 1, 2, 2, -1],
    ]


def test_the_neighbours_of_a_cell_are_the_cells_that_touch_it():
    cells = list(product(range(4), repeat=2))
    for cell in cells:
        assert voisinage(4, *cell) == [other for other in cells if touch(cell, other)]


def test_incrementing_spares_the_bombs_and_the_cell_itself():
    grid = [[-1, 1, 0], [1, 1, 0], [0, 0, 0]]
    incremente_voisins(grid, 1, 0)
    assert grid == [[-1, 2, 0], [1, 2, 0], [1, 1, 0]]


@pytest.mark.parametrize("n", range(12))
def test_each_cell_counts_the_bombs_that_touch_it(n):
    bombs = random.Random(n).sample(list(product(range(n), repeat=2)), n)
    given = list(bombs)
    assert genere_grille(given) == board(n, n, bombs)
    assert given == bombs


@pytest.mark.parametrize(
    ("bomb", "cause"),
    [((0, 0), "repeated"), *((bomb, "off") for bomb in [(2, 0), (0, 2), (-1, 1), (1, -1)])],
)
def test_a_repeated_or_outside_bomb_is_refused(bomb, cause):
    with pytest.raises(ValueError, match=cause):
        genere_grille([(0, 0), bomb])


@pytest.mark.parametrize("seed", range(40))
def test_a_click_opens_what_spreading_wave_by_wave_opens(seed):
    chance = random.Random(seed)
    rows, columns = chance.randint(1, 10), chance.randint(1, 10)
    cells = list(product(range(rows), range(columns)))
    grid = board(rows, columns, chance.sample(cells, len(cells) // 10))
    click = chance.choice(cells)
    opened, wave = set(), {click}
    while wave:
        opened |= wave
        zeros = [(r, c) for r, c in wave if grid[r][c] == 0]
        wave = {cell for cell in cells if any(touch(cell, zero) for zero in zeros)} - opened
    given = copy.deepcopy(grid)
    assert reveal(given, *click) == opened
    assert given == grid


def test_a_bomb_opens_only_itself():
    assert reveal([[0, 1, -1]], 0, 2) == {(0, 2)}


def test_the_largest_empty_grid_opens_at_one_click():
    assert len(reveal(board(20, 20, []), 0, 0)) == 400
