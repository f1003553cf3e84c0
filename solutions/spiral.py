"""A spiral, and the way back out of it."""


def spiral(t, length, angle, shrink, smallest):
    """Draw ever shorter lines with turtle t, turning left after each."""
    if length < smallest:
        return
    t.forward(length)
    t.left(angle)
    spiral(t, length * shrink, angle, shrink, smallest)


def spiral_back(t, length, angle, shrink, smallest):
    """Draw the same spiral, and bring turtle t back to its first place and heading."""
    if length < smallest:
        return
    t.forward(length)
    t.left(angle)
    spiral_back(t, length * shrink, angle, shrink, smallest)
    # The smaller spiral came back by itself, so only this turn and line are left.
    t.right(angle)
    t.penup()
    t.backward(length)
    t.pendown()
