"""The processes that think for bots and replay records, so that the event loop never does."""

import asyncio
import copy
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from boardhall_engines import RulesError
from boardhall_server.errors import ApiError, overloaded
from boardhall_server.runtime.fair_queue import FairQueue
from boardhall_server.runtime.inside_worker import Done, OutOfTime
from boardhall_server.runtime.pacing import Meter, current_meter
from boardhall_server.runtime.spans import as_step
from boardhall_server.runtime.worker import Worker, WorkerDiedError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

MOST_SECONDS = 60
# A worker holds tens of MiB, and takes about a quarter of a second to start.
IDLE_SECONDS = 15
# Each start holds up the event loop for some milliseconds.
_SECONDS_BETWEEN_STARTS = 0.05


class Workers:
    """A pool of processes that callers take in rotation. They run only while they are needed.

    The CPU time of a piece of work is limited, and is added to the meter of the call that asked.
    """

    def __init__(
        self,
        count: int,
        most_waiting: int = 256,
        most_seconds: float = MOST_SECONDS,
        *,
        idle_seconds: float = IDLE_SECONDS,
        for_reads: bool = False,
    ) -> None:
        """`for_reads` says that no match or tournament waits for the work."""
        self._free = count
        self._most_waiting = most_waiting
        self._most_seconds = most_seconds
        self._idle_seconds = idle_seconds
        self._for_reads = for_reads
        self._waiting: FairQueue[asyncio.Future[None]] = FairQueue()
        self._started: set[Worker] = set()
        self._idle: dict[Worker, asyncio.TimerHandle] = {}
        """With the timer that stops each. The last is used first, so that the others can stop."""
        self._starting = asyncio.Lock()
        self._closed = False

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        meter = current_meter.get() or Meter("")
        await as_step("wait", "for a worker", self._take_place(meter.owner))
        # A worker is busy until its work is done, even if the caller has gone.
        work = asyncio.create_task(self._submit(function, arguments))
        work.add_done_callback(self._leave_place)
        name = getattr(function, "__name__", "work")
        done = await as_step("worker", name, _despite_cancellation(work))
        meter.worker_seconds += done.seconds
        if isinstance(done.error, OutOfTime):
            problem = f"the work takes more than {self._most_seconds:g} s; split it"
            raise ApiError("TOO_LARGE", problem)
        if isinstance(done.error, ApiError | RulesError):
            # The error will hold this frame, so a copy is raised: a cycle would keep the arguments.
            raise copy.copy(done.error)
        if done.error is not None:
            raise RuntimeError(f"a worker failed:\n{done.trace}")
        result: Result = done.result
        return result

    def close(self) -> None:
        """Kill the processes, and cancel the calls that wait for them.

        At their low priority on a busy machine, finishing their work could take minutes.
        """
        self._closed = True
        for worker in list(self._started):
            self._stop(worker)

    async def _take_place(self, owner: str) -> None:
        if self._free:
            self._free -= 1
            return
        if len(self._waiting) >= self._most_waiting:
            raise overloaded("the server's workers are busy")
        self._waiting.add(owner, granted := asyncio.get_running_loop().create_future())
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self._leave_place()
            raise

    def _leave_place(self, _work: object = None) -> None:
        while self._waiting:
            if not (granted := self._waiting.take()).cancelled():
                granted.set_result(None)
                return
        self._free += 1

    async def _submit(self, function: Callable[..., object], arguments: tuple[Any, ...]) -> Done:
        """If the process dies, the work is tried once more, in a new one."""
        is_retry = False
        while not self._closed:
            worker = self._wake() if self._idle else await self._start()
            try:
                return await worker.run(function, arguments, self._most_seconds)
            except WorkerDiedError:
                # What killed it may have killed the idle ones too.
                for each in [worker, *self._idle]:
                    self._stop(each)
                if is_retry and not self._closed:
                    raise
                is_retry = True
            finally:
                if worker in self._started:
                    later = asyncio.get_running_loop().call_later
                    self._idle[worker] = later(self._idle_seconds, self._stop, worker)
        raise asyncio.CancelledError

    def _wake(self) -> Worker:
        worker, stopping = self._idle.popitem()
        stopping.cancel()
        return worker

    async def _start(self) -> Worker:
        async with self._starting:
            await asyncio.sleep(_SECONDS_BETWEEN_STARTS if self._started else 0)
            worker = await Worker.start(for_reads=self._for_reads)
            if self._closed:
                worker.kill()
                raise asyncio.CancelledError
            self._started.add(worker)
            return worker

    def _stop(self, worker: Worker) -> None:
        if stopping := self._idle.pop(worker, None):
            stopping.cancel()
        if worker in self._started:
            self._started.remove(worker)
            worker.kill()


async def _despite_cancellation(work: asyncio.Task[Done]) -> Done:
    """Wait for the work. If that is cancelled, the work's time is still charged to the caller."""
    try:
        return await asyncio.shield(work)
    except asyncio.CancelledError:
        if meter := current_meter.get():
            meter.worker_seconds += (await asyncio.shield(work)).seconds
        raise
