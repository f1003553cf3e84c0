"""The handout of an exercise, and the opening lesson, each as one page that prints well."""

from __future__ import annotations

import re

from turtlelab.course.handout import Function, handout_of
from turtlelab.course.model import Course, Exercise
from turtlelab.course.opening import find_opening, read_opening
from turtlelab.course.prose import Block
from turtlelab.course.stub_text import translated_stub
from turtlelab.errors import UnusableInput
from turtlelab.judge.checker import Checker
from turtlelab.language import _
from turtlelab.pages.lesson_figures import Figures
from turtlelab.pages.lesson_text import filled, inline, prose
from turtlelab.pages.markup import Content, Markup, document, tag

OPENING_FILE = "0-start.html"  # it sorts first, and no exercise can have this name
INSTALLED, IN_A_KIT = "turtlelab", "python -m turtlelab"  # how a student types our command


def page_name(exercise: Exercise | None) -> str:
    return f"{exercise.name}.html" if exercise else OPENING_FILE


def lesson_pages(course: Course, checker: Checker) -> dict[str, str]:
    """Return the name and text of each page of a kit, in the current language."""
    handouts = {
        page_name(exercise): handout_page(course, exercise, checker, IN_A_KIT)
        for exercise in course.exercises.values()
    }
    return {OPENING_FILE: opening_page(course, checker, IN_A_KIT)} | handouts


def handout_page(
    course: Course, exercise: Exercise, checker: Checker, command: str = INSTALLED
) -> str:
    handout = handout_of(exercise)
    figures = Figures(exercise, checker)
    rows = figures.chosen(exercise.figures) or figures.usual()
    rule = handout.rule
    if exercise.figures and figures.has_turtle and rule and _sketches_calls(rule[0], exercise):
        rule = rule[1:]
    body = (
        rows[:1],
        figures.start_note(),
        _section(_("The rule"), prose(rule)),
        _section(_("What you write"), _functions(handout.functions, graded=True)),
        _section(_("Also in the file"), _functions(handout.functions, graded=False)),
        _how_to_work(exercise, command),
        _section(_("More examples"), rows[1:]),
    )
    return _page(course, handout.title, handout.subtitle, body)


def opening_page(course: Course, checker: Checker, command: str = INSTALLED) -> str:
    path = find_opening(course)
    if path is None:
        raise UnusableInput("This course has no opening lesson, exercises/lessons/opening.toml.")
    opening = read_opening(path)
    figures = Figures(opening.example, checker, marks_start=False)
    program = tag("pre", tag("code", translated_stub(opening.example).strip()))
    body: list[Content] = []
    for section in opening.sections:
        body += [
            tag("h2", _(section.heading)) if section.heading else None,
            [tag("p", inline(_(text))) for text in section.text],
            program if section.shows_program else None,
            figures.chosen(section.figures),
        ]
    first = tag("code", f"{command} lesson {next(iter(course.exercises))}")
    body.append(_note(filled(_("Next, read the first handout: {command}"), command=first)))
    return _page(course, _(opening.title or course.title), "", body)


def _page(course: Course, title: str, subtitle: str, body: Content) -> str:
    header = tag(
        "header",
        tag("p", _(course.title), class_="course"),
        tag("h1", inline(title)),
        tag("p", inline(subtitle), class_="subtitle") if subtitle else None,
    )
    return document(title.replace("`", ""), (header, tag("main", body)), styles=["lesson.css"])


def _sketches_calls(block: Block, exercise: Exercise) -> bool:
    """Say whether this is a picture in characters, which the author's figures show better."""
    called = re.match(r"\s*(\w+)\(.*\n", block.text)
    return block.kind == "sketch" and called is not None and called[1] in exercise.functions


def _section(heading: str, content: Markup | list[Markup]) -> Content:
    return (tag("h2", heading), content) if content else None


def _functions(functions: list[Function], *, graded: bool) -> list[Markup]:
    return [
        tag("div", tag("h3", tag("code", each.header)), prose(each.description), class_="function")
        for each in functions
        if each.is_graded == graded
    ]


def _how_to_work(exercise: Exercise, command: str) -> Markup:
    check = filled(
        _("Write your answer in {file}. To check it: {command}"),
        file=tag("code", exercise.file_name),
        command=tag("code", f"{command} check {exercise.name}"),
    )
    hint = filled(
        _("If you are stuck: {command}"), command=tag("code", f"{command} hint {exercise.name}")
    )
    return _note(check, _("Or just press Run in your editor."), hint if exercise.hints else None)


def _note(*lines: str | None) -> Markup:
    return tag("aside", (tag("p", line) for line in lines if line), class_="note")
