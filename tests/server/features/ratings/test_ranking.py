"""Where provisional and settled ratings stand on a leaderboard."""

from itertools import combinations

import pytest

from boardhall.v1.player_service_pb2 import GetLeaderboardRequest
from boardhall_server.features.ratings import reordering
from boardhall_server.features.ratings.record_pb2 import RatingRecord
from boardhall_server.features.ratings.service import LeaderboardService
from boardhall_server.runtime.times import DAY
from boardhall_server.storage.stamps import Stored, next_stamp
from tests.server.features.ratings.test_job import Ended
from tests.server.stepped import APP

BOARD = "tictactoe:standard"


async def rows(replica):
    services = replica.services
    service = LeaderboardService(
        services.ratings, services.players, reordering.Reordering(replica.storage)
    )
    request = GetLeaderboardRequest(game="tictactoe", page_size=100)
    return (await service.get_leaderboard(request, await replica.player())).entries


async def store_as_the_release_did(replica, **fields):
    player, rating = (await replica.player()).player, RatingRecord(deviation=60, **fields)
    app_shard, call = replica.storage.keys.app_shard(APP, BOARD), replica.storage.redis.call
    value = Stored(next_stamp(), rating).value()
    await call(app_shard.shard, "HSET", app_shard.ratings(BOARD), player, value)
    await call(app_shard.shard, "ZADD", app_shard.leaderboard(BOARD), rating.mean, player)


async def test_a_farmer_ranks_below_a_new_community_that_has_settled(replica):
    farmer, *others = [(await replica.player()).player for _ in range(17)]
    club, guests = others[:4], others[4:]
    pairs = [*combinations(club, 2)] * 4 + [(farmer, guest) for guest in guests]
    for pair in pairs:
        match = await Ended.between(replica, *pair)
        await replica.run_each_twice_at_once("rating")
        shard = match.app_shard.shard
        await replica.storage.redis.call(shard, "DEL", shard.jobs)
    entries = await rows(replica)
    assert [entry.player.id for entry in entries[:5]] == [*club, farmer]
    assert [entry.rating.provisional for entry in entries] == [False] * 4 + [True] * 13
    assert entries[4].rating.rating > entries[1].rating.rating


@pytest.mark.parametrize("is_large", [False, True])
async def test_provisional_ratings_of_the_last_release_move_below_the_settled(
    replica, monkeypatch, is_large
):
    if is_large:
        monkeypatch.setattr(reordering, "MOST_ROWS_AT_ONCE", 2)
    for mean, match_count in [(1900, 3), (1800, 10), (1700, 9), (1200, 40)]:
        await store_as_the_release_did(replica, mean=mean, match_count=match_count)
    if is_large:
        await rows(replica)
        assert len(await replica.run_each_twice_at_once(reordering.JOB)) == 1
    assert [entry.rating.rating for entry in await rows(replica)] == [1800, 1200, 1900, 1700]


async def test_a_leaderboard_shows_the_deviation_as_it_is_now(replica):
    now = replica.storage.clock.now(replica.storage.keys.home).wall
    await store_as_the_release_did(replica, mean=1500, match_count=99, update_time=now - 366 * DAY)
    assert [entry.rating.deviation for entry in await rows(replica)] == [117]
