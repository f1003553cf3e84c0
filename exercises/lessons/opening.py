def rings(t, x, radius, level):
    t.penup()
    t.goto(x, -radius)
    t.pendown()
    t.circle(radius)
    if level == 0:
        # The base case: one ring is the whole figure.
        return
    # The recursive case: the same figure twice, at half the size.
    rings(t, x - radius / 2, radius / 2, level - 1)
    rings(t, x + radius / 2, radius / 2, level - 1)
