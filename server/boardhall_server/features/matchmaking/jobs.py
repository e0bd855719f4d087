"""From waiting tickets to matches, in two steps that each leave a job for the next.

A claim takes tickets out of their queue. The match lies in another shard, so it is created after
that, under an id that the claim determines: doing so twice creates it once.
"""

import asyncio
from collections.abc import Sequence
from weakref import WeakValueDictionary

from boardhall_server.features.matches.model import seating
from boardhall_server.features.matches.service.creation import occupant_of
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.record_pb2 import Origin, Terms
from boardhall_server.features.matchmaking import pairing, tickets
from boardhall_server.features.matchmaking.draft import QueueDraft
from boardhall_server.features.matchmaking.record_pb2 import ClaimRecord, TicketRecord
from boardhall_server.features.matchmaking.store import TicketStore
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.storage.documents import Stored
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage

_MOST_LOOKS = 10


class Matchmaker:
    def __init__(
        self, storage: Storage, ticket_store: TicketStore, matches: MatchStore, players: PlayerStore
    ) -> None:
        self._storage = storage
        self._tickets = ticket_store
        self._matches = matches
        self._players = players
        # Nothing depends on these. They keep a crowd from all reaching for the same opponent.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def attend(self, app_shard: AppShard, ticket: TicketRecord) -> int | None:
        """Pair, expire or give bots to a ticket. If it goes on waiting: when to look again."""
        for _ in range(_MOST_LOOKS):
            async with self._locks.setdefault(app_shard.queue(ticket.queue), asyncio.Lock()):
                neighbours = await self._tickets.neighbours(app_shard, ticket)
                players = list(neighbours | {ticket.player})
                draft = await self._tickets.draft(app_shard, players)
                waiting = _claim_all_that_fit(draft, players, ticket)
                own = waiting.get(ticket.player)
                # Those who have gone may have hidden others, further along the queue.
                seen_all = waiting.keys() >= neighbours
                if own and seen_all and tickets.wants_bots(own, draft.now.game):
                    draft.claim([own])
                    own = None
                if not await self._tickets.commit(draft):
                    continue
            await asyncio.gather(*(self._create_match(app_shard, claim) for claim in draft.claims))
            if own is None or own.id != ticket.id:
                return None
            if seen_all:
                return _next_look(own, list(waiting.values())) + draft.now.paused
        return self._tickets.now(app_shard).wall

    async def run_ticket_job(self, app_shard: AppShard, name: str) -> int | None:
        player, ticket_id = name.split(":")
        ticket = await self._tickets.find_waiting(app_shard, player, ticket_id)
        return await self.attend(app_shard, ticket) if ticket else None

    async def run_claim_job(self, app_shard: AppShard, claim_id: str) -> None:
        if claim := await self._tickets.find_claim(app_shard, claim_id):
            await self._create_match(app_shard, claim)

    async def _create_match(self, app_shard: AppShard, claim: Stored[ClaimRecord]) -> None:
        group = claim.record.tickets
        terms = Terms()
        terms.CopyFrom(group[0].terms)
        occupants = await asyncio.gather(
            *(self._occupant(app_shard.app, ticket) for ticket in group)
        )
        if bots := terms.seat_count - len(group):
            terms.rated = False
            occupants += [seating.bot(group[0].bot_level)] * bots
        identity = new_identity(self._storage.deployment, app_shard.app, "claim", claim.record.id)
        await self._matches.create(identity, terms, Origin(), occupants)
        draft = await self._tickets.draft(app_shard)
        draft.fulfil(claim, identity.match_id)
        await self._tickets.commit(draft)

    async def _occupant(self, app: str, ticket: TicketRecord) -> seating.Occupant:
        """A claim is final, so a player who was deleted just now gets a seat, with no name."""
        player = await self._players.find(app, ticket.player)
        return occupant_of(player, ticket.entropy) if player else seating.Occupant(ticket.player)


def _claim_all_that_fit(
    draft: QueueDraft, players: Sequence[str], like: TicketRecord
) -> dict[str, TicketRecord]:
    """Returns those of the players who still wait in the ticket's queue."""
    waiting = {id_: ticket for id_ in players if (ticket := draft.in_queue(id_, like.queue))}
    seekers = [_seeker(ticket) for ticket in waiting.values()]
    for group in pairing.pair_off(seekers, like.terms.seat_count, draft.now.game):
        draft.claim([waiting.pop(seeker.player) for seeker in group])
    return waiting


def _next_look(own: TicketRecord, waiting: Sequence[TicketRecord]) -> int:
    """In game time. A later arrival does its own looking, so a lone ticket need not poll."""
    fit_time = pairing.next_fit_time([_seeker(ticket) for ticket in waiting], own.terms.seat_count)
    own_time = tickets.next_own_time(own)
    return own_time if fit_time is None else min(own_time, fit_time)


def _seeker(ticket: TicketRecord) -> pairing.Seeker:
    return pairing.Seeker(ticket.rating, ticket.waiting_since, ticket.player)
