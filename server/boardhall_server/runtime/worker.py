"""One worker process: how it starts, runs a piece of work within a limit, and ends."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.context import SpawnContext
from time import process_time
from typing import Any, NamedTuple

from boardhall_engines import RulesError
from boardhall_server.errors import ApiError
from boardhall_server.runtime.giving_way import begin_giving_way, has_one_core, stop_giving_way

# A tenth of a core that moves keep busy. At the lowest priority, bots would hardly move at all.
_NICENESS = 10


class Done(NamedTuple):
    """What a piece of work gave, and the CPU time that it took."""

    result: Any
    error: Exception | None
    seconds: float


class Worker:
    """A process of low priority, which does one piece of work at a time."""

    def __init__(self, *, for_reads: bool) -> None:
        # A forked child would inherit gRPC's threads in the middle of their work.
        self._executor = ProcessPoolExecutor(1, SpawnContext(), begin_giving_way)
        self._executor.submit(_become_worker)  # the process starts with its first piece of work
        [self._process] = self._executor._processes.values()
        _lower_priority(self._process.pid or 0, for_reads=for_reads)

    async def run(
        self, function: Callable[..., object], arguments: tuple[Any, ...], most_seconds: float
    ) -> Done:
        """Raises `BrokenExecutor` if the process has died."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._executor, _work, function, arguments, most_seconds)

    def kill(self, *, wait: bool = False) -> None:
        """Give `wait` before Python exits, which can fail beside a pool that is still closing."""
        self._process.kill()
        self._executor.shutdown(wait)


def _lower_priority(pid: int, *, for_reads: bool) -> None:
    """The worker cannot see to this itself, because its imports would come first."""
    os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)
    # With one core, reads get only the time that moves and bots leave over.
    if for_reads and has_one_core():
        with contextlib.suppress(OSError):  # a sandbox may not allow it
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


class _OutOfTime(BaseException):
    """Not an `Exception`, so that the code that is interrupted cannot catch it by accident."""


def _work(function: Callable[..., object], arguments: tuple[Any, ...], seconds: float) -> Done:
    began, result = process_time(), None
    error: Exception | None = None
    begin_giving_way()
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            result = function(*arguments)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except _OutOfTime:
        error = ApiError("TOO_LARGE", f"the work takes more than {seconds:g} s; split it")
    except (ApiError, RulesError) as refusal:
        error = refusal
    finally:
        stop_giving_way()
    return Done(result, error, process_time() - began)


def _interrupt(_signal: int, _frame: object) -> None:
    raise _OutOfTime


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPROF, _interrupt)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
