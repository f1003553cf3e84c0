"""The files that hold the whole class's grades."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from turtlelab import gradebook
from turtlelab.grading.results_file import results_text
from turtlelab.grading.students import Mark, Student
from turtlelab.language import _
from turtlelab.pages.class_page import DRAWINGS, FEEDBACK, class_page
from turtlelab.pages.feedback import override_notes, title_of
from turtlelab.student.verdict import points

GRADES, RESULTS, CLASS_PAGE = "grades.csv", "results.json", "class.html"
WORKSHEET, FEEDBACK_ZIP, CANVAS = "moodle-worksheet.csv", "moodle-feedback.zip", "canvas-grades.csv"
NAMES = (GRADES, RESULTS, CLASS_PAGE, WORKSHEET, FEEDBACK_ZIP, CANVAS, FEEDBACK, DRAWINGS)


def write_exports(
    folder: Path,
    title: str,
    platform: str,
    students: Sequence[Student],
    worksheet: gradebook.Worksheet | None,
) -> list[str]:
    """Write them beside the feedback pages. Returns what the instructor should know of them."""
    rows, notes = list(map(_row, students)), []
    with open(folder / RESULTS, "w", encoding="utf-8", newline="") as file:
        file.writelines(results_text(platform, students))
    (folder / CLASS_PAGE).write_bytes(class_page(title, students).encode())
    (folder / GRADES).write_bytes(gradebook.grades_csv(rows))
    if worksheet:
        filled = gradebook.fill_worksheet(worksheet, rows)
        (folder / WORKSHEET).write_bytes(filled.data)
        notes += filled.report()
    if platform == "moodle":
        pages = (str(folder / FEEDBACK / student.page) for student in students)
        with open(folder / FEEDBACK_ZIP, "wb") as packed:
            left_out = gradebook.write_feedback_zip(packed, zip(rows, pages, strict=True))
        notes += [f"{row.label} has no number, so is not in {FEEDBACK_ZIP}." for row in left_out]
    if platform == "canvas":
        (folder / CANVAS).write_bytes(gradebook.canvas_import(rows, title))
        left_out = gradebook.left_out_of_canvas(rows)
        notes += [f"{row.label} has no Canvas id, so is not in {CANVAS}." for row in left_out]
    return notes


def upload_steps(folder: Path, platform: str) -> list[str]:
    def written(name: str) -> str:
        return str(folder / name) if (folder / name).exists() else ""

    return gradebook.upload_steps(
        platform,
        grades=written(GRADES),
        worksheet=written(WORKSHEET),
        feedback_zip=written(FEEDBACK_ZIP),
        canvas=written(CANVAS),
        pages=written(FEEDBACK),
    )


def _row(student: Student) -> gradebook.Row:
    def cell(mark: Mark) -> tuple[str, float | str]:
        score = student.score_of(mark)
        return mark.name, mark.status if score is None else score

    return gradebook.Row(
        name=student.name,
        id=student.id,
        is_group=student.is_group,
        score=student.score,
        max_score=student.max_score,
        exercises=tuple(map(cell, student.counted)),
        comment=_comment(student),
        notes=" ".join(student.notes),
        extra=tuple((m.name, m.finding) for m in student.deliverables if not m.max_score),
    )


def _comment(student: Student) -> str:
    lines = []
    for mark in student.counted:
        score, name = student.score_of(mark), title_of(mark, student)
        if score is None:
            lines.append(f"{name}: {mark.message}")
            continue
        line = _("{name}: {score} of {max_score} points.").format(
            name=name, score=points(score), max_score=points(mark.max_score)
        )
        is_explained = not (mark.passed or student.override_of(mark.name))
        lines.append(f"{line} {mark.message.partition(chr(10))[0]}" if is_explained else line)
    return "\n".join([*lines, *override_notes(student)])
