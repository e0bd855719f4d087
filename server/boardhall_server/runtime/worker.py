"""One worker process, as the replica sees it: how it starts, is given work, and ends.

`ProcessPoolExecutor` would not do. If its process dies in the middle of a large message, it waits
for ever, and so does Python's exit.
"""

import asyncio
import contextlib
import os
import pickle
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

from boardhall_server.runtime.giving_way import has_one_core
from boardhall_server.runtime.inside_worker import LENGTH_BYTES, Done

# A tenth, at most, of a core that moves keep busy. At the lowest priority, bots would hardly move.
_NICENESS = 10
_PROGRAM = """\
from boardhall_server.runtime.giving_way import begin_giving_way; begin_giving_way()
from boardhall_server.runtime.inside_worker import main; main()"""


class WorkerDiedError(Exception):
    """The process ended before it had answered."""


class Worker:
    """A process of low priority, which does one piece of work at a time."""

    def __init__(
        self,
        process: subprocess.Popen[bytes],
        answers: asyncio.StreamReader,
        requests: asyncio.StreamWriter,
    ) -> None:
        self._process = process
        self._answers = answers
        self._requests = requests

    @classmethod
    async def start(cls, *, for_reads: bool) -> "Worker":
        ours, theirs = socket.socketpair()
        with theirs, contextlib.ExitStack() as unless_started:
            answers, requests = await asyncio.open_connection(sock=ours)
            unless_started.callback(requests.close)
            process = _spawn(theirs.fileno())
            unless_started.pop_all()
        _lower_priority(process.pid, for_reads=for_reads)
        return cls(process, answers, requests)

    async def run(
        self, function: Callable[..., object], arguments: tuple[Any, ...], most_seconds: float
    ) -> Done:
        if self._requests.is_closing():
            raise WorkerDiedError
        self._requests.write(pickle.dumps((function, arguments, most_seconds)))
        try:
            length = int.from_bytes(await self._answers.readexactly(LENGTH_BYTES))
            answer = await self._answers.readexactly(length)
        except (ConnectionError, EOFError):
            raise WorkerDiedError from None
        done: Done = pickle.loads(answer)
        return done

    def kill(self) -> None:
        self._process.kill()
        self._requests.transport.abort()
        # On a busy core, a process of low priority can take long even to die.
        threading.Thread(target=self._process.communicate, daemon=True).start()


def _spawn(socket_number: int) -> subprocess.Popen[bytes]:
    """Not through the event loop, which would fork, and copying a large process stalls moves."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _PROGRAM, str(socket_number)],
        stdin=subprocess.PIPE,
        pass_fds=[socket_number],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )


def _lower_priority(pid: int, *, for_reads: bool) -> None:
    """The worker cannot see to this itself, because Python's own start would come first."""
    os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)
    # With one core, reads get only the time that moves and bots leave over.
    if for_reads and has_one_core():
        with contextlib.suppress(OSError):  # a sandbox may not allow it
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
