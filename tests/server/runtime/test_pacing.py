import asyncio
import socket

import pytest
import uvloop

from boardhall_server.runtime import pacing
from boardhall_server.runtime.pacing import Meter, Pacer, counted_on, pause, together


@pytest.fixture
def cpu(monkeypatch):
    """The CPU time used so far, in a list. Wall time passes with it."""
    used = [0.0]
    monkeypatch.setattr(pacing, "thread_time", lambda: used[0])
    monkeypatch.setattr(pacing, "perf_counter", lambda: used[0])
    return used


async def paced(pacer, owner, work):
    with counted_on(meter := Meter(owner)):
        await pacer.run(work, meter)
    return meter.loop_seconds


async def rows(cpu, log, name, count, seconds=0.001):
    for _ in range(count):
        cpu[0] += seconds
        log.append(name)
        await pause()


async def test_callers_get_equal_shares_however_many_calls_they_make(cpu):
    pacer, log = Pacer(), []
    greedy = [paced(pacer, "a", rows(cpu, log, "a", 10)) for _ in range(16)]
    *_, charged = await asyncio.gather(*greedy, paced(pacer, "b", rows(cpu, log, "b", 5)))
    assert log[:15].count("b") == 5
    assert charged == pytest.approx(0.005)


async def test_unpaced_work_waits_for_one_step_and_not_for_the_whole_backlog(cpu):
    pacer, log = Pacer(), []
    backlog = asyncio.gather(*(paced(pacer, str(n), rows(cpu, log, "r", 5)) for n in range(20)))
    while not backlog.done():
        log.append("m")
        await asyncio.sleep(0)
    assert log.count("r") == 100
    assert "rr" not in "".join(log)


def test_a_move_that_arrives_during_a_step_begins_before_the_next_step(cpu):
    pacer, log = Pacer(), []
    ours, theirs = socket.socketpair()

    async def move():
        pacer.moves_under_way += 1
        for part in ("decided", "sent to Redis"):
            log.append(part)
            await asyncio.sleep(0)
        pacer.moves_under_way -= 1

    async def read():
        loop = asyncio.get_running_loop()
        loop.add_reader(ours, lambda: ours.recv(1) and loop.create_task(move()))
        await rows(cpu, log, "r", 2)
        theirs.send(b"m")
        await rows(cpu, log, "r", 3)
        loop.remove_reader(ours)

    with ours, theirs:
        uvloop.run(paced(pacer, "a", read()))
    assert log == ["r", "r", "r", "decided", "sent to Redis", "r", "r"]


async def test_cheap_rows_share_a_step(cpu):
    pacer, log = Pacer(), []
    reading = asyncio.create_task(paced(pacer, "a", rows(cpu, log, "r", 100, 0.00001)))
    while not reading.done():
        log.append("m")
        await asyncio.sleep(0)
    assert "r" * 10 in "".join(log)


async def test_paced_work_gets_a_quarter_of_a_loop_that_is_full_of_moves(cpu, monkeypatch):
    async def sleep(seconds, next_pass=asyncio.sleep):
        until = cpu[0] + seconds
        await next_pass(0)
        while cpu[0] < until and pacer.moves_under_way:
            await next_pass(0)

    monkeypatch.setattr(asyncio, "sleep", sleep)
    pacer, log = Pacer(), []
    pacer.moves_under_way = 1
    calls = [paced(pacer, str(n), rows(cpu, log, "r", 20)) for n in range(50)]
    backlog = asyncio.gather(*calls)
    while len(log) < 600:
        cpu[0] += 0.01
        await asyncio.sleep(0)
    assert len(log) * 0.001 / cpu[0] == pytest.approx(0.25, abs=0.05)
    assert pacer.delay > 0.1
    pacer.moves_under_way = 0
    await backlog


