"""The holes of Sierpinski's carpet."""


def fill_square(t, x, y, side):
    """Fill the square whose upper left corner is (x, y)."""
    t.penup()
    t.goto(x, y)
    t.begin_fill()
    t.goto(x + side, y)
    t.goto(x + side, y - side)
    t.goto(x, y - side)
    t.end_fill()


def carpet(t, side, level, x=0, y=0):
    """Fill the holes of the carpet whose upper left corner is (x, y)."""
    if level == 0:
        return
    third = side / 3
    for row in range(3):
        for column in range(3):
            left = x + column * third
            top = y - row * third
            if row == 1 and column == 1:
                fill_square(t, left, top, third)
            else:
                carpet(t, third, level - 1, left, top)
