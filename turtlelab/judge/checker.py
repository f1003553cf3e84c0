"""Wires the judge to processes: the student's, the hidden cases' and the solution's."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from turtlelab.course.manifest import built_in_folder
from turtlelab.course.model import Exercise
from turtlelab.judge.bench import Bench
from turtlelab.judge.judge import judge
from turtlelab.judge.reference import Reference
from turtlelab.judge.result import Result
from turtlelab.judge.stored import StoredReference, stored_path
from turtlelab.run.data import ROOMY, Call, Confinement, Limits, Outcome
from turtlelab.run.launch import default_launcher
from turtlelab.run.runner import Runner
from turtlelab.run.source import read_source


class Checker:
    """Checks any number of files, of one course. Use it in a `with` block.

    With a `confinement`, each checked file must be in a folder of its own: it can read all of it.
    """

    def __init__(self, confinement: Confinement | None = None) -> None:
        self.launcher = default_launcher(confining=confinement is not None)
        self._confinement = confinement
        self._references: dict[str, Reference | StoredReference] = {}

    def __enter__(self) -> Checker:
        return self

    def __exit__(self, *error: object) -> None:
        for reference in self._references.values():
            reference.close()
        self.launcher.close()

    def check(self, path: str, exercise: Exercise, *, show_hidden: bool = False) -> Result:
        with self.bench(path, exercise) as bench:
            return judge(bench, show_hidden=show_hidden)

    def expected(self, exercise: Exercise, call: Call) -> Outcome | None:
        if exercise.solution not in self._references:
            in_kit = os.path.isfile(stored_path(exercise))
            reference = StoredReference(exercise) if in_kit else Reference(exercise, self.launcher)
            self._references[exercise.solution] = reference
        return self._references[exercise.solution].expected(call)

    @contextlib.contextmanager
    def bench(self, path: str, exercise: Exercise) -> Iterator[Bench]:
        try:
            source = read_source(path)
        except (OSError, SyntaxError, ValueError, LookupError):
            source = ""  # the child meets the same error, and reports it
        with (
            self.runner(path, exercise) as visible,
            self.runner(path, exercise, hidden=True) as hidden,
        ):
            yield Bench(
                exercise,
                path,
                source,
                run=visible.run,
                run_hidden=hidden.run,
                begin=visible.begin,
                expected=lambda call: self.expected(exercise, call),
            )

    def runner(
        self, path: str, exercise: Exercise, *, roomy: bool = False, hidden: bool = False
    ) -> Runner:
        """Return a runner, whose process starts with its first call. `roomy` is for showing."""
        confinement = self._confinement
        if hidden and confinement and confinement.user is not None:
            # As one user, the two processes could pass a hidden case on through their folders.
            confinement = confinement._replace(user=confinement.user + 1)
        forbidden = [exercise.solution, os.path.join(built_in_folder(), "solutions")]
        if os.path.basename(folder := os.path.dirname(exercise.solution)) == "solutions":
            forbidden += [folder, os.path.dirname(stored_path(exercise))]
        return Runner(
            self.launcher,
            path,
            graded=exercise.functions,
            limits=Limits._make(map(max, exercise.limits, ROOMY)) if roomy else exercise.limits,
            forbidden=forbidden,
            confinement=confinement,
        )
