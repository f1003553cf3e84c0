"""A clean process that forks one child per request: Python then starts only once.

It has never held a solution, an expected result or another student's code, so neither has a child.
"""

from __future__ import annotations

import contextlib
import gc
import os
import random  # noqa: F401  (every child seeds it)
import signal
import socket
from typing import NoReturn

from turtlelab.run.child import serve

START = b"start"


def main() -> NoReturn:
    """Answer `START` and a socket with a child's pid; end the child whose pid comes back."""
    control = socket.socket(fileno=0)
    children: set[int] = set()
    gc.freeze()  # or each child's collector would touch, and so copy, all that we share
    try:
        while True:
            request, ends = socket.recv_fds(control, 64, 1)[:2]
            if request == START:
                pid = _fork(control, ends[0])
                children.add(pid)
                control.send(b"%d" % pid)
            elif request:
                children.discard(int(request))
                _end(int(request))
                control.send(request)
            else:
                break
    finally:
        for pid in children:
            _end(pid)
        os._exit(0)


def _fork(control: socket.socket, end: int) -> int:
    pid = os.fork()
    if pid:
        os.close(end)
        return pid
    try:
        os.setsid()
        control.detach()
        os.dup2(end, 0)
        os.dup2(end, 1)
        os.close(end)
        serve.main()
    finally:
        os._exit(1)


def _end(pid: int) -> None:
    for kill in (os.killpg, os.kill):  # it may not have its own group yet
        with contextlib.suppress(OSError):
            kill(pid, signal.SIGKILL)
    os.waitpid(pid, 0)
