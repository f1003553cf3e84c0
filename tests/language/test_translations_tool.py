"""tools/translations.py, on a small project of its own."""

import gettext
import re
import runpy

import pytest
from helpers import ROOT, edited

TOOL = runpy.run_path(str(ROOT / "tools" / "translations.py"))
FILES = {
    "turtlelab/words.py": """
print(_("Line {line} drew it.").format(line=3), f"{_('Inside')}", _(names["key"]))
print(ngettext("{count} line", "{count} lines", 2), _("To go on: turtlelab hint"))
""",
    "exercises/steps.py": '''# Authors:
"""Steps: go up.

    a sketch
"""
def steps(n):
    # TODO: Use `n`.
    pass
''',
    "exercises/course.toml": """
version = 1
title = "Stairs"
[exercise.steps]
hints = ["Think."]
figures = [{ calls = "steps(1)", caption = "One step." }]
quiz = [{ call = "steps(1)", text = "What is {call}?", why = "Count." }]
cases = [{ call = "steps(1)", id = "first" }, { call = "steps(9)", id = "secret", hidden = true }]
""",
}


class Project:
    def __init__(self, root, capsys):
        self.root, self.capsys = root, capsys

    def po(self, language="fr"):
        return self.root / "turtlelab" / "locale" / language / "LC_MESSAGES" / "turtlelab.po"

    def update(self):
        assert TOOL["main"]([], self.root) == 0

    def faults(self):
        self.capsys.readouterr()
        status = TOOL["main"](["--check"], self.root)
        said = self.capsys.readouterr().err
        assert status == bool(said)
        return said.splitlines()[:-1]

    def translate(self):
        for language in ("es", "fr", "ro"):
            text = self.po(language).read_text("utf-8")
            text = re.sub(r'msgid "(.+)"\nmsgstr ""', r'msgid "\1"\nmsgstr "ț \1"', text)
            text = re.sub(r'msgstr\[(\d)\] ""', r'msgstr[\1] "{count} form \1"', text)
            self.po(language).write_text(text, "utf-8")
        self.update()

    def edit(self, path, old, new):
        path = self.root / path
        path.write_text(edited(path.read_text("utf-8"), old, new), "utf-8")

    def speaker(self, language):
        with open(self.po(language).with_suffix(".mo"), "rb") as file:
            return gettext.GNUTranslations(file)


@pytest.fixture
def project(tmp_path, capsys):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    made = Project(tmp_path, capsys)
    made.update()
    return made


@pytest.fixture
def finished(project):
    project.translate()
    assert project.faults() == []
    return project


def test_the_package_and_the_course_are_collected(project):
    text = project.po().read_text("utf-8")
    assert re.findall(r'^msgid "(.+)"', text, re.MULTILINE) == [
        "Line {line} drew it.", "Inside", "{count} line", "To go on: turtlelab hint", "Stairs",
        "Steps: go up.", "Use `n`.", "Think.", "first", "One step.", "What is {call}?", "Count.",
    ]  # fmt: skip
    assert '#. Hint 1 for steps.\nmsgid "Think."' in text
    assert len(project.faults()) == 3 * 12


def test_moving_code_changes_no_catalogue(finished):
    before = finished.po().read_bytes(), finished.po().with_suffix(".mo").read_bytes()
    finished.edit("turtlelab/words.py", "print(", "\n\nprint(")
    finished.update()
    assert (finished.po().read_bytes(), finished.po().with_suffix(".mo").read_bytes()) == before
    assert b"Date" not in before[0]


@pytest.mark.parametrize(
    ("language", "forms"), [("es", "1011111"), ("fr", "0011111"), ("ro", "1011212")]
)
def test_each_language_has_its_plural_forms(finished, language, forms):
    say = finished.speaker(language).ngettext
    counts = (0, 1, 2, 19, 20, 101, 1_000_000)
    assert "".join(say("{count} line", "{count} lines", n)[-1] for n in counts) == forms


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"ț Think."', '""', "missing: 'Think.'"),
        ('"{count} form 1"', '""', "missing: '{count} line'"),
        ('msgid "Think."', '#, fuzzy\nmsgid "Think."', "fuzzy: 'Think.'"),
        ("ț Line {line}", "ț Line {ligne}", "differ: 'Line {line} drew it.'"),
        ("ț Line {line}", "ț Line {line", "differ: 'Line {line} drew it.'"),
        ("ț Think.", "ț {x}", "differ: 'Think.'"),
        ("{count} form 1", "form 1", "differ: '{count} line'"),
        ("ț Use `n`", "ț Use `m`", "differ: 'Use `n`.'"),
        ("ț To go on: turtlelab hint", "ț: turtlelab indice", "differ: 'To go on: turtlelab hint'"),
    ],
)
def test_a_faulty_translation_fails_the_check_and_is_not_compiled(finished, old, new, fault):
    finished.edit(finished.po(), old, new)
    finished.update()
    (found,) = finished.faults()
    assert found.startswith("fr: ")
    assert found.endswith(fault)
    english = fault.split("'")[1]
    assert finished.speaker("fr").gettext(english) == english


def test_a_translation_that_was_not_compiled_is_stale(finished):
    finished.edit(finished.po(), "ț Think.", "Pensez.")
    assert finished.faults() == ["fr: stale: turtlelab.mo"]
    finished.update()
    assert finished.speaker("fr").gettext("Think.") == "Pensez."


def test_a_reworded_message_keeps_its_translation_as_fuzzy(finished):
    finished.edit("turtlelab/words.py", "drew it.", "drew this.")
    assert finished.faults()[:2] == [
        "es: missing: 'Line {line} drew this.'",
        "es: obsolete: 'Line {line} drew it.'",
    ]
    finished.update()
    assert finished.faults() == [
        f"{x}: fuzzy: 'Line {{line}} drew this.'" for x in ("es", "fr", "ro")
    ]
    assert "ț Line {line} drew it." in finished.po().read_text("utf-8")


def test_a_catalogue_saved_on_windows_is_the_same(finished):
    finished.po().write_bytes(b"\xef\xbb\xbf" + finished.po().read_bytes().replace(b"\n", b"\r\n"))
    assert finished.faults() == []


def test_a_broken_catalogue_is_named_and_not_overwritten(finished):
    finished.edit(finished.po(), 'msgstr "ț Think."', "Pensez.")
    with pytest.raises(SystemExit, match="turtlelab.po cannot be read"):
        finished.update()
    assert "Pensez." in finished.po().read_text("utf-8")


def test_a_sentence_that_is_filled_in_first_is_reported(finished):
    finished.edit("turtlelab/words.py", 'names["key"]', 'f"Hello {name}"')
    (found,) = finished.faults()
    assert found.startswith("turtlelab/words.py, line 2")
