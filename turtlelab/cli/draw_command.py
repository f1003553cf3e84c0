"""Run any turtle program with no display, and save what it draws."""

from __future__ import annotations

import argparse
import contextlib
import os
import sys

from turtlelab.cli import FAILED, PASSED
from turtlelab.drawing.files import form_for
from turtlelab.errors import no_such_file
from turtlelab.judge.matching import ended_well
from turtlelab.language import _
from turtlelab.run.data import ROOMY, Call, Outcome
from turtlelab.run.launch import default_launcher
from turtlelab.run.runner import Runner
from turtlelab.student.console import say
from turtlelab.student.verdict import problem_lines, wrapped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("program", metavar="PROGRAM.py")
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, help="a .svg, .png, .gif or .json file"
    )
    parser.add_argument("--seed", metavar="N", type=int, help="call random.seed(N) first")


def run(options: argparse.Namespace) -> int:
    path = options.program
    if not os.path.isfile(path):
        raise no_such_file(path)
    form_for(options.output)
    call = Call(stamps=True, seed=options.seed)
    with (
        contextlib.closing(default_launcher(own_program=True)) as launcher,
        Runner(launcher, path, limits=ROOMY, ask=_ask) as runner,
    ):
        outcome = runner.run(call)
    say(outcome.output, end="")
    for line in _remarks(path, call, outcome):
        say(line, stream=sys.stderr)
    kind = outcome.problem.kind if outcome.problem else ""
    # Where the program never ran, or left nothing behind, an earlier picture is worth more.
    if not (outcome.drawing.is_empty and kind in ("syntax", "unreadable", "died")):
        outcome.drawing.save(options.output)
        say(_("The drawing is in {file}").format(file=options.output), stream=sys.stderr)
    cut_short = kind == "waiting" or (kind == "input" and outcome.drawing.is_empty)
    has_complaint = bool(kind == "exit" and outcome.problem and outcome.problem.message)
    return FAILED if cut_short or has_complaint or not ended_well(call, outcome) else PASSED


def _ask(printed: str) -> str:
    say(printed, end="")
    return sys.stdin.readline().removeprefix("\ufeff") if sys.stdin else ""


def _remarks(path: str, call: Call, outcome: Outcome) -> list[str]:
    lines = [""] if outcome.output and not outcome.output.endswith("\n") else []
    problem, program = outcome.problem, os.path.basename(path)
    if problem and not (problem.kind == "exit" and not problem.message):
        lines += problem_lines(outcome, call, program)
    elif outcome.drawing.is_empty:
        lines.append(_("{call} drew nothing.").format(call=program))
    if outcome.forgot_update and not problem:
        lines += wrapped(
            _(
                "Note: after tracer(0), a real window may not show the last lines. "
                "Call update() when the drawing is finished."
            )
        )
    if os.path.isfile(os.path.join(os.path.dirname(path), "turtle.py")):
        lines += wrapped(
            _(
                "Note: a file here is named turtle.py. In real Python, import turtle finds that "
                "file in place of the turtle module, and nothing is drawn. Give it another name."
            )
        )
    return lines
