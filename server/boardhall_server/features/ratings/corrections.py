"""Corrects the ratings after an overrule, exactly once, however its jobs are repeated or ordered.

Each overruled match has a record, in its leaderboard's shard, of what it adds to the ratings now.
One script moves the ratings and replaces that record, and only for a later overrule than the
record's. The changes are then copied into the match.
"""

import json
from collections.abc import Iterable
from dataclasses import replace

from boardhall_server.features.matches.model.draft import Draft, Notice, NoticeKind
from boardhall_server.features.matches.model.match import LiveMatch
from boardhall_server.features.matches.store.listing import MatchListing
from boardhall_server.features.matches.store.matches import MatchStore
from boardhall_server.features.matches.store.query import Query
from boardhall_server.features.matches.views.match import MatchViews
from boardhall_server.features.players.record_pb2 import PlayerRecord
from boardhall_server.features.players.store import PlayerStore
from boardhall_server.features.ratings import model, overrules
from boardhall_server.features.ratings.jobs import RatingJob, show_in_match
from boardhall_server.features.ratings.leaderboard import Check, LeaderboardStore, RatingEntry
from boardhall_server.features.ratings.overrules import Overrule
from boardhall_server.features.ratings.record_pb2 import CorrectionRecord, RatingRecord
from boardhall_server.features.ratings.speeds import GENERAL, SPEEDS
from boardhall_server.features.ratings.store import RatingStore
from boardhall_server.runtime.pacing import together
from boardhall_server.runtime.paging import MAX_PAGE_SIZE
from boardhall_server.runtime.times import MINUTE, SECOND
from boardhall_server.storage.documents import Documents, Write
from boardhall_server.storage.jobs import schedule, unschedule
from boardhall_server.storage.keys import AppShard
from boardhall_server.storage.stamps import Stored, next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import DAMAGED

JOB = "correction"
MOST_SHIFTS = 1000
_MOST_PAGES_OF_LATER_MATCHES = 10
# The call that overrules does the job itself, unless it is cut short.
_HEAD_START = SECOND
# For this long, a replica of 0.1.0 may still be writing the first result's changes into the match.
_SECOND_LOOK = MINUTE


def schedule_correction(app_shard: AppShard, views: MatchViews, notice: Notice) -> Iterable[Write]:
    """A commit hook: the commit that overrules a rated match also schedules its correction."""
    if notice.kind is NoticeKind.OVERRULED and (overrule := Overrule.of(views.match)):
        return [schedule(app_shard, JOB, overrule.name(), views.now.wall + _HEAD_START)]
    return ()


