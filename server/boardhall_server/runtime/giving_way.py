"""Keeps a process of low priority from holding up others on a core that it shares with them.

However nice a process is, Linux gives it a turn now and then, and that lasts until the kernel's
next tick: 4 ms on most machines. A process that gives way takes shorter turns, and a
somewhat smaller share.

A new worker imports this first, so it must import nothing heavy.
"""

import os
import signal
import sys

_TURN_SECONDS = 0.0003
_is_giving_way = False


def has_one_core() -> bool:
    return sys.platform == "linux" and len(os.sched_getaffinity(0)) == 1


def begin_giving_way() -> None:
    """Call it from the main thread. With several cores it does nothing."""
    global _is_giving_way
    if has_one_core():
        _is_giving_way = True
        signal.signal(signal.SIGALRM, _end_turn)
        signal.setitimer(signal.ITIMER_REAL, _TURN_SECONDS)


def stop_giving_way() -> None:
    """Call it before a long wait, which the timer would keep interrupting."""
    global _is_giving_way
    _is_giving_way = False
    signal.setitimer(signal.ITIMER_REAL, 0)


def _end_turn(_signal: int, _frame: object) -> None:
    if _is_giving_way:
        os.sched_yield()
        # A timer that repeats would ring while others run, and end each turn as it begins.
        signal.setitimer(signal.ITIMER_REAL, _TURN_SECONDS)
