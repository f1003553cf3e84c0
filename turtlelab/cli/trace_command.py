"""Show the tree of calls and what each one drew, here and on a page that replays it."""

from __future__ import annotations

import argparse
import os

from turtlelab.cli import FAILED, PASSED
from turtlelab.cli.options import add_call_arguments, require_file, task_and_call
from turtlelab.cli.trace_tree import tree_lines
from turtlelab.errors import UnusableInput
from turtlelab.judge.checker import Checker
from turtlelab.judge.diagnoses import explain_problem
from turtlelab.judge.matching import ended_well
from turtlelab.language import _
from turtlelab.pages.saving import require_page_name, save_page
from turtlelab.pages.trace import trace_page
from turtlelab.student.call_tree import CallTree
from turtlelab.student.console import say
from turtlelab.student.own_files import own_path, write_own
from turtlelab.student.verdict import diagnosis_lines, shortened_output, wrapped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_call_arguments(parser)
    parser.add_argument("-o", "--output", metavar="FILE.html", help="where to save the page")


def run(options: argparse.Namespace) -> int:
    task, call = task_and_call(options)
    if options.output is not None:
        require_page_name(options.output)
    require_file(task)
    with Checker() as checker, checker.runner(task.path, task.exercise) as runner:
        outcome = runner.run(call._replace(watch="trace"))
    folder, program = os.path.split(task.path)
    diagnosis = tree = None
    if outcome.problem and not ended_well(call, outcome):
        diagnosis = explain_problem(outcome.problem, call, program)
    if outcome.trace and outcome.trace.calls:
        tree = CallTree(call, outcome.trace, outcome.drawing, crashed=bool(diagnosis))
    printed = [f"    {line}" for line in shortened_output(outcome.output)]
    paragraphs = [
        tree_lines(tree) if tree else [],
        wrapped(tree.cut_note()) if tree else [],
        printed and [_("Your code printed:"), *printed],
        diagnosis and diagnosis_lines(diagnosis),
    ]
    for lines in filter(None, paragraphs):
        say("\n".join(lines) + "\n")
    page = trace_page(call, program, outcome, tree, diagnosis)
    _save(page, options.output, own_path(folder, f"{task.exercise.name}-trace.html"))
    return FAILED if diagnosis else PASSED


def _save(page: str, chosen: str | None, usual: str) -> None:
    if chosen:
        save_page(chosen, page)
    else:
        try:
            write_own(usual, page)
        except UnusableInput as error:  # the tree is still an answer
            say(str(error))
            return
    say(_("To replay it, open this page in a browser: {file}").format(file=chosen or usual))
