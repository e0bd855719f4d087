"""The SDK uses compact frames, and its callers still get whole matches."""

import asyncio
import contextlib
import copy
import math
from datetime import timedelta
from random import Random

import pytest
from google.protobuf.json_format import MessageToDict

from boardhall.v1.match_pb2 import MATCH_STATUS_ACTIVE, OFFER_KIND_DRAW, OFFER_KIND_TAKEBACK, Match
from boardhall_client import UnreachableError, _compact, _socket
from boardhall_server.games.registry import GAMES
from tests.api import pick
from tests.clients.matches import alternate, start
from tests.clients.same_match import assert_same_match

CLOCK = {"initial": timedelta(minutes=10), "increment": timedelta(seconds=2)}


class Wire:
    """Records the frames of every socket, and can hold back the updates of matches."""

    def __init__(self):
        self.sent, self.received, self.held = [], [], None
        self.answered = asyncio.Event()

    def calls(self):
        return [type(request).__name__.removesuffix("Request") for request in self.sent]

    def hold_updates(self):
        self.held = []
        self.sent.clear()
        self.answered.clear()

    def release_updates(self):
        held, self.held = self.held, None
        for socket, response in held:
            socket._deliver(response)


@pytest.fixture
def wire(monkeypatch):
    wire, send, deliver = Wire(), _socket.Socket._send, _socket.Socket._deliver

    def record_sent(socket, call_id, request):
        wire.sent.append(copy.deepcopy(request))
        send(socket, call_id, request)

    def record_received(socket, response):
        if wire.held is not None and response.HasField("match_update"):
            wire.held.append((socket, response))
            return
        wire.received.append(copy.deepcopy(response))
        deliver(socket, response)
        if response.HasField("match"):
            wire.answered.set()

    monkeypatch.setattr(_socket.Socket, "_send", record_sent)
    monkeypatch.setattr(_socket.Socket, "_deliver", record_received)
    # A test that needs the wait to run out makes it short.
    monkeypatch.setattr(_compact, "_SECONDS_FOR_A_LATE_UPDATE", math.inf)
    return wire


@pytest.fixture
async def watching(server, guest, wire):
    """Two players of chess after 1. a3 a6, and the first one's watch, which has shown that."""
    players = [await guest(server, retry_for=0), await guest(server)]
    match = await start(*players, "chess", time_control=CLOCK)
    async with contextlib.aclosing(players[0].watch_match(match)) as watch:
        await until(watch, lambda match: match.seats[0].present)
        await alternate(players, match, "a3 a6")
        yield *players, await until(watch, lambda match: match.turn == 2), watch


async def until(watch, condition):
    async for update in watch:
        if update.HasField("match") and condition(update.match):
            return update.match
    raise AssertionError("the watch ended")


def assert_same(one, other):
    assert_same_match(MessageToDict(one), MessageToDict(other))


@pytest.mark.parametrize("clock", [None, CLOCK], ids=["untimed", "timed"])
@pytest.mark.parametrize("game", GAMES)
async def test_the_sdks_matches_are_those_of_a_whole_watch(
    server, guest, connect, wire, game, clock
):
    players = first, second = await guest(server), await guest(server)
    match = await start(*players, game, time_control=clock)
    twin = connect(server, token=first.session.access_token)
    merged, whole = first.watch_match(match), twin.watch_match(match, compact=False)

    async def compare(condition):
        ours, theirs = await until(merged, condition), await until(whole, condition)
        assert_same(ours, theirs)
        # What a caller does to a match must not reach the next one.
        ours.Clear()
        return theirs

    async def after(answer):
        return await compare(lambda match: match.version >= answer.version)

    match, random = await compare(lambda match: match.seats[0].present), Random(1)
    ply = 0
    while match.status == MATCH_STATUS_ACTIVE:
        mover = players[match.active_seats[0]]
        text = pick((await mover.get_match(match)).legal_moves, random)
        match = await after(answer := await mover.make_move(match, text))
        if mover is first:
            assert_same(answer, match)
            answer.Clear()
        if ply == 0:
            async with contextlib.aclosing(second.watch_match(match)) as visit:
                await anext(visit)
                await compare(lambda match: match.seats[1].present)
            await compare(lambda match: not match.seats[1].present)
        elif ply == 1 and not GAMES[game].engine.info.has_chance:
            for kind, accept in ((OFFER_KIND_TAKEBACK, True), (OFFER_KIND_DRAW, False)):
                [offer] = (await after(await first.make_offer(match, kind))).offers
                match = await after(await second.answer_offer(match, offer.id, accept=accept))
        elif ply == 3:
            first._dispatcher._socket.fail(UnreachableError("cut"))
            assert_same(await until(merged, bool), match)
        elif ply == 60 and game == "chess" and match.status == MATCH_STATUS_ACTIVE:
            match = await after(await second.resign(match))
        ply += 1
    await merged.aclose()
    await whole.aclose()
    assert sum(frame.match_update.HasField("progress") for frame in wire.received) >= 4


