"""Matches in Redis: load, decide, commit if unchanged, and only then answer."""

import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Protocol

from prometheus_client import Counter

from boardhall.v1.outcome_pb2 import EndReason
from boardhall_server import metrics
from boardhall_server.apps.directory import Apps
from boardhall_server.errors import StoreUnavailableError
from boardhall_server.matches.identity import Identity
from boardhall_server.matches.indexes import index_writes
from boardhall_server.matches.model import deadlines, seating
from boardhall_server.matches.model.draft import Draft, LogNeededError, Notice, NoticeKind
from boardhall_server.matches.record_pb2 import EventRecord, MatchRecord, Origin, Published, Terms
from boardhall_server.matches.table import Change, Table
from boardhall_server.matches.viewers import match_not_found
from boardhall_server.matches.views import Views
from boardhall_server.store.deployment import is_id
from boardhall_server.store.documents import Documents, RequestId, Write
from boardhall_server.store.jobs import schedule, unschedule
from boardhall_server.store.keys import Place
from boardhall_server.store.script import Script
from boardhall_server.store.store import Store
from boardhall_server.store.turns import Turns
from boardhall_server.times import HOUR, Now

JOB = "match"
_READ_LOG = Script(__package__, "read_log.lua")
_CACHED_MATCHES = 10_000
_MOST_ATTEMPTS = 200
_DISTANT = HOUR

Follower = Callable[[Place, Views, Notice], Iterable[Write]]
"""Gives the writes, in the match's own shard, that are to be committed along with a notice."""


class Audience(Protocol):
    """This replica's watchers, who hear of its commits without waiting for pub/sub."""

    def expect(self, key: str, stamp: bytes) -> None:
        """A commit with this stamp is on its way. One of the next two calls follows."""

    def committed(self, key: str, previous_stamp: bytes, views: Views) -> None: ...

    def not_confirmed(self, key: str, stamp: bytes) -> None: ...


