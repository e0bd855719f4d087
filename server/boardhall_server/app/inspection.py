"""Finds the stored records that this release cannot read, and removes those that it is told to."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from boardhall_server.errors import ApiError
from boardhall_server.features.apps import records as app_records
from boardhall_server.features.apps.store import AppStore
from boardhall_server.features.archive.queues import Queued
from boardhall_server.features.audit.store import AuditLog
from boardhall_server.features.chat.store import read_entry
from boardhall_server.features.matches.store import messages
from boardhall_server.features.matches.store.log import decode_whole_log
from boardhall_server.features.matches.store.matches import JOB as MATCH_JOB
from boardhall_server.features.matches.store.misfits import misfits_as_damage
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.features.matches.store.snapshot import read_snapshot
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.matches.views.viewers import APP_KEY
from boardhall_server.features.matchmaking.draft import CLAIM_JOB, TICKET_JOB
from boardhall_server.features.matchmaking.model import tickets
from boardhall_server.features.matchmaking.record_pb2 import (
    ClaimRecord,
    TicketRecord,
    WaitingRecord,
)
from boardhall_server.features.players import model as players
from boardhall_server.features.players.record_pb2 import IdentityRecord, PlayerRecord, SessionRecord
from boardhall_server.features.players.store import PlayerStore, names_a_player
from boardhall_server.features.ratings import model as ratings
from boardhall_server.features.ratings import overrules, seasons
from boardhall_server.features.ratings.leaderboard import LeaderboardStore
from boardhall_server.features.ratings.record_pb2 import (
    CorrectionRecord,
    RatingRecord,
    SeasonsRecord,
)
from boardhall_server.features.reports.store import ReportStore
from boardhall_server.features.tournaments.store.examination import TournamentExamination
from boardhall_server.features.webhooks import model as webhooks
from boardhall_server.features.webhooks.record_pb2 import DeliveryRecord
from boardhall_server.features.webhooks.store import removal_writes
from boardhall_server.runtime.times import Now
from boardhall_server.storage.documents import Documents, Write, write_past_limit
from boardhall_server.storage.jobs import unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.overdraft import freeing_space
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.scanning import keys_of_apps, scan
from boardhall_server.storage.stamps import STAMP_SIZE
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import NEWER, record_id

_READ_LOG = Script("boardhall_server.features.matches.store", "read_log.lua")


class Unreadable(NamedTuple):
    """A record that cannot be read, and how to remove it."""

    id: str
    error: ApiError
    remove: Callable[[], Awaitable[bool]]
    """Returns False if the record has changed since it was read."""
    caution: str = ""
    """What its removal would lose that is still of use."""
    match: tuple[AppShard, str] | None = None
    """The match that must also leave the indexes."""

    @property
    def is_newer(self) -> bool:
        return self.error.reason == NEWER

    @property
    def is_safe_to_remove(self) -> bool:
        return not (self.is_newer or self.caution)


class _Kind(NamedTuple):
    key: Callable[[AppShard, str], str]
    read: Callable[[bytes], object]
    remove: Callable[[AppShard, str, bytes], Awaitable[bool]] | None = None
    """Is given the name and the stamp. By default only the key is deleted."""


class Inspection:
    """Reads every record as a replica would. It can run during play."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._redis = redis = storage.redis
        self._documents = Documents(redis, MatchRecord)
        self.examined = 0
        self._found: dict[str, Unreadable] = {}
        self._tournaments = tournaments = TournamentExamination(redis)
        reports = ReportStore(storage)
        self._kinds = {
            "report": _Kind(AppShard.report, reports.documents.parse, reports.remove_unreadable),
            "tournament": _Kind(AppShard.tournament, tournaments.read, tournaments.remove),
            "player": _Kind(
                AppShard.player,
                Documents(redis, PlayerRecord, players.is_whole).parse,
                self._remove_player,
            ),
            "identity": _Kind(
                AppShard.identity, Documents(redis, IdentityRecord, names_a_player).parse
            ),
            "session": _Kind(
                AppShard.session, Documents(redis, SessionRecord, names_a_player).parse
            ),
            "delivery": _Kind(
                AppShard.delivery,
                Documents(redis, DeliveryRecord, webhooks.is_whole).parse,
                self._remove_delivery,
            ),
            "correction": _Kind(
                AppShard.correction, Documents(redis, CorrectionRecord, overrules.is_whole).parse
            ),
            "seasons": _Kind(
                AppShard.seasons,
                Documents(redis, SeasonsRecord, seasons.is_whole).parse,
                self._remove_seasons,
            ),
            "ticket": _Kind(
                AppShard.ticket, Documents(redis, TicketRecord, tickets.is_whole).parse
            ),
            "tickets": _Kind(
                AppShard.tickets_of,
                partial(_read_tickets, Documents(redis, WaitingRecord, tickets.are_whole)),
                self._remove_tickets,
            ),
            "claim": _Kind(
                AppShard.claim,
                partial(_read_tickets, Documents(redis, ClaimRecord, tickets.are_whole)),
                self._remove_claim,
            ),
        }

    async def find(self) -> list[Unreadable]:
        await self._examine_apps()
        async for keys in keys_of_apps(self._redis, "string"):
            await asyncio.gather(*(self._examine(*key) for key in keys))
        async for keys in keys_of_apps(self._redis, "hash"):
            for app_shard, kind, name in keys:
                if kind == "tournament-rows":
                    await self._examine_tournament_rows(app_shard, name)
                if kind == "ratings":
                    await self._examine_ratings(app_shard, name)
                elif kind == "messages":
                    await self._examine_messages(app_shard, name)
                elif kind == "audit":
                    await self._examine_audit_log(app_shard, name)
        return [self._found[id_] for id_ in sorted(self._found)]

    async def remove(self, records: Sequence[Unreadable]) -> list[Unreadable]:
        """Returns those that were removed: the others have changed since they were read."""
        with freeing_space():
            removed = [record for record in records if await record.remove()]
        await self._unlist(removed)
        return removed

    async def _examine(self, app_shard: AppShard, kind_name: str, name: str) -> None:
        if kind_name == "match":
            await self._examine_match(app_shard, name)
        elif kind := self._kinds.get(kind_name):
            key = kind.key(app_shard, name)
            value = await self._redis.call(app_shard.shard, "GET", key)
            if value is not None and (error := self._failure(kind.read, value)):
                stamp = value[:STAMP_SIZE]
                remove = (
                    partial(kind.remove, app_shard, name, stamp)
                    if kind.remove
                    else partial(self._delete, app_shard, key, stamp)
                )
                self._add(Unreadable(record_id(kind_name, app_shard.app, name), error, remove))

    async def _examine_match(self, app_shard: AppShard, match_id: str) -> None:
        keys = app_shard.match(match_id), app_shard.events(match_id)
        value, log = await self._redis.run(_READ_LOG, app_shard.shard, keys, (0, -1))
        if value is None:
            return
        self.examined += 1
        kind, caution = "match", ""
        try:
            match = read_snapshot(value).match
            caution = "the fault may be in this release, and not in the record"
            with misfits_as_damage():
                viewer = match.to_act if match.is_active else APP_KEY
                MatchViews(match, Now(match.update_time), frozenset()).whole(viewer).binary()
            kind, caution = "log", "" if match.is_over else "its match is still being played"
            decode_whole_log(log, match.version)
        except ApiError as error:
            remove = partial(self._remove_match, app_shard, match_id, value[:STAMP_SIZE])
            id_ = record_id(kind, app_shard.app, match_id)
            self._add(Unreadable(id_, error, remove, caution, (app_shard, match_id)))

    async def _examine_ratings(self, app_shard: AppShard, board: str) -> None:
        leaderboard = LeaderboardStore.named(self._storage, app_shard.app, board)
        read = Documents(self._redis, RatingRecord, ratings.is_whole).parse
        async for pairs in scan(self._redis, app_shard.shard, ("HSCAN", app_shard.ratings(board))):
            for player, value in zip(map(bytes.decode, pairs[::2]), pairs[1::2], strict=True):
                if error := self._failure(read, value):
                    id_ = record_id("rating", app_shard.app, board, player)
                    self._add(Unreadable(id_, error, partial(leaderboard.discard, player, value)))

    async def _examine_messages(self, app_shard: AppShard, match_id: str) -> None:
        key = app_shard.messages(match_id)
        removals: list[Write] = []

        async def remove() -> bool:
            """A missing entry reads as a deleted one, and no entry changes in any other way."""
            await write_past_limit(self._redis, app_shard.shard, removals)
            return True

        async for pairs in scan(self._redis, app_shard.shard, ("HSCAN", key)):
            for field, value in zip(pairs[::2], pairs[1::2], strict=True):
                if field.isdigit() and (error := self._failure(read_entry, value)):
                    removals.append(("HDEL", key, field))
                    id_ = record_id("messages", app_shard.app, match_id)
                    self._add(Unreadable(id_, error, remove))

    async def _examine_audit_log(self, app_shard: AppShard, name: str) -> None:
        log = AuditLog(self._storage, app_shard.app, routine=name == "routine")
        command = "HSCAN", app_shard.audit_log(name)[0]
        async for pairs in scan(self._redis, app_shard.shard, command):
            for entry, value in zip(map(bytes.decode, pairs[::2]), pairs[1::2], strict=True):
                if ":" not in entry and (error := self._failure(log.parse, value)):
                    id_ = record_id("audit", app_shard.app, entry)
                    self._add(Unreadable(id_, error, partial(log.discard, entry)))

    async def _examine_tournament_rows(self, app_shard: AppShard, name: str) -> None:
        value = await self._redis.call(app_shard.shard, "GET", app_shard.tournament(name))
        id_ = record_id("tournament", app_shard.app, name)
        try:
            if value and id_ not in self._found:
                await self._tournaments.read_rows(app_shard, name)
        except ApiError as error:
            remove = partial(self._tournaments.remove, app_shard, name, value[:STAMP_SIZE])
            self._add(Unreadable(id_, error, remove, "the whole tournament would be removed"))

    async def _examine_apps(self) -> None:
        value = await self._redis.call(self._storage.keys.home, "GET", self._storage.keys.apps)
        self.examined += value is not None
        directory, error = app_records.read_directory(value)
        if error:
            caution = f"only the apps that can be read would be kept ({len(directory.apps)})"
            remove = partial(AppStore(self._storage).keep_readable, value)
            self._add(Unreadable(app_records.RECORD_ID, error, remove, caution))

    def _failure(self, read: Callable[[bytes], object], value: bytes) -> ApiError | None:
        self.examined += 1
        try:
            read(value)
        except ApiError as error:
            return error
        return None

    def _add(self, record: Unreadable) -> None:
        self._found[record.id] = record

    async def _unlist(self, records: Sequence[Unreadable]) -> None:
        """Look in every index, because a record that cannot be read does not name its players."""
        ids = defaultdict(list)
        for app_shard, match_id in [record.match for record in records if record.match]:
            ids[app_shard.everything()].append(match_id)
        if not ids:
            return
        async for keys in keys_of_apps(self._redis, "zset"):
            await self._redis.call_each(
                [
                    (app_shard.shard, ("ZREM", app_shard.match_index(name), *listed))
                    for app_shard, kind, name in keys
                    if kind == "index" and (listed := ids.get(app_shard.everything()))
                ]
            )

    async def _delete(self, app_shard: AppShard, key: str, stamp: bytes, *writes: Write) -> bool:
        return await self._documents.commit(app_shard.shard, key, stamp, b"", writes)

    async def _remove_match(self, app_shard: AppShard, match_id: str, stamp: bytes) -> bool:
        key = app_shard.match(match_id)
        fields = await self._redis.call(app_shard.shard, "HKEYS", app_shard.messages(match_id))
        return await self._delete(
            app_shard,
            key,
            stamp,
            ("DEL", app_shard.events(match_id)),
            ("DEL", app_shard.requests(match_id)),
            *messages.removal_writes(app_shard, match_id, fields),
            unschedule(app_shard, MATCH_JOB, match_id),
            *Queued(app_shard, match_id).leave_both(),
            ("SPUBLISH", key, b""),
        )

    async def _remove_player(self, app_shard: AppShard, player: str, stamp: bytes) -> bool:
        return await PlayerStore(self._storage).delete_unreadable(app_shard.app, player, stamp)

    async def _remove_delivery(self, app_shard: AppShard, name: str, stamp: bytes) -> bool:
        writes = removal_writes(app_shard, name)
        return await self._delete(app_shard, app_shard.delivery(name), stamp, *writes)

    async def _remove_seasons(self, app_shard: AppShard, board: str, stamp: bytes) -> bool:
        """Nothing else names the frozen leaderboards, whose keys end in a speed and a season."""
        frozen: list[Write] = [
            ("UNLINK", key.decode())
            for name in (app_shard.ratings, app_shard.leaderboard)
            async for keys in scan(
                self._redis, app_shard.shard, ("SCAN",), "MATCH", name(f"{board}:*:*")
            )
            for key in keys
        ]
        return await self._delete(app_shard, app_shard.seasons(board), stamp, *frozen)

    async def _remove_claim(self, app_shard: AppShard, name: str, stamp: bytes) -> bool:
        job = unschedule(app_shard, CLAIM_JOB, name)
        return await self._delete(app_shard, app_shard.claim(name), stamp, job)

    async def _remove_tickets(self, app_shard: AppShard, player: str, stamp: bytes) -> bool:
        """The next pairing in each queue takes out the player's entry, as it knows the game."""
        shard, pattern = app_shard.shard, f"{TICKET_JOB}:{app_shard.app}:{player}:*"
        jobs: list[Write] = [
            write
            async for pairs in scan(self._redis, shard, ("ZSCAN", shard.jobs), "MATCH", pattern)
            for job in pairs[::2]
            for write in (("ZREM", shard.jobs, job), ("HDEL", shard.job_failures, job))
        ]
        return await self._delete(app_shard, app_shard.tickets_of(player), stamp, *jobs)


def _read_tickets(
    documents: Documents[WaitingRecord] | Documents[ClaimRecord], value: bytes
) -> None:
    for ticket in documents.parse(value).record.tickets:
        tickets.known_terms(ticket)
