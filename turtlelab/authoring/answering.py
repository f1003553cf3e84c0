"""Standard input for a program that asks questions, guessed from their wording."""

from __future__ import annotations

import re
from collections.abc import Iterator

from turtlelab.judge.matching import ended_well
from turtlelab.run.data import Call, Limits, Outcome
from turtlelab.run.launch import Launcher
from turtlelab.run.runner import Runner

MOST_ANSWERS = 12
# The first pattern that a question matches gives its answer.
_GUESSES = {
    r"\b[yso]\w*/n|again|another|continue": "n",
    r"\b(press|hit)\b|\bto (quit|exit|close|end)\b": "",
    r"level|depth|deep|order|iterat|generat|degree of|nive|profond|profund|ordre|orden|adânc": "3",
    r"colou?r|couleur|culoare": "red",
    r"angle|degrees|ángulo|unghi": "30",
    r"factor|ratio|shrink|scale": "0.5",
    r"many|number|count|sides|combien|nombre d|cuánt|număr": "5",
    r"small|minim|thick|pen": "5",
    r"size|length|long|side|radius|rayon|radio|height|width|taille|tama|lado|côté|lung": "120",
    r"name|word|text": "Ada",
}
_FALLBACKS = ("3", "100", "1", "red", "3 100", "100 3", "y", "a")


def guessed_inputs(launcher: Launcher, path: str, limits: Limits) -> Iterator[str]:
    """Yield inputs to try, likeliest first; "" if the program asks nothing.

    The program runs in its own folder, so `path` must be a copy.
    """
    tries = [(by_wording, each) for each in _FALLBACKS for by_wording in (True, False)]
    seen = set()
    for by_wording, fallback in tries:
        text = _interview(launcher, path, limits, by_wording, fallback)
        if text not in seen:
            seen.add(text)
            yield text
        if not text:
            return


def _interview(
    launcher: Launcher, path: str, limits: Limits, by_wording: bool, fallback: str
) -> str:
    answers: list[str] = []

    def ask(printed: str) -> str:
        if len(answers) >= MOST_ANSWERS:
            return ""
        answers.append(_guess(printed if by_wording else "", fallback) + "\n")
        return answers[-1]

    with Runner(launcher, path, limits=limits, ask=ask) as runner:
        runner.run(Call())
    return "".join(answers)


def _guess(printed: str, fallback: str) -> str:
    question = printed.strip().rpartition("\n")[2].lower()
    return next(
        (answer for words, answer in _GUESSES.items() if re.search(words, question)), fallback
    )


def without_spare_answers(runner: Runner, call: Call, outcome: Outcome) -> Call:
    """Drop the answers to such last questions as "press Enter", which a student need not ask."""
    while call.stdin and not outcome.drawing.is_empty:
        shorter = call._replace(stdin="".join(call.stdin.splitlines(keepends=True)[:-1]))
        other = runner.run(shorter)
        if not ended_well(shorter, other) or other.drawing != outcome.drawing:
            break
        call = shorter
    return call


def other_inputs(call: Call) -> Iterator[Call]:
    """Yield the call with one number changed, so that a fixed drawing does not pass."""
    for number in re.finditer(r"(?<![\d.])\d+(?![\d.])", call.stdin):
        value = int(number[0])
        for other in (value - 2, value - 1, value + 2) if value < 10 else (value * 3 // 4,):
            if other > 0 and other != value:
                text = f"{call.stdin[: number.start()]}{other}{call.stdin[number.end() :]}"
                yield call._replace(stdin=text)
