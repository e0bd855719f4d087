"""Turns the methods of the asyncio client into methods that block."""

import asyncio
import contextlib
import functools
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from concurrent.futures import CancelledError
from typing import Concatenate, ParamSpec, TypeVar

from boardhall_client._client import Client
from boardhall_client._errors import ClosedError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_SECONDS_TO_WIND_UP = 3


class _Loop:
    """An event loop on a thread, so that watches stay alive while the caller thinks."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._lock = threading.Lock()
        self._stopped = False
        self._thread.start()

    def wait(self, start: Callable[[], Awaitable[Result]]) -> Result:
        async def run() -> Result:
            return await start()

        with self._lock:
            if self._stopped:
                raise ClosedError("the client has been closed")
            future = asyncio.run_coroutine_threadsafe(run(), self._loop)
        try:
            return future.result()
        except CancelledError:
            raise ClosedError("the client has been closed") from None
        finally:
            # After Ctrl-C the call is still under way.
            future.cancel()

    def stop(self, close: Callable[[], Awaitable[None]]) -> None:
        async def wind_up() -> None:
            await close()
            if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks, timeout=_SECONDS_TO_WIND_UP)
            await self._loop.shutdown_asyncgens()
            await self._loop.shutdown_default_executor()

        with self._lock:
            if self._stopped:
                return
            self._stopped = True
        asyncio.run_coroutine_threadsafe(wind_up(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


class Bridge:
    """A `Client` together with the loop on which its methods run."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._loop = _Loop()


def blocking_call(
    method: Callable[Concatenate[Client, Arguments], Awaitable[Result]],
) -> Callable[Concatenate[Bridge, Arguments], Result]:
    def call(self: Bridge, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return self._loop.wait(lambda: method(self._client, *args, **kwargs))

    functools.update_wrapper(call, method)
    return call


def blocking_stream(
    method: Callable[Concatenate[Client, Arguments], AsyncGenerator[Result]],
) -> Callable[Concatenate[Bridge, Arguments], Generator[Result]]:
    def stream(
        self: Bridge, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Generator[Result]:
        items = method(self._client, *args, **kwargs)
        # If the caller stops early, the loop closes `items` when it is collected.
        with contextlib.suppress(StopAsyncIteration):
            while True:
                yield self._loop.wait(items.__anext__)

    functools.update_wrapper(stream, method)
    return stream
