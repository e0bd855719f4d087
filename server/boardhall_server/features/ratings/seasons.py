"""A variant's frozen leaderboards.

They are copied in short steps, so that Redis goes on serving moves. A lock holds back the variant's
ratings meanwhile, so a season is still one moment.
"""

import asyncio
from collections.abc import Iterator, Sequence

from boardhall_engines.errors import quoted
from boardhall_server.errors import ApiError, check_length, invalid_field
from boardhall_server.features.ratings.leaderboard import LeaderboardStore
from boardhall_server.features.ratings.record_pb2 import SeasonRecord, SeasonsRecord
from boardhall_server.features.ratings.speeds import GENERAL_AND_SPEEDS
from boardhall_server.runtime.pacing import current_meter
from boardhall_server.runtime.times import LATEST_TIME, MINUTE, SECOND
from boardhall_server.storage.deployment import is_id, new_id
from boardhall_server.storage.documents import Documents, RequestId, Write
from boardhall_server.storage.overdraft import freeing_space
from boardhall_server.storage.redis.script import Script
from boardhall_server.storage.stamps import Stored, next_stamp
from boardhall_server.storage.storage import Storage
from boardhall_server.storage.unreadable import skipping_damaged

MAX_SEASONS = 200
MOST_TO_COPY = 200_000
"""Ratings. The copy must end well before an SDK gives up on the call."""
ROWS_A_STEP = 200
BYTES_A_RATING = 270
_SECONDS_A_STEP = ROWS_A_STEP * 8e-6
_COPY = Script(__package__, "copy.lua")
_LOCK_LIFE = 3 * SECOND
_UNFINISHED_COPY_LIFE = 10 * MINUTE


def is_whole(record: SeasonsRecord) -> bool:
    seasons = (is_id(each.id) and 0 < each.end_time < LATEST_TIME for each in record.seasons)
    return record.change_count > 0 and all(seasons)


def read_name(text: str) -> str:
    check_length("season", text, 64)
    if not text.strip() or not text.isprintable():
        raise invalid_field("season", "give a printable name, such as 2026-spring")
    return text.strip()


