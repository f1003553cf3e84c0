"""Grades exercises/ against solutions/. Run it with `pytest tests/graded [--exercises DIR]`."""

from pathlib import Path

from turtlelab.plugin import pytest_generate_tests, test_case  # noqa: F401

COURSE = str(Path(__file__).parents[2])
