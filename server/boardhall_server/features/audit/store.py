"""The newest audit entries, in Redis."""

from collections.abc import Sequence
from typing import Literal

from boardhall_server.features.audit.model import Entry, is_whole
from boardhall_server.features.audit.record_pb2 import AuditRecord
from boardhall_server.runtime.times import MINUTE
from boardhall_server.storage.documents import Documents
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.stamps import Stored, next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.timelines import Cursor, entries_after

MOST_ENTRIES = 10_000
MOST_ROUTINE_ENTRIES = 1000
MOST_AWAITING_ARCHIVE = 100_000

Step = Literal["open", "confirm", "withdraw"]

_WRITE = Script(__package__, "write.lua")
_ARCHIVED = Script(__package__, "archived.lua", durable=False)
# An entry that is still open may be withdrawn, so calls that may be refused make this room first.
_ROOM_FOR_OPEN_ENTRIES = 100


class AuditLog:
    """One app's log, or the deployment's. It is in one shard, so a script can change all of it."""

    def __init__(self, storage: Storage, app: str, *, routine: bool = False) -> None:
        self.app = app
        self.is_routine = routine
        self._redis, self._clock = storage.redis, storage.clock
        app_shard = storage.keys.app_shard(app, app)
        self._shard = app_shard.shard
        self._keys = app_shard.audit_log("routine" if routine else "main")
        self._entries, self._order, self._backlog, self._by_player = self._keys
        self._most = MOST_ROUTINE_ENTRIES if routine else MOST_ENTRIES
        self.parse = Documents(storage.redis, AuditRecord, is_whole).parse

    def now(self) -> int:
        return self._clock.now(self._shard).wall

    async def write(
        self, step: Step, entry_id: str, record: AuditRecord, note: str, *, has_archive: bool
    ) -> None:
        now, most = self.now(), self._most + (_ROOM_FOR_OPEN_ENTRIES if step == "open" else 0)
        value = Stored(next_stamp(), record).value()
        due = now if step == "confirm" else now + MINUTE
        players, queue_time = " ".join(record.players), str(due)
        if self.is_routine:
            # With no index by player, a deletion could not find a note to remove it.
            players = queue_time = note = ""
        limits = most, MOST_AWAITING_ARCHIVE if has_archive else 0
        arguments = (step, entry_id, value, note, players, now, queue_time, *limits)
        await self._redis.run(_WRITE, self._shard, self._keys, arguments)

    async def page(self, count: int, cursor: Cursor | None, player: str = "") -> list[Entry]:
        """Newest first."""
        if player:
            newest = f"({player}:{cursor[0]:015}:{cursor[1]}" if cursor else f"({player};"
            span = newest, f"({player}:", "BYLEX", "REV", "LIMIT", 0, count
            found = await self._redis.call(self._shard, "ZRANGE", self._by_player, *span)
            places = [place.decode().split(":") for place in found]
            return await self._read([(int(time), entry_id) for _, time, entry_id in places])
        ahead = await entries_after(self._redis, [(self._shard, self._order)], cursor, count)
        return await self._read(sorted(ahead, reverse=True))

    async def may_have_dropped_entries(self) -> bool:
        return bool(await self._redis.call(self._shard, "ZCARD", self._order) >= self._most)

    async def awaiting_archive(self, count: int) -> tuple[list[Entry], list[bytes]]:
        """Entries that are due, and what to give to `note_archived` once they have been copied."""
        span = "-inf", self.now(), "BYSCORE", "LIMIT", 0, count, "WITHSCORES"
        pairs = await self._redis.call(self._shard, "ZRANGE", self._backlog, *span)
        if not pairs:
            return [], []
        times = await self._redis.call(self._shard, "ZMSCORE", self._order, *pairs[::2])
        places = zip(times, pairs[::2], strict=True)
        return await self._read([(int(time), id_.decode()) for time, id_ in places if time]), pairs

    async def note_archived(self, pairs: Sequence[bytes]) -> None:
        await self._redis.run(_ARCHIVED, self._shard, (self._backlog,), pairs)

    async def remove_notes(self, entry_ids: Sequence[str]) -> None:
        if entry_ids:
            fields = [f"{entry_id}:note" for entry_id in entry_ids]
            await self._redis.call(self._shard, "HDEL", self._entries, *fields)

    async def discard(self, entry_id: str) -> bool:
        """For an entry that cannot be read."""
        await self._redis.call(self._shard, "HSET", self._entries, f"{entry_id}:open", 1)
        await self.write("withdraw", entry_id, AuditRecord(), "", has_archive=True)
        return True

    async def _read(self, places: Sequence[Cursor]) -> list[Entry]:
        fields = [id_ + ending for _, id_ in places for ending in ("", ":note", ":open")]
        found = (
            await self._redis.call(self._shard, "HMGET", self._entries, *fields) if fields else []
        )
        return [
            Entry(time, entry_id, value, note or b"", attempts is None)
            for (time, entry_id), value, note, attempts in zip(
                places, found[::3], found[1::3], found[2::3], strict=True
            )
            if value is not None
        ]
