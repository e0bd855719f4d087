"""Turns waiting tickets into matches, in two steps. A job finishes a step that was cut short.

First, one commit takes a group of tickets out of their queue and stores them as a claim. Then the
match is created. That needs a second commit, because the match is in another shard. The match's
id is derived from the claim's id, so repeating the second step cannot create a second match.
"""

import asyncio
from collections.abc import Mapping, Sequence, Set
from weakref import WeakValueDictionary

from boardhall.v1.matchmaking_service_pb2 import TICKET_STATUS_WAITING
from boardhall_server.features.matches.model import seating
from boardhall_server.features.matches.model.match import Origin
from boardhall_server.features.matches.rematches import Rematches
from boardhall_server.features.matches.service.creation import occupant_of
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matchmaking.draft import QueueDraft, player_of
from boardhall_server.features.matchmaking.model import lanes, pairing, tickets
from boardhall_server.features.matchmaking.record_pb2 import ClaimRecord, TicketRecord
from boardhall_server.features.matchmaking.store import TicketStore
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.players.ties import Ties
from boardhall_server.runtime.pacing import together
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import Stored
from boardhall_server.storage.storage import Storage

_MOST_ATTEMPTS = 10


class Matchmaker:
    """Pairs waiting tickets and creates their matches."""

    def __init__(
        self,
        storage: Storage,
        ticket_store: TicketStore,
        matches: MatchStore,
        players: PlayerStore,
        rematches: Rematches,
        blocks: Ties,
    ) -> None:
        self._blocks = blocks
        self._storage = storage
        self._tickets = ticket_store
        self._matches = matches
        self._players = players
        self._rematches = rematches
        # One lock for each queue. Correctness does not depend on them: they only avoid the
        # conflicts that arise when many new tickets try to claim the same opponent.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def attend(self, app_shard: AppShard, ticket: TicketRecord) -> int | None:
        """Pair the ticket, give it bots or let it expire, if one of these is due.

        Returns the wall time at which to try again, or None if the ticket has left its queue.
        """
        queue = app_shard.queue(lanes.base_of(ticket.queue))
        missing: set[bytes] = set()
        look_past: Ties | None = None
        for _ in range(_MOST_ATTEMPTS):
            async with self._locks.setdefault(queue, asyncio.Lock()):
                entries = await self._tickets.neighbours(app_shard, ticket, look_past)
                # An entry leaves with its ticket. One that has stayed was in a damaged record.
                if lost := entries & missing:
                    await self._tickets.evict(app_shard, ticket, lost)
                neighbours = set(map(player_of, entries - lost))
                players = list(neighbours | {ticket.player})
                draft = await self._tickets.draft(app_shard, players)
                missing = draft.without_ticket(entries - lost, ticket.queue)
                waiting, apart = await self._claim_all_that_fit(draft, players, ticket)
                own = waiting.get(ticket.player)
                # Only the nearest tickets were read. If some have left, others are now nearest.
                seen_all = waiting.keys() >= neighbours - draft.newer.keys()
                # Players who are blocked must not hide those further off.
                if ticket.player in apart and not look_past:
                    seen_all, look_past = False, self._blocks
                if own and seen_all and tickets.wants_bots(own, draft.now.game):
                    draft.claim([own])
                    own = None
                if not await self._tickets.commit(draft):
                    missing.clear()
                    continue
            await together(self._create_match(app_shard, claim) for claim in draft.claims)
            if own is None or own.id != ticket.id:
                # A ticket that is set aside still needs its job, to expire.
                aside = draft.find(ticket.player, ticket.id)
                if aside and aside.status == TICKET_STATUS_WAITING:
                    return aside.deadline + draft.now.paused
                return None
            if seen_all:
                seekers = _seekers([*waiting.values()], draft.now.game, apart)
                return _next_check_time(own, seekers, draft.now.game) + draft.now.paused
        return self._tickets.now(app_shard).wall

    async def run_ticket_job(self, app_shard: AppShard, name: str) -> int | None:
        player, ticket_id = name.split(":")
        ticket = await self._tickets.find_waiting(app_shard, player, ticket_id)
        return await self.attend(app_shard, ticket) if ticket else None

    async def run_claim_job(self, app_shard: AppShard, claim_id: str) -> None:
        if claim := await self._tickets.find_claim(app_shard, claim_id):
            await self._create_match(app_shard, claim)

    async def _claim_all_that_fit(
        self, draft: QueueDraft, players: Sequence[str], like: TicketRecord
    ) -> tuple[dict[str, TicketRecord], dict[str, set[str]]]:
        """Claim every group that fits in the queue of `like`.

        Returns the other tickets by player, and the blocks that were found. Blocks are rare, so
        only the groups are checked. If one has a block, all the players are.
        """
        app, now, seat_count = draft.app_shard.app, draft.now.game, like.terms.seat_count
        queued = [draft.in_queue(player, like.queue) for player in players]
        waiting = {ticket.player: ticket for ticket in queued if ticket and not ticket.set_aside}

        def pair_off(apart: Mapping[str, Set[str]]) -> list[list[str]]:
            groups = pairing.pair_off(_seekers([*waiting.values()], now, apart), seat_count, now)
            return [[seeker.player for seeker in group] for group in groups]

        groups = pair_off({})
        if apart := await self._blocks.within(app, groups):
            groups = pair_off(apart := await self._blocks.within(app, [[*waiting]]))
        for group in groups:
            draft.claim([waiting.pop(player) for player in group])
        return waiting, apart

    async def _create_match(self, app_shard: AppShard, claim: Stored[ClaimRecord]) -> None:
        group = claim.record.tickets
        terms = tickets.known_terms(group[0])
        if tickets.is_real_time(group[0]):
            await self._rematches.lapse_offers(app_shard.app, [ticket.player for ticket in group])
        occupants = await together(self._occupant(app_shard.app, ticket) for ticket in group)
        if bots := terms.seat_count - len(group):
            terms = terms._replace(rated=False)
            occupants += [seating.bot(group[0].bot_level)] * bots
        identity = new_identity(self._storage.deployment, app_shard.app, "claim", claim.record.id)
        await self._matches.create(identity, terms, Origin(from_queue=True), occupants)
        draft = await self._tickets.draft(app_shard)
        draft.fulfil(claim, identity.match_id)
        await self._tickets.commit(draft)

    async def _occupant(self, app: str, ticket: TicketRecord) -> seating.Occupant:
        """A claim cannot be undone, so a player who has since been deleted gets a nameless seat."""
        player = await self._players.find_if_intact(app, ticket.player)
        return occupant_of(player, ticket.entropy) if player else seating.Occupant(ticket.player)


def _next_check_time(own: TicketRecord, seekers: Sequence[pairing.Seeker], now: int) -> int:
    """The game time at which to check the ticket again.

    A ticket that is alone in its queue need not poll, because each new ticket looks for opponents.
    """
    times = [tickets.next_own_time(own)]
    if own.avoid_until > now:
        times.append(own.avoid_until)
    fit_time = pairing.next_fit_time(seekers, own.terms.seat_count)
    return min(times if fit_time is None else [*times, fit_time])


def _seekers(
    waiting: Sequence[TicketRecord], now: int, apart: Mapping[str, Set[str]]
) -> list[pairing.Seeker]:
    bots = frozenset(ticket.player for ticket in waiting if lanes.is_bot(ticket))
    seekers = []
    for ticket in waiting:
        shuns = frozenset() if ticket.accept_bots else bots
        if ticket.player in apart:
            shuns = shuns.union(apart[ticket.player])
        if now < ticket.avoid_until:
            shuns = shuns.union(ticket.avoids)
        seekers.append(pairing.Seeker(ticket.rating, ticket.waiting_since, ticket.player, shuns))
    return seekers
