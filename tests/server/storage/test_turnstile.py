"""A busy replica's moves wait before they are decided, where no seat pays for the time."""

import asyncio
import contextlib
from collections import Counter
from math import inf
from time import monotonic, perf_counter
from types import SimpleNamespace

import pytest
from prometheus_client import REGISTRY

from boardhall_server.app.process import _measure_lag
from boardhall_server.runtime import delays
from boardhall_server.runtime.pacing import Meter, counted_on
from boardhall_server.storage.turnstile import MOST_IN_A_PASS, Turnstile
from tests.api import guest, start_match
from tests.server.stepped import APP, bare_match_store


@contextlib.contextmanager
def counting_passes():
    """Gives a function that returns the number of the event loop's current pass."""
    loop, count = asyncio.get_running_loop(), 0

    def tick():
        nonlocal count, next_tick
        count, next_tick = count + 1, loop.call_soon(tick)

    next_tick = loop.call_soon(tick)
    yield lambda: count
    next_tick.cancel()


def filled():
    turnstile = Turnstile()
    assert [turnstile.enter(0) for _ in range(MOST_IN_A_PASS)] == [None] * MOST_IN_A_PASS
    return turnstile


async def test_a_flood_of_changes_is_decided_a_few_in_each_pass(server, redis_url):
    player = guest(server)
    ids = [player.post("matches", game="tictactoe")["id"] for _ in range(2 * MOST_IN_A_PASS + 1)]
    async with bare_match_store(redis_url) as (storage, matches):
        await asyncio.gather(*(matches.load(matches.app_shard(APP, id_), id_) for id_ in ids))
        await asyncio.gather(*map(storage.clock.beat, storage.keys.shards))
        first_decided = {}

        def change(id_):
            def decide(_draft):
                first_decided.setdefault(id_, current_pass())

            return matches.change(matches.app_shard(APP, id_), id_, decide)

        with counting_passes() as current_pass:
            await asyncio.gather(*map(change, ids))
    assert len(first_decided) == len(ids)
    assert max(Counter(first_decided.values()).values()) <= MOST_IN_A_PASS


async def test_a_paced_change_does_not_overtake_a_move_in_its_match(server, redis_url):
    match, order = start_match(server)[0], []
    async with bare_match_store(redis_url) as (storage, matches):

        async def change(name, meter):
            with counted_on(meter):
                app_shard = matches.app_shard(APP, match["id"])
                await matches.change(app_shard, match["id"], lambda _: order.append(name))

        for _ in range(4 * MOST_IN_A_PASS):
            storage.arrivals.turnstile.enter(0)
        await asyncio.gather(change("move", None), change("claim", Meter("opponent")))
    assert (order[0], order[-1]) == ("move", "claim")


async def test_no_change_is_overtaken():
    turnstile, through, tasks = Turnstile(), [], []

    async def change(number):
        if place := turnstile.enter(number):
            await place
        through.append(number)

    for burst in (3 * MOST_IN_A_PASS + 5, 1, 1, 1, 1, 1, 1, MOST_IN_A_PASS, 1, 1, 1):
        tasks += [asyncio.create_task(change(len(tasks) + n)) for n in range(burst)]
        await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    assert through == list(range(len(tasks)))


async def test_it_tells_how_long_the_first_has_waited_and_opens_again_after_a_cancellation():
    turnstile = filled()
    assert turnstile.waiting_since() == inf
    given_up, second = turnstile.enter(7), turnstile.enter(8)
    assert turnstile.waiting_since() == 7
    given_up.cancel()
    await second
    await asyncio.sleep(0)
    assert (turnstile.waiting_since(), turnstile.enter(9)) == (inf, None)


async def test_a_paced_call_does_not_wait_twice():
    turnstile = filled()
    with counted_on(Meter("someone")):
        assert turnstile.enter(0) is None
    assert turnstile.enter(0) is not None


async def test_the_operator_is_told_of_a_queue_although_no_timer_is_late():
    def seconds_so_far():
        return REGISTRY.get_sample_value("boardhall_move_queue_seconds_sum")

    before = seconds_so_far()
    await _measure_lag(Turnstile())
    assert seconds_so_far() == before
    await _measure_lag(SimpleNamespace(waiting_since=lambda: monotonic() - 5))
    assert seconds_so_far() - before == pytest.approx(5, abs=0.5)
    assert delays.MOVE_QUEUE.ms_since(perf_counter() - 4) > 3000