class Corrections:
    """Brings ratings, and the changes that a match shows, in line with its latest overrule."""

    def __init__(
        self,
        storage: Storage,
        matches: MatchStore,
        players: PlayerStore,
        ratings: RatingStore,
        rating_job: RatingJob,
    ) -> None:
        self._storage = storage
        self._matches = matches
        self._listing = MatchListing(storage, matches)
        self._players = players
        self._ratings = ratings
        self._rating_job = rating_job
        self._documents = Documents(storage.redis, CorrectionRecord, overrules.is_whole)

    async def run(self, app_shard: AppShard, name: str) -> int | None:
        overrule = Overrule.named(name)
        due = self._second_look(app_shard, overrule)
        await self._correct(app_shard, overrule)
        return due

    async def rate_now(self, app_shard: AppShard, match: LiveMatch) -> None:
        await self._rating_job.run_now(app_shard, match)

    async def correct_now(self, app_shard: AppShard, match: LiveMatch) -> MatchViews | None:
        if (overrule := Overrule.of(match)) is None:
            return None
        views = await self._correct(app_shard, overrule)
        if not self._second_look(app_shard, overrule):
            removal = unschedule(app_shard, JOB, overrule.name())
            await self._storage.redis.call(app_shard.shard, *removal)
        return views

    async def shifts(
        self, app: str, game: str, variant: str, speed: str, player: str
    ) -> list[tuple[int, int, int]]:
        """A rating that was reached after the first time, and by the second, lacks these points."""
        board = self._ratings.leaderboard(app, game, variant, speed)
        key = board.app_shard.rating_shifts(board.name, player)
        found = await self._storage.redis.call(board.app_shard.shard, "LRANGE", key, 0, -1)
        return [(after, until, points) for after, until, points in map(json.loads, found)]

    def _second_look(self, app_shard: AppShard, overrule: Overrule) -> int | None:
        due = overrule.end_time + _SECOND_LOOK
        return due if self._storage.clock.now(app_shard.shard).wall < due else None

    async def _correct(self, app_shard: AppShard, overrule: Overrule) -> MatchViews | None:
        general = self._ratings.leaderboard(app_shard.app, overrule.game, overrule.variant)
        while (record := await self._apply(general, overrule)) is None:
            pass
        return await show_in_match(
            self._matches, app_shard, overrule.match_id, lambda d: _show(d, overrule, record)
        )

    async def _apply(
        self, general: LeaderboardStore, overrule: Overrule
    ) -> CorrectionRecord | None:
        """Returns the match's record as it now stands, or None if another writer came first."""
        app, shard = general.app_shard.app, general.app_shard.shard
        key = general.app_shard.correction(overrule.match_id)
        value = await self._storage.redis.call(shard, "GET", key)
        record = self._documents.parse(value).record if value else CorrectionRecord()
        if record.overrule_time < overrule.start_time:
            record.Clear()  # it is of a deleted match, whose id has been used again
        # A failover can undo an overrule, whose number is then used again. Its time is not.
        if (record.overrule_time, record.overrule_count) >= (overrule.time, overrule.number):
            return record
        checks: list[Check] = [(key, "", value or b"")]
        writes: list[Write] = []
        if record.seats or overrule.first_changes or overrule.ranks:
            board = general.sibling(self._speed(app, overrule, record))
            await self._move_ratings(board, overrule, record, checks, writes)
        record.overrule_time, record.overrule_count = overrule.time, overrule.number
        writes.append(("SET", key, Stored(next_stamp(), record).value()))
        return record if await general.swap(checks, writes) else None

    def _speed(self, app: str, overrule: Overrule, record: CorrectionRecord) -> str:
        """That of the rating which the match has counted for, if it ever has."""
        if record.seats:
            return record.speed
        if overrule.basis:
            return overrule.basis.speed
        is_by_speed = not overrule.first_changes and self._ratings.is_by_speed(app)
        return overrule.speed if is_by_speed else GENERAL

    async def _just_after(self, app: str, overrule: Overrule, entry: RatingEntry) -> RatingRecord:
        """A general rating, less what the player's later matches have added to it."""
        query = Query(app, entry.player, game=overrule.game, variant=overrule.variant)
        query = replace(query, rated=True, ended_after=overrule.end_time)
        rating, cursor = entry.rating, None
        for _ in range(_MOST_PAGES_OF_LATER_MATCHES):
            page, cursor = await self._listing.page(query, MAX_PAGE_SIZE, cursor)
            for match in page:
                seat, changes = match.seat_of(entry.player), match.rating_changes
                change = changes[seat] if changes and seat is not None else None
                if change is not None and not (match.rating_basis and match.rating_basis.speed):
                    rating = model.shifted(rating, -change, -1)
            if cursor is None:
                break
        return rating

    async def _move_ratings(
        self,
        board: LeaderboardStore,
        overrule: Overrule,
        record: CorrectionRecord,
        checks: list[Check],
        writes: list[Write],
    ) -> None:
        """Bring `record` up to date, and add to `checks` and `writes` what that takes."""
        app, now = board.app_shard.app, self._storage.clock.now(board.app_shard.shard).wall
        # The speeds' ratings may have been copied from the general one since the match.
        boards = [board, *map(board.sibling, () if board.speed else SPEEDS)]
        read = [entries for entries, _ in await together(b.read(overrule.players) for b in boards)]
        checks += [check for entries in read for entry in entries for check in entry.checks]
        players = await self._players.find_many(app, overrule.players, (DAMAGED,))
        is_first_count = not (record.seats or overrule.first_changes)
        # 0.1.0 kept no basis, so that of a match which it rated is worked out.
        is_guess = overrule.basis is None and bool(overrule.first_changes)
        if not record.seats:
            present = [entry.rating for entry in read[0]]
            if is_guess:
                present = [await self._just_after(app, overrule, entry) for entry in read[0]]
            record.MergeFrom(overrules.first_record(overrule, board.speed, present, now))
        time, worth = record.rating_time, overrules.worth(overrule, overrules.basis_of(record))

        def move(
            on: LeaderboardStore, player: PlayerRecord, old: RatingRecord, new: RatingRecord
        ) -> None:
            writes.extend(on.writes(player.id, new, is_banned=player.banned))
            if (points := model.shown(new) - model.shown(old)) and old.update_time != time:
                key = on.app_shard.rating_shifts(on.name, player.id)
                shift = json.dumps([overrule.end_time, old.update_time or now, points])
                writes.extend([("RPUSH", key, shift), ("LTRIM", key, -MOST_SHIFTS, -1)])

        for at, (seat, player) in enumerate(zip(record.seats, players, strict=True)):
            (change, deviation), (own, *copies) = worth[at], [entries[at] for entries in read]
            if player is None or own.forgotten_since(overrule.start_time):
                seat.ClearField("change")
                continue
            # A rating that was imported or reset after the match owes nothing to it.
            if is_first_count or (own.is_stored and own.rating.begin_time <= time):
                new = overrules.corrected(own.rating, seat, change, None if is_guess else deviation)
                move(board, player, own.rating, new)
            for other, (_, is_stored, _, copy, _) in zip(boards[1:], copies, strict=True):
                if is_stored and copy.begin_time <= time < copy.copy_time:
                    move(other, player, copy, model.shifted(copy, (change or 0) - seat.change))
            seat.ClearField("change")
            seat.MergeFrom(CorrectionRecord.Seat(change=change))


def _show(draft: Draft, overrule: Overrule, record: CorrectionRecord) -> None:
    """Only the job of the overrule that both the match and the ratings are at may write."""
    match, own = draft.match, (overrule.time, overrule.number)
    latest = match.rulings and (match.rulings.overrule_time, match.rulings.overrule_count)
    if not record.seats or not own == latest == (record.overrule_time, record.overrule_count):
        return
    changes = [*map(overrules.change_of, record.seats)]
    match.rating_changes = tuple(changes) if any(each is not None for each in changes) else ()
    if not overrule.first_changes:
        match.rating_basis = match.rating_basis or overrules.basis_of(record)
    for index, seat in enumerate(record.seats):
        is_known = seat.HasField("change") and seat.HasField("shown_before")
        after = seat.shown_before + seat.change if is_known else None
        draft.set_seat(index, match.seats[index]._replace(rating_after=after))
