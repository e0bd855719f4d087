"""Rates each match exactly once, although the match and its leaderboard are in different shards.

The job first writes the new ratings to the leaderboard, together with a mark for this match. It
then copies the rating changes into the match. Only after that may the mark expire. So at every
moment the mark or the match shows that the match has been rated.
"""

import json
from collections.abc import Callable, Iterable
from typing import NamedTuple

from boardhall.v1.match_pb2 import MATCH_STATUS_FINISHED
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.draft import Draft, Notice, NoticeKind
from boardhall_server.features.matches.model.match import LiveMatch, RatingBasis
from boardhall_server.features.matches.model.rulings import ranks_of
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.ratings import model
from boardhall_server.features.ratings.leaderboard import LeaderboardStore, RatingChanges
from boardhall_server.features.ratings.speeds import GENERAL, speed_of
from boardhall_server.features.ratings.store import RatingStore
from boardhall_server.storage.documents import Write
from boardhall_server.storage.jobs import schedule, unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import DAMAGED, skipping_damaged

JOB = "rating"
JOB_BY_SPEED = "rating-by-speed"
"""A kind of its own, which a replica of 0.1.0 leaves to the others."""


class Result(NamedTuple):
    """All that is needed to rate one match.

    The job's name is this value as JSON, so a match that is deleted soon after it ends is still
    rated.
    """

    match_id: str
    game: str
    variant: str
    start_time: int
    players: list[str]
    ranks: list[int]
    speed: str = GENERAL

    def job(self) -> tuple[str, str]:
        """Its kind and its name."""
        kind, fields = (JOB_BY_SPEED, self[:]) if self.speed else (JOB, self[:-1])
        return kind, json.dumps(fields, separators=(",", ":"))


def can_count(match: LiveMatch) -> bool:
    """Whether a win, draw or loss in this ended match would be rated."""
    terms = match.terms
    is_barred = terms.position or match.takeback_count or match.unplayed
    return terms.rated and not is_barred and not any(seat.bot_level for seat in match.seats)


def result_to_rate(match: LiveMatch, speed: str = GENERAL) -> Result | None:
    """None if the match does not count for ratings."""
    if match.status != MATCH_STATUS_FINISHED or not (match.is_rated and can_count(match)):
        return None
    terms, ranks = match.terms, [*ranks_of(match.outcome)]
    players = [seat.player for seat in match.seats]
    return Result(match.id, terms.game, terms.variant, match.start_time, players, ranks, speed)


def schedule_rating(
    ratings: RatingStore, app_shard: AppShard, views: MatchViews, notice: Notice
) -> Iterable[Write]:
    """A commit hook: the commit that ends a rated match also schedules its rating job."""
    if notice.kind is NoticeKind.ENDED and (result := result_to_rate(views.match)):
        result = result._replace(speed=ratings.speed_for(app_shard.app, views.match.terms))
        return [schedule(app_shard, *result.job(), views.now.wall)]
    return ()


async def show_in_match(
    matches: MatchStore, app_shard: AppShard, match_id: str, show: Callable[[Draft], None]
) -> MatchViews | None:
    """Returns None if the match is gone or damaged. Its ratings count all the same."""
    try:
        return await matches.change(app_shard, match_id, show)
    except ApiError as error:
        if error.reason not in ("MATCH_NOT_FOUND", DAMAGED):
            raise
        return None


class RatingJob:
    """Updates the players' ratings after a rated match has finished."""

    def __init__(
        self, storage: Storage, matches: MatchStore, players: PlayerStore, ratings: RatingStore
    ) -> None:
        self._storage = storage
        self._matches = matches
        self._players = players
        self._ratings = ratings

    async def run(self, app_shard: AppShard, name: str) -> None:
        await self._rate(app_shard, Result(*json.loads(name)))

    async def run_now(self, app_shard: AppShard, match: LiveMatch) -> None:
        """Do the match's job and remove it, so that 0.1.0 cannot run it after an overrule."""
        if result := result_to_rate(match, self._ratings.speed_for(app_shard.app, match.terms)):
            await self._rate(app_shard, result)
            jobs = [result._replace(speed=each).job() for each in (GENERAL, speed_of(match.terms))]
            removals = [(app_shard.shard, unschedule(app_shard, *job)) for job in jobs]
            await self._storage.redis.call_each(removals)

    async def _rate(self, app_shard: AppShard, result: Result) -> None:
        board = self._ratings.leaderboard(app_shard.app, result.game, result.variant, result.speed)
        if changes := await self._apply(app_shard, board, result):
            basis = await board.basis(result.match_id)
            await show_in_match(
                self._matches, app_shard, result.match_id, lambda d: _show(d, changes, basis)
            )
        await board.release_mark(result.match_id)

    async def _apply(
        self, app_shard: AppShard, board: LeaderboardStore, result: Result
    ) -> RatingChanges:
        """Write the new ratings. Returns the changes, or [] if the match shows them already.

        The loop repeats only when another writer has succeeded, so some job always makes progress.
        """
        while True:
            # Read the leaderboard first. If the later reads miss a change, the write then fails.
            entries, mark = await board.read(result.players, board.app_shard.rated(result.match_id))
            if mark:
                return list(json.loads(mark))
            snapshot = None
            with skipping_damaged("match", app_shard.app, result.match_id):
                snapshot = await self._matches.find(app_shard, result.match_id)
            if snapshot and (snapshot.match.rating_changes or snapshot.match.overrule_count):
                return []
            players = await self._players.find_many(app_shard.app, result.players, (DAMAGED,))
            old = [entry.rating for entry in entries]
            now = max(self._storage.clock.now(app_shard.shard).wall, *(r.begin_time for r in old))
            rated = model.rate(result.players, old, result.ranks, now)
            changes: RatingChanges = [None] * len(players)
            writes = []
            for seat, (player, entry) in enumerate(zip(players, entries, strict=True)):
                if player and not entry.forgotten_since(result.start_time):
                    changes[seat] = model.shown(rated[seat]) - model.shown(entry.rating)
                    writes += board.writes(player.id, rated[seat], is_banned=player.banned)
            basis = RatingBasis(tuple(model.strength_of(r, now) for r in old), result.speed, now)
            if await board.apply(result.match_id, entries, writes, changes, basis):
                return changes


def _show(draft: Draft, changes: RatingChanges, basis: RatingBasis | None) -> None:
    match = draft.match
    # The match is no longer finished if a Redis failover has lost its last commit.
    if match.status == MATCH_STATUS_FINISHED and not (match.rating_changes or match.overrule_count):
        match.rating_changes, match.rating_basis = tuple(changes), basis
        for index, change in enumerate(changes):
            if basis and change is not None:
                after = round(basis.seats[index].mean) + change
                draft.set_seat(index, match.seats[index]._replace(rating_after=after))
