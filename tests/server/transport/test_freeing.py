"""What a connection held is freed when it ends. The collector looks at old objects only seldom."""

import asyncio
import contextlib
import gc
import json
import weakref
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect

from boardhall_server.runtime.pacing import Pacer
from boardhall_server.transport.dispatcher import Dispatcher
from boardhall_server.transport.play import Play
from boardhall_server.transport.websocket.connection import PlaySocket
from tests.server.stepped import stepped_replica


@pytest.fixture
def _no_collector():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.usefixtures("_no_collector")
@pytest.mark.parametrize("ending", ["closed", "dropped", "refused"])
async def test_a_websocket_is_freed_at_once(redis_url, ending):
    async with stepped_replica(redis_url) as replica:
        services, state = replica.services, SimpleNamespace(connections=set())
        dispatcher = Dispatcher(
            services.endpoints, services.authenticator, Pacer(), log_calls=False
        )
        play = Play(dispatcher, services.connections, replica.storage.tasks)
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
            # A task may still be waiting for Redis on the connection's behalf.
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(3):
                    while held:  # noqa: ASYNC110
                        await asyncio.sleep(0.001)
        assert [*held] == []
