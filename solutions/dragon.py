"""The dragon curve, by mutual recursion."""


def dragon(t, length, level):
    """Draw with turtle t a dragon, a left turn and a nogard, or a line at level 0."""
    if level == 0:
        t.forward(length)
    else:
        dragon(t, length, level - 1)
        t.left(90)
        nogard(t, length, level - 1)


def nogard(t, length, level):
    """Draw with turtle t a dragon, a right turn and a nogard, or a line at level 0."""
    if level == 0:
        t.forward(length)
    else:
        dragon(t, length, level - 1)
        t.right(90)
        nogard(t, length, level - 1)
