"""`check --report`: a page with the latest result of each task."""

from __future__ import annotations

import os

from turtlelab.course.calls import describe
from turtlelab.judge.checker import Checker
from turtlelab.judge.matching import ended_well
from turtlelab.judge.result import Result
from turtlelab.pages.report import Showpiece, report_page
from turtlelab.pages.saving import require_page_name, save_page
from turtlelab.student.pictures import picture_of
from turtlelab.student.workspace import Task


class Report:
    """Under `--watch` only the saved file is checked again, so the others' results are kept."""

    def __init__(self, path: str) -> None:
        require_page_name(path)
        self.path = path
        self._entries: dict[tuple[str, str], tuple[Result, Showpiece | None]] = {}

    def update(self, checker: Checker, tasks: list[Task], results: list[Result]) -> None:
        for task, result in zip(tasks, results, strict=True):
            showpiece = _showpiece(checker, task) if result.passed else None
            self._entries[task.path, task.exercise.name] = result, showpiece
        save_page(self.path, report_page(list(self._entries.values())))


def _showpiece(checker: Checker, task: Task) -> Showpiece | None:
    demo = task.exercise.demo._replace(stamps=True)
    with checker.runner(task.path, task.exercise) as runner:
        outcome = runner.run(demo)
    drawing = picture_of(outcome)
    if drawing.is_empty or not ended_well(demo, outcome):
        return None
    return Showpiece(describe(demo, os.path.basename(task.path)), drawing)
