"""The calls that create, read, watch and cancel tickets."""

import asyncio
import contextlib
from collections.abc import Sequence

from boardhall.v1 import matchmaking_service_pb2 as pb
from boardhall_server.errors import ApiError, StoreUnavailableError
from boardhall_server.features.matches.guests import RatedGuests
from boardhall_server.features.matches.service.creation import occupant_of
from boardhall_server.features.matches.service.quota import MatchQuota, require_room_for_match
from boardhall_server.features.matches.service.request_ids import request_id_of
from boardhall_server.features.matchmaking.draft import QueueDraft
from boardhall_server.features.matchmaking.jobs import Matchmaker
from boardhall_server.features.matchmaking.model import cooldown, lanes
from boardhall_server.features.matchmaking.model.tickets import (
    known_terms,
    read_ticket,
    show_ticket,
)
from boardhall_server.features.matchmaking.record_pb2 import TicketRecord
from boardhall_server.features.matchmaking.store import TicketStore, renew
from boardhall_server.features.matchmaking.walkouts import WalkoutStore
from boardhall_server.features.matchmaking.watching import TicketWatch
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.ratings.store import RatingStore
from boardhall_server.games.registry import GAMES
from boardhall_server.runtime import metrics, paging
from boardhall_server.runtime.rpc import Access, Caller, Priority, Sink, Unsubscribe, rpc
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.headroom import store_full
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.overdraft import is_out_of_memory
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import skipping_unreadable

_DEPTH_SECONDS = 2
_MOST_PAIRING_SECONDS = 1


