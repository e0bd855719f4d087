"""Each match has one job, due whenever the server next has something to do for it."""

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE
from boardhall_server.games.moves import TIMED_REFEREES
from boardhall_server.matches.bots import Bots
from boardhall_server.matches.identity import new_identity
from boardhall_server.matches.model import clocks, play, seating
from boardhall_server.matches.model.draft import Draft
from boardhall_server.matches.record_pb2 import MatchRecord, Origin
from boardhall_server.matches.store import JOB, MatchStore
from boardhall_server.matches.views import Views
from boardhall_server.store.keys import Place
from boardhall_server.store.store import Store


class MatchJob:
    def __init__(self, store: Store, matches: MatchStore, bots: Bots) -> None:
        self._store = store
        self._matches = matches
        self._bots = bots
        store.jobs.register(JOB, self.run)

    async def run(self, place: Place, match_id: str) -> int | None:
        table = await self._matches.find(place, match_id)
        if table is None:
            return None
        record, now = table.record, self._store.clock.now(place.shard)
        if now.wall < (due := self._matches.wake_time(place, table, now)):
            return due
        if table.bot_to_act:
            views = await self._play_for_bot(place, record)
        elif table.deadline(now) is not None:
            # Every change enforces an overdue deadline first.
            views = await self._matches.change(place, match_id, lambda draft: None)
        elif record.rematch_agreed and not record.rematch_id:
            views = await self.create_rematch(place, record)
        else:
            return None if await self._matches.delete(place, table) else due
        return self._matches.wake_time(place, views.table, self._store.clock.now(place.shard))

    async def create_rematch(self, place: Place, record: MatchRecord) -> Views:
        old = record.origin
        identity = new_identity(self._store.deployment, place.app, "rematch", old.id)
        origin = Origin(fixed_seats=True, metadata=old.metadata)
        await self._matches.create(
            identity, record.terms, origin, seating.rematch_occupants(record)
        )

        def name_rematch(draft: Draft) -> None:
            draft.record.rematch_id = identity.match_id

        return await self._matches.change(place, old.id, name_rematch)

    async def _play_for_bot(self, place: Place, record: MatchRecord) -> Views:
        game, level = record.terms.game, record.seats[record.to_act].bot_level
        left = (clocks.deadline(record) - self._store.clock.now(place.shard).game) / 1000
        move = await self._bots.choose(game, record.state, level, left)

        def play_if_still_due(draft: Draft) -> None:
            if draft.record.status == MATCH_STATUS_ACTIVE and draft.record.state == record.state:
                play.move(draft, move, "", TIMED_REFEREES[game])

        return await self._matches.change(place, record.origin.id, play_if_still_due)
