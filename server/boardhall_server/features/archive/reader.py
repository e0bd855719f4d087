"""The archive as the match store sees it. Services see neither tier."""

import asyncio
import contextlib
import dataclasses
from collections.abc import AsyncIterator, Collection
from typing import TYPE_CHECKING

from boardhall_server.errors import ApiError, ArchiveUnavailableError
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.archive import packing
from boardhall_server.features.archive.evicted import Whereabouts, whereabouts
from boardhall_server.features.archive.queues import Queue, Queued
from boardhall_server.features.matches.store import messages, wake_times
from boardhall_server.features.matches.store.archived import StoredMatch
from boardhall_server.features.matches.store.indexes import index_writes
from boardhall_server.features.matches.store.matches import JOB as MATCH_JOB
from boardhall_server.features.matches.store.query import Query
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.features.matches.store.snapshot import read_snapshot
from boardhall_server.runtime.pacing import counted_on, pause
from boardhall_server.runtime.times import MINUTE, SECOND
from boardhall_server.storage.documents import Documents, RequestId, Write
from boardhall_server.storage.jobs import schedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.timelines import Cursor
from boardhall_server.storage.unreadable import UNREADABLE, skipping_damaged, skipping_unreadable

if TYPE_CHECKING:
    from boardhall_server.features.archive.store import ArchiveStore

# An end is followed by its rating and by its players leaving. Waiting for those saves rewrites.
_SETTLING = 2 * SECOND
# Time for the commit that a match was brought back for.
_STAY = 5 * SECOND
# Far longer than reading the archive may take.
_RETURN_MARK_LIFE = MINUTE
_SECONDS_FOR_AN_UNLIKELY_MATCH = 0.25
_EVENTS_A_WRITE = 1000


