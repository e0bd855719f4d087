import socket

import pytest
from websockets.sync.client import connect

from boardhall_server.errors import ApiError
from boardhall_server.transport.outbox import Outbox
from tests.api import Socket, guest
from tests.servers import eventually


@pytest.mark.parametrize(("count", "size"), [(1025, 1), (3, 1024 * 1024)])
async def test_an_outbox_that_is_not_read_closes_with_a_reason(count, size):
    read, unread = Outbox(len), Outbox(len)
    for _ in range(count):
        for outbox in (read, unread):
            outbox.send(bytes(size))
        assert len(await anext(read)) == size
    with pytest.raises(ApiError, match="not read fast enough"):
        await anext(unread)


def test_a_websocket_that_is_not_read_is_dropped(start_server):
    server = start_server()
    player = guest(server)
    for _ in range(100):
        player.post("matches", game="chess", metadata={"padding": "x" * 2000})
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", server.options["http_port"]))
    options = {"max_queue": 1, "close_timeout": 0, "compression": None}
    with connect(server.websocket_url, sock=raw, **options) as connection:
        client = Socket(connection)
        client.call(authenticate={"token": player.token})
        series = 'boardhall_open_streams{transport="websocket"}'
        assert f"{series} 1.0" in server.probe("/metrics").text
        for number in range(1, 60):
            client.send(id=number, listMatches={"pageSize": 100})
        eventually(lambda: f"{series} 0.0" in server.probe("/metrics").text)
