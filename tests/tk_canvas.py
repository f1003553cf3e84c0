"""Reads a real turtle window back into a Drawing, and compares drawings item by item."""

import math

from turtlelab.drawing.model import Dot, Drawing, Fill, Layer, Segment, Text

ALIGNS = {"sw": "left", "s": "center", "se": "right"}


def read_canvas(screen):
    """Return what a stdlib `TurtleScreen` shows, without the cursors.

    Tk keeps a dot as a line of no length, so every such line is read as a dot.
    """
    screen.update()
    found = {"segments": [], "fills": [], "dots": [], "texts": []}
    order = []
    cursors = cursor_items(screen)
    for item in screen.cv.find_all():
        for kind, value in () if item in cursors else read_item(screen, item):
            if not order or order[-1].kind != kind:
                order.append(Layer(kind, len(found[kind]), 0))
            order[-1] = order[-1]._replace(size=order[-1].size + 1)
            found[kind].append(value)
    background = hex_color(screen.cv, screen.cv.cget("bg"))
    scale = (screen.xscale, screen.yscale)
    return Drawing.of(
        found.pop("segments"), **found, order=order, background=background, scale=scale
    )


def cursor_items(screen):
    items = set()
    for turtle in screen.turtles():
        image = turtle.turtle._item
        items.update(image if isinstance(image, list) else [image])
    return items


def hex_color(canvas, color):
    return color and "#" + "".join(f"{level >> 8:02x}" for level in canvas.winfo_rgb(color))


def read_item(screen, item):
    canvas = screen.cv
    kind = canvas.type(item)
    if kind not in ("line", "polygon", "text"):
        return
    numbers = canvas.coords(item)
    if kind == "text":
        numbers[0] += 1  # The stdlib writes one pixel to the left.
    pairs = zip(numbers[::2], numbers[1::2], strict=True)
    points = [(x / screen.xscale, -y / screen.yscale) for x, y in pairs]
    color = hex_color(canvas, canvas.itemcget(item, "fill"))
    if kind == "line":
        yield from read_line(canvas, item, points, color)
    elif kind == "polygon":
        if color:
            yield "fills", Fill(tuple(points), color)
        ring = points if points[0] == points[-1] else points + points[:1]
        yield from read_line(
            canvas, item, ring, hex_color(canvas, canvas.itemcget(item, "outline"))
        )
    elif color:
        family, size, *styles = canvas.tk.splitlist(canvas.itemcget(item, "font"))
        font = (family, int(size), " ".join(styles) or "normal")
        align = ALIGNS[canvas.itemcget(item, "anchor")]
        yield "texts", Text(points[0], canvas.itemcget(item, "text"), color, align, font)


def read_line(canvas, item, points, color):
    width = float(canvas.itemcget(item, "width"))
    for start, end in zip(points, points[1:], strict=False) if color else ():
        if start == end:
            yield "dots", Dot(start, width, color)
        else:
            yield "segments", Segment(start, end, color, width)


def stacked_items(drawing):
    """Return a drawing's items bottom first, with lines of no length as dots."""
    items = []
    for kind, first, size in drawing.order:
        for item in getattr(drawing, kind)[first : first + size]:
            if kind == "segments" and math.dist(item.start, item.end) < 1e-9:
                item = Dot(item.start, item.width, item.color)
            items.append(item)
    return items


def nearly_equal(first, second):
    """Whether two values, however nested, agree but for float noise."""
    if isinstance(first, dict) and isinstance(second, dict):
        return nearly_equal(list(first.items()), list(second.items()))
    if isinstance(first, (tuple, list)) and isinstance(second, (tuple, list)):
        return len(first) == len(second) and all(map(nearly_equal, first, second))
    if isinstance(first, (int, float)) and isinstance(second, (int, float)):
        return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-7)
    return first == second


def assert_same_canvas(recorded, shown):
    """Insist on the same items in the same stacking order, on the same background."""
    ours, theirs = stacked_items(recorded), stacked_items(shown)
    for number, (our, their) in enumerate(zip(ours, theirs, strict=False)):
        assert nearly_equal(our, their), f"item {number}: recorded {our}, Tk has {their}"
    assert len(ours) == len(theirs), f"recorded {len(ours)} items, Tk has {len(theirs)}"
    assert recorded.background == shown.background
    assert nearly_equal(recorded.scale, shown.scale)
