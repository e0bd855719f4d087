import asyncio
from functools import partial
from types import SimpleNamespace

import pytest

from boardhall_server.errors import ApiError
from boardhall_server.features.ratings import model, seasons
from boardhall_server.features.ratings.leaderboard import LeaderboardStore
from boardhall_server.storage.deployment import new_id
from tests.server.features.ratings.test_corrections import both, rated
from tests.server.features.ratings.test_job import Ended
from tests.server.stepped import APP, before_next_call


@pytest.fixture
def freeze(replica):
    ratings = replica.services.ratings
    board = ratings.leaderboard(APP, "tictactoe", "standard")
    return lambda name, reset=False: ratings.seasons.freeze(board, name, None, reset=reset)


async def test_seasons_have_limits_and_one_name_is_frozen_once(
    replica, players, freeze, monkeypatch
):
    await rated(replica, *players)
    monkeypatch.setattr(seasons, "MOST_TO_COPY", 1)
    monkeypatch.setattr(seasons, "MAX_SEASONS", 1)
    with pytest.raises(ApiError, match="at most 1 ratings"):
        await freeze("one")
    twice = await asyncio.gather(*(freeze("one", True) for _ in range(2)), return_exceptions=True)
    assert sorted(getattr(each, "reason", "OK") for each in twice) == ["OK", "SEASON_EXISTS"]
    with pytest.raises(ApiError, match="delete one first"):
        await freeze("two")


async def test_a_match_that_is_rated_during_a_reset_brings_no_old_rating_back(
    replica, players, freeze, monkeypatch
):
    await rated(replica, *players)
    await Ended.between(replica, *players)
    [job] = await replica.jobs("rating")
    before_next_call(monkeypatch, LeaderboardStore, "swap", lambda: freeze("one", True))
    await job()
    assert await both(replica, players) == [(1617, 1), (1383, 1)]


@pytest.fixture
async def crowded(replica, players):
    """A leaderboard that takes several steps to copy."""
    await rated(replica, *players)
    board = replica.services.ratings.leaderboard(APP, "tictactoe", "standard")
    rows = [board.writes(new_id(), model.newcomer(), is_banned=n == 0) for n in range(600)]
    await board.swap([], [write for row in rows for write in row])
    return board


def replace_redis(monkeypatch, replica, store, **methods):
    """For this store alone. The real client may be compiled, and then cannot be patched."""

    class Replaced(SimpleNamespace):
        def __getattr__(self, name):
            return getattr(replica.storage.redis, name)

    storage = SimpleNamespace(**vars(replica.storage) | {"redis": Replaced(**methods)})
    monkeypatch.setattr(store, "_storage", storage)


def between_steps(monkeypatch, replica, interruption):
    """Once, when a copy has begun."""
    steps = []

    async def run(*arguments):
        steps.append(arguments)
        if len(steps) == 2:
            await interruption()
        return await replica.storage.redis.run(*arguments)

    replace_redis(monkeypatch, replica, replica.services.ratings.seasons, run=run)


async def contents(replica, board):
    call, shard = replica.storage.redis.call, board.app_shard.shard
    ratings = await call(shard, "HGETALL", board.keys[0])
    ranking = await call(shard, "ZRANGE", board.keys[1], 0, -1, "WITHSCORES")
    lives = [await call(shard, "PTTL", key) for key in board.keys]
    return dict(zip(ratings[::2], ratings[1::2], strict=True)), ranking, lives


async def test_ratings_wait_for_a_copy_so_that_a_season_is_one_moment(
    replica, players, crowded, freeze, monkeypatch
):
    await Ended.between(replica, *players)
    [job], before, waiting = await replica.jobs("rating"), await contents(replica, crowded), []

    async def rate():
        is_held = asyncio.Event()
        before_next_call(monkeypatch, LeaderboardStore, "until_unlocked", partial(_set, is_held))
        waiting.append(asyncio.create_task(job()))
        await asyncio.wait_for(is_held.wait(), 20)

    between_steps(monkeypatch, replica, rate)
    season = await freeze("one")
    await waiting[0]
    assert await contents(replica, crowded.sibling("", season)) == before
    assert [count for _, count in await both(replica, players)] == [2, 2]


async def _set(event):
    event.set()


async def test_a_copy_that_loses_its_lock_starts_again_and_leaves_nothing(
    replica, players, crowded, freeze, monkeypatch
):
    call, app_shard = replica.storage.redis.call, crowded.app_shard

    async def run_out():
        await call(app_shard.shard, "DEL", crowded.lock)
        await rated(replica, *players)

    between_steps(monkeypatch, replica, run_out)
    frozen = crowded.sibling("", await freeze("one"))
    assert await contents(replica, frozen) == await contents(replica, crowded)
    assert len(await call(app_shard.shard, "KEYS", app_shard.leaderboard("*"))) == 2


async def test_copies_take_turns_and_rest_after_each_step(replica, crowded, monkeypatch):
    ratings, log = replica.services.ratings, []

    async def rest(_seconds):
        log.append("rest")
        await asyncio.sleep(0)

    async def run(script, *arguments):
        log.extend(["step"] * (script is seasons._COPY))
        return await replica.storage.redis.run(script, *arguments)

    replace_redis(monkeypatch, replica, ratings.seasons, run=run)
    monkeypatch.setattr(seasons, "asyncio", SimpleNamespace(sleep=rest))
    boards = crowded, ratings.leaderboard(APP, "chess", "standard")
    await asyncio.gather(*(ratings.seasons.freeze(b, "one", None, reset=False) for b in boards))
    assert len(log) > 6
    assert log == ["step", "rest"] * (len(log) // 2)


async def test_the_ratings_of_a_page_of_players_are_read_in_pieces(replica, players, monkeypatch):
    ratings, sizes = replica.services.ratings, []
    await rated(replica, *players)
    whole = [await ratings.of_player(APP, each) for each in players]

    async def call_each(calls):
        sizes.append(sum(len(command) - 2 for _, command in calls))
        return await replica.storage.redis.call_each(calls)

    boards = ratings._in_use(APP)  # made now, as they need the real client
    monkeypatch.setattr(ratings, "_in_use", lambda _app: boards)
    replace_redis(monkeypatch, replica, ratings, call_each=call_each)
    page = await ratings.of_players(APP, players * 100)
    assert (all(whole), page) == (True, whole * 100)
    assert max(sizes) <= 1000 < sum(sizes)
