"""Batches commands over redis-py connections: one write for each turn of the event loop.

Nothing here is ever sent twice. If a reply is lost, its command fails and the caller decides.
"""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any, cast

import hiredis
from redis import RedisError, ResponseError
from redis.asyncio.connection import AbstractConnection

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.runtime import metrics
from boardhall_server.runtime.logs import log
from boardhall_server.storage.redis.connection import TIMEOUT, Command, connect, describe
from boardhall_server.storage.redis.url import Node, Options

PushHandler = Callable[["Batcher", Any], bool]
"""Sees all that a server sends. Returns True for what is not the reply to a command."""

_TICK = 0.25
_MAX_PENDING = 50_000

_pack = cast(Callable[[Command], bytes], hiredis.pack_command)


class Batcher:
    """Lets many callers share one connection. Once that breaks, the batcher stays closed."""

    def __init__(self, node: Node, connection: AbstractConnection, on_push: PushHandler | None):
        self.node = node
        self.closed = False
        self._cause = ""
        # `send_packed_command` would reconnect silently, and WAIT would then miss earlier writes.
        self._transport = cast(asyncio.StreamWriter, connection._writer).transport
        self._loop = asyncio.get_running_loop()
        self._batch: list[bytes] = []
        self._pending: deque[asyncio.Future[Any]] = deque()
        self._timed: asyncio.Future[Any] | None = None
        """The last reply of the one batch whose round trip is being measured."""
        self._timed_since = 0.0
        self._silent_ticks = 0
        self.reading = self._loop.create_task(self._read(connection, on_push))
        self._loop.call_later(_TICK, self._check_deadline)

    def send(self, command: Command) -> asyncio.Future[Any]:
        """An error reply is a result, of type `ResponseError`. Only a lost connection raises."""
        if len(self._pending) >= _MAX_PENDING:
            raise StoreUnavailableError(f"{self.node} has too many commands waiting")
        self.send_unanswered(command)
        # A cancelled future stays in the queue, so its reply never reaches the next caller.
        reply = self._loop.create_future()
        self._pending.append(reply)
        return reply

    def send_unanswered(self, command: Command) -> None:
        """For a command whose answer goes to the push handler."""
        if self.closed:
            raise StoreUnavailableError(f"{self.node}: {self._cause}")
        if not self._batch:
            self._loop.call_soon(self._flush)
        self._batch.append(_pack(command))

    def abort(self, cause: str) -> None:
        """Close the connection, and fail every command that has no reply yet."""
        if not self.closed:
            self.closed, self._cause = True, cause
            self._transport.abort()
        while self._pending:
            if not (reply := self._pending.popleft()).done():
                reply.set_exception(StoreUnavailableError(f"{self.node}: {cause}"))
                reply.exception()  # or asyncio logs it, if the caller has already failed

    def _flush(self) -> None:
        batch, self._batch = self._batch, []
        if self._timed is None and self._pending:
            self._timed, self._timed_since = self._pending[-1], perf_counter()
        if not self._transport.is_closing():
            self._transport.write(b"".join(batch))

    async def _read(self, connection: AbstractConnection, on_push: PushHandler | None) -> None:
        try:
            while not self.closed:
                try:
                    value = await connection.read_response(disconnect_on_error=False)
                except ResponseError as error:
                    value = error
                self._silent_ticks = 0
                if self.closed or (on_push is not None and on_push(self, value)):
                    continue
                if not self._pending:
                    self.abort(f"an answer to no command: {value}")
                    continue
                reply = self._pending.popleft()
                if not reply.done():
                    reply.set_result(value)
                if reply is self._timed:
                    self._timed = None
                    metrics.REDIS.observe(perf_counter() - self._timed_since)
        except RedisError as error:
            self.abort(describe(error))
        except Exception:
            log.exception("a message from Redis could not be handled")
        finally:
            self.abort("reading has stopped")
            await connection.disconnect(nowait=True)

    def _check_deadline(self) -> None:
        # Count ticks, not elapsed time, so that a pause of this process is not blamed on Redis.
        self._silent_ticks = self._silent_ticks + 1 if self._pending else 0
        if self._silent_ticks * _TICK > TIMEOUT:
            self.abort(f"no answer in {TIMEOUT:g} s")
        elif not self.closed:
            self._loop.call_later(_TICK, self._check_deadline)


class Batchers:
    """Keeps at most one batcher for each server, and connects when one is needed."""

    def __init__(self, options: Options, on_push: PushHandler | None = None) -> None:
        self._options = options
        self._on_push = on_push
        self._batchers: dict[Node, Batcher] = {}
        self._opening: dict[Node, asyncio.Task[Batcher]] = {}

    def if_open(self, node: Node) -> Batcher | None:
        batcher = self._batchers.get(node)
        return None if batcher is None or batcher.closed else batcher

    async def to(self, node: Node) -> Batcher:
        if batcher := self.if_open(node):
            return batcher
        if node not in self._opening:
            self._opening[node] = task = asyncio.create_task(self._open(node))
            task.add_done_callback(lambda _: task.cancelled() or task.exception())
        return await asyncio.shield(self._opening[node])

    async def aclose(self) -> None:
        for task in self._opening.values():
            task.cancel()
        for batcher in self._batchers.values():
            batcher.abort("the replica is stopping")
        readers = [batcher.reading for batcher in self._batchers.values()]
        await asyncio.gather(*self._opening.values(), *readers, return_exceptions=True)

    async def _open(self, node: Node) -> Batcher:
        try:
            connection = await connect(node, self._options)
        finally:
            del self._opening[node]
        self._batchers[node] = Batcher(node, connection, self._on_push)
        return self._batchers[node]


async def ask_once(node: Node, options: Options, command: Command) -> Any:
    """Send one command on a connection of its own. An error reply is a result here too."""
    async with contextlib.aclosing(Batchers(options)) as batchers:
        return await (await batchers.to(node)).send(command)
