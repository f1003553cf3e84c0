"""Nested squares, counted on the way back."""


def nested_squares(t, side, shrink, smallest):
    """Draw ever smaller squares with turtle t. Return (count, total length)."""
    if side < smallest:
        return 0, 0
    for _ in range(4):
        t.forward(side)
        t.left(90)
    count, total = nested_squares(t, side * shrink, shrink, smallest)
    return count + 1, total + 4 * side
