"""One pipelined connection: all that is sent in a turn of the event loop shares a round trip.

Nothing here is ever sent twice. A command whose reply is lost fails, and its caller decides.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import Any, cast

import hiredis

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.runtime import metrics
from boardhall_server.storage.redis.url import Node

Argument = str | bytes | int | float
Command = tuple[Argument, ...]

TIMEOUT = 2.0
_TICK = 0.25
_MAX_PENDING = 50_000
_WAIT_MILLISECONDS = 1000

_pack = cast(Callable[[Command], bytes], hiredis.pack_command)


class SignInRefusedError(StoreUnavailableError):
    """The server answered, and did not take the URL's password or database, or limits its user."""


class Connection(asyncio.Protocol):
    """Error replies are results (`hiredis.ReplyError`); only a lost connection is an exception."""

    def __init__(self, node: Node, claim_push: Callable[["Connection", Any], bool] | None) -> None:
        self.node = node
        self.closed = False
        self._cause = ""
        self._claim_push = claim_push
        self._loop = asyncio.get_running_loop()
        self._reader = hiredis.Reader()
        self._batch: list[bytes] = []
        self._pending: deque[asyncio.Future[Any]] = deque()
        self._replication: asyncio.Future[Any] | None = None
        self._timed: asyncio.Future[Any] | None = None
        self._timed_since = 0.0
        self._silent_ticks = 0

    def send(self, command: Command) -> asyncio.Future[Any]:
        if len(self._pending) >= _MAX_PENDING:
            raise StoreUnavailableError(f"{self.node} has too many commands waiting")
        self.send_unanswered(command)
        # A cancelled caller's future stays in line, so its reply never reaches the next caller.
        reply = self._loop.create_future()
        self._pending.append(reply)
        return reply

    def send_unanswered(self, command: Command) -> None:
        """For a command that is answered by a push."""
        if self.closed:
            raise StoreUnavailableError(f"{self.node}: {self._cause}")
        if not self._batch:
            self._loop.call_soon(self._flush)
        self._batch.append(_pack(command))

    async def replicas_reached(self, wanted: int) -> int:
        """How many replicas have all that this connection has had an answer to."""
        # Answers keep their order, so a WAIT that is still out was sent after all those writes.
        # And as each WAIT holds up the connection, there must never be a queue of them.
        if self._replication is None or self._replication.done():
            self._replication = self.send(("WAIT", wanted, _WAIT_MILLISECONDS))
        count = await asyncio.shield(self._replication)
        return count if isinstance(count, int) else 0

    def abort(self, cause: str) -> None:
        if not self.closed:
            self.closed, self._cause = True, cause
            self._transport.abort()
        while self._pending:
            if not (reply := self._pending.popleft()).done():
                reply.set_exception(StoreUnavailableError(f"{self.node}: {cause}"))
                reply.exception()  # a caller that has already failed need not collect it

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._loop.call_later(_TICK, self._watch)

    def connection_lost(self, exc: Exception | None) -> None:
        self.abort(str(exc or "the connection was closed"))

    def data_received(self, data: bytes) -> None:
        self._silent_ticks = 0
        self._reader.feed(data)
        try:
            self._hand_out_replies()
        except hiredis.ProtocolError:
            self.abort("what answers there is not Redis, or wants TLS")

    def _hand_out_replies(self) -> None:
        while not self.closed and (value := self._reader.gets()) is not False:
            if self._claim_push is not None and self._claim_push(self, value):
                continue
            if not self._pending:
                self.abort(str(value))  # a server that turns a client away speaks first
                return
            reply = self._pending.popleft()
            if not reply.done():
                reply.set_result(value)
            if reply is self._timed:
                self._timed = None
                metrics.REDIS.observe(perf_counter() - self._timed_since)

    def _flush(self) -> None:
        batch, self._batch = self._batch, []
        if self.closed:
            return
        if self._timed is None and self._pending:
            self._timed, self._timed_since = self._pending[-1], perf_counter()
        self._transport.write(b"".join(batch))

    def _watch(self) -> None:
        # Ticks rather than elapsed time, so that a pause of this process is not blamed on Redis.
        self._silent_ticks = self._silent_ticks + 1 if self._pending else 0
        if self._silent_ticks * _TICK > TIMEOUT:
            self.abort(f"no answer in {TIMEOUT:g} s")
        elif not self.closed:
            self._loop.call_later(_TICK, self._watch)


class Connections:
    """At most one connection to each node, opened when it is needed."""

    def __init__(self, claim_push: Callable[[Connection, Any], bool] | None = None) -> None:
        self._claim_push = claim_push
        self._open: dict[Node, Connection] = {}
        self._opening: dict[Node, asyncio.Task[Connection]] = {}

    def is_open(self, node: Node) -> bool:
        return node in self._open and not self._open[node].closed

    async def to(self, node: Node) -> Connection:
        if self.is_open(node):
            return self._open[node]
        if node not in self._opening:
            self._opening[node] = task = asyncio.create_task(self._connect(node))
            task.add_done_callback(lambda _: task.cancelled() or task.exception())
        return await asyncio.shield(self._opening[node])

    def close(self) -> None:
        for task in self._opening.values():
            task.cancel()
        for connection in self._open.values():
            connection.abort("the server is stopping")

    async def _connect(self, node: Node) -> Connection:
        loop = asyncio.get_running_loop()
        connection = Connection(node, self._claim_push)
        try:
            async with asyncio.timeout(TIMEOUT):
                if node.port:
                    await loop.create_connection(
                        lambda: connection,
                        node.host,
                        node.port,
                        ssl=node.tls,
                        server_hostname=node.server_name or None,
                    )
                else:
                    await loop.create_unix_connection(lambda: connection, node.host)
                try:
                    await _sign_in(connection)
                except BaseException:
                    connection.abort("signing in failed")
                    raise
        except OSError as error:
            raise StoreUnavailableError(f"{node}: {str(error) or 'no answer'}") from error
        finally:
            del self._opening[node]
        self._open[node] = connection
        return connection


async def _sign_in(connection: Connection) -> None:
    node = connection.node
    commands: list[Command] = []
    if node.password or node.username:
        commands.append(("AUTH", node.username or "default", node.password))
    if node.database:
        commands.append(("SELECT", node.database))
    for reply in [connection.send(command) for command in (*commands, ("PING",))]:
        if isinstance(answer := await reply, hiredis.ReplyError):
            refused = str(answer).startswith(("WRONGPASS", "NOAUTH", "ERR DB", "ERR SELECT"))
            raise (SignInRefusedError if refused else StoreUnavailableError)(f"{node}: {answer}")
