"""Copies ended matches to the archive, and later takes them out of Redis. Each step may repeat."""

from collections.abc import AsyncIterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from boardhall_server.errors import StoreUnavailableError
from boardhall_server.features.archive import packing, queues
from boardhall_server.features.archive.agreement import Agreement
from boardhall_server.features.archive.evicted import note_evictions
from boardhall_server.features.archive.model import Copy, Verdict
from boardhall_server.features.archive.queues import Placement, Queue, Queued, Taken
from boardhall_server.features.archive.reader import ArchiveReader
from boardhall_server.features.chat.store import MessageStore
from boardhall_server.features.matches.model.deadlines import next_deadline
from boardhall_server.features.matches.service.erasure import MatchErasure
from boardhall_server.features.matches.store.archived import StoredMatch
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.misfits import misfits_as_damage
from boardhall_server.features.matches.store.snapshot import MatchSnapshot, read_snapshot
from boardhall_server.runtime import metrics
from boardhall_server.runtime.logs import log
from boardhall_server.runtime.pacing import pause, together
from boardhall_server.runtime.times import DAY, HOUR, MINUTE
from boardhall_server.runtime.tracing import in_background
from boardhall_server.storage.keys import Shard
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.stamps import STAMP_SIZE
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import skipping_unreadable

if TYPE_CHECKING:
    from boardhall_server.features.archive.store import ArchiveStore

_READ_WHOLE = Script(__package__, "read_whole.lua")
_BATCH = 128
_MATCHES_A_STEP = 8
_WAIT_WHILE_IN_USE = MINUTE
_WAIT_IF_UNREADABLE = HOUR
_WAIT_IF_ID_IS_TAKEN = DAY


