"""Make calls in one file, in a child process that is replaced whenever it is lost."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from typing import Any

from turtlelab.drawing.packed import clean_text
from turtlelab.errors import CannotStart
from turtlelab.run.connection import ChildLost, Connection
from turtlelab.run.data import (
    IMPORT_SECONDS,
    LIMIT_KINDS,
    MOST_FILES,
    Call,
    Confinement,
    Limits,
    Outcome,
    Place,
    Problem,
)
from turtlelab.run.launch import Launcher
from turtlelab.run.wire import (
    NONSENSE,
    call_to_data,
    outcome_from_data,
    place_from_data,
    problem_from_data,
)

# The child interrupts itself at its limit. This much later, we take it to be stuck in C code.
GRACE_SECONDS = 1.5
STARTING_SECONDS = 20.0
MOST_RESTARTS = 5
MOST_MESSAGES = 20_000


class Runner:
    """Calls run in an empty scratch folder, and cannot open `forbidden` files or folders.

    With `ask`, they run in the file's own folder instead, as the user's own program:
    `ask(printed)` then shows what was printed so far and returns the next line of input.
    """

    def __init__(
        self,
        launcher: Launcher,
        path: str,
        *,
        graded: Sequence[str] = (),
        limits: Limits = Limits(),  # noqa: B008  (it is immutable)
        forbidden: Sequence[str] = (),
        confinement: Confinement | None = None,
        ask: Callable[[str], str] | None = None,
    ) -> None:
        self._launcher, self._limits, self._ask = launcher, limits, ask
        path = os.path.abspath(path)
        inside = os.path.join(os.path.realpath(path), "")
        places = map(os.path.realpath, forbidden)
        self._setup: dict[str, Any] = {
            "path": path,
            "graded": list(graded),
            "limits": limits,
            "forbidden": [p for p in places if not inside.startswith(os.path.join(p, ""))],
            "confinement": confinement,
            "scratch": None,
        }
        self._required = confinement.protections if confinement else ()
        self._protections: tuple[str, ...] = ()
        self._connection: Connection | None = None
        # Kept for each set of input files: a top-level `open` may work with one and not another.
        self._dropped: dict[object, dict[str, Problem]] = {}
        self._loading: list[tuple[str, Place, float]] = []  # the statements now running
        self._restarts = 0
        self._begun: Call | None = None

    def __enter__(self) -> Runner:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self._begun = None
        if self._connection:
            self._connection.child.end()
            self._connection = None
        if self._setup["scratch"]:
            shutil.rmtree(self._setup["scratch"], ignore_errors=True)
            self._setup["scratch"] = None

    def protections(self) -> tuple[str, ...]:
        """Return those that the child took on, as it told us before any student's code ran."""
        if not self._connection:
            self._connect()
        return self._protections

    def begin(self, call: Call) -> None:
        """Set the child to work on `call`, whose outcome `run` then collects."""
        self._send(call, self._dropped_for(call))

    def run(self, call: Call) -> Outcome:
        dropped = self._dropped_for(call)
        while True:
            outcome = self._attempt(call, dropped)
            if not self._loading or not outcome.problem or self._restarts >= MOST_RESTARTS:
                return outcome._replace(dropped=tuple(dropped.values()))
            # A top-level statement took the child with it: start again without that statement.
            key, place = self._loading[-1][:2]
            dropped[key] = outcome.problem._replace(place=outcome.problem.place or place)
            self._restarts += 1
            self.close()

    def _dropped_for(self, call: Call) -> dict[str, Problem]:
        if call.files not in self._dropped:
            known = (item for each in self._dropped.values() for item in each.items())
            self._dropped[call.files] = {k: p for k, p in known if p.kind != "exception"}
        dropped = self._dropped[call.files]
        # What fails because we cut a function short says nothing about the file itself.
        return dict(dropped) if call.target or call.source else dropped

    def _send(self, call: Call, dropped: dict[str, Problem]) -> None:
        if self._begun is not None:
            self.close()  # it is busy with a call that nobody wants any more
        connection = self._connection or self._connect()
        connection.send({"call": call_to_data(call), "dropped": dropped})
        self._begun = call

    def _attempt(self, call: Call, dropped: dict[str, Problem]) -> Outcome:
        if self._begun is not call:
            self._send(call, dropped)
        connection, self._begun, self._loading = self._connection, None, []
        assert connection
        try:
            message, packed = self._await_outcome(connection, call)
            self._inspect_scratch()
            outcome = outcome_from_data(message["outcome"], packed)
            for key, data in message["dropped"].items():
                dropped[key] = problem_from_data(data)
            spoilt = message["last"] or (outcome.problem and outcome.problem.kind in LIMIT_KINDS)
        except (ChildLost, *NONSENSE) as error:
            kind = error.kind if isinstance(error, ChildLost) else "died"
            seconds = self._loading[-1][2] if self._loading else call.seconds(self._limits)
            amount = self._limits.output if kind == "output" else seconds
            outcome, spoilt = Outcome(problem=Problem(kind, amount=amount)), True
        if spoilt:
            self.close()
        return outcome

    def _await_outcome(self, connection: Connection, call: Call) -> tuple[dict[str, Any], bytes]:
        """Follow the child's progress. It cannot earn time by talking: the messages are counted."""
        patience = 3 * IMPORT_SECONDS + 2 * call.seconds(self._limits) * (1 + len(call.before))
        connection.allow(patience)
        messages = 0
        while messages < MOST_MESSAGES:
            seconds = self._loading[-1][2] if self._loading else call.seconds(self._limits)
            message, packed = connection.receive(seconds + GRACE_SECONDS)
            if "outcome" in message:
                return message, packed
            if "read" in message and self._ask:
                connection.send(self._ask(clean_text(message["read"])))
                continue
            messages += 1
            if "begin" in message:
                key, place, seconds = message["begin"]
                seconds = min(IMPORT_SECONDS, float(seconds))
                self._loading.append((clean_text(key), place_from_data(place), seconds))
            elif "end" in message:
                self._loading.pop()
        raise ChildLost("died")

    def _inspect_scratch(self) -> None:
        """The system can limit the size of one file, but not how many there are."""
        if not self._setup["scratch"]:
            return
        sizes = []
        with contextlib.suppress(OSError), os.scandir(self._setup["scratch"]) as entries:
            for entry in itertools.islice(entries, MOST_FILES + 1):
                with contextlib.suppress(OSError):
                    sizes.append(entry.stat(follow_symlinks=False).st_size)
        if len(sizes) > MOST_FILES or sum(sizes) > self._limits.output:
            raise ChildLost("output")

    def _connect(self) -> Connection:
        try:
            if not self._ask:
                self._setup["scratch"] = os.path.realpath(tempfile.mkdtemp(prefix="turtlelab-"))
            connection = self._connection = Connection(
                self._launcher.start(), self._inspect_scratch
            )
            connection.allow(STARTING_SECONDS)
            connection.send(self._setup)
            self._protections = tuple(connection.receive(STARTING_SECONDS)[0]["ready"])
            if not set(self._protections).issuperset(self._required):
                raise ChildLost("died")
        except (ChildLost, OSError, ValueError) as error:
            self.close()
            raise CannotStart from error
        return connection
