"""Tickets in Redis. An app's tickets share one shard, so one commit can change any of them."""

from collections import Counter
from collections.abc import Callable, Sequence, Set
from typing import TypeVar

from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.matchmaking.draft import QueueDraft, depths_key, player_of
from boardhall_server.features.matchmaking.model.lanes import lanes_to_search
from boardhall_server.features.matchmaking.model.tickets import (
    are_whole,
    is_whole,
    ticket_not_found,
)
from boardhall_server.features.matchmaking.record_pb2 import (
    ClaimRecord,
    TicketRecord,
    WaitingRecord,
)
from boardhall_server.features.players.ties import MOST_BLOCKED, Ties
from boardhall_server.runtime import metrics
from boardhall_server.runtime.times import Now
from boardhall_server.storage.deployment import is_id
from boardhall_server.storage.documents import Documents
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.overdraft import may_overdraw
from boardhall_server.storage.redis.connection import Argument
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.stamps import STAMP_SIZE, Stored
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import NEWER, note_skipped, record_id, skipping_damaged

Decision = TypeVar("Decision")

_COMMIT = Script(__package__, "commit.lua")
_COMMIT_PAST_LIMIT = Script(__package__, "commit.lua", allow_oom=True)
_EVICT = Script(__package__, "evict.lua")
_NEIGHBOURS_A_SIDE = 8
_MOST_ATTEMPTS = 100
# A read extends a ticket only if that gains more than this many milliseconds. Otherwise fast
# polling could change the ticket so often that no claim could commit.
_READ_SLACK = 20