async def test_a_slice_ends_on_time_although_its_steps_take_longer_than_expected(cpu):
    pacer, log = Pacer(), []
    backlog = asyncio.gather(*(paced(pacer, str(n), rows(cpu, log, "r", 1)) for n in range(40)))
    while not backlog.done():
        # Three such passes earn a slice of 3.5 ms, in which 35 usual steps would fit.
        cpu[0] += 0.0105 / 3
        log.append("m")
        await asyncio.sleep(0)
    assert log.count("r") == 40
    assert max(map(len, "".join(log).split("m"))) == 4


async def test_the_parts_of_a_paced_call_are_paced_and_charged_to_it(cpu):
    pacer, log = Pacer(), []

    async def part(number):
        await rows(cpu, log, "r", 2)
        return number

    async def call():
        assert await together(map(part, range(10))) == [*range(10)]

    running = asyncio.create_task(paced(pacer, "a", call()))
    while not running.done():
        log.append("m")
        await asyncio.sleep(0)
    assert "rr" not in "".join(log)
    assert running.result() == pytest.approx(0.02)


@pytest.mark.parametrize("passes", range(10))
async def test_a_cancelled_call_leaves_none_of_its_parts_behind(passes):
    parts, has_begun = [asyncio.Event().wait() for _ in range(3)], asyncio.Event()

    async def work():
        has_begun.set()
        await together(parts)

    call = asyncio.create_task(paced(Pacer(), "a", work()))
    await has_begun.wait()
    for _ in range(passes):
        await asyncio.sleep(0)
    call.cancel()
    await asyncio.wait([call])
    assert [part.cr_frame for part in parts] == [None] * 3


async def test_an_owners_short_calls_end_one_by_one_and_a_long_one_makes_way(cpu):
    pacer, log = Pacer(), []
    calls = [rows(cpu, log, "L", 6), *(rows(cpu, log, name, 2) for name in "abc")]
    await asyncio.gather(*(paced(pacer, "owner", call) for call in calls))
    assert "".join(log) == "LLLaabbccLLL"


@pytest.mark.parametrize(("owners", "longest"), [(1, 0.001), (60, 0.06), (2000, 2)])
async def test_an_owners_backlog_does_not_count_as_being_behind(cpu, owners, longest):
    pacer, delays = Pacer(), []
    jobs = [paced(pacer, str(n % owners), rows(cpu, [], "r", 1)) for n in range(2000)]
    backlog = asyncio.gather(*jobs)
    while not backlog.done():
        delays.append(pacer.delay)
        await asyncio.sleep(0)
    assert max(delays) == pytest.approx(longest, rel=0.2)


async def test_a_frozen_process_does_not_count_as_being_behind(cpu):
    pacer, delays = Pacer(), []
    backlog = asyncio.gather(*(paced(pacer, str(n), rows(cpu, [], "r", 5)) for n in range(5)))
    while not backlog.done():
        cpu[0] += 6 * (len(delays) == 5)
        delays.append(pacer.delay)
        await asyncio.sleep(0)
    assert 0.2 < max(delays) < 0.5


@pytest.mark.parametrize("passes", range(1, 8))
async def test_a_cancelled_call_cleans_up_whenever_that_happens(passes):
    pacer, log = Pacer(), []

    async def work():
        log.append("began")
        try:
            await pause()
            await asyncio.Event().wait()
        finally:
            await asyncio.sleep(0)
            log.append("cleaned up")

    call = asyncio.create_task(paced(pacer, "a", work()))
    for _ in range(passes):
        await asyncio.sleep(0)
    call.cancel()
    await asyncio.wait([call])
    assert call.cancelled()
    assert log in ([], ["began", "cleaned up"])
    await paced(pacer, "a", asyncio.sleep(0))


async def test_a_timeout_inside_a_paced_call_works():
    async def work():
        async with asyncio.timeout(0):
            await asyncio.Event().wait()

    with pytest.raises(TimeoutError):
        await paced(Pacer(), "a", work())
