import pytest

from turtlelab.course.manifest import load_course
from turtlelab.errors import UnusableInput

START = "version = 1\n[exercise.line]\n"
CASES = 'cases = ["line(t, 10)"]\n'


@pytest.fixture
def load(tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / "exercises" / "line.py").write_text("def line(t, n):\n    pass\n")

    def load_text(text, encoding="utf-8"):
        (tmp_path / "exercises" / "course.toml").write_bytes(text.encode(encoding))
        return load_course(str(tmp_path))

    return load_text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (START + CASES + "colour = true", "exercise.line.colour: is not a known key. Did you mean"),
        (START + CASES + 'end = "yes"', "exercise.line.end: must be true or false"),
        (START + CASES + 'end = ["lnie"]', "exercise.line.end: names 'lnie'"),
        (START + CASES + "time_limit = -1", "exercise.line.time_limit: must be a number above 0"),
        (START + CASES + "memory_limit = 1", "exercise.line.memory_limit: must be 100 or more"),
        (START + 'cases = ["line(t, size)"]', "exercise.line.cases[1].call: "),
        (START + 'cases = [{call = "line(t, 1)", start = [1]}]', "cases[1].start: must be [x, y"),
        (START + 'cases = [{files = {"../x" = ""}}]', "cases[1].files: must give plain file names"),
        (START + "cases = [3]", "exercise.line.cases[1]: must be a table"),
        (START, "exercise.line.cases: needs at least one case"),
        ("version = 2", "version: must be 1"),
        ("version = 1\n[exercise.other]\n" + CASES, "exercise.other: needs a stub"),
        (START + "cases = [", "cannot be read"),
        (START + CASES + "color = True", "in lower case:\n    color = True"),
        (START + CASES + "hints = [“a”]", "\n    hints = [“a”]"),
    ],
)
def test_a_mistake_names_its_file_and_key(load, text, words):
    with pytest.raises(UnusableInput) as refusal:
        load(text)
    assert "course.toml" in str(refusal.value)
    assert words in str(refusal.value)


def test_a_manifest_saved_by_notepad_reads_the_same(load):
    text = START + CASES + 'hints = ["é"]\n'
    assert load(text.replace("\n", "\r\n"), "utf-8-sig") == load(text)
    with pytest.raises(UnusableInput, match="not saved as UTF-8"):
        load(text, "cp1252")


def test_points_are_scaled_and_rules_follow_their_function(load):
    cases = 'cases = ["line(t, 1)", {call = "dash(2, t)", points = 3}]\n'
    first, second = load(START + cases + 'points = 20\nend = ["dash"]').exercises["line"].cases
    assert (first.points, first.rules.end) == (5, False)
    assert (second.points, second.rules.end, second.id) == (15, True, "dash(2, t)")
