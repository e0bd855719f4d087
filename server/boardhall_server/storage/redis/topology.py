"""Which server holds each shard: the only one, Sentinel's master, or a Cluster slot's owner."""

import asyncio
import contextlib
from binascii import crc_hqx
from collections import deque

from boardhall_server.errors import ConfigurationError, StoreUnavailableError
from boardhall_server.storage.keys import hash_tag
from boardhall_server.storage.redis.connection import Connection, Connections, SignInRefusedError
from boardhall_server.storage.redis.url import Node, RedisUrl

_SECONDS_FOR_EACH_SOURCE = 0.7


def slot_of(shard: int, shard_count: int) -> int:
    return crc_hqx(hash_tag(shard, shard_count).encode(), 0) % 16384


class Topology:
    def __init__(self, url: RedisUrl, shard_count: int, connections: Connections) -> None:
        self._url = url
        self._slots = [slot_of(shard, shard_count) for shard in range(shard_count)]
        self._connections = connections
        self._sources = deque(url.seeds)
        self._doubted = False
        self._asking: asyncio.Task[None] | None = None
        self.masters: list[Node] = [url.seeds[0]] * shard_count if url.mode == "standalone" else []
        """By shard; empty until the first answer."""

    async def master(self, shard: int) -> Node:
        if not self.masters:
            await self.refresh()
        elif not self._connections.is_open(self.masters[shard]):
            # A master that has been replaced comes back as a master, with old data or none.
            with contextlib.suppress(StoreUnavailableError, TimeoutError):
                async with asyncio.timeout(_SECONDS_FOR_EACH_SOURCE):
                    await self.refresh()
        return self.masters[shard]

    def doubt(self) -> None:
        """Ask another source next time: one that is cut off repeats its old answer for ever."""
        self._doubted = True

    async def refresh(self) -> None:
        """Ask again. Callers that come while a question is out share its answer."""
        if self._url.mode == "standalone":
            return
        if self._asking is None or self._asking.done():
            self._asking = asyncio.create_task(self._ask_in_turn())
            self._asking.add_done_callback(lambda task: task.cancelled() or task.exception())
        await asyncio.shield(self._asking)

    async def _ask_in_turn(self) -> None:
        ask = self._ask_sentinel if self._url.mode == "sentinel" else self._ask_cluster
        failure = StoreUnavailableError(f"no {self._url.mode} node answered")
        if self._doubted:
            self._sources.rotate(-1)
        for _ in range(len(self._sources)):
            try:
                async with asyncio.timeout(_SECONDS_FOR_EACH_SOURCE):
                    self.masters = await ask(await self._connections.to(self._sources[0]))
            except (StoreUnavailableError, TimeoutError) as error:
                if isinstance(error, StoreUnavailableError) and not isinstance(
                    failure, SignInRefusedError
                ):
                    failure = error
                self._sources.rotate(-1)
            else:
                self._doubted = False
                return
        raise failure

    async def _ask_sentinel(self, sentinel: Connection) -> list[Node]:
        name = self._url.master_name
        address = await sentinel.send(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name))
        if not self.masters and str(address).startswith("ERR unknown command"):
            raise ConfigurationError(f"{sentinel.node} is no Sentinel: list the Sentinels' ports")
        if not isinstance(address, list):
            raise StoreUnavailableError(
                f"{sentinel.node} knows no master {name}: {address or 'check the name'}"
            )
        return [self._url.template.at(address[0].decode(), int(address[1]))] * len(self._slots)

    async def _ask_cluster(self, member: Connection) -> list[Node]:
        ranges = await member.send(("CLUSTER", "SLOTS"))
        if not self.masters and "cluster support disabled" in str(ranges):
            raise ConfigurationError(f"{member.node} is no cluster: use a redis:// URL")
        if not isinstance(ranges, list):
            raise StoreUnavailableError(f"{member.node}: {ranges}")
        owners: dict[int, Node] = {}
        members = set(self._url.seeds)
        for first, last, *servers in ranges:
            # An empty host stands for the one that was asked.
            nodes = [
                member.node.at(host.decode() if host else member.node.host, port)
                for host, port, *_ in servers
            ]
            members.update(nodes)
            owners.update({slot: nodes[0] for slot in self._slots if first <= slot <= last})
        if owners.keys() != set(self._slots):
            raise StoreUnavailableError(f"{member.node} knows no owner for some slots")
        kept = [source for source in self._sources if source in members]
        self._sources = deque(dict.fromkeys([*kept, *members]))
        return [owners[slot] for slot in self._slots]
