"""What many tests need: the course, a file checked in-process, and the real command."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from turtlelab.course.manifest import load_course

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
COURSE = load_course(str(ROOT))

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared samples")


def solution(name):
    return Path(COURSE.exercises[name].solution).read_text("utf-8")


def edited(source, old, new):
    assert old in source
    return source.replace(old, new)


def python(*arguments, cwd, stdin="", **environment):
    """Run Python on this checkout's turtlelab, in English and with no display."""
    usual = {"PYTHONPATH": str(ROOT), "LANGUAGE": "en", "DISPLAY": "", "PYTHONUTF8": "1"}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        env=os.environ | usual | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


def turtlelab(*arguments, cwd, **options):
    return python("-m", "turtlelab", *arguments, cwd=cwd, **options)


def samples():
    """Return the model-written student files: ours, and the shared ones where they are there."""
    from turtlelab.course.manifest import read_manifest

    found = []
    for path in sorted((ROOT / "tests" / "samples").glob("*.toml")):
        found += [{"exercise": path.stem} | each for each in read_manifest(str(path))["sample"]]
    for path in sorted((SHARED / "submissions").glob("*.jsonl")):
        found += map(json.loads, path.read_text("utf-8").splitlines())
    return found