class MatchmakingService:
    """Lets players queue for a match, and follow or cancel their tickets."""

    def __init__(
        self,
        storage: Storage,
        tickets: TicketStore,
        matchmaker: Matchmaker,
        quota: MatchQuota,
        players: PlayerStore,
        ratings: RatingStore,
        walkouts: WalkoutStore,
        guests: RatedGuests,
    ) -> None:
        self._guests = guests
        self._storage = storage
        self._quota = quota
        self._players = players
        self._ratings = ratings
        self._walkouts = walkouts
        self._tickets = tickets
        self._matchmaker = matchmaker

    def start(self) -> None:
        self._storage.tasks.spawn(self._report_depths())
        self._storage.tasks.every(_DEPTH_SECONDS, self._report_depths)

    async def withdraw(self, app: str, player_id: str) -> None:
        """End all of a player's waiting tickets."""

        def withdraw_all(draft: QueueDraft) -> None:
            for ticket in draft.waiting(player_id):
                draft.end(ticket, pb.TICKET_STATUS_WITHDRAWN)
            draft.drop_if_empty(player_id)

        await self._tickets.change(self._tickets.app_shard(app), player_id, withdraw_all)

    @rpc("MatchmakingService.CreateTicket", Access.PLAYER)
    async def create_ticket(self, request: pb.CreateTicketRequest, caller: Caller) -> pb.Ticket:
        app, player, app_shard = caller.app, caller.player, self._tickets.app_shard(caller.app)
        request_id = request_id_of(request, caller)
        asked = read_ticket(request)
        asked.id, asked.player = new_id(), player
        if request_id:
            asked.id = self._storage.deployment.derive_id("ticket", app, player, request.request_id)
            asked.request_digest = request_id.digest
            asked.request_fingerprint = request_id.fingerprint
        await self._quota.count_new_match(caller)
        account = await self._players.signed_in(caller)
        asked.rating = await self._ratings.strength(app, known_terms(asked), player)
        unfinished = await self._quota.unfinished(app, player)
        walkouts = await self._walkouts.of_player(app, player)
        if asked.terms.rated:
            self._guests.require_may_be_rated(app, [occupant_of(account)])
        if account.bot:
            lanes.put_in_bot_lane(asked)
        try:
            ticket = await self._tickets.change(
                app_shard,
                player,
                lambda draft: self._enqueue(draft, asked, unfinished, walkouts),
                asked.id,
            )
        except StoreUnavailableError as error:
            if is_out_of_memory(error):
                raise store_full() from error
            raise
        if ticket.answered_with:
            ticket = await self._tickets.read(app_shard, player, ticket.answered_with)
        elif ticket is asked:
            # The ticket is already stored. If pairing fails or is slow here, its job does it.
            with contextlib.suppress(StoreUnavailableError, TimeoutError):
                async with asyncio.timeout(_MOST_PAIRING_SECONDS):
                    if await self._matchmaker.attend(app_shard, ticket) is None:
                        ticket = await self._tickets.read(app_shard, player, ticket.id)
        return self._show(app_shard, ticket)

    @rpc("MatchmakingService.ListTickets", Access.PLAYER)
    async def list_tickets(
        self, request: pb.ListTicketsRequest, caller: Caller
    ) -> pb.ListTicketsResponse:
        app_shard = self._tickets.app_shard(caller.app)
        size = paging.page_size(request.page_size)
        cursor = paging.read_page_token(request.page_token) if request.page_token else None

        def renew_all(draft: QueueDraft) -> list[TicketRecord]:
            for ticket in (waiting := draft.waiting(caller.player)):
                renew(draft, ticket)
            return waiting

        waiting = await self._tickets.change(app_shard, caller.player, renew_all)
        ahead = [ticket for ticket in waiting if cursor is None or _order(ticket) < cursor]
        ahead.sort(key=_order, reverse=True)
        shown = []
        for ticket in ahead[:size]:
            with skipping_unreadable("tickets", caller.app, caller.player):
                shown.append(self._show(app_shard, ticket))
        return pb.ListTicketsResponse(
            tickets=shown,
            next_page_token=paging.page_token(*_order(ahead[size - 1])) if ahead[size:] else "",
        )

    @rpc("MatchmakingService.GetTicket", Access.PLAYER)
    async def get_ticket(self, request: pb.GetTicketRequest, caller: Caller) -> pb.Ticket:
        app_shard = self._tickets.app_shard(caller.app)
        return self._show(
            app_shard, await self._tickets.read(app_shard, caller.player, request.ticket_id)
        )

    @rpc("MatchmakingService.CancelTicket", Access.PLAYER)
    async def cancel_ticket(self, request: pb.CancelTicketRequest, caller: Caller) -> pb.Ticket:
        app_shard = self._tickets.app_shard(caller.app)
        request_id = request_id_of(request, caller)

        def cancel(draft: QueueDraft, ticket: TicketRecord) -> None:
            if request_id and request_id.digest == ticket.request_digest:
                raise _request_id_reused()
            if ticket.status == pb.TICKET_STATUS_WAITING:
                draft.end(ticket, pb.TICKET_STATUS_CANCELLED)

        ticket = await self._tickets.change_ticket(
            app_shard, caller.player, request.ticket_id, cancel
        )
        return self._show(app_shard, ticket)

    @rpc("MatchmakingService.WatchTicket", Access.PLAYER, Priority.HIGH)
    async def watch_ticket(
        self, request: pb.WatchTicketRequest, caller: Caller, sink: Sink
    ) -> Unsubscribe:
        app_shard = self._tickets.app_shard(caller.app)
        ticket = await self._tickets.read(app_shard, caller.player, request.ticket_id)
        watch = TicketWatch(self._storage, self._tickets, app_shard, ticket, sink)
        await watch.start()
        return watch.stop

    def _enqueue(
        self,
        draft: QueueDraft,
        asked: TicketRecord,
        unfinished: int,
        walkouts: Sequence[cooldown.Walkout],
    ) -> TicketRecord:
        """Returns `asked` if it was added to the queue, or else the ticket that exists already."""
        if ticket := draft.find(asked.player, asked.id):
            if ticket.request_fingerprint != asked.request_fingerprint:
                raise _request_id_reused()
        elif ticket := draft.in_queue(asked.player, asked.queue):
            if asked.request_digest:
                draft.answer_with(asked, ticket)
        else:
            cooldown.require_no_cooldown(walkouts)
            # Count the waiting tickets too, because each may become a match.
            require_room_for_match(unfinished + len(draft.waiting(asked.player)))
            opponents, span = cooldown.opponents_to_avoid(walkouts)
            asked.avoids[:], asked.avoid_until = sorted(opponents), span and draft.now.game + span
            self._quota.take_memory_for_match()
            draft.add(ticket := asked)
        renew(draft, ticket)
        return ticket

    def _show(self, app_shard: AppShard, ticket: TicketRecord) -> pb.Ticket:
        return show_ticket(ticket, self._tickets.now(app_shard))

    async def _report_depths(self) -> None:
        depths = await self._tickets.depths()
        for game in GAMES:
            metrics.QUEUE_DEPTH.labels(game).set(depths[game])


def _order(ticket: TicketRecord) -> tuple[int, str]:
    return ticket.create_time, ticket.id


def _request_id_reused() -> ApiError:
    return ApiError("REQUEST_ID_REUSED", "this requestId was used for a different request")
