"""A caller cannot use another's share of a replica, make up shares, or get around its own."""

import asyncio
import threading
from types import SimpleNamespace

import grpc
import httpx
import pytest
from starlette.routing import Router

from boardhall.v1.match_service_pb2 import CreateMatchRequest
from boardhall.v1.play_service_pb2 import PlayRequest, PlayResponse
from boardhall_server import site
from boardhall_server.runtime.pacing import Pacer
from boardhall_server.transport.admission import MOST_RUNNING
from boardhall_server.transport.authentication import Credentials
from boardhall_server.transport.dispatcher import Dispatcher
from boardhall_server.transport.downloads import Downloads
from boardhall_server.transport.http.rest import Rest
from boardhall_server.transport.http.server import HttpServer
from boardhall_server.transport.newcomers import Newcomers
from tests.api import grpc_channel, grpc_reason, guest
from tests.server.stepped import stepped_replica

MATCHES = "/boardhall.v1.MatchService"


@pytest.fixture
async def replica(redis_url):
    async with stepped_replica(redis_url, trusted_proxies="127.0.0.1") as stepped:
        services = stepped.services
        dispatcher = Dispatcher(
            services.endpoints, services.authenticator, Pacer(), log_calls=False
        )
        downloads = Downloads(dispatcher, services.connections)
        endpoints = {each.name: each for each in services.endpoints}

        def call(name, request, token="", sink=None):
            return dispatcher.call(
                endpoints[name], request, Credentials(token, "::1"), "rest", sink
            )

        session = await call("CreateGuestSession", endpoints["CreateGuestSession"].request_type())
        session = session.kind.FromString(session.binary())
        yield SimpleNamespace(
            call=call,
            endpoints=endpoints,
            matches=services.matches,
            dispatcher=dispatcher,
            rest=Rest(
                dispatcher,
                services.connections,
                downloads,
                Router(site.routes(lobby=True, console=False)),
            ),
            player=session.player.id,
            token=session.access_token,
        )


def count_grants(monkeypatch, pacer, note):
    grant = pacer._wait_for_turn

    def counted(meter, seconds):
        note(meter.owner)
        return grant(meter, seconds)

    monkeypatch.setattr(pacer, "_wait_for_turn", counted)


async def test_input_counts_as_a_players_only_with_a_valid_token(replica):
    callers = []

    def receive(parser, caller, data, _begins_request):
        callers.append(caller)
        parser.parse(data)

    intake = SimpleNamespace(receive=receive, forget=lambda _: None, put_off_eof=lambda _: False)
    sender = replica.dispatcher.authenticator.sender
    server = HttpServer(replica.rest, 1, Newcomers(), intake, sender)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.start("127.0.0.1", 0, ""))
    expected = {
        f"Authorization: Bearer {replica.token}": replica.player,
        "Host: x": "127.0.0.1",
        f"authorization:bearer   {replica.token}": replica.player,
        f"Authorization:{replica.player}": "127.0.0.1",
        "Authorization: Bearer made-up": "127.0.0.1",
        "X-Forwarded-For: 192.0.2.1\r\nX-Forwarded-For: 192.0.2.2": "192.0.2.2",
    }
    for header in expected:
        writer.write(f"OPTIONS /v1/games HTTP/1.1\r\n{header}\r\n\r\n".encode())
        await reader.readuntil(b"\r\n\r\n")
    writer.close()
    await server.stop()
    assert callers == list(expected.values())


async def test_a_move_whose_request_has_not_arrived_slows_no_other_call(replica):
    waiting = asyncio.create_task(replica.call("MakeMove", asyncio.Event().wait, replica.token))
    await asyncio.sleep(0)
    assert (waiting.done(), replica.dispatcher.pacer.moves_under_way) == (False, 0)
    waiting.cancel()


async def test_a_large_file_is_sent_in_paced_steps_and_a_small_one_at_once(replica, monkeypatch):
    owners, senders = [], set()
    count_grants(monkeypatch, replica.dispatcher.pacer, owners.append)
    monkeypatch.setattr("boardhall_server.runtime.pacing._STEP_SECONDS", 0)

    async def app(scope, receive, send):
        async def noted(message):
            senders.add(asyncio.current_task())
            await send(message)

        await replica.rest(scope | {"asgi": {"spec_version": "2.3"}}, receive, noted)

    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
        assert ((await client.get("http://x/lobby/base.css")).status_code, owners) == (200, [])
        reply = await client.get("http://x/docs/swagger-ui-bundle.js")
    assert len(reply.content) > 1_000_000
    assert senders == {asyncio.current_task()}
    assert owners.count("pages 127.0.0.1") > 10


@pytest.mark.parametrize("name", ["UpdateSeat", "WatchMatch"])
async def test_a_call_that_holds_a_lock_of_a_match_waits_for_no_grant(replica, monkeypatch, name):
    request = CreateMatchRequest(game="chess", seats=[{}, {"bot_level": 1}])
    created = await replica.call("CreateMatch", request, replica.token)
    match_id = created.kind.FromString(created.binary()).id
    matches = replica.matches
    channels = replica.endpoints["WatchMatch"].handler.__self__._channels
    held = []

    def note(_owner):
        locks = [channel.lock.locked() for channel in channels.values()]
        held.append(match_id in matches._locks._waiters or any(locks))

    count_grants(monkeypatch, replica.dispatcher.pacer, note)
    request = replica.endpoints[name].request_type(match_id=match_id)
    sink = SimpleNamespace(send=lambda update: None) if name == "WatchMatch" else None
    await replica.call(name, request, replica.token, sink)
    assert set(held) == {False}


@pytest.mark.parametrize("method", ["GetMatch", "WatchMatch"])
def test_a_grpc_call_is_refused_before_its_request_is_received(server, method):
    def held_back():
        refused.wait(20)
        yield b""

    refused = threading.Event()
    with grpc_channel(server) as channel:
        call = channel.stream_unary(f"{MATCHES}/{method}").future(held_back(), timeout=10)
        error = call.exception()
        refused.set()
    assert grpc_reason(error) == "TOKEN_INVALID"


@pytest.mark.parametrize(
    ("requests", "code"),
    [([], "INVALID_ARGUMENT"), ([bytes(5 << 20)], "RESOURCE_EXHAUSTED")],
    ids=["none", "huge"],
)
def test_a_grpc_call_without_a_request_that_fits_is_refused(server, requests, code):
    with grpc_channel(server) as channel, pytest.raises(grpc.RpcError) as caught:
        channel.stream_unary(f"{MATCHES}/GetMatch")(iter(requests), metadata=guest(server).metadata)
    assert caught.value.code().name == code


def test_only_a_few_play_streams_of_one_address_are_read_before_they_sign_in(start_server):
    server, release = start_server(), threading.Event()
    player = guest(server)
    sign_in = PlayRequest(id=1, authenticate={"token": player.token}).SerializeToString()

    def silent():
        release.wait(20)
        yield sign_in

    with grpc_channel(server) as channel:
        play = channel.stream_stream("/boardhall.v1.PlayService/Play")
        first = [play(silent()) for _ in range(MOST_RUNNING)]
        # A stream with a token in its metadata does not wait, and shows that those have opened.
        assert next(play(iter([sign_in]), metadata=player.metadata))
        with pytest.raises(grpc.RpcError) as waited:
            next(play(iter([sign_in]), timeout=0.3))
        assert waited.value.code().name == "DEADLINE_EXCEEDED"
        later = play(iter([sign_in]), timeout=20)
        release.set()
        for stream in (*first, later):
            assert PlayResponse.FromString(next(stream)).HasField("authenticated")
