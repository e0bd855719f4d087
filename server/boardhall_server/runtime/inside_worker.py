"""What a worker process runs: it does each piece of work that it is sent, within a time limit."""

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from time import process_time
from typing import Any, NamedTuple

from boardhall_server.runtime.giving_way import begin_giving_way, stop_giving_way

LENGTH_BYTES = 8
"""Each answer begins with its length."""


class OutOfTime(BaseException):
    """Not an `Exception`, so that the code that is interrupted cannot catch it by accident."""


class Done(NamedTuple):
    """What a piece of work gave, and the CPU time that it took."""

    result: Any
    error: BaseException | None
    trace: str
    """The error's traceback, which pickling drops."""
    seconds: float


def main() -> None:
    """The program's argument is the number of its socket to the replica."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPROF, _interrupt)
    threading.Thread(target=_exit_with_replica, daemon=True).start()
    number = int(sys.argv[1])
    try:
        with open(number, "rb") as requests, open(number, "wb", closefd=False) as answers:
            while requests.peek():
                begin_giving_way()
                answer = pickle.dumps(_work(*pickle.load(requests)))
                answers.writelines([len(answer).to_bytes(LENGTH_BYTES), answer])
                answers.flush()
                del answer
                stop_giving_way()
    except (ConnectionError, EOFError):
        pass  # the replica has gone
    os._exit(0)


def _work(function: Callable[..., object], arguments: tuple[Any, ...], seconds: float) -> Done:
    began = process_time()
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            result = function(*arguments)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (Exception, OutOfTime) as error:
        trace = traceback.format_exc()
        return Done(None, error.with_traceback(None), trace, process_time() - began)
    return Done(result, None, "", process_time() - began)


def _interrupt(_signal: int, _frame: object) -> None:
    raise OutOfTime


def _exit_with_replica() -> None:
    """The replica holds our standard input open, and never writes to it."""
    os.read(0, 1)
    os._exit(0)
