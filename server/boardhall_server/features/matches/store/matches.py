"""Matches in Redis: load, decide, commit if unchanged, and only then answer."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Protocol

from prometheus_client import Counter

from boardhall.v1.outcome_pb2 import EndReason
from boardhall_server.errors import StoreUnavailableError
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.matches.model import deadlines, seating
from boardhall_server.features.matches.model.draft import Draft, LogNeededError, Notice, NoticeKind
from boardhall_server.features.matches.store.identity import Identity
from boardhall_server.features.matches.store.indexes import index_writes
from boardhall_server.features.matches.store.record_pb2 import (
    EventRecord,
    MatchRecord,
    Origin,
    Published,
    Terms,
)
from boardhall_server.features.matches.store.snapshot import Change, MatchSnapshot
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.matches.views.viewers import match_not_found
from boardhall_server.runtime import metrics
from boardhall_server.runtime.times import HOUR, Now
from boardhall_server.storage.deployment import is_id
from boardhall_server.storage.documents import Documents, RequestId, Write
from boardhall_server.storage.jobs import schedule, unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.locks import KeyedLock
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.storage import Storage

JOB = "match"
_READ_LOG = Script(__package__, "read_log.lua")
_CACHED_MATCHES = 10_000
_MOST_ATTEMPTS = 200
_DISTANT = HOUR

CommitHook = Callable[[AppShard, MatchViews, Notice], Iterable[Write]]
"""Gives the writes, in the match's own shard, that are to be committed along with a notice."""


class Audience(Protocol):
    """This replica's watchers, who hear of its commits without waiting for pub/sub."""

    def expect(self, key: str, stamp: bytes) -> None:
        """A commit with this stamp is on its way. One of the next two calls follows."""

    def committed(self, key: str, previous_stamp: bytes, views: MatchViews) -> None: ...

    def not_confirmed(self, key: str, stamp: bytes) -> None: ...


