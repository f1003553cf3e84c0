"""The Koch snowflake."""


def koch(t, length, level):
    """Draw a Koch curve with turtle t, ending `length` steps straight ahead."""
    if level == 0:
        t.forward(length)
    else:
        # The turns cancel out, so each curve leaves t facing the way it started.
        koch(t, length / 3, level - 1)
        t.left(60)
        koch(t, length / 3, level - 1)
        t.right(120)
        koch(t, length / 3, level - 1)
        t.left(60)
        koch(t, length / 3, level - 1)


def snowflake(t, length, level):
    """Draw three Koch curves with turtle t, turning right after each."""
    for _ in range(3):
        koch(t, length, level)
        t.right(120)
