"""A tree that leaves the turtle as it found it."""


def tree(t, length, depth, angle=30, shrink=0.7):
    """Draw a tree with turtle t, and bring t back to its first place and heading."""
    if depth == 0:
        return
    t.forward(length)
    t.left(angle)
    tree(t, length * shrink, depth - 1, angle, shrink)
    t.right(2 * angle)
    tree(t, length * shrink, depth - 1, angle, shrink)
    # The caller counts on finding t where it left it.
    t.left(angle)
    t.penup()
    t.backward(length)
    t.pendown()
