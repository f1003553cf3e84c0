import math
import subprocess
import sys

import pytest
from sample_figures import block, painted, path, snowflake, square

import turtlelab
from turtlelab.drawing.model import Dot, Drawing, Text


def complaint(actual, expected, **options):
    with pytest.raises(AssertionError) as caught:
        turtlelab.assert_same_drawing(painted(*actual), painted(*expected), **options)
    assert caught.traceback[-1].locals["__tracebackhide__"]
    return str(caught.value)


def test_the_failure_lists_missing_and_extra_ink():
    others = [block(20, 0, 5), Dot((1, 2), 3), Text((4, 5), "hi")]
    assert complaint(square(0, 0, 9)[1:] + others, square(0, 0, 9)).splitlines() == [
        "The drawings differ by more than 0.05 steps.",
        "Missing: 1 line",
        "  a line from (0, 0) to (9, 0)",
        "Extra: 1 filled piece, 1 dot, 1 text",
        "  the area with corners (20, -5), (25, -5), (25, 0), (20, 0)",
        "  a dot at (1, 2), 3 across",
        "  the text 'hi' at (4, 5)",
    ]


def test_a_long_list_is_cut_short():
    assert complaint([], snowflake(300, 2)).endswith("  and 43 more\nExtra: nothing")


def test_the_options_are_those_of_compare():
    line, red = path((0, 0), (9, 0)), path((0, 0), (9.5, 0), color="#ff0000", width=2)
    turtlelab.assert_same_drawing(Drawing.of(red), Drawing.of(line), tolerance=1)
    assert "(9.5, 0), in #ff0000" in complaint(red, line, tolerance=1, color=True)
    assert "(9.5, 0), 2 wide" in complaint(red, line, tolerance=1, width=True)


def test_a_refusal_names_its_cause():
    assert "infinite or NaN" in complaint(path((0, 0), (math.nan, 0)), [])


def test_comparing_lines_loads_neither_fills_nor_transforms():
    program = (
        "import sys; from turtlelab.geometry import compare; from turtlelab.drawing.model import *;"
        "compare(Drawing.of([Segment((0, 0), (1, 1))]), Drawing()).extra; print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    loaded = {name.removeprefix("turtlelab.geometry.") for name in done.stdout.split()}
    assert "lines" in loaded
    assert not loaded & {"fills", "regions", "transforms", "marks"}
