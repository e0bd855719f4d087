"""Commands and scripts, sent to whichever server holds the shard."""

import asyncio
import copy
import hashlib
from collections.abc import Coroutine, Sequence
from functools import cache
from time import monotonic
from typing import Any

from hiredis import ReplyError

from boardhall_server.errors import ConfigurationError, StoreUnavailableError
from boardhall_server.runtime.logs import log
from boardhall_server.storage.keys import Keys, Shard
from boardhall_server.storage.redis.connection import (
    TIMEOUT,
    Argument,
    Command,
    Connection,
    Connections,
    SignInRefusedError,
)
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.redis.topology import Topology
from boardhall_server.storage.redis.url import RedisUrl

# ASK and TRYAGAIN come while a slot is being moved, which stalls its shard until it is done.
_PASSING_ERRORS = (
    "ASK", "BUSY", "CLUSTERDOWN", "LOADING", "MASTERDOWN", "MISCONF", "MOVED", "NOAUTH",
    "NOREPLICAS", "OOM", "READONLY", "TRYAGAIN", "UNBLOCKED",
)  # fmt: skip
# A script with one key hears this instead, if it empties the key and names it again.
_KEY_HAS_LEFT = "non local key"


class Redis:
    def __init__(self, url: RedisUrl, keys: Keys, wait_replicas: int = 0) -> None:
        self.url = url
        self.keys = keys
        self.wait_replicas = wait_replicas
        self.connections = Connections()
        self.topology = Topology(url, len(keys.shards), self.connections)
        self._is_cluster = self._has_slots = url.mode == "cluster"
        self._routes: list[Connection | None] = [None] * len(keys.shards)
        self._last_complaint = float("-inf")

    def call(self, shard: Shard, *command: Argument) -> Coroutine[Any, Any, Any]:
        """One command, which does not wait for replicas."""
        return self._execute(shard, command, None)

    def run(
        self, script: Script, shard: Shard, keys: Sequence[str], arguments: Sequence[Argument] = ()
    ) -> Coroutine[Any, Any, Any]:
        if self._is_cluster and len(keys) > 1 and (fenced := _fenced(script)):
            script, keys = fenced, (*keys, shard.never_written)
        command = ("EVALSHA", script.sha, len(keys), *keys, *arguments)
        return self._execute(shard, command, script)

    async def call_each(self, calls: Sequence[tuple[Shard, Command]]) -> list[Any]:
        """Many commands in one round trip to each server. The replies keep their order."""
        try:
            routes = [await self._route(shard) for shard, _ in calls]
            futures = [route.send(call[1]) for route, call in zip(routes, calls, strict=True)]
            replies = [await future for future in futures]
        except StoreUnavailableError as error:
            self._complain(error)
            raise
        return [
            await self._execute(*call, None) if isinstance(reply, ReplyError) else reply
            for call, reply in zip(calls, replies, strict=True)
        ]

    async def members(self, sets: Sequence[tuple[Shard, str]]) -> list[bytes]:
        """Of sorted sets that have none in common. One command does if one server has them all."""
        if not self._has_slots:
            keys = [key for _, key in sets]
            try:
                return list(await self.call(self.keys.home, "ZUNION", len(keys), *keys))
            except ReplyError as error:
                if _kind(error) != "CROSSSLOT":
                    raise
                self._has_slots = True  # a sharding proxy, which passes for one server
        each = await self.call_each([(shard, ("ZRANGE", key, 0, -1)) for shard, key in sets])
        return [member for members in each for member in members]

    async def follow_topology(self) -> None:
        """Leave a server that has lost its shards, even if it does not know that yet."""
        await self.topology.refresh()
        for number, route in enumerate(self._routes):
            if route is not None and route.node != self.topology.masters[number]:
                self._routes[number] = None

    def close(self) -> None:
        self.connections.close()

    async def _execute(self, shard: Shard, command: Command, script: Script | None) -> Any:
        try:
            route = self._routes[shard.number]
            if route is None or route.closed:
                route = await self._route(shard)
            reply = await route.send(command)
            if isinstance(reply, ReplyError):
                route, reply = await self._recover(shard, command, script, route, reply)
            if self.wait_replicas and script is not None and script.durable:
                reached = await route.replicas_reached(self.wait_replicas)
                if reached < self.wait_replicas:
                    raise StoreUnavailableError(f"a write reached only {reached} replicas in time")
        except StoreUnavailableError as error:
            self._complain(error)
            raise
        return reply

    async def _recover(
        self, shard: Shard, command: Command, script: Script | None, route: Connection, reply: Any
    ) -> tuple[Connection, Any]:
        """Send again only after the two errors which prove that the command did not run."""
        if _kind(reply) == "MOVED":
            if not self._is_cluster:
                raise ConfigurationError("this Redis is a cluster: use a redis+cluster:// URL")
            # The named server is believed before the topology, which can lag, and which knows
            # nothing of the one key that lies in no shard's slot, the deployment's.
            host, _, port = str(reply).rpartition(" ")[2].rpartition(":")
            route = await self.connections.to(route.node.at(host or route.node.host, int(port)))
            reply = await route.send(command)
        if _kind(reply) == "NOSCRIPT" and script is not None:
            reply = await route.send(("EVAL", script.source, *command[2:]))
        if _kind(reply) == "READONLY":
            route.abort("it has become a replica")  # the name may lead to the new master by now
        if not isinstance(reply, ReplyError):
            return route, reply
        if _kind(reply) == "NOPERM":
            raise SignInRefusedError(f"{route.node}: {reply}")
        if _kind(reply) in _PASSING_ERRORS or _KEY_HAS_LEFT in str(reply):
            raise StoreUnavailableError(f"{route.node}: {reply}")
        raise reply

    async def _route(self, shard: Shard) -> Connection:
        route = self._routes[shard.number]
        if route is None or route.closed:
            try:
                async with asyncio.timeout(TIMEOUT + 0.1):
                    route = await self.connections.to(await self.topology.master(shard.number))
            except TimeoutError as error:
                raise StoreUnavailableError("no server answered in time") from error
            self._routes[shard.number] = route
        return route

    def _complain(self, error: StoreUnavailableError) -> None:
        self.topology.doubt()
        if monotonic() - self._last_complaint > 5:
            self._last_complaint = monotonic()
            log.warning("Redis is unavailable", cause=error.cause)


@cache
def _fenced(script: Script) -> Script | None:
    """The script, if it writes, made to take one more key and ignore it.

    That key is never written, so a slot that is being moved refuses the script before its first
    write. Otherwise it could stop half way, on naming a key that it has just emptied.
    """
    flags, _, body = script.source.partition("\n")
    if "no-writes" in flags:
        return None
    fenced = copy.copy(script)
    fenced.source = f"{flags}\ntable.remove(KEYS) {body}"
    fenced.sha = hashlib.sha1(fenced.source.encode(), usedforsecurity=False).hexdigest()
    return fenced


def _kind(reply: object) -> str:
    return str(reply).partition(" ")[0] if isinstance(reply, ReplyError) else ""
