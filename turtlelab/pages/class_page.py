"""The instructor's page for a class: what needs a look, mistakes, scores and drawings."""

from __future__ import annotations

from collections.abc import Sequence

from turtlelab.grading.students import Mark, Student
from turtlelab.pages.markup import Content, Markup, document, join, tag
from turtlelab.student.verdict import points

FEEDBACK, DRAWINGS = "feedback", "drawings"  # folders beside the page
MOST_MISTAKES = 12
MOST_NAMES = 30
LONGEST_EXAMPLE = 1200
Work = tuple[Student, Mark]


def class_page(title: str, students: Sequence[Student]) -> str:
    """Pictures are files, each loaded when it comes into view: thousands would not fit a page."""
    links = (tag("a", name, href=f"#{name.lower()}") for name in ("Mistakes", "Scores", "Drawings"))
    search = tag("input", type="search", id="search", placeholder="Name, id or mistake")
    body = tag(
        "main",
        tag("h1", title),
        _figures(students),
        tag("nav", links, tag("label", "Find ", search, hidden=True)),
        _blanks(students),
        _mistakes(students),
        _scores(students),
        _wall(students),
    )
    return document(title, body, styles=("class.css",), script="class.js", image_files=True)


def _link(student: Student, anchor: str = "") -> Markup:
    return tag("a", student.name, href=f"{FEEDBACK}/{student.page}" + (anchor and f"#{anchor}"))


def _image(name: str, label: str) -> Markup:
    return tag("img", src=f"{DRAWINGS}/{name}", alt=label, loading="lazy")


def _figures(students: Sequence[Student]) -> Markup:
    scores = sorted(score for student in students if (score := student.score) is not None)
    figures = [("graded", f"{len(scores)} of {len(students)}")]
    if scores:
        median = (scores[len(scores) // 2] + scores[(len(scores) - 1) // 2]) / 2
        out_of = points(students[0].max_score)
        figures += [("mean", f"{points(sum(scores) / len(scores))} / {out_of}")]
        figures += [("median", f"{points(median)} / {out_of}")]
    for marks in zip(*(student.exercises for student in students), strict=True):
        figures.append((f"passed {marks[0].name}", str(sum(mark.passed for mark in marks))))
    items = (tag("li", tag("strong", value), label) for label, value in figures)
    return tag("ul", items, class_="figures")


def _blanks(students: Sequence[Student]) -> Markup | None:
    items = [tag("li", _link(s), ": ", s.why_blank) for s in students if s.score is None]
    if not items:
        return None
    heading = tag("summary", f"Left blank ({len(items)}): settle these in overrides.csv")
    return tag("details", heading, tag("ul", items), class_="note bad", open=len(items) <= 20)


def _mistakes(students: Sequence[Student]) -> Markup:
    made: dict[tuple[str, str], list[Work]] = {}
    for student in students:
        for mark in student.exercises:
            if mark.status == "graded" and mark.code:
                made.setdefault((mark.name, mark.code), []).append((student, mark))
    commonest = sorted(made.values(), key=len, reverse=True)[:MOST_MISTAKES]
    cards = tag("div", map(_mistake, commonest), class_="mistakes") if made else tag("p", "None.")
    return tag("section", tag("h2", "The commonest mistakes"), cards, id="mistakes")


def _mistake(works: list[Work]) -> Markup:
    student, mark = max(works, key=lambda work: (bool(work[1].failure_picture), bool(work[1].line)))
    names = [tag("li", _link(each, mark.name)) for each, _mark in works[:MOST_NAMES]]
    if works[MOST_NAMES:]:
        names.append(tag("li", f"For the rest, find: {_topic(mark)}"))
    count = f"{len(works)} student{'s' * (len(works) > 1)}"
    return tag(
        "article",
        tag("h3", _topic(mark)),
        _image(mark.failure_picture, "What it drew") if mark.failure_picture else None,
        tag("p", "For example, ", _link(student, mark.name), ":", class_="muted"),
        tag("p", mark.message[:LONGEST_EXAMPLE], class_="example"),
        tag("pre", tag("code", mark.line)) if mark.line else None,
        tag("details", tag("summary", count), tag("ul", names)),
    )


def _topic(mark: Mark) -> str:
    return f"{mark.name}: {mark.code.replace('_', ' ')}"


def _scores(students: Sequence[Student]) -> Markup:
    marks = (*students[0].exercises, *students[0].deliverables)
    headings = ("name", "id", "total", *(mark.name for mark in marks), "notes")
    head = tag("tr", (tag("th", tag("button", each, type="button")) for each in headings))
    table = tag("table", tag("thead", head), tag("tbody", map(_row, students), class_="listed"))
    return tag("section", tag("h2", "Scores"), tag("div", table, class_="scrolls"), id="scores")


def _row(student: Student) -> Markup:
    score = student.score
    others = (m for m in student.exercises if m.file != f"{m.name}.py")
    files = [f"{mark.name} is {mark.file}." for mark in others]
    return tag(
        "tr",
        tag("td", _link(student)),
        tag("td", student.id),
        tag("td", "blank", class_="bad") if score is None else tag("td", tag("b", points(score))),
        (_cell(student, mark) for mark in (*student.exercises, *student.deliverables)),
        tag("td", " ".join([*student.notes, *files])),
        data_find=_searched(student, student.exercises),
    )


def _cell(student: Student, mark: Mark) -> Markup:
    if not mark.max_score and mark in student.deliverables:
        return tag("td", mark.finding, class_="words" if " " in mark.finding else None)
    score = student.score_of(mark)
    if score is None:
        return tag("td", mark.status, class_="bad")
    why = "override" if student.override_of(mark.name) else mark.code.replace("_", " ")
    return tag("td", points(score), tag("small", why) if why else None)


def _searched(student: Student, marks: Sequence[Mark]) -> str:
    return " ".join([student.name, student.id, *(_topic(mark) for mark in marks if mark.code)])


def _wall(students: Sequence[Student]) -> Markup:
    walls: dict[str, list[Content]] = {"main.py": []}
    walls |= {mark.name: [] for mark in students[0].exercises}
    for student in students:
        for mark in student.deliverables:
            walls["main.py"] += [_tile(student, mark, "")] if mark.picture else []
        for mark in student.exercises:
            walls[mark.name] += [_tile(student, mark, mark.name)] if mark.picture else []
    groups = [
        join(tag("h3", f"{name} ({len(tiles)})"), tag("div", tiles, class_="wall listed"))
        for name, tiles in walls.items()
        if tiles
    ]
    return tag("section", tag("h2", "Drawings"), groups or tag("p", "None."), id="drawings")


def _tile(student: Student, mark: Mark, anchor: str) -> Markup:
    mistake = tag("small", mark.code.replace("_", " "), class_="bad") if mark.code else None
    caption = tag("figcaption", _link(student, anchor), mistake)
    return tag(
        "figure", _image(mark.picture, mark.name), caption, data_find=_searched(student, [mark])
    )
