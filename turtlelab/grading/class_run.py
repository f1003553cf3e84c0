"""Grade a whole class into a folder."""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from turtlelab.course.model import Course
from turtlelab.errors import UnusableInput
from turtlelab.gradebook import Worksheet
from turtlelab.grading import deliverables, exports
from turtlelab.grading.examination import TEMPORARY_PREFIX
from turtlelab.grading.marking import Marked, open_marker, refitted, unmarked
from turtlelab.grading.output_folder import OutputFolder
from turtlelab.grading.overrides import offer_blank_file, read_overrides
from turtlelab.grading.results_file import Results, read_results
from turtlelab.grading.students import TOTAL, Named, Override, Student
from turtlelab.grading.thumbnails import Thumbnail
from turtlelab.grading.workers import work_through
from turtlelab.grading.writing import StubWords
from turtlelab.intake import Batch
from turtlelab.language import current_language
from turtlelab.pages.class_page import DRAWINGS, FEEDBACK
from turtlelab.pages.feedback import feedback_page, sections_in
from turtlelab.run.confinement import describe_protection, probe
from turtlelab.run.data import Confinement

FAULTS = "faults.txt"


class Request(NamedTuple):
    course: Course  # only the assigned exercises
    batch: Batch
    folder: Path
    private: tuple[str, ...]  # what no upload may read
    worksheet: Worksheet | None = None
    jobs: int = 1


class Graded(NamedTuple):
    platform: str
    students: list[Student]
    before: dict[str, Student]  # the last run's, by id
    notes: list[str]


def grade_class(request: Request, tell: Callable[[str], None]) -> Graded:
    """All that can be refused is refused before the long run. `tell` gets the protection."""
    try:
        with OutputFolder(request.folder, (*exports.NAMES, FAULTS)) as output:
            earlier = _earlier_results(request)
            present = {upload.id for upload in request.batch.uploads}
            absent = [student for student in earlier.students if student.id not in present]
            people: list[Named] = [*request.batch.uploads, *absent]
            overrides = read_overrides(request.folder, people, overridable(request.course))
            draft = _Draft(output.draft, request.course.title, overrides)
            with confined(request.private) as (confinement, temporary):
                tell(describe_protection(confinement))
                _mark_all(request, confinement, temporary, draft)
            for student in absent:
                draft.add(_carried_over(student, request))
            graded = _finish(request, draft, earlier)
            graded.notes.extend(output.publish())
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise UnusableInput(
            f"The disk is full, so nothing in {request.folder} has changed. "
            "Make room, or choose a folder on another disk with -o, and grade again."
        ) from None
    offer_blank_file(request.folder)
    return graded


def overridable(course: Course) -> dict[str, float]:
    maxima = {name: exercise.max_score for name, exercise in course.exercises.items()}
    maxima |= {name: points for name, points in deliverables.maxima(course).items() if points}
    return maxima | {TOTAL: round(sum(maxima.values()), 6)}


@contextlib.contextmanager
def confined(private: Sequence[str]) -> Iterator[tuple[Confinement, str]]:
    """Yield the confinement for uploads, and a folder for all temporary files."""
    with tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX, ignore_cleanup_errors=True) as folder:
        yield probe([*private, folder]), folder


class _Draft:
    """Each student's page and pictures go to disk at once, so a class of any size fits."""

    def __init__(self, folder: Path, title: str, overrides: Mapping[str, tuple[Override, ...]]):
        self.folder, self._title, self._overrides = folder, title, overrides
        self.students: list[Student] = []
        self.faults: list[str] = []
        (folder / FEEDBACK).mkdir()
        (folder / DRAWINGS).mkdir()

    def add(self, marked: Marked) -> None:
        student = marked.student._replace(overrides=self._overrides.get(marked.student.id, ()))
        page = feedback_page(self._title, student, marked.sections)
        (self.folder / FEEDBACK / student.page).write_bytes(page.encode())
        for name, data in marked.pictures:
            with (
                contextlib.suppress(FileExistsError),
                open(self.folder / DRAWINGS / name, "xb") as f,
            ):
                f.write(data)
        self.students.append(student)
        if marked.fault:
            self.faults.append(f"{student.label}\n{marked.fault}\n")


def _earlier_results(request: Request) -> Results:
    earlier = read_results(request.folder / exports.RESULTS)
    names = [mark.name for student in earlier.students[:1] for mark in student.exercises]
    if names and request.course.exercises.keys().isdisjoint(names):
        raise UnusableInput(
            f"{request.folder} holds the grades for another assignment ({', '.join(names)}). "
            "Choose another folder with -o."
        )
    if {earlier.platform, request.batch.platform} == {"moodle", "canvas"}:
        # Absent students are carried over, and their numbers would be taken for other people's.
        raise UnusableInput(
            f"{request.folder} holds the grades for a download from {earlier.platform.title()}. "
            "Choose another folder with -o."
        )
    return earlier


def _mark_all(request: Request, confinement: Confinement, temporary: str, draft: _Draft) -> None:
    course, uploads = request.course, request.batch.uploads
    opener = functools.partial(
        open_marker, course, StubWords(course), confinement, current_language()
    )
    with contextlib.closing(work_through(uploads, opener, request.jobs, temporary)) as answers:
        for index, marked in _with_progress(answers, len(uploads)):
            draft.add(marked or unmarked(uploads[index], course, "Two workers died on it.\n"))


def _with_progress(
    answers: Iterable[tuple[int, Marked | None]], count: int
) -> Iterable[tuple[int, Marked | None]]:
    if not (sys.stderr and sys.stderr.isatty()):
        return answers
    from tqdm import tqdm

    bar: Iterable[tuple[int, Marked | None]] = tqdm(answers, "Grading", count, unit=" uploads")
    return bar


def _carried_over(student: Student, request: Request) -> Marked:
    sections, pictures = "", []
    with contextlib.suppress(FileNotFoundError, UnicodeDecodeError):
        sections = sections_in((request.folder / FEEDBACK / student.page).read_text("utf-8"))
    student = refitted(student, request.course)
    for mark in (*student.exercises, *student.deliverables):
        for name in map(os.path.basename, (mark.picture, mark.failure_picture)):
            if (path := request.folder / DRAWINGS / name).is_file():
                pictures.append(Thumbnail(name, path.read_bytes()))
    return Marked(student, sections, tuple(pictures))


def _finish(request: Request, draft: _Draft, earlier: Results) -> Graded:
    students = sorted(draft.students, key=lambda s: (s.name.casefold(), len(s.id), s.id))
    # Work that came by mail is added from a folder, and the class is still Moodle's.
    platform = earlier.platform if request.batch.platform == "folder" else request.batch.platform
    title = request.course.title
    notes = exports.write_exports(draft.folder, title, platform, students, request.worksheet)
    if draft.faults:
        (draft.folder / FAULTS).write_text("".join(sorted(draft.faults)), "utf-8", "replace")
        notes.append(f"Please pass on {request.folder / FAULTS} when you report turtlelab's fault.")
    return Graded(platform, students, {each.id: each for each in earlier.students}, notes)
