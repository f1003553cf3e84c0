"""What the instructor uploads where, and in which order."""

from __future__ import annotations


def upload_steps(
    platform: str,
    *,
    grades: str = "grades.csv",
    worksheet: str = "",
    feedback_zip: str = "",
    canvas: str = "",
    pages: str = "",
) -> list[str]:
    """Return numbered lines. Give the path of each file that was written, and of the pages."""
    steps = []
    if worksheet or platform == "moodle":
        steps += _moodle_steps(worksheet, feedback_zip)
    if canvas:
        steps.append(
            f"In Canvas, open Grades, choose Import, and upload {canvas}. If Canvas asks, say "
            "which assignment the column is. The scores are points, and are not scaled."
        )
    if not steps:
        steps.append(f"Copy the scores from {grades} into your gradebook.")
    if pages and not feedback_zip:
        steps.append(f"Give each student their page from {pages}.")
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)]


def _moodle_steps(worksheet: str, feedback_zip: str) -> list[str]:
    if worksheet:
        steps = [
            'In the Moodle assignment\'s submissions, choose "Upload grading worksheet" and upload '
            f'{worksheet}. For a regrade, tick "Allow updating records that have been modified '
            'more recently in Moodle than in the spreadsheet", or Moodle skips those rows.'
        ]
    else:
        steps = [
            "In the Moodle assignment's settings, tick the feedback types \"Offline grading "
            'worksheet", "Feedback comments" and "Feedback files". In its submissions, choose '
            '"Download grading worksheet", and run this command again with --worksheet FILE.'
        ]
    if feedback_zip:
        steps.append(
            'Only after the worksheet, choose "Upload multiple feedback files in a zip" and upload '
            f"{feedback_zip}. In the other order, Moodle may skip the grades."
        )
    return steps
