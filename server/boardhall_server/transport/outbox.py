"""Messages on their way to a transport that writes by awaiting."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from boardhall_server.errors import ApiError
from boardhall_server.transport.connections import slow_consumer

Item = TypeVar("Item")

MOST_UNSENT_BYTES = 2 * 1024 * 1024
_MOST_WAITING = 1024


class Outbox(Generic[Item]):
    """A queue of messages for one connection, bounded in number and in bytes.

    Iterating over it gives every message, and then ends or raises the error that closed it.
    """

    def __init__(self, size_of: Callable[[Item], int]) -> None:
        self._size_of = size_of
        self._bytes = 0
        self._waiting: deque[Item] = deque()
        self._wakeup: asyncio.Future[None] | None = None
        self._error: ApiError | None = None
        self.closed = False

    def send(self, message: Item) -> None:
        if len(self._waiting) >= _MOST_WAITING or self._bytes >= MOST_UNSENT_BYTES:
            self._waiting.clear()
            self.close(slow_consumer())
        elif not self.closed:
            self._waiting.append(message)
            self._bytes += self._size_of(message)
            self._wake()

    def close(self, error: ApiError | None = None) -> None:
        if not self.closed:
            self.closed, self._error = True, error
            self._wake()

    def __aiter__(self) -> "Outbox[Item]":
        return self

    async def __anext__(self) -> Item:
        while not self._waiting:
            if self.closed:
                raise self._error or StopAsyncIteration
            self._wakeup = asyncio.get_running_loop().create_future()
            await self._wakeup
        message = self._waiting.popleft()
        self._bytes -= self._size_of(message)
        return message

    def _wake(self) -> None:
        if self._wakeup is not None and not self._wakeup.done():
            self._wakeup.set_result(None)
