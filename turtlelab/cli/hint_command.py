"""Give the next hint for an exercise, after those that were given before."""

from __future__ import annotations

import argparse
import os

from turtlelab.cli import PASSED
from turtlelab.cli.options import add_name_argument, task_named
from turtlelab.language import _
from turtlelab.student.console import say
from turtlelab.student.hints import HintBook


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_name_argument(parser)


def run(options: argparse.Namespace) -> int:
    path, exercise = task_named(options)
    if not exercise.hints:
        message = _("{name} has no hints. Read the rule at the top of its file.")
        say(message.format(name=exercise.name))
        return PASSED
    book = HintBook(os.path.dirname(path), exercise)
    book.turn_page()
    say("\n\n".join(book.text(number) for number in range(1, book.given + 1)) + "\n")
    if book.has_more:
        say(_("For the next hint, run this command again."))
    else:
        message = _("That was the last hint. To watch your calls: turtlelab trace {name}")
        say(message.format(name=exercise.name))
    return PASSED
