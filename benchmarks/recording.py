"""The recorder's speed beside other headless turtles: `python benchmarks/recording.py`."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile

from measure import best_times, report
from turtlelab.solutions.snowflake import snowflake

import turtlelab

SIDE, LEVEL = 600, 7
MILLION = """
import resource, sys, turtlelab
def draw(t, colors):
    for step in range(1_000_000):
        t.pencolor(colors[step % len(colors)])
        t.forward(1 + step % 300)
        t.left(91)
turtlelab.record(draw, sys.argv[2:]).save(sys.argv[1])
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak / (2**20 if sys.platform == "darwin" else 2**10))
"""


class IdleTurtle:
    def forward(self, distance): ...
    def left(self, angle): ...
    def right(self, angle): ...


def with_svg_turtle(path):
    from svg_turtle import SvgTurtle

    t = SvgTurtle()
    snowflake(t, SIDE, LEVEL)
    t.save_as(path)


def with_jupyturtle(path):
    from jupyturtle import Turtle

    with contextlib.redirect_stdout(io.StringIO()):  # It displays itself at once.
        t = Turtle(animate=False)
    snowflake(t, SIDE, LEVEL)
    with open(path, "w", encoding="utf-8") as file:
        file.write(t.get_SVG())


def compare_with_peers(folder):
    ours, theirs, other = (os.path.join(folder, f"{name}.svg") for name in "abc")
    idle, recording = best_times(
        lambda: snowflake(IdleTurtle(), SIDE, LEVEL),
        lambda: turtlelab.record(snowflake, SIDE, LEVEL),
        rounds=25,
    )
    report("Recording / a turtle whose methods do nothing", recording / idle, at_most=7)
    saving, svg_turtle, jupyturtle = best_times(
        lambda: turtlelab.record(snowflake, SIDE, LEVEL).save(ours),
        lambda: with_svg_turtle(theirs),
        lambda: with_jupyturtle(other),
        rounds=5,
    )
    report("svg-turtle / recording and saving SVG", svg_turtle / saving, at_least=12)
    report("jupyturtle / recording and saving SVG", jupyturtle / saving, at_least=2)
    size = os.path.getsize(ours) / os.path.getsize(theirs)
    report("Size of the SVG / svg-turtle's", size, at_most=0.4)
    print(f"Recording is {recording / saving:.0%} of recording and saving.")


def measure_memory(folder):
    for pens, colors in (("one pen", ["black"]), ("a new pen for each", ["red", "blue"])):
        arguments = [sys.executable, "-c", MILLION, os.path.join(folder, "million.svg"), *colors]
        peak = float(subprocess.run(arguments, capture_output=True, check=True).stdout)
        report(f"Peak MB to record and save a million segments, {pens}", peak, at_most=200)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.platform != "win32":
            measure_memory(scratch)  # First, since a child's peak starts at its parent's size.
        compare_with_peers(scratch)
