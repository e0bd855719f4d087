"""Matches in Redis: load, decide, commit if nothing has changed, and only then answer."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Protocol

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.features.apps.directory import AppDirectory
from boardhall_server.features.matches.model import deadlines, lag, seating
from boardhall_server.features.matches.model.draft import Draft, LogNeededError, Notice, NoticeKind
from boardhall_server.features.matches.model.events import Event
from boardhall_server.features.matches.model.match import LiveMatch, Origin, Terms
from boardhall_server.features.matches.store import messages, timing, wake_times
from boardhall_server.features.matches.store.archived import Archived
from boardhall_server.features.matches.store.cache import MatchCache
from boardhall_server.features.matches.store.identity import Identity
from boardhall_server.features.matches.store.indexes import index_writes
from boardhall_server.features.matches.store.log import decode_events, encode_event
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.features.matches.store.snapshot import (
    MatchSnapshot,
    announcement_prefix,
    next_snapshot,
    read_snapshot,
)
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.matches.views.viewers import match_not_found
from boardhall_server.runtime import metrics
from boardhall_server.runtime.pacing import count_locks
from boardhall_server.runtime.spans import as_step
from boardhall_server.runtime.times import Now
from boardhall_server.storage.deployment import is_id
from boardhall_server.storage.documents import Documents, RequestId, Write
from boardhall_server.storage.jobs import schedule, unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.locks import KeyedLock
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.storage import Storage

JOB = "match"
_READ_LOG = Script(__package__, "read_log.lua")
_MOST_ATTEMPTS = 200

CommitHook = Callable[[AppShard, MatchViews, Notice], Iterable[Write]]
"""Another feature's writes for a notice. They are committed with the match, in its shard."""

RatingsOf = Callable[[str, Terms, Sequence[str]], Awaitable[list[int | None]]]
"""Gives the players' ratings for a match of an app that is about to start."""


class _NotInRedisError(Exception):
    """The match may be in the archive."""


class Audience(Protocol):
    """This replica's watchers, who hear of its own commits without waiting for pub/sub."""

    def expect(self, key: str, stamp: bytes) -> None:
        """A commit with this stamp is on its way to Redis. One of the next two calls follows."""

    def committed(
        self, key: str, previous_stamp: bytes, snapshot: MatchSnapshot, views: MatchViews
    ) -> None: ...

    def not_confirmed(self, key: str, stamp: bytes) -> None:
        """The commit was refused, or its answer was lost and it may have happened."""


