"""The processes that think for bots and replay records, so that the event loop never does."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar, TypeVarTuple

from boardhall_server.errors import ApiError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class Workers:
    """Processes start when they are first needed."""

    def __init__(self, count: int, most_waiting: int = 1000) -> None:
        self._count = count
        self._most_unfinished = count + most_waiting
        self._unfinished: set[Future[Any]] = set()
        self._pool = self._new_pool()

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        if len(self._unfinished) >= self._most_unfinished:
            raise ApiError("RATE_LIMITED", "the server's workers are busy", retry_after=2)
        pool = self._pool
        try:
            return await self._submit(function, *arguments)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = self._new_pool()
        return await self._submit(function, *arguments)

    def _submit(
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> asyncio.Future[Result]:
        # Work counts until it is done, even if its caller has gone.
        self._unfinished.add(work := self._pool.submit(function, *arguments))
        work.add_done_callback(self._unfinished.discard)
        return asyncio.wrap_future(work)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        # A forked child would inherit gRPC's threads in the middle of their work.
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._count, context, initializer=_become_worker)


def _become_worker() -> None:
    os.nice(19)  # moves come first
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
