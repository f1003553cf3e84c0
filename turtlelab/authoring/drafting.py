"""One teacher's program to one exercise: about its recursive functions if possible, else whole."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from typing import Any, NamedTuple

from turtlelab.authoring.answering import guessed_inputs, other_inputs, without_spare_answers
from turtlelab.authoring.found_calls import ladders
from turtlelab.authoring.stub_writing import stub_for
from turtlelab.authoring.verifying import faults
from turtlelab.course.inference import infer_rules, infer_tolerance, steady_rules
from turtlelab.course.manifest import read_exercise
from turtlelab.course.model import Rules
from turtlelab.course.run_buttons import with_run_button
from turtlelab.course.table import Table
from turtlelab.errors import UnusableInput
from turtlelab.judge.checker import Checker
from turtlelab.judge.diagnoses import explain_problem
from turtlelab.judge.matching import ended_well
from turtlelab.run.data import LIMIT_KINDS, ROOMY, Call, Limits, Outcome
from turtlelab.run.launch import Launcher
from turtlelab.run.runner import Runner
from turtlelab.run.source import read_source

# For a call that we made up, which must not make every check slow.
MODEST = Limits(seconds=1.0, segments=30_000)
MOST_INPUTS = 6
LARGEST_DATA = 20_000  # bytes

Run = tuple[Call, Outcome]


class Draft(NamedTuple):
    table: dict[str, Any]  # for the manifest
    stub: str
    summary: str


class LeftOut(Exception):
    """The program makes no exercise; the message says why."""


class Drafter:
    """`path` is a copy of the program, in a folder solutions/ with its helpers and data."""

    def __init__(self, launcher: Launcher, path: str) -> None:
        self._launcher, self._path = launcher, path
        self._file = os.path.basename(path)
        self._name = self._file.removesuffix(".py")

    def draft(self, stdin: str | None) -> Draft:
        """Return an exercise that passes `verify`. With no `stdin`, answers are guessed."""
        with Runner(self._launcher, self._path, limits=ROOMY) as runner:
            call, outcome = self._first_run(runner, stdin)
            reason = self._why_not(call, outcome)
            # A program that crashes or goes on for ever may still have called a good function.
            for runs, demo in self._candidates(runner, call, None if reason else outcome):
                try:
                    return self._checked(runs, demo)
                except LeftOut as refusal:
                    reason = reason or ("" if demo.function else str(refusal))
        raise LeftOut(reason)

    def _first_run(self, runner: Runner, stdin: str | None) -> Run:
        call = Call(stamps=True, files=self._data_files())
        guesses = guessed_inputs(self._launcher, self._path, MODEST) if stdin is None else [stdin]
        runs = []
        for text in guesses:
            tried = call._replace(stdin=text)
            runs.append((tried, outcome := runner.run(tried)))
            if not self._why_not(tried, outcome):
                return without_spare_answers(runner, tried, outcome), outcome
            if outcome.problem and outcome.problem.kind in ("time", "segments", "waiting"):
                break  # more tries would take minutes
        return runs[0]

    def _data_files(self) -> tuple[tuple[str, str], ...]:
        try:
            nodes = ast.walk(ast.parse(read_source(self._path)))
        except (SyntaxError, ValueError, LookupError):
            return ()
        folder, files = os.path.dirname(self._path), []
        named = {node.value for node in nodes if isinstance(node, ast.Constant)}
        for name in sorted(named.intersection(os.listdir(folder)), key=str):
            path = os.path.join(folder, str(name))
            if os.path.isfile(path) and os.path.getsize(path) <= LARGEST_DATA:
                with open(path, encoding="utf-8", errors="replace") as file:
                    files.append((str(name), file.read()))
        return tuple((name, text) for name, text in files if "\ufffd" not in text)

    def _why_not(self, call: Call, outcome: Outcome) -> str:
        problem = outcome.problem
        advice = " Put good input beside it, in a file of its name that ends in .in." * bool(
            call.stdin
        )
        if problem and not ended_well(call, outcome):
            line = f" (line {problem.place.line})" if problem.place and problem.place.line else ""
            found = explain_problem(problem, call._replace(files=()), self._file)
            reason = " ".join((found.reason, *found.details[:1]))
            return f"it does not run to its end{line}. {reason}{advice}"
        if outcome.drawing.is_empty and (problem or not outcome.output.strip()):
            advice = advice or " If it only defines functions, add a call of one at its end."
            return f"run on its own, it draws nothing.{advice}"
        return ""

    def _candidates(
        self, runner: Runner, call: Call, outcome: Outcome | None
    ) -> Iterator[tuple[list[Run], Call]]:
        """Yield the cases and the demo of each exercise worth trying, the best first."""
        runs, demo = [], None
        with Runner(self._launcher, self._path, limits=MODEST) as modest:
            trace = modest.run(call._replace(watch="trace")).trace
        for calls, own in ladders(trace, self._file) if trace else ():
            if found := self._function_runs(calls, own):
                runs += found
                demo = demo or (own if own in [call for call, _ in found] else found[-1][0])
        if demo:
            yield runs, demo
        if outcome:
            others = {other.stdin: other for other in other_inputs(call)}
            with Runner(self._launcher, self._path, limits=MODEST) as modest:
                tried = [(c, modest.run(c)) for c in list(others.values())[:MOST_INPUTS]]
            runs = [run for run in tried if not self._why_not(*run)] + [(call, outcome)]
            yield sorted(runs, key=lambda run: len(run[1].drawing.segments)), call

    def _function_runs(self, calls: list[Call], own: Call) -> list[Run]:
        distinct = {call.key: call for call in calls}.values()
        with Runner(self._launcher, self._path, graded=[own.function], limits=MODEST) as runner:
            runs = [(call, runner.run(call._replace(stamps=True))) for call in distinct]
        own_problem = next((outcome.problem for call, outcome in runs if call == own), None)
        if own_problem and own_problem.kind not in LIMIT_KINDS:
            return []  # it needs more than plain arguments, or what its caller sets up
        runs = [(call, outcome) for call, outcome in runs if not outcome.problem]
        return runs if any(not outcome.drawing.is_empty for _, outcome in runs) else []

    def _is_quick(self, runs: list[Run]) -> bool:
        """Return whether the usual time limit leaves a student ten times the solution's time."""
        limits = ROOMY._replace(seconds=Limits().seconds / 10)
        graded = [call.function for call, _ in runs]
        with Runner(self._launcher, self._path, graded=graded, limits=limits) as runner:
            return all(ended_well(call, runner.run(call)) for call, _ in runs)

    def _checked(self, runs: list[Run], demo: Call) -> Draft:
        rules = self._steady_rules(runs)
        source = read_source(self._path)
        course = os.path.dirname(os.path.dirname(self._path))
        problems = []
        for recursion in (True, False) if demo.function else (False,):
            rules = rules._replace(recursion=recursion)
            table = self._table(runs, demo, rules, infer_tolerance(source))
            stub = stub_for(source, self._name, runs, rules)
            try:
                exercise = read_exercise(self._name, Table(table, self._file), course, stub)
            except UnusableInput as error:  # such as an argument that is infinite
                raise LeftOut(str(error)) from None
            with Checker() as checker:
                if not (problems := faults(checker, exercise)):
                    return Draft(table, with_run_button(stub, exercise), _summary(runs, demo))
        raise LeftOut(problems[0])

    def _steady_rules(self, runs: list[Run]) -> Rules:
        graded = [call.function for call, _ in runs]
        with Runner(self._launcher, self._path, graded=graded, limits=ROOMY) as runner:
            pairs = [
                (outcome, runner.run(call._replace(stamps=True, seed=seed)))
                for call, outcome in runs
                for seed in (1, 2)
            ]
        rules = steady_rules(infer_rules(runs), pairs)
        if rules is None:
            raise LeftOut(
                "it uses random or the clock, so each run gives another result, and no student "
                "could match it. Put fixed values in their place."
            )
        if all(outcome.drawing.is_empty for _, outcome in runs):
            return rules._replace(lines=False, stamps=False)
        return rules._replace(stamps="stamp" in read_source(self._path))

    def _table(
        self, runs: list[Run], demo: Call, rules: Rules, tolerance: float | None
    ) -> dict[str, Any]:
        table: dict[str, Any] = {"demo": str(demo)} if demo.function else {}
        table |= {k: v for k, v in rules._asdict().items() if v != Rules._field_defaults[k]}
        if not rules.output:  # the two that an author most often wants to change
            table |= {"color": rules.color, "width": rules.width}
        if tolerance:
            table["tolerance"] = tolerance
        if not self._is_quick(runs):
            table["time_limit"] = 2 * round(ROOMY.seconds)
        most = max(len(outcome.drawing.segments) for _, outcome in runs)
        if 5 * most > Limits().segments:
            table["segment_limit"] = round(5 * most, -4)
        return table | {"cases": [_entry(call) for call, _ in runs]}


def _entry(call: Call) -> object:
    if call.function:
        return str(call)
    entry = {"stdin": call.stdin, "files": dict(call.files)}
    return {key: value for key, value in entry.items() if value} or {"id": "program"}


def _summary(runs: list[Run], demo: Call) -> str:
    count = f"{len(runs)} case{'s' * (len(runs) > 1)}"
    if demo.function:
        return f"{' and '.join(dict.fromkeys(c.function for c, _ in runs))}(...), {count}"
    return f"whole program, {count}" + f", with input such as {demo.stdin!r}" * bool(demo.stdin)
