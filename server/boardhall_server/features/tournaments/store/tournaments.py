"""Finds a tournament in either tier, and makes every change to one as a single commit.

All that belongs to a tournament is in one shard. A commit writes the small record and only the
rows that have changed, and it succeeds only if the record's stamp is still the one that was read.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.tournaments.model.rounds import next_step
from boardhall_server.features.tournaments.model.tournament import (
    Notice,
    is_over,
    is_whole,
    sort_key,
)
from boardhall_server.features.tournaments.record_pb2 import TournamentRecord
from boardhall_server.features.tournaments.store import writes
from boardhall_server.features.tournaments.store.change import Change, Changed
from boardhall_server.features.tournaments.store.rows import Held, Rows, RowsInRedis
from boardhall_server.runtime.pacing import count_locks
from boardhall_server.storage.deployment import is_id
from boardhall_server.storage.documents import Documents, RequestId, Write
from boardhall_server.storage.jobs import schedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.locks import KeyedLock
from boardhall_server.storage.stamps import Stored, next_stamp
from boardhall_server.storage.storage import Storage

if TYPE_CHECKING:
    from boardhall_server.features.archive.tournaments import TournamentArchive

Found = TypeVar("Found")
Decision = Callable[[Change], Awaitable[object]]
NoticeHook = Callable[[Held, Notice], Awaitable[Iterable[Write]]]
"""Another feature's writes for a notice. It is given the tournament as it is about to be stored."""

_MOST_ATTEMPTS = 200


def tournament_not_found(tournament_id: str) -> ApiError:
    return ApiError("TOURNAMENT_NOT_FOUND", f"there is no tournament {quoted(tournament_id)}")


