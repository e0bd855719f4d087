import asyncio
from types import SimpleNamespace

import pytest

from boardhall_server.errors import ApiError, overloaded
from boardhall_server.runtime import pacing
from boardhall_server.runtime.pacing import Meter, current_meter
from boardhall_server.runtime.times import HOUR
from boardhall_server.storage import jobs
from boardhall_server.storage.arrivals import HiddenQueue, current_queue
from boardhall_server.storage.jobs import Jobs, SlowPart, schedule
from boardhall_server.storage.keys import AppShard


async def add(storage, kind, names, due=0):
    app_shard = storage.keys.app_shard("app", "")
    for offset, name in enumerate(names):
        await storage.redis.call(app_shard.shard, *schedule(app_shard, kind, name, due + offset))
    return app_shard.shard


def recording(wait_for=None):
    """A handler, and a queue of the names that it is called with."""
    begun = asyncio.Queue()

    async def handler(_app_shard, name):
        begun.put_nowait(name)
        if wait_for:
            await wait_for.wait()

    return handler, begun


async def test_a_kind_that_is_full_delays_no_other_and_loses_nothing(storage, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_OF_A_KIND", 2)
    names, release = [f"n:{number}" for number in range(100)], asyncio.Event()
    (stuck, begun), (quick, done) = recording(release), recording()
    await add(storage, "stuck", names)
    await add(storage, "quick", ["clock"], due=1000)
    storage.jobs.start({"stuck": stuck, "quick": quick})
    assert await done.get() == "clock"
    assert begun.qsize() == 2
    monkeypatch.setattr(jobs, "MOST_OF_A_KIND", 50)
    release.set()
    assert sorted([await begun.get() for _ in names]) == sorted(names)


async def test_a_job_is_not_dated_by_the_queue_of_the_call_that_set_it_off(storage):
    queues = asyncio.Queue()

    async def handler(_app_shard, _name):
        queues.put_nowait(current_queue.get())

    shard = await add(storage, "match", ["bot"])
    storage.jobs.start({"match": handler})
    current_queue.set(HiddenQueue())
    storage.jobs.nudge(shard)
    assert await queues.get() is None


async def test_slow_parts_leave_room_for_the_other_jobs_of_their_kind(storage, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_OF_A_KIND", 2)
    done = asyncio.Event()

    async def handler(_app_shard, name):
        return done.set() if name == "clock" else SlowPart("bots", "a", asyncio.Event().wait)

    await add(storage, "match", ["bot1", "bot2", "bot3", "clock"])
    storage.jobs.start({"match": handler}, urgent={"match"})
    await asyncio.wait_for(done.wait(), 20)
    assert done.is_set()


async def test_slow_parts_of_one_purpose_take_no_room_from_another(storage, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_SLOW_PARTS", 1)
    begun = asyncio.Queue()

    async def handler(_app_shard, name):
        async def wait():
            begun.put_nowait(name[:-1])
            await asyncio.Event().wait()

        return SlowPart(name[:-1], "ada", wait)

    await add(storage, "match", ["expiry1", "expiry2", "bots1"])
    storage.jobs.start({"match": handler}, urgent={"match"})
    assert sorted([await begun.get(), await begun.get()]) == ["bots", "expiry"]


async def test_one_apps_paced_jobs_leave_room_for_anothers(storage, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_OF_A_KIND", 3)
    monkeypatch.setattr(jobs, "MOST_OF_AN_APP", 2)
    handler, begun = recording(asyncio.Event())
    shard = await add(storage, "player", [f"flood{number}" for number in range(10)])
    await storage.redis.call(shard, *schedule(AppShard(shard, "other"), "player", "ban", 1000))
    storage.jobs.start({"player": handler})
    assert [await begun.get() for _ in range(3)] == ["flood0", "flood1", "ban"]


async def test_a_job_is_not_counted_against_the_caller_who_asked_for_the_poll(storage, monkeypatch):
    monkeypatch.setattr(jobs, "_POLL_SECONDS", 3600)
    meters = asyncio.Queue()

    async def handler(_app_shard, _name):
        meters.put_nowait(current_meter.get())

    shard = await add(storage, "match", ["flag"])
    storage.jobs.start({"match": handler}, urgent={"match"})
    current_meter.set(Meter("a guest"))
    storage.jobs.nudge(shard)
    assert (await meters.get()).owner == "match jobs app"


async def test_a_slow_part_runs_on_its_owners_share_of_the_replica(storage):
    meters = asyncio.Queue()

    async def search():
        sum(range(100_000))
        await asyncio.sleep(0.001)
        meters.put_nowait(current_meter.get())

    async def handler(_app_shard, _name):
        return SlowPart("bots", "ada", search)

    await add(storage, "match", ["bot"])
    storage.jobs.start({"match": handler}, urgent={"match"})
    meter = await meters.get()
    assert (meter.owner, meter.loop_seconds > 0) == ("bots ada", True)


async def test_an_urgent_job_does_not_wait_behind_calls(storage):
    handler, begun = recording()
    storage.pacer._granting = asyncio.Future()  # so no step of a call is ever granted
    await add(storage, "rating", ["result"])
    await add(storage, "match", ["flag"], due=1000)
    storage.jobs.start({"rating": handler, "match": handler}, urgent={"match"})
    assert await begun.get() == "flag"


@pytest.mark.parametrize("urgent", [(), {"player"}], ids=["usual", "urgent"])
async def test_a_burst_of_jobs_lets_other_work_in_between_any_two(storage, monkeypatch, urgent):
    log, owners = [], set()
    monkeypatch.setattr(pacing, "thread_time", lambda: log.count("j") * 0.001)

    async def handler(_app_shard, _name):
        owners.add(current_meter.get().owner)
        log.append("j")

    await add(storage, "player", map(str, range(20)))
    storage.jobs.start({"player": handler}, urgent)
    while log.count("j") < 20:
        if log[-1:] != ["m"]:
            log.append("m")
        await asyncio.sleep(0)
    assert "jj" not in "".join(log)
    assert owners == {"player jobs app"}


async def test_a_job_that_is_shed_has_not_failed_and_runs_again(storage, monkeypatch):
    monkeypatch.setattr(jobs, "_WAIT_FOR_ROOM", 0)
    failures = asyncio.Queue()

    async def handler(app_shard, _name):
        shard = app_shard.shard
        failures.put_nowait(await storage.redis.call(shard, "HLEN", shard.job_failures))
        raise overloaded("your earlier reads of the archive have not finished")

    await add(storage, "player", ["deletion"])
    storage.jobs.start({"player": handler})
    assert [await failures.get() for _ in range(2)] == [0, 0]


async def test_a_replica_that_is_behind_leaves_the_jobs_that_fell_due_meanwhile(storage):
    (handler, begun), behind = recording(), [3600]
    now = storage.clock.now(storage.keys.home).wall
    await add(storage, "match", ["old"], due=now - 2 * HOUR)
    await add(storage, "match", ["new"], due=now - HOUR // 2)
    arrivals = SimpleNamespace(seconds_behind=lambda: behind[0])
    Jobs(storage.redis, storage.clock, storage.tasks, storage.pacer, arrivals).start(
        {"match": handler}
    )
    assert (await begun.get(), begun.empty()) == ("old", True)
    behind[0] = 0
    assert await begun.get() == "new"


async def test_a_job_of_an_unknown_kind_is_left_for_a_replica_that_knows_it(storage):
    (old, seen_by_old), (new, seen_by_new) = recording(), recording()
    await add(storage, "later", ["x"])
    shard = await add(storage, "known", ["y"], due=1)
    storage.jobs.start({"known": old})
    assert await seen_by_old.get() == "y"
    assert await storage.redis.call(shard, "ZCARD", shard.job_backlog) == 1
    Jobs(storage.redis, storage.clock, storage.tasks, storage.pacer, storage.arrivals).start(
        {"later": new}
    )
    assert await seen_by_new.get() == "x"


async def test_a_job_that_always_fails_is_parked_for_a_day(storage, monkeypatch):
    monkeypatch.setattr(jobs, "_WAIT_AFTER_FAILURE", -1000)
    monkeypatch.setattr(jobs.log, "exception", lambda *_, **__: None)
    runs = []

    async def handler(_app_shard, name):
        runs.append(name)
        raise ValueError

    shard = await add(storage, "bad", ["x"])
    storage.jobs.start({"bad": handler})
    tomorrow = storage.clock.now(shard).wall + 23 * 3600 * 1000
    while not await storage.redis.call(shard, "ZCOUNT", shard.jobs, tomorrow, "+inf"):  # noqa: ASYNC110
        await asyncio.sleep(0.02)
    assert len(runs) == jobs.FAILURES_BEFORE_PARKING
    assert jobs.metrics.JOBS_PARKED.labels("bad")._value.get() == 1
    [parked] = await jobs.parked_jobs(storage.redis, shard)
    assert parked[:2] == ("bad:app:x", jobs.FAILURES_BEFORE_PARKING)


async def test_a_job_on_a_newer_record_is_soon_tried_again_and_success_clears_its_count(storage):
    runs = asyncio.Queue()

    async def handler(_app_shard, name):
        runs.put_nowait(await storage.redis.call(shard, "HGET", shard.job_failures, "new:app:x"))
        if runs.qsize() < 3:
            raise ApiError("FORMAT_UNKNOWN", "too new")
        if runs.qsize() == 3:
            return 0
        return done.set()

    done, shard = asyncio.Event(), await add(storage, "new", ["x"])
    storage.jobs.start({"new": handler})
    await asyncio.wait_for(done.wait(), 20)
    assert [runs.get_nowait() for _ in range(4)] == [None, b"1", b"2", None]
