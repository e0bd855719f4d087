"""Rematches, and keeping a player who asked for one out of two real-time matches at once."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from boardhall_server.errors import ApiError
from boardhall_server.features.matches.guests import RatedGuests
from boardhall_server.features.matches.model import offers, seating
from boardhall_server.features.matches.model.draft import Draft
from boardhall_server.features.matches.model.match import CORRESPONDENCE, LiveMatch, Origin, Terms
from boardhall_server.features.matches.model.seating import Occupant
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.runtime.pacing import together
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.storage import Storage

_NOTE_OFFER = Script(__package__, "note_offer.lua", durable=False)
# A match never leaves Redis while it has an offer that can lapse.
_UNCHANGEABLE = ("ARCHIVE_UNAVAILABLE", "MATCH_NOT_FOUND", "RECORD_DAMAGED", "FORMAT_UNKNOWN")


class Rematches:
    """Creates agreed rematches, and lapses the offers of players who start another match."""

    def __init__(
        self,
        storage: Storage,
        matches: MatchStore,
        players: PlayerStore,
        leave_real_time_queues: Callable[[str, str], Coroutine[Any, Any, None]],
        guests: RatedGuests,
    ) -> None:
        """`leave_real_time_queues` takes an app and a player."""
        self._storage = storage
        self._matches = matches
        self._players = players
        self._guests = guests
        self._leave_real_time_queues = leave_real_time_queues

    async def note_offer(self, app: str, player: str, match: LiveMatch) -> None:
        """Remember that the player may be waiting for an answer in this finished match."""
        if any(offer.lapse_time for offer in match.offers):
            app_shard = self._storage.keys.app_shard(app, player)
            keys = (app_shard.rematch_offers(player),)
            arguments = (match.id, offers.REMATCH_OFFER_LIFE)
            await self._storage.redis.run(_NOTE_OFFER, app_shard.shard, keys, arguments)

    async def lapse_offers(self, app: str, players: Sequence[str]) -> None:
        """Close the real-time offers of players who are about to start a real-time match."""
        app_shards = [self._storage.keys.app_shard(app, player) for player in players]
        noted = await self._storage.redis.call_each(
            [
                (app_shard.shard, ("ZRANGE", app_shard.rematch_offers(player), 0, -1))
                for app_shard, player in zip(app_shards, players, strict=True)
            ]
        )
        for player, match_ids in zip(players, noted, strict=True):
            for match_id in match_ids:
                await self._lapse_offer(app, player, match_id.decode())

    async def make_way(self, app: str, terms: Terms, players: Sequence[str]) -> None:
        """Before a real-time match, end the tickets and offers that could start a second one."""
        if terms.per_move < CORRESPONDENCE:
            await together(self._leave_real_time_queues(app, each) for each in players)
            await self.lapse_offers(app, players)

    async def create(self, app_shard: AppShard, match: LiveMatch) -> MatchViews:
        """Create the rematch and name it in the old match. Doing this twice creates one."""
        app = app_shard.app
        await self.make_way(app, match.terms, [seat.player for seat in match.seats if seat.player])
        occupants = await together(
            self._as_named_now(app, each) for each in seating.rematch_occupants(match)
        )
        # The app's notes describe the match that it made. It did not make this one.
        metadata = () if match.origin.by_app_key else match.origin.metadata
        identity = new_identity(self._storage.deployment, app, "rematch", match.id)
        origin = Origin(fixed_seats=True, metadata=metadata)
        rated = match.terms.rated and self._guests.may_be_rated(app, occupants)
        await self._matches.create(identity, match.terms._replace(rated=rated), origin, occupants)

        def name_rematch(draft: Draft) -> None:
            draft.match.rematch_id = identity.match_id

        return await self._matches.change(app_shard, match.id, name_rematch)

    async def _lapse_offer(self, app: str, player: str, match_id: str) -> None:
        app_shard = self._matches.app_shard(app, match_id)
        try:
            await self._matches.change(
                app_shard, match_id, lambda draft: offers.lapse_rematch(draft, player)
            )
        except ApiError as error:
            if error.reason not in _UNCHANGEABLE:
                raise

    async def _as_named_now(self, app: str, occupant: Occupant) -> Occupant:
        player = await self._players.find_if_intact(app, occupant.player)
        if player is None:
            return occupant
        return occupant._replace(display_name=player.display_name, external_id=player.external_id)
