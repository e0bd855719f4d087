"""A unary gRPC move is timed by its arrival, although it waits where the replica cannot see it."""

import asyncio
import time
from math import inf

import grpc
import pytest

from boardhall.v1 import match_service_pb2_grpc
from boardhall.v1.match_service_pb2 import MakeMoveRequest
from boardhall_server.runtime.tasks import Tasks
from boardhall_server.settings import Settings, StoreSettings
from boardhall_server.storage.arrivals import Arrivals
from boardhall_server.storage.storage import open_storage
from boardhall_server.transport.grpc.moves import MOST_QUEUED, Prober, QueueGauge, to_the_end
from tests.api import grpc_channel, start_match
from tests.servers import eventually

NO_PROXY = [("grpc.enable_http_proxy", 0)]


@pytest.fixture
async def arrivals(redis_url):
    """Not started, so it knows of no other replica and of no late timer."""
    async with open_storage(StoreSettings(redis_url=redis_url)) as storage:
        yield Arrivals(storage.redis, storage.clock, "replica")


async def queue_up(arrivals, on_first_call=lambda: None):
    """Sends 80 calls at once. For each: its arrival, how far flags may fall, and when it ran."""
    server, prober, seen = grpc.aio.server(), Prober(), []
    gauge = QueueGauge("/Test/Move", arrivals, prober)

    async def serve(request, _context):
        if request:
            if not seen:
                on_first_call()
            gauge.note_call()
            number, arrival = arrivals.enter()
            arrivals.leave(number)
            seen.append((arrival, arrivals.served_until(), time.monotonic()))
            time.sleep(0.02)  # noqa: ASYNC251 - the replica's other work
        return b""

    methods = {"Move": grpc.unary_unary_rpc_method_handler(serve)}
    server.add_registered_method_handlers("Test", methods)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    prober.add_port(server)
    await server.start()
    async with grpc.aio.insecure_channel(address, NO_PROXY) as channel:
        await asyncio.gather(*(channel.unary_unary("/Test/Move")(b"move") for _ in range(80)))
    await prober.tasks.finish(20)
    await server.stop(0)
    await prober.close()
    return seen


async def test_calls_that_queue_inside_grpc_are_dated_early_and_hold_flags_back(arrivals):
    seen = await queue_up(arrivals)
    arrival, served_until, _ = seen[-1]
    halfway = seen[len(seen) // 2][2]
    assert max(arrival, served_until) < halfway
    assert arrivals.served_until() > seen[-1][2]


async def test_a_freeze_counts_for_all_that_queued_during_it_however_long_they_take(arrivals):
    arrivals.start(tasks := Tasks())
    await asyncio.sleep(0.03)  # its first tick
    seen = await queue_up(arrivals, on_first_call=lambda: time.sleep(0.5))
    await tasks.close()
    woke, (arrival, _, ran) = seen[0][2], seen[-1]
    assert ran > woke + 1
    assert arrival < woke - 0.25


async def test_other_moves_give_way_while_that_queue_is_not_empty_but_still_go_on(arrivals):
    queue = arrivals.add_queue()

    async def passes_for_a_second_batch():
        places = [place for _ in range(160) if (place := arrivals.turnstile.enter(0))]
        await places[0]
        passes = 0
        while not places[-1].done():
            await asyncio.sleep(0)
            passes += 1
        await asyncio.sleep(0.01)
        return passes

    queue.since = 0
    assert await passes_for_a_second_batch() >= 10
    queue.since = inf
    assert await passes_for_a_second_batch() <= 2


async def test_a_move_that_is_cancelled_is_still_made_and_keeps_its_place_until_then():
    begun, let_go, made = asyncio.Event(), asyncio.Event(), []

    async def make_move(text):
        begun.set()
        await let_go.wait()
        made.append(text)
        raise ValueError

    call = asyncio.create_task(to_the_end(make_move)("e4"))
    await begun.wait()
    call.cancel()
    await asyncio.sleep(0.01)
    assert not call.done()
    let_go.set()
    with pytest.raises(asyncio.CancelledError):
        await call
    assert made == ["e4"]


def test_a_player_cannot_send_two_moves_and_withdraw_the_first(start_server, own_redis):
    here, there = (start_server(redis_url=own_redis.url) for _ in range(2))
    match, (white, _) = start_match(there, "chess")
    with grpc_channel(here) as channel:
        make_move = match_service_pb2_grpc.MatchServiceStub(channel).MakeMove

        def send(text):
            request = MakeMoveRequest(match_id=match["id"], move={"text": text})
            return make_move.future(request, metadata=white.metadata)

        def until_all_is_read():
            """A method's calls are read in order, and this one is refused without Redis."""
            refusal = make_move.future(MakeMoveRequest(), metadata=white.metadata).exception()
            assert refusal.code() is not grpc.StatusCode.UNAVAILABLE

        until_all_is_read()
        own_redis.pause()  # this replica must read the match before it can decide
        first = send("e4")
        until_all_is_read()
        second = send("d4")
        first.cancel()
        until_all_is_read()
        own_redis.resume()
        second.exception()
    assert "4P3" in eventually(lambda: (now := white.match(match))["turn"] and now["position"])


@pytest.mark.parametrize(("burst", "is_stopped"), [(2000, False), (20, True)])
def test_neither_a_burst_nor_a_stop_gets_the_move_behind_it_cancelled(
    start_server, burst, is_stopped
):
    server = start_server(rate_limits="on")
    match, (white, black) = start_match(server, "chess")
    request = MakeMoveRequest(match_id=match["id"], move={"text": "e4"})
    with grpc_channel(server) as channel:
        make_move = match_service_pb2_grpc.MatchServiceStub(channel).MakeMove
        make_move.future(request, metadata=black.metadata).exception()
        server.pause()  # so that they all arrive at once
        calls = [make_move.future(request, metadata=black.metadata) for _ in range(burst)]
        move = make_move.future(request, metadata=white.metadata)
        if is_stopped:
            # The channel's threads, which time this call out, have by then sent the others.
            make_move.future(request, timeout=0.3).exception()
            server.process.terminate()
        server.resume()
        assert grpc.StatusCode.CANCELLED not in {call.code() for call in calls}
        assert move.result().turn == 1


def test_the_queue_holds_all_that_any_caller_may_send_at_once():
    settings = Settings()
    limits = settings.player_limit, settings.app_key_limit, settings.address_limit
    assert max(int(limit.partition("/")[0]) for limit in limits) < MOST_QUEUED


def test_probes_are_not_counted_as_calls(start_server):
    server = start_server()
    match, (_, black) = start_match(server, "chess")
    request = MakeMoveRequest(match_id=match["id"], move={"text": "e5"})
    with grpc_channel(server) as channel:
        make_move = match_service_pb2_grpc.MatchServiceStub(channel).MakeMove
        calls = [make_move.future(request, metadata=black.metadata) for _ in range(100)]
        [code] = {call.exception().code().name for call in calls}
    counts = [line for line in server.probe("/metrics").text.splitlines() if "MakeMove" in line]
    [count] = [line for line in counts if line.startswith("boardhall_request_seconds_count")]
    assert code in count
    assert count.endswith(" 100.0")


@pytest.mark.parametrize(("backlog", "seconds"), [(0, 0.05), (1, 0.25), (9, 0.5)])
async def test_a_waiting_flag_looks_less_often_the_longer_the_backlog(arrivals, backlog, seconds):
    arrivals.add_queue().since = time.monotonic() - backlog
    assert arrivals.seconds_before_looking_again() == pytest.approx(seconds, abs=0.05 * backlog)
