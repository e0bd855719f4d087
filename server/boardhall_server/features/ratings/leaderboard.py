"""One leaderboard's ratings in Redis. All leaderboards of a variant share a shard."""

import asyncio
import contextlib
import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from boardhall.v1.player_pb2 import Rating
from boardhall_server.errors import ApiError
from boardhall_server.features.matches.model.match import RatingBasis, SeatStrength
from boardhall_server.features.ratings import model
from boardhall_server.features.ratings.record_pb2 import RatingRecord, SeasonRecord
from boardhall_server.features.ratings.speeds import GENERAL
from boardhall_server.runtime.times import DAY, HOUR, MINUTE
from boardhall_server.storage.documents import Documents, Write
from boardhall_server.storage.redis.connection import Argument
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.stamps import Stored, next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import DAMAGED, UNREADABLE, skipping_unreadable

_SWAP = Script(__package__, "swap.lua")
_FORGET = Script(__package__, "forget.lua")
_DISCARD = Script(__package__, "discard.lua")
_PAGE = Script(__package__, "page.lua")
_RESCORE = Script(__package__, "rescore.lua")
# The applied mark says that a match is rated, and the forgotten mark that a player was removed.
# Each only has to outlast a rating job that is already running, or a failover.
_APPLIED_MARK_LIFE = 10 * MINUTE
_FORGOTTEN_MARK_LIFE = HOUR
# It is shortened with the applied mark, unless a replica of 0.1.0 finishes the job.
_DETAILS_LIFE = 30 * DAY
_SECONDS_BETWEEN_LOOKS = 0.1

RatingChanges = list[int | None]
"""The change in each seat's rating. None for a player who has been deleted."""

Check = tuple[str, str, bytes]
"""A key, a hash's field or nothing, and the value that was read there."""


class RatingEntry(NamedTuple):
    """One player's entry as it was read."""

    player: str
    is_stored: bool
    forgotten: bytes
    rating: RatingRecord
    """The stored rating, or else the one that the player starts with."""
    checks: list[Check]
    """What must be unchanged for a write that is based on this entry."""

    def forgotten_since(self, time: int) -> bool:
        return bool(self.forgotten) and int(self.forgotten) >= time


class LeaderboardPage(NamedTuple):
    """Some rows of a leaderboard, with their offset and the total number of rows."""

    total: int
    offset: int
    is_in_order: bool
    """False if a row has the score that 0.1.0 gave it, which puts it in the wrong place."""
    rows: list[tuple[str, Rating | None]]
    """A rating that cannot be read is None."""


