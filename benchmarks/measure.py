"""Timing shared by the benchmarks. Each prints ratios from one run, so machines compare."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence


def best_times(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Return each job's shortest time. Jobs take turns, so that noise falls on all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            started = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def command(arguments: Sequence[str], folder: str, *, status: int = 0) -> Callable[[], None]:
    """Return a job that runs `python ARGUMENTS` in `folder` and insists on its exit status."""
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def job() -> None:
        done = subprocess.run(
            [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True
        )
        if done.returncode != status:
            sys.exit(f"{arguments} exited with {done.returncode}:\n{done.stdout + done.stderr!r}")

    return job


def empty_pytest_run() -> None:
    """The baseline: pytest in an empty folder, with plugin autoload off."""
    with tempfile.TemporaryDirectory() as folder:
        command(["-m", "pytest", "-q"], folder, status=5)()


def report(measure: str, ratio: float, *, at_most: float = 0, at_least: float = 0) -> None:
    target = f"at most {at_most:g}" if at_most else f"at least {at_least:g}"
    met = ratio <= at_most if at_most else ratio >= at_least
    print(f"{measure:<68} {ratio:8.2f}  ({target}: {'met' if met else 'MISSED'})")
