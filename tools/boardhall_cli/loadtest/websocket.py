"""The WebSocket. It is a plain asyncio protocol, so a frame wakes only the task that awaits it."""

import asyncio
from typing import cast

from websockets.client import ClientProtocol
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

from boardhall_cli.loadtest.frames import FrameLink, JsonFrameLink
from boardhall_cli.loadtest.link import CallError, Fields, Tokens
from boardhall_cli.loadtest.rest import RestLink, connect


class _Socket(asyncio.Protocol):
    def __init__(self, link: FrameLink, deflate: bool) -> None:
        scheme = "wss" if link.address.tls else "ws"
        self._link: FrameLink | None = link
        self._protocol = ClientProtocol(
            parse_uri(f"{scheme}://{link.address.authority}/v1/play"),
            extensions=[ClientPerMessageDeflateFactory()] if deflate else None,
        )
        self._message = b""
        self._answered = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._protocol.send_request(self._protocol.connect())
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._answered.set()
        if self._link is not None:
            self._link.fail(CallError.lost())

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, Frame):
                self._answered.set()
            elif event.opcode <= Opcode.BINARY and self._link is not None:
                self._message += event.data
                if event.fin:
                    message, self._message = self._message, b""
                    self._link.receive(message)
        self._flush()

    async def opened(self) -> None:
        await self._answered.wait()
        if self._protocol.state is not State.OPEN:
            raise CallError.lost(self._protocol.handshake_exc or "the WebSocket did not open")

    def send(self, frame: bytes, *, text: bool) -> None:
        if self._protocol.state is State.OPEN:
            (self._protocol.send_text if text else self._protocol.send_binary)(frame)
            self._flush()

    def close(self) -> None:
        self._link = None
        self._transport.abort()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if not data:
                self._transport.close()
            elif not self._transport.is_closing():
                self._transport.write(data)


class WebSocketLink(FrameLink):
    """A link that sends binary frames on a WebSocket, without compression, like the Python SDK."""

    offers_compression = False
    _text = False
    _socket: _Socket | None = None

    async def sign_in(self, method: str, fields: Fields) -> Tokens:
        rest = RestLink(self.address)
        try:
            tokens = await rest.sign_in(method, fields)
        finally:
            await rest.close()
        self._socket = await connect(self.address, _Socket(self, self.offers_compression))
        await self._socket.opened()
        await self.authenticate(tokens.access)
        return tokens

    def write(self, frame: bytes) -> None:
        if self._socket is not None:
            self._socket.send(frame, text=self._text)

    async def close(self) -> None:
        self.fail(CallError.lost())
        if self._socket is not None:
            self._socket.close()
            self._socket = None


class JsonWebSocketLink(JsonFrameLink, WebSocketLink):
    """A link that sends JSON frames on a WebSocket, and offers compression, like a browser."""

    offers_compression = True
    _text = True
