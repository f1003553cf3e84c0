"""A branch that forks at every tip."""


def branch(t, n, angle, length=50):
    """Draw a branch with turtle t that sets off towards `angle` and forks n times."""
    t.setheading(angle)
    t.forward(length)
    if n > 0:
        branch(t, n - 1, angle - 30, length)
        branch(t, n - 1, angle + 30, length)
    # Every branch goes back to its foot, so the next one starts at the same tip.
    t.setheading(angle)
    t.penup()
    t.backward(length)
    t.pendown()