class SeasonStore:
    """Freezes, finds and deletes seasons. Any leaderboard of a variant stands for that variant."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._copying = asyncio.Lock()
        self._documents = Documents(storage.redis, SeasonsRecord, is_whole)

    async def all(self, board: LeaderboardStore) -> list[SeasonRecord]:
        """Oldest first."""
        return [*(await self._read(board, None))[0].record.seasons]

    async def all_of_each(self, boards: Sequence[LeaderboardStore]) -> list[list[SeasonRecord]]:
        """In one round trip. A variant whose list is damaged has no seasons here."""
        reads = [(board.app_shard.shard, ("GET", _keys(board)[0])) for board in boards]
        values = await self._storage.redis.call_each(reads)
        found: list[list[SeasonRecord]] = [[] for _ in boards]
        for seasons, board, value in zip(found, boards, values, strict=True):
            if value:
                with skipping_damaged("seasons", board.app_shard.app, board.variant_name):
                    seasons += self._documents.parse(value).record.seasons
        return found

    async def get(self, board: LeaderboardStore, name: str) -> SeasonRecord:
        return _named(await self.all(board), name)

    async def freeze(
        self, board: LeaderboardStore, name: str, request: RequestId | None, *, reset: bool
    ) -> SeasonRecord:
        redis, shard = self._storage.redis, board.app_shard.shard
        present = [*map(board.sibling, GENERAL_AND_SPEEDS)]
        while True:
            stored, is_repeat = await self._read(board, request)
            seasons = stored.record.seasons
            if is_repeat:
                return _named([*seasons], name)
            if any(each.name == name for each in seasons):
                raise ApiError("SEASON_EXISTS", f"there is a season {quoted(name)} already")
            if len(seasons) >= MAX_SEASONS:
                problem = f"a variant can have {MAX_SEASONS} seasons; delete one first"
                raise ApiError("TOO_MANY_SEASONS", problem)
            season = seasons.add(id=new_id(), name=name, reset_ratings=reset)
            await self._require_room([] if reset else present)
            if not await redis.call(shard, "SET", board.lock, season.id, "NX", "PX", _LOCK_LIFE):
                await board.until_unlocked()
                continue
            season.end_time = self._storage.clock.now(shard).wall
            pairs = [(each, each.sibling(each.speed, season)) for each in present]
            frozen_keys = [key for _, frozen in pairs for key in frozen.keys]
            writes: list[Write] = [write for pair in pairs if reset for write in _move(*pair)]
            writes += [*(("PERSIST", key) for key in frozen_keys), ("DEL", board.lock)]
            is_ready = reset or await self._copy(pairs, season.id)
            if is_ready and await self._save(board, stored, writes, request):
                return season
            await redis.call(shard, "UNLINK", *frozen_keys, *([board.lock] if is_ready else ()))

    async def delete(self, board: LeaderboardStore, name: str, request: RequestId | None) -> None:
        while True:
            stored, is_repeat = await self._read(board, request)
            if is_repeat:
                return
            season = _named([*stored.record.seasons], name)
            frozen = [board.sibling(speed, season) for speed in GENERAL_AND_SPEEDS]
            writes: list[Write] = [("UNLINK", key) for each in frozen for key in each.keys]
            stored.record.seasons.remove(season)
            with freeing_space():
                if await self._save(board, stored, writes, request):
                    return

    async def _require_room(self, boards: list[LeaderboardStore]) -> None:
        sizes = [(each.app_shard.shard, ("HLEN", each.keys[0])) for each in boards]
        if (size := sum(await self._storage.redis.call_each(sizes))) > MOST_TO_COPY:
            problem = f"at most {MOST_TO_COPY} ratings can be frozen and kept, not {size}"
            raise ApiError("TOO_LARGE", problem)
        self._storage.headroom.take(BYTES_A_RATING * (size + 1))

    async def _copy(
        self, pairs: list[tuple[LeaderboardStore, LeaderboardStore]], holder: str
    ) -> bool:
        """Copy the first leaderboard of each pair to the second. False if the lock has run out."""
        for board, frozen in pairs:
            keys, cursor = (board.lock, *board.keys, *frozen.keys), b""
            while cursor != b"0":
                arguments = holder, _LOCK_LIFE, _UNFINISHED_COPY_LIFE, cursor or 0, ROWS_A_STEP
                # All of a replica's copies together leave Redis at least half its time for moves.
                async with self._copying:
                    shard = board.app_shard.shard
                    cursor = await self._storage.redis.run(_COPY, shard, keys, arguments)
                    await asyncio.sleep(_SECONDS_A_STEP)
                if cursor is None:
                    return False
                if meter := current_meter.get():
                    meter.worker_seconds += _SECONDS_A_STEP
        return True

    async def _read(
        self, board: LeaderboardStore, request: RequestId | None
    ) -> tuple[Stored[SeasonsRecord], bool]:
        value, seen = await self._documents.read_for(board.app_shard.shard, *_keys(board), request)
        return self._documents.parse(value) if value else Stored(b"", SeasonsRecord()), seen

    async def _save(
        self,
        board: LeaderboardStore,
        changed: Stored[SeasonsRecord],
        writes: list[Write],
        request: RequestId | None,
    ) -> bool:
        (key, requests), shard = _keys(board), board.app_shard.shard
        changed.record.change_count += 1
        value = Stored(next_stamp(changed.stamp), changed.record).value()
        commit = self._documents.commit
        return await commit(shard, key, changed.stamp, value, writes, requests, request)


def _move(board: LeaderboardStore, frozen: LeaderboardStore) -> Iterator[Write]:
    """RENAME fails on a missing key, so each gets a blank row for that moment."""
    (ratings, ranking), (frozen_ratings, frozen_ranking) = board.keys, frozen.keys
    yield "HSET", ratings, "", ""
    yield "RENAME", ratings, frozen_ratings
    yield "HDEL", frozen_ratings, ""
    yield "ZADD", ranking, 0, ""
    yield "RENAME", ranking, frozen_ranking
    yield "ZREM", frozen_ranking, ""


def _keys(board: LeaderboardStore) -> tuple[str, str]:
    """The record, and its request ids."""
    return board.app_shard.seasons(board.variant_name), board.app_shard.requests(board.variant_name)


def _named(seasons: list[SeasonRecord], name: str) -> SeasonRecord:
    for season in seasons:
        if season.name == name:
            return season
    raise ApiError("SEASON_NOT_FOUND", f"this variant has no season {quoted(name)}")
