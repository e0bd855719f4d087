"""What a connection held is freed when it ends. The collector looks at old objects only seldom."""

import asyncio
import contextlib
import gc
import json
import resource
import sys
import weakref
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest
from websockets.asyncio.client import connect

from boardhall.v1.rules_service_pb2 import ReplayRequest
from boardhall.v1.rules_service_pb2_grpc import RulesServiceStub
from boardhall_server.errors import ApiError
from boardhall_server.runtime.pacing import Pacer
from boardhall_server.runtime.rpc import Unread
from boardhall_server.transport.authentication import Credentials
from boardhall_server.transport.dispatcher import Dispatcher
from boardhall_server.transport.play import PlayHost
from boardhall_server.transport.websocket.connection import PlaySocket
from tests.server.stepped import stepped_replica


@pytest.fixture
def _no_collector():
    gc.disable()
    yield
    gc.enable()


async def until_empty(held):
    """A task may still be waiting for Redis on behalf of what has ended."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(3):
            while held:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
    assert [*held] == []


@pytest.mark.usefixtures("_no_collector")
@pytest.mark.parametrize("ending", ["closed", "dropped", "refused"])
async def test_a_websocket_is_freed_at_once(redis_url, ending):
    async with stepped_replica(redis_url) as replica:
        services, state = replica.services, SimpleNamespace(connections=set())
        dispatcher = Dispatcher(
            services.endpoints, services.authenticator, Pacer(), log_calls=False
        )
        play = PlayHost(dispatcher, services.connections, replica.storage.tasks)
        [sign_in] = [each for each in services.endpoints if each.name == "CreateGuestSession"]
        session = await sign_in.handler(sign_in.request_type(), await replica.player())
        loop = asyncio.get_running_loop()
        async with await loop.create_server(
            lambda: PlaySocket(play, server_state=state), "127.0.0.1", 0
        ) as listener:
            port = listener.sockets[0].getsockname()[1]
            async with connect(f"ws://127.0.0.1:{port}/v1/play", proxy=None) as client:
                [socket] = state.connections
                held = weakref.WeakSet([socket, socket._protocol, *socket._protocol.extensions])
                del socket
                token = "wrong" if ending == "refused" else session.access_token
                await client.send(json.dumps({"authenticate": {"token": token}}))
                assert ("error" in json.loads(await client.recv())) == (ending == "refused")
                if ending == "dropped":
                    client.transport.abort()
            await until_empty(held)


class Upload:
    def __call__(self):
        return ReplayRequest(game="chess", variant="unknown", record="1. e4 *")


@pytest.mark.usefixtures("_no_collector")
@pytest.mark.parametrize("ending", ["refused", "abandoned", "error kept"])
async def test_a_large_request_is_freed_at_once(redis_url, ending):
    held, is_read = weakref.WeakSet(), asyncio.Event()

    async def read():
        held.add(upload := Upload())
        is_read.set()
        if ending == "error kept":
            refusal = ApiError("INVALID_FIELD", "this frame holds me, and I hold it")
            raise refusal
        return Unread(upload, 1, wants_json=True)

    async def call():
        try:
            await dispatcher.call(replay, read, Credentials("", "::1"), "rest")
        except ApiError as error:
            return error.reason

    async with stepped_replica(redis_url) as replica:
        services = replica.services
        dispatcher = Dispatcher(
            services.endpoints, services.authenticator, Pacer(), log_calls=False
        )
        [replay] = [each for each in services.endpoints if each.name == "Replay"]
        calling = asyncio.create_task(call())
        await is_read.wait()
        if ending == "abandoned":
            for _ in range(30):
                await asyncio.sleep(0)
            calling.cancel()
            await asyncio.wait([calling])
        else:
            assert await calling == "INVALID_FIELD"
        del calling
        await until_empty(held)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_requests_that_grpc_refuses_do_not_fill_the_memory(start_server):
    server = start_server()
    request = ReplayRequest(game="chess", variant="unknown", record="*".ljust(4_000_000))

    def mebibytes_after(count):
        for _ in range(count):
            with pytest.raises(grpc.RpcError, match="variant"):
                RulesServiceStub(channel).Replay(request)
        pages = Path(f"/proc/{server.process.pid}/statm").read_text().split()[1]
        return int(pages) * resource.getpagesize() / 2**20

    with grpc.insecure_channel(server.grpc_address) as channel:
        before = mebibytes_after(5)
        assert mebibytes_after(40) - before < 50
