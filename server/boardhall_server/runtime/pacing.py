"""Shares the event loop, so that no amount of other work keeps a move waiting.

A paced call runs in steps. A step is the code between two waits, and a long loop ends one with
`await pause()`. Each pass of the event loop runs only a few steps, of each caller in rotation.
"""

import asyncio
import types
from collections import deque
from collections.abc import Coroutine, Generator, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter, thread_time
from typing import Any, NamedTuple, TypeVar

from boardhall_server.runtime.fair_queue import FairQueue

Result = TypeVar("Result")

_STEP_SECONDS = 0.0001
_SHORTEST_STEP_SECONDS = 0.00005
_LONGEST_SLICE_SECONDS = 0.02
_SHORTEST_TIMER_SECONDS = 0.001
# While moves are under way, they get this many times as much of the loop as paced work does.
_MOVES_WEIGHT = 3
# A move that arrives during a slice is read after it, and its task begins in a later pass.
_PASSES_FOR_A_MOVE_TO_BEGIN = 2
# One long pass adds no more than this to the delay. The process may only have been frozen.
_LONGEST_PASS_SECONDS = 0.25
# Up to this much CPU time, a call that has begun goes before its owner's other calls. In rotation
# they would all end at the same moment, and what they set off would hold up moves.
_SHORT_CALL_SECONDS = 0.003


class Meter:
    """The CPU time that one call has used, and who it is counted against."""

    __slots__ = ("locks", "loop_seconds", "owner", "pacer", "worker_seconds")

    def __init__(self, owner: str) -> None:
        self.owner = owner
        self.loop_seconds = 0.0
        self.worker_seconds = 0.0
        self.locks = 0
        """See `count_locks`."""
        self.pacer: Pacer | None = None
        """The one that runs the call, once it has begun."""


current_meter: ContextVar[Meter | None] = ContextVar("current_meter", default=None)
"""The meter of the paced call that is running, if any."""


@contextmanager
def counted_on(meter: Meter | None) -> Iterator[None]:
    """What is asked for or started in here is counted on this meter, or on none."""
    token = current_meter.set(meter)
    try:
        yield
    finally:
        current_meter.reset(token)


def count_locks(change: int) -> None:
    """Add 1 before waiting for a lock that a move may need, and -1 after releasing it.

    In between, a paced call waits for a grant only where it pauses. Otherwise the move would wait
    for all that the call's owner has asked for.
    """
    if (meter := current_meter.get()) is not None:
        meter.locks += change


@types.coroutine
def pause() -> Generator[None, None, None]:
    """Let other work run. In a paced call this is nearly free, so call it for each row."""
    yield


