import asyncio
import itertools
import os
import re
import signal
import subprocess
import sys
from collections import deque
from pathlib import Path

import pytest

from boardhall_server.errors import ApiError
from boardhall_server.runtime.pacing import Meter, current_meter
from boardhall_server.runtime.worker import WorkerDiedError
from boardhall_server.runtime.workers import Workers
from tests.servers import eventually


@pytest.fixture
async def make_workers():
    made = []
    yield lambda count=1, **options: made.append(Workers(count, **options)) or made[-1]
    for workers in made:
        workers.close()


def spin(rounds=None):
    deque((None for _ in itertools.islice(itertools.count(), rounds)), maxlen=0)


async def run_for(meter, workers, *call):
    current_meter.set(meter)
    return await workers.run(*call)


async def test_more_than_the_queue_holds_is_refused(make_workers):
    workers = make_workers(most_waiting=1)
    calls = (workers.run(abs, -n) for n in range(3))
    results = await asyncio.gather(*calls, return_exceptions=True)
    assert (results[:2], results[2].reason) == ([0, 1], "OVERLOADED")
    assert await workers.run(abs, -3) == 3


async def test_callers_take_the_workers_in_rotation(make_workers):
    workers, order = make_workers(), []

    async def call(owner):
        order.append(await run_for(Meter(owner), workers, str, owner))

    await asyncio.gather(*map(call, "aaaaab"))
    assert "".join(order) == "aabaaa"


async def test_endless_work_is_stopped_and_charged_and_the_worker_goes_on(make_workers):
    workers, meter = make_workers(most_seconds=0.1), Meter("a")
    with pytest.raises(ApiError, match=r"more than 0\.1 s") as caught:
        await run_for(meter, workers, spin)
    assert (caught.value.reason, meter.worker_seconds > 0.05) == ("TOO_LARGE", True)
    assert await workers.run(abs, -1) == 1


async def test_a_caller_who_hangs_up_still_pays(make_workers):
    workers, meter = make_workers(), Meter("a")
    call = asyncio.create_task(run_for(meter, workers, spin, 100_000))
    await asyncio.sleep(0)
    call.cancel()
    await asyncio.wait([call])
    assert call.cancelled()
    assert meter.worker_seconds > 0


async def test_a_caller_who_is_cancelled_twice_leaves_no_answer_for_the_next(make_workers):
    workers = make_workers()
    await workers.run(str, "started")
    call = asyncio.create_task(run_for(Meter("a"), workers, str, "for a"))
    for _ in range(2):
        await asyncio.sleep(0)
        call.cancel()
    await asyncio.wait([call])
    assert await workers.run(str, "for b") == "for b"


def report_and_spin(file):
    file.touch()
    spin()


async def test_closing_ends_the_work_under_way_and_the_work_that_waits(make_workers, tmp_path):
    workers, begun = make_workers(), tmp_path / "begun"
    calls = [asyncio.create_task(workers.run(report_and_spin, begun)) for _ in range(2)]
    await asyncio.to_thread(eventually, begun.exists, 60)
    workers.close()
    await asyncio.wait(calls, timeout=30)
    assert [call.cancelled() for call in calls] == [True, True]


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def test_an_idle_worker_stops_and_another_starts_when_there_is_work(make_workers):
    workers = make_workers(idle_seconds=0)
    first = await workers.run(os.getpid)
    await asyncio.to_thread(eventually, lambda: not is_running(first))
    assert await workers.run(os.getpid) != first


async def test_a_trickle_of_work_uses_one_worker_so_that_the_others_can_stop(make_workers):
    workers = make_workers(2)
    both = await asyncio.gather(workers.run(os.getpid), workers.run(os.getpid))
    later = {await workers.run(os.getpid) for _ in range(4)}
    assert (len(set(both)), len(later), later < set(both)) == (2, 1, True)


