"""All that Redis and the archive hold when a round is over, read without any replica's help."""

import asyncio
from collections import Counter
from dataclasses import dataclass, field
from time import monotonic

import sqlalchemy as sa

from boardhall_server.errors import ArchiveUnavailableError, StoreUnavailableError
from boardhall_server.features.archive.lists import Lists
from boardhall_server.features.archive.opening import open_archive
from boardhall_server.features.archive.packing import unpack
from boardhall_server.features.matches.store.record_pb2 import EventRecord, MatchRecord
from boardhall_server.features.ratings.jobs import JOB as RATING_JOB
from boardhall_server.features.ratings.record_pb2 import RatingRecord
from boardhall_server.settings import StoreSettings
from boardhall_server.storage.sql import schema
from boardhall_server.storage.stamps import STAMP_SIZE, revision
from boardhall_server.storage.storage import open_storage

APP = "default"


@dataclass
class Archived:
    lists: Lists
    stamps: dict[str, bytes] = field(default_factory=dict)
    entries: Counter = field(default_factory=Counter)
    """How often each match is in each list, by list and match."""
    tallied: Counter = field(default_factory=Counter)
    """By list: its wins, draws and losses together."""


@dataclass
class Stored:
    """A record and its log are the archive's, unless Redis has a later commit."""

    records: dict[str, MatchRecord] = field(default_factory=dict)
    logs: dict[str, list[EventRecord]] = field(default_factory=dict)
    ratings: dict[tuple[str, str], RatingRecord] = field(default_factory=dict)
    """By board and player."""
    jobs: set[str] = field(default_factory=set)
    stamps: dict[str, bytes] = field(default_factory=dict)
    """Of the matches in Redis."""
    queued: set[str] = field(default_factory=set)
    """The matches that wait to be archived, or to leave Redis."""
    archived: Archived | None = None

    def keep(self, match_id, value, events):
        self.records[match_id] = MatchRecord.FromString(value[STAMP_SIZE:])
        self.logs[match_id] = [EventRecord.FromString(event) for event in events]

    def is_archived(self, match_id):
        """At its last commit. The archive is read after Redis, so it may even be ahead."""
        own, theirs = self.stamps.get(match_id), self.archived.stamps.get(match_id)
        return bool(theirs) and (own in (None, theirs) or revision(theirs) > revision(own))

    def unarchived(self):
        ended = (match_id for match_id, record in self.records.items() if record.end_time)
        return [each for each in ended if not self.is_archived(each)] if self.archived else []


async def read_stored(replica, patience):
    """Waits, for `patience` seconds at most, until no match is left to be rated or archived."""
    settings, deadline = StoreSettings(**replica.store, wait_replicas=0), monotonic() + patience
    while True:
        try:
            stored = await _read_redis(settings, deadline)
            await _read_archive(settings, stored)
            if not stored.unarchived() or monotonic() > deadline:
                return stored
        except (StoreUnavailableError, ArchiveUnavailableError):
            # A busy machine can bring a failover or a timeout at any time.
            if monotonic() > deadline:
                raise
        await asyncio.sleep(1)


async def _read_redis(settings, deadline):
    async with open_storage(settings) as storage:
        redis, app_shards = storage.redis, storage.keys.app_shards(APP)
        stored = Stored()
        while True:
            calls = [(shard, ("ZRANGE", shard.jobs, 0, -1)) for shard in storage.keys.shards]
            stored.jobs = {job.decode() for jobs in await redis.call_each(calls) for job in jobs}
            calls = [(s, ("ZRANGE", s.job_backlog, 0, -1)) for s in storage.keys.shards]
            for entry in (entry for each in await redis.call_each(calls) for entry in each):
                kind, _, rest = entry.decode().split(":", 2)
                stored.jobs.add(f"{kind}:{rest}")
            if monotonic() > deadline or not any(job.startswith(RATING_JOB) for job in stored.jobs):
                break
            await asyncio.sleep(0.2)
        for app_shard in app_shards:
            await _read_place(redis, app_shard, stored)
        return stored


async def _read_place(redis, app_shard, stored):
    async def names(key_of):
        keys = await redis.call(app_shard.shard, "KEYS", key_of("*"))
        return [key.decode().removeprefix(key_of("")) for key in keys]

    queues = app_shard.shard.archive_backlog, app_shard.shard.leaving
    queued = await redis.call(app_shard.shard, "ZUNION", len(queues), *queues)
    stored.queued |= {name.decode().removeprefix(f"{APP}:") for name in queued}
    for match_id in await names(app_shard.match):
        # The record is read last, because the match may leave Redis at any moment.
        events = await redis.call(app_shard.shard, "LRANGE", app_shard.events(match_id), 0, -1)
        if value := await redis.call(app_shard.shard, "GET", app_shard.match(match_id)):
            stored.keep(match_id, value, events)
            stored.stamps[match_id] = value[:STAMP_SIZE]
    for board in await names(app_shard.ratings):
        pairs = await redis.call(app_shard.shard, "HGETALL", app_shard.ratings(board))
        for player, value in zip(pairs[::2], pairs[1::2], strict=True):
            stored.ratings[board, player.decode()] = RatingRecord.FromString(value[STAMP_SIZE:])


async def _read_archive(settings, stored):
    if (store := open_archive(settings)) is None:
        return

    def read_tables(connection):
        tables = schema.matches, schema.entries, schema.tallies
        return [connection.execute(sa.select(table)).all() for table in tables]

    try:
        await store.database.check()
        # As a writer, so that no replica changes the tables between the three reads.
        matches, entries, tallies = await store.database.write(read_tables)
    finally:
        await store.database.close()
    stored.archived = archived = Archived(store.lists(APP))
    for row in matches:
        value, events, *_ = unpack(row.data)
        archived.stamps[row.id] = value[:STAMP_SIZE]
        if stored.is_archived(row.id):
            stored.keep(row.id, value, events)
    archived.entries.update((row.list, row.match_id) for row in entries)
    for row in tallies:
        archived.tallied[row.list] += row.wins + row.draws + row.losses
