"""Sierpinski's triangle."""


def triangle(t, side, level):
    """Draw Sierpinski's triangle with turtle t, ahead of it and to its left."""
    if level == 0:
        for _ in range(3):
            t.forward(side)
            t.left(120)
    else:
        # Walking all the way round visits each corner and brings t back to the first.
        for _ in range(3):
            triangle(t, side / 2, level - 1)
            t.penup()
            t.forward(side)
            t.left(120)
            t.pendown()
