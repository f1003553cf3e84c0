"""The solutions are the judge's only source of truth, so they are held to known values here."""

import cmath
import math
from collections import Counter
from itertools import pairwise, product

import pytest

import turtlelab
from solutions.boxes import box, boxes
from solutions.branch import branch
from solutions.carpet import carpet
from solutions.dragon import dragon, nogard
from solutions.hilbert import hilbert
from solutions.snowflake import koch, snowflake
from solutions.spiral import spiral, spiral_back
from solutions.squares import nested_squares
from solutions.tree import tree
from solutions.triangle import triangle


def lines(function, *args):
    """Return the drawn segments as pairs of complex numbers."""
    segments = turtlelab.record(function, *args).segments
    return [(complex(*segment.start), complex(*segment.end)) for segment in segments]


def steps(function, *args):
    return [end - start for start, end in lines(function, *args)]


def rounded(point):
    return round(point.real, 6), round(point.imag, 6)


def distinct(segments):
    return {frozenset(map(rounded, segment)) for segment in segments}


def towards(degrees, length=1):
    return cmath.rect(length, math.radians(degrees))


def outcome(function, *args):
    """Return the call's value, and where it leaves a turtle that was at (37, -52), heading 25."""
    seen = []

    def call(t):
        place(t)
        seen.extend([function(t, *args), complex(*t.position()), towards(t.heading())])

    turtlelab.record(call)
    return seen


def place(t):
    t.penup()
    t.goto(37, -52)
    t.setheading(25)
    t.pendown()


@pytest.mark.parametrize("level", range(6))
def test_a_snowflake_has_the_known_count_length_and_area(level):
    segments = lines(snowflake, 300, level)
    assert len(segments) == 3 * 4**level
    assert sum(abs(b - a) for a, b in segments) == pytest.approx(900 * (4 / 3) ** level)
    # Bumps that pointed inwards would take area away. It is negative when drawn clockwise.
    area = sum((a.conjugate() * b).imag for a, b in segments) / 2
    assert -area == pytest.approx(math.sqrt(3) / 4 * 300**2 * (8 - 3 * (4 / 9) ** level) / 5)


@pytest.mark.parametrize("level", range(6))
def test_the_digits_of_a_koch_line_in_base_four_give_its_direction(level):
    directions = [sum(turns) for turns in product((0, 60, -60, 0), repeat=level)]
    expected = [towards(direction, 100 / 3**level) for direction in directions]
    assert steps(koch, 100, level) == pytest.approx(expected)


def test_koch_ends_straight_ahead():
    assert outcome(koch, 100, 3)[1:] == pytest.approx([37 - 52j + towards(25, 100), towards(25)])


@pytest.mark.parametrize(("n", "different"), [(0, 1), (1, 3), (3, 15), (4, 30), (5, 58), (6, 108)])
def test_a_branch_has_the_known_number_of_lines_and_none_shrinks(n, different):
    segments = lines(branch, n, 90)
    assert [abs(b - a) for a, b in segments] == pytest.approx([50] * (2 ** (n + 1) - 1))
    assert len(distinct(segments)) == different


def test_a_branch_starts_at_the_turtle_and_ignores_its_heading():
    foot = 37 - 52j
    tip = foot + towards(200, 12.5)
    twigs = [(tip, tip + towards(angle, 12.5)) for angle in (170, 230)]
    drawn = lines(lambda t: (place(t), branch(t, 1, 200, 12.5)))
    assert distinct(drawn) == distinct([(foot, tip), *twigs])


def test_a_box_hangs_from_its_upper_left_corner():
    drawn = lines(box, 10, 20, 5, "red")
    assert distinct(drawn) == distinct(pairwise([10 + 20j, 15 + 20j, 15 + 15j, 10 + 15j, 10 + 20j]))


@pytest.mark.parametrize(
    ("args", "squares"),
    [
        ((50, 0.4, 100), {}),
        ((400, 0.4, 200), {400: 1}),
        ((400, 0.4, 75), {400: 1, 160: 4}),
        ((100, 0.3, 30), {100: 1, 30: 4}),
        ((400, 0.5, 100), {400: 1, 200: 4, 100: 16}),
    ],
)
def test_boxes_draws_the_known_squares(args, squares):
    sides = Counter(round(abs(step), 6) for step in steps(boxes, *args))
    assert sides == {side: 4 * count for side, count in squares.items()}


def test_the_small_boxes_share_the_edges_of_the_large_one():
    drawn = [
        a + (b - a) * (unit + 0.5) / abs(b - a)
        for a, b in lines(boxes, 400, 0.4, 75)
        for unit in range(round(abs(b - a)))
    ]
    assert (len(drawn), len(set(map(rounded, drawn)))) == (4160, 2880)


def test_boxes_is_symmetric_stays_inside_its_square_and_keeps_its_colour():
    args = (300, 0.45, 20, -150, 150, "red")
    segments = lines(boxes, *args)
    assert distinct(segments) == distinct((a * 1j, b * 1j) for a, b in segments)
    drawing = turtlelab.record(boxes, *args)
    assert drawing.bounds() == pytest.approx((-150, -150, 150, 150))
    assert {segment.color for segment in drawing.segments} == {"#ff0000"}


