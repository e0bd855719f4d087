"""The matches that a player is about to have. Each is noted while its call is under way."""

from boardhall_server.runtime.times import SECOND
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.storage import Storage

_RESERVE = Script(__package__, "reserve.lua", durable=False)
# Far longer than a call takes. It matters only if the replica dies during the call.
_LIFE = 30 * SECOND


class Reservations:
    """A player's matches lie in all shards, so calls meet here, in the player's own shard."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    async def add(self, app: str, player: str, match_id: str) -> set[str]:
        """Returns all of the player's reservations."""
        app_shard = self._storage.keys.app_shard(app, player)
        keys, arguments = (app_shard.reservations(player),), (match_id, _LIFE)
        reply = await self._storage.redis.run(_RESERVE, app_shard.shard, keys, arguments)
        return set(map(bytes.decode, reply))

    async def remove(self, app: str, player: str, match_id: str) -> None:
        app_shard = self._storage.keys.app_shard(app, player)
        key = app_shard.reservations(player)
        await self._storage.redis.call(app_shard.shard, "ZREM", key, match_id)
