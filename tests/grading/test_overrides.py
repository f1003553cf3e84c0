"""overrides.csv as people type it and as Excel saves it."""

import pytest

from turtlelab.errors import UnusableInput
from turtlelab.grading.overrides import read_overrides
from turtlelab.grading.students import Override, Student

PEOPLE = [Student("Zoé Roy", "007"), Student("Al Lee", "12"), Student("Al Lee", "13")]
MAXIMA = {"boxes": 10, "total": 10}
HEADER = "id,exercise,score,reason\n"


def read(folder, content, name="overrides.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_overrides(folder, PEOPLE, MAXIMA)


@pytest.mark.parametrize(
    "content",
    [
        HEADER + '007,boxes,7.5,"Late, but ill"\n',
        HEADER + "007, boxes, 7.50E+00, Late, but ill",
        HEADER + '\'007,boxes.py,"7,5","Late,\nbut ill",,\n,,,,,\n',
        "\ufeffID;Exercise;Score;Reason\r\n;;;\r\n7;Boxes;7,50;Late, but ill\r\n\r\n",
        "sep=;\nLab 6\nReason;name;score;exercise;id\nLate, but ill;Z;7.5;BOXES;Participant 7\n",
        "id\texercise\tscore\treason\rzoé  roy\tboxes\t7,5\tLate, but ill\r",
    ],
)
def test_each_way_of_saving_gives_the_same_override(tmp_path, content):
    assert read(tmp_path, content) == {"007": (Override("boxes", 7.5, "Late, but ill"),)}


@pytest.mark.parametrize("content", ["", "\ufeff\r\n", HEADER])
def test_an_empty_file_overrides_nothing(tmp_path, content):
    assert read(tmp_path, content) == {}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (HEADER + "12,boxes,7,5,late", "row 2.*with a point"),
        (HEADER + "12,boxes,7,5", "with a point"),
        (HEADER + "12,boxes,11,x", "from 0 to 10"),
        (HEADER + "12,boxes,-1,x", "from 0 to 10"),
        (HEADER + "12,boxes,nan,x", "from 0 to 10"),
        (HEADER + "12,boxes,,x", "from 0 to 10"),
        (HEADER + "12,tree,1,x", "one of: boxes, total"),
        (HEADER + "14,boxes,1,x", "No upload has"),
        (HEADER + ",boxes,1,x", "No upload has"),
        (HEADER + "al lee,boxes,1,x", "could be any of"),
        (HEADER + "12,boxes,1,x\n\n12,boxes,2,x", "row 4.*earlier row"),
        (HEADER + '12,boxes,1,"x\n13,boxes,2,y', "quotation mark"),
        ("12,boxes,1,x", "needs these headings"),
        ((HEADER + "12,boxes,1,é").encode("cp1252"), "CSV UTF-8"),
        ((HEADER + "12,boxes,1,x").encode("utf-16"), "CSV UTF-8"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(tmp_path, content, words):
    with pytest.raises(UnusableInput, match=words):
        read(tmp_path, content)


@pytest.mark.parametrize("name", ["overrides.xlsx", "overrides.csv.csv", "override.csv"])
def test_a_file_with_a_near_name_is_not_passed_over(tmp_path, name):
    with pytest.raises(UnusableInput, match="would not be read"):
        read(tmp_path, HEADER, name)
