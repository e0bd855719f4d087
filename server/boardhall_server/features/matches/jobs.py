"""Each match has one job, due whenever the server next has something to do for it."""

from functools import partial

from boardhall.v1.match_pb2 import MATCH_STATUS_WAITING
from boardhall_server.features.matches.bots import Bots
from boardhall_server.features.matches.model import clocks, deadlines, play, seating
from boardhall_server.features.matches.model.draft import Draft
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.rematches import Rematches
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.games.moves import timed_referee
from boardhall_server.games.registry import GAMES
from boardhall_server.storage.jobs import SlowPart
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage


class MatchJob:
    """Moves for bots, enforces deadlines, creates agreed rematches and deletes old matches."""

    def __init__(
        self, storage: Storage, matches: MatchStore, bots: Bots, rematches: Rematches
    ) -> None:
        self._storage = storage
        self._matches = matches
        self._bots = bots
        self._rematches = rematches

    async def run(self, app_shard: AppShard, match_id: str) -> int | SlowPart | None:
        snapshot = await self._matches.find_in_redis(app_shard, match_id)
        if snapshot is None:
            return None
        match, now = snapshot.match, self._storage.clock.now(app_shard.shard)
        if now.wall < (due := self._matches.wake_time(app_shard, match, now)):
            return due
        if match.bot_is_to_act:
            bot_move = partial(self._play_for_bot, app_shard, match)
            return SlowPart("bots", _owner(app_shard, match), bot_move, begin_at_once=True)
        if deadlines.next_deadline(match, now) is not None:
            enforce = partial(self._enforce_deadline, app_shard, match_id)
            if match.status == MATCH_STATUS_WAITING and not seating.is_full(match):
                # No clock runs, and one player can have hundreds of matches expire together.
                return SlowPart("expiry", _owner(app_shard, match), enforce)
            return await enforce()
        if match.awaits_rematch:
            views = await self._rematches.create(app_shard, match)
            return self._next_due(app_shard, views.match)
        return None if await self._matches.delete(app_shard, snapshot) else due

    async def _enforce_deadline(self, app_shard: AppShard, match_id: str) -> int:
        # Any change enforces an overdue deadline first, so an empty one is enough.
        views = await self._matches.change(app_shard, match_id, lambda draft: None)
        return self._next_due(app_shard, views.match)

    async def _play_for_bot(self, app_shard: AppShard, match: LiveMatch) -> int:
        game, level = match.terms.game, match.seats[match.to_act].bot_level
        state = GAMES[game].engine.encode(match.state)
        left = (clocks.deadline(match) - self._storage.clock.now(app_shard.shard).game) / 1000
        opponent = _owner(app_shard, match)
        move = await self._bots.choose(opponent, game, state, level, left)

        def play_if_still_due(draft: Draft) -> None:
            if draft.match.is_active and draft.engine.encode(draft.match.state) == state:
                play.move(draft, move, "", timed_referee(app_shard.app, game))

        views = await self._matches.change(app_shard, match.id, play_if_still_due)
        return self._next_due(app_shard, views.match)

    def _next_due(self, app_shard: AppShard, match: LiveMatch) -> int:
        return self._matches.wake_time(app_shard, match, self._storage.clock.now(app_shard.shard))


def _owner(app_shard: AppShard, match: LiveMatch) -> str:
    """Whose share the match's jobs use. If it has no player, that is its app's."""
    players = (seat.player for seat in match.seats if seat.player)
    return match.origin.creator or next(players, app_shard.app)