class TournamentStore:
    """Reads and changes tournaments. One that is archived is changed in the archive itself."""

    def __init__(
        self,
        storage: Storage,
        apps: AppDirectory,
        archive: "TournamentArchive | None",
        notice_hooks: Sequence[NoticeHook],
    ) -> None:
        self._storage = storage
        self._apps = apps
        self.archive = archive
        self._notice_hooks = notice_hooks
        self.documents = Documents(storage.redis, TournamentRecord, is_whole)
        self._locks = KeyedLock()

    def app_shard(self, app: str, tournament_id: str) -> AppShard:
        if not is_id(tournament_id):
            raise tournament_not_found(tournament_id)
        return self._storage.keys.app_shard(app, tournament_id)

    def now(self, app_shard: AppShard) -> int:
        return self._storage.clock.now(app_shard.shard).wall

    def deletion_time(self, held: Held) -> int:
        """For a tournament that is over: when its app's retention ends."""
        return held.record.end_time + self._apps.retention(held.app_shard.app)

    def read_value(self, app: str, tournament_id: str, value: bytes, *, is_archived: bool) -> Held:
        app_shard, stored = self.app_shard(app, tournament_id), self.documents.parse(value)
        archived = self.archive.rows(tournament_id) if self.archive else None
        rows: Rows = RowsInRedis(self._storage.redis, app_shard, tournament_id, archived)
        if is_archived and archived:
            rows = archived
        return Held(app_shard, stored.stamp, stored.record, rows)

    async def find_in_redis(self, app: str, tournament_id: str) -> Held | None:
        app_shard = self.app_shard(app, tournament_id)
        key = app_shard.tournament(tournament_id)
        value = await self._storage.redis.call(app_shard.shard, "GET", key)
        return self.read_value(app, tournament_id, value, is_archived=False) if value else None

    async def find_archived(self, app: str, tournament_id: str) -> Held | None:
        value = (await self.archived_values(app, [tournament_id])).get(tournament_id)
        return self.read_value(app, tournament_id, value, is_archived=True) if value else None

    async def archived_values(self, app: str, tournament_ids: Sequence[str]) -> dict[str, bytes]:
        if self.archive is None or not tournament_ids:
            return {}
        now = self._storage.clock.now(self._storage.keys.home).wall
        return await self.archive.values(app, tournament_ids, now - self._apps.retention(app))

    async def find(self, app: str, tournament_id: str) -> Held | None:
        held = await self.find_in_redis(app, tournament_id)
        return held or await self.find_archived(app, tournament_id)

    async def load(self, app: str, tournament_id: str) -> Held:
        if held := await self.find(app, tournament_id):
            return held
        raise tournament_not_found(tournament_id)

    async def read(
        self, app: str, tournament_id: str, reader: Callable[[Held], Awaitable[Found]]
    ) -> Found:
        """What `reader` finds in the rows, unless the tournament is deleted meanwhile."""
        held = await self.load(app, tournament_id)
        if held.is_archived or not is_over(held.record):
            return await reader(held)
        try:
            found = await reader(held)
        except ApiError:
            if await self.find_in_redis(app, tournament_id):
                raise
        else:
            if await self.find_in_redis(app, tournament_id):
                return found
        return await reader(await self.load(app, tournament_id))

    async def create(self, app: str, record: TournamentRecord) -> Held | None:
        """Returns None if Redis has a tournament with this id."""
        app_shard, value = self.app_shard(app, record.id), Stored(next_stamp(), record).value()
        job = schedule(app_shard, writes.JOB, record.id, next_step(record)[1])
        also = [job, *writes.index_writes(app_shard, None, record)]
        key = app_shard.tournament(record.id)
        if await self.documents.commit(app_shard.shard, key, b"", value, also):
            return self.read_value(app, record.id, value, is_archived=False)
        return None

    async def change(
        self,
        app: str,
        tournament_id: str,
        decide: Decision,
        request: RequestId | None = None,
        *,
        by_its_job: bool = False,
    ) -> Held:
        """Commit what `decide` makes of the tournament. `decide` may be called more than once.

        The tournament's own job sets its next time itself. A commit that did so would end the
        job's lease, and another replica would start on the same work.
        """
        name, outage = f"{app}:{tournament_id}", None
        is_locked = self._locks.take(name)
        count_locks(1)
        try:
            if not is_locked:
                await self._locks.wait(name)
                is_locked = True
            for _ in range(_MOST_ATTEMPTS):
                if held := await self._attempt(app, tournament_id, decide, request, by_its_job):
                    return held
        except StoreUnavailableError as error:
            outage = error if error.reason == "STORE_UNAVAILABLE" else None
            raise
        finally:
            count_locks(-1)
            if is_locked:
                self._locks.pass_on(name, outage)
        raise StoreUnavailableError("a tournament changed too often to commit to")

    async def _attempt(
        self,
        app: str,
        tournament_id: str,
        decide: Decision,
        request: RequestId | None,
        by_its_job: bool,
    ) -> Held | None:
        app_shard = self.app_shard(app, tournament_id)
        keys = app_shard.tournament(tournament_id), app_shard.requests(tournament_id)
        value, is_repeat = await self.documents.read_for(app_shard.shard, *keys, request)
        if value:
            held = self.read_value(app, tournament_id, value, is_archived=False)
        else:
            held = await self.load(app, tournament_id)
        if is_repeat:
            return held
        change = Change(held, self.now(app_shard))
        try:
            await decide(change)
        except StoreUnavailableError:
            raise
        except Exception:
            # The rows are read after the record, so they may belong to a later version.
            latest = await self.load(app, tournament_id)
            if (latest.stamp, latest.is_archived) == (held.stamp, held.is_archived):
                raise
            return None
        changed = await change.changed()
        if not changed.values and change.record == held.record:
            return held
        after = held._replace(stamp=next_stamp(held.stamp), record=change.record)
        if held.is_archived:
            return after if await self._commit_archived(held, after, changed) else None
        return after if await self._commit(change, after, changed, request, by_its_job) else None

    async def _commit(
        self,
        change: Change,
        after: Held,
        changed: Changed,
        request: RequestId | None,
        by_its_job: bool,
    ) -> bool:
        before, app_shard, record = change.held, after.app_shard, after.record
        also = writes.index_writes(app_shard, before.record, record)
        _, due = next_step(record)
        has_work = any(not pairing.finished for pairing in changed.pairings)
        if not by_its_job and due != next_step(before.record)[1]:
            also.append(schedule(app_shard, writes.JOB, record.id, max(due, change.now)))
            has_work |= due <= change.now
        also += await writes.row_writes(change, changed)
        for notice in change.notices:
            for hook in self._notice_hooks:
                also += await hook(after, notice)
        is_committed = await self.documents.commit(
            app_shard.shard,
            app_shard.tournament(record.id),
            before.stamp,
            Stored(after.stamp, record).value(),
            also,
            app_shard.requests(record.id),
            request,
        )
        if is_committed and has_work:
            self._storage.jobs.nudge(app_shard.shard)
        return is_committed

    async def _commit_archived(self, before: Held, after: Held, changed: Changed) -> bool:
        assert self.archive is not None
        record = after.record
        keys = {entrant.player: sort_key(record, entrant) for entrant in changed.entrants}
        rows = [(name, value, keys.get(name)) for name, value in changed.values.items()]
        value = Stored(after.stamp, record).value()
        return await self.archive.amend(record.id, before.stamp, value, rows)
