"""What the Run button does: the verdict, a hint, and the drawing in a window."""

from __future__ import annotations

import os
import sys

from turtlelab.course.calls import describe, parse_call
from turtlelab.errors import CannotStart, UnusableInput
from turtlelab.judge.checker import Checker
from turtlelab.judge.result import Result
from turtlelab.language import _
from turtlelab.student.checking import check_task
from turtlelab.student.console import say
from turtlelab.student.display import display
from turtlelab.student.hints import HintBook
from turtlelab.student.own_files import own_path
from turtlelab.student.pictures import comparison_of, picture_of, save_comparison
from turtlelab.student.verdict import headline, print_verdict, problem_lines
from turtlelab.student.workspace import Task, open_workspace
from turtlelab.turtles.replay import Banner

# A wrong shape is what hints are for; these mistakes explain themselves.
_NO_HINT = ("syntax_error", "missing_function", "wrong_signature", "crash", "missing_file")


def run(path: str, show: str | None) -> bool:
    try:
        return _check(_as_typed(path), show)
    except (UnusableInput, CannotStart) as error:
        say(str(error), stream=sys.stderr)
    except KeyboardInterrupt:
        say(_("Stopped."), stream=sys.stderr)
    except Exception as error:
        from turtlelab.student.trouble import explain_trouble

        say(explain_trouble(error), stream=sys.stderr)
    return False


def _check(path: str, show: str | None) -> bool:
    tasks = open_workspace([os.path.dirname(path)], about=[path]).tasks([path])
    with Checker() as checker:
        results = [check_task(checker, task) for task in tasks]
        for task, result in zip(tasks, results, strict=True):
            _print(task, result)
        passed = all(result.passed for result in results)
        if show is None or not os.path.isfile(path):
            return passed
        task, result = min(zip(tasks, results, strict=True), key=lambda pair: pair[1].passed)
        call = parse_call(show)._replace(stamps=True, seed=None)
        if result.failure and result.diagnosis and result.diagnosis.code == "over_limit":
            # A demo of code that is known to hang would only keep the student waiting.
            call, outcome = result.failure.case.call, result.failure.actual
        else:
            with checker.runner(path, task.exercise, roomy=passed) as runner:
                outcome = runner.run(call)
    program = os.path.basename(path)
    if passed:
        say(outcome.output, end="")
        for line in problem_lines(outcome, call, program):
            say(line)
    comparison = result.failure and comparison_of(result.failure, program)
    fallback = own_path(os.path.dirname(path), f"{task.exercise.name}-drawing.svg")
    words = [headline(result._replace(file=program))]
    words += [result.diagnosis.reason, result.diagnosis.question] if result.diagnosis else []
    banner = Banner("\n".join(filter(None, words)), passed)
    drawing = picture_of(outcome, whole=True)
    display(drawing, describe(call, program), fallback, comparison or None, banner)
    return passed


def _print(task: Task, result: Result) -> None:
    print_verdict(result)
    if picture := save_comparison(result):
        say("\n" + _("See both drawings: {file}").format(file=picture))
    if result.diagnosis and result.diagnosis.code not in _NO_HINT and task.exercise.hints:
        book = HintBook(os.path.dirname(task.path), task.exercise)
        book.follow(result)
        say("\n" + book.text(book.given))
        if book.has_more:
            say(_("If the same check fails on your next try, you get the next hint."))


def _as_typed(path: str) -> str:
    """Editors pass a long absolute path; show it from the current folder where it lies there."""
    here = os.path.join(os.getcwd(), "")
    return path.removeprefix(here)
