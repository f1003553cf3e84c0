"""Every case of one upload, hidden ones too, for an instructor who is asked about a grade."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable, Iterator

from turtlelab.course.calls import describe
from turtlelab.course.model import Exercise
from turtlelab.grading import exports
from turtlelab.grading.class_run import Request, confined, overridable
from turtlelab.grading.examination import Examination, as_sent, examine
from turtlelab.grading.marking import Marker, unpacked
from turtlelab.grading.overrides import read_overrides
from turtlelab.grading.results_file import read_results
from turtlelab.grading.students import Named, Student, find_student
from turtlelab.grading.writing import StubWords
from turtlelab.intake import Choice, Upload
from turtlelab.judge.checker import Checker
from turtlelab.judge.diagnoses import diagnose
from turtlelab.judge.judge import judge
from turtlelab.judge.matching import mismatch
from turtlelab.judge.result import CaseResult, Failure
from turtlelab.run.confinement import describe_protection
from turtlelab.student.verdict import diagnosis_lines, points


def show_student(
    request: Request, who: str, tell: Callable[[str], None], *, recorded: bool
) -> None:
    """Grade one upload afresh, and write nothing. With `recorded`, the folder is read."""
    course, uploads = request.course, request.batch.uploads
    upload = find_student(who, uploads)
    earlier = read_results(request.folder / exports.RESULTS).students if recorded else ()
    present = {each.id for each in uploads}
    people: list[Named] = [*uploads, *(each for each in earlier if each.id not in present)]
    overrides = read_overrides(request.folder, people, overridable(course)) if recorded else {}
    with confined(request.private) as (confinement, temporary), Checker(confinement) as checker:
        tell(describe_protection(confinement))
        usual, tempfile.tempdir = tempfile.tempdir, tempfile.mkdtemp(dir=temporary)
        try:
            for line in _upload_lines(checker, request, upload):
                tell(line)
            student = Marker(checker, course, StubWords(course)).mark(upload).student
        finally:
            tempfile.tempdir = usual
    for line in _total_lines(student._replace(overrides=overrides.get(upload.id, ()))):
        tell(line)
    for old in (each for each in earlier if each.id == upload.id):
        tell(f"The last run into {request.folder} gave: {_total(old)}")


def _upload_lines(checker: Checker, request: Request, upload: Upload) -> Iterator[str]:
    with unpacked(upload, request.course) as found:
        yield f"\n{upload.name} (id {upload.id}) sent: {', '.join(found.files[:40]) or 'nothing'}"
        for name, choice in found.choices.items():
            if choice.status == "graded":
                yield from _exercise_lines(checker, request.course.exercises[name], choice)
            else:
                yield f"\n{name}: {choice.status}. {choice.reason}"


def _exercise_lines(checker: Checker, exercise: Exercise, choice: Choice) -> list[str]:
    with examine(checker, choice.path, exercise) as examination:
        result = as_sent(judge(examination.bench, show_hidden=True), choice)
        cases = [line for each in result.cases for line in _case_lines(examination, each)]
    score = f"{points(result.score or 0)} of {points(result.max_score)}"
    lines = [f"\n{exercise.name}: {score}. {choice.reason}", *cases]
    if (result.score or 0) < min(sum(each.score for each in result.cases), result.max_score) - 1e-5:
        lines.append("  The score is capped, because the work is not done by recursion.")
    if result.diagnosis:
        output = result.failure.actual.output if result.failure else ""
        lines += ["  The first mistake:"]
        lines += [f"    {line}" for line in diagnosis_lines(result.diagnosis, output)]
    return lines


def _case_lines(examination: Examination, each: CaseResult) -> Iterator[str]:
    case, bench = each.case, examination.bench
    verdict = "pass" if each.passed else "FAIL" if each.ran else "not run"
    score = f"{points(each.score)}/{points(case.points)}"
    remarks = f"  [{case.id}]" * case.hidden + "  [bonus]" * case.bonus
    yield f"  {verdict:8}{score:>9}  {describe(case.call, os.path.basename(bench.file))}{remarks}"
    actual, expected = examination.outcome_of(case.call), bench.expected(case.call)
    if not each.passed and actual and expected and (shortfall := mismatch(case, actual, expected)):
        bench = bench._replace(run=bench.run_hidden) if case.hidden else bench
        yield " " * 21 + diagnose(bench, [Failure(case, actual, expected, shortfall)]).reason


def _total_lines(student: Student) -> Iterator[str]:
    yield ""
    for mark in student.deliverables:
        score = f" ({points(mark.score or 0)} of {points(mark.max_score)})" * bool(mark.max_score)
        yield f"{mark.name}{score}: {mark.message}"
    yield from ("", *student.notes, f"Total: {_total(student)}")


def _total(student: Student) -> str:
    score = student.score
    return "blank" if score is None else f"{points(score)} of {points(student.max_score)}"
