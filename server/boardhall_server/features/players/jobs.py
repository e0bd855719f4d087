"""The work that follows a ban or a deletion. Every step is safe to repeat."""

from collections.abc import Awaitable, Callable, Sequence

from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.features.players.revocations import Revocations
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.runtime.times import DAY, MINUTE, SECOND
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.overdraft import freeing_space
from boardhall_server.storage.stamps import Stored
from boardhall_server.storage.storage import Storage

PlayerHook = Callable[[str, str], Awaitable[None]]
"""What another feature does on a ban or a deletion. It is given the app and the player's id."""

# A pairing, rematch or rating that has already started can be stored after the first pass. So the
# job runs again at each of these times after the deletion.
_PASSES = (5 * SECOND, MINUTE, DAY)


class PlayerJob:
    """Carries out a ban or a deletion in every feature that has data about the player."""

    def __init__(
        self,
        storage: Storage,
        players: PlayerStore,
        revocations: Revocations,
        *,
        on_ban_or_deletion: Sequence[PlayerHook],
        on_deletion: Sequence[PlayerHook],
        on_ban_or_unban: Sequence[PlayerHook] = (),
    ) -> None:
        self._storage = storage
        self._players = players
        self._revocations = revocations
        self._on_ban_or_deletion = on_ban_or_deletion
        self._on_deletion = on_deletion
        self._on_ban_or_unban = on_ban_or_unban

    async def carry_out(self, app: str, player_id: str) -> Stored[PlayerRecord] | None:
        stored = await self._players.load(app, player_id)
        if stored is None:
            return None
        player = stored.record
        await self._revocations.announce(stored)
        with freeing_space():
            if player.banned or player.delete_time:
                for hook in self._on_ban_or_deletion:
                    await hook(app, player_id)
            if player.delete_time:
                if player.identity:
                    await self._players.release_identity(app, player.identity, player_id)
                for hook in self._on_deletion:
                    await hook(app, player_id)
            else:
                for hook in self._on_ban_or_unban:
                    await hook(app, player_id)
        return stored

    async def run(self, app_shard: AppShard, player_id: str) -> int | None:
        began = self._storage.clock.now(app_shard.shard).wall
        stored = await self.carry_out(app_shard.app, player_id)
        if stored is None or not stored.record.delete_time:
            return None
        for age in _PASSES:
            if (due := stored.record.delete_time + age) > began:
                return due
        await self._players.remove(app_shard.app, stored)
        return None
