import pytest
from helpers import turtlelab

LAB = ("snowflake", "branch", "boxes")


@pytest.fixture
def lab(tmp_path):
    """A new student's folder with the lab's three stubs."""
    choice = [word for name in LAB for word in ("--exercise", name)]
    assert turtlelab("init", "my lab", *choice, cwd=tmp_path).returncode == 0
    return tmp_path / "my lab"
