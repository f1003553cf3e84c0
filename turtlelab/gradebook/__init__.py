"""Grades in the forms that spreadsheets, Moodle and Canvas take."""

from turtlelab.gradebook.canvas import canvas_import, left_out_of_canvas
from turtlelab.gradebook.feedback_zip import write_feedback_zip
from turtlelab.gradebook.filling import Change, Filled, fill_worksheet
from turtlelab.gradebook.rows import Row
from turtlelab.gradebook.spreadsheet import grades_csv
from turtlelab.gradebook.steps import upload_steps
from turtlelab.gradebook.worksheet import Worksheet, read_worksheet

__all__ = [
    "Change",
    "Filled",
    "Row",
    "Worksheet",
    "canvas_import",
    "fill_worksheet",
    "grades_csv",
    "left_out_of_canvas",
    "read_worksheet",
    "upload_steps",
    "write_feedback_zip",
]
