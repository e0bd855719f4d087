"""Late jobs, restored stores and other replicas, with the archive's steps run one at a time."""

import asyncio
from time import monotonic
from types import SimpleNamespace

import pytest

from boardhall.v1.match_pb2 import OFFER_KIND_REMATCH
from boardhall_server.errors import ApiError
from boardhall_server.features.archive.evicted import Whereabouts, note_evictions, whereabouts
from boardhall_server.features.matches.model import offers, play
from boardhall_server.features.matches.store.query import Query
from boardhall_server.games.moves import timed_referee
from boardhall_server.runtime.pacing import Meter, current_meter
from boardhall_server.storage.deployment import new_id
from boardhall_server.storage.presence import Presence
from tests.server.features.archive.archives import SteppedArchive, sql
from tests.server.stepped import APP, before_next_call, stepped_replica


def offer_rematch(draft):
    offers.propose(draft, 0, OFFER_KIND_REMATCH)


def move(text):
    return lambda draft: play.move(draft, text, "", timed_referee("default", "tictactoe"))


async def test_an_evicted_match_leaves_nothing_of_itself_in_redis(stepped):
    match = await stepped.resign(await stepped.start())
    await stepped.step()
    assert await stepped.is_in_redis(match)
    await stepped.step()
    left = {key.decode().rpartition("}:")[2] for key in await stepped.keys()}
    assert left <= {"archive", "clock", "deployment", "evicted"} | {
        f"archive-of-{stepped.storage.presence.own_id}"
    }
    assert await stepped.read(match) == match


async def test_a_change_during_the_copy_is_copied_too(stepped, monkeypatch):
    match = await stepped.resign(await stepped.start())
    change = lambda: stepped.change(match, offer_rematch)  # noqa: E731
    before_next_call(monkeypatch, stepped.store, "save", change)
    await stepped.evict()
    assert (await stepped.read(match)).offers


async def test_a_change_just_before_the_eviction_keeps_the_match(stepped, monkeypatch):
    match = await stepped.resign(await stepped.start())
    await stepped.step()
    delete = stepped.matches.delete

    async def change_first(*arguments, **named):
        await stepped.change(match, offer_rematch)
        return await delete(*arguments, **named)

    monkeypatch.setattr(stepped.upkeep.archiver, "_matches", SimpleNamespace(delete=change_first))
    await stepped.step()
    monkeypatch.undo()
    assert await stepped.is_in_redis(match)
    await stepped.evict()
    assert (await stepped.read(match)).offers


async def test_a_late_copy_does_not_replace_a_later_one(stepped, monkeypatch):
    match = await stepped.resign(await stepped.start())

    async def overtake():
        await stepped.change(match, offer_rematch)
        await stepped.evict()

    before_next_call(monkeypatch, stepped.store, "save", overtake)
    await stepped.step()
    assert (await stepped.read(match)).offers
    assert len(await stepped.store.entries(Query(APP), 10, None)) == 1


async def test_a_late_copy_does_not_bring_back_an_erased_name(stepped, monkeypatch):
    player = await stepped.replica.player()
    match = await stepped.resign(await stepped.start(player.player, new_id()))

    async def delete():
        await stepped.replica.services.players.delete(APP, player.player)
        await stepped.replica.run_each_twice_at_once("player")

    before_next_call(monkeypatch, stepped.store, "save", delete)
    await stepped.step()
    assert await stepped.store.stamps([match.id]) == {}
    await stepped.evict()
    assert (await stepped.read(match)).seats[0].display_name == "Deleted player"


async def test_a_restored_redis_does_not_bring_back_an_erased_name(stepped):
    player = await stepped.replica.player()
    match = await stepped.resign(await stepped.start(player.player, new_id()))
    restore = await stepped.back_up()
    await stepped.replica.services.players.delete(APP, player.player)
    await stepped.replica.run_each_twice_at_once("player")
    await stepped.evict()
    await restore()
    await stepped.change(match, offer_rematch)
    await stepped.evict()
    assert (await stepped.read(match)).seats[0].display_name == "Deleted player"


async def test_a_restored_redis_does_not_replace_a_result_however_long_it_plays_on(stepped):
    match = await stepped.start()
    restore = await stepped.back_up()
    first = await stepped.resign(match, 0)
    await stepped.evict()
    await restore()
    await asyncio.sleep(0.02)
    for text in ("a1", "b1", "a2", "b2", "a3"):
        second = await stepped.change(match, move(text))
    assert second.outcome.winner != first.outcome.winner
    await stepped.evict()
    assert await stepped.read(match) == first


