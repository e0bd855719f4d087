"""Players in Redis.

A separate identity record maps an external id to its player. This lets a guest get an external id
later, and makes a user who returns after deletion a new player. The identity record is written
before the player's record.
"""

from collections.abc import Callable, Sequence

from boardhall_server.errors import ApiError, check_length, invalid_field
from boardhall_server.features.players import index
from boardhall_server.features.players.model import (
    MAX_EXTERNAL_ID_LENGTH,
    PlayerStatus,
    choose_name,
    is_whole,
    player_not_found,
    refusal,
    status_of,
)
from boardhall_server.features.players.record_pb2 import IdentityRecord, PlayerRecord, SessionRecord
from boardhall_server.runtime.pacing import pause
from boardhall_server.runtime.rpc import Caller
from boardhall_server.runtime.times import SECOND
from boardhall_server.storage.deployment import is_id, new_id
from boardhall_server.storage.documents import Documents, Write
from boardhall_server.storage.jobs import schedule
from boardhall_server.storage.keys import AppShard, Shard
from boardhall_server.storage.overdraft import freeing_space
from boardhall_server.storage.redis.connection import Command
from boardhall_server.storage.scanning import scan
from boardhall_server.storage.stamps import STAMP_SIZE, Stored, next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import UNREADABLE, skipping_damaged, skipping_unreadable

JOB = "player"
"""The job that finishes a ban or a deletion if the call that began it was interrupted."""
RENAME_JOB = "rename"
# A player's record, first session, identity and index entry, with their keys.
_PLAYER_BYTES = 850
_HIGH_REVISION = b"\x01" + (2**31).to_bytes(4)


OnDeletion = Callable[[AppShard, PlayerRecord], Sequence[Write]]
"""Gives more writes for the commit that deletes a player, from the record as it was."""


def names_a_player(record: IdentityRecord | SessionRecord) -> bool:
    return is_id(record.player)


def _unless_deleted(stored: Stored[PlayerRecord] | None) -> PlayerRecord | None:
    return stored.record if stored and not stored.record.delete_time else None


