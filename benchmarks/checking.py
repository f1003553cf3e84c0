"""Whole `turtlelab check` processes, in units of an empty pytest run."""

import compileall
import os
import shutil
import tempfile
from pathlib import Path

from measure import best_times, command, empty_pytest_run, report

import turtlelab

SOLUTIONS = Path(__file__).parents[1] / "solutions"
# One mistake in each, chosen so that the diagnosis has to rerun the call.
MISTAKES = {
    "snowflake": ("t.left(60)", "t.left(45)"),
    "branch": ("angle + 30", "angle + 40"),
    "boxes": ("< smallest_length", "<= smallest_length"),
}


def main() -> None:
    compileall.compile_dir(os.path.dirname(turtlelab.__file__), quiet=1)  # as pip does
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(SOLUTIONS, Path(folder, "right"))
        Path(folder, "wrong").mkdir()
        for name, (right, wrong) in MISTAKES.items():
            source = (SOLUTIONS / f"{name}.py").read_text("utf-8")
            Path(folder, "wrong", f"{name}.py").write_text(source.replace(right, wrong), "utf-8")
        checks = [(f"right/{name}.py", 0, 0.75) for name in MISTAKES]
        checks += [(f"wrong/{name}.py", 1, 1.0) for name in MISTAKES] + [("right", 0, 6.0)]
        jobs = [
            command(["-m", "turtlelab", "check", path], folder, status=status)
            for path, status, _ in checks
        ]
        baseline, *times = best_times(empty_pytest_run, *jobs, rounds=11)
    print(f"An empty pytest run takes {baseline:.3f} s.")
    for (path, _, target), seconds in zip(checks, times, strict=True):
        title = "all 13 solutions" if path == "right" else path
        report(f"turtlelab check, {title}", seconds / baseline, at_most=target)


if __name__ == "__main__":
    main()
