"""Brings the index of players up to date with what replicas of 0.1.0 have stored."""

from time import monotonic

from google.protobuf.empty_pb2 import Empty

from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.players import index
from boardhall_server.features.players.index import Place
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.runtime.pacing import together
from boardhall_server.runtime.times import MINUTE, SECOND
from boardhall_server.storage.documents import Documents
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.scanning import keys_of_apps, scan
from boardhall_server.storage.stamps import next_stamp
from boardhall_server.storage.storage import Storage

_ROLL_CALL = Script("boardhall_server.storage", "roll_call.lua", durable=False)
_SECONDS_BETWEEN_LOOKS = 10
_LOCK_LIFE = 15 * SECOND


class PlayerIndexing:
    """Sweeps all players whenever a replica that keeps no index may have changed one.

    That is while such a replica is alive, once after it has gone, and after a time with no replica
    that could have seen it. A key in Redis says that a sweep is due until one has finished.
    """

    def __init__(self, storage: Storage, apps: AppDirectory, players: PlayerStore) -> None:
        self._storage = storage
        self._redis, self._keys = storage.redis, storage.keys
        self._apps = apps
        self._players = players
        self._earlier: set[str] | None = None
        """The replicas that kept the index before this one started, until the first look."""
        self._is_owed = False
        self._seen_alive: frozenset[str] = frozenset()
        self._next_look = 0.0

    async def announce(self) -> None:
        """Call this before the roll call, so that no replica takes this one for an old one."""
        earlier = await self._indexing_replicas() - {self._storage.presence.own_id}
        if self._earlier is None:
            self._earlier = earlier

    def start(self) -> None:
        self._is_owed = self._storage.presence.alive.isdisjoint(self._earlier or ())
        self._storage.tasks.every(0.2, self._look)

    async def sweep(self) -> None:
        async for keys in keys_of_apps(self._redis, "string"):
            found = [(each, name, None) for each, kind, name in keys if kind == "player"]
            await self._correct([each for each in found if self._apps.find(each[0].app)])
        for app in self._apps.ids():
            for app_shard in self._keys.app_shards(app):
                for key in map(app_shard.player_index, (False, True)):
                    async for pairs in scan(self._redis, app_shard.shard, ("ZSCAN", key)):
                        await self._correct(
                            [(app_shard, index.player_in(each), (key, each)) for each in pairs[::2]]
                        )

    async def _look(self) -> None:
        alive = self._storage.presence.alive
        if alive == self._seen_alive and monotonic() < self._next_look:
            return
        has_old_replica = not alive <= await self._indexing_replicas()
        home, due, lock = self._keys.home, self._keys.index_due, self._keys.index_lock
        if has_old_replica or self._is_owed:
            await self._redis.call(home, "SET", due, next_stamp())
        self._is_owed, self._seen_alive = has_old_replica, alive
        self._next_look = monotonic() + _SECONDS_BETWEEN_LOOKS
        if stamp := await self._redis.call(home, "GET", due):
            if await self._redis.call(home, "SET", lock, "", "NX", "PX", _LOCK_LIFE):
                self._storage.tasks.spawn(self._sweep_with_lock(stamp))
            else:
                self._next_look = monotonic() + 1

    async def _sweep_with_lock(self, stamp: bytes) -> None:
        home, lock, began = self._keys.home, self._keys.index_lock, monotonic()
        await self.sweep()
        await Documents(self._redis, Empty).commit(home, self._keys.index_due, stamp, b"")
        # The lock outlasts the sweep, so that sweeps take a quarter of a replica's time at most.
        await self._redis.call(home, "PEXPIRE", lock, round(3 * (monotonic() - began) * SECOND) + 1)

    async def _correct(self, found: list[tuple[AppShard, str, Place | None]]) -> None:
        """Each is a player, and the place at which the index has them, if that is known."""
        await self._redis.call(self._keys.home, "PEXPIRE", self._keys.index_lock, _LOCK_LIFE)
        loaded = await self._players.load_many([(each, player) for each, player, _ in found])
        suspects = [
            (app_shard, player, place, right)
            for (app_shard, player, place), stored in zip(found, loaded, strict=True)
            if (right := index.place_of(app_shard, stored.record if stored else None)) != place
        ]
        scores = await self._redis.call_each(
            [
                (each.shard, ("ZSCORE", *(place or right or ())))
                for each, _, place, right in suspects
            ]
        )
        await together(
            self._players.reindex(app_shard.app, player, place)
            for (app_shard, player, place, _), score in zip(suspects, scores, strict=True)
            if place or score is None
        )

    async def _indexing_replicas(self) -> set[str]:
        """Adds this replica to them."""
        keys, arguments = (self._keys.indexing,), (self._storage.presence.own_id, MINUTE, MINUTE)
        names = await self._redis.run(_ROLL_CALL, self._keys.home, keys, arguments)
        return set(map(bytes.decode, names))
