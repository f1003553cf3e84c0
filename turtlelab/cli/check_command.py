"""Check exercises, and explain the smallest call that fails."""

from __future__ import annotations

import argparse
import json
import sys

from turtlelab.cli import FAILED, PASSED
from turtlelab.cli.options import workspace_for
from turtlelab.errors import UnusableInput
from turtlelab.judge.checker import Checker
from turtlelab.judge.result import VERSION, Result
from turtlelab.language import _
from turtlelab.student.checking import check_task, is_untouched
from turtlelab.student.console import say
from turtlelab.student.pictures import save_comparison
from turtlelab.student.verdict import print_verdict, wrapped
from turtlelab.student.workspace import Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from turtlelab.cli.reporting import Report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", metavar="FILE or NAME", nargs="*", help="by default, every exercise in this folder"
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--report", metavar="FILE.html", help="also save the results as a page")
    parser.add_argument("--watch", action="store_true", help="check again on every save")
    parser.add_argument("--against", metavar="SOLUTION.py", help="compare with this file instead")
    parser.add_argument(
        "--call", action="append", help="with --against: the call to make, such as 'koch(100, 3)'"
    )


def run(options: argparse.Namespace) -> int:
    if options.call and not options.against:
        raise UnusableInput(
            "--call needs --against SOLUTION.py, the file to compare the call with."
        )
    report = None
    if options.report is not None:
        from turtlelab.cli.reporting import Report

        report = Report(options.report)
    with Checker() as checker:
        if options.against:
            from turtlelab.cli.against import tasks_against

            tasks = tasks_against(options, checker)
        else:
            tasks = workspace_for(options, options.names).tasks(options.names)
        if options.watch:
            from turtlelab.cli.watching import watch

            return watch(tasks, lambda changed: _check(checker, changed, options, report))
        return _check(checker, tasks, options, report)


def _check(
    checker: Checker, tasks: list[Task], options: argparse.Namespace, report: Report | None
) -> int:
    results = []
    for task in tasks:
        results.append(check_task(checker, task))
        # A folder of fresh stubs is not thirteen mistakes: they get one line, at the end.
        if not options.json and not (len(tasks) > 1 and is_untouched(results[-1])):
            _print(task, results[-1], spaced=len(tasks) > 1)
    if options.json:
        say(json.dumps({"version": VERSION, "results": [r.to_json() for r in results]}, indent=2))
    elif len(tasks) > 1:
        _print_summary(results)
    if report:
        report.update(checker, tasks, results)
        saved = _("The report is in {file}").format(file=report.path)
        say(saved, stream=sys.stderr if options.json else None)
    return PASSED if all(result.passed for result in results) else FAILED


def _print(task: Task, result: Result, *, spaced: bool) -> None:
    print_verdict(result)
    steps = []
    if picture := save_comparison(result):
        steps.append(_("See both drawings: {file}").format(file=picture))
    if result.failure and task.exercise.hints:
        steps.append(_("Get a hint: turtlelab hint {name}").format(name=task.exercise.name))
    if steps:
        say("\n" + "\n".join(steps))
    if spaced and not result.passed:
        say()


def _print_summary(results: list[Result]) -> None:
    if names := [result.exercise for result in results if is_untouched(result)]:
        say("\n".join(wrapped(_("Not started: {names}").format(names=", ".join(names)))))
    passed = sum(result.passed for result in results)
    say(_("Exercises passed: {passed} of {count}").format(passed=passed, count=len(results)))