async def together(works: Iterable[Coroutine[Any, Any, Result]]) -> list[Result]:
    """Like `asyncio.gather`, but the parts of a paced call are paced, and charged to its caller."""
    meter = current_meter.get()
    if meter is None or meter.pacer is None:
        return await asyncio.gather(*works)
    pacer = meter.pacer

    async def run(work: Coroutine[Any, Any, Result]) -> Result:
        return await pacer.run(work, meter, begin_at_once=meter.locks > 0)

    def start(work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        task = asyncio.create_task(run(work))
        task.add_done_callback(lambda _: work.close())  # it may be cancelled before it begins
        return task

    return await asyncio.gather(*map(start, works))


class _Step(NamedTuple):
    """A step that waits for its turn."""

    grant: asyncio.Future[None]
    expected_seconds: float
    since: float
    place: int
    """Among its owner's steps, counted from 1."""


class Pacer:
    """Decides when each step of each paced call runs."""

    spent_by_all = 0.0

    def __init__(self) -> None:
        self.moves_under_way = 0
        self.delay = 0.0
        """How long the latest step had to wait for each turn, or 0 if no step is waiting."""
        self._waiting: FairQueue[_Step] = FairQueue()
        self._put_off: deque[_Step] = deque()
        """Steps that were granted, but found their slice used up. They go first in the next."""
        self._granting: asyncio.Task[None] | None = None
        self._left_of_slice = 0.0
        self._spent = 0.0
        self._busy_seconds = 0.0
        """The time so far during which steps were waiting."""

    @types.coroutine
    def run(
        self, work: Coroutine[Any, Any, Result], meter: Meter, *, begin_at_once: bool = False
    ) -> Generator[Any, None, Result]:
        """Await `work`, as a task would, but wait for a grant before each of its steps."""
        meter.pacer = self
        error: BaseException | None = None
        seconds, needs_grant = _STEP_SECONDS, not begin_at_once
        while True:
            # Cancellation does not wait, so that `work` can clean up at once.
            if error is None and needs_grant:
                try:
                    yield from self._wait_for_turn(meter, seconds).__await__()
                except BaseException as cancelled:
                    error = cancelled
            began = thread_time()
            try:
                awaited = work.throw(error) if error else work.send(None)
                while awaited is None and thread_time() - began < _STEP_SECONDS:
                    awaited = work.send(None)
            except StopIteration as stop:
                result: Result = stop.value
                return result
            finally:
                error, seconds = None, thread_time() - began
                meter.loop_seconds += seconds
                self._spent += seconds
                Pacer.spent_by_all += seconds
                self._left_of_slice -= seconds * needs_grant
            needs_grant = awaited is None or not meter.locks
            if awaited is not None:
                try:
                    yield awaited
                except BaseException as failure:
                    error = failure
                # The future may hold an error that will hold this frame: do not make a cycle.
                awaited = None

    async def _wait_for_turn(self, meter: Meter, seconds: float) -> None:
        new_grant = asyncio.get_running_loop().create_future
        goes_first = 0 < meter.loop_seconds < _SHORT_CALL_SECONDS
        place = 1 if goes_first else self._waiting.count(meter.owner) + 1
        step = _Step(new_grant(), max(seconds, _SHORTEST_STEP_SECONDS), self._busy_seconds, place)
        self._waiting.add(meter.owner, step, first=goes_first)
        if self._granting is None:
            self._granting = asyncio.create_task(self._grant_slices())
        await step.grant
        while self._left_of_slice < 0:
            # The steps before it took longer than expected, so it probably will too.
            step = step._replace(grant=new_grant(), expected_seconds=2 * step.expected_seconds)
            self._put_off.append(step)
            await step.grant

    async def _grant_slices(self) -> None:
        """Grant one slice of steps in each pass of the loop, until none is waiting."""
        other_work = 0.0
        try:
            while self._put_off or self._waiting:
                began, used, self._spent = perf_counter(), _unpaced_time(), 0.0
                # A slice grows with the rest of the pass, so that moves cannot starve other calls.
                self._grant_slice(min(other_work / _MOVES_WEIGHT, _LONGEST_SLICE_SECONDS))
                await asyncio.sleep(0)
                for _ in range(_PASSES_FOR_A_MOVE_TO_BEGIN):
                    if not self.moves_under_way:
                        await asyncio.sleep(0)
                rest = began + self._spent * (1 + _MOVES_WEIGHT) - perf_counter()
                if self.moves_under_way and rest > 0:
                    await asyncio.sleep(max(rest, _SHORTEST_TIMER_SECONDS))
                # CPU time, because counting the rest above as work would make each slice longer.
                other_work = max(0.0, _unpaced_time() - used)
                self._busy_seconds += min(perf_counter() - began, _LONGEST_PASS_SECONDS)
        finally:
            self._granting, self.delay = None, 0.0

    def _grant_slice(self, seconds: float) -> None:
        """Grant at least one step, and as many more as are expected to fit."""
        self._left_of_slice = seconds
        while (self._put_off or self._waiting) and seconds >= 0:
            step = self._put_off.popleft() if self._put_off else self._waiting.take()
            grant, expected, since, place = step
            if not grant.cancelled():
                grant.set_result(None)
                seconds -= expected
                # An owner's own backlog must not have everyone's calls shed.
                self.delay = (self._busy_seconds - since) / place


def _unpaced_time() -> float:
    """Pacers that took each other's steps for other work would lengthen each other's slices."""
    return thread_time() - Pacer.spent_by_all
