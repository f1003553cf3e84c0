"""Hilbert's curve."""


def hilbert(t, step, level, turn=90):
    """Draw Hilbert's curve on turtle t's left, or on its right if turn is -90."""
    if level == 0:
        return
    # The turns cancel out, so each curve leaves t facing the way it started.
    t.left(turn)
    hilbert(t, step, level - 1, -turn)
    t.forward(step)
    t.right(turn)
    hilbert(t, step, level - 1, turn)
    t.forward(step)
    hilbert(t, step, level - 1, turn)
    t.right(turn)
    t.forward(step)
    hilbert(t, step, level - 1, -turn)
    t.left(turn)