class MatchStore:
    def __init__(self, store: Store, apps: Apps) -> None:
        self._store = store
        self._apps = apps
        self._documents = Documents(store.redis, MatchRecord)
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._turns = Turns()
        self.followers: list[Follower] = []
        self.audience: Audience | None = None

    def place(self, app: str, match_id: str) -> Place:
        if not is_id(match_id):
            raise match_not_found(match_id)
        return self._store.keys.place(app, match_id)

    def parse(
        self, value: bytes, earlier: Table | None = None, events: Sequence[EventRecord] = ()
    ) -> Table:
        """`earlier` and `events` are as for a `Table`."""
        if earlier and value.startswith(earlier.stamp):
            return earlier
        stored = self._documents.parse(value)
        return Table(stored.stamp, stored.record, earlier, events)

    def views(self, place: Place, table: Table, events: Sequence[EventRecord] = ()) -> Views:
        return Views(table, self._store.clock.now(place.shard), self._store.replicas.alive, events)

    async def find(self, place: Place, match_id: str) -> Table | None:
        return (await self._read(place, match_id, None))[0]

    async def load(self, place: Place, match_id: str) -> Table:
        table = await self.find(place, match_id)
        if table is None:
            raise match_not_found(match_id)
        return table

    async def load_log(
        self, place: Place, match_id: str, after: int = 0, count: int | None = None
    ) -> tuple[Table, list[EventRecord]]:
        """The match, and its events that follow version `after`."""
        keys = (place.match(match_id), place.events(match_id))
        last = -1 if count is None else after + count - 1
        value, events = await self._store.redis.run(_READ_LOG, place.shard, keys, (after, last))
        if value is None:
            raise match_not_found(match_id)
        table = self.parse(value, self._cache.get(keys[0]))
        return table, [EventRecord.FromString(event) for event in events]

    async def find_repeat(self, place: Place, match_id: str, request: RequestId) -> Views | None:
        """The match, if it has seen this request."""
        table, repeated = await self._read(place, match_id, request)
        return self.views(place, table) if table and repeated else None

    async def create(
        self,
        identity: Identity,
        terms: Terms,
        origin: Origin,
        occupants: Sequence[seating.Occupant | None],
        request: RequestId | None = None,
    ) -> Views | None:
        """None if the match exists already. `origin` needs no id, invite code or seed."""
        place = self.place(identity.app, identity.match_id)
        whole = Origin(
            id=identity.match_id, invite_code=identity.invite_code, seed=secrets.token_bytes(32)
        )
        whole.MergeFrom(origin)
        now = self._store.clock.now_if_current(place.shard)
        draft = seating.create(
            terms, whole, occupants, now or await self._store.clock.beat(place.shard)
        )
        return await self._commit(place, identity.match_id, None, draft, request)

    async def change(
        self,
        place: Place,
        match_id: str,
        decide: Callable[[Change], object],
        request: RequestId | None = None,
    ) -> Views:
        """Commit what `decide` makes of the match. It may be called more than once.

        A cached record is only ever a guess: a commit checks it, and anything else reads again.
        """
        if not self._turns.take(match_id):
            await self._turns.wait(match_id)
        outage = None
        try:
            return await self._change(place, match_id, decide, request)
        except StoreUnavailableError as error:
            outage = error
            raise
        finally:
            self._turns.pass_on(match_id, outage)

    async def _change(
        self,
        place: Place,
        match_id: str,
        decide: Callable[[Change], object],
        request: RequestId | None,
    ) -> Views:
        table = self._cache.get(place.match(match_id))
        clock = self._store.clock
        fresh = False
        log: list[EventRecord] | None = None
        for _ in range(_MOST_ATTEMPTS):
            if table is None:
                table, repeated = await self._read(place, match_id, request)
                if table is None:
                    raise match_not_found(match_id)
                if repeated:
                    return self.views(place, table)
                fresh, log = True, None
            now = clock.now_if_current(place.shard) or await clock.beat(place.shard)
            draft = Change(table, now, log)
            if (deadline := table.deadline(now)) is not None and now.wall >= deadline:
                await self._enforce_deadline(place, draft, now.wall - deadline)
                table = None
                continue
            try:
                decide(draft)
            except LogNeededError:
                later, log = await self.load_log(place, match_id)
                table = table if later.stamp == table.stamp else None
                continue
            except Exception:
                if fresh:
                    raise
            else:
                if draft.events or draft.record != table.record:
                    if views := await self._commit(place, match_id, table, draft, request):
                        return views
                    metrics.COMMIT_CONFLICTS.inc()
                elif fresh:
                    return self.views(place, table)
            table = None
        raise StoreUnavailableError("a match changed too often to commit to")

    async def delete(self, place: Place, table: Table) -> bool:
        """False if the match has changed since it was read."""
        match_id = table.settled.id
        key = place.match(match_id)
        writes = index_writes(place, table, None)
        writes += [("DEL", place.events(match_id)), unschedule(place, JOB, match_id)]
        writes.append(("SPUBLISH", key, b""))
        self._cache.pop(key, None)
        return await self._documents.commit(
            place.shard, key, table.stamp, b"", writes, place.requests(match_id)
        )

    def wake_time(self, place: Place, table: Table, now: Now) -> int:
        """When the match's job next has something to do."""
        record = table.record
        if table.bot_to_act:
            return record.start_time
        if (deadline := table.deadline(now)) is not None:
            return deadline
        if record.rematch_agreed and not record.rematch_id:
            return record.end_time
        return record.end_time + self._apps.retention(place.app)

    def remember(self, key: str, table: Table) -> None:
        """An ended match that nobody watches is seldom changed again, so it is not kept."""
        self._cache.pop(key, None)
        if not table.lineup.over or any(table.lineup.present_on):
            self._cache[key] = table
            if len(self._cache) > _CACHED_MATCHES:
                self._cache.popitem(last=False)

    async def _read(
        self, place: Place, match_id: str, request: RequestId | None
    ) -> tuple[Table | None, bool]:
        key = place.match(match_id)
        value, repeated = await self._documents.read_for(
            place.shard, key, place.requests(match_id), request
        )
        if value is None:
            self._cache.pop(key, None)
            return None, False
        self.remember(key, table := self.parse(value, self._cache.get(key)))
        return table, repeated

    async def _enforce_deadline(self, place: Place, draft: Change, lateness: int) -> None:
        deadlines.enforce(draft)
        before = draft.before
        committed = await self._commit(place, before.settled.id, before, draft, None)
        if committed and before.lineup.active:
            metrics.DEADLINE_LATENESS.observe(lateness / 1000)

    def _is_scheduled(self, place: Place, before: Table, after: Table, now: Now, due: int) -> bool:
        """Whether the job can stay as it is.

        A job is never due after its match's wake time. One that comes early only waits again.
        """
        if after.bot_to_act:
            # While a bot thinks, its job is leased. Making it due would start a second search.
            return before.bot_to_act and _turn_of(before) == _turn_of(after)
        was_due = self.wake_time(place, before, now)
        if after.follows_plain_play:
            # The end of the match will most likely move so distant a job before it comes.
            return now.wall + _DISTANT < was_due <= due
        return now.wall < was_due == due

    async def _commit(
        self,
        place: Place,
        match_id: str,
        before: Table | None,
        draft: Draft,
        request: RequestId | None,
    ) -> Views | None:
        key, record, now = place.match(match_id), draft.record, draft.now
        previous_stamp = before.stamp if before else b""
        stamp = self._documents.next_stamp(previous_stamp)
        table = Table(stamp, record, before, draft.events, draft.decoded_state)
        views = Views(table, now, self._store.replicas.alive, draft.events)
        value = stamp + record.SerializeToString()
        events = [event.SerializeToString() for event in draft.events]
        wake_time = self.wake_time(place, table, now)

        # What the indexes hold changes only with an event.
        writes = index_writes(place, before, table) if events or not before else []
        if not (before and self._is_scheduled(place, before, table, now, wake_time)):
            writes.append(schedule(place, JOB, match_id, wake_time))
        if events:
            writes.append(("RPUSH", place.events(match_id), *events))
        if before:
            published = Published(previous_stamp=previous_stamp, value=value, events=events)
            writes.append(("SPUBLISH", key, stamp + published.SerializeToString()))
        for notice in draft.notices:
            for follower in self.followers:
                writes += follower(place, views, notice)

        committed = False
        if self.audience:
            self.audience.expect(key, stamp)
        try:
            committed = await self._documents.commit(
                place.shard, key, previous_stamp, value, writes, place.requests(match_id), request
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
            self._store.jobs.nudge(place.shard)
        if not table.follows_plain_play:
            _count_milestones(draft)
        return views


def _turn_of(table: Table) -> tuple[int, int]:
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