class LeaderboardStore:
    """The ratings and the ranking of one app, game, variant and speed, now or in a season.

    A banned player has a rating, but no place in the ranking.
    """

    def __init__(
        self,
        storage: Storage,
        app: str,
        game: str,
        variant: str,
        speed: str = GENERAL,
        season: SeasonRecord | None = None,
    ) -> None:
        self._storage = storage
        self._redis = redis = storage.redis
        self._documents = Documents(redis, RatingRecord, model.is_whole)
        self._game, self._variant, self.speed, self._season = game, variant, speed, season
        self.variant_name = f"{game}:{variant}"
        self.name = f"{game}:{variant}:{speed}:{season.id if season else ''}".rstrip(":")
        self.app_shard = app_shard = redis.keys.app_shard(app, self.variant_name)
        self._shard = app_shard.shard
        self.keys = (app_shard.ratings(self.name), app_shard.leaderboard(self.name))
        """The ratings and the ranking."""
        self.lock = app_shard.freezing(self.variant_name)

    @classmethod
    def named(cls, storage: Storage, app: str, name: str) -> "LeaderboardStore":
        game, variant, speed, season_id, *_ = f"{name}:::".split(":")
        season = SeasonRecord(id=season_id) if season_id else None
        return cls(storage, app, game, variant, speed, season)

    def sibling(self, speed: str, season: SeasonRecord | None = None) -> "LeaderboardStore":
        app = self.app_shard.app
        return LeaderboardStore(self._storage, app, self._game, self._variant, speed, season)

    async def shown(self, players: Sequence[str]) -> list[int | None]:
        """The ratings that the players' next match would be rated from, if they have any."""
        values = await self._redis.call(self._shard, "HMGET", self.keys[0], *players)
        found = [self.public(p, v) if v else None for p, v in zip(players, values, strict=True)]
        shown = [None if rating is None else rating.rating for rating in found]
        if self.speed and None in shown:
            general = await self.sibling(GENERAL).shown(players)
            return [general[seat] if own is None else own for seat, own in enumerate(shown)]
        return shown

    async def page(self, offset: int, size: int, around: str) -> LeaderboardPage:
        total, first, players, values, scores = await self._redis.run(
            _PAGE, self._shard, self.keys, (offset, size, around)
        )
        is_in_order = not self._rescores(players, values, scores)
        rows = zip(map(bytes.decode, players), values, strict=True)
        return LeaderboardPage(
            total, first, is_in_order, [(id_, self.public(id_, value)) for id_, value in rows]
        )

    async def rescore(self, cursor: int, count: int) -> int:
        """Put about `count` rows in their place. Returns where to go on, or 0 at the end."""
        call = self._redis.call
        following, pairs = await call(self._shard, "ZSCAN", self.keys[1], cursor, "COUNT", count)
        if players := pairs[::2]:
            values = await call(self._shard, "HMGET", self.keys[0], *players)
            if rescores := self._rescores(players, values, pairs[1::2]):
                await self._redis.run(_RESCORE, self._shard, self.keys, rescores)
        return int(following)

    async def rank(self, player: str, value: bytes | None) -> None:
        """Give a place in the ranking to a player whose stored rating was read as `value`."""
        while value and (rating := self._read(player, value, UNREADABLE)):
            write = ("ZADD", self.keys[1], model.rank_score(rating), player)
            if await self.swap([(self.keys[0], player, value)], [write]):
                return
            value = await self._redis.call(self._shard, "HGET", self.keys[0], player)

    async def forget(self, player: str, boards: Iterable["LeaderboardStore"]) -> None:
        """Remove the player from these leaderboards, which are all of this variant."""
        keys = [self._forgotten(player)]
        for board in boards:
            keys += *board.keys, self.app_shard.rating_shifts(board.name, player)
        await self._redis.run(_FORGET, self._shard, keys, (player, _FORGOTTEN_MARK_LIFE))

    async def discard(self, player: str, value: bytes) -> bool:
        """Remove a rating that cannot be read. Returns False if it has changed."""
        return bool(await self._redis.run(_DISCARD, self._shard, self.keys, (player, value)))

    async def read(self, players: Sequence[str], mark: str = "") -> tuple[list[RatingEntry], bytes]:
        """The players' entries, and the value of the key `mark`, which is read after them."""
        general = self.app_shard.ratings(self.variant_name)
        marks = [*map(self._forgotten, players), mark or self._shard.never_written]
        commands = [("HMGET", key, *players) for key in dict.fromkeys([self.keys[0], general])]
        *values, (*forgotten, marked) = await self._redis.call_each(
            [(self._shard, command) for command in (*commands, ("MGET", *marks))]
        )
        entries, now = [], self._storage.clock.now(self._shard).wall
        for player, own, other, gone in zip(players, values[0], values[-1], forgotten, strict=True):
            checks = [
                (self.keys[0], player, own or b""),
                (self._forgotten(player), "", gone or b""),
            ]
            # A player whose rating is damaged starts again, so that the opponent is still rated.
            rating = stored = self._read(player, own, (DAMAGED,)) if own else None
            if stored is None and self.speed:
                checks.append((general, player, other or b""))
                if other and (source := self.sibling(GENERAL)._read(player, other, (DAMAGED,))):
                    rating = model.copy_for_speed(source, now)
            rating = rating or model.newcomer(now)
            entries.append(RatingEntry(player, stored is not None, gone or b"", rating, checks))
        return entries, marked or b""

    def writes(self, player: str, rating: RatingRecord, *, is_banned: bool) -> list[Write]:
        """A banned player is not removed here, because an unban may be adding them right now."""
        ranking, row = self.keys[1], (model.rank_score(rating), player)
        return [
            ("HSET", self.keys[0], player, Stored(next_stamp(), rating).value()),
            ("ZADD", ranking, "XX", *row) if is_banned else ("ZADD", ranking, *row),
        ]

    async def swap(self, checks: Sequence[Check], writes: Sequence[Write]) -> bool:
        """Make the writes in this shard. Returns False, with none made, if a check fails.

        While a season is being frozen, it waits for that and then returns False.
        """
        checks = [*checks, (self.lock, "", b"")]
        keys = [key for key, _, _ in checks] + [write[1] for write in writes]
        arguments: list[Argument] = [len(checks)]
        for _, field, value in checks:
            arguments += field, value
        for command, _, *rest in writes:
            arguments += command, len(rest), *rest
        if await self._redis.run(_SWAP, self._shard, keys, arguments):
            return True
        await self.until_unlocked()
        return False

    async def until_unlocked(self) -> None:
        while await self._redis.call(self._shard, "EXISTS", self.lock):  # noqa: ASYNC110
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def apply(
        self,
        match_id: str,
        entries: Sequence[RatingEntry],
        writes: Sequence[Write],
        changes: RatingChanges,
        basis: RatingBasis,
    ) -> bool:
        """Make a match's writes, and mark it as rated, unless it is or an entry has changed."""
        mark = self.app_shard.rated(match_id)
        checks = [(mark, "", b""), *(check for entry in entries for check in entry.checks)]
        details = ("SET", self._details(match_id), json.dumps(basis), "PX", _DETAILS_LIFE)
        return await self.swap(checks, [*writes, ("SET", mark, json.dumps(changes)), details])

    async def basis(self, match_id: str) -> RatingBasis | None:
        """What `apply` was given. None if a replica of 0.1.0 rated the match."""
        details = await self._redis.call(self._shard, "GET", self._details(match_id))
        return basis_from_json(json.loads(details)) if details else None

    async def release_mark(self, match_id: str) -> None:
        """Let the match's mark expire. Call this only once the match holds its rating changes."""
        keys = self.app_shard.rated(match_id), self._details(match_id)
        await self._redis.call_each(
            [(self._shard, ("PEXPIRE", key, _APPLIED_MARK_LIFE)) for key in keys]
        )

    def public(self, player: str, value: bytes | None) -> Rating | None:
        rating = self._read(player, value or b"", UNREADABLE)
        return None if rating is None else self.show(rating)

    def show(self, rating: RatingRecord) -> Rating:
        season = self._season
        time = season.end_time if season else self._storage.clock.now(self._shard).wall
        return Rating(
            game=self._game,
            variant=self._variant,
            rating=model.shown(rating),
            deviation=round(model.deviation_at(rating, time)),
            provisional=model.is_provisional(rating),
            match_count=rating.match_count,
            speed=self.speed or None,
            season=season.name if season else None,
        )

    def _details(self, match_id: str) -> str:
        return self.app_shard.rated(f"basis:{match_id}")

    def _rescores(
        self, players: Sequence[bytes], values: Sequence[bytes | None], scores: Sequence[bytes]
    ) -> list[Argument]:
        """The arguments of rescore.lua, for those of these rows that have a wrong score."""
        rescores: list[Argument] = []
        for player, value, score in zip(players, values, scores, strict=True):
            if value is None:
                continue
            with contextlib.suppress(ApiError):  # A rating that cannot be read stays where it is.
                right = model.rank_score(self._documents.parse(value).record)
                if abs(right - float(score)) > 1:
                    rescores += (player, value, right)
        return rescores

    def _forgotten(self, player: str) -> str:
        return self.app_shard.ratings(f"forgotten:{player}")

    def _read(self, player: str, value: bytes, reasons: tuple[str, ...]) -> RatingRecord | None:
        with skipping_unreadable("rating", self.app_shard.app, f"{self.name}:{player}", reasons):
            return self._documents.parse(value).record
        return None


def basis_from_json(plain: Sequence[Any]) -> RatingBasis:
    seats, speed, time = plain
    return RatingBasis(tuple(map(SeatStrength._make, seats)), speed, time)