async def test_work_goes_on_after_every_idle_worker_was_killed(make_workers):
    workers = make_workers(2)
    both = await asyncio.gather(workers.run(os.getpid), workers.run(os.getpid))
    for pid in both:
        os.kill(pid, signal.SIGKILL)
    assert await workers.run(os.getpid) not in both


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the idle class")
async def test_on_one_core_reads_give_way_at_once_and_bots_keep_a_share(make_workers, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0})
    usual, no_priority = os.sched_getscheduler(0), os.sched_param(0)
    nicer = min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    os.sched_setscheduler(0, os.SCHED_OTHER, no_priority)  # the tests run in the batch class
    try:
        pids = [await make_workers(for_reads=each).run(os.getpid) for each in (True, False)]
    finally:
        os.sched_setscheduler(0, usual, no_priority)
    policies = [(os.sched_getscheduler(pid), os.getpriority(os.PRIO_PROCESS, pid)) for pid in pids]
    assert policies == [(os.SCHED_IDLE, nicer), (os.SCHED_OTHER, nicer)]


def think_for_turns(count):
    turns = []
    os.sched_yield = lambda: turns.append(1)
    while len(turns) < count:
        pass
    return os.getpid()


def times_woken(pid):
    return re.search(
        r"\nvoluntary_ctxt_switches:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()
    )[1]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says which cores a process has")
async def test_on_one_core_a_worker_takes_short_turns_and_sleeps_when_it_is_done(make_workers):
    workers = make_workers(most_seconds=10)
    await workers.run(os.sched_setaffinity, 0, [min(os.sched_getaffinity(0))])
    pid, counts = await workers.run(think_for_turns, 20), [None]
    eventually(lambda: counts.append(times_woken(pid)) or counts[-5:] == counts[-1:] * 5)


def die_once(marker, size):
    if not marker.exists():
        marker.touch()
        os.write(int(sys.argv[1]), (size * 2).to_bytes(8) + bytes(size))
        os.kill(os.getpid(), signal.SIGKILL)
    return "answered"


async def test_work_is_tried_again_if_its_worker_dies_while_answering(make_workers, tmp_path):
    assert await make_workers().run(die_once, tmp_path / "died", 1_000_000) == "answered"


async def test_work_is_tried_again_if_its_worker_dies_while_being_sent_it(make_workers):
    workers = make_workers()
    os.kill(pid := await workers.run(os.getpid), signal.SIGSTOP)
    call = asyncio.create_task(workers.run(len, bytes(4_000_000)))
    for _ in range(10):
        await asyncio.sleep(0)
    os.kill(pid, signal.SIGKILL)
    assert await call == 4_000_000


async def test_work_that_kills_every_worker_fails_and_frees_its_place(make_workers):
    workers = make_workers()
    with pytest.raises(WorkerDiedError):
        await workers.run(os._exit, 1)
    assert await workers.run(abs, -1) == 1


async def test_a_bug_in_a_worker_is_reported_with_its_place(make_workers):
    with pytest.raises(RuntimeError, match=r"(?s)in spin\n.*ValueError"):
        await make_workers().run(spin, -1)


def test_a_busy_worker_ends_when_its_replica_is_killed(tmp_path):
    code = f"""
import asyncio, os, pathlib
from boardhall_server.runtime.workers import Workers
from {__name__} import report_and_spin
async def main():
    workers, begun = Workers(1), pathlib.Path({str(tmp_path / "begun")!r})
    asyncio.create_task(workers.run(report_and_spin, begun))
    while not begun.exists():
        await asyncio.sleep(0.01)
    os._exit(0)
asyncio.run(main())
"""
    # The output ends only when the worker, which shares it, has ended too.
    assert subprocess.check_output([sys.executable, "-c", code], timeout=40) == b""


async def test_a_worker_is_nicer_than_a_replica_that_is_nice_itself(make_workers, monkeypatch):
    monkeypatch.setattr(os, "getpriority", lambda *_: 15)
    assert await make_workers().run(os.nice, 0) == 19


@pytest.mark.parametrize(
    "module",
    [
        "matches.bots",
        "matches.export.account",
        "matches.export.batches",
        "rules.service",
        "tournaments.model.planning",
    ],
)
def test_a_worker_imports_no_library_that_only_the_replica_needs(module):
    code = f"import sys, boardhall_server.features.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"grpc", "pydantic", "redis", "sqlalchemy", "structlog"} & set(loaded)
