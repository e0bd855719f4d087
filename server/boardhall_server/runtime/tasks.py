"""Work that runs beside the calls, and ends with the replica."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.runtime.logs import log

Result = TypeVar("Result")


class Tasks:
    """A group of background tasks. A failure is logged, and ends only its own task."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[object]] = set()
        self._closed = False

    def spawn(self, work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result] | None:
        """Returns None if the group has been closed."""
        if self._closed:
            work.close()
            return None
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work` again and again, with this pause before each run."""

        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                try:
                    await work()
                except Exception as error:
                    _report(error)

        self.spawn(repeat())

    async def finish(self, seconds: float) -> None:
        """Give what is running this long to end by itself."""
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)

    async def close(self) -> None:
        self._closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()) is not None:
            _report(error)


def _report(error: BaseException) -> None:
    # The Redis client logs an outage itself, once for all that fail in it.
    if not isinstance(error, StoreUnavailableError):
        log.error("background work failed", exc_info=error)
