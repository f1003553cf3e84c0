"""A result as plain lines of text, for the terminal, the Run button and pytest."""

from __future__ import annotations

import os
import textwrap

from turtlelab.course.calls import describe
from turtlelab.judge.result import Diagnosis, Result
from turtlelab.language import _, ngettext
from turtlelab.run.data import Call, Outcome, Problem
from turtlelab.student.console import say

WIDTH = 79  # IDLE's shell has 80 columns
DEEPEST_INDENT = 12  # of a detail under the longest word for "pass"
MOST_OUTPUT_LINES = 12
LONGEST_LINE = 160
MOST_PASSES_LISTED = 3
MOST_WARNINGS = 3


def print_verdict(result: Result) -> None:
    say(headline(result), mood="good" if result.passed else "bad")
    lines = [] if result.passed else _failure_lines(result)
    for line in (*lines, *_bonus_lines(result), *warning_lines(result)):
        say(f"  {line}".rstrip())


def headline(result: Result) -> str:
    if result.score is None:
        return _("{file}: not checked").format(file=result.file)
    required = [each for each in result.cases if not each.case.bonus]
    if result.passed:
        message = _("{file}: PASSED, {score} of {max_score} points. Well done!")
    else:
        message = _("{file}: not yet, {score} of {max_score} points ({passed} of {count} checks)")
    return message.format(
        file=_title(result),
        score=points(result.score),
        max_score=points(result.max_score),
        passed=sum(each.passed for each in required),
        count=len(required),
    )


def points(number: float) -> str:
    return f"{round(number, 2):g}"


def diagnosis_lines(diagnosis: Diagnosis, output: str = "") -> list[str]:
    """Return the reason, the facts, the student's line, what they printed, and the question."""
    lines = wrapped(diagnosis.reason)
    for line in (line for detail in diagnosis.details for line in detail.split("\n")):
        is_table = "  " in line  # its columns must stay in place
        lines += [f"  {piece}" for piece in ([line] if is_table else wrapped(line))]
    place = diagnosis.place
    if place and place.line:
        lines.append(_("Look at line {line} of {file}:").format(line=place.line, file=place.file))
        lines += [f"    {_cut(place.text.strip())}"] if place.text.strip() else []
    if printed := shortened_output(output):
        lines += [_("Your code printed:"), *(f"    {line}" for line in printed)]
    return lines + wrapped(diagnosis.question)


def problem_lines(outcome: Outcome, call: Call, program: str) -> list[str]:
    """Explain why a call that was not graded stopped early; nothing if it did not."""
    if outcome.problem is None:
        return []
    from turtlelab.judge.diagnoses import explain_problem

    return diagnosis_lines(explain_problem(outcome.problem, call, program))


def shortened_output(output: str) -> list[str]:
    lines = output.rstrip().splitlines()
    left_out = len(lines) - MOST_OUTPUT_LINES
    if left_out > 1:
        more = ngettext("... and {count} more line", "... and {count} more lines", left_out)
        lines = [*lines[:MOST_OUTPUT_LINES], more.format(count=left_out)]
    return list(map(_cut, lines))


def _title(result: Result) -> str:
    is_named = os.path.basename(result.file).lower() == f"{result.exercise}.py".lower()
    return result.file if is_named or not result.exercise else f"{result.file} ({result.exercise})"


def _failure_lines(result: Result) -> list[str]:
    if result.diagnosis is None:
        return []
    failure = result.failure
    explanation = diagnosis_lines(result.diagnosis, failure.actual.output if failure else "")
    if failure is None:
        return explanation
    earlier = result.cases[: [each.case.id for each in result.cases].index(failure.case.id)]
    passes = [each.case.call for each in earlier if each.passed and not each.case.hidden]
    others = sum(not (each.passed or each.case.bonus) for each in result.cases) - 1
    if others and result.diagnosis.code != "not_started":
        more = ngettext(
            "{count} other check fails too; start with this one.",
            "{count} other checks fail too; start with this one.",
            others,
        )
        explanation += wrapped(more.format(count=others))
    good, bad = _("pass"), _("FAIL")
    margin = max(len(good), len(bad)) + 2
    name = os.path.basename(result.file)
    return [
        *(good.ljust(margin) + _cut(describe(call, name)) for call in passes[-MOST_PASSES_LISTED:]),
        bad.ljust(margin) + explanation[0],
        *(" " * margin + line for line in explanation[1:]),
    ]


def _bonus_lines(result: Result) -> list[str]:
    earned, missed = _("Bonus earned: {case}"), _("Bonus, not earned yet: {case}")
    bonuses = (each for each in result.cases if each.case.bonus and result.passed)
    return [(earned if each.passed else missed).format(case=_(each.case.id)) for each in bonuses]


def warning_lines(result: Result) -> list[str]:
    """A demo is left out silently, but a top-level line that fails is worth a word."""
    failed = [p for p in result.dropped if p.kind not in ("demo", "input", "exit") and p.place]
    failed = [problem for problem in failed if not problem.cause]  # else we took its name away
    return [line for problem in failed[:MOST_WARNINGS] for line in wrapped(_warning(problem))]


def _warning(problem: Problem) -> str:
    assert problem.place
    if problem.kind in ("exception", "syntax", "unreadable"):
        message = _("Note: the check left out line {line} of {file}, which fails with {error}")
    else:
        message = _("Note: the check left out line {line} of {file}, which does not finish.")
    error = _cut(f"{problem.error}: {problem.message}")
    return message.format(line=problem.place.line, file=problem.place.file, error=error)


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH - DEEPEST_INDENT, break_long_words=False, break_on_hyphens=False
    )


def _cut(line: str) -> str:
    return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE] + "..."