async def test_a_second_match_with_an_archived_id_is_neither_stored_over_it_nor_lost(stepped):
    restore = await stepped.back_up()
    first = await stepped.resign(await stepped.start(cause=["request"]))
    await stepped.evict()
    assert await stepped.start(cause=["request"]) is None
    held = await stepped.store.stamps([first.id])
    await restore()
    await asyncio.sleep(0.02)
    second = await stepped.resign(await stepped.start(cause=["request"]), 1)
    for _ in range(3):
        await stepped.step()
    assert await stepped.read(first) == second
    assert await stepped.store.stamps([first.id]) == held


async def test_a_restored_redis_still_knows_an_external_id(stepped):
    restore = await stepped.back_up()
    match = await stepped.resign(await stepped.start())
    await stepped.evict()
    await restore()
    current_meter.set(Meter("busy"))
    async with stepped.store.database._share_of("busy"), stepped.store.database._share_of("busy"):
        assert await stepped.matches.archive.is_taken(stepped.app_shard, match.id, is_external=True)
    assert await stepped.read(match) == match


async def test_a_match_that_the_archive_has_lost_is_copied_again(stepped, archive_url):
    match = await stepped.resign(await stepped.start())
    await stepped.step()
    sql(archive_url, f"DELETE FROM boardhall_matches WHERE id = '{match.id}'")
    sql(archive_url, f"DELETE FROM boardhall_entries WHERE match_id = '{match.id}'")
    await stepped.evict()
    assert await stepped.read(match) == match


async def test_a_slow_return_does_not_undo_a_change_that_came_and_went(stepped, monkeypatch):
    match = await stepped.resign(await stepped.start())
    await stepped.evict()
    reader, read = stepped.matches.archive, stepped.store.with_messages

    async def read_and_be_overtaken(*arguments):
        monkeypatch.undo()
        old = await read(*arguments)
        await stepped.change(match, offer_rematch)
        await stepped.evict()
        return old

    monkeypatch.setattr(stepped.store, "with_messages", read_and_be_overtaken)
    await reader.bring_back(stepped.app_shard, match.id)
    assert (await stepped.read(match)).offers


async def test_a_match_that_is_rated_after_its_eviction_is_rated_once(stepped):
    players = [(await stepped.replica.player()).player for _ in "ab"]
    match = await stepped.start(*players, rated=True)
    for text in ("a1", "b1", "a2", "b2", "a3"):
        await stepped.change(match, move(text))
    await stepped.evict()
    [job] = await stepped.replica.run_each_twice_at_once("rating")
    await stepped.evict()
    await stepped.call("DEL", stepped.app_shard.rated(match.id))
    await job()
    won, lost = (await stepped.read(match)).rating_changes
    [rating] = await stepped.replica.services.ratings.of_player(APP, players[0])
    assert (rating.match_count, rating.rating, lost) == (1, 1500 + won, -won)


async def test_a_match_stays_while_its_rematch_offer_can_lapse(stepped):
    match = await stepped.resign(await stepped.start(time_control={"initial": {"seconds": 60}}))
    await stepped.change(match, offer_rematch)
    for _ in range(3):
        await stepped.step()
    assert await stepped.store.stamps([match.id])
    assert await stepped.is_in_redis(match)


async def test_nothing_leaves_redis_while_a_replica_has_no_archive(stepped):
    match, other = await stepped.resign(await stepped.start()), Presence(stepped.storage.redis)
    for roll_call, stays in ((other.call_roll, True), (other.leave, False)):
        await roll_call()
        await stepped.storage.presence.call_roll()
        await stepped.upkeep.archiver.agreement.check()
        for _ in range(3):
            await stepped.step()
        assert await stepped.is_in_redis(match) == stays


async def test_no_match_is_lost_to_a_start_with_another_archive(stepped, redis_url, tmp_path):
    options = {"key_prefix": stepped.store.lists("").app, "shards": 1, "keep_ended_seconds": 0}
    async with stepped_replica(redis_url, archive_url=f"sqlite:///{tmp_path}/a", **options) as it:
        other = await SteppedArchive(it).opened()
        match = await other.resign(await other.start())
        for _ in range(3):
            await other.step()
    await stepped.evict()
    assert await stepped.read(match) == match