class MatchStore:
    """Reads matches, and makes every change to one as a single compare-and-set commit.

    A match that has left Redis is read from the archive, and comes back for a commit.
    """

    def __init__(
        self,
        storage: Storage,
        apps: AppDirectory,
        audience: Audience,
        archive: Archived,
        commit_hooks: Sequence[CommitHook] = (),
        ratings_of: RatingsOf | None = None,
    ) -> None:
        self._storage = storage
        self._apps = apps
        self._audience = audience
        self.archive = archive
        self._commit_hooks = commit_hooks
        self._ratings_of = ratings_of
        self._documents = Documents(storage.redis, MatchRecord)
        self._locks = KeyedLock()
        self.cache = MatchCache()

    def app_shard(self, app: str, match_id: str) -> AppShard:
        if not is_id(match_id):
            raise match_not_found(match_id)
        return self._storage.keys.app_shard(app, match_id)

    def views(
        self, app_shard: AppShard, match: LiveMatch | MatchSnapshot, events: Sequence[Event] = ()
    ) -> MatchViews:
        """The match as it looks now. `events` are the latest ones, for a stream to send."""
        now, alive = self._storage.clock.now(app_shard.shard), self._storage.presence.alive
        if isinstance(match, MatchSnapshot):
            return MatchViews(match.match, now, alive, events, match.steady)
        return MatchViews(match, now, alive, events)

    def wake_time(self, app_shard: AppShard, match: LiveMatch, now: Now) -> int:
        return wake_times.wake_time(match, now, self._apps.retention(app_shard.app))

    async def find(self, app_shard: AppShard, match_id: str) -> MatchSnapshot | None:
        return (await self._read(app_shard, match_id, None))[0]

    async def find_in_redis(self, app_shard: AppShard, match_id: str) -> MatchSnapshot | None:
        key = app_shard.match(match_id)
        value = await self._storage.redis.call(app_shard.shard, "GET", key)
        return self._remember(key, value)

    async def load(self, app_shard: AppShard, match_id: str) -> MatchSnapshot:
        snapshot = await self.find(app_shard, match_id)
        if snapshot is None:
            raise match_not_found(match_id)
        return snapshot

    async def load_log(
        self, app_shard: AppShard, match_id: str, after: int = 0, count: int | None = None
    ) -> tuple[MatchSnapshot, list[bytes]]:
        """The match, and its events that follow version `after`, for `decode_events`."""
        value, events = await self.log_in_redis(app_shard, match_id, after, count)
        if value is None:
            stored = await self.archive.load(app_shard, match_id)
            if stored is None:
                raise match_not_found(match_id)
            value, events = stored.value, stored.events[after:][:count]
        return read_snapshot(value, self.cache.get(app_shard.match(match_id))), events

    async def log_in_redis(
        self, app_shard: AppShard, match_id: str, after: int = 0, count: int | None = None
    ) -> tuple[bytes | None, list[bytes]]:
        keys = (app_shard.match(match_id), app_shard.events(match_id))
        span = (after, -1 if count is None else after + count - 1)
        value, events = await self._storage.redis.run(_READ_LOG, app_shard.shard, keys, span)
        return value, events

    async def find_repeat(
        self, app_shard: AppShard, match_id: str, request: RequestId
    ) -> MatchViews | None:
        """The match, if it has seen this request."""
        snapshot, repeated = await self._read(app_shard, match_id, request)
        return self.views(app_shard, snapshot) if snapshot and repeated else None

    async def create(
        self,
        identity: Identity,
        terms: Terms,
        origin: Origin,
        occupants: Sequence[seating.Occupant | None],
        request: RequestId | None = None,
    ) -> MatchViews | None:
        """Returns None if the match exists already. `origin` gets its id, code and seed here."""
        app_shard, clock = self.app_shard(identity.app, identity.match_id), self._storage.clock
        is_external = bool(origin.external_id)
        if await self.archive.is_taken(app_shard, identity.match_id, is_external=is_external):
            return None
        origin = origin._replace(
            id=identity.match_id, invite_code=identity.invite_code, seed=secrets.token_bytes(32)
        )
        now = clock.now_if_current(app_shard.shard) or await clock.beat(app_shard.shard)
        draft = seating.create(terms, origin, occupants, now)
        return await self._commit(app_shard, None, draft, request)

    async def change(
        self,
        app_shard: AppShard,
        match_id: str,
        decide: Callable[[Draft], object],
        request: RequestId | None = None,
    ) -> MatchViews:
        """Commit what `decide` makes of the match. `decide` may be called more than once."""
        arrivals, locks = self._storage.arrivals, self._locks
        while True:
            number, arrival = arrivals.enter()
            is_locked, outage, is_missing = locks.take(match_id), None, False
            count_locks(1)
            try:
                if not is_locked:
                    await as_step("wait", "for the match", locks.wait(match_id))
                    is_locked = True
                elif place := arrivals.turnstile.enter(arrival):
                    # It holds the match meanwhile, so that no later change can come first.
                    await as_step("wait", "for earlier moves", place)
                if views := await self._change(app_shard, match_id, decide, request, arrival):
                    return views
            except _NotInRedisError:
                is_missing = True
            except StoreUnavailableError as error:
                outage = error
                raise
            finally:
                count_locks(-1)
                arrivals.leave(number)
                if is_locked:
                    locks.pass_on(match_id, outage)
            # Every flag waits for the changes in `arrivals`, so the archive is read only out here.
            if is_missing:
                views = await self._change(app_shard, match_id, decide, request, arrival, True)
                if views:
                    return views
            await asyncio.sleep(arrivals.seconds_before_looking_again())

    async def delete(
        self,
        app_shard: AppShard,
        snapshot: MatchSnapshot,
        also: Sequence[Write] = (),
        *,
        silently: bool = False,
    ) -> bool:
        """Take the match out of Redis. Returns False if it has changed since it was read.

        With `silently`, its watchers are not told: the archive has the same match.
        """
        match_id = snapshot.match.id
        key = app_shard.match(match_id)
        writes = index_writes(app_shard, snapshot.match, None)
        writes += [("DEL", app_shard.events(match_id)), unschedule(app_shard, JOB, match_id)]
        fields = await self._storage.redis.call(
            app_shard.shard, "HKEYS", app_shard.messages(match_id)
        )
        writes += messages.removal_writes(app_shard, match_id, fields)
        writes += also
        if not silently:
            writes.append(("SPUBLISH", key, b""))
        self.cache.put(key, None)
        return await self._documents.commit(
            app_shard.shard, key, snapshot.stamp, b"", writes, app_shard.requests(match_id)
        )

    async def _change(
        self,
        app_shard: AppShard,
        match_id: str,
        decide: Callable[[Draft], object],
        request: RequestId | None,
        arrival: float,
        with_archive: bool = False,
    ) -> MatchViews | None:
        """Returns None if a seat's time is up, but its move may still be waiting to be served.

        The first attempt uses the cache, which may be out of date. A commit checks that by itself.
        A refusal, or a decision to change nothing, has no such check, so it counts only when it
        was made on a fresh read.
        """
        clock, shard = self._storage.clock, app_shard.shard
        snapshot = self.cache.get(app_shard.match(match_id))
        if snapshot is not None and request is not None and snapshot.match.is_over:
            snapshot = None  # a commit does not check the request ids that came from the archive
        is_fresh = False
        log: list[Event] | None = None
        for _ in range(_MOST_ATTEMPTS):
            if snapshot is None:
                snapshot, repeated = await self._read(app_shard, match_id, request, with_archive)
                if snapshot is None:
                    raise match_not_found(match_id)
                if repeated:
                    return self.views(app_shard, snapshot)
                is_fresh, log = True, None
            now = clock.now_if_current(shard) or await clock.beat(shard)
            draft = timing.dated_draft(self._storage, shard, snapshot.match, log, now, arrival)
            deadline = deadlines.due_time(draft.match, now)
            if deadline is not None and now.wall >= deadline:
                verdict = timing.judge_overdue(self._storage, shard, draft, deadline)
                if verdict is timing.Verdict.ENFORCE:
                    await self._enforce_deadline(app_shard, snapshot, draft, now.wall - deadline)
                    if with_archive:
                        await self.archive.bring_back(app_shard, match_id)
                    snapshot = None
                    continue
                if verdict is timing.Verdict.WAIT:
                    if is_fresh:
                        return None
                    snapshot = None
                    continue
            needs_log = False
            try:
                decide(draft)
            except LogNeededError:
                needs_log = True
            except lag.OutOfTimeError:
                if is_fresh:
                    return None
            except Exception:
                if is_fresh:
                    raise
            else:
                if draft.events or draft.match != snapshot.match:
                    if views := await self._commit(app_shard, snapshot, draft, request):
                        return views
                    if with_archive:
                        await self.archive.bring_back(app_shard, match_id)
                    elif not snapshot.match.is_over:
                        metrics.COMMIT_CONFLICTS.inc()
                elif is_fresh:
                    return self.views(app_shard, snapshot)
            if needs_log and is_fresh:
                later, encoded = await self.load_log(app_shard, match_id)
                log = decode_events(encoded)
                if later.stamp == snapshot.stamp:
                    continue
            snapshot = None
        raise StoreUnavailableError("a match changed too often to commit to")

    async def _read(
        self,
        app_shard: AppShard,
        match_id: str,
        request: RequestId | None,
        with_archive: bool = True,
    ) -> tuple[MatchSnapshot | None, bool]:
        """The match as it is stored, and whether it has seen the request."""
        key = app_shard.match(match_id)
        value, repeated = await self._documents.read_for(
            app_shard.shard, key, app_shard.requests(match_id), request
        )
        if value is None:
            if not with_archive:
                raise _NotInRedisError
            value, repeated = await self.archive.read_for(app_shard, match_id, request)
            return self._remember(key, value), repeated
        snapshot = self._remember(key, value)
        if request and not repeated and snapshot and snapshot.match.is_over:
            repeated = await self.archive.recalls(app_shard, match_id, request)
        return snapshot, repeated

    def _remember(self, key: str, value: bytes | None) -> MatchSnapshot | None:
        snapshot = None if value is None else read_snapshot(value, self.cache.get(key))
        self.cache.put(key, snapshot)
        return snapshot

    async def _enforce_deadline(
        self, app_shard: AppShard, before: MatchSnapshot, draft: Draft, lateness: int
    ) -> None:
        deadlines.enforce(draft)
        if await self._commit(app_shard, before, draft, None) and before.match.is_active:
            metrics.DEADLINE_LATENESS.observe(lateness / 1000)

    async def _note_ratings(self, app: str, draft: Draft) -> None:
        if self._ratings_of is not None:
            seats = draft.match.seats
            ratings = await self._ratings_of(app, draft.match.terms, [s.player for s in seats])
            for index, rating in enumerate(ratings):
                draft.set_seat(index, seats[index]._replace(rating=rating))

    async def _commit(
        self,
        app_shard: AppShard,
        before: MatchSnapshot | None,
        draft: Draft,
        request: RequestId | None,
    ) -> MatchViews | None:
        """Store the draft with all that follows from it. Returns None if it lost a race."""
        match, now = draft.match, draft.now
        match_id, retention = match.id, self._apps.retention(app_shard.app)
        key = app_shard.match(match_id)
        previous_stamp, previous = (before.stamp, before.match) if before else (b"", None)
        if match.start_time and not (previous and previous.start_time):
            await self._note_ratings(app_shard.app, draft)
        snapshot = next_snapshot(before, match)
        value, events = snapshot.value(), [encode_event(event) for event in draft.events]
        views = MatchViews(match, now, self._storage.presence.alive, draft.events, snapshot.steady)

        # An index changes only when the match is new or has a new event.
        writes = index_writes(app_shard, previous, match) if events or not previous else []
        if events:
            writes.append(("RPUSH", app_shard.events(match_id), *events))
        due = wake_times.wake_time(match, now, retention)
        if not previous or wake_times.must_reschedule(previous, match, now, retention, due):
            writes.append(schedule(app_shard, JOB, match_id, due))
        if match.outcome is not None:
            writes += self.archive.on_commit(app_shard, match_id, now.wall)
        for notice in draft.notices:
            for hook in self._commit_hooks:
                writes += hook(app_shard, views, notice)
        prefix = announcement_prefix(previous_stamp, value, events) if before else b""

        committed = False
        self._audience.expect(key, snapshot.stamp)
        try:
            committed = await self._documents.commit(
                app_shard.shard,
                key,
                previous_stamp,
                value,
                writes,
                app_shard.requests(match_id),
                request,
                prefix,
            )
        finally:
            if not committed:
                self._audience.not_confirmed(key, snapshot.stamp)
        if not committed:
            return None
        self.cache.put(key, snapshot)
        self._audience.committed(key, previous_stamp, snapshot, views)
        if due <= now.wall:
            self._storage.jobs.nudge(app_shard.shard)
        if not previous or match.status != previous.status:
            _count_milestones(draft)
        return views


def _count_milestones(draft: Draft) -> None:
    match = draft.match
    for notice in draft.notices:
        if notice.kind is NoticeKind.STARTED:
            metrics.MATCHES_STARTED.labels(match.terms.game).inc()
        elif notice.kind is NoticeKind.ENDED and match.outcome:
            reason = match.outcome.reason.name.lower()
            metrics.MATCHES_FINISHED.labels(match.terms.game, reason).inc()
