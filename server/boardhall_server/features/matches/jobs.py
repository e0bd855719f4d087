"""Each match has one job, due whenever the server next has something to do for it."""

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE
from boardhall_server.features.matches.bots import Bots
from boardhall_server.features.matches.model import clocks, play, seating
from boardhall_server.features.matches.model.draft import Draft
from boardhall_server.features.matches.store.identity import new_identity
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.record_pb2 import MatchRecord, Origin
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.games.moves import TIMED_REFEREES
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage


class MatchJob:
    def __init__(self, storage: Storage, matches: MatchStore, bots: Bots) -> None:
        self._storage = storage
        self._matches = matches
        self._bots = bots

    async def run(self, app_shard: AppShard, match_id: str) -> int | None:
        table = await self._matches.find(app_shard, match_id)
        if table is None:
            return None
        record, now = table.record, self._storage.clock.now(app_shard.shard)
        if now.wall < (due := self._matches.wake_time(app_shard, table, now)):
            return due
        if table.bot_to_act:
            views = await self._play_for_bot(app_shard, record)
        elif table.deadline(now) is not None:
            # Every change enforces an overdue deadline first.
            views = await self._matches.change(app_shard, match_id, lambda draft: None)
        elif record.rematch_agreed and not record.rematch_id:
            views = await self.create_rematch(app_shard, record)
        else:
            return None if await self._matches.delete(app_shard, table) else due
        return self._matches.wake_time(
            app_shard, views.table, self._storage.clock.now(app_shard.shard)
        )

    async def create_rematch(self, app_shard: AppShard, record: MatchRecord) -> MatchViews:
        old = record.origin
        identity = new_identity(self._storage.deployment, app_shard.app, "rematch", old.id)
        origin = Origin(fixed_seats=True, metadata=old.metadata)
        await self._matches.create(
            identity, record.terms, origin, seating.rematch_occupants(record)
        )

        def name_rematch(draft: Draft) -> None:
            draft.record.rematch_id = identity.match_id

        return await self._matches.change(app_shard, old.id, name_rematch)

    async def _play_for_bot(self, app_shard: AppShard, record: MatchRecord) -> MatchViews:
        game, level = record.terms.game, record.seats[record.to_act].bot_level
        left = (clocks.deadline(record) - self._storage.clock.now(app_shard.shard).game) / 1000
        move = await self._bots.choose(game, record.state, level, left)

        def play_if_still_due(draft: Draft) -> None:
            if draft.record.status == MATCH_STATUS_ACTIVE and draft.record.state == record.state:
                play.move(draft, move, "", TIMED_REFEREES[game])

        return await self._matches.change(app_shard, record.origin.id, play_if_still_due)
