"""Courses written the way that docs/authors.md tells an author to."""

import re

from helpers import ROOT

from turtlelab.course.manifest import load_course

MANUAL = (ROOT / "docs" / "authors.md").read_text("utf-8")


def from_manual(path):
    """Return the code block that follows the file's name in the manual."""
    return re.search(rf"`{re.escape(path)}`:\n\n```\w+\n(.*?)```", MANUAL, re.DOTALL)[1]


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def manual_course(folder):
    names = [
        f"{part}/{name}.py" for part in ("exercises", "solutions") for name in ("htree", "star")
    ]
    tables = re.findall(r"```toml\n(\[exercise\..*?)```", MANUAL, re.DOTALL)
    manifest = "\n".join(["version = 1", *tables])
    return write_files(
        folder, {n: from_manual(n) for n in names} | {"exercises/course.toml": manifest}
    )


def one_exercise(folder, table, solution, stub="def f(*args):\n    pass\n", name="one"):
    files = {
        "exercises/course.toml": f"version = 1\n[exercise.{name}]\n{table}\n",
        f"exercises/{name}.py": stub,
        f"solutions/{name}.py": solution,
    }
    return load_course(str(write_files(folder, files)))