class Archiver:
    """Works through the shards' queues, a batch at a time."""

    def __init__(
        self,
        storage: Storage,
        store: "ArchiveStore",
        reader: ArchiveReader,
        matches: MatchStore,
        keep_ended: int,
    ) -> None:
        self._storage = storage
        self._redis = storage.redis
        self._store = store
        self._reader = reader
        self._matches = matches
        self._erasure = MatchErasure(storage, matches)
        self._messages = MessageStore(storage, matches)
        self.agreement = Agreement(storage, store.database)
        self.keep_ended = keep_ended
        """How long after its last event an archived match also stays in Redis."""

    async def run(self) -> None:
        """Do all that is due."""
        shards, database = self._storage.keys.shards, self._store.database
        share = max(1, _BATCH // len(shards))
        while database.id and not database.problem:
            most_to_evict = share if self.agreement.is_reached else 0
            taken = await together(self._take(shard, share, most_to_evict) for shard in shards)
            await self.copy([match for each in taken for match in each.to_copy])
            await self._evict([match for each in taken for match in each.to_evict])
            if all(max(len(each.to_copy), len(each.to_evict)) < share for each in taken):
                return

    async def measure_backlog(self) -> None:
        """This is apart from `run`, which may be waiting for a frozen database."""
        metrics.ARCHIVE_BACKLOG.set(await queues.backlog(self._redis))

    async def _take(self, shard: Shard, most_to_copy: int, most_to_evict: int) -> Taken:
        """A shard that is down holds up no other."""
        try:
            return await queues.take(self._redis, shard, most_to_copy, most_to_evict)
        except StoreUnavailableError:
            return Taken([], [])

    async def copy(self, taken: Sequence[Queued]) -> None:
        placements: list[Placement] = []
        found: list[tuple[Queued, MatchSnapshot]] = []
        copies = []
        async for queued, (value, events, requests, messages) in self._read_whole(taken):
            if snapshot := self._decode(queued, value, placements):
                app = queued.app_shard.app
                seen = dict(zip(requests[::2], requests[1::2], strict=True))
                stored = StoredMatch(value, events, packing.shorten_requests(seen), messages)
                lists, kept_after = self._store.lists(app), self._reader.kept_after(app)
                # This placement stands only if the match turns out to make no sense.
                placements.append(self._wait(queued, snapshot, _WAIT_IF_UNREADABLE))
                with skipping_unreadable("match", app, queued.match_id), misfits_as_damage():
                    copies.append(Copy(lists, snapshot.match, stored, kept_after))
                    found.append((queued, snapshot))
                    placements.pop()
                if len(found) % _MATCHES_A_STEP == 0:
                    await pause()
        verdicts, deleted = await self._save(copies) if copies else ([], set())
        refused = []
        for (queued, snapshot), copy, verdict in zip(found, copies, verdicts, strict=True):
            if verdict in (Verdict.WRITTEN, Verdict.HELD):
                due = snapshot.match.update_time + self.keep_ended
                placements.append(Placement(queued, snapshot.stamp, Queue.LEAVING, due))
            else:
                players = [player for each, player in copy.named.items() if each in deleted]
                refused.append((queued, snapshot, verdict, players))
        await queues.place(self._redis, placements)
        for each in refused:
            await self._follow_refusal(*each)

    async def _save(self, copies: list[Copy]) -> tuple[list[Verdict], set[int]]:
        with in_background("archive matches") as trace:
            trace.attributes["boardhall.matches"] = len(copies)
            return await self._store.save(copies)

    async def _follow_refusal(
        self, queued: Queued, snapshot: MatchSnapshot, verdict: Verdict, deleted_players: list[str]
    ) -> None:
        """A match that this does not settle is taken again when its lease ends."""
        app_shard, names = queued.app_shard, {"app": queued.app_shard.app, "match": queued.match_id}
        if verdict is Verdict.NAMES_DELETED_PLAYER:
            for player in deleted_players:
                await self._erasure.erase_from_match(app_shard, queued.match_id, player)
                await self._messages.erase_from_match(app_shard, queued.match_id, player)
        elif verdict is Verdict.OTHER_MATCH:
            log.warning("a match stays in Redis: the archive has another with its id", **names)
            await queues.place(self._redis, [self._wait(queued, snapshot, _WAIT_IF_ID_IS_TAKEN)])
        elif verdict is Verdict.APP_DELETED:
            await queues.place(self._redis, [Placement(queued, snapshot.stamp)])
        elif self.agreement.is_reached:
            await note_evictions(self._redis, app_shard.shard, [queued.match_id])
            # This fails, as it should, if Redis has moved on and this copy was merely late.
            if await self._matches.delete(app_shard, snapshot, queued.leave_both()):
                log.warning("the archive had a newer copy of a match than Redis", **names)

    async def _evict(self, taken: Sequence[Queued]) -> None:
        """The archive is asked again, because it may have been restored since the copy."""
        if not taken:
            return
        held = await self._store.stamps([queued.match_id for queued in taken])
        values = await self._redis.call_each([(q.app_shard.shard, ("GET", q.key)) for q in taken])
        placements: list[Placement] = []
        leaving = []
        for count, (queued, value) in enumerate(zip(taken, values, strict=True), 1):
            if (snapshot := self._decode(queued, value, placements)) is None:
                continue
            if held.get(queued.match_id) != snapshot.stamp:
                placements.append(Placement(queued, snapshot.stamp, Queue.BACKLOG))
            elif self._is_in_use(queued, snapshot):
                placements.append(self._wait(queued, snapshot, _WAIT_WHILE_IN_USE))
            else:
                leaving.append((queued, snapshot))
            if count % _MATCHES_A_STEP == 0:
                await pause()
        await queues.place(self._redis, placements)
        for shard, each in groupby(leaving, lambda pair: pair[0].app_shard.shard):
            group = list(each)
            await note_evictions(self._redis, shard, [queued.match_id for queued, _ in group])
            await together(
                self._matches.delete(q.app_shard, snapshot, q.leave_both(), silently=True)
                for q, snapshot in group
            )

    async def _read_whole(self, taken: Sequence[Queued]) -> AsyncIterator[tuple[Queued, Any]]:
        for shard, each in groupby(taken, lambda queued: queued.app_shard.shard):
            group, keys = list(each), list[str]()
            for app_shard, match_id in group:
                keys.append(app_shard.match(match_id))
                keys += app_shard.events(match_id), app_shard.requests(match_id)
                keys.append(app_shard.messages(match_id))
            for pair in zip(group, await self._redis.run(_READ_WHOLE, shard, keys), strict=True):
                yield pair

    def _decode(
        self, queued: Queued, value: bytes | None, placements: list[Placement]
    ) -> MatchSnapshot | None:
        """The ended match. If there is none, this adds where its entry is to go."""
        stamp = (value or b"")[:STAMP_SIZE]
        with skipping_unreadable("match", queued.app_shard.app, queued.match_id):
            snapshot = None if value is None else read_snapshot(value)
            if snapshot and snapshot.match.is_over:
                return snapshot
            placements.append(Placement(queued, stamp))
            return None
        due = self._storage.clock.now(queued.app_shard.shard).wall + _WAIT_IF_UNREADABLE
        placements.append(Placement(queued, stamp, Queue.LEAVING, due))
        return None

    def _is_in_use(self, queued: Queued, snapshot: MatchSnapshot) -> bool:
        """Whether its job has work to do, or a seat is present. The next commit ends the wait."""
        match, alive = snapshot.match, self._storage.presence.alive
        return (
            match.awaits_rematch
            or next_deadline(match, self._storage.clock.now(queued.app_shard.shard)) is not None
            or not all(alive.isdisjoint(seat.present_on) for seat in match.seats)
        )

    def _wait(self, queued: Queued, snapshot: MatchSnapshot, span: int) -> Placement:
        due = self._storage.clock.now(queued.app_shard.shard).wall + span
        return Placement(queued, snapshot.stamp, Queue.LEAVING, due)