class ArchiveReader:
    """Finds the matches that have left Redis, and brings one back when it is to be changed."""

    def __init__(
        self, storage: Storage, apps: AppDirectory, store: "ArchiveStore | None", keep_ended: int
    ) -> None:
        self._storage = storage
        self._apps = apps
        self._store = store
        self._settling = min(_SETTLING, keep_ended)
        self._documents = Documents(storage.redis, MatchRecord)

    def require_store(self) -> "ArchiveStore":
        if self._store is None:
            problem = "this call needs an archive, and the server was started without --archive-url"
            raise ApiError("ARCHIVE_NOT_CONFIGURED", problem)
        return self._store

    def kept_after(self, app: str) -> int:
        """Matches that ended by this time are past their retention, and count as deleted."""
        now = self._storage.clock.now(self._storage.keys.home).wall
        return max(0, now - self._apps.retention(app))

    def on_commit(self, app_shard: AppShard, match_id: str, now: int) -> list[Write]:
        if self._store is None:
            return []
        return [Queued(app_shard, match_id).enter(Queue.BACKLOG, now + self._settling)]

    async def is_taken(self, app_shard: AppShard, match_id: str, *, is_external: bool) -> bool:
        known = await whereabouts(self._storage.redis, app_shard, match_id)
        if known is Whereabouts.MAYBE_EVICTED:
            return bool(await self._data(app_shard.app, [match_id]))
        if known is Whereabouts.UNKNOWN and is_external and self._store:
            # A Redis that was restored from a backup does not know what was archived since then.
            # The time allowed is short, so this must not wait behind the caller's other queries.
            with contextlib.suppress(ArchiveUnavailableError, TimeoutError), counted_on(None):
                async with asyncio.timeout(_SECONDS_FOR_AN_UNLIKELY_MATCH):
                    return bool(await self._data(app_shard.app, [match_id]))
        return known is Whereabouts.IN_REDIS

    async def load(
        self, app_shard: AppShard, match_id: str, *, with_events: bool = True
    ) -> StoredMatch | None:
        async with self._unless_unknown(app_shard, match_id):
            found = await self._data(app_shard.app, [match_id])
            return packing.unpack(found[match_id], with_events=with_events) if found else None
        return None

    async def load_with_messages(self, app_shard: AppShard, match_id: str) -> StoredMatch | None:
        async with self._unless_unknown(app_shard, match_id):
            app, store = app_shard.app, self.require_store()
            if found := await store.with_messages(app, match_id, self.kept_after(app)):
                stored = packing.unpack(found[0])
                # Damaged talk must not stop the match from coming back, as for a player's deletion.
                with skipping_damaged("messages", app, match_id):
                    if found[1]:
                        return stored._replace(messages=packing.unpack_messages(found[1]))
                return stored
        return None

    @contextlib.asynccontextmanager
    async def _unless_unknown(self, app_shard: AppShard, match_id: str) -> AsyncIterator[None]:
        """With no archive to ask, a match that never left Redis is still known not to exist."""
        try:
            yield
        except ApiError as error:
            if error.reason in UNREADABLE:
                raise
            known = await whereabouts(self._storage.redis, app_shard, match_id)
            if known is not Whereabouts.UNKNOWN:
                raise

    async def read_for(
        self, app_shard: AppShard, match_id: str, request: RequestId | None
    ) -> tuple[bytes | None, bool]:
        stored = await self.load(app_shard, match_id, with_events=False)
        if stored is None:
            return None, False
        return stored.value, request is not None and packing.has_seen(stored.requests, request)

    async def recalls(self, app_shard: AppShard, match_id: str, request: RequestId) -> bool:
        requests = await self._storage.redis.call(
            app_shard.shard, "HGET", app_shard.requests(match_id), packing.OLD_REQUESTS
        )
        return packing.has_seen(requests or b"", request)

    async def bring_back(self, app_shard: AppShard, match_id: str) -> None:
        """While the archive is being read, the match could come back, change and leave again.

        So each return leaves a mark, and succeeds only if it finds the mark as it was before.
        """
        shard, key, mark = app_shard.shard, app_shard.match(match_id), app_shard.returned(match_id)
        value, last_return = await self._storage.redis.call(shard, "MGET", key, mark)
        if (
            value is not None
            or (stored := await self.load_with_messages(app_shard, match_id)) is None
        ):
            return
        match, now = read_snapshot(stored.value).match, self._storage.clock.now(shard)
        due = wake_times.wake_time(match, now, self._apps.retention(app_shard.app))
        writes: list[Write] = [
            ("PEXPIRE", mark, _RETURN_MARK_LIFE),
            ("SET", key, stored.value),
            ("HSET", app_shard.requests(match_id), packing.OLD_REQUESTS, stored.requests),
            schedule(app_shard, MATCH_JOB, match_id, due),
            Queued(app_shard, match_id).enter(Queue.LEAVING, now.wall + _STAY),
            *index_writes(app_shard, None, match),
            *messages.restoring_writes(app_shard, match_id, stored.messages, now.wall),
        ]
        for first in range(0, len(stored.events), _EVENTS_A_WRITE):
            events = stored.events[first : first + _EVENTS_A_WRITE]
            writes.append(("RPUSH", app_shard.events(match_id), *events))
        await self._documents.commit(shard, mark, last_return or b"", next_stamp(), writes)

    async def entries(self, query: Query, count: int, cursor: Cursor | None) -> list[Cursor]:
        if self._store is None or not query.covers_ended:
            return []
        ended_after = max(query.ended_after or 0, self.kept_after(query.app))
        kept = dataclasses.replace(query, ended_after=ended_after)
        return await self._store.entries(kept, count, cursor)

    async def written_in(
        self, app: str, player: str, count: int, cursor: Cursor | None
    ) -> list[Cursor]:
        if self._store is None:
            return []
        lists = [self._store.lists(app).of_writer(player)]
        return await self._store.entries_of(lists, Query(app), count, cursor)

    async def has_player(self, app: str, player: str) -> bool:
        found = self._store is not None and await self._store.has_player(app, player)
        await self.require_archive_in_use()
        return found

    async def require_archive_in_use(self) -> None:
        """Raises if this Redis has moved matches to an archive that this replica does not read."""
        keys = self._storage.keys
        used = await self._storage.redis.call(keys.home, "GET", keys.archive)
        if used and used.decode() != self.require_store().database.id:
            problem = "--archive-url is not the archive that this Redis has used"
            raise ApiError("ARCHIVE_NOT_CONFIGURED", problem)

    async def load_many(
        self, app: str, match_ids: Collection[str], *, with_events: bool
    ) -> dict[str, StoredMatch]:
        found = {}
        if self._store and match_ids:
            for match_id, data in (await self._data(app, match_ids)).items():
                with skipping_unreadable("match", app, match_id):
                    found[match_id] = packing.unpack(data, with_events=with_events)
                await pause()
        return found

    async def _data(self, app: str, match_ids: Collection[str]) -> dict[str, bytes]:
        return await self.require_store().data(app, match_ids, self.kept_after(app))
