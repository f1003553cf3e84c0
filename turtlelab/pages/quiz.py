"""The quiz as Moodle XML, for a question bank's import page."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree import ElementTree

from turtlelab.course.handout import handout_of
from turtlelab.course.quiz import Problem
from turtlelab.drawing.lettering import printable
from turtlelab.pages.lesson_text import inline, prose
from turtlelab.pages.markup import join, tag


def moodle_xml(title: str, problems: Sequence[Problem]) -> bytes:
    """Return numerical questions, in a category called `title`."""
    quiz = ElementTree.Element("quiz")
    category = ElementTree.SubElement(quiz, "question", type="category")
    # A slash would start a subcategory.
    _add_text(category, "category", f"$course$/top/{printable(title).replace('/', '-')}")
    for number, problem in enumerate(problems, 1):
        _add_question(quiz, f"{number:02} {printable(str(problem.call))}", problem)
    ElementTree.indent(quiz)
    written: bytes = ElementTree.tostring(quiz, encoding="UTF-8", xml_declaration=True)
    return written + b"\n"


def _add_question(quiz: ElementTree.Element, name: str, problem: Problem) -> None:
    question = ElementTree.SubElement(quiz, "question", type="numerical")
    _add_text(question, "name", name)
    _add_text(question, "questiontext", _wording(problem), format="html")
    why = tag("p", inline(problem.why)) if problem.why else ""
    _add_text(question, "generalfeedback", why, format="html")
    ElementTree.SubElement(question, "defaultgrade").text = "1"
    answer = _add_text(question, "answer", problem.answer_text, fraction="100")
    ElementTree.SubElement(answer, "tolerance").text = f"{problem.tolerance:g}"


def _wording(problem: Problem) -> str:
    """The rule comes with the question, because in Moodle no stub is at hand."""
    handout = handout_of(problem.exercise)
    functions = (
        (tag("p", tag("code", each.header)), prose(each.description))
        for each in handout.functions
        if each.is_graded
    )
    summary = tag("summary", tag("code", problem.exercise.file_name), " ", inline(handout.title))
    rule = tag(
        "details", summary, tag("p", inline(handout.subtitle)), prose(handout.rule), functions
    )
    return join(tag("p", inline(problem.text)), rule)


def _add_text(
    parent: ElementTree.Element, name: str, text: str, **attributes: str
) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, name, attributes)
    ElementTree.SubElement(element, "text").text = text.replace("\f", " ")
    return element
