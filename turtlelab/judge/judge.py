"""Run every case of an exercise, add up the points, and explain the smallest failure."""

from __future__ import annotations

from turtlelab.course.model import Case
from turtlelab.errors import UnusableInput
from turtlelab.geometry import has_ink
from turtlelab.judge.bench import Bench
from turtlelab.judge.recursion import case_to_watch, is_recursive
from turtlelab.judge.result import CaseResult, Failure, Mismatch, Result
from turtlelab.judge.untouched import WHOLE_FILE, untouched
from turtlelab.run.data import LIMIT_KINDS, Outcome, Problem


def judge(bench: Bench, *, show_hidden: bool = False, explain: bool = True) -> Result:
    """Return the verdict. `show_hidden` is for the instructor; `explain=False` skips diagnosis."""
    hearing = _Hearing(bench)
    hearing.run_cases()
    hearing.withdraw_free_points()
    hearing.check_recursion()
    result = hearing.result()
    if result.passed or not explain:
        return result
    from turtlelab.judge.diagnoses import diagnose, hidden_case_failed

    failures = [f for f in hearing.failures_in_order() if show_hidden or not f.case.hidden]
    if not failures:
        return result._replace(diagnosis=hidden_case_failed())
    if failures[0].case.hidden:
        bench = bench._replace(run=bench.run_hidden)
    return result._replace(diagnosis=diagnose(bench, failures), failure=failures[0])


class _Hearing:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._cases = bench.exercise.cases
        self._actual: dict[str, Outcome] = {}  # of the cases that ran, by id
        self._failures: dict[str, Failure] = {}
        self._failed: set[str] = set()  # the failures' ids, and those of cases failed unrun
        self._lacks_recursion = False

    def run_cases(self) -> None:
        over_limit: set[str] = set()
        # Hidden cases come last, so that the visible ones fare as they do for the student.
        for case in sorted(self._cases, key=lambda case: case.hidden):
            if case.call.function in over_limit:
                self._failed.add(case.id)
                continue
            run = self._bench.run_hidden if case.hidden else self._bench.run
            if not case.hidden:
                self._bench.begin(case.call)  # the student's code runs beside the solution
            expected = self._expected(case)
            actual = self._actual[case.id] = run(case.call)
            if shortfall := self._bench.compare(case, actual, expected):
                self._fail(case, shortfall)
                if actual.problem and actual.problem.kind in LIMIT_KINDS and not case.bonus:
                    over_limit.add(case.call.function)

    def withdraw_free_points(self) -> None:
        """Doing nothing passes a case in which nothing is drawn. That earns no point."""
        required = [case for case in self._cases if not case.bonus]
        failing = {case.call.function for case in required if case.id in self._failed}
        if not failing:
            return
        unchanged = untouched(self._bench.exercise, self._bench.source)
        drew_nothing = self._drew_nothing()
        for case in self._cases:
            function = case.call.function
            is_stub = WHOLE_FILE in unchanged or (function in unchanged and function in failing)
            if is_stub and case.id in self._failures:
                self._fail(case, Mismatch("not_started"))
            elif is_stub or drew_nothing:
                self._failed.add(case.id)

    def _drew_nothing(self) -> bool:
        should_draw = False
        for case in self._cases:
            actual = self._actual.get(case.id)
            if actual and has_ink(actual.drawing, case.aspects):
                return False
            should_draw = should_draw or has_ink(self._expected(case).drawing, case.aspects)
        return should_draw

    def check_recursion(self) -> None:
        passed = [c for c in self._cases if c.id not in self._failed and c.rules.recursion]
        for function in dict.fromkeys(case.call.function for case in passed):
            own = (c for c in passed if c.call.function == function and not (c.hidden or c.bonus))
            case = case_to_watch(own, self._bench.expected)
            if case and not is_recursive(self._bench, case, self._expected(case)):
                self._lacks_recursion = True
                self._fail(case, Mismatch("recursion"))

    def result(self) -> Result:
        exercise = self._bench.exercise
        cases = tuple(
            CaseResult(case, case.id not in self._failed, ran=case.id in self._actual)
            for case in self._cases
        )
        share = exercise.not_recursive_cap if self._lacks_recursion else 1
        score = min(sum(case.score for case in cases), share * exercise.max_score)
        return Result(
            file=self._bench.file,
            exercise=exercise.name,
            max_score=exercise.max_score,
            passed=all(each.passed or each.case.bonus for each in cases),
            score=round(float(score), 6),
            cases=cases,
            dropped=self._dropped(),
        )

    def failures_in_order(self) -> list[Failure]:
        """Smallest first; but a wrong result comes before a right one that lacks recursion."""
        failures = [self._failures[case.id] for case in self._cases if case.id in self._failures]
        required = (failure for failure in failures if not failure.case.bonus)
        return sorted(required, key=lambda f: (f.case.hidden, f.mismatch.what == "recursion"))

    def _dropped(self) -> tuple[Problem, ...]:
        visible = (case.id for case in self._cases if not case.hidden)
        return next((self._actual[name].dropped for name in visible if name in self._actual), ())

    def _fail(self, case: Case, shortfall: Mismatch) -> None:
        self._failed.add(case.id)
        actual = self._actual[case.id]
        self._failures[case.id] = Failure(case, actual, self._expected(case), shortfall)

    def _expected(self, case: Case) -> Outcome:
        expected = self._bench.expected(case.call)
        if expected is None:
            name = self._bench.exercise.name
            raise UnusableInput(f"The course has no result for {case.id} of {name}.")
        return expected