class PlayerStore:
    """Creates, finds, changes and deletes player records."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._documents = Documents(storage.redis, PlayerRecord, is_whole)
        self._identities = Documents(storage.redis, IdentityRecord, names_a_player)

    async def load(self, app: str, player_id: str) -> Stored[PlayerRecord] | None:
        """Unlike `find` and `get`, this also returns the emptied record of a deleted player."""
        if not is_id(player_id):
            return None
        app_shard = self._storage.keys.app_shard(app, player_id)
        return await self._documents.load(app_shard.shard, app_shard.player(player_id))

    async def load_many(
        self, players: Sequence[tuple[AppShard, str]], reasons: tuple[str, ...] = UNREADABLE
    ) -> list[Stored[PlayerRecord] | None]:
        """Like `load`, but a record that is unreadable for these reasons counts as missing."""
        calls = [(each.shard, ("GET", each.player(player))) for each, player in players]
        loaded: list[Stored[PlayerRecord] | None] = []
        values = await self._storage.redis.call_each(calls)
        for (app_shard, player), value in zip(players, values, strict=True):
            loaded.append(None)
            with skipping_unreadable("player", app_shard.app, player, reasons):
                loaded[-1] = None if value is None else self._documents.parse(value)
            await pause()
        return loaded

    async def reindex(self, app: str, player_id: str, old: index.Place | None) -> None:
        """Put the player in their place in the index, and take them out of `old`."""
        app_shard = self._storage.keys.app_shard(app, player_id)
        with skipping_unreadable("player", app, player_id):
            is_done = False
            while not is_done:
                stored = await self.load(app, player_id)
                writes = index.moving(
                    old, index.place_of(app_shard, stored.record if stored else None)
                )
                stamp, value = (stored.stamp, stored.value()) if stored else (b"", b"")
                key = app_shard.player(player_id)
                is_done = await self._documents.commit(app_shard.shard, key, stamp, value, writes)

    async def find(self, app: str, player_id: str) -> PlayerRecord | None:
        return _unless_deleted(await self.load(app, player_id))

    async def find_if_intact(self, app: str, player_id: str) -> PlayerRecord | None:
        """For work that concerns other players too. A damaged record counts as a deleted player."""
        with skipping_damaged("player", app, player_id):
            return await self.find(app, player_id)
        return None

    async def find_many(
        self, app: str, player_ids: Sequence[str], reasons: tuple[str, ...] = UNREADABLE
    ) -> list[PlayerRecord | None]:
        """In one round trip. A record that is unreadable for these reasons counts as deleted."""
        places = [(self._storage.keys.app_shard(app, id_), id_) for id_ in player_ids]
        return [_unless_deleted(stored) for stored in await self.load_many(places, reasons)]

    async def get(self, app: str, player_id: str) -> PlayerRecord:
        if player := await self.find(app, player_id):
            return player
        raise player_not_found(player_id)

    async def signed_in(self, caller: Caller) -> PlayerRecord:
        shard, command = self.question(caller.app, caller.player)
        return self.signed_in_from(await self._storage.redis.call(shard, *command))

    def question(self, app: str, player_id: str) -> tuple[Shard, Command]:
        """What `signed_in` asks, for a caller with more to read."""
        app_shard = self._storage.keys.app_shard(app, player_id)
        return app_shard.shard, ("GET", app_shard.player(player_id))

    def signed_in_from(self, reply: bytes | None) -> PlayerRecord:
        if reply is None:
            raise refusal(PlayerStatus.DELETED)
        player = self._documents.parse(reply).record
        if (status := status_of(player)) is not PlayerStatus.GOOD:
            raise refusal(status)
        return player

    async def add_guest(
        self, app: str, display_name: str, session: str = "", *, bot: bool = False
    ) -> PlayerRecord:
        self._storage.headroom.take(_PLAYER_BYTES)
        player = self._new(new_id(), display_name)
        player.session, player.bot = session, bot
        await self._save(app, None, player)
        return player

    async def by_external_id(
        self, app: str, external_id: str, *, create: bool, first_name: str = ""
    ) -> PlayerRecord:
        """The player with this external id. If one is created, it is named `first_name`."""
        identity = self._identity_name(app, external_id)
        if not create:
            held = await self._load_identity(app, identity)
            player = await self.find(app, held.record.player) if held else None
            if player is None:
                raise player_not_found(external_id)
            return player
        while True:
            player_id = await self._claim(app, identity)
            if player := await self._bind(app, identity, external_id, player_id, first_name):
                return player

    async def link(self, app: str, guest: PlayerRecord, external_id: str) -> PlayerRecord:
        """Give a guest an external id. Linking the same id again changes nothing."""
        identity = self._identity_name(app, external_id)
        if guest.identity in ("", identity):
            if await self._claim(app, identity, guest.id) != guest.id:
                problem = "this identity has a player already; sign in with sessions:exchange"
                raise ApiError("IDENTITY_TAKEN", problem)
            if player := await self._bind(app, identity, external_id, guest.id):
                return player
        raise ApiError("IDENTITY_TAKEN", "you are no guest: you have another identity")

    async def change(
        self,
        app: str,
        player_id: str,
        edit: Callable[[PlayerRecord], object],
        on_deletion: OnDeletion | None = None,
    ) -> PlayerRecord:
        """Apply `edit` to the player's record. After a conflict, `edit` is called again."""
        while True:
            stored = await self.load(app, player_id)
            if stored is None or stored.record.delete_time:
                raise player_not_found(player_id)
            player = _copy(stored.record)
            edit(player)
            if player == stored.record or await self._save(app, stored, player, on_deletion):
                return player

    async def rename(self, app: str, player_id: str, display_name: str) -> PlayerRecord:
        """For matches from now on. A name that is locked stays as it is."""
        return await self.change(app, player_id, lambda player: choose_name(player, display_name))

    def impose_name(self, player: PlayerRecord, display_name: str) -> None:
        """For an `edit`: the name is to replace the old ones everywhere, which a job sees to."""
        if player.is_renamed_since or {player.display_name, player.imposed_name} != {display_name}:
            player.display_name = player.imposed_name = display_name
            player.rename_time = max(self.now(), player.rename_time + 1)
            player.is_renamed_since = False

    async def make_bot(self, app: str, player_id: str) -> PlayerRecord:
        marked = PlayerRecord(bot=True)
        return await self.change(app, player_id, lambda player: player.MergeFrom(marked))

    async def delete(self, app: str, player_id: str, on_deletion: OnDeletion | None = None) -> None:
        def empty(player: PlayerRecord) -> None:
            player.CopyFrom(self._emptied(player))

        with freeing_space(), skipping_damaged("player", app, player_id):
            await self.change(app, player_id, empty, on_deletion)
            return
        app_shard = self._storage.keys.app_shard(app, player_id)
        value = await self._storage.redis.call(app_shard.shard, "GET", app_shard.player(player_id))
        await self.delete_unreadable(app, player_id, (value or b"")[:STAMP_SIZE], on_deletion)

    async def delete_unreadable(
        self, app: str, player_id: str, stamp: bytes, on_deletion: OnDeletion | None = None
    ) -> bool:
        """Replace the record by a deleted player's. Returns False if its stamp has changed."""
        app_shard, now = self._storage.keys.app_shard(app, player_id), self.now()
        # The old revision may be damaged too, and a revocation counts only if its own is higher.
        emptied = Stored(next_stamp(_HIGH_REVISION), PlayerRecord(id=player_id, delete_time=now))
        writes = [schedule(app_shard, JOB, player_id, now)]
        writes += on_deletion(app_shard, PlayerRecord(id=player_id)) if on_deletion else ()
        # The record cannot say under which name the index has the player.
        for names in map(app_shard.player_index, (False, True)):
            command, pattern = ("ZSCAN", names), f"*{player_id}"
            async for pairs in scan(
                self._storage.redis, app_shard.shard, command, "MATCH", pattern
            ):
                writes += [("ZREM", names, entry) for entry in pairs[::2]]
        key = app_shard.player(player_id)
        with freeing_space():
            return await self._documents.commit(
                app_shard.shard, key, stamp, emptied.value(), writes
            )

    async def delete_if_unchanged(self, app: str, stored: Stored[PlayerRecord]) -> None:
        with freeing_space():
            await self._save(app, stored, self._emptied(stored.record))

    async def release_identity(self, app: str, identity: str, player_id: str) -> None:
        held = None
        with skipping_unreadable("identity", app, identity):
            held = await self._load_identity(app, identity)
        if held and held.record.player == player_id:
            app_shard = self._storage.keys.app_shard(app, identity)
            await self._identities.commit(
                app_shard.shard, app_shard.identity(identity), held.stamp, b""
            )

    async def remove(self, app: str, deleted: Stored[PlayerRecord]) -> None:
        app_shard = self._storage.keys.app_shard(app, deleted.record.id)
        await self._documents.commit(
            app_shard.shard, app_shard.player(deleted.record.id), deleted.stamp, b""
        )

    def _identity_name(self, app: str, external_id: str) -> str:
        if not external_id:
            raise invalid_field("externalId", "it cannot be empty")
        check_length("externalId", external_id, MAX_EXTERNAL_ID_LENGTH)
        return self._storage.deployment.derive_id("player", app, external_id)

    async def _load_identity(self, app: str, identity: str) -> Stored[IdentityRecord] | None:
        app_shard = self._storage.keys.app_shard(app, identity)
        return await self._identities.load(app_shard.shard, app_shard.identity(identity))

    async def _claim(self, app: str, identity: str, player_id: str = "") -> str:
        """Reserve a free identity for this player, or for a new one. Returns its holder's id."""
        app_shard = self._storage.keys.app_shard(app, identity)
        claim = IdentityRecord(player=player_id or new_id())
        while (held := await self._load_identity(app, identity)) is None:
            if not player_id:
                self._storage.headroom.take(_PLAYER_BYTES)
            if await self._identities.save(
                app_shard.shard, app_shard.identity(identity), None, claim
            ):
                return claim.player
        return held.record.player

    async def _bind(
        self, app: str, identity: str, external_id: str, player_id: str, first_name: str = ""
    ) -> PlayerRecord | None:
        """Write a reserved identity into its player's record, and create the player if needed.

        If the player is deleted or has another identity, release the identity and return None.
        """
        while True:
            stored = await self.load(app, player_id)
            player = _copy(stored.record) if stored else self._new(player_id, first_name)
            if player.delete_time or player.identity not in ("", identity):
                await self.release_identity(app, identity, player_id)
                return None
            if player.identity:
                return player
            player.identity, player.external_id = identity, external_id
            if await self._save(app, stored, player):
                return player

    async def _save(
        self,
        app: str,
        before: Stored[PlayerRecord] | None,
        player: PlayerRecord,
        on_deletion: OnDeletion | None = None,
    ) -> bool:
        app_shard = self._storage.keys.app_shard(app, player.id)
        places = (
            index.place_of(app_shard, each) for each in (before.record if before else None, player)
        )
        writes = index.moving(*places)
        if before and on_deletion:
            writes += on_deletion(app_shard, before.record)
        if before and player.rename_time > before.record.rename_time:
            writes.append(schedule(app_shard, RENAME_JOB, player.id, self.now() + SECOND))
        if before and status_of(before.record) != status_of(player):
            writes.append(schedule(app_shard, JOB, player.id, self.now() + SECOND))
        key = app_shard.player(player.id)
        return await self._documents.save(app_shard.shard, key, before, player, writes)

    def _new(self, player_id: str, display_name: str) -> PlayerRecord:
        display_name = display_name or f"Player {player_id[:4].upper()}"
        return PlayerRecord(id=player_id, display_name=display_name, create_time=self.now())

    def _emptied(self, player: PlayerRecord) -> PlayerRecord:
        return PlayerRecord(id=player.id, identity=player.identity, delete_time=self.now())

    def now(self) -> int:
        return self._storage.clock.now(self._storage.keys.home).wall


def _copy(player: PlayerRecord) -> PlayerRecord:
    copy = PlayerRecord()
    copy.CopyFrom(player)
    return copy
