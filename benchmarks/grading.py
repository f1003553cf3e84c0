"""`turtlelab grade` on whole classes, on two cores, in units of an empty pytest run."""

import argparse
import compileall
import contextlib
import functools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
import timeit
import zipfile
from collections.abc import Callable
from pathlib import Path

import psutil
from measure import empty_pytest_run, report

import turtlelab
from turtlelab.course.manifest import read_manifest

ROOT = Path(__file__).parents[1]
Answer = Callable[[str, random.Random], str]
# What is replaced, and by what. `{n}` differs between students, and so do their wrong drawings.
MISTAKES = {
    "snowflake": [
        ("t.left(60)", "t.left(40 + {n} / 1000)"),
        ("length / 3", "length / (2 + {n} / 9000)"),
        ("level == 0", "level <= 1"),
        ("t.right(120)", "t.rigth(120)"),
        ("level - 1", "level"),
    ],
    "branch": [
        ("angle + 30", "angle + 35 + {n} / 1000"),
        ("n - 1", "n - 2"),
        ("t.forward(length)", "t.forward(length * (1.1 + {n} / 9000))"),
        ("t.backward(length)", "pass"),
    ],
    "boxes": [
        ("< smallest_length", "<= smallest_length"),
        ("y - side_length + small", "y - side_length - {n} / 1000"),
        ("right, y, color)", "right, y)"),
        ("side_length * shrink_factor", "int(side_length * shrink_factor)"),
        ("        return", "        return)"),
    ],
}


def usual_answer(name: str, chance: random.Random) -> str:
    """Return the solution's method, with neighbouring recursive calls in any order."""

    def shuffled(calls: re.Match[str]) -> str:
        lines = calls.group().splitlines(keepends=True)
        return "".join(chance.sample(lines, len(lines)))

    return re.sub(rf"(?m)(^ +{name}\(.*\n)+", shuffled, solution(name))


def unusual_answer(name: str, chance: random.Random) -> str:
    """Return a model-written test of the judge, with fractions, mocks, an endless demo or such."""
    return chance.choice([sample["source"] for sample in samples(name) if sample["passed"]])


@functools.cache
def samples(name: str) -> list[dict]:
    return read_manifest(str(ROOT / "tests" / "samples" / f"{name}.toml"))["sample"]


def solution(name: str) -> str:
    return (ROOT / "solutions" / f"{name}.py").read_text("utf-8")


def make_class(path: Path, size: int, answer: Answer) -> None:
    """Write Moodle's zip. Each file has code of its own, and each third file a mistake."""
    chance = random.Random(size)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for n in range(size):
            for place, (name, mistakes) in enumerate(MISTAKES.items()):
                source = answer(name, chance)
                if (n + place) % 3 == 0:
                    source = usual_answer(name, chance)
                    right, wrong = chance.choice(mistakes)
                    assert right in source, right
                    source = source.replace(right, wrong.format(n=n))
                source = re.sub(r"\bt\b", f"pen{n}", source) + f"\n\nSTUDENT = {n}\n"
                heading = f"# Authors: Student {n}\n# My answer to the lab, number {n}.\n"
                folder = f"Student {n}_{1000 + n}_assignsubmission_file"
                archive.writestr(f"{folder}/{name}.py", heading + source)


def grade(top: str, size: int, answer: Answer = usual_answer) -> tuple[float, float]:
    """Return the seconds, and the most megabytes resident in all the processes together."""
    folder = Path(tempfile.mkdtemp(dir=top))
    make_class(folder / "uploads.zip", size, answer)
    command = [sys.executable, "-m", "turtlelab", "grade", "uploads.zip", "-o", f"class-{size}"]
    command += [f"--exercise={name}" for name in MISTAKES]
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen([*command, "--jobs=2"], cwd=folder, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        peak = max(peak, resident_bytes(process.pid))
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.25)
    seconds = time.perf_counter() - started
    assert process.returncode == 0
    students = json.loads((folder / f"class-{size}/results.json").read_bytes())["students"]
    passes = [result["passed"] for student in students for result in student["results"]]
    assert (len(passes), sum(passes)) == (3 * size, 2 * size)
    assert all(student["score"] is not None for student in students)
    assert len(os.listdir(folder / f"class-{size}/feedback")) == size
    return seconds, peak / 1e6


def resident_bytes(pid: int) -> int:
    """Pages that processes share are counted in each, so this errs on the high side."""
    total = 0
    with contextlib.suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += process.memory_info().rss
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out the class of 3,000")
    is_quick = parser.parse_args().quick
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    compileall.compile_dir(os.path.dirname(turtlelab.__file__), quiet=1)  # as pip does
    with tempfile.TemporaryDirectory() as folder:
        # A class is timed once, noise and all, so its yardstick is a mean, taken on both sides.
        before = timeit.timeit(empty_pytest_run, number=20)
        small, megabytes = grade(folder, 300)
        baseline = (before + timeit.timeit(empty_pytest_run, number=20)) / 40
        print(f"An empty pytest run takes {baseline:.3f} s.")
        print(f"300 students take {small:.1f} s and {megabytes:.0f} MB.")
        report("300 students, in empty pytest runs", small / baseline, at_most=100)
        unusual = grade(folder, 300, unusual_answer)[0]
        report("the same, if every right answer is an unusual one", unusual / baseline, at_most=100)
        if not is_quick:
            large, megabytes = grade(folder, 3000)
            report("3,000 students, in classes of 300", large / small, at_most=11)
            report("3,000 students, in megabytes", megabytes, at_most=500)


if __name__ == "__main__":
    main()