async def test_play_travels_in_compact_frames_even_if_the_watch_is_not_read(watching, wire):
    first, second, match, watch = watching
    wire.sent.clear()
    wire.received.clear()
    moved = await alternate([first, second], match, "e4 e5 Nf3")
    assert wire.calls() == ["MakeMove", "MakeMove"]
    answers = [frame.match for frame in wire.received if frame.HasField("match")]
    assert answers[-1] == Match(id=match.id, status=match.status, version=moved.version, turn=5)
    assert sum(frame.match_update.HasField("progress") for frame in wire.received) == 3
    assert_same(moved, await first.get_match(match))
    updates = [await anext(watch) for _ in range(3)]
    assert [update.match.last_move.text for update in updates] == ["e2e4", "e7e5", "g1f3"]
    assert not any(update.HasField("progress") for update in updates)


async def test_a_move_is_whole_on_the_wire_unless_its_own_match_is_watched(watching, wire):
    first, second, match, watch = watching
    wire.sent.clear()
    await first.make_move(await start(first, second), "b2")
    await watch.aclose()
    await first.make_move(match, "e4")
    assert [request.compact for request in wire.sent if hasattr(request, "move")] == [False] * 2


@pytest.mark.parametrize(
    ("then", "calls"),
    [
        ("the update comes", ["MakeMove"]),
        ("the wait runs out", ["MakeMove", "MakeMove"]),
        ("the watch ends", ["MakeMove", "Unsubscribe", "MakeMove"]),
        ("the socket drops", ["MakeMove"]),
    ],
)
async def test_an_answer_that_comes_before_its_update_still_gives_the_whole_match(
    watching, wire, monkeypatch, then, calls
):
    first, _, match, watch = watching
    if then == "the wait runs out":
        monkeypatch.setattr(_compact, "_SECONDS_FOR_A_LATE_UPDATE", 0.01)
    wire.hold_updates()
    moving = asyncio.create_task(first.make_move(match, "e4"))
    await wire.answered.wait()
    if then == "the update comes":
        wire.release_updates()
    elif then == "the watch ends":
        await watch.aclose()
    elif then == "the socket drops":
        first._dispatcher._socket.fail(UnreachableError("cut"))
    moved = await moving
    assert (moved.game, moved.last_move.text, moved.legal_moves) == ("chess", "e2e4", [])
    assert wire.calls() == calls


async def test_a_move_returns_its_own_match_even_if_the_reply_has_come_too(watching, wire):
    first, second, match, _ = watching
    wire.hold_updates()
    moving = asyncio.create_task(first.make_move(match, "e4"))
    await wire.answered.wait()
    await second.make_move(match.id, "e5")
    await first.get_match(match)
    assert len(wire.held) == 2
    wire.release_updates()
    assert (await moving).last_move.text == "e2e4"
    assert wire.calls() == ["MakeMove", "GetMatch"]


async def test_a_repeated_move_acts_once_and_returns_the_whole_match(watching):
    first, _, match, _ = watching
    moved = await first.make_move(match, "e4", request_id="mine")
    assert_same(await first.make_move(match, "e4", request_id="mine"), moved)


async def test_a_watch_that_shows_lost_writes_is_not_the_answer_to_a_move(
    start_server, own_redis, guest, wire
):
    server = start_server(redis_url=own_redis.url)
    players = first, _ = await guest(server), await guest(server)
    match = await start(*players, "chess")
    async with contextlib.aclosing(first.watch_match(match)) as watch:
        await until(watch, lambda match: match.seats[0].present)
        await alternate(players, match, "a3 a6")
        await until(watch, lambda match: match.turn == 2)
        keys = own_redis.command("KEYS", f"*:{match.id}")
        saved = {key: own_redis.command("DUMP", key) for key in keys}
        await alternate(players, match, "e4 e5")
        await until(watch, lambda match: match.turn == 4)
        wire.hold_updates()
        for key, value in saved.items():
            own_redis.command("RESTORE", key, 0, value, "REPLACE")
        moved = await first.make_move(match.id, "d4")
    assert (moved.turn, moved.last_move.text) == (3, "d2d4")


async def test_a_caller_who_asks_for_compact_gets_what_the_server_sent(server, guest):
    first, second = await guest(server), await guest(server)
    match = await start(first, second)
    async with contextlib.aclosing(first.watch_match(match, compact=True)) as watch:
        await until(watch, lambda match: match.seats[0].present)
        answer = await first.make_move(match, "b2", compact=True)
        update = await anext(watch)
    assert (answer.turn, answer.game) == (1, "")
    assert (update.progress.turn, update.HasField("match")) == (1, False)


async def test_the_socket_offers_no_compression(watching):
    headers = watching[0]._dispatcher._socket._connection.request.headers
    assert "Sec-WebSocket-Extensions" not in headers
