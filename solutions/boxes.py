"""Boxes within boxes."""


def box(t, x, y, side, color):
    """Draw the outline of a square whose upper left corner is (x, y)."""
    t.penup()
    t.goto(x, y)
    t.setheading(0)
    t.pencolor(color)
    t.pendown()
    for _ in range(4):
        t.forward(side)
        t.right(90)


def boxes(t, side_length, shrink_factor, smallest_length, x=0, y=0, color="black"):
    """Draw a box at (x, y), with smaller boxes inside each of its four corners."""
    if side_length < smallest_length:
        return
    box(t, x, y, side_length, color)
    small = side_length * shrink_factor
    # A box hangs from its upper left corner, so the far ones start `small` short.
    right = x + side_length - small
    lower = y - side_length + small
    boxes(t, small, shrink_factor, smallest_length, x, y, color)
    boxes(t, small, shrink_factor, smallest_length, right, y, color)
    boxes(t, small, shrink_factor, smallest_length, x, lower, color)
    boxes(t, small, shrink_factor, smallest_length, right, lower, color)
