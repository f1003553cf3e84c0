"""Options, markers and settings for the project's own tests and for `tests/graded`."""

import functools
import os
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "window: needs Tk and a display")


@functools.cache
def has_window():
    probe = [sys.executable, "-c", "import tkinter; tkinter.Tk()"]
    return subprocess.run(probe, capture_output=True).returncode == 0


def pytest_runtest_setup(item):
    if item.get_closest_marker("window") and not has_window():
        # CI provides a display, so a skip there would hide a broken set-up.
        give_up = pytest.fail if os.environ.get("TURTLELAB_NO_SKIPS") else pytest.skip
        give_up("needs Tk and a display; on Linux, run the tests under xvfb-run")
