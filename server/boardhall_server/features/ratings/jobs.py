"""Rates each match exactly once, although the match and its board lie in different shards.

The board takes the ratings together with a mark. The changes are then copied into the match, and
only after that may the mark expire: at every moment, one of the two says that the match is rated.
"""

import asyncio
import json
from collections.abc import Iterable
from typing import NamedTuple

from boardhall.v1.match_pb2 import MATCH_STATUS_FINISHED
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.draft import Draft, Notice, NoticeKind, is_rated
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.record_pb2 import MatchRecord
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.ratings import model
from boardhall_server.features.ratings.board import Board, Changes
from boardhall_server.storage.documents import Write
from boardhall_server.storage.jobs import schedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage

JOB = "rating"


class Result(NamedTuple):
    """As JSON it is the job's name, so a match that is deleted soon after its end still counts."""

    match_id: str
    game: str
    variant: str
    start_time: int
    players: list[str]
    ranks: list[int]


def result_to_rate(record: MatchRecord) -> Result | None:
    terms = record.terms
    if record.status != MATCH_STATUS_FINISHED or not is_rated(record):
        return None
    if terms.position or any(seat.bot_level for seat in record.seats):
        return None
    players = [seat.player for seat in record.seats]
    ranks = [standing.rank for standing in record.outcome.standings]
    return Result(record.origin.id, terms.game, terms.variant, record.start_time, players, ranks)


def schedule_rating(app_shard: AppShard, views: MatchViews, notice: Notice) -> Iterable[Write]:
    record = views.table.record
    if notice.kind is NoticeKind.ENDED and (result := result_to_rate(record)):
        return [
            schedule(app_shard, JOB, json.dumps(result, separators=(",", ":")), record.end_time)
        ]
    return ()


class RatingJob:
    def __init__(self, storage: Storage, matches: MatchStore, players: PlayerStore) -> None:
        self._storage = storage
        self._matches = matches
        self._players = players

    async def run(self, app_shard: AppShard, name: str) -> None:
        result = Result(*json.loads(name))
        board = Board(self._storage.redis, app_shard.app, result.game, result.variant)
        if changes := await self._apply(app_shard, board, result):
            await self._show_in_match(app_shard, result.match_id, changes)
        await board.release_mark(result.match_id)

    async def _apply(self, app_shard: AppShard, board: Board, result: Result) -> Changes:
        """Empty if the match shows its changes already. A pass fails only if another succeeds."""
        while True:
            # The board is read first: whatever the later reads miss then fails the write.
            readings, changes = await board.read(result.match_id, result.players)
            if changes is not None:
                return changes
            table = await self._matches.find(app_shard, result.match_id)
            if table and any(s.HasField("rating_change") for s in table.record.outcome.standings):
                return []
            players = await asyncio.gather(
                *(self._players.find(app_shard.app, player) for player in result.players)
            )
            rated = model.rate([reading.rating for reading in readings], result.ranks)
            kept = [
                rating if player and not reading.forgotten_since(result.start_time) else None
                for player, reading, rating in zip(players, readings, rated, strict=True)
            ]
            if changes := await board.apply(result.match_id, readings, kept):
                return changes

    async def _show_in_match(self, app_shard: AppShard, match_id: str, changes: Changes) -> None:
        def show(draft: Draft) -> None:
            if draft.record.status != MATCH_STATUS_FINISHED:
                return  # a failover has undone the end
            for standing, change in zip(draft.record.outcome.standings, changes, strict=True):
                if change is not None:
                    standing.rating_change = change

        try:
            await self._matches.change(app_shard, match_id, show)
        except ApiError as error:
            if error.reason != "MATCH_NOT_FOUND":
                raise
