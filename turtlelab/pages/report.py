"""The report: each result's verdict, diagnosis, pictures, source and cases, on one page."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from turtlelab.course.calls import describe
from turtlelab.drawing.comparison import legend_pictures, panel_pictures
from turtlelab.drawing.model import Drawing
from turtlelab.judge.diagnoses import hidden_case_failed
from turtlelab.judge.result import CaseResult, Failure, Result
from turtlelab.language import _
from turtlelab.pages import parts
from turtlelab.pages.markup import Content, Markup, document, join, tag
from turtlelab.run.source import read_source
from turtlelab.student.checking import is_untouched
from turtlelab.student.pictures import comparison_of
from turtlelab.student.verdict import headline, points, warning_lines

STYLES = ("parts.css", "report.css")  # for any page that holds a `result_section`


class Showpiece(NamedTuple):
    """A drawing by a file that passed, and the call that made it."""

    caption: str
    drawing: Drawing


def report_page(entries: Sequence[tuple[Result, Showpiece | None]]) -> str:
    title = _("Your results")
    sections = [
        result_section(result, showpiece=showpiece, anchor=f"result-{number}")
        for number, (result, showpiece) in enumerate(entries)
    ]
    overview = _overview([result for result, _showpiece in entries]) if len(entries) > 1 else None
    return document(title, tag("main", tag("h1", title), overview, sections), styles=STYLES)


def result_section(
    result: Result,
    *,
    source: str | None = None,
    showpiece: Showpiece | None = None,
    anchor: str | None = None,
) -> Markup:
    """Return one result, under an `h2`. It runs nothing, and needs no script.

    `source` is read from `result.file` unless it is given. Of a hidden case it tells only the
    number and the result, even if `result` was made for an instructor.
    """
    if result.failure and result.failure.case.hidden:
        result = result._replace(failure=None, diagnosis=hidden_case_failed())
    program, failure = os.path.basename(result.file), result.failure
    content: list[Content] = [result.diagnosis and parts.diagnosis_note(result.diagnosis)]
    if warnings := warning_lines(result):
        content.append(tag("p", "\n".join(warnings), class_="note warnings"))
    if failure:
        content += [_comparison(failure, program), parts.output_block(failure.actual.output)]
    if showpiece:
        drawn = parts.picture(showpiece.drawing, showpiece.caption)
        content.append(tag("figure", drawn, tag("figcaption", tag("code", showpiece.caption))))
    content += [_source(result, source), _cases(result, program)]
    heading = tag("h2", headline(result), class_="good" if result.passed else "bad")
    return tag("section", heading, content, class_="result", id=anchor)


def _overview(results: list[Result]) -> Markup:
    rows = [
        tag(
            "tr",
            tag("td", tag("a", result.file, href=f"#result-{number}")),
            _standing(result),
            _score(result.score, result.max_score),
        )
        for number, result in enumerate(results)
    ]
    passed = sum(result.passed for result in results)
    summary = _("Exercises passed: {passed} of {count}").format(passed=passed, count=len(results))
    return join(tag("p", summary), _table((_("File"), _("Result"), _("Points")), rows))


def _standing(result: Result) -> Markup:
    if result.score is None or is_untouched(result):
        return tag("td", _("not checked") if result.score is None else _("not started"))
    return _verdict(result.passed)


def _comparison(failure: Failure, program: str) -> Markup | None:
    comparison = comparison_of(failure, program)
    if comparison is None:
        return None
    panels = [
        tag(
            "figure",
            tag("figcaption", tag("strong", panel.label)),
            Markup(panel.svg),
            tag("p", panel.note, class_="muted") if panel.note else None,
        )
        for panel in panel_pictures(comparison)
    ]
    keys = (tag("li", Markup(key.svg), key.label) for key in legend_pictures())
    return join(
        tag("h3", tag("code", comparison.caption)),
        tag("div", panels, class_="panels"),
        tag("ul", keys, class_="legend"),
    )


def _source(result: Result, source: str | None) -> Markup:
    if source is None:
        try:
            source = read_source(result.file)
        except (OSError, SyntaxError, ValueError, LookupError):
            source = ""  # the diagnosis says why
    place = result.diagnosis.place if result.diagnosis else None
    marked, in_helper = 0, None
    if place and place.file == os.path.basename(result.file):
        marked = place.line
    elif place and place.line:
        # The student's process named this file, so we do not open it.
        line = parts.numbered([place.text], place.line, place.line)
        in_helper = [tag("h3", tag("code", place.file)), line]
    if not source.strip():
        return join(in_helper)
    listing = tag("summary", _("Your code")), parts.source_listing(source, marked)
    return join(
        in_helper, tag("details", listing, open=not (result.passed or is_untouched(result)))
    )


def _cases(result: Result, program: str) -> Markup | None:
    if not result.cases:
        return None
    rows = [_case(number, each, program) for number, each in enumerate(result.cases, 1)]
    table = _table(("#", _("Check"), _("Result"), _("Points")), rows)
    is_open = not (result.passed or is_untouched(result))
    return tag("details", tag("summary", _("All the checks")), table, class_="cases", open=is_open)


def _case(number: int, each: CaseResult, program: str) -> Markup:
    case = each.case
    name = tag("em", _("hidden")) if case.hidden else tag("code", describe(case.call, program))
    return tag(
        "tr",
        tag("td", number),
        tag("td", name, tag("small", _("bonus")) if case.bonus else None),
        _verdict(each.passed) if each.ran else tag("td", _("not run")),
        _score(each.score, case.points),
    )


def _verdict(passed: bool) -> Markup:
    return tag("td", _("pass"), class_="good") if passed else tag("td", _("FAIL"), class_="bad")


def _score(score: float | None, max_score: float) -> Markup:
    return tag("td", "" if score is None else f"{points(score)} / {points(max_score)}")


def _table(headings: Sequence[str], rows: list[Markup]) -> Markup:
    head = tag("thead", tag("tr", [tag("th", heading) for heading in headings]))
    return tag("table", head, tag("tbody", rows), class_="scores")
