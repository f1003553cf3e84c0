"""Recursion that does not stop: its first calls, and the one that gets no nearer to the end."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from turtlelab.judge.diagnoses.code import conditions, names_in
from turtlelab.judge.diagnoses.scene import Scene
from turtlelab.judge.diagnoses.wording import traced_text
from turtlelab.judge.result import Diagnosis
from turtlelab.language import _
from turtlelab.run.data import Place, Problem, Trace, TracedCall

CALLS_SHOWN = 4
CALLS_READ = 24
EARLY = 8  # calls; later ones may only look alike, since their numbers are rounded
FRAMES = 90  # ours included
Finding = tuple[str, str, TracedCall | None]  # a fact, a question, and the call at fault


def from_the_stack(problem: Problem, call: str) -> Diagnosis:
    """Name the function, and its recursive line if the stack shows only one."""
    # The last frame is only where the stack happened to run out.
    places = Counter(problem.stack[len(problem.stack) // 2 : -1])
    repeated = [place for place, count in places.most_common() if count > 1]
    if not repeated:
        reason = _("{call} made calls within calls until Python stopped it.").format(call=call)
        return Diagnosis("endless_recursion", reason, (), _("Does every call come to an end?"))
    reason = _("{call} never reached a base case: {function} was called again and again.")
    return Diagnosis(
        "endless_recursion",
        reason.format(call=call, function=repeated[0].function),
        question=_("Is there a base case, and does each call get nearer to it without passing it?"),
        place=repeated[0] if len(repeated) == 1 else None,
    )


def with_first_calls(scene: Scene, plain: Diagnosis) -> Diagnosis:
    """Add the calls that never returned, and what is wrong with their arguments."""
    trace, code = (
        scene.bench.run(scene.call._replace(watch="trace", deepest=FRAMES)).trace,
        scene.code,
    )
    unfinished = [call for call in trace.calls if call.returned is None] if trace else []
    if trace is None or len(unfinished) < 2 * EARLY:
        return plain
    function = Counter(call.function for call in unfinished).most_common(1)[0][0]
    chain = [call for call in unfinished if call.function == function][:CALLS_READ]
    definition = code.function(function) if chain[0].file == code.file else None
    tested = (
        {name for test in conditions(definition) for name in names_in(test)} if definition else None
    )
    listing = [f"  {traced_text(call)}" for call in chain[:CALLS_SHOWN]]
    details = (_("The first calls, each inside the one before:"), *listing, "  ...")
    finding = (
        _no_condition(function, tested)
        or _stands_still(chain, tested or set())
        or _passes_zero(chain, tested or set())
        or _goes_round(chain)
        or _grows(chain, tested or set())
    )
    if finding is None:
        return plain._replace(details=details)
    fact, question, culprit = finding
    place = _call_site(trace, culprit) if culprit else plain.place
    return plain._replace(details=(*details, fact), question=question, place=place)


def _no_condition(function: str, tested: set[str] | None) -> Finding | None:
    if tested != set():
        return None
    fact = _("{function} has no if that could stop it.").format(function=function)
    return fact, _("Which is the smallest case, the one that needs no further call?"), None


def _stands_still(chain: list[TracedCall], tested: set[str]) -> Finding | None:
    names = [name for name, _shown in chain[0].arguments if name in tested]
    watched = [[shown for name, shown in call.arguments if name in tested] for call in chain]
    for index, (outer, inner) in enumerate(pairwise(watched[:EARLY])):
        if names and all(later == outer for later in (inner, *watched[index:])):
            fact = _("From one call to the next, nothing changes in: {names}.")
            question = _("What should get smaller in each call, so that the base case is reached?")
            return fact.format(names=", ".join(names)), question, chain[index + 1]
    return None


def _passes_zero(chain: list[TracedCall], tested: set[str]) -> Finding | None:
    for name, values in _numbers(chain, tested).items():
        below = next((index for index, value in enumerate(values) if value < 0), 0)
        if below and all(a > b for a, b in pairwise(values[below - 1 :])):
            fact = _("{name} goes from {before:g} to {after:g}, and keeps falling.")
            fact = fact.format(name=name, before=values[below - 1], after=values[below])
            if values[below - 1]:
                question = _("Does this call jump over the value that your base case waits for?")
            else:
                question = _("What should happen when {name} is 0? Does the function stop there?")
            return fact, question.format(name=name), chain[below]
    return None


def _goes_round(chain: list[TracedCall]) -> Finding | None:
    seen = [call.arguments for call in chain]
    again = next(
        (call for at, call in enumerate(chain[:EARLY]) if call.arguments in seen[:at]), None
    )
    if again is None:
        return None
    fact = _("{call} leads to the very same call again.").format(call=traced_text(again))
    return fact, _("What keeps a call from starting work that is already under way?"), None


def _grows(chain: list[TracedCall], tested: set[str]) -> Finding | None:
    for name, values in _numbers(chain, tested).items():
        if values[-1] > values[0] >= 0 and values[-1] >= max(values[:-2]):
            culprit = next(chain[at + 1] for at, (a, b) in enumerate(pairwise(values)) if b > a)
            fact = _("{name} grows as the calls go on.").format(name=name)
            return fact, _("Does that bring it nearer to your base case?"), culprit
    return None


def _numbers(chain: list[TracedCall], tested: set[str]) -> dict[str, list[float]]:
    """Return the values, call by call, of each numeric parameter that a condition looks at."""
    columns = {}
    for name in (name for name, _shown in chain[0].arguments if name in tested):
        try:
            columns[name] = [float(dict(call.arguments)[name]) for call in chain]
        except (ValueError, KeyError):
            continue
    return columns


def _call_site(trace: Trace, call: TracedCall) -> Place:
    caller = trace.calls[call.parent]
    text = trace.sources[caller.file].split("\n")[call.called_from - 1]
    return Place(caller.file, call.called_from, caller.function, text)
