"""Redraw the README's pictures: python tools/draw_gallery.py"""

import tempfile
from pathlib import Path

from turtlelab.course.manifest import load_course
from turtlelab.drawing.png import to_png
from turtlelab.judge.checker import Checker
from turtlelab.student.pictures import picture_of, save_comparison
from turtlelab.student.verdict import print_verdict

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
GALLERY = ("snowflake", "branch", "boxes", "carpet", "dragon", "hilbert", "minesweeper")
MISTAKE = """def branch(t, n, angle, length=50):
    t.setheading(angle)
    t.forward(length)
    if n > 0:
        branch(t, n - 1, angle - 30, length)
        branch(t, n - 1, angle + 30, length)
"""


def main() -> None:
    exercises = load_course(str(ROOT)).exercises
    with Checker() as checker, tempfile.TemporaryDirectory() as folder:
        for name in GALLERY:
            goal = checker.expected(exercises[name], exercises[name].demo)
            (IMAGES / f"{name}.png").write_bytes(to_png(picture_of(goal), 320))
        path = Path(folder, "branch.py")
        path.write_text(MISTAKE)
        result = checker.check(str(path), exercises["branch"])
        (IMAGES / "mistake.svg").write_bytes(Path(save_comparison(result)).read_bytes())
        print_verdict(result._replace(file="branch.py"))


if __name__ == "__main__":
    main()