@pytest.mark.parametrize("function", [spiral, spiral_back])
@pytest.mark.parametrize(("smallest", "count"), [(65, 0), (64, 1), (2.5, 5), (2, 6)])
def test_a_spiral_is_a_geometric_series(function, smallest, count):
    ratio = towards(70, 0.5)
    corners = [64 * (1 - ratio**k) / (1 - ratio) for k in range(count + 1)]
    assert distinct(lines(function, 64, 70, 0.5, smallest)) == distinct(pairwise(corners))


@pytest.mark.parametrize("call", [(spiral_back, 100, 70, 0.8, 5), (tree, 100, 4, 50)])
def test_the_turtle_comes_back(call):
    assert outcome(*call)[1:] == pytest.approx([37 - 52j, towards(25)])


@pytest.mark.parametrize(
    ("args", "value"),
    [((400, 0.75, 100), (5, 4881.25)), ((30, 0.5, 40), (0, 0)), ((100, 0.5, 25), (3, 700))],
)
def test_nested_squares_returns_what_it_drew(args, value):
    assert outcome(nested_squares, *args)[0] == value
    drawn = steps(nested_squares, *args)
    assert (len(drawn) / 4, sum(map(abs, drawn))) == pytest.approx(value)


def test_nested_squares_share_a_corner_and_turn_left():
    sides = [(k * a, k * b) for k in (100, 50) for a, b in pairwise([0, 1, 1 + 1j, 1j, 0])]
    assert distinct(lines(nested_squares, 100, 0.5, 40)) == distinct(sides)


@pytest.mark.parametrize("depth", range(6))
@pytest.mark.parametrize(("args", "angle", "shrink"), [((), 30, 0.7), ((50, 0.6), 50, 0.6)])
def test_a_tree_grown_row_by_row_is_the_same(depth, args, angle, shrink):
    expected, row = [], [(0, 100)]
    for _ in range(depth):
        expected += row
        row = [(b, b + (b - a) * towards(turn, shrink)) for a, b in row for turn in (angle, -angle)]
    assert distinct(lines(tree, 100, depth, *args)) == distinct(expected)


@pytest.mark.parametrize("level", range(6))
def test_the_small_triangles_are_the_odd_numbers_of_pascals_triangle(level):
    across, up = 100 / 2**level, towards(60, 100 / 2**level)
    places = product(range(2**level), repeat=2)
    feet = [i * across + j * up for i, j in places if math.comb(i + j, i) % 2]
    sides = [side for p in feet for side in pairwise([p, p + across, p + up, p])]
    assert len(feet) == 3**level
    assert distinct(lines(triangle, 100, level)) == distinct(sides)


@pytest.mark.parametrize("level", range(4))
def test_the_carpet_fills_the_cells_whose_row_and_column_share_a_one_in_base_three(level):
    drawing = turtlelab.record(carpet, 3**level, level, -5, 8)
    filled = []
    for fill in drawing.fills:
        columns, rows = (
            [round(x + 5) for x, _ in fill.points],
            [round(8 - y) for _, y in fill.points],
        )
        assert len(set(fill.points)) == 4
        filled += product(range(min(rows), max(rows)), range(min(columns), max(columns)))
    assert sorted(filled) == [
        (row, column)
        for row, column in product(range(3**level), repeat=2)
        if any(row // 3**k % 3 == column // 3**k % 3 == 1 for k in range(level))
    ]
    assert not drawing.segments


@pytest.mark.parametrize("level", range(9))
@pytest.mark.parametrize("function", [dragon, nogard])
def test_a_dragon_turns_like_folded_paper_and_a_nogard_differs_in_the_middle(function, level):
    expected = [7]
    for fold in range(1, 2**level):
        left = fold // (fold & -fold) % 4 == 1
        if function is nogard and 2 * fold == 2**level:
            left = False
        expected.append(expected[-1] * (1j if left else -1j))
    assert steps(function, 7, level) == pytest.approx(expected)


@pytest.mark.parametrize("level", range(1, 6))
def test_the_hilbert_curve_fills_its_square_one_quarter_after_another(level):
    segments = lines(hilbert, 1, level)
    points = [(0, 0), *(rounded(end) for _, end in segments)]
    assert sorted(points) == list(product(range(2**level), repeat=2))
    assert {math.dist(a, b) for a, b in pairwise(points)} == {1}
    assert (points[1], points[-1]) == ((0, 1) if level % 2 else (1, 0), (2**level - 1, 0))
    for k in range(level):
        blocks = [(x // 2**k, y // 2**k) for x, y in points]
        assert sum(a != b for a, b in pairwise(blocks)) == 4 ** (level - k) - 1
    mirrored = [(a.conjugate(), b.conjugate()) for a, b in segments]
    assert distinct(lines(hilbert, 1, level, -90)) == distinct(mirrored)


def test_hilbert_draws_nothing_at_level_zero():
    assert lines(hilbert, 10, 0) == []
