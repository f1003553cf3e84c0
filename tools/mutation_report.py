"""Check every mutant of every built-in solution, and count the diagnoses.

    python tools/mutation_report.py [--messages] [NAME ...]

A mutant that passes is run again by `plain_turtle`, deeper than any case and with other numbers.
If it then behaves unlike the solution, the exercise lacks a case, and the exit status is 1.
"""

from __future__ import annotations

import argparse
import functools
import itertools
import os
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from plain_turtle import behaviour

from turtlelab.course.manifest import load_course
from turtlelab.course.model import Case, Exercise
from turtlelab.course.mutants import mutants
from turtlelab.judge.checker import Checker
from turtlelab.run.data import HOME


def bombs(rows: int, columns: int, count: int) -> list[tuple[int, int]]:
    cells = list(itertools.product(range(rows), range(columns)))
    return random.Random(rows * columns).sample(cells, count)


def board(rows: int, columns: int) -> list[list[int]]:
    mines = bombs(rows, columns, rows * columns // 12)

    def cell(row: int, column: int) -> int:
        near = sum(max(abs(row - r), abs(column - c)) == 1 for r, c in mines)
        return -1 if (row, column) in mines else near

    return [[cell(row, column) for column in range(columns)] for row in range(rows)]


SHRINKING = ["5, 0.5, 9", "64, 0.5, 64", "64, 0.5, 8", "77.7, 0.63, 0.4", "310, 0.97, 2"]
SPIRALS = [numbers.replace(",", ", 47.5,", 1) for numbers in SHRINKING]
SIZES = list(itertools.product((1, 4, 9, 17), (2, 7, 19)))
# The arguments with which each graded function is called; for `main`, the text of its input file.
DEEPER = {
    "spiral": [f"t, {numbers}" for numbers in SPIRALS],
    "spiral_back": [f"t, {numbers}" for numbers in SPIRALS],
    "nested_squares": [f"t, {numbers}" for numbers in SHRINKING],
    "branch": [f"t, {n}, -17.5{length}" for n in (0, 1, 3, 9) for length in ("", ", 21.3")],
    "tree": [f"t, 91.5, {n}{more}" for n in (0, 1, 3, 10) for more in ("", ", 71.5, 0.58")],
    "koch": [f"t, 491.7, {n}" for n in (0, 1, 2, 6)],
    "snowflake": [f"t, 491.7, {n}" for n in (0, 1, 2, 6)],
    "triangle": [f"t, 391.7, {n}" for n in (0, 1, 2, 7)],
    "boxes": ["t, 5, 0.4, 9", "t, 64, 0.25, 4", "t, 390, 0.42, 1, 5, -9.5, 'blue'"],
    "carpet": ["t, 81, 0", "t, 130.5, 2", "t, 430.5, 5, 7.5, -11"],
    "dragon": [f"t, 7.3, {n}" for n in (0, 1, 3, 12)],
    "nogard": [f"t, 7.3, {n}" for n in (0, 1, 3, 12)],
    "hilbert": [f"t, 7.3, {n}{turn}" for n in (0, 1, 3, 6) for turn in ("", ", -90")],
    "sierpinski": [str(n) for n in range(7)],
    "main": ["1", "4\n", "5\n", "6\n", "0\n", "7\n", "8\n", "-1\n", "abc\n"],
    "genere_grille": [str(bombs(n, n, n)) for n in range(16)],
    "incremente_voisins": [f"{board(7, 7)}, {r}, {c}" for r in range(7) for c in range(7)],
    "reveal": [f"{board(h, w)}, {r}, {c}" for h, w in SIZES for r, c in bombs(h, w, 2)],
}


def first_difference(exercise: Exercise, solution: str, mutant: str) -> str | None:
    """Return a call in which the mutant departs from the solution, in something that counts."""
    for function in exercise.functions:
        cases = [case for case in exercise.cases if case.call.function == function]
        for arguments in DEEPER[function]:
            if counted(cases, mutant, arguments) != counted(cases, solution, arguments):
                return f"{function}({arguments[:60]})"
    return None


def counted(cases: list[Case], source: str, arguments: str) -> dict[str, Any]:
    call, rules = cases[0].call, cases[0].rules
    away = any(case.call.start != HOME for case in cases)
    seen = seen_in(source, call.function, arguments, call.files[0][0] if call.files else "", away)
    counts = {
        "lines": rules.lines,
        "fills": rules.fills,
        "end": rules.end,
        "value": rules.value,
        "arguments": rules.arguments,
        "printed": False,  # only the sentences that the task demands
    }
    said = [sentence in seen.get("printed", "") for case in cases for sentence in case.says]
    return {key: value for key, value in seen.items() if counts.get(key, True)} | {"said": said}


@functools.lru_cache(maxsize=200)
def seen_in(source: str, function: str, arguments: str, file: str, away: bool) -> dict[str, Any]:
    if file:
        return behaviour(source, f"{function}()", {file: arguments}, away=away)
    return behaviour(source, f"{function}({arguments})", {}, away=away)


def try_mutants(checker: Checker, exercise: Exercise, *, messages: bool) -> Counter[str]:
    """Count the mutants by diagnosis; one that passes is "same" or a "survivor"."""
    solution = Path(exercise.solution).read_text("utf-8")
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, exercise.file_name)
        for mutant in mutants(solution):
            path.write_text(mutant.source, "utf-8")
            diagnosis = checker.check(str(path), exercise).diagnosis
            title = f"{exercise.name}:{mutant.line} {mutant.description}"
            if diagnosis is None:
                call = first_difference(exercise, solution, mutant.source)
                counts["survivor" if call else "same"] += 1
                if call:
                    print(f"SURVIVES {title}, but differs in {call}", flush=True)
                continue
            counts[diagnosis.code] += 1
            if messages:
                line = diagnosis.place.line if diagnosis.place else None
                print(f"## {title} => {diagnosis.code}, line {line}\n{diagnosis.message}")
    return counts


def summary(name: str, counts: Counter[str]) -> str:
    failed = counts.total() - counts["same"] - counts["survivor"]
    share = 1 - counts["different"] / max(failed, 1)
    return (
        f"{name:12} {counts.total():5} mutants {counts['same']:4} the same "
        f"{counts['survivor']:3} survive {failed:5} fail, {share:6.1%} with a specific diagnosis"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--messages", action="store_true", help="print every diagnosis")
    options = parser.parse_args()
    os.environ["TURTLELAB_STRICT"] = "1"
    total: Counter[str] = Counter()
    with Checker() as checker:
        for name, exercise in load_course().only(options.names).exercises.items():
            total += (counts := try_mutants(checker, exercise, messages=options.messages))
            print(summary(name, counts), flush=True)
    print(summary("all", total))
    print(", ".join(f"{code} {count}" for code, count in total.most_common()))
    return 1 if total["survivor"] else 0


if __name__ == "__main__":
    sys.exit(main())
