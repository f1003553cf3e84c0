"""Check a student's tasks, of which some files may be missing."""

from __future__ import annotations

import os

from turtlelab.judge.checker import Checker
from turtlelab.judge.result import Diagnosis, Result
from turtlelab.language import _
from turtlelab.student.workspace import Task


def check_task(checker: Checker, task: Task) -> Result:
    path, exercise = task
    if os.path.isfile(path):
        return checker.check(path, exercise)
    reason = _("There is no file {file}. Was it renamed, moved or deleted?").format(file=path)
    diagnosis = Diagnosis("missing_file", reason)
    return Result(path, exercise.name, exercise.max_score, "missing", diagnosis=diagnosis)


def is_untouched(result: Result) -> bool:
    return not result.score and bool(result.diagnosis and result.diagnosis.code == "not_started")
