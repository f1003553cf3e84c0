"""Take a first look: watch a turtle draw a recursive figure."""

from __future__ import annotations

import argparse

from turtlelab.cli import PASSED
from turtlelab.cli.options import workspace_for
from turtlelab.cli.show_command import goal_of
from turtlelab.course.calls import describe
from turtlelab.language import _
from turtlelab.student.console import say
from turtlelab.student.display import display
from turtlelab.student.kit import in_kit
from turtlelab.student.own_files import own_path
from turtlelab.student.pictures import picture_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The demo has no options of its own."""


def run(options: argparse.Namespace) -> int:
    course = workspace_for(options).course
    exercise = next(iter(course.exercises.values())) if options.exercise else course.showcase
    title = describe(exercise.demo, exercise.file_name)
    drawing = picture_of(goal_of(exercise, exercise.demo))
    say(_("This is {call}: a figure that is made of smaller figures.").format(call=title))
    if not in_kit():
        say(_("To write it yourself, make a folder of exercises: turtlelab init lab"))
    display(drawing, title, own_path("", "demo.svg"))
    return PASSED