class MatchStore:
    def __init__(
        self, storage: Storage, apps: AppDirectory, commit_hooks: Sequence[CommitHook] = ()
    ) -> None:
        self._storage = storage
        self._apps = apps
        self._documents = Documents(storage.redis, MatchRecord)
        self._cache: OrderedDict[str, MatchSnapshot] = OrderedDict()
        self._locks = KeyedLock()
        self._commit_hooks = commit_hooks
        self.audience: Audience | None = None

    def app_shard(self, app: str, match_id: str) -> AppShard:
        if not is_id(match_id):
            raise match_not_found(match_id)
        return self._storage.keys.app_shard(app, match_id)

    def parse(
        self, value: bytes, earlier: MatchSnapshot | None = None, events: Sequence[EventRecord] = ()
    ) -> MatchSnapshot:
        """`earlier` and `events` are as for a `Table`."""
        if earlier and value.startswith(earlier.stamp):
            return earlier
        stored = self._documents.parse(value)
        return MatchSnapshot(stored.stamp, stored.record, earlier, events)

    def views(
        self, app_shard: AppShard, table: MatchSnapshot, events: Sequence[EventRecord] = ()
    ) -> MatchViews:
        return MatchViews(
            table, self._storage.clock.now(app_shard.shard), self._storage.presence.alive, events
        )

    async def find(self, app_shard: AppShard, match_id: str) -> MatchSnapshot | None:
        return (await self._read(app_shard, match_id, None))[0]

    async def load(self, app_shard: AppShard, match_id: str) -> MatchSnapshot:
        table = await self.find(app_shard, match_id)
        if table is None:
            raise match_not_found(match_id)
        return table

    async def load_log(
        self, app_shard: AppShard, match_id: str, after: int = 0, count: int | None = None
    ) -> tuple[MatchSnapshot, list[EventRecord]]:
        """The match, and its events that follow version `after`."""
        keys = (app_shard.match(match_id), app_shard.events(match_id))
        last = -1 if count is None else after + count - 1
        value, events = await self._storage.redis.run(
            _READ_LOG, app_shard.shard, keys, (after, last)
        )
        if value is None:
            raise match_not_found(match_id)
        table = self.parse(value, self._cache.get(keys[0]))
        return table, [EventRecord.FromString(event) for event in events]

    async def find_repeat(
        self, app_shard: AppShard, match_id: str, request: RequestId
    ) -> MatchViews | None:
        """The match, if it has seen this request."""
        table, repeated = await self._read(app_shard, match_id, request)
        return self.views(app_shard, table) if table and repeated else None

    async def create(
        self,
        identity: Identity,
        terms: Terms,
        origin: Origin,
        occupants: Sequence[seating.Occupant | None],
        request: RequestId | None = None,
    ) -> MatchViews | None:
        """None if the match exists already. `origin` needs no id, invite code or seed."""
        app_shard = self.app_shard(identity.app, identity.match_id)
        whole = Origin(
            id=identity.match_id, invite_code=identity.invite_code, seed=secrets.token_bytes(32)
        )
        whole.MergeFrom(origin)
        now = self._storage.clock.now_if_current(app_shard.shard)
        draft = seating.create(
            terms, whole, occupants, now or await self._storage.clock.beat(app_shard.shard)
        )
        return await self._commit(app_shard, identity.match_id, None, draft, request)

    async def change(
        self,
        app_shard: AppShard,
        match_id: str,
        decide: Callable[[Change], object],
        request: RequestId | None = None,
    ) -> MatchViews:
        """Commit what `decide` makes of the match. It may be called more than once.

        A cached record is only ever a guess: a commit checks it, and anything else reads again.
        """
        if not self._locks.take(match_id):
            await self._locks.wait(match_id)
        outage = None
        try:
            return await self._change(app_shard, match_id, decide, request)
        except StoreUnavailableError as error:
            outage = error
            raise
        finally:
            self._locks.pass_on(match_id, outage)

    async def _change(
        self,
        app_shard: AppShard,
        match_id: str,
        decide: Callable[[Change], object],
        request: RequestId | None,
    ) -> MatchViews:
        table = self._cache.get(app_shard.match(match_id))
        clock = self._storage.clock
        fresh = False
        log: list[EventRecord] | None = None
        for _ in range(_MOST_ATTEMPTS):
            if table is None:
                table, repeated = await self._read(app_shard, match_id, request)
                if table is None:
                    raise match_not_found(match_id)
                if repeated:
                    return self.views(app_shard, table)
                fresh, log = True, None
            now = clock.now_if_current(app_shard.shard) or await clock.beat(app_shard.shard)
            draft = Change(table, now, log)
            if (deadline := table.deadline(now)) is not None and now.wall >= deadline:
                await self._enforce_deadline(app_shard, draft, now.wall - deadline)
                table = None
                continue
            try:
                decide(draft)
            except LogNeededError:
                later, log = await self.load_log(app_shard, match_id)
                table = table if later.stamp == table.stamp else None
                continue
            except Exception:
                if fresh:
                    raise
            else:
                if draft.events or draft.record != table.record:
                    if views := await self._commit(app_shard, match_id, table, draft, request):
                        return views
                    metrics.COMMIT_CONFLICTS.inc()
                elif fresh:
                    return self.views(app_shard, table)
            table = None
        raise StoreUnavailableError("a match changed too often to commit to")

    async def delete(self, app_shard: AppShard, table: MatchSnapshot) -> bool:
        """False if the match has changed since it was read."""
        match_id = table.settled.id
        key = app_shard.match(match_id)
        writes = index_writes(app_shard, table, None)
        writes += [("DEL", app_shard.events(match_id)), unschedule(app_shard, JOB, match_id)]
        writes.append(("SPUBLISH", key, b""))
        self._cache.pop(key, None)
        return await self._documents.commit(
            app_shard.shard, key, table.stamp, b"", writes, app_shard.requests(match_id)
        )

    def wake_time(self, app_shard: AppShard, table: MatchSnapshot, now: Now) -> int:
        """When the match's job next has something to do."""
        record = table.record
        if table.bot_to_act:
            return record.start_time
        if (deadline := table.deadline(now)) is not None:
            return deadline
        if record.rematch_agreed and not record.rematch_id:
            return record.end_time
        return record.end_time + self._apps.retention(app_shard.app)

    def remember(self, key: str, table: MatchSnapshot) -> None:
        """An ended match that nobody watches is seldom changed again, so it is not kept."""
        self._cache.pop(key, None)
        if not table.lineup.over or any(table.lineup.present_on):
            self._cache[key] = table
            if len(self._cache) > _CACHED_MATCHES:
                self._cache.popitem(last=False)

    async def _read(
        self, app_shard: AppShard, match_id: str, request: RequestId | None
    ) -> tuple[MatchSnapshot | None, bool]:
        key = app_shard.match(match_id)
        value, repeated = await self._documents.read_for(
            app_shard.shard, key, app_shard.requests(match_id), request
        )
        if value is None:
            self._cache.pop(key, None)
            return None, False
        self.remember(key, table := self.parse(value, self._cache.get(key)))
        return table, repeated

    async def _enforce_deadline(self, app_shard: AppShard, draft: Change, lateness: int) -> None:
        deadlines.enforce(draft)
        before = draft.before
        committed = await self._commit(app_shard, before.settled.id, before, draft, None)
        if committed and before.lineup.active:
            metrics.DEADLINE_LATENESS.observe(lateness / 1000)

    def _is_scheduled(
        self, app_shard: AppShard, before: MatchSnapshot, after: MatchSnapshot, now: Now, due: int
    ) -> bool:
        """Whether the job can stay as it is.

        A job is never due after its match's wake time. One that comes early only waits again.
        """
        if after.bot_to_act:
            # While a bot thinks, its job is leased. Making it due would start a second search.
            return before.bot_to_act and _turn_of(before) == _turn_of(after)
        was_due = self.wake_time(app_shard, before, now)
        if after.follows_plain_play:
            # The end of the match will most likely move so distant a job before it comes.
            return now.wall + _DISTANT < was_due <= due
        return now.wall < was_due == due

    async def _commit(
        self,
        app_shard: AppShard,
        match_id: str,
        before: MatchSnapshot | None,
        draft: Draft,
        request: RequestId | None,
    ) -> MatchViews | None:
        key, record, now = app_shard.match(match_id), draft.record, draft.now
        previous_stamp = before.stamp if before else b""
        stamp = self._documents.next_stamp(previous_stamp)
        table = MatchSnapshot(stamp, record, before, draft.events, draft.decoded_state)
        views = MatchViews(table, now, self._storage.presence.alive, draft.events)
        value = stamp + record.SerializeToString()
        events = [event.SerializeToString() for event in draft.events]
        wake_time = self.wake_time(app_shard, table, now)

        # What the indexes hold changes only with an event.
        writes = index_writes(app_shard, before, table) if events or not before else []
        if not (before and self._is_scheduled(app_shard, before, table, now, wake_time)):
            writes.append(schedule(app_shard, JOB, match_id, wake_time))
        if events:
            writes.append(("RPUSH", app_shard.events(match_id), *events))
        if before:
            published = Published(previous_stamp=previous_stamp, value=value, events=events)
            writes.append(("SPUBLISH", key, stamp + published.SerializeToString()))
        for notice in draft.notices:
            for follower in self._commit_hooks:
                writes += follower(app_shard, views, notice)

        committed = False
        if self.audience:
            self.audience.expect(key, stamp)
        try:
            committed = await self._documents.commit(
                app_shard.shard,
                key,
                previous_stamp,
                value,
                writes,
                app_shard.requests(match_id),
                request,
            )
        finally:
            if self.audience and not committed:
                self.audience.not_confirmed(key, stamp)
        if not committed:
            return None
        self.remember(key, table)
        if self.audience:
            self.audience.committed(key, previous_stamp, views)
        if wake_time <= now.wall:
            self._storage.jobs.nudge(app_shard.shard)
        if not table.follows_plain_play:
            _count_milestones(draft)
        return views


def _turn_of(table: MatchSnapshot) -> tuple[int, int]:
    return table.record.turn, table.to_act


def _count_milestones(draft: Draft) -> None:
    for notice in draft.notices:
        if notice.kind is NoticeKind.STARTED:
            _started(draft.terms.game).inc()
        elif notice.kind is NoticeKind.ENDED:
            _finished(draft.terms.game, draft.record.outcome.reason).inc()


@cache
def _started(game: str) -> Counter:
    return metrics.MATCHES_STARTED.labels(game)


@cache
def _finished(game: str, reason: int) -> Counter:
    name = EndReason.Name(reason).removeprefix("END_REASON_").lower()
    return metrics.MATCHES_FINISHED.labels(game, name)
