"""A student's feedback page: the grade, how it came about, and each exercise's report."""

from __future__ import annotations

import base64

from turtlelab.grading.students import TOTAL, Mark, Student
from turtlelab.grading.thumbnails import Thumbnail
from turtlelab.judge.result import Result
from turtlelab.language import _
from turtlelab.pages.markup import Content, Markup, document, join, tag
from turtlelab.pages.report import STYLES, Showpiece, result_section
from turtlelab.student.verdict import points

# A later run finds the sections between these, when it has no upload to make them from.
_BORDER = Markup("<!--sections-->")


def feedback_page(title: str, student: Student, sections: str) -> str:
    """`sections` is HTML from the functions below."""
    score, out_of = student.score, points(student.max_score)
    if score is None:
        grade = _("Your upload has no grade yet. Your instructor will look at it.")
    else:
        grade = _("Your grade: {score} of {max_score} points")
        grade = grade.format(score=points(score), max_score=out_of)
    body = tag(
        "main",
        tag("p", title, class_="muted"),
        tag("h1", student.name),
        tag("p", grade, class_="grade"),
        [tag("p", note, class_="note") for note in override_notes(student)],
        _overview(student),
        (_BORDER, Markup(sections), _BORDER),
    )
    return document(f"{student.name}: {title}", body, styles=(*STYLES, "feedback.css"))


def sections_in(page: str) -> str:
    return page.partition(_BORDER)[2].rpartition(_BORDER)[0]


def exercise_section(result: Result, source: str, showpiece: Showpiece | None, why: str) -> Markup:
    """`why` says how the file was chosen."""
    section = result_section(result, source=source, showpiece=showpiece, anchor=result.exercise)
    return join(section, tag("p", why, class_="muted why"))


def drawing_section(file: str, picture: Thumbnail) -> Markup:
    kind = "svg+xml" if picture.name.endswith(".svg") else "png"
    address = f"data:image/{kind};base64,{base64.b64encode(picture.data).decode()}"
    image = tag("img", src=address, alt=_("Your own drawing"))
    return tag("section", tag("h2", file), image, class_="result")


def title_of(mark: Mark, student: Student) -> str:
    if mark in student.exercises:
        return mark.name
    return {
        "authors": _("Names"),
        "documentation": _("Documentation"),
        "uses": _("Functions used"),
        "drawing": _("Your own drawing"),
    }[mark.name.partition(" ")[0]]


def override_notes(student: Student) -> list[str]:
    titles = {mark.name: title_of(mark, student) for mark in student.counted}
    notes = []
    for name, score, reason in student.overrides:
        if name == TOTAL:
            message = _("Your instructor set your grade to {score}.")
        else:
            message = _("Your instructor set the score for {name} to {score}.")
        notes.append(
            f"{message.format(name=titles.get(name), score=points(score))} {reason}".strip()
        )
    return notes


def _overview(student: Student) -> Markup:
    """A main.py that earns nothing is not asked for, so its absence is no gap."""
    others = [mark for mark in student.deliverables if mark.max_score or mark.score is not None]
    rows = [_row(mark, student) for mark in (*student.exercises, *others)]
    return tag("table", tag("tbody", rows), class_="scores overview")


def _row(mark: Mark, student: Student) -> Markup:
    name: Content = title_of(mark, student)
    remark, score = mark.message, student.score_of(mark)
    if mark in student.exercises and mark.status == "graded":
        name = tag("a", name, href=f"#{mark.name}")
        remark = _("pass") if mark.passed else remark.partition("\n")[0]
    mood = "good" if mark.passed else "bad" if mark.max_score else "muted"
    earned = f"{'–' if score is None else points(score)} / {points(mark.max_score)}"
    cells = tag("td", remark, class_=mood), tag("td", earned if mark.max_score else "")
    return tag("tr", tag("th", name, scope="row"), cells)