class TicketStore:
    """Reads tickets into drafts, and commits the drafts."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._redis = storage.redis
        self._waiting = Documents(storage.redis, WaitingRecord, are_whole)
        self._tickets = Documents(storage.redis, TicketRecord, is_whole)
        self._claims = Documents(storage.redis, ClaimRecord, are_whole)

    def app_shard(self, app: str) -> AppShard:
        return self._storage.keys.app_shard(app, f"queues:{app}")

    def now(self, app_shard: AppShard) -> Now:
        """The time, for display only. Decisions use the time of a draft."""
        return self._storage.clock.now(app_shard.shard)

    async def draft(
        self, app_shard: AppShard, players: Sequence[str] = (), ticket_id: str = ""
    ) -> QueueDraft:
        """Read the players' waiting tickets in one command, with `ticket_id` if it has ended."""
        clock, shard = self._storage.clock, app_shard.shard
        now = clock.now_if_current(shard) or await clock.beat(shard)
        keys = [app_shard.tickets_of(player) for player in players]
        keys += [app_shard.ticket(ticket_id)] if ticket_id else []
        values = await self._redis.call(shard, "MGET", *keys) if keys else []
        stored: dict[str, Stored[WaitingRecord] | None] = {}
        newer = {}
        for player, value in zip(players, values, strict=False):
            try:
                stored[player] = self._waiting.parse(value) if value else None
            except ApiError as error:
                note_skipped(record_id("tickets", app_shard.app, player), error)
                if error.reason == NEWER:
                    stored[player], newer[player] = None, error
                else:
                    # It reads as empty, and the player's next ticket replaces it.
                    stored[player] = Stored(value[:STAMP_SIZE], WaitingRecord())
        draft = QueueDraft(app_shard, now, stored)
        draft.newer = newer
        if ticket_id and values[-1]:
            draft.ended[ticket_id] = self._tickets.parse(values[-1]).record
        return draft

    async def commit(self, draft: QueueDraft) -> bool:
        """Returns False and writes nothing if another commit changed the same tickets first."""
        expected, writes = draft.commitment()
        if not writes:
            return True
        app_shard = draft.app_shard
        keys = [depths_key(app_shard), app_shard.shard.queue_depths, *expected]
        keys += [write[1] for write in writes]
        arguments: list[Argument] = [app_shard.app, len(expected), *expected.values()]
        for command, _, *rest in writes:
            arguments += (command, len(rest), *rest)
        try:
            committed = await self._redis.run(_COMMIT, app_shard.shard, keys, arguments)
        except StoreUnavailableError as error:
            if not may_overdraw(error):
                raise
            committed = await self._redis.run(_COMMIT_PAST_LIMIT, app_shard.shard, keys, arguments)
        if committed:
            for claim in draft.claims:
                for ticket in claim.record.tickets:
                    waited = max(0, draft.now.game - ticket.waiting_since)
                    metrics.QUEUE_WAIT.labels(ticket.terms.game).observe(waited / 1000)
        else:
            metrics.COMMIT_CONFLICTS.inc()
        return bool(committed)

    async def change(
        self,
        app_shard: AppShard,
        player: str,
        decide: Callable[[QueueDraft], Decision],
        ticket_id: str = "",
    ) -> Decision:
        """Commit the changes that `decide` makes to one player's tickets.

        After a conflict, `decide` is called again with a new draft.
        """
        for _ in range(_MOST_ATTEMPTS):
            draft = await self.draft(app_shard, [player], ticket_id)
            decision = decide(draft)
            if await self.commit(draft):
                return decision
        raise StoreUnavailableError("a player's tickets changed too often to commit to")

    async def change_ticket(
        self,
        app_shard: AppShard,
        player: str,
        ticket_id: str,
        decide: Callable[[QueueDraft, TicketRecord], None],
    ) -> TicketRecord:
        """Like `change`, for one ticket. Another player's ticket is reported as not found."""
        if not is_id(ticket_id):
            raise ticket_not_found(ticket_id)

        def decide_if_found(draft: QueueDraft) -> TicketRecord:
            ticket = draft.find(player, ticket_id)
            if ticket is None or ticket.answered_with:
                raise ticket_not_found(ticket_id)
            decide(draft, ticket)
            return ticket

        return await self.change(app_shard, player, decide_if_found, ticket_id)

    async def read(self, app_shard: AppShard, player: str, ticket_id: str) -> TicketRecord:
        """Return the ticket, and extend its life if it is waiting."""
        return await self.change_ticket(app_shard, player, ticket_id, renew)

    async def withdraw_real_time(self, app: str, player: str) -> None:
        """End the player's real-time tickets, as they are about to start another match."""
        await self.change(self.app_shard(app), player, lambda it: it.withdraw_real_time(player))

    async def find_waiting(
        self, app_shard: AppShard, player: str, ticket_id: str
    ) -> TicketRecord | None:
        """The ticket if it is stored as waiting, even if its deadline has passed."""
        stored = None
        with skipping_damaged("tickets", app_shard.app, player):
            stored = await self._waiting.load(app_shard.shard, app_shard.tickets_of(player))
        waiting = stored.record.tickets if stored else ()
        return next((ticket for ticket in waiting if ticket.id == ticket_id), None)

    async def find_claim(self, app_shard: AppShard, claim_id: str) -> Stored[ClaimRecord] | None:
        return await self._claims.load(app_shard.shard, app_shard.claim(claim_id))

    async def neighbours(
        self, app_shard: AppShard, ticket: TicketRecord, blocks: Ties | None = None
    ) -> set[bytes]:
        """The entries of the ticket's queue with the nearest ratings: a fixed number at most.

        With `blocks`, this looks past the players whom the ticket's own cannot meet.
        """
        spans = [(f"{ticket.rating}", "+inf"), (f"({ticket.rating}", "-inf", "REV")]
        limit = ("BYSCORE", "LIMIT", 0, _NEIGHBOURS_A_SIDE + (MOST_BLOCKED if blocks else 0))
        sides = await self._redis.call_each(
            [
                (app_shard.shard, ("ZRANGE", app_shard.queue(lane), *span, *limit))
                for lane in lanes_to_search(ticket)
                for span in spans
            ]
        )
        if blocks:
            players = [player_of(entry) for side in sides for entry in side]
            blocked = await blocks.tied_to(app_shard.app, ticket.player, players)
            sides = [[each for each in side if player_of(each) not in blocked] for side in sides]
        return {entry for side in sides for entry in side[:_NEIGHBOURS_A_SIDE]}

    async def evict(self, app_shard: AppShard, like: TicketRecord, entries: Set[bytes]) -> None:
        """Take entries whose tickets were lost out of the queue of `like`."""
        keys = (depths_key(app_shard), *map(app_shard.queue, lanes_to_search(like)))
        await self._redis.run(_EVICT, app_shard.shard, keys, (like.terms.game, *entries))

    async def depths(self) -> Counter[str]:
        """How many tickets wait for each game, over all apps."""
        shards = self._storage.keys.shards
        apps = await self._redis.call_each([(s, ("SMEMBERS", s.queue_depths)) for s in shards])
        app_shards = [self.app_shard(app.decode()) for members in apps for app in members]
        replies = await self._redis.call_each(
            [(app_shard.shard, ("HGETALL", depths_key(app_shard))) for app_shard in app_shards]
        )
        depths: Counter[str] = Counter()
        for reply in replies:
            for game, depth in zip(reply[::2], reply[1::2], strict=True):
                depths[game.decode()] += int(depth)
        return depths


def renew(draft: QueueDraft, ticket: TicketRecord) -> None:
    draft.keep_alive(ticket, ticket.ttl, _READ_SLACK)
