"""Sharded pub/sub over one connection to each server, however many listen.

Messages can be lost. A listener is told whenever that may have happened, and then reads the truth.
"""

from typing import Any, Protocol

from hiredis import ReplyError

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.storage.keys import Shard
from boardhall_server.storage.redis.client import Redis
from boardhall_server.storage.redis.connection import Connection, Connections


class Listener(Protocol):
    def on_message(self, message: bytes) -> None: ...

    def on_gap(self) -> None:
        """The subscription is in place again after a break."""


class _Line:
    """One shard's channels, and the connection on which all of them are subscribed."""

    def __init__(self) -> None:
        self.channels: set[bytes] = set()
        self.connection: Connection | None = None
        self.mending = False


class PubSub:
    def __init__(self, redis: Redis, tasks: Tasks) -> None:
        self._redis = redis
        self._tasks = tasks
        self._connections = Connections(self._claim_push)
        self._lines = [_Line() for _ in redis.keys.shards]
        self._listeners: dict[bytes, list[Listener]] = {}
        self._unsubscribes_asked: dict[Connection, int] = {}

    def start(self) -> None:
        self._tasks.every(0.25, self._mend_lines)
        self._tasks.every(2, self._ping)

    def close(self) -> None:
        self._connections.close()

    async def subscribe(self, shard: Shard, channel: str, listener: Listener) -> None:
        """Every message published after this returns reaches the listener, or a gap does."""
        name = channel.encode()
        connection = await self._connect(shard.number)
        self._lines[shard.number].channels.add(name)
        self._listeners.setdefault(name, []).append(listener)
        try:
            await connection.send(("SSUBSCRIBE", name))
        except BaseException:
            self.unsubscribe(shard, channel, listener)
            raise

    def unsubscribe(self, shard: Shard, channel: str, listener: Listener) -> None:
        name = channel.encode()
        listeners = self._listeners[name]
        listeners.remove(listener)
        if listeners:
            return
        del self._listeners[name]
        line = self._lines[shard.number]
        line.channels.discard(name)
        if line.connection is not None and not line.connection.closed:
            self._unsubscribes_asked[line.connection] += 1
            line.connection.send_unanswered(("SUNSUBSCRIBE", name))

    async def _connect(self, number: int) -> Connection:
        line = self._lines[number]
        connection = await self._connections.to(await self._redis.topology.master(number))
        if line.connection is not connection:
            if line.connection is not None:
                line.connection.abort("its shard has moved")
                self._unsubscribes_asked.pop(line.connection, None)
            line.connection = connection
            self._unsubscribes_asked.setdefault(connection, 0)
            self._tasks.spawn(self._subscribe_again(line, connection, list(line.channels)))
        return connection

    async def _subscribe_again(self, line: _Line, connection: Connection, old: list[bytes]) -> None:
        try:
            wanted = [name for name in old if name in line.channels]
            for reply in [connection.send(("SSUBSCRIBE", name)) for name in wanted]:
                await reply
        except StoreUnavailableError:
            connection.abort("subscribing failed")
            raise
        for name in wanted:
            for listener in list(self._listeners.get(name, ())):
                listener.on_gap()

    async def _mend_lines(self) -> None:
        masters = self._redis.topology.masters
        for number, line in enumerate(self._lines):
            old = line.connection
            broken = old is not None and (old.closed or old.node != masters[number])
            if broken and line.channels and not line.mending:
                line.mending = True
                self._tasks.spawn(self._mend(number))

    async def _mend(self, number: int) -> None:
        try:
            await self._connect(number)
        finally:
            self._lines[number].mending = False

    async def _ping(self) -> None:
        """A connection that only listens would never notice that its server has gone."""
        for connection in {line.connection for line in self._lines}:
            if connection is not None and not connection.closed:
                connection.send(("PING",))

    def _claim_push(self, connection: Connection, value: Any) -> bool:
        kind = value[0] if isinstance(value, list) else None
        if kind == b"smessage":
            for listener in self._listeners.get(value[1], ()):
                listener.on_message(value[2])
        elif kind == b"sunsubscribe" and self._unsubscribes_asked[connection]:
            self._unsubscribes_asked[connection] -= 1
        elif kind == b"sunsubscribe":
            connection.abort("a slot has moved")
        elif isinstance(value, ReplyError) and connection in self._unsubscribes_asked:
            connection.abort(str(value))
        else:
            return False
        return True