async def test_a_late_copy_does_not_bring_back_a_deleted_app(stepped, monkeypatch):
    match = await stepped.resign(await stepped.start())
    before_next_call(monkeypatch, stepped.store, "save", lambda: stepped.store.delete_app(APP))
    await stepped.step()
    assert await stepped.store.stamps([match.id]) == {}


async def test_an_unreadable_match_holds_up_no_other(stepped):
    bad, good = [await stepped.resign(await stepped.start()) for _ in "ab"]
    await stepped.call("SETRANGE", stepped.app_shard.match(bad.id), 12, b"\xff" * 20)
    for _ in range(2):
        await stepped.step()
    assert not await stepped.is_in_redis(good)
    assert await stepped.call("EXISTS", stepped.app_shard.match(bad.id))
    assert await stepped.call("ZCARD", stepped.app_shard.shard.archive_backlog) == 0


async def test_the_filter_misses_no_evicted_id_and_takes_no_other_for_one(storage):
    [app_shard, *_], redis = storage.keys.app_shards(APP), storage.redis
    ids = [f"match {number}" for number in range(15_000)]
    for first in range(0, 13_000, 1000):
        await note_evictions(redis, app_shard.shard, ids[first : first + 1000])

    async def count(some):
        answers = await asyncio.gather(*(whereabouts(redis, app_shard, each) for each in some))
        return answers.count(Whereabouts.MAYBE_EVICTED)

    assert await count(ids[:13_000:13]) == 1000
    assert await count(ids[13_000:]) == 0
    assert await redis.call(app_shard.shard, "STRLEN", app_shard.shard.evicted) < 12 * 13_000


async def test_a_deletion_reaches_the_archives_copy_behind_a_restored_redis(stepped):
    player = await stepped.replica.player()
    match = await stepped.start(player.player, new_id())
    restore = await stepped.back_up()
    await stepped.resign(match, 1)
    await stepped.evict()
    await restore()
    await asyncio.sleep(0.02)
    await stepped.replica.services.players.delete(APP, player.player)
    for _ in range(2):
        await stepped.replica.run_each_twice_at_once("player")
        await stepped.evict()
    assert (await stepped.read(match)).seats[0].display_name == "Deleted player"


@pytest.mark.parametrize("has_another", [False, True])
async def test_a_deletion_is_not_done_until_a_replica_has_the_archive(
    stepped, redis_url, tmp_path, has_another
):
    player = await stepped.replica.player()
    match = await stepped.resign(await stepped.start(player.player, new_id()))
    await stepped.evict()
    await stepped.replica.services.players.delete(APP, player.player)
    url = f"sqlite:///{tmp_path}/other.sqlite" * has_another
    options = {"key_prefix": stepped.store.lists("").app, "shards": 1, "archive_url": url}
    async with stepped_replica(redis_url, **options) as other:
        if has_another:
            await SteppedArchive(other).opened()
        [job] = await other.jobs("player")
        with pytest.raises(ApiError, match="--archive-url"):
            await job()
    await stepped.replica.run_each_twice_at_once("player")
    assert (await stepped.read(match)).seats[0].display_name == "Deleted player"


async def test_an_offer_lapses_in_a_match_that_only_the_archive_has(stepped, monkeypatch):
    monkeypatch.setattr(offers, "REMATCH_OFFER_LIFE", 1)
    restore = await stepped.back_up()
    match = await stepped.resign(await stepped.start(time_control={"initial": {"seconds": 60}}))
    assert (await stepped.change(match, offer_rematch)).offers
    await stepped.step()
    await restore()
    await asyncio.sleep(0.02)
    assert not (await stepped.change(match, lambda draft: None)).offers


async def test_no_flag_waits_for_changes_that_wait_for_the_archive(stepped, monkeypatch):
    match = await stepped.resign(await stepped.start())
    await stepped.evict()
    data, reading, thawed = stepped.store.data, asyncio.Semaphore(0), asyncio.Event()

    async def frozen(*arguments):
        reading.release()
        await thawed.wait()
        return await data(*arguments)

    def note(draft):
        draft.match.rematch_id += "x"

    await stepped.read(match)
    monkeypatch.setattr(stepped.store, "data", frozen)
    changes = asyncio.gather(stepped.change(match, note), stepped.change(match, note))
    async with asyncio.timeout(5):
        await reading.acquire()
        await reading.acquire()
    now = monotonic()
    assert stepped.storage.arrivals.served_until() >= now
    thawed.set()
    await changes
    assert (await stepped.read(match)).rematch_id == "xx"
